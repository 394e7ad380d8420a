"""Check a claim: one or two scoresheets, played through for a repetition or fifty moves."""

from collections.abc import Sequence
from functools import partial

import chess
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QStackedWidget, QWidget

from touchmove.board.themes import Theme
from touchmove.floor.draws import Occurrence, judge_claim, occurrences
from touchmove.floor.report import Report, on_sheet
from touchmove.floor.sheet import Sheet, corrections, parting, with_start
from touchmove.i18n import tr
from touchmove.places.arbiter.parts import Proof, SmallBoard
from touchmove.places.arbiter.report_dialog import report_button
from touchmove.places.arbiter.sheet import BoardEntry, Offers, PlyStepper, SheetBox, picture_after
from touchmove.play.picture import Mark, Sign
from touchmove.widgets import look
from touchmove.widgets.app import App
from touchmove.widgets.background import Background
from touchmove.widgets.controls import Choices, button
from touchmove.widgets.labels import announce, literal, plain_label
from touchmove.widgets.layout import Grow, dispose, fill
from touchmove.widgets.pages import BoardPage, ScrollingColumn, heading_row
from touchmove.widgets.ruling_card import RulingCard


class _Positions(QWidget):
    """The positions of a repetition side by side, each with its move and what differs."""

    def __init__(self, times: list[Occurrence], theme: Theme) -> None:
        super().__init__()
        self.times = times
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        for column, time in enumerate(times):
            label = plain_label(time.label, bold=True)
            differs = plain_label(time.differs, tone="fault")
            for words in label, differs:
                words.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
            grid.addWidget(label, 0, column)
            grid.addWidget(SmallBoard(picture_after(time.board), theme, 130), 1, column)
            if time.differs:
                grid.addWidget(differs, 2, column)
            grid.setColumnStretch(column, 1)


