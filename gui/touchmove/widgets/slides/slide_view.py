"""What the room sees: one board or two, the caption, and the rulings."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QPalette, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QWidget

from touchmove.i18n import tr
from touchmove.lessons.lesson import Arrow, Lesson
from touchmove.lessons.playing import Scene, Slide, touch_order, verdict_on
from touchmove.widgets import look
from touchmove.widgets.app import App
from touchmove.widgets.labels import announce
from touchmove.widgets.printing.text import (
    FittedLabel,
    Paragraph,
    PlacedParagraph,
    bottom_of,
    stacked,
)
from touchmove.widgets.ruling_card import ArticleChips
from touchmove.widgets.slides.lesson_board import LessonBoard
from touchmove.widgets.slides.slide_layout import heading_lines, lay_out, ruling_lines, text_slide
from touchmove.widgets.slides.task_panel import TaskPanel
from touchmove.wording.rulings import Verdict, verdict

_NO_SLIDE = Slide()


class BoardPanel:
    """A board, and the words that go with it."""

    def __init__(self, slide: QWidget, app: App) -> None:
        self.card = QFrame(slide)
        look.set_role(self.card, "card")
        self.heading, self.decision = FittedLabel(slide, bold=True), FittedLabel(slide, bold=True)
        self.reason, self.reading = FittedLabel(slide), _quiet(FittedLabel(slide))
        self.then = FittedLabel(slide)
        then, now = _quiet(FittedLabel(slide, bold=True)), _quiet(FittedLabel(slide, bold=True))
        self._labels = then, self.then, now, self.decision, self.reason, self.reading
        self.chips = ArticleChips(app.show_article)
        self.chips.setParent(slide)
        self.board = LessonBoard(slide, app.settings)
        self.said = verdict(())
        self._chip_pixels = 0

    @property
    def spoken(self) -> str:
        lines = ruling_lines(self.said, self.then.text(), 1)
        return "\n".join(line.text for line in lines if line.text)

    def show_verdict(self, said: Verdict, then: str, area: QRectF, letters: float) -> None:
        self.said, pad = said, 0.5 * letters
        # Words stop shrinking when the smallest are too small, and two rulings must shrink most.
        *lines, articles = ruling_lines(said, then, letters, small=0.8 if then else 0.64)
        # The chips take a line and a half.
        lines.append(replace(articles, text=articles.text[:1], size=1.2 * articles.size))
        placed = stacked(lines, QRectF(area.adjusted(pad, pad, -pad, -pad).toRect()))
        _put(self._labels, placed)
        size, place = round(placed[-1][0].size * 0.66), placed[-1][1]
        if said.articles and size != self._chip_pixels:
            self._chip_pixels = size
            self.chips.setStyleSheet(f"QAbstractButton {{ font-size: {size}px }}")
        self.chips.set_articles(said.articles)
        self.chips.setGeometry(place.toRect())
        self.chips.setVisible(bool(said.articles))
        self.card.setGeometry(
            area.adjusted(0, 0, 0, bottom_of(placed) + pad - area.bottom()).toRect()
        )
        self.card.setVisible(bool(said.decision or then))


class SlideView(QWidget):
    # A board has come to rest, or somebody has acted on it.
    changed = Signal()

    def __init__(self, app: App) -> None:
        super().__init__()
        self.setMinimumSize(480, 240)
        self.title, self.kind = _quiet(FittedLabel(self, bold=True)), _quiet(FittedLabel(self))
        self.caption = FittedLabel(self)
        self._all = [BoardPanel(self, app), BoardPanel(self, app)]
        self.panels = self._all[:1]
        self.tasks = TaskPanel(self, self.boards[0])
        # Whether a ruling says that it rests on a reading, which means nothing to a beginner.
        self.names_readings = True
        # The slide whose own words are on show, unless the user has left the script.
        self._slide, self._footnote = _NO_SLIDE, ""
        # What a screen reader has been told of the title, the caption and each ruling.
        self._said: list[str] = []
        for panel in self._all:
            panel.board.changed.connect(self.changed)

    @property
    def boards(self) -> list[LessonBoard]:
        return [panel.board for panel in self.panels]

    @property
    def is_acting(self) -> bool:
        return any(board.replay.is_acting for board in self.boards)

    def set_lesson(self, lesson: Lesson) -> None:
        self.title.setText(lesson.shown_title)
        for panel in self._all:
            panel.board.lesson, panel.board.clock.names = lesson, lesson.names
            panel.board.view.set_flipped(lesson.flipped)

    def show_scenes(
        self, scenes: Sequence[Scene], marks: Sequence[Arrow] = (), *, act: bool = False
    ) -> None:
        # Listeners hear only of the whole change, not of each board's.
        self.blockSignals(True)
        self._all[1].board.show_scene(scenes[-1], ())
        self.panels = self._all[: len(scenes)]
        self._said = self._said[:1]
        self._arrange()
        for board, scene in zip(self.boards, scenes, strict=True):
            board.show_scene(scene, marks, act=act)
        self.blockSignals(False)
        self.changed.emit()

    def show_words(
        self, caption: str, slide: Slide = _NO_SLIDE, footnote: str = "", *, is_task: bool = False
    ) -> None:
        """Call it after each change. Of `slide`, it shows the text, or what goes with a ruling."""
        self.caption.setText(caption)
        roles = QPalette.ColorRole
        self.caption.setForegroundRole(roles.Link if is_task else roles.WindowText)
        self._slide, self._footnote = slide, footnote
        text = "" if slide.text is None else f"{slide.caption}\n{slide.text}".strip()
        self.setAccessibleDescription(text)
        self._arrange()
        words = [self.title.text(), text or caption]
        for panel in self.panels:
            heading = panel.heading.text() if panel.said.decision else ""
            words.append(f"{heading}\n{panel.spoken}".strip())
        if self.isVisible():
            new = [text for at, text in enumerate(words) if self._said[at : at + 1] != [text]]
            announce(self, "\n".join(filter(None, new)))
            self._said = words

    def hide_rulings(self, hiding: bool) -> None:
        for panel in self._all:
            panel.board.hiding = hiding
        for board in self.boards:
            board.reveal(not hiding)

    def finish(self) -> None:
        for board in self.boards:
            board.finish()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def showEvent(self, event: QShowEvent) -> None:
        self.changed.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        if (text := self._slide.text) is not None:
            room = QRectF(self.rect())
            room.setBottom(self.tasks.y() if self.tasks.isVisible() else room.bottom())
            with QPainter(self) as painter:
                for words, area in text_slide(
                    self._slide.caption, text, room, look.colours().accent
                ):
                    words.draw(painter, area)

    def _verdict(self, board: LessonBoard) -> tuple[Verdict, str]:
        """With what was decided then, which would give a hidden ruling away."""
        if board.replay.is_acting:
            return verdict(()), ""
        if board.is_asking:
            return replace(verdict(()), decision=tr("What is the ruling?")), ""
        slide, footnote = (
            (self._slide, self._footnote) if board is self.boards[0] else (_NO_SLIDE, "")
        )
        said = verdict_on(board.current_scene, slide.ruling)
        reading = said.reading if self.names_readings else ""
        return replace(said, reading=reading or footnote), slide.then

    def _arrange(self) -> None:
        lesson, count = self._all[0].board.lesson, len(self.panels)
        size, clock = (self.width(), self.height(), count), lesson.has_clock
        places = lay_out(*size, clock=clock, files=lesson.files)
        if not (controls := self.tasks).isHidden():
            height = controls.heightForWidth(round(places.controls.width()))
            height = max(height, controls.minimumSizeHint().height())
            if controls.is_choosing and count == 1:
                # There is no ruling yet, so the choices stand close under their question.
                area = QRectF(places.columns[0].ruling)
                area.setTop(min(area.top(), area.bottom() - height))
            else:
                places = lay_out(*size, clock=clock, files=lesson.files, controls=height)
                area = places.controls
            controls.setGeometry(area.toRect())
        letters = places.letters
        _put((self.title, self.kind), heading_lines(self.title.text(), self.boards[0].game, places))
        caption = Paragraph(self.caption.text(), letters)
        _put([self.caption], [(caption, places.caption)])
        if self._slide.then and count == 1:
            # Two rulings need the room that the caption leaves.
            below = bottom_of(stacked([caption], places.caption)) + letters / 2
            places.columns[0].ruling.setTop(below)
        for panel, column in zip(self.panels, places.columns, strict=True):
            board = panel.board
            board.view.setGeometry(column.board.toRect())
            board.clock.setGeometry(column.clock.toRect())
            order = touch_order(board.game) if count == 2 else ""
            _put([panel.heading], [(Paragraph(order, 0.8 * letters), column.heading)])
            panel.show_verdict(*self._verdict(board), column.ruling, letters)
        shown = self.panels if self._slide.text is None else []
        if not shown:
            for label in self.title, self.kind, self.caption:
                label.hide()
            if any(board.view.hasFocus() for board in self.boards):
                # Qt would hand the focus on, out of the page.
                self.setFocus()
        for panel in self._all:
            panel.board.view.setVisible(panel in shown)
            panel.board.clock.setVisible(panel in shown and clock)
            if panel not in shown:
                panel.heading.hide()
                panel.show_verdict(verdict(()), "", QRectF(), letters)
        self.update()


def _put(labels: Sequence[FittedLabel], placed: Sequence[PlacedParagraph]) -> None:
    for label, (words, area) in zip(labels, placed, strict=False):
        label.setText(words.text)
        label.largest = words.size
        label.setGeometry(area.toAlignedRect())
        label.setVisible(bool(words.text))
        label.update()


def _quiet(label: FittedLabel) -> FittedLabel:
    label.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    return label
