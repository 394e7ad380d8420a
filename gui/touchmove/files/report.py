"""What a score says about its moves, and an arbiter's questions about it, answered in words."""

import re
from collections.abc import Iterator, Mapping
from itertools import count
from typing import NamedTuple

import chess
import chess.pgn
from chess.pgn import ChildNode, GameNode

from touchmove import laws
from touchmove.files.alphabets import in_letters
from touchmove.files.characters import known
from touchmove.files.score import Score
from touchmove.i18n import isolate, look_up, pairing, text_tables, tr, trn
from touchmove.laws import DRAW, Cause, Kind, Moment, Reason, Ruling
from touchmove.wording.castling import bar_sentence, right_name
from touchmove.wording.clocks import digits
from touchmove.wording.pieces import numbered_move, player_name
from touchmove.wording.rulings import happened

CLAIMS = (Reason.THREEFOLD, Reason.FIFTY_MOVES)
_GLYPHS = text_tables("notation.toml")["glyphs"] | text_tables("notation.toml")["shown"]
_SIGNS = {int(nag): signs.split()[0] for nag, signs in _GLYPHS.items()}
_COMMAND = re.compile(r"\[%[^\]]*\]|\[#\]")


def signs_of(node: GameNode) -> str:
    """Such as "!? ±", to follow the move."""
    return "".join(" " * (nag > 6) + _SIGNS.get(nag, f"${nag}") for nag in sorted(node.nags))


def words_of(comments: list[str]) -> list[str]:
    """The paragraphs of the comments, less commands such as [%clk 0:05:00]."""
    paragraphs = (part for text in comments for part in re.split(r"\n\s*\n", text))
    return [words for part in paragraphs if (words := " ".join(_COMMAND.sub("", part).split()))]


def time_left(seconds: float | None, *, hours: bool = False) -> str:
    """With `hours`, they are written even if there are none."""
    if seconds is None:
        return ""
    text = digits(int(seconds))
    return f"0:{text:0>5}" if hours and seconds < 3600 else text


def beside(node: GameNode, step: int) -> GameNode:
    """The next or previous alternative to this move, or to the move that began its variation."""
    fork = node
    while fork.parent and len(fork.parent.variations) == 1 and not fork.is_mainline():
        fork = fork.parent
    if not fork.parent:
        return node
    others = fork.parent.variations
    index = next(index for index, other in enumerate(others) if other is fork) + step
    return others[index] if 0 <= index < len(others) else node


def with_tried(
    node: GameNode, move: chess.Move, *, may_lengthen: bool
) -> tuple[ChildNode, ChildNode | None]:
    """The node after this move, and the first node that had to be added for it, if any.

    A new move is a variation, unless the game may grow longer.
    """
    added = None
    if node.parent and node.move and node.is_end() and node.is_mainline() and not may_lengthen:
        # A variation cannot begin after the last move, so it repeats that move.
        again = [other for other in node.parent.variations[1:] if other.move == node.move]
        added = None if again else node.parent.add_variation(node.move)
        node = added or again[0]
    if node.has_variation(move):
        return node.variation(move), None
    new = node.add_variation(move)
    return new, added or new


class Statement(NamedTuple):
    """A few sentences, about the position after `ply` half-moves if that is given."""

    text: str
    ply: int | None = None
    is_fault: bool = False


def title_of(tags: Mapping[str, str]) -> str:
    """Such as "Lê – Smith · Club Open · 2024.05.01", or nothing if the tags say nothing."""
    white, black = known(tags, "White"), known(tags, "Black")
    players = pairing(white or "?", black or "?") if white or black else ""
    others = [isolate(value) for name in ("Event", "Date") if (value := known(tags, name))]
    return " · ".join(filter(None, [players, *others]))


def report_on(score: Score) -> list[tuple[str, list[Statement]]]:
    """Each heading, and what stands under it."""
    final, sections = score.board, [(tr("Moves"), list(_legality(score)))]
    if score.notes:
        sections.append((tr("Assumptions and remarks"), [Statement(n) for n in score.notes]))
    if final is not None:
        sections.append((tr("Castling rights"), list(_castling(final, score))))
        sections.append((tr("Draws and the result"), list(_draws(final, score))))
    return sections


