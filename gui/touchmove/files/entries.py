"""What stands for each move of a main line, whether or not it can be played."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from touchmove.files.characters import shown
from touchmove.files.tokens import Token, TokenKind, tokenize
from touchmove.i18n import tr


def hides_moves(text: str, token: Token) -> bool:
    """Whether the token is a comment to the end of the line that may be the game going on.

    Not everyone knows that a semicolon begins a comment.
    """
    if token.kind is not TokenKind.COMMENT or text[token.start] not in ";%":
        return False
    kinds = [each.kind for each in tokenize(re.sub("[;%{]", " ", token.text))]
    is_prose = TokenKind.WORD in kinds
    return TokenKind.MOVE in kinds and (
        not is_prose
        or (TokenKind.NUMBER, TokenKind.MOVE) in pairwise(kinds)
        or (TokenKind.MOVE, TokenKind.MOVE) in pairwise(kinds)
    )


def main_line(text: str, tokens: Sequence[Token]) -> Iterator[Token]:
    """The move numbers and the entries: moves, a lone `?`, and each sign that would hide moves."""
    closings = _closings(tokens)
    last_move = max((i for i, t in enumerate(tokens) if t.kind is TokenKind.MOVE), default=-1)
    skipped = -1
    for index, token in enumerate(tokens):
        if index <= skipped:
            continue
        match token.kind:
            case TokenKind.OPEN if index in closings:
                skipped = closings[index]
            case TokenKind.RESULT if index > last_move:
                return
            case TokenKind.COMMENT if hides_moves(text, token):
                yield token._replace(text=text[token.start], end=token.start + 1)
            case TokenKind.UNCLOSED:
                yield token._replace(text="{", end=token.start + 1)
            case TokenKind.GLYPH if token.text == "?" and text[token.start - 1] in " .\t\n":
                yield token
            case TokenKind.COMMENT | TokenKind.GLYPH:
                pass
            case _:
                yield token


def why_no_move(entry: Token) -> str:
    """For an entry that is a sign, and otherwise empty."""
    sign = shown(entry.text)
    match entry.kind:
        case TokenKind.OPEN | TokenKind.UNCLOSED:
            return tr("“{sign}” is never closed, so the rest is not read.", sign=sign)
        case TokenKind.CLOSE:
            return tr("“)” closes a variation that was never opened.")
        case TokenKind.COMMENT:
            return tr("“{sign}” begins a comment, so the moves after it are not read.", sign=sign)
        case TokenKind.RESULT:
            return tr("“{sign}” ends the game, so the moves after it are not read.", sign=sign)
    return ""


def _closings(tokens: Sequence[Token]) -> dict[int, int]:
    """For each bracket that is closed, the index of the one that closes it."""
    closings: dict[int, int] = {}
    opened: list[int] = []
    for index, token in enumerate(tokens):
        if token.kind is TokenKind.OPEN:
            opened.append(index)
        elif token.kind is TokenKind.CLOSE and opened:
            closings[opened.pop()] = index
    return closings
