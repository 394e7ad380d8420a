"""The text of one game or position, read into a score with everything accounted for."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise

import chess
import chess.pgn
from msgspec import Struct, field

from touchmove.files.characters import GAME_CHARACTERS, excerpt, plain, without_html
from touchmove.files.fen import Position, read_fen
from touchmove.files.movetext import Remark, read_movetext
from touchmove.files.splitting import FEN_SHAPE
from touchmove.files.tags import Tag, read_tags, set_up, starting_position
from touchmove.files.tokens import (
    RESULTS,
    Token,
    TokenKind,
    hides_moves,
    nested,
    tidy_result,
    tokenize,
    why_no_move,
)
from touchmove.i18n import InputError, tr, without_marks

# The last fields of a FEN, which a mail program has wrapped on to the next line.
_WRAPPED = r"\n *(?>(?:(?:[wb]|[KQkqA-H]{1,4}|-|[a-h][36](?= \d+ \d)|\d+(?= \d)) *)+)\d*(?![^\n])"
_FEN_LINE = re.compile(
    rf"\{{[^{{}}]*+\}}|(?<![^\n])[%;].*+"
    rf"|(?P<fen>(?=[A-Za-z\d♔-♟]){FEN_SHAPE}.*+(?:(?<!\d \d){_WRAPPED})?)"
)
_MOVES_AFTER_FEN = re.compile(
    r"\s(?:moves\b|(?=[0-9]+\.+ ?[^\s0-9]))"
    # After the counters, moves need no number.
    r"|(?P<counters>\s\d+(?:\s+\d+)?)\s+(?=(?:\d+ )?(?:\S{0,4}[a-h][1-8]|O-O|0-0))"
)
# Moves in a remark, or in an operation of EPD, have not been played.
_ASIDE = re.compile(r';| "| (?:[abps][mv]|ac[dns]|dm) ')
_WRAPPER = re.compile(
    r"```\w*|\[/?pgn\]|(?:position )?(?:fen\b[:=]?|startpos moves)|[\s\"“”'`>]"
    # The part of a link that stands before its FEN.
    r"|\A(?:(?:https?://)?(?:www\.)?lichess\.|\S+[?&]fen=)\Z",
    re.IGNORECASE,
)
_FORFEITS = ("0-0", "+/-", "-/+", "+-", "-+", "+--", "--+", "-/-", "--", "---")
_MOST_NOTES = 50


class Score(Struct):
    """A game as far as it could be read.

    `game` has the moves before any error, and no result if its main line was cut short.
    `tags` are the file's own. `board` is the last position of the main line, with its moves,
    or None if not even the first could be read. `unread` is the text from the error on, and
    `before` and `after` are titles and the like around the game. `letters` is the key of the
    alphabet that it was read in, and `candidates` are those among which the user must choose.
    `start` is the first position and `tokens` are all that was written for the moves, read or not.
    `caveats` are those notes without which a ruling on the game could mislead.
    """

    text: str
    game: chess.pgn.Game = field(default_factory=chess.pgn.Game)
    tags: dict[str, str] = {}
    board: chess.Board | None = None
    notes: tuple[str, ...] = ()
    error: str | None = None
    unread: str = ""
    before: str = ""
    after: str = ""
    code_page: str | None = None
    letters: str = "en"
    candidates: tuple[str, ...] = ()
    start: chess.Board | None = None
    # Nothing in the text is even meant as a game or a position.
    is_prose: bool = False
    tokens: Sequence[Token] = ()
    # Where the tags, the FEN or the title end.
    moves_at: int = 0
    caveats: tuple[str, ...] = ()

    @property
    def result(self) -> str:
        """As the file gives it, which may be a forfeit or 1/2-0, or else "*"."""
        tagged = self.tags.get("Result", "")
        return tagged if tagged.strip("?") and not self.unread else self.game.headers["Result"]

    def last_position(self) -> Position:
        """Raises InputError if the game could not be read to its end."""
        if self.board is None or self.unread:
            raise InputError(self.error or "")
        return Position(self.board, (*filter(None, [self.error]), *self.notes))


def read_score(
    text: str,
    number: int = 1,
    first_line: int = 1,
    letters: str = "",
    *,
    chess960: bool | None = None,
    irregular: bool = False,
) -> Score:
    """Read one game or position. Whatever is wrong with it goes into the score's `error`.

    `letters` is a key of ALPHABETS, or "" to guess. With `number` 0, no message says where it
    applies. `chess960` and `irregular` are as for `read_fen`.
    """
    if len(text) > GAME_CHARACTERS:
        return too_long(number, first_line)
    score = Score(unicodedata.normalize("NFC", re.sub("\r\n?|[\x85\u2028\u2029]", "\n", text)))
    reader = _ScoreReader(score, letters, chess960, irregular)
    line_ends = [match.start() for match in re.finditer("\n", score.text)]
    said = [
        _placed(number, first_line + bisect_left(line_ends, offset), sentence)
        for offset, sentence in [*sorted(reader.notes, key=lambda r: r.offset), *reader.errors]
    ]
    score.error = said.pop(len(reader.notes)) if reader.errors else None
    if len(said) > _MOST_NOTES:
        said[_MOST_NOTES:] = [tr("Further remarks: {count}.", count=len(said) - _MOST_NOTES)]
    score.notes = tuple(said)
    return score


def read_position(
    text: str, chess960: bool | None = None, *, letters: str = "", irregular: bool = False
) -> Position:
    """The board has any moves on its stack. Otherwise as `read_fen`. Raises InputError."""
    return read_score(text, 0, 1, letters, chess960=chess960, irregular=irregular).last_position()


def too_long(number: int, line: int) -> Score:
    return Score("", error=_placed(number, line, tr("The game is longer than the limit of 1 MB.")))


def _placed(number: int, line: int, sentence: str) -> str:
    place = tr("Game {game}, line {line}:", game=number, line=line)
    return f"{place} {sentence}" if number else sentence


class _ScoreReader:
    """Fills in a score from its text: a title, tags or a FEN, moves, a result, and the rest."""

    def __init__(self, score: Score, letters: str, chess960: bool | None, irregular: bool) -> None:
        self._score, self._text = score, without_html(score.text)
        self._chess960, self._irregular = chess960, irregular
        self.notes: list[Remark] = []
        self.errors: list[Remark] = []
        tags = read_tags(self._text)
        try:
            position, tokens = self._tagged(tags) if tags else self._untagged()
        except InputError as error:
            self.errors.append(Remark(self._position_at(tags), str(error)))
            score.unread = score.text
        else:
            if position.notes:
                self._caveat(self._position_at(tags), " ".join(position.notes))
            score.start = position.board
            set_up(score.game.headers, position.board)
            self._read_moves(self._without_next_title(self._with_forfeit(tokens)), letters)
        self._note_aside(0, score.before)
        self._note_aside(len(score.text) - len(score.after), score.after)

    def _position_at(self, tags: list[Tag]) -> int:
        starts = (tag.start for tag in tags if tag.name in ("FEN", "Variant"))
        return next(starts, len(self._score.before))

    def _tagged(self, tags: list[Tag]) -> tuple[Position, list[Token]]:
        score = self._score
        score.before, score.moves_at = self._text[: tags[0].start], tags[-1].end
        for one, other in pairwise(tags):
            gap = tokenize(self._text[one.end : other.start])
            score.game.comments += [t.text for t in gap if t.kind is TokenKind.COMMENT and t.text]
        for tag in tags:
            facts = {"tag": tag.name, "value": excerpt(tag.value)}
            if tag.damaged:
                sentence = tr(
                    "The {tag} tag lacks a quotation mark or bracket, and is read as “{value}”.",
                    **facts,
                )
                self.notes.append(Remark(tag.start, sentence))
            if score.tags.setdefault(tag.name, tag.value) != tag.value:
                sentence = tr(
                    "The {tag} tag is given again, as “{value}”. The first one is used.", **facts
                )
                decisive = tag.name in ("FEN", "Variant", "Result")
                (self.errors if decisive else self.notes).append(Remark(tag.start, sentence))
                score.caveats += (sentence,) if decisive else ()
                score.game.comments.append(f"{tag.name}: {tag.value}")
        score.game.headers.update(score.tags)
        variant = {"Variant": "Chess960"} if self._chess960 else {}
        position = starting_position(variant | score.tags, irregular=self._irregular)
        return position, tokenize(self._text, score.moves_at)

    def _untagged(self) -> tuple[Position, list[Token]]:
        score, text = self._score, self._text
        if line := next((match for match in _FEN_LINE.finditer(text) if match["fen"]), None):
            score.before = text[: line.start()]
            moves = _MOVES_AFTER_FEN.search(_ASIDE.split(line[0])[0])
            score.moves_at = line.start() + moves.end() if moves else line.end()
            fen = line[0][: moves.start()] + (moves["counters"] or "") if moves else line[0]
            position = read_fen(fen, self._chess960, irregular=self._irregular)
            tokens = tokenize(text, score.moves_at)
            if not (moves and tokens) and all(t.kind is not TokenKind.MOVE for t in tokens):
                score.after, tokens = text[score.moves_at :], []
            return position, tokens
        if tokens := _without_title(tokenize(text)):
            score.before, score.moves_at = text[: tokens[0].start], tokens[0].start
            return Position(chess.Board(chess960=bool(self._chess960))), tokens
        if re.fullmatch(r"\s*\w+(?:/\w*)+(?: .*)?\s*", text):
            read_fen(text)  # It says what such a FEN lacks.
        score.is_prose = True
        raise InputError(tr("“{text}” is neither a game in PGN nor a FEN.", text=excerpt(text)))

    def _with_forfeit(self, tokens: list[Token]) -> list[Token]:
        """After the moves, the Result tag's own 0-0 or +/- is neither castling nor a sign."""
        tagged = self._score.tags.get("Result", "*")
        for index, token in reversed(list(enumerate(tokens))) if tagged in _FORFEITS else ():
            is_numbered = index and re.fullmatch(r"[0-9]*\.+", tokens[index - 1].text)
            if token.text.replace(" ", "") == tagged and not is_numbered:
                tokens[index] = token._replace(kind=TokenKind.RESULT, text=tagged)
            if tokens[index].kind in (TokenKind.MOVE, TokenKind.RESULT):
                break
        return tokens

    def _without_next_title(self, tokens: list[Token]) -> list[Token]:
        """A game with no result may be followed by the title of the next, on its own line."""
        if any(token.kind in (TokenKind.RESULT, TokenKind.UNCLOSED) for token in tokens):
            return tokens
        last = max((i for i, t in enumerate(tokens) if t.kind is TokenKind.MOVE), default=-1)
        for index, token in enumerate(tokens[last + 1 :], last + 1):
            is_title = token.kind is TokenKind.WORD and re.fullmatch(r"\D{3,}", token.text)
            if is_title and self._text[token.start - 1] == "\n":
                self._score.after = self._text[token.start - 1 :]
                return tokens[:index]
            if token.kind in (TokenKind.WORD, TokenKind.NUMBER):
                break
        return tokens

    def _read_moves(self, tokens: list[Token], letters: str) -> None:
        score = self._score
        results = (token for token in nested(tokens) if token.kind is TokenKind.RESULT)
        end = next(map(tokens.index, results), len(tokens))
        reading = read_movetext(score.game.headers, self._text, tokens[:end], letters)
        reading.game.comments[:0] = score.game.comments
        score.game, score.board = reading.game, reading.game.end().board()
        score.letters, score.candidates = reading.letters, reading.candidates
        score.tokens = [part for token in tokens for part in reading.parted.get(token, [token])]
        for token in tokens:
            if hides_moves(self._text, token):
                self._note_aside(token.start, self._text[token.start : token.end])
        self.notes += reading.notes
        if reading.cut is not None:
            # The fault that stopped the main line matters most, so it comes first.
            self.errors[:0] = reading.errors
            score.unread, score.game.headers["Result"] = self._text[reading.cut :].strip(), "*"
            return
        self.errors += reading.errors
        if end < len(tokens):
            self._settle_result(tidy_result(tokens[end].text), tokens[end].start)
            self._read_rest(tokens[end], tokens[end + 1 :])
            return
        self._settle_result("", tokens[-1].start if tokens else 0)
        if tokens and score.tags:
            self._miss_result(tokens[-1])

    def _settle_result(self, written: str, offset: int) -> None:
        """From the tag, and from what is `written` after the moves."""
        score = self._score
        tag, comments = score.tags.get("Result", "*"), score.game.end().comments
        for other in dict.fromkeys((tag, written)):
            if other not in (*RESULTS, "", "?"):
                sentence = tr("“{result}” is not a result that PGN knows.", result=excerpt(other))
                self.notes.append(Remark(offset, sentence))
                comments += [] if other in comments else [other]
        results = {tag, written} & set(RESULTS) - {"*"}
        score.game.headers["Result"] = min(results) if len(results) == 1 else "*"
        tagged = tag if tag in RESULTS else "*"
        if written in RESULTS and written != tagged and "Result" in score.tags:
            sentence = tr(
                "The Result tag says {tagged}, but the moves end with {written}.",
                tagged=tagged,
                written=written,
            )
            (self.errors if len(results) > 1 else self.notes).append(Remark(offset, sentence))
        if written and tag in ("*", "", "?"):
            score.tags["Result"] = written

    def _miss_result(self, last: Token) -> None:
        if self._text[last.start] in ";%" and re.search(r"\s(?:1-0|0-1|1/2-1/2|\*)$", last.text):
            sentence = tr(
                "The comment “{text}” runs to the end of its line, and hides the result.",
                text=excerpt(self._text[last.start : last.end]),
            )
            self.errors.append(Remark(last.start, sentence))
        else:
            sentence = tr("No result follows the moves, so the game may be cut short.")
            self.notes.append(Remark(last.start, sentence))

    def _read_rest(self, result: Token, rest: list[Token]) -> None:
        """Comments on the result's line belong to the game, and so does the result once more."""
        score, end = self._score, result.end
        same = (score.game.headers["Result"], tidy_result(result.text))
        line_end = (self._text + "\n").index("\n", end)
        for token in rest:
            if token.kind is TokenKind.COMMENT and token.start < line_end:
                score.game.end().comments.append(without_marks(token.text))
            elif token.kind is not TokenKind.RESULT or tidy_result(token.text) not in same:
                break
            end = token.end
        silent = (TokenKind.NUMBER, TokenKind.COMMENT, TokenKind.GLYPH)
        others = [token for token in rest if token.start >= end and token.kind not in silent]
        moves = [t for t in others if t.kind is TokenKind.MOVE and re.search("[1-8]|O-O", t.text)]
        if moves and (moves[0] is others[0] or len(moves) > 2):
            sentence = tr("“{move}” comes after the result.", move=excerpt(moves[0].text))
            self.errors.append(Remark(moves[0].start, sentence))
        elif others and others[0].kind is TokenKind.UNCLOSED:
            self.errors.append(Remark(others[0].start, why_no_move(others[0])))
        else:
            score.after = self._text[end:]
            return
        score.unread = self._text[end:].strip()

    def _note_aside(self, offset: int, text: str) -> None:
        if _WRAPPER.sub("", plain(text)):
            sentence = tr("“{text}” stands outside the game and is not read.", text=excerpt(text))
            self._caveat(offset + len(text) - len(text.lstrip()), sentence)

    def _caveat(self, offset: int, sentence: str) -> None:
        self.notes.append(Remark(offset, sentence))
        self._score.caveats += (sentence,)


