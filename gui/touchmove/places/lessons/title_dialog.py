"""A seminar's title slide: its name, its lecturer, the date, and the notes for it."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from touchmove.i18n import tr
from touchmove.places.lessons.text_fields import Field, NotesBox
from touchmove.teach.lesson import LONGEST_TITLE
from touchmove.teach.seminar import Seminar
from touchmove.widgets import look
from touchmove.widgets.dialogs import FormDialog, Standard
from touchmove.widgets.labels import plain_label


class TitleDialog(FormDialog):
    def __init__(self, parent: QWidget, seminar: Seminar) -> None:
        super().__init__(
            parent, tr("Title slide"), Standard.Ok | Standard.Cancel, width=look.px(460)
        )
        self._seminar = seminar
        self.fault = plain_label(bold=True)
        self.fault.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self.notes = NotesBox(self.fault.setText)
        self.notes.edited.connect(self.fault.clear)
        self.notes.show_notes(seminar.notes)
        self.title = self._field(tr("Title"), seminar.title)
        self.lecturer = self._field(tr("Lecturer"), seminar.lecturer)
        self.date = self._field(tr("Place and date"), seminar.date)
        self.title.selectAll()
        self.form.addRow(self.notes)
        self.form.addRow(self.fault)

    @property
    def seminar(self) -> Seminar:
        return replace(
            self._seminar,
            title=self.title.text().strip() or self._seminar.title,
            lecturer=self.lecturer.text().strip(),
            date=self.date.text().strip(),
            notes=self.notes.toPlainText().strip(),
        )

    def _field(self, name: str, text: str) -> Field:
        field = Field(name, LONGEST_TITLE, self.fault.setText)
        field.setPlaceholderText("")
        field.setText(text)
        field.textEdited.connect(self.fault.clear)
        self.form.addRow(name, field)
        return field
