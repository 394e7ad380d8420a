"""The Train place. What lies behind its home page is imported when it is first wanted."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QWidget

from touchmove.i18n import tr
from touchmove.lessons.week import days
from touchmove.places.train import cards
from touchmove.places.train.carrying import carry_button, open_parcel
from touchmove.players.store import shown_name, the_players
from touchmove.widgets import look
from touchmove.widgets.app import App, OpenParcel, Place, Request, ShowPage, StartDrill
from touchmove.widgets.controls import button
from touchmove.widgets.layout import column_in, fill, refill, row
from touchmove.widgets.pages import ColumnPage
from touchmove.widgets.player_chooser import PlayerChooser
from touchmove.widgets.source_box import asks_chess960
from touchmove.wording.review import Habit

if TYPE_CHECKING:
    from touchmove.places.train.course import Course
    from touchmove.questions.examiner import OwnGames


class TrainPlace(Place):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        # The class's games serve every drill, until other positions are chosen.
        self._games: OwnGames | None = None
        self.chooser, self._cards = PlayerChooser(300), column_in(holder := QWidget())
        self.coach = button(tr("For the coach"), self._show_coach)
        self.checklist = button(tr("Print my checklist…"), self._print_checklist)
        home = ColumnPage(tr("Ready for your first tournament"))
        carry = carry_button(home, app, tr("Save this player…"), _current_player)
        fill(home.heading, self.coach, self.chooser)
        fill(home.column, holder, row(None, self.checklist, carry), None)
        self.set_home(home)
        home.installEventFilter(self)
        self.chooser.changed.connect(self.refresh)

    @cached_property
    def course(self) -> "Course":
        from touchmove.places.train.course import Course

        return Course(self, self.chooser)

    def answer(self, request: Request) -> None:
        match request:
            case StartDrill(habit):
                self.drill(habit)
            case OpenParcel(path):
                open_parcel(self.app, path, self._on_parcel)
            case ShowPage(page="drills"):
                if not self.current_page.inherits("RoundPage"):
                    self.drill()
            case ShowPage(page="first day"):
                self.course.open(days()[0])
            case ShowPage(page="day in play"):
                self.course.take_up()
            case _:
                self.show_home()

    def eventFilter(self, watched: object, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self.refresh()
        return False

    def refresh(self) -> None:
        """The cards are made anew, for the current player."""
        players, app, body = the_players(), self.app, QWidget()
        players.refresh()
        self.chooser.show_name()
        progress = players.current
        self.daily = cards.daily_card(self, progress)
        self.week = cards.WeekCards(app, lambda day: self.course.open(day))
        if self.daily and self.daily.start:
            look.set_role(self.week.start, "")
        self.disputed = cards.disputed_card(app, self.refresh)
        tallies = progress.by_habit(Habit)
        self.habits = cards.habits_card(app, tr("Your habits, from drills and games"), tallies)
        self.days = cards.days_card(progress) if progress.days else None
        drills = cards.drills_card(app, self.drill)
        shown = self.daily, self.week, self.disputed, self.habits, drills, self.days
        column_in(body, *filter(None, shown), spacing=look.px(look.PADDING))
        refill(self._cards, body)
        body.show()
        if players.problem:
            self.tell(players.problem)

    def drill(
        self, what: str = "everything", ids: Sequence[str] = (), is_projected: bool = False
    ) -> None:
        """On a habit, or one of `mixed_drills`. The players with those ids answer in turn."""
        from touchmove.questions.kinds import topics_for
        from touchmove.widgets.round_page import RoundPage

        topics = topics_for(what, chess960=asks_chess960(self.app.settings))
        subject = what if isinstance(what, Habit) else ""
        back = self._show_coach if is_projected else None
        page = RoundPage(self.app, topics, subject, games=self._games, children=ids, back=back)
        page.source.changed.connect(lambda: setattr(self, "_games", page.source.games))
        self.show_page(page)
        page.set_projected(is_projected)

    def _show_coach(self) -> None:
        from touchmove.places.train.coach import CoachPage

        self.show_page(CoachPage(self.app, partial(self.drill, is_projected=True)))

    def _print_checklist(self) -> None:
        from touchmove.places.train.paper import print_checklist

        print_checklist(self.app)

    def _on_parcel(self) -> None:
        if self.current_page.inherits("CoachPage"):
            self._show_coach()
        self.refresh()


def _current_player() -> tuple[str, list[str]]:
    return shown_name(the_players().current), [the_players().current_id]
