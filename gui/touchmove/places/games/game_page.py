"""One game to read through, check, and try moves in."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

import chess
import chess.pgn
from chess.pgn import ChildNode, GameNode
from msgspec import Struct
from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QShowEvent, QWheelEvent
from PySide6.QtWidgets import QLabel, QMenu, QPushButton, QSizePolicy, QStackedLayout

from touchmove.board.hand import Hand
from touchmove.board.keyboard import latin_key
from touchmove.files.alphabets import alphabet_names
from touchmove.files.characters import excerpt, known
from touchmove.files.decoding import code_pages
from touchmove.files.game_file import GameFile
from touchmove.files.report import beside, signs_of, time_left, with_tried, words_of
from touchmove.files.score import Score
from touchmove.files.writing import WrittenMove, not_read, pgn_text, with_unread
from touchmove.i18n import InputError, is_right_to_left, isolate, language, tr
from touchmove.laws.acts import Put
from touchmove.places.games import opener
from touchmove.places.games.editing import EditDialog, Undo, edit_record, edit_tree
from touchmove.places.games.lists import Picker
from touchmove.places.games.move_text import MoveText, ReportView
from touchmove.places.games.saver import OnShow, named_game, save
from touchmove.play.controller import Controller
from touchmove.play.pgn import moves_beyond_pgn
from touchmove.play.picture import Mark, Sign, last_move_on, picture_of
from touchmove.record.incidents import has_incident
from touchmove.record.setup import Setup, name_tag
from touchmove.widgets import look
from touchmove.widgets.app import App, WriteReport
from touchmove.widgets.controls import Card, Choices, Stepper, button, menu_button, sign_button
from touchmove.widgets.dialogs import may_discard
from touchmove.widgets.labels import announce, plain_label
from touchmove.widgets.layout import Grow, fill, row
from touchmove.widgets.pages import BoardPage, heading_row
from touchmove.wording.pieces import player_name, result_sign

Key = Qt.Key
_ARROW_KEYS = (Key.Key_Left, Key.Key_Right, Key.Key_Up, Key.Key_Down)
_COLOURED = {"red": Sign.ATTACK, "blue": Sign.NEXT_STEP, "yellow": Sign.YELLOW}
_NOTCH = 120
_LONGEST_REST = 600


class Source(Struct, frozen=True):
    """A game in a file. For a game that was played here, the file is made from its `record`."""

    file: GameFile
    number: int = 0
    record: Path | None = None
    rest: Sequence[WrittenMove] = ()
    played: Controller | None = None


def played_source(controller: Controller, record: Path | None) -> Source:
    file = GameFile(pgn_text(named_game(controller)))
    return Source(file, 0, record, moves_beyond_pgn(controller), controller)


class GamePage(BoardPage):
    """Tried moves and a file's edits change `tree.game`, and last only if it is saved."""

    source_chosen = Signal(Source)
    review_chosen = Signal()
    delete_chosen = Signal()
    # Its record has been edited, so the page is out of date. With what to tell the user.
    outdated = Signal(str)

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
        self.node: GameNode = score.game.end()
        # The position at the node, with the moves that led to it.
        self.board = chess.Board()
        self._marks: list[Mark] = []
        self._turned = 0
        self.hand = Hand(self.view, Trial(self.board, self.try_move), clicks_touch=True)
        self.players = NameCard(), NameCard()
        self.tabs = Choices("", {0: tr("Moves"), 1: tr("Check report")})
        self.tree, self.report = MoveText(app.settings.spelled), ReportView()
        role, tone = ("", "fault") if score.error else ("small", "")
        self.remark = plain_label(_remark(score), role=role, tone=tone)
        self.save_button = button(tr("Save"), partial(save, app))
        self.undo_button = button(tr("Undo"), self._undo)
        self.undo_button.setShortcut(QKeySequence.StandardKey.Undo)
        # How to undo each change, with the slot's text then. A save changes that text.
        self.changes: list[tuple[Undo, str]] = []
        self.edit_button = button(tr("Edit…"), self._edit)
        self.review_button = button(tr("Review"), self.review_chosen.emit)
        self.more = QMenu(self)
        setup = source.played.setup if source.played else opener.named_in(score)
        self.view.set_flipped(not setup.near_side)
        self.letters = Picker(tr("Piece letters"), {"": tr("Automatic")} | alphabet_names())
        self.code_page = Picker(tr("If names look wrong, reopen as:"), code_pages())
        self.play_button = button("", self._play_on)
        is_over = source.played and source.played.game.outcome and source.played.events
        look.set_role(self.review_button if is_over else self.play_button, "primary")
        self._sheets = QStackedLayout()
        self._lay_out()
        self.tabs.chosen.connect(self._on_tab)
        self.tree.chosen.connect(self.go)
        self.report.chosen.connect(self.go_to_ply)
        self.letters.chosen.connect(self._on_letters)
        self.code_page.chosen.connect(self._on_code_page)
        self.hand.changed.connect(self._draw)
        self.view.sketched.connect(self.hand.sketch)
        self.tabs.buttons[0].setChecked(True)
        self.tree.game = score.game

    def show_tree(self, game: chess.pgn.Game, node: GameNode) -> None:
        score = self.score
        ending = [] if score.result == "*" else [result_sign(score.result)]
        if score.unread:
            ending = [not_read(score.unread[:_LONGEST_REST])]
        self.tree.show_game(game, ending)
        self.go(node)
        self.undo_button.setVisible(bool(self.changes))
        if self.changes:
            self.save_button.show()

    def try_move(self, move: chess.Move) -> None:
        is_open = self.score.result == "*" and not self.score.error and not self.source.record
        node, added = with_tried(self.node, move, may_lengthen=is_open)
        if added:
            self.changes.append((partial(_without, added), self.slot.text))
        self.show_tree(self.tree.game, node)

    def save_with(self, evaluations: Sequence[str]) -> None:
        """A move that has a score already keeps it."""
        for node, comment in zip(self.tree.game.mainline(), evaluations, strict=False):
            if comment and node.eval() is None:
                node.comments.append(comment)
        save(self._app)

    def go(self, node: GameNode | None) -> None:
        if node is not None:
            self.node, self.board = node, node.board()
            self._marks = [*last_move_on(self.board), *_arrows(node)]
            self.hand.set_table(Trial(self.board, self.try_move))
            self._refresh()

    def go_to_ply(self, ply: int) -> None:
        self.go([self.tree.game, *self.tree.game.mainline()][: ply + 1][-1])

    def walk(self, key: int) -> bool:
        """Go where this key leads. Return whether it is one of those that walk."""
        node = self.node
        targets: dict[int, GameNode | None] = {
            Key.Key_Left: node.parent,
            Key.Key_PageUp: node.parent,
            Key.Key_Right: node.next(),
            Key.Key_PageDown: node.next(),
            Key.Key_Up: beside(node, -1),
            Key.Key_Down: beside(node, 1),
            Key.Key_Home: node.game(),
            Key.Key_End: node.game().end(),
        }
        self.go(targets.get(key))
        return key in targets

    def flip(self) -> None:
        self.hand.cancel()
        self.view.set_flipped(not self.view.flipped)
        self._refresh()

    def event(self, event: QEvent) -> bool:
        # The arrows are the board's own only for one who has come to it with Tab.
        is_arrow = isinstance(event, QKeyEvent) and event.key() in _ARROW_KEYS
        is_for_the_game = is_arrow and self.hand.keys.square is None
        if is_for_the_game and event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if latin_key(event) == Key.Key_F:
            self.flip()
        elif not self.walk(event.key()):
            event.ignore()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Over the board alone, since a list passes on the turns that it has no room for."""
        if self.view.geometry().contains(event.position().toPoint()):
            # A touchpad sends a notch in many small parts.
            self._turned += event.angleDelta().y()
            notches = int(self._turned / _NOTCH)
            self._turned -= notches * _NOTCH
            for _ in range(abs(notches)):
                self.walk(Key.Key_Left if notches > 0 else Key.Key_Right)

    def on_show(self) -> OnShow:
        game = with_unread(self.tree.game, self.score.unread)
        return OnShow(game, self.board, self.view, self.slot, self.source.rest)

    def saved_score(self) -> Score:
        """The score as it was opened, or as it has been saved since. Raises InputError."""
        score, slot = self.score, self.slot
        return slot.file.score(slot.number) if slot.file and slot.text != score.text else score

    def show_report(self) -> None:
        self.tabs.buttons[1].click()

    def may_leave(self) -> bool:
        if any(text == self.slot.text for _, text in self.changes):
            if not may_discard(self, tr("Your changes to this game are not saved.")):
                return False
            self.changes = []
        return True

    def showEvent(self, event: QShowEvent) -> None:
        """Each time, since the colours and the piece letters may have changed."""
        self.show_tree(self.tree.game, self.node)

    def _lay_out(self) -> None:
        score, file, number = self.score, self.source.file, self.source.number
        about = [isolate(excerpt(v)) for tag in ("Event", "Date") if (v := known(score.tags, tag))]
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
        self.more.addAction(tr("Set up a position"), partial(opener.set_up, self._app))
        if (played := self.source.played) and has_incident(played):
            report = partial(self._app.request, WriteReport(played))
            self.more.addAction(tr("Write a report"), report)
        if self.source.record or (self.slot.file and len(file) > 1):
            self.more.addAction(tr("Delete this game"), self.delete_chosen.emit)
        more = menu_button(tr("More"), self.more)
        fill(column, row(self.undo_button, self.save_button))
        fill(column, row(Grow(Stepper(steps)), button(tr("Flip"), self.flip), more))
        fill(column, row(self.edit_button, self.review_button, self.play_button), self.players[1])
        self.save_button.hide()
        if not (score.game.variations or (played and played.events)):
            self.review_button.hide()
        self._show_pickers()

    def _show_pickers(self) -> None:
        score, file = self.score, self.source.file
        may_be_foreign = score.error or score.letters != "en" or file.letters
        letters = file.letters if score.error else score.letters
        self.letters.show_value(letters if may_be_foreign else None)
        self.code_page.show_value(score.code_page if file.path else None)

    def _draw(self) -> None:
        game = self.hand.table.game
        self.hand.show(picture_of(game).with_marks(self._marks), game)

    def _refresh(self) -> None:
        node, board = self.node, self.board
        self.tree.mark(node)
        top = self.view.flipped
        for card, color in zip(self.players, (top, not top), strict=True):
            card.show_player(color, node, to_move=board.turn == color)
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

    def _undo(self) -> None:
        undo, _ = self.changes.pop()
        self.show_tree(self.tree.game, undo())

    def _edit(self) -> None:
        """In a record the rulings are comments too, and only the user's own can be edited."""
        node, played = self.node, self.source.played
        comment: str | None = "\n\n".join(words_of(node.comments))
        if played and self.source.record:
            if not self.may_leave():
                return
            ply = len(self.board.move_stack) - 1
            comment = played.comments.get(ply, "") if ply >= 0 and node.is_mainline() else None
        EditDialog(self, node, comment, self._on_edited).open()

    def _on_edited(self, names: dict[chess.Color, str], comment: str | None) -> None:
        if record := self.source.record:
            self.outdated.emit(edit_record(self._app, record, self.node, names, comment))
        else:
            self.changes.append((edit_tree(self.node, names, comment), self.slot.text))
            self.show_tree(self.tree.game, self.node)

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
        score, slot = self.saved_score(), self.slot
        # Only a game that grows at its end is still the one in the file.
        whole = list(score.game.mainline_moves())
        is_same_game = self.board.move_stack[: len(whole)] == whole
        opener.play(self._app, score, self.board, slot if is_same_game else None)


