"""Setting up a position."""

import chess
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from table import drag_on
from touchmove.laws import Wing
from touchmove.widgets.editor import PositionEditor

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
SHORT = (chess.WHITE, Wing.KINGSIDE)


@pytest.fixture
def editor(clerk):
    clerk.control("U")
    return clerk.dialog(PositionEditor)


def drag(editor, start, end, button=LEFT):
    drag_on(editor.table.view, start, end, button)


def place(editor, *pieces):
    for piece in pieces:
        QTest.mouseClick(editor.table.buttons[chess.Piece.from_symbol(piece[0])], LEFT)
        drag(editor, piece[1:], piece[1:])


def tick(box):
    QTest.keyClick(box, Qt.Key.Key_Space)


def type_fen(editor, fen):
    editor.fen.selectAll()
    QTest.keyClicks(editor.fen, fen)


def test_a_position_is_built_and_played_from(table, clerk, editor):
    clerk.click(editor.clear_button)
    place(editor, "Kd4", "Ke1", "Rh1", "ke8", "pa7", "pb7", "pb7")
    QTest.keyClick(editor.turn, Qt.Key.Key_Down)
    clerk.click(editor.accept_button)
    assert table.game.turn.board.fen() == "4k3/p7/8/8/8/8/8/4K2R b K - 0 1"


def test_an_impossible_position_says_why_and_cannot_be_played(table, editor):
    drag(editor, "e8", None)
    drag(editor, "a2", "a8")
    assert "Black has no king. A pawn cannot stand on a8." in editor.verdict.text()
    QTest.keyClick(editor.fen, Qt.Key.Key_Return)
    assert editor.isVisible()
    assert table.game.turn.board == chess.Board()


def test_a_right_goes_with_its_rook(editor):
    drag(editor, "h1", "h1", RIGHT)
    assert not editor.rights[SHORT].isEnabled()
    assert editor.fen.text().endswith("RNBQKBN1 w Qkq - 0 1")


def test_en_passant_is_offered_only_where_it_can_be(editor):
    assert not editor.en_passant.isEnabled()
    drag(editor, "e2", "e5")
    drag(editor, "d7", "d5")
    QTest.keyClick(editor.en_passant, Qt.Key.Key_Down)
    assert (editor.en_passant.count(), editor.position.ep_square) == (2, chess.D6)
    QTest.keyClick(editor.turn, Qt.Key.Key_Down)
    assert editor.position.ep_square is None


def test_chess960_lets_other_rooks_castle(editor):
    type_fen(editor, "4k3/8/8/8/8/8/8/1K3R2 w - - 0 1")
    assert not editor.rights[SHORT].isEnabled()
    tick(editor.chess960)
    tick(editor.rights[SHORT])
    assert editor.position.castling_rights == chess.BB_F1


def test_a_typed_fen_can_be_put_right(editor):
    type_fen(editor, "4k3/8/8")
    assert "8 ranks" in editor.verdict.text()
    assert not editor.accept_button.isEnabled()
    type_fen(editor, "4k3/8/8/8/8/8/8/8 b - - 12 40")
    assert "White has no king" in editor.verdict.text()
    place(editor, "Ka1")
    assert editor.accept_button.isEnabled()
    assert editor.position.fen() == "4k3/8/8/8/8/8/8/K7 b - - 12 40"


def test_pieces_are_placed_and_removed_by_keyboard(editor):
    type_fen(editor, "4k3/8/8/8/8/8/4R3/4K3 w - - 0 1")
    key = Qt.Key
    # The first arrow only shows the cursor, on e2.
    for pressed in key.Key_Up, key.Key_Delete, key.Key_Up, key.Key_Return, key.Key_Left, "K":
        QTest.keyClick(editor.table.view, pressed)
    editor.table.view.set_flipped(True)
    for pressed in key.Key_Up, key.Key_Up, key.Key_Up, "n":
        QTest.keyClick(editor.table.view, pressed)
    assert editor.isVisible()
    assert editor.position.board_fen() == "4k3/8/8/8/8/3KP3/8/3n4"
    QTest.keyClick(editor.table.view, key.Key_Escape)
    assert not editor.isVisible()


def test_a_swapped_king_and_queen_are_not_chess960(editor):
    type_fen(editor, "rnbkqbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBNR w KQkq - 0 1")
    assert not editor.chess960.isChecked() and not editor.position.castling_rights


def test_a_right_that_was_taken_away_stays_away_while_other_pieces_move(editor):
    tick(editor.rights[SHORT])
    drag(editor, "e2", "e4")
    drag(editor, "a8", "a6")
    drag(editor, "a6", "a8")
    assert editor.position.castling_xfen() == "Qkq"


def test_a_piece_is_dragged_from_its_button(editor):
    button, view = editor.table.buttons[chess.Piece.from_symbol("q")], editor.table.view
    d4 = button.mapFromGlobal(view.viewport().mapToGlobal(view.point_of(chess.D4)))
    QTest.mousePress(button, LEFT)
    QTest.mouseMove(button, d4)
    QTest.mouseRelease(button, LEFT, pos=d4)
    assert editor.position.piece_at(chess.D4).symbol() == "q"


def test_moves_after_a_fen_are_played_or_refused(editor):
    type_fen(editor, "4k3/8/8/8/8/8/3r4/R3K3 w Q - 3 20 moves e1d2")
    assert editor.position.fen() == "4k3/8/8/8/8/8/3K4/R7 b - - 0 20"
    QTest.keyClicks(editor.fen, " e8e5")
    assert "illegal" in editor.verdict.text() and not editor.accept_button.isEnabled()


def test_a_long_pasted_game_is_read_whole_and_one_past_the_limit_is_refused(editor):
    editor.fen.selectAll()
    editor.fen.insert("1. e4 {" + "long " * 8000 + "} e5")
    assert editor.position.piece_at(chess.E5) and editor.accept_button.isEnabled()
    editor.fen.insert(" " * 2**20)
    assert len(editor.fen.text()) == 100_001
    assert "too long" in editor.verdict.text() and not editor.accept_button.isEnabled()


def test_a_changed_position_does_not_inherit_the_count_towards_fifty_moves(editor):
    type_fen(editor, "4k3/8/8/8/8/8/8/R3K3 w - - 149 90")
    drag(editor, "a1", "a2")
    assert editor.position.fen() == "4k3/8/8/8/8/8/R7/4K3 w - - 0 90"
