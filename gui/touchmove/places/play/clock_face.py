"""One side of the chessclock, which is also the button to press."""

from math import ceil

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from touchmove.i18n import isolate, tr
from touchmove.widgets import look
from touchmove.wording.clocks import digits

TENTHS_BELOW = 10


def clock_text(seconds: float) -> str:
    """Rounded up, so that zero shows only when the flag has fallen."""
    tenths = ceil(round(max(0, seconds) * 10, 3))
    if tenths < TENTHS_BELOW * 10:
        return f"0:0{tenths / 10:.1f}"
    return digits(ceil(tenths / 10))


class ClockFace(QAbstractButton):
    def __init__(self, player: str) -> None:
        super().__init__()
        self._state = (0, False, False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setToolTip(tr("Press the clock (Space)"))
        self.setAccessibleDescription(player)

    def show_time(self, seconds: float, delay: float, *, running: bool, flag: bool) -> None:
        self.setText(clock_text(seconds))
        if (state := (ceil(delay) if running else 0, running, flag)) != self._state:
            self._state = state
            self.update()

    def sizeHint(self) -> QSize:
        widest = QFontMetrics(self._font(look.CLOCK_PIXELS)).horizontalAdvance("0:00:00")
        return QSize(widest + look.px(26), look.px(44))

    def paintEvent(self, event: QPaintEvent) -> None:
        (delay, running, flag), colours = self._state, look.colours()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if running or flag:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(colours.fault if flag else colours.accent))
                painter.drawRoundedRect(self.rect(), look.px(8), look.px(8))
            painter.setPen(QColor(colours.on_accent if running or flag else colours.quiet))
            painter.setFont(self._font(look.CLOCK_PIXELS))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, self.text())
            if corner := "⚑" if flag else isolate(f"+{delay}") if delay else "":
                painter.setFont(self._font(look.CLOCK_NOTE_PIXELS))
                top_right = Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignRight
                painter.drawText(self.rect().adjusted(4, 0, -4, 0), top_right, corner)

    def _font(self, pixels: int) -> QFont:
        font = self.font()
        font.setPixelSize(look.px(pixels))
        font.setBold(True)
        return font
