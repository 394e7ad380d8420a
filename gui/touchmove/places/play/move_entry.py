"""The field in which moves are typed. It stays out of sight until it is asked for."""

import re
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QMenu

from touchmove.i18n import InputError, tr
from touchmove.places.play.page import Panels
from touchmove.widgets.app import App

_HINT = Qt.InputMethodHint
_AS_TYPED = _HINT.ImhLatinOnly | _HINT.ImhNoAutoUppercase | _HINT.ImhNoPredictiveText


class MoveEntry(QLineEdit):
    def __init__(self, app: App, panels: Panels) -> None:
        super().__init__()
        self._app, self._panels = app, panels
        self._complaint = ""
        # How Arabic was last typed, as `arabic_readings` names it. The next run may be another's.
        self._way = ""
        self.setAccessibleName(tr("Type a move"))
        self.setPlaceholderText(tr("Type a move: {examples}", examples="Nf3, O-O, touch h1, j h1"))
        self.setMaxLength(40)
        self.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        self.setInputMethodHints(_AS_TYPED)
        self.returnPressed.connect(self._play)
        panels.score.column.addWidget(self)
        self.hide()

    def begin(self) -> None:
        self.show()
        self.setFocus()

    def letters_for(self, field: QLineEdit) -> str | None:
        """The piece letters in which to read the field, or None if the player is being asked.

        The answer presses Enter in the field again.
        """
        from touchmove.files.keyboards import arabic_readings

        letters, readings = self._app.settings.current.letters, arabic_readings(field.text())
        if letters or not readings:
            return letters
        (way, move), *others = readings.items()
        # Anybody may castle with the Latin keys, so only a square tells how this player types.
        if not others and re.search("[a-h][1-8]", move):
            self._way = way if self._way in ("", way) else ""
        if self._way or not others:
            return self._way
        menu = QMenu(field)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(tr("Which move do you mean?")).setEnabled(False)
        for way, move in readings.items():
            menu.addAction(move, partial(self._settle, way, field))
        menu.popup(field.mapToGlobal(field.rect().bottomLeft()))
        return None

    def event(self, event: QEvent) -> bool:
        # With nothing typed, Space is left to the window's shortcut, and is still the clock.
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Space and not self.text():
            event.ignore()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.clear()
            self._app.view.setFocus()
            self.hide()
        else:
            super().keyPressEvent(event)

    def _settle(self, way: str, field: QLineEdit) -> None:
        self._way = way
        field.returnPressed.emit()

    def _play(self) -> None:
        from touchmove.play.typed_moves import play_typed

        live = self._app.live
        if not self.text().strip():
            return
        if live.viewed is not None:
            live.view(None)
            self._complain(tr("That was an earlier position. The game is back on the board."))
            return
        if live.notice == self._complaint:
            live.notify("")
        if (letters := self.letters_for(self)) is None:
            return
        self._panels.page.hand.cancel()
        try:
            play_typed(live.controller, self.text(), letters)
        except InputError as error:
            # A typing error may look like the other way, so it is better to ask again.
            self._way = ""
            self._complain(str(error))
        else:
            self.clear()

    def _complain(self, text: str) -> None:
        self._complaint = text
        self._app.live.notify(text)
        self.selectAll()
