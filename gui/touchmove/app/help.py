"""The Help menu's dialogs: the manual, the sheet of keys and gestures, and the About box."""

import re
from collections.abc import Iterable
from html import escape
from pathlib import Path
from typing import Any

from PySide6.QtCore import QRegularExpression, QUrl, qVersion
from PySide6.QtGui import QAction, QKeySequence, QTextBlockFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import QLineEdit, QListWidget, QTextBrowser

from touchmove import __version__, i18n
from touchmove.i18n import is_right_to_left, isolate, listed, look_up, text_tables, tr
from touchmove.widgets import look
from touchmove.widgets.app import App
from touchmove.widgets.dialogs import Dialog, Standard, dialog_buttons
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import STYLED, Grow, column, column_in, row
from touchmove.widgets.lists import wrap_rows
from touchmove_resources import ROOT

_TEXTS = text_tables("help.toml")
# Any other page follows these.
_ORDER = ("play", "opponent", "review", "wooden-board", "train", "lessons", "arbiter")
_LINK = re.compile(r"\[([^]]+)\]\(([^)#]*)[^)]*\)")


def pages() -> dict[str, Path]:
    """By name: the quick start in the user's language, and then the rest, which are in English."""
    docs = ROOT.parents[1] / "docs"
    files = [*ROOT.glob("manual/*.md")] or [*docs.glob("manual/*.md"), *docs.glob("rules.md")]
    found = {file.stem: file for file in sorted(files)}
    start = found.get(f"quick-start.{i18n.language()}") or found["quick-start"]
    rest = (*_ORDER, "be-the-arbiter", "games", *found)
    return {"quick-start": start} | {n: found[n] for n in rest if n in found and "quick" not in n}


class Reader(Dialog):
    def __init__(self, app: App, title: str, width: int) -> None:
        super().__init__(app.window, title)
        self.text = QTextBrowser(openLinks=False)
        self.text.setAccessibleName(title)
        self.text.document().setDocumentMargin(look.px(look.PADDING))
        self.body, self.buttons = row(Grow(self.text), spacing=STYLED), dialog_buttons(self)
        column_in(self, Grow(self.body), self.buttons, margin=STYLED)
        self.resize(look.px(width), look.px(660))


class Manual(Reader):
    def __init__(self, app: App) -> None:
        super().__init__(app, tr("Manual"), 1000)
        self._pages = {name: path.read_text("utf-8") for name, path in pages().items()}
        self.contents = QListWidget()
        wrap_rows(self.contents, tr("Contents"))
        self.contents.addItems([t.partition("\n")[0].lstrip("# ") for t in self._pages.values()])
        self.search = QLineEdit(placeholderText=tr("Search"), clearButtonEnabled=True)
        self.search.setAccessibleName(tr("Search"))
        self.note = plain_label(quiet=True)
        for part in (side := (self.search, self.contents, self.note)):
            part.setFixedWidth(look.px(220))
        self.body.insertLayout(0, column(*side))
        self.contents.currentRowChanged.connect(self._show)
        self.text.anchorClicked.connect(self._follow)
        self.search.textChanged.connect(self._on_search)
        self.search.returnPressed.connect(self._find_next)
        # Or Enter in the search box would close the manual.
        self.buttons.button(Standard.Close).setAutoDefault(False)
        place = "access" if app.place_name == "settings" else app.place_name
        self.open_page(place if i18n.language() == "en" else "quick-start")
        self._on_search()
        self.search.setFocus()

    def open_page(self, name: str) -> None:
        if name in self._pages:
            self.contents.setCurrentRow(list(self._pages).index(name))

    def _find_next(self) -> None:
        if not self.text.find(self.search.text().strip()):
            self._open_match(self.contents.currentRow() + 1)

    def _on_search(self) -> None:
        sought = self.search.text().strip().casefold()
        for number, text in enumerate(self._pages.values()):
            words = re.sub(r"[*`]", "", " ".join(_LINK.sub(r"\1", text).split()))
            self.contents.setRowHidden(number, sought not in words.casefold())
        self._open_match(self.contents.currentRow())

    def _open_match(self, first: int) -> None:
        """The first page from there on that the search has left in the list."""
        rows = [row for row in range(len(self._pages)) if not self.contents.isRowHidden(row)]
        if not rows:
            self.note.setText(tr("Nothing was found. Try another word, or an article’s number."))
            return
        is_english = i18n.language() == "en"
        self.note.setText("" if is_english else tr("Only the quick start is translated."))
        self.contents.setCurrentRow(next((row for row in rows if row >= first), rows[0]))
        self.text.moveCursor(QTextCursor.MoveOperation.Start)
        self.text.find(self.search.text().strip())

    def _follow(self, link: QUrl) -> None:
        self.search.clear()
        self.open_page(Path(link.path()).stem)
        if link.fragment():
            # Qt gives headings no anchors. Sought from below, one comes to the top.
            heading = QRegularExpression("^" + link.fragment().replace("-", r"\W+") + "$")
            self.text.moveCursor(QTextCursor.MoveOperation.End)
            self.text.find(heading, QTextDocument.FindFlag.FindBackward)

    def _show(self, row: int) -> None:
        """Qt sets Markdown tight."""
        self.text.setMarkdown(_LINK.sub(self._link_or_words, list(self._pages.values())[row]))
        cursor, room = self.text.textCursor(), QTextBlockFormat()
        room.setTopMargin(look.px(8))
        room.setBottomMargin(look.px(8))
        cursor.select(cursor.SelectionType.Document)
        cursor.mergeBlockFormat(room)
        for table in self.text.document().rootFrame().childFrames():
            spaced = table.frameFormat()
            spaced.setTopMargin(look.px(8))
            table.setFrameFormat(spaced)
        self.text.find(self.search.text().strip())

    def _link_or_words(self, link: re.Match[str]) -> str:
        """The maintainers' pages and the web are not in here."""
        return link[0] if not link[2] or Path(link[2]).stem in self._pages else link[1]


