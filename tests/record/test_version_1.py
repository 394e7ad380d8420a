"""Version 1 kept acts and rulings. The game is rebuilt from what was ruled then."""

import json

import pytest
from chess import BLACK, WHITE

from support import TESTS
from touchmove.i18n import InputError
from touchmove.record import archive

HEADER = json.loads((TESTS / "record/record-1.jsonl").read_text().splitlines()[0])
DUTY = {"reason": "must-move", "white": True, "piece": "Ng1"}


def line(act, *rulings, ply=0, to=None, played=None, clock=(60, 60), elapsed=0):
    white = ply % 2 == 0
    rows = [{"white": white, **({"reason": r} if isinstance(r, str) else r)} for r in rulings]
    plies = ply + bool(played) if to is None else to
    row = {"act": act, "elapsed": elapsed, "ply": ply, "white": white, "plies": plies}
    return row | {"clock": clock, "rulings": rows, "played": played}


E4 = [line("e2-e4", "move-made"), line("clock", played="e2e4")]
E5 = [line("e7-e5", "move-made", ply=1), line("clock", played="e7e5", ply=1)]
FORGOTTEN = [E4[0], line("no-clock", "clock-forgotten", played="e2e4")]
BREACH = [
    line("g1"),
    line("e2-e4"),
    line("clock", {"reason": "breach-stands", "duty": DUTY}, played="e2e4"),
]


@pytest.fixture
def opened(tmp_path):
    def read(*rows, whole=True, **header):
        path = tmp_path / "old.jsonl"
        first = HEADER | {"moves": "", "source": ""} | header
        path.write_text("".join(json.dumps(row) + "\n" for row in (first, *rows)))
        return archive.read(path, whole=whole).game

    read.summary = lambda: archive.summary(tmp_path / "old.jsonl")
    return read


def allowed(game):
    return "any" if game.allowed == game.turn.legal else " ".join(sorted(map(str, game.allowed)))


@pytest.mark.parametrize(
    ("rows", "moves", "displaced"),
    [
        ([line("g1")], "g1f3 g1h3", 0),
        ([line("g1"), line("accident", "accident")], "any", 0),
        ([line("g1"), line("accident", "no-accident")], "g1f3 g1h3", 0),
        ([line("accident", "accident")], "any", 0),
        ([line("g1-g3", "wrong-way")], "g1f3 g1h3", 1),
        ([line("g1-g3", "wrong-way"), line("clock", "illegal-move")], "g1f3 g1h3", 0),
        ([line("g1-f3"), line("clock", "two-hands")], "g1f3", 0),
        ([line("g1-f3"), line("offer", "draw-offered")], "g1f3", 1),
        ([line("claim:draw:g1f3", {"reason": "must-play-declared", "san": "Nf3"})], "g1f3", 0),
        ([line("claim:draw", "no-ground")], "any", 0),
        ([*BREACH, line("claim:touch", "claim-upheld", ply=1, to=0)], "g1f3 g1h3", 0),
        ([*BREACH, line("g8", ply=1)], "g8f6 g8h6", 0),
    ],
)
def test_the_hand_is_followed(opened, rows, moves, displaced):
    game = opened(*rows)
    assert (allowed(game), len(game.turn.displaced)) == (moves, displaced)


@pytest.mark.parametrize("tournament", [False, True])
def test_guided_play_had_put_a_fault_back_and_left_a_move(opened, tournament):
    assert (
        bool(opened(line("g1-g3", "wrong-way"), tournament=tournament).turn.displaced) == tournament
    )
    assert opened(line("two-hands"), tournament=tournament).turn.two_hands == tournament
    assert opened(E4[0], tournament=tournament).turn.made


@pytest.mark.parametrize(
    ("rows", "running", "is_unpressed"),
    [
        (E4, BLACK, False),
        (FORGOTTEN, WHITE, True),
        ([*FORGOTTEN, line("clock", "clock-pressed-late", ply=1)], BLACK, False),
    ],
)
def test_whose_clock_runs(opened, rows, running, is_unpressed):
    game = opened(*rows)
    assert (game.clock.running, game.awaits_press(WHITE)) == (running, is_unpressed)


def test_the_times_are_those_that_were_stored(opened):
    assert opened(line("g1", clock=(7, 9), elapsed=5)).clock.remaining == (7, 9)
    assert opened(line("g1", clock=None), control=None).clock is None


@pytest.mark.parametrize(("white", "black"), [(1, 0), (0, 1), (2, 1), (1, 3)])
def test_each_players_illegal_moves_are_counted(opened, white, black):
    first = [line("clock", "first-offence")] * white
    second = [line("clock", "first-offence", ply=1)] * black
    assert opened(*first, *E4, *second).offences == (black, white)


def test_a_result_stands_and_its_last_act_touches_nothing(opened):
    lost = line("g1", {"reason": "second-offence", "result": "0-1"})
    game = opened(lost)
    assert (game.result, game.offences, game.turn.touches) == ("0-1", (0, 1), ())
    assert opened.summary().result == "0-1"


@pytest.mark.parametrize(
    ("rows", "offerer"),
    [
        ([line("offer", "draw-offered")], WHITE),
        ([line("claim:draw", "no-ground", "wrong-claim")], WHITE),
        ([line("offer", "draw-offered"), line("decline", "draw-declined")], None),
        ([line("offer", "draw-offered"), line("accept", "too-early-to-agree")], None),
        ([line("offer", "draw-offered"), *E4, line("adjust:e7", ply=1)], WHITE),
        ([line("offer", "draw-offered"), *E4, line("e7", ply=1)], None),
        ([*E4, line("offer", "draw-offered", ply=1), *E5], BLACK),
        ([*E4, line("offer", "draw-offered", ply=1), *E5, line("a2-a3", ply=2)], None),
    ],
)
def test_an_offer_stands_until_it_is_answered_or_the_other_player_touches(opened, rows, offerer):
    game = opened(*rows)
    assert (game.standing_offer, len(game.offers)) == (offerer, offerer is not None)


def test_play_goes_on_from_a_take_back(opened):
    game = opened(
        *E4, *E5, {"take_back": 1}, line("c7-c5", ply=1), line("clock", played="c7c5", ply=1)
    )
    assert [ply.san for ply in game.plies] == ["e4", "c5"]


@pytest.mark.parametrize(
    "row",
    [
        line("clock", played="e7e4", ply=1),
        line("e7", ply=1, to=2),
        line("claim:touch", ply=1, to=0),
    ],
)
def test_what_cannot_follow_is_left_out_and_called_damage(opened, row):
    assert [ply.san for ply in opened(*E4, row, *E5, whole=False).plies] == ["e4"]
    with pytest.raises(InputError, match="damaged"):
        opened(*E4, row, *E5)
