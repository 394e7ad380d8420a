"""What the places share: the form dialog, the question box, and the way back from a thread."""

from concurrent.futures import Future
from threading import Thread, current_thread, main_thread

import chess
import pytest
import shiboken6
from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QApplication, QLineEdit, QPushButton, QScrollArea

from touchmove.laws.acts import Adjust
from touchmove.widgets.background import Background, on_window_thread
from touchmove.widgets.dialogs import Answer, FormDialog, Standard, ask


def test_a_long_form_scrolls_and_keeps_its_buttons_on_the_screen(table, qtbot):
    dialog = FormDialog(table.window, "Long", Standard.Ok)
    fields = [QLineEdit() for _ in range(60)]
    for field in fields:
        dialog.form.addRow("Name", field)
    dialog.open()
    qtbot.waitUntil(lambda: QApplication.focusWidget() is fields[0])
    assert dialog.screen().availableGeometry().contains(dialog.geometry())
    assert dialog.findChild(QScrollArea).verticalScrollBar().isVisible()
    for field in fields[:-1]:
        qtbot.keyClick(field, Qt.Key.Key_Tab)
    assert not fields[-1].visibleRegion().isEmpty()
    qtbot.keyClick(fields[-1], Qt.Key.Key_Tab)
    assert dialog.buttons.button(Standard.Ok).hasFocus()


def test_a_form_grows_for_a_new_row(table, qtbot):
    dialog = FormDialog(table.window, "Short", Standard.Ok)
    dialog.form.addRow("Name", QLineEdit())
    dialog.open()
    height = dialog.height()
    dialog.form.addRow("Club", QLineEdit())
    qtbot.waitUntil(lambda: dialog.height() > height)


@pytest.mark.parametrize(("is_risky", "expected"), [(False, ["done"]), (True, [])])
def test_enter_never_gives_a_risky_answer(table, qtbot, is_risky, expected):
    done = []
    box = ask(table.window, "Sure?", Answer("Yes", lambda: done.append("done"), is_risky))
    box.open()
    with qtbot.waitSignal(box.finished):
        qtbot.keyClick(box, Qt.Key.Key_Return)
    assert done == expected


def test_a_call_reaches_the_windows_thread_unless_its_owner_has_gone(qtbot):
    heard, gone, there = [], QObject(), QObject()
    calls = [on_window_thread(o, lambda: heard.append(current_thread())) for o in (gone, there)]
    shiboken6.delete(gone)
    Thread(target=lambda: [call() for call in calls]).start()
    qtbot.waitUntil(lambda: bool(heard))
    QApplication.processEvents()
    assert heard == [main_thread()]


def test_only_the_latest_work_is_answered(qtbot):
    owner, stale = QObject(), Future()
    work = Background(owner)
    work.follow(stale)
    stale.set_result("stale")
    with qtbot.waitSignal(work.done) as done:
        work.start(lambda: "fresh")
    assert done.args[0].result() == "fresh"


def test_one_article_leads_and_opens_the_others(table, qtbot):
    table.set_up(tournament=True, clock="15+10")
    table.play("g1g3")
    articles = table.shell.play.panels.ruling.articles
    assert [each.text() for each in articles.findChildren(QPushButton)] == ["Why? 7.5.1"]
    qtbot.mouseClick(articles.chip, Qt.MouseButton.LeftButton)
    shown = QApplication.activeModalWidget().view.articles
    assert "7.5.1" in shown[0].numbers
    assert any("4.3.1" in each.numbers for each in shown[1:])


def test_a_crooked_piece_is_drawn_otherwise_until_it_is_adjusted(table):
    def drawn():
        return table.view.board.pieces[chess.G1].pixmap().toImage()

    picture, straight = table.view.picture, drawn()
    table.view.show_picture(picture.before([Adjust(chess.G1)]))
    assert drawn() != straight
    table.view.show_picture(picture)
    assert drawn() == straight
