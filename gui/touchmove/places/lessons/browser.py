"""The home of the Lessons place: the list with its search, a preview, and the seminars."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFont, QHideEvent, QShowEvent
from PySide6.QtWidgets import QHeaderView, QPushButton, QTreeWidget, QTreeWidgetItem, QWidget

from touchmove.i18n import isolate, tr
from touchmove.lessons.gestures import drawn
from touchmove.lessons.keeping import is_used, part_from_copies
from touchmove.lessons.lesson import LONGEST_TITLE, SUFFIX, Lesson
from touchmove.lessons.library import Library, best_match, by_topic, load_library, own_folder
from touchmove.places.lessons.editing import Field
from touchmove.places.lessons.exports import export_menu
from touchmove.places.lessons.seminar_panel import SeminarPanel
from touchmove.play.picture import still
from touchmove.widgets import look
from touchmove.widgets.app import App, ShowPage
from touchmove.widgets.controls import Card, button, menu_button
from touchmove.widgets.layout import Grow, column, column_in, fill, row
from touchmove.widgets.lists import RoomyRows
from touchmove.widgets.pages import heading_row
from touchmove.widgets.printing.text import FittedLabel
from touchmove.widgets.ruling_card import ArticleChips
from touchmove.widgets.settings import ThemedBoard
from touchmove.widgets.slides.page import Page, ask_to_delete
from touchmove.widgets.slides.slideshow import Showing

_ID = Qt.ItemDataRole.UserRole
_FAULTS_SHOWN = 3
_SEMINARS_SHOWN = "seminars shown"


class BrowserPage(Page):
    presenting = Signal(Showing)
    editing = Signal(Lesson)

    def __init__(self, app: App, parent: QWidget) -> None:
        # Given a parent only later, Qt would style all that the page holds a second time.
        super().__init__(app, parent)
        self.library, self._was_away = Library(()), False
        # The one that was last chosen: a topic's heading changes nothing.
        self.lesson: Lesson | None = None
        self.search = Field(tr("Search by word or article"), LONGEST_TITLE, self.tell)
        self.tree = QTreeWidget(columnCount=2)
        self.tree.setRootIsDecorated(False)
        self.tree.setItemsExpandable(False)
        self.tree.setAccessibleName(tr("Lessons"))
        self.tree.setHeaderHidden(True)
        self.tree.setUniformRowHeights(True)
        # Titles of one topic begin alike, and differ at the end.
        self.tree.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.tree.setIndentation(look.px(10))
        self.tree.setItemDelegate(RoomyRows(self.tree))
        self.tree.header().setStretchLastSection(False)
        self.tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.view = ThemedBoard(app.settings)
        self.view.setMinimumSize(120, 120)
        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.view.viewport().setBackgroundRole(self.palette().ColorRole.Base)
        self.title, self.about = FittedLabel(self, bold=True), FittedLabel(self)
        self.articles = ArticleChips(app.show_article)
        self.seminar = SeminarPanel(self)
        self.seminar.hide()
        self.seminars = button(tr("Seminars"), lambda: None)
        self.seminars.setCheckable(True)
        self.present = button(tr("Present"), self._present, "primary")
        self.add = button(tr("Add to the seminar"), self._add_to_seminar)
        self.edit = button(tr("Edit"), lambda: self.editing.emit(self.lesson))
        self.delete = button(tr("Delete…"), self._delete)
        self.export = menu_button(tr("Export"), export_menu(self, lambda: self.lesson))
        self._lay_out()

        self.search.textChanged.connect(lambda: self._fill())
        self.tree.currentItemChanged.connect(self._on_item)
        self.tree.itemDoubleClicked.connect(lambda item: self._present() if item.parent() else None)
        self.seminars.toggled.connect(self._show_seminars)
        self.seminar.presenting.connect(self.presenting)
        self.seminar.chose.connect(self.choose)
        self.keys |= {
            "Esc": app.show_board,
            "Return": self._on_enter,
            "Enter": self._on_enter,
            "Down": self.tree.setFocus,
            "Ctrl+F": self.search.setFocus,
        }
        self.setFocusProxy(self.search)
        # Filled before it is shown, the page is laid out once, and its board drawn at one size.
        self._catch_up()
        has_one = bool(self.seminar.seminar.items)
        self.seminars.setChecked(app.settings.recall(_SEMINARS_SHOWN, has_one))
        app.page_changed.connect(self._on_page)

    def reload(self, seminar: Path | None = None) -> None:
        """Read the user's files again, since another page or program may have changed them."""
        chosen = self.lesson.id if self.lesson else ""
        self.library = load_library()
        self.seminar.reload(self.library, seminar)
        self._fill(chosen)

    def choose(self, lesson_id: str) -> None:
        found = (entry.id for entry in self.library.search(self.search.text()))
        if self.library.find(lesson_id) and lesson_id not in found:
            self.search.clear()
        self._fill(lesson_id)

    def report_faults(self) -> None:
        if faults := [*self.library.faults, *self.seminar.faults][:_FAULTS_SHOWN]:
            self.tell("\n".join(faults))

    def may_leave(self) -> bool:
        return self.seminar.may_leave()

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            if self._was_away:
                self._catch_up()
            self.report_faults()

    def hideEvent(self, event: QHideEvent) -> None:
        self.seminar.autosave.save(ask=False)

    def changeEvent(self, event: QEvent) -> None:
        # The type grows with the window.
        if event.type() == QEvent.Type.FontChange and self.isVisible():
            self._fit_the_type()

    def _on_page(self) -> None:
        # Not on being hidden: a change of language builds it without ever showing it.
        if self.app.current_page is not self:
            self._was_away = True

    def _catch_up(self) -> None:
        """With the type and the files, which may have changed while another page was shown."""
        self._was_away = False
        self._fit_the_type()
        self.reload()
        self.search.selectAll()

    def _fit_the_type(self) -> None:
        self.title.largest, self.about.largest = look.px(19), look.px(14)
        self.title.setFixedHeight(look.px(34))
        self.about.setFixedHeight(look.px(60))
        self.tree.setColumnWidth(1, look.px(62))

    def _lay_out(self) -> None:
        heading = heading_row(tr("Lessons"), None, "title")
        fill(
            heading,
            button(
                tr("Record a lesson…"), partial(self.app.request, ShowPage("lessons", "record"))
            ),
            button(tr("Open a file…"), partial(self.app.request, ShowPage("lessons", "file"))),
            self.seminars,
        )
        listing = column(self.search, Grow(self.tree), spacing=look.px(8))
        self.preview = Card()
        for label in self.title, self.about:
            label.setMinimumWidth(1)
        fill(
            self.preview.column,
            self.title,
            Grow(self.view),
            self.about,
            self.articles,
            row(self.edit, self.export, self.delete),
            row(self.add, self.present),
        )
        columns = row(
            Grow(listing, 8), Grow(self.preview, 9), Grow(self.seminar, 6), spacing=look.MARGIN
        )
        column_in(self, heading, Grow(columns), margin=look.MARGIN, spacing=look.GAP)

    def _fill(self, chosen: str = "") -> None:
        query = self.search.text()
        self.search.setClearButtonEnabled(bool(query))
        found = self.library.search(query)
        best = best_match(found, query) if query.strip() else self.lesson
        chosen = chosen or (best.id if best else "")
        self.tree.clear()
        bold = QFont()
        bold.setBold(True)
        current = None
        for topic, entries in by_topic(found).items():
            heading = QTreeWidgetItem(self.tree, [topic])
            heading.setFont(0, bold)
            heading.setFlags(Qt.ItemFlag.ItemIsEnabled)
            heading.setExpanded(True)
            titles = [entry.shown_title for entry in entries]
            for entry, title in zip(entries, titles, strict=True):
                # Two of one name, as after "Keep both", are told apart by their files.
                title = title if titles.count(title) == 1 else entry.id.removesuffix(SUFFIX)
                article = isolate("".join(entry.articles[:1]))
                item = QTreeWidgetItem(heading, [title, article])
                item.setData(0, _ID, entry.id)
                item.setForeground(1, self.palette().placeholderText())
                if current is None or entry.id == chosen:
                    current = item
        if current:
            self.tree.setCurrentItem(current)
        else:
            self._show_lesson(None)

    def _on_item(self, item: QTreeWidgetItem | None) -> None:
        if item and (lesson := self.library.find(item.data(0, _ID))):
            self._show_lesson(lesson)

    def _show_lesson(self, lesson: Lesson | None) -> None:
        self.lesson = lesson
        for widget in self.title, self.view, self.present, self.add, self.edit, self.export:
            widget.setVisible(lesson is not None)
        self.delete.setVisible(lesson is not None and not lesson.shipped)
        shown = lesson or Lesson("")
        self.edit.setText(tr("Edit a copy") if shown.shipped else tr("Edit"))
        self.view.set_flipped(shown.flipped)
        picture = still(shown.game()).before(shown.steps[0].acts if shown.steps else ())
        self.view.show_picture(picture.with_marks(drawn(shown.marks)), animate=False)
        self.title.setText(shown.shown_title)
        self.articles.set_articles(shown.articles[:5])
        about = shown.for_display(shown.caption)
        if lesson is None:
            about = tr("No lesson matches “{words}”.", words=self.search.text())
        self.about.setText(about)

    def _on_enter(self) -> None:
        focused = self.focusWidget()
        if isinstance(focused, QPushButton):
            focused.click()
        else:
            self._present()

    def _present(self) -> None:
        if self.lesson:
            self.presenting.emit(Showing([self.lesson]))

    def _add_to_seminar(self) -> None:
        if self.lesson:
            self.seminars.setChecked(True)
            self.seminar.add(self.lesson)

    def _show_seminars(self, shown: bool) -> None:
        self.seminar.setVisible(shown)
        self.settings.remember(_SEMINARS_SHOWN, shown)

    def _delete(self) -> None:
        if lesson := self.lesson:
            library = load_library()
            warning = tr("One of your seminars uses it.") if is_used(lesson, library) else ""
            path = own_folder() / lesson.id
            ask_to_delete(self, lesson.title, path, partial(self._forget, lesson, library), warning)

    def _forget(self, lesson: Lesson, library: Library) -> None:
        """`library` is as it was before the lesson was deleted."""
        part_from_copies(lesson, library)
        self.reload()
