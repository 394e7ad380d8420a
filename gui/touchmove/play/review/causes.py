"""Why a move mattered, in plain words: what it lost, the touch that forced it, and the time."""

import re

import chess
from chess.pgn import ChildNode

from touchmove.files.characters import known
from touchmove.i18n import look_up, text_tables, tr
from touchmove.laws import Turn, placed, rook_of, victim_of
from touchmove.laws.acts import ForgetClock, PressClock
from touchmove.play.controller import Controller
from touchmove.play.engine import Line
from touchmove.play.review.findings import Finding
from touchmove.wording.pieces import duration, piece_on

_PAWNS = {chess.QUEEN: 9, chess.ROOK: 5, chess.BISHOP: 3, chess.KNIGHT: 3, chess.PAWN: 1}
# So far is an engine's line followed, and then until neither side takes or gives check.
_PLIES = 4
_MINUTE = 60
# With no clock to stop, a player who took longer has more likely left the board than thought.
_LONGEST_UNTIMED = 3 * _MINUTE

# For each kind of piece, how many more the player loses than he takes.
_Losses = dict[chess.PieceType, int]


def harm(board: chess.Board, best: Line, played: Line) -> str:
    """What the engine's lines show that the move cost, or nothing if they show nothing plain."""
    could, got = best.score.relative, played.score.relative
    # Translators: each of these follows a move, as in "14.Bxf7+ · this lost a bishop".
    if _after(board, played).is_stalemate():
        return tr("this was stalemate")
    if (got.mate() or 0) < 0:
        return tr("this allowed checkmate")
    if (could.mate() or 0) > 0 and not got.is_mate():
        return tr("this missed a checkmate")
    lost, hoped = _losses(board, played), _losses(board, best)
    if _worth(lost) <= _worth(hoped):
        return ""
    # It is no fault of the move if the best one would have lost that piece too.
    if (piece := _chief(lost)) and piece != _chief(hoped):
        # Later trades can turn the bishop that he hung into a knight, but he saw the bishop go.
        at_once = _chief(_losses(board, Line(played.moves[:3], played.score)))
        piece = at_once if at_once and _PAWNS[at_once] == _PAWNS[piece] else piece
        return look_up(text_tables("review.toml")["losses"][chess.piece_name(piece)]["text"])
    if (piece := _chief(_gains(hoped))) and piece != _chief(_gains(lost)):
        return tr("you could win a pawn") if piece == chess.PAWN else tr("you could win a piece")
    return tr("this led to a bad trade") if _worth(lost) > 1 and min(lost.values()) < 0 else ""


def sharp_answer(board: chess.Board, played: Line) -> chess.Move | None:
    """The engine's reply to the move, if it is a capture or a check, which anyone can follow."""
    after = _after(board, played)
    return next((move for move in played.moves[1:2] if _is_sharp(after, move)), None)


def bound_turn(controller: Controller, finding: Finding) -> Turn | None:
    """None unless a touch narrowed the player's choice, and he then kept within it."""
    plies = controller.game.with_move_made().plies
    if finding.bound_at is None or finding.ply >= len(plies):
        return None
    turn, played = controller.game_before(finding.bound_at + 1).turn, plies[finding.ply]
    kept = turn.board.epd() == played.board.epd() and played.move in turn.allowed
    return turn if kept and turn.allowed < turn.legal else None


def castlings_lost(turn: Turn, played: chess.Move) -> list[chess.Move]:
    """Those that the touch forbade, and that the move then gave up for good."""
    forbidden = filter(turn.board.is_castling, turn.legal - turn.allowed)
    lost = [move for move in forbidden if played.from_square in turn.involves(move)]
    return [] if turn.board.is_castling(played) else lost


