"""Why a move in a score is illegal, in the words used for one on the board."""

import chess.pgn

from touchmove.files.characters import shown
from touchmove.files.notation import IllegalMoveError
from touchmove.i18n import tr
from touchmove.laws import Bar, Reason, Right, castling_barred, rights_lost, why_illegal
from touchmove.wording.rulings import verdict


def explain_illegal(node: chess.pgn.GameNode, text: str, error: IllegalMoveError) -> str:
    """The message for the move `text`, which was refused in the position at `node`."""
    board = node.board()
    token = shown(text)
    if board.is_checkmate():
        return tr("“{move}” comes after mate, which ended the game (Article 5.1.1).", move=token)
    if error.wing:
        ruling = castling_barred(board, error.wing, castling_losses(board))
    elif move := error.move:
        ruling = why_illegal(board, move.from_square, move.to_square, castling_losses(board))
    else:
        return str(error)

    if ruling.reason is Reason.WRONG_PROMOTION:
        return str(error)
    if ruling.reason is not Reason.CASTLING_BARRED:
        sentence = tr(
            "“{move}” is illegal (Article {article}).", move=token, article=ruling.article
        )
    elif ruling.bar:
        sentence = tr(
            "“{move}” is illegal: castling is barred (Article {article}).",
            move=token,
            article=ruling.article,
        )
    else:
        return tr("“{move}” is no step of the king. Write castling as O-O or O-O-O.", move=token)
    return f"{sentence} {verdict([ruling]).reason}"


def castling_losses(board: chess.Board) -> dict[Right, Bar]:
    """The castling rights that the moves on the board's stack ended, and how."""
    losses: dict[Right, Bar] = {}
    replay = board.root()
    for move in board.move_stack:
        losses |= rights_lost(replay, move)
        replay.push(move)
    return losses
