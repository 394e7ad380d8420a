"""The notation of acts, and the values that the laws and the record are made of."""

import importlib
import pkgutil

import chess
import pytest
from chess import A1, BLACK, E7, E8, G1, KNIGHT, QUEEN, WHITE
from msgspec import Struct

from support import TESTS
from touchmove import laws, record
from touchmove.i18n import InputError
from touchmove.laws import Conditions, Reading, acts
from touchmove.record.setup import Setup


@pytest.mark.parametrize(
    ("text", "act"),
    [
        ("a1", acts.Touch(A1)),
        ("adjust:a1", acts.Adjust(A1, None)),
        ("adjust:a1:white", acts.Adjust(A1, WHITE)),
        ("adjust:a1:black", acts.Adjust(A1, BLACK)),
        ("knock:g1", acts.Knock(G1, None, None)),
        ("knock:g1-a1", acts.Knock(G1, A1, None)),
        ("knock:g1:black", acts.Knock(G1, None, BLACK)),
        ("knock:g1-a1:white", acts.Knock(G1, A1, WHITE)),
        ("e8=N", acts.NewPiece(E8, KNIGHT)),
        ("e7-off", acts.Put(E7, None, None)),
        ("e7-a1", acts.Put(E7, A1, None)),
        ("e7-e8=Q", acts.Put(E7, E8, QUEEN)),
        ("clock", acts.PressClock(None, other_hand=False)),
        ("clock:other-hand", acts.PressClock(None, other_hand=True)),
        ("clock:black", acts.PressClock(BLACK, other_hand=False)),
        ("pause", acts.Pause(has_reason=True, color=None)),
        ("pause:white", acts.Pause(has_reason=True, color=WHITE)),
        ("pause:no-reason", acts.Pause(has_reason=False, color=None)),
        ("pause:no-reason:black", acts.Pause(has_reason=False, color=BLACK)),
        ("wait:100", acts.Wait(100)),
        ("wait:0.125", acts.Wait(0.125)),
        ("claim:draw:e7e8n", acts.ClaimDraw(chess.Move(E7, E8, KNIGHT))),
        ("arbiter:add:white:5", acts.AddTime(WHITE, 5)),
        ("arbiter:set:black:7.5", acts.SetTime(BLACK, 7.5)),
        ("late:white:9", acts.Arrive(WHITE, 9)),
        ("late:black:9:excused", acts.Arrive(BLACK, 9, excused=True)),
        ("score:behind:white:4", acts.SheetBehind(WHITE, 4)),
        ("score:behind:black:2", acts.SheetBehind(BLACK, 2)),
    ],
)
def test_the_notation_of_an_act(text, act):
    assert (acts.parse_act(f" {text.upper()} "), acts.make_act(act)) == (act, text)


@pytest.mark.parametrize(("text", "quoted"), [("x\ty", "x\\ty"), ("z" * 99, "z" * 40)])
def test_what_is_no_act_is_quoted_briefly(text, quoted):
    with pytest.raises(InputError) as raised:
        acts.parse_act(text)
    assert f"“{quoted}”" in str(raised.value)


def test_every_value_is_frozen():
    """States are shared between a game, its history and other threads."""
    changing = {"Roamer"}
    for package in laws, record:
        for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            for kind in vars(importlib.import_module(found.name)).values():
                is_value = (
                    isinstance(kind, type) and issubclass(kind, Struct) and kind is not Struct
                )
                is_row = found.name.endswith(".format")
                if is_value and not is_row and kind.__name__ not in changing:
                    assert kind.__struct_config__.frozen, kind


@pytest.mark.parametrize("kind", [Conditions, Setup])
def test_a_set_up_is_given_by_name_and_is_guided_and_watched_unless_stated(kind):
    with pytest.raises(TypeError):
        kind(None)
    game = kind().game()
    assert (kind().tournament, game.watched, game.offences, game.clock) == (
        False,
        True,
        (0, 0),
        None,
    )


def test_the_readings_have_the_numbers_of_the_rules_page():
    page = (TESTS.parent / "docs/rules.md").read_text(encoding="utf-8").partition("## Readings")[2]
    cells = (line.split()[1] for line in page.splitlines() if line.startswith("| "))
    assert [*Reading.__members__.values()] == [0, *(int(cell) for cell in cells if cell.isdigit())]
