"""The seminars: one is chosen, and its lessons are put in order. Every change is saved."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QMenu, QWidget

from touchmove.i18n import InputError, tr
from touchmove.lessons.keeping import KeptFile, packed, relinked
from touchmove.lessons.lesson import LONGEST_TITLE, SUFFIX, Lesson
from touchmove.lessons.library import Library, load_library
from touchmove.lessons.seminar import (
    MOST_LESSONS,
    Item,
    Seminar,
    load_seminars,
    read_seminar,
    seminar_bytes,
    seminar_folder,
)
from touchmove.lessons.toml_text import without
from touchmove.places.lessons.editing import Autosave, Field, NotesBox
from touchmove.places.lessons.exports import export
from touchmove.widgets import look
from touchmove.widgets.controls import Card, button, menu_button
from touchmove.widgets.dialogs import FormDialog, Standard, may_discard
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import Grow, fill, row
from touchmove.widgets.lists import narrow_drop_down, wrap_rows
from touchmove.widgets.slides.page import Page, ask_to_delete, move_buttons
from touchmove.widgets.slides.slideshow import Showing

_INDEX = Qt.ItemDataRole.UserRole
_LAST_CHOSEN = "seminar"


class TitleDialog(FormDialog):
    def __init__(self, parent: QWidget, seminar: Seminar) -> None:
        buttons = Standard.Ok | Standard.Cancel
        super().__init__(parent, tr("Title slide"), buttons, width=look.px(460))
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


class SeminarPanel(Card):
    presenting = Signal(Showing)
    # With the id of a lesson that was clicked.
    chose = Signal(str)

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page, self._library = page, Library(())
        self.seminar = Seminar(tr("My seminar"))
        self.faults: list[str] = []
        self.autosave = Autosave(page, KeptFile(seminar_folder()), self._write)
        self.names = narrow_drop_down(tr("Seminar"), 8)
        self.empty = plain_label(tr("Choose a lesson, and press Add to the seminar."), quiet=True)
        self.empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.order = QListWidget()
        wrap_rows(self.order, tr("The seminar’s lessons"))
        self.order.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.notes = NotesBox(page.tell)
        self.up, self.down = move_buttons(self._move)
        self.remove = button(tr("Remove"), self._remove)
        self.present = button(tr("Present the seminar"), lambda: self._present(0))
        menu = QMenu(self)
        self._exports = [
            menu.addAction(tr("A PDF handout…"), lambda: self._export(".pdf")),
            menu.addAction(tr("PowerPoint slides…"), lambda: self._export(".pptx")),
            menu.addAction(tr("A seminar file to send…"), lambda: self._export(SUFFIX)),
        ]
        menu.addSeparator()
        self._deletion = menu.addAction(tr("Delete the seminar…"), self._delete)

        new = button(tr("New…"), self._ask_for_new)
        title = button(tr("Title slide…"), lambda: self._ask_title(self.seminar, self._change))
        fill(
            self.column,
            row(plain_label(tr("Seminar"), role="heading"), None, new),
            self.names,
            Grow(self.order),
            Grow(self.empty),
            row(self.up, self.down, self.remove),
            self.notes,
            row(title, menu_button(tr("More"), menu)),
            self.present,
        )
        self.names.activated.connect(self._on_name)
        self.order.currentRowChanged.connect(self._refresh)
        self.order.clicked.connect(self._on_clicked)
        self.order.itemDoubleClicked.connect(lambda: self._present(self.order.currentRow() + 1))
        self.order.model().rowsMoved.connect(self._on_dragged)
        self.notes.edited.connect(self._on_notes)
        self.autosave.abandoned.connect(lambda: self.reload(self._library))

    def reload(self, library: Library, path: Path | None = None) -> None:
        """Open that seminar, or the last one chosen. Changes that are not yet saved stay."""
        self._library = library
        if not self.autosave.is_due:
            seminars, self.faults = load_seminars()
            last = self._page.settings.recall(_LAST_CHOSEN, "")
            path = path or next((each for each in seminars if each.name == last), None)
            self._open(path or next(iter(seminars), None), seminars)
        self._list(self.order.currentRow())

    def add(self, lesson: Lesson) -> None:
        items = self.seminar.items
        if len(items) < MOST_LESSONS:
            self._set_items([*items, Item(lesson.id, identity=lesson.identity)], len(items))
        else:
            self._page.tell(tr("A seminar may have at most {most} lessons.", most=MOST_LESSONS))

    def may_leave(self) -> bool:
        return self.autosave.may_leave(self.seminar.title)

    def _open(self, path: Path | None, seminars: dict[Path, Seminar]) -> None:
        self.autosave.file, self.seminar = KeptFile(seminar_folder()), Seminar(tr("My seminar"))
        # A file that has just become unreadable is left alone.
        with suppress(InputError):
            if path:
                file = KeptFile(seminar_folder(), path)
                self.seminar, self.autosave.file = read_seminar(path), file
        self._list_names(seminars)

    def _write(self) -> None:
        if (linked := relinked(self.seminar, self._library)) != self.seminar:
            self.seminar, self._library = linked, load_library()
        self.autosave.file.write(seminar_bytes(self.seminar), self.seminar.title)
        self._list_names(load_seminars()[0])

    def _list_names(self, seminars: dict[Path, Seminar]) -> None:
        chosen = self.autosave.file.path
        self.names.clear()
        titles = [seminar.title for seminar in seminars.values()]
        for path, title in zip(seminars, titles, strict=True):
            # Two of one name, as after "Keep both", are told apart by their files.
            self.names.addItem(title if titles.count(title) == 1 else path.stem, str(path))
        if chosen in seminars:
            self.names.setCurrentIndex(list(seminars).index(chosen))
            self._page.settings.remember(_LAST_CHOSEN, chosen.name)
        else:
            self.names.insertItem(0, self.seminar.title, "")
            self.names.setCurrentIndex(0)

    def _list(self, row: int) -> None:
        self.order.clear()
        for index, item in enumerate(self.seminar.items):
            lesson = item.lesson(self._library)
            text = lesson.shown_title if lesson else tr("Missing: {file}", file=item.lesson_id)
            QListWidgetItem(text, self.order).setData(_INDEX, index)
        self.order.setCurrentRow(max(0, min(row, self.order.count() - 1)))
        self._refresh()

    def _refresh(self) -> None:
        row, items = self.order.currentRow(), self.seminar.items
        for widget in self.order, self.up, self.down, self.remove, self.notes:
            widget.setVisible(bool(items))
        self.empty.setVisible(not items)
        self.up.setEnabled(row > 0)
        self.down.setEnabled(row < len(items) - 1)
        self.notes.show_notes(items[row].notes if 0 <= row < len(items) else "")
        has_lessons = bool(self.seminar.lessons(self._library))
        self.present.setVisible(has_lessons)
        for action in self._exports:
            action.setEnabled(has_lessons)
        self._deletion.setEnabled(self.autosave.file.path is not None)

    def _change(self, seminar: Seminar, row: int = 0) -> None:
        self.seminar, self.autosave.is_due = seminar, True
        self.autosave.save()
        self._list(row)

    def _set_items(self, items: Sequence[Item], row: int) -> None:
        self._change(replace(self.seminar, items=tuple(items)), row)

    def _move(self, by: int) -> None:
        items, row = list(self.seminar.items), self.order.currentRow()
        items.insert(row + by, items.pop(row))
        self._set_items(items, row + by)

    def _remove(self) -> None:
        row = self.order.currentRow()
        question = tr("Remove this lesson, and your notes on it?")
        gone = self.seminar.items[row]
        if not (gone.notes or gone.layout.comments) or may_discard(self, question, tr("Remove")):
            layout, items = without(self.seminar.layout, self.seminar.items, row)
            self._change(replace(self.seminar, layout=layout, items=items), row)

    def _on_clicked(self) -> None:
        if lesson := self.seminar.items[self.order.currentRow()].lesson(self._library):
            self.chose.emit(lesson.id)

    def _on_dragged(self) -> None:
        order = [self.order.item(row).data(_INDEX) for row in range(self.order.count())]
        items, row = [self.seminar.items[index] for index in order], self.order.currentRow()
        # Qt is still moving the row, so the list cannot be filled again yet.
        QTimer.singleShot(0, self, lambda: self._set_items(items, row))

    def _on_notes(self, notes: str) -> None:
        items, row = list(self.seminar.items), self.order.currentRow()
        items[row] = replace(items[row], notes=notes)
        self.seminar = replace(self.seminar, items=tuple(items))
        self.autosave.soon()

    def _on_name(self) -> None:
        path = self.names.currentData()
        if self.may_leave():
            self._open(Path(path) if path else None, load_seminars()[0])
            self._list(0)
        else:
            self._list_names(load_seminars()[0])

    def _ask_for_new(self) -> None:
        def begin(seminar: Seminar) -> None:
            self.autosave.file = KeptFile(seminar_folder())
            self._change(seminar)

        if self.may_leave():
            self._ask_title(Seminar(tr("My seminar"), lecturer=self.seminar.lecturer), begin)

    def _ask_title(self, seminar: Seminar, then: Callable[[Seminar], None]) -> None:
        dialog = TitleDialog(self, seminar)
        dialog.accepted.connect(lambda: then(dialog.seminar))
        dialog.open()

    def _present(self, count: int) -> None:
        """From the last of the first `count` rows, or from the title slide before them all."""
        seminar, library = self.seminar, self._library
        so_far = replace(seminar, items=seminar.items[:count]).lessons(library)
        if lessons := seminar.lessons(library):
            self.presenting.emit(Showing(lessons, seminar, len(so_far) - 1))

    def _export(self, suffix: str) -> None:
        seminar = packed(self.seminar, self._library)
        export(self._page, suffix, seminar.lessons(self._library), seminar)

    def _delete(self) -> None:
        def forget() -> None:
            self.autosave.is_due = False
            self.reload(self._library)

        if path := self.autosave.file.path:
            ask_to_delete(self._page, self.seminar.title, path, forget)
