"""The rail: a button for each place."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QSizePolicy, QToolButton

from touchmove.i18n import tr, trc
from touchmove.widgets import look
from touchmove.widgets.controls import KeyboardFrame
from touchmove.widgets.layout import STYLED, column_in
from touchmove_resources import ROOT


def place_names() -> dict[str, str]:
    """Each has `places/NAME/place.py`, with a class `NamePlace`, and an icon `NAME.svg`."""
    return {
        "play": trc("place", "Play"),
        "train": trc("place", "Train"),
        "lessons": trc("place", "Lessons"),
        "arbiter": trc("place", "Arbiter"),
        "games": trc("place", "Games"),
        "settings": trc("place", "Settings"),
    }


class Rail(KeyboardFrame):
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        look.set_role(self, "rail")
        self.setAccessibleName(tr("Places"))
        self.buttons: dict[str, QToolButton] = {}
        self._drawn_for: object = None
        column = column_in(self, margin=STYLED)
        column.setContentsMargins(6, look.GAP, 6, look.GAP)
        for name, text in place_names().items():
            self.buttons[name] = button = QToolButton()
            look.set_role(button, "place")
            button.setText(text)
            button.setCheckable(True)
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
            button.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Fixed)
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.clicked.connect(lambda _=False, name=name: self.chosen.emit(name))
            if name == "settings":
                column.addStretch()
            column.addWidget(button)

    def mark(self, name: str) -> None:
        for other, button in self.buttons.items():
            button.setChecked(other == name)

    def showEvent(self, event: QEvent) -> None:
        self._draw_icons()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self.isVisible():
            self._draw_icons()

    def _draw_icons(self) -> None:
        colours, side = look.colours(), round(look.px(24) * self.devicePixelRatioF())
        if self._drawn_for == (colours, side):
            return
        self._drawn_for = colours, side
        for name, button in self.buttons.items():
            drawing, icon = (ROOT / "icons" / f"{name}.svg").read_text("utf-8"), QIcon()
            for ink, state in (colours.quiet, QIcon.State.Off), (colours.accent, QIcon.State.On):
                pixmap = QPixmap(side, side)
                pixmap.fill(Qt.GlobalColor.transparent)
                with QPainter(pixmap) as painter:
                    QSvgRenderer(drawing.replace("currentColor", ink).encode()).render(painter)
                icon.addPixmap(pixmap, QIcon.Mode.Normal, state)
            button.setIcon(icon)
