"""Recording and editing a lesson. It saves itself among the user's lessons as it grows."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent
from PySide6.QtWidgets import QListWidget, QMenu, QWidget

from touchmove.board.keyboard import COMMAND_KEYS
from touchmove.i18n import InputError, tr
from touchmove.laws.acts import PressClock
from touchmove.lessons.lesson import LONGEST_CAPTION, LONGEST_TEXT, LONGEST_TITLE, Step
from touchmove.lessons.playing import Beat, caption_of, is_settled
from touchmove.lessons.recording import Draft
from touchmove.places.lessons.editing import Autosave, Field, NotesBox
from touchmove.places.lessons.exports import export_menu
from touchmove.places.lessons.opening_dialog import OpeningDialog
from touchmove.places.lessons.other_acts import other_acts
from touchmove.widgets import look
from touchmove.widgets.app import App
from touchmove.widgets.controls import button, menu_button
from touchmove.widgets.editor import ask_position
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import STYLED, Grow, column, column_in, row
from touchmove.widgets.lists import wrap_rows
from touchmove.widgets.slides.page import Page, move_buttons
from touchmove.widgets.slides.slide_view import SlideView
from touchmove.widgets.slides.slideshow import Showing

_Held = Qt.KeyboardModifier


class RecorderPage(Page):
    presenting = Signal(Showing)
    # The user prefers the file as somebody else has changed it.
    outdated = Signal()

    def __init__(self, app: App, draft: Draft) -> None:
        super().__init__(app)
        self.draft, self._last_letter = draft, ""
        self.autosave = Autosave(self, draft.file, draft.save)
        self.view = SlideView(app)
        self.board = self.view.boards[0]
        self.title = Field(tr("Title"), LONGEST_TITLE, self.tell)
        self.caption = Field(tr("Type a caption for this step"), LONGEST_CAPTION, self.tell)
        self.ruling = Field(
            tr("The Laws leave this open. Type your own ruling"), LONGEST_CAPTION, self.tell
        )
        self.then = Field(tr("What was decided then?"), LONGEST_CAPTION, self.tell)
        self.then.setToolTip(tr("For a real incident. It is shown beside today’s ruling."))
        self.text = NotesBox(self.tell, tr("The text of this slide"), LONGEST_TEXT)
        self.notes = NotesBox(self.tell)
        self.go_on = button(tr("Go on at the board"), self._go_on)
        self.hint = plain_label(
            tr(
                "Touch and move the pieces: each act becomes a step after the chosen one. The "
                "right button draws arrows and rings."
            ),
            role="small",
        )
        acts = other_acts(self, lambda: self.board)
        self.acts = menu_button(acts.title(), acts)
        self.steps = QListWidget()
        wrap_rows(self.steps, tr("Steps"))
        self.undo = button(tr("Undo"), lambda: self._change(draft.undo))
        self.redo = button(tr("Redo"), lambda: self._change(draft.redo))
        self.up, self.down = move_buttons(lambda by: self._change(draft.move_to, draft.row + by))
        self.remove = button(tr("Remove the step"), lambda: self._change(draft.remove))
        self.begin = button(tr("Begin the lesson here"), lambda: self._change(draft.begin_here))
        self._lay_out()

        self.autosave.abandoned.connect(self.outdated, Qt.ConnectionType.QueuedConnection)
        self.view.changed.connect(self._show_words)
        self.board.acted.connect(self._on_acted)
        self.board.sketched.connect(lambda: self._note(marks=self.board.marks))
        self.title.textEdited.connect(self._on_title)
        self.caption.textEdited.connect(lambda text: self._note(caption=text))
        self.ruling.textEdited.connect(lambda text: self._note(ruling=text))
        self.then.textEdited.connect(lambda text: self._note(then=text))
        self.text.edited.connect(lambda text: self._note(text=text))
        self.notes.edited.connect(lambda text: self._note(notes=text))
        self.caption.returnPressed.connect(self._on_return)
        self.steps.currentRowChanged.connect(self._on_row)
        self.steps.installEventFilter(self)
        self.keys |= {"Space": lambda: self.board.act(PressClock()), "J": self.board.say_adjust}
        self.keys |= {"Ctrl+Z": self.undo.click, "Del": self.remove.click}
        self.keys |= dict.fromkeys(("Ctrl+Y", "Ctrl+Shift+Z"), self.redo.click)
        self._list_steps()
        self._show_step()

    def may_leave(self) -> bool:
        return self.autosave.may_leave(self.draft.lesson.title)

    def hideEvent(self, event: QHideEvent) -> None:
        self.autosave.save(ask=False)

    def claims(self, event: QKeyEvent) -> bool:
        return super().claims(event) or _is_text(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if _is_text(event) and not super().claims(event):
            self._begin_typing(event.text())
        else:
            self._last_letter = event.text() or self._last_letter
            super().keyPressEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # The list would take typing as a search for a row, and Space as choosing one.
        is_press = event.type() == QEvent.Type.KeyPress
        if is_press and isinstance(event, QKeyEvent) and self.claims(event):
            self.keyPressEvent(event)
            return True
        return False

    def _begin_typing(self, text: str) -> None:
        """The caption takes the focus, so that the spaces that follow are text too."""
        if self.board.hand.adjusting:
            # The key that said "j'adoube" began a word.
            text = self._last_letter + text
        self.board.hand.cancel()
        self.caption.setFocus()
        self.caption.end(False)
        self.caption.insert(text)

    def _lay_out(self) -> None:
        steps = QMenu(self)
        steps.addAction(tr("A remark"), lambda: self._insert(Step()))
        steps.addAction(tr("A slide of text"), lambda: self._insert(Step(text="")))
        steps.addAction(tr("Start again"), lambda: self._insert(Step(restart=True)))
        steps.addAction(tr("A new position…"), self._ask_position)
        export = menu_button(tr("Export"), export_menu(self, lambda: self.draft.lesson))
        kind = button(tr("Players and rules…"), self._ask_kind)
        present = button(tr("Present"), self._present)
        done = button(tr("Done"), self.left.emit, "primary")
        side = QWidget()
        side.setFixedWidth(look.px(280))
        column_in(
            side,
            row(self.acts, menu_button(tr("Insert"), steps)),
            Grow(self.steps),
            self.begin,
            row(self.up, self.down, self.remove),
            self.then,
            self.notes,
        )
        words = row(self.caption, self.ruling), row(Grow(self.text), self.go_on)
        middle = column(Grow(self.view), self.hint, *words)
        columns = row(Grow(middle), side, spacing=STYLED)
        column_in(
            self,
            row(self.title, kind, self.undo, self.redo, export, present, done),
            Grow(columns),
            margin=look.MARGIN,
            spacing=look.GAP,
        )

    def _try(self, change: Callable[[], None]) -> bool:
        try:
            change()
        except InputError as error:
            self.tell(str(error))
            return False
        self.autosave.soon()
        self._list_steps()
        return True

    def _change(self, change: Callable[..., None], *values: object) -> None:
        """One after which the board has to be set afresh."""
        self._try(lambda: change(*values))
        self._show_step()

    def _note(self, **values: object) -> None:
        if not self._try(lambda: self.draft.annotate(**values)):
            self._show_fields()
            QTimer.singleShot(0, self, self._show_step)

    def _list_steps(self) -> None:
        draft = self.draft
        self.steps.blockSignals(True)
        self.steps.clear()
        self.steps.addItem(draft.slides[0].caption or tr("The position"))
        for number, slide in enumerate(draft.slides[1:], 1):
            words = caption_of(slide) or "…"
            self.steps.addItem(tr("{number}. {caption}", number=number, caption=words))
        self.steps.setCurrentRow(draft.row)
        self.steps.blockSignals(False)
        self._show_fields()

    def _show_fields(self) -> None:
        draft, step = self.draft, self.draft.step
        scene, is_text = draft.slides[draft.row].scenes[0], step.text is not None
        words = {self.caption: step.caption, self.ruling: step.ruling, self.then: step.then}
        for field, text in words.items():
            if field.text() != text:
                field.setText(text)
                field.setCursorPosition(0)
        self.notes.show_notes(step.notes)
        self.text.show_notes(step.text or "")
        self.caption.setPlaceholderText(tr("Heading") if is_text else self.caption.accessibleName())
        self.ruling.setVisible(bool(step.ruling or (scene.rulings and not is_settled(scene))))
        self.then.setVisible(draft.row > 0 and not is_text)
        self.hint.setVisible(not is_text)
        self.acts.setVisible(not is_text)
        self.text.setVisible(is_text)
        self.go_on.setVisible(is_text)
        self.undo.setEnabled(draft.may_undo)
        self.redo.setEnabled(draft.may_redo)
        self.begin.setVisible(draft.may_begin_here)
        self.remove.setEnabled(draft.row > 0)
        self.up.setEnabled(draft.row > 1)
        self.down.setEnabled(0 < draft.row < len(draft.lesson.steps))
        self.view.title.setText(draft.lesson.shown_title)
        self._show_words()

    def _show_step(self) -> None:
        self.title.setText(self.draft.lesson.title)
        self.view.set_lesson(self.draft.lesson)
        slide = self.draft.slides[self.draft.row]
        self.view.show_scenes(slide.scenes, slide.marks)
        for board in self.view.boards:
            board.may_act = board is self.board and slide.text is None

    def _show_words(self) -> None:
        slide = self.draft.slides[self.draft.row]
        self.view.show_words(caption_of(slide), slide)

    def _on_row(self, row: int) -> None:
        self.draft.row = max(0, row)
        self._show_step()
        self._show_fields()

    def _on_acted(self, beat: Beat) -> None:
        if not self._try(lambda: self.draft.add_act(beat.act, ruled=bool(beat.rulings))):
            QTimer.singleShot(0, self, self._show_step)
            return
        if self.draft.lesson.tournament != self.board.lesson.tournament:
            self.tell(tr("Tournament play: a faulty move stays on the board"))
            self.view.set_lesson(self.draft.lesson)
        # The step as it will be presented, without emptying the hand.
        self.board.what_if = self.draft.slides[self.draft.row].scenes[0]

    def _on_title(self, text: str) -> None:
        if not self._try(lambda: self.draft.rename(text.strip() or tr("My lesson"))):
            self.title.setText(self.draft.lesson.title)

    def _insert(self, step: Step) -> None:
        self._change(self.draft.insert, step)
        (self.board.view if step.restart or step.board else self.caption).setFocus()

    def _go_on(self) -> None:
        """After a slide of text, with an empty step that the next act fills."""
        self._insert(Step())
        self.board.view.setFocus()

    def _on_return(self) -> None:
        (self.text if self.text.isVisible() else self.board.view).setFocus()

    def _ask_position(self) -> None:
        position = self.board.game.turn.board
        ask_position(self, self.settings, position, lambda new: self._insert(Step(board=new)))

    def _ask_kind(self) -> None:
        dialog = OpeningDialog(self, self.settings, self.board.game, self.draft.lesson)
        dialog.accepted.connect(lambda: self._change(self.draft.adopt, dialog.lesson))
        dialog.open()

    def _present(self) -> None:
        if self.autosave.save():
            self.presenting.emit(Showing([self.draft.lesson]))


def _is_text(event: QKeyEvent) -> bool:
    held = event.modifiers() & COMMAND_KEYS
    # Windows reports AltGr as Ctrl and Alt.
    is_command = held and held != _Held.ControlModifier | _Held.AltModifier
    return bool(event.text().strip()) and event.text().isprintable() and not is_command
