"""Whether a game is drawn or over: already, for want of a mate, or on a scoresheet's claim."""

from collections import defaultdict
from typing import NamedTuple

import chess

from touchmove.files.alphabets import in_letters
from touchmove.files.fen import why_impossible
from touchmove.files.report import CLAIMS, after, move_labels
from touchmove.floor.sheet import Sheet, parting
from touchmove.i18n import tr
from touchmove.laws import (
    Game,
    Moment,
    Reason,
    Ruling,
    is_illegal_position,
    outcome_of,
    pawns_on_last_rank,
    why_different,
)
from touchmove.laws.mating import MatingAnswer, Possibility, can_mate
from touchmove.wording.pieces import player_name
from touchmove.wording.rulings import Verdict, happened, verdict

# For each side, whether it can mate, and the result if the other side's flag falls.
FlagFalls = dict[chess.Color, tuple[MatingAnswer, str]]


class Ending(NamedTuple):
    """What ended a game with no claim, and the position in which it did."""

    ruling: Ruling
    board: chess.Board

    @property
    def is_mate(self) -> bool:
        return self.ruling.reason is Reason.CHECKMATE

    def verdict(self, when: str = "") -> Verdict:
        """`when` names the last move, if not in English."""
        if self.board.move_stack:
            when = when or after(move_labels(self.board)[-1])
        reason = f"{when} {happened(self.ruling)}".strip()
        return Verdict(tr("The game is already over."), reason, (self.ruling.article,), "")


def ending_in(board: chess.Board) -> Ending | None:
    """For this position, or the first on the board's stack that ended the game."""
    final = board.root()
    for move in [*board.move_stack, None]:
        if outcome := outcome_of(final):
            return Ending(outcome, final)
        if move is not None:
            final.push(move)
    return None


def doubts_about(board: chess.Board) -> list[str]:
    """Why the position may have been copied wrongly, or may not be the one that counts."""
    doubts = why_impossible(board)
    if any(board.color_at(pawn) != board.turn for pawn in pawns_on_last_rank(board)):
        doubts.append(
            tr(
                "If the pawn has just arrived and has had no reply, put a queen there first "
                "(Article 7.5.2)."
            )
        )
    return doubts


def prospect(board: chess.Board, color: chess.Color, ending: Ending | None) -> MatingAnswer:
    """Whether this side can still mate. Nobody can in a game that is drawn."""
    if ending and not ending.is_mate:
        return MatingAnswer(Possibility.IMPOSSIBLE)
    return can_mate((ending.board if ending else board).copy(stack=False), color)


def flag_falls(board: chess.Board) -> tuple[Ending | None, FlagFalls]:
    """After a mate no flag can fall."""
    ending, game, falls = ending_in(board), Game.start(board.copy(stack=False)), {}
    for color in () if ending and ending.is_mate else chess.COLORS:
        ruling = ending.ruling if ending else game.lost_by(not color, Reason.FLAG_FELL)
        falls[color] = prospect(board, color, ending), ruling.result
    return ending, falls


class Occurrence(NamedTuple):
    """The pieces stood so after `label`. `differs` says why it does not count, if it does not."""

    label: str
    board: chess.Board
    differs: str = ""


def judge_claim(sheet: Sheet, ply: int, other: Sheet | None = None) -> Verdict:
    """For a claim by the player who has the move after `ply` half-moves.

    The `other` sheet must bear the answer out, unless the two agree up to that move.
    """
    said = _judged(sheet, ply)
    parts_at = parting(sheet, other) if other else None
    is_last = ply == len(sheet.entries)
    if other is None or parts_at is None or (parts_at >= ply and not is_last):
        return said
    theirs = len(other.entries) if is_last else min(ply, len(other.entries))
    if theirs > len(other.moves):
        answer = tr(
            "The other sheet cannot be played from {move}.", move=other.label(len(other.moves))
        )
    elif (one := _deciding(sheet, ply)) != (two := _deciding(other, theirs)) and not one & two:
        answer = tr("The other sheet: {answer}", answer=_judged(other, theirs).decision)
    else:
        return said
    return Verdict(
        tr("The two sheets do not agree on the claim."),
        f"{tr('This sheet: {answer}', answer=said.decision)} {answer}",
        said.articles,
        tr("Find out with both players which moves were played, and correct the sheet."),
    )


def _deciding(sheet: Sheet, ply: int) -> set[tuple[int, str]]:
    """Each move, made or declared, that upholds a claim or ended the game: its ply and SAN."""
    found = [m for m in sheet.moments if m.ply == ply and m.reason in CLAIMS]
    end = sheet.ending(ply)
    if end or any(not moment.declared for moment in found):
        last = end.ply if end else ply
        return {(last, sheet.board(last - 1).san(sheet.moves[last - 1]) if last else "")}
    return {(ply + 1, san) for moment in found for san in moment.declared}


def already_over(sheet: Sheet, ply: int) -> Verdict | None:
    """If the game ended with no claim within the first `ply` half-moves."""
    end = sheet.ending(ply)
    if end is None or is_illegal_position(board := sheet.board(end.ply)):  # A.5.4 comes first.
        return None
    return Ending(Ruling(end.reason, end.color), board).verdict(after(sheet.last_label(end.ply)))


