"""A player of a game that is being read: the name, the rating and the time left."""

import chess
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QSizePolicy

from touchmove.files.annotations import time_left
from touchmove.files.characters import shown
from touchmove.files.report import known
from touchmove.files.score import Score
from touchmove.i18n import is_right_to_left, isolate
from touchmove.widgets import look
from touchmove.widgets.controls import Card
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import Grow, row
from touchmove.wording.pieces import player_name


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
        line = row(self.side, Grow(self.name), self.rating, self.clock)
        self.column.setContentsMargins(look.PADDING, look.px(8), look.PADDING, look.px(8))
        self.column.addLayout(line)

    def show_player(
        self, score: Score, color: chess.Color, seconds: float | None, *, to_move: bool
    ) -> None:
        tag = "White" if color else "Black"
        size, fill = look.px(16), look.SIDE_FILL[color]
        self.side.setFixedSize(size, size)
        self.side.setStyleSheet(
            f"background: {fill}; border: 1px solid gray; border-radius: {size // 2}px"
        )
        self.side.setAccessibleName(player_name(color))
        name = known(score.tags, tag)
        self.name.setText(isolate(shown(name)) if name else player_name(color))
        self.rating.setText(shown(known(score.tags, f"{tag}Elo")))
        self.clock.setText(time_left(seconds))
        look.set_tone(self, "accent" if to_move else "")
