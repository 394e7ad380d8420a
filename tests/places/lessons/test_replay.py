"""The replay and its hand, on a board that belongs to no lesson."""

import chess
import pytest
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QVBoxLayout, QWidget

from touchmove.board.view import BoardView
from touchmove.laws import Game
from touchmove.laws.acts import parse_act
from touchmove.lessons.gestures import gestures
from touchmove.lessons.playing import perform
from touchmove.widgets.replay import HandSprite, Pose, Replay


@pytest.fixture
def view(qtbot, monkeypatch):
    for name in "_REACH_MS", "_CARRY_MS", "_LINGER_MS":
        monkeypatch.setattr(f"touchmove.lessons.gestures.{name}", 10)
    page, view = QWidget(), BoardView()
    QVBoxLayout(page).addWidget(view)
    qtbot.addWidget(page)
    page.show()
    yield view


def test_any_acts_are_acted_out_beat_by_beat(view, qtbot):
    acts = [parse_act(word) for word in ("g1", "g1-f3", "clock", "e7-e5")]
    replay, reached = Replay(view), []
    replay.sprite.arrived.connect(lambda: reached.append(replay.sprite.place))
    with qtbot.waitSignal(replay.rested):
        replay.play(perform(Game.start(chess.Board()), acts, tournament=True))
        assert chess.G1 in view.picture.pieces
    assert list(dict.fromkeys(reached)) == [chess.G1, chess.F3, chess.E7, chess.E5, None]
    assert {chess.F3, chess.E5} <= view.picture.pieces.keys()
    assert not replay.sprite.isVisible()


def test_a_hand_over_a_live_board_keeps_to_its_square(view, qtbot):
    hand, picture = HandSprite(view), view.picture
    hand.reach(chess.E7, chess.BLACK)
    view.window().resize(400, 400)
    qtbot.waitUntil(
        lambda: hand.tip == view.board.grid.rect(chess.E7).center() + QPointF(view.pos())
    )
    assert hand.isVisible() and view.picture is picture
    hand.reach(None)
    assert not hand.isVisible()


@pytest.mark.parametrize("tip", [(50, 50), (750, 50), (50, 750), (750, 750)])
@pytest.mark.parametrize("from_above", [False, True])
def test_the_hand_is_whole_in_every_corner(qapp, tip, from_above):
    image = QImage(1200, 1200, QImage.Format.Format_ARGB32)
    image.fill(0)
    room, tip = QRectF(195, 195, 810, 810), QPointF(*tip) + QPointF(200, 200)
    with QPainter(image) as painter:
        Pose(from_above=from_above).fitted(tip, 100, room).paint(painter, tip, 100)
    edge = [(a, b) for a in (194, 1006) for b in range(194, 1007)]
    assert not any(image.pixel(a, b) or image.pixel(b, a) for a, b in edge)


def acted_out(hand, fen="r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"):
    scene = perform(Game.start(chess.Board(fen)), map(parse_act, hand.split()), tournament=True)
    return scene, gestures(scene, clock=False)


def carried(found):
    """For each gesture that lifts a piece, what the right hand and the left take where."""
    return [
        " ".join(f"{hand.holding or ''}{chess.square_name(hand.place)}" for hand in gesture.hands)
        for gesture in found
        if any(hand.holding for hand in gesture.hands)
    ]


@pytest.mark.parametrize(
    ("hand", "expected"),
    [
        ("two-hands e1-g1 h1-f1 clock", ["Rf1 Kg1"]),
        ("two-hands h1-f1 e1-g1", ["Rf1 Kg1"]),
        ("two-hands e1 wait:1 e1-c1 a1 a1-d1", ["Kc1 Rd1"]),
        ("e1-g1 h1-f1 two-hands", ["Rf1 Kg1"]),
        ("a1-a2 clock two-hands e8-g8 h8-f8", ["Ra2", "kg8 rf8"]),
        ("two-hands e1-g1 h1-f1 h1-h1 e1-e1", ["Rf1 Kg1", "Rh1 Ke1"]),
        ("two-hands e1-g1", ["h1 Kg1"]),
        ("e1-g1 h1-f1", ["Kg1", "Rf1"]),
    ],
)
def test_two_hands_carry_the_king_and_the_rook_at_once(hand, expected):
    assert carried(acted_out(hand)[1]) == expected


def test_each_of_two_hands_rests_on_its_own_piece(view, qtbot):
    replay = Replay(view)
    with qtbot.waitSignal(replay.rested):
        replay.play(acted_out("two-hands e1-g1 h1-f1")[0])
    assert (replay.other_hand.place, replay.sprite.place) == (chess.G1, chess.F1)
    assert replay.other_hand.isVisible() and replay.sprite.isVisible()
    assert replay.sprite.pose.from_left and not replay.other_hand.pose.from_left
    replay.stop()
    assert not replay.other_hand.isVisible()


def test_a_piece_is_crooked_until_the_hand_has_adjusted_it():
    *before, adjusted, rest = acted_out("h1 adjust:a1")[1]
    assert [each.picture.crooked for each in before] == [{chess.A1}] * 3
    assert not (adjusted.picture.crooked or rest.picture.crooked)
