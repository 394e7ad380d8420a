"""What the board and the card show at each step of a castling, right or wrong."""

import chess
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest

from touchmove.board.grid import Grid
from touchmove.board.painting import sign_pixmap
from touchmove.board.themes import PAPER, THEMES
from touchmove.laws import Wing
from touchmove.play.picture import Mark, Sign
from touchmove.widgets.printing.diagram import diagram_grid, diagram_image

ITALIAN = "rnbqk2r/pppp1ppp/5n2/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQK2R {} KQkq - 4 4"
WHITE, BLACK = ITALIAN.format("w"), ITALIAN.format("b")


def ghosts(table):
    marks = (mark for mark in table.view.board.marks if mark.sign is Sign.GHOST)
    return {chess.square_name(mark.square): mark.piece and mark.piece.symbol() for mark in marks}


def badges(table):
    marks = (mark for mark in table.view.board.marks if mark.sign is Sign.BARRED)
    return {(chess.square_name(mark.square), mark.wing) for mark in marks}


def signs(table):
    return {mark.sign for mark in table.view.board.marks}


def test_a_ghost_king_and_then_a_ghost_rook_lead_the_way(table):
    table.set_up(WHITE)
    table.click("e1")
    assert (ghosts(table), table.marked(Sign.TARGET)) == ({"g1": "K"}, {"e2", "f1"})
    assert signs(table) == {Sign.TOUCHED, Sign.TARGET, Sign.GHOST}
    assert table.sentence == "Move the king. To castle, put the king on g1."
    table.click("g1")
    assert (ghosts(table), signs(table)) == ({"f1": "R"}, {Sign.GHOST})


@pytest.mark.parametrize(("fen", "rank"), [(WHITE, "1"), (BLACK, "8")])
def test_a_rook_touched_first_shows_its_squares_even_after_the_king_is_tried(table, fen, rank):
    table.set_up(fen)
    table.lift_and_replace(f"h{rank}")
    for _ in range(2):
        assert table.marked(Sign.TARGET) == {f"f{rank}", f"g{rank}"}
        assert badges(table) == {(f"e{rank}", Wing.KINGSIDE)}
        assert not signs(table) & {Sign.CULPRIT, Sign.GHOST}
        assert "4.4.2" in table.shell.play.panels.ruling.articles.chip.text()
        table.drag(f"e{rank}", f"g{rank}")


def test_a_rook_that_was_let_go_first_bars_the_king_that_follows(table):
    table.set_up(WHITE)
    table.drag("h1", "f1")
    assert not badges(table)
    table.drag("e1", "g1")
    assert badges(table) == {("e1", Wing.KINGSIDE)}


def test_another_touched_piece_keeps_its_squares_and_the_king_gets_no_marks(table):
    table.set_up(WHITE)
    table.lift_and_replace("a2")
    table.click("e1")
    assert (table.marked(Sign.TARGET), badges(table), ghosts(table)) == ({"a3", "a4"}, set(), {})


@pytest.mark.parametrize(
    ("fen", "cause", "words"),
    [
        ("4k3/8/8/8/2b5/8/8/4K2R w K -", [(chess.C4, chess.F1)], "f1 is attacked"),
        ("4k3/4q3/8/8/8/8/8/4K2R w K -", [(chess.E7, chess.E1)], "The king is in check"),
        ("4k3/8/8/8/8/8/8/4K2R w - -", [], "The right was lost"),
    ],
)
def test_a_castling_with_nothing_between_shows_why_it_is_barred(table, fen, cause, words):
    table.set_up(fen)
    table.click("e1")
    assert (badges(table), ghosts(table)) == ({("e1", Wing.KINGSIDE)}, {})
    assert [(m.square, m.tip) for m in table.view.board.marks if m.sign is Sign.ATTACK] == cause
    assert table.sentence.startswith(f"Move the king. You cannot castle. {words}")


def test_a_blocked_castling_shows_why_only_when_it_is_tried(table):
    table.set_up(WHITE)
    table.click("e1")
    assert not badges(table)
    table.drag("e1", "a1")
    assert (badges(table), table.marked(Sign.CULPRIT)) == ({("e1", Wing.QUEENSIDE)}, {"d1"})


def test_a_blocked_castling_shows_why_while_it_is_asked_about(table):
    chip = table.shell.play.panels.castling.chips[chess.BLACK, Wing.KINGSIDE]
    QTest.mouseMove(table.window.windowHandle(), chip.mapTo(table.window, chip.rect().center()))
    assert (badges(table), table.marked(Sign.CULPRIT)) == ({("e8", Wing.KINGSIDE)}, {"f8"})
    QTest.mouseMove(table.window.windowHandle(), QPoint(3, 300))
    assert not signs(table)


@pytest.mark.parametrize(
    ("rank", "ghost", "place"),
    [
        ("1K5R w H", {"g1": "K"}, "g1"),
        ("5K1R w H", {"g1": "K"}, "g1"),
        ("5KR1 w G", {"g1": None}, "the rook on g1"),
        ("6KR w H", {"h1": None}, "the rook on h1"),
        ("1R2K2R w HB", {"c1": "K", "g1": "K"}, "c1 or on g1"),
    ],
)
def test_in_chess960_the_marks_lead_to_a_whole_castling(table, rank, ghost, place):
    table.set_up(f"4k3/8/8/8/8/8/8/{rank} -", chess960=True)
    table.click(table.game.turn.board.king(chess.WHITE))
    assert ghosts(table) == ghost and not table.marked(Sign.TARGET) & ghost.keys()
    assert table.sentence == f"Move the king. To castle, put the king on {place}."
    table.click(max(ghost))
    while ghosts(table):
        ((square, symbol),) = ghosts(table).items()
        pieces = table.view.picture.pieces
        table.drag(max(s for s in pieces if pieces[s].symbol() == symbol), square)
    assert table.sans == ["O-O"]


@pytest.mark.parametrize("first", ["e1", "h1"])
def test_tournament_play_shows_no_castling_marks(table, first):
    table.set_up(WHITE, tournament=True)
    table.shell.play.page.ask_about((chess.WHITE, Wing.QUEENSIDE))
    table.lift_and_replace(first)
    assert not signs(table) and "castle" not in table.sentence
    table.drag("e1", "g1")
    assert not signs(table)


@pytest.mark.parametrize("sign", Sign)
def test_every_sign_has_a_drawing(qapp, sign):
    mark = Mark(sign, chess.A1, wing=Wing.KINGSIDE if sign is Sign.BARRED else None)
    image = sign_pixmap(mark, Grid(size=40), THEMES["wood"]).toImage()
    assert any(image.pixelColor(x, y).alpha() for x in range(40) for y in range(40))


@pytest.mark.parametrize("flipped", [False, True])
@pytest.mark.parametrize(("wing", "towards"), [(Wing.KINGSIDE, "f1"), (Wing.QUEENSIDE, "d1")])
def test_on_paper_the_badge_leans_towards_its_rook(table, flipped, wing, towards):
    table.set_up("4k3/8/8/8/8/8/8/R3K2R w KQ -")
    picture = table.view.picture.with_marks([Mark(Sign.BARRED, chess.E1, wing=wing)])
    image = diagram_image(picture, PAPER, flipped=flipped)
    grid, red = diagram_grid(image.rect().toRectF(), picture, flipped=flipped), QColor(PAPER.barred)

    def is_inked(name):
        area = image.copy(grid.rect(chess.parse_square(name)).toRect())
        return any(area.pixel(x, area.height() // 6) == red.rgb() for x in range(area.width()))

    assert [name for name in ("d1", "f1") if is_inked(name)] == [towards]
