"""One question on the screen: the board that shows it, and the panel that asks it."""

from collections.abc import Callable
from random import randint

import chess
from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QListWidget, QSizePolicy, QWidget

from touchmove.board.hand import Hand
from touchmove.board.view import BoardView
from touchmove.i18n import is_right_to_left, isolate, tr, trc
from touchmove.laws import Game
from touchmove.play.controller import Controller
from touchmove.play.picture import Picture, picture_of
from touchmove.questions.question import (
    Assessment,
    Choice,
    ImpossibleMoveError,
    Question,
    before_the_sheet,
    numbered,
    written,
)
from touchmove.record.setup import Setup
from touchmove.widgets import look
from touchmove.widgets.controls import Card, WrappingButton, button
from touchmove.widgets.labels import announce, plain_label
from touchmove.widgets.layout import Grow, column_in, fill, row
from touchmove.widgets.pages import ScrollingColumn
from touchmove.widgets.replay import DeskClock, Replay

_TICK_MS = 100
# By then a widget that was just shown has its place, and can be scrolled to.
_LAID_OUT_MS = 50
# How long the opponent thinks, in a question about waiting.
THINKING_MS = 1500, 4000
# A line is this many cells wide, so that it divides by two and by three.
_CELLS = 6


class QuestionBoard(QObject):
    """It sets the scene, takes an answer by hand, and explains."""

    # With the Assessment on an answer by hand.
    answered = Signal(object)
    # With what to tell the player: an impossible move was put back, and is no answer.
    slipped = Signal(str)
    # The clock of a timed question has run on, or has just begun to matter.
    ticked = Signal()

    question: Question

    def __init__(self, view: BoardView, clock: DeskClock) -> None:
        super().__init__(view)
        self.view, self._clock = view, clock
        # What a hand acts on, while the question waits for an answer by hand.
        self.table: Controller | None = None
        self.hand = Hand(view, Controller(Setup(tournament=True)), spares=True)
        self.replay = Replay(view, clock)
        self.is_on_wood: Callable[[], bool] = lambda: False
        self._is_answered = self._is_paused = False
        self._tick = QTimer(self, interval=_TICK_MS)
        self._thinking = QTimer(self, singleShot=True)
        self._tick.timeout.connect(self._on_tick)
        self._thinking.timeout.connect(self._on_replied)
        self.hand.changed.connect(self._on_hand)
        self.replay.rested.connect(self.show_question)
        view.pressed.connect(self._on_pressed)

    @property
    def seconds_left(self) -> float | None:
        clock = self.table and self.table.clock_now()
        return clock[self.question.color].seconds if clock else None

    @property
    def is_timed(self) -> bool:
        return bool(self.question.by_hand and self.question.by_hand.setup.control)

    def ask(self, question: Question) -> None:
        self.stop()
        self.question, self._is_answered, self._is_paused = question, False, False
        self.view.set_flipped(question.is_turned and question.color == chess.BLACK)
        if question.by_hand and (earlier := question.by_hand.before_reply):
            self.view.show_picture(picture_of(earlier, hints=False), animate=False)
            self._thinking.start(randint(*THINKING_MS))
            return
        self.show_question()
        self._set_table()
        self.act_out()

    def explain(self) -> None:
        self.stop()
        self._is_answered = True
        self.show_question()

    def act_out(self) -> None:
        if self._is_answered and (scene := self.question.explanation.scene):
            self.replay.play(scene)
        elif scene := self.question.posed.scene:
            self.replay.play(scene, revealed=False)

    def show_question(self) -> None:
        state = self.question.explanation if self._is_answered else self.question.posed
        self.replay.stop()
        if state.game:
            self._clock.show_game(state.game)
        self.view.show_picture(state.picture, animate=self._is_answered)

    def show_position(self, board: chess.Board) -> None:
        self.replay.stop()
        self.view.show_picture(Picture(board.piece_map()))

    def press_clock(self) -> None:
        if self.table and self.table.game.clock:
            self.hand.cancel()
            self.table.press_clock()

    def pause(self) -> None:
        """The clock then waits for the next touch."""
        self._is_paused = True
        if self.table:
            self.table.pause()

    def stop(self) -> None:
        self._tick.stop()
        self._thinking.stop()
        self.replay.stop()
        self.table, self.hand.keys.enabled = None, False
        self.view.let_go()

    def _set_table(self) -> None:
        if (by_hand := self.question.by_hand) is None:
            return
        self.table = Controller(by_hand.setup)
        self.table.subscribe(self.hand.follow)
        self.hand.keys.enabled = True
        self.hand.set_table(self.table)
        if self.is_timed:
            self._tick.start()
            if self._is_paused or not (self.view.isVisible() and self.view.isActiveWindow()):
                self.pause()

    def _on_replied(self) -> None:
        self._set_table()
        self.ticked.emit()
        announce(self.view, tr("Last move: {move}", move=self.question.game.plies[-1].san))

    def _on_pressed(self, square: chess.Square | None) -> None:
        if self._thinking.isActive() and square in self.view.picture.pieces:
            remark = tr("You touched a piece before your opponent had moved.")
            self.answered.emit(Assessment(False, remark))

    def _on_hand(self) -> None:
        if self.table is None or self.question.by_hand is None:
            return
        game, marks = self.table.game, self.question.posed.picture.marks
        self.hand.show(picture_of(game, hints=False).with_marks(marks), game)
        try:
            if verdict := self.question.by_hand.mark(game, self.table.events, self.is_on_wood()):
                self.answered.emit(verdict)
        except ImpossibleMoveError:
            self._set_table()
            self.slipped.emit(tr("That is not a legal move. Try again."))

    def _on_tick(self) -> None:
        self.ticked.emit()
        if self.table:
            self.table.check_flag()


