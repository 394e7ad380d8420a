"""The seminars: one is chosen, and its lessons are put in order. Every change is saved."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QMenu, QWidget

from touchmove.i18n import InputError, tr
from touchmove.lessons import seminar as seminars
from touchmove.lessons.keeping import KeptFile, packed, relinked
from touchmove.lessons.lesson import SUFFIX, Lesson
from touchmove.lessons.library import Library
from touchmove.lessons.seminar import MOST_LESSONS, Item, Seminar
from touchmove.lessons.toml_text import comments, without
from touchmove.places.lessons.editing import Autosave, NotesBox, WordsDialog, ask_to_delete
from touchmove.places.lessons.exports import export
from touchmove.widgets.controls import Card, button, menu_button, sign_button
from touchmove.widgets.dialogs import may_discard
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import Grow, fill, row
from touchmove.widgets.lists import narrow_drop_down, wrap_rows
from touchmove.widgets.slides.page import Page

# With lessons, and perhaps the index of the one to begin from.
Present = Callable[..., object]
_ID = Qt.ItemDataRole.UserRole
_LAST_CHOSEN = "seminar"


class TitleDialog(WordsDialog):
    def __init__(self, parent: QWidget, seminar: Seminar) -> None:
        super().__init__(parent, tr("Title slide"))
        self._seminar = seminar
        self.title = self.add_field(tr("Title"), seminar.title)
        self.title.selectAll()
        self.lecturer = self.add_field(tr("Lecturer"), seminar.lecturer)
        self.date = self.add_field(tr("Place and date"), seminar.date)
        self.notes = NotesBox(self.fault.setText)
        self.notes.show_notes(seminar.notes)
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


class SeminarPanel(Card):
    def __init__(
        self, page: Page, library: Library, present: Present, choose: Callable[[str], None]
    ) -> None:
        """`choose` is given the id of a lesson that was clicked."""
        super().__init__()
        self._page, self._library, self._present_from = page, library, present
        self.seminar, self._titles = Seminar(tr("My seminar")), dict[Path, str]()
        self.file = KeptFile(seminars.seminar_folder())
        self.autosave = Autosave(page, self.file, self._write)
        self.names = narrow_drop_down(tr("Seminar"), 8)
        self.names.setPlaceholderText(self.seminar.title)
        self.empty = plain_label(tr("Choose a lesson, and press Add to the seminar."), quiet=True)
        self.empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.order = QListWidget()
        wrap_rows(self.order, tr("The seminar’s lessons"))
        self.notes = NotesBox(page.tell)
        self.notes.setMinimumHeight(2 * self.fontMetrics().height())  # The list needs the room.
        self.up = sign_button("↑", tr("Move up"), partial(self._move, -1))
        self.down = sign_button("↓", tr("Move down"), partial(self._move, 1))
        self.remove = button(tr("Remove"), self._remove)
        self.present = button(tr("Present the seminar"), lambda: self._present(0))
        menu = QMenu(self)
        menu.addAction(tr("A PDF handout…"), partial(self._export, ".pdf"))
        menu.addAction(tr("PowerPoint slides…"), partial(self._export, ".pptx"))
        menu.addAction(tr("A seminar file to send…"), partial(self._export, SUFFIX))
        menu.addSeparator()
        menu.addAction(tr("Delete the seminar…"), self._delete)
        self.more = menu_button(tr("More"), menu)

        new = button(tr("New…"), partial(self._ask_title, is_new=True))
        title = button(tr("Title slide…"), self._ask_title)
        fill(self.column, row(plain_label(tr("Seminar"), role="heading"), None, new), self.names)
        fill(self.column, Grow(self.order, 3), Grow(self.empty))
        fill(self.column, row(self.up, self.down, self.remove), Grow(self.notes))
        fill(self.column, row(title, self.more), self.present)
        self.names.activated.connect(self._on_name)
        self.order.currentRowChanged.connect(self._on_row)
        self.order.clicked.connect(lambda: choose(self.order.currentItem().data(_ID)))
        self.order.doubleClicked.connect(lambda at: self._present(at.row() + 1))
        self.notes.edited.connect(self._on_notes)
        self.autosave.abandoned.connect(self.reload)

    def reload(self, path: Path | None = None) -> None:
        """Open that seminar, or the last one chosen. Changes that are not yet saved stay."""
        if not self.autosave.is_due:
            found, faults = seminars.load_seminars()
            self._titles = {each: seminar.title for each, seminar in found.items()}
            last = self._page.settings.recall(_LAST_CHOSEN, "")
            path = path or min(found, key=lambda each: each.name != last, default=None)
            self.seminar = Seminar(tr("My seminar"))
            self.file.use(path)
            try:
                self.seminar = seminars.read_seminar(path) if path else self.seminar
            except InputError:
                # A file that has just become unreadable is left alone.
                self.file.use(None)
            if faults:
                self._page.tell("\n".join(faults[:3]))
        self._list(self.order.currentRow())

    def add(self, lesson: Lesson) -> None:
        items = self.seminar.items
        if len(items) < MOST_LESSONS:
            self._set_items([*items, Item(lesson.id, identity=lesson.identity)], len(items))
        else:
            self._page.tell(tr("A seminar may have at most {most} lessons.", most=MOST_LESSONS))

    def may_leave(self) -> bool:
        return self.autosave.may_leave(self.seminar.title)

    def _write(self) -> None:
        if (linked := relinked(self.seminar, self._library)) != self.seminar:
            self.seminar = linked
            self._library.refresh()
        path = self.file.write(seminars.seminar_bytes(self.seminar), self.seminar.title)
        self._titles = dict(sorted({**self._titles, path: self.seminar.title}.items()))
        self._list_names()

    def _list_names(self) -> None:
        self.names.clear()
        titles = list(self._titles.values())
        for path, title in self._titles.items():
            # Two of one name, as after "Keep both", are told apart by their files.
            self.names.addItem(title if titles.count(title) == 1 else path.stem, str(path))
        self.names.setCurrentIndex(self.names.findData(str(self.file.path)))
        if self.file.path:
            self._page.settings.remember(_LAST_CHOSEN, self.file.path.name)

    def _list(self, row: int) -> None:
        found = [item.carried or item.entry(self._library) for item in self.seminar.items]
        self.order.clear()
        for item, lesson in zip(self.seminar.items, found, strict=True):
            missing = tr("Missing: {file}", file=item.lesson_id)
            listed = QListWidgetItem(lesson.shown_title if lesson else missing, self.order)
            listed.setData(_ID, lesson.id if lesson else "")
        self.order.setCurrentRow(max(0, min(row, len(found) - 1)))
        for widget in self.order, self.up, self.down, self.remove, self.notes:
            widget.setVisible(bool(found))
        self.empty.setVisible(not found)
        self.present.setVisible(any(found))
        self.more.setVisible(bool(found or self.file.path))
        self._list_names()

    def _on_row(self, row: int) -> None:
        items = self.seminar.items
        self.up.setEnabled(row > 0)
        self.down.setEnabled(row < len(items) - 1)
        self.notes.show_notes(items[row].notes if 0 <= row < len(items) else "")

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
        row, question = self.order.currentRow(), tr("Remove this lesson, and your notes on it?")
        gone = self.seminar.items[row]
        remarks = comments(gone.layout.apart + gone.layout.heading + gone.layout.body)
        if not (gone.notes or remarks) or may_discard(self, question, tr("Remove")):
            layout, items = without(self.seminar.layout, self.seminar.items, row)
            self._change(replace(self.seminar, layout=layout, items=items), row)

    def _on_notes(self, notes: str) -> None:
        items, row = list(self.seminar.items), self.order.currentRow()
        items[row] = replace(items[row], notes=notes)
        self.seminar = replace(self.seminar, items=tuple(items))
        self.autosave.soon()

    def _on_name(self) -> None:
        path = Path(self.names.currentData())
        self.reload(path if self.may_leave() else None)

    def _ask_title(self, *, is_new: bool = False) -> None:
        def use() -> None:
            if is_new:
                self.file.use(None)
            self._change(dialog.seminar)

        if is_new and not self.may_leave():
            return
        new = Seminar(tr("My seminar"), lecturer=self.seminar.lecturer)
        dialog = TitleDialog(self, new if is_new else self.seminar)
        dialog.accepted.connect(use)
        dialog.open()

    def _present(self, count: int) -> None:
        """From the last of the first `count` rows, or from the title slide before them all."""
        seminar, library = self.seminar, self._library
        library.refresh()
        # A faulty lesson is left out, and that is told now, not in the middle of the talk.
        entries = (item.entry(library) for item in seminar.items)
        faults = [entry.fault(played=True) if entry else "" for entry in entries]
        sound = tuple(item for item, bad in zip(seminar.items, faults, strict=True) if not bad)
        so_far = replace(seminar, items=sound[: faults[:count].count("")]).lessons(library)
        lessons = replace(seminar, items=sound).lessons(library)
        self._present_from([seminar.title_slide, *lessons], len(so_far))
        self._page.tell("\n".join([fault for fault in faults if fault][:3]))

    def _export(self, suffix: str) -> None:
        with self._page.app.reporting():
            seminar = packed(self.seminar, self._library)
            lessons = [seminar.title_slide, *seminar.lessons(self._library)]
            export(self._page, suffix, lessons, seminar)

    def _delete(self) -> None:
        def forget() -> None:
            self.autosave.forget()
            self.reload()

        if path := self.file.path:
            ask_to_delete(self._page, self.seminar.title, path, forget)
