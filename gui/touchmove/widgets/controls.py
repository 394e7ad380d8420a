"""Cards, buttons and bars in the window's look."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QButtonGroup,
    QFrame,
    QLineEdit,
    QMenu,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from touchmove.i18n import isolate, tr
from touchmove.widgets import look
from touchmove.widgets.labels import announce, plain_label
from touchmove.widgets.layout import STYLED, Grow, Part, column_in, fill, row, row_in

STEP_SIGNS = "«‹›»"
_TAB = Qt.FocusPolicy.TabFocus


def button(text: str, slot: Callable[[], object], role: str = "") -> QPushButton:
    """A click leaves the focus where it was, so that Space still presses the clock."""
    made = QPushButton(text, autoDefault=False)
    look.set_role(made, role)
    made.setFocusPolicy(_TAB)
    made.clicked.connect(lambda: slot())
    return made


def sign_button(sign: str, name: str, slot: Callable[[], object], role: str = "") -> QPushButton:
    """It shows only a sign, such as an arrow. The name is for the tooltip and a screen reader."""
    made = button(isolate(sign), slot, role)
    made.setAccessibleName(name)
    made.setToolTip(name)
    return made


def menu_button(text: str, menu: QMenu) -> QPushButton:
    made = button(f"{text} ▾", lambda: None)
    made.setAccessibleName(text)
    made.setMenu(menu)
    return made


def shortcut(page: QWidget, slot: Callable[[], object], *keys: Qt.Key) -> QShortcut:
    """Keys and not their names, which Qt would read in the window's language."""
    made = QShortcut(page)
    made.setKeys([QKeySequence(key) for key in keys])
    made.setAutoRepeat(False)
    made.activated.connect(slot)
    return made


def notation_field(name: str = "", text: str = "", **properties: Any) -> QLineEdit:
    """For a move, a FEN or a time, which run from the left in every language."""
    field = QLineEdit(text, **properties)
    field.setAccessibleName(name)
    field.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
    return field


class Stepper(QWidget):
    """Arrows that go back and forth: the names and slots of « ‹ › », or of only ‹ ›."""

    def __init__(self, steps: Mapping[str, Callable[[], object]], *middle: Part) -> None:
        super().__init__()
        signs = STEP_SIGNS if len(steps) == len(STEP_SIGNS) else STEP_SIGNS[1:-1]
        self.buttons = [
            sign_button(sign, name, slot)
            for sign, (name, slot) in zip(signs, steps.items(), strict=True)
        ]
        half = len(signs) // 2
        self.back, self.forward = self.buttons[half - 1 : half + 1]
        row_in(self, *self.buttons[:half], *middle, *self.buttons[half:])
        # In every language the left arrow goes back, as its key does and as moves are written.
        self.setLayoutDirection(Qt.LayoutDirection.LeftToRight)


class Card(QFrame):
    def __init__(self, caption: str = "", *parts: Part) -> None:
        super().__init__()
        self._unit = look.px(100)
        look.set_role(self, "card")
        self.column = _padded_column(self)
        if caption:
            self.column.addWidget(plain_label(caption, role="caption"))
        fill(self.column, *parts)

    def changeEvent(self, event: QEvent) -> None:
        """The padding, whoever has set it, grows with the type."""
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange and (unit := look.px(100)) != self._unit:
            growth, self._unit = unit / self._unit, unit
            self.column.setContentsMargins(self.column.contentsMargins() * growth)
            self.column.setSpacing(round(self.column.spacing() * growth))


