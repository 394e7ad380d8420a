"""One game to read through, check, and try moves in."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import chess
import chess.pgn
from chess.pgn import ChildNode, GameNode
from msgspec import Struct
from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence, QShowEvent
from PySide6.QtWidgets import QPushButton, QStackedLayout

from touchmove.files.alphabets import alphabet_names
from touchmove.files.characters import known, shown
from touchmove.files.decoding import code_pages
from touchmove.files.game_file import GameFile
from touchmove.files.report import signs_of, with_tried, words_of
from touchmove.files.score import Score
from touchmove.files.writing import WrittenMove, not_read, pgn_text, with_unread
from touchmove.i18n import InputError, is_right_to_left, isolate, language, tr
from touchmove.places.games import opener
from touchmove.places.games.game_board import GameBoard, Key, NameCard
from touchmove.places.games.lists import Picker
from touchmove.places.games.move_text import MoveText, ReportView
from touchmove.places.games.saver import OnShow, save
from touchmove.play.controller import Controller
from touchmove.play.pgn import moves_beyond_pgn, played_game
from touchmove.widgets.app import App
from touchmove.widgets.controls import Card, Choices, Stepper, button, sign_button
from touchmove.widgets.dialogs import may_discard
from touchmove.widgets.labels import announce, plain_label
from touchmove.widgets.layout import Grow, fill, row
from touchmove.widgets.pages import heading_row
from touchmove.wording.pieces import result_sign

_LONGEST_REST = 600


class Source(Struct, frozen=True):
    """A game in a file. For a game that was played here, the file is made from its `record`."""

    file: GameFile
    number: int = 0
    record: Path | None = None
    rest: Sequence[WrittenMove] = ()


def played_source(controller: Controller, record: Path | None) -> Source:
    file = GameFile(pgn_text(played_game(controller)))
    return Source(file, record=record, rest=moves_beyond_pgn(controller))


class GamePage(GameBoard):
    """Moves that are tried join `tree.game` as variations, and last only if it is saved."""

    source_chosen = Signal(Source)

    def __init__(self, app: App, source: Source, score: Score | None = None) -> None:
        """`score` spares a second reading. Raises InputError if there is no position to show."""
        file, number = source.file.index_to(source.number + 2), source.number
        score = score or file.score(number)
        # The user's own piece letters settle a score that could be in several.
        if (letters := app.settings.current.letters or language()) in score.candidates:
            score = file.score(number, letters)
        if score.board is None:
            raise InputError(score.error)
        super().__init__(app.settings)
        self._app, self.source, self.score = app, source, score
        self.slot = opener.slot_for(file, number, score)
        self.players = NameCard(), NameCard()
        self.tabs = Choices("", {0: tr("Moves"), 1: tr("Check report")})
        self.tree, self.report = MoveText(app.settings.spelled), ReportView()
        role, tone = ("", "fault") if score.error else ("small", "")
        self.remark = plain_label(_remark(score), role=role, tone=tone)
        self.save_button = button(tr("Save"), partial(save, app))
        self.undo_button = button(tr("Undo"), self._undo)
        self.undo_button.setShortcut(QKeySequence.StandardKey.Undo)
        # What each new move added to the game, with the slot's text then. A save changes that.
        self.additions: list[tuple[ChildNode, str]] = []
        self.letters = Picker(tr("Piece letters"), {"": tr("Automatic")} | alphabet_names())
        self.code_page = Picker(tr("If names look wrong, reopen as:"), code_pages())
        self.play_button = button("", self._play_on, "primary")
        self._sheets = QStackedLayout()
        self._lay_out()
        self.tabs.chosen.connect(self._on_tab)
        self.tree.chosen.connect(self.go)
        self.report.chosen.connect(self._on_finding)
        self.letters.chosen.connect(self._on_letters)
        self.code_page.chosen.connect(self._on_code_page)
        self.moved.connect(self._refresh)
        self.tried.connect(self._on_tried)
        self.tabs.buttons[0].setChecked(True)
        self.tree.game, self.node = score.game, score.game.end()

    def show_tree(self, game: chess.pgn.Game, node: GameNode) -> None:
        score = self.score
        ending = [] if score.result == "*" else [result_sign(score.result)]
        if score.unread:
            ending = [not_read(score.unread[:_LONGEST_REST])]
        self.tree.show_game(game, ending)
        self.go(node)
        self.undo_button.setVisible(bool(self.additions))
        if self.additions:
            self.save_button.show()

    def on_show(self) -> OnShow:
        game = with_unread(self.tree.game, self.score.unread)
        return OnShow(game, self.board, self.view, self.slot, self.source.rest)

    def show_report(self) -> None:
        self.tabs.buttons[1].click()

    def may_leave(self) -> bool:
        if any(text == self.slot.text for _, text in self.additions):
            if not may_discard(self, tr("The moves that you tried are not saved.")):
                return False
            self.additions = []
        return True

    def showEvent(self, event: QShowEvent) -> None:
        """Each time, since the colours and the piece letters may have changed."""
        self.show_tree(self.tree.game, self.node)

    def _lay_out(self) -> None:
        score, file, number = self.score, self.source.file, self.source.number
        about = [isolate(shown(v)) for tag in ("Event", "Date") if (v := known(score.tags, tag))]
        title = "\u200f" * is_right_to_left() + " · ".join(about)
        heading = heading_row(title, self._app.show_home, "small")
        self.neighbours: list[QPushButton] = []
        if len(file) > 1:
            for sign, text, step in ("↑", tr("Previous game"), -1), ("↓", tr("Next game"), 1):
                go = partial(self.source_chosen.emit, Source(file, number + step))
                self.neighbours.append(sign_button(sign, text, go))
                self.neighbours[-1].setEnabled(0 <= number + step < len(file))
            label = plain_label(tr("Game {number}", number=number + 1), role="small")
            fill(heading, label, *self.neighbours)
        steps = {
            tr("First position"): partial(self.walk, Key.Key_Home),
            tr("Previous move"): partial(self.walk, Key.Key_Left),
            tr("Next move"): partial(self.walk, Key.Key_Right),
            tr("Last position"): partial(self.walk, Key.Key_End),
        }
        column = self.column
        fill(column, heading, self.players[0])
        if self.remark.text():
            card = Card()
            card.column.addWidget(self.remark)
            column.addWidget(card)
        fill(column, self.letters, self.code_page, self.tabs, Grow(self._sheets))
        self._sheets.addWidget(self.tree)
        self._sheets.addWidget(self.report)
        walking = row(Grow(Stepper(steps)), self.undo_button, button(tr("Flip"), self.flip))
        set_up = button(tr("Set up a position"), partial(opener.set_up, self._app))
        fill(column, walking, row(self.save_button, set_up, self.play_button), self.players[1])
        self.save_button.hide()
        self._show_pickers()

    def _show_pickers(self) -> None:
        score, file = self.score, self.source.file
        may_be_foreign = score.error or score.letters != "en" or file.letters
        letters = file.letters if score.error else score.letters
        self.letters.show_value(letters if may_be_foreign else None)
        self.code_page.show_value(score.code_page if file.path else None)

    def _refresh(self) -> None:
        node, board = self.node, self.board
        self.tree.mark(node)
        top = self.view.flipped
        for card, color in zip(self.players, (top, not top), strict=True):
            card.show_player(self.score, color, node, to_move=board.turn == color)
        self.play_button.setText(tr("Open in Play") if self._record else tr("Play on from here"))
        # An annotator may pass, but no game can go on from that.
        self.play_button.setEnabled(all(board.move_stack))
        if node.parent and node.move:
            before = board.copy(stack=1)
            san = self.settings.spelled(before.san(before.pop()))
            announce(self, " ".join([san + signs_of(node), *words_of(node.comments)]))

    @property
    def _record(self) -> Path | None:
        """That of a game which was played here, while its last position is on show."""
        end = self.score.board
        return self.source.record if end and self.board.move_stack == end.move_stack else None

    def _on_tab(self, index: int) -> None:
        if index and not self.report.count():
            self.report.show_score(self.score)
        self._sheets.setCurrentIndex(index)
        self.setFocus()

    def _on_finding(self, ply: int) -> None:
        self.go([self.tree.game, *self.tree.game.mainline()][ply])

    def _on_tried(self, move: chess.Move) -> None:
        is_open = self.score.result == "*" and not self.score.error and not self.source.record
        node, added = with_tried(self.node, move, may_lengthen=is_open)
        if added:
            self.additions.append((added, self.slot.text))
        self.show_tree(self.tree.game, node)

    def _undo(self) -> None:
        added, _ = self.additions.pop()
        added.parent.variations.remove(added)
        # A move that was only repeated, to begin a variation, is still on the main line.
        is_repeat = added.parent.has_variation(added.move)
        self.show_tree(self.tree.game, added.parent[added.move] if is_repeat else added.parent)

    def _on_letters(self, letters: str) -> None:
        if self.may_leave():
            self.source.file.letters = letters
            self.source_chosen.emit(self.source)
        else:
            self._show_pickers()

    def _on_code_page(self, code_page: str) -> None:
        if self.may_leave():
            with self._app.reporting():
                self._app.live.opened.file = file = self.source.file.reopened(code_page)
                self.source_chosen.emit(Source(file, self.source.number))
        else:
            self._show_pickers()

    def _play_on(self) -> None:
        with self._app.reporting():
            if self._record:
                self._app.live.reopen(self._record)
                self._app.show_board()
            else:
                self._play_line()

    def _play_line(self) -> None:
        score, slot = self.score, self.slot
        if slot.file and slot.text != score.text:  # It has been saved since.
            score = slot.file.score(slot.number)
        # Only a game that grows at its end is still the one in the file.
        whole = list(score.game.mainline_moves())
        is_same_game = self.board.move_stack[: len(whole)] == whole
        opener.play(self._app, score, self.board, slot if is_same_game else None)


def _remark(score: Score) -> str:
    """What went wrong, or else the first thing that was assumed."""
    if score.error or len(score.notes) < 2:
        return score.error or "".join(score.notes)
    return f"{score.notes[0]} {tr('The check report has more.')}"
