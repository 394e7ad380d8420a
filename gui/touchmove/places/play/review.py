"""The review page: the habits to work on, and a board that replays the hand in each mistake."""

from collections.abc import Iterable
from concurrent.futures import Future

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QCloseEvent, QHideEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QPushButton

from touchmove.i18n import isolate, tr
from touchmove.lessons.playing import Beat, Scene, replayed
from touchmove.play.controller import Controller
from touchmove.play.novice import Brain, Choice
from touchmove.play.picture import picture_of
from touchmove.play.review import review
from touchmove.play.review.findings import Finding, by_habit
from touchmove.play.review.forced import Forced, forced_by
from touchmove.play.stockfish import SHIPPED, program_of
from touchmove.widgets import look
from touchmove.widgets.app import App, MakeLesson, StartDrill
from touchmove.widgets.background import on_window_thread
from touchmove.widgets.controls import Card, Stepper, button
from touchmove.widgets.gestures import DeskClock
from touchmove.widgets.labels import announce, plain_label
from touchmove.widgets.layout import Grow, fill, row
from touchmove.widgets.pages import BoardPage, ScrollingColumn, heading_row
from touchmove.widgets.replay import Replay
from touchmove.widgets.ruling_card import RulingCard
from touchmove.wording import review as words
from touchmove.wording.deeds import deed
from touchmove.wording.pieces import player_name
from touchmove.wording.review import Fate, Habit, Mistake

_SECONDS = 0.3
_READING_MS = 700
_CHIPS_ACROSS = 3


class Costs(QObject):
    """With no engine, or one that fails, it says nothing."""

    found = Signal()

    def __init__(
        self, controller: Controller, findings: Iterable[Finding], parent: QObject
    ) -> None:
        super().__init__(parent)
        self.sentences: dict[Finding, str] = {}
        self._waiting = ((f, forced) for f in findings if (forced := forced_by(controller, f)))
        self._asked: tuple[Finding, Forced] | None = None
        self._free: Choice | None = None
        self._brain: Brain | None = None
        if program := program_of(SHIPPED):
            from touchmove.play.engine import Engine

            self._brain = Engine(program)
            self._ask()

    def close(self) -> None:
        if self._brain:
            self._brain.close()
            self._brain = None

    def _ask(self) -> None:
        """First about all the moves, and then about those that were allowed."""
        if self._free is None:
            self._asked = next(self._waiting, None)
        if not (self._asked and self._brain):
            self.close()
            return
        _, forced = self._asked
        moves = forced.allowed if self._free else forced.legal
        thought = self._brain.think(forced.board, moves, _SECONDS)
        thought.add_done_callback(on_window_thread(self, self._on_answer))

    def _on_answer(self, thought: Future[Choice]) -> None:
        if thought.cancelled() or thought.exception() or not self._asked:
            self.close()
            return
        if self._free:
            finding, forced = self._asked
            self.sentences[finding] = forced.cost(self._free, thought.result())
            self.found.emit()
        self._free = None if self._free else thought.result()
        self._ask()


