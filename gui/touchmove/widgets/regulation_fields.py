"""The rows of a dialog that set the regulations, made from their table."""

from collections.abc import Callable, Container, Mapping
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QComboBox, QSpinBox

from touchmove.files.regulation_table import FormRow, Regulation, regulation_table
from touchmove.laws import Regulations
from touchmove.widgets.lists import drop_down


class _Field:
    """One regulation's widget. Its `entry` is what the user sees, so a time is in minutes."""

    def __init__(self, regulation: Regulation, row: FormRow) -> None:
        self._usual, self._ticked = regulation.usual, row.ticked
        self._unit = 60 if regulation.is_time else 1
        self.widget: QCheckBox | QComboBox | QSpinBox
        self.label = row.label
        if regulation.is_switch or row.ticked is not None:
            self.widget, self.label = QCheckBox(row.label), ""
        elif row.choices:
            self.widget = drop_down({n // self._unit: words for n, words in row.choices.items()})
        else:
            self.widget = QSpinBox()
            self.widget.setSpecialValueText(row.zero)
            most = row.most or regulation.most
            self.widget.setRange(regulation.least // self._unit, most // self._unit)
        self.enter(self.entry_for(regulation.usual))

    @property
    def entry(self) -> int:
        if isinstance(self.widget, QCheckBox):
            return self.widget.isChecked()
        if isinstance(self.widget, QComboBox):
            return int(self.widget.currentData())
        return self.widget.value()

    def enter(self, entry: object) -> None:
        """It may come from the settings, so nonsense is passed over."""
        if isinstance(self.widget, QCheckBox):
            self.widget.setChecked(entry is True)
        elif isinstance(self.widget, QComboBox):
            self.widget.setCurrentIndex(max(0, self.widget.findData(entry)))
        elif isinstance(entry, int):
            self.widget.setValue(min(max(entry, 0), self.widget.maximum()))

    def entry_for(self, value: int) -> int:
        if self._ticked is not None:
            return value == self._ticked
        return value if isinstance(value, bool) else value // self._unit

    def value(self, old: int) -> int:
        """What only a file can say is kept from `old`: odd seconds, or a number with no tick."""
        if self._ticked is None:
            return self.entry if self._unit == 1 else self.entry * self._unit + old % self._unit
        if self.entry:
            return self._ticked
        return self._usual if old == self._ticked else old


class RegulationFields:
    def __init__(self, row_of: Callable[[Regulation], FormRow | None]) -> None:
        self._fields = {
            each.key: _Field(each, row) for each in regulation_table() if (row := row_of(each))
        }
        self.widgets = {key: field.widget for key, field in self._fields.items()}
        # For the dialog to lay out. A tick box has no label but its own text.
        self.rows = [(field.label, field.widget) for field in self._fields.values()]

    def entries(self) -> dict[str, int]:
        """What each row holds, for `enter` to put back another time."""
        return {key: field.entry for key, field in self._fields.items()}

    def enter(self, entries: Mapping[str, object]) -> None:
        for key in self._fields.keys() & entries.keys():
            self._fields[key].enter(entries[key])

    def show(self, regulations: Regulations) -> None:
        for key, field in self._fields.items():
            field.enter(field.entry_for(getattr(regulations, key)))

    def applied_to(self, old: Regulations, *, but: Container[str] = ()) -> Regulations:
        changes: dict[str, Any] = {
            key: field.value(getattr(old, key))
            for key, field in self._fields.items()
            if key not in but
        }
        return replace(old, **changes)
