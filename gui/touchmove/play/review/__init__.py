"""What in a game would have cost the player at a real board."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from touchmove.files.keyboards import read_typed
from touchmove.i18n import tr, trn
from touchmove.laws import Reason, must_keep_score
from touchmove.play.controller import Controller
from touchmove.play.review import claims, hand
from touchmove.play.review.findings import Finding, among, attempts
from touchmove.play.scoresheet import Slip, check_sheet
from touchmove.wording.review import Mistake
from touchmove.wording.rulings import paragraph


def review(controller: Controller, letters: str = "") -> list[Finding]:
    """The people's mistakes, in order. The sheet is read in `letters` once the game is over."""
    events = controller.events
    tries = list(attempts(events))
    found: list[Finding] = []
    for span in tries:
        found += hand.Attempt(controller, span).findings()
        for check in claims.wrong_claims, claims.missed_claims, claims.of_the_clock:
            found += check(controller, span)
    # The last attempt at a move is the one that stood.
    made = {last.ply: span for span in tries if (last := events[span[-1]]).plies > last.ply}
    found += claims.missed_draw_claims(controller, made)
    found = [finding for finding in found if not _is_the_computers(controller, finding)]
    found += [*hand.premoves(controller), *_told_to_write_properly(controller)]
    if controller.setup.keep_score and controller.game.outcome:
        found += _of_the_sheet(controller, made, letters)
    return sorted(found, key=lambda f: (f.ply, f.mistake is Mistake.SCORESHEET, f.span.stop))


def _is_the_computers(controller: Controller, finding: Finding) -> bool:
    """By who sat there at the time, since the colours can be swapped during a game."""
    events, index = controller.events, finding.span[-1]
    if events[index].color != finding.color and index + 1 < len(events):
        # A claim is missed in the turn after the one that is shown.
        index += 1
    return events[index].setup.seats.is_computer(finding.color)


def _told_to_write_properly(controller: Controller) -> Iterator[Finding]:
    """A sheet that ends up right may have been written too early, or too late."""
    for index, event in enumerate(controller.events):
        if told := among(event, Reason.WROTE_AHEAD, Reason.MUST_CATCH_UP):
            # The arbiter looks at the sheet when the player's move is complete.
            ply, detail = event.ply - (told.color != event.color), paragraph([told])
            finding = Finding(Mistake.SCORESHEET, told.color, ply, range(index, index), "", detail)
            yield replace(finding, article=told.article)


def _of_the_sheet(
    controller: Controller, made: dict[int, range], letters: str
) -> Iterator[Finding]:
    plies, first = controller.game.plies, len(controller.setup.moves)
    read = partial(read_typed, letters=letters)
    for error in check_sheet(plies, controller.sheet, read, first, _short_of_time(controller)):
        ply, written, count = plies[error.ply], error.written, error.count
        if error.slip is Slip.MISSING:
            cost = trn("{n} move was not written down.", "{n} moves were not written down.", count)
        elif error.slip is Slip.EXTRA:
            cost = tr("The sheet has “{written}” once too often.", written=written)
        else:
            cost = tr(
                "The sheet says “{written}”, but the move was {move}.",
                written=written,
                move=ply.san,
            )
        span = made.get(error.ply, range(0))
        finding = Finding(Mistake.SCORESHEET, ply.board.turn, error.ply, span, cost, error.why)
        yield replace(finding, article="8.1.1", length=count)


def _short_of_time(controller: Controller) -> set[int]:
    """Article 8.4: the plies that need not be written. In rapid, the player chose to write all."""
    game, people = controller.setup.game(), controller.seats.people
    if game.clock is None or not must_keep_score(game, people[0]):
        return set()
    excused = set()
    for event in controller.events:
        then = game.with_times(event.clock or game.clock.remaining)
        if not any(must_keep_score(then, color) for color in people):
            excused.add(event.ply)
    return excused
