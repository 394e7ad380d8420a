"""What a learner presses and is told during a task."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from touchmove.i18n import tr
from touchmove.laws.acts import Act, Adjust, Claim, ClaimDraw, ClaimTouch, NewPiece, PressClock, Put
from touchmove.lessons.tasks import Attempt, Stage, other_acts
from touchmove.widgets import look
from touchmove.widgets.controls import Tile, button
from touchmove.widgets.labels import announce, plain_label, show_or_hide
from touchmove.widgets.layout import column_in, dispose, row
from touchmove.widgets.slides.lesson_board import LessonBoard
from touchmove.wording.deeds import act_name


class TaskPanel(QWidget):
    """The buttons of a task. Unless it `stays`, it goes with them. More can be put in `column`."""

    def __init__(self, parent: QWidget, board: LessonBoard, choose: Callable[[int], None]) -> None:
        super().__init__(parent)
        self.stays = False
        self.remark = plain_label(role="heading")
        self.hint, self.show_me, self.again = (
            button(text, lambda: None) for text in (tr("Hint"), tr("Show me"), tr("Try again"))
        )
        # A button for each choice, or for each act that is not the handling of a piece.
        self.options: list[QPushButton] = []
        self._board, self._choose = board, choose
        self._attempt: Attempt | None = None
        buttons = row(self.hint, self.show_me, self.again, None)
        self.column = column_in(self, self.remark, buttons, None)
        self.hint.clicked.connect(self._on_hint)
        board.acted.connect(self._on_acted)
        self.hide()

    @property
    def is_choosing(self) -> bool:
        return bool(self._attempt and self._attempt.is_open and self._attempt.task.choices)

    def show_attempt(self, attempt: Attempt | None) -> None:
        if attempt is not self._attempt:
            self._attempt = attempt
            for each in self.options:
                dispose(each)
            self.options = self._options(attempt) if attempt else []
            # Choices hang from the top, where a remark above them would push them down.
            for index, each in enumerate(self.options, 0 if self.is_choosing else 1):
                self.column.insertWidget(index, each)
        if attempt:
            self._show_progress(attempt)
        else:
            self.remark.clear()
            for widget in self.remark, self.hint, self.show_me, self.again:
                widget.hide()
        self.setVisible(self.stays or attempt is not None)

    def _on_hint(self) -> None:
        if self._attempt:
            self._attempt.is_hinted = True

    def _on_acted(self) -> None:
        if self._attempt:
            self._attempt.judge(self._board.current_scene)

    def _show_progress(self, attempt: Attempt) -> None:
        task, progress = attempt.task, attempt.progress
        for index, each in enumerate(self.options):
            each.setVisible(self.is_choosing or attempt.wants_hand)
            if index in attempt.wrong_choices:
                if each.hasFocus():
                    # Qt would hand the focus on, out of the page.
                    self.setFocus()
                each.setEnabled(False)
        self.hint.setVisible(attempt.is_open and bool(task.hint) and not attempt.is_hinted)
        self.show_me.setVisible(attempt.is_open)
        is_begun = attempt.is_begun or progress is Stage.SHOWN
        self.again.setVisible(is_begun and not task.choices and progress is not Stage.DONE)
        look.set_role(self.again, "primary" if progress is Stage.ASTRAY else "")
        if (remark := _remark(attempt)) != self.remark.text():
            announce(self, remark)
        show_or_hide(self.remark, remark)
        look.set_tone(self.remark, "accent" if progress is Stage.DONE else "")

    def _options(self, attempt: Attempt) -> list[QPushButton]:
        if choices := attempt.task.choices:
            return [self._tile(index, text) for index, text in enumerate(choices)]
        acts = other_acts(attempt.model)
        # Beside "stop the clock and claim", a button that presses it would be a trap.
        moves = any(isinstance(act, Put | NewPiece) for act in attempt.model.acts)
        if moves and self._board.lesson.has_clock:
            acts.append(PressClock())
        labelled = {_label(act): act for act in acts}
        return [button(text, partial(self._do, act)) for text, act in labelled.items()]

    def _tile(self, index: int, text: str) -> Tile:
        tile = Tile(text, "", partial(self._choose, index))
        tile.words.hide()
        tile.column.setContentsMargins(*[look.px(9)] * 4)
        return tile

    def _do(self, act: Act) -> None:
        if isinstance(act, Adjust):
            self._board.say_adjust()
        else:
            self._board.act(act)


def _label(act: Act) -> str:
    if isinstance(act, Claim | ClaimDraw | ClaimTouch):
        return f"{tr('Call the arbiter')}: {act_name(act)}"
    return tr("Say “j’adoube”") if isinstance(act, Adjust) else act_name(act)


def _remark(attempt: Attempt) -> str:
    if not attempt.is_open:
        return tr("Well done.") if attempt.progress is Stage.DONE else ""
    wrong = tr("Not like that.") if attempt.progress is Stage.ASTRAY else ""
    wrong = tr("Not that one.") if attempt.wrong_choices else wrong
    return f"{wrong} {attempt.task.hint if attempt.is_hinted else ''}".strip()
