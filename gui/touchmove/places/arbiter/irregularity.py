"""Irregularity: from a score with an illegal move, the position, the piece and the clocks."""

from concurrent.futures import Future

import chess
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from touchmove.files.times import parse_clock_reading, parse_duration
from touchmove.floor.draws import already_over
from touchmove.floor.irregularity import Circumstances, Settlement, WhichPieceError, settle
from touchmove.i18n import InputError, tr, trc, trn
from touchmove.laws import Pace
from touchmove.places.arbiter.sheet import BoardEntry, SheetBox, picture_after
from touchmove.play.picture import Mark, Sign, picture_of
from touchmove.widgets.app import App
from touchmove.widgets.background import Background
from touchmove.widgets.controls import Card, Choices, button, notation_field
from touchmove.widgets.labels import announce, plain_label, show_or_hide
from touchmove.widgets.layout import Grow, column_in, fill, row
from touchmove.widgets.pages import BoardPage, ScrollingColumn, heading_row
from touchmove.widgets.ruling_card import RulingCard
from touchmove.wording.clocks import exact_digits
from touchmove.wording.pieces import player_name
from touchmove.wording.reasons import freedom
from touchmove.wording.rulings import Verdict


class IrregularityPage(BoardPage):
    def __init__(self, app: App) -> None:
        super().__init__(app.settings)
        self._piece: chess.Square | None = None
        # The piece that was clicked is kept while only later moves change.
        self._asked_about: object = None
        self._asked: list[chess.Square] = []
        self._settled: Settlement | None = None
        self.box = SheetBox(app, "irregular sheet", irregular=True)
        kinds = {
            Pace.CLASSICAL: trc("pace", "Standard"),
            Pace.RAPID: tr("Rapid"),
            Pace.BLITZ: tr("Blitz"),
        }
        self.pace = Choices("", kinds)
        self.pace.buttons[Pace.CLASSICAL].setChecked(True)
        self.supervised = QCheckBox(tr("Supervised"))
        self.second = QCheckBox(tr("Second illegal move"))
        self.later = button("", self._rule)
        self.later.setCheckable(True)
        self.later.hide()
        self.card, self.work = RulingCard(app.show_article), Background(self)
        self.doubt = plain_label(tone="fault")
        self.position, self.clocks = plain_label(bold=True), plain_label()
        self._entry = BoardEntry(self.view, self.box, irregular=True)
        self.readings: dict[chess.Color, QLineEdit] = {}
        self.increment = notation_field(tr("Increment in seconds"), placeholderText="0")
        self._summary, self._faces, self._scrolling = Card(), QWidget(), ScrollingColumn()

        faces = row()
        for color in chess.COLORS:
            name = f"{tr('Clock')} · {player_name(color)}"
            self.readings[color] = notation_field(name, placeholderText="0:00:00")
            fill(faces, plain_label(player_name(color), wrap=False), Grow(self.readings[color]))
        increment = row(plain_label(tr("Increment in seconds"), wrap=False), self.increment)
        column_in(self._faces, faces, increment)
        fill(self._summary.column, self.position, self._faces, self.clocks)
        body = Grow(self.box), self.doubt, self.card, self._summary, self.later
        fill(self._scrolling.column, *body)
        heading = heading_row(tr("Irregularity"), app.show_home)
        ticks = row(self.second, self.supervised, None)
        fill(self.column, heading, self.pace, ticks, Grow(self._scrolling))

        for field in *self.readings.values(), self.increment:
            field.textChanged.connect(self._on_time)
        self.box.changed.connect(self._on_sheet)
        for signal in self.pace.chosen, self.supervised.clicked, self.second.clicked:
            signal.connect(self._rule)
        self.view.pressed.connect(self._on_square)
        self.view.squares.activated.connect(self._on_square)
        self.work.done.connect(self._on_settled)
        self.setFocusProxy(self.box)
        self._summary.hide()
        self._rule()

    def _on_sheet(self) -> None:
        sheet = self.box.sheet
        asked_about = sheet and (sheet.start, sheet.moves, sheet.entries[len(sheet.moves) :][:1])
        if asked_about != self._asked_about:
            self._piece, self._asked_about = None, asked_about
        self._rule()

    def _on_square(self, square: chess.Square | None) -> None:
        if square in self._asked:
            self._piece = square
            self._rule()

    def _rule(self) -> None:
        pace, sheet = self.pace.value, self.box.sheet
        self.supervised.setVisible(pace is not Pace.CLASSICAL)
        self._asked = []
        show_or_hide(self.doubt, sheet.doubt if sheet else "")
        if sheet is None:
            self.work.cancel()
            self._summary.hide()
            self.card.show_words(tr("The sheet cannot be read."), self.box.fault, tone="fault")
            return
        given = Circumstances(
            pace, self.supervised.isChecked(), self.second.isChecked(), self._piece
        )
        self.work.start(lambda: already_over(sheet, len(sheet.moves)) or settle(sheet, given))

    def _on_settled(self, work: Future[Verdict | Settlement | None]) -> None:
        sheet = self.box.sheet
        assert sheet
        board, settled = sheet.board(len(sheet.moves)), None
        self._summary.hide()
        try:
            found = work.result()
        except WhichPieceError as error:
            self._asked = error.squares
            self.card.show_words(tr("Click the piece that was moved."), str(error), tone="touch")
        except InputError as error:
            is_sign = sheet.is_stuck_at_a_sign
            decision = tr("Correct the sheet.") if is_sign else tr("Correct the move.")
            self.card.show_words(decision, str(error), tone="fault")
        else:
            if isinstance(found, Verdict):
                self.card.show_words(found.decision, found.reason, found.articles)
            elif settled := found:
                self._show(settled)
            elif sheet.entries:
                self.card.show_words(tr("Every move is legal."), tone="accent")
            else:
                hint = tr("Include the illegal move, and any that came after it.")
                self.card.show_words(tr("Type the moves, or make them on the board."), hint)
        if settled:
            self._show_board(settled)
        else:
            self.later.hide()
            self.later.setChecked(False)
            picture = picture_after(board).with_marks(Mark(Sign.CULPRIT, s) for s in self._asked)
            self._entry.show(picture, None if self._asked else board)
        self.box.underline(settled.at_fault if settled else len(sheet.moves), is_fault=True)
        announce(self, self.card.decision.text())

    def _show_board(self, settled: Settlement) -> None:
        """The position to play on from or, while later moves are added, the one they reached."""
        board = settled.as_played
        is_taken_back = board is not None and board != settled.game.turn.board
        self.later.setVisible(is_taken_back)
        if board and is_taken_back and self.later.isChecked():
            self.later.setText(tr("Show the board to play on from"))
            self._summary.hide()
            self._entry.show(picture_after(board), board)
        else:
            self.later.setChecked(False)
            self.later.setText(tr("Add the later moves"))
            picture = picture_of(settled.game, settled.rulings)
            self._entry.show(picture, None if is_taken_back else board)

    def _show(self, settled: Settlement) -> None:
        game = settled.game
        if settled.needs_earlier_moves:
            decision = tr("Go back to the position before the illegal move.")
            hint = tr("Give the moves from the start, or from the last legal position known.")
            self.card.show_words(decision, hint, ["7.5.1"], tone="fault")
            return
        if settled.rulings:
            self.card.show_rulings(settled.rulings)
        else:
            self.card.show_words(tr("Play goes on."), tone="accent")
        if game.outcome:
            return
        player, number = player_name(game.turn.color), game.turn.board.fullmove_number
        place = tr(
            "Play on from this board: move {number}, {player} to move.",
            number=number,
            player=player,
        )
        is_free = not game.turn.obligation.is_binding
        self.position.setText(
            f"{place} {freedom(game.turn.color, named=True)}" if is_free else place
        )
        self._settled = settled
        self._faces.setVisible(any(settled.added))
        self._show_clocks()
        self._summary.show()

    def _on_time(self) -> None:
        """In a low window the answer is below the edge, once the layout has made room for it."""
        self._show_clocks()
        QTimer.singleShot(50, self, lambda: self._scrolling.ensureWidgetVisible(self.clocks))

    def _show_clocks(self) -> None:
        """With the new times, once both have been read off the clock."""
        settled = self._settled
        assert settled
        lines = [
            trn(
                "Add {n} minute to the clock of {player}.",
                "Add {n} minutes to the clock of {player}.",
                round(settled.added[color] / 60),
                player=player_name(color),
            )
            for color in chess.COLORS
            if settled.added[color] > 0
        ]
        if settled.offender is not None:
            player = player_name(settled.offender)
            lines.append(
                tr(
                    "If there is an increment, take one move’s increment "
                    "off the clock of {player}.",
                    player=player,
                )
            )
            lines += self._new_times(settled)
        self.clocks.setText("\n".join(lines) or tr("The clocks stay as they are."))

    def _new_times(self, settled: Settlement) -> list[str]:
        """Or else why a field is not understood."""
        times, faults, increment = [], [], 0.0
        try:
            increment = parse_duration(self.increment.text().strip("+ ") or "0", 1, Pace.BLITZ)
        except InputError as error:
            faults.append(str(error))
        for color in chess.COLORS:
            try:
                if text := self.readings[color].text().strip():
                    seconds = parse_clock_reading(text, self.pace.value)
                    times.append(exact_digits(settled.time_after(color, seconds, increment)))
            except InputError as error:
                faults.append(str(error))
        if faults or len(times) < 2:
            return faults
        return [tr("Clock: White {white}, Black {black}", white=times[0], black=times[1])]
