"""Tokens to a tree of moves, in any piece letters, as far as each line is sound and clear."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import chess
import chess.pgn
from msgspec import Struct

from touchmove.files.alphabets import ALPHABETS, ENGLISH, Alphabet
from touchmove.files.characters import PLIES_IN_A_GAME, PLIES_IN_A_LINE, VARIATION_DEPTH, excerpt
from touchmove.files.notation import (
    NULL_MOVES,
    IllegalMoveError,
    LetterCase,
    is_spelled_in,
    read_move,
    split_marks,
)
from touchmove.files.tokens import GLYPHS, NOTATION, Token, TokenKind, nested, why_no_move
from touchmove.i18n import InputError, tr, without_marks
from touchmove.laws import Bar, Reason, Right, castling_barred, rights_lost, why_illegal
from touchmove.wording.rulings import verdict

_TWO_MOVES = re.compile(r"([^\W\d_]{0,2}[a-h][1-8])(X?[a-h][1-8].*)")


class Remark(NamedTuple):
    """A sentence about the text at an offset."""

    offset: int
    sentence: str


class _Line(Struct):
    """The main line or a variation. `comments` is where the next comment goes."""

    node: chess.pgn.GameNode
    board: chess.Board
    comments: list[str]
    depth: int = 0
    has_moves: bool = False

    def comment(self, text: str) -> None:
        if text := without_marks(text).strip():
            self.comments.append(text)


class Reading:
    """The moves of a game with these tags, in the letters of one key of ALPHABETS.

    `cut` is the offset at which the first of `errors` stopped the main line, if it did.
    """

    def __init__(
        self, tags: chess.pgn.Headers, text: str, tokens: Sequence[Token], letters: str
    ) -> None:
        self.game = game = chess.pgn.Game(tags)
        self.letters, self._alphabet, self._text = letters, ALPHABETS[letters], text
        # The letters among which the user has to choose.
        self.candidates: tuple[str, ...] = ()
        # Every move that was read, those of variations too.
        self.moves: dict[Token, chess.Move] = {}
        # The two moves of each token that lacks a space.
        self.parted: dict[Token, tuple[Token, Token]] = {}
        self.notes: list[Remark] = []
        self.errors: list[Remark] = []
        self._case = case_of([t.text for t in tokens if t.kind is TokenKind.MOVE], self._alphabet)
        self._lacks_spaces = _lacks_spaces(tokens)
        # A position set up by FEN is often numbered differently from the moves that follow.
        self._number_shift = None if "FEN" in tags else 0
        self._last_ply = game.ply() + PLIES_IN_A_LINE
        self.cut = self._read(_Line(game, game.board(), game.comments), nested(tokens))

    def _read(self, line: _Line, tokens: Sequence[Token]) -> int | None:
        """The offset of the fault that stopped the line, if any."""
        for index, token in enumerate(tokens):
            try:
                self._take(line, token, tokens[index + 1 : index + 50])
            except InputError as error:
                place = len(self.errors) if line.depth else 0
                self.errors.insert(place, Remark(token.start, str(error)))
                return token.start
        return None

    def _take(self, line: _Line, token: Token, later: Sequence[Token]) -> None:
        match token.kind:
            case TokenKind.MOVE | TokenKind.WORD:
                for move in self._moves_in(line.board, token):
                    self._play(line, move)
            case TokenKind.NUMBER:
                self._check_number(line.board, token, later)
            case TokenKind.GLYPH if line.has_moves:
                line.node.nags.add(GLYPHS.get(token.text.strip("()")) or int(token.text[1:]))
            case TokenKind.COMMENT | TokenKind.RESULT | TokenKind.GLYPH:
                line.comment(token.text)
            case TokenKind.BRACKETS if token.inside and all(map(_is_prose, token.inside)):
                line.comment(self._text[token.start : token.end])
            case TokenKind.BRACKETS:
                self._read_variation(line, token)
            case _:
                raise InputError(why_no_move(token))

    def _read_variation(self, line: _Line, brackets: Token) -> None:
        """From a fault on, it is kept as a comment."""
        if not line.has_moves or line.node.parent is None:
            raise InputError(tr("“(” opens a variation before any move that it could replace."))
        if line.depth >= VARIATION_DEPTH:
            raise InputError(
                tr("Variations are nested more than {limit} deep.", limit=VARIATION_DEPTH)
            )
        variation = _Line(line.node.parent, line.board.copy(stack=1), [], line.depth + 1)
        last = variation.board.pop()
        if self._goes_on(line.board, variation.board, brackets.inside):
            _push(variation, last)  # PGN can only say this by repeating the last move.
        if (fault := self._read(variation, brackets.inside)) is not None:
            variation.comment(self._text[fault : brackets.end - 1])
        if not variation.has_moves:
            line.comments += variation.comments

    def _goes_on(self, board: chess.Board, before: chess.Board, tokens: Sequence[Token]) -> bool:
        """Whether a bracket holds what would follow the last move, and not another in its place."""
        for first in tokens:
            if first.kind is TokenKind.NUMBER:
                return _number(first) in (None, self._due(board)) and _is_black(first) != board.turn
            if first.kind is TokenKind.MOVE:
                return self._is_legal(board, first) and not self._is_legal(before, first)
        return False

    def _is_legal(self, board: chess.Board, token: Token) -> bool:
        try:
            return bool(read_move(board, token.text, self._case, self._alphabet))
        except InputError:
            return False

    def _moves_in(self, board: chess.Board, token: Token) -> Sequence[Token]:
        """Where spaces are missing, d4d5 is two moves, unless the player has a piece on d4.

        So is d4Xd8, since X is the Vietnamese rook.
        """
        two = self._lacks_spaces and _TWO_MOVES.fullmatch(token.text)
        if not two or board.color_at(chess.parse_square(two[1][-2:])) == board.turn:
            return [token]
        middle = token.start + len(two[1])
        moves = token._replace(text=two[1], end=middle), token._replace(text=two[2], start=middle)
        return self.parted.setdefault(token, moves)

    def _due(self, board: chess.Board) -> int:
        return board.fullmove_number + (self._number_shift or 0)

    def _check_number(self, board: chess.Board, token: Token, later: Sequence[Token]) -> None:
        """A number that is off means lost moves, unless the next number is right again."""
        number = _number(token)
        if number is not None and self._number_shift is None:
            self._number_shift = number - board.fullmove_number
            if self._number_shift:
                sentence = tr(
                    "The moves are numbered from {written}, but the position from {number}.",
                    written=number,
                    number=board.fullmove_number,
                )
                self._note(token, sentence)
        due = self._due(board)
        if number in (None, due) and not (_is_black(token) and board.turn == chess.WHITE):
            return
        facts = {"token": token.text, "number": due}
        if board.turn == chess.WHITE:
            sentence = tr("“{token}” stands where White's move {number} is due.", **facts)
        else:
            sentence = tr("“{token}” stands where Black's move {number} is due.", **facts)
        numbers = [_number(each) for each in later if each.kind is TokenKind.MOVE or _number(each)]
        is_slip = board.turn == chess.WHITE and numbers[:3] == [None, None, due + 1]
        if not (is_slip and token.text.count(".") == 1):
            raise InputError(sentence + " " + tr("A move is missing, repeated or misnumbered."))
        self._note(token, sentence)

    def _play(self, line: _Line, token: Token) -> None:
        board, text = line.board, token.text
        if board.ply() >= self._last_ply:
            raise InputError(
                tr("The game is longer than {limit} half-moves.", limit=PLIES_IN_A_LINE)
            )
        if len(self.moves) + len(self.errors) >= PLIES_IN_A_GAME:
            sentence = tr(
                "The game and its variations hold more than {limit} half-moves.",
                limit=PLIES_IN_A_GAME,
            )
            raise InputError(sentence)
        # Annotators pass in a variation to show a threat.
        passes = text in NULL_MOVES and line.depth and not board.is_check()
        self.moves[token] = move = chess.Move.null() if passes else self._move(line, token)
        _push(line, move)
        marks = split_marks(text)[1]
        if ("#" in marks or "mate" in marks) and not board.is_checkmate():
            self._note(token, tr("“{move}” is marked as mate, but is not.", move=text))
        elif "+" in marks and not board.is_check():
            self._note(token, tr("“{move}” is marked as check, but is not.", move=text))

    def _move(self, line: _Line, token: Token) -> chess.Move:
        board, text = line.board, token.text
        try:
            move = read_move(board, text, self._case, self._alphabet)
        except IllegalMoveError as error:
            raise InputError(_explain_illegal(line.node.board(), excerpt(text), error)) from None
        if board.piece_type_at(move.to_square) == chess.KING:
            raise InputError(tr("“{move}” is illegal.", move=excerpt(text)))
        is_pawn = board.piece_type_at(move.from_square) == chess.PAWN
        could_be_either = re.match("[a-hA-HPp](?![1-8])", text) and self._alphabet.piece(text[0])
        if (could_be_either and is_pawn == text[0].isupper()) or (text[0] in "Pp" and is_pawn):
            self._note(token, tr("“{move}” is read as {san}.", move=text, san=board.san(move)))
        return move

    def _note(self, token: Token, sentence: str) -> None:
        self.notes.append(Remark(token.start, sentence))


def read_movetext(
    tags: chess.pgn.Headers, text: str, tokens: Sequence[Token], chosen: str = ""
) -> Reading:
    """In the chosen letters, or else in English, or else in whichever make the score legal.

    One game is never read in two alphabets.
    """
    read = partial(Reading, tags, text, tokens)
    usual = read(chosen or "en")
    if not usual.errors:
        return usual
    if chosen:
        return usual if (english := read("en")).errors else english

    def merit(reading: Reading) -> tuple[int, int]:
        return len(text) if reading.cut is None else reading.cut, -len(reading.errors)

    # A faulty score is only taken for foreign if its letters say so.
    tried = [(read(code), is_shown) for code, is_shown in _other_letters(tokens).items()]
    readings = [reading for reading, is_shown in tried if is_shown or not reading.errors]
    best = max(map(merit, [usual, *readings]))
    if best == merit(usual):
        return usual
    reading, *others = readings = [each for each in readings if merit(each) == best]
    names = " / ".join(ALPHABETS[each.letters].name for each in readings)
    differing = [
        token for each in others for token, _ in each.moves.items() ^ reading.moves.items()
    ]
    if not differing:
        sentence = tr("The piece letters are read as {letters}.", letters=names)
        reading.notes.append(Remark(tokens[0].start, sentence))
        return reading
    first = min(differing, key=lambda token: token.start)
    reading = Reading(tags, text, [t for t in tokens if t.start < first.start], reading.letters)
    sentence = tr(
        "“{move}” depends on the language of the piece letters. Choose one: {letters}.",
        move=excerpt(first.text),
        letters=names,
    )
    reading.cut, reading.errors = reading.cut or first.start, [Remark(first.start, sentence)]
    reading.candidates = tuple(each.letters for each in readings)
    return reading


def case_of(moves: Sequence[str], alphabet: Alphabet) -> LetterCase:
    """What the capitals of this writer are worth."""
    initials = [move[0] for move in moves if alphabet.split(move)[0] and not move[1:2].isdigit()]
    has_small_piece = any(
        c.isalpha() and not c.isupper() and c not in "abcdefghx" for c in initials
    )
    if has_small_piece or any(re.search(".[A-H][1-8]|^[A-H][1-8]$", move) for move in moves):
        return LetterCase.MEANINGLESS
    return LetterCase.TRUSTED if any(not c.islower() for c in initials) else LetterCase.PREFERRED


def _other_letters(tokens: Sequence[Token]) -> dict[str, bool]:
    """The alphabets that spell the moves as well as English, and whether each does so better."""
    moves = {token.text for token in tokens if token.kind is TokenKind.MOVE}
    in_english, others = sum(is_spelled_in(move, ENGLISH) for move in moves), {}
    for code, alphabet in ALPHABETS.items():
        if alphabet is not ENGLISH and any(_shows(alphabet, move) for move in moves):
            others[code] = sum(is_spelled_in(move, alphabet) for move in moves)
    return {code: count > in_english for code, count in others.items() if count >= in_english}


def _shows(alphabet: Alphabet, move: str) -> bool:
    """Whether the move holds a letter that is no file, and means something else in English."""
    body = split_marks(move)[0].rstrip(")")
    ends = {body[:1], body[:2], body[-1:]} - set("abcdefghx") if len(body) > 2 else set()
    own = [c for c in alphabet.letters.split() if alphabet.piece(c) != ENGLISH.piece(c)]
    is_own = body.startswith("Kp") or any(end.capitalize() in own for end in ends)
    return is_own or alphabet.with_latin_files(body) != body


def _lacks_spaces(tokens: Sequence[Token]) -> bool:
    """Whether a move touches the next, or one token is all that a move number stands for."""
    for one, move, other in zip(tokens, tokens[1:], tokens[2:], strict=False):
        is_alone = all(_number(each) and not _is_black(each) for each in (one, other))
        if is_alone and _TWO_MOVES.fullmatch(move.text):
            return True
    return any(
        one.kind is TokenKind.MOVE and one.end == other.start and other.kind in NOTATION
        for one, other in pairwise(tokens)
    )


def _push(line: _Line, move: chess.Move) -> None:
    waiting = line.comments if line.depth and not line.has_moves else []
    line.node = line.node.add_variation(move, starting_comment=waiting)
    line.comments, line.has_moves = line.node.comments, True
    line.board.push(move)


def _explain_illegal(board: chess.Board, text: str, error: IllegalMoveError) -> str:
    """The message for the move `text`. The board's stack tells how a castling right was lost."""
    if board.is_checkmate():
        return tr("“{move}” comes after mate, which ended the game (Article 5.1.1).", move=text)
    replay = board.root()
    losses: dict[Right, Bar] = {}
    for earlier in board.move_stack:
        losses |= rights_lost(replay, earlier)
        replay.push(earlier)
    if error.wing:
        ruling = castling_barred(board, error.wing, losses)
    elif move := error.move:
        ruling = why_illegal(board, move.from_square, move.to_square, losses)
    else:
        return str(error)

    if ruling.reason is Reason.WRONG_PROMOTION:
        return str(error)
    facts = {"move": text, "article": ruling.article}
    if ruling.reason is not Reason.CASTLING_BARRED:
        sentence = tr("“{move}” is illegal (Article {article}).", **facts)
    elif ruling.bar:
        sentence = tr("“{move}” is illegal: castling is barred (Article {article}).", **facts)
    else:
        return tr("“{move}” is no step of the king. Write castling as O-O or O-O-O.", move=text)
    return f"{sentence} {verdict([ruling]).reason}"


def _is_prose(token: Token) -> bool:
    """Whether the token could be part of a remark in brackets, such as (time trouble)."""
    if token.kind is TokenKind.NUMBER:
        return "." not in token.text and ")" not in token.text
    if token.kind is TokenKind.WORD:
        return not re.search("[0-9]", token.text)
    return token.kind in (TokenKind.GLYPH, TokenKind.COMMENT, TokenKind.RESULT)


def _number(token: Token) -> int | None:
    digits = token.kind is TokenKind.NUMBER and re.match("[0-9]+", token.text)
    return int(digits[0]) if digits else None


def _is_black(number: Token) -> bool:
    return number.text.count(".") > 1
