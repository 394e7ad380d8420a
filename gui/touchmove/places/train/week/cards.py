"""The next day to do, and the row of all seven."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QWidget

from touchmove.i18n import tr, trn
from touchmove.places.train.week.course import Course
from touchmove.teach.players import the_players
from touchmove.teach.week import Day, days
from touchmove.widgets import look
from touchmove.widgets.controls import Card, Tile, button
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import Grow, column, column_in, fill, row


class WeekCards(QWidget):
    def __init__(self, course: Course) -> None:
        super().__init__()
        self._course, self._days = course, days()
        self._next = self._days[0]
        self.number, self.title = plain_label(role="caption"), plain_label(role="decision")
        self.goal = plain_label(role="reason", quiet=True)
        self.start = button("", lambda: course.open(self._next), "primary")
        self.start.setMinimumSize(look.px(110), look.px(44))
        words, ahead = column(self.number, self.title, self.goal, spacing=0), Card()
        fill(ahead.column, row(Grow(words), self.start))
        self.tiles = [_tile(day, partial(course.open, day)) for day in self._days]
        week = row(*map(Grow, self.tiles))
        column_in(self, ahead, week, spacing=look.px(look.PADDING))

    def refresh(self) -> None:
        done, unfinished = the_players().current.units, self._course.unfinished_day
        left = [day for day in self._days if day.id not in done]
        self._next = unfinished or (left[0] if left else self._days[-1])
        is_new = bool(unfinished or left)
        self.number.setText(_number(self._next) if is_new else tr("All seven days are done"))
        self.title.setText(self._next.title)
        self.goal.setText(self._next.caption)
        self.start.setText(
            tr("Continue") if unfinished else tr("Start") if left else tr("Play again")
        )
        for day, tile in zip(self._days, self.tiles, strict=True):
            minutes = trn("{n} minute", "{n} minutes", day.minutes)
            tile.words.setText("✓ " + tr("Done") if day.id in done else minutes)
            tile.setAccessibleDescription(tile.words.text())
            look.set_tone(tile.words, "accent" if day.id in done else "")
            # A tone on top of the quiet role would be drawn too faint to read.
            roles = QPalette.ColorRole
            tile.words.setForegroundRole(
                roles.WindowText if day.id in done else roles.PlaceholderText
            )
            look.set_tone(tile, "accent" if day == self._next and is_new else "")


def _number(day: Day) -> str:
    return tr("Day {number}", number=day.number)


def _tile(day: Day, slot: Callable[[], object]) -> Tile:
    tile = Tile(day.title, "", slot)
    look.set_role(tile.heading, "strong")
    tile.column.setContentsMargins(*[look.px(10)] * 4)
    tile.column.setSpacing(look.px(2))
    tile.column.insertWidget(0, plain_label(_number(day), role="caption"))
    tile.column.insertStretch(2, 1)
    return tile
