"""Articles 7.5 and A.5: an illegal move, who notices it, whether in time, and what it costs."""

import chess
from msgspec.structs import replace

from touchmove.laws.acts import Put
from touchmove.laws.breaches import pass_turn
from touchmove.laws.castling import Played
from touchmove.laws.clock import Pace, without_increment
from touchmove.laws.endings import pawns_on_last_rank
from touchmove.laws.game import Game, Incident, Presence
from touchmove.laws.moves import displacements
from touchmove.laws.plies import Ply
from touchmove.laws.release import is_part_of_a_move, progress, why_faulty
from touchmove.laws.remedies import go_back, penalise
from touchmove.laws.rulings import Reading, Reason, Ruling, Rulings
from touchmove.laws.turn import Turn

_COMPETITION_RULES = {Pace.CLASSICAL: "7.5.1", Pace.RAPID: "A.4", Pace.BLITZ: "B.2"}


def press_after_illegal_move(game: Game, two_handed: chess.Move | None) -> tuple[Game, Rulings]:
    """The clock is pressed on no legal move, or on one made with two hands."""
    turn, queening = game.turn, _queening(game.turn)
    reason = Reason.ILLEGAL_MOVE
    if two_handed:
        reason = Reason.TWO_HANDS
    elif not turn.is_begun:
        reason = Reason.CLOCK_WITHOUT_MOVE
    elif queening:
        reason = Reason.PAWN_NOT_REPLACED
    why = Ruling(reason, turn.color), *(_faults(turn) if reason is Reason.ILLEGAL_MOVE else ())
    incident = Incident(reason, len(game.plies), turn.restored(), why, queening)
    return _once_completed(game, incident, two_handed or tuple(turn.displaced.values()))


def leave_unpressed(game: Game) -> Game | None:
    """With an illegal move left for the opponent to reply to; None if the turn cannot pass so."""
    turn = game.turn
    if game.is_attended or turn.table_move or not turn.displaced or progress(turn):
        return None
    why = Ruling(Reason.ILLEGAL_MOVE, turn.color), *_faults(turn)
    if why[-1].reason is Reason.NOT_ONE_MOVE or not _can_play_on(game):
        return None
    after = game.with_ply((*turn.displaced.values(), *turn.misplaced), pressed=False)
    incident = Incident(Reason.ILLEGAL_MOVE, len(game.plies), turn.restored(), why)
    return None if after.outcome else after.with_incident(incident)


def last_illegal_move(game: Game) -> Incident | None:
    return next((i for i in reversed(game.incidents) if i.is_illegal_move), None)


def just_made(game: Game) -> Incident | None:
    """The last incident, if it has had no reply and can still be claimed."""
    last = game.incidents[-1] if game.incidents else None
    return last if last and last.is_open and game.is_unanswered(last) else None


def is_in_time(game: Game, incident: Incident) -> bool:
    """Whether it is still in time to put this incident right."""
    if game.has_competition_rules or not incident.is_illegal_move:
        return True
    return incident.is_open and game.is_unanswered(incident)


def put_right(game: Game, incident: Incident) -> tuple[Game, Rulings]:
    """Under the competition rules he reads the score, and goes back to the first that he finds."""
    found = _in_the_score(game) or [incident]
    first, said = found[0], Rulings()
    is_answered, number = not game.is_unanswered(first), first.turn.board.fullmove_number
    reading = Reading.CLOCKS_STAY.when(game.clock and is_answered)
    later = Ruling(Reason.DISPLACED_FOUND, first.color, reading=reading, move_number=number)
    if not first.is_illegal_move:
        return go_back(game, first), (later, first.turn.remedy)
    if is_answered or len(found) > 1:
        said = (replace(later, reason=Reason.FOUND_LATER, under=_COMPETITION_RULES[game.pace]),)
    game, rulings = _remedy(game, first)
    if sum(other.is_illegal_move for other in found) > 1:
        reading = Reading.FIRST_ILLEGAL_MOVE_COUNTS
        rulings += (Ruling(Reason.FIRST_OF_SEVERAL, first.color, reading=reading),)
    return game, (*said, *rulings)


def queen_the_pawn(game: Game) -> tuple[Game, Rulings]:
    """Article 7.5.2, for an unreplaced pawn that has had no reply. With none, nothing changes."""
    last = last_illegal_move(game)
    if last and last.queening and last.is_open and game.is_unanswered(last):
        return _remedy(game, last)
    return game, ()


def read_score(game: Game) -> tuple[Game, Rulings] | None:
    """What the arbiter does on going through the moves; None if he finds nothing."""
    found = _in_the_score(game)
    return put_right(game, found[0]) if found else None


def uphold_claim(game: Game) -> tuple[Game, Rulings] | None:
    """Article A.5.2. None if there is no illegal move that is claimed in time."""
    last = last_illegal_move(game)
    if last is None or not is_in_time(game, last):
        return None
    game, rulings = put_right(game, last)
    return game, (Ruling(Reason.CLAIMED_IN_TIME, not last.color), *rulings)


def undo_by_agreement(game: Game) -> tuple[Game, Rulings] | None:
    """Article A.5.2: the players may undo an illegal move, with no penalty. None if they cannot."""
    last = last_illegal_move(game)
    if last is None or game.has_competition_rules:
        return None
    number = last.turn.board.fullmove_number
    undone = Ruling(Reason.UNDONE_BY_AGREEMENT, last.color, move_number=number)
    return go_back(game, last), (undone, last.turn.remedy)


