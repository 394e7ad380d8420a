"""Questions to the user: a box with a button for each answer, and dialogs with a form."""

from collections.abc import Callable

from msgspec import Struct
from PySide6.QtCore import QEvent, QObject, QSize, Qt, QTimer
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QInputDialog,
    QLabel,
    QMessageBox,
    QScrollArea,
    QWidget,
)

from touchmove.i18n import InputError
from touchmove.widgets import look
from touchmove.widgets.labels import announce
from touchmove.widgets.layout import Grow, column_in

Icon = QMessageBox.Icon
_Role = QMessageBox.ButtonRole
_Standard = QMessageBox.StandardButton
# Room for the window's frame, which is not known before it is shown.
_FRAME = QSize(16, 40)
Standard = QDialogButtonBox.StandardButton


class Answer(Struct, frozen=True):
    text: str
    then: Callable[[], object]
    is_risky: bool = False


def ask(parent: QWidget, text: str, *answers: Answer, icon: Icon = Icon.Warning) -> QMessageBox:
    """A box that is not yet open. Enter gives the answer that is not risky, or else cancels.

    The answer is carried out before anybody else hears that the box has finished.
    """
    box = QMessageBox(icon, "Touchmove", text, _Standard.Cancel, parent)
    # The text stays text, whatever markup a name holds.
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setDefaultButton(_Standard.Cancel)
    outcomes: dict[object, Callable[[], object]] = {}
    for answer in answers:
        role = _Role.DestructiveRole if answer.is_risky else _Role.AcceptRole
        button = box.addButton(answer.text, role)
        outcomes[button] = answer.then
        if not answer.is_risky:
            box.setDefaultButton(button)
    box.finished.connect(lambda: outcomes.get(box.clickedButton(), lambda: None)())
    return box


def may_discard(parent: QWidget, text: str, verb: str = "") -> bool:
    """Whether the user agrees to lose work. `verb` names the button, if Discard would not do."""
    box = ask(parent, text)
    discard = box.addButton(_Standard.Discard)
    if verb:
        discard.setText(verb)
    return box.exec() == _Standard.Discard


class Dialog(QDialog):
    """It opens no larger than the screen, and is deleted when it closes.

    What it holds must be able to shrink or scroll. If it cannot, it belongs in a `FormDialog`.
    """

    def __init__(self, parent: QWidget | None, title: str) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)

    def setVisible(self, visible: bool) -> None:
        if visible:
            self.resize(self.size().boundedTo(self.screen().availableSize() - _FRAME))
        super().setVisible(visible)


class FormDialog(Dialog):
    """A `form` above its `buttons`. It grows with its rows, and scrolls if the screen is low."""

    def __init__(self, parent: QWidget, title: str, buttons: Standard, *, width: int = 0) -> None:
        """It opens `width` wide, or wider if its rows need that."""
        super().__init__(parent, title)
        self._width, self._sheet = width, QWidget()
        self.form = QFormLayout(self._sheet)
        self.form.setContentsMargins(0, 0, 0, 0)
        self.form.setSpacing(look.px(look.GAP))
        self._area = QScrollArea(widgetResizable=True)
        self._area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._area.setWidget(self._sheet)
        self.buttons = dialog_buttons(self, buttons)
        margin = look.px(look.MARGIN)
        self.column = column_in(self, Grow(self._area), self.buttons, spacing=margin, margin=margin)
        self._sheet.installEventFilter(self)

    def setVisible(self, visible: bool) -> None:
        if visible and not self.isVisible():
            self.ensurePolished()
            for field in self._sheet.findChildren(QWidget):
                if isinstance(field, QComboBox | QAbstractSpinBox):
                    field.installEventFilter(self)
            # Tab reaches the buttons last, although they were made before the rows.
            self.buttons.setParent(None)
            self.column.addWidget(self.buttons)
            wanted = QSize(self._width or self._sheet.sizeHint().width() + self._edges().width(), 0)
            self._fit(self.size() if self.testAttribute(Qt.WidgetAttribute.WA_Resized) else wanted)
        super().setVisible(visible)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Wheel:
            # It scrolls the form, and must not change each field that passes under the pointer.
            event.ignore()
            return True
        if event.type() == QEvent.Type.LayoutRequest and self.isVisible():
            # Rows and wrapped notes come and go, and a dialog does not grow for them by itself.
            self._fit(self.size())
            # It grows downwards, and its buttons must stay on the screen.
            room = self.screen().availableGeometry()
            lowest = room.bottom() - self.frameGeometry().height()
            if self.y() > lowest:
                self.move(self.x(), max(room.top(), lowest))
        return False

    def reveal(self, field: QWidget) -> None:
        """Give the focus to a row that has just been shown, and scroll it to the top."""
        field.setFocus()
        bar = self._area.verticalScrollBar()
        QTimer.singleShot(0, self, lambda: bar.setValue(field.y()))

    def _edges(self) -> QSize:
        """The room that the margins and the buttons take."""
        below = QSize(0, self.column.spacing() + self.buttons.sizeHint().height())
        return below.grownBy(self.column.contentsMargins())

    def _fit(self, least: QSize) -> None:
        edges, room = self._edges(), self.screen().availableSize() - _FRAME
        narrowest = self._sheet.minimumSizeHint().width() + edges.width()
        width = max(narrowest, min(least.width(), room.width()))
        wrapped = self._sheet.heightForWidth(width - edges.width())
        height = (wrapped if wrapped > 0 else self._sheet.sizeHint().height()) + edges.height()
        # At 150% the window may be rounded down, which would bring a scroll bar.
        height += 1
        if height > room.height():
            narrowest += self._area.verticalScrollBar().sizeHint().width()
        self.setMinimumWidth(narrowest)
        self.resize(width, min(max(height, least.height()), room.height()))


def dialog_buttons(dialog: QDialog, buttons: Standard = Standard.Close) -> QDialogButtonBox:
    """They accept or reject the dialog, as does any that is added with such a role."""
    box = QDialogButtonBox(buttons)
    box.accepted.connect(dialog.accept)
    box.rejected.connect(dialog.reject)
    return box


class TextDialog(QInputDialog):
    """It asks for one text, and stays open for as long as `use` raises InputError."""

    def __init__(
        self, parent: QWidget, title: str, question: str, text: str, use: Callable[[str], object]
    ) -> None:
        super().__init__(parent)
        self._question, self._use = question, use
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.setLabelText(question)
        self.setTextValue(text)
        for label in self.findChildren(QLabel):
            label.setTextFormat(Qt.TextFormat.PlainText)

    def accept(self) -> None:
        try:
            self._use(self.textValue())
        except InputError as error:
            self.setLabelText(f"{error}\n\n{self._question}")
            announce(self, str(error))
        else:
            super().accept()
