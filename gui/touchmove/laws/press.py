"""Article 6.2: the press of the clock, forgotten, late, or after two moves."""

from collections.abc import Set

import chess
from msgspec.structs import replace

from touchmove.laws import illegal, offers
from touchmove.laws.acts import PressClock
from touchmove.laws.conduct import warning
from touchmove.laws.game import Game
from touchmove.laws.mishaps import pass_turn_with_knocks
from touchmove.laws.moves import displacements
from touchmove.laws.release import unfinished
from touchmove.laws.rulings import Reading, Reason, Ruling, Rulings
from touchmove.laws.touch import RELEASES, wave_away
from touchmove.laws.turn import Turn


def press_clock(game: Game, press: PressClock) -> tuple[Game, Rulings]:
    color = presser(game, press.color)
    if press.color != game.turn.color and _has_moved_again(game):
        color = not game.turn.color
        put_back = offers.after_touch_withdrawn(replace(game, turn=wave_away(game.turn)))
        after, _ = _late_press(put_back, color)
        rulings: Rulings = (warning(Reason.TWO_MOVES, color),)
    elif is_late_press(game, press.color):
        after, rulings = _late_press(game, color)
    elif color == game.turn.color:
        after, rulings = _press(game)
    else:
        return game, (Ruling(Reason.NOTHING_TO_PRESS, color),)
    if press.other_hand and not after.outcome:
        unseen = Ruling(Reason.OTHER_HAND_UNSEEN, color)
        rulings += (warning(Reason.OTHER_HAND, color) if game.is_attended else unseen,)
    mover = game.turn.color
    has_earned = after.turn.color != mover and any(ply.earned for ply in after.plies[-1:])
    if has_earned and after.clock and after.clock[mover].seconds <= 0 and not after.outcome:
        rulings += (Ruling(Reason.FLAG_STAYS_DOWN, mover),)
    return after, rulings


def forget_clock(game: Game) -> tuple[Game, Rulings]:
    turn = game.turn
    if first := _first_of_two_moves(turn):
        return _take_back_second_move(game, first, pressed=False)
    if stood := illegal.leave_unpressed(game):
        return stood, (Ruling(Reason.ILLEGAL_UNPRESSED, turn.color),)
    if turn.table_move is None or (not turn.made and _half_castled(turn)):
        return game, unfinished(turn)
    game, rulings = pass_turn_with_knocks(game, turn.table_move, pressed=False)
    # If the opponent forgot first, the right clock is already running.
    nothing_to_press = game.clock is not None and game.clock.running != turn.color
    if game.turn.color == turn.color or game.outcome or nothing_to_press:
        return game, rulings
    return game, (Ruling(Reason.CLOCK_FORGOTTEN, turn.color), *rulings)


def presser(game: Game, named: chess.Color | None = None) -> chess.Color:
    """Who presses the clock. If nobody is named, a player who forgot it comes first."""
    if named is not None:
        return named
    clock, turn = game.clock, game.turn
    return clock.running if clock and not turn.is_begun else turn.color


def is_late_press(game: Game, named: chess.Color | None = None) -> bool:
    """Whether a press now would come from a player who forgot the clock (Article 6.2.2)."""
    clock, turn, color = game.clock, game.turn, presser(game, named)
    if clock is None:
        return False
    if color == turn.color:
        return game.awaits_press(color) and not turn.is_begun
    return game.awaits_press(color) or clock.running == color


def _late_press(game: Game, color: chess.Color) -> tuple[Game, Rulings]:
    late, breach = Ruling(Reason.CLOCK_PRESSED_LATE, color), game.breach
    if not game.awaits_press(color):
        # The opponent hit the clock back, which earned him nothing either.
        return game.with_clock_running(not color), (late,)
    game = game.with_clock_pressed(color)
    if color == game.turn.color and not game.awaits_press(not color):
        # The opponent has replied and pressed, so this player's own clock goes on.
        game = game.with_clock_running(color)
    if breach and breach.color == color and breach.why[0].reason is Reason.ONE_HAND:
        # The press turns a move with two hands into an illegal one (Article 7.5.4).
        why = (Ruling(Reason.TWO_HANDS, color),)
        game = game.without_breach().with_incident(replace(breach, reason=why[0].reason, why=why))
    for last in game.incidents[-1:]:
        is_seen = last.color == color and last.ply >= len(game.plies) - 2 and game.is_attended
        if is_seen and last.is_illegal_move and illegal.is_in_time(game, last):
            return illegal.put_right(game, last)
    return game, (late,)


