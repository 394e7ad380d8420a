"""No run of presses, moves, releases and keys raises, or parts the scene from the controller."""

import random

import pytest
from PySide6.QtCore import Qt

from touchmove.play.picture import picture_of
from touchmove.record import archive
from touchmove.record.file import Record

Key = Qt.Key
KEYS = [
    *(Key.Key_Space, Key.Key_Escape, Key.Key_J, Key.Key_A, Key.Key_F, Key.Key_T, Key.Key_P),
    *(Key.Key_PageUp, Key.Key_PageDown, Key.Key_Home, Key.Key_End),
    *(Key.Key_Left, Key.Key_Up, Key.Key_Right, Key.Key_Down, Key.Key_Return),
]
POSITIONS = [
    ("r3k2r/pPp2ppp/8/3pP3/8/8/PpP2PPP/R3K2R w KQkq d6 0 9", False),
    ("1r3kr1/pPp2ppp/8/8/8/8/PPP2PpP/1R3KR1 w GBgb - 0 9", True),
]


def gesture(table, chance):
    game = table.shell.play.page.game
    squares = [*table.view.picture.pieces, chance.randrange(64), None]
    square = chance.choice(squares)
    match chance.randrange(10):
        case 0 | 1 | 2 if game.allowed:
            move = chance.choice(sorted(game.allowed, key=str))
            table.drag(move.from_square, move.to_square)
            if (step := table.game.turn.next_step) and chance.random() < 0.7:
                table.drag(step.from_square, step.to_square)
        case 3:
            table.press(square)
        case 4:
            table.move(square)
        case 5:
            table.release(square)
        case 6:
            table.click(square)
        case 7:
            table.drag(square, chance.randrange(64), Qt.MouseButton.RightButton)
        case 8 if chance.random() < 0.3:
            table.key(Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
        case _:
            table.key(chance.choice(KEYS))


def assert_in_step(table):
    scene, game = table.view.board, table.shell.play.page.game
    assert table.view.picture.pieces == picture_of(game).pieces
    assert scene.pieces.keys() == table.view.picture.pieces.keys()
    for square, item in scene.pieces.items():
        assert item is scene.lifted or item.pos() == table.view.board.grid.rect(square).topLeft()
    assert scene.marks.keys() == table.view.picture.marks
    squares, coordinates = 33, 16
    assert len(scene.items()) - len(scene.pieces) - len(scene.marks) == squares + coordinates


@pytest.mark.parametrize("seed", range(12))
def test_random_input(table, seed):
    chance = random.Random(seed)
    table.window.settings.update(animation=False, finish_moves=seed % 5 == 4)
    fen, chess960 = POSITIONS[seed % 2]
    for count in range(300):
        if table.game.outcome or not count:
            clock = "90+30" if seed % 4 > 1 else None
            table.set_up(fen, chess960=chess960, tournament=seed % 3 == 0, clock=clock)
        gesture(table, chance)
        assert_in_step(table)
    table.release(None)

    # The record leads back to the same table, with the same duties.
    copy = Record(table.live.record.path.read_bytes())
    copy.flush()
    copy.close()
    reopened = archive.reopen(copy.path)
    reopened.record.close()
    game = reopened.history.game
    assert not reopened.message
    assert (game.moves, game.allowed) == (table.game.moves, table.game.allowed)
    assert (game.turn.table, game.clock) == (table.game.turn.table, table.game.clock)
