"""Setting an exam paper, and making it and its answer key as PDF."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random, randrange

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QCheckBox, QDialogButtonBox, QLineEdit, QSpinBox, QWidget

from touchmove.i18n import reporting, tr, trn
from touchmove.questions.examiner import Examiner, OwnGames
from touchmove.questions.kinds import KINDS, topics_in
from touchmove.questions.question import Question
from touchmove.widgets.controls import button
from touchmove.widgets.dialogs import FormDialog, Standard
from touchmove.widgets.file_dialog import CancelledError, progress_bar, save_dialog
from touchmove.widgets.labels import plain_label, say
from touchmove.widgets.layout import row
from touchmove.widgets.printing.pages import (
    LETTERS,
    Block,
    Diagram,
    Document,
    Row,
    Space,
    Stack,
    Text,
    paper_head,
    save_with_key,
)
from touchmove.widgets.printing.text import Paragraph
from touchmove.widgets.settings import Settings
from touchmove.widgets.source_box import SourceBox, chess960_box

# Three questions fill a page.
_BOARD, _WORDS, _ROOM, _GAP = 680, 1000, 780, 60
_PAPERS = 9999
_LONGEST_TITLE = 80


class ExamDialog(FormDialog):
    def __init__(
        self, parent: QWidget, settings: Settings, opened_path: Callable[[], Path | None]
    ) -> None:
        super().__init__(parent, tr("Exam paper"), Standard.Close)
        self._settings = settings
        self.kinds = {kind: QCheckBox(kind.kind_name()) for kind in KINDS}
        self.marks = {
            kind: QSpinBox(minimum=1, maximum=20, value=kind.exam_marks) for kind in KINDS
        }
        self.title = QLineEdit(placeholderText=tr("The Laws of Chess"), maxLength=_LONGEST_TITLE)
        self.minutes = QSpinBox(minimum=0, maximum=600, singleStep=5, value=30)
        self.minutes.setSpecialValueText(tr("No limit"))
        self.source = SourceBox(settings, opened_path)
        self.chess960 = chess960_box(settings)
        self.count = QSpinBox(minimum=1, maximum=60, value=12)
        self.number = QSpinBox(minimum=1, maximum=_PAPERS, value=randrange(_PAPERS) + 1)
        self.message = plain_label(
            tr("The same number gives the same paper. The answer key is saved beside it.")
        )
        self.message.setMinimumWidth(380)
        buttons = self.buttons
        self.save = buttons.addButton(tr("Save as PDF…"), QDialogButtonBox.ButtonRole.AcceptRole)
        # The papers are printed from there.
        self._saved_in = QUrl()
        self.folder = button(
            tr("Open the folder"), lambda: QDesktopServices.openUrl(self._saved_in)
        )
        buttons.addButton(self.folder, QDialogButtonBox.ButtonRole.ActionRole)
        self.folder.hide()
        self.source.refused.connect(partial(say, self.message))
        self.source.busy.connect(self._on_choices)

        form = self.form
        form.addRow(tr("Title:"), self.title)
        for index, (kind, box) in enumerate(self.kinds.items()):
            box.setChecked(kind.is_main)
            box.toggled.connect(self._on_choices)
            self.marks[kind].setAccessibleName(tr("Marks for “{kind}”", kind=box.text()))
            line = row(box, None, plain_label(tr("Marks:"), wrap=False), self.marks[kind])
            form.addRow("" if index else tr("Kinds of question:"), line)
        form.addRow("", self.chess960)
        form.addRow(tr("Positions:"), self.source)
        form.addRow(tr("Number of questions:"), self.count)
        form.addRow(tr("Time limit, in minutes:"), self.minutes)
        form.addRow(tr("Paper number:"), self.number)
        form.addRow(self.message)

    def _chosen(self) -> list[type[Question]]:
        return [kind for kind, box in self.kinds.items() if box.isChecked()]

    def _on_choices(self) -> None:
        chosen = self._chosen()
        self.chess960.setEnabled(topics_in(chosen, chess960=True) != topics_in(chosen))
        self.save.setEnabled(bool(chosen) and not self.source.is_busy)

    def accept(self) -> None:
        """It stays open, to say where the paper was saved."""
        name = f"exam-{self.number.value()}.pdf"
        save_dialog(self, self._settings, tr("Exam paper"), self._save_as, name).open()

    def _save_as(self, path: Path) -> None:
        tell = partial(say, self.message)
        with reporting(tell), suppress(CancelledError):
            tell(save_with_key(partial(self._pdf, self._questions()), path))
            self._saved_in = QUrl.fromLocalFile(path.parent)
            self.folder.show()

    def _questions(self) -> list[Question]:
        number = self.number.value()
        games = self.source.games and OwnGames(self.source.games.file, Random(number))
        topics = topics_in(self._chosen(), chess960=self.chess960.isChecked())
        examiner = Examiner(number, [topic for topic in topics if topic.suits_paper], games)
        return examiner.paper(self.count.value(), progress_bar(self))

    def _pdf(self, questions: list[Question], is_key: bool) -> bytes:
        title = self.title.text().strip() or tr("The Laws of Chess")
        title = tr("Answers: {title}", title=title) if is_key else title
        marks = [self.marks[type(question)].value() for question in questions]
        facts = [tr("Paper {number}", number=self.number.value()), _marks(sum(marks))]
        if minutes := self.minutes.value():
            facts.append(trn("{n} minute", "{n} minutes", minutes))

        def head(page: int, pages: int) -> Block:
            note = " · ".join([*facts, tr("Page {page} of {pages}", page=page, pages=pages)])
            return paper_head(title, note, is_key=is_key)

        rows = [_row(n + 1, question, marks[n], is_key) for n, question in enumerate(questions)]
        return Document(title, [rows], head).pdf()


def _marks(number: int) -> str:
    return trn("{n} mark", "{n} marks", number)


def _row(number: int, question: Question, marks: int, is_key: bool) -> Block:
    heading = f"{tr('Question {number}', number=number)} · {_marks(marks)}"
    printed = question.printed
    words = [
        Paragraph(heading, 0.85 * LETTERS, bold=True),
        Paragraph(question.source_line, 0.75 * LETTERS),
        *(Paragraph(line, (0.75 if is_key else 1) * LETTERS) for line in printed.facts),
        Paragraph(printed.prompt, LETTERS, bold=True),
        *(Paragraph(line, LETTERS) for line in (question.key if is_key else ())),
    ]
    board = Diagram(_BOARD, question.explanation.picture if is_key else printed.picture)
    row = Row([(_BOARD, board), _GAP, (_WORDS, Text(words, _ROOM, is_ruled=not is_key))])
    return Stack([row, Space(_GAP)])
