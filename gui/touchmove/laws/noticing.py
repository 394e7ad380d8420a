"""Articles 7.5.1, 7.6 and A.5: who notices an incident, and whether that is in time."""

import chess
from msgspec.structs import replace

from touchmove.laws.clock import Pace
from touchmove.laws.ending import pawns_on_last_rank
from touchmove.laws.game import Game, Incident
from touchmove.laws.plies import Played
from touchmove.laws.readings import Reading
from touchmove.laws.remedies import go_back, is_unanswered, remedy_illegal_move, with_ply
from touchmove.laws.rulings import Reason, Ruling, Rulings

_COMPETITION_RULES = {Pace.CLASSICAL: "7.5.1", Pace.RAPID: "A.4", Pace.BLITZ: "B.2"}


def on_illegal_move(game: Game, incident: Incident, played: Played) -> tuple[Game, Rulings]:
    """The clock has completed an illegal move. It stays on the board if nobody sees it."""
    color, is_no_move = incident.color, played == () and not game.turn.new_piece
    if game.is_attended and (is_no_move or not game.is_arbiter_waiting):
        return put_right(game.with_incident(incident), incident)
    if not _can_play_on(game):
        return _bring_arbiter(game, incident, *_king_taken(game, incident))
    if not isinstance(played, chess.Move):
        played += game.turn.misplaced
    after = with_ply(game, played, pressed=True)
    if after.outcome and after.outcome.reason is Reason.STILL_ILLEGAL:
        return after, ()
    if game.is_attended:
        return put_right(game.with_incident(incident), incident)
    if after.outcome:
        ends_nothing = Ruling(
            Reason.ILLEGAL_CANNOT_END_GAME,
            color,
            reading=Reading.ARBITER_IS_BROUGHT,
            under=after.outcome.article,
        )
        return _bring_arbiter(game, incident, ends_nothing)
    unseen = Reason.ILLEGAL_UNSEEN if game.has_competition_rules else Reason.ILLEGAL_CLAIMABLE
    return after.with_incident(incident), (Ruling(unseen, color),)


def leave_unpressed(game: Game, incident: Incident) -> Game | None:
    """The opponent may reply to an illegal move that nobody saw, unless play cannot go on."""
    if not _can_play_on(game):
        return None
    after = with_ply(game, (*game.turn.displaced.values(), *game.turn.misplaced), pressed=False)
    return None if after.outcome else after.with_incident(incident)


def is_in_order(game: Game, incident: Incident) -> bool:
    """Whether it is still in time to put this incident right."""
    if game.has_competition_rules or not incident.is_illegal_move:
        return True
    return incident.is_open and is_unanswered(game, incident)


def put_right(game: Game, incident: Incident) -> tuple[Game, Rulings]:
    """Under the competition rules he reads the score, and goes back to the first that he finds."""
    found = _in_the_score(game) or [incident]
    first = found[0]
    said: Rulings = ()
    is_answered = not is_unanswered(game, first)
    if is_answered or len(found) > 1:
        later = Ruling(
            Reason.FOUND_LATER if first.is_illegal_move else Reason.DISPLACED_FOUND,
            first.color,
            reading=Reading.CLOCKS_STAY.when(game.clock and is_answered),
            under=_COMPETITION_RULES[game.pace] if first.is_illegal_move else "",
            move_number=first.turn.board.fullmove_number,
        )
        said = (later,)
    if not first.is_illegal_move:
        number = first.turn.board.fullmove_number
        said = said or (Ruling(Reason.DISPLACED_FOUND, first.color, move_number=number),)
        return go_back(game, first), (*said, first.turn.obligation.remedy)
    game, rulings = remedy_illegal_move(game, first)
    if sum(other.is_illegal_move for other in found) > 1:
        reading = Reading.FIRST_ILLEGAL_MOVE_COUNTS
        rulings += (Ruling(Reason.FIRST_OF_SEVERAL, first.color, reading=reading),)
    return game, (*said, *rulings)


def queen_the_pawn(game: Game) -> tuple[Game, Rulings]:
    """Article 7.5.2, for an unreplaced pawn that has had no reply. With none, nothing changes."""
    last = _last_illegal_move(game)
    if last and last.queening and last.is_open and is_unanswered(game, last):
        return remedy_illegal_move(game, last)
    return game, ()


def read_score(game: Game) -> tuple[Game, Rulings] | None:
    """What the arbiter does on going through the moves; None if he finds nothing."""
    found = _in_the_score(game)
    return put_right(game, found[0]) if found else None


