"""The button that says who is training, and lets another player take over."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QLineEdit, QMenu, QPushButton, QWidget

from touchmove.i18n import InputError, isolate, tr
from touchmove.teach.players import shown_name, the_players
from touchmove.widgets import look
from touchmove.widgets.dialogs import Dialog, Standard, dialog_buttons
from touchmove.widgets.labels import announce, literal, plain_label
from touchmove.widgets.layout import STYLED, column_in
from touchmove.widgets.questions import may_discard


class PlayerChooser(QPushButton):
    changed = Signal()

    def __init__(self, width: int) -> None:
        """A name too long for the width is shortened."""
        super().__init__()
        self._width = width
        self._players, self._menu = the_players(), QMenu(self)
        self._one_of = QActionGroup(self)
        self.setMenu(self._menu)
        self._menu.aboutToShow.connect(self._list)
        self.show_name()

    def show_name(self) -> None:
        name, room = shown_name(self._players.current), look.px(self._width)
        fitted = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, room)
        self.setText(literal(tr("Player: {name}", name=fitted)) + " ▾")
        self.setAccessibleName(tr("Player: {name}", name=name))

    def _list(self) -> None:
        players, menu = self._players, self._menu
        players.refresh()
        self.show_name()
        menu.clear()
        for player_id, progress in players.listed.items():
            action = menu.addAction(isolate(literal(shown_name(progress))))
            action.setCheckable(True)
            action.setActionGroup(self._one_of)
            action.setChecked(player_id == players.current_id)
            action.triggered.connect(partial(self._choose, player_id))
        menu.addSeparator()
        menu.addAction(tr("New player…"), lambda: self._ask_name("", players.add))
        menu.addAction(
            tr("Change the name…"), lambda: self._ask_name(players.current.name, players.rename)
        )
        if len(players.all) > 1:
            menu.addAction(tr("Remove this player…"), self._remove)

    def _choose(self, player_id: str, _checked: bool = False) -> None:
        self._players.choose(player_id)
        self._on_changed()

    def _ask_name(self, name: str, use: Callable[[str], None]) -> None:
        dialog = NameDialog(self, name, use)
        dialog.accepted.connect(self._on_changed)
        dialog.open()

    def _remove(self) -> None:
        name = shown_name(self._players.current)
        if may_discard(self, tr("Remove {name}, with all progress?", name=name), tr("Remove")):
            self._players.remove()
            self._on_changed()

    def _on_changed(self) -> None:
        self.show_name()
        self.changed.emit()


class NameDialog(Dialog):
    def __init__(self, parent: QWidget, name: str, use: Callable[[str], None]) -> None:
        """It stays open if `use` raises InputError."""
        super().__init__(parent, tr("The player’s name"))
        self._use = use
        self.name, self.message = QLineEdit(name), plain_label(tr("The player’s name"))
        self.name.setAccessibleName(self.windowTitle())
        self.name.selectAll()
        buttons = dialog_buttons(self, Standard.Ok | Standard.Cancel)
        column_in(self, self.message, self.name, buttons, margin=STYLED)
        self.setMinimumWidth(320)

    def accept(self) -> None:
        try:
            self._use(self.name.text())
        except InputError as error:
            self.message.setText(str(error))
            announce(self, str(error))
        else:
            super().accept()
