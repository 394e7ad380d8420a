"""Questions to the user, in a box with a button for each answer and one to cancel."""

from collections.abc import Callable

from msgspec import Struct
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

Icon = QMessageBox.Icon
_Role = QMessageBox.ButtonRole
_Standard = QMessageBox.StandardButton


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
    buttons = []
    for answer in answers:
        role = _Role.DestructiveRole if answer.is_risky else _Role.AcceptRole
        buttons.append(box.addButton(answer.text, role))
        if not answer.is_risky:
            box.setDefaultButton(buttons[-1])

    def carry_out() -> None:
        for button, answer in zip(buttons, answers, strict=True):
            if button is box.clickedButton():
                answer.then()

    box.finished.connect(carry_out)
    return box


def may_discard(parent: QWidget, text: str, verb: str = "") -> bool:
    """Whether the user agrees to lose work. `verb` names the button, if Discard would not do."""
    box = ask(parent, text)
    discard = box.addButton(_Standard.Discard)
    if verb:
        discard.setText(verb)
    return box.exec() == _Standard.Discard
