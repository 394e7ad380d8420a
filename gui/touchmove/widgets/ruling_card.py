"""A ruling: the decision in a few large words, then the reason, then its articles."""

from collections.abc import Callable, Iterable, Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton, QWidget

from touchmove.i18n import isolate, tr
from touchmove.laws import Kind, Ruling
from touchmove.widgets import look
from touchmove.widgets.controls import Card, button
from touchmove.widgets.labels import paragraph_label, show_or_hide
from touchmove.widgets.layout import fill, row_in

# The colour of the card's edge, for the gravest kind among the rulings.
_TONES = {
    Kind.RESULT: "accent",
    Kind.PENALTY: "fault",
    Kind.ILLEGAL: "fault",
    Kind.BREACH: "touch",
    Kind.DUTY: "touch",
    Kind.DECISION: "accent",
}
_MOST_CHIPS = 6


class ArticleChips(QWidget):
    """Article numbers, each of which opens its text."""

    def __init__(self, show_article: Callable[[str], object], *, asks_why: bool = False) -> None:
        super().__init__()
        self._asks_why = asks_why
        self.articles: tuple[str, ...] = ()
        self.chips: list[QPushButton] = []
        self._show_article = show_article
        self._row = row_in(self, None)

    def set_articles(self, articles: Iterable[str]) -> None:
        shown = tuple(articles)[:_MOST_CHIPS]
        if shown == self.articles:
            return
        self.articles = shown
        while len(self.chips) < len(shown):
            self._add_chip(len(self.chips))
        for chip, article in zip(self.chips, shown, strict=False):
            leads = self._asks_why and chip is self.chips[0]
            chip.setText(tr("Why? {number}", number=article) if leads else isolate(article))
            chip.setAccessibleName(tr("Read article {number}", number=article))
        for index, chip in enumerate(self.chips):
            chip.setVisible(index < len(shown))

    def _add_chip(self, index: int) -> None:
        chip = button("", lambda: self._show_article(self.articles[index]), "chip")
        look.set_tone(chip, "accent")
        chip.setCursor(Qt.CursorShape.PointingHandCursor)
        self._row.insertWidget(index, chip)
        self.chips.append(chip)


class RulingCard(Card):
    def __init__(self, show_article: Callable[[str], object]) -> None:
        super().__init__()
        self.rulings: tuple[Ruling, ...] = ()
        self.tone = ""
        self.decision, self.reason = paragraph_label("decision"), paragraph_label("reason")
        self.articles = ArticleChips(show_article, asks_why=True)
        self.reading = paragraph_label("small")
        self.setAccessibleName(tr("Ruling"))
        self.column.setSpacing(look.px(5))
        fill(self.column, self.decision, self.reason, self.articles, self.reading, None)
        self.show_words("")

    def show_rulings(self, rulings: Iterable[Ruling], *, lifted: bool = False) -> None:
        """A real board senses lifts and not touches, so there it says `lifted`."""
        from touchmove.wording.reasons import order
        from touchmove.wording.rulings import verdict

        rulings = tuple(rulings)
        said, kinds = verdict(rulings, lifted=lifted), {ruling.kind for ruling in rulings}
        tone = next((tone for kind, tone in _TONES.items() if kind in kinds), "")
        # An order says what to do. A ruling beside it says why, so its article leads.
        why = next(
            (r.article for r in rulings if r.kind is not Kind.DUTY or not order(r.duty or r)), ""
        )
        articles = sorted(said.articles, key=lambda article: article != why)
        self.show_words(said.decision, said.reason, articles, said.reading, tone=tone)
        self.rulings = rulings

    def show_words(
        self,
        decision: str,
        reason: str = "",
        articles: Sequence[str] = (),
        reading: str = "",
        *,
        tone: str = "",
    ) -> None:
        """For a prompt or a question. The tone is accent, touch, fault or nothing."""
        self.rulings = ()
        show_or_hide(self.decision, decision)
        show_or_hide(self.reason, reason)
        show_or_hide(self.reading, reading)
        self.articles.set_articles(articles)
        self.articles.setVisible(bool(articles))
        if tone != self.tone:
            self.tone = tone
            self.update(self._edge)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.tone:
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setClipRect(self._edge)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(getattr(look.colours(), self.tone)))
                painter.drawRoundedRect(self.rect(), look.px(10), look.px(10))

    @property
    def _edge(self) -> QRect:
        width = look.px(5)
        return QRect(self.width() - width if self.isRightToLeft() else 0, 0, width, self.height())
