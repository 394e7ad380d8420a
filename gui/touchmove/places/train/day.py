"""The parts of a day: the paperwork of a round, the card beside its game, and the report."""

from collections.abc import Callable
from functools import partial

import chess
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from touchmove.i18n import isolate, look_up, tr, trn
from touchmove.laws import Game, win_for
from touchmove.laws.acts import Arbiter, Call
from touchmove.lessons.week import Day, DayProgress, Match, days
from touchmove.places.train.cards import habits_card
from touchmove.places.train.paper import print_checklist
from touchmove.players.progress import Tally
from touchmove.players.store import shown_name, the_players
from touchmove.widgets import look
from touchmove.widgets.app import App, ShowPage
from touchmove.widgets.controls import Card, Choices, button, shortcut
from touchmove.widgets.labels import announce, plain_label, say
from touchmove.widgets.layout import Grow, fill, row
from touchmove.widgets.pages import ColumnPage
from touchmove.widgets.review_progress import habits_in, record_habits
from touchmove.wording.pieces import player_name, result_sign
from touchmove.wording.review import Habit

# World champions fill the other boards.
_WHITES = "Menchik", "Capablanca", "Bykova", "Tal", "Smyslov", "Petrosian"
_BLACKS = "Lasker", "Rudenko", "Euwe", "Rubtsova", "Steinitz", "Botvinnik"
# How many of the page's questions were right at the first try, and how many it had.
Then = Callable[[int, int], object]
# To give up sooner is not to have played a whole game.
_FEWEST_MOVES = 10


class _DeskPage(ColumnPage):
    """A paper, and questions about it. Each appears when the one before it has been answered."""

    def __init__(self, app: App, title: str, pairs: dict[int, tuple[str, str]], then: Then) -> None:
        """The paper has each board's number, with its White and its Black."""
        super().__init__(title, app.show_home, width=720)
        self.questions: list[Choices] = []
        # For each question, whether no wrong answer has been given.
        self._marks = marks = list[bool]()
        # White stands on the left in every language, as its score does in "1-0".
        table = QWidget()
        table.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        grid = QGridLayout(table)
        grid.setContentsMargins(0, 0, 0, 0)
        rows = [(tr("Board"), *map(player_name, chess.COLORS))]
        for line, cells in enumerate(rows + [(str(board), *pair) for board, pair in pairs.items()]):
            for column, text in enumerate(cells):
                label = plain_label(isolate(text), role="reason" if line else "caption")
                grid.addWidget(label, line, column)
        self.paper, self._card, self.remark = Card("", table), Card(), plain_label(role="heading")
        self.go_on = button(tr("Continue"), lambda: then(sum(marks), len(marks)), "primary")
        self.go_on.hide()
        fill(self.column, self.paper, self._card, row(Grow(self.remark), self.go_on), None)

    def ask(self, text: str, options: dict[object, str], answer: object, hint: str) -> None:
        index, choices = len(self.questions), Choices(text, options)
        look.set_role(choices.caption, "heading")
        choices.chosen.connect(lambda value: self._on_chosen(index, value == answer, hint))
        self.questions.append(choices)
        self._marks.append(True)
        self._card.column.addWidget(choices)
        choices.setVisible(not index)

    def _on_chosen(self, index: int, is_right: bool, hint: str) -> None:
        question, following = self.questions[index], self.questions[index + 1 :]
        if not is_right:
            say(self.remark, f"{tr('Not that one.')} {hint}")
            self._marks[index] = False
            # A chosen button is green, which would say "right".
            wrong = question.buttons[question.value]
            wrong.group().setExclusive(False)
            wrong.setChecked(False)
            wrong.group().setExclusive(True)
            return
        say(self.remark, "" if following else tr("Well done."), "accent")
        question.settle()
        if following:
            # Tab leads there. With the focus, its first answer would look like the right one.
            following[0].show()
            announce(self, following[0].caption.text())
        else:
            self.go_on.show()
            self.go_on.setFocus()


class PairingsPage(_DeskPage):
    def __init__(self, app: App, seat: DayProgress, then: Then) -> None:
        pairs = dict(enumerate(zip(_WHITES, _BLACKS, strict=True), 1)) | _own_board(seat)
        super().__init__(app, tr("The pairing list"), pairs, then)
        name = shown_name(the_players().current)
        self.ask(
            tr("Find “{name}” on the list. Which is your board?", name=name),
            {number: str(number) for number in pairs},
            seat.board,
            tr("The board’s number is at the start of your line."),
        )
        self.ask(
            tr("Which colour do you have?"),
            {each: player_name(each) for each in chess.COLORS},
            seat.color,
            tr("The first name on a line has White."),
        )


class SlipPage(_DeskPage):
    def __init__(self, app: App, seat: DayProgress, then: Then) -> None:
        super().__init__(app, tr("The result slip"), _own_board(seat), then)
        result = app.live.controller.game.result
        won = {"1-0": tr("White won the game."), "0-1": tr("Black won the game.")}
        won |= {"0-0": tr("Both players lost the game.")} if result == "0-0" else {}
        fill(self.paper.column, plain_label(won.get(result, tr("The game was drawn.")), bold=True))
        self.ask(
            tr("Agree the result with your opponent. What goes on the slip?"),
            {each: isolate(result_sign(each)) for each in ("1-0", "1/2-1/2", *won)},
            result if result in won else "1/2-1/2",
            tr("White’s score comes first: 1 for a win, ½ for a draw, 0 for a loss."),
        )
        self.ask(
            tr("Your opponent has signed. And you?"),
            {False: tr("Sign without looking"), True: tr("Read it, then sign")},
            True,
            tr("A signed result stands, even if it is wrong."),
        )
        self.ask(
            tr("What happens to the slip?"),
            {True: tr("I take it to the arbiter"), False: tr("I take it home")},
            True,
            tr("The result counts when the arbiter has it."),
        )


