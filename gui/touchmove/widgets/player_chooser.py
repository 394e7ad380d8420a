"""The button that says who is playing, and changes that."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QMenu, QPushButton

from touchmove.i18n import isolate, tr
from touchmove.players.store import shown_name, the_players
from touchmove.widgets import look
from touchmove.widgets.dialogs import TextDialog
from touchmove.widgets.labels import literal


class PlayerChooser(QPushButton):
    changed = Signal()

    def __init__(self, width: int) -> None:
        """A name too long for the width is shortened."""
        super().__init__()
        self._width, self._menu = width, QMenu(self)
        self.setMenu(self._menu)
        self._menu.aboutToShow.connect(self._list)
        self.changed.connect(self.show_name)
        self.show_name()

    def show_name(self) -> None:
        name, room = shown_name(the_players().current), look.px(self._width)
        fitted = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, room)
        self.setText(literal(tr("Player: {name}", name=fitted)) + " ▾")
        self.setAccessibleName(tr("Player: {name}", name=name))

    def _list(self) -> None:
        players, menu = the_players(), self._menu
        players.refresh()
        self.show_name()
        menu.clear()
        for old in menu.findChildren(QMenu):
            old.deleteLater()
        # The player's own class is in sight, with those who have none. Each other has a submenu.
        others = (group for group in players.groups if group != players.current.group)
        submenus = {group: menu.addMenu(isolate(literal(group))) for group in others}
        for player_id, progress in players.listed.items():
            name, holder = literal(shown_name(progress)), submenus.get(progress.group, menu)
            action = holder.addAction(isolate(name), partial(self._choose, player_id))
            action.setCheckable(True)
            action.setChecked(player_id == players.current_id)
        menu.addSeparator()
        menu.addAction(tr("New player…"), lambda: self._ask_name("", players.add))
        rename = partial(self._ask_name, players.current.name, players.rename)
        menu.addAction(tr("Change the name…"), rename)

    def _choose(self, player_id: str) -> None:
        the_players().choose(player_id)
        self.changed.emit()

    def _ask_name(self, name: str, use: Callable[[str], None]) -> None:
        title = tr("The player’s name")
        dialog = TextDialog(self, title, title, name, use)
        dialog.accepted.connect(self.changed)
        dialog.open()
