"""The menus. They repeat what the places show, and hold the rest."""

from functools import partial

from PySide6.QtGui import QAction, QKeyEvent, QKeySequence

from touchmove.app.rail import place_names
from touchmove.app.shell import Shell
from touchmove.board.keys import latin_key
from touchmove.i18n import tr
from touchmove.places.games.menu import FileMenu
from touchmove.places.train.week.offer import FirstDayOffer, take_up_the_day
from touchmove.widgets.requests import ShowPage

_Role = QAction.MenuRole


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
        add("file", tr("&Quit"), self._quit, "Ctrl+Q").setMenuRole(_Role.QuitRole)
        for number, (name, text) in enumerate(place_names().items(), 1):
            keys = "Ctrl+," if name == "settings" else f"Ctrl+{number}"
            action = add("view", text, partial(shell.go, name), keys)
            if name == "settings":
                action.setMenuRole(_Role.PreferencesRole)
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
        from touchmove.app.help.manual import Manual

        Manual(self._shell.window, self._shell.place_name).open()

    def _show_keys(self) -> None:
        from touchmove.app.help.help_sheet import HelpSheet

        HelpSheet(self._shell.window).open()

    def _show_about(self) -> None:
        from touchmove.app.help.about import AboutDialog

        AboutDialog(self._shell.window).open()
