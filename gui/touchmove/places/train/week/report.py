"""The end of a day: what is ready, and what to practise."""

from collections.abc import Callable
from functools import partial

import chess

from touchmove.i18n import InputError, tr
from touchmove.places.train.progress_cards import drill_button, tally_text
from touchmove.play.review import review
from touchmove.play.review.habits import tallies
from touchmove.teach.players import the_players
from touchmove.teach.progress import Tally
from touchmove.teach.week import Day, days
from touchmove.widgets import look
from touchmove.widgets.app import App
from touchmove.widgets.controls import Card, button
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import row
from touchmove.widgets.pages import ColumnPage
from touchmove.widgets.requests import ShowPage, StartDrill
from touchmove.wording.review import Habit, habit_name

# The share of right answers at which a habit that no game has tried counts as ready.
_ENOUGH = 0.8


class ReportPage(ColumnPage):
    def __init__(
        self,
        app: App,
        day: Day,
        right: int,
        asked: int,
        color: chess.Color | None,
        open_day: Callable[[Day], object],
    ) -> None:
        """`color` is the player's in the game on the board, if the day had a game."""
        title = tr("Day {number} is done", number=day.number)
        super().__init__(title, app.show_home, width=720)
        self._app, self._record = app, app.live.record
        following = days()[day.number :]
        top = Card()
        top.column.addWidget(plain_label("✓ " + day.title, role="decision"))
        score = tr("Right at the first try: {right} of {asked}", right=right, asked=asked)
        top.column.addWidget(plain_label(score, role="reason"))
        buttons = row(None)
        if color is not None:
            buttons.addWidget(button(tr("Review the game"), self._review))
        self.again = button(tr("Do this day again"), partial(open_day, day))
        buttons.addWidget(self.again)
        if following:
            text = tr("Next: {title}", title=following[0].title)
            self.go_on = button(text, partial(open_day, following[0]), "primary")
        else:
            self.go_on = button(tr("Finish"), app.show_home, "primary")
        buttons.addWidget(self.go_on)
        top.column.addLayout(buttons)
        self.column.addWidget(top)

        habits = {} if color is None else self._in_the_game(color)
        self.to_practise = [habit for habit, tally in habits.items() if tally.right < tally.asked]
        if not following:
            # The last day speaks of every habit.
            for habit in (each for each in Habit if each not in habits):
                habits[habit] = tally = the_players().current.habit(habit)
                if tally.right < _ENOUGH * max(1, tally.asked):
                    self.to_practise.append(habit)
        self.ready = [habit for habit in habits if habit not in self.to_practise]
        self._list(tr("To practise"), {habit: habits[habit] for habit in self.to_practise})
        self._list(tr("Ready"), {habit: habits[habit] for habit in self.ready})
        self.column.addStretch()
        self.setFocusProxy(self.go_on)

    def _in_the_game(self, color: chess.Color) -> dict[Habit, Tally]:
        controller = self._app.live.controller
        findings = review(controller, self._app.settings.current.letters)
        return {habit: Tally(*pair) for habit, pair in tallies(controller, findings, color).items()}

    def _list(self, caption: str, habits: dict[Habit, Tally]) -> None:
        if not habits:
            return
        card = Card(caption)
        for habit, tally in habits.items():
            name = plain_label(habit_name(habit), wrap=False, role="reason")
            line = row(name, None, plain_label(tally_text(tally), wrap=False, quiet=True))
            if habit in self.to_practise:
                line.addWidget(
                    drill_button(habit, lambda chosen: self._app.request(StartDrill(chosen)))
                )
            else:
                name.setText("✓ " + name.text())
                look.set_tone(name, "accent")
            card.column.addLayout(line)
        self.column.addWidget(card)

    def _review(self) -> None:
        # Another game may have been started since.
        if self._record and self._record.path:
            try:
                self._app.live.reopen(self._record.path)
            except InputError as error:
                self._app.tell(str(error))
                return
        self._app.request(ShowPage("play", "review"))
