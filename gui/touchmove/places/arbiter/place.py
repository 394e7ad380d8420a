"""The Arbiter place: a tile for each job, whose page is loaded when it is chosen."""

from functools import partial
from pkgutil import resolve_name

from PySide6.QtWidgets import QWidget

from touchmove.i18n import look_up, text_tables, tr
from touchmove.widgets.app import App, Place, Request, WriteReport
from touchmove.widgets.controls import Card, Tile, button
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import Grow, fill, row
from touchmove.widgets.pages import ColumnPage


class ArbiterPlace(Place):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.start = button(tr("Start a round"), partial(self.open, "trainee"), "primary")
        trainee, home = Card(), ColumnPage(tr("The arbiter’s place"))
        words = plain_label(tr("Ten questions. You are called to the board, and you decide."))
        heading = plain_label(tr("Be the arbiter"), role="decision")
        fill(trainee.column, heading, row(Grow(words), self.start))
        self.tiles: dict[str, Tile] = {}
        for job, texts in text_tables("arbiter.toml")["tiles"].items():
            slot = self.set_exam if job == "exam" else partial(self.open, job)
            self.tiles[job] = Tile(look_up(texts["title"]), look_up(texts["text"]), slot)
        tiles = [Grow(tile) for tile in self.tiles.values()]
        study, disputes, duties = row(*tiles[:3]), row(*tiles[3:6]), row(*tiles[6:])
        floor = plain_label(tr("On the floor"), role="caption")
        fill(home.column, trainee, study, floor, disputes, duties, Grow(None))
        self.set_home(home)

    def open(self, job: str) -> QWidget:
        """The page of the job can_mate is `can_mate.CanMatePage`."""
        module = "laws_in_brief" if job == "laws" else job
        page = resolve_name(f"{__package__}.{module}:{job.title().replace('_', '')}Page")
        # The hall opens pages of its own.
        self.show_page(page(self if job == "hall" else self.app))
        return self.current_page

    def answer(self, request: Request) -> None:
        if isinstance(request, WriteReport):
            from touchmove.floor.report import keep, on_game
            from touchmove.places.arbiter.reports import ReportDialog, ReportsPage

            dialog = ReportDialog(self.app, keep(on_game(request.controller)))
            if self.current_page is self.home or isinstance(self.current_page, ReportsPage):
                dialog.finished.connect(lambda: self.open("reports"))
        else:
            self.show_home()

    def set_exam(self) -> None:
        from touchmove.widgets.exam_dialog import ExamDialog

        ExamDialog(self.app.window, self.app.settings).open()
