"""Tokens to a tree of moves, in any piece letters, as far as each line is sound and clear."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

import chess
import chess.pgn
from msgspec import Struct

from touchmove.files.alphabets import ALPHABETS, ENGLISH, Alphabet, alphabet_names
from touchmove.files.characters import PLIES_IN_A_GAME, PLIES_IN_A_LINE, VARIATION_DEPTH, excerpt
from touchmove.files.notation import (
    NULL_MOVES,
    IllegalMoveError,
    LetterCase,
    is_spelled_in,
    read_move,
    split_marks,
)
from touchmove.files.tokens import GLYPHS, NOTATION, Token, TokenKind, closings_in
from touchmove.i18n import InputError, tr, without_marks
from touchmove.laws import Bar, Reason, Right, castling_barred, rights_lost, why_illegal
from touchmove.wording.rulings import verdict

_TWO_MOVES = re.compile(r"([^\W\d_]{0,2}[a-h][1-8])(X?[a-h][1-8].*)")


class Remark(Struct):
    """A sentence about the text at an offset."""

    offset: int
    sentence: str


class Movetext(Struct):
    """`end` is the index of the first token not taken. `cut`: the main line stopped there."""

    game: chess.pgn.Game
    # Keys of ALPHABETS: the one that was used, and any among which the user has to choose.
    letters: str
    candidates: tuple[str, ...] = ()
    end: int = 0
    cut: bool = False
    # Every move that was read, variations included, with the index of its token.
    moves: list[tuple[int, chess.Move]] = []
    # Two moves that were written with no space, by the index of their one token.
    parted: dict[int, tuple[Token, ...]] = {}
    notes: list[Remark] = []
    errors: list[Remark] = []


class _Line(Struct):
    node: chess.pgn.GameNode
    board: chess.Board
    opened_at: int = 0
    has_moves: bool = False
    opening_comments: list[str] = []


def read_movetext(
    tags: chess.pgn.Headers, text: str, tokens: Sequence[Token], chosen: str = ""
) -> Movetext:
    """In the chosen letters, or else in English, or else in whichever make the score legal.

    One game is never read in two alphabets.
    """
    read = partial(_Reader, tags, text)
    if chosen and not (reading := read(tokens, chosen).read()).errors:
        return reading
    english = read(tokens, "en").read()
    if not english.errors:
        return english
    if chosen:
        return reading
    readings = _best_readings(tags, text, tokens, english)
    if not readings:
        return english

    reading, *others = readings
    names = " / ".join(alphabet_names()[each.letters] for each in readings)
    differing = [
        min(mine[0], theirs[0])
        for other in others
        for mine, theirs in zip(reading.moves, other.moves, strict=False)
        if mine != theirs
    ]
    if not differing:
        sentence = tr("The piece letters are read as {letters}.", letters=names)
        reading.notes.append(Remark(tokens[0].start, sentence))
        return reading
    token = tokens[index := min(differing)]
    reading = read(tokens[:index], reading.letters).read()
    sentence = tr(
        "“{move}” depends on the language of the piece letters. Choose one: {letters}.",
        move=excerpt(token.text),
        letters=names,
    )
    reading.cut, reading.errors = True, [Remark(token.start, sentence)]
    reading.candidates = tuple(each.letters for each in readings)
    return reading


def case_of(moves: Sequence[str], alphabet: Alphabet) -> LetterCase:
    """What the capitals of this writer are worth."""
    initials = [move[0] for move in moves if alphabet.split(move)[0] and not move[1:2].isdigit()]
    if any(c.isalpha() and not c.isupper() and c not in "abcdefghx" for c in initials):
        return LetterCase.MEANINGLESS
    if any(re.search("[A-H][1-8]", move[1:]) or re.fullmatch("[A-H][1-8]", move) for move in moves):
        return LetterCase.MEANINGLESS
    return LetterCase.TRUSTED if any(not c.islower() for c in initials) else LetterCase.PREFERRED


def _best_readings(
    tags: chess.pgn.Headers, text: str, tokens: Sequence[Token], english: Movetext
) -> list[Movetext]:
    """Those that get furthest, if that is further than English."""
    moves = {token.text for token in tokens if token.kind is TokenKind.MOVE}

    def misfits(alphabet: Alphabet) -> int:
        return sum(not is_spelled_in(move, alphabet) for move in moves)

    def merit(reading: Movetext) -> tuple[bool, int, int]:
        return not reading.cut, reading.end, -len(reading.errors)

    readings, in_english = [], misfits(ENGLISH)
    for code, alphabet in ALPHABETS.items():
        if alphabet is ENGLISH or not any(_shows(alphabet, move) for move in moves):
            continue
        if (count := misfits(alphabet)) <= in_english:
            reading = _Reader(tags, text, tokens, code).read()
            # A faulty score is only taken for foreign if its letters say so.
            if not reading.errors or count < in_english:
                readings.append(reading)
    best = max(map(merit, [english, *readings]))
    return [each for each in readings if merit(each) == best != merit(english)]


def _shows(alphabet: Alphabet, move: str) -> bool:
    """Whether the move holds one of the alphabet's letters that is neither English nor a file."""
    body = split_marks(move)[0].rstrip(")")
    if any(letter in alphabet.files for letter in body):
        return True
    ends = (body[:1], body[-1:]) if len(body) > 2 else ()
    own = [c for c in alphabet.letters.split() if alphabet.piece(c) != ENGLISH.piece(c)]
    return body.startswith("Kp") or any(c.upper() in own and c not in "abcdefghx" for c in ends)


