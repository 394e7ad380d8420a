"""A scoresheet as it was written: read as far as it can be, corrected, and compared."""

import re
from collections.abc import Iterable, Iterator, Mapping
from difflib import SequenceMatcher
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple, Self

import chess
from msgspec import Struct
from msgspec.structs import replace

from touchmove.files.alphabets import ALPHABETS, in_letters
from touchmove.files.characters import PLIES_IN_A_LINE, known
from touchmove.files.fen import make_fen, refuse_impossible
from touchmove.files.movetext import case_of
from touchmove.files.notation import LetterCase, read_move, split_marks
from touchmove.files.report import CLAIMS
from touchmove.files.score import read_score
from touchmove.files.tags import read_tags, starting_position
from touchmove.files.tokens import Token, TokenKind, main_line, tokenize, why_no_move
from touchmove.i18n import InputError, tr, trn
from touchmove.laws import Kind, Moment, Wing, castling_tried, legal_moves, moments
from touchmove.wording.pieces import numbered_move

# What stays with the last move, and what stands at the end in place of the next.
_NOTES = re.compile(r"(?:\s*(?:\{[^}]*\}|\$\d+|[!?]+))*")
_NO_MOVE = re.compile(r"(?<!\S)(?:\*|\d+\.+)\s*\Z")
_BEGUN = re.compile(r"[^\W\d]{1,4}|\S+[-=x]")
LONGEST_SHEET = 100_000
# A slip is looked for this many half-moves before the place where it shows.
_LOOK_BACK = 30
_MOST_CORRECTIONS = 4
# How alike two moves are, from 0 to 1, if one could be a slip of the pen for the other.
_ALIKE = 0.5


class Sheet(Struct, frozen=True, dict=True):
    """`entries` are the written moves of the main line, and `moves` those that could be played."""

    text: str
    start: chess.Board
    entries: tuple[Token, ...]
    letters: str = "en"
    # The first entry whose written number does not fit its place, as when a line was skipped.
    misnumbered: int | None = None
    # What was assumed, and what was typed but is no part of the game.
    caveats: tuple[str, ...] = ()
    # The first of `moves`, if they have been read before.
    known: tuple[chess.Move, ...] = ()

    def read(self, board: chess.Board, index: int) -> chess.Move:
        """Raises InputError, or its subclass IllegalMoveError."""
        entry = self.entries[index]
        if why := why_no_move(entry):
            raise InputError(why)
        is_corrected = self.text.startswith(" {", entry.end)
        case = LetterCase.PREFERRED if is_corrected else self._case
        return read_move(board, entry.text, case, ALPHABETS[self.letters])

    @cached_property
    def _case(self) -> LetterCase:
        moves = [entry.text for entry in self.entries if entry.kind is TokenKind.MOVE]
        return case_of(moves, ALPHABETS[self.letters])

    def play_on(self, board: chess.Board, index: int) -> list[chess.Move]:
        """The entries from `index` that can be played on this board, which is changed."""
        moves = []
        for each in range(index, len(self.entries)):
            try:
                move = self.read(board, each)
            except InputError:
                break
            if board.piece_type_at(move.to_square) == chess.KING:
                break
            moves.append(move)
            board.push(move)
        return moves

    @cached_property
    def moves(self) -> list[chess.Move]:
        return [*self.known, *self.play_on(self._after(self.known), len(self.known))]

    @property
    def unplayed(self) -> tuple[Token, ...]:
        return self.entries[len(self.moves) :]

    @property
    def tags(self) -> dict[str, str]:
        return {tag.name: tag.value for tag in reversed(read_tags(self.text))}

    @cached_property
    def moments(self) -> list[Moment]:
        return list(moments(self.board()))

    def ending(self, ply: int) -> Moment | None:
        """What ended the game with no claim, within the first `ply` half-moves."""
        ends = (m for m in self.moments if m.reason.kind is Kind.RESULT and m.reason not in CLAIMS)
        return next((moment for moment in ends if moment.ply <= ply), None)

    @property
    def is_stuck(self) -> bool:
        return len(self.moves) < len(self.entries)

    @property
    def fault(self) -> InputError:
        """Why the entry after `moves` cannot be played."""
        try:
            self.read(self.board(), len(self.moves))
        except InputError as error:
            return error
        return InputError(tr("“{move}” is illegal.", move=self.unplayed[0].text))

    def as_typed_so_far(self) -> Self:
        """Without a last move that has only been begun, such as `Nx` or `0-`."""
        is_last = len(self.unplayed) == 1 and not self.is_stuck_at_a_sign
        is_begun = is_last and _BEGUN.fullmatch(self.text, self.entries[-1].start)
        return replace(self, entries=self.entries[:-1]) if is_begun else self

    def board(self, ply: int | None = None) -> chess.Board:
        """The position after so many half-moves, or after all, with its move stack."""
        return self._after(self.moves[:ply])

    def _after(self, moves: Iterable[chess.Move]) -> chess.Board:
        board = self.start.copy()
        for move in moves:
            board.push(move)
        return board

    @property
    def doubt(self) -> str:
        """Empty unless the written numbers stop fitting the moves."""
        if not self.misnumbered or self.is_stuck_at_a_sign:
            return ""
        return tr("Is a move missing near {move}?", move=self.label(self.misnumbered - 1))

    @property
    def is_stuck_at_a_sign(self) -> bool:
        return self.is_stuck and bool(why_no_move(self.unplayed[0]))

    def label(self, index: int, move: str = "") -> str:
        """An entry, or another move in its place, with its number: 12...Kg8."""
        return numbered_move(self.start.ply() + index, move or self.entries[index].text)

    def last_label(self, ply: int) -> str:
        """That of the entry which led to this ply. None led to the first."""
        return self.label(ply - 1) if ply else ""


