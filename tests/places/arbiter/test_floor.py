"""The arbiter's jobs on the floor, by mouse."""

from pathlib import Path
from unicodedata import normalize

import chess
import pytest
from PySide6.QtCore import QEventLoop, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from touchmove.laws import Pace
from touchmove.places.arbiter.laws_in_brief import ArticleDialog
from touchmove.places.arbiter.parts import SmallBoard, picture_after
from touchmove.play.picture import Sign
from touchmove.widgets.editor import PositionEditor
from touchmove.widgets.settings import Settings

SHEETS = Path(__file__).parents[2] / "floor/sheets"
LEFT = Qt.MouseButton.LeftButton


def click(widget):
    assert widget.isVisible()
    QTest.mouseClick(widget, LEFT)


def click_square(page, name):
    QTest.mouseClick(page.view.viewport(), LEFT, pos=page.view.point_of(chess.parse_square(name)))


@pytest.fixture
def job(table):
    def open_job(name):
        click(table.shell.rail.buttons["arbiter"])
        click(table.shell.place.tiles[name])
        return table.shell.current_page

    return open_job


@pytest.fixture
def wait(qtbot):
    return lambda page: qtbot.waitUntil(lambda: not page.work.is_busy, timeout=20_000)


def paste(button, text):
    QGuiApplication.clipboard().setText(text)
    click(button)


def ruled(page):
    """The card, once the ruling has come."""
    while page.work.is_busy:
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    return page.card


def choose(text):
    menu = QApplication.activePopupWidget()
    [action] = [each for each in menu.actions() if each.text() == text]
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())


def click_offer(qtbot, page):
    first = page.offers.itemAt(0).widget()
    qtbot.waitUntil(first.isVisible)
    click(first)


def work_out(page):
    ruled(page)
    click(page.work_out)
    assert page.times.isVisible()
    return page.times


def new_times(page, *typed):
    for field, text in zip([page.control, *page.shown.values()], typed, strict=False):
        field.selectAll()
        QTest.keyClicks(field, text)
    return page.lines[-2][1:] if page.lines else page.card.reason.text()


def set_up(page, *pieces):
    click(page.box.set_up)
    editor = page.findChild(PositionEditor)
    for symbol, square in pieces:
        click(editor.table.buttons[chess.Piece.from_symbol(symbol)])
        click_square(editor.table, square)
    click(editor.accept_button)


def test_a_position_is_set_up_and_its_mate_played_out(job, wait):
    page = job("can_mate")
    set_up(page, ("N", "c3"), ("p", "h7"))
    wait(page)
    white = page.sides[chess.WHITE]
    assert white.verdict.text() == "White can still mate."
    assert white.result.text() == "If Black’s flag falls, the result is 1-0."
    assert page.card.reading.text() == "White to move"
    click(white.play)
    click(page.stepper.buttons[-1])
    shown = chess.Board("8/8/8/8/8/8/8/8 b")
    shown.set_piece_map(page.view.picture.pieces)
    assert shown.is_checkmate()
    assert page.box.sheet.board().board_fen() == "4k3/7p/8/8/8/2N5/8/4K3"


def test_a_pasted_position_that_is_drawn_on_time(job, wait):
    page = job("can_mate")
    paste(page.box.paste, "8/5k2/4p1p1/1pBpP1P1/1P1Pb3/4K3/8/8 b")
    wait(page)
    white = page.sides[chess.WHITE]
    assert white.verdict.text() == "White cannot mate." and "½-½" in white.result.text()
    assert not white.play.isVisible()
    for text, fault in ("8/8/8", "8 ranks"), ("1. e4 e5 2. Ke3 d6", "illegal"):
        paste(page.box.paste, text)
        assert fault in page.card.reason.text()
        assert not any(each.isVisible() for each in (page.report, *page.sides.values()))


