"""A player's name, typed on the card. It offers the names of the players in Train."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QLineEdit

from touchmove.i18n import tr
from touchmove.widgets import look


class NameField(QLineEdit):
    named = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        look.set_role(self, "name")
        if self.isRightToLeft():
            self.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignAbsolute)
        self.setToolTip(tr("Click to type a name"))
        self.editingFinished.connect(self.enter)

    def show_name(self, name: str) -> None:
        """Unless another is being typed."""
        if name != self.text() and not (self.hasFocus() and self.isModified()):
            self.setText(name)
            self.setCursorPosition(0)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """A game counts towards a player's progress only under the very same name."""
        from PySide6.QtWidgets import QCompleter

        from touchmove.teach.players import the_players

        if event.reason() != Qt.FocusReason.PopupFocusReason:
            names = QCompleter([p.name for p in the_players().listed.values() if p.name], self)
            names.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
            names.setFilterMode(Qt.MatchFlag.MatchContains)
            names.activated.connect(self.named)
            self.setCompleter(names)
        super().focusInEvent(event)

    def enter(self) -> None:
        """Hand over what has been typed, if anything."""
        if self.isModified():
            self.setModified(False)
            self.named.emit(self.text())
