"""The text of one game or position, read into a score with everything accounted for."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Sequence

import chess
import chess.pgn
from msgspec import Struct, field

from touchmove.files import characters
from touchmove.files.characters import excerpt, plain, without_html
from touchmove.files.fen import Position, make_fen, read_fen
from touchmove.files.movetext import Remark, read_movetext
from touchmove.files.splitting import FEN_SHAPE
from touchmove.files.tags import Tag, read_tags, starting_position
from touchmove.files.tokens import (
    Token,
    TokenKind,
    hides_moves,
    standard_result,
    tidy_result,
    tokenize,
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
_TITLE_WORD = re.compile(r"\D{3,}")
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
    if len(text) > characters.GAME_CHARACTERS:
        return too_long(number, first_line)
    text = unicodedata.normalize("NFC", re.sub("\r\n?|[\x85\u2028\u2029]", "\n", text))
    reader = _ScoreReader(text, letters, chess960, irregular)
    reader.read()
    line_ends = [match.start() for match in re.finditer("\n", text)]

    def placed(remark: Remark) -> str:
        return _placed(number, first_line + bisect_left(line_ends, remark.offset), remark.sentence)

    score = reader.score
    errors = [placed(remark) for remark in reader.errors]
    notes = [placed(r) for r in sorted(reader.notes, key=lambda r: r.offset)] + errors[1:]
    if len(notes) > _MOST_NOTES:
        notes[_MOST_NOTES:] = [tr("Further remarks: {count}.", count=len(notes) - _MOST_NOTES)]
    score.error, score.notes = errors[0] if errors else None, tuple(notes)
    return score


def read_position(
    text: str, chess960: bool | None = None, *, letters: str = "", irregular: bool = False
) -> Position:
    """The board has any moves on its stack. Otherwise as `read_fen`. Raises InputError."""
    return last_position(read_score(text, 0, 1, letters, chess960=chess960, irregular=irregular))


def last_position(score: Score) -> Position:
    """Raises InputError if the game could not be read to its end."""
    if score.board is None or score.unread:
        raise InputError(score.error or "")
    return Position(score.board, (*filter(None, [score.error]), *score.notes))


def too_long(number: int, line: int) -> Score:
    return Score("", error=_placed(number, line, tr("The game is longer than the limit of 1 MB.")))


def _placed(number: int, line: int, sentence: str) -> str:
    if not number:
        return sentence
    return tr("Game {game}, line {line}:", game=number, line=line) + " " + sentence


def _with_forfeit(tokens: list[Token], tagged: str) -> list[Token]:
    """After the moves, the Result tag's own 0-0 or +/- is neither castling nor an evaluation."""
    if tagged in _FORFEITS:
        for index, token in reversed(list(enumerate(tokens))):
            is_numbered = index and re.fullmatch(r"[0-9]*\.+", tokens[index - 1].text)
            if token.text.replace(" ", "") == tagged and not is_numbered:
                result = token._replace(kind=TokenKind.RESULT, text=tagged)
                return [*tokens[:index], result, *tokens[index + 1 :]]
            if token.kind in (TokenKind.MOVE, TokenKind.RESULT):
                break
    return tokens


