"""The user's preferences, and what the window remembers between runs."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import Struct, field
from msgspec.structs import asdict, replace
from PySide6.QtCore import QObject, Signal

from touchmove import storage
from touchmove.board.themes import THEMES
from touchmove.i18n import LANGUAGES, system_language, tr
from touchmove.locking import locked

_VERSION = 1
_CHOICES = {"language": [*LANGUAGES], "theme": [*THEMES], "scheme": ["system", "light", "dark"]}

_Sections = dict[str, dict[str, Any]]


class Preferences(Struct, frozen=True):
    # Always a key of LANGUAGES. It follows the system until the user picks one.
    language: str = field(default_factory=system_language)
    theme: str = "wood"
    # "system", "light" or "dark".
    scheme: str = "system"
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


class Settings(QObject):
    """The settings file. A disk that fails never raises: changes then last for this run."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._path = storage.data_folder() / "settings.json"
        self._set_aside: Path | None = None
        self._unreadable = False
        self._unsaved = _empty()
        try:
            stored = self._read()
        except OSError:
            self._unreadable = True
            stored = _empty()
        self._remembered = stored["remembered"]
        defaults = Preferences()
        self.current = replace(defaults, **_usable(stored["preferences"], defaults))

    @property
    def problem(self) -> str:
        """Why the defaults are in use, or nothing. Worded late, once the language is set."""
        if self._set_aside:
            return tr(
                "Your settings could not be read, so the defaults are in use. "
                "The old file is kept as {path}",
                path=str(self._set_aside),
            )
        if self._unreadable:
            return tr("Your settings could not be read, so the defaults are in use.")
        return ""

    def update(self, **changes: Any) -> None:
        """Change some preferences. Raises ValueError for a name or value that does not exist."""
        if _usable(changes, self.current) != changes:
            raise ValueError(f"no such preference: {changes}")
        before, self.current = self.current, replace(self.current, **changes)
        self._save("preferences", changes)
        if self.current != before:
            self.changed.emit()

    def remember(self, key: str, value: object) -> None:
        """Keep a JSON value, such as the window's layout or a dialog's last choice."""
        value = json.loads(json.dumps(value))
        if key not in self._remembered or self._remembered[key] != value:
            self._remembered[key] = value
            self._save("remembered", {key: value})

    def recall(self, key: str, default: Any = None) -> Any:
        """What was remembered, unless it is missing or of another type than the default."""
        value = self._remembered.get(key, default)
        kind = list if isinstance(default, tuple) else type(default)
        return json.loads(json.dumps(value)) if default is None or type(value) is kind else default

    def save(self) -> bool:
        """Lay our changes over the file as it is now, which another window may have written.

        Returns whether the disk has them all. If not, the next change tries again.
        """
        if self._unsaved != _empty():
            with suppress(OSError), locked(self._path):
                merged = {name: kept | self._unsaved[name] for name, kept in self._read().items()}
                text = json.dumps({"version": _VERSION, **merged}, indent=2)
                with storage.replacing(self._path) as file:
                    file.write(text.encode() + b"\n")
                self._unsaved = _empty()
        return self._unsaved == _empty()

    def _read(self) -> _Sections:
        try:
            return _parse(self._path.read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            return _empty()
        except (ValueError, RecursionError):
            self._set_aside = storage.set_aside(self._path)
            return _empty()

    def _save(self, section: str, changes: dict[str, Any]) -> None:
        self._unsaved[section].update(changes)
        self.save()


def _empty() -> _Sections:
    return {"preferences": {}, "remembered": {}}


def _parse(content: bytes) -> _Sections:
    stored = json.loads(content)
    if not isinstance(stored, dict) or stored.get("version") != _VERSION:
        raise ValueError("not a settings file of this version")
    sections = {name: stored.get(name, {}) for name in _empty()}
    if not all(isinstance(section, dict) for section in sections.values()):
        raise ValueError("a section is damaged")
    return sections


def _usable(values: dict[str, Any], model: Preferences) -> dict[str, Any]:
    kinds = {name: type(value) for name, value in asdict(model).items()}
    return {
        name: value
        for name, value in values.items()
        if type(value) is kinds.get(name) and (name not in _CHOICES or value in _CHOICES[name])
    }
