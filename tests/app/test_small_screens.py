"""Every dialog, and the column beside the board, on the screens that our users have."""

import pytest
from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QScreen
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDialog,
    QDialogButtonBox,
    QLabel,
    QScrollArea,
)

from doors import DIALOGS, our_kinds_of
from table import LEFT
from touchmove.app.help import HelpSheet, Reader
from touchmove.i18n import tr
from touchmove.laws.acts import parse_act
from touchmove.lessons.week import Match
from touchmove.places.lessons.editing import WordsDialog
from touchmove.places.play.new_game import NewGameDialog
from touchmove.places.train.day import MatchCard
from touchmove.widgets import look
from touchmove.widgets.app import ShowTask
from touchmove.widgets.dialogs import Dialog, FormDialog
from touchmove.widgets.pages import Shelf
from touchmove.widgets.paper_dialog import PaperDialog
from touchmove.widgets.settings import Preferences, apply_appearance

# 1366 by 768 at 150%, less a task bar. The window also loses its title bar.
LOW_SCREEN, LOW_WINDOW = QSize(910, 472), QSize(910, 445)
WINDOWS = {"150%": LOW_WINDOW, "small": QSize(1024, 700), "laptop": QSize(1366, 700)}


@pytest.fixture
def resize(table, qapp):
    def to(size):
        apply_appearance(qapp, Preferences(), size)
        table.qtbot.wait(0)
        table.window.resize(size)
        table.qtbot.wait(0)
        assert table.window.size() == size

    yield to
    apply_appearance(qapp, Preferences())


def is_whole(widget):
    return widget.visibleRegion().boundingRect() == widget.rect()


def test_no_dialog_is_missing_here():
    ours = our_kinds_of(QDialog)
    assert ours - {Dialog, FormDialog, Reader, PaperDialog, WordsDialog} == set(DIALOGS)


@pytest.mark.parametrize("code", ["en", "ar", "vi"])
def test_every_dialog_fits_a_low_screen_with_its_buttons(table, resize, monkeypatch, code):
    table.speak(code)
    resize(LOW_WINDOW)
    monkeypatch.setattr(QScreen, "availableSize", lambda _: LOW_SCREEN)
    for kind, make in DIALOGS.items():
        (dialog := make(table)).open()
        table.qtbot.wait(0)
        assert dialog.size().boundedTo(LOW_WINDOW) == dialog.size(), kind
        shown = [b for b in dialog.findChild(QDialogButtonBox).buttons() if b.isVisible()]
        assert shown and all(map(is_whole, shown)), kind
        for area in dialog.findChildren(QScrollArea):
            assert not area.isVisible() or area.widget().width() <= area.viewport().width(), kind
        dialog.reject()


def test_more_comes_into_sight_and_the_wheel_changes_none_of_it(table, resize, monkeypatch):
    resize(LOW_WINDOW)
    monkeypatch.setattr(QScreen, "availableSize", lambda _: LOW_SCREEN)
    (dialog := NewGameDialog(table.shell)).open()
    for each in dialog.tiles["tournament"], dialog.more:
        QTest.mouseClick(each, LEFT)
    table.qtbot.waitUntil(lambda: is_whole(dialog.arbiter) and is_whole(dialog.variant))
    before, bar = dialog.setup(), dialog.findChild(QScrollArea).verticalScrollBar()
    for field, turn in (dialog.odds, 120), (dialog.variant, -120):
        was, middle = bar.value(), field.mapTo(dialog, field.rect().center())
        QTest.wheelEvent(dialog.windowHandle(), middle, QPoint(0, turn))
        assert (dialog.setup(), bar.value() != was) == (before, True)


def test_every_place_fits_a_low_screen(table, resize):
    resize(LOW_WINDOW)
    for name in table.shell.rail.buttons:
        table.shell.go(name)
        table.qtbot.wait(0)
        assert table.window.size() == LOW_WINDOW, name


ILLEGAL = "e2-e4 clock g8-g6 clock"
SCORE = {"tournament": True, "clock": "90+30", "keep_score": True}
STATES = {
    "first": ({}, ""),
    "rook first": ({"fen": "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"}, "h1 e1-g1"),
    "offer in guided play": ({}, "e2-e4 offer:white clock"),
    "offer with no clock": ({"tournament": True}, "e2-e4 offer:white clock"),
    "illegal move": (SCORE, ILLEGAL),
    "offer": (SCORE, "e2-e4 offer:white clock"),
    "over": (SCORE, f"{ILLEGAL} g8-g6 clock"),
    "long game": (SCORE, "g1-f3 clock g8-f6 clock f3-g1 clock f6-g8 clock " * 3),
}


