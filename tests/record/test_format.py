"""The record as docs/interface.md has it: each key, what its absence means, and its limits."""

import json

import chess
import pytest
from chess import BLACK, WHITE
from msgspec.structs import replace

from hands import random_hall_steps
from touchmove.files.times import parse_time_control
from touchmove.laws import Game, Reading, Reason, Regulations, Ruling, step
from touchmove.laws.acts import parse_act
from touchmove.laws.mating import MatingAnswer, Possibility
from touchmove.record import lines, states
from touchmove.record.history import Amended, Event, History, Noted, TakeBack, Written
from touchmove.record.setup import Opponent, Seat, Seats, Setup

TIMED = Setup(tournament=True, control=parse_time_control("90+30"))
HEADER = {
    **{"format": "touchmove-record", "version": 2, "started": "2026-01-02T03:04:05"},
    **{"fen": chess.STARTING_FEN, "chess960": False, "moves": "", "rules": {}, "tags": {}},
    **{"tournament": False, "control": None, "opponent": None, "keep_score": False, "source": ""},
}
ACT = {"act": "e2", "elapsed": 0, "ply": 0, "white": True, "plies": 0, "rulings": []}


def header(**keys):
    return lines.parse_header(json.dumps(HEADER | keys).encode())


def entry(row, control=None):
    return lines.parse_entry(json.dumps(row).encode(), control)


def test_a_header_with_no_later_key_is_an_ordinary_game():
    assert header() == header(version=1) == (Setup(), "2026-01-02T03:04:05", ())
    assert (Setup().keep_score, Setup().wooden, Setup().watched) == (False, False, True)
    assert header(opponent={"color": False})[0].opponent == Opponent(BLACK, "", 0, mischief=False)


@pytest.mark.parametrize(
    "keys",
    [
        {"format": "touchmove-lesson"},
        {"format": "touchmove-report"},
        {"fen": "8/8/8/8/8/8/8/4K3 w - - 0 1"},
        {"fen": "4k3/8/8/8/8/8/8/4K3 w K - 0 1"},
        {"control": {"periods": [], "increment": 0, "delay": 0}},
        {"control": {"periods": [[60, None]], "increment": 0, "delay": 0, "increments": [1, 2]}},
        {
            "control": {
                "periods": [[60, 9], [9, None]],
                "increment": 0,
                "delay": 0,
                "increments": [1],
            }
        },
    ],
)
def test_a_header_that_is_refused(keys):
    with pytest.raises(lines.DAMAGE):
        header(**keys)


@pytest.mark.parametrize("version", [3, 4])
def test_a_later_version_is_not_called_damage(version):
    with pytest.raises(lines.NewerError):
        header(version=version)


@pytest.mark.parametrize(
    ("key", "sound", "damaged"),
    [
        ("ply", 0, -1),
        ("ply", 999_999_999, 10**9),
        ("elapsed", 1e12, 1e12 + 1),
        ("elapsed", -1e12, -1e12 - 1),
    ],
)
def test_the_limits_of_a_number(key, sound, damaged):
    assert getattr(entry(ACT | {key: sound}), key) == sound
    with pytest.raises(lines.DAMAGE):
        entry(ACT | {key: damaged})


def test_a_ruling_leaves_out_what_it_does_not_need():
    bare, row = Ruling(Reason.WARNED, BLACK), {"reason": "warned", "white": False}
    event = entry(ACT | {"rulings": [row, row | {"reading": 5}, row | {"reading": 7}]})
    assert event.rulings == (bare, bare, replace(bare, reading=Reading.BREACH_COSTS_NO_TIME))
    assert (bare.seconds, bare.move_number, bare.offence, bare.losing_offence, bare.unproved) == (
        0,
    ) * 5
    written = lines.make_entry(replace(event, rulings=(bare, replace(bare, seconds=0.0))))
    assert json.loads(written) == ACT | {"rulings": [row, row], "change": {}}


def test_an_act_has_a_clock_only_in_a_game_that_has_one():
    assert entry(ACT | {"clock": [1, 2]}, TIMED.control).clock == (1, 2)
    assert entry(ACT | {"clock": [1, 2]}).clock is None
    with pytest.raises(lines.DAMAGE):
        entry(ACT, TIMED.control)


