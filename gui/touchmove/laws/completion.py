"""Articles 6.2 and 7.5: the clock completes a move, legal or not. This finds what happened."""

from collections.abc import Set

import chess
from msgspec.structs import replace

from touchmove.laws.acts import PressClock, Put
from touchmove.laws.conduct import warning
from touchmove.laws.game import Game, Incident
from touchmove.laws.noticing import is_in_order, leave_unpressed, on_illegal_move, put_right
from touchmove.laws.readings import Reading
from touchmove.laws.release import is_part_of_a_move, progress, why_faulty
from touchmove.laws.remedies import is_unanswered, pass_turn, with_ply
from touchmove.laws.rulings import Reason, Ruling, Rulings
from touchmove.laws.touch import RELEASES, wave_away
from touchmove.laws.turn import Turn, displacements


def press_clock(game: Game, press: PressClock) -> tuple[Game, Rulings]:
    color = presser(game, press.color)
    if press.color != game.turn.color and _has_moved_again(game):
        color = not game.turn.color
        after, _ = _late_press(replace(game, turn=wave_away(game.turn)), color)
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
    return after, rulings


def forget_clock(game: Game) -> tuple[Game, Rulings]:
    turn = game.turn
    if first := _first_of_two_moves(turn):
        return _take_back_second_move(game, first, pressed=False)
    if turn.shown is None and not game.is_attended and turn.displaced:
        why = (Ruling(Reason.ILLEGAL_MOVE, turn.color), *_faults(turn))
        if why[-1].reason is not Reason.NOT_ONE_MOVE and not progress(turn):
            incident = Incident(why[0].reason, len(game.plies), turn.restored(), why)
            incident = replace(incident, is_completed=False, is_pressed=False)
            if stood := leave_unpressed(game, incident):
                return stood, (Ruling(Reason.ILLEGAL_UNPRESSED, turn.color),)
    if turn.shown is None or (not turn.made and _half_castled(turn)):
        return game, unfinished(turn)
    game, rulings = _complete(game, turn.shown, pressed=False)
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
        return clock.unpressed[color] and not turn.is_begun
    return clock.unpressed[color] or clock.running == color


def unfinished(turn: Turn) -> Rulings:
    return Ruling(Reason.UNFINISHED, turn.color), *(progress(turn) or (turn.obligation.remedy,))


def _late_press(game: Game, color: chess.Color) -> tuple[Game, Rulings]:
    assert game.clock
    if not game.clock.unpressed[color]:
        # The opponent hit the clock back, which earned him nothing either.
        restarted = replace(game, clock=game.clock.start_for(not color))
        return restarted, (Ruling(Reason.CLOCK_PRESSED_LATE, color),)
    clock, breach = game.clock.press(color), game.breach
    if color == game.turn.color:
        # The opponent has replied. If he has pressed too, nothing is left for him to complete.
        clock = replace(clock, earned=game.clock.earned)
        clock = clock if clock.unpressed[not color] else clock.start_for(color)
    game, late = replace(game, clock=clock), Ruling(Reason.CLOCK_PRESSED_LATE, color)
    if breach and breach.color == color and breach.why[0].reason is Reason.ONE_HAND:
        # The press turns a move with two hands into an illegal one (Article 7.5.4).
        why = (Ruling(Reason.TWO_HANDS, color),)
        two_hands = replace(breach, reason=Reason.TWO_HANDS, why=why, is_completed=False)
        game = game.without_breach().with_incident(two_hands)
    last = game.incidents[-1] if game.incidents else None
    if last and last.color == color and not last.is_completed:
        game = replace(game, incidents=(*game.incidents[:-1], replace(last, is_pressed=True)))
    game = game.with_moves_completed(color)
    is_seen = last and last.color == color and not last.is_completed and game.is_attended
    if is_seen and is_in_order(game, game.incidents[-1]):
        return put_right(game, game.incidents[-1])
    return game, (late,)


def _press(game: Game) -> tuple[Game, Rulings]:
    turn, color = game.turn, game.turn.color
    if _is_hit_back(game):
        clock = game.clock.start_for(not color) if game.clock else None
        return replace(game, clock=clock), (Ruling(Reason.CLOCK_HIT_BACK, color),)
    game = game.with_moves_completed(color)
    if first := _first_of_two_moves(turn):
        return _take_back_second_move(game, first, pressed=True)
    half_castled = _half_castled(turn)
    move = turn.made or half_castled or turn.shown
    if move and not turn.two_hands:
        after, rulings = _complete(game, move, pressed=True)
        if move == half_castled and after.turn.color != color:
            finished = Ruling(Reason.CASTLING_FINISHED, color, reading=Reading.CASTLING_IS_FINISHED)
            rulings = (finished, *rulings)
        return after, rulings

    queening = _queening(turn)
    found = Ruling(Reason.ILLEGAL_MOVE, color)
    if move:
        found = Ruling(Reason.TWO_HANDS, color)
    elif not turn.is_begun:
        found = Ruling(Reason.CLOCK_WITHOUT_MOVE, color)
    elif queening:
        found = Ruling(Reason.PAWN_NOT_REPLACED, color)
    why = _faults(turn) if found.reason is Reason.ILLEGAL_MOVE else ()
    incident = Incident(found.reason, len(game.plies), turn.restored(), (found, *why), queening)
    return on_illegal_move(game, incident, move or tuple(turn.displaced.values()))


