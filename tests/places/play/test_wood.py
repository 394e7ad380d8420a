import subprocess
import sys

import chess
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from pupil import open_drills
from touchmove.laws import Reason
from touchmove.laws.acts import Resign
from touchmove.play.picture import Sign
from touchmove.questions.move import MoveQuestion
from touchmove.record.setup import Opponent
from touchmove.widgets.wood import ConnectDialog, Connection
from touchmove.wood import ports
from touchmove.wood.reading import differing
from wood.emulator import CASTLING, Emulator, inhibitor  # noqa: F401

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it has no pseudo-terminals")


def connection_of(shell):
    return shell.only_child(Connection)


class Owner:
    """Somebody with a DGT board beside the window."""

    def __init__(self, table, qtbot):
        self.table, self.qtbot, self.boards = table, qtbot, []

    def click(self, widget):
        assert widget.isVisible()
        self.qtbot.mouseClick(widget, Qt.MouseButton.LeftButton)

    def until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=15000)

    def choose(self, path):
        dialog = QApplication.activeModalWidget()
        assert isinstance(dialog, ConnectDialog)
        dialog.port.lineEdit().clear()
        self.qtbot.keyClicks(dialog.port.lineEdit(), path)
        self.click(dialog.go)
        return dialog

    def open_dialog(self):
        menu = self.table.shell.menus["game"]
        next(a for a in menu.actions() if a.text() == "Connect a &board…").trigger()

    def plug_in(self, fen, **how):
        self.boards.append(board := Emulator(fen, **how))
        self.choose(board.path)
        self.until(lambda: connection_of(self.table.shell).is_connected)
        self.table.window.activateWindow()
        self.until(self.table.window.isActiveWindow)
        return board

    def connect(self, fen=chess.STARTING_FEN, **how):
        self.open_dialog()
        board = self.plug_in(fen, **how)
        # The clock's first report comes just after the squares.
        self.until(lambda: self.card.seat.watcher and self.card.seat.watcher.has_lever)
        return board

    @property
    def card(self):
        return self.table.shell.play.watch_wood()

    def reads(self, words):
        labels = self.card.decision, self.card.reason, self.card.request
        self.until(lambda: words in " ".join(w for label in labels for w in label.text().split()))


@pytest.fixture
def owner(table, qtbot, monkeypatch):
    monkeypatch.setattr(ports, "_chessnuts", list)
    monkeypatch.setattr(ports.list_ports, "comports", list)
    yield (owner := Owner(table, qtbot))
    connection_of(table.shell).close()
    for board in owner.boards:
        board.close()


def test_lifting_a_real_rook_forfeits_castling_until_it_is_waved_away(table, owner):
    table.set_up(CASTLING)
    board = owner.connect(CASTLING, turned=True)
    board.play("h1.")
    owner.reads("You lifted")
    assert table.game.allowed == {chess.Move.from_uci("h1f1"), chess.Move.from_uci("h1g1")}
    table.key(Qt.Key.Key_W)
    assert table.controller.events[-1].rulings[0].reason is Reason.WAVED_AWAY
    board.play("h1R e1. g1K h1. f1R clock")
    owner.until(lambda: table.sans == ["O-O"])


def test_a_breach_is_announced_and_claimed_and_the_wood_put_back(table, owner):
    table.set_up(CASTLING, tournament=True, clock="5", watched=False)
    board = owner.connect(CASTLING)
    assert "Space" not in owner.card.reason.text()
    board.play("h1. f1R e1. g1K clock")
    owner.reads("Touch-move was broken. The rook came before the king")
    table.key(Qt.Key.Key_C)
    owner.reads("e1 f1 g1 h1")
    assert set(table.marked(Sign.CULPRIT)) == {"e1", "f1", "g1", "h1"}
    assert table.controller.paused
    board.play("g1. e1K f1. h1R")
    owner.until(lambda: not table.controller.paused)
    assert not table.marked(Sign.CULPRIT)


def test_a_watching_arbiter_steps_in_and_a_misread_lift_is_still_waved_away(table, owner):
    table.set_up(CASTLING, tournament=True, clock="5")
    owner.connect(CASTLING).play("h1. f1R e1. g1K clock")
    owner.reads("e1 f1 g1 h1")
    assert table.controller.paused and not owner.card.claim.isVisible()
    owner.click(owner.card.wave)
    owner.until(lambda: table.sans == ["O-O"] and not table.marked(Sign.CULPRIT))
    assert table.controller.clock_runs and table.game.clock.running == chess.BLACK


def test_space_is_the_clock_and_the_computers_move_is_no_touch(table, owner):
    table.set_up(tournament=True, opponent=Opponent(chess.BLACK))
    board = owner.connect()
    board.play("e2. e4P")
    owner.until(lambda: table.game.turn.made)
    table.press_clock()
    owner.until(lambda: len(table.game.plies) == 2)
    owner.reads(f"Make the computer’s move: {table.sans[1]}")
    wanted = owner.card.seat.watcher.wanted
    squares = differing(wanted, "".join(board.pieces))
    board.play(" ".join(chess.square_name(square) + wanted[square] for square in squares))
    owner.reads("White to move")
    assert table.game.turn.touches == ()