def _press(game: Game) -> tuple[Game, Rulings]:
    turn, color, fault = game.turn, game.turn.color, illegal.just_made(game)
    if fault and fault.color != color and not turn.is_begun:
        # It only protests at what the opponent has just done.
        excused = Ruling(Reason.CLOCK_HIT_BACK, color, reading=Reading.HIT_BACK_IS_EXCUSED)
        return game.with_clock_running(not color), (excused,)
    game = game.with_move_completed(color)
    if first := _first_of_two_moves(turn):
        return _take_back_second_move(game, first, pressed=True)
    half_castled = _half_castled(turn)
    move = turn.made or half_castled or turn.table_move
    if move is None or turn.two_hands:
        return illegal.press_after_illegal_move(game, move)
    after, rulings = pass_turn_with_knocks(game, move, pressed=True)
    if move == half_castled and after.turn.color != color:
        finished = Ruling(Reason.CASTLING_FINISHED, color, reading=Reading.CASTLING_IS_FINISHED)
        rulings = (finished, *rulings)
    return after, rulings


def _half_castled(turn: Turn) -> chess.Move | None:
    """The castling whose king has been released, with the rook still to follow."""
    for move in filter(turn.board.is_castling, turn.allowed if turn.table_move else turn.legal):
        steps = displacements(turn.board, move)
        if len(steps) == 2 and turn.displaced == {turn.king: steps[turn.king]}:
            return move
    return None


def _first_of_two_moves(turn: Turn) -> chess.Move | None:
    """The move that was made, if the player has gone on to make another."""
    if turn.table_move or turn.two_hands or len(turn.allowed) != 1:
        return None
    if turn.duty.reason not in RELEASES:
        return None
    [first] = turn.allowed
    landed = {o: put for o, put in displacements(turn.board, first).items() if turn.is_own(o)}
    if not landed.keys() <= turn.displaced.keys():
        return None
    board = turn.board.copy(stack=False)
    board.push(first)
    further = {
        (landed[origin].to_square if origin in landed else origin, put.to_square)
        for origin, put in turn.displaced.items()
        if turn.is_own(origin) and put != landed.get(origin)
    }
    return first if _is_another_move(board, further) else None


def _has_moved_again(game: Game) -> bool:
    """Whether the player who forgot the clock has made another move, with no reply between."""
    turn, clock = game.turn, game.clock
    if clock is None or clock.running == turn.color or not turn.displaced:
        return False
    moved = {(o, put.to_square) for o, put in turn.displaced.items() if put.to_square is not None}
    return not turn.is_own(turn.touches[0]) and _is_another_move(turn.board, moved)


def _is_another_move(
    board: chess.Board, steps: Set[tuple[chess.Square | None, chess.Square | None]]
) -> bool:
    """Whether these steps, from square to square, are a move by the player who has just moved."""
    board = board.copy(stack=False)
    board.push(chess.Move.null())
    puts = (displacements(board, move).values() for move in board.pseudo_legal_moves)
    return any(
        steps == {(put.from_square, put.to_square) for put in move if put.to_square is not None}
        for move in puts
    )


def _take_back_second_move(game: Game, first: chess.Move, *, pressed: bool) -> tuple[Game, Rulings]:
    """The Manual leaves the correction, and any penalty under Article 12.9, to the arbiter."""
    board, twice = game.turn.board, warning(Reason.TWO_MOVES, game.turn.color)
    if next(filter(game.turn.is_own, game.turn.displaced)) not in game.turn.involves(first):
        # The earlier of the two broke Article 4, and was left on the board.
        twice = replace(twice, san=board.san(first))
    turn = replace(game.turn, displaced=displacements(board, first))
    after, rulings = pass_turn_with_knocks(replace(game, turn=turn), first, pressed=pressed)
    return after, (twice, *rulings)
