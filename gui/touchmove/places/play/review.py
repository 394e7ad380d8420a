"""The review page: the habits to work on, and a board that replays the hand in each mistake."""

from concurrent.futures import Future

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QCloseEvent, QHideEvent, QShowEvent
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QPushButton

from touchmove.i18n import isolate, tr, trn
from touchmove.lessons.playing import Beat, Scene, replayed
from touchmove.play.controller import Controller
from touchmove.play.novice import ScoredMove
from touchmove.play.opponent import brain_for
from touchmove.play.picture import picture_of
from touchmove.play.review import review
from touchmove.play.review.findings import Finding, by_habit, no_penalty
from touchmove.play.review.forced import forced_by
from touchmove.play.stockfish import SHIPPED, program_of
from touchmove.widgets import look
from touchmove.widgets.app import App, MakeLesson, StartDrill
from touchmove.widgets.background import Background
from touchmove.widgets.controls import Card, Stepper, button, shortcut
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import Grow, fill, row
from touchmove.widgets.pages import BoardPage, ScrollingColumn, heading_row
from touchmove.widgets.replay import DeskClock, Replay
from touchmove.widgets.ruling_card import RulingCard
from touchmove.wording.deeds import deed
from touchmove.wording.pieces import player_name
from touchmove.wording.review import Habit, Mistake, habit_name

_SECONDS = 0.3
_READING_MS = 700
_CHIPS_ACROSS = 3


class _Costs(Background):
    """Asks an engine what each touch cost. With none, or one that fails, it says nothing."""

    found = Signal()

    def __init__(self, controller: Controller, findings: list[Finding], parent: QObject) -> None:
        super().__init__(parent)
        self.sentences: dict[Finding, str] = {}
        self._waiting = [(f, forced) for f in findings if (forced := forced_by(controller, f))]
        # The engine's choice among all moves. It is then asked about those that were allowed.
        self._free: ScoredMove | None = None
        self._brain = brain_for(SHIPPED) if self._waiting and program_of(SHIPPED) else None
        self.done.connect(self._on_answer)
        self._ask()

    def close(self) -> None:
        self.cancel()
        if self._brain:
            self._brain.close()

    def _ask(self) -> None:
        if self._waiting and self._brain:
            _, forced = self._waiting[0]
            moves = forced.allowed if self._free else forced.legal
            self.follow(self._brain.think(forced.board, moves, _SECONDS))
        else:
            self.close()

    def _on_answer(self, thought: Future[ScoredMove]) -> None:
        if thought.exception():
            self._waiting.clear()
        elif self._free:
            finding, forced = self._waiting.pop(0)
            self.sentences[finding], self._free = forced.cost(self._free, thought.result()), None
            self.found.emit()
        else:
            self._free = thought.result()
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
        self.summary = plain_label(self._summary(), role="reason")
        self.card, self.caption = RulingCard(app.show_article), plain_label(quiet=True)
        self.again = button(tr("Replay"), self._play)
        steps = {tr("Previous act"): lambda: self._step(-1), tr("Next act"): lambda: self._step(1)}
        self.stepper = Stepper(steps, self.again)
        self.lesson = button(tr("Make a lesson…"), self._on_lesson)
        self._lay_out()
        shortcut(self, app.show_board, Qt.Key.Key_Escape)

        self._costs = _Costs(controller, self.findings, self)
        self._costs.found.connect(self._show_words)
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
        self.say(self.card.decision.text(), self.card.reason.text())
        self._play()

    def showEvent(self, event: QShowEvent) -> None:
        self.say(self.summary.text(), self.card.decision.text(), self.card.reason.text())
        if self.chosen:
            self._play()

    def hideEvent(self, event: QHideEvent) -> None:
        self.replay.stop()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._costs.close()

    def _summary(self) -> str:
        if not self.habits:
            return tr("Nothing here would have cost you at a real board.")
        text = trn("{n} thing to work on.", "{n} things to work on.", len(self.habits))
        if seconds := round(sum(finding.seconds for finding in self.findings)):
            text += " " + trn(
                "Forgetting the clock cost {n} second in all.",
                "Forgetting the clock cost {n} seconds in all.",
                seconds,
            )
        return text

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
        fill(cards.column, *map(self._card_for, self.habits), None)
        fill(column, Grow(cards), self.card)
        self.caption.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        fill(column, row(self.caption, self._clock), row(self.stepper, None, self.lesson))

    def _card_for(self, habit: Habit) -> Card:
        card, grid, name = Card(), QGridLayout(), habit_name(habit)
        card.column.setContentsMargins(*[look.px(look.GAP)] * 4)
        card.column.addLayout(grid)
        grid.setSpacing(look.px(5))
        grid.setColumnStretch(_CHIPS_ACROSS, 1)
        grid.addWidget(plain_label(name, role="heading"), 0, 0, 1, _CHIPS_ACROSS + 1)
        for place, finding in enumerate(self.habits[habit]):
            line, across = divmod(place, _CHIPS_ACROSS)
            grid.addWidget(self._chip_for(finding), 1 + line, across)
        role = "" if self.drills else "primary"
        drill = button(tr("Drill this"), lambda: self._app.request(StartDrill(habit)), role)
        self.drills[habit] = drill
        drill.setAccessibleDescription(name)
        grid.addWidget(drill, 0, _CHIPS_ACROSS + 1, 2, 1)
        return card

    def _chip_for(self, finding: Finding) -> QPushButton:
        board, title = self._controller.setup.board, finding.mistake.title
        number = board.fullmove_number + (finding.ply + (not board.turn)) // 2
        player = player_name(finding.color)
        if self._controller.seats.lone_person == finding.color:
            text = tr("Move {number}", number=number)
        else:
            text = tr("{player}, {number}", player=player, number=number)
        chip = QPushButton(text)
        chip.setCheckable(True)
        look.set_role(chip, "chip")
        chip.setCursor(Qt.CursorShape.PointingHandCursor)
        chip.setToolTip(title)
        name = tr("Move {number}, {player}: {mistake}", number=number, player=player, mistake=title)
        chip.setAccessibleName(name)
        self.moves.addButton(chip, len(self.moves.buttons()))
        return chip

    def _show_words(self) -> None:
        if finding := self.chosen:
            by_engine = self._costs.sentences.get(finding, "")
            # The engine's sentence names the duty, so nothing else need repeat it or belittle it.
            detail = "" if by_engine and finding.mistake is Mistake.BREACH else finding.detail
            cost = "" if by_engine and finding.cost == no_penalty() else finding.cost
            reason = " ".join(filter(None, (detail, cost, by_engine)))
            self.card.show_words(finding.mistake.title, reason, finding.articles, tone="touch")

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
            self.say(text)

    def _on_lesson(self) -> None:
        if self.chosen:
            self._app.request(MakeLesson(self._controller, self.chosen.span[-1]))