def test_a_sheet_is_corrected_and_its_repetition_shown(job, wait, qtbot):
    page = job("claim")
    paste(page.box.paste, "1. Nf3 Nf3 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8")
    assert ruled(page).decision.text() == "1...Nf3 cannot be played."
    wait(page)
    click_offer(qtbot, page)
    assert ruled(page).decision.text() == "White can claim a draw."
    assert len(page.findChildren(SmallBoard)) == 3
    click(page.stepper.back)
    assert ruled(page).decision.text() == "After 4.Ng1: A draw, if Black declares Ng8."


def test_two_typed_sheets_are_compared(job, qtbot):
    page = job("claim")
    QTest.keyClicks(page.box.text, "1. e4 e5 2. Nf3 Nc6")
    click(page.which.buttons[1])
    QTest.keyClicks(page.box.text, "1. e4 e5 2. Nh3 Nc6")
    qtbot.waitUntil(page.doubt.isVisible)
    assert "2.Nf3 or 2.Nh3" in page.doubt.text()
    click(page.doubt)
    tips = {mark.tip for mark in page.view.picture.marks if mark.sign is Sign.DRAWN}
    assert (page.stepper.ply, tips) == (2, {chess.F3, chess.H3})


def test_a_game_is_chosen_from_a_file_that_is_left_alone(job, tmp_path):
    path, text = tmp_path / "round.pgn", '[White "A"]\n\n1. e4 *\n\n[White "B"]\n\n1. d4 d5 *\n'
    path.write_text(text, encoding="utf-8")
    page = job("claim")
    page.box.open_path(path)
    QTest.keyClick(page.box.games, Qt.Key.Key_Down)
    assert (page.stepper.label.text(), path.read_text(encoding="utf-8")) == ("1...d5", text)


def test_an_irregularity_gives_the_position_the_piece_and_the_clocks(job, wait):
    page = job("irregularity")
    paste(page.box.paste, "1. e4 e5 2. Nd4 exd4")
    wait(page)
    assert page.card.decision.text() == "Show on the board which move was played."
    drag(page, "g1-d4")
    wait(page)
    assert "move 2, White to move" in page.position.text()
    assert "knight on g1" in ruled(page).decision.text() + ruled(page).reason.text()
    assert "Black gets 2 extra minutes" in page.card.reason.text()
    click(page.pace.buttons[Pace.RAPID])
    wait(page)
    assert "A.5.2" in ruled(page).articles.articles
    assert page.clocks.text() == "The clocks stay as they are."


def test_both_kings_in_check_can_be_set_up(job, wait):
    page = job("irregularity")
    click(page.pace.buttons[Pace.BLITZ])
    click(page.box.set_up)
    editor = page.findChild(PositionEditor)
    editor.fen.selectAll()
    QTest.keyClicks(editor.fen, "4k2R/8/8/8/8/8/8/r3K3 w - - 0 1")
    click(editor.accept_button)
    wait(page)
    assert "A.5.4" in ruled(page).articles.articles
    click_square(page, "a4")  # The first click after a dialog only brings the window back.
    drag(page, "e1-d2")
    wait(page)
    assert ruled(page).decision.text() == "Play goes on."


def test_the_laws_are_searched_and_lead_to_a_lesson(table, job):
    page = job("laws")
    QTest.keyClicks(page.search, "rook, then king")
    assert page.view.articles[0].numbers[0].startswith("4.4")
    table.qtbot.wait(0)
    click(page.view.findChildren(QPushButton)[-1])
    assert table.shell.place_name == "lessons"


def test_an_article_number_opens_its_text(table, job):
    page = job("claim")
    paste(page.box.paste, "1. e4")
    click(ruled(page).articles.chip)
    article = table.window.findChild(ArticleDialog).view.articles[0]
    assert article.title == "Threefold repetition"


def test_a_typed_sheet_is_still_there_after_leaving_the_page(table, job):
    QTest.keyClicks(job("claim").box.text, "1. e4 e5")
    assert job("claim").stepper.label.text() == "1...e5"


