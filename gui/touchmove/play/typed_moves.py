"""A typed move, played as the acts of a hand, so that the same touch rules hold."""

import re

import chess

from touchmove.files.characters import plain
from touchmove.files.keyboards import in_english, read_typed
from touchmove.files.notation import IllegalMoveError
from touchmove.i18n import InputError, tr
from touchmove.laws import Turn, acts_of, castling_tried
from touchmove.laws.acts import Act, Adjust, Put, Touch
from touchmove.play.controller import Controller

_TOUCH = re.compile(r"(?:(?P<touch>t|touch)|j|adjust|j['’]?adoube)[ :]*(?P<square>[a-h][1-8])")
_STEP = re.compile(r"(?P<square>[a-h][1-8])[-x ]?(?:off|([a-h][1-8])=?([qrbn])?)")


def play_typed(controller: Controller, text: str, letters: str = "") -> None:
    """Raises InputError, with nothing touched, unless the text names one piece."""
    if controller.game.outcome:
        raise InputError(tr("The game is over."))
    if controller.is_computers_turn:
        raise InputError(tr("Wait for the computer's move."))
    if not controller.may_point:
        raise InputError(tr("Make your move on the real board."))
    game = controller.game
    # One keyboard serves both players: once a move stands, what follows is the opponent's.
    if controller.awaits_reply and not _names_own_piece(game.turn, text, letters):
        # Read it first: a typing error must not end the other player's turn.
        assert game.turn.table_move
        _read(game.after(game.turn.table_move).turn, text, letters)
        controller.hand_over()
        if controller.game.turn.color == game.turn.color or controller.game.outcome:
            return
    before = controller.game.turn.displaced
    for act in _read(controller.game.turn, text, letters):
        rulings = controller.act(act)
        if controller.hints and any(ruling.is_fault for ruling in rulings):
            break
    if controller.game.turn.displaced and not before:
        controller.finish_move()


def read_declared(turn: Turn, text: str, letters: str = "") -> chess.Move:
    """The move that a claim names, legal or not. Raises InputError unless it is clear which."""
    try:
        return read_typed(turn.board.copy(stack=False), text, letters)
    except IllegalMoveError as error:
        if error.move is None:
            raise
        return error.move


def _names_own_piece(turn: Turn, text: str, letters: str) -> bool:
    """By its square, as the player who has moved may still do."""
    word = _word(text, letters)
    found = _TOUCH.fullmatch(word) or _STEP.fullmatch(word)
    origin = _origin(turn, found["square"]) if found else None
    return origin is not None and turn.is_own(origin)


def _read(turn: Turn, text: str, letters: str) -> list[Act]:
    word = _word(text, letters)
    if found := _TOUCH.fullmatch(word):
        return [(Touch if found["touch"] else Adjust)(_piece_on(turn, found["square"]))]
    if found := _STEP.fullmatch(word):
        put = Put(
            _piece_on(turn, found[1]),
            chess.parse_square(found[2]) if found[2] else None,
            chess.PIECE_SYMBOLS.index(found[3]) if found[3] else None,
        )
        # With a piece already displaced, the player is going on step by step.
        if put.to_square is None or turn.displaced:
            return [put]
        move = chess.Move(put.from_square, put.to_square, put.promotion)
        return acts_of(turn.board, move) if move in turn.legal else [put]
    try:
        steps = acts_of(turn.board, read_typed(turn.board.copy(stack=False), text, letters))
    except IllegalMoveError as error:
        # An illegal move is still made with a piece, if it is clear which.
        if (tried := error.move) is None:
            raise
        # A king that has left home could take "O-O" for a plain step to g1.
        if error.wing and not castling_tried(turn.board, tried.from_square, tried.to_square):
            raise
        return [Put.of(tried)]
    return [step for step in steps if step not in turn.displaced.values()] or steps[-1:]


def _piece_on(turn: Turn, name: str) -> chess.Square:
    if (origin := _origin(turn, name)) is None:
        raise InputError(tr("There is no piece on {square}.", square=name))
    return origin


def _origin(turn: Turn, name: str) -> chess.Square | None:
    """The piece that stands on the square, or else the one that has left it this turn."""
    origin = turn.origin_at(square := chess.parse_square(name))
    return square if origin is None and square in turn.displaced else origin


def _word(text: str, letters: str) -> str:
    return plain(in_english(text, letters)).strip().lower()
