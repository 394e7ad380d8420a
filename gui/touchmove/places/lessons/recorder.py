"""Recording and editing a lesson. It saves itself among the user's lessons as it grows."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt, QTimer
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
from touchmove.places.lessons.other_acts import other_acts
from touchmove.widgets import look
from touchmove.widgets.app import App
from touchmove.widgets.controls import button, menu_button, sign_button
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import STYLED, Grow, column, column_in, row
from touchmove.widgets.lists import wrap_rows
from touchmove.widgets.slides.page import Page
from touchmove.widgets.slides.slide_view import SlideView

_Held = Qt.KeyboardModifier


class RecorderPage(Page):
    def __init__(self, app: App, draft: Draft) -> None:
        super().__init__(app)
        self.draft, self._last_letter, untitled = draft, "", tr("My lesson")
        self.autosave = Autosave(self, draft.file, draft.save)
        self.view = SlideView(app)
        self.board = self.view.boards[0]
        self.title = Field(tr("Title"), LONGEST_TITLE, self.tell)
        self.caption = Field(tr("Type a caption for this step"), LONGEST_CAPTION, self.tell)
        open_question = tr("The Laws leave this open. Type your own ruling")
        self.ruling = Field(open_question, LONGEST_CAPTION, self.tell)
        self.then = Field(tr("What was decided then?"), LONGEST_CAPTION, self.tell)
        self.then.setToolTip(tr("For a real incident. It is shown beside today’s ruling."))
        self.text = NotesBox(self.tell, tr("The text of this slide"), LONGEST_TEXT)
        self.notes = NotesBox(self.tell)
        self.go_on = button(tr("Go on at the board"), lambda: self._insert(Step(), self.board.view))
        hint = tr(
            "Touch and move the pieces: each act becomes a step after the chosen one. The right "
            "button draws arrows and rings."
        )
        self.hint = plain_label(hint, role="small")
        acts = other_acts(self, lambda: self.board)
        self.acts = menu_button(acts.title(), acts)
        self.steps = QListWidget()
        wrap_rows(self.steps, tr("Steps"))
        self.undo = button(tr("Undo"), lambda: self._change(draft.undo))
        self.redo = button(tr("Redo"), lambda: self._change(draft.redo))
        self.up = sign_button("↑", tr("Move up"), lambda: self._change(draft.move, -1))
        self.down = sign_button("↓", tr("Move down"), lambda: self._change(draft.move, 1))
        self.remove = button(tr("Remove the step"), lambda: self._change(draft.remove))
        self._lay_out()

        self.board.acted.connect(self._on_acted)
        self.board.sketched.connect(lambda: self._note(marks=self.board.marks))
        self.title.textEdited.connect(lambda text: self._note(title=text.strip() or untitled))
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
            # If a key has just said "j'adoube", it began a word.
            text = self._last_letter * self.board.hand.adjusting + event.text()
            # The caption takes the focus, so that the spaces that follow are text too.
            self.board.hand.cancel()
            self.caption.setFocus()
            self.caption.end(False)
            self.caption.insert(text)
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

    def _lay_out(self) -> None:
        steps, view = QMenu(self), self.board.view
        steps.addAction(tr("A remark"), lambda: self._insert(Step(), self.caption))
        steps.addAction(tr("A slide of text"), lambda: self._insert(Step(text=""), self.caption))
        steps.addAction(tr("Start again"), lambda: self._insert(Step(restart=True), view))
        steps.addAction(tr("A new position…"), self._ask_position)
        kind = button(tr("Players and rules…"), self._ask_kind)
        export = menu_button(tr("Export"), export_menu(self, lambda: self.draft.lesson))
        done = button(tr("Done"), self.left.emit, "primary")
        side = QWidget()
        side.setFixedWidth(look.px(280))
        menus = row(self.acts, menu_button(tr("Insert"), steps))
        ordering = row(self.up, self.down, self.remove)
        column_in(side, menus, Grow(self.steps), ordering, self.then, self.notes)
        words = row(self.caption, self.ruling), row(Grow(self.text), self.go_on)
        columns = row(Grow(column(Grow(self.view), self.hint, *words)), side, spacing=STYLED)
        top = row(self.title, kind, self.undo, self.redo, export, done)
        column_in(self, top, Grow(columns), margin=look.MARGIN, spacing=look.GAP)

    def _try(self, change: Callable[[], None]) -> None:
        """If it is refused, the page is shown afresh as the lesson has it."""
        try:
            change()
        except InputError as error:
            self.tell(str(error))
            QTimer.singleShot(0, self, self._show_step)
        else:
            self.autosave.soon()
            self._list_steps()

    def _change(self, change: Callable[..., None], *values: object) -> None:
        """One after which the board has to be set afresh."""
        self._try(lambda: change(*values))
        self._show_step()

    def _note(self, **values: object) -> None:
        self._try(lambda: self.draft.annotate(**values))

    def _list_steps(self) -> None:
        opening, *slides = self.draft.slides
        with QSignalBlocker(self.steps):
            self.steps.clear()
            self.steps.addItem(opening.caption or tr("The position"))
            for number, slide in enumerate(slides, 1):
                words = caption_of(slide) or "…"
                self.steps.addItem(tr("{number}. {caption}", number=number, caption=words))
            self.steps.setCurrentRow(self.draft.row)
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
        self.undo.setEnabled(bool(draft.past))
        self.redo.setEnabled(bool(draft.future))
        self.remove.setEnabled(draft.row > 0)
        self.up.setEnabled(draft.row > 1)
        self.down.setEnabled(0 < draft.row < len(draft.lesson.steps))
        self.view.set_lesson(draft.lesson)
        self.view.shown = draft.slides[draft.row]
        self.view.refresh()

    def _show_step(self) -> None:
        self.title.setText(self.draft.lesson.title)
        self._show_fields()
        self.view.show_slide(slide := self.view.shown)
        for board in self.view.boards:
            board.may_act = board is self.board and slide.text is None

    def _on_row(self, row: int) -> None:
        self.draft.row = max(0, row)
        self._show_step()

    def _on_acted(self, beat: Beat) -> None:
        draft, was_tournament = self.draft, self.draft.lesson.tournament
        self._try(lambda: draft.add_act(beat.act, ruled=bool(beat.rulings)))
        if draft.lesson.tournament != was_tournament:
            self.tell(tr("Tournament play: a faulty move stays on the board"))
        # The step as it will be presented, without emptying the hand.
        self.board.what_if = draft.slides[draft.row].scenes[0]

    def _insert(self, step: Step, focus: QWidget) -> None:
        """An empty step is filled by the next act."""
        self._change(self.draft.insert, step)
        focus.setFocus()

    def _on_return(self) -> None:
        (self.text if self.text.isVisible() else self.board.view).setFocus()

    def _ask_position(self) -> None:
        from touchmove.widgets.editor import ask_position  # It loads the reader of scores.

        board, view = self.board.game.turn.board, self.board.view
        ask_position(self, self.settings, board, lambda new: self._insert(Step(board=new), view))

    def _ask_kind(self) -> None:
        from touchmove.places.lessons.opening_dialog import OpeningDialog  # It loads chess.pgn.

        dialog = OpeningDialog(self, self.settings, self.board.game, self.draft.lesson)
        dialog.accepted.connect(lambda: self._change(self.draft.change, dialog.lesson))
        dialog.open()


def _is_text(event: QKeyEvent) -> bool:
    held = event.modifiers() & COMMAND_KEYS
    # Windows reports AltGr as Ctrl and Alt.
    is_command = held and held != _Held.ControlModifier | _Held.AltModifier
    return bool(event.text().strip()) and event.text().isprintable() and not is_command
