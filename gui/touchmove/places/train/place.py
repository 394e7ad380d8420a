"""The Train place: who is training, the drills, and how it is going."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QWidget

from touchmove.i18n import tr
from touchmove.lessons.week import days
from touchmove.places.train.cards import DaysCard, DisputedGames, EventCard, HabitsCard, WeekCards
from touchmove.places.train.coach import CoachPage
from touchmove.places.train.course import Course
from touchmove.places.train.daily import DailyCard
from touchmove.places.train.offer import DAYS_GAME
from touchmove.places.train.saving import carry_button, open_parcel
from touchmove.players.store import the_players
from touchmove.questions.examiner import OwnGames
from touchmove.questions.kinds import FOR_PLAYERS, MAIN, kind_name, topics_for, topics_in
from touchmove.questions.question import Question
from touchmove.widgets import look
from touchmove.widgets.app import App, OpenGame, OpenParcel, Place, Request, ShowPage, StartDrill
from touchmove.widgets.controls import Card, button
from touchmove.widgets.layout import WrappingRow, fill, row
from touchmove.widgets.pages import ColumnPage
from touchmove.widgets.player_chooser import PlayerChooser
from touchmove.widgets.round_page import RoundPage
from touchmove.widgets.source_box import asks_chess960, chess960_box
from touchmove.wording.review import Habit, habit_name

# A round is on one habit, on one kind of question, or on every kind.
_Subject = Habit | type[Question] | None


class TrainPlace(Place):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        # The last round that `drill` opened, and what it was about.
        self._drilled: tuple[RoundPage, _Subject] | None = None
        # The class's games serve every drill, until other positions are chosen.
        self._games: OwnGames | None = None
        self.course = Course(self)
        self.chooser = self._chooser(300)
        self.habits, self.days = HabitsCard(self.drill), DaysCard(app)
        self.daily, self.next_event = DailyCard(self), EventCard(app)
        kinds = [button(kind_name(kind), partial(self.drill, kind)) for kind in MAIN]
        mixed = button(tr("A bit of everything"), self.drill)
        self.chess960 = chess960_box(app.settings)
        drills, buttons = Card(tr("More drills, ten questions each")), QWidget()
        fill(WrappingRow(buttons), mixed, *kinds)
        fill(drills.column, buttons, self.chess960)
        self.week = WeekCards(self.course.open)
        self.disputed = DisputedGames(lambda path: app.request(OpenGame(path)))
        self.coach = button(tr("For the coach"), self._show_coach)
        home = ColumnPage(tr("Ready for your first tournament"))
        fill(home.heading, self.coach, self.chooser)
        fill(home.column, self.daily, self.week, self.next_event, self.disputed, self.habits)
        fill(home.column, drills, self.days, row(None, carry_button(home, app)), None)
        self.set_home(home)
        home.installEventFilter(self)
        for part in self.chooser, self.disputed, self.next_event:
            part.changed.connect(self.refresh)

    def answer(self, request: Request) -> None:
        match request:
            case StartDrill(habit):
                self.drill(habit)
            case OpenParcel(path):
                with self.app.reporting():
                    open_parcel(self.app, path, self._on_parcel)
            case ShowPage(page="drills"):
                if not isinstance(self.current_page, RoundPage):
                    self.drill()
            case ShowPage(page="first day"):
                self.course.open(days()[0])
            case ShowPage(page="day in play"):
                self.course.take_up(self.app.settings.recall(DAYS_GAME, ""))
            case _:
                self.show_home()

    def drill(self, what: _Subject = None) -> RoundPage:
        page = self._round(what)
        if len(the_players().listed) > 1:
            # The next child takes the chair between two rounds.
            chooser = self._chooser(110)
            chooser.changed.connect(page.begin)
            page.sources.insertWidget(0, chooser)
        self._drilled = page, what
        self.show_page(page)
        return page

    def refresh(self) -> None:
        players = the_players()
        players.refresh()
        self.chooser.show_name()
        for card in self.daily, self.next_event, self.habits, self.days:
            card.show_progress(players.current)
        look.set_role(self.week.start, "" if self.daily.start.isVisibleTo(self) else "primary")
        self.disputed.refresh()
        if players.problem:
            self.tell(players.problem)
        self.week.show_progress(players.current, self.course.unfinished_day)

    def eventFilter(self, watched: object, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self.refresh()
        return False

    def bookmark(self) -> object:
        """One of the seven days keeps its own place, and is taken up again from home."""
        page, what = self._drilled or (None, None)
        if isinstance(self.current_page, CoachPage):
            return "coach"
        return [what] if self.current_page is page else None

    def reopen(self, bookmark: object) -> None:
        if isinstance(bookmark, list):
            self.drill(*bookmark)
        elif bookmark:
            self._show_coach()

    def _chooser(self, width: int) -> PlayerChooser:
        chooser = PlayerChooser(width)
        # One player must not end the day of another.
        chooser.changed.connect(self.course.drop_card)
        return chooser

    def _round(
        self,
        what: _Subject,
        children: Sequence[str] = (),
        back: Callable[[], object] | None = None,
    ) -> RoundPage:
        chess960 = asks_chess960(self.app.settings)
        if isinstance(what, Habit):
            topics, subject = topics_for(what, chess960=chess960), str(what)
        else:
            topics, subject = topics_in([what] if what else FOR_PLAYERS, chess960=chess960), ""
        page = RoundPage(self.app, topics, subject, games=self._games, children=children, back=back)
        page.source.changed.connect(lambda: setattr(self, "_games", page.source.games))
        return page

    def _show_coach(self) -> None:
        subjects: dict[str, _Subject] = {tr("A bit of everything"): None}
        subjects |= {habit_name(habit): habit for habit in Habit}
        subjects |= {kind_name(kind): kind for kind in MAIN}
        drills = {name: partial(self._project, what) for name, what in subjects.items()}
        self.show_page(CoachPage(self.app, drills))

    def _project(self, what: _Subject, children: Sequence[str]) -> None:
        self.show_page(page := self._round(what, children, self._show_coach))
        page.set_projected(True)

    def _on_parcel(self, said: str) -> None:
        if isinstance(self.current_page, CoachPage):
            self._show_coach()
        self.refresh()
        self.tell(said)
