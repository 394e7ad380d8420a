"""The rows of New Game that say how a tournament game is run."""

from typing import Any

from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QSpinBox

from touchmove.i18n import tr
from touchmove.laws import NEVER, Pace, Regulations, TimeControl
from touchmove.window.play.opponent_fields import select

_BANS = 20, 30, 40


class RegulationFields:
    """A row is shown, and counts, only where the Laws give it a meaning."""

    def __init__(self, form: QFormLayout, last: dict[str, Any]) -> None:
        self._form = form
        self._shown: list[object] = []
        self.arbiter = QComboBox()
        self.arbiter.addItem(tr("Away: you must call him"), False)
        self.arbiter.addItem(tr("At the board: he steps in when a rule is broken"), True)
        self.supervised = QCheckBox(tr("Supervised: the rules of slow games apply (A.4, B.2)"))
        self.quickplay = QCheckBox(tr("Guidelines III: claims in the last two minutes"))
        self.draws = QComboBox()
        self.draws.addItem(tr("At any time"), 0)
        for move in _BANS:
            self.draws.addItem(tr("Not before move {number}", number=move), move)
        self.draws.addItem(tr("Never"), NEVER)
        self.default_time = QSpinBox(maximum=60)
        form.addRow(tr("Arbiter:"), self.arbiter)
        form.addRow("", self.supervised)
        form.addRow("", self.quickplay)
        form.addRow(tr("Agreed draws:"), self.draws)
        form.addRow(tr("Minutes late allowed:"), self.default_time)
        if isinstance(minutes := last.get("default_time"), int):
            self.default_time.setValue(min(max(minutes, 0), 60))
        select(self.arbiter, last.get("watched") is True)
        select(self.draws, last.get("no_draw_before"))
        self.supervised.setChecked(last.get("supervised") is True)
        self.quickplay.setChecked(last.get("quickplay") is True)

    def show_for(self, control: TimeControl | None, *, tournament: bool) -> None:
        pace = control.pace if control else Pace.CLASSICAL
        wanted = {
            self.arbiter: True,
            self.supervised: pace is not Pace.CLASSICAL,
            self.quickplay: control is not None and control.has_quickplay_finish,
            self.draws: True,
            self.default_time: control is not None,
        }
        self._shown = [field for field, applies in wanted.items() if tournament and applies]
        for field in wanted:
            self._form.setRowVisible(field, field in self._shown)

    @property
    def watched(self) -> bool:
        return self.arbiter not in self._shown or bool(self.arbiter.currentData())

    def regulations(self) -> Regulations:
        return Regulations(
            supervised=self.supervised in self._shown and self.supervised.isChecked(),
            quickplay=self.quickplay in self._shown and self.quickplay.isChecked(),
            no_draw_before=self.draws.currentData() if self.draws in self._shown else 0,
            default_time=60 * self.default_time.value() if self.default_time in self._shown else 0,
        )

    def choices(self) -> dict[str, Any]:
        return {
            "watched": self.arbiter.currentData(),
            "supervised": self.supervised.isChecked(),
            "quickplay": self.quickplay.isChecked(),
            "no_draw_before": self.draws.currentData(),
            "default_time": self.default_time.value(),
        }
