"""From a file, pasted text or the editor to the Games place or the board."""

from functools import partial
from pathlib import Path

import chess
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QMimeData, Qt, QTimer
from PySide6.QtGui import QDropEvent, QGuiApplication

from touchmove.files.game_file import GameFile
from touchmove.files.score import Score
from touchmove.i18n import tr
from touchmove.places.games.draft import Draft, setup_of
from touchmove.places.games.saver import on_show
from touchmove.record.setup import Setup
from touchmove.widgets.app import App, ListGames, OpenLesson, OpenParcel
from touchmove.widgets.editor import ask_position
from touchmove.widgets.file_dialog import file_dialog

_NOTES_IN_A_NOTICE = 3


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


def play(app: App, draft: Draft, board: chess.Board) -> None:
    """Put this line of the game on the board. Raises InputError."""
    score = draft.saved_score()
    _start(app, setup_of(score, board))
    # Only a game that grows at its end is still the one in the file.
    whole = list(score.game.mainline_moves())
    if board.move_stack[: len(whole)] == whole:
        app.live.opened.settle(app.live.controller, replace(draft.slot))


def _dropped(data: QMimeData | None) -> list[Path] | str:
    """The files or else the text in this data, which is only valid for the moment."""
    urls = data.urls() if data else []
    paths = [Path(url.toLocalFile()) for url in urls if url.isLocalFile()]
    return paths or (data.text() if data else "")


def _open(app: App, source: Path | str, letters: str = "") -> None:
    """Games are for reading, and a lone position is for playing from."""
    with app.reporting():
        file = GameFile(source, letters=letters).index_to(2)
        draft = Draft(file, 0, app.settings.current.letters) if len(file) == 1 else None
        if not draft or draft.score.error or not _is_for_play(app, draft.score):
            app.request(ListGames(file))
            return
        app.live.opened.file = file
        play(app, draft, draft.last_position)
        notes = list(draft.score.notes)
        if len(notes) > _NOTES_IN_A_NOTICE:
            notes[_NOTES_IN_A_NOTICE:] = [tr("“Check this game” in the File menu has the rest.")]
        # Starting may have warned that the game cannot be recorded.
        app.tell(" ".join([*notes, app.live.notice]).strip())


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
