"""The parts of a day: the paperwork of a round, the card beside its game, and the report."""

from collections.abc import Callable
from functools import partial

import chess
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from touchmove.i18n import isolate, tr, trn
from touchmove.laws import Game, win_for
from touchmove.laws.acts import Arbiter, Call
from touchmove.lessons.week import Day, Match, days
from touchmove.places.train.cards import drill_button, tally_text
from touchmove.places.train.checklist import checklist_button
from touchmove.players.progress import Tally
from touchmove.players.store import shown_name, the_players
from touchmove.widgets import look
from touchmove.widgets.app import App, ShowPage, StartDrill
from touchmove.widgets.controls import Card, Choices, button
from touchmove.widgets.labels import announce, plain_label, say
from touchmove.widgets.layout import Grow, fill, row
from touchmove.widgets.pages import ColumnPage
from touchmove.widgets.review_progress import habits_in, record_habits
from touchmove.wording.pieces import player_name, result_sign
from touchmove.wording.review import Habit, habit_name

# World champions fill the other boards.
_OTHERS = (
    ("Menchik", "Lasker"),
    ("Capablanca", "Rudenko"),
    ("Bykova", "Euwe"),
    ("Tal", "Rubtsova"),
    ("Smyslov", "Steinitz"),
    ("Petrosian", "Botvinnik"),
)
# How many of the page's questions were right at the first try, and how many it had.
Then = Callable[[int, int], object]
# To give up sooner is not to have played a whole game.
_FEWEST_MOVES = 10


class _DeskPage(ColumnPage):
    """A paper, and questions about it. Each appears when the one before it has been answered."""

    def __init__(self, app: App, title: str, then: Then) -> None:
        super().__init__(title, app.show_home, width=720)
        self.paper, self._card = Card(), Card()
        self.questions: list[Choices] = []
        self.remark = plain_label(role="heading")
        self.go_on = button(tr("Continue"), self._finish, "primary")
        self._then = then
        self._missed: set[int] = set()
        self.go_on.hide()
        fill(self.column, self.paper, self._card, row(Grow(self.remark), self.go_on), None)

    def ask(self, text: str, options: dict[object, str], answer: object, hint: str) -> None:
        index, choices = len(self.questions), Choices(text, options)
        look.set_role(choices.caption, "heading")
        choices.chosen.connect(lambda value: self._on_chosen(index, value == answer, hint))
        self.questions.append(choices)
        self._card.column.addWidget(choices)
        choices.setVisible(not index)

    def tabulate(self, pairs: dict[int, tuple[str, str]]) -> None:
        """Each board's number, with its White and its Black."""
        rows = [(tr("Board"), *map(player_name, chess.COLORS))]
        rows += [(str(board), *pair) for board, pair in pairs.items()]
        # White stands on the left in every language, as its score does in "1-0".
        table = QWidget()
        table.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        grid = QGridLayout(table)
        grid.setContentsMargins(0, 0, 0, 0)
        for line, cells in enumerate(rows):
            for column, text in enumerate(cells):
                label = plain_label(isolate(text), role="reason" if line else "caption")
                grid.addWidget(label, line, column)
        self.paper.column.addWidget(table)

    def _on_chosen(self, index: int, is_right: bool, hint: str) -> None:
        is_last = index + 1 == len(self.questions)
        if not is_right:
            say(self.remark, f"{tr('Not that one.')} {hint}")
            self._missed.add(index)
            # A chosen button is green, which would say "right".
            question = self.questions[index]
            wrong = question.buttons[question.value]
            wrong.group().setExclusive(False)
            wrong.setChecked(False)
            wrong.group().setExclusive(True)
            return
        say(self.remark, tr("Well done.") if is_last else "", "accent")
        self.questions[index].settle()
        if is_last:
            self.go_on.show()
            self.go_on.setFocus()
        else:
            # Tab leads there. With the focus, its first answer would look like the right one.
            self.questions[index + 1].show()
            announce(self, self.questions[index + 1].caption.text())

    def _finish(self) -> None:
        self._then(len(self.questions) - len(self._missed), len(self.questions))


class PairingsPage(_DeskPage):
    def __init__(self, app: App, board: int, color: chess.Color, then: Then) -> None:
        super().__init__(app, tr("The pairing list"), then)
        pairs = dict(enumerate(_OTHERS, 1)) | {board: _pair(color)}
        self.tabulate(pairs)
        name = shown_name(the_players().current)
        self.ask(
            tr("Find “{name}” on the list. Which is your board?", name=name),
            {number: str(number) for number in pairs},
            board,
            tr("The board’s number is at the start of your line."),
        )
        self.ask(
            tr("Which colour do you have?"),
            {each: player_name(each) for each in chess.COLORS},
            color,
            tr("The first name on a line has White."),
        )