class ClaimPage(BoardPage):
    def __init__(self, app: App, proof: Proof | None = None) -> None:
        super().__init__(app.settings)
        names = ("", "") if proof else ("first sheet", "second sheet")
        self.boxes = (
            SheetBox(app, names[0], proof.text if proof else ""),
            SheetBox(app, names[1]),
        )
        self.report = report_button(app, self._draft)
        self.which = Choices("", {0: tr("First sheet"), 1: tr("Second sheet")})
        self.which.buttons[0].setChecked(True)
        self._sheets = QStackedWidget()
        # The entry at which the sheets part, or the numbers stop fitting the moves.
        self._doubted: int | None = None
        self.doubt = button("", self._show_doubted, "flat")
        self.doubt.setMinimumWidth(1)
        self.card, self.offers = RulingCard(app.show_article), Offers()
        self.positions = _Positions([], app.settings.theme)
        self.stepper, self.work = PlyStepper(), Background(self)
        self._entry = BoardEntry(self.view, self.boxes[0])

        title, back = (
            (proof.board.title, proof.back) if proof else (tr("Check a claim"), app.show_home)
        )
        heading, scrolling = heading_row(title, back), ScrollingColumn()
        heading.addWidget(self.report)
        fill(self.column, heading, self.which, Grow(scrolling), self.stepper)
        self._body = scrolling.column
        fill(self._body, Grow(self._sheets), self.doubt, self.card, self.offers, self.positions)
        for box in self.boxes:
            self._sheets.addWidget(box)
            box.changed.connect(self._on_sheet)
            box.pointed.connect(lambda index: self._show_ply(index + 1))
        self.which.chosen.connect(self._on_which)
        self.stepper.chosen.connect(self._show_ply)
        self.work.done.connect(lambda work: self.offers.offer(self.box, work.result()))
        self.setFocusProxy(self.boxes[0])
        self._on_sheet()
        if proof:
            self._show_ply(proof.ply)

    @property
    def box(self) -> SheetBox:
        return self.boxes[self._sheets.currentIndex()]

    @property
    def _other(self) -> Sheet | None:
        """The sheet that is not on show, if it has any moves."""
        sheet = self.boxes[1 - self._sheets.currentIndex()].sheet
        return sheet if sheet and sheet.entries else None

    def _draft(self) -> Report:
        sheet, ply = self.box.sheet, self.stepper.ply
        assert sheet
        said, times = judge_claim(sheet, ply, self._other), occurrences(sheet, ply)
        same = [f"{time.label} {time.differs or tr('The same position')}" for time in times]
        doubts = [self.doubt.text().replace("&&", "&"), *sheet.caveats]
        return on_sheet(tr("Check a claim"), sheet, ply, sheet.board(ply), said, *same, *doubts)

    def _on_which(self, index: int) -> None:
        self._sheets.setCurrentIndex(index)
        self._entry.box = self.box
        self.setFocusProxy(self.box)
        self.box.setFocus()
        other = self._other
        if other and other.start != chess.Board() and not self.box.text.toPlainText():
            self.box.set_text(with_start("", other.start))
        self._on_sheet()

    def _on_sheet(self) -> None:
        one, other = (box.sheet for box in self.boxes)
        sheet, self._doubted, doubt = self.box.sheet, None, ""
        if one and other and one.entries and other.entries:
            self._doubted = parting(one, other)
            doubt = _comparison(one, other, self._doubted)
        if sheet and sheet.doubt and self._doubted is None:
            self._doubted, doubt = sheet.misnumbered, sheet.doubt
        if any(box.sheet is None for box in self.boxes) and sheet:
            doubt = tr("The other sheet cannot be read.")
        self.doubt.setText(literal(doubt))
        look.set_tone(self.doubt, "accent" if self._doubted is None else "fault")
        self.doubt.setVisible(bool(doubt))
        self._show_ply(len(sheet.moves) if sheet else 0)

    def _show_doubted(self) -> None:
        sheet, index = self.box.sheet, self._doubted
        if sheet and index is not None:
            self._show_ply(index)
            self.box.underline(index, is_fault=True)
            moves = [m for s in (sheet, self._other) if s for m in s.moves[index : index + 1]]
            arrows = [Mark(Sign.DRAWN, move.from_square, move.to_square) for move in moves]
            self._show_board(sheet, min(index, len(sheet.moves)), arrows)

    def _show_board(self, sheet: Sheet, ply: int, marks: Sequence[Mark] = ()) -> None:
        board = sheet.board(ply)
        is_last = ply == len(sheet.moves)
        self._entry.show(picture_after(board).with_marks(marks), board if is_last else None)

    def _show_ply(self, ply: int) -> None:
        box, sheet, times = self.box, self.box.sheet, []
        self.work.cancel()
        self.offers.offer(box, [])
        self.report.hide()
        if sheet is None:
            self.card.show_words(tr("The sheet cannot be read."), box.fault, tone="fault")
        else:
            ply = min(ply, len(sheet.moves))
            self._show_board(sheet, ply)
            self.stepper.show_ply(ply, len(sheet.moves), sheet.last_label(ply))
            is_stuck = sheet.is_stuck and ply == len(sheet.moves)
            box.underline(ply if is_stuck else ply - 1, is_fault=is_stuck)
            if is_stuck:
                self._show_fault(sheet, ply)
                self.work.start(partial(corrections, sheet, self._other))
            elif sheet.entries or sheet.start.halfmove_clock:
                said, times = judge_claim(sheet, ply, self._other), occurrences(sheet, ply)
                self.card.show_words(said.decision, said.reason, said.articles, said.reading)
                self.report.show()
            else:
                self.card.show_words(tr("Type the moves, or make them on the board."), _hint())
        announce(self, self.card.decision.text())
        self.stepper.setVisible(bool(sheet and sheet.moves))
        dispose(self.positions)
        self.positions = _Positions(times, self.settings.theme)
        self._body.addWidget(self.positions)
        self.positions.setVisible(bool(times))

    def _show_fault(self, sheet: Sheet, ply: int) -> None:
        if sheet.entries[ply].text == "?":
            self.card.show_words(tr("Which move?"), tone="touch")
        elif sheet.is_stuck_at_a_sign:
            self.card.show_words(tr("Correct the sheet."), sheet.fault, tone="fault")
        else:
            decision = tr("{move} cannot be played.", move=sheet.label(ply))
            self.card.show_words(decision, sheet.fault, tone="fault")


def _hint() -> str:
    hints = (
        tr("One click on the square moved to is often enough."),
        tr("Write ? for a move that you cannot read."),
        tr("In a long game, set up the position after the last capture or pawn move."),
    )
    return " ".join(hints)


def _comparison(one: Sheet, other: Sheet, index: int | None) -> str:
    if index is None:
        return tr("The two sheets agree.")
    first, second = (s.label(index) if index < len(s.entries) else "—" for s in (one, other))
    return tr("The sheets part: {first} or {second}", first=first, second=second)
