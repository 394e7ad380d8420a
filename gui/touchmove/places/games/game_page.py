"""One game to read through, check, and try moves in."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

import chess
from chess.engine import Mate, PovScore
from chess.pgn import GameNode
from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QWheelEvent
from PySide6.QtWidgets import QComboBox, QMenu

from touchmove.board.hand import Hand
from touchmove.board.keyboard import latin_key
from touchmove.files.alphabets import alphabet_names
from touchmove.files.characters import excerpt, known
from touchmove.files.decoding import code_pages
from touchmove.files.report import beside, signs_of, time_left, words_of
from touchmove.files.writing import with_unread
from touchmove.i18n import directed, isolate, tr
from touchmove.laws.acts import Put
from touchmove.places.games import opener
from touchmove.places.games.draft import Draft
from touchmove.places.games.editing import EditDialog, edit_record
from touchmove.places.games.move_text import MoveText, ReportView
from touchmove.places.games.saver import OnShow, save, writer_of
from touchmove.play.controller import Controller
from touchmove.play.picture import Mark, Sign, last_move_on, picture_of
from touchmove.players.store import seated, the_players
from touchmove.record.incidents import has_incident
from touchmove.record.setup import Setup, name_tag
from touchmove.widgets import look
from touchmove.widgets.app import App, OpenGame, WriteReport
from touchmove.widgets.controls import Card, Choices, Stepper, button, menu_button, sign_button
from touchmove.widgets.dialogs import may_discard
from touchmove.widgets.labels import announce, plain_label
from touchmove.widgets.layout import Grow, fill, row
from touchmove.widgets.lists import drop_down, select
from touchmove.widgets.pages import BoardPage, heading_row
from touchmove.wording.pieces import player_name

Key = Qt.Key
_ARROW_KEYS = (Key.Key_Left, Key.Key_Right, Key.Key_Up, Key.Key_Down)
_WALKS: dict[int, Callable[[GameNode], GameNode | None]] = {
    **dict.fromkeys([Key.Key_Left, Key.Key_PageUp], lambda node: node.parent),
    **dict.fromkeys([Key.Key_Right, Key.Key_PageDown], GameNode.next),
    Key.Key_Up: lambda node: beside(node, -1),
    Key.Key_Down: lambda node: beside(node, 1),
    Key.Key_Home: GameNode.game,
    Key.Key_End: lambda node: node.game().end(),
}
_COLOURED = {"red": Sign.ATTACK, "blue": Sign.NEXT_STEP, "yellow": Sign.YELLOW}
_NOTCH = 120


class GamePage(BoardPage):
    # With the number of a game to show instead, and its file.
    game_chosen = Signal(int, object)
    review_chosen = Signal()
    delete_chosen = Signal()

    def __init__(self, app: App, draft: Draft) -> None:
        super().__init__(app.settings)
        self._app, self.draft, self._turned = app, draft, 0
        # The position at the draft's node, with the moves that led to it.
        self.board = chess.Board()
        self.hand = Hand(self.view, Trial(self.board, self.try_move), clicks_touch=True)
        self.players = NameCard(), NameCard()
        self.tabs = Choices("", {"moves": tr("Moves"), "report": tr("Check report")})
        self.tree, self.report = MoveText(app.settings.spelled), ReportView(draft.score)
        self.save_button = button(tr("Save"), partial(save, app))
        self.undo_button = button(tr("Undo"), self._undo)
        self.undo_button.setShortcut(QKeySequence.StandardKey.Undo)
        self.edit_button = button(tr("Edit…"), self._edit)
        self.review_button = button(tr("Review"), self.review_chosen.emit)
        self.review_button.setShortcut(QKeySequence("Ctrl+R"))
        self.play_button = button("", self._play_on)
        self._add_heading()
        self._add_sheets()
        self._add_buttons()
        named = seated(Setup(tags=draft.score.tags), the_players())
        setup = draft.played.setup if draft.played else named
        self.view.set_flipped(not setup.near_side)
        self.tabs.chosen.connect(self.show_sheet)
        self.tree.chosen.connect(self.go)
        self.report.chosen.connect(self.go_to_ply)
        self.hand.changed.connect(self._draw)
        self.view.sketched.connect(self.hand.sketch)

    def try_move(self, move: chess.Move) -> None:
        self.draft.try_move(move)
        self._show_draft()

    def save_with(self, evaluations: Sequence[PovScore | None]) -> None:
        """A move that has a score keeps it. A mate gets none: "#0" does not say who won."""
        for node, score in zip(self.draft.game.mainline(), evaluations, strict=False):
            if score and score.relative != Mate(0) and node.eval() is None:
                node.set_eval(score)
        save(self._app)

    def go(self, node: GameNode) -> None:
        self.draft.node, self.board = node, node.board()
        self.hand.set_table(Trial(self.board, self.try_move))
        self.tree.mark(node)
        top = self.view.flipped
        for card, color in zip(self.players, (top, not top), strict=True):
            card.show_player(color, node)
        self.play_button.setText(tr("Open in Play") if self._record else tr("Play on from here"))
        # An annotator may pass, but no game can go on from that.
        self.play_button.setEnabled(all(self.board.move_stack))
        if node.move:
            before = self.board.copy(stack=1)
            san = self.settings.spelled(before.san(before.pop()))
            announce(self, " ".join([san + signs_of(node), *words_of(node.comments)]))

    def go_to_ply(self, ply: int) -> None:
        self.go([self.draft.game, *self.draft.game.mainline()][: ply + 1][-1])

    def walk(self, key: int) -> None:
        if node := _WALKS[key](self.draft.node):
            self.go(node)

    def flip(self) -> None:
        self.view.set_flipped(not self.view.flipped)
        self.go(self.draft.node)

    def event(self, event: QEvent) -> bool:
        # The arrows are the board's own only for one who has come to it with Tab.
        is_arrow = isinstance(event, QKeyEvent) and event.key() in _ARROW_KEYS
        if is_arrow and event.type() == QEvent.Type.ShortcutOverride and not self.hand.keys.marks:
            event.accept()
            return True
        # The moves are written anew each time, since the colours and the letters may have changed.
        if event.type() in (QEvent.Type.Show, QEvent.Type.PaletteChange) and self.isVisible():
            self._show_draft()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if latin_key(event) == Key.Key_F:
            self.flip()
        elif event.key() in _WALKS:
            self.walk(event.key())
        else:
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
        game = with_unread(self.draft.game, self.draft.score.unread)
        return OnShow(game, self.board, self.view, self.draft.slot, self.draft.played)

    def show_sheet(self, tab: str) -> None:
        self.tabs.check(tab)
        self.tree.setVisible(tab == "moves")
        self.report.setVisible(tab == "report")
        self.setFocus()

    def may_leave(self) -> bool:
        draft = self.draft
        writer_of(self._app).finish()
        if draft.is_unsaved and may_discard(self, tr("Your changes to this game are not saved.")):
            draft.discard()
            self._show_draft()
        return not draft.is_unsaved

    def _add_heading(self) -> None:
        tags, file, number = self.draft.score.tags, self.draft.file, self.draft.number
        about = [isolate(excerpt(v)) for tag in ("Event", "Date") if (v := known(tags, tag))]
        heading = heading_row(directed(" · ".join(about)), self._app.show_home, "small")
        self.neighbours = []
        if len(file) > 1:
            for sign, text, step in ("↑", tr("Previous game"), -1), ("↓", tr("Next game"), 1):
                go = partial(self.game_chosen.emit, number + step, file)
                self.neighbours.append(sign_button(sign, text, go))
                self.neighbours[-1].setEnabled(0 <= number + step < len(file))
            label = plain_label(tr("Game {number}", number=number + 1), role="small")
            fill(heading, label, *self.neighbours)
        fill(self.column, heading, self.players[0])

    def _add_sheets(self) -> None:
        """The moves and the report, below what went wrong or else the first thing assumed."""
        score, file, card = self.draft.score, self.draft.file, Card()
        more = [tr("The check report has more.")] if score.notes[1:] else []
        role, tone = ("", "fault") if score.error else ("small", "")
        text = score.error or " ".join([*score.notes[:1], *more])
        self.remark = plain_label(text, role=role, tone=tone)
        fill(card.column, self.remark)
        if text:
            fill(self.column, card)
        if score.error or score.letters != "en" or file.letters:
            names = {"": tr("Automatic")} | alphabet_names()
            letters = file.letters if score.error else score.letters
            self.letters = self._add_choice(tr("Piece letters"), names, letters, self._on_letters)
        if score.code_page and file.path:
            caption, now = tr("If names look wrong, reopen as:"), score.code_page
            self.code_page = self._add_choice(caption, code_pages(), now, self._on_code_page)
        fill(self.column, self.tabs, Grow(self.tree), Grow(self.report))
        self.show_sheet("moves")

    def _add_choice(
        self, caption: str, options: Mapping[str, str], now: str, reread: Callable[[str], None]
    ) -> QComboBox:
        """Another way to read the game, which then gets a new page."""

        def on_chosen() -> None:
            if self.may_leave():
                with self._app.reporting():
                    reread(box.currentData())
            select(box, now)

        box = drop_down(options, now)
        box.setAccessibleName(caption)
        box.activated.connect(on_chosen)
        fill(self.column, row(plain_label(caption, role="small"), box))
        return box

    def _add_buttons(self) -> None:
        draft, played, column = self.draft, self.draft.played, self.column
        steps = {
            tr("First position"): partial(self.walk, Key.Key_Home),
            tr("Previous move"): partial(self.walk, Key.Key_Left),
            tr("Next move"): partial(self.walk, Key.Key_Right),
            tr("Last position"): partial(self.walk, Key.Key_End),
        }
        self.more = QMenu(self)
        self.more.addAction(tr("Set up a position"), partial(opener.set_up, self._app))
        if played and has_incident(played):
            report = partial(self._app.request, WriteReport(played))
            self.more.addAction(tr("Write a report"), report)
        delete = self.more.addAction(tr("Delete this game"), self.delete_chosen.emit)
        self.more.aboutToShow.connect(lambda: delete.setVisible(self.draft.may_delete))
        more = menu_button(tr("More"), self.more)
        fill(column, row(self.undo_button, self.save_button))
        fill(column, row(Grow(Stepper(steps)), button(tr("Flip"), self.flip), more))
        fill(column, row(self.edit_button, self.review_button, self.play_button), self.players[1])
        self.save_button.hide()
        self.review_button.setVisible(bool(draft.game.variations or (played and played.events)))
        is_mate = draft.last_position.is_checkmate()
        is_over = is_mate or (played and played.game.outcome and played.events)
        look.set_role(self.review_button if is_over else self.play_button, "primary")

    def _show_draft(self) -> None:
        draft = self.draft
        self.tree.show_game(draft.game, draft.score)
        self.go(draft.node)
        self.undo_button.setVisible(bool(draft.changes))
        if draft.changes:
            self.save_button.show()

    def _draw(self) -> None:
        game, marks = self.hand.table.game, [*last_move_on(self.board), *_arrows(self.draft.node)]
        self.hand.show(picture_of(game).with_marks(marks), game)

    @property
    def _record(self) -> Path | None:
        """That of a game which was played here, while its last position is on show."""
        is_last = self.board.move_stack == self.draft.last_position.move_stack
        return self.draft.record if is_last else None

    def _undo(self) -> None:
        self.draft.undo()
        self._show_draft()

    def _edit(self) -> None:
        """In a record the rulings are comments too, and only the user's own can be edited."""
        draft = self.draft
        comment: str | None = "\n\n".join(words_of(draft.node.comments))
        if draft.played and draft.record:
            if not self.may_leave():
                return
            ply = len(self.board.move_stack) - 1
            is_played = ply >= 0 and draft.node.is_mainline()
            comment = draft.played.comments.get(ply, "") if is_played else None
        EditDialog(self, draft.node, comment, self._on_edited).open()

    def _on_edited(self, names: dict[chess.Color, str], comment: str | None) -> None:
        if record := self.draft.record:
            played = edit_record(self._app, record, self.board.move_stack, names, comment)
            self.draft = Draft.of_played(played, record)
            self.go_to_ply(len(self.board.move_stack))
        else:
            self.draft.edit(names, comment)
        self._show_draft()

    def _on_letters(self, letters: str) -> None:
        self.draft.file.letters = letters
        self.game_chosen.emit(self.draft.number, self.draft.file)

    def _on_code_page(self, code_page: str) -> None:
        file, number = self.draft.file, self.draft.number
        file.tags(number)  # It refuses if the file has changed, and so may have lost the game.
        self._app.live.opened.file = file = file.reopened(code_page)
        self.game_chosen.emit(number, file)

    def _play_on(self) -> None:
        with self._app.reporting():
            if self._record:
                self._app.live.reopen(self._record)
                self._app.show_board()
            else:
                opener.play(self._app, self.draft, self.board)


