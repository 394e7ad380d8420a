"""The Laws in brief: a page to search them, a dialog for a cited one, and the full screen."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QListWidget, QScrollArea, QWidget

from touchmove.i18n import directed, isolate, listed, tr
from touchmove.lessons.articles import Article, articles, cited, lessons_on, search
from touchmove.lessons.library import Entry, load_library
from touchmove.widgets import look
from touchmove.widgets.app import App, PresentLesson
from touchmove.widgets.controls import Card, Stepper, button, shortcut
from touchmove.widgets.dialogs import Dialog, dialog_buttons
from touchmove.widgets.labels import literal, plain_label
from touchmove.widgets.layout import STYLED, Grow, column, column_in, fill, row
from touchmove.widgets.lists import wrap_rows
from touchmove.widgets.pages import ColumnPage
from touchmove.widgets.printing.text import Paragraph, stacked


class Projector(Dialog):
    """One text at a time, as large as it fits: an article, its comments, then the next article."""

    def __init__(self, parent: QWidget, first: Article) -> None:
        super().__init__(parent, tr("The Laws in brief"))
        self._slides = [(each, comment) for each in articles() for comment in (None, *each.manual)]
        self._index = self._slides.index((first, None))
        back, forward = partial(self._step, -1), partial(self._step, 1)
        self.stepper = Stepper({tr("Back"): back, tr("Next"): forward})
        column_in(self, None, row(self.stepper, dialog_buttons(self)), margin=look.MARGIN)
        self.stepper.forward.setFocus()  # Space then goes on.
        shortcut(self, back, Qt.Key.Key_Left, Qt.Key.Key_Up, Qt.Key.Key_PageUp)
        shortcut(self, forward, Qt.Key.Key_Right, Qt.Key.Key_Down, Qt.Key.Key_PageDown)
        shortcut(self, forward, Qt.Key.Key_Return, Qt.Key.Key_Enter)

    def paragraphs(self) -> list[Paragraph]:
        (article, comment), size = self._slides[self._index], self.height() / 14
        return [
            Paragraph(listed(article.numbers), 0.7 * size, ink=look.colours().quiet),
            Paragraph(article.title, 1.2 * size, bold=True),
            Paragraph(comment.source if comment else "", 0.7 * size, ink=look.colours().accent),
            Paragraph((comment or article).text, size),
        ]

    def paintEvent(self, event: QPaintEvent) -> None:
        edge = self.width() / 20
        room = QRectF(edge, edge / 2, self.width() - 2 * edge, self.stepper.y() - edge / 2)
        with QPainter(self) as painter:
            for words, area in stacked(self.paragraphs(), room):
                words.draw(painter, area)

    def _step(self, by: int) -> None:
        self._index = min(max(self._index + by, 0), len(self._slides) - 1)
        self.update()


class ArticleView(QScrollArea):
    """Each article on a card, with a button for each of its lessons."""

    leaving = Signal()

    def __init__(self, app: App) -> None:
        super().__init__()
        self._app, self._library = app, load_library()
        self.articles: Sequence[Article] = ()
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_articles(self, shown: Sequence[Article]) -> None:
        self.articles, sheet = shown, QWidget()
        note = tr("These are our own words. The FIDE Laws of Chess of 2023 are the authority.")
        nothing = tr("Nothing was found. Try another word, or an article’s number.")
        last = plain_label(note, role="small") if shown else plain_label(nothing)
        column_in(sheet, *map(self._card, shown), last, None)
        self.setWidget(sheet)

    def _card(self, article: Article) -> Card:
        card, numbers = Card(), plain_label(listed(article.numbers), role="caption")
        project = button(tr("Full screen"), lambda: Projector(self, article).showFullScreen())
        title = plain_label(article.title, role="decision")
        text = plain_label(article.text, role="reason")
        fill(card.column, row(Grow(numbers), project), title, text)
        for comment in article.manual:
            source = plain_label(comment.source, role="caption")
            fill(card.column, source, plain_label(comment.text))
        if lessons := lessons_on(article, self._library.entries):
            card.column.addWidget(plain_label(tr("Lessons"), role="caption"))
        links = column(spacing=0)
        card.column.addLayout(links)
        for lesson in lessons:
            link = button(literal(lesson.shown_title), partial(self._present, lesson), "flat")
            look.set_tone(link, "accent")
            link.setMinimumWidth(1)
            links.addLayout(row(link, None))
        return card

    def _present(self, entry: Entry) -> None:
        self.leaving.emit()
        with self._app.reporting():
            self._app.request(PresentLesson(entry.lesson))


class LawsPage(ColumnPage):
    def __init__(self, app: App) -> None:
        super().__init__(tr("The Laws in brief"), app.show_home)
        self.found: list[Article] = []
        self.search = QLineEdit(placeholderText=tr("A word or a number, such as phone or 4.3"))
        self.search.setAccessibleName(tr("Search"))
        self.search.setClearButtonEnabled(True)
        self.search.setMaxLength(200)
        self.list, self.view = QListWidget(), ArticleView(app)
        wrap_rows(self.list, tr("The Laws in brief"))
        body = row(Grow(self.list, 2), Grow(self.view, 3), spacing=STYLED)
        fill(self.column, self.search, Grow(body))
        self.setFocusProxy(self.search)
        self.search.textChanged.connect(self._on_search)
        self.list.currentRowChanged.connect(lambda n: self.view.show_articles(self.found[n:][:1]))
        self._on_search("")

    def _on_search(self, query: str) -> None:
        with QSignalBlocker(self.list):
            self.found = search(query) if query.strip() else articles()
            self.list.clear()
            self.list.addItems(
                [directed(f"{isolate(a.numbers[0])} · {a.title}") for a in self.found]
            )
            self.list.setCurrentRow(0)
        self.view.show_articles(self.found[:1])


class ArticleDialog(Dialog):
    def __init__(self, app: App, number: str, *others: str) -> None:
        super().__init__(app.window, tr("Article {number}", number=number))
        self.view = ArticleView(app)
        found = (article for each in (number, *others) for article in cited(each))
        self.view.show_articles(list(dict.fromkeys(found)))
        self.view.leaving.connect(self.accept)
        column_in(self, Grow(self.view), dialog_buttons(self), margin=STYLED)
        width, sheet = look.px(540), self.view.widget()
        assert sheet
        self.resize(width, min(sheet.heightForWidth(width - 50) + look.px(80), look.px(560)))
