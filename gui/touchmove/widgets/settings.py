"""The user's preferences, and what the window remembers between runs."""

from contextlib import suppress
from typing import Any, Literal, TypeVar

from msgspec import Struct, convert, field, to_builtins
from msgspec.structs import asdict
from PySide6.QtCore import QObject, Signal

from touchmove.board.themes import THEMES
from touchmove.i18n import LANGUAGES, system_language, tr
from touchmove.json_store import JsonStore
from touchmove.storage import data_folder

_T = TypeVar("_T")


class _SettingsFile(Struct):
    """Values are checked when they are used, so that a bad one does not cost the others."""

    # Only those that the user has set.
    preferences: dict[str, Any] = {}
    remembered: dict[str, Any] = {}


class Preferences(Struct, frozen=True, forbid_unknown_fields=True):
    # Always a key of LANGUAGES. It follows the system until the user picks one.
    language: str = field(default_factory=system_language)
    theme: str = "wood"
    scheme: Literal["system", "light", "dark"] = "system"
    animation: bool = True
    sound: bool = True
    # Whether the board finishes castling and en passant by itself.
    finish_moves: bool = False
    rook_first: bool = False
    # Whether moves are shown as on a FIDE scoresheet: 0-0 for O-O.
    scoresheet_notation: bool = False
    coordinates: bool = True
    first_lesson_offered: bool = False
    # The piece letters of typed moves and scoresheets: a key of ALPHABETS, or "" to guess.
    letters: str = ""
    # On a real board: a shorter stay on a square is a slide, and a shorter absence is noise.
    slide_ms: int = 1000
    noise_ms: int = 500

    def __post_init__(self) -> None:
        if self.language not in LANGUAGES or self.theme not in THEMES:
            raise ValueError(f"no such language or theme: {self.language}, {self.theme}")


class Settings(QObject):
    """The settings file. A disk that fails never raises: changes then last for this run."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        path = data_folder() / "settings.json"
        self._store = JsonStore(path, _SettingsFile(), version=1, indent=2)
        self.current = _decoded(self._store.content.preferences, Preferences())

    @property
    def problem(self) -> str:
        """Why the defaults are in use, or nothing. Worded late, once the language is set."""
        if self._store.set_aside:
            return tr(
                "Your settings could not be read, so the defaults are in use. "
                "The old file is kept as {path}",
                path=str(self._store.set_aside),
            )
        if self._store.read_error:
            return tr("Your settings could not be read, so the defaults are in use.")
        return ""

    def update(self, **changes: Any) -> None:
        """Change some preferences. Raises ValueError for a name or value that does not exist."""
        before, self.current = self.current, convert(asdict(self.current) | changes, Preferences)
        self._store.change(lambda file: file.preferences.update(changes))
        if self.current != before:
            self.changed.emit()

    def remember(self, key: str, value: object) -> None:
        """Keep a struct or a JSON value, such as the window's layout or a dialog's last choices."""
        plain = to_builtins(value)
        if self._store.content.remembered.get(key) != plain:
            self._store.change(lambda file: file.remembered.update({key: plain}))

    def recall(self, key: str, default: _T) -> _T:
        """What was remembered, as the type of the default, which stands in for what is unusable."""
        return _decoded(self._store.content.remembered.get(key), default)

    def save(self) -> bool:
        """Try the disk once more. Returns whether it has every change."""
        return self._store.save()


def _decoded(stored: object, default: _T) -> _T:
    """`stored` as the type of `default`. In a struct, each field falls back on its own."""
    value = default
    if isinstance(default, Struct) and isinstance(stored, dict):
        for name, each in stored.items():
            with suppress(ValueError):
                value = convert(to_builtins(value) | {name: each}, type(default))
    else:
        with suppress(ValueError):
            value = convert(stored, type(default))
    return value
