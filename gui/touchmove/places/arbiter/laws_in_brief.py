"""The Laws in brief: a page to search them, and a dialog for an article that was cited."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QLineEdit,
    QPushButton,
    QScrollArea,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from touchmove.i18n import isolate, tr
from touchmove.lessons.articles import Article, articles, cited, lessons_on, search
from touchmove.lessons.library import Entry, load_library
from touchmove.widgets import look
from touchmove.widgets.app import App, PresentLesson
from touchmove.widgets.controls import Card, button
from touchmove.widgets.dialogs import Dialog, dialog_buttons
from touchmove.widgets.labels import literal, plain_label
from touchmove.widgets.layout import STYLED, Grow, column, column_in, fill, row
from touchmove.widgets.lists import RoomyRows
from touchmove.widgets.pages import ColumnPage


class ArticleView(QScrollArea):
    """Each article on a card, with a button for each of its lessons."""

    leaving = Signal()

    def __init__(self, app: App) -> None:
        super().__init__()
        self._app, self._library = app, load_library()
        self.articles: Sequence[Article] = ()
        self.lessons: dict[str, QPushButton] = {}
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_articles(self, shown: Sequence[Article]) -> None:
        self.articles, self.lessons, sheet = shown, {}, QWidget()
        note = tr("These are our own words. The FIDE Laws of Chess of 2023 are the authority.")
        nothing = tr("Nothing was found. Try another word, or an article’s number.")
        last = plain_label(note, role="small") if shown else plain_label(nothing)
        column_in(sheet, *map(self._card, shown), last, None)
        self.setWidget(sheet)

    def _card(self, article: Article) -> Card:
        card = Card(isolate(", ".join(article.numbers)))
        title = plain_label(article.title, role="decision")
        fill(card.column, title, plain_label(article.text, role="reason"))
        if lessons := lessons_on(article, self._library.entries):
            card.column.addWidget(plain_label(tr("Lessons"), role="caption"))
        links = column(spacing=0)
        card.column.addLayout(links)
        for lesson in lessons:
            name = literal(lesson.shown_title)
            self.lessons[lesson.id] = link = button(name, partial(self._present, lesson), "flat")
            look.set_tone(link, "accent")
            link.setMinimumWidth(1)
            links.addLayout(row(link, None))
        return card

    def _present(self, entry: Entry) -> None:
        self.leaving.emit()
        self._app.request(PresentLesson(entry.lesson))


class LawsPage(ColumnPage):
    def __init__(self, app: App) -> None:
        super().__init__(tr("The Laws in brief"), app.show_home)
        self.found: list[Article] = []
        self.search = QLineEdit(placeholderText=tr("A word or a number, such as phone or 4.3"))
        self.search.setAccessibleName(tr("Search"))
        self.search.setClearButtonEnabled(True)
        self.list, self.view = QTreeWidget(columnCount=2), ArticleView(app)
        self.list.setHeaderHidden(True)
        self.list.setRootIsDecorated(False)
        self.list.setColumnWidth(0, look.px(70))
        self.list.setItemDelegate(RoomyRows(self.list))
        self.list.setAccessibleName(tr("The Laws in brief"))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        body = row(Grow(self.list, 2), Grow(self.view, 3), spacing=STYLED)
        fill(self.column, self.search, Grow(body))
        self.setFocusProxy(self.search)
        self.search.textChanged.connect(self._on_search)
        self.list.itemSelectionChanged.connect(self._on_row)
        self._on_search("")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The arrows choose among what was found, while the user is still in the search field."""
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.list.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def _on_search(self, query: str) -> None:
        self.list.blockSignals(True)
        self.list.clear()
        self.found = search(query) if query.strip() else articles()
        rows = [QTreeWidgetItem(self.list, [isolate(a.numbers[0]), a.title]) for a in self.found]
        if rows:
            self.list.setCurrentItem(rows[0])
        self.list.blockSignals(False)
        self._on_row()

    def _on_row(self) -> None:
        index = max(0, self.list.currentIndex().row())
        self.view.show_articles(self.found[index : index + 1])


class ArticleDialog(Dialog):
    def __init__(self, app: App, number: str) -> None:
        super().__init__(app.window, tr("Article {number}", number=number))
        self.view = ArticleView(app)
        self.view.show_articles(cited(number))
        self.view.leaving.connect(self.accept)
        column_in(self, Grow(self.view), dialog_buttons(self), margin=STYLED)
        width, sheet = look.px(540), self.view.widget()
        assert sheet
        self.resize(width, min(sheet.heightForWidth(width - 50) + look.px(80), look.px(560)))
