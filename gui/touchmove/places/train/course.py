"""The way through a day. Lessons, drills and games are each played by their own page."""

import random
from functools import partial
from pathlib import Path
from typing import Annotated

import chess
from msgspec import Meta, Struct
from msgspec.structs import replace
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from touchmove.files.times import parse_time_control
from touchmove.i18n import InputError, tr
from touchmove.lessons.week import Day, FindPairing, Match, Practice, Questions, SignSlip, days
from touchmove.places.train.day import MatchCard, PairingsPage, ReportPage, SlipPage, goal_missed
from touchmove.places.train.offer import DAYS_GAME
from touchmove.play.stockfish import SHIPPED
from touchmove.players.progress import Tally
from touchmove.players.store import the_players
from touchmove.questions.kinds import topics_in
from touchmove.record.file import games_folder
from touchmove.record.setup import Opponent, Setup, name_tag
from touchmove.widgets.app import App, Place, ShowPlace, ShowTask
from touchmove.widgets.layout import dispose
from touchmove.widgets.next_event import NextEventDialog, event_setup
from touchmove.widgets.round_page import RoundPage

_WEAKEST = 500


class _DayProgress(Struct, frozen=True):
    """How far a player has come in a day. The settings keep it, so that the day can be left."""

    part: int = 0
    # In that part, the slide of a lesson, or how many questions were answered rightly.
    step: Annotated[int, Meta(ge=0)] = 0
    color: bool = chess.WHITE
    board: int = 1
    # Tasks and questions that were right at the first try, and all of them.
    right: int = 0
    asked: int = 0
    # The name of the record of the day's game, once that has begun.
    record: str = ""


