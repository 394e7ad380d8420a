"""The manual under Help: its search and its links."""

import pytest
from PySide6.QtCore import Qt, QUrl

from touchmove.app.help import Manual, pages


@pytest.fixture
def manual(table):
    (manual := Manual(table.shell)).open()
    yield manual
    manual.close()


def test_a_search_keeps_the_pages_that_match_and_enter_walks_through_them(manual, qtbot):
    manual.activateWindow()
    qtbot.waitUntil(manual.search.hasFocus)
    qtbot.keyClicks(manual.search, "udev")
    names, seen = list(pages()), set()
    for _ in range(12):
        assert manual.text.textCursor().selectedText() == "udev"
        seen.add(names[manual.contents.currentRow()])
        qtbot.keyClick(manual.search, Qt.Key.Key_Return)
    assert seen == {"wooden-board", "installing"}
    assert manual.contents.isRowHidden(names.index("play")) and manual.isVisible()
    qtbot.keyClicks(manual.search, "xyz")
    assert manual.note.text().startswith("Nothing was found")


def test_a_link_leads_to_its_heading(manual):
    # So low that, in any font, what follows the heading fills the view.
    manual.resize(manual.width(), 300)
    manual.text.anchorClicked.emit(QUrl("installing.md#with-python"))
    top = manual.text.cursorForPosition(manual.text.viewport().rect().topLeft())
    assert top.block().text() == "With Python"


def test_no_link_leads_out_of_the_manual(manual):
    for name in pages():
        manual.open_page(name)
        assert not any(f'href="{to}' in manual.text.toHtml() for to in ("../interface", "http"))
