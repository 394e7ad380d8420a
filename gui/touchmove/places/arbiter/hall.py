"""Follow the hall: the boards that need the arbiter, from a PGN that is being rewritten."""

import time
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication

from touchmove.floor.board import Board, Finding
from touchmove.floor.hall import LOOK_SECONDS, Hall
from touchmove.i18n import isolate, tr, trn
from touchmove.laws import Reason
from touchmove.places.arbiter.claim import ClaimPage
from touchmove.places.arbiter.irregularity import IrregularityPage
from touchmove.places.arbiter.parts import ClickList
from touchmove.places.arbiter.sheet_page import Proof
from touchmove.widgets import look
from touchmove.widgets.app import App, Place
from touchmove.widgets.background import Background
from touchmove.widgets.controls import button
from touchmove.widgets.file_dialog import file_dialog
from touchmove.widgets.labels import announce, plain_label, show_or_hide
from touchmove.widgets.layout import Grow, fill
from touchmove.widgets.pages import ColumnPage
from touchmove.wording.pieces import result_sign

_MOST_WARNINGS = 3


class Follower(QObject):
    """It belongs to the window, so it goes on under any page and in any language."""

    changed = Signal()

    def __init__(self, window: QObject) -> None:
        super().__init__(window)
        self._window = window
        # The common worker may be seconds deep in a search for a mate.
        self._worker, self._work = ThreadPoolExecutor(1), Background(self)
        self._timer = QTimer(self, singleShot=True, interval=int(1000 * LOOK_SECONDS))
        self._timer.timeout.connect(self._look)
        self._work.done.connect(self._on_look)
        self.follow(None)

    def follow(self, hall: Hall | None) -> None:
        self.hall = hall
        # The findings whose proof he has opened, each after its board's title.
        self.seen: set[tuple[str, Finding]] = set()
        self._shown: object = None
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
        calls = [(board, found) for board, found in work.result() if board.calls(found)]
        # A change of language brings a new app.
        if calls and (app := self._window.findChild(App)):
            board, found = calls[-1]
            QApplication.alert(app.window)
            if app.settings.current.sound:
                QApplication.beep()
            # The list says it already, and a notice would move it from under the pointer.
            is_listed = isinstance(app.current_page, HallPage)
            tell = partial(announce, app.window) if is_listed else app.tell
            tell(f"{board.heading(found)} · {found.words}")
        if self._shown != (now := (self.hall.boards, self.hall.trouble, self.hall.written)):
            self._shown = now
            self.changed.emit()


class HallPage(ColumnPage):
    def __init__(self, place: Place) -> None:
        self._place, app = place, place.app
        super().__init__(tr("Follow the hall"), app.show_home)
        self._follower = app.window.findChild(Follower) or Follower(app.window)
        choose = partial(file_dialog, self, app.settings, tr("Follow the hall"), self.open_path)
        self.open = button(tr("Open…"), lambda: choose().open())
        self.stop = button(tr("Stop following"), partial(self._follower.follow, None), "flat")
        self.status, self.warnings = plain_label(), plain_label(tone="fault")
        self.calm = plain_label(tr("No board needs you."), role="heading")
        self.list = ClickList(tr("Follow the hall"), self._show_proof)
        fill(self.heading, self.stop, self.open)
        fill(self.column, self.status, self.warnings, self.calm, Grow(self.list, 100), Grow(None))
        self._follower.changed.connect(self._show)
        self._show()

    def open_path(self, path: Path) -> None:
        self._follower.follow(Hall(path, self._place.app.settings.current.letters))

    def _show(self) -> None:
        hall, seen = self._follower.hall, self._follower.seen
        boards = (hall and hall.boards) or []
        self.status.setText(_status(hall))
        show_or_hide(self.warnings, "\n".join(hall.warnings[:_MOST_WARNINGS] if hall else ()))
        self.stop.setVisible(bool(hall))
        look.set_role(self.open, "" if hall else "primary")
        latest = [(board, board.findings[-1]) for board in boards if board.findings]
        # A new call must not be out of sight, below those that he has opened or need only know of.
        latest.sort(key=lambda row: (not row[0].calls(row[1]), (row[0].title, row[1]) in seen))
        self._rows, calls = latest, [(b, found) for b, found in latest if b.calls(found)]
        self.list.show_rows((b.heading(found), _words(b, found)) for b, found in self._rows)
        self.calm.setVisible(bool(boards) and not calls)
        bold = self.font()
        bold.setBold(True)
        for index in range(sum((board.title, found) not in seen for board, found in calls)):
            self.list.item(index).setFont(bold)
            self.list.item(index).setForeground(QColor(look.colours().fault))

    def _show_proof(self, index: int) -> None:
        (board, found), place = self._rows[index], self._place
        self._follower.seen.add((board.title, found))
        text = board.sheet.text.strip() if board.sheet else ""
        proof = Proof(board.title, text, found.ply, lambda: place.show_page(HallPage(place)))
        page = IrregularityPage if found.reason is Reason.ILLEGAL_MOVE else ClaimPage
        place.show_page(page(place.app, proof))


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
