"""The Arbiter place: a tile for each job, whose page is loaded when it is chosen."""

from functools import partial
from pkgutil import resolve_name
from typing import Any

from PySide6.QtWidgets import QApplication, QHBoxLayout, QWidget

from touchmove.floor.board import Board, Finding
from touchmove.floor.report import on_game
from touchmove.i18n import tr
from touchmove.laws import Reason
from touchmove.places.arbiter.hall import Follower, HallPage
from touchmove.places.arbiter.parts import Proof
from touchmove.places.arbiter.report_dialog import write_report
from touchmove.widgets.app import App, Place, Request, WriteReport
from touchmove.widgets.controls import Card, Tile, button
from touchmove.widgets.labels import announce, plain_label
from touchmove.widgets.layout import Grow, fill, row
from touchmove.widgets.pages import ColumnPage

_PAGES = {
    "trainee": "trainee:TraineePage",
    "mock_exam": "mock_exam:MockExamPage",
    "can_mate": "can_mate:CanMatePage",
    "claim": "claim:ClaimPage",
    "irregularity": "irregularity:IrregularityPage",
    "clocks": "clocks:ClocksPage",
    "hall": "hall:HallPage",
    "reports": "reports:ReportsPage",
    "laws": "laws_in_brief:LawsPage",
}


class ArbiterPlace(Place):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.job = ""
        self.follower = app.window.findChild(Follower) or Follower(app.window)
        self.follower.called.connect(self._on_call)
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
            "clocks": (tr("The clocks"), tr("Work out the times and the move counter.")),
            "hall": (tr("Follow the hall"), tr("See which live boards need you.")),
            "reports": (tr("Reports"), tr("Open a report again, for an appeal.")),
            "laws": (tr("The Laws in brief"), tr("Search every article, in plain words.")),
            "mock_exam": (
                tr("Mock exam"),
                tr("30 questions in 45 minutes, with your results by topic."),
            ),
        }
        self.tiles = {job: Tile(*words, partial(self.open, job)) for job, words in jobs.items()}
        self.tiles["exam"] = Tile(
            tr("Exam paper"), tr("Print questions for a class, with their key."), self.set_exam
        )
        trainee = Card()
        words = plain_label(tr("Ten questions. You are called to the board, and you decide."))
        heading = plain_label(tr("Be the arbiter"), role="decision")
        fill(trainee.column, heading, row(Grow(words), self.start))

        def tiles(*group: str) -> QHBoxLayout:
            return row(*(Grow(self.tiles[job]) for job in group))

        fill(
            home.column,
            trainee,
            tiles("laws", "mock_exam", "exam"),
            plain_label(tr("On the floor"), role="caption"),
            tiles("can_mate", "claim", "irregularity"),
            tiles("clocks", "hall", "reports"),
            Grow(None),
        )
        self.set_home(home)

    def open(self, job: str) -> QWidget:
        self.job = job
        given = (self.follower, self._show_proof) if job == "hall" else ()
        self.show_page(_page(job)(self.app, *given))
        return self.current_page

    def answer(self, request: Request) -> None:
        if isinstance(request, WriteReport):
            dialog = write_report(self.app, on_game(request.controller))
            if self.current_page is self.home or self.job == "reports":
                dialog.finished.connect(lambda: self.open("reports"))
        else:
            self.show_home()

    def set_exam(self) -> None:
        from touchmove.widgets.exam_dialog import ExamDialog

        ExamDialog(self.app.window, self.app.settings, self.app.live.opened.path).open()

    def bookmark(self) -> object:
        """Never None, since the hall may be calling. A new mock exam must not start unasked."""
        return "" if self.current_page is self.home or self.job == "mock_exam" else self.job

    def reopen(self, bookmark: object) -> None:
        if bookmark:
            self.open(str(bookmark))

    def _show_proof(self, board: Board, found: Finding) -> None:
        job = "irregularity" if found.reason is Reason.ILLEGAL_MOVE else "claim"
        proof = Proof(board, found.ply, partial(self.open, "hall"))
        self.show_page(_page(job)(self.app, proof))

    def _on_call(self, sentence: str) -> None:
        """The list says it already, and a notice would move it from under the pointer."""
        QApplication.alert(self.app.window)
        if self.app.settings.current.sound:
            QApplication.beep()
        if isinstance(self.app.current_page, HallPage):
            announce(self, sentence)
        else:
            self.app.tell(sentence)


def _page(job: str) -> Any:
    return resolve_name(f"touchmove.places.arbiter.{_PAGES[job]}")
