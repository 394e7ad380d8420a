"""The clipboard, diagrams and the scoresheet."""

import subprocess
import sys
from types import SimpleNamespace
from xml.etree import ElementTree

import chess
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtPrintSupport import QPrintDialog, QPrinter

from pupil import needs_pdftotext
from touchmove.board.themes import THEMES
from touchmove.files.fen import read_fen
from touchmove.files.score import read_score
from touchmove.i18n import set_language, without_marks
from touchmove.laws.acts import parse_act
from touchmove.places.games.exporter import scoresheet
from touchmove.play.picture import Picture
from touchmove.widgets.printing.diagram import diagram_grid

CASTLED = '[White "<b>A</b> & {B}"]\n[Result "1-0"]\n1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. 0-0 1-0'


def text_of(pdf):
    command = ["pdftotext", "-layout", "-enc", "UTF-8", "-", "-"]
    output = subprocess.run(command, input=pdf, capture_output=True, check=True).stdout
    return without_marks(output.decode())


def test_the_copied_fen_is_the_position_on_show(table, clerk):
    table.play("e2e4", "e7e5")
    table.live.view(1)
    clerk.control("C")
    assert QGuiApplication.clipboard().text() == table.game.plies[1].board.fen()


def test_a_copied_chess960_position_is_read_back_as_one(table, clerk):
    table.set_up("rk5r/8/8/8/8/8/8/RK5R w K - 0 1", chess960=True)
    clerk.control("C")
    assert read_fen(QGuiApplication.clipboard().text()).board.has_castling_rights(chess.WHITE)


def test_pgn_has_the_letter_whatever_is_displayed(table, clerk):
    table.window.settings.update(scoresheet_notation=True)
    clerk.paste(CASTLED)
    clerk.control("C", shift=True)
    assert QGuiApplication.clipboard().text().endswith("4. O-O 1-0\n")


def test_the_diagram_is_copied_and_exported(table, clerk):
    table.set_up("4k3/8/8/8/8/8/8/4K2R w K - 0 1")
    clerk.choose("Copy the diagram")
    copied = QGuiApplication.clipboard().image()
    QGuiApplication.clipboard().clear()
    for kind in ("PNG", "SVG"):
        clerk.choose(f"as {kind}")
        clerk.name_file("diagram")
    image = QImage(clerk.folder / "diagram.png")
    grid = diagram_grid(QRectF(image.rect()), Picture(), flipped=False)
    assert image == copied.convertToFormat(image.format())
    a1, h1 = (image.pixelColor(grid.rect(square).center().toPoint()).name() for square in (0, 7))
    assert (a1, h1) == (THEMES["wood"].dark, "#ffffff")
    assert ElementTree.parse(clerk.folder / "diagram.svg").getroot().tag.endswith("svg")


@needs_pdftotext
def test_the_scoresheet_keeps_names_as_text_and_follows_the_notation_setting(table, clerk):
    table.window.settings.update(scoresheet_notation=True)
    clerk.paste(CASTLED)
    clerk.choose("as PDF")
    clerk.name_file("sheet")
    text = text_of((clerk.folder / "sheet.pdf").read_bytes())
    assert all(part in text for part in ("<b>A</b> & {B}", "0-0", "Bc5", "1-0"))


@needs_pdftotext
@pytest.mark.skipif(sys.platform != "linux", reason="the print dialog is the system's own")
def test_the_scoresheet_is_printed(clerk):
    clerk.paste(CASTLED)
    clerk.control("P")
    dialog = clerk.dialog(QPrintDialog)
    dialog.printer().setOutputFileName(str(clerk.folder / "printed.pdf"))
    dialog.done(QPrintDialog.DialogCode.Accepted)
    assert "O-O" in text_of((clerk.folder / "printed.pdf").read_bytes())


@pytest.mark.parametrize("system", ["win32", "darwin"])
def test_with_no_printer_the_scoresheet_is_offered_as_a_pdf(clerk, monkeypatch, system):
    monkeypatch.setattr("touchmove.places.games.exporter.sys", SimpleNamespace(platform=system))
    monkeypatch.setattr(QPrinter, "outputFormat", lambda _: QPrinter.OutputFormat.PdfFormat)
    clerk.paste(CASTLED)
    clerk.control("P")
    clerk.name_file("sheet")
    assert (clerk.folder / "sheet.pdf").read_bytes().startswith(b"%PDF")


@needs_pdftotext
def test_the_scoresheet_says_that_both_lost(table, clerk):
    table.set_up(tournament=True)
    for act in ["e2-e4", "clock", "sign:0-0"]:
        table.controller.act(parse_act(act))
    clerk.choose("as PDF")
    clerk.name_file("sheet")
    assert "0-0" in text_of((clerk.folder / "sheet.pdf").read_bytes()).split()


@needs_pdftotext
@pytest.mark.parametrize("pgn", ['[Result "0-0"]\n\n1. e4 0-0', "1. e4 { Late. } { 0-0 } *"])
def test_the_scoresheet_of_a_file_says_that_both_lost(qapp, pgn):
    assert "0-0" in text_of(scoresheet(read_score(pgn).game, str).pdf()).split()


@needs_pdftotext
def test_a_long_game_runs_on_to_another_page(qapp):
    game = read_score("Nf3 Nf6 Ng1 Ng8 " * 30 + "e4").game
    first, second, _ = text_of(scoresheet(game, str).pdf()).split("\f")
    assert "e4" not in first
    assert second.split().index("e4") == second.split().index("61") + 1


@needs_pdftotext
def test_a_right_to_left_sheet_has_white_on_the_left_and_the_result_in_order(qapp):
    set_language("ar")
    text = text_of(scoresheet(read_score(CASTLED).game, str).pdf())
    assert text.index("Bc5") > text.index("Bc4")
    assert "1-0" in text


@needs_pdftotext
def test_the_scoresheet_has_the_users_letters_and_an_illegal_move_that_stood(table, clerk):
    table.window.settings.update(letters="de")
    table.set_up(tournament=True, clock="15")
    table.controller.set_name(chess.WHITE, "Minh")
    for act in ["arbiter:leave", "g1-f3", "clock", "g8-g6", "clock", "d2-d4", "clock"]:
        table.controller.act(parse_act(act))
    clerk.choose("as PDF")
    clerk.name_file("sheet")
    words = text_of((clerk.folder / "sheet.pdf").read_bytes()).split()
    assert {"Minh", "Sf3", "Sg8-g6", "d4"} <= set(words)


@needs_pdftotext
def test_the_scoresheet_has_the_illegal_moves_that_lost_the_game(table, clerk):
    table.set_up(tournament=True, clock="90")
    for act in ["g1-g3", "clock", "g1-f3", "clock", "e7-e5", "clock", "b1-b3", "clock"]:
        table.controller.act(parse_act(act))
    clerk.choose("as PDF")
    clerk.name_file("sheet")
    [page, _] = text_of((clerk.folder / "sheet.pdf").read_bytes()).split("\f")
    assert "Illegal moves: 1.Ng1-g3, 2.Nb1-b3" in page and "0-1" in page
