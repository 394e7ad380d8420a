"""The slips of one habit, and a board that replays the hand in each."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QGridLayout, QPushButton

from touchmove.i18n import directed, tr
from touchmove.lessons.playing import replayed
from touchmove.play.controller import Controller
from touchmove.play.review.findings import Finding
from touchmove.widgets import look
from touchmove.widgets.app import App, MakeLesson
from touchmove.widgets.controls import button, shortcut
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import Grow, fill, row
from touchmove.widgets.pages import BoardPage, ScrollingColumn, heading_row
from touchmove.widgets.replay import DeskClock, Replay
from touchmove.widgets.ruling_card import RulingCard
from touchmove.wording.deeds import deed
from touchmove.wording.pieces import player_name
from touchmove.wording.review import habit_name

_CHIPS_ACROSS = 4


class SlipsPage(BoardPage):
    def __init__(
        self, app: App, controller: Controller, findings: list[Finding], back: Callable[[], object]
    ) -> None:
        super().__init__(app.settings)
        self._app, self._controller = app, controller
        self.findings, self.chosen = findings, findings[0]
        self.chips = {finding: self._chip_for(finding) for finding in findings}
        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        clock = DeskClock(self)
        clock.setFixedSize(look.px(170), look.px(44))
        clock.setVisible(bool(controller.setup.control))
        self.replay = Replay(self.view, clock)
        self.card, self.deeds = RulingCard(app.show_article), plain_label(quiet=True)
        self.again = button(tr("Replay"), lambda: self.choose(self.chosen))
        self.lesson = button(tr("Make a lesson…"), self._on_lesson)
        chips, words = QGridLayout(), ScrollingColumn(look.GAP)
        for place, chip in enumerate(self.chips.values()):
            chips.addWidget(chip, *divmod(place, _CHIPS_ACROSS))
        fill(words.column, row(chips, None), self.card, self.deeds, Grow(None))
        fill(self.column, heading_row(habit_name(self.chosen.habit), back), Grow(words))
        fill(self.column, row(None, clock), row(self.again, None, self.lesson))
        shortcut(self, back, Qt.Key.Key_Escape)
        self.setFocusProxy(self.chips[self.chosen])

    def choose(self, finding: Finding) -> None:
        """Show and replay one of `findings`."""
        controller, self.chosen = self._controller, finding
        for each, chip in self.chips.items():
            look.set_tone(chip, "touch" if each is finding else "")
        start = controller.game_before(finding.span.start)
        events = controller.events[finding.span.start : finding.span.stop]
        scene = replayed(start, events, tournament=controller.setup.tournament)
        deeds = (directed(deed(beat.before, beat.act)) for beat in scene.beats)
        self.deeds.setText("\n".join(deeds))
        self.again.setVisible(bool(scene.beats))
        self.lesson.setVisible(bool(finding.rulings) and finding.mistake.makes_a_lesson)
        reason = f"{finding.detail} {finding.cost}".strip()
        self.card.show_words(finding.mistake.title, reason, finding.articles, tone="touch")
        self.say(finding.mistake.title, reason, self.deeds.text())
        self.replay.play(scene)
        if finding.square is not None:
            self.replay.sprite.reach(finding.square, finding.color)

    def showEvent(self, event: QShowEvent) -> None:
        self.choose(self.chosen)

    def hideEvent(self, event: QHideEvent) -> None:
        self.replay.stop()

    def _chip_for(self, finding: Finding) -> QPushButton:
        number = (self._controller.setup.board.ply() + finding.ply) // 2 + 1
        if self._controller.seats.lone_person == finding.color:
            text = tr("Move {number}", number=number)
        else:
            text = tr("{player}, {number}", player=player_name(finding.color), number=number)
        chip = button(text, partial(self.choose, finding), "chip")
        chip.setToolTip(finding.mistake.title)
        return chip

    def _on_lesson(self) -> None:
        self._app.request(MakeLesson(self._controller, self.chosen.span[-1]))
