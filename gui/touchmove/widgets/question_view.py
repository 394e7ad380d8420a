"""One question on the screen: the board that shows it, and the panel that asks it."""

from collections.abc import Callable
from functools import partial
from random import randint

import chess
from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QGridLayout, QListWidget, QSizePolicy, QWidget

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
    sheet_of,
)
from touchmove.record.setup import Setup
from touchmove.widgets import look
from touchmove.widgets.controls import Card, WrappingButton, button
from touchmove.widgets.labels import announce, plain_label, say
from touchmove.widgets.layout import Grow, column_in, fill, row
from touchmove.widgets.pages import ScrollingColumn
from touchmove.widgets.replay import DeskClock, Replay

_TICK_MS = 100
# By then a widget that was just shown has its place, and can be scrolled to.
_LAID_OUT_MS = 50
# How long the opponent thinks, in a question about waiting.
THINKING_MS = 1500, 4000
# More options than this stand two to a line.
_MOST_LINES = 4


class QuestionBoard(QObject):
    """It sets the scene, takes an answer by hand, and explains."""

    # With the Assessment on an answer that needs no green button.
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
        # A player sits behind his pieces. The arbiter, who has the clocks before him, does not.
        self.view.set_flipped(question.color == chess.BLACK and not question.posed.game)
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
        self.table.changed = self.hand.follow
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

    def __init__(self, board: QuestionBoard, on_choice: Callable[[], object]) -> None:
        super().__init__(look.GAP)
        self._board, self._on_choice, question = board, on_choice, board.question
        posed, choices = question.posed, question.choices
        role = "decision" if question.has_board else "heading"
        self.prompt = plain_label(posed.prompt, role=role)
        self.prompt.setAccessibleDescription(posed.spoken)
        self.facts = plain_label(posed.facts, role="reason")
        # Each gives way to its reply.
        self.inquiries = {_Option(title): reply for title, reply in posed.inquiries}
        for inquiry, reply in self.inquiries.items():
            inquiry.clicked.connect(partial(inquiry.reply, reply))
        self.source = plain_label(question.source_line, role="small")
        self.how = plain_label(posed.how_to_answer, quiet=True)
        self.watch = button(tr("Watch again"), board.act_out)
        self.show_sheet = button(tr("Scoresheet"), board.show_question)
        self.show_sheet.setCheckable(True)
        text, mark = (question.by_hand and question.by_hand.other_answer) or ("", None)
        self.other = button(text, lambda: board.answered.emit(mark))
        self.other.setShortcut("0")
        self._asking, self.answer = Card(), Card()
        self.sheet = SheetCard(posed.game, board) if posed.game else Card()
        self.groups = {choice: _Options(choice, self._on_chosen) for choice in choices}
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
        self.show_sheet.toggled.connect(self.sheet.setVisible)
        self.answer.setVisible(bool(choices))
        self._show_parts()

    @property
    def chosen(self) -> dict[Choice, str]:
        """For each choice that follows from the user's own first one, its answer or nothing."""
        first = next((group.value for group in self.groups.values()), "")
        return {each: group.value for each, group in self.groups.items() if each.is_asked(first)}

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
        for inquiry, reply in self.inquiries.items():
            inquiry.words.setText(reply)
            inquiry.setAccessibleName(reply)
        if self._board.question.explanation.scene:
            self.watch.show()
        self._show_outcome(verdict)

    def shrink(self) -> None:
        """Smaller type, if it has to be scrolled."""
        size = int(0.93 * self.facts.font().pixelSize())
        if self.verticalScrollBar().maximum() and size >= look.px(look.SMALLEST_TEXT_PIXELS):
            rules = "QLabel, QPushButton { font-size: %dpx } #decision, #title { font-size: %dpx }"
            self.setStyleSheet(rules % (size, 1.4 * size))

    def end(self, summary: Card) -> None:
        # The last question may have shrunk the type.
        self.setStyleSheet("")
        for card in filter(None, (self._asking, self.answer, self.outcome)):
            card.hide()
        self._show_outcome(summary)

    def _show_outcome(self, card: Card) -> None:
        self.show_sheet.setChecked(False)
        self.outcome = card
        self.column.insertWidget(self.column.count() - 1, card)
        self._scroll_to(card)

    def _scroll_to(self, card: Card) -> None:
        QTimer.singleShot(_LAID_OUT_MS, card, lambda: self.verticalScrollBar().setValue(card.y()))

    def _on_chosen(self) -> None:
        self._show_parts()
        self._scroll_to(self.answer)
        self._on_choice()
        if len(self.groups) == 1:
            self._board.answered.emit(self._board.question.mark_choices(self.chosen))

    def _show_parts(self) -> None:
        """Those that are answered, and the next, so that even a low window holds them."""
        chosen = self.chosen
        following = next((choice for choice in chosen if not chosen[choice]), None)
        for choice, group in self.groups.items():
            group.setVisible(bool(chosen.get(choice)) or choice == following)


