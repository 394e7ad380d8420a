"""Check a claim: one or two scoresheets, played through for a repetition or fifty moves."""

from collections.abc import Sequence
from concurrent.futures import Future
from functools import partial

import chess
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QWidget

from touchmove.floor.draws import Occurrence, judge_claim, occurrences
from touchmove.floor.report import Report
from touchmove.floor.sheet import Correction, Sheet, corrections, parting, with_start
from touchmove.i18n import tr
from touchmove.places.arbiter.parts import PlyStepper, SmallBoard, picture_after
from touchmove.places.arbiter.sheet_box import SheetBox
from touchmove.places.arbiter.sheet_page import Proof, SheetPage
from touchmove.play.picture import Mark, Sign
from touchmove.widgets import look
from touchmove.widgets.app import App
from touchmove.widgets.controls import Choices, button
from touchmove.widgets.labels import literal, plain_label
from touchmove.widgets.layout import Grow, column, column_in, fill, refill, row
from touchmove.wording.rulings import Verdict


class ClaimPage(SheetPage):
    _times: list[Occurrence]

    def __init__(self, app: App, proof: Proof | None = None) -> None:
        super().__init__(app, tr("Check a claim"), "first sheet", proof)
        name = "" if proof else "second sheet"
        self._hidden_box = SheetBox(app, name, self._set_up, irregular=False)
        self._hidden_box.hide()
        self._boxes = self.box, self._hidden_box
        self.which = Choices("", {0: tr("First sheet"), 1: tr("Second sheet")})
        self.which.check(0)
        # The entry at which the sheets part, or the numbers stop fitting the moves.
        self._doubted: int | None = None
        self.doubt = button("", self._show_doubted, "flat")
        self.doubt.setMinimumWidth(1)
        self.offers, self.positions = column(spacing=look.px(4)), row()
        self.stepper, sheets = PlyStepper(self._show_ply), map(Grow, self._boxes)
        fill(self.body.column, *sheets, self.doubt, self.card, self.offers, self.positions)
        fill(self.column, self.which, Grow(self.body), self.stepper)
        for box in self._boxes:
            box.changed.connect(self._on_sheet)
        self.which.chosen.connect(self._on_which)
        self._on_sheet()
        if proof:
            self._show_ply(proof.ply)

    @property
    def _other(self) -> Sheet | None:
        """The sheet that is not on show, if it has any moves."""
        return self._hidden_box.sheet if self._hidden_box.sheet.entries else None

    def _draft(self) -> Report:
        sheet, ply, times = self.box.sheet, self.stepper.ply, self._times
        same = [f"{time.label} {time.differs or tr('The same position')}" for time in times]
        doubts = [self.doubt.text().replace("&&", "&"), *sheet.caveats]
        return self._report(ply, sheet.board(ply), *same, *doubts)

    def _on_which(self, index: int) -> None:
        self.box, self._hidden_box = self._boxes[index], self._boxes[1 - index]
        self._hidden_box.hide()
        self.box.show()
        self.setFocusProxy(self.box)
        self.box.setFocus()
        other = self._other
        if other and other.start != chess.Board() and not self.box.text.toPlainText():
            self.box.set_text(with_start("", other.start))
        self._on_sheet()

    def _on_sheet(self) -> None:
        one, two = (box.sheet for box in self._boxes)
        sheet, index, doubt = self.box.sheet, None, ""
        if one.entries and two.entries:
            index, doubt = parting(one, two), tr("The two sheets agree.")
        if index is not None:
            first, second = (s.label(index) if s.entries[index:] else "—" for s in (one, two))
            doubt = tr("The sheets part: {first} or {second}", first=first, second=second)
        elif sheet.doubt:
            index, doubt = sheet.misnumbered, sheet.doubt
        if self._hidden_box.fault:
            doubt = tr("The other sheet cannot be read.")
        self._doubted = index
        self.doubt.setText(literal(doubt))
        look.set_tone(self.doubt, "accent" if index is None else "fault")
        self.doubt.setVisible(bool(doubt))
        self._show_ply(len(sheet.moves))

    def _show_doubted(self) -> None:
        if (index := self._doubted) is not None:
            moves = [move for box in self._boxes for move in box.sheet.moves[index : index + 1]]
            self._show_ply(index, [Mark(Sign.DRAWN, m.from_square, m.to_square) for m in moves])
            self.box.underline(index, is_fault=True)

    def _show_ply(self, ply: int, arrows: Sequence[Mark] = ()) -> None:
        sheet, other = self.box.sheet, self._other
        ply = min(ply, len(sheet.moves))
        board, is_last = sheet.board(ply), ply == len(sheet.moves)
        self._show_board(picture_after(board).with_marks(arrows), board if is_last else None)
        self.stepper.show_ply(ply, len(sheet.moves), sheet.last_label(ply))
        is_stuck = sheet.is_stuck and is_last
        self.box.underline(ply if is_stuck else ply - 1, is_fault=is_stuck)
        self.report.hide()
        refill(self.offers)
        if is_stuck:
            # The search for corrections may take seconds, and the last verdict must not stay.
            self._show_fault(sheet)
            refill(self.positions)
            self.work.start(lambda: corrections(sheet, other))
        else:
            self.work.start(lambda: (judge_claim(sheet, ply, other), occurrences(sheet, ply)))

    def _on_ruled(self, work: Future[tuple[Verdict, list[Occurrence]] | list[Correction]]) -> None:
        sheet, found = self.box.sheet, work.result()
        refill(self.positions)
        if isinstance(found, list):
            refill(self.offers, *map(self._offer, found))
        elif sheet.entries or sheet.start.halfmove_clock:
            said, self._times = found
            self.card.show_words(said.decision, said.reason, said.articles, said.reading)
            fill(self.positions, *(Grow(self._position(time)) for time in self._times))
            self.report.show()
        else:
            self._ask_for_moves(
                tr("One click on the square moved to is often enough."),
                tr("Write ? for a move that you cannot read."),
                tr("In a long game, set up the position after the last capture or pawn move."),
            )

    def _offer(self, correction: Correction) -> QPushButton:
        apply = partial(self.box.set_text, correction.applied_to(self.box.sheet))
        made = button(literal(correction.in_words(self.box.sheet)), apply)
        made.setMinimumWidth(1)
        return made

    def _position(self, time: Occurrence) -> QWidget:
        """One of a repetition, with its move and what differs."""
        made, board = QWidget(), SmallBoard(picture_after(time.board), self.settings.theme, 130)
        labels = plain_label(time.label, bold=True), plain_label(time.differs, tone="fault")
        for label in labels:
            label.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        column_in(made, board, *labels, None, spacing=0)
        return made
