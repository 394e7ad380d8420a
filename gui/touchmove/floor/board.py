"""One board of the hall: what its game, as it is written so far, has for the arbiter."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import chess
from msgspec import Struct
from msgspec.structs import replace

from touchmove.files.alphabets import ALPHABETS
from touchmove.files.characters import known
from touchmove.files.notation import NULL_MOVES, IllegalMoveError, split_marks
from touchmove.files.report import CLAIMS, after, title_of
from touchmove.files.tokens import standard_result
from touchmove.floor.sheet import Sheet, read_sheet, read_tidy_sheet, round_and_board
from touchmove.i18n import InputError, tr
from touchmove.laws import DRAW, Reason, Ruling, draw_claim, outcome_of
from touchmove.wording.rulings import articles_line, verdict

# As `check --follow --json` names them.
FINDINGS = {
    Reason.THREEFOLD: "threefold",
    Reason.FIVEFOLD: "fivefold",
    Reason.FIFTY_MOVES: "fifty",
    Reason.SEVENTY_FIVE_MOVES: "seventy-five",
    Reason.DEAD_POSITION: "dead",
    Reason.ILLEGAL_MOVE: "illegal",
}
RESULT = re.compile(r'(?<!")(1-0|0-1|1/2-1/2|½-½|\*)\s*\Z')
# A comment or a word that the end of the file may have cut: O-O is half of O-O-O.
_BEGUN = re.compile(r"\{[^{}]*\Z|(?<![^\s{}])[^\s{}]+\Z")
# Only a sign can follow these, unless their square is where the move starts, as in Nb1d2.
_WHOLE = re.compile(r"(\d+\.+)?([KQRBN]\S*[a-h][1-8]|([a-h]x)?[a-h][2-7]|[\w=-]+[+#])")
# Where the kings are put to tell a DGT board the result.
_CENTRE = "d4 d5 e4 e5"
_SIGNALS = {"1-0": "d5 e4", "0-1": "d4 e5"}


class Finding(NamedTuple):
    """The half-move number `ply`, whose label is `move`, brought it about."""

    reason: Reason
    ply: int
    move: str

    @property
    def words(self) -> str:
        if self.reason is Reason.ILLEGAL_MOVE:
            said = tr("“{move}” is illegal.", move=self.move)
        elif self.reason is Reason.THREEFOLD:
            said = f"{after(self.move)} {tr('The same position has stood three times.')}"
        elif self.reason is Reason.FIFTY_MOVES:
            said = f"{after(self.move)} {tr('Fifty moves each with no capture or pawn move.')}"
        else:
            said = f"{after(self.move)} {verdict([Ruling(self.reason, chess.WHITE)]).reason}"
        return f"{said} ({articles_line([self.reason.article])})"


class Board(Struct, frozen=True):
    """A game of the file. Its sheet lacks the kings that were put in the centre."""

    tags: dict[str, str]
    text: str
    sheet: Sheet | None = None
    findings: tuple[Finding, ...] = ()
    result: str = "*"
    # Some of it is no chess notation, so nothing after that is checked.
    is_unread: bool = False
    # In the file, from 1.
    number: int = 0

    @property
    def title(self) -> str:
        board = round_and_board(self.tags)[1]
        place = tr("Board {number}", number=board) if board else ""
        names = title_of({name: known(self.tags, name) for name in ("White", "Black")})
        return " · ".join(filter(None, [place or tr("Game {number}", number=self.number), names]))

    def heading(self, finding: Finding) -> str:
        # Translators: two kinds of board. He must go to the first, and need only know of the rest.
        return f"{tr('Needs you') if self.calls(finding) else tr('Noted')} · {self.title}"

    def calls(self, finding: Finding) -> bool:
        """Whether he must go there. A result puts an end to that, unless it is the wrong one."""
        if finding.reason is Reason.ILLEGAL_MOVE:
            return self.result == "*"
        return finding.reason not in CLAIMS and self.result != DRAW


def read_board(
    tags: dict[str, str], text: str, letters: str, earlier: Board, *, is_cut: bool
) -> Board:
    """The `earlier` reading, if there is nothing new. With `is_cut`, more may yet be written."""
    if is_cut:
        text = _BEGUN.sub(lambda end: end[0] if _WHOLE.fullmatch(end[0]) else "", text)
    if earlier.text.startswith(text) if is_cut else earlier.text == text:
        return earlier
    ending = RESULT.search(text)
    result = known(tags, "Result") or (ending and standard_result(ending[1])) or "*"
    try:
        sheet = read_tidy_sheet(text, tags, earlier.sheet) or read_sheet(text, letters)
    except InputError:
        return Board(tags, text, result=result, is_unread=not is_cut)
    played = _moves_played(sheet, result, is_cut=is_cut)
    if played < len(sheet.entries):
        entries, moves = sheet.entries[:played], tuple(sheet.moves[:played])
        sheet = replace(
            sheet, text=sheet.text[: sheet.entries[played].start], entries=entries, known=moves
        )
    findings = list(_draws(sheet, earlier))
    is_stuck = sheet.is_stuck and not sheet.ending(len(sheet.moves))
    if is_illegal := is_stuck and _is_illegal(sheet, is_cut=is_cut):
        findings.append(_finding(sheet, Reason.ILLEGAL_MOVE, len(sheet.moves) + 1))
    return Board(
        tags, text, sheet, tuple(findings), result, is_stuck and not (is_illegal or is_cut)
    )


def _moves_played(sheet: Sheet, result: str, *, is_cut: bool) -> int:
    """How many entries come before any kings that were put in the centre to show the result.

    LiveChess writes such a king down as a move, most often a legal one.
    """
    legal, played = len(sheet.moves), len(sheet.entries)
    while played and (square := _king_target(sheet, played - 1)) in _CENTRE.split():
        is_last_capture = result == DRAW and "x" in sheet.entries[played - 1].text
        if played <= legal and (is_last_capture or square not in _SIGNALS.get(result, _CENTRE)):
            break
        played -= 1
    if result != "*" or is_cut:
        return played
    if played <= legal < len(sheet.entries):
        # With no result yet, one king's single step may well be a step into check.
        board = sheet.board(legal)
        ours, theirs = board.king(board.turn) or 0, board.king(not board.turn) or 0
        leaps = chess.square_distance(ours, chess.parse_square(_king_target(sheet, legal))) != 1
        if leaps or legal + 1 < len(sheet.entries) or chess.square_name(theirs) in _CENTRE:
            return legal
    return len(sheet.entries)


def _king_target(sheet: Sheet, index: int) -> str:
    """The square that this entry takes a king to, or nothing."""
    piece, rest = ALPHABETS[sheet.letters].split(split_marks(sheet.entries[index].text)[0])
    return rest[-2:] if piece == chess.KING else ""


def _draws(sheet: Sheet, earlier: Board) -> Iterator[Finding]:
    """A ground for a claim that lasts from move to move is found once."""
    board = sheet.start.copy()
    for move in sheet.moves:
        board.push(move)
        if draw_claim(board):
            break
    # The full search is slow, and most games have nothing. What was proved dead on an earlier
    # move may be too hard to prove on this one.
    if draw_claim(board) or outcome_of(board) or earlier.findings:
        held = [(m.reason, m.ply) for m in sheet.moments if m.reason in FINDINGS and not m.declared]
        yield from (_finding(sheet, why, ply) for why, ply in held if (why, ply - 1) not in held)


def _finding(sheet: Sheet, reason: Reason, ply: int) -> Finding:
    return Finding(reason, ply, sheet.last_label(ply).rstrip("+#!?"))


def _is_illegal(sheet: Sheet, *, is_cut: bool) -> bool:
    """For the entry at which it is stuck, which may be no move, or only a move's first square."""
    board, entry = sheet.board(), sheet.unplayed[0]
    ours = map(chess.square_name, chess.SquareSet(board.occupied_co[board.turn]))
    if is_cut and entry.end == len(sheet.text) and entry.text[-2:] in ours:
        return False
    return isinstance(sheet.fault, IllegalMoveError) or entry.text in NULL_MOVES
