"""The File menu. What an item needs is imported when it is chosen."""

from functools import partial
from importlib import import_module

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction

from touchmove.i18n import tr
from touchmove.widgets.app import App
from touchmove.widgets.pages import BoardPage


def run(app: App, function: str, *arguments: object) -> None:
    """Import a function of this package, such as "opener:paste", and call it with the app."""
    module, name = function.split(":")
    getattr(import_module(f"touchmove.places.games.{module}"), name)(app, *arguments)


class FileMenu(QObject):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._app, menu = app, app.menus["file"]
        self._for_a_game: list[QAction] = []
        app.add_action("file", tr("&Open…"), partial(run, app, "opener:choose_file"), "Ctrl+O")
        add = self._add
        self._for_the_lists = (
            add(tr("P&aste a game or position"), "opener:paste", "Ctrl+V"),
            add(tr("Set &up a position…"), "opener:set_up", "Ctrl+U"),
        )
        add(tr("Chec&k this game…"), "game_page:check", "Ctrl+K")
        menu.addSeparator()
        add(tr("&Save"), "saver:save", "Ctrl+S")
        add(tr("Sa&ve as…"), "saver:save_as", "Ctrl+Shift+S")
        menu.addSeparator()
        add(tr("&Copy the position (FEN)"), "exporter:copy_fen", "Ctrl+C")
        add(tr("Copy the ga&me (PGN)"), "exporter:copy_pgn", "Ctrl+Shift+C")
        add(tr("Copy the &diagram"), "exporter:copy_diagram")
        add(tr("Export the diagram as P&NG…"), "exporter:export_png")
        add(tr("E&xport the diagram as SVG…"), "exporter:export_svg")
        menu.addSeparator()
        add(tr("&Print the scoresheet…"), "exporter:print_scoresheet", "Ctrl+P")
        add(tr("&Export the scoresheet as PDF…"), "exporter:export_pdf")

        app.page_changed.connect(self._refresh)
        self._refresh()
        app.window.setAcceptDrops(True)

    def _add(self, text: str, function: str, keys: str = "") -> QAction:
        action = self._app.add_action("file", text, partial(run, self._app, function), keys)
        self._for_a_game.append(action)
        return action

    def _refresh(self) -> None:
        app = self._app
        in_games = app.place_name == "games"
        is_reading = in_games and isinstance(app.current_page, BoardPage)
        for action in self._for_a_game:
            action.setEnabled(app.is_on_board or is_reading)
        for action in self._for_the_lists:
            action.setEnabled(app.is_on_board or in_games)