def _judged(sheet: Sheet, ply: int) -> Verdict:
    if over := already_over(sheet, ply):
        return over
    grounds = [moment for moment in sheet.moments if moment.reason in CLAIMS and moment.ply <= ply]
    if now := [moment for moment in grounds if moment.ply == ply]:
        said = _upheld(sheet, min(now, key=lambda moment: bool(moment.declared)))
    else:
        said = _rejected(sheet, ply, grounds)
    # What no scoresheet shows.
    unheard = tr(
        "After touching a piece, or while the opponent’s clock runs, a claim is not heard and "
        "costs nothing."
    )
    # An answer for an earlier move must not pass for one about the sheet's last.
    when = after(sheet.last_label(ply)) if ply < len(sheet.moves) else ""
    decision, reading = f"{when} {said.decision}".strip(), f"{said.reading} {unheard}".strip()
    return Verdict(decision, said.reason, (*said.articles, "9.4"), reading)


def _rejected(sheet: Sheet, ply: int, grounds: list[Moment]) -> Verdict:
    board = sheet.board(ply)
    reason = tr(
        "There is no threefold repetition, now or with the next move. The fifty-move count is "
        "{count} half-moves of 100.",
        count=board.halfmove_clock,
    )
    reason += _counted_from(sheet, ply)
    if grounds and grounds[-1].ply > max(0, ply - board.halfmove_clock):
        move = sheet.label(grounds[-1].ply - 1)
        reason += " " + tr("A claim was possible after {move}.", move=move)
    decision = tr("{player} cannot claim a draw.", player=player_name(board.turn))
    cost = tr(
        "A wrong claim gives the opponent two minutes, or one in rapid and unsupervised blitz. A "
        "declared move must be played."
    )
    cost += f" {tr('Once it is checked, the claim is no offer of a draw.')}"
    return Verdict(decision, reason, ("9.2", "9.3", "9.5.3"), cost)


def _counted_from(sheet: Sheet, ply: int) -> str:
    last = ply - sheet.board(ply).halfmove_clock - 1
    if last < 0:
        return ""
    return " " + tr("The last capture or pawn move was {move}.", move=sheet.label(last))


def _upheld(sheet: Sheet, moment: Moment) -> Verdict:
    is_repetition, player = moment.reason is Reason.THREEFOLD, player_name(moment.color)
    decision = tr("{player} can claim a draw.", player=player)
    note = tr("Without that, the claim is wrong.") if moment.declared else ""
    if not moment.declared:
        reason = verdict([Ruling(moment.reason, moment.color)]).reason
        if moment.ply:
            note = tr(
                "So can {player}, if {move} was only declared, with no piece touched.",
                player=player_name(not moment.color),
                move=sheet.label(moment.ply - 1),
            )
    elif is_repetition:
        moves = " / ".join(in_letters(san, sheet.letters) for san in moment.declared)
        decision = tr("A draw, if {player} declares {move}.", player=player, move=moves)
        reason = tr("That move brings the same position for the third time.")
    else:
        decision = tr("A draw, if {player} declares a quiet move.", player=player)
        reason = tr("Any move but a capture or a pawn move completes the fifty moves.")
    if not is_repetition:
        reason += _counted_from(sheet, moment.ply)
    return Verdict(decision, reason, (moment.article,), note)


def occurrences(sheet: Sheet, ply: int) -> list[Occurrence]:
    """Three times at most, or all five, that the pieces stood as now or after a declared move.

    It takes the position that is nearest to a repetition. Empty if none has recurred.
    """
    board = sheet.start.copy()
    earlier: dict[str, list[Occurrence]] = defaultdict(list)
    for index, move in enumerate(sheet.moves[:ply]):
        then = Occurrence(after(sheet.last_label(index)), board.copy(stack=1))
        earlier[board.board_fen()].append(then)
        board.push(move)
    claimed = [Occurrence(after(sheet.last_label(ply)), board.copy(stack=1))]
    for move in board.legal_moves:
        label = sheet.label(ply, in_letters(board.san(move), sheet.letters))
        claimed.append(Occurrence(tr("If {move}:", move=label), board.copy(stack=False)))
        claimed[-1].board.push(move)

    most = 4 if board.is_fivefold_repetition() else 2

    def with_earlier(last: Occurrence) -> list[Occurrence]:
        alike = earlier[last.board.board_fen()]
        judged = [one._replace(differs=_difference(one.board, last.board)) for one in alike]
        best = sorted(judged, key=lambda one: not one.differs)[-most:]
        return [*sorted(best, key=lambda one: one.board.ply()), last]

    def nearness(times: list[Occurrence]) -> tuple[int, int]:
        return len(times), sum(not one.differs for one in times)

    nearest = max(map(with_earlier, claimed), key=nearness)
    return nearest if len(nearest) > 1 else []


def _difference(earlier: chess.Board, last: chess.Board) -> str:
    """Article 9.2.3, for two positions with the same pieces on the same squares."""
    if earlier.turn != last.turn:
        return tr("The other player had the move.")
    if (reason := why_different(earlier, last)) is Reason.RIGHTS_DIFFER:
        return tr("The castling rights differed.")
    return tr("En passant was possible.") if reason else ""
