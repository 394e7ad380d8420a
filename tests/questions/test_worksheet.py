"""Worksheets, through their dialog."""

import pytest
from PySide6.QtTest import QTest

from pupil import choose_file, needs_pdftotext, text_of
from table import LEFT
from touchmove.places.train.worksheet import WorksheetDialog


@needs_pdftotext
@pytest.mark.parametrize(
    ("topic", "level", "asked", "answered"),
    [
        (0, 0, "castle this way?", "No: "),
        (1, 0, "Circle the piece", "Move the"),
        (2, 0, "How do you write it?", "Question 6"),
        (3, 1, "What must you do?", "Article"),
    ],
)
def test_a_sheet_and_its_key_share_a_number_a_topic_and_a_level(
    table, tmp_path, topic, level, asked, answered
):
    (dialog := WorksheetDialog(table.window, table.shell.settings)).open()
    dialog.topic.setCurrentIndex(topic)
    dialog.level.setCurrentIndex(level)
    dialog.number.setValue(41)
    QTest.mouseClick(dialog.save, LEFT)
    choose_file(table, tmp_path / "sheet.pdf")
    sheet, key = text_of(tmp_path / "sheet.pdf"), text_of(tmp_path / "sheet-key.pdf")
    shared = ["Paper 41", dialog.topic.currentText(), dialog.level.currentText()]
    for text in *shared, f"Page 1 of {level + 1}", *(f"Question {n}" for n in range(1, 7)):
        assert text in sheet and text in key
    assert asked in sheet and answered in key and "Article" not in sheet
    dialog.close()
