"""The drills' entries in the Learn menu. It is built at start-up, so it imports the rest late."""

from PySide6.QtCore import QObject

from touchmove.app.shell import Shell
from touchmove.i18n import tr


class DrillMenu(QObject):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shell = shell
        shell.menus["learn"].addSeparator()
        self.drills = shell.add_action("learn", tr("&Drills"), self._drill, "Ctrl+D")
        shell.add_action("learn", tr("E&xam paper…"), self._set_exam)

    def _drill(self) -> None:
        place = self._shell.go_train()
        if place.current_page is place.home:
            place.drill()

    def _set_exam(self) -> None:
        from touchmove.widgets.exam_dialog import ExamDialog

        ExamDialog(self._shell.window, self._shell.settings, self._shell.opened_path).open()
