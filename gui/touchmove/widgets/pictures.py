"""The marks that set a question on the board, and those that explain its answer."""

from collections.abc import Iterator

import chess

from touchmove.laws import Game, Turn, castling_move, displacements, king_target, rook_of, wing_of
from touchmove.laws.acts import Touch
from touchmove.play.picture import Mark, Picture, Sign, destinations, ghost, picture_of, still
from touchmove.teach.drills.incidents.texts import grounds
from touchmove.teach.drills.questions import (
    CastlingQuestion,
    IncidentQuestion,
    MoveQuestion,
    MoveTask,
    Question,
    ScoreQuestion,
    TouchQuestion,
)

# More arrows than this hide the position, so the squares are marked instead.
_MOST_ARROWS = 4


def picture(question: Question, *, answered: bool) -> Picture:
    """An incident is shown before it happens, or after the decision."""
    if isinstance(question, IncidentQuestion):
        return _decided(question) if answered else bare(question.told[0].before)
    table = picture_of(question.game, hints=False)
    return table.with_marks(answer_marks(question) if answered else question_marks(question))


def bare(game: Game) -> Picture:
    return Picture(picture_of(game, hints=False).pieces)


def _decided(question: IncidentQuestion) -> Picture:
    left = question.decision.left
    is_bound = left.allowed != left.turn.legal and not left.turn.displaced
    return still(left, grounds(question)).with_marks(_arrows(left.turn) if is_bound else ())


def question_marks(question: Question) -> Iterator[Mark]:
    """They give nothing away, not even a check."""
    yield from (mark for mark in picture_of(question.game).marks if mark.sign is Sign.LAST_MOVE)
    board = question.game.turn.board
    match question:
        # For a child who cannot yet read a move. With castling, it would tell what comes first.
        case MoveQuestion(task=MoveTask.NAMED | MoveTask.AFTER_WAITING, move=move):
            if not board.is_castling(move):
                yield Mark(Sign.NEXT_STEP, move.from_square, move.to_square)
        case ScoreQuestion(move=move):
            yield Mark(Sign.NEXT_STEP, move.from_square, _target(board, move))
    if isinstance(question, TouchQuestion):
        for number, act in enumerate(question.hand, 1):
            yield Mark(Sign.ORDER, act.square, number=number)
            if isinstance(act, Touch):
                yield Mark(Sign.TOUCHED, act.square)


def answer_marks(question: Question) -> Iterator[Mark]:
    board = question.game.turn.board
    yield from question_marks(question)
    match question:
        case CastlingQuestion():
            yield from picture_of(question.game, question.rulings).marks
            yield from _castling(question)
        case TouchQuestion():
            # The question has numbered the touches, with the adjustments among them.
            marks = picture_of(question.touched, question.rulings).marks
            yield from (mark for mark in marks if mark.sign is not Sign.ORDER)
            yield from () if question.is_free else _arrows(question.touched.turn)
        case MoveQuestion(task=MoveTask.ANY_LEGAL):
            yield from picture_of(question.game).marks
            yield from _arrows(question.game.turn) or destinations(board, question.game.allowed)
        case MoveQuestion():
            yield from _steps(board, question.move)


def _arrows(turn: Turn) -> list[Mark]:
    """For the allowed moves whose piece is not marked as touched, if they are few."""
    moves = [m for m in turn.allowed if m.from_square not in turn.touches]
    plain = (
        [m for m in moves if not turn.board.is_castling(m)] if len(moves) <= _MOST_ARROWS else []
    )
    return [Mark(Sign.DRAWN, move.from_square, move.to_square) for move in plain]


def _castling(question: CastlingQuestion) -> Iterator[Mark]:
    turn = question.game.turn
    board, bar = turn.board, question.bar
    if move := castling_move(board, question.wing):
        yield from _ghosts(board, move)
        # The attack that does not matter is shown too, faintly.
        rook = rook_of(board, move)
        for square in (rook, *chess.SquareSet.between(rook, move.from_square)):
            for attacker in board.attackers(not turn.color, square):
                yield Mark(Sign.ATTACK, attacker, square, faint=True)
    elif bar and bar.is_permanent:
        lost = (p for p in question.history if p.board.fullmove_number == bar.move_number)
        for ply in lost:
            if ply.move and ply.board.turn == turn.color:
                yield Mark(Sign.CULPRIT, ply.move.from_square)


def _ghosts(board: chess.Board, castling: chess.Move) -> Iterator[Mark]:
    for origin, put in displacements(board, castling).items():
        if put.to_square is not None:
            yield ghost(board, origin, put.to_square)


def _steps(board: chess.Board, move: chess.Move) -> Iterator[Mark]:
    steps = displacements(board, move)
    if board.is_castling(move):
        yield from _ghosts(board, move)
        # A capture may be made in either order, so only castling is numbered.
        if len(steps) > 1:
            yield from (Mark(Sign.ORDER, origin, number=n) for n, origin in enumerate(steps, 1))
        return
    for origin, put in steps.items():
        yield Mark(
            Sign.LIFT_OFF if put.to_square is None else Sign.NEXT_STEP, origin, put.to_square
        )


def _target(board: chess.Board, move: chess.Move) -> chess.Square:
    return king_target(board.turn, wing_of(move)) if board.is_castling(move) else move.to_square