def refuse_too_long(text: str) -> None:
    if len(text) > LONGEST_SHEET:
        raise InputError(tr("This text is too long to be one game."))


def read_sheet(text: str, letters: str = "") -> Sheet:
    """Moves, after PGN tags or a line with a FEN if there are any. Raises InputError."""
    refuse_too_long(text)
    score = read_score(text, 0, letters=letters, irregular=True)
    if score.candidates or (score.start is None and not score.is_prose):
        raise InputError(score.error or "")
    if score.start is None:
        # Shorter than that, it is a first move that is still being typed.
        unread = (score.error or "",) if len(text.strip()) > len("1. Nf") else ()
        return Sheet(text, chess.Board(), (), letters or "en", None, unread)
    start = score.start
    refuse_impossible(start, irregular=True)
    entries: list[Token] = []
    # What each written number makes the number of the first move.
    firsts: dict[int, int] = {}
    for token in main_line(score.text, score.tokens):
        if token.kind is not TokenKind.NUMBER:
            entries.append(token)
        elif number := re.match(r"\d{1,4}", token.text):
            firsts[len(entries)] = int(number[0]) - (len(entries) + (not start.turn)) // 2
    firsts.pop(len(entries), None)
    first = next(iter(firsts.values()), 0)
    if start != chess.Board() and start.fullmove_number == 1:
        start.fullmove_number = max(1, first)  # Whoever sets up a position may not number it.
    misnumbered = next((index for index in firsts if firsts[index] != first), None)
    caveats = score.caveats
    if any(token.kind is TokenKind.MOVE for token in set(score.tokens) - set(entries)):
        caveats += (tr("The moves in brackets are not counted."),)
    return Sheet(score.text, start, tuple(entries), score.letters, misnumbered, caveats)


