"""Where one game ends and the next begins, found quickly and without playing a move.

The text here has one character for each byte (or UTF-16 unit) of the file, so any character
beyond ASCII may be part of a space, a quotation mark or a direction mark.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from touchmove.files.characters import GAME_CHARACTERS, MARKUP

ROSTER = ("Event", "Site", "Date", "Round", "White", "Black", "Result")
KNOWN_TAGS = (*ROSTER, "FEN", "SetUp", "Variant")
# A letter, a digit, a tilde or anything beyond ASCII, which may be a digit or a direction mark.
_IN_A_RANK = r"[^\x00-/:-@\[-`{-}]"
FEN_SHAPE = (
    rf"(?<![A-Za-z0-9])(?:(?:{_IN_A_RANK}{{1,30}}+\ ?(?:[/\\]|%2[Ff])(?:\ |\r?\n)?){{5,7}}"
    r"|(?:[pnbrqkPNBRQK1-8]{1,9}+/){2,4}[pnbrqkPNBRQK1-8]{1,9}+\ [wb]\b)"
)

# Here and in the other readers, a possessive group ends in `|(?!)`. Without that, Python before
# 3.11.5 (Debian 12 has 3.11.2) keeps what the group's last, failed round had consumed.
_SPACE = r"[ \t\x80-\xff]"
_LINE_COMMENT = r"(?:;(?<!&nbsp;)(?<!&quot;)(?<!&#[0-9]{4};)|%(?<![^\r\n]%))[^\r\n]*+"
# A brace that meets another before its own end was left open, and must not swallow a game.
_COMMENT = rf"\{{[^{{}}]*+\}}|{_LINE_COMMENT}"
# A name that PGN does not allow, as in [White Elo "1800"], in a tag that is otherwise sound.
ODD_NAME = r'[^\[\]{}"%\s][^\[\]{}"\r\n]{0,40}?(?= "[^"\r\n]*+"\])'
_TAG_START = (
    rf"\[{_SPACE}{{0,9}}+(?:[A-Za-z0-9][A-Za-z0-9_+\#=:-]{{0,80}}+[ \t\r\n]{{0,40}}+[\"'&\x80-\xff]"
    rf"|(?i:{'|'.join(KNOWN_TAGS)})[ \t]|{ODD_NAME})"
)
_STRICT_TAG = r'\[[A-Za-z0-9_-]++ "[^"\\\r\n]*+(?:\\.[^"\\\r\n]*+|(?!))*+"\]'
# Among other tags, [WhiteElo 1800] is a tag. Among the moves it would be a remark.
UNQUOTED_TAG = r"\[[A-Za-z][A-Za-z_-]{2,80}+(?: [^\[\]{}\"\r\n]*+)?\]"
_TAG = re.compile(
    rf"{_STRICT_TAG}|{UNQUOTED_TAG}|{_TAG_START}(?:(?!{_TAG_START})[^\r\n])*?"
    rf"(?:[\"';\x80-\xff] ?\]|(?=[\r\n\[])|\Z)"
    rf"(?:[^\[\]{{}}\r\n]*+(?:\r?\n[^\[\]{{}}\r\n\"]*+\")?\](?<=\"\]))?"
)
_TAG_GAP = re.compile(rf"(?:[\s\x00\x80-\xff>,\]]++|{_COMMENT}|{MARKUP}|&nbsp;|(?!))*+")
_TAG_NAME = re.compile(rf"(?<=\[){ODD_NAME}|[A-Za-z0-9_]+(?:[+#=:-]+[A-Za-z0-9_]+)*")
_BLANK_LINE = re.compile(r"(?:\n|\r(?!\n))[ \t]*+[\r\n]")
_MOVE = (
    r"(?:[A-Za-z\x80-\xff]{0,6}[1-8]?[-x:]?[a-hA-H][1-8\x80-\xff]|[O0o]-[O0o]"
    r"|[\x80-\xff]{1,8}[1-8](?![0-9/:-]| ?[.)]))"
)
_FIRST_MOVE = rf"1(?<![0-9A-Za-z.$/-]1) ?\.[\s\x80-\xff]{{0,9}}{_MOVE}"
_HALF = r"(?:1/2|\xc2?\xbd|0[.,]5)"
_DASH = r" ?(?:[-:]|[\x80-\xff]{1,3}) ?"
_EVENT = re.compile(
    rf"(?P<comment>{_COMMENT})|(?P<tag>{_TAG_START})|(?P<fen>{FEN_SHAPE}[^\r\n]*+)"
    rf"|(?P<result>(?<![\w/-])(?:1{_DASH}0|0{_DASH}1|{_HALF}{_DASH}(?:{_HALF}|0)"
    rf"|0{_DASH}{_HALF}|[+-]:[+-])(?![0-9/-])|\*)"
    rf"|(?P<first>{_FIRST_MOVE})|(?P<move>(?<![^\s.]){_MOVE})|(?P<open>[(\[])|(?P<close>[)\]])"
)
_SECOND_MOVE = re.compile(r"[^\r\n]{0,30}?\s2\.")

# For the usual game, in one step each: its tags, however untidy, and its moves up to the next tag.
_TAGS = re.compile(rf"(?:\r?\n{_STRICT_TAG}|{_TAG_GAP.pattern}(?>{_TAG.pattern})|(?!))++")
_MOVES = re.compile(rf"(?:[^\[{{;%]++|{_COMMENT}|(?!{_TAG_START})[\[{{;%]|(?!))*+(?={_TAG_START})")
_TELLING_TAG = re.compile(rf"\[{_SPACE}*+(event|white|black)(?![\w+#.-]| \w+ \")")
_COMMENTS = re.compile(_COMMENT)
_BRACKETED = re.compile(r"\([^()\[\]{/]*+\)")
_ANOTHER_GAME = re.compile(_FIRST_MOVE)
_UNUSUAL = re.compile(r"[\[{(;%/\\]")
_NEXT_EVENT = re.compile(r'\[Event\s"')


class Extent(NamedTuple):
    """A game's length, the part of it that holds the tags, and its count of line ends."""

    length: int
    tags_length: int
    lines: int