class Course(QObject):
    def __init__(self, place: Place) -> None:
        super().__init__(place)
        self._place, self._app = place, place.app
        self.card: QWidget | None = None
        self._app.live.started.connect(self.drop_card)
        self._app.live.changed.connect(self._on_game)

    @property
    def unfinished_day(self) -> Day | None:
        """A day that was left, but not one that is only being repeated while others wait."""
        left = [day for day in days() if day.id not in the_players().current.units] or days()
        return next((day for day in left if _recall(self._app, day) != _DayProgress()), None)

    def open(self, day: Day) -> None:
        """Go on where this player left it, or else from its start."""
        self._day, self._key = day, _key(day)
        self.drop_card()
        progress = _recall(self._app, day)
        if not progress.part and FindPairing() in day.parts:
            paired = _DayProgress(color=random.choice(chess.COLORS), board=random.randint(2, 5))
            dialog = NextEventDialog(self._place)
            dialog.accepted.connect(partial(self._go_to, paired))
            dialog.open()
        else:
            self._go_to(progress)

    def take_up(self, record: str) -> None:
        """Open the day in which this player is at the game of that record, if there is one."""
        for day in days():
            progress = _recall(self._app, day)
            if progress.record == record and isinstance(day.parts[progress.part], Match):
                self.open(day)

    def _go_on(self, right: int = 0, asked: int = 0) -> None:
        self._go_to(replace(self._further(0, right, asked), part=self._progress.part + 1))

    def _on_game(self) -> None:
        """A name typed on the card may have chosen another player, whose day this is not."""
        if self.card and self._key != _key(self._day):
            self.drop_card()

    def _further(self, step: int, right: int, asked: int) -> _DayProgress:
        """The score is that of the page on show."""
        progress = self._progress
        return replace(
            progress, step=step, right=progress.right + right, asked=progress.asked + asked
        )

    def _on_step(self, step: int, right: int, asked: int) -> None:
        self._app.settings.remember(self._key, self._further(step, right, asked))

    def _go_to(self, progress: _DayProgress) -> None:
        self._keep(progress)
        parts = self._day.parts
        match parts[progress.part] if progress.part < len(parts) else None:
            case Practice() as practice:
                self._show_lesson(practice)
            case Questions(topics, length) if progress.step < length:
                self._ask(topics, length - progress.step)
            case Questions():
                self._go_on()
            case Match() as match:
                self._play(match)
            case FindPairing():
                self._show(PairingsPage(self._app, progress.board, progress.color, self._go_on))
            case SignSlip() if self._bring_game_back() and self._app.live.controller.game.outcome:
                self._show(SlipPage(self._app, progress.board, progress.color, self._go_on))
            case SignSlip():
                self._go_to(replace(progress, part=progress.part - 1))
            case None:
                self._finish()

    def _show_lesson(self, practice: Practice) -> None:
        # It brings in chess.pgn, which is too heavy for the first visit to Train.
        from touchmove.widgets.slides.learner_page import LearnerPage

        lesson = replace(practice.lesson, flipped=not self._progress.color)
        page = LearnerPage(self._app, lesson, min(self._progress.step, len(lesson.steps)))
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

        def then(right: int, asked: int) -> None:
            if page.round.is_passed:
                self._go_on(right, asked)
            else:
                self._go_to(self._further(self._progress.step + right, right, asked))
                self._place.tell(tr("You have not reached the goal yet. Try a few more."))

        page = RoundPage(self._app, topics_in(topics), length=length, then=then)
        page.marked.connect(on_marked)
        self._show(page)

    def _play(self, match: Match) -> None:
        live, color = self._app.live, self._progress.color
        if self._bring_game_back():
            if not live.controller.setup.players and not live.controller.game.outcome:
                # An older record names nobody, but the day knows whose game it is.
                live.controller.amend(players={name_tag(color): the_players().current_id})
        else:
            setup = Setup(
                tournament=True,
                control=parse_time_control(match.clock),
                opponent=Opponent(not color, SHIPPED, _WEAKEST, match.mischief),
                keep_score=match.keep_score,
                # A watching arbiter would catch the computer before the player could.
                watched=not match.mischief,
            )
            if match.rehearsal and (event := the_players().current.event):
                with self._app.reporting():
                    setup = event_setup(event, color)
            live.start(setup)
            path = live.record.path if live.record else None
            self._keep(replace(self._progress, record=path.name if path else ""))
        self._app.settings.remember(DAYS_GAME, self._progress.record)
        self.card = MatchCard(self._app, match, color, partial(self._end_match, match))
        self._app.request(ShowTask(self.card))
        self._place.show_home()
        self._app.show_board()

    def _end_match(self, match: Match) -> None:
        progress = self._progress
        self._app.settings.remember(DAYS_GAME, "")
        self.drop_card()
        if missed := goal_missed(self._app, match, progress.color):
            # Only the game is played again.
            self._keep(replace(progress, record=""))
            self._report(progress, missed)
        else:
            self._go_on()

    def _finish(self) -> None:
        progress = self._progress
        the_players().finish_unit(self._day.id)
        self._keep(_DayProgress())
        self._report(progress)

    def _report(self, progress: _DayProgress, missed: str = "") -> None:
        color = progress.color if progress.record else None
        tally = Tally(progress.right, progress.asked)
        self._show(ReportPage(self._app, self._day, tally, color, self.open, missed))

    def _show(self, page: QWidget) -> None:
        self._app.request(ShowPlace("train"))
        self._place.show_page(page)

    def _bring_game_back(self) -> bool:
        if not self._progress.record:
            return False
        try:
            self._app.live.reopen(games_folder() / Path(self._progress.record).name)
        except InputError:
            return False
        return True

    def drop_card(self) -> None:
        if self.card:
            dispose(self.card)
            self.card = None

    def _keep(self, progress: _DayProgress) -> None:
        self._progress = progress
        self._app.settings.remember(self._key, progress)


def _key(day: Day) -> str:
    return f"week {the_players().current_id} {day.id}"


def _recall(app: App, day: Day) -> _DayProgress:
    progress = app.settings.recall(_key(day), _DayProgress())
    return progress if progress.part in range(len(day.parts)) else _DayProgress()
