"""The settings page, the help sheet, and the application's language and colours."""

import pytest
from msgspec.structs import astuple, replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QDialogButtonBox, QFileDialog, QToolButton

from touchmove.app.help import HelpSheet
from touchmove.board.themes import THEMES, theme_names
from touchmove.i18n import trc
from touchmove.play.picture import Sign
from touchmove.widgets.look import DARK
from touchmove.widgets.settings import Preferences, Settings, apply_appearance, apply_language
from translation.qt_texts import QT_TEXTS


@pytest.fixture(autouse=True)
def restored(qapp):
    yield
    apply_language(qapp, "en")
    apply_appearance(qapp, Preferences())


def test_choices_reach_the_board_and_are_remembered(table):
    table.prefer("theme", "contrast")
    table.prefer("animation")
    table.prefer("coordinates")
    board = table.view.board
    assert (board.theme, board.animated, board.coordinates) == (THEMES["contrast"], False, False)
    assert Settings().current == Preferences(theme="contrast", animation=False, coordinates=False)


def test_dark_can_be_forced_and_handed_back(table, qapp):
    system = qapp.palette().window().color()
    table.prefer("scheme", "dark")
    table.qtbot.waitUntil(
        lambda: table.shell.play.page.palette().window().color().name() == DARK.page
    )
    table.prefer("scheme", "system")
    assert qapp.palette().window().color() == system


def test_arabic_mirrors_the_window_but_not_the_board_or_the_arrows(table):
    table.play("e2e4")
    table.lift_and_replace("g8")
    table.speak("ar")
    assert table.window.isRightToLeft()
    assert table.point("a1").x() < table.point("h1").x()
    assert (table.sans, table.marked(Sign.TOUCHED)) == (["e4"], {"g8"})
    table.key(Qt.Key.Key_Right)
    table.key(Qt.Key.Key_Right)
    assert table.marked(Sign.CURSOR) == {"f2"}


def test_the_stored_language_can_be_chosen_over_one_from_the_command_line(table):
    settings = table.window.settings
    settings.current = replace(settings.current, language="vi")
    with table.qtbot.waitSignal(table.shell.closing):
        settings.changed.emit()
    table.speak("en")
    assert table.shell.go("settings").buttons["language", "en"].isChecked()


@pytest.mark.parametrize(("language", "word"), [("vi", "Hủy"), ("ar", "إلغاء")])
def test_standard_buttons_go_through_our_catalogue(qapp, language, word):
    def cancel():
        box = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        return box.buttons()[0].text()

    apply_language(qapp, language)
    assert cancel() == word
    assert [qapp.translate("Any", text) for text in QT_TEXTS] == [
        trc("Qt", text) for text in QT_TEXTS
    ]
    apply_language(qapp, "en")
    assert cancel() == "Cancel"


def test_the_help_sheet_lists_gestures_and_the_menus_shortcuts(table):
    table.key(Qt.Key.Key_F1)
    sheet = table.window.findChild(HelpSheet)
    text = sheet.text.toPlainText()
    sheet.close()
    assert all(words in text for words in ("Right button", "Shift+Enter", "Z\nTake back"))


def test_no_two_actions_share_a_shortcut(table):
    actions = table.window.findChildren(type(table.window.menuBar().actions()[0]))
    keys = [key.toString() for action in actions for key in action.shortcuts()]
    assert sorted(keys) == sorted(set(keys))


def test_every_theme_has_a_name_and_valid_colours():
    assert theme_names().keys() == THEMES.keys()
    assert all(QColor(c).isValid() for theme in THEMES.values() for c in astuple(theme))


def test_the_file_dialogs_arrows_show_in_the_dark(qapp, qtbot):
    apply_appearance(qapp, Preferences(scheme="dark"))
    try:
        qtbot.addWidget(dialog := QFileDialog())
        dialog.show()
        names = "backButton", "forwardButton", "toParentButton"
        arrows = [dialog.findChild(QToolButton, name).icon().pixmap(24).toImage() for name in names]
    finally:
        apply_appearance(qapp, Preferences())
    for arrow in arrows:
        pixels = (arrow.pixelColor(x, y) for x in range(24) for y in range(24))
        assert min(pixel.lightness() for pixel in pixels if pixel.alpha() == 255) > 110