def read_tidy_sheet(text: str, tags: Mapping[str, str], earlier: Sheet | None) -> Sheet | None:
    """Quickly, for legal moves in English as a program writes them, and otherwise None.

    The moves that an `earlier` sheet of the game begins with are not read again. Raises InputError.
    """
    if not (found := read_tags(text)) or len(text) > LONGEST_SHEET:
        return None
    tokens = main_line(text, tokenize(text, found[-1].end))
    entries = tuple(token for token in tokens if token.kind is not TokenKind.NUMBER)
    sheet = Sheet(text, starting_position(tags).board, entries)
    if earlier and (earlier.start, earlier.letters) == (sheet.start, sheet.letters):
        pairs = zip(earlier.entries[: len(earlier.moves)], entries, strict=False)
        same = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
        # The old entries stay, or collecting a whole hall's new ones would stall the window.
        entries = earlier.entries[:same] + entries[same:]
        sheet = replace(sheet, entries=entries, known=tuple(earlier.moves[:same]))
    return None if len(entries) > PLIES_IN_A_LINE or sheet.is_stuck else sheet


def round_and_board(tags: Mapping[str, str]) -> tuple[str, str]:
    """With no Board tag, the round 3.12 is board 12 of round 3."""
    round_, board = known(tags, "Round"), known(tags, "Board")
    if (both := re.fullmatch(r"(\d+)\.(\d+)", round_)) and board in ("", both[2]):
        return both[1], both[2]
    return round_, board


def with_start(text: str, board: chess.Board) -> str:
    """The same moves, from this position."""
    score = read_score(text, 0, irregular=True)
    return f"{make_fen(board)}\n{score.text[score.moves_at :].strip()}"


class Correction(NamedTuple):
    """Entry `ply` is changed or left out, or, if `written` is empty, a move is put before it."""

    ply: int
    written: str
    played: str
    # How many entries can then be played, from the one at which the sheet was stuck.
    gained: int
    fits_all: bool = False

    def applied_to(self, sheet: Sheet) -> str:
        """The sheet's text, in which what was written stays as a comment."""
        entry = sheet.entries[self.ply]
        end = entry.end if self.written else entry.start
        note = re.sub("[{}]", "", self.written) or "—"
        new = f"{self.played} {{{note}}}".strip()
        return f"{sheet.text[: entry.start]}{new} {sheet.text[end:].lstrip(' ')}".rstrip(" ")

    def in_words(self, sheet: Sheet) -> str:
        move = sheet.label(self.ply, self.played)
        if sheet.is_stuck_at_a_sign:
            move = f"“{self.written}”"
        if self.written not in ("", "?") and self.played:
            change = tr("{move}, not {written}", move=move, written=self.written)
        else:
            change = (
                tr("Add {move}", move=move) if self.played else tr("Leave out {move}", move=move)
            )
        gain = trn("{n} more move fits", "{n} more moves fit", self.gained)
        return f"{change} · {tr('all moves fit') if self.fits_all else gain}"


def moves_meant(
    board: chess.Board, origin: chess.Square | None, target: chess.Square, *, irregular: bool
) -> list[chess.Move]:
    """What a drag, or a click with no origin, could mean. With `irregular`, any drag counts."""
    if origin is None:
        return [move for move in legal_moves(board) if move.to_square == target]
    pieces = chess.QUEEN, chess.ROOK, chess.BISHOP, chess.KNIGHT
    promotions = filter(board.is_legal, (chess.Move(origin, target, piece) for piece in pieces))
    move = chess.Move(origin, target)
    is_taken = board.is_legal(move) or (irregular and board.color_at(target) != board.turn)
    return [*promotions, move] if is_taken else [*promotions]


def with_move(sheet: Sheet, board: chess.Board, move: chess.Move) -> str:
    """The text with a move made on `board`. It takes the place of any entry that was there."""
    ply = board.ply() - sheet.start.ply()
    written = as_written(board, move, sheet.letters)
    if ply < len(sheet.entries):
        return Correction(ply, sheet.entries[ply].text, written, 0).applied_to(sheet)
    if not ply or board.turn == chess.WHITE:
        written = sheet.label(ply, written)
    if not ply:
        return f"{_NO_MOVE.sub('', sheet.text).rstrip()}\n{written}".lstrip()
    notes = _NOTES.match(sheet.text, sheet.entries[-1].end)
    assert notes
    rest = sheet.text[notes.end() :]
    return f"{sheet.text[: notes.end()]} {written}{_NO_MOVE.sub('', rest)}".rstrip()


