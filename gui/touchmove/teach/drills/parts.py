"""The answers that are given by choosing. What is offered depends only on what can be seen."""

from collections.abc import Iterator, Mapping

import chess
from msgspec import Struct

from touchmove.i18n import isolate, tr, trn
from touchmove.laws import (
    BOTH_LOSE,
    DRAW,
    Placed,
    Reason,
    Turn,
    Wing,
    castling_move,
    promotions,
    victim_of,
    wing_towards,
)
from touchmove.laws.acts import Adjust, ClaimDraw, NewPiece, Put, Touch
from touchmove.teach.drills.incidents.decision import Remedy
from touchmove.teach.drills.incidents.texts import remedy_name
from touchmove.teach.drills.questions import (
    CastlingAnswer,
    CastlingQuestion,
    IncidentQuestion,
    Question,
    ScoreQuestion,
)
from touchmove.teach.drills.texts import choice_name
from touchmove.teach.playing import Beat
from touchmove.wording.pieces import piece_name, piece_on, player_name

_Moves = set[chess.Move]


class Part(Struct, frozen=True):
    title: str
    options: tuple[str, ...]
    # Empty where the Laws do not settle it. The part is then asked, but not marked.
    right: tuple[str, ...]
    # The answers to the first part after which this one is asked. Empty for the first itself.
    follows: tuple[str, ...] = ()

    def is_asked(self, first: str | None) -> bool:
        return not self.follows or first in self.follows


def parts_of(question: Question) -> list[Part]:
    """None for a question that is answered by hand."""
    match question:
        case CastlingQuestion():
            return [
                Part("", tuple(map(choice_name, CastlingAnswer)), (choice_name(question.choice),))
            ]
        case ScoreQuestion():
            spellings = map(question.spelled, question.spellings)
            return [Part("", tuple(map(isolate, spellings)), (isolate(question.san),))]
        case IncidentQuestion():
            return [part for part in _of_an_incident(question) if len(part.options) > 1]
    return []


def parts_due(parts: list[Part]) -> list[Part]:
    """Those that the right answer to the first leads to."""
    return [part for part in parts if part.is_asked(parts[0].right[0])]


def _of_an_incident(question: IncidentQuestion) -> Iterator[Part]:
    decision = question.decision
    found, left = decision.found, decision.left
    has_stranded_pawn = any(
        now.piece.piece_type == chess.PAWN and chess.square_rank(now.square) in (0, 7)
        for now in found.turn.table.values()
    )
    offered = [remedy for remedy in Remedy if remedy is not Remedy.QUEEN or has_stranded_pawn]
    if decision.remedy not in offered:
        offered.append(decision.remedy)
    # A move made with two hands has to be made again, so to let it stand comes to the same.
    is_either = decision.has(Reason.TWO_HANDS) and decision.remedy is Remedy.PUT_BACK
    right = [decision.remedy, *([Remedy.PLAY_ON] if is_either else [])]
    yield Part(tr("The position"), tuple(map(remedy_name, offered)), tuple(map(remedy_name, right)))

    going_on = tuple(map(remedy_name, (Remedy.PLAY_ON, Remedy.PUT_BACK, Remedy.QUEEN)))
    duties = _duties(question)
    is_marked = decision.is_duty_settled and not is_either
    allowed = left.with_move_made().allowed
    kept = [name for name, moves in duties.items() if moves == allowed and is_marked]
    yield Part(tr("The next move"), tuple(duties), tuple(kept), going_on)

    if found.clock:
        penalties = [None, *((color, minutes) for minutes in (1, 2) for color in chess.COLORS)]
        given = (_penalty_name(decision.penalty),) if decision.is_penalty_settled else ()
        yield Part(tr("Penalty time"), tuple(map(_penalty_name, penalties)), given, going_on)

    results = {"1-0": tr("White wins"), DRAW: tr("Draw"), "0-1": tr("Black wins")}
    if left.result == BOTH_LOSE:
        results[BOTH_LOSE] = tr("Both players lose")
    result = (results[left.result],) if left.result in results else ()
    yield Part(tr("The result"), tuple(results.values()), result, (remedy_name(Remedy.OVER),))


