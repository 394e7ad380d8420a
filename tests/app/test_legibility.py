"""What a reader of Arabic or Vietnamese, or of a small or dark screen, must be able to see."""

import chess
import pytest
from PySide6.QtCore import QEvent, QPoint, QRect, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QKeyEvent, QTextLayout
from PySide6.QtWidgets import QCheckBox

from touchmove import i18n
from touchmove.app.help import AboutDialog, HelpSheet
from touchmove.i18n import tr
from touchmove.laws.acts import AcceptDraw, OfferDraw, Resign
from touchmove.lessons.lesson_file import read_lesson
from touchmove.lessons.library import load_library, own_folder
from touchmove.places.train.offer import FirstDayOffer
from touchmove.widgets.labels import plain_label
from touchmove.widgets.printing.text import Paragraph
from touchmove.widgets.settings import Preferences, apply_appearance


@pytest.fixture
def font(table, qapp):
    """Spaces the system's font, whichever it is, to so many times the width of Noto Sans."""
    before = qapp.font()

    def use(made):
        qapp.setFont(made)
        qapp.setProperty("look", None)
        apply_appearance(qapp, Preferences())

    def widen(times):
        sample, made = "Call the arbiter", QFont(before)
        spare = times * 6.8 * len(sample) - QFontMetricsF(made).horizontalAdvance(sample)
        made.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, spare / len(sample))
        use(made)

    yield widen
    before.setLetterSpacing(QFont.SpacingType.PercentageSpacing, 100)
    use(before)


def first_line(text):
    layout = QTextLayout(text, QFont())
    layout.beginLayout()
    line = layout.createLine()
    line.setLineWidth(1)
    layout.endLayout()
    return text[: line.textLength()]


@pytest.mark.parametrize("notation", ["O-O-O", "0-0", "1-0", "½-½"])
def test_notation_is_shown_on_one_line_and_stored_plainly(qapp, notation):
    label = plain_label(notation)
    shown = label.property("text")
    assert first_line(shown) == shown
    assert label.text() == i18n.without_marks(shown) == notation