def test_a_pulled_cable_pauses_the_game_and_the_mouse_can_finish_it(table, owner):
    table.set_up(tournament=True, clock="5")
    board = owner.connect().play("e2. e4P clock")
    owner.until(lambda: table.sans == ["e4"])
    board.close()
    owner.reads("disconnected")
    assert table.controller.paused and not table.shell.play.game_menu.resume.isVisible()
    table.key(Qt.Key.Key_P)
    owner.until(lambda: table.controller.paused)
    owner.click(owner.card.board)
    owner.click(QApplication.activeModalWidget().leave)
    assert not owner.card.isVisible() and table.controller.press_by is None
    table.drag("e7", "e5")
    assert table.piece_on("e5") == "p"


def test_a_change_of_language_lets_the_board_go_and_leaves_the_game_to_the_mouse(table, owner):
    table.set_up(tournament=True)
    owner.connect().play("e2. e4P clock")
    owner.until(lambda: table.sans == ["e4"])
    left = []
    table.shell.closing.connect(lambda: left.append(table.controller.may_point))
    table.window.settings.update(language="vi")
    owner.until(lambda: left)
    assert left == [True] and table.sans == ["e4"]


@pytest.mark.parametrize("width", [1024, 1170])
def test_a_long_ruling_is_large_and_whole_and_makes_way_for_a_call(table, owner, width):
    table.window.resize(width, 700)
    table.set_up(CASTLING, tournament=True, clock="5", watched=False)
    owner.connect(CASTLING).play("h1. f1R e1. g1K clock")
    owner.reads("Touch-move was broken.")
    table.key(Qt.Key.Key_C)
    owner.reads("e1 f1 g1 h1")
    owner.qtbot.wait(50)
    for label in owner.card.decision, owner.card.reason, owner.card.request:
        assert label.height() >= label.heightForWidth(label.width())
    assert owner.card.decision.font().pixelSize() >= 29
    assert owner.card.wave.visibleRegion().boundingRect() == owner.card.wave.rect()
    assert not table.shell.play.panels.shelf.verticalScrollBar().maximum()
    menu = table.shell.play.arbiter_menu
    menu.call.trigger()
    owner.until(lambda: menu.call_card.isVisible() and not owner.card.isVisible())
    owner.qtbot.keyClick(menu.call_card, Qt.Key.Key_Escape)
    owner.until(owner.card.isVisible)


def test_a_wooden_game_that_is_over_leaves_no_board_behind(table):
    table.live.set_wooden(True)
    table.controller.act(Resign(chess.WHITE))
    table.live.set_wooden(False)
    table.live.play_again()
    table.drag("e2", "e4")
    assert table.piece_on("e4") == "P"


def test_a_finished_game_stays_wooden_and_the_next_is_the_mouses(table, owner):
    table.set_up(tournament=True)
    board = owner.connect().play("a2. a3P clock")
    owner.until(lambda: table.sans == ["a3"])
    board.play("e1. e8. d5K e4k")
    owner.until(lambda: table.game.outcome)
    owner.open_dialog()
    owner.click(QApplication.activeModalWidget().leave)
    assert table.controller.setup.wooden
    table.live.play_again()
    assert table.controller.may_point


@pytest.mark.parametrize(
    ("hands", "is_right"),
    [("e1. g1K h1. f1R", True), ("h1. f1R e1. g1K", False), ("e1. e3K", False)],
)
def test_a_castling_drill_on_the_wood(table, owner, hands, is_right):
    pupil = open_drills(table)
    pupil.ask(MoveQuestion, CASTLING, chess.Move.from_uci("e1g1"))
    owner.click(pupil.page.use_wood)
    board = owner.plug_in(CASTLING.replace("PPPPPPPP", "1PPPPPPP"))
    strip = pupil.page.wood
    owner.until(lambda: "a2" in strip.words.text() and strip.seat.watcher.has_lever)
    assert pupil.marked(Sign.CULPRIT) == {"a2"}
    board.play(f"a2P {hands} clock")
    owner.until(lambda: pupil.page.verdict)
    assert (pupil.panel.outcome.decision.text() == "Right.") is is_right


def test_a_wrong_port_is_explained_in_the_dialog(table, owner, tmp_path):
    owner.open_dialog()
    dialog = owner.choose(str(tmp_path / "absent"))
    owner.until(lambda: "There is no port" in dialog.message.text())
    assert not table.controller.setup.wooden
    assert not table.window.settings.recall("board_port", "")
    dialog.reject()


def test_a_ports_name_has_a_limit(table, owner):
    owner.open_dialog()
    dialog = QApplication.activeModalWidget()
    dialog.port.lineEdit().insert("x" * 100_000)
    assert len(dialog.port.currentText()) == 500
    dialog.reject()


def test_impossible_times_in_the_settings_are_brought_within_bounds(table, owner):
    table.window.settings.update(slide_ms=10**30, noise_ms=-1)
    owner.open_dialog()
    dialog = QApplication.activeModalWidget()
    assert (dialog.slide.value(), dialog.noise.value()) == (5000, 100)
    dialog.reject()


def test_nothing_of_the_wood_is_loaded_with_the_window():
    code = (
        "import sys, touchmove.app.application, touchmove.places.play.place;"
        "print([name for name in sys.modules if 'wood' in name or name in ('serial', 'hidraw')])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_a_board_that_falls_silent_stops_the_clock_until_it_answers(owner, table):
    table.set_up(tournament=True, clock="5")
    board = owner.connect()
    board.play("e2. e4P clock")
    owner.until(lambda: table.sans == ["e4"] and table.controller.clock_runs)
    board.answers = False
    owner.reads("stopped answering")
    assert not table.controller.clock_runs
    board.answers = True
    owner.until(lambda: table.controller.clock_runs)
    board.play("e7. e5p clock")
    owner.until(lambda: table.sans == ["e4", "e5"])