class _Options(QWidget):
    """One part of a decision folds up to its answer, and a click on that opens it again."""

    def __init__(self, choice: Choice, on_chosen: Callable[[], object]) -> None:
        super().__init__()
        self.value, self._is_part, self._on_chosen = "", bool(choice.title), on_chosen
        self.buttons: dict[str, _Option] = {}
        grid, across = QGridLayout(), 2 if choice.title or len(choice.options) > _MOST_LINES else 1
        caption = [plain_label(choice.title, role="caption")] if choice.title else []
        column_in(self, *caption, grid, spacing=look.px(6))
        for index, option in enumerate(choice.options):
            self.buttons[option] = made = _Option(option, 0 if choice.title else index + 1)
            made.setCheckable(True)
            made.setAccessibleDescription(choice.title)
            made.clicked.connect(partial(self._choose, option))
            grid.addWidget(made, *divmod(index, across))

    def _choose(self, option: str) -> None:
        self.value = "" if self._is_part and option == self.value else option
        is_folded = self._is_part and bool(self.value)
        for name, each in self.buttons.items():
            each.setChecked(name == self.value)
            each.setVisible(name == self.value or not is_folded)
            if self._is_part:
                each.words.setText(f"{name} ▾" if is_folded else name)
        self._on_chosen()


class _Option(WrappingButton):
    """Its words wrap. With a number, that key presses it."""

    def __init__(self, text: str, number: int = 0) -> None:
        super().__init__(text, QSizePolicy.Policy.Ignored)
        # Without the mark, a Latin answer would have its key on the left, as a move has its number.
        key = "\u200f" * is_right_to_left() + isolate(str(number))
        self.words = plain_label(f"{key}   {text}" if number else text)
        if number:
            self.setShortcut(str(number))
        else:
            self.words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        margin = look.px(6)
        self.column.setContentsMargins(2 * margin if number else margin, margin, margin, margin)
        self.column.addWidget(self.words)
        self.toggled.connect(lambda is_on: look.set_tone(self.words, "accent" if is_on else ""))

    def reply(self, text: str) -> None:
        say(self.words, text)
        self.setAccessibleName(text)


class SheetCard(Card):
    """The players' scoresheet. To choose a move shows the position after it."""

    def __init__(self, game: Game, board: QuestionBoard) -> None:
        super().__init__()
        self._game, self._board = game, board
        self.moves = QListWidget()
        self.moves.setFlow(QListWidget.Flow.LeftToRight)
        self.moves.setWrapping(True)
        self.moves.setAccessibleName(tr("Scoresheet"))
        self.moves.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        self.moves.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.moves.setSpacing(look.px(2))
        self.moves.setFixedHeight(look.px(96))
        start = trc("the position before the moves", "Start")
        self.moves.addItems([start, *map(board.question.spelled, sheet_of(game.plies))])
        self.moves.currentRowChanged.connect(self._on_row)
        if earlier := before_the_sheet(game.first_board):
            self.column.addWidget(plain_label(earlier))
        self.column.addWidget(self.moves)

    def showEvent(self, event: object) -> None:
        self.moves.setCurrentRow(-1)
        self.moves.scrollToBottom()

    def _on_row(self, ply: int) -> None:
        if ply >= 0:
            self._board.replay.stop()
            self._board.view.show_picture(Picture(self._game.at(ply).turn.board.piece_map()))