def _own_board(seat: DayProgress) -> dict[int, tuple[str, str]]:
    name = shown_name(the_players().current)
    return {seat.board: (name, tr("Computer")) if seat.color else (tr("Computer"), name)}


class MatchCard(Card):
    def __init__(
        self, app: App, match: Match, color: chess.Color, then: Callable[[], object]
    ) -> None:
        super().__init__()
        self._live, self._match, self._color, self._then = app.live, match, color, then
        self.task, self.count = plain_label(bold=True), plain_label(wrap=False, quiet=True)
        self.go_on = button("", self._end, "primary")
        fill(self.column, row(Grow(self.task), self.count, self.go_on))
        self.column.setContentsMargins(*map(look.px, (look.PADDING, 6, look.PADDING, 6)))
        look.set_tone(self, "accent")
        app.live.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        game, match = self._live.controller.game, self._match
        made, keeps_score = _moves_made(game, self._color), self._live.controller.setup.keep_score
        is_done = bool(game.outcome) or 0 < match.moves <= made
        if game.outcome and keeps_score:
            task = tr("Shake hands, and finish your sheet.")
        elif game.outcome:
            task = tr("The game is over. Shake hands.")
        elif is_done and keeps_score:
            task = tr("Finish your sheet, then stop.")
        else:
            task = tr("Well done. You may play on.") if is_done else look_up(match.task)
        self.task.setText(task)
        self.count.setText(tr("{right} of {asked}", right=made, asked=match.moves))
        self.count.setVisible(bool(match.moves) and not is_done)
        self.go_on.setText(tr("Continue") if game.outcome else tr("Stop as a draw"))
        self.go_on.setVisible(is_done)

    def _end(self) -> None:
        # A short game is stopped, so that it can be reviewed and counted like any other.
        if not self._live.controller.game.outcome:
            self._live.controller.act(Arbiter(Call.DRAW))
        # The last moves may have been written since the game ended.
        record_habits(self._live)
        self._then()


def goal_missed(app: App, match: Match, color: chess.Color) -> str:
    """What the game on the board fell short of, in words, or nothing."""
    controller, least = app.live.controller, match.moves or _FEWEST_MOVES
    game = controller.game
    is_decided = game.result == win_for(color) or game.turn.board.is_checkmate()
    if _moves_made(game, color) < least and not is_decided:
        return trn("Make at least {n} move.", "Make at least {n} moves.", least)
    if match.habit:
        kept, tested = habits_in(app.live, color).get(match.habit, Tally())
        # A gap in the sheet is one slip, however long it is.
        unwritten = match.keep_score * (len(game.plies) - len(controller.sheet))
        if not kept and max(tested, unwritten) > match.slips:
            return look_up(match.task)
    return ""


def _moves_made(game: Game, color: chess.Color) -> int:
    return sum(ply.board.turn == color for ply in game.plies)


class ReportPage(ColumnPage):
    def __init__(
        self, app: App, day: Day, done: DayProgress, go: Callable[[Day], object], missed: str = ""
    ) -> None:
        """`missed` is a goal that was not met. `go` opens a day."""
        is_done = tr("Day {number} is done", number=day.number)
        not_yet = tr("Day {number} is not done yet", number=day.number)
        super().__init__(not_yet if missed else is_done, app.show_home)
        self._app, self._record = app, app.live.record
        habits = habits_in(app.live, done.color) if done.record else {}
        self.to_practise = {h: tally for h, tally in habits.items() if tally.right < tally.asked}
        text = tr("Right at the first try: {right} of {asked}", right=done.right, asked=done.asked)
        if missed:
            # The game may have had a single move, which proves no habit ready.
            text, habits = tr("The goal: {goal}", goal=missed), {}
            self.go_on = button(tr("Play again"), partial(go, day), "primary")
        elif following := days()[day.number :]:
            verb = tr("Next: {title}", title=following[0].title)
            self.go_on = button(verb, partial(go, following[0]), "primary")
        else:
            self.go_on = button(tr("Print my checklist…"), partial(print_checklist, app), "primary")
            # The last day speaks of every habit.
            others = the_players().current.by_habit(h for h in Habit if h not in habits)
            self.to_practise |= {h: t for h, t in others.items() if t.is_weak or not t.asked}
            habits |= others
        self.ready = {h: tally for h, tally in habits.items() if h not in self.to_practise}
        title = plain_label("✓ " * (not missed) + day.title, role="decision")
        review = button(tr("Review the game"), self._review) if done.record else None
        buttons = row(None, review, self.go_on)
        fill(self.column, Card("", title, plain_label(text, role="reason"), buttons))
        for caption, tallies in (tr("To practise"), self.to_practise), (tr("Ready"), self.ready):
            if tallies:
                fill(self.column, habits_card(app, caption, tallies))
        self.column.addStretch()
        self.setFocusProxy(self.go_on)
        shortcut(self, app.show_home, Qt.Key.Key_Escape)

    def _review(self) -> None:
        with self._app.reporting():
            # Another game may have been started since.
            if self._record and self._record.path:
                self._app.live.reopen(self._record.path)
            self._app.request(ShowPage("play", "review"))
