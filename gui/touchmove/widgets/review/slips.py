"""The slips of one habit, and a board that replays the hand in each."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QPushButton

from touchmove.i18n import isolate, tr
from touchmove.lessons.playing import Beat, Scene, replayed
from touchmove.play.controller import Controller
from touchmove.play.review.findings import Finding, habit_of
from touchmove.widgets import look
from touchmove.widgets.app import App, MakeLesson
from touchmove.widgets.controls import Stepper, button, shortcut
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import Grow, fill, row
from touchmove.widgets.pages import BoardPage, ScrollingColumn, heading_row
from touchmove.widgets.replay import DeskClock, Replay
from touchmove.widgets.ruling_card import RulingCard
from touchmove.wording.deeds import deed
from touchmove.wording.pieces import player_name
from touchmove.wording.review import habit_name

_READING_MS = 700
_CHIPS_ACROSS = 4


class SlipsPage(BoardPage):
    def __init__(
        self, app: App, controller: Controller, findings: list[Finding], back: Callable[[], object]
    ) -> None:
        super().__init__(app.settings)
        self._app, self._controller, self.findings = app, controller, findings
        self.chosen = findings[0]
        self.moves = QButtonGroup(self)
        self._scene, self._at, self._is_stepping = Scene(controller.game), 0, False

        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._clock = DeskClock(self)
        self._clock.setFixedSize(look.px(170), look.px(44))
        self._clock.setVisible(bool(controller.setup.control))
        self.replay = Replay(self.view, self._clock)
        self.replay.beat_began.connect(self._on_beat)
        self.replay.rested.connect(self._on_rest)
        self.card, self.caption = RulingCard(app.show_article), plain_label(quiet=True)
        self.caption.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self.again = button(tr("Replay"), self._play)
        steps = {tr("Previous act"): lambda: self._step(-1), tr("Next act"): lambda: self._step(1)}
        self.stepper = Stepper(steps, self.again)
        self.lesson = button(tr("Make a lesson…"), self._on_lesson)
        chips, words = QGridLayout(), ScrollingColumn(look.GAP)
        for place, finding in enumerate(findings):
            chips.addWidget(self._chip_for(finding), *divmod(place, _CHIPS_ACROSS))
        fill(words.column, row(chips, None), self.card, Grow(None))
        fill(self.column, heading_row(habit_name(habit_of(self.chosen)), back), Grow(words))
        fill(self.column, row(self.caption, self._clock), row(self.stepper, None, self.lesson))
        shortcut(self, back, Qt.Key.Key_Escape)
        self.moves.idClicked.connect(self.choose)
        self.setFocusProxy(self.moves.button(0))

    def choose(self, index: int) -> None:
        """Show and replay one of `findings`."""
        controller = self._controller
        self.chosen = finding = self.findings[index]
        for place, chip in enumerate(self.moves.buttons()):
            chip.setChecked(place == index)
            look.set_tone(chip, "touch" if place == index else "")
        start = controller.game_before(finding.span.start)
        events = controller.events[finding.span.start : finding.span.stop]
        self._scene = replayed(start, events, tournament=controller.setup.tournament)
        self.lesson.setVisible(finding.is_of_the_hand)
        reason = f"{finding.detail} {finding.cost}".strip()
        self.card.show_words(finding.mistake.title, reason, finding.articles, tone="touch")
        self.say(finding.mistake.title, reason)
        self._play()

    def showEvent(self, event: QShowEvent) -> None:
        self.choose(self.findings.index(self.chosen))

    def hideEvent(self, event: QHideEvent) -> None:
        self.replay.stop()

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

    def _play(self) -> None:
        self.caption.setText("")
        self.stepper.setVisible(bool(self._scene.beats))
        self._at, self._is_stepping = 0, False
        self.replay.play(self._scene, pause_ms=_READING_MS)
        if self.chosen.square is not None:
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
        self._app.request(MakeLesson(self._controller, self.chosen.span[-1]))
