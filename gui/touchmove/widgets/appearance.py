"""The language, the fonts and the light or dark look of the whole application."""

from pathlib import Path

from PySide6.QtCore import QLibraryInfo, QSize, Qt, QTranslator
from PySide6.QtGui import QFontDatabase, QFontInfo
from PySide6.QtWidgets import QApplication

from touchmove import i18n
from touchmove.board.themes import THEMES
from touchmove.board.view import BoardView
from touchmove.widgets import look
from touchmove.widgets.settings import Preferences
from touchmove_resources import ROOT

_SCHEMES = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}
# The window for which the sizes in `look` are meant.
_PLAIN_WINDOW = QSize(1366, 768)


def load_fonts() -> None:
    """The Noto fonts that the installers carry, for systems that lack Arabic or Vietnamese."""
    for path in sorted((ROOT / "fonts").glob("*.ttf")):
        QFontDatabase.addApplicationFont(str(path))


def apply_language(app: QApplication, code: str) -> None:
    """Switch our texts, Qt's own and the layout's direction. Open widgets keep their texts."""
    i18n.set_language(code)
    # Searching the application's children is slow, and at start-up there is nothing to find.
    if app.property("translated"):
        direct = Qt.FindChildOption.FindDirectChildrenOnly
        for translator in app.findChildren(QTranslator, options=direct):
            app.removeTranslator(translator)
            translator.setParent(None)
    app.setProperty("translated", code != "en")
    if code != "en":
        # Qt's translation if it has one, and over it ours, so that the two use the same words.
        qt_folder = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
        ours = ROOT / "locale" / code / "LC_MESSAGES" / "touchmove.qm"
        for path in qt_folder / f"qtbase_{code}.qm", ours:
            translator = QTranslator(app)
            if translator.load(str(path)):
                app.installTranslator(translator)
    direction = Qt.LayoutDirection
    app.setLayoutDirection(
        direction.RightToLeft if i18n.is_right_to_left() else direction.LeftToRight
    )


def apply_appearance(
    app: QApplication, preferences: Preferences, window: QSize = _PLAIN_WINDOW
) -> None:
    """Follow the system's light or dark, or force one. The type grows with the window."""
    hints = app.styleHints()
    if (app.property("scheme") or "system") != preferences.scheme:
        app.setProperty("scheme", preferences.scheme)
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


def apply_to_board(view: BoardView, preferences: Preferences) -> None:
    theme = THEMES[preferences.theme]
    view.set_theme(theme, coordinates=preferences.coordinates, animated=preferences.animation)


def _text_pixels(window: QSize) -> int:
    """In steps, since each change restyles every widget, and never below the system's size."""
    scale = min(window.width() / _PLAIN_WINDOW.width(), window.height() / _PLAIN_WINDOW.height())
    system = QFontInfo(QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont))
    return max(system.pixelSize(), look.TEXT_PIXELS + 3 * max(0, int((scale - 1) * 4)))