class _Reader:
    """Reads a game with these tags, as far as its result or the first fault in its main line."""

    def __init__(
        self, tags: chess.pgn.Headers, text: str, tokens: Sequence[Token], letters: str
    ) -> None:
        game = chess.pgn.Game(tags)
        self._alphabet = alphabet = ALPHABETS[letters]
        self._text, self._tokens = text, tokens
        self._lines = [_Line(game, game.board())]
        self._first_ply = self._lines[0].board.ply()
        self._plies = 0
        self._closings = closings_in(tokens)
        # A position set up by FEN is often numbered differently from the moves that follow.
        self._number_shift: int | None = None if "FEN" in game.headers else 0
        self._reading = Movetext(game, letters)
        self._case = case_of([t.text for t in tokens if t.kind is TokenKind.MOVE], alphabet)
        self._lacks_spaces = any(
            one.kind is TokenKind.MOVE and one.end == other.start and other.kind in NOTATION
            for one, other in pairwise(tokens)
        )

    def read(self) -> Movetext:
        reading, tokens = self._reading, self._tokens
        while reading.end < len(tokens):
            token = tokens[reading.end]
            if token.kind is TokenKind.RESULT and not self._is_inside_variation(reading.end):
                break
            try:
                self._take(token)
            except InputError as error:
                reading.errors.append(Remark(token.start, str(error)))
                if len(self._lines) == 1:
                    reading.cut = True
                    return reading
                if not self._abandon_variation():
                    break
            reading.end += 1
        if len(self._lines) > 1:
            reading.end, reading.cut = self._lines[1].opened_at, True
            sentence = tr("A variation opens with “(” and is never closed.")
            reading.errors.append(Remark(tokens[reading.end].start, sentence))
        return reading

    def _is_inside_variation(self, index: int) -> bool:
        later = (self._tokens[i] for i in range(index + 1, len(self._tokens)))
        following = next((token for token in later if token.kind is not TokenKind.COMMENT), None)
        return len(self._lines) > 1 and following is not None and following.kind is TokenKind.CLOSE

    def _take(self, token: Token) -> None:
        line = self._lines[-1]
        match token.kind:
            case TokenKind.MOVE | TokenKind.WORD:
                for move in self._parted(line.board, token):
                    self._play(line, move)
            case TokenKind.NUMBER:
                self._check_number(line.board, token)
            case TokenKind.COMMENT | TokenKind.RESULT:
                self._comment(line, token.text)
            case TokenKind.GLYPH if line.has_moves:
                line.node.nags.add(_nag(token.text))
            case TokenKind.GLYPH:
                self._comment(line, token.text)
            case TokenKind.OPEN:
                self._open(line)
            case TokenKind.CLOSE if len(self._lines) > 1:
                self._close()
            case TokenKind.CLOSE:
                raise InputError(tr("“)” closes a variation that was never opened."))
            case TokenKind.UNCLOSED:
                raise InputError(
                    tr("The comment “{text}” is never closed.", text=excerpt(token.text))
                )

    def _comment(self, line: _Line, text: str) -> None:
        if text := without_marks(text).strip():
            waits = len(self._lines) > 1 and not line.has_moves
            (line.opening_comments if waits else line.node.comments).append(text)

    def _open(self, line: _Line) -> None:
        index = self._reading.end
        last = index + 1
        while last < len(self._tokens) and _is_prose(self._tokens[last]):
            last += 1
        if index + 1 < last < len(self._tokens) and self._tokens[last].kind is TokenKind.CLOSE:
            self._comment(line, self._text[self._tokens[index].start : self._tokens[last].end])
            self._reading.end = last
            return
        if not line.has_moves or line.node.parent is None:
            raise InputError(tr("“(” opens a variation before any move that it could replace."))
        if len(self._lines) > VARIATION_DEPTH:
            raise InputError(
                tr("Variations are nested more than {limit} deep.", limit=VARIATION_DEPTH)
            )
        board = line.board.copy(stack=1)
        if self._goes_on(board, self._tokens[index + 1 : index + 9]):
            # PGN can only say this by repeating the last move.
            node = line.node.parent.add_variation(board.peek())
            self._lines.append(_Line(node, board, index, has_moves=True))
        else:
            board.pop()
            self._lines.append(_Line(line.node.parent, board, index))

    def _goes_on(self, board: chess.Board, tokens: Sequence[Token]) -> bool:
        """Whether a bracket holds what would follow the last move, and not another in its place."""
        first = next((token for token in tokens if token.kind in NOTATION), None)
        if first is None:
            return False
        if first.kind is TokenKind.NUMBER:
            due = board.fullmove_number + (self._number_shift or 0)
            return _number(first) in (None, due) and (first.text.count(".") > 1) != board.turn
        before = board.copy()
        before.pop()
        return self._is_legal(board, first.text) and not self._is_legal(before, first.text)

    def _parted(self, board: chess.Board, token: Token) -> Sequence[Token]:
        """Where spaces are missing, d4d5 is two moves, unless the player has a piece on d4.

        So is d4Xd8, since X is the Vietnamese rook.
        """
        two = _TWO_MOVES.fullmatch(token.text)
        if not two or board.color_at(chess.parse_square(two[1][-2:])) == board.turn:
            return [token]
        index = self._reading.end
        around = [token.kind for token in self._tokens[max(0, index - 1) : index + 2 : 2]]
        is_whole_move = (
            board.turn and around[0] is TokenKind.NUMBER and TokenKind.MOVE not in around
        )
        has_number = len(around) > 1 and around[1] is TokenKind.NUMBER
        self._lacks_spaces |= is_whole_move and has_number
        if not self._lacks_spaces:
            return [token]
        middle = token.start + len(two[1])
        moves = token._replace(text=two[1], end=middle), token._replace(text=two[2], start=middle)
        self._reading.parted[index] = moves
        return moves

    def _is_legal(self, board: chess.Board, text: str) -> bool:
        try:
            read_move(board, text, self._case, self._alphabet)
        except InputError:
            return False
        return True

    def _close(self) -> None:
        for comment in self._lines.pop().opening_comments:
            self._comment(self._lines[-1], comment)

    def _abandon_variation(self) -> bool:
        """Keep the rest of a faulty variation as a comment. False if it has no end."""
        line, tokens = self._lines[-1], self._tokens
        if (closing := self._closings.get(line.opened_at)) is None:
            return False
        self._comment(line, self._text[tokens[self._reading.end].start : tokens[closing].start])
        self._close()
        self._reading.end = closing
        return True

    def _check_number(self, board: chess.Board, token: Token) -> None:
        """A number that is off means lost moves, unless the next number is right again."""
        number, for_black = _number(token), token.text.count(".") > 1
        if number is not None and self._number_shift is None:
            self._number_shift = number - board.fullmove_number
            if self._number_shift:
                sentence = tr(
                    "The moves are numbered from {written}, but the position from {number}.",
                    written=number,
                    number=board.fullmove_number,
                )
                self._note(token, sentence)
        expected = board.fullmove_number + (self._number_shift or 0)
        if number in (None, expected) and not (for_black and board.turn == chess.WHITE):
            return
        facts = {"token": token.text, "number": expected}
        if board.turn == chess.WHITE:
            sentence = tr("“{token}” stands where White's move {number} is due.", **facts)
        else:
            sentence = tr("“{token}” stands where Black's move {number} is due.", **facts)
        if for_black or not token.text.endswith(".") or not self._is_slip(board, expected):
            raise InputError(sentence + " " + tr("A move is missing, repeated or misnumbered."))
        self._note(token, sentence)

    def _is_slip(self, board: chess.Board, expected: int) -> bool:
        depth = plies = 0
        for token in self._tokens[self._reading.end + 1 : self._reading.end + 200]:
            depth += (token.kind is TokenKind.OPEN) - (token.kind is TokenKind.CLOSE)
            if depth < 0:
                break
            if depth == 0 and token.kind is TokenKind.NUMBER and (number := _number(token)):
                return board.turn == chess.WHITE and plies == 2 and number == expected + 1
            plies += depth == 0 and token.kind is TokenKind.MOVE
        return False

    def _play(self, line: _Line, token: Token) -> None:
        board = line.board
        self._plies += 1
        if board.ply() - self._first_ply >= PLIES_IN_A_LINE:
            raise InputError(
                tr("The game is longer than {limit} half-moves.", limit=PLIES_IN_A_LINE)
            )
        if self._plies > PLIES_IN_A_GAME:
            raise InputError(
                tr(
                    "The game and its variations hold more than {limit} half-moves.",
                    limit=PLIES_IN_A_GAME,
                )
            )
        if token.text in NULL_MOVES and len(self._lines) > 1 and not board.is_check():
            move = chess.Move.null()  # Annotators pass in a variation to show a threat.
        else:
            move = self._move(line, token)
        line.node = line.node.add_variation(move, starting_comment=line.opening_comments)
        line.has_moves, line.opening_comments = True, []
        board.push(move)
        self._reading.moves.append((self._reading.end, move))

        marks = split_marks(token.text)[1]
        if ("#" in marks or "mate" in marks) and not board.is_checkmate():
            self._note(token, tr("“{move}” is marked as mate, but is not.", move=token.text))
        elif "+" in marks and not board.is_check():
            self._note(token, tr("“{move}” is marked as check, but is not.", move=token.text))

    def _move(self, line: _Line, token: Token) -> chess.Move:
        board, text = line.board, token.text
        try:
            move = read_move(board, text, self._case, self._alphabet)
        except IllegalMoveError as error:
            raise InputError(_explain_illegal(line.node.board(), text, error)) from None
        if board.piece_type_at(move.to_square) == chess.KING:
            raise InputError(tr("“{move}” is illegal.", move=excerpt(text)))
        is_pawn = board.piece_type_at(move.from_square) == chess.PAWN
        could_be_either = text[0] in "abcdefghABCDEFGHPp" and self._alphabet.piece(text[0])
        if (could_be_either and is_pawn == text[0].isupper()) or (text[0] in "Pp" and is_pawn):
            sentence = tr("“{move}” is read as {san}.", move=text, san=board.san(move))
            if not re.match("[a-hA-H][1-8]", text):
                self._note(token, sentence)
        return move

    def _note(self, token: Token, sentence: str) -> None:
        self._reading.notes.append(Remark(token.start, sentence))