class QuestionPanel(ScrollingColumn):
    """One is made for each question that the board asks."""

    # With the Assessment on an answer that needs only one press.
    answered = Signal(object)
    # A choice was made.
    changed = Signal()

    def __init__(self, board: QuestionBoard) -> None:
        super().__init__(look.GAP)
        self._board, question = board, board.question
        posed, choices = question.posed, question.choices
        self.prompt = plain_label(
            posed.prompt, role="decision" if question.has_board else "heading"
        )
        self.prompt.setAccessibleDescription(posed.spoken)
        self.facts = plain_label(posed.facts, role="reason")
        self.inquiries = [_Inquiry(*each) for each in posed.inquiries]
        self.source = plain_label(question.source_line, role="small")
        self.how = plain_label(posed.how_to_answer, quiet=True)
        self.watch = button(tr("Watch again"), board.act_out)
        self.show_sheet = button(tr("Scoresheet"), self._on_sheet)
        self.show_sheet.setCheckable(True)
        text, mark = (question.by_hand and question.by_hand.other_answer) or ("", None)
        self.other = button(text, lambda: self.answered.emit(mark))
        self.other.setShortcut("0")
        self._asking, self.answer = Card(), Card()
        self.sheet = SheetCard(posed.game, board) if posed.game else Card()
        self.groups = {choice: _Options(choice, is_alone=len(choices) == 1) for choice in choices}
        # The verdict, and after the last question the end of the round.
        self.outcome: Card | None = None

        fill(self._asking.column, self.prompt, self.facts, *self.inquiries, self.source, self.how)
        fill(self._asking.column, row(self.watch, self.show_sheet, self.other, None))
        fill(self.answer.column, *self.groups.values())
        fill(self.column, self._asking, self.sheet, self.answer, Grow(None))
        for each in self.facts, self.source, self.how, self.other:
            each.setVisible(bool(each.text()))
        self.watch.setVisible(posed.scene is not None)
        self.show_sheet.setVisible(bool(posed.has_sheet and posed.game and posed.game.plies))
        self.sheet.hide()
        self.answer.setVisible(bool(choices))
        for choice, group in self.groups.items():
            group.chosen.connect(self._on_chosen)
            group.setVisible(choice.is_asked(None))

    @property
    def chosen(self) -> dict[Choice, str]:
        """For each choice on show, its answer or nothing."""
        return {choice: each.value for choice, each in self.groups.items() if not each.isHidden()}

    @property
    def words(self) -> str:
        """The question, for a screen reader."""
        options = next((choice.options for choice in self.groups), ())
        posed = self._board.question.posed
        said = posed.facts, posed.spoken, posed.prompt, posed.how_to_answer
        return "\n".join(filter(None, [*said, *options]))

    def tell(self, verdict: Card) -> None:
        for widget in self.how, self.other, self.answer:
            widget.hide()
        for inquiry in self.inquiries:
            inquiry.reveal()
        if self._board.question.explanation.scene:
            self.watch.show()
        self._show_outcome(verdict)

    def shrink(self) -> None:
        """If it has to be scrolled: smaller type, and at the usual size two options to a line."""
        if not self.verticalScrollBar().maximum():
            return
        if (size := int(0.93 * self.facts.font().pixelSize())) >= look.px(look.TEXT_PIXELS):
            rules = "QLabel, QPushButton { font-size: %dpx } #decision, #title { font-size: %dpx }"
            self.setStyleSheet(rules % (size, 1.4 * size))
        else:
            for group in self.groups.values():
                group.pair()

    def end(self, summary: Card) -> None:
        # The last question may have shrunk the type.
        self.setStyleSheet("")
        for card in filter(None, (self._asking, self.answer, self.outcome)):
            card.hide()
        self._show_outcome(summary)

    def _show_outcome(self, card: Card) -> None:
        self.sheet.hide()
        self.show_sheet.setChecked(False)
        self.outcome = card
        self.column.insertWidget(self.column.count() - 1, card)
        QTimer.singleShot(_LAID_OUT_MS, card, lambda: self.verticalScrollBar().setValue(card.y()))

    def _on_sheet(self) -> None:
        self.sheet.setVisible(self.show_sheet.isChecked())
        self._board.show_question()

    def _on_chosen(self) -> None:
        first, *others = self.groups
        # Which choices are on show follows from the player's own first answer, not the right one.
        for choice in others:
            self.groups[choice].setVisible(choice.is_asked(self.groups[first].value))
        self.changed.emit()
        if not others:
            self.answered.emit(self._board.question.mark_choices(self.chosen))
        QTimer.singleShot(_LAID_OUT_MS, self, self._show_next_choice)

    def _show_next_choice(self) -> None:
        if group := next((g for g in self.groups.values() if g.isVisible() and not g.value), None):
            self.ensureWidgetVisible(group, 0, look.px(look.PADDING))


