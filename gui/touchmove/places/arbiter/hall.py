"""Follow the hall: the boards that need the arbiter, from a PGN that is being rewritten."""

import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QColor

from touchmove.floor.board import Board, Finding
from touchmove.floor.hall import LOOK_SECONDS, Hall
from touchmove.i18n import isolate, tr, trn
from touchmove.places.arbiter.parts import ClickList
from touchmove.widgets import look
from touchmove.widgets.app import App
from touchmove.widgets.background import Background
from touchmove.widgets.controls import button
from touchmove.widgets.file_dialog import file_dialog
from touchmove.widgets.labels import plain_label, show_or_hide
from touchmove.widgets.layout import Grow, fill
from touchmove.widgets.pages import ColumnPage
from touchmove.wording.pieces import result_sign

_MOST_WARNINGS = 3


class Follower(QObject):
    """It belongs to the window, so it goes on under any page and in any language."""

    changed = Signal()
    # With a sentence about a board that needs him.
    called = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.hall: Hall | None = None
        # The findings whose proof he has opened, each after its board's title.
        self.seen: set[tuple[str, Finding]] = set()
        self._shown: object = None
        # The common worker may be seconds deep in a search for a mate.
        self._worker, self._work = ThreadPoolExecutor(1), Background(self)
        self._timer = QTimer(self, singleShot=True, interval=int(1000 * LOOK_SECONDS))
        self._timer.timeout.connect(self._look)
        self._work.done.connect(self._on_look)

    def follow(self, hall: Hall | None) -> None:
        self.hall, self.seen, self._shown = hall, set(), None
        self._timer.stop()
        self._work.cancel()
        self._look()
        self.changed.emit()

    def _look(self) -> None:
        if self.hall:
            self._work.follow(self._worker.submit(partial(list, self.hall.look())))

    def _on_look(self, work: Future[list[tuple[Board, Finding]]]) -> None:
        assert self.hall
        self._timer.start()
        if calls := [(board, found) for board, found in work.result() if board.calls(found)]:
            board, found = calls[-1]
            self.called.emit(f"{tr('Needs you')} · {board.title} · {found.words}")
        if self._shown != (now := (self.hall.boards, self.hall.trouble, self.hall.written)):
            self._shown = now
            self.changed.emit()


class HallPage(ColumnPage):
    def __init__(
        self, app: App, follower: Follower, show_proof: Callable[[Board, Finding], None]
    ) -> None:
        super().__init__(tr("Follow the hall"), app.show_home)
        self._app, self._follower, self._show_proof = app, follower, show_proof
        self.open = button(tr("Open…"), self._ask_for_file)
        self.stop = button(tr("Stop following"), partial(follower.follow, None), "flat")
        self.status, self.warnings = plain_label(), plain_label(tone="fault")
        fill(self.heading, self.stop, self.open)
        fill(self.column, self.status, self.warnings)
        # These three are by whether the boards call for him.
        self.rows: dict[bool, list[tuple[Board, Finding]]] = {}
        self.lists, self._captions = {}, {}
        # Translators: two lists of boards. He must go to the first, and need only know of the rest.
        for calls, name in (True, tr("Needs you")), (False, tr("Noted")):
            self.lists[calls] = ClickList(name, partial(self._open_row, calls))
            self._captions[calls] = plain_label(name, role="heading")
            fill(self.column, self._captions[calls], Grow(self.lists[calls], 200 if calls else 100))
        fill(self.column, Grow(None))
        follower.changed.connect(self._show)
        self._show()

    def open_path(self, path: Path) -> None:
        self._follower.follow(Hall(path, self._app.settings.current.letters))

    def _ask_for_file(self) -> None:
        file_dialog(self, self._app.settings, tr("Follow the hall"), self.open_path).open()

    def _show(self) -> None:
        hall = self._follower.hall
        boards = (hall and hall.boards) or []
        self.status.setText(_status(hall))
        show_or_hide(self.warnings, "\n".join(hall.warnings[:_MOST_WARNINGS] if hall else ()))
        self.stop.setVisible(bool(hall))
        look.set_role(self.open, "" if hall else "primary")
        latest = [(board, board.findings[-1]) for board in boards if board.findings]
        # A new call must not be out of sight, below those that he has opened.
        latest.sort(key=lambda row: (row[0].title, row[1]) in self._follower.seen)
        for calls, view in self.lists.items():
            self.rows[calls] = [(b, found) for b, found in latest if b.calls(found) == calls]
            view.show_rows((board.title, _words(board, found)) for board, found in self.rows[calls])
        self._captions[True].setText(
            tr("Needs you") if self.rows[True] else tr("No board needs you.")
        )
        self._captions[True].setVisible(bool(boards))
        self._captions[False].setVisible(bool(self.rows[False]))
        bold = self.font()
        bold.setBold(True)
        for index, (board, found) in enumerate(self.rows[True]):
            if (board.title, found) not in self._follower.seen:
                self.lists[True].item(index).setFont(bold)
                self.lists[True].item(index).setForeground(QColor(look.colours().fault))

    def _open_row(self, calls: bool, index: int) -> None:
        board, found = self.rows[calls][index]
        self._follower.seen.add((board.title, found))
        self._show_proof(board, found)


def _words(board: Board, found: Finding) -> str:
    result = tr("Result: {result}", result=result_sign(board.result))
    return found.words if board.result == "*" else f"{found.words} · {result}"


def _status(hall: Hall | None) -> str:
    if hall is None:
        return tr(
            "Open the PGN that DGT LiveChess or a broadcast keeps writing on this computer. "
            "Touchmove only reads it, and tells you which boards need you."
        )
    if hall.boards is None:
        return tr("Reading the file")
    playing = sum(board.result == "*" for board in hall.boards)
    games = trn("{n} game", "{n} games", len(hall.boards))
    parts = isolate(hall.path.name), games, tr("Still playing: {count}", count=playing)
    written = time.strftime("%H:%M:%S", time.localtime(hall.written))
    return " · ".join([*parts, tr("Last written at {time}", time=written)])
