"""The game that is being read, with the moves that were tried in it and the edits."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

import chess
from chess.pgn import ChildNode, GameNode

from touchmove.files.characters import one_line
from touchmove.files.game_file import GameFile
from touchmove.files.report import title_of, with_tried
from touchmove.files.saving import delete_from
from touchmove.files.score import Score
from touchmove.files.writing import english_text, pgn_text
from touchmove.i18n import InputError, language, tr
from touchmove.places.games.saver import named_game, source_of
from touchmove.play.controller import Controller
from touchmove.players.store import seated, the_players
from touchmove.record import archive
from touchmove.record.file import games_folder
from touchmove.record.setup import Setup, name_tag
from touchmove.storage import Guard, unused_path
from touchmove.widgets.live_game import Slot

_COMMAND = re.compile(r"\[%[^\]]*\]")
# The set-up holds the position, and the Laws give the result.
_NOT_CARRIED = ("FEN", "SetUp", "Variant", "Result")


class Draft:
    """It outlasts its page during a review. Only Save puts its changes into the file."""

    def __init__(self, file: GameFile, number: int, letters: str = "") -> None:
        """Raises InputError if there is no position to show."""
        score = file.index_to(number + 2).score(number)
        # The user's own piece letters settle a score that could be in several.
        if (letters := letters or language()) in score.candidates:
            score = file.score(number, letters)
        if score.board is None:
            raise InputError(score.error)
        self.file, self.number, self.score = file, number, score
        self.game, self.last_position = score.game, score.board
        # Save must not turn a list of FENs, or a letter, into PGN.
        is_pgn = file.path and file.path.suffix.lower() == ".pgn"
        is_game = score.tags or score.game.variations
        self.slot = Slot(file, number, score.text) if is_pgn and is_game else Slot()
        self.node: GameNode = self.game.end()
        # How to undo each change, which returns the node to show, with the slot's text then.
        self.changes: list[tuple[Callable[[], GameNode], str]] = []
        # The slot's text when a change that it holds was undone.
        self._undone_in: str | None = None
        # For a game that was played here. Its file is then made from these.
        self.played: Controller | None = None
        self.record: Path | None = None

    @classmethod
    def of_played(cls, played: Controller, record: Path | None) -> "Draft":
        draft = cls(GameFile(pgn_text(named_game(played))), 0)
        draft.played, draft.record = played, record
        return draft

    @property
    def title(self) -> str:
        return title_of(self.game.headers) or tr("Game")

    @property
    def may_delete(self) -> bool:
        """Not a file's last game, nor once Save as has taken it elsewhere."""
        return bool(self.record or (self.slot.file is self.file and len(self.file) > 1))

    @property
    def is_unsaved(self) -> bool:
        """A save changes the slot's text."""
        return self.slot.text in (self._undone_in, *(text for _, text in self.changes))

    def saved_score(self) -> Score:
        """The score as it was opened, or as it has been saved since. Raises InputError."""
        is_saved = self.slot.file and self.slot.text != self.score.text
        return self._in_its_slot() if is_saved else self.score

    def to_review(self) -> Controller:
        """A file's game has no acts."""
        if self.played:
            return self.played
        score = self.saved_score()
        return Controller(seated(setup_of(score, score.game.end().board()), the_players()))

    def try_move(self, move: chess.Move) -> None:
        is_open = self.score.result == "*" and not self.score.error and not self.record
        self.node, added = with_tried(self.node, move, may_lengthen=is_open)
        if added:
            self.changes.append((partial(_without, added), self.slot.text))

    def edit(self, names: dict[chess.Color, str], comment: str | None) -> None:
        """Clock times, scores and arrows stay with the move."""
        game, node = self.game, self.node
        tags, comments = game.headers.copy(), node.comments
        for color, name in names.items():
            game.headers[name_tag(color)] = one_line(name).strip() or "?"
        if comment is not None:
            commands = " ".join(_COMMAND.findall(" ".join(comments)))
            node.comments = list(filter(None, [commands, comment]))

        def undo() -> GameNode:
            game.headers, node.comments = tags, comments
            return node

        self.changes.append((undo, self.slot.text))

    def undo(self) -> None:
        undo, text = self.changes.pop()
        self.node = undo()
        if text != self.slot.text:
            self._undone_in = self.slot.text

    def discard(self) -> None:
        """Go back to the game as it was opened, or last saved."""
        if self._undone_in == self.slot.text:
            self.game = GameFile(self.slot.text).index_to(1).score(0).game
            self.node, self.changes, self._undone_in = self.game.end(), [], None
        while self.is_unsaved:
            self.undo()

    def delete(self) -> Callable[[], object]:
        """Returns what brings it back. Raises InputError."""
        if self.record:
            return archive.delete(self.record)
        # As a record does, it can still be had once Undo is gone.
        copy = unused_path(games_folder(), "from a file", ".pgn.deleted")
        Guard(copy).write(self._in_its_slot().text.encode(errors="replace"))
        return delete_from(self.file, self.slot.number)

    def _in_its_slot(self) -> Score:
        """Raises InputError if the file has changed. Even a save from Play can shift its games."""
        file = self.slot.file
        assert file and file.path
        if source_of(self.slot):
            return file.score(self.slot.number)
        name = file.path.name
        raise InputError(tr("{file} has changed since it was opened. Open it again.", file=name))


def setup_of(score: Score, board: chess.Board) -> Setup:
    """To play on from the end of one line of the score."""
    tags = {name: value for name, value in score.tags.items() if name not in _NOT_CARRIED}
    moves = tuple(board.move_stack)
    return Setup(board=board.root(), moves=moves, tags=tags, source=english_text(score))


def _without(added: ChildNode) -> GameNode:
    added.parent.variations.remove(added)
    # A move that was only repeated, to begin a variation, is still on the main line.
    return added.parent[added.move] if added.parent.has_variation(added.move) else added.parent