class _Inquiry(QWidget):
    """A button that gives way to the reply."""

    def __init__(self, question: str, reply: str) -> None:
        super().__init__()
        self.button, self.reply = _Option(question, 0), plain_label(reply, role="reason")
        self.button.clicked.connect(self.reveal)
        self.button.clicked.connect(lambda: announce(self, reply))
        column_in(self, self.button, self.reply)
        self.reply.hide()

    def reveal(self) -> None:
        self.reply.show()
        if self.button.hasFocus():
            # Or the focus would pass to the rail.
            self.reply.setFocus()
        self.button.hide()


class _Options(QWidget):
    """Several buttons to a line, but a long one has a line to itself."""

    chosen = Signal()

    def __init__(self, choice: Choice, *, is_alone: bool) -> None:
        super().__init__()
        self.buttons = {
            option: _Option(option, number if is_alone else 0)
            for number, option in enumerate(choice.options, 1)
        }
        self._is_alone, self._is_paired = is_alone, False
        self._grid, group = QGridLayout(self), QButtonGroup(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(look.px(6))
        for column in range(_CELLS):
            self._grid.setColumnStretch(column, 1)
        if choice.title:
            self._grid.addWidget(plain_label(choice.title, role="caption"), 0, 0, 1, _CELLS)
        for each in self.buttons.values():
            each.setAccessibleDescription(choice.title)
            each.clicked.connect(self.chosen)
            group.addButton(each)
        self._arrange()

    @property
    def value(self) -> str:
        return next((option for option, each in self.buttons.items() if each.isChecked()), "")

    def pair(self) -> None:
        """Two to a line, however long they are."""
        if not self._is_paired:
            self._is_paired = True
            self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._arrange()

    def _arrange(self) -> None:
        room = self.width() + self._grid.spacing()
        widths = [each.natural_width + self._grid.spacing() for each in self.buttons.values()]
        across = 3 if len(widths) % 2 and 3 * max(widths) <= room else 2
        cell = _CELLS
        for each, width in zip(self.buttons.values(), widths, strict=True):
            has_line = not self._is_paired and (self._is_alone or across * width > room)
            span = _CELLS if has_line else _CELLS // across
            cell += -cell % span
            self._grid.addWidget(each, *divmod(cell, _CELLS), 1, span)
            cell += span


class _Option(WrappingButton):
    """Its words wrap. With a number, that key presses it."""

    def __init__(self, text: str, number: int) -> None:
        super().__init__(text, QSizePolicy.Policy.Ignored)
        self.setCheckable(True)
        # Without the mark, a Latin answer would have its key on the left, as a move has its number.
        key = "\u200f" * is_right_to_left() + isolate(str(number))
        self._words = plain_label(f"{key}   {text}" if number else text)
        if number:
            self.setShortcut(str(number))
        else:
            self._words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._margin = look.px(12 if number else 6)
        self.column.setContentsMargins(self._margin, look.px(6), self._margin, look.px(6))
        self.column.addWidget(self._words)
        self.toggled.connect(lambda is_on: look.set_tone(self._words, "accent" if is_on else ""))

    @property
    def natural_width(self) -> int:
        return self._words.fontMetrics().horizontalAdvance(self._words.text()) + 3 * self._margin


class SheetCard(Card):
    """The players' scoresheet. To choose a move shows the position after it."""

    def __init__(self, game: Game, board: QuestionBoard) -> None:
        super().__init__()
        self._show_position = board.show_position
        self._boards: list[chess.Board] = [*(ply.board for ply in game.plies), game.turn.board]
        self.moves = QListWidget()
        self.moves.setAccessibleName(tr("Scoresheet"))
        self.moves.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        self.moves.setFlow(QListWidget.Flow.LeftToRight)
        self.moves.setWrapping(True)
        self.moves.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.moves.setSpacing(look.px(2))
        self.moves.setFixedHeight(look.px(96))
        self.moves.addItem(trc("the position before the moves", "Start"))
        for index, ply in enumerate(game.plies):
            is_reply = index and ply.board.turn == chess.BLACK
            self.moves.addItem(
                board.question.spelled(written(ply) if is_reply else numbered([ply]))
            )
        self.moves.currentRowChanged.connect(self._on_row)
        if earlier := before_the_sheet(game.first_board):
            self.column.addWidget(plain_label(earlier))
        self.column.addWidget(self.moves)

    def showEvent(self, event: object) -> None:
        self.moves.setCurrentRow(-1)
        self.moves.scrollToBottom()

    def _on_row(self, index: int) -> None:
        if index >= 0:
            self._show_position(self._boards[index])
