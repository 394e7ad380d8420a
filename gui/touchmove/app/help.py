"""The Help menu's dialogs: the manual, the sheet of keys and gestures, and the About box."""

import re
from collections.abc import Iterable, Iterator
from html import escape
from importlib import metadata
from itertools import product
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt, QUrl, qVersion
from PySide6.QtGui import (
    QFontDatabase,
    QIcon,
    QKeyEvent,
    QKeySequence,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextTable,
)
from PySide6.QtWidgets import (
    QComboBox,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QListWidget,
    QMainWindow,
    QMenu,
    QPlainTextEdit,
    QTabWidget,
    QTextBrowser,
    QWidget,
)

from touchmove import __version__, i18n
from touchmove.i18n import is_right_to_left, isolate, listed, look_up, text_tables, tr
from touchmove.widgets import look
from touchmove.widgets.dialogs import Dialog, dialog_buttons
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import STYLED, Grow, column, column_in, fill, row
from touchmove.widgets.lists import wrap_rows
from touchmove.widgets.pages import ScrollingColumn
from touchmove_resources import ROOT

_TEXTS = text_tables("help.toml")
# Any other page follows these.
_ORDER = ("play", "opponent", "review", "wooden-board", "train", "lessons", "arbiter")
_LINK = re.compile(r"\[([^]]+)\]\(([^)#]*)[^)]*\)")


def pages() -> dict[str, Path]:
    """By name: the quick start in the user's language, and then the rest, which are in English."""
    files = [*(ROOT / "manual").glob("*.md")]
    if not files:
        docs = ROOT.parents[1] / "docs"
        files = [*(docs / "manual").glob("*.md"), *docs.glob("rules.md")]
    found = {file.stem: file for file in sorted(files)}
    start = found.get(f"quick-start.{i18n.language()}") or found["quick-start"]
    rest = (*_ORDER, "be-the-arbiter", "games", *found)
    return {"quick-start": start} | {n: found[n] for n in rest if n in found and "quick" not in n}


class Manual(Dialog):
    def __init__(self, parent: QWidget, page: str) -> None:
        super().__init__(parent, tr("Manual"))
        self._texts = {name: path.read_text("utf-8") for name, path in pages().items()}
        self.contents, self.text = QListWidget(), QTextBrowser(openLinks=False)
        wrap_rows(self.contents, tr("Contents"))
        self.contents.addItems([t.partition("\n")[0].lstrip("# ") for t in self._texts.values()])
        self.text.setAccessibleName(tr("Manual"))
        self.contents.currentRowChanged.connect(self._show)
        self.text.anchorClicked.connect(self._follow)
        self.search = QLineEdit(placeholderText=tr("Search"), clearButtonEnabled=True)
        self.search.setAccessibleName(tr("Search"))
        self.search.textChanged.connect(self._on_search)
        self.nothing = plain_label(
            tr("Nothing was found. Try another word, or an article’s number.")
        )
        self.nothing.hide()
        side = self.search, self.nothing, self.contents
        for part in side:
            part.setFixedWidth(look.px(220))
        body = row(column(*side), Grow(self.text), spacing=STYLED)
        sheet = column_in(self, Grow(body), margin=STYLED)
        if i18n.language() != "en":
            sheet.addWidget(plain_label(tr("Only the quick start is translated."), quiet=True))
        sheet.addWidget(dialog_buttons(self))
        self.resize(look.px(1000), look.px(680))
        self.open_page("quick-start")
        if i18n.language() == "en":
            self.open_page("access" if page == "settings" else page)

    def open_page(self, name: str) -> None:
        if name in self._texts:
            self.contents.setCurrentRow(list(self._texts).index(name))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in the search box finds the next place, and does not close the manual."""
        if event.key() in (Qt.Key.Key_Enter, Qt.Key.Key_Return) and self.search.hasFocus():
            if not self.text.find(self._sought):
                self._open_match(self.contents.currentRow() + 1)
        else:
            super().keyPressEvent(event)

    @property
    def _sought(self) -> str:
        return self.search.text().strip()

    def _on_search(self) -> None:
        for number, text in enumerate(self._texts.values()):
            document = QTextDocument()
            document.setMarkdown(text)
            is_absent = bool(self._sought) and document.find(self._sought).isNull()
            self.contents.setRowHidden(number, is_absent)
        self._open_match(self.contents.currentRow())

    def _open_match(self, first: int) -> None:
        """The first page from there on that the search has left in the list."""
        rows = [row for row in range(len(self._texts)) if not self.contents.isRowHidden(row)]
        self.nothing.setVisible(not rows)
        if rows:
            row = next((row for row in rows if row >= first), rows[0])
            with QSignalBlocker(self.contents):
                self.contents.setCurrentRow(row)
            self._show(row)

    def _follow(self, link: QUrl) -> None:
        self.search.clear()
        self.open_page(Path(link.path()).stem)
        self.text.scrollToAnchor(link.fragment())

    def _show(self, row: int) -> None:
        """Qt sets Markdown tight, and gives its headings no anchors."""
        self.text.setMarkdown(_LINK.sub(self._link_or_words, list(self._texts.values())[row]))
        document = self.text.document()
        document.setDocumentMargin(look.PADDING)
        block = document.begin()
        while block.isValid():
            cursor, room = QTextCursor(block), QTextBlockFormat()
            if not cursor.currentTable():
                room.setTopMargin(look.px(20 if block.blockFormat().headingLevel() else 8))
                room.setBottomMargin(look.px(8))
                cursor.mergeBlockFormat(room)
            if block.blockFormat().headingLevel():
                anchor = QTextCharFormat()
                anchor.setAnchor(True)
                anchor.setAnchorNames(
                    [re.sub(r"[^\w -]", "", block.text().lower()).replace(" ", "-")]
                )
                cursor.movePosition(cursor.MoveOperation.EndOfBlock, cursor.MoveMode.KeepAnchor)
                cursor.mergeCharFormat(anchor)
            block = block.next()
        for table in document.rootFrame().childFrames():
            if isinstance(table, QTextTable):
                self._stripe(table)
        self.text.find(self._sought)

    def _link_or_words(self, link: re.Match[str]) -> str:
        """The maintainers' pages and the web are not in here."""
        return link[0] if not link[2] or Path(link[2]).stem in self._texts else link[1]

    def _stripe(self, table: QTextTable) -> None:
        shape = table.format()
        shape.setCellPadding(look.px(5))
        shape.setBorder(0)
        table.setFormat(shape)
        for place in product(range(0, table.rows(), 2), range(table.columns())):
            shade = table.cellAt(*place).format()
            shade.setBackground(self.palette().alternateBase())
            table.cellAt(*place).setFormat(shade)


