"""A player's progress: habit by habit, and day by day."""

from collections.abc import Callable
from functools import partial
from math import ceil

from PySide6.QtWidgets import QGridLayout, QProgressBar, QPushButton

from touchmove.i18n import isolate, tr, trn
from touchmove.players.progress import Progress, Tally
from touchmove.widgets import look
from touchmove.widgets.controls import Card, button
from touchmove.widgets.labels import plain_label
from touchmove.wording.review import Habit, habit_name

_DAYS_SHOWN = 7


class HabitsCard(Card):
    def __init__(self, drill: Callable[[Habit], object]) -> None:
        super().__init__(tr("Your habits, from drills and games"))
        self.bars = {habit: QProgressBar(textVisible=False) for habit in Habit}
        self.tallies = {habit: plain_label(wrap=False, quiet=True) for habit in Habit}
        self.buttons = {habit: drill_button(habit, drill) for habit in Habit}
        grid = QGridLayout()
        grid.setHorizontalSpacing(look.px(12))
        grid.setVerticalSpacing(look.px(6))
        # In two halves, with an empty column between, so that all fit below the seven days.
        grid.setColumnMinimumWidth(4, look.px(20))
        for index, habit in enumerate(Habit):
            name, (half, line) = habit_name(habit), divmod(index, ceil(len(Habit) / 2))
            grid.setColumnStretch(5 * half + 1, 1)
            self.bars[habit].setMinimumWidth(look.px(30))
            self.bars[habit].setAccessibleName(name)
            label = plain_label(name, wrap=False, role="reason")
            cells = label, self.bars[habit], self.tallies[habit], self.buttons[habit]
            for column, cell in enumerate(cells):
                grid.addWidget(cell, line, 5 * half + column)
        self.column.addLayout(grid)

    def show_progress(self, progress: Progress) -> None:
        for habit in Habit:
            tally = progress.habit(habit)
            self.bars[habit].setValue(100 * tally.right // max(1, tally.asked))
            self.tallies[habit].setText(tally_text(tally))


class DaysCard(Card):
    def __init__(self) -> None:
        super().__init__(tr("Day by day"))
        self.lines = plain_label()
        self.column.addWidget(self.lines)

    def show_progress(self, progress: Progress) -> None:
        self.lines.setText("\n".join(day_lines(progress)[:_DAYS_SHOWN]))
        self.setVisible(bool(progress.days))


def drill_button(habit: Habit, drill: Callable[[Habit], object]) -> QPushButton:
    made = button(tr("Drill"), partial(drill, habit))
    made.setAccessibleName(f"{made.text()}: {habit_name(habit)}")
    return made


def tally_text(tally: Tally) -> str:
    if not tally.asked:
        return tr("Not yet")
    return tr("{right} of {asked}", right=tally.right, asked=tally.asked)


def day_lines(progress: Progress) -> list[str]:
    """The latest first."""
    lines = []
    for day in progress.days:
        drills, habits = progress.in_drills(day=day), progress.in_games(day=day)
        games = sum(game.day == day for game in progress.games.values())
        units = sum(finished == day for finished in progress.units.values())
        done = [isolate(day) if day else tr("Earlier")]
        if drills.asked:
            done.append(tr("Drills: {tally}", tally=tally_text(drills)))
        if games:
            done.append(
                trn("{n} game: {tally}", "{n} games: {tally}", games, tally=tally_text(habits))
            )
        if units:
            done.append(tr("Finished: {number} of the seven days", number=units))
        lines.append("  ·  ".join(done))
    return lines
