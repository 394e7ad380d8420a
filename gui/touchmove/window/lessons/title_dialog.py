"""A seminar's title slide: its name, its lecturer, the date, and the notes for it."""

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFormLayout, QWidget

from touchmove.i18n import tr
from touchmove.teach.lesson import LONGEST_TITLE
from touchmove.teach.seminar import Seminar
from touchmove.window import look
from touchmove.window.lessons.text_fields import Field, NotesBox
from touchmove.window.widgets.dialogs import Standard, dialog_buttons
from touchmove.window.widgets.labels import plain_label


class TitleDialog(QDialog):
    def __init__(self, parent: QWidget, seminar: Seminar) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Title slide"))
        self.setMinimumWidth(look.px(460))
        self._seminar = seminar
        self.fault = plain_label(bold=True)
        self.fault.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self.notes = NotesBox(self.fault.setText)
        self.notes.edited.connect(self.fault.clear)
        self.notes.show_notes(seminar.notes)
        form = QFormLayout(self)
        self.title = self._field(form, tr("Title"), seminar.title)
        self.lecturer = self._field(form, tr("Lecturer"), seminar.lecturer)
        self.date = self._field(form, tr("Place and date"), seminar.date)
        self.title.selectAll()
        form.addRow(self.notes)
        form.addRow(self.fault)
        form.addRow(dialog_buttons(self, Standard.Ok | Standard.Cancel))

    @property
    def seminar(self) -> Seminar:
        return replace(
            self._seminar,
            title=self.title.text().strip() or self._seminar.title,
            lecturer=self.lecturer.text().strip(),
            date=self.date.text().strip(),
            notes=self.notes.toPlainText().strip(),
        )

    def _field(self, form: QFormLayout, name: str, text: str) -> Field:
        field = Field(name, LONGEST_TITLE, self.fault.setText)
        field.setPlaceholderText("")
        field.setText(text)
        field.textEdited.connect(self.fault.clear)
        form.addRow(name, field)
        return field