def drag(page, move):
    origin, target = (page.view.point_of(chess.parse_square(name)) for name in move.split("-"))
    QTest.mousePress(page.view.viewport(), LEFT, pos=origin)
    QTest.mouseRelease(page.view.viewport(), LEFT, pos=target)


def test_a_sheet_is_entered_on_the_board(job):
    page = job("claim")
    drag(page, "g1-g3")
    for square in ["b1", "g1", "f3", "g8", "f6", "f3", "g1", "f6", "g8"]:
        click_square(page, square)
    for move in ["g1-f3", "g8-f6", "f3-g1", "f6-g8"]:
        drag(page, move)
    assert ruled(page).decision.text() == "White can claim a draw."
    click(page.stepper.back)
    drag(page, "e7-e5")
    assert page.box.text.toPlainText() == "1.Nf3 Nf6 2.Ng1 Ng8 3.Nf3 Nf6 4.Ng1 Ng8"
    click(page.box.undo)
    assert page.stepper.label.text() == "4.Ng1"
    click(page.box.clear)
    drag(page, "e2-e4")
    assert page.box.text.toPlainText() == "1.e4"


def test_a_promotion_on_the_board_asks_for_the_piece(job):
    page = job("claim")
    paste(page.box.paste, "4k3/P7/8/8/8/8/7P/4K3 w - - 0 50")
    drag(page, "a7-a8")
    choose("a8=N")
    assert page.stepper.label.text() == "50.a8=N"


def test_an_illegal_move_made_on_the_board_gives_the_new_clock_times(job, wait):
    page = job("irregularity")
    for move in ["e2-e4", "d7-d6", "f1-b5", "g8-f6"]:
        wait(page)
        drag(page, move)
    wait(page)
    assert page.position.text().endswith("Black to move. Black may choose any legal move.")
    assert "White gets 2 extra minutes" in page.card.reason.text()
    page = work_out(page)
    assert new_times(page, "90", "59.10", "1:05:00") == ("1:01:10", "1:05:00")


def test_one_click_makes_a_move_unless_two_pieces_can_go_there(job):
    page = job("claim")
    for square in ["e4", "d5", "d5", "d5", "f3"]:
        click_square(page, square)
    offered = {action.text() for action in QApplication.activePopupWidget().actions()}
    assert offered == {"Nf3", "Qf3", "f3"}
    choose("Nf3")
    assert page.box.text.toPlainText() == "1.e4 d5 2.exd5 Qxd5 3.Nf3"


def test_the_moves_after_an_illegal_one_are_made_on_the_board(job, wait):
    page = job("irregularity")
    paste(page.box.paste, "1. e4 e5 2. Nd4")
    wait(page)
    drag(page, "g1-d4")
    wait(page)
    QTest.keyClick(page.later, Qt.Key.Key_Space)
    for move in ["e5-d4", "d2-d3"]:
        wait(page)
        drag(page, move)
    wait(page)
    assert page.box.text.toPlainText() == "1. e4 e5 2. Ng1-d4 {Nd4} exd4 3.d3"
    assert ruled(page).decision.text().startswith("Back to move 2")
    QTest.keyClick(page.later, Qt.Key.Key_Space)
    wait(page)
    assert page.view.picture.pieces[chess.G1] == chess.Piece.from_symbol("N")


def test_a_pawn_can_be_left_on_the_last_rank(job, wait):
    page = job("irregularity")
    paste(page.box.paste, "4k3/P7/8/8/8/8/7P/4K3 w - - 0 50")
    wait(page)
    drag(page, "a7-a8")
    choose("a7-a8")
    wait(page)
    assert "7.5.2" in ruled(page).articles.articles


def test_new_pieces_do_not_inherit_the_count_towards_75_moves(job, wait):
    page = job("can_mate")
    paste(page.box.paste, "8/8/4k3/8/8/8/R7/4K3 b - - 149 120")
    wait(page)
    white = page.sides[chess.WHITE]
    assert white.verdict.text() == "White cannot mate before the 75-move draw."
    set_up(page, ("P", "h2"))
    wait(page)
    assert white.verdict.text() == "White can still mate."