class NameCard(Card):
    def __init__(self) -> None:
        super().__init__()
        self.side = QLabel()
        self.name = plain_label(bold=True, wrap=False)
        self.name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        # Beside the disc, whatever script the name is in.
        align = Qt.AlignmentFlag
        edge = align.AlignRight if is_right_to_left() else align.AlignLeft
        self.name.setAlignment(edge | align.AlignAbsolute | align.AlignVCenter)
        self.rating = plain_label(role="small", wrap=False)
        self.clock = plain_label(role="heading", wrap=False)
        self.column.setContentsMargins(look.PADDING, look.px(8), look.PADDING, look.px(8))
        self.column.addLayout(row(self.side, Grow(self.name), self.rating, self.clock))

    def show_player(self, color: chess.Color, node: GameNode, *, to_move: bool) -> None:
        tag, tags = name_tag(color), node.game().headers
        size, fill = look.px(16), look.SIDE_FILL[color]
        self.side.setFixedSize(size, size)
        self.side.setStyleSheet(
            f"background: {fill}; border: 1px solid gray; border-radius: {size // 2}px"
        )
        self.side.setAccessibleName(player_name(color))
        name = known(tags, tag)
        self.name.setText(isolate(excerpt(name)) if name else player_name(color))
        self.rating.setText(excerpt(known(tags, f"{tag}Elo")))
        own_move = node.parent if to_move else node
        self.clock.setText(time_left(own_move.clock() if own_move else None))
        look.set_tone(self, "accent" if to_move else "")


