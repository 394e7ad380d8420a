"""What holds after any run of acts with nobody watching."""

import json
import os
import random

import chess
import pytest

from hands import random_hall_steps
from touchmove.laws import (
    RIGHTS,
    Kind,
    Reading,
    Reason,
    acts,
    is_illegal_position,
    open_claims,
    state_of,
    step,
)
from touchmove.laws.mating import MatingAnswer, Possibility
from touchmove.record import states as stored
from touchmove.record.spelling import make_field, parse_field
from touchmove.wording.castling import state_sentence
from touchmove.wording.deeds import deed

SEEDS = range(int(os.environ.get("TOUCHMOVE_SEEDS", "120")))
COME, LEAVE = acts.Arbiter(acts.Call.COME), acts.Arbiter(acts.Call.LEAVE)

pytestmark = pytest.mark.usefixtures("mate_by_material")


@pytest.fixture(scope="module")
def mate_by_material():
    """The search has tests of its own, and would take most of the time here."""

    def can_mate(board, color):
        is_short = board.has_insufficient_material(color)
        return MatingAnswer(Possibility.IMPOSSIBLE if is_short else Possibility.POSSIBLE)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("touchmove.laws.game.can_mate", can_mate)
        yield


@pytest.fixture(scope="module")
def games(mate_by_material):
    return [steps for seed in SEEDS if (steps := list(random_hall_steps(seed)))]


@pytest.fixture(scope="module")
def steps(games):
    return [one for game in games for one in game]


def test_play_goes_on_from_any_position(steps):
    assert sum(is_illegal_position(after.turn.board) for _, _, after, _ in steps) > 20
    for before, act, after, _ in steps:
        board, table = after.turn.board, after.turn.table
        assert all(len(board.pieces(chess.KING, color)) == 1 for color in chess.COLORS)
        assert len({now.square for now in table.values()}) == len(table)
        assert after.outcome or (after.allowed and open_claims(after))
        assert all(move.to_square != board.king(not board.turn) for move in after.allowed)
        assert after.clock is None or min(after.clock.remaining) >= 0
        assert deed(before, act).endswith(".")
        assert acts.parse_act(acts.make_act(act)) == act
        assert all(state_sentence(state_of(after.turn, *right)) for right in RIGHTS)


def test_no_act_is_ignored_in_silence(games):
    def seen(game):
        return game.turn.table, len(game.plies), game.clock, game.outcome

    ends = [(game[-1][2], game[0][1]) for game in games if game[-1][2].outcome]
    late = [(before, act, *step(before, act)) for before, act in ends]
    assert len(late) > 20
    for before, act, after, rulings in [*late, *(one for game in games for one in game)]:
        assert rulings or seen(after) != seen(before), act


def test_every_ruling_is_about_a_player(steps):
    for ruling in (ruling for *_, rulings in steps for ruling in rulings):
        assert ruling.color in chess.COLORS and ruling.article and ruling.reading in list(Reading)


def test_no_illegal_move_stands_without_its_incident_or_ends_the_game(steps):
    for _, _, after, _ in steps:
        illegal = {index for index, ply in enumerate(after.plies) if ply.move is None}
        if after.outcome is None:
            assert illegal <= {incident.ply for incident in after.incidents}
        elif after.outcome.reason in (Reason.CHECKMATE, Reason.STALEMATE, Reason.DEAD_POSITION):
            assert len(after.plies) - 1 not in illegal


def test_nothing_goes_unseen_under_the_arbiters_eye(steps):
    for before, act, _, rulings in steps:
        if before.watched and act != LEAVE:
            assert not any(ruling.kind is Kind.UNSEEN for ruling in rulings)


def test_an_arbiter_who_comes_at_once_leaves_the_game_of_one_who_watched(steps):
    def essentials(game):
        clock = game.clock and [game.clock.remaining, game.clock.running]
        clock = clock and [*clock, game.clock.white.moves, game.clock.black.moves]
        return game.turn.board.fen(), game.allowed, game.moves, game.offences, game.result, clock

    offences = 0
    for before, act, _, _ in steps:
        if not (before.has_competition_rules and isinstance(act, acts.PressClock)):
            continue
        watched = step(before, COME)[0]
        if watched.outcome or watched.turn.misplaced:
            continue
        seen, rulings = step(watched, act)
        if Reason.BREACH_SEEN in {ruling.reason for ruling in rulings}:
            continue  # It leaves no trace in the score.
        unseen = step(step(watched, LEAVE)[0], act)[0]
        assert essentials(step(unseen, COME)[0]) == essentials(seen)
        offences += seen.offences != watched.offences
    assert offences > 50


def changes_of(game_steps):
    changes = [stored.make_change(before, after) for before, _, after, _ in game_steps]
    return json.loads(json.dumps(changes))


def test_a_stored_game_goes_on_as_the_original_did(games):
    for game_steps in games:
        start, changes = game_steps[0][0], changes_of(game_steps)
        for count in range(0, len(changes), 5):
            before, act, after, rulings = game_steps[count]
            restored = stored.restore(start, changes[:count])
            assert restored.turn.board.fen() == before.turn.board.fen()
            assert (restored.turn.table, restored.clock) == (before.turn.table, before.clock)
            assert [ply.played for ply in restored.plies] == [ply.played for ply in before.plies]
            again, ruled = step(restored, act)
            assert (ruled, again.allowed, again.clock) == (rulings, after.allowed, after.clock)
            assert parse_field("rulings", make_field("rulings", rulings)) == rulings
        assert stored.restore(start, changes).outcome == game_steps[-1][2].outcome


def test_restoring_never_rules_again(games, monkeypatch):
    game_steps = next(game for game in games if not game[-1][2].outcome)
    monkeypatch.setattr("touchmove.laws.endings.ending_of", lambda board: Reason.DEAD_POSITION)
    assert stored.restore(game_steps[0][0], changes_of(game_steps)).result == "*"


def test_damage_is_refused_or_leaves_a_game_that_can_go_on(games):
    def leaves(value):
        items = value.items() if isinstance(value, dict) else enumerate(value)
        for key, item in items:
            yield value, key
            if isinstance(item, dict | list):
                yield from leaves(item)

    rng, refused = random.Random(0), 0
    for game_steps in games * 3:
        changes = changes_of(game_steps[:25])
        holder, key = rng.choice(list(leaves(changes)))
        holder[key] = rng.choice([None, -1, 3, 1e99, "e4", "a1a8", "e1-off", "", [], {}, [1], True])
        try:
            game = stored.restore(game_steps[0][0], changes)
        except (ValueError, TypeError, LookupError):
            refused += 1
            continue
        for act in (acts.PressClock(), acts.ClaimTouch(), COME):
            game = step(game, act)[0]
    # A later change often replaces the damaged value.
    assert refused > len(games) / 2