def test_the_arrows_choose_among_the_articles_that_were_found(job):
    page = job("laws")
    QTest.keyClicks(page.search, "flag")
    QTest.keyClick(page.list, Qt.Key.Key_Down)
    assert page.view.articles == [page.found[1]]


def test_a_skipped_line_is_doubted_even_though_every_move_can_be_played(job):
    page = job("claim")
    paste(page.box.paste, "1. e4 e5 2. Nf3 Nc6 4. Bc4 Bc5 5. d3")
    assert "2...Nc6" in page.doubt.text()
    click(page.doubt)
    assert page.stepper.ply == 4


def test_the_second_sheet_starts_from_the_position_of_the_first(job):
    page = job("claim")
    paste(page.box.paste, "4k3/8/8/8/8/8/8/R3K3 b - - 0 1\n71... Ke7 72. Ra2")
    assert page.stepper.label.text() == "72.Ra2"
    click(page.which.buttons[1])
    click_square(page, "e7")
    assert page.stepper.label.text() == "71...Ke7"


def test_a_long_ruling_is_not_squashed_in_a_small_window(table, job, wait):
    table.window.resize(1024, 560)
    page = job("irregularity")
    paste(page.box.paste, "1. e4 e5 2. Nf3 Nc6 3. Bb5 d6 4. d4 Nxd4 5. Nxd4")
    wait(page)
    decision = ruled(page).decision
    table.qtbot.waitUntil(lambda: decision.height() >= decision.heightForWidth(decision.width()))
    assert "pawn on d4" in decision.text()


def test_a_sheet_is_saved_while_it_is_entered(job):
    page = job("claim")
    click_square(page, "e4")
    assert page.settings.recall("first sheet", "") == "1.e4"


@pytest.mark.parametrize(
    ("fen", "word"),
    [("7k/5Q2/6K1/8/8/8/8/8 b", "Stalemate"), ("4k3/8/8/8/8/8/4R3/4K3 w", "check")],
)
def test_a_finished_game_or_a_wrong_side_to_move_is_pointed_out(job, wait, fen, word):
    page = job("can_mate")
    wait(page)
    assert page.card.decision.text() == "Set up or paste the position."
    paste(page.box.paste, fen)
    assert word in ruled(page).reason.text()


def test_a_move_on_the_board_of_an_older_sheet_writes_nothing(job, wait):
    page = job("irregularity")
    wait(page)
    page.box.set_text("1. d4 d5")
    drag(page, "e2-e4")
    assert page.box.text.toPlainText() == "1. d4 d5"
    wait(page)


@pytest.mark.parametrize(
    ("name", "sign"), [("open-bracket", "("), ("semicolon", ";"), ("star", "*")]
)
def test_no_claim_is_judged_while_a_sign_hides_moves(job, wait, qtbot, name, sign):
    page = job("claim")
    page.box.open_path(SHEETS / f"claim-{name}.txt")
    assert ruled(page).decision.text() == "Correct the sheet."
    assert f"“{sign}”" in ruled(page).reason.text()
    wait(page)
    click_offer(qtbot, page)
    assert ruled(page).decision.text() == "White can claim a draw."


def test_an_open_bracket_does_not_hide_an_illegal_move(job, wait):
    page = job("irregularity")
    page.box.open_path(SHEETS / "irregularity-open-bracket.txt")
    wait(page)
    assert ruled(page).decision.text() == "Correct the sheet."
    assert "“(” is never closed" in ruled(page).reason.text()


def test_an_illegal_move_after_the_end_of_the_game_costs_nothing(job, wait):
    page = job("irregularity")
    paste(page.box.paste, (SHEETS / "fivefold.pgn").read_text() + " 9. Ke3")
    wait(page)
    assert ruled(page).decision.text() == "The game is already over."
    assert not page.clocks.isVisible()