class _ScoreReader:
    def __init__(self, text: str, letters: str, chess960: bool | None, irregular: bool) -> None:
        self._chess960, self._irregular = chess960, irregular
        self.text, self._letters = without_html(text), letters
        self.score = Score(text)
        self.notes: list[Remark] = []
        self.errors: list[Remark] = []

    def read(self) -> None:
        score, text = self.score, self.text
        tags = read_tags(text)
        fen = None if tags else next((m for m in _FEN_LINE.finditer(text) if m["fen"]), None)
        offset = next((t.start for t in tags if t.name in ("FEN", "Variant")), 0)
        try:
            if tags:
                self._take_tags(tags)
                score.moves_at = tags[-1].end
                variant = {"Variant": "Chess960"} if self._chess960 else {}
                position = starting_position(variant | score.tags, irregular=self._irregular)
                tokens = tokenize(text, tags[-1].end)
            elif fen:
                offset = fen.start()
                position, tokens = self._bare_fen(fen)
            else:
                position = Position(chess.Board(chess960=bool(self._chess960)))
                tokens = self._bare_moves(tokenize(text))
        except InputError as error:
            self.errors.append(Remark(offset, str(error)))
            score.unread = score.text
            return
        if position.notes:
            self._caveat(offset, " ".join(position.notes))
        score.start = position.board
        self._set_up(position.board)

        tokens = _with_forfeit(tokens, score.tags.get("Result", "*"))
        tokens = self._without_next_title(tokens)
        reading = read_movetext(score.game.headers, text, tokens, self._letters)
        score.letters, score.candidates = reading.letters, reading.candidates
        score.tokens = [
            part for i, token in enumerate(tokens) for part in reading.parted.get(i, [token])
        ]
        for token in tokens:
            if hides_moves(text, token):
                self._note_aside(token.start, text[token.start : token.end])
        reading.game.comments[:0] = score.game.comments
        score.game = reading.game
        self.notes += reading.notes
        self.errors += reading.errors
        score.board = score.game.end().board()
        if reading.cut:
            # The fault that stopped the main line matters most, so it comes first.
            self.errors.insert(0, self.errors.pop())
            score.unread = text[tokens[reading.end].start :].strip()
            score.game.headers["Result"] = "*"
        else:
            self._finish(tokens[reading.end :], tokens[-1] if tokens else None)

    def _without_next_title(self, tokens: list[Token]) -> list[Token]:
        """A game with no result may be followed by the title of the next, on its own line."""
        if any(token.kind in (TokenKind.RESULT, TokenKind.UNCLOSED) for token in tokens):
            return tokens
        last = max(
            (i for i, token in enumerate(tokens) if token.kind is TokenKind.MOVE), default=-1
        )
        for index, token in enumerate(tokens[last + 1 :], last + 1):
            if token.kind is TokenKind.NUMBER:
                break
            if token.kind is TokenKind.WORD:
                if self.text[token.start - 1] != "\n" or not _TITLE_WORD.fullmatch(token.text):
                    break
                self._end_at(token.start - 1)
                return tokens[:index]
        return tokens

    def _take_tags(self, tags: list[Tag]) -> None:
        score = self.score
        self._title(tags[0].start)
        end = tags[0].start
        for tag in tags:
            between = tokenize(self.text[end : tag.start])
            score.game.comments += [
                t.text for t in between if t.kind is TokenKind.COMMENT and t.text
            ]
            end = tag.end
            if tag.damaged:
                sentence = tr(
                    "The {tag} tag lacks a quotation mark or bracket, and is read as “{value}”.",
                    tag=tag.name,
                    value=excerpt(tag.value),
                )
                self.notes.append(Remark(tag.start, sentence))
            if score.tags.setdefault(tag.name, tag.value) != tag.value:
                sentence = tr(
                    "The {tag} tag is given again, as “{value}”. The first one is used.",
                    tag=tag.name,
                    value=excerpt(tag.value),
                )
                decisive = tag.name in ("FEN", "Variant", "Result")
                (self.errors if decisive else self.notes).append(Remark(tag.start, sentence))
                score.caveats += (sentence,) if decisive else ()
                score.game.comments.append(f"{tag.name}: {tag.value}")
        score.game.headers.update(score.tags)

    def _title(self, end: int) -> None:
        self.score.before = self.text[:end]
        self._note_aside(0, self.score.before)

    def _end_at(self, end: int) -> None:
        self.score.after = self.text[end:]
        self._note_aside(end, self.score.after)

    def _note_aside(self, offset: int, text: str) -> None:
        if _WRAPPER.sub("", plain(text)):
            sentence = tr("“{text}” stands outside the game and is not read.", text=excerpt(text))
            self._caveat(offset + len(text) - len(text.lstrip()), sentence)

    def _caveat(self, offset: int, sentence: str) -> None:
        self.notes.append(Remark(offset, sentence))
        self.score.caveats += (sentence,)

    def _bare_fen(self, line: re.Match[str]) -> tuple[Position, list[Token]]:
        self._title(line.start())
        moves = _MOVES_AFTER_FEN.search(_ASIDE.split(line[0])[0])
        end = self.score.moves_at = line.start() + moves.end() if moves else line.end()
        fen = line[0][: moves.start()] + (moves["counters"] or "") if moves else line[0]
        position = read_fen(fen, self._chess960, irregular=self._irregular)
        tokens = tokenize(self.text, end)
        if (moves and tokens) or any(token.kind is TokenKind.MOVE for token in tokens):
            return position, tokens
        self._end_at(end)
        return position, []

    def _bare_moves(self, tokens: list[Token]) -> list[Token]:
        """The tokens of a game with no tags, less the words that introduce it."""
        first = next((i for i, token in enumerate(tokens) if self._begins_moves(tokens, i)), None)
        if first is None:
            if re.fullmatch(r"\s*\w+(?:/\w*)+(?: .*)?\s*", self.text):
                read_fen(self.text)  # It says what such a FEN lacks.
            self.score.is_prose = True
            raise InputError(
                tr("“{text}” is neither a game in PGN nor a FEN.", text=excerpt(self.text))
            )
        kinds, numbered = [token.kind for token in tokens], [TokenKind.NUMBER, TokenKind.MOVE]
        while first and (
            kinds[first - 1] is TokenKind.COMMENT or kinds[first - 1 : first + 1] == numbered
        ):
            first -= 1
        self.score.moves_at = tokens[first].start
        self._title(tokens[first].start)
        return tokens[first:]

    def _begins_moves(self, tokens: list[Token], index: int) -> bool:
        token, following = tokens[index], tokens[index + 1 : index + 2]
        if token.kind is TokenKind.NUMBER and following:
            could_be_move = following[0].kind is TokenKind.WORD and re.fullmatch(
                r"[^\W\d].{0,4}[0-9]\W*", following[0].text
            )
            # Even a first move that cannot be read is one, if it is `?` or has a reply.
            kinds = [each.kind for each in tokens[index + 1 : index + 3]]
            is_first = token.text == "1." and (following[0].text == "?" or TokenKind.MOVE in kinds)
            is_first &= kinds[0] in (TokenKind.WORD, TokenKind.GLYPH)
            return "." in token.text and (
                kinds[0] is TokenKind.MOVE or bool(could_be_move) or is_first
            )
        if token.kind is not TokenKind.MOVE or not re.search("[1-8]|[O0]-", token.text):
            return False
        # A lone square in a sentence, as in "my e4 game", begins nothing.
        return index == 0 or not following or following[0].kind is not TokenKind.WORD

    def _set_up(self, board: chess.Board) -> None:
        headers = self.score.game.headers
        if board.chess960:
            headers["Variant"] = "Chess960"
        elif headers.get("Variant", "Standard") != "From Position" and "Variant" in headers:
            headers["Variant"] = "Standard"
        if board.chess960 or board.fen() != chess.STARTING_FEN:
            headers["SetUp"], headers["FEN"] = "1", make_fen(board)
        elif "FEN" in headers:
            headers["FEN"] = chess.STARTING_FEN

    def _finish(self, rest: list[Token], last: Token | None) -> None:
        """Settle the result, and account for whatever follows it."""
        score = self.score
        tagged = score.tags.get("Result", "*")
        written = standard_result(rest[0].text) if rest else None
        offset = rest[0].start if rest else last.start if last else 0
        ending = tidy_result(rest[0].text) if rest else "*"
        for other in dict.fromkeys((tagged, ending)):
            if not standard_result(other) and other not in ("", "?"):
                sentence = tr("“{result}” is not a result that PGN knows.", result=excerpt(other))
                self.notes.append(Remark(offset, sentence))
                if other not in score.game.end().comments:
                    score.game.end().comments.append(other)
        tagged = standard_result(tagged) or "*"
        result = written if written and tagged == "*" else tagged
        if written and written != tagged and "Result" in score.tags:
            sentence = tr(
                "The Result tag says {tagged}, but the moves end with {written}.",
                tagged=tagged,
                written=written,
            )
            contradicts = "*" not in (tagged, written)
            (self.errors if contradicts else self.notes).append(Remark(offset, sentence))
            result = "*" if contradicts else result
        elif last and not rest and score.tags:
            sentence = tr("No result follows the moves, so the game may be cut short.")
            ends_in_result = re.search(r"\s(?:1-0|0-1|1/2-1/2|\*)$", last.text)
            if ends_in_result and self.text[last.start] in ";%":
                sentence = tr(
                    "The comment “{text}” runs to the end of its line, and hides the result.",
                    text=excerpt(self.text[last.start : last.end]),
                )
            (self.errors if ends_in_result else self.notes).append(Remark(offset, sentence))
        score.game.headers["Result"] = result
        if rest:
            if score.tags.get("Result", "*") in ("*", "", "?"):
                score.tags["Result"] = result if written else ending
            self._after_result(rest, result)

    def _after_result(self, rest: list[Token], result: str) -> None:
        score, index, results = self.score, 1, (result, tidy_result(rest[0].text))
        for token in rest[1:]:
            if token.kind is TokenKind.COMMENT and "\n" not in self.text[rest[0].end : token.start]:
                score.game.end().comments.append(without_marks(token.text))
            elif token.kind is not TokenKind.RESULT or tidy_result(token.text) not in results:
                break
            index += 1
        end = rest[index - 1].end
        silent = (TokenKind.NUMBER, TokenKind.COMMENT, TokenKind.GLYPH)
        others = [token for token in rest[index:] if token.kind not in silent]
        moves = [t for t in others if t.kind is TokenKind.MOVE and re.search("[1-8]|O-O", t.text)]
        if moves and (moves[0] is others[0] or len(moves) > 2):
            sentence = tr("“{move}” comes after the result.", move=excerpt(moves[0].text))
            self.errors.append(Remark(moves[0].start, sentence))
        elif others and others[0].kind is TokenKind.UNCLOSED:
            sentence = tr("The comment “{text}” is never closed.", text=excerpt(others[0].text))
            self.errors.append(Remark(others[0].start, sentence))
        else:
            self._end_at(end)
            return
        score.unread = self.text[end:].strip()
