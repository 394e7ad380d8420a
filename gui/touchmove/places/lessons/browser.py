"""The home of the Lessons place: the list with its search, a preview, and the seminars."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QHideEvent, QShowEvent
from PySide6.QtWidgets import QHeaderView, QPushButton, QTreeWidget, QTreeWidgetItem, QWidget

from touchmove.i18n import isolate, tr
from touchmove.lessons.gestures import drawn
from touchmove.lessons.keeping import is_used, part_from_copies
from touchmove.lessons.lesson import LONGEST_TITLE, SUFFIX, Lesson
from touchmove.lessons.library import Entry, Library, best_match, by_topic
from touchmove.places.lessons.editing import Field, ask_to_delete
from touchmove.places.lessons.exports import export_menu
from touchmove.places.lessons.seminar_panel import Present, SeminarPanel
from touchmove.play.picture import still
from touchmove.widgets import look
from touchmove.widgets.app import App
from touchmove.widgets.controls import Card, button, menu_button
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import Grow, column, column_in, fill, row
from touchmove.widgets.lists import RoomyRows
from touchmove.widgets.pages import heading_row
from touchmove.widgets.ruling_card import ArticleChips
from touchmove.widgets.settings import ThemedBoard
from touchmove.widgets.slides.page import Page

_ID = Qt.ItemDataRole.UserRole
_SEMINARS_SHOWN = "seminars shown"


class BrowserPage(Page):
    def __init__(
        self, app: App, parent: QWidget, present: Present, edit: Callable[[Lesson], None]
    ) -> None:
        # Given a parent only later, Qt would style all that the page holds a second time.
        super().__init__(app, parent)
        self.library = Library()
        # The id that was last chosen, and its lesson. A topic's heading changes neither.
        self.chosen, self.lesson = "", Lesson("")
        self._rows: dict[str, QTreeWidgetItem] = {}
        self.search = Field(tr("Search by word or article"), LONGEST_TITLE, self.tell)
        self.search.setClearButtonEnabled(True)
        self.tree = tree = QTreeWidget(columnCount=2)
        tree.setHeaderHidden(True)
        tree.setUniformRowHeights(True)
        tree.setRootIsDecorated(False)
        tree.setItemsExpandable(False)
        tree.setAccessibleName(tr("Lessons"))
        # Titles of one topic begin alike, and differ at the end.
        tree.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        tree.setIndentation(look.px(10))
        tree.setItemDelegate(RoomyRows(tree))
        tree.header().setStretchLastSection(False)
        tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.view = ThemedBoard(app.settings)
        self.view.setMinimumSize(120, 120)
        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.view.viewport().setBackgroundRole(self.palette().ColorRole.Base)
        self.title, self.about = plain_label(role="heading"), plain_label()
        # The board keeps its size for all but the longest captions.
        self.about.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        self.articles = ArticleChips(app.show_article)
        self.seminar = SeminarPanel(self, self.library, present, self.choose)
        self.seminars = button(tr("Seminars"), lambda: None)
        self.seminars.setCheckable(True)
        self.present = button(tr("Present"), lambda: present([self.lesson]), "primary")
        self.add = button(tr("Add to the seminar"), self._add_to_seminar)
        self.edit = button(tr("Edit"), lambda: edit(self.lesson))
        self.delete = button(tr("Delete…"), self._delete)
        self.export = menu_button(tr("Export"), export_menu(self, lambda: self.lesson))

        self.heading = heading_row(tr("Lessons"), None, "title")
        listing, preview = column(self.search, Grow(tree), spacing=look.px(8)), Card()
        fill(preview.column, self.title, Grow(self.view), self.about, self.articles)
        fill(preview.column, row(self.edit, self.export, self.delete), row(self.add, self.present))
        parts = Grow(listing, 8), Grow(preview, 9), Grow(self.seminar, 6)
        columns = row(*parts, spacing=look.MARGIN)
        column_in(self, self.heading, Grow(columns), margin=look.MARGIN, spacing=look.GAP)

        self.search.textChanged.connect(self._on_search)
        tree.currentItemChanged.connect(
            lambda item: self._show(item) if item and item.parent() else None
        )
        tree.itemDoubleClicked.connect(lambda item: self._on_enter() if item.parent() else None)
        self.seminars.toggled.connect(self.seminar.setVisible)
        self.seminars.toggled.connect(partial(app.settings.remember, _SEMINARS_SHOWN))
        self.keys |= dict.fromkeys(("Return", "Enter"), self._on_enter)
        self.keys |= {"Esc": app.show_board, "Down": tree.setFocus, "Ctrl+F": self.search.setFocus}
        self.setFocusProxy(self.search)
        self.seminar.hide()
        self.seminar.reload()
        has_one = bool(self.seminar.seminar.items)
        self.seminars.setChecked(app.settings.recall(_SEMINARS_SHOWN, has_one))

    def reload(self) -> None:
        """Read the user's files again, since another page or program may have changed them."""
        self.library.refresh()
        self.seminar.reload()
        self._fill(self.library.search(self.search.text()))

    def choose(self, lesson_id: str) -> None:
        if lesson_id in self.library.by_id and lesson_id not in self._rows:
            self.search.clear()
        if item := self._rows.get(lesson_id):
            self.tree.setCurrentItem(item)
            self.tree.scrollToItem(item, QTreeWidget.ScrollHint.PositionAtCenter)
        elif not self._rows:
            self.chosen = lesson_id

    def may_leave(self) -> bool:
        return self.seminar.may_leave()

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            # The type grows with the window.
            self.tree.setColumnWidth(1, look.px(62))
            self.search.selectAll()
            self.reload()

    def hideEvent(self, event: QHideEvent) -> None:
        self.seminar.autosave.save(ask=False)

    def _on_search(self, query: str) -> None:
        found = self.library.search(query)
        if found and query.strip():
            self.chosen = best_match(found, query).id
        self._fill(found)

    def _fill(self, found: list[Entry]) -> None:
        self.tree.clear()
        self._rows, bold, quiet = {}, QFont(), self.palette().placeholderText()
        bold.setBold(True)
        for topic, entries in by_topic(found).items():
            heading = QTreeWidgetItem(self.tree, [topic])
            heading.setFont(0, bold)
            heading.setFlags(Qt.ItemFlag.ItemIsEnabled)
            titles = Counter(entry.shown_title for entry in entries)
            for entry in entries:
                # Two of one name, as after "Keep both", are told apart by their files.
                is_twin = titles[entry.shown_title] > 1
                title = entry.id.removesuffix(SUFFIX) if is_twin else entry.shown_title
                article = isolate("".join(entry.articles[:1]))
                item = self._rows[entry.id] = QTreeWidgetItem(heading, [title, article])
                item.setData(0, _ID, entry.id)
                item.setForeground(1, quiet)
        self.tree.expandAll()
        if found:
            self.tree.setCurrentItem(self._rows.get(self.chosen, next(iter(self._rows.values()))))
        else:
            self._show(None)

    def _show(self, item: QTreeWidgetItem | None) -> None:
        self.chosen = item.data(0, _ID) if item else ""
        entry = self.library.by_id.get(self.chosen)
        nothing = tr("No lesson matches “{words}”.", words=self.search.text())
        fault = entry.fault() if entry else nothing
        for widget in self.title, self.view, self.present, self.add, self.edit, self.export:
            widget.setVisible(not fault)
        for action in self.export.menu().actions():
            action.setEnabled(not fault)
        self.delete.setVisible(entry is not None and not entry.shipped)
        self.lesson = lesson = Lesson("") if fault else self.library.find(self.chosen)
        self.edit.setText(tr("Edit a copy") if lesson.shipped else tr("Edit"))
        self.view.set_flipped(lesson.flipped)
        picture = still(lesson.game()).before(lesson.steps[0].acts if lesson.steps else ())
        self.view.show_picture(picture.with_marks(drawn(lesson.marks)), animate=False)
        self.title.setText(lesson.shown_title)
        self.articles.set_articles(lesson.articles[:5])
        self.about.setText(fault or lesson.for_display(lesson.caption))

    def _on_enter(self) -> None:
        focused = self.focusWidget()
        if (pressed := focused if isinstance(focused, QPushButton) else self.present).isVisible():
            pressed.click()

    def _add_to_seminar(self) -> None:
        self.seminars.setChecked(True)
        self.seminar.add(self.lesson)

    def _delete(self) -> None:
        def forget(entry: Entry) -> None:
            part_from_copies(entry, self.library)
            self.reload()

        self.library.refresh()
        if (entry := self.library.by_id.get(self.chosen)) is None:
            self.reload()
            return
        warning = tr("One of your seminars uses it.") if is_used(entry.id, self.library) else ""
        ask_to_delete(self, entry.shown_title, entry.path, partial(forget, entry), warning)