def touch_words(turn: Turn, played: chess.Move) -> str:
    board, victim = turn.board, victim_of(turn.board, played)
    if any(rook_of(board, move) in turn.touches[:1] for move in castlings_lost(turn, played)):
        return tr("You touched the rook first.")
    if played.from_square in turn.touches and all(
        move.from_square == played.from_square for move in turn.allowed
    ):
        piece = piece_on(placed(board, played.from_square))
        return tr("You touched {piece}, so you had to move it.", piece=piece)
    if victim is not None and victim in turn.touches:
        piece = piece_on(placed(board, victim))
        return tr("You touched {piece}, so you had to take it.", piece=piece)
    return tr("A touch forced this move.")


def time_words(controller: Controller, ply: int, node: ChildNode | None) -> str:
    """From the acts of that move, or else from the times that the PGN gives for its `node`."""
    spent, said = _seconds_spent(node) if node else None, []
    if acts := [event for event in controller.events if event.ply == ply]:
        spent = sum(e.elapsed for e in acts if not isinstance(e.act, PressClock | ForgetClock))
        if not controller.setup.control and spent > _LONGEST_UNTIMED:
            return ""
    if spent is not None:
        said.append(tr("You thought for {time}.", time=duration(max(1, spent))))
    if node and (left := node.clock()) is not None and left < _MINUTE:
        said.append(tr("You had less than a minute left."))
    return " ".join(said)


def _seconds_spent(node: ChildNode) -> float | None:
    earlier, control = node.parent.parent, known(node.game().headers, "TimeControl")
    before, left = earlier.clock() if earlier else None, node.clock()
    # Without the control, two readings of a clock do not tell the increment from the thought.
    if node.emt() is not None or before is None or left is None or not control:
        return node.emt()
    increment = re.search(r"\+([0-9]{1,4})", control)
    spent = before - left + (int(increment[1]) if increment else 0)
    return spent if spent >= 0 else None


def _after(board: chess.Board, line: Line) -> chess.Board:
    after = board.copy(stack=False)
    after.push(line.moves[0])
    return after


def _losses(board: chess.Board, line: Line) -> _Losses:
    end, sharp = board.copy(stack=False), []
    end.promoted = chess.BB_EMPTY
    for move in line.moves:
        sharp.append(_is_sharp(end, move))
        end.push(move)
    # When a line begins so calmly, a pawn that goes later is the engine's own gambit.
    kinds = [kind for kind in _PAWNS if kind != chess.PAWN or any(sharp[:_PLIES])]
    calm = (ply for ply in range(_PLIES, len(sharp)) if not any(sharp[ply : ply + 2]))
    if stop := next(calm, None):
        for _ in sharp[stop:]:
            end.pop()
    else:
        # The line may break off just before a piece is taken back.
        while sharp and sharp.pop() and end.is_attacked_by(end.turn, end.peek().to_square):
            end.pop()
    # A new queen on one side is no queen lost on the other.
    for square, piece in end.piece_map(mask=end.promoted).items():
        end.set_piece_at(square, chess.Piece(chess.PAWN, piece.color))

    def lead(position: chess.Board, kind: chess.PieceType) -> int:
        return len(position.pieces(kind, board.turn)) - len(position.pieces(kind, not board.turn))

    return {kind: lead(board, kind) - lead(end, kind) for kind in kinds}


def _is_sharp(board: chess.Board, move: chess.Move) -> bool:
    return board.is_capture(move) or board.gives_check(move)


def _worth(losses: _Losses) -> int:
    return sum(_PAWNS[kind] * count for kind, count in losses.items())


def _gains(losses: _Losses) -> _Losses:
    return {kind: -count for kind, count in losses.items()}


def _chief(losses: _Losses) -> chess.PieceType | None:
    """The greatest piece that is lost, unless about half its worth comes back."""
    gone = (kind for kind, count in losses.items() if count > 0)
    piece = next((kind for kind in gone if 2 * _worth(losses) > _PAWNS[kind]), None)
    return None if piece == chess.PAWN and _worth(losses) > losses[piece] else piece
