"""The lecturer's page: the slideshow, its keys and toolbar, the notes and the full screen."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QAction, QGuiApplication, QHideEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QMenu, QPlainTextEdit, QToolBar, QToolButton, QWidget

from touchmove.i18n import tr
from touchmove.laws.acts import PressClock
from touchmove.lessons.keeping import keep_new
from touchmove.lessons.lesson import Lesson
from touchmove.lessons.library import load_library
from touchmove.places.lessons.exports import export_menu
from touchmove.places.lessons.other_acts import other_acts
from touchmove.widgets import look
from touchmove.widgets.app import App, FillScreen
from touchmove.widgets.editor import ask_position
from touchmove.widgets.labels import literal, plain_label
from touchmove.widgets.layout import STYLED, Grow, column_in
from touchmove.widgets.slides.page import Page
from touchmove.widgets.slides.slideshow import TITLE, Showing, Slideshow

# In full screen, the toolbar comes when the pointer is this near the foot.
_EDGE_PIXELS = 6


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
    editing = Signal(object)

    def __init__(self, app: App, showing: Showing) -> None:
        super().__init__(app)
        self.slideshow = show = Slideshow(app)
        self.notes, self.edge = NotesWindow(self), QWidget(self)
        self.bar, more, self._jumps = QToolBar(), QMenu(self), QMenu(self)
        add, bar = self._add, self.bar
        self.leave = add(bar, tr("Close"), self.left.emit)
        self._add_menu(tr("More"), more)
        self.back = add(bar, tr("Back"), show.back, "PgUp", "Left", "Up")
        self.next = add(bar, tr("Next"), show.forward, "PgDown", "Right", "Down")
        # It takes the place of Next, but not its keys: a clicker must not run off the end.
        self.finish = add(bar, tr("Finish"), self.left.emit)
        self.place = self._add_menu("", self._jumps)
        self.resume = add(bar, tr("Return to the script"), show.resume, "R")
        self.full = add(bar, tr("Full screen"), lambda: None, "F11", "F5", "Shift+F5")
        # A clicker's "blank screen" button sends B or a full stop.
        self.hide_rulings = add(bar, tr("Hide rulings"), show.toggle_hiding, "H", "B", ".")
        self.undo = add(bar, tr("Undo the touches"), self._undo_touches, "Backspace")
        self.compare = add(bar, tr("Side by side"), show.toggle_comparing, "S")
        self.keep = add(bar, tr("Save under My lessons"), self.keep_lesson)
        # A narrow toolbar folds its last buttons away.
        more.addActions([self.full, self.hide_rulings, self.undo, self.compare, self.keep])
        more.addSeparator()
        add(more, tr("Speaker’s notes"), self.notes.toggle, "N")
        self.play = add(more, tr("Autoplay"), show.toggle_playing, "P")
        add(more, tr("Copy the slide"), self._copy, "Ctrl+C")
        more.addSeparator()
        self._of_a_board = [
            add(more, tr("Change the position…"), self._change_position, "E"),
            more.addMenu(other_acts(self, lambda: show.board)),
            add(more, tr("Flip the board"), show.flip, "F"),
        ]
        self._of_a_lesson = [
            add(more, tr("Edit this lesson"), lambda: self.editing.emit(self._as_kept())),
            more.addMenu(export_menu(self, self._as_kept)),
        ]
        self._dress_bar()
        self.keys |= {
            "Space": self._on_space,
            "Esc": self._on_escape,
            "J": lambda: show.board.say_adjust(),
            "G": lambda: self._jumps.popup(self.mapToGlobal(self.rect().center())),
            "Home": lambda: show.go_to(0),
            "End": lambda: show.go_to(len(show.slides) - 1),
        }
        self._rows = column_in(self, Grow(show), bar, spacing=0)
        self.edge.hide()
        for widget in self.edge, show:
            widget.installEventFilter(self)
        self.full.toggled.connect(self._fill_screen)
        self._jumps.aboutToShow.connect(self._list_jumps)
        show.changed.connect(self._refresh)
        show.present(showing)

    def keep_lesson(self) -> None:
        show = self.slideshow
        with self.app.reporting():
            show.lessons[show.lesson_index] = keep_new(show.lesson)
            self.keep.setVisible(False)
            self.tell(tr("This lesson is saved under My lessons."))

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.notes.hide()
            self.full.setChecked(False)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.full.isChecked():
            heights = {self.bar: self.bar.sizeHint().height(), self.edge: _EDGE_PIXELS}
            for widget, height in heights.items():
                widget.setGeometry(0, self.height() - height, self.width(), height)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if self.full.isChecked() and event.type() == QEvent.Type.Enter:
            self.bar.setVisible(watched is self.edge)
            self.bar.raise_()
        return False

    def focusNextPrevChild(self, forward: bool) -> bool:
        # Tab reaches the toolbar in full screen too.
        self.bar.show()
        self.bar.raise_()
        return super().focusNextPrevChild(forward)

    def _add(
        self, holder: QToolBar | QMenu, text: str, slot: Callable[[], object], *keys: str
    ) -> QAction:
        action = QAction(f"{text}\t{keys[0]}" if keys else text, self, iconText=text)
        action.triggered.connect(lambda: slot())
        if keys:
            action.setToolTip(f"{text} ({keys[0]})")
        holder.addAction(action)
        self.keys |= dict.fromkeys(keys, action.trigger)
        return action

    def _add_menu(self, text: str, menu: QMenu) -> QToolButton:
        opener = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        opener.setText(f"{text} ▾")
        opener.setMenu(menu)
        self.bar.addWidget(opener)
        return opener

    def _dress_bar(self) -> None:
        for action in self.play, self.hide_rulings, self.compare, self.full:
            action.setCheckable(True)
        for action in self.bar.actions():
            if tool := self.bar.widgetForAction(action):
                tool.setFocusPolicy(Qt.FocusPolicy.TabFocus)
                if action in (self.next, self.finish):
                    look.set_role(tool, "primary")
                    tool.setMinimumWidth(look.px(90))

    def _list_jumps(self) -> None:
        """A seminar's lessons, or the steps of a single lesson."""
        show, menu = self.slideshow, self._jumps
        menu.clear()
        if show.seminar:
            menu.addAction(tr("Title slide"), partial(show.open_lesson, TITLE))
            for index, lesson in enumerate(show.lessons):
                text = tr("{number}. {caption}", number=index + 1, caption=lesson.shown_title)
                menu.addAction(literal(text), partial(show.open_lesson, index))
        else:
            for index in range(len(show.slides)):
                text = tr("Step {number}", number=index) if index else tr("The position")
                menu.addAction(text, partial(show.go_to, index))
        here = menu.actions()[show.lesson_index - TITLE if show.seminar else show.slide_index]
        here.setCheckable(True)
        here.setChecked(True)
        menu.setActiveAction(here)

    def _as_kept(self) -> Lesson:
        """Without the notes that the seminar added."""
        show = self.slideshow
        if show.seminar is None:
            return show.lesson
        carried = (item.carried for item in show.seminar.items if item.carried)
        same = (each for each in carried if each.layout is show.lesson.layout)
        return load_library().find(show.lesson.id) or next(same, show.lesson)

    def _copy(self) -> None:
        QApplication.clipboard().setImage(self.slideshow.grab().toImage())

    def _change_position(self) -> None:
        show, game = self.slideshow, self.slideshow.board.game
        ask_position(
            self, self.settings, game.turn.board, lambda new: show.take_over(game.rearranged(new))
        )

    def _undo_touches(self) -> None:
        self.slideshow.take_over(self.slideshow.board.game.untouched())

    def _fill_screen(self, is_on: bool) -> None:
        self.bar.setVisible(not is_on)
        self.edge.setVisible(is_on)
        if is_on:
            # It then lies over the slide, which keeps still as the toolbar comes and goes.
            self._rows.removeWidget(self.bar)
            self.tell("")
            self.edge.raise_()
        else:
            self._rows.addWidget(self.bar)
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
        for action in self._of_a_lesson:
            action.setVisible(show.lesson_index != TITLE)
        for action in self._of_a_board:
            action.setVisible(show.slide.text is None)
        self.keep.setVisible(not show.lesson.id)
        self.back.setEnabled(show.may_go_back)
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
        if show.lesson_index == TITLE:
            parts = [tr("Title slide")]
        elif (count := len(show.lessons)) > 1:
            number = show.lesson_index + 1
            parts.insert(0, tr("Lesson {number} of {count}", number=number, count=count))
        self.place.setText(" · ".join(parts) + " ▾")
        # In full screen nothing else says that the clicker's blank button was pressed.
        parts += [self.hide_rulings.iconText()] * show.hiding
        self.notes.show_notes(" · ".join(parts), show.notes, show.coming)
