"""The eyes of packaging/verify: finding the board and its pieces in a screenshot."""

import chess
import pytest
from PySide6.QtGui import QImage

from touchmove.board.view import BoardView
from touchmove.lessons.lesson_file import read_lesson
from touchmove.play.controller import Controller
from touchmove.play.picture import picture_of
from touchmove.record.setup import Setup
from trial import scenes
from trial.contents import imported_names
from trial.picture import Picture


def photographed(widget):
    image = widget.grab().toImage().convertToFormat(QImage.Format.Format_RGB32)
    return Picture(image.width(), memoryview(bytes(image.constBits())).cast("I"))


@pytest.mark.parametrize("fen", [chess.STARTING_FEN, scenes.CASTLING])
@pytest.mark.parametrize("size", [(420, 420), (701, 655), (640, 903)])
def test_the_real_board_and_its_pieces_are_found(qtbot, fen, size):
    position = chess.Board(fen)
    view = BoardView()
    qtbot.addWidget(view)
    view.resize(*size)
    view.show_picture(picture_of(Controller(Setup(board=position)).game, (), hints=True))
    with qtbot.waitExposed(view):
        view.show()
    picture = photographed(view)
    board = picture.board()
    for square in chess.SQUARES:
        name, point = chess.square_name(square), view.point_of(square)
        assert board.centre(name) == pytest.approx((point.x(), point.y()), abs=3)
        assert picture.has_piece(board, name) == bool(position.piece_at(square)), name


def test_stripes_are_not_a_board():
    row = [0x111111 * (x // 30 % 2) for x in range(240)]
    assert Picture(240, row * 240).board() is None


def test_a_screenshot_is_a_png_with_the_same_pixels():
    pixels = [0xFF0000, 0x00FF00, 0x0000FF, 0x123456, 0, 0xFFFFFF]
    image = QImage.fromData(Picture(3, pixels).png())
    assert [image.pixel(x, y) & 0xFFFFFF for y in range(2) for x in range(3)] == pixels


def test_the_trial_lesson_can_be_read():
    assert len(read_lesson(scenes.LESSON).steps) == 2


def test_imports_inside_functions_are_seen(tmp_path):
    code = "import os.path\nfrom . import x\ndef late():\n    from chess.pgn import Game\n"
    (tmp_path / "module.py").write_text(code)
    assert imported_names(tmp_path) == {"os.path", "chess.pgn"}


def test_no_castling_mark_is_taken_for_a_piece(table):
    table.set_up(scenes.CASTLING)
    for start, end in ("e1", "e1"), ("e1", "g1"), ("h1", "f1"), ("a8", "a8"):
        table.window.settings.update(animation=False)
        table.drag(start, end)
        picture = photographed(table.view)
        board = picture.board()
        seen = {s for s in chess.SQUARES if picture.has_piece(board, chess.square_name(s))}
        assert seen == set(table.view.picture.pieces)