def _penalty_name(penalty: tuple[chess.Color, int] | None) -> str:
    if penalty is None:
        return tr("No extra time")
    color, minutes = penalty
    return trn(
        "{n} minute to {player}", "{n} minutes to {player}", minutes, player=player_name(color)
    )


def _duties(question: IncidentQuestion) -> Mapping[str, _Moves]:
    """A duty for whatever a hand did, with the moves that it would leave after the decision."""
    turn = question.decision.left.with_move_made().turn
    duties = dict(duty for beat in question.told for duty in _duties_from(beat, turn, is_told=True))
    if not duties:
        beats = question.scene.beats
        duties = dict(duty for beat in beats for duty in _duties_from(beat, turn, is_told=False))
    return {tr("Any legal move"): set(turn.legal), **dict(sorted(duties.items()))}


def _duties_from(beat: Beat, then: Turn, *, is_told: bool) -> Iterator[tuple[str, _Moves]]:
    turn, act = beat.before.turn, beat.act
    if isinstance(act, ClaimDraw) and act.declared:
        act = Put(act.declared.from_square, act.declared.to_square, act.declared.promotion)
    if isinstance(act, NewPiece):
        new = Placed(chess.Piece(act.piece_type, turn.color), act.square)
        yield _promotion_name(act.square, act.piece_type), set(promotions(then.legal, new))
    if not isinstance(act, Touch | Adjust | Put):
        return
    origin = act.from_square if isinstance(act, Put) else act.square
    piece, touched = turn.piece(origin), [*turn.touches, origin]
    if not turn.is_own(origin):
        yield tr("Take {piece}", piece=piece_on(piece)), _taking(then, piece)
    else:
        yield tr("Move {piece}", piece=piece_on(piece)), _moving(then, piece)
    if not is_told:
        return
    own = [turn.piece(square) for square in touched if turn.is_own(square)]
    enemy = [turn.piece(square) for square in touched if not turn.is_own(square)]
    if own and enemy:
        name = tr("Take {piece} with {other}", piece=piece_on(enemy[0]), other=piece_on(own[0]))
        yield name, _taking(then, enemy[0]) & _moving(then, own[0])
    if wing := _wing_tried(turn, touched, act):
        name = tr("Castle kingside") if wing is Wing.KINGSIDE else tr("Castle queenside")
        yield name, set(filter(None, [castling_move(then.board, wing)]))
    elif isinstance(act, Put) and act.to_square is not None and turn.is_own(origin):
        square = chess.square_name(act.to_square)
        name = tr("Move {piece} to {square}", piece=piece_on(piece), square=square)
        if act.promotion:
            name = _promotion_name(act.to_square, act.promotion)
        move = chess.Move(origin, act.to_square, act.promotion)
        yield name, _moving(then, piece) & {move}


def _promotion_name(square: chess.Square, piece_type: chess.PieceType) -> str:
    name = piece_name(piece_type)
    return tr("Promote on {square}: {name}", square=chess.square_name(square), name=name)


def _wing_tried(turn: Turn, touched: list[chess.Square], act: Touch | Adjust | Put) -> Wing | None:
    king = turn.board.king(turn.color)
    if king is None or king not in touched:
        return None
    if isinstance(act, Put) and act.from_square == king and act.to_square is not None:
        is_leap = chess.square_distance(king, act.to_square) > 1
        return wing_towards(king, act.to_square) if is_leap else None
    return next((wing_towards(king, rook) for rook in touched if turn.is_home_rook(rook)), None)


def _moving(turn: Turn, piece: Placed) -> _Moves:
    is_there = turn.board.piece_at(piece.square) == piece.piece
    return {move for move in turn.legal if is_there and move.from_square == piece.square}


def _taking(turn: Turn, piece: Placed) -> _Moves:
    is_there = turn.board.piece_at(piece.square) == piece.piece
    return {move for move in turn.legal if is_there and victim_of(turn.board, move) == piece.square}
