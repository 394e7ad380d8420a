"""An illegal move on a scoresheet, acted out with nobody watching and then claimed."""

import chess
from msgspec import Struct

from touchmove.files.notation import NULL_MOVES, IllegalMoveError
from touchmove.files.times import parse_time_control
from touchmove.floor.sheet import Sheet
from touchmove.i18n import InputError, tr
from touchmove.laws import (
    Conditions,
    Game,
    Pace,
    Reason,
    Regulations,
    Rulings,
    Wing,
    acts_of,
    is_illegal_position,
    king_target,
    rook_target,
    step,
    wing_towards,
)
from touchmove.laws.acts import Act, Arbiter, Call, Claim, Matter, PressClock, Put
from touchmove.wording.pieces import player_name
from touchmove.wording.reasons import freedom

# Only the kind of game matters, so any time control of that kind will do.
_MINUTES = {Pace.CLASSICAL: "90", Pace.RAPID: "25", Pace.BLITZ: "5"}


class Settlement(Struct, frozen=True):
    """The game after the arbiter's ruling."""

    game: Game
    rulings: Rulings
    # The position after the sheet's last move, if another move could follow it.
    as_played: chess.Board | None
    # The entry that was ruled on. Under Article A.5 that is the last illegal one.
    at_fault: int
    # Who is penalised, and so also loses any increment that the illegal press added.
    offender: chess.Color | None

    @property
    def needs_earlier_moves(self) -> bool:
        """Whether the illegal move is to be taken back, but came before the sheet's first."""
        return self.game.has_competition_rules and is_illegal_position(self.game.first_board)

    @property
    def position_in_words(self) -> str:
        turn = self.game.turn
        place = tr(
            "Play on from this board: move {number}, {player} to move.",
            number=turn.board.fullmove_number,
            player=player_name(turn.color),
        )
        return place if turn.is_bound else f"{place} {freedom(turn.color, named=True)}"

    @property
    def clocks_in_words(self) -> str:
        """Penalty time is not here, since the rulings give it."""
        if self.offender is None:
            return tr("The clocks stay as they are.")
        return tr(
            "If there is an increment, take one move’s increment off the clock of {player}.",
            player=player_name(self.offender),
        )


def settle(
    sheet: Sheet, pace: Pace = Pace.CLASSICAL, *, supervised: bool = False, is_second: bool = False
) -> Settlement | None:
    """None if nothing is irregular. With `is_second`, the offender has had a penalty before.

    Raises InputError if a move that matters cannot be read, and IllegalMoveError if the sheet does
    not tell what the hand did.
    """
    is_set_up = is_illegal_position(sheet.start)
    if not (sheet.is_stuck or is_set_up):
        return None
    first = 0 if is_set_up else len(sheet.moves)
    at_fault = len(sheet.moves)
    before = game = Conditions(
        board=sheet.start,
        moves=tuple(sheet.moves[:first]),
        regulations=Regulations(supervised=supervised),
        control=parse_time_control(_MINUTES[pace]),
        offences=(int(is_second),) * 2,
        watched=False,
    ).game()
    rulings: Rulings = ()
    if is_set_up:
        game, rulings = step(game, Arbiter(Call.COME))
    for index in range(first, len(sheet.entries)):
        try:
            acts = _acts(sheet, game.turn.board, index)
        except InputError as error:
            if index == first:
                raise
            if game.has_competition_rules:
                break  # What came later is taken back anyway.
            raise InputError(f"{sheet.label(index)}: {error}") from None
        for act in (*acts, PressClock()):
            if not game.outcome:
                game, rulings = step(game, act)
        if any(ruling.reason is Reason.CLOCK_HIT_BACK for ruling in rulings):
            # The turn has not passed, so the next entry is a second move in a row.
            if len(sheet.entries) > index + 2 and not game.has_competition_rules:
                doubt = tr("This is no reply, so the later moves do not fit. Correct the sheet.")
                raise InputError(f"{sheet.label(index)}: {doubt}")
            break
        if not (game.has_competition_rules or any(ply.move for ply in game.plies[index:])):
            at_fault = index
        if game.outcome or game.offences != before.offences:
            break
    is_played_out = len(game.plies) == len(sheet.entries)
    as_played = game.turn.board if is_played_out and not game.outcome else None
    if not is_set_up and game.offences == before.offences:
        game, claimed = step(game, Claim(Matter.ILLEGAL))
        rulings = claimed or rulings
    offender = next((c for c in chess.COLORS if game.offences[c] > before.offences[c]), None)
    return Settlement(game, rulings, as_played, at_fault, offender)


def _acts(sheet: Sheet, board: chess.Board, index: int) -> list[Act]:
    """What the hand did to make this entry, legal or not."""
    text = sheet.entries[index].text
    if text in NULL_MOVES:
        return []
    try:
        return acts_of(board, sheet.read(board, index))
    except IllegalMoveError as error:
        if error.wing and (king := board.king(board.turn)) is not None:
            puts = _castling(board, king, error.wing)
        else:
            puts = [Put.of(error.move)] if error.move else []
        staying = set(chess.scan_forward(board.occupied_co[board.turn]))
        staying -= {put.from_square for put in puts}
        # No hand puts a piece on top of its own side's, so that is a slip of the pen.
        is_on_own = any(put.to_square in staying for put in puts)
        if is_on_own or all(put.from_square == put.to_square for put in puts):
            raise
        return [*puts]


def _castling(board: chess.Board, king: chess.Square, wing: Wing) -> list[Put]:
    """The king goes first, and then the outermost rook on that side. Empty if there is none."""
    target, beside = king_target(board.turn, wing), rook_target(board.turn, wing)
    rank = chess.BB_RANKS[chess.square_rank(target)]
    rooks = board.pieces(chess.ROOK, board.turn) & rank
    on_wing = [rook for rook in rooks if wing_towards(king, rook) is wing]
    if not (on_wing and rank & chess.BB_SQUARES[king]):
        return []
    return [Put(king, target), Put(max(on_wing, key=lambda rook: abs(rook - king)), beside)]
