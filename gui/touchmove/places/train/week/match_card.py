"""Beside the board during a day's game: what to do, and the way on once it is done."""

from collections.abc import Callable

import chess

from touchmove.i18n import tr
from touchmove.laws.acts import Arbiter, Call
from touchmove.teach.week import Match
from touchmove.widgets import look
from touchmove.widgets.app import App
from touchmove.widgets.controls import Card, button
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import Grow, row
from touchmove.widgets.review_progress import record_habits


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
        made = sum(ply.board.turn == self._color for ply in game.plies)
        is_done = bool(game.outcome) or 0 < match.moves <= made
        if game.outcome:
            over = tr("The game is over. Shake hands.")
            self.task.setText(
                tr("Shake hands, and finish your sheet.") if match.keep_score else over
            )
        elif is_done:
            on = tr("Well done. You may play on.")
            self.task.setText(tr("Finish your sheet, then stop.") if match.keep_score else on)
        else:
            self.task.setText(match.task)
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
