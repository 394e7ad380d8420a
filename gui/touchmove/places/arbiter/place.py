"""The Arbiter place: a tile for each job, whose page is loaded when it is chosen."""

from functools import partial
from pkgutil import resolve_name

from PySide6.QtWidgets import QWidget

from touchmove.i18n import tr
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

        def tile(job: str, name: str, text: str) -> Grow:
            slot = self.set_exam if job == "exam" else partial(self.open, job)
            self.tiles[job] = Tile(name, text, slot)
            return Grow(self.tiles[job])

        mock_exam = tr("30 questions in 45 minutes, with your results by topic.")
        flag = tr("A flag has fallen. Is the game lost, or drawn?")
        claim = tr("Play through a scoresheet for repetition or fifty moves.")
        illegal = tr("An illegal move was found. Get the position, the piece and the clocks.")
        study = row(
            tile("laws", tr("The Laws in brief"), tr("Search every article, in plain words.")),
            tile("mock_exam", tr("Mock exam"), mock_exam),
            tile("exam", tr("Exam paper"), tr("Print questions for a class, with their key.")),
        )
        disputes = row(
            tile("can_mate", tr("Can he still mate?"), flag),
            tile("claim", tr("Check a claim"), claim),
            tile("irregularity", tr("Irregularity"), illegal),
        )
        duties = row(
            tile("clocks", tr("The clocks"), tr("Work out the times and the move counter.")),
            tile("hall", tr("Follow the hall"), tr("See which live boards need you.")),
            tile("reports", tr("Reports"), tr("Open a report again, for an appeal.")),
        )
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
            from touchmove.places.arbiter.reports import ReportsPage, report_game

            dialog = report_game(self.app, request.controller)
            if self.current_page is self.home or isinstance(self.current_page, ReportsPage):
                dialog.finished.connect(lambda: self.open("reports"))
        else:
            self.show_home()

    def set_exam(self) -> None:
        from touchmove.widgets.exam_dialog import ExamDialog

        ExamDialog(self.app.window, self.app.settings).open()