class HelpSheet(Reader):
    def __init__(self, app: App) -> None:
        super().__init__(app, tr("Keys and gestures"), 780)
        tables = [_table(look_up(it["title"]), map(_row, it["rows"])) for it in _TEXTS["sheet"]]
        shortcuts = (
            (_named(*action.shortcuts()), re.sub("&(.)|…", r"\1", action.text()))
            for action in app.findChildren(QAction)
            if action.shortcuts()
        )
        self.text.setHtml(tables[0] + _table(tr("Shortcuts"), shortcuts) + "".join(tables[1:]))


class AboutDialog(Reader):
    def __init__(self, app: App) -> None:
        super().__init__(app, tr("About Touchmove"), 700)
        about, licences = _TEXTS["about"], ROOT / "licences"
        credits = {
            look_up(entry["title"]): isolate(entry["makers"].format(qt=qVersion()))
            for entry in about["credits"]
        }
        where = str(licences) if licences.is_dir() else "gnu.org/licenses"
        parts = (
            _tagged("h2", tr("Touchmove {version}", version=__version__)),
            _tagged("p", tr("A chessboard that holds you to the touch-move rule, and says why.")),
            *(_tagged("p", look_up(text)) for text in about["text"]),
            _table(tr("Credits"), [*credits.items(), (tr("Licence texts"), isolate(where))]),
        )
        self.text.setHtml("".join(parts))


def _row(entry: dict[str, Any]) -> tuple[str, str]:
    if "keys" in entry:
        what = _named(*entry["keys"])
    else:
        what = look_up(entry["title"]) if "title" in entry else isolate(entry["typed"])
    return what, look_up(entry["text"]).removesuffix("…")


def _named(*keys: str | QKeySequence) -> str:
    names = (QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText) for key in keys)
    return listed(names)


def _tagged(tag: str, text: str) -> str:
    return f'<{tag} dir="{"rtl" if is_right_to_left() else "ltr"}">{escape(text)}</{tag}>'


def _table(title: str, rows: Iterable[tuple[str, str]]) -> str:
    lines = ""
    for number, (what, effect) in enumerate(rows):
        cells = f'<td width="30%"><b>{_tagged("p", what)}</b>', f"<td>{_tagged('p', effect)}"
        lines += "<tr>" if number % 2 else f'<tr bgcolor="{look.colours().page}">'
        # Qt does not mirror the columns of a table.
        lines += "".join(reversed(cells) if is_right_to_left() else cells)
    table = f'<table width="100%" cellspacing="0" cellpadding="4">{lines}</table>'
    return _tagged("h3", title) + table
