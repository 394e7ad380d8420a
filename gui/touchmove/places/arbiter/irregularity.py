"""Irregularity: from a score with an illegal move, the position, the piece and the clocks."""

from concurrent.futures import Future
from contextlib import suppress
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QWidget

from touchmove.files.notation import IllegalMoveError
from touchmove.files.times import parse_time_control
from touchmove.floor.draws import already_over
from touchmove.floor.irregularity import Settlement, settle
from touchmove.floor.report import Report
from touchmove.i18n import InputError, tr, trc
from touchmove.laws import Pace
from touchmove.places.arbiter.clocks import ClocksPage
from touchmove.places.arbiter.parts import picture_after
from touchmove.places.arbiter.sheet_page import Proof, SheetPage
from touchmove.play.picture import picture_of
from touchmove.widgets import look
from touchmove.widgets.app import App
from touchmove.widgets.controls import Choices, button
from touchmove.widgets.dialogs import Dialog
from touchmove.widgets.labels import plain_label, show_or_hide
from touchmove.widgets.layout import Grow, column_in, fill, row
from touchmove.wording.rulings import Verdict


class IrregularityPage(SheetPage):
    irregular = True

    def __init__(self, app: App, proof: Proof | None = None) -> None:
        super().__init__(app, tr("Irregularity"), "irregular sheet", proof)
        self._settled: Settlement | None = None
        kinds = trc("pace", "Standard"), tr("Rapid"), tr("Blitz")
        self.pace = Choices("", dict(zip(Pace, kinds, strict=True)))
        self.pace.check(Pace.CLASSICAL)
        self.second = QCheckBox(tr("Second illegal move"))
        self.supervised = QCheckBox(tr("Supervised"))
        self.later = QCheckBox(tr("Add the later moves"))
        self.later.hide()
        self.doubt = plain_label(tone="fault")
        self.position, self.clocks = plain_label(bold=True), plain_label()
        # It is kept, so that the readings are there when he comes back from the board.
        dialog = Dialog(self, tr("The clocks"))
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
        dialog.resize(look.px(920), look.px(560))
        dialog.accepted.connect(self.report.click)
        self.times = ClocksPage(app, dialog)
        column_in(dialog, self.times)
        self.work_out = button(tr("Work out the clocks…"), dialog.open)
        self._summary = QWidget(visible=False)
        column_in(self._summary, self.position, self.clocks)
        self.card.column.insertWidget(2, self._summary)
        fill(self.body.column, Grow(self.box), self.doubt, self.later, self.card)
        ticked = row(self.second, self.supervised, None)
        fill(self.column, self.pace, ticked, Grow(self.body), self.work_out)
        if proof:
            with suppress(InputError):
                tag = self.box.sheet.tags.get("TimeControl", "")
                self.pace.check(parse_time_control(f'TimeControl "{tag}"').pace)
        else:
            # Otherwise the sheet would come back with another ruling.
            ticks = self.pace.buttons | {"second": self.second, "supervised": self.supervised}
            for name, tick in ticks.items():
                tick.setChecked(app.settings.recall(f"irregular {name}", tick.isChecked()))
                tick.toggled.connect(partial(app.settings.remember, f"irregular {name}"))
        # What was true of one game must not decide the next.
        self.box.replaced.connect(partial(self.second.setChecked, False))
        self.second.toggled.connect(self._rule)
        for signal in self.supervised.clicked, self.later.clicked, self.pace.chosen:
            signal.connect(self._rule)
        self.box.changed.connect(self._rule)
        self._rule()

    def _draft(self) -> Report:
        sheet, settled = self.box.sheet, self._settled
        board = settled.game.turn.board if settled else sheet.board()
        more = [sheet.doubt, *sheet.caveats]
        if settled and settled.at_fault < len(sheet.entries):
            more.append(tr("The move was {move}.", move=sheet.label(settled.at_fault)))
        if settled and not settled.game.outcome:
            more += [self.position.text(), self.clocks.text()]
        report = self._report(len(sheet.entries), board, *more)
        if self.work_out.isVisible() and self.times.lines:
            times = self.times.draft()
            report.reasons += times.reasons
            report.fields["clocks"] = times.fields["clocks"]
        return report

    def _rule(self) -> None:
        sheet, pace = self.box.sheet, self.pace.value
        ticks = {"supervised": self.supervised.isChecked(), "is_second": self.second.isChecked()}
        self.supervised.setVisible(pace is not Pace.CLASSICAL)
        show_or_hide(self.doubt, sheet.doubt)
        # Until the ruling comes, the board on show is an older sheet's.
        self._board = None
        self.report.hide()
        self.work_out.hide()
        self.work.start(
            lambda: already_over(sheet, len(sheet.moves)) or settle(sheet, pace, **ticks)
        )

    def _on_ruled(self, work: Future[Verdict | Settlement | None]) -> None:
        sheet, error = self.box.sheet, work.exception()
        found = None if isinstance(error, InputError) else work.result()
        self._settled = settled = found if isinstance(found, Settlement) else None
        self._summary.hide()
        self.report.setVisible(bool(found or sheet.entries) and not error)
        if isinstance(error, IllegalMoveError):
            decision = tr("Show on the board which move was played.")
            self.card.show_words(decision, str(error), tone="touch")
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
            self._show_board(picture_after(board), board)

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
        self._summary.setVisible(not settled.game.outcome)
        if settled.offender is not None and not settled.game.outcome:
            self.times.restore(settled, self.box.sheet.start.ply() + len(self.box.sheet.entries))
            self.work_out.show()