def split_games(pieces: Iterator[str]) -> Iterator[Extent]:
    """Cover the whole text, whose pieces end in an empty one, with one extent a game."""
    text, start, settled, is_last = "", 0, 0, False
    while not is_last or start < len(text):
        stop = start + GAME_CHARACTERS + 100
        if stop > len(text):
            stop = len(text) if is_last else max(start, settled)
        tags_end, end = _untagged_game(text, start, stop) or _any_game(text, start, stop)
        length = lines = 0
        tags_length = tags_end - start
        if end - start > GAME_CHARACTERS:
            # Too long to read. Pass over it, in pieces, to the next plain start of a game.
            end = start + GAME_CHARACTERS
            while not (found := _NEXT_EVENT.search(text, end)) and (more := next(pieces)):
                cut = len(text) - (11 if text[-11] == "\r" else 10)
                length, lines = length + cut - start, lines + _lines(text, start, cut)
                text, start, end, settled = text[cut:] + more, 0, 0, 0
            end = found.start() if found else len(text)
        elif end == stop and not is_last:
            text, start, is_last = text[start:] + (more := next(pieces)), 0, not more
            # The next piece may yet change the meaning of an open comment, or of half a line.
            brace = text.rfind("{")
            settled = brace if brace > text.rfind("}") else text.rfind("\n") + 1
            continue
        yield Extent(length + end - start, tags_length, lines + _lines(text, start, end))
        start = end


def _lines(text: str, start: int, end: int) -> int:
    count = text.count("\n", start, end)
    if text.find("\r", start, end) >= 0:
        count += text.count("\r", start, end) - text.count("\r\n", start, end)
    return count