class ReviewPage(BoardPage):
    def __init__(self, app: App) -> None:
        super().__init__(app.settings)
        self._app = app
        self._controller = controller = app.live.controller
        self.habits = by_habit(review(controller, app.settings.current.letters))
        # Habit by habit, the worst first, as are their buttons.
        self.findings = [finding for group in self.habits.values() for finding in group]
        self.chosen: Finding | None = None
        self.moves = QButtonGroup(self)
        self.drills: dict[Habit, QPushButton] = {}
        self._scene, self._at, self._is_stepping = Scene(controller.game), 0, False

        self.view.set_flipped(app.view.flipped)
        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.view.show_picture(picture_of(controller.game, hints=False))
        self._clock = DeskClock(self)
        self._clock.setFixedSize(look.px(170), look.px(44))
        self._clock.setVisible(bool(controller.setup.control and self.findings))
        self.replay = Replay(self.view, self._clock)
        self.replay.beat_began.connect(self._on_beat)
        self.replay.rested.connect(self._on_rest)
        seconds = sum(finding.seconds for finding in self.findings)
        self.summary = plain_label(words.summary(len(self.habits), seconds), role="reason")
        self.card, self.caption = RulingCard(app.show_article), plain_label(quiet=True)
        self.again = button(tr("Replay"), self._play)
        steps = {tr("Previous act"): lambda: self._step(-1), tr("Next act"): lambda: self._step(1)}
        self.stepper = Stepper(steps, self.again)
        self.lesson = button(tr("Make a lesson…"), self._on_lesson)
        self._lay_out()
        QShortcut(QKeySequence(Qt.Key.Key_Escape), self).activated.connect(app.show_board)

        self.costs = Costs(controller, self.findings, self)
        self.costs.found.connect(self._show_words)
        self.moves.idClicked.connect(self.choose)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setFocusProxy(self.moves.button(0))
        if self.findings:
            self.choose(0)

    def choose(self, index: int) -> None:
        """Show and replay one of `findings`."""
        controller, self.chosen = self._controller, self.findings[index]
        for place, chip in enumerate(self.moves.buttons()):
            chip.setChecked(place == index)
            look.set_tone(chip, "touch" if place == index else "")
        span = self.chosen.span
        start = controller.game_before(span.start)
        events = controller.events[span.start : span.stop]
        self._scene = replayed(start, events, tournament=controller.setup.tournament)
        self.lesson.setVisible(self.chosen.is_of_the_hand)
        self._show_words()
        self._say(self.card.decision.text(), self.card.reason.text())
        self._play()

    def showEvent(self, event: QShowEvent) -> None:
        self._say(self.summary.text(), self.card.decision.text(), self.card.reason.text())
        if self.chosen:
            self._play()

    def hideEvent(self, event: QHideEvent) -> None:
        self.replay.stop()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.costs.close()

    def _lay_out(self) -> None:
        controller, column = self._controller, self.column
        fill(column, heading_row(tr("Review"), self._app.show_board), self.summary)
        if controller.setup.keep_score and not controller.game.outcome:
            note = tr("The scoresheet is checked when the game is over.")
            column.addWidget(plain_label(note, quiet=True))
        if not self.findings:
            column.addStretch()
            return
        cards = ScrollingColumn(look.GAP)
        for habit in self.habits:
            cards.column.addWidget(self._card_for(habit))
        cards.column.addStretch()
        fill(column, Grow(cards), self.card)
        self.caption.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        fill(column, row(self.caption, self._clock), row(self.stepper, None, self.lesson))

    def _card_for(self, habit: Habit) -> Card:
        card, grid, name = Card(), QGridLayout(), words.habit_name(habit)
        card.column.setContentsMargins(*[look.px(look.GAP)] * 4)
        card.column.addLayout(grid)
        grid.setSpacing(look.px(5))
        grid.setColumnStretch(_CHIPS_ACROSS, 1)
        grid.addWidget(plain_label(name, role="heading"), 0, 0, 1, _CHIPS_ACROSS + 1)
        for place, finding in enumerate(self.habits[habit]):
            line, across = divmod(place, _CHIPS_ACROSS)
            grid.addWidget(self._chip_for(finding), 1 + line, across)
        role = "" if self.drills else "primary"
        drill = self.drills[habit] = button(tr("Drill this"), lambda: self._drill(habit), role)
        drill.setAccessibleDescription(name)
        grid.addWidget(drill, 0, _CHIPS_ACROSS + 1, 2, 1)
        return card

    def _chip_for(self, finding: Finding) -> QPushButton:
        number = self._number(finding)
        if self._controller.seats.lone_person == finding.color:
            text = tr("Move {number}", number=number)
        else:
            text = tr("{player}, {number}", player=player_name(finding.color), number=number)
        chip = QPushButton(text)
        chip.setCheckable(True)
        look.set_role(chip, "chip")
        chip.setCursor(Qt.CursorShape.PointingHandCursor)
        chip.setToolTip(words.title(finding.mistake))
        chip.setAccessibleName(words.heading(finding.mistake, finding.color, number))
        self.moves.addButton(chip, len(self.moves.buttons()))
        return chip

    def _number(self, finding: Finding) -> int:
        board = self._controller.setup.board
        return board.fullmove_number + (finding.ply + (not board.turn)) // 2

    def _show_words(self) -> None:
        if finding := self.chosen:
            by_engine = self.costs.sentences.get(finding, "")
            # The engine's sentence names the duty, so nothing else need repeat it or belittle it.
            detail = "" if by_engine and finding.mistake is Mistake.BREACH else finding.detail
            cost = "" if by_engine and finding.cost == words.fate(Fate.NO_PENALTY) else finding.cost
            reason = " ".join(filter(None, (detail, cost, by_engine)))
            title = words.title(finding.mistake)
            self.card.show_words(title, reason, finding.articles, tone="touch")

    def _play(self) -> None:
        self.caption.setText("")
        self.stepper.setVisible(bool(self._scene.beats))
        self._at, self._is_stepping = 0, False
        self.replay.play(self._scene, pause_ms=_READING_MS)
        if self.chosen and self.chosen.square is not None:
            self.replay.sprite.reach(self.chosen.square, self.chosen.color)

    def _step(self, by: int) -> None:
        beats, self._is_stepping = self._scene.beats, True
        at = min(max(self._at + by, 0), len(beats))
        self.replay.play(beats[at - 1].scene if at else Scene(beats[0].before), act=by > 0)
        self._tell_of(at)

    def _on_beat(self, beat: Beat) -> None:
        self._tell_of(1 + next(at for at, each in enumerate(self._scene.beats) if each is beat))

    def _on_rest(self) -> None:
        # A step says for itself where it is.
        if not self._is_stepping and self._scene.beats:
            self._tell_of(len(self._scene.beats))

    def _tell_of(self, at: int) -> None:
        """The caption after this many acts."""
        beats, self._at = self._scene.beats, at
        text = deed(beats[at - 1].before, beats[at - 1].act) if at else tr("The position before.")
        caption = f"{isolate(f'{at}/{len(beats)}')}  {text}"
        if caption != self.caption.text():
            self.caption.setText(caption)
            self._say(text)

    def _say(self, *lines: str) -> None:
        if self.isVisible():
            announce(self, "\n".join(filter(None, lines)))

    def _drill(self, habit: Habit) -> None:
        self._app.request(StartDrill(habit))

    def _on_lesson(self) -> None:
        if self.chosen:
            self._app.request(MakeLesson(self._controller, self.chosen.span[-1]))