def expect_a_calm_column(table, state):
    for _ in range(6):
        QApplication.processEvents()
    play = table.shell.play
    side = play.page.side
    (shelf,) = [each for each in side.findChildren(Shelf) if each.isVisible()]
    buttons = [b for b in side.findChildren(QAbstractButton) if b.isVisible()]
    fixed = [b for b in buttons if not shelf.isAncestorOf(b)]
    places = [QRect(b.mapTo(side, QPoint()), b.size()) for b in fixed]
    for button, place in zip(fixed, places, strict=True):
        assert is_whole(button), (state, button.text())
        assert button.height() >= button.minimumSizeHint().height(), (state, button.text())
        assert sum(map(place.intersects, places)) == 1, (state, button.text())
    for label in shelf.findChildren(QLabel):
        if label.isVisible():
            assert label.height() >= label.heightForWidth(label.width()), (state, label.text())
    picture, green = side.grab().toImage(), QColor(look.colours().accent)
    # A running clock is green too.
    styled = (b for b in buttons if b.objectName() not in ("", "clock"))
    middles = (b.mapTo(side, QPoint(4, b.height() // 2)) for b in styled)
    assert sum(picture.pixelColor(middle) == green for middle in middles) <= 1, state
    gives_way = play.panels.call and table.window.size() == LOW_WINDOW
    if table.controller.setup.keep_score and not gives_way:
        sheet = play.score.sheet
        rows, part = divmod(sheet.viewport().mask().boundingRect().height(), sheet.rowHeight(0))
        assert (rows >= 3, part, is_whole(play.score.pen)) == (True, 0, True), state


@pytest.mark.parametrize("code", ["en", "ar"])
@pytest.mark.parametrize("window", WINDOWS)
def test_the_column_beside_the_board_is_calm(table, resize, window, code):
    table.speak(code)
    resize(WINDOWS[window])
    for state, (setup, acts) in STATES.items():
        table.set_up(**setup)
        for word in acts.split():
            table.controller.act(parse_act(word))
        expect_a_calm_column(table, state)
        card = MatchCard(table.shell, Match(tr("Make your move."), "5+5", moves=1), True, print)
        table.shell.request(ShowTask(card))
        table.live.notify(tr("The game is being saved again, with nothing missing."))
        table.controller.pause()
        expect_a_calm_column(table, f"{state}, crowded")
        if not table.game.outcome:
            table.shell.play.arbiter_menu.call.trigger()
            expect_a_calm_column(table, f"{state}, calling")
        card.setParent(None)


@pytest.mark.parametrize("state", ["illegal move", "over"])
def test_a_ruling_stays_in_sight_beside_a_scoresheet_a_task_and_a_notice(table, resize, state):
    resize(LOW_WINDOW)
    setup, acts = STATES[state]
    table.set_up(**setup)
    card = MatchCard(table.shell, Match("Make your move.", "5+5", moves=10), True, print)
    table.shell.request(ShowTask(card))
    table.live.notify("The computer calls the arbiter.")
    for word in acts.split():
        table.controller.act(parse_act(word))
    expect_a_calm_column(table, state)
    ruling = table.shell.play.panels.ruling
    assert is_whole(ruling.decision)
    assert is_whole(card.go_on if table.game.outcome else ruling.reason)


@pytest.mark.parametrize("code", ["en", "ar", "vi"])
def test_every_claim_is_in_sight_on_a_low_screen(table, resize, code):
    table.speak(code)
    resize(LOW_WINDOW)
    table.set_up(**SCORE)
    table.push(table.shell.play.arbiter_menu.call)
    expect_a_calm_column(table, code)
    assert all(map(is_whole, table.shell.play.arbiter_menu.call_card.claims.values()))


def test_a_task_brings_no_scroll_bar_while_there_is_room(table, resize):
    resize(WINDOWS["small"])
    for words in range(8, 24):
        card = MatchCard(table.shell, Match("word " * words, "5+5", moves=10), True, print)
        table.shell.request(ShowTask(card))
        expect_a_calm_column(table, words)
        assert not table.shell.play.panels.shelf.verticalScrollBar().maximum(), words
        card.setParent(None)


def test_the_rail_keeps_its_keys_without_a_menu(table):
    table.key(Qt.Key.Key_2, Qt.KeyboardModifier.ControlModifier)
    assert table.shell.place_name == "train"
    assert not table.shell.menus["arbiter"].menuAction().isVisible()
    assert "Ctrl+2" in HelpSheet(table.shell).text.toPlainText()