def stay_if_needed(game: Game) -> tuple[Game, Rulings]:
    """An arbiter who was called leaves again, unless Article A.5.4 keeps him."""
    staying = game.with_arbiter(Presence.CALLED)
    if game.outcome or game.is_attended or not staying.is_arbiter_waiting:
        return game, ()
    return staying, (waiting(game),)


def waiting(game: Game) -> Ruling:
    """Article A.5.4, with the square of the pawn if that is what makes the position illegal."""
    pawn = next(iter(pawns_on_last_rank(game.turn.board)), None)
    return Ruling(Reason.ARBITER_WAITS, game.turn.color, square=pawn)


def _once_completed(game: Game, incident: Incident, played: Played) -> tuple[Game, Rulings]:
    """It stays on the board if nobody sees it."""
    color, is_no_move = incident.color, played == () and not game.turn.new_piece
    if game.is_attended and (is_no_move or not game.is_arbiter_waiting):
        return put_right(game.with_incident(incident), incident)
    if not _can_play_on(game):
        # He says what brought him, if he goes on to find something earlier in the score.
        taken = (r for r in incident.why if r.reason is Reason.KING_TAKEN and _in_the_score(game))
        return _bring_arbiter(game, incident, *taken)
    if not isinstance(played, chess.Move):
        played += game.turn.misplaced
    after = game.with_ply(played, pressed=True)
    if after.outcome and after.outcome.reason is Reason.STILL_ILLEGAL:
        return after, ()
    if game.is_attended:
        return put_right(game.with_incident(incident), incident)
    if after.outcome:
        reading, under = Reading.ARBITER_IS_BROUGHT, after.outcome.article
        goes_on = Ruling(Reason.ILLEGAL_CANNOT_END_GAME, color, reading=reading, under=under)
        return _bring_arbiter(game, incident, goes_on)
    unseen = Reason.ILLEGAL_UNSEEN if game.has_competition_rules else Reason.ILLEGAL_CLAIMABLE
    return after.with_incident(incident), (Ruling(unseen, color),)


def _remedy(game: Game, incident: Incident) -> tuple[Game, Rulings]:
    """Articles 7.5.1 to 7.5.5."""
    is_answered, color = not game.is_unanswered(incident), incident.color
    # One that he saw completed never became a ply.
    ply = game.plies[incident.ply] if incident.ply < len(game.plies) else None
    # An illegal reply is a reply too, so it ends the right to claim what came before it.
    game = go_back(game, incident).with_claims_lapsed()
    then: Rulings = (game.turn.remedy,)
    if ply and not ply.is_completed:
        return game, (Ruling(Reason.NOT_COMPLETED, color), *then)
    game, docked = _dock_increment(game, ply) if ply and is_answered else (game, ())
    offence, losing = game.offences[color] + 1, game.regulations.illegal_moves_to_lose
    is_last = offence >= losing
    if incident.queening:
        queened, then = pass_turn(game, incident.queening, pressed=False)
        # No increment: the move was illegal.
        queened = queened.with_move_completed(color).with_clock_running(queened.turn.color)
        game = game if queened.outcome and is_last else queened
    black, white = game.offences
    game = game.with_offences((black, offence) if color else (offence, white))
    if is_last:
        return game.lost_by(color, Reason.SECOND_OFFENCE, offence), incident.why
    counted = Ruling(Reason.FIRST_OFFENCE, color, offence=offence, losing_offence=losing)
    game, penalty = penalise(game, counted)
    return game, (*incident.why, *penalty, *docked, *then)


def _dock_increment(game: Game, ply: Ply) -> tuple[Game, Rulings]:
    """Going back past the reply left the clocks alone, but the offender's press earns nothing."""
    clock, color = game.clock, ply.color
    if clock is None:
        return game, ()
    period = clock.control.added_after(clock[color].moves + 1)
    increment = ply.earned - period if ply.earned >= period else ply.earned
    left = without_increment(clock[color].seconds, increment)
    lost = Ruling(Reason.INCREMENT_LOST, color, seconds=round(clock[color].seconds - left, 6))
    return replace(game, clock=clock.set(color, left)), (lost,) if lost.seconds else ()


def _queening(turn: Turn) -> chess.Move | None:
    """Article 7.5.2, for a pawn that reached the last rank and was left there or removed."""
    pawn, duty = turn.unreplaced_pawn, turn.duty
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
    for put in turn.displaced.values():
        if put.to_square is not None and not is_part_of_a_move(turn, put):
            return why_faulty(turn, put)
    if turn.parked_king is not None:
        return why_faulty(turn, Put(turn.parked_king, None))
    if turn.board.king(not turn.color) not in turn.table:
        return (Ruling(Reason.KING_TAKEN, turn.color),)
    lifts = Reason.REMOVE_PAWN, Reason.LIFT_PAWN
    left_standing = tuple(ruling for ruling in progress(turn) if ruling.reason in lifts)
    return left_standing or (Ruling(Reason.NOT_ONE_MOVE, turn.color),)


def _bring_arbiter(game: Game, incident: Incident, *why: Ruling) -> tuple[Game, Rulings]:
    game, rulings = put_right(game.with_incident(incident), incident)
    game, waits = stay_if_needed(game)
    return game, (*rulings, *why, *waits)


def _in_the_score(game: Game) -> list[Incident]:
    if not game.has_competition_rules:
        return []
    return [i for i in game.incidents if i.is_open and i.reason is not Reason.BREACH]


def _can_play_on(game: Game) -> bool:
    """Not with a king missing, nor with both a pawn and its new piece on the board."""
    kings = sum(now.piece.piece_type == chess.KING for now in game.turn.table.values())
    return kings == 2 and game.turn.new_piece is None