class WrappingButton(QPushButton):
    """It shows the labels that are put in its `column`, whose words wrap."""

    def __init__(self, name: str, across: QSizePolicy.Policy) -> None:
        super().__init__()
        self.setAccessibleName(name)
        policy = QSizePolicy(across, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.column = _padded_column(self)

    def sizeHint(self) -> QSize:
        return self.column.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self.column.minimumSize()


class Tile(WrappingButton):
    """A card that is pressed as a whole: a heading, and a few words below it."""

    def __init__(self, heading: str, text: str, slot: Callable[[], object]) -> None:
        super().__init__(heading, QSizePolicy.Policy.Preferred)
        look.set_role(self, "tile")
        self.setAccessibleDescription(text)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.heading = plain_label(heading, role="heading")
        self.words = plain_label(text, quiet=True)
        fill(self.column, self.heading, self.words, None)
        self.clicked.connect(lambda: slot())


class _Choice(QPushButton):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """An arrow key checks the next button, and Qt would not tell of that as a click."""
        group = self.group()
        before = group.checkedButton()
        super().keyPressEvent(event)
        if (now := group.checkedButton()) and now is not before:
            now.click()


class Choices(QWidget):
    """A caption over a row of buttons, of which one at most is chosen."""

    chosen = Signal(object)

    def __init__(self, caption: str, options: Mapping[Any, str]) -> None:
        super().__init__()
        self.setAccessibleName(caption)
        self.buttons = {value: _Choice(text, autoDefault=False) for value, text in options.items()}
        self._group = QButtonGroup(self)
        for value, each in self.buttons.items():
            each.setCheckable(True)
            each.setAccessibleDescription(caption)
            each.clicked.connect(lambda _=False, value=value: self.chosen.emit(value))
            self._group.addButton(each)
        column = column_in(self)
        self.caption = plain_label(caption, role="caption")
        if caption:
            column.addWidget(self.caption)
        column.addLayout(row(*self.buttons.values()))
        self.setFocusProxy(next(iter(self.buttons.values())))

    def check(self, value: object) -> None:
        """Show it as chosen, or else the first, with no signal."""
        self.buttons.get(value, next(iter(self.buttons.values()))).setChecked(True)

    def settle(self) -> None:
        """The choice that was made stays on show, and can no longer be changed."""
        for each in self.buttons.values():
            each.setEnabled(each.isChecked())
            each.blockSignals(True)

    @property
    def value(self) -> Any:
        """None until one is chosen."""
        return next((value for value, each in self.buttons.items() if each.isChecked()), None)


class KeyboardFrame(QFrame):
    """Tab, Space and Enter, for the rail and every place."""

    def focusNextPrevChild(self, forward: bool) -> bool:
        """In the order of the layout. With Qt's own chain, a page's focus proxy makes Tab skip
        all that comes before it, or never leave the page.
        """
        start, widgets = QApplication.focusWidget(), list(_shown_in(self.window()))
        if not forward:
            widgets.reverse()
        after = widgets.index(start) + 1 if start in widgets else 0
        reason = Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason
        self.window().setAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
        for widget in widgets[after:] + widgets[:after]:
            # A bare QWidget that takes the focus is the viewport of another stop.
            if widget.focusPolicy() & _TAB and type(widget) is not QWidget:
                widget.setFocus(reason)
                if QApplication.focusWidget() is not start:
                    return True
        return False

    def event(self, event: QEvent) -> bool:
        """On a button that was reached with Tab, Space must not press the clock."""
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            button = _focused_button()
            if event.key() == Qt.Key.Key_Space and button and button.focusPolicy() == _TAB:
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_enter and not event.isAutoRepeat() and (button := _focused_button()):
            button.click()
        else:
            event.ignore()


def _focused_button() -> QAbstractButton | None:
    """A board's squares are buttons too, but Tab does not stop on them."""
    widget = QApplication.focusWidget()
    return widget if isinstance(widget, QAbstractButton) and widget.focusPolicy() & _TAB else None


def _shown_in(parent: QWidget) -> Iterator[QWidget]:
    for child in parent.children():
        if not isinstance(child, QWidget) or child.isWindow():
            continue
        if child.isVisible() and child.isEnabled():
            yield child
            yield from _shown_in(child)


def _padded_column(widget: QWidget) -> QVBoxLayout:
    return column_in(widget, spacing=look.px(8), margin=look.px(look.PADDING))


class NoticeBar(QFrame):
    """A message that is not a ruling, such as a full disk. It is hidden while it has none."""

    dismissed = Signal()

    def __init__(self) -> None:
        super().__init__()
        look.set_role(self, "notice")
        self.label = plain_label()
        # A long path must not widen the column.
        self.label.setMinimumWidth(1)
        dismiss = sign_button("×", tr("Dismiss"), self._on_dismiss, "flat")
        line = row_in(self, Grow(self.label), dismiss, spacing=STYLED)
        line.setContentsMargins(look.GAP, 6, look.GAP, 6)
        line.setAlignment(dismiss, Qt.AlignmentFlag.AlignTop)
        self.hide()

    def show_text(self, text: str) -> None:
        # Zero-width spaces let a path wrap.
        self.label.setText(" ".join(_breakable(word) for word in text.split(" ")))
        self.setVisible(bool(text))

    def tell(self, text: str) -> None:
        """Show it, and have a screen reader say it."""
        self.show_text(text)
        announce(self, text)

    def _on_dismiss(self) -> None:
        self.show_text("")
        self.dismissed.emit()


def _breakable(word: str) -> str:
    return word.replace("\\", "\\\u200b").replace("/", "/\u200b") if len(word) > 30 else word