def _complete(game: Game, move: chess.Move, *, pressed: bool) -> tuple[Game, Rulings]:
    """A legal move, and with it any piece that was knocked and not put back (Article 7.4)."""
    turn = game.turn
    after, rulings = pass_turn(game, move, pressed=pressed)
    if not turn.knocked or after.outcome or after.turn.color == turn.color:
        return after, rulings
    if turn.misplaced and not game.is_attended and not rulings:
        puts = (*displacements(turn.board, move).values(), *turn.misplaced)
        if len({put.to_square for put in puts}) == len(puts):
            astray = with_ply(game, puts, pressed=pressed)
            if not astray.outcome:
                unseen = Ruling(Reason.DISPLACED, turn.color, turn.piece(puts[-1].from_square))
                incident = Incident(Reason.DISPLACED, len(game.plies), turn.restored(), (unseen,))
                return astray.with_incident(incident), (unseen,)
    return after, (*rulings, warning(Reason.LEFT_KNOCKED, turn.color))


def _is_hit_back(game: Game) -> bool:
    """Whether a press with no move only protests at what the opponent has just done (Manual)."""
    last = game.incidents[-1] if game.incidents else None
    if last is None or game.turn.is_begun or last.color == game.turn.color:
        return False
    return last.is_open and is_unanswered(game, last)


def _first_of_two_moves(turn: Turn) -> chess.Move | None:
    """The move that was made, if the player has gone on to make another."""
    if turn.shown or turn.two_hands or len(turn.allowed) != 1:
        return None
    if turn.obligation.ruling.reason not in RELEASES:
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
    """The Manual has the arbiter fetched at once, and leaves the penalty to Article 12.9."""
    board, twice = game.turn.board, warning(Reason.TWO_MOVES, game.turn.color)
    if next(filter(game.turn.is_own, game.turn.displaced)) not in game.turn.involves(first):
        # The earlier of the two broke Article 4, and was left on the board.
        twice = replace(twice, san=board.san(first))
    turn = replace(game.turn, displaced=displacements(board, first))
    after, rulings = _complete(replace(game, turn=turn), first, pressed=pressed)
    return after, (twice, *rulings)


def _half_castled(turn: Turn) -> chess.Move | None:
    """The castling whose king has been released, with the rook still to follow."""
    for move in filter(turn.board.is_castling, turn.allowed if turn.shown else turn.legal):
        steps = displacements(turn.board, move)
        king = move.from_square
        if len(steps) == 2 and turn.displaced == {king: steps[king]}:
            return move
    return None


def _queening(turn: Turn) -> chess.Move | None:
    """Article 7.5.2, for a pawn that reached the last rank and was left there or removed."""
    pawn, duty = turn.unreplaced_pawn, turn.obligation.ruling
    if pawn is None and duty.reason is Reason.RELEASED and duty.piece:
        is_removed = duty.piece.square not in turn.table
        pawn = Put(duty.piece.square, duty.square) if is_removed else None
    if pawn is None or pawn.to_square is None:
        return None
    move = chess.Move(pawn.from_square, pawn.to_square, chess.QUEEN)
    replaced = {**turn.displaced, pawn.from_square: replace(pawn, promotion=chess.QUEEN)}
    return move if move in turn.legal and replaced == displacements(turn.board, move) else None


def _faults(turn: Turn) -> Rulings:
    """Why the table shows no legal move, where one displacement is to blame."""
    puts: list[Put] = [put for put in turn.displaced.values() if put.to_square is not None]
    for put in puts:
        if not is_part_of_a_move(turn, put):
            return why_faulty(turn, put)
    if turn.parked_king is not None:
        return why_faulty(turn, Put(turn.parked_king, None))
    if turn.board.king(not turn.color) not in turn.table:
        return (Ruling(Reason.KING_TAKEN, turn.color),)
    lifts = Reason.REMOVE_PAWN, Reason.LIFT_PAWN
    left_standing = tuple(ruling for ruling in progress(turn) if ruling.reason in lifts)
    return left_standing or (Ruling(Reason.NOT_ONE_MOVE, turn.color),)
