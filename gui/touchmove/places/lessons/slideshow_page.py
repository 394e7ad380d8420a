"""The lecturer's page: the slideshow, its keys and toolbar, the notes and the full screen."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QGuiApplication, QHideEvent, QKeyEvent
from PySide6.QtWidgets import QGridLayout, QMenu, QPlainTextEdit, QToolBar, QToolButton, QWidget

from touchmove.i18n import tr
from touchmove.laws.acts import PressClock
from touchmove.lessons.keeping import keep_new
from touchmove.lessons.lesson import Lesson
from touchmove.lessons.playing import printed_caption, step_name, verdict_on
from touchmove.lessons.seminar import TitleSlide
from touchmove.places.lessons.exports import export, export_menu
from touchmove.places.lessons.other_acts import other_acts
from touchmove.widgets import look
from touchmove.widgets.app import App, FillScreen
from touchmove.widgets.controls import menu_button
from touchmove.widgets.labels import literal, plain_label
from touchmove.widgets.layout import STYLED, column_in
from touchmove.widgets.slides.page import Page
from touchmove.widgets.slides.slideshow import Slideshow

# In full screen, the toolbar comes when the pointer is this near the foot.
_EDGE_PIXELS = 6
_FOOT = Qt.AlignmentFlag.AlignBottom


class NotesWindow(QWidget):
    """The clicker works from it too."""

    def __init__(self, page: Page) -> None:
        super().__init__(page, Qt.WindowType.Tool)
        self._page = page
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setWindowTitle(tr("Speaker’s notes"))
        self.place, self.coming = plain_label(role="caption"), plain_label(quiet=True)
        self.text = QPlainTextEdit(readOnly=True, placeholderText=tr("There are no notes here."))
        self.text.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        look.set_role(self.text, "reason")
        self.setFocus()
        column_in(self, self.place, self.text, self.coming, margin=STYLED)
        self.resize(look.px(440), look.px(340))

    def show_notes(self, place: str, notes: str, coming: str) -> None:
        self.place.setText(place)
        # Long notes stay where they were scrolled to.
        if notes != self.text.toPlainText():
            self.text.setPlainText(notes)
        self.coming.setText(coming and tr("Next: {words}", words=coming))

    def toggle(self) -> None:
        """It opens on another screen than the room's, if there is one."""
        rooms = self._page.window().screen()
        others = [screen for screen in QGuiApplication.screens() if screen != rooms]
        if self.isHidden() and others and self.screen() == rooms:
            self.move(others[0].availableGeometry().center() - self.rect().center())
        self.setVisible(self.isHidden())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._page.keyPressEvent(event)