@pytest.mark.parametrize(
    ("row", "meaning"),
    [
        ({"take_back": 3}, TakeBack(3)),
        ({"written": "Sf3", "ply": 2}, Written(2, "Sf3")),
        (
            {"noted": "premove", "white": True, "ply": 1, "square": "a1", "at": 4},
            Noted("premove", WHITE, 1, chess.A1, 4),
        ),
        (
            {"noted": "comment", "white": False, "ply": 1, "square": None, "at": 0, "text": "!"},
            Noted("comment", BLACK, 1, text="!"),
        ),
        ({"opponent": None}, Amended({"opponent": None})),
        (
            {"wooden": True, "tags": {"White": "An"}},
            Amended({"wooden": True, "tags": {"White": "An"}}),
        ),
    ],
)
def test_each_other_kind_of_line(row, meaning):
    assert (entry(row), json.loads(lines.make_entry(meaning))) == (meaning, row)


def test_a_line_of_no_known_kind_is_damage():
    with pytest.raises(lines.DAMAGE):
        entry({"verdict": 1})


def changes(hand, setup=TIMED):
    game, found = setup.game(), []
    for act in map(parse_act, hand.split()):
        after = step(game, act)[0]
        found.append(json.loads(json.dumps(states.make_change(game, after))))
        game = after
    return found


@pytest.mark.parametrize(
    ("hand", "change"),
    [
        ("adjust:e2", {}),
        ("wait:5", {"remaining": [5430, 5425]}),
        ("offer", {"white_offers": True}),
        ("a1 c1 offer:black", {"white_offers": False, "touches_at_offer": 2}),
        ("a1 offer:black c1 offer", {"white_offers": True, "both_offer": True}),
        ("a1 offer:black c1 d1 offer:black", {"touches_at_offer": 3}),
        ("a1 offer decline", {"white_offers": None, "touches_at_offer": 0}),
        ("pause", {"paused": True}),
        ("arbiter:leave", {"watched": False}),
        ("knock:g1 knock:b1-b4", {"turn": {"knocked": ["g1-off", "b1-b4"]}}),
        ("two-hands", {"turn": {"two_hands": True}}),
        (
            "e2-e4 no-clock",
            {
                "turn": {},
                "moves": [0, 1],
                "unpressed": [False, True],
                "kept": 0,
                "played": ["e2e4"],
            },
        ),
        (
            "e2-e4 no-clock clock",
            {
                "remaining": [5430, 5460],
                "running": False,
                "earned": 30,
                "unpressed": [False, False],
                "most_moves": [0, 1],
            },
        ),
    ],
)
def test_a_change_holds_the_keys_that_changed_and_no_others(hand, change):
    assert changes(hand)[-1] == change


@pytest.mark.parametrize(
    ("hand", "kept", "played"),
    [
        ("e2-e4 clock e7-e5 clock", 1, ["e7e5"]),
        ("arbiter:leave clock", 0, ["--"]),
        ("arbiter:leave d1-d7 clock", 0, ["d1-d7,d7-off"]),
        ("arbiter:leave e2-e4 clock g8-g6 clock a2-a3 clock claim:illegal", 1, []),
    ],
)
def test_a_change_of_the_moves(hand, kept, played):
    last = changes(hand)[-1]
    assert (last["kept"], last["played"]) == (kept, played)


@pytest.mark.parametrize("opening", ["", "h2-h3 clock h7-h6 clock"])
@pytest.mark.parametrize("reply", ["", "e8-e7 clock"])
def test_a_pawn_that_is_made_a_queen_replaces_its_ply(opening, reply):
    setup = replace(TIMED, board=chess.Board("4k3/P6p/8/8/8/8/7P/4K3 w"))
    last = changes(f"arbiter:leave {opening} a7-a8 clock {reply} claim:illegal", setup)[-1]
    assert (last["kept"], last["played"]) == (2 if opening else 0, ["a7a8q"])


def test_only_the_turn_before_the_last_touch_is_kept():
    turn = changes("a1 c1 d1")[-1]["turn"]
    assert (turn["before"]["touches"], "before" in turn["before"]) == (["a1", "c1"], False)


