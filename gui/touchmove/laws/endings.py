"""Articles 5 and 9.2 to 9.6: what the position alone decides, now or anywhere in a score."""

from collections import Counter
from collections.abc import Iterator

import chess
from msgspec import Struct

from touchmove.laws.mating import is_dead
from touchmove.laws.moves import legal_moves
from touchmove.laws.rulings import Reason, Ruling

DRAW = "1/2-1/2"
BOTH_LOSE = "0-0"


def win_for(color: chess.Color) -> str:
    return "1-0" if color else "0-1"


def outcome_of(board: chess.Board) -> Ruling | None:
    """The result, if the position ends the game with no claim."""
    reason = ending_of(board)
    result = win_for(not board.turn) if reason is Reason.CHECKMATE else DRAW
    return Ruling(reason, board.turn, result=result) if reason else None


def ending_of(board: chess.Board) -> Reason | None:
    """What ends the game here with no claim. Repetition needs the board's move stack."""
    if not any(legal_moves(board)):
        return Reason.CHECKMATE if board.is_check() else Reason.STALEMATE
    if not board.was_into_check() and is_dead(board):
        return Reason.DEAD_POSITION
    if board.is_fivefold_repetition():
        return Reason.FIVEFOLD
    if board.is_seventyfive_moves():
        return Reason.SEVENTY_FIVE_MOVES
    return None


def is_illegal_position(board: chess.Board) -> bool:
    """Article A.5.4: both kings are in check, or a pawn stands on its last rank."""
    return bool(pawns_on_last_rank(board)) or (board.is_check() and board.was_into_check())


def pawns_on_last_rank(board: chess.Board) -> chess.SquareSet:
    white = board.pieces(chess.PAWN, chess.WHITE) & chess.BB_RANK_8
    return white | board.pieces(chess.PAWN, chess.BLACK) & chess.BB_RANK_1


def draw_claim(board: chess.Board) -> Reason | None:
    """The ground on which a draw may be claimed for the position on the board."""
    if board.is_repetition(3):
        return Reason.THREEFOLD
    return Reason.FIFTY_MOVES if has_fifty_moves(board) else None


def has_fifty_moves(board: chess.Board) -> bool:
    """Unlike python-chess, also after a declared mate or stalemate: that move is never made."""
    return board.halfmove_clock >= 100


def why_different(earlier: chess.Board, later: chess.Board) -> Reason | None:
    """Article 9.2.3, for the same pieces on the same squares with the same player to move."""
    if earlier.clean_castling_rights() != later.clean_castling_rights():
        return Reason.RIGHTS_DIFFER
    return Reason.EN_PASSANT_DIFFERS if earlier.epd() != later.epd() else None


def why_not_repeated(board: chess.Board) -> Reason | None:
    """Why pieces that have stood so three times do not repeat; None if they have not stood so."""
    earlier, differences = board.copy(), []
    while earlier.move_stack:
        earlier.pop()
        if earlier.turn == board.turn and chess.BaseBoard.__eq__(earlier, board):
            differences.append(why_different(earlier, board))
    why = Reason.RIGHTS_DIFFER if Reason.RIGHTS_DIFFER in differences else Reason.EN_PASSANT_DIFFERS
    return why if len(differences) >= 2 else None


class Moment(Struct, frozen=True):
    """What holds after `ply` half-moves. A claim with `declared` needs one of those moves."""

    ply: int
    color: chess.Color
    reason: Reason
    declared: tuple[str, ...] = ()

    @property
    def article(self) -> str:
        """For a ground on which a draw may be claimed."""
        return self.reason.article + (".1" if self.declared else ".2")


def moments(final: chess.Board) -> Iterator[Moment]:
    """Each ground for a claim and each near miss, in order, and last what ended the game."""
    board = final.root()
    placements: Counter[tuple[str, chess.Color]] = Counter()
    for ply, move in enumerate([*final.move_stack, None]):
        if ending := ending_of(board):
            yield Moment(ply, board.turn, ending)
            return
        if board.halfmove_clock == 0:
            placements.clear()
        placement = board.board_fen(), board.turn
        placements[placement] += 1

        if board.is_repetition(3):
            yield Moment(ply, board.turn, Reason.THREEFOLD)
        else:
            if placements[placement] >= 3 and (differs := why_not_repeated(board)):
                yield Moment(ply, board.turn, differs)
            if max(placements.values()) >= 2:
                yield from _by_declaring(board, ply, Reason.THREEFOLD)
        if has_fifty_moves(board):
            yield Moment(ply, board.turn, Reason.FIFTY_MOVES)
        elif board.halfmove_clock == 99:
            yield from _by_declaring(board, ply, Reason.FIFTY_MOVES)
        if move:
            board.push(move)


def _by_declaring(board: chess.Board, ply: int, ground: Reason) -> Iterator[Moment]:
    """Articles 9.2.1 and 9.3.1: a claim for the position that a declared move would make."""
    declared = []
    for move in list(board.legal_moves):
        board.push(move)
        holds = board.is_repetition(3) if ground is Reason.THREEFOLD else has_fifty_moves(board)
        board.pop()
        if holds:
            declared.append(board.san(move))
    if declared:
        yield Moment(ply, board.turn, ground, tuple(declared))