class SlideshowPage(Page):
    def __init__(self, app: App, lessons: Sequence[Lesson], edit: Callable[[Lesson], None]) -> None:
        super().__init__(app)
        self.slideshow = show = Slideshow(app, lessons)
        self._is_seminar = isinstance(lessons[0], TitleSlide)
        self.notes, self.edge = NotesWindow(self), QWidget(visible=False)
        self.bar, more, jumps = QToolBar(), QMenu(self), QMenu(self)
        if self._is_seminar:
            for index, lesson in enumerate(lessons):
                title = literal(lesson.shown_title)
                text = tr("{number}. {caption}", number=index, caption=title) if index else title
                jumps.addAction(text, partial(show.open_lesson, index))
        else:
            for index in range(len(lessons[0].steps) + 1):
                jumps.addAction(step_name(index), partial(show.go_to, index))
        add, bar = self._add, self.bar
        add(bar, tr("Close"), self.left.emit)
        bar.addWidget(menu_button(tr("More"), more))
        self.back = add(bar, tr("Back"), show.back, "PgUp", "Left", "Up")
        self.next = add(bar, tr("Next"), show.forward, "PgDown", "Right", "Down")
        # It takes the place of Next, but not its keys: a clicker must not run off the end.
        self.finish = add(bar, tr("Finish"), self.left.emit)
        self.place = menu_button("", jumps)
        bar.addWidget(self.place)
        self.resume = add(bar, tr("Return to the script"), show.resume, "R")
        self.full = add(bar, tr("Full screen"), lambda: None, "F11", "F5", "Shift+F5")
        # A clicker's "blank screen" button sends B or a full stop.
        self.hide_rulings = add(bar, tr("Hide rulings"), show.toggle_hiding, "H", "B", ".")
        undo = tr("Undo the touches")
        self.undo = add(bar, undo, lambda: show.take_over(show.board.game.untouched()), "Backspace")
        self.compare = add(bar, tr("Side by side"), show.toggle_comparing, "S")
        self.keep = add(bar, tr("Save under My lessons"), self._keep)
        # A narrow toolbar folds its last buttons away.
        more.addActions([self.full, self.hide_rulings, self.undo, self.compare, self.keep])
        more.addSeparator()
        add(more, tr("Speaker’s notes"), self.notes.toggle, "N")
        self.play = add(more, tr("Autoplay"), show.toggle_playing, "P")
        clipboard = QGuiApplication.clipboard()
        add(more, tr("Copy the slide"), lambda: clipboard.setImage(show.grab().toImage()), "Ctrl+C")
        more.addSeparator()
        self._of_a_board = [
            add(more, tr("Change the position…"), self._change_position, "E"),
            more.addMenu(other_acts(self, lambda: show.board)),
            add(more, tr("Flip the board"), show.flip, "F"),
        ]
        # In a seminar, a lesson also holds the seminar's notes, which must not go with it.
        if self._is_seminar:
            add(more, tr("A PDF handout…"), partial(export, self, ".pdf", lessons), "Ctrl+E")
        else:
            add(more, tr("Edit this lesson"), lambda: edit(show.lesson))
            more.addMenu(export_menu(self, lambda: show.lesson))
        for action in self.play, self.hide_rulings, self.compare, self.full:
            action.setCheckable(True)
        for tool in bar.findChildren(QToolButton):
            tool.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for action in self.next, self.finish:
            look.set_role(bar.widgetForAction(action), "primary")
            bar.widgetForAction(action).setMinimumWidth(look.px(90))
        self.keys |= {
            "Space": self._on_space,
            "Esc": self._on_escape,
            "J": lambda: show.board.say_adjust(),
            "G": lambda: jumps.popup(self.mapToGlobal(self.rect().center())),
            "Home": lambda: show.go_to(0),
            "End": lambda: show.go_to(len(show.slides) - 1),
        }
        self._grid = QGridLayout(self)
        self._grid.setSpacing(0)
        self._grid.setRowStretch(0, 1)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.addWidget(show, 0, 0)
        self._grid.addWidget(self.edge, 0, 0, _FOOT)
        self._grid.addWidget(bar, 1, 0)
        self.edge.setFixedHeight(_EDGE_PIXELS)
        for widget in self.edge, show:
            widget.installEventFilter(self)
        self.full.toggled.connect(self._fill_screen)
        show.changed.connect(self._refresh)

    def _keep(self) -> None:
        show = self.slideshow
        with self.app.reporting():
            show.lessons[show.lesson_index] = keep_new(show.lesson)
            self.keep.setVisible(False)
            self.tell(tr("This lesson is saved under My lessons."))

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.notes.hide()
            self.full.setChecked(False)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if self.full.isChecked() and event.type() == QEvent.Type.Enter:
            self.bar.setVisible(watched is self.edge)
        return False

    def focusNextPrevChild(self, forward: bool) -> bool:
        # Tab reaches the toolbar in full screen too.
        self.bar.show()
        return super().focusNextPrevChild(forward)

    def _add(
        self, holder: QToolBar | QMenu, text: str, slot: Callable[[], object], *keys: str
    ) -> QAction:
        action = holder.addAction(f"{text}\t{keys[0]}" if keys else text, lambda: slot())
        action.setIconText(text)
        action.setToolTip(f"{text} ({keys[0]})" if keys else text)
        self.keys |= dict.fromkeys(keys, action.trigger)
        return action

    def _change_position(self) -> None:
        from touchmove.widgets.editor import ask_position  # It loads the reader of scores.

        game, go_on = self.slideshow.board.game, self.slideshow.take_over
        ask_position(self, self.settings, game.turn.board, lambda new: go_on(game.rearranged(new)))

    def _fill_screen(self, is_on: bool) -> None:
        self.bar.setVisible(not is_on)
        self.edge.setVisible(is_on)
        # It then lies over the slide, which keeps still as the toolbar comes and goes.
        self._grid.addWidget(self.bar, 0 if is_on else 1, 0, _FOOT)
        if is_on:
            self.tell("")
        self.app.request(FillScreen(is_on))

    def _on_space(self) -> None:
        show = self.slideshow
        if show.board.what_if and show.board.may_act:
            show.board.act(PressClock())
        else:
            show.forward()

    def _on_escape(self) -> None:
        # To the arbiter who has taken over, Esc only empties the hand.
        if self.slideshow.board.what_if:
            return
        if self.full.isChecked():
            self.full.setChecked(False)
        else:
            self.left.emit()

    def _refresh(self) -> None:
        show, game = self.slideshow, self.slideshow.board.game
        for action in self._of_a_board:
            action.setVisible(show.slide.text is None)
        self.keep.setVisible(not (show.lesson.id or self._is_seminar))
        self.back.setEnabled(bool(show.lesson_index or show.slide_index or show.is_off_script))
        self.next.setVisible(show.may_go_on)
        self.finish.setVisible(not show.may_go_on)
        self.resume.setVisible(show.is_off_script)
        self.undo.setVisible(bool(game.turn.touches) and show.board.may_point and not show.attempt)
        self.play.setChecked(show.playing)
        self.hide_rulings.setChecked(show.hiding)
        self.compare.setVisible(show.comparing or show.may_compare)
        self.compare.setChecked(show.comparing)
        step = tr("Step {number} of {count}", number=show.slide_index, count=len(show.slides) - 1)
        parts = [step if show.slide_index else tr("The position")]
        if number := show.lesson_index:
            count = len(show.lessons) - 1
            parts.insert(0, tr("Lesson {number} of {count}", number=number, count=count))
        elif self._is_seminar:
            parts = [tr("Title slide")]
        self.place.setText(" · ".join(parts) + " ▾")
        # In full screen nothing else says that the clicker's blank button was pressed.
        parts += [self.hide_rulings.iconText()] * show.hiding
        notes = f"{show.slide.notes if show.slide_index else ''}\n\n{show.lesson.notes}".strip()
        self.notes.show_notes(" · ".join(parts), notes, self._coming())

    def _coming(self) -> str:
        """The words that going on will bring."""
        show = self.slideshow
        if show.is_asking:
            return verdict_on(show.board.current_scene, show.slide.ruling).decision
        if show.is_off_script:
            return tr("Return to the script")
        if following := show.slides[show.slide_index + (not show.is_waiting) :]:
            return printed_caption(following[0])
        return "".join(each.shown_title for each in show.lessons[show.lesson_index + 1 :][:1])