class HelpSheet(Dialog):
    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window, tr("Keys and gestures"))
        rail = window.findChild(QWidget, "rail")
        assert rail
        sections = {
            tr("With the mouse or one finger"): _rows("gestures"),
            tr("With the keyboard, on the board"): _rows("board_keys"),
            tr("Typed, after pressing {key}", key="M"): _rows("typed"),
            tr("Shortcuts"): _shortcuts([*window.menuBar().findChildren(QMenu), rail]),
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
        self.resize(look.px(780), look.px(640))


def _rows(section: str) -> Iterator[tuple[str, str]]:
    for entry in _TEXTS["sheet"][section]:
        if "keys" in entry:
            what = _named(*entry["keys"])
        else:
            what = look_up(entry["title"]) if "title" in entry else isolate(entry["typed"])
        yield what, look_up(entry["text"]).removesuffix("…")


def _named(*keys: str | QKeySequence) -> str:
    names = (QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText) for key in keys)
    return listed(names)


def _shortcuts(menus: Iterable[QWidget]) -> Iterator[tuple[str, str]]:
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
        line = "".join(reversed(cells) if is_right_to_left() else cells)
        lines.append(f"<tr>{line}</tr>" if number % 2 else f'<tr bgcolor="{shade}">{line}</tr>')
    return (
        f'<h3 dir="{direction}">{escape(title)}</h3>'
        f'<table width="100%" cellspacing="0" cellpadding="4">{"".join(lines)}</table>'
    )


class AboutDialog(Dialog):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent, tr("About Touchmove"))
        tabs = QTabWidget()
        tabs.addTab(_page(map(look_up, _TEXTS["about"]["text"])), tr("Licence and source"))
        tabs.addTab(_page(map(_credit, _TEXTS["about"]["credits"])), tr("Credits"))
        if texts := _licence_texts():
            tabs.addTab(_licence_reader(texts), tr("Licence texts"))
        column_in(self, _heading(), Grow(tabs), dialog_buttons(self), margin=STYLED)
        self.resize(look.px(700), look.px(560))


def _credit(entry: dict[str, str]) -> str:
    makers = entry["makers"].format(qt=qVersion())
    return tr("{part}: {makers}", part=look_up(entry["title"]), makers=makers)


def _licence_texts() -> dict[str, str]:
    """The texts that an installer brought, or else our own licence as pip installed it."""
    if packaged := sorted((ROOT / "licences").glob("*.txt"), key=lambda path: path.name.lower()):
        return {path.stem: path.read_text("utf-8", "replace") for path in packaged}
    for installed in metadata.distributions(name="touchmove"):
        if text := installed.read_text("licenses/LICENSE"):
            return {"Touchmove": text}
    return {}


def _heading() -> QHBoxLayout:
    icon = QLabel()
    icon.setPixmap(QIcon(str(ROOT / "icons/touchmove.svg")).pixmap(72, 72))
    name = _label(tr("Touchmove {version}", version=__version__))
    look.set_role(name, "decision")
    words = column(
        name, _label(tr("A chessboard that holds you to the touch-move rule, and says why."))
    )
    return row(icon, Grow(words), spacing=14)


def _page(paragraphs: Iterable[str]) -> QWidget:
    page = ScrollingColumn(look.GAP)
    page.column.setContentsMargins(*[look.MARGIN] * 4)
    fill(page.column, *map(_label, paragraphs), None)
    return page


def _label(text: str) -> QLabel:
    label = plain_label(text)
    label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return label


def _licence_reader(texts: dict[str, str]) -> QWidget:
    reader = QPlainTextEdit(readOnly=True)
    reader.setAccessibleName(tr("Licence texts"))
    reader.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
    reader.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
    chooser = QComboBox()
    chooser.setAccessibleName(tr("Licence texts"))
    chooser.currentTextChanged.connect(lambda name: reader.setPlainText(texts[name]))
    chooser.addItems(list(texts))
    chooser.setCurrentText("Touchmove")
    page = QWidget()
    column_in(page, chooser, reader, margin=STYLED)
    return page
