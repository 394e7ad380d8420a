"""The way through a day. Lessons, drills and games are each played by their own page."""

import random
from contextlib import suppress
from functools import partial
from pathlib import Path

import chess
from msgspec.structs import replace
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from touchmove.i18n import InputError, tr
from touchmove.lessons import week
from touchmove.lessons.library import shipped_in
from touchmove.lessons.week import Day, DayProgress, Match
from touchmove.places.train.cards import day_key, day_progress
from touchmove.places.train.day import MatchCard, PairingsPage, ReportPage, SlipPage, goal_missed
from touchmove.players.progress import NextEvent, today
from touchmove.players.store import the_players
from touchmove.questions.kinds import topics_in
from touchmove.record.file import games_folder
from touchmove.record.setup import name_tag
from touchmove.widgets.app import DAYS_GAME, Place, ShowPlace, ShowTask
from touchmove.widgets.layout import dispose
from touchmove.widgets.next_event import NextEventDialog, event_setup
from touchmove.widgets.player_chooser import PlayerChooser
from touchmove.widgets.round_page import RoundPage
from touchmove.widgets.slides.learner_page import LearnerPage

_WEAKEST = 500


class Course(QObject):
    def __init__(self, place: Place, chooser: PlayerChooser) -> None:
        super().__init__(place)
        self._place, self._app = place, place.app
        self.card: QWidget | None = None
        self._app.live.started.connect(self._drop_card)
        # A name typed on the game's card can also choose another player.
        for signal in chooser.changed, self._app.live.changed:
            signal.connect(self._check_player)

    def open(self, day: Day) -> None:
        """Go on where this player left it, or else from its start."""
        self._day, self._key = day, day_key(day)
        self._drop_card()
        progress = day_progress(self._app, day)
        if not progress.part and week.FindPairing() in day.parts:
            paired = DayProgress(color=random.choice(chess.COLORS), board=random.randint(2, 5))
            dialog = NextEventDialog(self._place)
            dialog.accepted.connect(partial(self._go_to, paired))
            dialog.open()
        else:
            self._go_to(progress)

    def take_up(self) -> None:
        """Put the task beside the game again, if a day of this player still waits for that game."""
        record = self._app.settings.recall(DAYS_GAME, "")
        for day in week.days():
            progress = day_progress(self._app, day)
            if progress.record == record and isinstance(day.parts[progress.part], Match):
                self.open(day)

    def _go_to(self, progress: DayProgress) -> None:
        self._keep(progress)
        app, parts = self._app, self._day.parts
        match parts[progress.part] if progress.part < len(parts) else None:
            case week.Practice(lesson_id):
                self._show_lesson(lesson_id)
            case week.Questions(topics, length) if progress.step < length:
                self._ask(topics, length - progress.step)
            case week.Questions():
                self._go_on()
            case Match() as match:
                self._play(match)
            case week.FindPairing():
                self._show(PairingsPage(app, progress, self._go_on))
            case week.SignSlip() if self._bring_game_back() and app.live.controller.game.outcome:
                self._show(SlipPage(app, progress, self._go_on))
            case week.SignSlip():
                self._go_to(replace(progress, part=progress.part - 1))
            case None:
                unit, date = self._day.id, today()
                the_players().change(lambda player: player.units.setdefault(unit, date))
                self._keep(DayProgress())
                self._show(ReportPage(app, self._day, progress, self.open))

    def _go_on(self, right: int = 0, asked: int = 0) -> None:
        self._go_to(replace(self._further(0, right, asked), part=self._progress.part + 1))

    def _on_step(self, step: int, right: int, asked: int) -> None:
        self._app.settings.remember(self._key, self._further(step, right, asked))

    def _further(self, step: int, right: int, asked: int) -> DayProgress:
        """The score is that of the page on show."""
        before = self._progress
        return replace(before, step=step, right=before.right + right, asked=before.asked + asked)

    def _show_lesson(self, lesson_id: str) -> None:
        lesson = next(each for each in shipped_in("week") if each.id == lesson_id)
        lesson = replace(lesson, flipped=not self._progress.color)
        page = LearnerPage(self._app, lesson, self._progress.step)
        page.reached.connect(self._on_step)
        page.finished.connect(self._go_on)
        page.left.connect(self._place.show_home)
        self._show(page)

    def _ask(self, topics: tuple[str, ...], length: int) -> None:
        """Short of the round's goal, as many more are asked as were missed."""

        def on_marked() -> None:
            right, asked = page.round.right, len(page.round.marks)
            done = length if page.round.is_passed and page.round.is_over else right
            self._on_step(self._progress.step + done, right, asked)

        def then(*_: int) -> None:
            self._go_to(self._app.settings.recall(self._key, self._progress))
            if not page.round.is_passed:
                self._place.tell(tr("You have not reached the goal yet. Try a few more."))

        page = RoundPage(self._app, topics_in(topics), length=length, then=then)
        page.marked.connect(on_marked)
        self._show(page)

    def _play(self, match: Match) -> None:
        live, color = self._app.live, self._progress.color
        if not self._bring_game_back():
            usual = NextEvent(match.clock, _WEAKEST, match.keep_score)
            setup = event_setup(usual, color, mischief=match.mischief)
            if match.rehearsal and (event := the_players().current.event):
                with self._app.reporting():
                    setup = event_setup(event, color)
            live.start(setup)
            path = live.record.path if live.record else None
            self._keep(replace(self._progress, record=path.name if path else ""))
        elif not live.controller.setup.players and not live.controller.game.outcome:
            # An older record names nobody, but the day knows whose game it is.
            live.controller.amend(players={name_tag(color): the_players().current_id})
        self._app.settings.remember(DAYS_GAME, self._progress.record)
        self.card = MatchCard(self._app, match, color, partial(self._end_match, match))
        self._app.request(ShowTask(self.card))
        self._place.show_home()
        self._app.show_board()

    def _end_match(self, match: Match) -> None:
        progress = self._progress
        self._drop_card()
        if missed := goal_missed(self._app, match, progress.color):
            # Only the game is played again.
            self._keep(replace(progress, record=""))
            self._show(ReportPage(self._app, self._day, progress, self.open, missed))
        else:
            self._go_on()

    def _bring_game_back(self) -> bool:
        with suppress(InputError):
            if self._progress.record:
                self._app.live.reopen(games_folder() / Path(self._progress.record).name)
                return True
        return False

    def _show(self, page: QWidget) -> None:
        self._app.request(ShowPlace("train"))
        self._place.show_page(page)

    def _check_player(self) -> None:
        """One player must not end the day of another."""
        if self.card and self._key != day_key(self._day):
            self._drop_card()

    def _drop_card(self) -> None:
        if self.card:
            dispose(self.card)
            self.card = None

    def _keep(self, progress: DayProgress) -> None:
        self._progress = progress
        self._app.settings.remember(self._key, progress)