def _legality(score: Score) -> Iterator[Statement]:
    plies = None if score.board is None else len(score.board.move_stack)
    last = "" if score.board is None else move_labels(score.board)[-1]
    if score.error:
        yield Statement(score.error, plies, is_fault=True)
        if last:
            yield Statement(tr("The moves up to {move} are legal.", move=last), plies)
    elif last:
        yield Statement(tr("Every move is legal. The last is {move}.", move=last), plies)
    else:
        yield Statement(tr("There are no moves. The position is a possible one."), 0)


def _castling(final: chess.Board, score: Score) -> Iterator[Statement]:
    board = final.root()
    stands = tr("The right stands as far as the game was read.")
    standing = stands if score.unread else tr("The right still stands."), len(final.move_stack)
    absent = tr("There is no such right in the starting position."), 0
    fates = {r: absent if laws.castling_rook(board, *r) is None else standing for r in laws.RIGHTS}
    for ply, move in enumerate(final.move_stack, 1):
        for right, bar in laws.rights_lost(board, move).items():
            facts = {"player": player_name(board.turn), "number": bar.move_number}
            if bar.cause is not Cause.CASTLED:
                fates[right] = bar_sentence(bar), ply
            elif board.is_kingside_castling(move):
                fates[right] = tr("{player} castled kingside on move {number}.", **facts), ply
            else:
                fates[right] = tr("{player} castled queenside on move {number}.", **facts), ply
        board.push(move)
    for right, (sentence, ply) in fates.items():
        yield Statement(f"{right_name(*right)}: {sentence}", ply)


def _draws(final: chess.Board, score: Score) -> Iterator[Statement]:
    found, labels = list(laws.moments(final)), move_labels(final)
    fifty = {m.ply for m in found if m.reason is Reason.FIFTY_MOVES and not m.declared}
    if score.unread and labels[-1]:
        text = tr("The rest of the game, after {move}, was not checked.", move=labels[-1])
        yield Statement(text, len(final.move_stack))
    elif score.unread:
        yield Statement(tr("No move could be read, so the game was not checked."), 0)
    elif not any(moment.reason in CLAIMS for moment in found):
        yield Statement(tr("No draw could be claimed by repetition or by the fifty-move rule."))
    for moment in found:
        is_standing = moment.reason is Reason.FIFTY_MOVES and not moment.declared
        if is_standing and moment.ply - 1 in fifty:
            continue
        if moment.reason in CLAIMS:
            text = _claim(moment)
        else:
            ruling = Ruling(moment.reason, moment.color)
            text = f"{happened(ruling)} ({tr('Article {number}', number=ruling.article)})"
            if ruling.kind is not Kind.RESULT:
                text = tr("A repetition claim for this position would fail.") + " " + text
        if is_standing and moment.ply + 1 in fifty:
            last = labels[next(ply for ply in count(moment.ply) if ply + 1 not in fifty)]
            text += " " + tr("So could the player to move after each move up to {move}.", move=last)
        yield Statement(f"{after(labels[moment.ply])} {text}", moment.ply)
    if found and found[-1].reason not in CLAIMS and found[-1].reason.kind is Kind.RESULT:
        yield from _after_the_end(found[-1], len(final.move_stack), score.result)


def _claim(moment: Moment) -> str:
    key = f"{moment.reason} move" if moment.declared else moment.reason
    text = text_tables("reasons.toml")["could_claim"][key]
    return look_up(text, player=player_name(moment.color), move=" / ".join(moment.declared))


def _after_the_end(end: Moment, plies: int, written: str) -> Iterator[Statement]:
    if later := plies - end.ply:
        text = trn(
            "The score goes on for {n} half-move, which does not count.",
            "The score goes on for {n} half-moves, which do not count.",
            later,
        )
        yield Statement(text, end.ply, is_fault=True)
    right = laws.win_for(not end.color) if end.reason is Reason.CHECKMATE else DRAW
    if written in ("1-0", "0-1", DRAW) and written != right:
        text = tr(
            "The score gives the result as {written}, but on the board it is {right}.",
            written=written,
            right=right,
        )
        yield Statement(text, end.ply, is_fault=True)


def move_labels(final: chess.Board, letters: str = "") -> list[str]:
    """For each ply, the move that led to it, such as 12...Kg8. None led to the first."""
    board, labels = final.root(), [""]
    for move in final.move_stack:
        labels.append(numbered_move(board.ply(), in_letters(board.san_and_push(move), letters)))
    return labels


def after(label: str) -> str:
    """The words that open a sentence about the position after this move, or before any."""
    return tr("After {move}:", move=label) if label else tr("At the start:")