def come(game: Game) -> tuple[Game, Rulings]:
    """Under Article A.5 he acts only on a move that he saw, so the rest is left to the players."""
    game = replace(game, watched=True)
    if ruled := read_score(game) or _just_knocked(game):
        return ruled
    if game.is_arbiter_waiting:
        return game, (_waits(game),)
    under = "" if game.has_competition_rules else "A.5.2"
    return game, (Ruling(Reason.NOTHING_SEEN, game.turn.color, under=under),)


def leave(game: Game) -> tuple[Game, Rulings]:
    left = replace(game, watched=False, called=False)
    return left, (Ruling(Reason.ARBITER_LEFT, game.turn.color),)


def stay_if_needed(game: Game) -> tuple[Game, Rulings]:
    """An arbiter who was called leaves again, unless Article A.5.4 keeps him."""
    staying = replace(game, called=True)
    if game.outcome or game.is_attended or not staying.is_arbiter_waiting:
        return game, ()
    return staying, (_waits(game),)


def claim_illegal_move(game: Game) -> tuple[Game, Rulings]:
    if ruled := read_score(game):
        return ruled
    if ruled := _in_time(game) or _displaced(game):
        return ruled
    if last := _last_illegal_move(game):
        return game, (Ruling(Reason.ILLEGAL_STANDS, last.color),)
    return game, (Ruling(Reason.NO_ILLEGAL_MOVE, game.turn.color),)


def claim_displaced(game: Game) -> tuple[Game, Rulings]:
    """A player need not know whether a knock or an illegal move put the piece there."""
    if ruled := _displaced(game):
        return ruled
    if _last_illegal_move(game):
        return claim_illegal_move(game)
    return game, (Ruling(Reason.NOTHING_DISPLACED, game.turn.color),)


def agree_undo(game: Game) -> tuple[Game, Rulings]:
    """Article A.5.2: the players may correct it between themselves, with no penalty."""
    last = _last_illegal_move(game)
    if last is None or game.has_competition_rules:
        return claim_illegal_move(game)
    number = last.turn.board.fullmove_number
    undone = Ruling(Reason.UNDONE_BY_AGREEMENT, last.color, move_number=number)
    return go_back(game, last), (undone, last.turn.obligation.remedy)


def _in_time(game: Game) -> tuple[Game, Rulings] | None:
    last = _last_illegal_move(game)
    if last is None or not is_in_order(game, last):
        return None
    game, rulings = put_right(game, last)
    return game, (Ruling(Reason.CLAIMED_IN_TIME, not last.color), *rulings)


def _displaced(game: Game) -> tuple[Game, Rulings] | None:
    """Article 7.6 holds in every kind of game."""
    first = next((i for i in game.incidents if i.reason is Reason.DISPLACED), None)
    return put_right(game, first) if first else _just_knocked(game)


def _just_knocked(game: Game) -> tuple[Game, Rulings] | None:
    """Pieces that were knocked on to other squares in this very turn go back."""
    turn = game.turn
    if not turn.misplaced:
        return None
    found = Ruling(Reason.DISPLACED_FOUND, turn.color, move_number=turn.board.fullmove_number)
    return replace(game, turn=replace(turn, knocked={})), (found,)


def _waits(game: Game) -> Ruling:
    """It has the square of the pawn, if that is what makes the position illegal."""
    pawn = next(iter(pawns_on_last_rank(game.turn.board)), None)
    return Ruling(Reason.ARBITER_WAITS, game.turn.color, square=pawn)


def _king_taken(game: Game, incident: Incident) -> Rulings:
    """What brought the arbiter, if he goes on to find something earlier in the score."""
    taken = (why for why in incident.why if why.reason is Reason.KING_TAKEN)
    return tuple(taken) if _in_the_score(game) else ()


def _bring_arbiter(game: Game, incident: Incident, *why: Ruling) -> tuple[Game, Rulings]:
    game, rulings = put_right(game.with_incident(incident), incident)
    game, waits = stay_if_needed(game)
    return game, (*rulings, *why, *waits)


def _in_the_score(game: Game) -> list[Incident]:
    if not game.has_competition_rules:
        return []
    return [i for i in game.incidents if i.is_open and i.reason is not Reason.BREACH]


def _last_illegal_move(game: Game) -> Incident | None:
    return next((i for i in reversed(game.incidents) if i.is_illegal_move), None)


def _can_play_on(game: Game) -> bool:
    """Not with a king missing, nor with both a pawn and its new piece on the board."""
    kings = sum(now.piece.piece_type == chess.KING for now in game.turn.table.values())
    return kings == 2 and game.turn.new_piece is None
