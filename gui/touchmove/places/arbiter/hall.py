"""Follow the hall: the boards that need the arbiter, from a PGN that is being rewritten."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QListWidgetItem

from touchmove.floor.hall import LOOK_SECONDS, Board, Finding, Hall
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
        # The numbers of the games whose proof he has opened, each with its finding.
        self.seen: set[tuple[int, Finding]] = set()
        self._shown: object = None
        # The common worker may be seconds deep in a search for a mate.
        self._worker, self._work = ThreadPoolExecutor(1), Background(self)
        self._timer = QTimer(self, singleShot=True, interval=int(1000 * LOOK_SECONDS))
        self._timer.timeout.connect(self._look)
        self._work.done.connect(self._on_look)

    def follow(self, hall: Hall | None) -> None:
        self.hall, self.seen = hall, set()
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
        if self._shown != (now := (self.hall.boards, self.hall.trouble)):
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
        # Each is by whether the boards call for him.
        self.rows: dict[bool, list[tuple[Board, Finding]]] = {True: [], False: []}
        self.lists, self._captions = {}, {}
        for calls, name in (True, tr("Needs you")), (False, tr("Noted")):
            self.lists[calls] = ClickList(name, partial(self._open_row, calls))
            self._captions[calls] = plain_label(name, role="heading")
            fill(self.column, self._captions[calls], Grow(self.lists[calls], 100))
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
        for calls, view in self.lists.items():
            self.rows[calls] = [(b, found) for b, found in latest if b.calls(found) == calls]
            texts = [_row_text(board, found) for board, found in self.rows[calls]]
            if texts != [view.item(index).text() for index in range(view.count())]:
                self._list(calls, texts)
            view.setVisible(bool(hall))
            self._captions[calls].setVisible(bool(hall))

    def _list(self, calls: bool, texts: list[str]) -> None:
        view = self.lists[calls]
        scrolled, bold = view.verticalScrollBar().value(), view.font()
        bold.setBold(True)
        view.clear()
        for text, (board, found) in zip(texts, self.rows[calls], strict=True):
            item = QListWidgetItem(text, view)
            if calls and (board.number, found) not in self._follower.seen:
                item.setFont(bold)
                item.setForeground(QColor(look.colours().fault))
        view.verticalScrollBar().setValue(scrolled)

    def _open_row(self, calls: bool, index: int) -> None:
        board, found = self.rows[calls][index]
        self._follower.seen.add((board.number, found))
        self._show_proof(board, found)


def _row_text(board: Board, found: Finding) -> str:
    result = "" if board.result == "*" else f" · {isolate(result_sign(board.result))}"
    return f"{board.title}{result}\n{found.words}"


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
    return f"{isolate(hall.path.name)} · {games} · {tr('Still playing: {count}', count=playing)}"
