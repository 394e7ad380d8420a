"""What in a game would have cost the player at a real board."""

from collections.abc import Iterator

import chess
from msgspec.structs import replace

from touchmove.i18n import tr
from touchmove.laws import DRAW, Reason, draw_claim, why_no_draw_claim, win_for
from touchmove.laws.acts import HandAct
from touchmove.play.controller import Controller
from touchmove.play.review import sheet
from touchmove.play.review.findings import Finding
from touchmove.play.review.mistakes import attempts, no_penalty
from touchmove.record.history import PREMOVE
from touchmove.wording.review import Mistake

# In plies.
_SHORTEST_REPETITION = 8


def review(controller: Controller, letters: str = "") -> list[Finding]:
    """The people's mistakes, in order. The sheet is read in `letters` once the game is over."""
    tries = list(attempts(controller))
    # The last attempt at a move is the one that stood.
    made = {each.last.ply: each.span for each in tries if each.last.plies > each.last.ply}
    found = [finding for each in tries for finding in each.findings()]
    found += _missed_draw_claims(controller, made)
    found = [finding for finding in found if not _is_the_computers(controller, finding)]
    found += [*_premoves(controller), *sheet.told_to_write_properly(controller)]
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


def _premoves(controller: Controller) -> Iterator[Finding]:
    mistake = Mistake.PREMOVE
    for note in controller.notes:
        if note.what == PREMOVE:
            span, detail = range(note.index, note.index), mistake.explanation
            finding = Finding(mistake, note.color, note.ply + 1, span, no_penalty(), detail)
            yield replace(finding, article="1.3", square=note.square)


def _missed_draw_claims(controller: Controller, made: dict[int, range]) -> Iterator[Finding]:
    """The first chance of each player since a capture or a pawn move, unless that player won."""
    game, told = controller.game, set[chess.Color]()
    for index, ply in enumerate(game.plies):
        color = ply.board.turn
        if ply.board.halfmove_clock < _SHORTEST_REPETITION - 1:
            told.clear()
            continue
        if index not in made or color in told or game.result == win_for(color):
            continue
        now = draw_claim(game.at(index).turn.board)
        drawn_at_once = game.outcome and game.result == DRAW and index == len(game.plies) - 1
        ground = now or draw_claim(game.at(index + 1).turn.board)
        if ground and not drawn_at_once and _had_own_clock(controller, made[index]):
            told.add(color)
            cost, detail = tr("The game went on."), _how_to_claim(ground, "" if now else ply.san)
            finding = Finding(Mistake.MISSED_DRAW_CLAIM, color, index, made[index], cost, detail)
            yield replace(finding, article=ground.article)


def _how_to_claim(ground: Reason, move: str) -> str:
    if ground is Reason.THREEFOLD:
        why = tr("The same position stood for the third time.")
    else:
        why = tr("Each player had made fifty moves with no capture or pawn move.")
    if not move:
        return why + " " + tr("You could have claimed a draw before touching a piece.")
    how = tr("You could claim a draw: write {move} down first, and tell the arbiter.", move=move)
    return f"{why} {how}"


def _had_own_clock(controller: Controller, span: range) -> bool:
    """Whether the opponent had pressed before this move was begun, so that a claim is heard."""
    begun = next((i for i in span if isinstance(controller.events[i].act, HandAct)), span.start)
    return why_no_draw_claim(controller.game_before(begun)) is not Reason.CLAIMED_OFF_THE_CLOCK
