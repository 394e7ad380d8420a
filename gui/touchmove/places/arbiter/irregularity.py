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
from touchmove.i18n import InputError, tr, trc
from touchmove.laws import Pace, Proposal, Readings
from touchmove.places.arbiter.clocks import ClockForm, keep_field
from touchmove.places.arbiter.parts import picture_after
from touchmove.places.arbiter.sheet_page import Proof, SheetPage
from touchmove.play.picture import Mark, Sign, picture_of
from touchmove.widgets.app import App
from touchmove.widgets.controls import Card, Choices
from touchmove.widgets.labels import plain_label, show_or_hide
from touchmove.widgets.layout import Grow, fill, row
from touchmove.widgets.pages import ScrollingColumn
from touchmove.wording.clocks import control_name, make_time_control
from touchmove.wording.rulings import Verdict


class IrregularityPage(SheetPage):
    irregular = True

    def __init__(self, app: App, proof: Proof | None = None) -> None:
        super().__init__(app, tr("Irregularity"), "irregular sheet", proof)
        # The illegal move as each piece that is asked about would have made it.
        self._asked: dict[chess.Square, chess.Move] = {}
        self._settled: Settlement | None = None
        kinds = trc("pace", "Standard"), tr("Rapid"), tr("Blitz")
        self.pace = Choices("", dict(zip(Pace, kinds, strict=True)))
        self.pace.check(Pace.CLASSICAL)
        self.second = QCheckBox(tr("Second illegal move"))
        self.later = QCheckBox(tr("Add the later moves"))
        self.later.hide()
        self.doubt = plain_label(tone="fault")
        self.position, self.clocks = plain_label(bold=True), plain_label()
        self.given = given = ClockForm(app.settings, self._on_time)
        self._summary, self._body = Card(), ScrollingColumn()
        self._summary.hide()
        given.form.addRow(given.gives_back)
        fill(self._summary.column, self.position, self.clocks, given, given.sum)
        fill(self._body.column, Grow(self.box), self.doubt, self.card, self.later, self._summary)
        fill(self.column, self.pace, row(self.second, given.supervised, None), Grow(self._body))
        if proof:
            with suppress(InputError):
                tag = self.box.sheet.tags.get("TimeControl", "")
                control = parse_time_control(f'TimeControl "{tag}"')
                self.pace.check(control.pace)
                given.control.setText(make_time_control(control))
        else:
            ticks = {"second": self.second, "supervised": given.supervised}
            clocks = {"white": given.shown[chess.WHITE], "black": given.shown[chess.BLACK]}
            fields = self.pace.buttons | ticks | clocks | {"gives back": given.gives_back}
            for name, field in fields.items():
                keep_field(app.settings, f"irregular {name}", field)
        self.box.clear.clicked.connect(self._forget)
        for tick in self.second, given.supervised, self.later:
            tick.clicked.connect(self._rule)
        self.pace.chosen.connect(self._rule)
        self.box.changed.connect(self._rule)
        self._rule()

    def _forget(self) -> None:
        """What was true of one game must not decide the next."""
        for field in self.given.shown.values():
            field.clear()
        self.second.setChecked(False)
        self.given.gives_back.setChecked(False)

    def _draft(self) -> Report:
        sheet, card, settled = self.box.sheet, self.card, self._settled
        said = Verdict(card.decision.text(), card.reason.text(), card.articles.articles, "")
        board = settled.game.turn.board if settled else sheet.board()
        more = [sheet.doubt, *sheet.caveats]
        if settled and settled.at_fault < len(sheet.entries):
            more.append(tr("The move was {move}.", move=sheet.label(settled.at_fault)))
        if plays_on := settled and not settled.game.outcome:
            more += [self.position.text(), " ".join(self.clocks.text().splitlines())]
        report = on_sheet(tr("Irregularity"), sheet, len(sheet.entries), board, said, *more)
        return self.given.added_to(report) if plays_on else report

    def _on_press(self, square: chess.Square | None) -> None:
        if square in self._asked:
            self.box.write(self.box.sheet.board(), self._asked[square])
        else:
            super()._on_press(square)

    def _rule(self) -> None:
        sheet, supervised = self.box.sheet, self.given.supervised
        given = Circumstances(self.pace.value, supervised.isChecked(), self.second.isChecked())
        supervised.setVisible(given.pace is not Pace.CLASSICAL)
        show_or_hide(self.doubt, sheet.doubt)
        # Until the ruling comes, the board on show is an older sheet's.
        self._board, self._asked = None, {}
        self.report.hide()
        self.work.start(lambda: already_over(sheet, len(sheet.moves)) or settle(sheet, given))

    def _on_ruled(self, work: Future[Verdict | Settlement | None]) -> None:
        sheet, error = self.box.sheet, work.exception()
        found = None if isinstance(error, InputError) else work.result()
        self._settled = settled = found if isinstance(found, Settlement) else None
        self._summary.hide()
        self.report.setVisible(bool(found or sheet.entries) and not error)
        if isinstance(error, WhichPieceError):
            self._asked = {move.from_square: move for move in error.moves}
            self.card.show_words(tr("Click the piece that was moved."), str(error), tone="touch")
        elif error:
            is_sign = sheet.is_stuck_at_a_sign
            decision = tr("Correct the sheet.") if is_sign else tr("Correct the move.")
            self.card.show_words(decision, str(error), tone="fault")
        elif isinstance(found, Verdict):
            self.card.show_words(found.decision, found.reason, found.articles)
        elif settled:
            self._show_settlement(settled)
        elif sheet.entries:
            self.card.show_words(tr("Every move is legal."), tone="accent")
        else:
            self._ask_for_moves(tr("Include the illegal move, and any that came after it."))
        self._show_position(settled)
        self.box.underline(settled.at_fault if settled else len(sheet.moves), is_fault=True)

    def _show_position(self, settled: Settlement | None) -> None:
        """The one to play on from or, while later moves are added, the one that they reached."""
        board = settled.as_played if settled else self.box.sheet.board()
        is_taken_back = bool(settled and board and board != settled.game.turn.board)
        self.later.setVisible(is_taken_back)
        self.later.setChecked(is_taken_back and self.later.isChecked())
        if settled and not self.later.isChecked():
            picture = picture_of(settled.game, settled.rulings)
            self._show_board(picture, None if is_taken_back else board)
        elif board:
            self._summary.hide()
            picture = picture_after(board).with_marks(Mark(Sign.CULPRIT, s) for s in self._asked)
            self._show_board(picture, None if self._asked else board)

    def _show_settlement(self, settled: Settlement) -> None:
        if settled.needs_earlier_moves:
            decision = tr("Go back to the position before the illegal move.")
            hint = tr("Give the moves from the start, or from the last legal position known.")
            self.card.show_words(decision, hint, ["7.5.1"], tone="fault")
            self.report.hide()
            return
        if settled.rulings:
            self.card.show_rulings(settled.rulings)
        else:
            self.card.show_words(tr("Play goes on."), tone="accent")
        self.position.setText(settled.position_in_words)
        self.clocks.setText(settled.clocks_in_words)
        self.given.setVisible(any(settled.added))
        self.given.gives_back.setVisible(len(self.box.sheet.entries) > len(settled.game.plies) + 1)
        self._work_out()
        self._summary.setVisible(not settled.game.outcome)

    def _on_time(self) -> None:
        """In a low window the answer is below the edge, once the layout has made room for it."""
        self._work_out()
        QTimer.singleShot(50, self, lambda: self._body.ensureWidgetVisible(self.given.sum, 0, 0))

    def _work_out(self) -> None:
        self.given.work_out(self.box.sheet.start.ply() + len(self.box.sheet.entries), self._propose)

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
