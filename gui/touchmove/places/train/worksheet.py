"""Setting a worksheet for children."""

from PySide6.QtWidgets import QComboBox, QWidget

from touchmove.i18n import tr
from touchmove.questions.castling import CastlingQuestion
from touchmove.questions.examiner import Examiner
from touchmove.questions.kinds import kind_name, topics_in
from touchmove.questions.question import Question
from touchmove.questions.score import ScoreQuestion
from touchmove.questions.touch import TouchQuestion
from touchmove.widgets.paper_dialog import PaperDialog, question_block
from touchmove.widgets.printing.pages import LETTERS, Block, Diagram, Row, Space, Stack, Text
from touchmove.widgets.printing.text import Paragraph
from touchmove.widgets.settings import Settings

_KINDS: list[type[Question]] = [CastlingQuestion, TouchQuestion, ScoreQuestion]
_QUESTIONS = 6
_EASY = 0
# Three rows of two easy questions fill the page.
_BOARD, _WORDS, _CELL, _GAP = 580, 170, 810, 60


class WorksheetDialog(PaperDialog):
    def __init__(self, parent: QWidget, settings: Settings) -> None:
        super().__init__(parent, settings, tr("Worksheet"), "worksheet")
        self.topic, self.level = QComboBox(), QComboBox()
        self.topic.addItems([*map(kind_name, _KINDS), tr("A bit of everything")])
        self.level.addItems([tr("Easy: look at the picture"), tr("Harder: write the answer")])
        self.form.addRow(tr("Topic:"), self.topic)
        self.form.addRow(tr("Level:"), self.level)

    def _questions(self) -> list[Question]:
        topic = self.topic.currentIndex()
        examiner = Examiner(self.number.value(), topics_in(_KINDS[topic : topic + 1] or _KINDS))
        questions = []
        for kind in (examiner.kinds * _QUESTIONS)[:_QUESTIONS]:
            question = examiner.ask(kind=kind)
            while self.level.currentIndex() == _EASY and not question.easy_form:
                question = examiner.ask(kind=kind)
            questions.append(question)
        return questions

    def _contents(self, questions: list[Question], is_key: bool) -> tuple[list[str], list[Block]]:
        heading = [self.topic.currentText(), self.level.currentText()]
        numbered = [(q, tr("Question {number}", number=n)) for n, q in enumerate(questions, 1)]
        if self.level.currentIndex() != _EASY:
            return heading, [question_block(*each, is_key) for each in numbered]
        cells = [(_CELL, _cell(*each, is_key)) for each in numbered]
        return heading, [Row([cells[n], _GAP, cells[n + 1]]) for n in range(0, _QUESTIONS, 2)]


def _cell(question: Question, heading: str, is_key: bool) -> Block:
    form = question.easy_form
    assert form
    picture = question.explanation.picture if is_key else form.picture
    diagram = Row([(_BOARD, Diagram(_BOARD, picture)), _CELL - _BOARD])
    words = Paragraph(form.answer if is_key else form.prompt, LETTERS)
    title = Text([Paragraph(heading, 0.85 * LETTERS, bold=True)])
    return Stack([title, diagram, Text([words], _WORDS), Space(_GAP / 2)])
