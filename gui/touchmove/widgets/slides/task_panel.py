"""The buttons of a task, and what the learner is told about an attempt."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton, QWidget

from touchmove.i18n import tr
from touchmove.laws.acts import Act, Adjust, Claim, ClaimDraw, ClaimTouch, NewPiece, PressClock, Put
from touchmove.teach.tasks import Attempt, Stage, other_acts
from touchmove.widgets import look
from touchmove.widgets.controls import Tile, button
from touchmove.widgets.labels import announce, plain_label, show_or_hide
from touchmove.widgets.layout import column_in, row
from touchmove.wording.deeds import label_of


class TaskPanel(QWidget):
    """It hides itself when it has no button to show. More can be added to `column`."""

    acted = Signal(object)
    adjusting = Signal()
    # With the index of the choice.
    chose = Signal(int)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.stays = False
        self.remark = plain_label(role="heading")
        self.hint, self.show_me, self.again = (
            button(text, lambda: None) for text in (tr("Hint"), tr("Show me"), tr("Try again"))
        )
        # A button for each choice, or for each act that is not the handling of a piece.
        self.options: list[QPushButton] = []
        self._attempt: Attempt | None = None
        self.column = column_in(
            self, self.remark, row(self.hint, self.show_me, self.again, None), None
        )
        self.hide()

    @property
    def is_choosing(self) -> bool:
        return bool(self._attempt and self._attempt.is_open and self._attempt.task.choices)

    def show_attempt(self, attempt: Attempt | None, *, has_clock: bool) -> None:
        if attempt is not self._attempt:
            self._attempt = attempt
            for each in self.options:
                each.hide()
                each.deleteLater()
            self.options = self._options(attempt, has_clock=has_clock) if attempt else []
            # Choices hang from the top, where a remark above them would push them down.
            for index, each in enumerate(self.options, 0 if self.is_choosing else 1):
                self.column.insertWidget(index, each)
        progress = attempt.progress if attempt else None
        is_open = bool(attempt and attempt.is_open)
        for index, each in enumerate(self.options):
            each.setVisible(self.is_choosing or bool(attempt and attempt.wants_hand))
            if attempt and index in attempt.wrong_choices:
                if each.hasFocus():
                    # Qt would hand the focus on, out of the page.
                    self.setFocus()
                each.setEnabled(False)
        self.hint.setVisible(
            bool(attempt and is_open and attempt.task.hint and not attempt.is_hinted)
        )
        self.show_me.setVisible(is_open)
        by_hand = bool(attempt and not attempt.task.choices)
        is_begun = bool(attempt and attempt.is_begun) or progress is Stage.SHOWN
        self.again.setVisible(by_hand and is_begun and progress is not Stage.DONE)
        look.set_role(self.again, "primary" if progress is Stage.ASTRAY else "")
        remark = _remark(attempt) if attempt else ""
        if remark != self.remark.text():
            announce(self, remark)
        show_or_hide(self.remark, remark)
        look.set_tone(self.remark, "accent" if progress is Stage.DONE else "")
        self.setVisible(self.stays or attempt is not None)

    def _options(self, attempt: Attempt, *, has_clock: bool) -> list[QPushButton]:
        if choices := attempt.task.choices:
            tiles = [
                Tile(text, "", partial(self.chose.emit, at)) for at, text in enumerate(choices)
            ]
            for tile in tiles:
                tile.words.hide()
                tile.column.setContentsMargins(*[look.px(9)] * 4)
            return list(tiles)
        # Beside "stop the clock and claim", a button that presses it would be a trap.
        moves = any(isinstance(beat.act, Put | NewPiece) for beat in attempt.model.beats)
        acts = dict.fromkeys([*other_acts(attempt.model), *[PressClock()] * (has_clock and moves)])
        ways = {
            _label(act): (
                self.adjusting.emit if isinstance(act, Adjust) else partial(self.acted.emit, act)
            )
            for act in acts
        }
        return [button(text, slot) for text, slot in ways.items()]


def _label(act: Act) -> str:
    if isinstance(act, Claim | ClaimDraw | ClaimTouch):
        return f"{tr('Call the arbiter')}: {label_of(act)}"
    return tr("Say “j’adoube”") if isinstance(act, Adjust) else label_of(act)


def _remark(attempt: Attempt) -> str:
    if attempt.progress is Stage.DONE:
        return tr("Well done.")
    if not attempt.is_open:
        return ""
    wrong = tr("Not like that.") if attempt.progress is Stage.ASTRAY else ""
    wrong = tr("Not that one.") if attempt.wrong_choices else wrong
    return f"{wrong} {attempt.task.hint if attempt.is_hinted else ''}".strip()