def test_an_irregular_sheet_says_what_it_skips_and_doubts(job, wait):
    page = job("irregularity")
    paste(page.box.paste, "1. e4 e5 (2. d4 d5) 3. Ke3")
    wait(page)
    assert page.box.caveats.isVisible() and "brackets" in page.box.caveats.text()
    assert page.doubt.isVisible() and "1...e5" in page.doubt.text()


def test_a_clock_reading_with_two_meanings_is_asked_about(job):
    page = job("clocks")
    page.now.set_ply(3)
    page.back.set_ply(2)
    page.offender.setCurrentIndex(1)
    asked = new_times(page, "90", "1:12", "19.8")
    assert "1:12:00" in asked and "0:01:12" in asked
    assert new_times(page, "25") == ("0:01:12", "0:01:19.8")


def test_a_drawn_game_cannot_be_won_even_on_coming_back(job, wait):
    paste(job("can_mate").box.paste, (SHEETS / "fivefold.pgn").read_text())
    page = job("can_mate")
    wait(page)
    assert "five times" in page.card.reason.text()
    assert all("½-½" in side.result.text() for side in page.sides.values())


def test_the_page_says_that_it_assumed_the_side_to_move(job, wait):
    page = job("can_mate")
    paste(page.box.paste, (SHEETS / "can-mate-no-turn.fen").read_text())
    wait(page)
    assert page.box.caveats.isVisible() and "who has the move" in page.box.caveats.text()