def as_written(board: chess.Board, move: chess.Move, letters: str) -> str:
    """An illegal move names both its squares, so that nobody has to ask which piece made it."""
    if board.is_legal(move):
        return in_letters(board.san(move), letters)
    if wing := castling_tried(board, move.from_square, move.to_square):
        return "O-O" if wing is Wing.KINGSIDE else "O-O-O"
    letter = str(board.piece_at(move.from_square)).upper().replace("P", "")
    return in_letters(f"{letter}{move.uci()[:2]}-{move.uci()[2:]}", letters)


def corrections(sheet: Sheet, other: Sheet | None = None) -> list[Correction]:
    """The single changes that let the most later moves through. `other` is the opponent's sheet."""
    if not sheet.is_stuck:
        return []
    stuck, ranked = len(sheet.moves), []
    if sheet.is_stuck_at_a_sign:
        without = Correction(stuck, sheet.entries[stuck].text, "", 0)
        mended = read_sheet(without.applied_to(sheet), sheet.letters)
        return [without._replace(gained=len(mended.moves) - stuck, fits_all=not mended.is_stuck)]
    board = sheet.board(max(0, stuck - _LOOK_BACK))
    for ply in range(len(board.move_stack), stuck + 1):
        written = sheet.entries[ply].text
        theirs = other.moves[ply : ply + 1] if other else []
        for move, played, resume, likeness in _changes(sheet, board, ply, theirs):
            trial = board.copy(stack=False)
            if move:
                trial.push(move)
            if (gained := resume + len(sheet.play_on(trial, resume)) - stuck) > 0:
                fits_all = stuck + gained == len(sheet.entries)
                changed = written if resume > ply else ""
                correction = Correction(ply, changed, played, gained, fits_all)
                ranked.append(((-gained, move not in theirs, -likeness, -ply), correction))
        if ply < stuck:
            board.push(sheet.moves[ply])
    return [correction for _, correction in sorted(ranked)[:_MOST_CORRECTIONS]]


def _changes(
    sheet: Sheet, board: chess.Board, ply: int, theirs: list[chess.Move]
) -> Iterator[tuple[chess.Move | None, str, int, float]]:
    """A move to play here and its name, the entry to go on from, and how likely a slip it is."""
    written, to_go = split_marks(sheet.entries[ply].text)[0], len(sheet.moves) - ply
    # A move that was left out, or written twice, shows within a move or two.
    is_near = to_go <= 3
    if is_near:
        yield None, "", ply + 1, 0
    for move in legal_moves(board):
        played = in_letters(board.san(move), sheet.letters)
        likeness = SequenceMatcher(None, _bare(written), _bare(played)).ratio()
        is_plausible = not to_go or likeness >= _ALIKE or move in theirs
        if is_plausible and [move] != sheet.moves[ply : ply + 1]:
            yield move, played, ply + 1, likeness
        if is_near:
            yield move, played, ply, 0


def _bare(move: str) -> str:
    """Without what a hurried writer leaves out."""
    return re.sub("[x+#]", "", move.lower())


def parting(one: Sheet, other: Sheet) -> int | None:
    """The first entry at which two sheets differ or only one goes on, or None if they agree."""
    if one.start != other.start:
        return 0

    def meant(sheet: Sheet) -> list[object]:
        return [*sheet.moves, *(split_marks(entry.text)[0] for entry in sheet.unplayed)]

    ours, theirs = meant(one), meant(other)
    plies = range(max(len(ours), len(theirs)))
    return next((ply for ply in plies if ours[ply : ply + 1] != theirs[ply : ply + 1]), None)
