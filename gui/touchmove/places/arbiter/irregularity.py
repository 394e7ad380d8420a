"""Irregularity: from a score with an illegal move, the position, the piece and the clocks."""

from concurrent.futures import Future
from contextlib import suppress

import chess
from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox

from touchmove.files.times import parse_time_control
from touchmove.floor.draws import already_over
from touchmove.floor.irregularity import Circumstances, Settlement, WhichPieceError, settle
from touchmove.floor.report import Report, on_sheet
from touchmove.i18n import InputError, tr, trc, trn
from touchmove.laws import Pace, Proposal, Readings
from touchmove.places.arbiter.clocks import ClockForm, ClockSum
from touchmove.places.arbiter.parts import Proof
from touchmove.places.arbiter.report_dialog import report_button
from touchmove.places.arbiter.sheet import BoardEntry, SheetBox, picture_after
from touchmove.play.picture import Mark, Sign, picture_of
from touchmove.widgets.app import App
from touchmove.widgets.background import Background
from touchmove.widgets.controls import Card, Choices, button
from touchmove.widgets.labels import announce, plain_label, show_or_hide
from touchmove.widgets.layout import Grow, fill, row
from touchmove.widgets.pages import BoardPage, ScrollingColumn, heading_row
from touchmove.widgets.ruling_card import RulingCard
from touchmove.wording.clocks import control_name, make_time_control
from touchmove.wording.pieces import player_name
from touchmove.wording.reasons import freedom
from touchmove.wording.rulings import Verdict


class IrregularityPage(BoardPage):
    def __init__(self, app: App, proof: Proof | None = None) -> None:
        super().__init__(app.settings)
        self._piece: chess.Square | None = None
        # The piece that was clicked is kept while only later moves change.
        self._asked_about: object = None
        self._asked: list[chess.Square] = []
        self._settled: Settlement | None = None
        self.box = SheetBox(
            app, *(("", proof.text) if proof else ("irregular sheet",)), irregular=True
        )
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
        self.given, self.sum = ClockForm(app), ClockSum()
        self.report = report_button(app, self._draft)
        self._summary, self._scrolling = Card(), ScrollingColumn()

        self.given.form.addRow(self.given.gives_back)
        fill(self._summary.column, self.position, self.clocks, self.given, self.sum)
        body = Grow(self.box), self.doubt, self.card, self._summary, self.later
        fill(self._scrolling.column, *body)
        title, back = (
            (proof.board.title, proof.back) if proof else (tr("Irregularity"), app.show_home)
        )
        heading = heading_row(title, back)
        heading.addWidget(self.report)
        ticks = row(self.second, self.supervised, None)
        fill(self.column, heading, self.pace, ticks, Grow(self._scrolling))

        self.given.changed.connect(self._on_time)
        self.box.changed.connect(self._on_sheet)
        for signal in self.pace.chosen, self.supervised.clicked, self.second.clicked:
            signal.connect(self._rule)
        self.view.pressed.connect(self._on_square)
        self.view.squares.activated.connect(self._on_square)
        self.work.done.connect(self._on_settled)
        self.setFocusProxy(self.box)
        self._summary.hide()
        if proof:
            with suppress(InputError):
                tag = f'TimeControl "{proof.board.tags.get("TimeControl", "")}"'
                control = parse_time_control(tag)
                self.pace.buttons[control.pace].setChecked(True)
                self.given.control.setText(make_time_control(control))
        self._rule()

    def _draft(self) -> Report:
        sheet, card, settled = self.box.sheet, self.card, self._settled
        assert sheet
        said = Verdict(card.decision.text(), card.reason.text(), card.articles.articles, "")
        board, more = sheet.board(len(sheet.moves)), [self.doubt.text(), *sheet.caveats]
        if settled:
            board = settled.game.turn.board
            if settled.at_fault < len(sheet.entries):
                more.append(tr("The move was {move}.", move=sheet.label(settled.at_fault)))
        if plays_on := settled and not settled.game.outcome:
            more += [self.position.text(), " ".join(self.clocks.text().splitlines())]
        report = on_sheet(tr("Irregularity"), sheet, len(sheet.entries), board, said, *more)
        return self.sum.added_to(report) if plays_on else report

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
        self.report.hide()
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
        board, settled, is_decided = sheet.board(len(sheet.moves)), None, False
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
            is_decided = bool(found or sheet.entries)
            if isinstance(found, Verdict):
                self.card.show_words(found.decision, found.reason, found.articles)
            elif settled := found:
                is_decided = not settled.needs_earlier_moves
                self._settled = settled
                self._show(settled)
            elif sheet.entries:
                self.card.show_words(tr("Every move is legal."), tone="accent")
            else:
                hint = tr("Include the illegal move, and any that came after it.")
                self.card.show_words(tr("Type the moves, or make them on the board."), hint)
        self._settled = settled
        self.report.setVisible(is_decided)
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
        game, sheet = settled.game, self.box.sheet
        assert sheet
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
        self.given.setVisible(any(settled.added))
        self.given.gives_back.setVisible(len(sheet.entries) > len(game.plies) + 1)
        self._show_clocks()
        self._summary.show()

    def _on_time(self) -> None:
        """In a low window the answer is below the edge, once the layout has made room for it."""
        self._show_clocks()
        QTimer.singleShot(50, self, lambda: self._scrolling.ensureWidgetVisible(self.sum, 0, 0))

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
        self.clocks.setText("\n".join(lines) or tr("The clocks stay as they are."))
        self.sum.work_out(self._readings, self._propose)

    def _readings(self) -> Readings | None:
        sheet = self.box.sheet
        ply = sheet.start.ply() + len(sheet.entries) if sheet else 0
        return self.given.readings(ply, supervised=self.supervised.isChecked())

    def _propose(self, readings: Readings) -> Proposal | None:
        """Raises InputError if the control is not that of the kind of game that was chosen."""
        settled = self._settled
        if not settled or settled.offender is None or len(readings.shown) < 2:
            return None
        if readings.control.pace is not self.pace.value:
            name = control_name(readings.control)
            raise InputError(
                tr("The control is {control}. Choose that kind of game above.", control=name)
            )
        gives_back = self.given.gives_back.isChecked() and not self.given.gives_back.isHidden()
        back = settled.game.turn.board.ply()
        if not settled.game.has_competition_rules:
            # It was claimed in time, so what follows it on the sheet was no reply.
            readings = replace(readings, ply=min(readings.ply, back + 1))
        return readings.restored(back, settled.offender, gives_back=gives_back)
