"""A ruling: the decision in a few large words, then the reason, then its article."""

from collections.abc import Callable, Iterable, Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from touchmove.i18n import tr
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


class ArticleChips(QWidget):
    """One button, which names the leading article, and opens its text and that of the others."""

    def __init__(self, show_article: Callable[..., object], *, asks_why: bool = False) -> None:
        super().__init__()
        self._asks_why = asks_why
        self.chip = button("", lambda: show_article(*self.articles), "chip")
        look.set_tone(self.chip, "accent")
        self.chip.setCursor(Qt.CursorShape.PointingHandCursor)
        row_in(self, self.chip, None)
        self.set_articles(())

    def set_articles(self, articles: Iterable[str]) -> None:
        self.articles = tuple(articles)
        self.chip.setVisible(bool(self.articles))
        if not self.articles:
            return
        number, *others = self.articles
        if self._asks_why:
            self.chip.setText(tr("Why? {number}", number=number))
        elif others:
            self.chip.setText(tr("Article {number} and others", number=number))
        else:
            self.chip.setText(tr("Article {number}", number=number))
        self.chip.setAccessibleName(tr("Read article {number}", number=number))


class RulingCard(Card):
    def __init__(self, show_article: Callable[..., object]) -> None:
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
        # A result's article leads. An order only says what to do, and a ruling beside it says why.
        results = [r for r in rulings if r.kind is Kind.RESULT]
        others = [r for r in rulings if r.kind is not Kind.DUTY or not order(r.duty or r)]
        why = next((ruling.article for ruling in results or others), "")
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
