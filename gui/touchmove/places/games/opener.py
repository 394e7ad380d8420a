"""From a file, pasted text or the editor to the Games place or the board."""

from functools import partial
from pathlib import Path

import chess
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QMimeData, Qt, QTimer
from PySide6.QtGui import QDropEvent, QGuiApplication

from touchmove.files.game_file import GameFile
from touchmove.files.score import Score
from touchmove.files.writing import english_text
from touchmove.i18n import InputError, tr
from touchmove.places.games.saver import on_show
from touchmove.players.store import seated, the_players
from touchmove.record.setup import Setup
from touchmove.widgets.app import App, ListGames, OpenLesson, OpenParcel, ShowPage
from touchmove.widgets.editor import ask_position
from touchmove.widgets.file_dialog import file_dialog
from touchmove.widgets.live_game import Slot

_NOTES_IN_A_NOTICE = 3
# The set-up holds the position, and the Laws give the result.
_NOT_CARRIED = ("FEN", "SetUp", "Variant", "Result")


def open_path(app: App, path: Path, letters: str = "") -> None:
    """Open games, a position or a lesson. What is wrong with it is shown, never raised."""
    if path.suffix.lower() == ".touchmove":
        app.request(OpenLesson(path))
    elif path.suffix.lower() == ".touchpack":
        app.request(OpenParcel(path))
    else:
        _open(app, path, letters)


def choose_file(app: App) -> None:
    title = tr("Open a game, position or lesson")
    patterns = "*.pgn *.fen *.epd *.txt *.touchmove *.touchpack"
    kinds = {tr("Games, positions and lessons"): patterns, tr("All files"): "*"}
    file_dialog(app.window, app.settings, title, partial(open_path, app), kinds).open()


def paste(app: App) -> None:
    open_dropped(app, _dropped(QGuiApplication.clipboard().mimeData()))


def take_drop(app: App, event: QDropEvent) -> None:
    """Also for the drag's entering and moving."""
    if event.mimeData().hasUrls() or event.mimeData().hasText():
        # A move would have the other program delete its text or its file.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if event.type() == QEvent.Type.Drop:
            # The other program waits until the drop is answered.
            QTimer.singleShot(0, app, partial(open_dropped, app, _dropped(event.mimeData())))


def open_dropped(app: App, what: list[Path] | str) -> None:
    if isinstance(what, str):
        _open(app, what)
        return
    open_path(app, what[0])
    if len(what) > 1:
        text = tr("Files open one at a time, so only {file} was opened.", file=what[0].name)
        app.tell(f"{text} {app.notice}".strip())


def set_up(app: App) -> None:
    """Open the editor at the position on show."""
    shown = on_show(app)
    editor = ask_position(
        app.window, app.settings, shown.board, lambda board: _start(app, Setup(board=board))
    )
    editor.accept_button.setText(tr("Play from here"))
    editor.table.view.set_flipped(shown.view.flipped)


def check(app: App) -> None:
    app.request(ShowPage("games", "report on the game in play" if app.is_on_board else "report"))


def play(app: App, score: Score, board: chess.Board, slot: Slot | None) -> None:
    """Put this line of the score on the board. Save will write it to the slot, if one is given."""
    _start(app, setup_of(score, board))
    if slot:
        app.live.opened.settle(app.live.controller, replace(slot))


def named_in(score: Score) -> Setup:
    """Its `players` are those of this computer whom the score names."""
    return seated(Setup(tags=score.tags), the_players())


def setup_of(score: Score, board: chess.Board) -> Setup:
    tags = {name: value for name, value in score.tags.items() if name not in _NOT_CARRIED}
    moves = tuple(board.move_stack)
    return Setup(board=board.root(), moves=moves, tags=tags, source=english_text(score))


def slot_for(file: GameFile, number: int, score: Score) -> Slot:
    """Save must not turn a list of FENs, or a letter, into PGN."""
    is_pgn = file.guard and file.guard.path.suffix.lower() == ".pgn"
    is_game = score.tags or score.game.variations
    return Slot(file, number, score.text) if is_pgn and is_game else Slot()


def _dropped(data: QMimeData | None) -> list[Path] | str:
    """The files or else the text in this data, which is only valid for the moment."""
    urls = data.urls() if data else []
    paths = [Path(url.toLocalFile()) for url in urls if url.isLocalFile()]
    return paths or (data.text() if data else "")


def _open(app: App, source: Path | str, letters: str = "") -> None:
    """Games are for reading, and a lone position is for playing from."""
    with app.reporting():
        file = GameFile(source, letters=letters).index_to(2)
        score = file.score(0) if len(file) == 1 else None
        if score and score.board is None:
            raise InputError(score.error)
        if score and score.board and not score.error and _is_for_play(app, score):
            app.live.opened.file = file
            play(app, score, score.board, slot_for(file, 0, score))
            notes = list(score.notes[:_NOTES_IN_A_NOTICE])
            if len(score.notes) > len(notes):
                notes.append(tr("“Check this game” in the File menu has the rest."))
            # Starting may have warned that the game cannot be recorded.
            app.tell(" ".join([*notes, app.live.notice]).strip())
        else:
            app.request(ListGames(file))


def _is_for_play(app: App, score: Score) -> bool:
    """So is a game, if a level or a clock was asked for and waits for its first move."""
    before = _unplayed_setup(app)
    is_asked = before.tournament or before.control
    return bool(is_asked) or not (score.game.variations or score.game.comments)


def _unplayed_setup(app: App) -> Setup:
    """That of the game on the board until it has begun, and then a plain one."""
    game = app.live.controller.game
    return Setup() if game.plies or game.turn.touches else app.live.controller.setup


def _start(app: App, setup: Setup) -> None:
    """A game that has not begun passes on its level, clock and arbiter, as chosen at launch."""
    before = _unplayed_setup(app)
    app.live.start(
        replace(setup, tournament=before.tournament, control=before.control, watched=before.watched)
    )
