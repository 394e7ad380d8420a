"""The question that comes before a program is run that this user never chose."""

from msgspec.structs import replace
from PySide6.QtWidgets import QMessageBox, QWidget

from touchmove.i18n import isolate, tr
from touchmove.play.controller import Controller
from touchmove.play.stockfish import SHIPPED, trust
from touchmove.widgets.questions import Answer, ask


def ask_permission(parent: QWidget, controller: Controller) -> QMessageBox:
    """The answer is carried out before the box says that it has finished."""
    opponent = controller.setup.opponent
    assert opponent
    text = tr(
        "This game wants to run a program that you have not chosen:\n\n{path}\n\n"
        "Run it only if you know that it is a chess engine.",
        # A line break in the name could push the rest of it out of sight.
        path=isolate(" ".join(opponent.engine.split())[-300:]),
    )
    shipped = replace(opponent, engine=SHIPPED)
    box = ask(
        parent,
        text,
        Answer(tr("Play the built-in computer"), lambda: controller.set_opponent(shipped)),
        Answer(tr("Run it"), lambda: trust(opponent.engine), is_risky=True),
    )
    box.open()
    return box
