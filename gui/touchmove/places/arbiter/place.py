"""The Arbiter place: a tile for each job, whose page is loaded when it is chosen."""

from functools import partial
from pkgutil import resolve_name

from PySide6.QtWidgets import QWidget

from touchmove.i18n import tr
from touchmove.widgets.app import App, Place
from touchmove.widgets.controls import Card, Tile, button
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import Grow, fill, row
from touchmove.widgets.pages import ColumnPage

_PAGES = {
    "trainee": "trainee:TraineePage",
    "can_mate": "can_mate:CanMatePage",
    "claim": "claim:ClaimPage",
    "irregularity": "irregularity:IrregularityPage",
    "laws": "laws_in_brief:LawsPage",
}


class ArbiterPlace(Place):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.job = ""
        home = ColumnPage(tr("The arbiter’s place"))
        self.start = button(tr("Start a round"), partial(self.open, "trainee"), "primary")
        jobs = {
            "can_mate": (
                tr("Can he still mate?"),
                tr("A flag has fallen. Is the game lost, or drawn?"),
            ),
            "claim": (
                tr("Check a claim"),
                tr("Play through a scoresheet for repetition or fifty moves."),
            ),
            "irregularity": (
                tr("Irregularity"),
                tr("An illegal move was found. Get the position, the piece and the clocks."),
            ),
            "laws": (tr("The Laws in brief"), tr("Search every article, in plain words.")),
        }
        self.tiles = {job: Tile(*words, partial(self.open, job)) for job, words in jobs.items()}
        self.tiles["exam"] = Tile(
            tr("Exam paper"), tr("Print questions for a class, with their key."), self.set_exam
        )
        trainee = Card()
        words = plain_label(tr("Ten incidents. You are called to the board, and you decide."))
        heading = plain_label(tr("Be the arbiter"), role="decision")
        fill(trainee.column, heading, row(Grow(words), self.start))
        home.column.addWidget(trainee)
        for caption, group in (
            (tr("On the floor"), ("can_mate", "claim", "irregularity")),
            (tr("To read and to print"), ("laws", "exam")),
        ):
            tiles = row(*(Grow(self.tiles[job]) for job in group))
            fill(home.column, plain_label(caption, role="caption"), tiles)
        home.column.addStretch(1)
        self.set_home(home)

    def open(self, job: str) -> QWidget:
        self.job = job
        self.show_page(resolve_name(f"touchmove.places.arbiter.{_PAGES[job]}")(self.app))
        return self.current_page

    def set_exam(self) -> None:
        from touchmove.widgets.exam_dialog import ExamDialog

        ExamDialog(self.app.window, self.app.settings, self.app.live.opened.path).open()

    def bookmark(self) -> object:
        return None if self.current_page is self.home else self.job

    def reopen(self, bookmark: object) -> None:
        self.open(str(bookmark))