def essentials(game):
    def of(turn):
        names = set(turn.__struct_fields__) - {"before_last_touch", "board", "homes"}
        return turn and [turn.board.fen(), *(getattr(turn, name) for name in sorted(names))]

    before = game.turn.before_last_touch
    incidents = [
        (
            replace(each, turn=None),
            of(each.turn),
            game.plies[each.ply].earned,
            game.plies[each.ply].is_completed,
        )
        for each in game.incidents
    ]
    unpressed = game.clock and [
        *map(game.awaits_press, chess.COLORS),
        *(p.earned for p in game.plies[-1:]),
    ]
    rest = replace(game, turn=None, plies=None, incidents=None, offers=None)
    others = [getattr(rest, name) for name in rest.__struct_fields__]
    return of(game.turn), before and of(before), incidents, unpressed, game.standing_offer, others


@pytest.mark.parametrize("seeds", [range(n, n + 6) for n in range(200, 224, 6)], ids=str)
def test_every_state_comes_back_whole(seeds, monkeypatch):
    monkeypatch.setattr(
        "touchmove.laws.game.can_mate", lambda *_: MatingAnswer(Possibility.POSSIBLE)
    )
    for seed in seeds:
        steps = list(random_hall_steps(seed, length=25))
        stored = json.loads(
            json.dumps([states.make_change(before, after) for before, _, after, _ in steps])
        )
        for count, (_, _, after, _) in enumerate(steps, 1):
            assert essentials(states.restore(steps[0][0], stored[:count])) == essentials(after)


@pytest.mark.parametrize(
    "hand",
    [
        "offer:black a1",
        "offer:black a1 c1",
        "a1 offer:black c1",
        "a1 c1 d1 offer:black e1",
        "a1 c1 offer:black d1 e1",
        "a1 offer:black c1 offer",
        "offer:black a1 offer c1",
        "a1 offer c1",
        "e2-e4 offer clock a8",
        "e2-e4 clock offer:white e7-e5 clock a1",
        "offer:black e2-e4 clock e7-e5 clock a1",
    ],
)
@pytest.mark.parametrize("then", ["accident", "wave-away", "accident decline", "adjust:h1"])
def test_an_offer_that_a_touch_rejected_stands_again_as_it_would_have(hand, then):
    games = [TIMED.game(), states.restore(TIMED.game(), changes(hand))]
    for act in map(parse_act, hand.split()):
        games[0] = step(games[0], act)[0]
    for act in map(parse_act, then.split()):
        games = [step(game, act)[0] for game in games]
    assert games[0].standing_offer == games[1].standing_offer


@pytest.mark.parametrize(("press", "earned"), [("clock", 30), ("no-clock", 0)])
def test_an_incident_with_no_earned_key_earned_the_increment_if_it_was_completed(press, earned):
    stored = changes(f"arbiter:leave g1-g3 {press} e7-e5 clock")
    del stored[2]["incidents"][0]["earned"]
    assert states.restore(TIMED.game(), stored).plies[0].earned == earned
    assert states.restore(Setup().game(), stored).plies[0].earned == 0


INCIDENT = {
    "reason": "illegal-move",
    "ply": 0,
    "turn": {},
    "queening": None,
    "open": True,
    "completed": True,
    "why": [{"reason": "illegal-move", "white": True}],
}


@pytest.mark.parametrize(
    "change",
    [
        {"kept": 2, "played": []},
        {"kept": 1, "played": ["e7e4"]},
        {"kept": 1, "played": ["e4-e5"]},
        {"kept": 1, "played": ["e1-off"]},
        {"kept": 1, "played": ["a7-a5,clock"]},
        {"turn": {"touches": ["e4"]}},
        {"turn": {"knocked": ["e4-off"]}},
        {"turn": {"displaced": ["e7-d7"]}},
        {"turn": {"allowed": ["e7e5", "e2e4"]}},
        {"turn": {"declared": "e2e4"}},
        {"incidents": [INCIDENT | {"ply": 1}]},
        {"incidents": [INCIDENT | {"why": []}]},
        {"incidents": [INCIDENT | {"queening": "a7a8q"}]},
    ],
    ids=str,
)
def test_a_change_that_leads_to_no_game_is_damage(change):
    first = {"kept": 0, "played": ["g1-g3"], "incidents": [INCIDENT]}
    assert states.restore(Setup().game(), [first]).incidents
    with pytest.raises(lines.DAMAGE):
        states.restore(Setup().game(), [first, change])


def test_a_turn_may_name_every_piece_and_every_move():
    game = Game.start(chess.Board("7k/8/8/8/8/8/8/KR6 b"))
    turn = {"touches": ["a1", "b1", "h8"], "allowed": ["h8g8", "h8g7", "h8h7"]}
    assert states.restore(game, [{"turn": turn}]).allowed == game.allowed


