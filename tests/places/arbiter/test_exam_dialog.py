"""Setting an exam paper."""

import subprocess

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QDesktopServices
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QLineEdit, QProgressDialog

from pupil import needs_pdftotext
from touchmove.i18n import InputError
from touchmove.widgets.exam_dialog import ExamDialog
from touchmove.widgets.printing.pages import Document, save_with_key


@pytest.mark.parametrize("cancels", [False, True])
def test_a_paper_is_saved_and_its_folder_opened_unless_the_user_gives_up(
    table, tmp_path, monkeypatch, cancels
):
    opened, dialog = [], ExamDialog(table.window, table.shell.settings)
    monkeypatch.setattr(QDesktopServices, "openUrl", opened.append)
    monkeypatch.setattr(QProgressDialog, "wasCanceled", lambda _: cancels)
    dialog.open()
    dialog.count.setValue(1)
    QTest.mouseClick(dialog.save, Qt.MouseButton.LeftButton)
    files = dialog.findChild(QFileDialog)
    files.findChild(QLineEdit, "fileNameEdit").setText(str(tmp_path / "paper"))
    files.accept()
    assert (tmp_path / "paper.pdf").exists() == dialog.folder.isVisible() == (not cancels)
    if not cancels:
        QTest.mouseClick(dialog.folder, Qt.MouseButton.LeftButton)
        assert [url.toLocalFile() for url in opened] == [tmp_path.as_posix()]


def save(path, title):
    """Returns the bytes of the paper and of its key."""
    pdfs = [Document(f"{title} {n}", [[]]).pdf() for n in (0, 1)]
    save_with_key(pdfs.__getitem__, path)
    return pdfs


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.pdf") if path.is_file()}


def test_a_key_is_replaced_with_its_paper(qapp, tmp_path):
    save(tmp_path / "7.pdf", "old")
    paper, key = save(tmp_path / "7.pdf", "new")
    assert contents(tmp_path) == {"7.pdf": paper, "7-key.pdf": key}


def test_so_is_one_that_made_way_for_a_file_of_the_user(qapp, tmp_path):
    (tmp_path / "7-key.pdf").write_bytes(b"%PDF mine")
    save(tmp_path / "7.pdf", "old")
    paper, key = save(tmp_path / "7.pdf", "new")
    assert contents(tmp_path) == {"7.pdf": paper, "7-key.pdf": b"%PDF mine", "7-key-2.pdf": key}


def test_the_key_of_a_paper_that_was_moved_is_set_aside(qapp, tmp_path):
    _, old = save(tmp_path / "7.pdf", "old")
    (tmp_path / "7.pdf").unlink()
    paper, key = save(tmp_path / "7.pdf", "new")
    assert contents(tmp_path) == {"7.pdf": paper, "7-key.pdf": key, "old-7-key.pdf": old}


def test_a_paper_that_cannot_be_saved_keeps_its_key(qapp, tmp_path):
    _, old = save(tmp_path / "7.pdf", "old")
    (tmp_path / "7.pdf").unlink()
    (tmp_path / "7.pdf").mkdir()
    with pytest.raises(InputError):
        save(tmp_path / "7.pdf", "new")
    assert contents(tmp_path) == {"7-key.pdf": old}


@needs_pdftotext
def test_only_the_key_says_that_its_diagram_is_after_the_decision(table):
    dialog = ExamDialog(table.window, table.shell.settings)
    dialog.count.setValue(1)
    texts = [
        subprocess.check_output(["pdftotext", "-", "-"], input=each.pdf()).decode()
        for each in dialog._paper_and_key()
    ]
    assert ["After the decision" in text for text in texts] == [False, True]
