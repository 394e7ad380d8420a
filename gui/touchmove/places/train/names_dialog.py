"""Adding a whole class from a list of names."""

from PySide6.QtWidgets import QCheckBox, QComboBox, QListWidget, QTextEdit, QWidget

from touchmove.files.characters import excerpt
from touchmove.i18n import InputError, isolate, tr, trn
from touchmove.players.names import enrolment, read_names
from touchmove.players.store import spelling, the_players, tidy_name
from touchmove.widgets import look
from touchmove.widgets.dialogs import FormDialog, Standard
from touchmove.widgets.labels import literal, plain_label, show_or_hide
from touchmove.widgets.layout import WrappingRow, column, refill, row
from touchmove.widgets.lists import wrap_rows


def class_name(typed: str) -> str:
    """As it is spelt already, if there is such a class. Raises InputError."""
    name = tidy_name(typed)
    return next((each for each in the_players().groups if spelling(each) == spelling(name)), name)


class NamesDialog(FormDialog):
    def __init__(self, parent: QWidget, group: str) -> None:
        super().__init__(parent, tr("Add names"), Standard.Ok | Standard.Cancel, width=look.px(760))
        self.group = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        self.group.addItems(the_players().groups)
        self.group.setEditText(group)
        # It would turn a typed 5 into 5A.
        self.group.setCompleter(None)  # type: ignore[arg-type]
        typed, added = tr("Type one name on each line, or paste a list"), tr("What will be added")
        self.text = QTextEdit(acceptRichText=False, tabChangesFocus=True)
        self.text.setAccessibleName(typed)
        self.text.setLineWrapMode(QTextEdit.LineWrapMode.NoWrap)
        self.text.setMinimumHeight(look.px(260))
        self.preview, self.fault = QListWidget(), plain_label(tone="fault")
        wrap_rows(self.preview, added)
        self.columns: dict[int, QCheckBox] = {}
        self._boxes = WrappingRow(holder := QWidget())
        left = column(plain_label(typed, role="caption"), self.text)
        # Translators: a class of children.
        self.form.addRow(tr("Class:"), self.group)
        self.form.addRow(row(left, column(plain_label(added, role="caption"), self.preview)))
        self.form.addRow(tr("The names are in:"), holder)
        self.form.addRow(self.fault)
        self.text.textChanged.connect(self._read)
        self.group.editTextChanged.connect(self._show)
        self.text.setFocus()
        self._read()

    def accept(self) -> None:
        the_players().enrol(self._names, self.chosen_class)
        super().accept()

    def _read(self) -> None:
        try:
            self._list, self._list_fault = read_names(self.text.toPlainText()), ""
        except InputError as error:
            self._list, self._list_fault = read_names(""), str(error)
        self.columns = {i: QCheckBox(literal(excerpt(t))) for i, t in self._list.columns.items()}
        for index, box in self.columns.items():
            box.setChecked(index in self._list.likely)
            box.toggled.connect(self._show)
        refill(self._boxes, *self.columns.values())
        self.form.setRowVisible(2, len(self.columns) > 1)
        self._show()

    def _show(self) -> None:
        typed = self._list.names([i for i, box in self.columns.items() if box.isChecked()])
        try:
            self.chosen_class, fault = class_name(self.group.currentText()), self._list_fault
        except InputError as error:
            self.chosen_class, fault, typed = "", str(error), []
        show_or_hide(self.fault, fault)
        fates = enrolment(typed, self.chosen_class, the_players().listed.values())
        self.preview.clear()
        # Those with a note come first, or a long list would hide them.
        for each, (name, note) in sorted(zip(typed, fates, strict=True), key=lambda f: not f[1][1]):
            self.preview.addItem(f"{'✓' if name else '✗'} {isolate(each)}\n{note}".strip())
        self._names = [name for name, _ in fates if name]
        add = self.buttons.button(Standard.Ok)
        add.setText(trn("Add {n} player", "Add {n} players", len(self._names)))
        add.setEnabled(bool(self._names))
