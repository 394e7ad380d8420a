"""The settings page: the language, the look, and how the board behaves."""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import asdict
from PySide6.QtWidgets import QAbstractButton, QCheckBox

from touchmove import i18n
from touchmove.board.themes import theme_names
from touchmove.files.alphabets import alphabet_names
from touchmove.i18n import tr, trc
from touchmove.widgets import look
from touchmove.widgets.app import App, Place
from touchmove.widgets.controls import Card, Choices
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import fill, row
from touchmove.widgets.lists import drop_down
from touchmove.widgets.pages import ColumnPage


class SettingsPlace(Place):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        # By the name of the preference, and the value that the button stands for.
        self.buttons: dict[tuple[str, object], QAbstractButton] = {}
        # Someone who cannot read the current language must still find the way out.
        language = tr("Language") + ("" if i18n.language() == "en" else " (Language)")
        schemes = {
            "system": trc("light or dark", "As the system"),
            "light": trc("light or dark", "Light"),
            "dark": trc("light or dark", "Dark"),
        }
        switches = (
            self._switch(tr("Coordinates"), "coordinates"),
            self._switch(tr("Animation"), "animation"),
            self._switch(tr("Sound"), "sound"),
        )
        appearance = Card()
        fill(
            appearance.column,
            self._choices(language, "language", i18n.LANGUAGES),
            self._choices(tr("Light or dark"), "scheme", schemes),
            self._choices(tr("Board colours"), "theme", theme_names()),
            row(*switches, None, spacing=look.px(24)),
        )

        castling = Card(tr("Castling"))
        fill(
            castling.column,
            self._switch(tr("Finish castling and en passant for me"), "finish_moves"),
            self._switch(tr("Allow castling rook first (not the FIDE rule)"), "rook_first"),
        )

        self.letters = drop_down({"": tr("Automatic"), **alphabet_names()})
        self.letters.setAccessibleName(tr("Piece letters"))
        self.letters.activated.connect(lambda: self._choose("letters", self.letters.currentData()))
        notation = tr("Scoresheet notation ({example})", example="0-0")
        writing = Card(tr("Writing moves"))
        fill(
            writing.column,
            self._switch(notation, "scoresheet_notation"),
            row(plain_label(tr("Piece letters"), wrap=False), self.letters, None),
        )

        page = ColumnPage(trc("place", "Settings"), width=760)
        fill(page.column, appearance, castling, writing, None)
        self.set_home(page)
        app.settings.changed.connect(self._refresh)
        self._refresh()

    def _choices(self, title: str, name: str, options: Mapping[str, str]) -> Choices:
        choices = Choices(title, options)
        choices.chosen.connect(partial(self._choose, name))
        self.buttons |= {(name, value): button for value, button in choices.buttons.items()}
        return choices

    def _switch(self, text: str, name: str) -> QCheckBox:
        self.buttons[name, True] = box = QCheckBox(text)
        box.clicked.connect(lambda: self._choose(name, box.isChecked()))
        return box

    def _choose(self, name: str, value: object) -> None:
        self.app.settings.update(**{name: value})

    def _refresh(self) -> None:
        current = asdict(self.app.settings.current)
        for (name, value), button in self.buttons.items():
            button.setChecked(current[name] == value)
        self.letters.setCurrentIndex(max(0, self.letters.findData(current["letters"])))