def _without_title(tokens: list[Token]) -> list[Token]:
    """The tokens of a game with no tags, less the words that introduce it. Empty if all are."""
    first = next((index for index in range(len(tokens)) if _begins_moves(tokens, index)), None)
    if first is None:
        return []
    kinds, numbered = [token.kind for token in tokens], [TokenKind.NUMBER, TokenKind.MOVE]
    while first and (
        kinds[first - 1] is TokenKind.COMMENT or kinds[first - 1 : first + 1] == numbered
    ):
        first -= 1
    return tokens[first:]


def _begins_moves(tokens: list[Token], index: int) -> bool:
    token, *following = tokens[index : index + 3]
    kinds = [each.kind for each in following]
    if token.kind is TokenKind.MOVE and re.search("[1-8]|[O0]-", token.text):
        # A lone square in a sentence, as in "my e4 game", begins nothing.
        return index == 0 or kinds[:1] != [TokenKind.WORD]
    if token.kind is not TokenKind.NUMBER or "." not in token.text or not following:
        return False
    if kinds[0] is TokenKind.WORD and re.fullmatch(r"[^\W\d].{0,4}[0-9]\W*", following[0].text):
        return True
    if token.text == "1." and kinds[0] in (TokenKind.WORD, TokenKind.GLYPH):
        # Even a first move that cannot be read is one, if it is `?` or has a reply.
        return following[0].text == "?" or TokenKind.MOVE in kinds
    return kinds[0] is TokenKind.MOVE
