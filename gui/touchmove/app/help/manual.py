"""The manual, which opens at the page for the place on show."""

import re
from itertools import product
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, QSize, Qt, QUrl
from PySide6.QtGui import (
    QKeyEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextTable,
)
from PySide6.QtWidgets import QLineEdit, QListWidget, QTextBrowser, QWidget

from touchmove import i18n
from touchmove.i18n import tr
from touchmove.widgets import look
from touchmove.widgets.controls import wrap_rows
from touchmove.widgets.dialogs import Dialog, dialog_buttons
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import STYLED, Grow, column, column_in, row
from touchmove_resources import ROOT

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
        self.resize(QSize(look.px(1000), look.px(680)).boundedTo(parent.size()))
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
