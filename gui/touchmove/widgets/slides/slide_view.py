"""What the room sees: one board or two, the caption, and the rulings."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import QRectF, QSignalBlocker
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QWidget

from touchmove.i18n import tr
from touchmove.lessons.lesson import Lesson
from touchmove.lessons.playing import Slide, caption_of, touch_order, verdict_on
from touchmove.widgets import look
from touchmove.widgets.app import App
from touchmove.widgets.labels import announce
from touchmove.widgets.printing.text import PlacedParagraph, bottom_of, stacked
from touchmove.widgets.ruling_card import ArticleChips
from touchmove.widgets.slides.lesson_board import LessonBoard
from touchmove.widgets.slides.slide_layout import SlideLayout, ruling_lines
from touchmove.wording.rulings import Verdict, verdict


class Words(QFrame):
    """Paragraphs that are placed in its parent. It is as large as they are."""

    def show_words(self, placed: Sequence[PlacedParagraph], padding: float = 0) -> None:
        self.placed, whole = [each for each in placed if each[0].text], QRectF()
        for _, area in self.placed:
            whole |= area.adjusted(-padding, -padding, padding, padding)
        self.setGeometry(whole.toAlignedRect())
        self.setAccessibleName("\n".join(words.text for words, _ in self.placed))
        self.setVisible(bool(self.placed))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.translate(-self.pos())
            for words, area in self.placed:
                words.draw(painter, area)


class RulingWords(Words):
    def __init__(self, slide: QWidget, app: App) -> None:
        super().__init__(slide)
        look.set_role(self, "card")
        self.said, self.spoken = verdict(()), ""
        self.chips = ArticleChips(app.show_article)
        self.chips.setParent(self)

    def show_verdict(self, said: Verdict, then: str, area: QRectF, letters: float) -> None:
        # Words stop shrinking when the smallest are too small, and two rulings must shrink most.
        small, pad = 0.8 if then else 0.64, 0.5 * letters
        lines = ruling_lines(said, then, letters, quiet=look.colours().quiet, small=small)
        self.said, self.spoken = said, "\n".join(line.text for line in lines if line.text)
        # The chips take the place of the articles, and a line and a half.
        lines[-1] = replace(lines[-1], text=lines[-1].text and " ", size=1.2 * lines[-1].size)
        placed = stacked(lines, area.adjusted(pad, pad, -pad, -pad))
        self.show_words(placed if said.decision or then else (), pad)
        style = f"QAbstractButton {{ font-size: {round(placed[-1][0].size * 0.66)}px }}"
        if said.articles and style != self.chips.styleSheet():
            self.chips.setStyleSheet(style)
        self.chips.set_articles(said.articles)
        self.chips.setGeometry(placed[-1][1].toRect().translated(-self.pos()))


class SlideView(QWidget):
    def __init__(self, app: App) -> None:
        super().__init__()
        self.setMinimumSize(480, 240)
        self.heading = Words(self)
        self.cards = [RulingWords(self, app), RulingWords(self, app)]
        self._both = [LessonBoard(self, app.settings), LessonBoard(self, app.settings)]
        self.boards = self._both[:1]
        # The slide whose words are on show.
        self.shown = Slide(caption=" ")
        self.is_task = self.hiding = False
        # Whether a ruling says that it rests on a reading, which means nothing to a beginner.
        self.names_readings = True
        # What a screen reader has been told of the title, the caption and each ruling.
        self._said: list[str] = []
        for board in self._both:
            board.changed.connect(self.refresh)

    @property
    def is_acting(self) -> bool:
        return any(board.replay.is_acting for board in self.boards)

    def set_lesson(self, lesson: Lesson) -> None:
        for board in self._both:
            board.lesson, board.clock.names = lesson, lesson.names
            if board.view.flipped != lesson.flipped:
                board.view.set_flipped(lesson.flipped)

    def show_slide(self, slide: Slide, *, act: bool = False) -> None:
        self.shown, self.boards = slide, self._both[: len(slide.scenes)]
        self._said = self._said[:1]
        if slide.text is not None and any(board.view.hasFocus() for board in self._both):
            # Qt would hand the focus on, out of the page.
            self.setFocus()
        for board, scene in zip(self._both, slide.scenes * 2, strict=False):
            board.view.setVisible(slide.text is None and board in self.boards)
            board.clock.setVisible(board.lesson.has_clock and not board.view.isHidden())
            board.hiding = self.hiding
            with QSignalBlocker(board):
                board.show_scene(scene, slide.marks, act=act)
        self.refresh()

    def refresh(self) -> None:
        """A board has come to rest, somebody has acted on it, or the words have changed."""
        self._arrange()
        slide, lesson = self.shown, self.boards[0].lesson
        caption = caption_of(slide) if slide.text is None else self.heading.accessibleName()
        words = [lesson.shown_title, caption]
        for board, card in zip(self.boards, self.cards, strict=False):
            order = touch_order(board.game) if len(self.boards) > 1 and card.said.decision else ""
            words.append(f"{order}\n{card.spoken}".strip())
        if self.isVisible():
            new = [text for at, text in enumerate(words) if self._said[at : at + 1] != [text]]
            announce(self, "\n".join(filter(None, new)))
            self._said = words

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _place_controls(self, places: SlideLayout) -> int:
        """The height that buttons take from the slide."""
        return 0

    def _verdict(self, board: LessonBoard) -> tuple[Verdict, str]:
        """With what was decided then, which would give a hidden ruling away."""
        if board.replay.is_acting or board.view.isHidden():
            return verdict(()), ""
        if board.is_asking:
            return replace(verdict(()), decision=tr("What is the ruling?")), ""
        slide = self.shown if board is self.boards[0] else Slide()
        said = verdict_on(board.current_scene, slide.ruling)
        reading = said.reading if self.names_readings else ""
        return replace(said, reading=reading or slide.footnote), slide.then

    def _arrange(self) -> None:
        slide, colours = self.shown, look.colours()
        lesson, games = self.boards[0].lesson, [board.game for board in self.boards]
        controls = self._place_controls(SlideLayout(self.size(), lesson, len(games)))
        places = SlideLayout(self.size(), lesson, len(games), controls)
        ink = colours.accent if self.is_task else ""
        heading = places.heading(slide, caption_of(slide), games, colours, ink)
        self.heading.show_words(heading)
        if slide.then and len(games) == 1:
            # Two rulings need the room that the caption leaves.
            places.columns[0].ruling.setTop(bottom_of(heading) + places.letters / 2)
        for board, card, column in zip(self._both, self.cards, places.columns * 2, strict=False):
            board.view.setGeometry(column.board.toRect())
            board.clock.setGeometry(column.clock.toRect())
            card.show_verdict(*self._verdict(board), column.ruling, places.letters)
