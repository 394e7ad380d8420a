"""The user's preferences, what the window remembers, and applying the language and the look."""

from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, TypeVar

from msgspec import Struct, convert, field, to_builtins
from msgspec.structs import asdict
from PySide6.QtCore import QLibraryInfo, QObject, QSize, Qt, QTranslator, Signal
from PySide6.QtGui import QFontDatabase, QFontInfo
from PySide6.QtWidgets import QApplication, QWidget

from touchmove import i18n
from touchmove.board.themes import THEMES, Theme
from touchmove.board.view import BoardView
from touchmove.files.alphabets import in_letters, scoresheet_san
from touchmove.i18n import LANGUAGES, system_language, tr
from touchmove.json_store import JsonStore
from touchmove.storage import data_folder
from touchmove.widgets import look
from touchmove_resources import ROOT

_T = TypeVar("_T")
_SCHEMES = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}
# The window for which the sizes in `look` are meant.
_PLAIN_WINDOW = QSize(1366, 768)
_LOW_WINDOW = 560
_translators: list[QTranslator] = []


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
    def theme(self) -> Theme:
        return THEMES[self.current.theme]

    def spelled(self, san: str) -> str:
        """A move in the user's piece letters and notation."""
        san = in_letters(san, self.current.letters)
        return scoresheet_san(san) if self.current.scoresheet_notation else san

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


def load_fonts() -> None:
    """The Noto fonts that the installers carry, for systems that lack Arabic or Vietnamese."""
    for path in sorted((ROOT / "fonts").glob("*.ttf")):
        QFontDatabase.addApplicationFont(str(path))


def apply_language(app: QApplication, code: str) -> None:
    """Switch our texts, Qt's own and the layout's direction. Open widgets keep their texts."""
    i18n.set_language(code)
    while _translators:
        app.removeTranslator(_translators.pop())
    if code != "en":
        # Qt's translation if it has one, and over it ours, so that the two use the same words.
        qt_folder = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
        ours = ROOT / "locale" / code / "LC_MESSAGES" / "touchmove.qm"
        for path in qt_folder / f"qtbase_{code}.qm", ours:
            if (translator := QTranslator()).load(str(path)):
                app.installTranslator(translator)
                _translators.append(translator)
    way = Qt.LayoutDirection
    app.setLayoutDirection(way.RightToLeft if i18n.is_right_to_left() else way.LeftToRight)


def apply_appearance(
    app: QApplication, preferences: Preferences, window: QSize = _PLAIN_WINDOW
) -> None:
    """Follow the system's light or dark, or force one. The type grows with the window."""
    hints = app.styleHints()
    # For the title bar, and the system's own dialogs.
    hints.setColorScheme(_SCHEMES.get(preferences.scheme, Qt.ColorScheme.Unknown))
    dark = _SCHEMES.get(preferences.scheme, hints.colorScheme()) == Qt.ColorScheme.Dark
    pixels = _text_pixels(window)
    if app.property("look") == (key := f"{dark} {pixels} {i18n.is_right_to_left()}"):
        return
    app.setProperty("look", key)
    font, scheme = app.font(), look.DARK if dark else look.LIGHT
    font.setPixelSize(pixels)
    # While a style sheet is set, open widgets would keep their old font and palette.
    app.setStyleSheet("")
    app.setFont(font)
    app.setPalette(look.palette(scheme))
    app.setStyleSheet(look.style_sheet(scheme))


class ThemedBoard(BoardView):
    """It follows the user's colours, coordinates and animation."""

    def __init__(self, settings: Settings, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._settings = settings
        settings.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        theme, chosen = self._settings.theme, self._settings.current
        self.set_theme(theme, coordinates=chosen.coordinates, animated=chosen.animation)


def _text_pixels(window: QSize) -> int:
    """In steps, since each change restyles every widget, and never below the system's size."""
    scale = min(window.width() / _PLAIN_WINDOW.width(), window.height() / _PLAIN_WINDOW.height())
    system = QFontInfo(QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont))
    usual = look.TEXT_PIXELS if window.height() >= _LOW_WINDOW else look.SMALLEST_TEXT_PIXELS
    return max(system.pixelSize(), usual + 3 * max(0, int((scale - 1) * 4)))