def test_an_unticked_box_shows_in_the_dark(qapp, qtbot):
    apply_appearance(qapp, Preferences(scheme="dark"))
    try:
        box = QCheckBox()
        qtbot.addWidget(box)
        box.setAttribute(Qt.WidgetAttribute.WA_TranslucentBackground)
        image = box.grab().toImage()
    finally:
        apply_appearance(qapp, Preferences())
    pixels = [image.pixelColor(x, image.height() // 2) for x in range(image.width())]
    assert max(pixel.lightness() for pixel in pixels if pixel.alpha() == 255) > 110


def test_the_about_box_runs_from_the_right_in_arabic(table):
    table.speak("ar")
    heading = AboutDialog(table.shell).text.document().firstBlock()
    assert heading.text().startswith("Touchmove")
    assert heading.textDirection() == Qt.LayoutDirection.RightToLeft


@pytest.mark.parametrize(("code", "space"), [("ar", "مسافة"), ("vi", "Phím cách")])
def test_the_help_sheet_names_keys_in_the_language_and_they_still_work(table, code, space):
    table.speak(code)
    text = HelpSheet(table.shell).text.toPlainText()
    assert space in text
    assert tr("Hide rulings") in text
    assert not any(word in text for word in ("Space", "Left", "Right"))
    table.set_up(tournament=True)
    table.play("e2e4")
    table.key(Qt.Key.Key_Left, Qt.KeyboardModifier.ControlModifier)
    assert (len(table.game.plies), table.live.viewed) == (1, 0)


def test_jadoube_works_with_the_keyboard_switched_to_arabic(table, qapp):
    press = QKeyEvent(QEvent.Type.KeyPress, ord("ت"), Qt.KeyboardModifier.NoModifier, "ت")
    qapp.sendEvent(table.view, press)
    assert table.shell.play.page.hand.adjusting


@pytest.mark.parametrize("code", i18n.LANGUAGES)
def test_a_crowded_column_keeps_four_lines_of_the_scoresheet_on_a_small_screen(table, font, code):
    # Wider texts take more lines, and rightly so.
    font(1)
    table.speak(code)
    table.window.resize(1024, 700)
    table.set_up(tournament=True, clock="90+30", keep_score=True)
    table.key(Qt.Key.Key_M)
    table.live.notify(tr("The game is being saved again, with nothing missing."))
    table.qtbot.wait(0)
    sheet = table.shell.play.score.sheet
    assert table.window.height() == 700
    assert sheet.viewport().height() >= 4 * sheet.rowHeight(0)


def test_the_game_list_opens_on_its_first_game_in_arabic(table, tmp_path):
    table.speak("ar")
    path = tmp_path / "two.pgn"
    path.write_text('[White "A"]\n\n1. e4 *\n\n[White "B"]\n\n1. d4 *\n')
    table.window.open_path(path)
    games = table.shell.current_page.games.table
    table.qtbot.waitUntil(lambda: games.selectionModel().isRowSelected(0))


def test_the_review_is_read_out(table, heard):
    table.set_up(tournament=True)
    table.play("e2e5", "e2e4")
    table.controller.act(Resign())
    heard.clear()
    table.shell.play.review()
    pages = table.shell.current_page
    assert any(pages.overview.result.text() in said for said in heard)
    next(iter(pages.overview.slips.values())).click()
    page = pages.currentWidget()
    assert any(page.card.decision.text() in said for said in heard)


def test_a_caption_keeps_castling_on_one_line(qapp):
    narrow = Paragraph("a O-O-O", 20)
    whole = narrow._laid_out(10_000)
    layout = narrow._laid_out(whole.lineAt(0).naturalTextWidth() - 2)
    assert layout.lineAt(0).textLength() == len("a ")


def test_the_first_lesson_is_not_offered_during_a_tournament_game(table):
    offer = table.window.findChild(FirstDayOffer)
    table.set_up(tournament=True)
    assert not offer.isVisible()
    table.set_up()
    assert offer.isVisible()


def page_of(table):
    return table.shell.current_page


@pytest.mark.parametrize("key", [Qt.Key.Key_L, Qt.Key.Key_D, Qt.Key.Key_R])
def test_a_change_of_language_stays_in_the_place_and_keeps_the_game(table, key):
    table.play("e2e4")
    table.key(key, Qt.KeyboardModifier.ControlModifier)
    place = table.shell.place_name
    table.speak("ar")
    assert (table.shell.place_name, table.sans) == (place, ["e4"])


def test_a_change_of_language_keeps_a_recording_and_makes_no_second_copy(table):
    table.shell.go("lessons").edit(load_library().find("first-lesson"))
    table.qtbot.keyClicks(page_of(table).title, " too")
    table.speak("ar")
    [saved] = own_folder().glob("*.touchmove")
    assert read_lesson(saved).title.endswith(" too")


def expect_whole_buttons(table):
    table.qtbot.wait(50)
    side = table.shell.play.page.side
    shown = [button for button in table.shell.play.panels.buttons.values() if button.isVisible()]
    places = [QRect(button.mapTo(side, QPoint()), button.size()) for button in shown]
    for button, place in zip(shown, places, strict=True):
        assert button.width() >= button.sizeHint().width(), button.text()
        assert button.visibleRegion().boundingRect() == button.rect(), button.text()
        assert sum(map(place.intersects, places)) == 1, button.text()


@pytest.mark.parametrize("width", [None, 1.25, 1.6])
@pytest.mark.parametrize("code", i18n.LANGUAGES)
def test_no_button_beside_the_board_is_cut_short_in_the_smallest_window(table, font, code, width):
    if width:
        font(width)
    table.speak(code)
    table.window.resize(1024, 700)
    table.play("e2e4")
    expect_whole_buttons(table)
    table.controller.act(OfferDraw(chess.WHITE))
    expect_whole_buttons(table)
    table.controller.act(AcceptDraw())
    expect_whole_buttons(table)
