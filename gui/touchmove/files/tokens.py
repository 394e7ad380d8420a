"""The moves of a game as tokens. Every character ends up in one, or is mere spacing."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from touchmove.files.alphabets import ALPHABETS, ARABIC_FILES
from touchmove.files.characters import excerpt, plain
from touchmove.i18n import text_tables, tr


class TokenKind(Enum):
    MOVE = auto()
    NUMBER = auto()
    GLYPH = auto()
    COMMENT = auto()
    OPEN = auto()
    CLOSE = auto()
    BRACKETS = auto()
    RESULT = auto()
    UNCLOSED = auto()
    WORD = auto()


class Token(NamedTuple):
    """`text` is in plain characters, except in a comment. The span is in the original."""

    kind: TokenKind
    text: str
    start: int
    end: int
    inside: Sequence["Token"] = ()


RESULTS = ("1-0", "0-1", "1/2-1/2", "*")
NOTATION = (TokenKind.MOVE, TokenKind.NUMBER)
_GLYPH_SIGNS = text_tables("notation.toml")["glyphs"]
GLYPHS = {sign: int(nag) for nag, signs in _GLYPH_SIGNS.items() for sign in signs.split()}
# PGN has no way to put a brace in a comment, so these stand in for them.
BRACE_STAND_INS = "❴❵"
_BRACES_BACK = str.maketrans(BRACE_STAND_INS, "{}")

_HALF = r"(?:1/2|½|0[.,]5)"
_RESULT = rf"(?:1 ?-?[-:] ?[0O]|[0O] ?-?[-:] ?1|{_HALF}(?: ?-?[-:] ?{_HALF})?|=[-:]=|\*)"
# Results that PGN has no form for: points that an arbiter awarded (Article 12.9), and forfeits.
_AWARDED = (
    rf"(?:{_HALF} ?[-:] ?[01]|[01] ?[-:] ?{_HALF}|0 ?: ?0"
    r"|[+-] ?: ?[+-]|\+ - -|- - \+|[01][Ff] ?[-:] ?[01][Ff]?|[01] ?[-:] ?[01][Ff])"
)
_FILE = f"[a-hA-H{''.join(ARABIC_FILES)}]"
# Piece letters that are no Latin word or sign, so a space may part them from their square.
_OTHER_SCRIPTS = "".join(ALPHABETS[code].letters.replace(" ", "") for code in ("ar", "ru"))
# In "d4 xd4" and "d4 Xe8" a second move begins, though "e4 x d5" and "N xd5" are one.
_LINK = r"(?:\ ?(?:->|[-:])\ ?|\ ?[xX]\ |(?<![1-8])\ [xX]|[xX*→])"
_NEXT_MOVE = r"(?:[^\W\d_]{0,2}|[♔-♟])[a-h]?[1-8]?x?[a-h][1-8]"
_SIGNS = "|".join(
    re.escape(sign) + r"\b" * bool(re.search("[a-z]$", sign))
    for sign in sorted(GLYPHS, key=len, reverse=True)
    if "N" not in sign
)
_MOVE = rf"""(?:[0Oo](?:\ ?-{{1,2}}(?:\ ?\n|\ )?[0Oo]|(?!)){{1,2}}+|OOO?|ooo?|000?
    |(?![0-9])(?:[^\W\d_](?={_FILE}[1-8]{_FILE}[1-8])  # In Bf1c4 the B is no file.
        |(?:[♔-♟KQRB{_OTHER_SCRIPTS}]\ |(?<=\.\ )N\ |(?<=\.)N\ |[♔-♟]|[^\W\d_]{{1,2}}?)??)
     {_FILE}?[1-8]?{_LINK}?{_FILE}[1-8]:?
     (?:(?<=[18])(?!{_NEXT_MOVE})
        (?:\ ?[=/]\ ?[♔-♟QRBNK]|[=/]?[♔-♟]|[=/]?[^\W\d_](?!-O)|=?\((?:[♔-♟]|[^\W\d_])\)
        |-[QRBN]|\ \([QRBN]\)|\ Q(?!\ ?[-x:]|\ ?[a-h]?[1-8]?x?[a-h][1-8])))?
    |[a-h][x:]?[a-h](?:=[^\W\d_])?)"""
_EN_PASSANT = r"(?:e(?:\.\ ?|/)?p\b\.?|a\.p\b\.?|en[-\ ]passant\b)"
_MARK = rf"(?:\({_EN_PASSANT}\)|{_EN_PASSANT}|ch\b\.?|(?:check)?mate\b|check\b)"
_ENDING = r"""(?:(?:white|black)\ )?resign(?:s|ed)|draw(?:n|\ agreed)?|stalemate|result(?=:)
    |(?:white|black)\ (?:wins|won|los(?:t|es)|forfeits)(?:\ on\ time|\ by\ resignation)?"""
_TOKEN = re.compile(
    rf"""(?P<space>[\s,|•"“”„«»]+|(?<![^\n])>[>\ ]*|```\w*|\*\*|\[/?(?i:pgn)\])
    |(?P<RESULT>(?:{_AWARDED.replace(" ", "[ ]")}(?!\.\ ?\w)|{_RESULT.replace(" ", "[ ]")})
        (?:ff\b)?(?![\w/-])\.?)
    |(?P<COMMENT>\(=\)|\[%[^\]\n]{{0,200}}\]|\[\#\]|\([0-9]{{1,3}}(?::[0-9][0-9]){{1,2}}\)
        |\([+-]?[0-9]{{1,3}}(?:[.,][0-9]{{1,2}})?'?\)
        |\[[A-E][0-9][0-9]\]|Diagram\b|D(?=\s+[0-9]+\.)
        |(?i:{_ENDING})\b[.:]?)
    |(?P<mark>(?i:{_MARK}))
    |(?P<MOVE>(?:{_MOVE}|--(?!\+)|Z0|0000|@@@@|<>)
        (?!{_LINK}{_FILE}[1-8])  # Bc1 is only the start of Bc1-f4.
        (?=[^\w@]|[²³µ½ƒ¹]|\Z|[0-9]{{1,3}}\.|1-0|1/2-|0-1|(?i:{_MARK})|T?N\b|RR\b
            |(?<!:){_NEXT_MOVE}|O-O|0-0))
    |(?P<NUMBER>[0-9]{{1,5}}(?![0-9])(?:(?:\ ?\.)+|[):]|\ ?-(?=\ ?[^\W\d])|(?![-/]))|\.(?:\ ?\.)+)
    |(?P<GLYPH>\$[0-9]{{1,3}}(?![0-9])|{_SIGNS}|\((?:[!?]{{1,2}})\)
        |(?:(?<=\S)T?N|T?N(?!\s+[a-hx]))(?![^\s()\]!?+=±$]))
    |(?P<check>\+\+(?![-=/])|[+\#])
    |(?P<OPEN>[(\[])|(?P<CLOSE>[)\]])|(?P<stop>\.)
    |(?P<WORD>[^\s()\[\]]+)""",
    re.VERBOSE,
)
_COMMENT_START = re.compile(r"[{;]|(?<![^\n])%")
_BRACED = re.compile(r"\{(?:[^{}]++|\{[^{}]*+\}|(?!))*+\}")
_BRACE_INSIDE = re.compile(r"\{([^{}]*+)\{[^{}]*+\}")
_SQUARE = re.compile("[a-h][1-8]|[O0]-[O0]")
# "1. e4 - e5 2." can only be two moves, though "e2 - e4" is one.
_PAIR = re.compile(r"([0-9]\. ?[^\s.]{2,10}) - (?=\S\S)")
_PAIR_THEN_NUMBER = re.compile(rf"{_PAIR.pattern}\S{{2,10}}\s+[0-9]{{1,4}}\.(?! ?\.)")
_NEXT_MOVES = re.compile(r" ?[0-9]+\. ?[^\s;]+(?: [^\s;]+)?(?:;|\s*(?:\n|\Z)| [0-9*])")


def standard_result(text: str) -> str | None:
    """The PGN form of a result in any usual spelling, or None if the text is none."""
    return result if (result := tidy_result(text)) in RESULTS else None


def tidy_result(text: str) -> str:
    """The PGN form of a result if it has one, and otherwise one spelling of it, such as 0-1/2."""
    tidy = plain(text).strip().rstrip(".").removesuffix("ff")
    if re.fullmatch(_AWARDED, tidy):
        tidy = re.sub(_HALF, "1/2", tidy.replace(" ", ""))
        return tidy.replace(":", "-") if tidy[0].isdigit() else tidy
    if not re.fullmatch(_RESULT, tidy):
        return text
    return "1/2-1/2" if re.match(f"{_HALF}|=", tidy) else {"1": "1-0", "*": "*"}.get(tidy[0], "0-1")


def tokenize(text: str, position: int = 0) -> list[Token]:
    """The tokens from `position` on. Line ends must be line feeds."""
    tokens: list[Token] = []
    line_end, is_list, square_brackets = -1, False, 0
    while True:
        opening = _COMMENT_START.search(text, position)
        start = opening.start() if opening else len(text)
        for token in _between_comments(text, position, start):
            _add(tokens, token)
            square_brackets = max(0, square_brackets + (token.text == "[") - (token.text == "]"))
        if not opening:
            return tokens
        position = start + 1
        if opening[0] == ";" and square_brackets:
            # In print, a semicolon parts the variations in one pair of square brackets.
            tokens.append(Token(TokenKind.CLOSE, ";", start, position))
            tokens.append(Token(TokenKind.OPEN, "[", start, position))
            continue
        if opening[0] == ";" and tokens:
            last = tokens[-1]
            if start > line_end:
                line_end = _line_end(text, start)
                is_list = "\n" not in text[last.end : start] and _lists_moves(text[start:line_end])
            after_move = last.kind is TokenKind.MOVE and last.end == start
            if is_list or (after_move and _NEXT_MOVES.match(text, position)):
                continue  # As in "1. e4 e5; 2. Nf3": punctuation, not a comment.
        tokens.append(_comment(text, start))
        position = tokens[-1].end


def _line_end(text: str, start: int) -> int:
    return found if (found := text.find("\n", start)) >= 0 else len(text)


def _lists_moves(line: str) -> bool:
    """Whether the line is nothing but notation, parted by several semicolons."""
    if line.count(";") < 2:
        return False
    kinds = {token.kind for token in tokenize(line.replace(";", " "))}
    return kinds - {TokenKind.NUMBER, TokenKind.GLYPH, TokenKind.RESULT} == {TokenKind.MOVE}


def _comment(text: str, start: int) -> Token:
    if text[start] != "{":
        end = _line_end(text, start)
        return Token(TokenKind.COMMENT, text[start + 1 : end].strip(), start, end)
    match = _BRACED.match(text, start) or _BRACE_INSIDE.match(text, start)
    # PGN allows a brace inside a comment, but after a move it shows that one was left open.
    if not match or (match.re is _BRACE_INSIDE and _SQUARE.search(plain(match[1]))):
        return Token(TokenKind.UNCLOSED, text[start : _line_end(text, start)], start, len(text))
    words = match[0][1:-1].strip().translate(_BRACES_BACK)
    return Token(TokenKind.COMMENT, words, start, match.end())


def _between_comments(text: str, start: int, end: int) -> Iterator[Token]:
    # An Arabic letter is drawn out with a stroke that would pass for a dash.
    original = re.sub("(?<=[ء-ي])ـ", "\u200d", text[start:end])
    tidy = plain(original)
    places: range | list[int] = range(start, end + 1)
    if not original.isascii() or len(tidy) != len(original):
        places = [start + i for i, c in enumerate(original) for _ in plain(c)] + [end]
    if " - " in tidy and _PAIR_THEN_NUMBER.search(tidy):
        tidy = _PAIR.sub(r"\1   ", tidy)
    for match in _TOKEN.finditer(tidy):
        name = match.lastgroup or "space"
        if name not in ("space", "stop"):
            kind = TokenKind.WORD if name in ("mark", "check") else TokenKind[name]
            yield Token(kind, match[0], places[match.start()], places[match.end() - 1] + 1)


def _add(tokens: list[Token], token: Token) -> None:
    """Add a token, joining a mark such as + or e.p. to the move that it belongs to."""
    if token.kind is TokenKind.WORD and re.fullmatch(rf"{_MARK}|\+\+?|\#", token.text, re.I | re.X):
        back = -2 if len(tokens) > 1 and tokens[-1].kind is TokenKind.GLYPH else -1
        if tokens and (move := tokens[back]).kind is TokenKind.MOVE:
            mark = "+" if token.text.lower() in ("check", "ch.") else token.text
            mark = "e.p." if "p" in mark.lower() else mark
            tokens[back] = move._replace(text=move.text + mark, end=token.end)
            return
    tokens.append(token)


def hides_moves(text: str, token: Token) -> bool:
    """Whether the token is a comment to the end of the line that may be the game going on.

    Not everyone knows that a semicolon begins a comment.
    """
    if token.kind is not TokenKind.COMMENT or text[token.start] not in ";%":
        return False
    kinds = [each.kind for each in tokenize(re.sub("[;%{]", " ", token.text))]
    if TokenKind.WORD not in kinds:
        return TokenKind.MOVE in kinds
    return any(one in NOTATION and other is TokenKind.MOVE for one, other in pairwise(kinds))


def nested(tokens: Sequence[Token]) -> list[Token]:
    """Each pair of brackets becomes one token, with the others `inside`. A lone one stays."""
    found: list[Token] = []
    opened: list[int] = []
    for token in tokens:
        if token.kind is TokenKind.OPEN:
            opened.append(len(found))
        elif token.kind is TokenKind.CLOSE and opened:
            opening, *inside = found[opened[-1] :]
            del found[opened.pop() :]
            token = Token(TokenKind.BRACKETS, "", opening.start, token.end, inside)
        found.append(token)
    return found


def main_line(text: str, tokens: Sequence[Token]) -> Iterator[Token]:
    """The move numbers and the entries: moves, a lone `?`, and each sign that would hide moves."""
    last_move = max((token.start for token in tokens if token.kind is TokenKind.MOVE), default=-1)
    for token in nested(tokens):
        if token.kind is TokenKind.RESULT and token.start > last_move:
            return
        is_gap = token[:2] == (TokenKind.GLYPH, "?") and text[token.start - 1] in " .\t\n"
        if token.kind is TokenKind.UNCLOSED or hides_moves(text, token):
            yield token._replace(text=text[token.start], end=token.start + 1)
        elif is_gap or token.kind not in (TokenKind.COMMENT, TokenKind.GLYPH, TokenKind.BRACKETS):
            yield token


def why_no_move(entry: Token) -> str:
    """For an entry that is a sign, and otherwise empty."""
    sign = excerpt(entry.text)
    match entry.kind:
        case TokenKind.UNCLOSED if sign != "{":
            return tr("The comment “{text}” is never closed.", text=sign)
        case TokenKind.OPEN | TokenKind.UNCLOSED:
            return tr("“{sign}” is never closed, so the rest is not read.", sign=sign)
        case TokenKind.CLOSE:
            return tr("“)” closes a variation that was never opened.")
        case TokenKind.COMMENT:
            return tr("“{sign}” begins a comment, so the moves after it are not read.", sign=sign)
        case TokenKind.RESULT:
            return tr("“{sign}” ends the game, so the moves after it are not read.", sign=sign)
    return ""