def test_sheets_that_disagree_uphold_no_claim(job):
    page = job("claim")
    paste(page.box.paste, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8")
    click(page.which.buttons[1])
    paste(page.box.paste, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Nd4 Ng8")
    for index in 1, 0:
        click(page.which.buttons[index])
        assert ruled(page).decision.text() == "The two sheets do not agree on the claim."


@pytest.mark.parametrize("name", ["claim", "irregularity"])
def test_on_coming_back_neither_a_key_nor_undo_wipes_the_sheet(job, wait, name):
    QTest.keyClicks(job(name).box.text, "1. e4")
    page = job(name)
    click(page.box.undo)
    QTest.keyClicks(page.box.text, " e5")
    assert page.box.text.toPlainText() == "1. e4 e5"
    wait(page)


def test_the_new_times_take_the_increment_from_the_offender(job, wait):
    page = job("irregularity")
    paste(page.box.paste, "1. e4 e5 2. Ke3 d6")
    wait(page)
    assert "increment off the clock of White" in page.clocks.text()
    page = work_out(page)
    assert new_times(page, "90+30", "1h25", "45s") == ("1:24:30", "0:02:45")
    assert page.lines[-1] == ("Move counter", "1", "1")
    assert "not a time" in new_times(page, "90+30", "x")
    assert "another kind of game" in new_times(page, "3+2", "1:25")


@pytest.mark.parametrize(
    ("moves", "pace", "control", "times", "counters"),
    [
        ("e4 e5 Ke3", Pace.BLITZ, "3+2", ("0:01:58", "0:03:00"), ("1", "1")),
        ("e4 --", Pace.RAPID, "15+10", ("0:03:00", "0:01:50"), ("1", "0")),
        ("e4 e5 Ke3 --", Pace.RAPID, "15+10", ("0:01:50", "0:03:00"), ("1", "1")),
        (
            "k7/4P3/8/8/8/8/8/K7 w - - 0 50\ne8",
            Pace.BLITZ,
            "5",
            ("0:02:00", "0:03:00"),
            ("50", "49"),
        ),
    ],
)
def test_the_sum_agrees_with_the_ruling(job, moves, pace, control, times, counters):
    page = job("irregularity")
    click(page.pace.buttons[pace])
    paste(page.box.paste, moves)
    form = work_out(page)
    assert new_times(form, control, "2:00", "2:00") == times
    assert form.lines[-1][1:] == counters and not form.now.isEnabled()


@pytest.mark.parametrize("moves", ["e4 e5", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8"])
def test_every_answer_says_when_a_claim_is_not_heard(job, moves):
    page = job("claim")
    paste(page.box.paste, moves)
    assert "not heard and costs nothing" in ruled(page).reading.text()
    assert ("no offer" in ruled(page).reading.text()) == ("cannot" in ruled(page).decision.text())


@pytest.mark.parametrize(("turn", "is_unanswered"), [("b", True), ("w", False)])
def test_an_unreplaced_pawn_becomes_a_queen_before_a_flag_counts(job, wait, turn, is_unanswered):
    page = job("can_mate")
    paste(page.box.paste, f"P7/8/8/4k3/8/8/8/4K3 {turn} - - 0 1")
    wait(page)
    assert ("put a queen there" in page.card.reason.text()) == is_unanswered


def test_the_fen_on_show_still_says_chess960(job):
    page, fen = job("can_mate"), "1r2k1r1/8/8/8/8/8/8/1R2K1R1 w GBgb - 0 1"
    paste(page.box.paste, fen)
    set_up(page)
    assert page.box.text.toPlainText() == fen


def test_no_verdict_stays_on_show_while_corrections_are_sought(job):
    page = job("claim")
    paste(page.box.paste, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8")
    assert ruled(page).decision.text() == "White can claim a draw."
    page.box.set_text("e4 e4")
    assert page.work.is_busy and page.card.decision.text() == "1...e4 cannot be played."
    ruled(page)


def test_a_move_is_marked_below_a_name_with_loose_accents(job):
    page = job("claim")
    paste(page.box.paste, normalize("NFD", '[White "Nguyễn Ngọc Trường"]\n\n1. e4 e5 2. Nf3'))
    click(page.stepper.back)
    [mark] = page.box.text.extraSelections()
    assert mark.cursor.selectedText() == "e5"


def test_chess960_castling_is_marked_where_the_king_lands():
    board = chess.Board("1r2k1r1/8/8/8/8/8/8/1R2K1R1 w GBgb - 0 1", chess960=True)
    board.push_san("O-O-O")
    assert {mark.square for mark in picture_after(board).marks} == {chess.E1, chess.C1}


@pytest.mark.parametrize("button", ["clear", "paste"])
def test_the_ticks_stay_with_their_sheet_and_a_second_offence_goes_with_it(job, button):
    page = job("irregularity")
    click(page.pace.buttons[Pace.RAPID])
    paste(page.box.paste, "1. e4 e5 2. Ke3")
    for tick in page.supervised, page.second:
        QTest.keyClick(tick, Qt.Key.Key_Space)
    assert Settings().recall("irregular second", False)
    page = job("irregularity")
    assert page.supervised.isChecked() and "Black wins." in ruled(page).decision.text()
    paste(getattr(page.box, button), "1. d4 d5 2. Kd3")
    assert "wins" not in ruled(page).decision.text()
    page = job("irregularity")
    assert page.supervised.isChecked() and not page.second.isChecked()
    ruled(page)


def test_a_text_that_is_too_long_is_refused_and_the_last_position_stays(table, job):
    page, fen = job("can_mate"), "4k3/8/8/8/8/8/8/R3K3 w - - 0 1"
    paste(page.box.paste, fen)
    paste(page.box.paste, f"{fen} {{{'x' * 100_000}}}")
    assert "too long" in table.shell.notice
    assert job("can_mate").box.text.toPlainText() == fen


def test_nothing_is_written_into_a_sheet_that_cannot_be_read(job):
    page, text = job("claim"), "8/8/8/8/8/8/8/K7 w - - 0 1"
    paste(page.box.paste, text)
    assert ruled(page).decision.text() == "The sheet cannot be read."
    drag(page, "e2-e4")
    assert page.box.text.toPlainText() == text


def test_a_paste_that_is_too_long_leaves_the_sheet_alone(table, job):
    page = job("claim")
    paste(page.box.paste, "1. e4")
    paste(page.box.paste, "e4 " * 40_000)
    assert "too long" in table.shell.notice and page.box.text.toPlainText() == "1. e4"
