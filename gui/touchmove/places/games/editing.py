"""The dialog for a game's names and one comment, and putting those into a record."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import chess
from chess.pgn import ChildNode, GameNode
from PySide6.QtWidgets import QLineEdit, QTextEdit, QWidget

from touchmove.files.characters import known
from touchmove.i18n import InputError, isolate, reporting, tr
from touchmove.play.controller import Controller
from touchmove.players.store import LONGEST_NAME
from touchmove.record import archive
from touchmove.record.setup import name_tag
from touchmove.storage import unwritable
from touchmove.widgets import look
from touchmove.widgets.app import App
from touchmove.widgets.dialogs import FormDialog, Standard
from touchmove.widgets.labels import plain_label, say
from touchmove.widgets.live_game import LiveGame
from touchmove.widgets.review_progress import name_player
from touchmove.wording.pieces import numbered_move, player_name

LONGEST_COMMENT = 5000
# The names that were changed, and the comment if it was.
_Use = Callable[[dict[chess.Color, str], str | None], object]


class EditDialog(FormDialog):
    """It stays open while `use` raises InputError. With no `comment`, it has only the names."""

    def __init__(self, parent: QWidget, node: GameNode, comment: str | None, use: _Use) -> None:
        buttons = Standard.Ok | Standard.Cancel
        super().__init__(parent, tr("Names and comment"), buttons, width=look.px(420))
        tags, self._use = node.game().headers, use
        self.names = {color: QLineEdit(known(tags, name_tag(color))) for color in chess.COLORS}
        self.comment = QTextEdit(plainText=comment or "", acceptRichText=False)
        self.comment.setTabChangesFocus(True)
        self.error = plain_label()
        # As the fields have tidied them, so that what is left alone is not written.
        self._names = {color: field.text() for color, field in self.names.items()}
        self._comment = self.comment.toPlainText()
        for color, field in self.names.items():
            self.form.addRow(player_name(color), field)
        if comment is not None:
            caption = tr("Comment before the first move")
            if isinstance(node, ChildNode):
                move = isolate(numbered_move(node.parent.ply(), node.san()))
                caption = tr("Comment on {move}", move=move)
            self.comment.setAccessibleName(caption)
            self.form.addRow(plain_label(caption))
            self.form.addRow(self.comment)
        self.form.addRow(self.error)

    def accept(self) -> None:
        names = {c: f.text() for c, f in self.names.items() if f.text() != self._names[c]}
        comment = self.comment.toPlainText()
        with reporting(lambda text: say(self.error, text, "fault")):
            if any(len(name) > LONGEST_NAME for name in names.values()):
                raise InputError(tr("A name can have at most {most} letters.", most=LONGEST_NAME))
            if len(comment) > max(LONGEST_COMMENT, len(self._comment)):
                most = LONGEST_COMMENT
                raise InputError(tr("A comment can have at most {most} letters.", most=most))
            if names or comment != self._comment:
                self._use(names, None if comment == self._comment else comment.strip())
            super().accept()


def edit_record(
    app: App, path: Path, line: list[chess.Move], names: dict[chess.Color, str], comment: str | None
) -> Controller:
    """The comment is on the last move of `line`. Returns the edited game. Raises InputError."""
    said = []
    with _opened(app, path) as live:
        if comment is not None:
            if live.controller.game.moves[: len(line)] != line:
                raise InputError(tr("This move is no longer in the game."))
            live.controller.comment(len(line) - 1, comment)
        for color, name in names.items():
            live.notify("")
            name_player(live, color, name)
            said.append(live.notice)
    app.tell(" ".join(said).strip())
    return live.controller


@contextmanager
def _opened(app: App, path: Path) -> Iterator[LiveGame]:
    """The game in play, or else another on a board that nobody sees."""
    in_play = app.live.record
    if in_play and in_play.path == path:
        yield app.live
        return
    # To reopen a damaged or read-only record would go on in a copy of it.
    archive.read(path, whole=True)
    live = LiveGame(app.settings)
    try:
        path.open("r+b").close()
        live.reopen(path)
        yield live
        if live.record and live.record.error:
            raise live.record.error
    except OSError as error:
        raise unwritable(path, error) from None
    finally:
        live.close()
        if in_play:
            in_play.make_latest()
