"""Lessons in the Learn menu. The rest loads when it is needed."""

from PySide6.QtCore import QObject

from touchmove.app.shell import Shell
from touchmove.i18n import tr


class LessonMenu(QObject):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shell = shell
        add = shell.add_action
        add("learn", tr("&Lessons"), lambda: shell.go_lessons().show_home(), "Ctrl+L")
        add("learn", tr("The &first lesson"), self.open_first_lesson)
        add("learn", tr("&Record a lesson…"), lambda: shell.go_lessons().record())
        add("learn", tr("&Open a lesson file…"), lambda: shell.go_lessons().ask_for_file())

    def open_first_lesson(self) -> None:
        self._shell.go_lessons().present_first()
