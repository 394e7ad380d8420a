"""What a place may ask the app for. The shell routes each to the place that answers it."""

from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct
from PySide6.QtWidgets import QWidget

from touchmove.play.controller import Controller

if TYPE_CHECKING:  # Too heavy for start-up.
    from touchmove.files.game_file import GameFile
    from touchmove.files.score import Score
    from touchmove.teach.lesson import Lesson
    from touchmove.wording.review import Habit


class Request(Struct, frozen=True):
    pass


class ShowPlace(Request, frozen=True):
    """As it was left."""

    place: str


class ShowPage(Request, frozen=True):
    """A place's `answer` lists the pages that it has besides its home."""

    place: str
    page: str = "home"


class ShowArticle(Request, frozen=True):
    number: str


class ShowBars(Request, frozen=True):
    """The menu bar and the rail."""

    are_shown: bool


class ShowTask(Request, frozen=True):
    """Beside the game on the board. While the card lasts, the computer keeps nobody waiting."""

    card: QWidget


class WatchWood(Request, frozen=True):
    """From now on, the game is played on a wooden board whenever one is connected."""


class OpenGame(Request, frozen=True):
    record: Path


class ListGames(Request, frozen=True):
    file: "GameFile"
    only_game: "Score | None"


class OpenLesson(Request, frozen=True):
    path: Path


class PresentLesson(Request, frozen=True):
    lesson: "Lesson"


class MakeLesson(Request, frozen=True):
    """Of the turn that holds this event."""

    controller: Controller
    event_index: int


class StartDrill(Request, frozen=True):
    habit: "Habit"
