"""A way into every dialog and every page of the program, for the tests that visit them all."""

import pkgutil
from importlib import import_module

import chess.pgn

import touchmove
from touchmove.app.help import AboutDialog, HelpSheet, Manual
from touchmove.app.shell import place_names
from touchmove.floor.report import Report
from touchmove.i18n import tr
from touchmove.json_store import JsonStore
from touchmove.laws.acts import parse_act
from touchmove.lessons.articles import articles
from touchmove.lessons.library import load_library
from touchmove.lessons.seminar import Seminar
from touchmove.lessons.week import DayProgress, days
from touchmove.places.arbiter.laws_in_brief import ArticleDialog, Projector
from touchmove.places.arbiter.reports import ReportDialog
from touchmove.places.games.editing import EditDialog
from touchmove.places.lessons.opening_dialog import OpeningDialog
from touchmove.places.lessons.seminar_panel import TitleDialog
from touchmove.places.play.new_game import NewGameDialog
from touchmove.places.play.opponent_fields import OpponentDialog
from touchmove.places.train.day import PairingsPage, ReportPage, SlipPage
from touchmove.places.train.names_dialog import NamesDialog
from touchmove.places.train.worksheet import WorksheetDialog
from touchmove.players.store import the_players
from touchmove.storage import data_folder
from touchmove.widgets.app import OpenGame, ShowPage
from touchmove.widgets.dialogs import TextDialog
from touchmove.widgets.editor import PositionEditor
from touchmove.widgets.exam_dialog import ExamDialog
from touchmove.widgets.next_event import NextEventDialog
from touchmove.widgets.paper_dialog import Preview
from touchmove.widgets.wood import ConnectDialog

TWO_GAMES = '[White "A"]\n\n1. e4 e5 2. Ke3 *\n\n[White "B"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n'


def our_kinds_of(*bases):
    """Every class of the program that extends one of these."""
    for module in pkgutil.walk_packages(touchmove.__path__, "touchmove."):
        if module.name.split(".")[1] in ("app", "places", "widgets"):
            import_module(module.name)
    found, waiting = set(), list(bases)
    while waiting:
        found.update(children := waiting.pop().__subclasses__())
        waiting += children
    return {kind for kind in found if kind.__module__.startswith("touchmove")}


def new_game_with_more(table):
    dialog = NewGameDialog(table.shell)
    dialog.tiles["tournament"].click()
    dialog.more.click()
    return dialog


DIALOGS = {
    AboutDialog: lambda t: AboutDialog(t.shell),
    ArticleDialog: lambda t: ArticleDialog(t.shell, "7.5", "4.3"),
    ConnectDialog: lambda t: ConnectDialog(t.shell),
    ExamDialog: lambda t: ExamDialog(t.window, t.shell.settings),
    HelpSheet: lambda t: HelpSheet(t.shell),
    Manual: lambda t: Manual(t.shell),
    NewGameDialog: new_game_with_more,
    NextEventDialog: lambda t: NextEventDialog(t.window),
    OpeningDialog: lambda t: OpeningDialog(t.window, t.shell.settings, t.game),
    OpponentDialog: lambda t: OpponentDialog(t.shell),
    PositionEditor: lambda t: PositionEditor(t.window, chess.Board(), t.shell.settings, False),
    Preview: lambda t: Preview(t.window),
    Projector: lambda t: Projector(t.window, articles()[0]),
    WorksheetDialog: lambda t: WorksheetDialog(t.window, t.shell.settings),
    EditDialog: lambda t: EditDialog(t.window, chess.pgn.Game(), "", print),
    ReportDialog: lambda t: ReportDialog(
        t.shell, JsonStore(data_folder() / "report.json", Report(), version=1)
    ),
    NamesDialog: lambda t: NamesDialog(t.window, "5A"),
    TextDialog: lambda t: TextDialog(t.window, "Name", tr("The player’s name"), "", str),
    TitleDialog: lambda t: TitleDialog(t.window, Seminar("A seminar")),
}


def file_of_games():
    (path := data_folder() / "two.pgn").write_text(TWO_GAMES)
    return path


def review(table):
    table.set_up(tournament=True, clock="15+10")
    for word in ["g1", "e2-e4", "clock", "g1-f3", "clock", "e7-e4", "clock", "resign"]:
        table.controller.act(parse_act(word))
    table.shell.request(ShowPage("play", "review"))


def slips(table):
    review(table)
    next(iter(table.shell.current_page.overview.slips.values())).click()


def played_game(table):
    review(table)
    table.shell.request(OpenGame(table.live.record.path))


def the_class(table):
    for name in "Eva", "Đức":
        if not the_players().named(name):
            the_players().add(name)
    table.shell.go("train").coach.click()


def hall(table):
    table.shell.go("arbiter").open("hall").open_path(file_of_games())


def of_a_day(kind, *arguments):
    return lambda table: table.shell.go("train").show_page(kind(table.shell, *arguments))


def ignore(*_):
    pass


JOBS = "trainee laws mock_exam can_mate claim irregularity clocks reports"
PAGES = {
    **{name: lambda t, name=name: t.shell.request(ShowPage(name)) for name in place_names()},
    **{job: lambda t, job=job: t.shell.go("arbiter").open(job) for job in JOBS.split()},
    "hall": hall,
    "review": review,
    "slips": slips,
    "played game": played_game,
    "file": lambda t: t.window.open_path(file_of_games()),
    "class": the_class,
    "drill": lambda t: t.shell.request(ShowPage("train", "drills")),
    "first day": lambda t: t.shell.request(ShowPage("train", "first day")),
    "pairings": of_a_day(PairingsPage, DayProgress(board=3), ignore),
    "result slip": of_a_day(SlipPage, DayProgress(board=3), ignore),
    "end of a day": lambda t: of_a_day(
        ReportPage, days()[0], DayProgress(right=1, asked=2), ignore
    )(t),
    "slides": lambda t: t.shell.go("lessons").present([load_library().find("first-lesson")]),
    "recorder": lambda t: t.shell.go("lessons").edit(load_library().find("first-lesson")),
}
