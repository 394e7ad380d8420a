"""The tags of a game, and the starting position that they describe."""

import re
from collections.abc import Mapping, MutableMapping
from typing import NamedTuple

import chess

from touchmove.files.characters import INVISIBLE, SPACES, excerpt, one_line, plain
from touchmove.files.fen import Position, make_fen, read_fen
from touchmove.files.splitting import KNOWN_TAGS, ODD_NAME, UNQUOTED_TAG
from touchmove.files.tokens import tidy_result
from touchmove.i18n import InputError, tr, without_marks

_GAP = rf"[\s{INVISIBLE}]"
_QUOTE = "[\"“”„‟«»″‘’'＂]"
_NAME = rf"\[{_GAP}{{0,9}}+(?P<name>[A-Za-z0-9][A-Za-z0-9_+#=:-]{{0,80}}+){_GAP}{{0,40}}+"
_START = rf"\[{_GAP}{{0,9}}+[A-Za-z0-9][A-Za-z0-9_+#=:-]{{0,80}}+{_GAP}{{0,40}}+{_QUOTE}"
_KNOWN = rf"(?=\[(?i:{'|'.join(KNOWN_TAGS)})[ \t])"
_WELL_FORMED = (
    re.compile(rf'{_NAME}"(?P<value>(?:[^"\\\n]|\\.|(?!))*+)"{_GAP}{{0,40}}+\]'),
    # Word-processor quotes, quotes inside the value, and a value that wraps on to a second line.
    re.compile(rf"{_NAME}{_QUOTE}(?P<value>(?:(?!{_START}).)*?){_QUOTE}{_GAP}{{0,9}}+\]"),
    re.compile(rf'{_NAME}"(?P<value>[^"\n\]]*+\n[^"\n\[]*+)"\]'),
    re.compile(rf'\[(?P<name>{ODD_NAME}) "(?P<value>[^"]*+)"\]'),
)
_DAMAGED = re.compile(rf"(?={_KNOWN}|{_START}|{UNQUOTED_TAG}){_NAME}(?P<value>[^\[\]\n]*+)\]?")
_COMMENT = r"\{[^{}]*+\}|;.*+|(?<![^\n])%.*+"
_FIRST = re.compile(rf"{_COMMENT}|(?P<tag>{_START}|{_KNOWN}|\[{ODD_NAME})")
_BETWEEN = re.compile(rf"(?:{_GAP}++|[>,]|{_COMMENT}|(?!))*+")
_SPELLINGS = {name.lower(): name for name in KNOWN_TAGS}
_NOTATION_TAGS = re.compile("Date|Round|Elo|FEN|SetUp|TimeControl|ECO")
_PLAIN_SPACES = str.maketrans(SPACES, " " * len(SPACES), "\ufeff\u200b\x00")
_STANDARD = {"", "standard", "chess", "normal", "classical", "classic", "orthodox", "regular"}
_STANDARD |= {"standardchess", "none", "rapid", "blitz", "bullet", "correspondence"}
_CHESS960 = re.compile(
    "(?:chess)?(?:(?:960|9lx|fi[sc]+herr?andom|frc|freestyle|wildfr)(?:chess)?)+"
)
# The ordinary rules from another position, as in a game at odds.
_SET_UP = re.compile(
    "(?:from|custom)?position|setup|thematic|"
    "(?:material|piece|queen|rook|bishop|knight|pawn|andmove|time)*(?:odds|handicap)(?:chess|game)?"
)


class Tag(NamedTuple):
    name: str
    value: str
    start: int
    end: int
    damaged: bool


def read_tags(text: str) -> list[Tag]:
    """The first run of tags in the text. Line ends must be line feeds."""
    first = next((m for m in _FIRST.finditer(text) if m["tag"] is not None), None)
    tags: list[Tag] = []
    position = first.start() if first else len(text)
    while tag := _tag_at(text, position):
        tags.append(tag)
        position = next(_BETWEEN.finditer(text, tag.end)).end()
    return tags


def starting_position(tags: Mapping[str, str], *, irregular: bool = False) -> Position:
    """Raises InputError for another variant, or a position that is missing or impossible."""
    variant = re.sub(r"[\W_]", "", plain(tags.get("Variant", ""))).lower()
    chess960: bool | None = None
    if _CHESS960.fullmatch(variant):
        chess960 = True
    elif variant and variant in _STANDARD:
        chess960 = False
    elif variant and not _SET_UP.fullmatch(variant):
        raise InputError(
            tr(
                "“{variant}” is a variant with other rules. Only chess and Chess960 are read.",
                variant=excerpt(tags["Variant"]),
            )
        )
    if tags.get("FEN", "") not in ("", "?", "-"):
        return read_fen(tags["FEN"], chess960, irregular=irregular)
    if tags.get("SetUp") == "1":
        raise InputError(tr("The SetUp tag announces a position, but no FEN tag gives it."))
    if chess960:
        note = tr("No FEN tag gives the Chess960 set-up, so the ordinary one is assumed.")
        return Position(chess.Board(chess960=True), (note,))
    return Position(chess.Board())


def set_up(tags: MutableMapping[str, str], board: chess.Board) -> None:
    """Make the tags describe this starting position, in the words that other programs know."""
    if board.chess960 or tags.get("Variant", "From Position") != "From Position":
        tags["Variant"] = "Chess960" if board.chess960 else "Standard"
    if board.chess960 or board.fen() != chess.STARTING_FEN:
        tags["SetUp"], tags["FEN"] = "1", make_fen(board)
    elif "FEN" in tags:
        tags["FEN"] = chess.STARTING_FEN


def tag_name(name: str) -> str:
    """The nearest name that python-chess will take."""
    return re.sub("[^A-Za-z0-9+#=:-]", "_", name).lstrip("_+#=:-") or "Tag"


def _tag_at(text: str, position: int) -> Tag | None:
    matches = (pattern.match(text, position) for pattern in (*_WELL_FORMED, _DAMAGED))
    if not (match := next(filter(None, matches), None)):
        return None
    name, value = tag_name(match["name"].rstrip(":= ")), match["value"]
    name = _SPELLINGS.get(name.lower(), name)
    if match.re is _DAMAGED:
        value = re.sub(f"^{_QUOTE}|{_QUOTE}$", "", value.strip())
    value = re.sub(r'\\(["\\])', r"\1", value)
    value = one_line(without_marks(value).translate(_PLAIN_SPACES)).strip()
    if name == "Result":
        value = tidy_result(value)
    elif _NOTATION_TAGS.search(name) and not any(c.isalpha() for c in value if not c.isascii()):
        value = plain(value)
    return Tag(name, value, position, match.end(), match.re is _DAMAGED)
