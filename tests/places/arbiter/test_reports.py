"""Reports, the clocks and the hall, by mouse."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtTest import QTest

from pupil import needs_pdftotext
from table import LEFT, name_file, open_dialog
from touchmove.floor.report import as_text, field_names, open_report, report_paths
from touchmove.i18n import set_language, without_marks
from touchmove.laws.acts import parse_act
from touchmove.places.arbiter.parts import SmallBoard
from touchmove.places.arbiter.report_page import report_page
from touchmove.places.arbiter.reports import ReportDialog
from touchmove.widgets.app import WriteReport

SAMPLE = Path(__file__).with_name("report-1.json")
TAGS = '[Event "Club <b>Open</b>"]\n[Round "3.12"]\n[White "Lê"]\n[Black "Omar"]\n[Result "*"]\n\n'
REPEATED = TAGS + "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 {[%clk 1:20:00]} Ng8 {[%clk 0:59:30]} *\n\n"


def click(widget):
    assert widget.isVisible()
    QTest.mouseClick(widget, LEFT)


def click_row(view, index):
    QTest.mouseClick(view.viewport(), LEFT, pos=view.visualItemRect(view.item(index)).center())


def job(table, name):
    for widget in [table.shell.rail.buttons["arbiter"]] * 2:
        click(widget)
    click(table.shell.place.tiles[name])
    return table.shell.current_page


def report_on(table, name, text):
    page = job(table, name)
    QGuiApplication.clipboard().setText(text)
    click(page.box.paste)
    return reported(table, page)


def reported(table, page):
    table.qtbot.waitUntil(page.report.isVisible, timeout=20_000)
    click(page.report)
    return open_dialog(table.window, ReportDialog)


def copied(dialog):
    click(dialog.copy)
    return QGuiApplication.clipboard().text()


def pages_of(pdf):
    output = subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True, check=True)
    return without_marks(output.stdout.decode()).split("\f")[:-1]


@needs_pdftotext
def test_a_claim_is_reported_on_paper_and_as_text(table, tmp_path):
    dialog = report_on(table, "claim", REPEATED)
    QTest.keyClicks(dialog.words, "Both sheets agreed.")
    click(dialog.save)
    name_file(table.window, tmp_path / "report")
    [page] = pages_of((tmp_path / "report.pdf").read_bytes())
    parts = ["Club <b>Open</b>", "12", "Lê", "Omar", "4.Ng1 Ng8", "White 1:20:00, Black 0:59:30"]
    parts += ["White can claim a draw.", "9.2.2", "Both sheets agreed.", "Arbiter's signature"]
    for text in page, copied(dialog):
        assert [part for part in parts if part not in text] == []
    assert "Round: 3\nBoard: 12" in copied(dialog) and "R N B Q K B N R" in copied(dialog)


def test_a_flag_is_reported_for_both_sides(table):
    text = copied(report_on(table, "can_mate", "4k3/7p/8/8/8/8/8/4K3 b - - 0 60"))
    assert text.index("White cannot mate.") < text.index("Black can still mate.")
    assert "6.9" in text and "A possible mate: 60..." in text


def test_an_irregularity_is_reported_with_its_penalty(table):
    text = copied(report_on(table, "irregularity", "e4 e5 Ke3 d6"))
    assert "The move was 2.Ke3." in text and "7.5.5" in text
    assert "Black gets 2 extra minutes" in text


def test_a_game_is_reported_with_each_incident(table):
    table.set_up(tournament=True, clock="90+30")
    for act in ["g1-g3", "clock", "g1-f3", "clock", "e7-e5", "clock", "b1-b3", "clock"]:
        table.controller.act(parse_act(act))
    table.shell.request(WriteReport(table.controller))
    dialog = open_dialog(table.window, ReportDialog)
    text = copied(dialog)
    assert all(
        part in text for part in ("1.Ng1-g3", "2.Nb1-b3", "1.Nf3 e5", "7.5.5", "Result: 0-1")
    )
    assert "The clocks: Standard 90+30 · White 1:31:00, Black 1:33:00" in text
    dialog.close()
    assert "Black wins." in table.shell.current_page.list.item(0).text()


def test_a_result_keeps_its_order_in_the_arabic_text(table):
    table.speak("ar")
    text = copied(report_on(table, "can_mate", "4k3/7p/8/8/8/8/8/4K3 b - - 0 60"))
    assert "\u20660-1\u2069" in text and "\u2066. . . . k . . .\u2069" in text


def test_hasty_moves_are_reported_in_full_and_a_second_click_reopens_the_report(table):
    dialog = report_on(table, "claim", "e4 e5 nf3 nc6 bb5 a6 bc6")
    assert "2.Nf3 Nc6 3.Bb5 a6 4.Bxc6" in copied(dialog)
    QTest.keyClicks(dialog.words, "Mine.")
    dialog.close()
    page = table.shell.current_page
    dialog = reported(table, page)
    assert dialog.words.toPlainText() == "Mine." and len(report_paths()) == 1
    dialog.close()
    page.box.set_text("d4")
    assert not reported(table, page).words.toPlainText() and len(report_paths()) == 2


def test_a_call_that_he_has_not_opened_comes_first(table, tmp_path, qtbot):
    path, page = tmp_path / "games.pgn", job(table, "hall")
    illegal = "".join(f'[Board "{n}"]\n\n1. e4 e5 2. Ke3 *\n\n' for n in (1, 2))
    path.write_text(REPEATED + illegal, "utf-8")
    page.open_path(path)
    qtbot.waitUntil(lambda: page.list.count() == 3)
    click_row(page.list, 0)
    rows = job(table, "hall").list
    titles = [without_marks(rows.item(index).text()).splitlines()[0] for index in range(3)]
    assert titles == ["Needs you · Board 2", "Needs you · Board 1", "Noted · Board 12 · Lê – Omar"]


def test_event_and_round_carry_over_but_not_into_another_event(table):
    dialog = report_on(table, "claim", "e4")
    for key, text in ("event", "Cup"), ("round", "4"), ("board", "9"):
        QTest.keyClicks(dialog.fields[key], text)
    dialog.close()
    dialog = report_on(table, "claim", "d4")
    assert [dialog.fields[key].text() for key in ("event", "round", "board")] == ["Cup", "4", ""]
    dialog.close()
    assert report_on(table, "claim", '[Event "Other"]\n\nd4').fields["round"].text() == ""


@pytest.mark.parametrize("leave", ["escape", "quit"])
def test_typed_words_are_kept_and_reopen_in_another_language(table, leave):
    dialog = report_on(table, "claim", REPEATED)
    QTest.keyClicks(dialog.words, "He appeals.")
    if leave == "quit":
        assert table.shell.may_quit()
    else:
        QTest.keyClick(dialog, Qt.Key.Key_Escape)
    assert open_report(report_paths()[0]).content.words == "He appeals."
    for each in table.window.findChildren(ReportDialog):
        each.close()
    table.speak("ar")
    click_row(job(table, "reports").list, 0)
    text = copied(open_dialog(table.window, ReportDialog))
    assert "He appeals." in text and "White can claim a draw." in text


def test_a_report_that_cannot_be_kept_says_so_and_stays_open(table, home, monkeypatch):
    home.mkdir(exist_ok=True)
    (home / "reports").write_text("in the way", "utf-8")
    dialog = report_on(table, "claim", "e4")
    QTest.keyClicks(dialog.words, "Mine.")
    monkeypatch.setattr("touchmove.places.arbiter.reports.may_discard", lambda *_: False)
    dialog.close()
    assert dialog.isVisible() and "could not be saved" in dialog.status.text()
    (home / "reports").unlink()
    dialog.close()
    assert open_report(report_paths()[0]).content.words == "Mine."


def test_too_many_words_are_refused_and_the_others_stay(table):
    dialog = report_on(table, "claim", "e4")
    QTest.keyClicks(dialog.words, "Mine.")
    QGuiApplication.clipboard().setText("x" * 5000)
    dialog.words.paste()
    assert dialog.words.toPlainText() == "Mine." and "5000" in dialog.status.text()


def test_version_1_reopens_as_it_was_decided_and_a_damaged_file_is_kept(table, home, monkeypatch):
    (home / "reports").mkdir(parents=True)
    shutil.copy(SAMPLE, home / "reports")
    damaged = json.loads(SAMPLE.read_bytes()) | {"position": "no board"}
    (home / "reports/z.json").write_text(json.dumps(damaged), "utf-8")
    page = job(table, "reports")
    assert page.list.count() == 1 and "z.json.set-aside-1" in page.empty.text()
    click_row(page.list, 0)
    dialog = open_dialog(table.window, ReportDialog)
    stored, text = json.loads(SAMPLE.read_bytes()), copied(dialog)
    parts = [stored["decision"], stored["words"], *stored["reasons"], *stored["fields"].values()]
    assert all(part in text for part in parts)
    monkeypatch.setattr("touchmove.places.arbiter.reports.may_discard", lambda *_: True)
    click(dialog.delete)
    assert not report_paths() and not page.list.isVisible()
    assert (home / f"reports/{SAMPLE.name}.deleted").read_bytes() == SAMPLE.read_bytes()


@needs_pdftotext
@pytest.mark.parametrize("language", ["en", "ar"])
@pytest.mark.parametrize("words", ["W" * 4995, "word " * 999, "a\n" * 2495], ids=range(3))
def test_the_longest_report_is_one_page(qapp, language, words):
    set_language(language)
    long = replace(
        open_report(SAMPLE).content,
        moves="1.Nf3 Nf6 " * 999 + "1000.Qh8",
        reasons=("A long reason. " * 20,) * 60,
        fields=dict.fromkeys(field_names(), "W" * 120),
        words=words + " End.",
    )
    [page] = pages_of(report_page(long).pdf())
    assert "End." in page and "1000.Qh8" in page
    assert as_text(long).count("Nf6") == 999


def test_an_illegal_move_and_its_clocks_make_one_report(table):
    report_on(table, "irregularity", "e4 e5 Nf3 d6 Bb5+ Nf6 Nc3 c6").close()
    page = table.shell.current_page
    click(page.work_out)
    fields = page.times.control, *page.times.shown.values()
    for field, text in zip(fields, ("90+30", "1:10:05", "58:20"), strict=True):
        QTest.keyClicks(field, text)
    dialog = reported(table, page.times)
    text = copied(dialog)
    assert "The move was 3...Nf6." in text and "The game is at move: 5 · White to move" in text
    assert "White 1:10:05, Black 0:58:20" in text and "to: White 1:12:05, Black 0:57:50" in text
    dialog.close()
    assert reported(table, page).store is dialog.store
    open_dialog(table.window, ReportDialog).close()
    # The readings of one game are not those of the next.
    QGuiApplication.clipboard().setText("e4 e5 Ke3")
    click(page.box.paste)
    assert "1:10:05" not in copied(reported(table, page))


def test_the_coordinates_of_a_small_board_have_a_light_ground_in_the_dark(table):
    board = report_on(table, "claim", REPEATED).findChild(SmallBoard)
    ground = QImage(board.size(), QImage.Format.Format_RGB32)
    ground.fill(Qt.GlobalColor.black)
    board.render(ground, renderFlags=board.RenderFlag.DrawChildren)
    assert ground.pixelColor(1, 1).lightness() > 200


def test_the_clocks_after_a_wrong_setting(table):
    page = job(table, "clocks")
    click(page.case.buttons["6.10.2"])
    assert not page.back.isVisible() and not page.report.isVisible()
    page.now.number.selectAll()
    fields = page.control, *page.shown.values(), page.now.number, page.wrong
    for field, text in zip(fields, ("90+30", "1h10", "1h20", "16", "90"), strict=True):
        QTest.keyClicks(field, text)
    assert page.card.decision.text() == "Clock: White 1:18:00, Black 1:28:00"
    assert page.lines[-1] == ("Move counter", "15", "15")
    text = copied(reported(table, page))
    assert "6.10.2" in text and "White 1:10:00, Black 1:20:00" in text and "judgement" in text
    assert "Set the clock to: White 1:18:00, Black 1:28:00" in text
    assert "On the side of: Both players" in text and "illegal move by" not in text
    assert "It was set to: 90" in text and "move: 16 · White to move" in text


def test_the_hall_is_followed_under_a_proof_a_report_and_another_language(table, tmp_path, qtbot):
    QTest.keyClicks(job(table, "claim").box.text, "d4")
    path, page = tmp_path / "games.pgn", job(table, "hall")
    path.write_text(REPEATED, "utf-8")
    click(page.open)
    name_file(table.window, path)
    qtbot.waitUntil(lambda: page.list.count() == 1)
    assert "Noted" in page.list.item(0).text() and page.calm.isVisible()
    click_row(page.list, 0)
    proof = table.shell.current_page
    qtbot.waitUntil(proof.report.isVisible)
    assert proof.card.decision.text() == "White can claim a draw."
    dialog = reported(table, proof)
    assert dialog.fields["board"].text() == "12"
    path.write_text(
        REPEATED + '[Board "5"]\n[TimeControl "900+10"]\n\n1. e4 e5 2. Ke3 *\n', "utf-8"
    )
    qtbot.waitUntil(lambda: "Board 5" in table.shell.notice)
    dialog.close()
    assert job(table, "claim").box.text.toPlainText() == "d4"
    table.speak("vi")
    page = job(table, "hall")
    assert not table.shell.notice
    click_row(page.list, 0)
    qtbot.waitUntil(lambda: "7.5.5" in table.shell.current_page.card.articles.articles)
    assert table.shell.current_page.pace.value == "rapid"
    assert path.read_text("utf-8").startswith(REPEATED)


def test_the_hall_still_calls_from_the_home_page_of_another_language(table, tmp_path, qtbot):
    path = tmp_path / "games.pgn"
    job(table, "hall").open_path(path)
    table.shell.show_home()
    table.speak("vi")
    path.write_text("1. e4 e5 2. Ke3 *", "utf-8")
    qtbot.waitUntil(lambda: "Ke3" in table.shell.notice)


@needs_pdftotext
def test_a_report_with_no_position_has_no_diagram(qapp):
    report = open_report(SAMPLE).content
    for position in report.position, "":
        [page] = pages_of(report_page(replace(report, position=position)).pdf())
        assert set("abcdefgh").issubset(page.split()) == bool(position)
