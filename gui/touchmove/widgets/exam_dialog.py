"""Setting an exam paper: which questions, how many, and where to save it."""

from collections.abc import Callable
from pathlib import Path
from random import Random, randrange

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QCheckBox, QDialogButtonBox, QLineEdit, QSpinBox, QWidget

from touchmove.i18n import InputError, tr
from touchmove.questions.examiner import Examiner
from touchmove.questions.kinds import KINDS, topics_in
from touchmove.questions.own_games import OwnGames
from touchmove.questions.question import Question
from touchmove.widgets.controls import button
from touchmove.widgets.dialogs import FormDialog, Standard
from touchmove.widgets.exam_paper import Paper, save_exam
from touchmove.widgets.file_dialog import file_dialog, for_saving
from touchmove.widgets.labels import announce, plain_label
from touchmove.widgets.layout import row
from touchmove.widgets.progress import CancelledError, progress_bar
from touchmove.widgets.settings import Settings
from touchmove.widgets.source_box import SourceBox, chess960_box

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
        self.title = QLineEdit(placeholderText=tr("The Laws of Chess"))
        self.title.setMaxLength(_LONGEST_TITLE)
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
        self.folder, self._saved_in = button(tr("Open the folder"), self._open_folder), QUrl()
        buttons.addButton(self.folder, QDialogButtonBox.ButtonRole.ActionRole)
        self.folder.hide()
        self.source.refused.connect(self._tell)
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

    def _tell(self, text: str) -> None:
        self.message.setText(text)
        announce(self, text)

    def accept(self) -> None:
        """It stays open, to say where the paper was saved."""
        dialog = file_dialog(self, self._settings, tr("Exam paper"), self._save_as)
        for_saving(dialog, f"exam-{self.number.value()}.pdf", tr("PDF files")).open()

    def _save_as(self, path: Path) -> None:
        number = self.number.value()
        try:
            games = self.source.games and OwnGames(self.source.games.file, Random(number))
            chosen = topics_in(self._chosen(), chess960=self.chess960.isChecked())
            topics = [topic for topic in chosen if topic.suits_paper]
            marks = {topic.name: self.marks[topic.kind].value() for topic in topics}
            questions = Examiner(number, topics, games).paper(
                self.count.value(), progress_bar(self)
            )
            marked = [(question, marks[question.topic]) for question in questions]
            paper = Paper(number, marked, self.title.text().strip(), self.minutes.value())
            self._tell(save_exam(paper, path))
        except InputError as error:
            self._tell(str(error))
        except CancelledError:
            pass
        else:
            self._saved_in = QUrl.fromLocalFile(path.parent)
            self.folder.show()

    def _open_folder(self) -> None:
        QDesktopServices.openUrl(self._saved_in)
