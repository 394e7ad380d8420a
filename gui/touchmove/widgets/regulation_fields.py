"""The rows of a dialog that set the regulations, made from their table."""

from collections.abc import Callable, Container, Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QSpinBox, QWidget

from touchmove.files.regulation_table import FormRow, Regulation, regulation_table
from touchmove.laws import Regulations
from touchmove.widgets.lists import drop_down, select


class _Field:
    """One regulation's widget. Its `entry` is what the user sees, so a time is in minutes."""

    def __init__(self, regulation: Regulation, row: FormRow) -> None:
        self._usual, self._ticked = regulation.usual, row.ticked
        self._unit = 60 if regulation.is_time else 1
        self.label = row.label
        self.widget: QWidget
        self.entry: Callable[[], int]
        self.enter: Callable[[int], None]
        if regulation.is_switch or row.ticked is not None:
            self.widget = box = QCheckBox(row.label)
            self.label, self.entry = "", box.isChecked
            self.enter = lambda entry: box.setChecked(bool(entry))
        elif row.choices:
            self.widget = listing = drop_down({n // self._unit: t for n, t in row.choices.items()})
            self.entry, self.enter = listing.currentData, partial(select, listing)
        else:
            least, most = regulation.least, row.most or regulation.most
            self.widget = number = QSpinBox(minimum=least // self._unit, maximum=most // self._unit)
            number.setSpecialValueText(row.zero)
            self.entry, self.enter = number.value, number.setValue
        self.show(regulation.usual)

    def show(self, value: int) -> None:
        self.enter(value // self._unit if self._ticked is None else value == self._ticked)

    def value(self, old: int) -> int:
        """What only a file can say is kept from `old`: odd seconds, or a number with no tick."""
        if self._ticked is None:
            return self.entry() if self._unit == 1 else self.entry() * self._unit + old % self._unit
        if self.entry():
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
        return {key: field.entry() for key, field in self._fields.items()}

    def enter(self, entries: Mapping[str, object]) -> None:
        """They come from the settings, so nonsense is passed over."""
        for key, entry in entries.items():
            if key in self._fields and isinstance(entry, int) and 0 <= entry < 2**31:
                self._fields[key].enter(entry)

    def show(self, regulations: Regulations) -> None:
        for key, field in self._fields.items():
            field.show(getattr(regulations, key))

    def applied_to(self, old: Regulations, *, but: Container[str] = ()) -> Regulations:
        changes: dict[str, Any] = {
            key: field.value(getattr(old, key))
            for key, field in self._fields.items()
            if key not in but
        }
        return replace(old, **changes)