def _explain_illegal(board: chess.Board, text: str, error: IllegalMoveError) -> str:
    """The message for the move `text`. The board's stack tells how a castling right was lost."""
    token, replay = excerpt(text), board.root()
    losses: dict[Right, Bar] = {}
    for earlier in board.move_stack:
        losses |= rights_lost(replay, earlier)
        replay.push(earlier)
    if board.is_checkmate():
        return tr("“{move}” comes after mate, which ended the game (Article 5.1.1).", move=token)
    if error.wing:
        ruling = castling_barred(board, error.wing, losses)
    elif move := error.move:
        ruling = why_illegal(board, move.from_square, move.to_square, losses)
    else:
        return str(error)

    if ruling.reason is Reason.WRONG_PROMOTION:
        return str(error)
    facts = {"move": token, "article": ruling.article}
    if ruling.reason is not Reason.CASTLING_BARRED:
        sentence = tr("“{move}” is illegal (Article {article}).", **facts)
    elif ruling.bar:
        sentence = tr("“{move}” is illegal: castling is barred (Article {article}).", **facts)
    else:
        return tr("“{move}” is no step of the king. Write castling as O-O or O-O-O.", move=token)
    return f"{sentence} {verdict([ruling]).reason}"


def _is_prose(token: Token) -> bool:
    """Whether the token could be part of a remark in brackets, such as (time trouble)."""
    if token.kind is TokenKind.NUMBER:
        return "." not in token.text and ")" not in token.text
    if token.kind is TokenKind.WORD:
        return not re.search("[0-9]", token.text)
    return token.kind in (TokenKind.GLYPH, TokenKind.COMMENT, TokenKind.RESULT)


def _nag(glyph: str) -> int:
    return int(glyph[1:]) if glyph[0] == "$" else GLYPHS[glyph.strip("()")]


def _number(token: Token) -> int | None:
    digits = re.match("[0-9]+", token.text)
    return int(digits[0]) if digits else None
