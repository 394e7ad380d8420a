"""The review, through the window."""

import chess
from PySide6.QtCore import Qt

from fake_engine import needs_stockfish
from touchmove.laws import Reason
from touchmove.laws.acts import Resign
from touchmove.places.play import review
from touchmove.players.progress import StoredTally
from touchmove.players.store import the_players
from touchmove.record.setup import Opponent
from touchmove.widgets.review_progress import record_habits
from touchmove.wording.review import Habit

LEFT = Qt.MouseButton.LeftButton


def test_habits_come_worst_first_and_a_mistake_is_replayed_and_made_a_lesson(
    table, qtbot, monkeypatch
):
    monkeypatch.setattr(review, "_READING_MS", 0)
    table.set_up(tournament=True, clock="5")
    table.play("e2e4")
    table.lift_and_replace("g8")
    table.play("e7e5")
    table.play("g8f6", "d2d5", "d2d4")
    table.shell.play.review()
    page = table.shell.current_page
    assert table.controller.paused
    assert list(page.habits) == [Habit.LEGAL, Habit.TOUCH]
    assert page.card.reason.text().endswith("It gave the opponent 1 minute.")
    assert page.card.decision.text() == "Illegal move"

    qtbot.mouseClick(page.moves.button(1), LEFT)
    qtbot.mouseClick(page.stepper.back, LEFT)
    assert "The position before" in page.caption.text()
    qtbot.mouseClick(page.stepper.forward, LEFT)
    assert page.replay.sprite.place == chess.G8
    assert "touches the knight on g8" in page.caption.text()
    qtbot.mouseClick(page.again, LEFT)
    qtbot.waitUntil(lambda: not page.replay.is_acting, timeout=30_000)
    assert "presses the clock" in page.caption.text()
    assert chess.E7 in page.view.picture.pieces
    qtbot.mouseClick(page.stepper.back, LEFT)
    assert chess.E5 in page.view.picture.pieces
    asked = []
    with monkeypatch.context() as patch:
        patch.setattr(table.shell, "request", asked.append)
        qtbot.mouseClick(page.lesson, LEFT)
    assert table.controller.events[asked[0].event_index].rulings[0].reason is Reason.BREACH_SEEN

    table.key(Qt.Key.Key_Escape)
    assert table.shell.is_on_board
    assert table.sans == ["e4", "Nf6", "d4"]


@needs_stockfish
def test_the_engine_says_what_a_touch_cost(table, qtbot, monkeypatch):
    # On a busy machine the usual time is too short to see the loss.
    monkeypatch.setattr("touchmove.places.play.review._SECONDS", 2)
    table.set_up("r3k3/1p6/8/4p3/3N4/8/PP4PP/R5K1 w - - 0 20", tournament=True)
    table.lift_and_replace("h2")
    table.play("d4f3")
    table.play("h2h3")
    table.controller.act(Resign(chess.WHITE))
    table.key(Qt.Key.Key_R, Qt.KeyboardModifier.ControlModifier)
    card = table.shell.current_page.card
    qtbot.waitUntil(lambda: "You had to" in card.reason.text(), timeout=60_000)
    assert card.reason.text().endswith("You had to move the pawn on h2. That lost a knight.")


def test_a_finished_game_counts_once_towards_the_players_habits(table):
    fen = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
    table.set_up(fen, tournament=True, opponent=Opponent(chess.BLACK))
    table.drag("a1", "b2")
    table.drag("b2", "a8")
    for _ in range(2):
        record_habits(table.live)
    (game,) = the_players().current.games.values()
    assert (game.habits["legal"], game.habits["touch"]) == (StoredTally(0, 1), StoredTally(1, 1))


def test_a_clean_game_says_so(table):
    table.play("e2e4")
    table.key(Qt.Key.Key_R, Qt.KeyboardModifier.ControlModifier)
    assert "Nothing" in table.shell.current_page.summary.text()


def test_drill_this_opens_the_habits_drill(table, qtbot):
    table.set_up("r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1")
    table.drag("e1", "h1")
    table.key(Qt.Key.Key_R, Qt.KeyboardModifier.ControlModifier)
    qtbot.mouseClick(table.shell.current_page.drills[Habit.KING_ON_ROOK], LEFT)
    assert table.shell.place_name == "train"
    assert table.shell.current_page is not table.shell.place.home
