"""What exam papers and worksheets share: a number, a preview, and a PDF with its key."""

from contextlib import suppress
from pathlib import Path
from random import randrange

from msgspec.structs import replace
from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices, QPageLayout
from PySide6.QtPrintSupport import QPrinter, QPrintPreviewWidget
from PySide6.QtWidgets import QDialogButtonBox, QSpinBox, QWidget

from touchmove.i18n import reporting, tr
from touchmove.questions.question import Question
from touchmove.widgets.controls import button
from touchmove.widgets.dialogs import Dialog, FormDialog, Standard, dialog_buttons
from touchmove.widgets.file_dialog import CancelledError, save_dialog
from touchmove.widgets.labels import plain_label, say
from touchmove.widgets.layout import STYLED, Grow, column_in, row
from touchmove.widgets.printing import pages
from touchmove.widgets.printing.pages import LETTERS, Block, Diagram, Document, Space, Stack, Text
from touchmove.widgets.printing.text import Paragraph
from touchmove.widgets.settings import Settings

# Three short questions with a board fill a page.
_BOARD, _WORDS, _ROOM, _ANSWER, _GAP = 680, 1000, 780, 270, 60
_PAPERS = 9999
_Role = QDialogButtonBox.ButtonRole


class PaperDialog(FormDialog):
    """A subclass adds its rows, and defines the last two methods."""

    def __init__(self, parent: QWidget, settings: Settings, title: str, file_name: str) -> None:
        """`file_name` is suggested, with the paper's number after it."""
        super().__init__(parent, title, Standard.Close)
        self._settings, self._file_name = settings, file_name
        self.number = QSpinBox(minimum=1, maximum=_PAPERS, value=randrange(_PAPERS) + 1)
        self.message = plain_label(
            tr("The same number gives the same paper. The answer key is saved beside it.")
        )
        self.message.setMinimumWidth(380)
        self.save = self.buttons.addButton(tr("Save as PDF…"), _Role.AcceptRole)
        self.preview = button(tr("Preview"), self._show_preview)
        self.buttons.addButton(self.preview, _Role.ActionRole)
        # The papers are printed from there.
        self._saved_in = QUrl()
        self.folder = button(
            tr("Open the folder"), lambda: QDesktopServices.openUrl(self._saved_in)
        )
        self.folder.hide()
        self.form.addRow(row(Grow(self.message), self.folder))
        self.form.addRow(tr("Paper number:"), self.number)

    def accept(self) -> None:
        """It stays open, to say where the paper was saved."""
        name = f"{self._file_name}-{self.number.value()}.pdf"
        save_dialog(self, self._settings, self.windowTitle(), self._save_as, name).open()

    def tell(self, text: str) -> None:
        say(self.message, text)
        self._area.ensureVisible(0, 0)

    def _save_as(self, path: Path) -> None:
        with reporting(self.tell), suppress(CancelledError):
            both = self._paper_and_key()
            self.tell(pages.save_with_key(lambda is_key: both[is_key].pdf(), path))
            self._saved_in = QUrl.fromLocalFile(path.parent)
            self.folder.show()

    def _show_preview(self) -> None:
        with reporting(self.tell), suppress(CancelledError):
            Preview(self, *self._paper_and_key()).open()

    def _paper_and_key(self) -> list[Document]:
        letters = self._settings.current.letters
        questions = [replace(question, letters=letters) for question in self._questions()]
        return [self._document(questions, is_key) for is_key in (False, True)]

    def _document(self, questions: list[Question], is_key: bool) -> Document:
        (title, *facts), blocks = self._contents(questions, is_key)
        title = tr("Answers: {title}", title=title) if is_key else title
        # On every page of both, so that a sheet always finds its key.
        number = tr("Paper {number}", number=self.number.value())

        def head(page: int, count: int) -> Block:
            note = [number, *facts, tr("Page {page} of {pages}", page=page, pages=count)]
            return pages.paper_head(title, " · ".join(note), is_key=is_key)

        return Document(title, [blocks], head)

    def _questions(self) -> list[Question]:
        """The same ones for the same number and choices. It may raise CancelledError."""
        raise NotImplementedError

    def _contents(self, questions: list[Question], is_key: bool) -> tuple[list[str], list[Block]]:
        """The title with the facts that stand below it, and then the body."""
        raise NotImplementedError


class Preview(Dialog):
    """Documents side by side, as they will print."""

    def __init__(self, parent: QWidget, *documents: Document) -> None:
        super().__init__(parent, tr("Preview"))
        # Qt keeps neither alive.
        self._documents, self._printers = documents, [QPrinter() for _ in documents]
        self.views = [QPrintPreviewWidget(printer) for printer in self._printers]
        for printer, view, document in zip(self._printers, self.views, documents, strict=True):
            printer.setPageMargins(pages.MARGINS, QPageLayout.Unit.Millimeter)
            view.setAccessibleName(document.title)
            view.paintRequested.connect(document.print_on)
            view.fitToWidth()
        column_in(self, Grow(row(*self.views)), dialog_buttons(self), margin=STYLED)
        self.resize(self.screen().availableSize() * 0.9)


def question_block(question: Question, heading: str, is_key: bool, also: str = "") -> Block:
    """With room for the answer, or with the answer. `also` is a last line."""
    printed, small = question.printed, 0.75 * LETTERS
    options = () if question.has_board else question.choices[0].options
    answers = question.key if is_key else [f"◯  {option}" for option in options]
    words = [
        Paragraph(heading, 0.85 * LETTERS, bold=True),
        Paragraph(question.source_line, small),
        *(Paragraph(line, small if is_key else LETTERS) for line in printed.facts.splitlines()),
        Paragraph(printed.prompt, LETTERS, bold=True),
        *(Paragraph(line, LETTERS) for line in (*answers, also)),
    ]
    if not question.has_board:
        return Stack([Text(words), Space(_GAP)])
    board: Block = Diagram(_BOARD, question.explanation.picture if is_key else printed.picture)
    if is_key and question.explanation.game:
        board = Stack([board, pages.Line(50, tr("After the decision"), small)])
    room = max(_ROOM, Text(words).height(_WORDS) + (0 if is_key else _ANSWER))
    cells = pages.Row([(_BOARD, board), _GAP, (_WORDS, Text(words, room, is_ruled=not is_key))])
    return Stack([cells, Space(_GAP)])
