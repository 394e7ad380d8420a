"""The File menu, and drops on the window. What an item needs is imported when it is chosen."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import chess
from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QAction, QDropEvent, QGuiApplication

from touchmove.app.shell import Shell
from touchmove.i18n import isolate, tr

if TYPE_CHECKING:
    from touchmove.places.games.exporter import Exporter
    from touchmove.places.games.saver import Saver


class FileMenu(QObject):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shell = shell
        self._for_a_game: list[QAction] = []
        self._saving: Saver | None = None
        menu, add, export = shell.menus["file"], self._add, self._exporter
        shell.add_action("file", tr("&Open…"), partial(choose_file, shell), "Ctrl+O")
        self._for_the_lists = (
            add(tr("P&aste a game or position"), partial(paste, shell), "Ctrl+V"),
            add(tr("Set &up a position…"), partial(set_up, shell), "Ctrl+U"),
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

        shell.page_changed.connect(self._refresh)
        shell.live.started.connect(self._refresh)
        shell.live.changed.connect(self._name_window)
        self._refresh()
        shell.window.setAcceptDrops(True)

    def saver(self) -> "Saver":
        from touchmove.places.games.saver import Saver

        self._saving = self._saving or Saver(self._shell)
        return self._saving

    def open_path(self, path: Path, letters: str = "") -> None:
        from touchmove.places.games.opener import open_path

        open_path(self._shell, path, letters)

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
                QTimer.singleShot(0, self, lambda: open_dropped(self._shell, what))

    def _add(self, text: str, slot: Callable[[], object], keys: str = "") -> QAction:
        self._for_a_game.append(self._shell.add_action("file", text, slot, keys))
        return self._for_a_game[-1]

    def _exporter(self) -> "Exporter":
        from touchmove.places.games.exporter import Exporter

        return Exporter(self._shell)

    def _refresh(self) -> None:
        shell = self._shell
        in_games = shell.place_name == "games"
        is_reading = in_games and shell.current_page is not shell.place.home
        for action in self._for_a_game:
            action.setEnabled(shell.is_on_board or is_reading)
        for action in self._for_the_lists:
            action.setEnabled(shell.is_on_board or in_games)
        self._name_window()

    def _name_window(self) -> None:
        shell, title = self._shell, "Touchmove"
        names = filter(None, map(shell.live.controller.setup.name, chess.COLORS))
        if shell.is_on_board and (players := " – ".join(map(isolate, names))):
            title = f"{players} · {title}"
        # To Qt, a single [*] is where the mark of an unsaved document goes.
        shell.window.setWindowTitle(title.replace("[*]", "[*][*]"))

    def _check(self) -> None:
        is_in_play = self._shell.is_on_board
        self._shell.go_games().check(is_in_play=is_in_play)


def choose_file(shell: Shell) -> None:
    from touchmove.places.games import dialogs, opener

    dialogs.ask_to_open(shell, partial(opener.open_path, shell))


def paste(shell: Shell) -> None:
    from touchmove.places.games.opener import dropped, open_dropped

    open_dropped(shell, dropped(QGuiApplication.clipboard().mimeData()))


def set_up(shell: Shell) -> None:
    """Starting from the position on show."""
    from touchmove.places.games import on_show, opener

    shown = on_show.on_show(shell)
    opener.set_up(shell, shown.board, flipped=shown.view.flipped)
