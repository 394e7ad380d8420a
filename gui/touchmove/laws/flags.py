"""Articles 6.8 and 6.9: a flag counts when it is seen or claimed."""

from msgspec.structs import replace

from touchmove.laws.game import Game
from touchmove.laws.illegal import queen_the_pawn
from touchmove.laws.rulings import Reason, Ruling, Rulings


def let_time_pass(game: Game, seconds: float) -> tuple[Game, Rulings]:
    clock = game.clock
    if clock is None or not game.clock_runs:
        return game, ()
    after = replace(game, clock=(ran := clock.run(seconds)))
    if game.is_attended or not clock.remaining[clock.running] > 0 >= ran.remaining[clock.running]:
        return after, ()
    return after, (Ruling(Reason.FLAG_UNSEEN, clock.running),)


def watch(game: Game) -> tuple[Game, Rulings]:
    """An arbiter at the board ends the game if a flag is down, unless a claim waits for him."""
    return _call_flag(game) if game.is_attended else (game, ())


def notice_flag(game: Game, *, claimed: bool) -> tuple[Game, Rulings]:
    """For an arbiter who was not there when it fell. With no flag down, there are no rulings."""
    clock, (after, queened) = game.clock, _call_flag(game)
    if clock is None or clock.flag is None or after is game:
        return game, ()
    under_a5 = not game.has_competition_rules
    under = "A.5.5" if under_a5 and not claimed else ""
    noticed = Ruling(Reason.FLAG_NOTICED, clock.flag, under=under)
    both = Ruling(Reason.BOTH_FLAGS, clock.flag, under="A.5.3" if under_a5 else "")
    return after, (*queened, noticed, both) if max(clock.remaining) <= 0 else (*queened, noticed)


def _call_flag(game: Game) -> tuple[Game, Rulings]:
    if game.clock is None or game.clock.flag is None or game.outcome or game.quickplay_claim:
        return game, ()
    # He must look at the position (Article 6.9), and so finds a pawn on its last rank.
    queened, rulings = queen_the_pawn(game)
    return queened.with_move_made().lost_by(game.clock.flag, Reason.FLAG_FELL), rulings
