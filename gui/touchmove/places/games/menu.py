"""The File menu, and drops on the window. What an item needs is imported when it is chosen."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QAction, QDropEvent, QGuiApplication

from touchmove.i18n import tr
from touchmove.widgets.app import App, ShowPage
from touchmove.widgets.pages import BoardPage

if TYPE_CHECKING:
    from touchmove.places.games.exporter import Exporter
    from touchmove.places.games.saver import Saver


class FileMenu(QObject):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._app = app
        self._for_a_game: list[QAction] = []
        menu, add, export = app.menus["file"], self._add, self._exporter
        app.add_action("file", tr("&Open…"), partial(choose_file, app), "Ctrl+O")
        self._for_the_lists = (
            add(tr("P&aste a game or position"), partial(paste, app), "Ctrl+V"),
            add(tr("Set &up a position…"), partial(set_up, app), "Ctrl+U"),
        )
        add(tr("Chec&k this game…"), self._check, "Ctrl+K")
        menu.addSeparator()
        add(tr("&Save"), lambda: self.saver().save(), "Ctrl+S")
        add(tr("Sa&ve as…"), lambda: self.saver().save_as(), "Ctrl+Shift+S")
        menu.addSeparator()
        add(tr("&Copy the position (FEN)"), lambda: export().copy_fen(), "Ctrl+C")
        add(tr("Copy the ga&me (PGN)"), lambda: export().copy_pgn(), "Ctrl+Shift+C")
        add(tr("Copy the &diagram"), lambda: export().copy_diagram())
        add(tr("Export the diagram as P&NG…"), lambda: export().export_png())
        add(tr("E&xport the diagram as SVG…"), lambda: export().export_svg())
        menu.addSeparator()
        add(tr("&Print the scoresheet…"), lambda: export().print_scoresheet(), "Ctrl+P")
        add(tr("&Export the scoresheet as PDF…"), lambda: export().export_pdf())

        app.page_changed.connect(self._refresh)
        self._refresh()
        app.window.setAcceptDrops(True)

    def saver(self) -> "Saver":
        from touchmove.places.games.saver import saver_of

        return saver_of(self._app)

    def open_path(self, path: Path, letters: str = "") -> None:
        from touchmove.places.games.opener import open_path

        open_path(self._app, path, letters)

    def take_drop(self, event: QDropEvent) -> None:
        """Also for the drag's entering and moving."""
        from touchmove.places.games.opener import dropped, open_dropped

        if event.mimeData().hasUrls() or event.mimeData().hasText():
            # A move would have the other program delete its text or its file.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            if event.type() == QEvent.Type.Drop:
                what = dropped(event.mimeData())
                # The other program waits until the drop is answered.
                QTimer.singleShot(0, self, lambda: open_dropped(self._app, what))

    def _add(self, text: str, slot: Callable[[], object], keys: str = "") -> QAction:
        self._for_a_game.append(self._app.add_action("file", text, slot, keys))
        return self._for_a_game[-1]

    def _exporter(self) -> "Exporter":
        from touchmove.places.games.exporter import Exporter

        return Exporter(self._app)

    def _refresh(self) -> None:
        app = self._app
        in_games = app.place_name == "games"
        is_reading = in_games and isinstance(app.current_page, BoardPage)
        for action in self._for_a_game:
            action.setEnabled(app.is_on_board or is_reading)
        for action in self._for_the_lists:
            action.setEnabled(app.is_on_board or in_games)

    def _check(self) -> None:
        page = "report on the game in play" if self._app.is_on_board else "report"
        self._app.request(ShowPage("games", page))


def choose_file(app: App) -> None:
    from touchmove.places.games import opener, parts

    parts.ask_to_open(app, partial(opener.open_path, app))


def paste(app: App) -> None:
    from touchmove.places.games.opener import dropped, open_dropped

    open_dropped(app, dropped(QGuiApplication.clipboard().mimeData()))


def set_up(app: App) -> None:
    """Starting from the position on show."""
    from touchmove.places.games import on_show, opener

    shown = on_show.on_show(app)
    opener.set_up(app, shown.board, flipped=shown.view.flipped)