def _untagged_game(text: str, start: int, stop: int) -> tuple[int, int] | None:
    """Plain moves from a first move, as far as a line that opens with another."""
    first = _ANOTHER_GAME.match(text, start, stop)
    following = first and _ANOTHER_GAME.search(text, first.end(), stop)
    if not following or text[following.start() - 1] not in "\r\n":
        return None
    moves = text[start : following.start()]
    if "{" in moves and "}" not in moves[moves.rindex("{") :]:
        return None  # The line may be inside a comment.
    moves = _BRACKETED.sub(" ", _COMMENTS.sub(" ", moves)).replace("1/2-1/2", " ")
    return None if _UNUSUAL.search(moves) else (start, following.start())


def _holds_more(moves: str) -> bool:
    """Whether a FEN, or another game with no tags, might follow these moves."""

    def might(text: str) -> bool:
        return text.count("/") > 4 or bool(_ANOTHER_GAME.search(text.lstrip(), 1))

    return might(moves) and might(_BRACKETED.sub(" ", _COMMENTS.sub(" ", moves)))


def _any_game(text: str, start: int, stop: int) -> tuple[int, int]:
    """The end of the tags and the end of the game. A title goes with the text before it."""
    tags_end = position = result_end = start
    begun = moved = ended = False
    depth = 0
    while event := _EVENT.search(text, position, stop):
        position, kind = event.end(), event.lastgroup
        if kind == "tag":
            if begun:
                return tags_end, event.start()
            tags_end, is_whole_game = _tag_section(text, event.start(), stop)
            if is_whole_game:
                return tags_end, tags_end
            if (moves := _MOVES.match(text, tags_end, stop)) and not _holds_more(moves[0]):
                return tags_end, moves.end()
            position, begun, moved, depth = tags_end, True, False, 0
        elif kind == "fen":
            if begun and (ended or tags_end == start):
                line = max(_line_start(text, start, event.start()), result_end)
                return tags_end, line if line > start else event.start()
            begun, depth, result_end = True, 0, event.end()
        elif kind == "open":
            depth += begun
        elif kind == "close":
            depth = max(0, depth - 1)
        elif kind == "result" and begun and not depth:
            ended, result_end = True, event.end()
        elif kind in ("first", "move") and not depth:
            line = max(_line_start(text, start, event.start()), result_end)
            leads = not re.search("[0-9A-Za-z]", text[line : event.start()])
            if kind == "first":
                is_score = leads or _SECOND_MOVE.match(text, position, stop)
                after_blank = text.endswith(("\n\n", "\r\r", "\n\r\n"), 0, line)
                afresh = moved and leads and (tags_end == start or after_blank)
                if (ended and is_score) or afresh:
                    return tags_end, line
                begun = begun or bool(is_score)
            elif leads and not begun:
                begun = bool(re.match(rf"\s+{_MOVE}\b", text[position : position + 20]))
            moved = begun
    return tags_end, stop


def _line_start(text: str, start: int, position: int) -> int:
    """The start of the line, looking no further back than a label could reach."""
    earliest = max(start, position - 100)
    return max(earliest, *(text.rfind(end, earliest, position) + 1 for end in "\r\n"))


def _tag_section(text: str, position: int, stop: int) -> tuple[int, bool]:
    """Where the tags end, and whether those of another game follow with no moves between."""
    if usual := _TAGS.match(text, position, stop):
        # Only a tag that comes again may be another game's.
        tags = usual[0].lower()
        telling = _TELLING_TAG.findall(tags)
        if len(set(telling)) == len(telling) and tags.count(tags[: tags.find(" ") + 1]) == 1:
            return usual.end(), False
    names: list[str] = []
    after_blanks: list[int] = []
    end = position
    while tag := _TAG.match(text, position, stop):
        found = _TAG_NAME.search(tag[0])
        name = found[0].lower().rstrip(" :=") if found else ""
        if _BLANK_LINE.search(text, end, position):
            after_blanks.append(position)
        opens_a_game = name in ("event", *names[:1]) or (
            after_blanks and name in ("white", "black")
        )
        if opens_a_game and name in names and name != names[-1]:
            return after_blanks[0] if len(after_blanks) == 1 else position, True
        if names == [name] and after_blanks:
            return position, True
        names.append(name)
        end = tag.end()
        position = next(_TAG_GAP.finditer(text, end, stop)).end()
    return end, False
