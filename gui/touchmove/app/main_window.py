"""The main window, and its menus."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QCoreApplication, QEvent, QTimer
from PySide6.QtGui import QAction, QCloseEvent, QDropEvent, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QApplication, QMainWindow

from touchmove import i18n
from touchmove.app.shell import Shell, place_names
from touchmove.board.keyboard import latin_key
from touchmove.i18n import tr
from touchmove.places.games.menu import FileMenu
from touchmove.places.train.offer import FirstDayOffer, take_up_the_day
from touchmove.record.setup import Setup
from touchmove.widgets.app import ShowPage
from touchmove.widgets.live_game import LiveGame
from touchmove.widgets.settings import Settings, apply_appearance, apply_language

_Role = QAction.MenuRole
_RESTYLE_MS = 150
# Of a first window, on a low screen.
_NARROWEST = 900


class Menus:
    """The Game and Arbiter menus are filled by Play, and the File menu by Games."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self.file = FileMenu(shell)
        if not shell.settings.current.first_lesson_offered:
            self.offer = FirstDayOffer(shell, shell.play.panels.ruling.column)
        add, page = shell.add_action, self._add_page
        page(tr("&Lessons"), ShowPage("lessons"), "Ctrl+L")
        self.first_lesson = page(tr("The &first lesson"), ShowPage("lessons", "first"))
        page(tr("&Record a lesson…"), ShowPage("lessons", "record"))
        page(tr("&Open a lesson file…"), ShowPage("lessons", "file"))
        shell.menus["learn"].addSeparator()
        page(tr("&Drills"), ShowPage("train", "drills"), "Ctrl+D")
        add("learn", tr("E&xam paper…"), self._set_exam)
        shell.menus["file"].addSeparator()
        for number, (name, text) in enumerate(place_names().items(), 1):
            go = partial(shell.go, name)
            if name == "settings":
                # macOS moves it from a menu to where its users look for it.
                (action := add("file", text, go, "Ctrl+,")).setMenuRole(_Role.PreferencesRole)
            else:
                action = add(shell.rail, text, go, f"Ctrl+{number}")
            keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            shell.rail.buttons[name].setToolTip(keys)
        add("file", tr("&Quit"), self._quit, "Ctrl+Q").setMenuRole(_Role.QuitRole)
        add("help", tr("&Manual"), self._show_manual)
        add("help", tr("&Keys and gestures"), self._show_keys, "F1")
        add("help", tr("&About Touchmove"), self._show_about).setMenuRole(_Role.AboutRole)
        take_up_the_day(shell)

    def trigger_latin_shortcut(self, event: QKeyEvent) -> bool:
        """For an Arabic key that nothing took. Second shortcuts would clash where Qt maps it."""
        if event.text().isascii() or event.isAutoRepeat():
            return False
        keys = QKeySequence(latin_key(event))
        for action in self._shell.findChildren(QAction):
            if action.shortcut() == keys and action.isEnabled():
                action.trigger()
                return True
        return False

    def _add_page(self, text: str, page: ShowPage, keys: str = "") -> QAction:
        return self._shell.add_action("learn", text, partial(self._shell.request, page), keys)

    def _set_exam(self) -> None:
        from touchmove.widgets.exam_dialog import ExamDialog

        shell = self._shell
        ExamDialog(shell.window, shell.settings, shell.live.opened.path).open()

    def _quit(self) -> None:
        if self._shell.may_quit():
            self._shell.window.close()

    def _show_manual(self) -> None:
        from touchmove.app.help import Manual

        Manual(self._shell.window, self._shell.place_name).open()

    def _show_keys(self) -> None:
        from touchmove.app.help import HelpSheet

        HelpSheet(self._shell.window).open()

    def _show_about(self) -> None:
        from touchmove.app.help import AboutDialog

        AboutDialog(self._shell.window).open()


class MainWindow(QMainWindow):
    def __init__(self, settings: Settings, setup: Setup | None = None) -> None:
        """With no set-up, the last game comes back."""
        super().__init__()
        self.settings = settings
        self._language = settings.current.language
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
        _application().styleHints().colorSchemeChanged.connect(self._on_scheme)

    def open_path(self, path: Path, letters: str = "") -> None:
        """Open a game, a position or a lesson."""
        self.menus.file.open_path(path, letters)

    def close(self) -> bool:
        """Close without a question. A close that Qt or the system begins does ask."""
        self._shut_down()
        return super().close()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.live.record and not self.shell.may_quit():
            event.ignore()
        else:
            self._shut_down()

    # These are not event filters, which would run for every frame of a drag.
    def dragEnterEvent(self, event: QDropEvent) -> None:
        self.menus.file.take_drop(event)

    dragMoveEvent = dropEvent = dragEnterEvent

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(self.menus.trigger_latin_shortcut(event))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._resized.start()

    def _shut_down(self) -> None:
        if self.live.record:
            self.settings.remember(
                "geometry", bytes(self.saveGeometry().toBase64().data()).decode()
            )
            self._resized.stop()
            self.shell.close()
            self.live.close()

    def _assemble(self) -> None:
        self.shell = Shell(self, self.live, self.settings)
        self.menus = Menus(self.shell)
        self.shell.language_chosen.connect(self._on_language)
        self.shell.show_board()

    def _restyle(self) -> None:
        apply_appearance(_application(), self.settings.current, self.size())

    def _on_scheme(self) -> None:
        self._resized.start()

    def _on_settings(self) -> None:
        self.live.apply_preferences()
        self._restyle()
        if self.settings.current.language != self._language:
            self._on_language()

    def _on_language(self) -> None:
        # The button that asked for it must finish first.
        QTimer.singleShot(0, self, self._change_language)

    def _change_language(self) -> None:
        self._language = self.settings.current.language
        old = self.shell
        if self._language == i18n.language() or not old.may_rebuild():
            return
        flipped, on_show = old.view.flipped, old.place_name
        bookmarks = {name: place.bookmark() for name, place in old.places.items()}
        old.close()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        apply_language(_application(), self._language)
        self._restyle()
        self.live.notice = ""
        self._assemble()
        self.shell.view.set_flipped(flipped)
        for name, bookmark in bookmarks.items():
            if bookmark is not None:
                self.shell.go(name).reopen(bookmark)
        self.shell.go(on_show)


def _application() -> QApplication:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    return application
