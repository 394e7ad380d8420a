"""What in a game would have cost the player at a real board."""

from touchmove.play.controller import Controller
from touchmove.play.review import mistakes, sheet
from touchmove.play.review.findings import Finding, attempts
from touchmove.wording.review import Mistake


def review(controller: Controller, letters: str = "") -> list[Finding]:
    """The people's mistakes, in order. The sheet is read in `letters` once the game is over."""
    events = controller.events
    tries = list(attempts(events))
    found: list[Finding] = []
    for span in tries:
        found += mistakes.MoveAttempt(controller, span).findings()
        for check in mistakes.wrong_claims, mistakes.missed_claims, mistakes.of_the_clock:
            found += check(controller, span)
    # The last attempt at a move is the one that stood.
    made = {last.ply: span for span in tries if (last := events[span[-1]]).plies > last.ply}
    found += mistakes.missed_draw_claims(controller, made)
    found = [finding for finding in found if not _is_the_computers(controller, finding)]
    found += [*mistakes.premoves(controller), *sheet.told_to_write_properly(controller)]
    if controller.setup.keep_score and controller.game.outcome:
        found += sheet.of_the_sheet(controller, made, letters)
    return sorted(found, key=lambda f: (f.ply, f.mistake is Mistake.SCORESHEET, f.span.stop))


def is_in_a_tournament(controller: Controller) -> bool:
    """Whether it is a tournament game under way, in which nothing may help the player."""
    game, setup = controller.game, controller.setup
    if not setup.tournament or game.outcome or not (game.plies or game.turn.touches):
        return False
    return len(game.plies) > len(setup.moves) or setup.result_as_opened == "*"


def _is_the_computers(controller: Controller, finding: Finding) -> bool:
    """By who sat there at the time, since the colours can be swapped during a game."""
    events, index = controller.events, finding.span[-1]
    if events[index].color != finding.color and index + 1 < len(events):
        # A claim is missed in the turn after the one that is shown.
        index += 1
    return events[index].setup.seats.is_computer(finding.color)