def test_a_take_back_drops_all_from_its_ply_on():
    moves = tuple(map(chess.Move.from_uci, ["e2e4", "e7e5", "g1f3"]))
    entries = [*(Written(ply, str(ply)) for ply in range(4))]
    entries += [
        Noted(what, WHITE, ply, text=what)
        for ply in range(4)
        for what in ("comment", "premove", "adjourned")
    ]
    entries += [Event(parse_act("a1"), 0, ply, WHITE, ()) for ply in (0, 1, 1, 2, 3)]
    over = (Ruling(Reason.STALEMATE, WHITE),)
    history = History.restored(
        Setup(moves=moves), "2026-01-02T03:04:05", over, [*entries, TakeBack(2)]
    )
    assert (history.sheet, history.comments) == ({0: "0", 1: "1"}, {0: "comment", 1: "comment"})
    assert ([event.ply for event in history.events], history.setup.moves) == ([0, 1, 1], moves[:2])
    assert (history.opening, history.day_begun, history.game.outcome) == ((), "2026-01-02", None)
    history.enter(Event(parse_act("a1"), 0, 5, WHITE, ()))
    history.enter(TakeBack(4))
    assert [(event.ply, event.plies) for event in history.events] == [(0, 0), (1, 0), (1, 0)]


def test_each_event_keeps_the_regulations_of_its_moment():
    changed, event = Regulations(rook_first=True), Event(parse_act("a1"), 0, 0, WHITE, ())
    history = History.restored(
        Setup(),
        "",
        (),
        [event, Amended({"regulations": changed}), event, Amended({"regulations": Regulations()})],
    )
    assert [history.game_before(n).regulations.rook_first for n in range(4)] == [
        False,
        True,
        False,
        False,
    ]


@pytest.mark.parametrize(
    ("hand", "played"),
    [
        ("e2-e4", None),
        ("e2-e4 clock e7-e5 clock", "e7e5"),
        ("e2-e4 clock e7", None),
        ("e2-e4 clock g8-g6 clock claim:illegal", None),
        ("e2-e4 clock e7-e5 clock g1-f3 clock", "g1f3"),
    ],
)
def test_an_event_names_the_move_that_it_completed(hand, played):
    game = replace(TIMED, watched=False).game()
    for act in map(parse_act, hand.split()):
        before, game = game, step(game, act)[0]
    assert Event.between(before, game, act, 0, ()).played == (
        played and chess.Move.from_uci(played)
    )


@pytest.mark.parametrize("wooden", [False, True])
@pytest.mark.parametrize("computer", [None, WHITE, BLACK])
def test_who_sits_where(computer, wooden):
    seats = Setup(opponent=None if computer is None else Opponent(computer), wooden=wooden).seats
    person, lone = (
        Seat.BOARD if wooden else Seat.POINTER,
        None if computer is None else not computer,
    )
    assert [seats.white, seats.black] == [
        Seat.COMPUTER if c == computer else person for c in chess.COLORS
    ]
    assert (seats.lone_person, seats.share_pointer) == (lone, computer is None and not wooden)
    assert [seats.speaker(c) for c in chess.COLORS] == (
        [WHITE, BLACK] if lone is None else [lone, lone]
    )
    assert not Seats(Seat.POINTER, Seat.BOARD).share_pointer and Seats().share_pointer


@pytest.mark.parametrize(
    ("computer", "players", "near"),
    [
        (None, "", WHITE),
        (None, "Black", BLACK),
        (None, "White Black", WHITE),
        (WHITE, "", BLACK),
        (WHITE, "White", BLACK),
        (BLACK, "Black", WHITE),
    ],
)
def test_the_near_side_is_that_of_the_only_person_or_player(computer, players, near):
    opponent = None if computer is None else Opponent(computer)
    assert Setup(opponent=opponent, players=dict.fromkeys(players.split(), "7")).near_side == near


@pytest.mark.parametrize(
    ("tag", "name"), [(" An ", "An"), ("?", ""), (" ? ", ""), ("1st board", "1st board")]
)
def test_a_question_mark_is_no_name(tag, name):
    assert [Setup(tags={"Black": tag}).name(color) for color in chess.COLORS] == ["", name]