def check(app: App) -> None:
    """Show the check report on the game that is being read, or else on the one in play."""
    if app.is_on_board:
        app.request(OpenGame(None))
    if isinstance(page := app.current_page, GamePage):
        page.show_sheet("report")


class NameCard(Card):
    def __init__(self) -> None:
        super().__init__()
        self.side = plain_label(role="disc")
        self.name = plain_label(bold=True, wrap=False)
        self.name.setMinimumWidth(1)  # A long name gives way to the clock.
        self.rating = plain_label(role="small", wrap=False)
        self.clock = plain_label(role="heading", wrap=False)
        self.column.setContentsMargins(look.PADDING, look.px(8), look.PADDING, look.px(8))
        self.column.addLayout(row(self.side, self.name, None, self.rating, self.clock))

    def show_player(self, color: chess.Color, node: GameNode) -> None:
        tag, tags, to_move = name_tag(color), node.game().headers, node.turn() == color
        look.set_tone(self.side, chess.COLOR_NAMES[color])
        self.side.setAccessibleName(player_name(color))
        self.name.setText(isolate(excerpt(known(tags, tag) or player_name(color))))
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


def _arrows(node: GameNode) -> Iterator[Mark]:
    with suppress(ValueError):
        for arrow in node.arrows():
            tip = None if arrow.head == arrow.tail else arrow.head
            yield Mark(_COLOURED.get(arrow.color, Sign.DRAWN), arrow.tail, tip)
