"""From a file, pasted text or the editor to the Games place or the board."""

from pathlib import Path

import chess
from msgspec.structs import replace
from PySide6.QtCore import QMimeData

from touchmove.app.shell import Shell
from touchmove.board.themes import THEMES
from touchmove.files.game_file import GameFile
from touchmove.files.score import Score
from touchmove.files.writing import english_text
from touchmove.i18n import InputError, tr
from touchmove.places.games.dialogs import present, reporting
from touchmove.record.setup import Setup
from touchmove.widgets.open_file import Slot

_LESSON_SUFFIX = ".touchmove"
_NOTES_IN_A_NOTICE = 3
# The set-up holds the position, and the Laws give the result.
_NOT_CARRIED = ("FEN", "SetUp", "Variant", "Result")


def open_path(shell: Shell, path: Path, letters: str = "") -> None:
    """Open games, a position or a lesson. What is wrong with it is shown, never raised."""
    if path.suffix.lower() == _LESSON_SUFFIX:
        shell.go_lessons().open_path(path)
    else:
        _open(shell, path, letters)


def dropped(data: QMimeData | None) -> list[Path] | str:
    """The files or else the text in this data, which is only valid for the moment."""
    urls = data.urls() if data else []
    paths = [Path(url.toLocalFile()) for url in urls if url.isLocalFile()]
    return paths or (data.text() if data else "")


def open_dropped(shell: Shell, what: list[Path] | str) -> None:
    if isinstance(what, str):
        _open(shell, what)
        return
    open_path(shell, what[0])
    if len(what) > 1:
        text = tr("Files open one at a time, so only {file} was opened.", file=what[0].name)
        said = shell.live.notice if shell.is_on_board else shell.place.notice.label.text()
        shell.tell(f"{text} {said}".strip())


def set_up(shell: Shell, board: chess.Board, *, flipped: bool = False) -> None:
    from touchmove.widgets.editor import PositionEditor

    theme = THEMES[shell.settings.current.theme]
    editor = PositionEditor(board, theme, shell.window, tr("Play from here"))
    editor.table.view.set_flipped(flipped)
    editor.accepted.connect(lambda: _start(shell, Setup(board=editor.position)))
    present(shell, editor)


def play(shell: Shell, score: Score, board: chess.Board, slot: Slot | None) -> None:
    """Put this line of the score on the board. Save will write it to the slot, if one is given."""
    tags = {name: value for name, value in score.tags.items() if name not in _NOT_CARRIED}
    _start(
        shell,
        Setup(
            board=board.root(), moves=tuple(board.move_stack), tags=tags, source=english_text(score)
        ),
    )
    if slot:
        shell.live.opened.settle(shell.live.controller, replace(slot))


def slot_for(file: GameFile, number: int, score: Score) -> Slot:
    """Save must not turn a list of FENs, or a letter, into PGN."""
    is_pgn = file.guard and file.guard.path.suffix.lower() == ".pgn"
    is_game = score.tags or score.game.variations
    return Slot(file, number, score.text) if is_pgn and is_game else Slot()


def partly_indexed(source: Path | str, code_page: str | None = None, letters: str = "") -> GameFile:
    """Indexed far enough to tell one game from many."""
    file = GameFile(source, code_page, letters)
    file.index(cancelled=lambda: len(file) > 1)
    return file


def _open(shell: Shell, source: Path | str, letters: str = "") -> None:
    """Games are for reading, and a lone position is for playing from."""
    with reporting(shell):
        file = partly_indexed(source, letters=letters)
        score = file.score(0) if len(file) == 1 else None
        if score and score.board is None:
            raise InputError(score.error)
        if score and score.board and not score.error and _is_for_play(shell, score):
            shell.live.opened.file = file
            play(shell, score, score.board, slot_for(file, 0, score))
            # Starting may have warned that the game cannot be recorded.
            shell.tell(" ".join([*_notes(score), shell.live.notice]).strip())
            return
        place = shell.go_games()
        if not place.may_quit():
            return
        shell.live.opened.file = file
        place.show_file()
        if score:
            place.show_number(0, score)


def _is_for_play(shell: Shell, score: Score) -> bool:
    """So is a game, if a level or a clock was asked for and waits for its first move."""
    before = _unplayed_setup(shell)
    is_asked = before is not None and bool(before.tournament or before.control)
    return is_asked or not (score.game.variations or score.game.comments)


def _notes(score: Score) -> list[str]:
    notes = list(score.notes)
    if len(notes) > _NOTES_IN_A_NOTICE:
        notes[_NOTES_IN_A_NOTICE:] = [tr("“Check this game” in the File menu has the rest.")]
    return notes


def _unplayed_setup(shell: Shell) -> Setup | None:
    game = shell.live.controller.game
    return None if game.plies or game.turn.touches else shell.live.controller.setup


def _start(shell: Shell, setup: Setup) -> None:
    """A game that has not begun passes on its level, clock and arbiter, as chosen at launch."""
    if before := _unplayed_setup(shell):
        setup = replace(
            setup, tournament=before.tournament, control=before.control, watched=before.watched
        )
    shell.live.start(setup)
