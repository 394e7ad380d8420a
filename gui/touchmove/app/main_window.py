"""The main window, and its menus."""

from functools import partial
from importlib import import_module
from pathlib import Path
from typing import cast

from PySide6.QtCore import QByteArray, QCoreApplication, QEvent, QTimer
from PySide6.QtGui import QAction, QCloseEvent, QDropEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QMainWindow

from touchmove import i18n
from touchmove.app.shell import Shell, place_names
from touchmove.board.keyboard import latin_key
from touchmove.i18n import tr
from touchmove.places.games.menu import FileMenu, run
from touchmove.places.train.offer import FirstDayOffer
from touchmove.record.setup import Setup
from touchmove.widgets.app import DAYS_GAME, ShowPage
from touchmove.widgets.live_game import LiveGame
from touchmove.widgets.settings import Settings, apply_appearance, apply_language

_Role = QAction.MenuRole
_RESTYLE_MS = 150
# Of a first window, on a low screen.
_NARROWEST = 900


def _fill_menus(shell: Shell) -> None:
    """The Game and Arbiter menus are filled by Play, and the File menu by Games."""
    add, rail = shell.add_action, shell.rail
    FileMenu(shell)
    if not shell.settings.current.first_lesson_offered:
        FirstDayOffer(shell, shell.play.panels.ruling.column)
    shell.menus["file"].addSeparator()
    *places, (_, settings) = place_names().items()
    for number, (name, text) in enumerate(places, 1):
        add(rail, text, partial(shell.go, name), f"Ctrl+{number}")
    for text, page, keys in (
        (tr("&Lessons"), ShowPage("lessons"), "Ctrl+L"),
        (tr("&Drills"), ShowPage("train", "drills"), "Ctrl+D"),
        (tr("Earlier games"), ShowPage("games", "earlier"), "Ctrl+G"),
    ):
        add(rail, text, partial(shell.request, page), keys)
    # By these roles, macOS moves an item to where its users look for it.
    go_to_settings = partial(shell.go, "settings")
    add("file", settings, go_to_settings, "Ctrl+,").setMenuRole(_Role.PreferencesRole)
    add("file", tr("&Quit"), shell.window.close, "Ctrl+Q").setMenuRole(_Role.QuitRole)
    add("help", tr("&Manual"), partial(_open_help, shell, "Manual"))
    add("help", tr("&Keys and gestures"), partial(_open_help, shell, "HelpSheet"), "F1")
    about = add("help", tr("&About Touchmove"), partial(_open_help, shell, "AboutDialog"))
    about.setMenuRole(_Role.AboutRole)


def _open_help(shell: Shell, dialog: str) -> None:
    getattr(import_module("touchmove.app.help"), dialog)(shell).open()


class MainWindow(QMainWindow):
    def __init__(self, settings: Settings, setup: Setup | None = None) -> None:
        """With no set-up, the last game comes back."""
        super().__init__()
        self.settings, self._app = settings, cast(QApplication, QApplication.instance())
        self._resized = QTimer(self, singleShot=True, interval=_RESTYLE_MS)
        self.live = LiveGame(settings, self)
        if setup:
            self.live.start(setup)
        else:
            self.live.come_back()
        if settings.problem:
            self.live.notify(settings.problem)
        geometry = QByteArray.fromBase64(settings.recall("geometry", "").encode(errors="replace"))
        if not self.restoreGeometry(geometry):
            room = self.screen().availableSize()
            height = min(room.height() * 9 // 10, 1000)
            self.resize(min(room.width(), max(height * 17 // 10, _NARROWEST)), height)
        self._restyle()
        self._assemble()
        settings.changed.connect(self._on_settings)
        self._resized.timeout.connect(self._restyle)
        self._app.styleHints().colorSchemeChanged.connect(self._restyle_soon)

    def open_path(self, path: Path, letters: str = "") -> None:
        """Open a game, a position or a lesson."""
        run(self.shell, "opener:open_path", path, letters)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.live.record and not self.shell.may_quit():
            event.ignore()
        else:
            self.shut_down()

    # These are not event filters, which would run for every frame of a drag.
    def dragEnterEvent(self, event: QDropEvent) -> None:
        run(self.shell, "opener:take_drop", event)

    dragMoveEvent = dropEvent = dragEnterEvent

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """For an Arabic key that nothing took. Second shortcuts would clash where Qt maps it."""
        if event.text().isascii() or event.isAutoRepeat():
            return
        for action in self.shell.findChildren(QAction):
            if action.shortcut() == QKeySequence(latin_key(event)) and action.isEnabled():
                action.trigger()
                return

    def _restyle_soon(self, _: object) -> None:
        self._resized.start()

    resizeEvent = _restyle_soon

    def shut_down(self) -> None:
        if self.live.record:
            self.settings.remember("geometry", self.saveGeometry().toBase64().toStdString())
            self._resized.stop()
            self.shell.close()
            self.live.close()

    def _assemble(self) -> None:
        self.shell = Shell(self, self.live, self.settings)
        _fill_menus(self.shell)
        path = self.live.record.path if self.live.record else None
        if path and path.name == self.settings.recall(DAYS_GAME, ""):
            self.shell.request(ShowPage("train", "day in play"))
        self.shell.show_board()

    def _restyle(self) -> None:
        apply_appearance(self._app, self.settings.current, self.size())

    def _on_settings(self) -> None:
        self._restyle()
        if self.settings.current.language != i18n.language():
            # The button that asked for it must finish first.
            QTimer.singleShot(0, self, self._change_language)

    def _change_language(self) -> None:
        """Each place starts again at its home. The game stays."""
        old = self.shell
        if not old.may_close_places():
            self.settings.update(language=i18n.language())
            return
        flipped, on_show = old.view.flipped, old.place_name
        old.close()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        apply_language(self._app, self.settings.current.language)
        self._restyle()
        self.live.notice = ""
        self._assemble()
        self.shell.view.set_flipped(flipped)
        self.shell.go(on_show)
