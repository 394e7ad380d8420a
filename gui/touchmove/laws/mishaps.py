"""Articles 6.10, 7.2 to 7.4, 7.6 and A.5.1: a wrong start, a wrong clock, knocked pieces."""

import chess
from msgspec.structs import replace

from touchmove.laws.acts import Knock
from touchmove.laws.breaches import pass_turn
from touchmove.laws.conduct import warning
from touchmove.laws.game import Game, Incident
from touchmove.laws.illegal import put_right
from touchmove.laws.moves import displacements
from touchmove.laws.rulings import Reading, Reason, Ruling, Rulings
from touchmove.laws.turn import Turn

_FIRST_MOVES = 10


def claim_setup(game: Game) -> tuple[Game, Rulings]:
    color = game.turn.color
    if _is_right_array(game.first_board):
        return game, (Ruling(Reason.SETUP_RIGHT, color),)
    if _is_too_late(game):
        return game, (Ruling(Reason.SETUP_STANDS, color),)
    under = "" if game.has_competition_rules else "A.5.1.2"
    return game.ended(Ruling(Reason.WRONG_SETUP, color, result="*", under=under)), ()


def claim_board(game: Game) -> Ruling:
    reason = Reason.BOARD_STANDS if _is_too_late(game) else Reason.BOARD_TURNED
    return Ruling(reason, game.turn.color)


def claim_colours(game: Game) -> tuple[Game, Rulings]:
    # Article 7.3 counts the moves made, and A.5.1 those completed.
    if game.with_move_made().turn.board.fullmove_number > _FIRST_MOVES:
        return game, (Ruling(Reason.COLOURS_STAND, game.turn.color),)
    return game.ended(Ruling(Reason.WRONG_COLOURS, game.turn.color, result="*")), ()


def claim_clock(game: Game, *, is_faulty: bool) -> Ruling:
    """The new times are his judgement, which he gives with acts of his own."""
    color = game.turn.color
    if game.clock is None:
        return Ruling(Reason.NO_CLOCK, color)
    if is_faulty:
        return Ruling(Reason.CLOCK_REPLACED, color, reading=Reading.CLOCKS_STAY)
    if _is_too_late(game):
        return Ruling(Reason.CLOCK_STANDS, color)
    return Ruling(Reason.CLOCK_CORRECTED, color, reading=Reading.CLOCKS_STAY)


def knock(game: Game, act: Knock) -> tuple[Turn, Rulings]:
    """It is no touch. A piece that cannot land on that square falls over where it stands."""
    turn, square = game.turn, act.to_square
    taken = {*turn.board.piece_map(), *(now.square for now in turn.table.values())}
    if square in taken or (turn.new_piece and turn.new_piece.square == square):
        square = None
    ruling = Ruling(Reason.KNOCKED, turn.color, turn.table.get(act.square, turn.piece(act.square)))
    if act.color == (not turn.color):
        if square is None or game.is_attended or act.square in turn.displaced:
            # It is set up at once, for the player who has the move is not to blame.
            return turn, (replace(ruling, reason=Reason.KNOCKED_OUT_OF_TURN, color=not turn.color),)
        ruling = replace(ruling, reason=Reason.DISPLACED, color=not turn.color)
    if act.square in turn.displaced:
        return turn, (ruling,)
    return replace(turn, knocked={**turn.knocked, act.square: square}), (ruling,)


def set_up_again(turn: Turn, *squares: chess.Square | None) -> Turn:
    """A hand that goes to a knocked piece, or to either of its squares, first puts it back."""
    reached = set(squares) - {None}
    knocked = {origin: to for origin, to in turn.knocked.items() if not reached & {origin, to}}
    return turn if knocked == turn.knocked else replace(turn, knocked=knocked)


def pass_turn_with_knocks(game: Game, move: chess.Move, *, pressed: bool) -> tuple[Game, Rulings]:
    """A legal move, and with it any piece that was knocked and not put back (Article 7.4)."""
    turn = game.turn
    after, rulings = pass_turn(game, move, pressed=pressed)
    if not turn.knocked or after.outcome or after.turn.color == turn.color:
        return after, rulings
    if turn.misplaced and not game.is_attended and not rulings:
        puts = (*displacements(turn.board, move).values(), *turn.misplaced)
        if len({put.to_square for put in puts}) == len(puts):
            astray = game.with_ply(puts, pressed=pressed)
            if not astray.outcome:
                unseen = Ruling(Reason.DISPLACED, turn.color, turn.piece(puts[-1].from_square))
                incident = Incident(Reason.DISPLACED, len(game.plies), turn.restored(), (unseen,))
                return astray.with_incident(incident), (unseen,)
    return after, (*rulings, warning(Reason.LEFT_KNOCKED, turn.color))


def find_displaced(game: Game) -> tuple[Game, Rulings] | None:
    """Article 7.6 holds in every kind of game. None if no piece is on a wrong square."""
    first = next((i for i in game.incidents if i.reason is Reason.DISPLACED), None)
    return put_right(game, first) if first else find_just_knocked(game)


def find_just_knocked(game: Game) -> tuple[Game, Rulings] | None:
    """Pieces that were knocked on to other squares in this very turn go back."""
    turn = game.turn
    if not turn.misplaced:
        return None
    found = Ruling(Reason.DISPLACED_FOUND, turn.color, move_number=turn.board.fullmove_number)
    return replace(game, turn=replace(turn, knocked={})), (found,)


def looks_like_an_array(board: chess.Board) -> bool:
    """Whether a game from here was meant to begin at the start, and not from a set position."""
    pawns = chess.BB_RANK_2 | chess.BB_RANK_7
    return board.pawns == pawns and not board.occupied & ~(pawns | chess.BB_BACKRANKS)


def _is_right_array(board: chess.Board) -> bool:
    if not board.chess960:
        return board.board_fen() == chess.STARTING_BOARD_FEN
    return chess.BaseBoard(board.board_fen()).chess960_pos() is not None


def _is_too_late(game: Game) -> bool:
    """Article A.5.1."""
    return not game.has_competition_rules and game.turn.board.fullmove_number > _FIRST_MOVES
