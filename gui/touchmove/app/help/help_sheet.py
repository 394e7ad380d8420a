"""The help sheet: every gesture and key. The shortcuts are read from the menus."""

import re
from collections.abc import Iterable, Iterator
from html import escape

from PySide6.QtCore import QSize
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QTextBrowser

from touchmove.app.help import TEXTS
from touchmove.i18n import is_right_to_left, isolate, look_up, tr
from touchmove.widgets import look
from touchmove.widgets.dialogs import Dialog, dialog_buttons
from touchmove.widgets.layout import STYLED, column_in


class HelpSheet(Dialog):
    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window, tr("Keys and gestures"))
        sections = {
            tr("With the mouse or one finger"): _rows("gestures"),
            tr("With the keyboard, on the board"): _rows("board_keys"),
            tr("Typed, after pressing {key}", key="M"): _rows("typed"),
            tr("Shortcuts"): _shortcuts(window.menuBar().findChildren(QMenu)),
            tr("In a game from a file"): _rows("file_keys"),
            tr("With a wooden board"): _rows("wood_keys"),
            tr("In a presentation"): _rows("presentation_keys"),
        }
        self.text = QTextBrowser()
        self.text.setAccessibleName(self.windowTitle())
        self.text.document().setDocumentMargin(look.px(look.PADDING))
        shade = self.palette().alternateBase().color().name()
        self.text.setHtml("".join(_table(*section, shade) for section in sections.items()))
        column_in(self, self.text, dialog_buttons(self), margin=STYLED)
        size = QSize(look.px(780), look.px(640))
        self.resize(size.boundedTo(window.screen().availableSize() * 0.9))


def _rows(section: str) -> Iterator[tuple[str, str]]:
    for entry in TEXTS["sheet"][section]:
        if "keys" in entry:
            what = _named(*entry["keys"])
        else:
            what = look_up(entry["title"]) if "title" in entry else isolate(entry["typed"])
        yield what, look_up(entry["text"]).removesuffix("…")


def _named(*keys: str | QKeySequence) -> str:
    names = (QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText) for key in keys)
    return ("، " if is_right_to_left() else ", ").join(map(isolate, names))


def _shortcuts(menus: Iterable[QMenu]) -> Iterator[tuple[str, str]]:
    for action in (action for menu in menus for action in menu.actions()):
        if keys := action.shortcuts():
            yield _named(*keys), re.sub("&(.)", r"\1", action.text()).removesuffix("…")


def _table(title: str, rows: Iterable[tuple[str, str]], shade: str) -> str:
    direction = "rtl" if is_right_to_left() else "ltr"
    lines = []
    for number, (what, effect) in enumerate(rows):
        cells = [
            f'<td width="30%"><p dir="{direction}"><b>{escape(what)}</b></p></td>',
            f'<td width="70%"><p dir="{direction}">{escape(effect)}</p></td>',
        ]
        # Qt does not mirror the columns of a table.
        row = "".join(reversed(cells) if is_right_to_left() else cells)
        lines.append(f"<tr>{row}</tr>" if number % 2 else f'<tr bgcolor="{shade}">{row}</tr>')
    return (
        f'<h3 dir="{direction}">{escape(title)}</h3>'
        f'<table width="100%" cellspacing="0" cellpadding="4">{"".join(lines)}</table>'
    )