class Trial(Controller):
    """A position to try a move in. No touch binds, and the board finishes castling by itself."""

    def __init__(self, board: chess.Board, on_move: Callable[[chess.Move], None]) -> None:
        super().__init__(Setup(board=board.copy(stack=False)))
        self.finish_moves, self._on_move = True, on_move

    def reach_for(self, color: chess.Color, square: chess.Square | None = None) -> None:
        """Each new piece is reached for, so the last touch is forgotten here."""
        if not self.game.turn.displaced:
            self.take_back()

    def put(self, put: Put) -> None:
        super().put(put)
        if moves := self.game.with_move_made().moves:
            self._on_move(moves[0])


def _without(added: ChildNode) -> GameNode:
    added.parent.variations.remove(added)
    # A move that was only repeated, to begin a variation, is still on the main line.
    return added.parent[added.move] if added.parent.has_variation(added.move) else added.parent


def _arrows(node: GameNode) -> Iterator[Mark]:
    with suppress(ValueError):
        for arrow in node.arrows():
            tip = None if arrow.head == arrow.tail else arrow.head
            yield Mark(_COLOURED.get(arrow.color, Sign.DRAWN), arrow.tail, tip)


def _remark(score: Score) -> str:
    """What went wrong, or else the first thing that was assumed."""
    if score.error or len(score.notes) < 2:
        return score.error or "".join(score.notes)
    return f"{score.notes[0]} {tr('The check report has more.')}"
