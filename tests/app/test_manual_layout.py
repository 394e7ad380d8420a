"""How the manual under Help is set."""

from touchmove.app.help import Manual, pages


def test_a_table_stands_clear_of_the_text_above(table):
    manual = Manual(table.shell)
    manual.contents.setCurrentRow(list(pages()).index("play"))
    tables = manual.text.document().rootFrame().childFrames()
    assert tables and all(each.frameFormat().topMargin() >= 8 for each in tables)