class SlipPage(_DeskPage):
    def __init__(self, app: App, board: int, color: chess.Color, then: Then) -> None:
        super().__init__(app, tr("The result slip"), then)
        self.tabulate({board: _pair(color)})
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


def _pair(color: chess.Color) -> tuple[str, str]:
    name = shown_name(the_players().current)
    return (name, tr("Computer")) if color else (tr("Computer"), name)


class MatchCard(Card):
    def __init__(
        self, app: App, match: Match, color: chess.Color, then: Callable[[], object]
    ) -> None:
        super().__init__()
        self._live, self._match, self._color, self._then = app.live, match, color, then
        self.task, self.count = plain_label(bold=True), plain_label(wrap=False, quiet=True)
        self.go_on = button("", self._end, "primary")
        line = row(Grow(self.task), self.count, self.go_on)
        self.column.setContentsMargins(*map(look.px, (look.PADDING, 6, look.PADDING, 6)))
        self.column.addLayout(line)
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
            task = tr("Well done. You may play on.") if is_done else match.task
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
            return match.task
    return ""


def _moves_made(game: Game, color: chess.Color) -> int:
    return sum(ply.board.turn == color for ply in game.plies)


class ReportPage(ColumnPage):
    def __init__(
        self,
        app: App,
        day: Day,
        score: Tally,
        color: chess.Color | None,
        open_day: Callable[[Day], object],
        missed: str = "",
    ) -> None:
        """`color` is the player's in the day's game, if it had one. `missed` is a goal not met."""
        done = tr("Day {number} is done", number=day.number)
        not_yet = tr("Day {number} is not done yet", number=day.number)
        super().__init__(not_yet if missed else done, app.show_home, width=720)
        self._app, self._record = app, app.live.record
        following, buttons = days()[day.number :], row(None)
        is_last = not (missed or following)
        if color is not None:
            fill(buttons, button(tr("Review the game"), self._review))
        if not missed:
            fill(buttons, button(tr("Do this day again"), partial(open_day, day)))
        if missed:
            self.go_on = button(tr("Play again"), partial(open_day, day), "primary")
        elif following:
            text = tr("Next: {title}", title=following[0].title)
            self.go_on = button(text, partial(open_day, following[0]), "primary")
        else:
            self.go_on = checklist_button(app, "primary")
        fill(buttons, self.go_on)
        top, title = Card(), plain_label("✓ " * (not missed) + day.title, role="decision")
        text = tr(
            "Right at the first try: {right} of {asked}", right=score.right, asked=score.asked
        )
        text = tr("The goal: {goal}", goal=missed) if missed else text
        fill(top.column, title, plain_label(text, role="reason"), buttons)
        self.column.addWidget(top)

        habits = {} if color is None else habits_in(app.live, color)
        self.to_practise = [habit for habit, tally in habits.items() if tally.right < tally.asked]
        if is_last:
            # The last day speaks of every habit.
            for habit in (each for each in Habit if each not in habits):
                habits[habit] = tally = the_players().current.habit(habit)
                if tally.is_weak or not tally.asked:
                    self.to_practise.append(habit)
        # A game that fell short may have had a single move, which proves nothing.
        self.ready = [] if missed else [each for each in habits if each not in self.to_practise]
        self._list(tr("To practise"), {habit: habits[habit] for habit in self.to_practise})
        self._list(tr("Ready"), {habit: habits[habit] for habit in self.ready})
        self.column.addStretch()
        self.setFocusProxy(self.go_on)

    def _list(self, caption: str, habits: dict[Habit, Tally]) -> None:
        if not habits:
            return
        card = Card(caption)
        for habit, tally in habits.items():
            name = plain_label(habit_name(habit), wrap=False, role="reason")
            line = row(name, None, plain_label(tally_text(tally), wrap=False, quiet=True))
            if habit in self.to_practise:
                fill(line, drill_button(habit, lambda each: self._app.request(StartDrill(each))))
            else:
                name.setText("✓ " + name.text())
                look.set_tone(name, "accent")
            card.column.addLayout(line)
        self.column.addWidget(card)

    def _review(self) -> None:
        with self._app.reporting():
            # Another game may have been started since.
            if self._record and self._record.path:
                self._app.live.reopen(self._record.path)
            self._app.request(ShowPage("play", "review"))
