"""Setting an exam paper."""

from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QSpinBox, QWidget

from touchmove.i18n import tr, trn
from touchmove.questions.examiner import Examiner
from touchmove.questions.incidents.incident import IncidentQuestion
from touchmove.questions.kinds import FOR_ARBITERS, all_topics, kind_name, topics_in
from touchmove.questions.law import areas
from touchmove.questions.question import Question, Topic
from touchmove.widgets.file_dialog import progress_bar
from touchmove.widgets.labels import literal, plain_label
from touchmove.widgets.layout import row
from touchmove.widgets.paper_dialog import PaperDialog, question_block
from touchmove.widgets.printing.pages import Block
from touchmove.widgets.settings import Settings
from touchmove.widgets.source_box import SourceBox, chess960_box

_LONGEST_TITLE = 80
_MOST_QUESTIONS = 60


class ExamDialog(PaperDialog):
    def __init__(self, parent: QWidget, settings: Settings) -> None:
        super().__init__(parent, settings, tr("Exam paper"), "exam")
        # A kind that has no area needs a hand or a moving board.
        kinds = dict.fromkeys([*FOR_ARBITERS, *(t.kind for t in all_topics() if t.area)])
        self.kinds = {kind: QCheckBox(kind_name(kind)) for kind in kinds}
        self.marks = {kind: QSpinBox(minimum=1, maximum=20) for kind in kinds}
        self.marks[IncidentQuestion].setValue(3)
        self.areas = {area: QCheckBox(literal(title)) for area, title in areas().items()}
        self.asks_article = QCheckBox(tr("Ask for the article too, for one more mark"))
        self.title = QLineEdit(placeholderText=tr("The Laws of Chess"), maxLength=_LONGEST_TITLE)
        self.minutes = QSpinBox(minimum=0, maximum=600, singleStep=5, value=30)
        self.minutes.setSpecialValueText(tr("No limit"))
        self.source = SourceBox(settings)
        self.chess960 = chess960_box(settings)
        self.count = QSpinBox(minimum=1, maximum=_MOST_QUESTIONS, value=12)
        self._no_questions = plain_label(tr("No question fits these choices."), tone="fault")
        self.source.refused.connect(self.tell)

        form, grid = self.form, QGridLayout()
        form.addRow(tr("Title:"), self.title)
        form.addRow(tr("Number of questions:"), self.count)
        form.addRow(tr("Time limit, in minutes:"), self.minutes)
        for index, (kind, box) in enumerate(self.kinds.items()):
            box.setChecked(kind in FOR_ARBITERS)
            self.marks[kind].setAccessibleName(tr("Marks for “{kind}”", kind=box.text()))
            line = row(box, None, plain_label(tr("Marks:"), wrap=False), self.marks[kind])
            form.addRow("" if index else tr("Kinds of question:"), line)
        form.addRow("", self.asks_article)
        for index, box in enumerate(self.areas.values()):
            grid.addWidget(box, *divmod(index, 3))
        form.addRow(tr("Only these topics:"), grid)
        form.addRow("", self.chess960)
        form.addRow("", self._no_questions)
        form.addRow(tr("Positions:"), self.source)
        for box in *self.kinds.values(), *self.areas.values():
            box.toggled.connect(self._on_choices)
        self._on_choices()

    def _topics(self) -> list[Topic]:
        kinds = [kind for kind, box in self.kinds.items() if box.isChecked()]
        ticked = [area for area, box in self.areas.items() if box.isChecked()]
        return topics_in(kinds, areas=ticked, chess960=self.chess960.isChecked())

    def _on_choices(self) -> None:
        topics = self._topics()
        self.form.setRowVisible(self._no_questions, not topics)
        for each in self.save, self.preview:
            each.setEnabled(bool(topics))

    def _questions(self) -> list[Question]:
        examiner = Examiner(self.number.value(), self._topics(), self.source.games)
        questions = list(examiner.paper(self.count.value(), progress_bar(self)))
        # The topics may have fewer, and none is asked twice.
        self.count.setValue(len(questions))
        return questions

    def _contents(self, questions: list[Question], is_key: bool) -> tuple[list[str], list[Block]]:
        earns = tr("Any one of these articles earns the extra mark.")
        article = earns if is_key else f"{tr('Which article says so?')}  {'_' * 12}"
        blocks, total, minutes = [], 0, self.minutes.value()
        for number, question in enumerate(questions, 1):
            is_asked = self.asks_article.isChecked() and not question.explanation.by_manual
            marks = self.marks[type(question)].value() + is_asked
            total += marks
            heading = f"{tr('Question {number}', number=number)} · {_marks(marks)}"
            blocks.append(question_block(question, heading, is_key, article if is_asked else ""))
        limit = [trn("{n} minute", "{n} minutes", minutes)] if minutes else []
        return [self.title.text().strip() or tr("The Laws of Chess"), _marks(total), *limit], blocks


def _marks(number: int) -> str:
    return trn("{n} mark", "{n} marks", number)
