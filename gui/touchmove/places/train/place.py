"""The Train place: who is training, the drills, and how it is going."""

from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent

from touchmove.i18n import tr
from touchmove.lessons.week import days
from touchmove.places.train.cards import DaysCard, DisputedGames, HabitsCard, WeekCards
from touchmove.places.train.course import Course
from touchmove.places.train.offer import DAYS_GAME
from touchmove.places.train.papers import save_pages, save_worksheet
from touchmove.players.store import the_players
from touchmove.questions.examiner import OwnGames
from touchmove.questions.kinds import KINDS, topics_for, topics_in
from touchmove.questions.question import Question
from touchmove.widgets.app import App, OpenGame, Place, Request, ShowPage, StartDrill
from touchmove.widgets.controls import Card, button
from touchmove.widgets.file_dialog import save_dialog
from touchmove.widgets.layout import fill, row
from touchmove.widgets.pages import ColumnPage
from touchmove.widgets.player_chooser import PlayerChooser
from touchmove.widgets.round_page import RoundPage
from touchmove.widgets.source_box import asks_chess960, chess960_box
from touchmove.wording.review import Habit

_KINDS = [kind for kind in KINDS if kind.is_for_players]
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
        self.habits, self.days = HabitsCard(self.drill), DaysCard()
        kinds = [button(k.kind_name(), partial(self.drill, k)) for k in _KINDS if k.is_main]
        mixed = button(tr("A bit of everything"), self.drill)
        pages = partial(self._save, "progress", save_pages)
        worksheet = partial(self._save, "worksheet", save_worksheet)
        self.print_pages = button(tr("Print a page for each player…"), pages)
        self.print_worksheet = button(tr("Print a picture worksheet…"), worksheet)
        self.chess960 = chess960_box(app.settings)
        drills, coach = Card(tr("More drills, ten questions each")), Card(tr("For the coach"))
        fill(drills.column, row(mixed, *kinds, None), self.chess960)
        coach.column.addLayout(row(self.print_pages, self.print_worksheet, None))
        self.week = WeekCards(self.course.open)
        self.disputed = DisputedGames(lambda path: app.request(OpenGame(path)))
        home = ColumnPage(tr("Ready for your first tournament"))
        home.heading.addWidget(self.chooser)
        fill(home.column, self.week, self.disputed, self.habits, drills, self.days, coach, None)
        self.set_home(home)
        home.installEventFilter(self)
        self.chooser.changed.connect(self.refresh)
        self.disputed.changed.connect(self.refresh)

    def answer(self, request: Request) -> None:
        match request:
            case StartDrill(habit):
                self.drill(habit)
            case ShowPage(page="drills"):
                if self.current_page is self.home:
                    self.drill()
            case ShowPage(page="first day"):
                self.course.open(days()[0])
            case ShowPage(page="day in play"):
                self.course.take_up(self.app.settings.recall(DAYS_GAME, ""))
            case _:
                self.show_home()

    def drill(self, what: _Subject = None) -> RoundPage:
        chess960 = asks_chess960(self.app.settings)
        if isinstance(what, Habit):
            topics, subject = topics_for(what, chess960=chess960), str(what)
        else:
            topics, subject = topics_in([what] if what else _KINDS, chess960=chess960), ""
        page = RoundPage(self.app, topics, subject, games=self._games)
        page.source.changed.connect(lambda: setattr(self, "_games", page.source.games))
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
        self.habits.show_progress(players.current)
        self.days.show_progress(players.current)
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
        return [what] if self.current_page is page else None

    def reopen(self, bookmark: object) -> None:
        if isinstance(bookmark, list):
            self.drill(*bookmark)

    def _chooser(self, width: int) -> PlayerChooser:
        chooser = PlayerChooser(width)
        # One player must not end the day of another.
        chooser.changed.connect(self.course.drop_card)
        return chooser

    def _save(self, name: str, save: Callable[[Path], str]) -> None:
        def on_chosen(path: Path) -> None:
            with self.app.reporting():
                self.tell(save(path))

        suggested = f"{name}-{date.today()}.pdf"
        save_dialog(self, self.app.settings, tr("Save as PDF"), on_chosen, suggested).open()
