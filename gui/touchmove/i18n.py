"""The current language, and sentences in it."""

import gettext
import locale
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from msgspec import Struct, toml

from touchmove_resources import ROOT

LANGUAGES = {"en": "English", "ar": "العربية", "vi": "Tiếng Việt"}
_RIGHT_TO_LEFT = {"ar"}
_DIRECTION_MARKS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069]")
RIGHT_TO_LEFT_LETTER = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
# A token with a sign in it, or a numbered move: 1-0, 90+30, Qh5+, Ctrl+O, 1. e4.
_WORD = r"[A-Za-z0-9½]+(?:[.:][A-Za-z0-9]+)*"
_SIGNED = rf"{_WORD}(?:(?:[-–+/=]{_WORD})+[+#]?|[+#])"
_NOTATION = rf"[0-9]+(?:\.\.\.|[.…]) ?(?:{_SIGNED}|[KQRBNa-hx1-8]{{0,4}}[a-h][1-8])|{_SIGNED}"
_HYPHEN_IN_NOTATION = re.compile("(?<=[O0-9½])[-–](?=[O0-9½])")

_language = "en"
_catalogue = gettext.NullTranslations()


class InputError(ValueError):
    """Bad input. Its message is translated, names the cause and is fit to show."""


@contextmanager
def reporting(tell: Callable[[str], object]) -> Iterator[None]:
    """Bad input ends the block, and `tell` is given the reason."""
    try:
        yield
    except InputError as error:
        tell(str(error))


class Noun(Struct, frozen=True):
    """A translated noun. In a translation, `{piece:his|her}` picks the form that agrees."""

    text: str
    feminine: bool = False

    def __format__(self, forms: str) -> str:
        return forms.split("|")[-1 if self.feminine else 0] if forms else self.text


def set_language(code: str) -> None:
    global _language, _catalogue
    _language = code
    _catalogue = gettext.translation("touchmove", ROOT / "locale", [code], fallback=True)


def system_language() -> str:
    """The first of the user's languages that Touchmove speaks, or else English."""
    codes = (re.split("[-_.@]", name)[0].lower() for name in _system_languages())
    return next((code for code in codes if code in LANGUAGES), "en")


def language() -> str:
    return _language


def is_right_to_left() -> bool:
    return _language in _RIGHT_TO_LEFT


def tr(message: str, /, **values: object) -> str:
    """Translate a whole sentence, and fill its named placeholders."""
    return _fill(_catalogue.gettext(message), values)


def trc(context: str, message: str, /, **values: object) -> str:
    """Like `tr`, for a text whose translation depends on its context."""
    return _fill(_catalogue.pgettext(context, message), values)


def trn(singular: str, plural: str, n: int, /, **values: object) -> str:
    """Like `tr`, for a sentence that depends on the count `{n}`."""
    return _fill(_catalogue.ngettext(singular, plural, n), {"n": n, **values})


def look_up(text: str, /, **values: object) -> str:
    """Translate a text that is data, such as a shipped lesson's. Only `values` are filled in."""
    # In the data, a line break counts as a space.
    if not (text := " ".join(text.split())):
        return text  # gettext would answer with the catalogue's header.
    return _fill(_catalogue.gettext(text), values)


@cache
def text_tables(name: str) -> Any:
    """A TOML file of the resources, whose English texts are for `look_up`."""
    return toml.decode((ROOT / name).read_bytes())


def unreadable(file: str, error: OSError) -> InputError:
    cause = error.strerror or str(error)
    return InputError(tr("{file} cannot be read: {cause}.", file=file, cause=cause))


def isolate(text: str) -> str:
    """Keep notation or a name in its own order beside Arabic, where 1-0 would show as 0-1."""
    if not is_right_to_left():
        return text
    opening = "\u2067" if RIGHT_TO_LEFT_LETTER.search(text) else "\u2066"
    return f"{opening}{text}\u2069"


def directed(line: str) -> str:
    """The line, made to run in the language's direction whatever script it begins in."""
    return ("\u200f" if is_right_to_left() else "\u200e") + line


def listed(texts: Iterable[str]) -> str:
    """Notation or names, with the language's comma between them."""
    return ("، " if is_right_to_left() else ", ").join(map(isolate, texts))


def pairing(white: str, black: str) -> str:
    """White stays on the left in any script, as in the 1-0 that may stand beside it."""
    names = f"{isolate(white)} – {isolate(black)}"
    return f"\u2066{names}\u2069" if is_right_to_left() else names


def notation_in_order(text: str) -> str:
    """For display, of any text: among Arabic words 1-0 would show as 0-1, and Qh5+ as +Qh5."""
    is_arabic = RIGHT_TO_LEFT_LETTER.search(text)
    return re.sub(_NOTATION, "\u2066\\g<0>\u2069", text) if is_arabic else text


def unbroken(text: str) -> str:
    """For display only: a line then never ends inside O-O-O or 1-0."""
    return _HYPHEN_IN_NOTATION.sub("\\g<0>\u2060", text)


def without_marks(text: str) -> str:
    """The text as it goes into PGN, FEN or JSON."""
    return _DIRECTION_MARKS.sub("", text)


def _fill(text: str, values: dict[str, object]) -> str:
    if is_right_to_left():
        text = _in_reading_order(text)
    if not values:
        return text
    # Plain text counts as masculine, so a translator's `{name:his|her}` can never fail.
    return text.format_map(
        {name: Noun(isolate(v)) if isinstance(v, str) else v for name, v in values.items()}
    )


def _in_reading_order(translation: str) -> str:
    """With the direction marks that a translator would otherwise have to type."""
    first = RIGHT_TO_LEFT_LETTER.search(translation)
    if not first:
        # Made of placeholders alone, it has no letter to take a direction from.
        return ("\u200f" if re.fullmatch(r"({\w+}|\W)+", translation) else "") + translation
    # A paragraph takes its direction from its first letter.
    opens_in_latin = re.search("[A-Za-z]", re.sub("{.*?}|{.*", "", translation[: first.start()]))
    isolated = notation_in_order(translation)
    return "\u200f" + isolated if opens_in_latin else isolated


def _system_languages() -> list[str]:
    """Best first. On Windows and macOS, LANG is at most a terminal's guess from the region."""
    setting = os.environ.get
    if listed := setting("LANGUAGE"):
        return listed.split(":")
    if sys.platform == "win32":
        import ctypes

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":
        import plistlib

        with suppress(OSError, ValueError, KeyError):
            chosen = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
            return list(plistlib.loads(chosen.read_bytes())["AppleLanguages"])
    return [setting("LC_ALL") or setting("LC_MESSAGES") or setting("LANG") or ""]
