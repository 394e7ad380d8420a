"""The settings page: the language, the look, and how the board behaves."""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import asdict
from PySide6.QtWidgets import QAbstractButton, QCheckBox, QComboBox, QVBoxLayout

from touchmove import i18n
from touchmove.board.themes import theme_names
from touchmove.files.alphabets import alphabet_names
from touchmove.i18n import tr, trc
from touchmove.widgets import look
from touchmove.widgets.app import App, Place
from touchmove.widgets.controls import Card, Choices
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import fill, row
from touchmove.widgets.pages import ColumnPage


class SettingsPlace(Place):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        # By the name of the preference, and the value that the button stands for.
        self.buttons: dict[tuple[str, object], QAbstractButton] = {}
        self.letters = QComboBox()
        self._page = ColumnPage(trc("place", "Settings"), width=760)
        self._add_look()
        self._add_play()
        self._add_notation()
        self._page.column.addStretch()
        self.set_home(self._page)
        app.settings.changed.connect(self._refresh)
        self._refresh()

    def _add_look(self) -> None:
        column = self._card()
        # Someone who cannot read the current language must still find the way out.
        title = tr("Language") + ("" if i18n.language() == "en" else " (Language)")
        self._add_choice(column, title, "language", i18n.LANGUAGES)
        schemes = {
            "system": trc("light or dark", "As the system"),
            "light": trc("light or dark", "Light"),
            "dark": trc("light or dark", "Dark"),
        }
        self._add_choice(column, tr("Light or dark"), "scheme", schemes)
        self._add_choice(column, tr("Board colours"), "theme", theme_names())
        switches = [
            self._switch(tr("Coordinates"), "coordinates"),
            self._switch(tr("Animation"), "animation"),
            self._switch(tr("Sound"), "sound"),
        ]
        column.addSpacing(look.px(4))
        column.addLayout(line := row(*switches, None))
        line.setSpacing(look.px(24))

    def _add_play(self) -> None:
        column = self._card(tr("Castling"))
        fill(
            column,
            self._switch(tr("Finish castling and en passant for me"), "finish_moves"),
            self._switch(tr("Allow castling rook first (not the FIDE rule)"), "rook_first"),
        )

    def _add_notation(self) -> None:
        column = self._card(tr("Writing moves"))
        text = tr("Scoresheet notation ({example})", example="0-0")
        column.addWidget(self._switch(text, "scoresheet_notation"))
        for code, name in {"": tr("Automatic"), **alphabet_names()}.items():
            self.letters.addItem(name, code)
        self.letters.setAccessibleName(tr("Piece letters"))
        self.letters.activated.connect(lambda: self._choose("letters", self.letters.currentData()))
        column.addLayout(row(plain_label(tr("Piece letters"), wrap=False), self.letters, None))

    def _card(self, caption: str = "") -> QVBoxLayout:
        card = Card(caption)
        self._page.column.addWidget(card)
        return card.column

    def _add_choice(
        self, column: QVBoxLayout, title: str, name: str, options: Mapping[str, str]
    ) -> None:
        choices = Choices(title, options)
        choices.chosen.connect(partial(self._choose, name))
        self.buttons |= {(name, value): button for value, button in choices.buttons.items()}
        column.addWidget(choices)

    def _switch(self, text: str, name: str) -> QCheckBox:
        self.buttons[name, True] = box = QCheckBox(text)
        box.clicked.connect(lambda: self._choose(name, box.isChecked()))
        return box

    def _choose(self, name: str, value: object) -> None:
        self.app.settings.update(**{name: value})
        if name == "language":
            self.app.language_chosen.emit()

    def _refresh(self) -> None:
        current = {**asdict(self.app.settings.current), "language": i18n.language()}
        for (name, value), button in self.buttons.items():
            button.setChecked(current[name] == value)
        self.letters.setCurrentIndex(max(0, self.letters.findData(current["letters"])))
