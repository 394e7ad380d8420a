"""What the room sees: one board or two, the caption, and the rulings."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QPalette, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QWidget

from touchmove.i18n import tr
from touchmove.teach.lesson import Arrow, Lesson
from touchmove.teach.narration import articles_line, touch_order, verdict_on
from touchmove.teach.playing import Scene
from touchmove.teach.seminar import Seminar
from touchmove.widgets import look
from touchmove.widgets.app import App
from touchmove.widgets.fitted_label import FittedLabel
from touchmove.widgets.labels import announce
from touchmove.widgets.printing.text import Paragraph, PlacedParagraph, bottom_of, stacked
from touchmove.widgets.ruling_card import ArticleChips
from touchmove.widgets.slides.lesson_board import LessonBoard
from touchmove.widgets.slides.slide_layout import heading_lines, lay_out, ruling_lines, title_slide
from touchmove.widgets.slides.task_panel import TaskPanel
from touchmove.wording.rulings import Verdict, verdict


class BoardPanel:
    """A board, and the words that go with it."""

    def __init__(self, slide: QWidget, app: App) -> None:
        self.card = QFrame(slide)
        look.set_role(self.card, "card")
        self.heading, self.decision = FittedLabel(slide, bold=True), FittedLabel(slide, bold=True)
        self.reason, self.reading = FittedLabel(slide), _quiet(FittedLabel(slide))
        self.chips = ArticleChips(app.show_article)
        self.chips.setParent(slide)
        self.board = LessonBoard(slide, app.settings)
        self.said = verdict(())
        self._chip_pixels = 0

    @property
    def spoken(self) -> str:
        said = self.said
        articles = articles_line(said.articles)
        return "\n".join(filter(None, (said.decision, said.reason, said.reading, articles)))

    def show_verdict(self, said: Verdict, area: QRectF, letters: float) -> None:
        self.said, pad = said, 0.5 * letters
        *lines, articles = ruling_lines(said, letters)
        # The chips take a line and a half.
        lines.append(replace(articles, text=articles.text[:1], size=1.2 * articles.size))
        placed = stacked(lines, QRectF(area.adjusted(pad, pad, -pad, -pad).toRect()))
        _put((self.decision, self.reason, self.reading), placed)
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
        self.card.setVisible(bool(said.decision))


class SlideView(QWidget):
    # A board has come to rest, or somebody has acted on it.
    changed = Signal()

    def __init__(self, app: App) -> None:
        super().__init__()
        self.setMinimumSize(560, 340)
        self.title, self.kind = _quiet(FittedLabel(self, bold=True)), _quiet(FittedLabel(self))
        self.caption = FittedLabel(self)
        self._all = [BoardPanel(self, app), BoardPanel(self, app)]
        self.panels = self._all[:1]
        # Buttons that stand under the words.
        self.controls: TaskPanel | None = None
        # Whether a ruling says that it rests on a reading, which means nothing to a beginner.
        self.names_readings = True
        self._own = self._footnote = ""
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
            panel.board.lesson = lesson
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
        self, caption: str, own: str = "", footnote: str = "", *, is_task: bool = False
    ) -> None:
        """Call it after each change. `own` is the lecturer's ruling on the first board."""
        self.caption.setText(caption)
        roles = QPalette.ColorRole
        self.caption.setForegroundRole(roles.Link if is_task else roles.WindowText)
        self._own, self._footnote = own, footnote
        self._arrange()
        words = [self.title.text(), caption]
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

    def _verdict(self, board: LessonBoard) -> Verdict:
        is_first = board is self.boards[0]
        if board.replay.is_acting:
            return verdict(())
        if board.is_asking:
            return replace(verdict(()), decision=tr("What is the ruling?"))
        said = verdict_on(board.current_scene, self._own if is_first else "")
        reading = said.reading if self.names_readings else ""
        return replace(said, reading=reading or (self._footnote if is_first else ""))

    def _arrange(self) -> None:
        lesson, count = self._all[0].board.lesson, len(self.panels)
        size, clock = (self.width(), self.height(), count), lesson.has_clock
        places = lay_out(*size, clock=clock, files=lesson.files)
        if (controls := self.controls) and not controls.isHidden():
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
        _put([self.caption], [(Paragraph(self.caption.text(), letters), places.caption)])
        for panel, column in zip(self.panels, places.columns, strict=True):
            board = panel.board
            board.view.setGeometry(column.board.toRect())
            board.clock.setGeometry(column.clock.toRect())
            order = touch_order(board.game) if count == 2 else ""
            _put([panel.heading], [(Paragraph(order, 0.8 * letters), column.heading)])
            panel.show_verdict(self._verdict(board), column.ruling, letters)
        for panel in self._all:
            panel.board.view.setVisible(panel in self.panels)
            panel.board.clock.setVisible(panel in self.panels and clock)
            if panel not in self.panels:
                panel.heading.hide()
                panel.show_verdict(verdict(()), QRectF(), letters)


class TitleSlide(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.seminar = Seminar("")

    def show_seminar(self, seminar: Seminar) -> None:
        self.seminar = seminar
        self.setAccessibleName("\n".join([seminar.title, seminar.lecturer, seminar.date]).strip())
        announce(self, self.accessibleName())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for words, area in title_slide(
                self.seminar, QRectF(self.rect()), look.colours().accent
            ):
                words.draw(painter, area)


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
