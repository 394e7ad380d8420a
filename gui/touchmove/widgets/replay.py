"""Acting a scene out on a board: its gestures, and the hand and the clock drawn for them."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import product, takewhile

import chess
from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import (
    QEasingCurve,
    QEvent,
    QLineF,
    QObject,
    QPointF,
    QRectF,
    Qt,
    QTimer,
    QVariantAnimation,
    Signal,
)
from PySide6.QtGui import (
    QColor,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QTransform,
)
from PySide6.QtWidgets import QWidget

from touchmove.board import themes
from touchmove.board.grid import Grid
from touchmove.board.painting import piece_pixmap, pixel_font
from touchmove.board.view import BoardView
from touchmove.laws import Game, acts, castling_tried
from touchmove.lessons.lesson import UNNAMED, Arrow, Names
from touchmove.lessons.playing import Beat, Scene, on_the_clock, times_left
from touchmove.play.picture import OFF_THE_BOARD, Mark, Picture, Sign, place_of, still
from touchmove.widgets import look
from touchmove.wording.deeds import doer

# A place for the hand, besides those of the pieces.
CLOCK = -2

_REACH_MS, _CARRY_MS, _LINGER_MS = 420, 520, 320
_HANDLING = acts.Touch | acts.Put | acts.TwoHands | acts.Wait
_RUNNING = QColor(look.CLOCK_RUNNING)
# The hand is drawn in hundredths of a square, with its fingertip at the origin.
_REACH = 1.7
_CUFF = QRectF(-7, 80, 48, 17)
_INK, _SKIN = QColor(themes.HAND_INK), QColor(themes.HAND_SKIN)


class Reach(Struct, frozen=True):
    """Where a hand goes, and the piece that it carries there."""

    place: int
    holding: chess.Piece | None = None


class Gesture(Struct, frozen=True):
    """One movement of the player of `color`."""

    game: Game
    picture: Picture
    color: chess.Color
    # None, one or two.
    hands: Sequence[Reach] = ()
    milliseconds: int = _LINGER_MS
    # Set on the first gesture of a beat.
    begins: Beat | None = None

    def comes_from_left(self, index: int) -> bool:
        """Two hands come from opposite sides, so that neither covers the other's piece."""
        files = [(chess.square_file(hand.place), -at) for at, hand in enumerate(self.hands)]
        return len(files) == 2 and (files[index] < files[1 - index]) == self.color


def at_rest(scene: Scene, marks: Iterable[Arrow] = ()) -> Picture:
    """How a scene ends. A move that was put back stays in sight, as an arrow."""
    picture, board = still(scene.game, scene.rulings), scene.game.turn.board
    refused = scene.beats[-1].refused if scene.beats else []
    badges = {mark.wing for mark in picture.marks if mark.sign is Sign.BARRED}
    # Of a castling, the badge is enough, or else the king's arrow.
    if any(castling_tried(board, put.from_square, put.to_square) in badges for put in refused):
        refused = []
    arrows = [
        Mark(Sign.ATTACK, put.from_square, put.to_square)
        for put in refused
        if put.to_square not in (None, put.from_square)
    ]
    return picture.before(scene.ahead).with_marks([*arrows[:1], *drawn(marks)])


def drawn(marks: Iterable[Arrow]) -> list[Mark]:
    return [Mark(Sign.DRAWN, tail, None if tail == tip else tip) for tail, tip in marks]


def gestures(
    scene: Scene,
    marks: Iterable[Arrow] = (),
    *,
    clock: bool,
    revealed: bool = True,
    pause_ms: int = 0,
) -> list[Gesture]:
    """The last is where the step comes to rest, and has the marks. See `Replay.play`."""
    found: list[Gesture] = []
    ahead = [*(beat.act for beat in scene.beats), *scene.ahead]
    for beats in _at_once(scene.beats):
        ahead = ahead[len(beats) :]
        if movements := list(_of(beats, ahead, hints=revealed, clock=clock)):
            found += [replace(movements[0], begins=beats[0]), *movements[1:]]
            if pause_ms:
                found.append(replace(movements[-1], milliseconds=pause_ms, begins=None))
    game = scene.game if revealed else scene.unruled
    picture = at_rest(scene) if revealed else still(game, hints=False).before(scene.ahead)
    rest = Gesture(game, picture.with_marks(drawn(marks)), game.turn.color, milliseconds=0)
    if found and (
        isinstance(scene.beats[-1].act, acts.Touch | acts.Adjust) or len(found[-1].hands) == 2
    ):
        rest = replace(rest, color=found[-1].color, hands=found[-1].hands)
    return [*found, rest]


def point_of(place: int, color: chess.Color, grid: Grid, clock: QRectF | None) -> QPointF:
    """Where that player's fingertip goes. With no clock, he reaches for his edge of the board."""
    if place == CLOCK and clock is not None:
        return _clock_face(clock, color).center()
    if place in (CLOCK, OFF_THE_BOARD):
        return grid.board.topLeft() if color == grid.flipped else grid.board.bottomRight()
    return grid.rect(place).center()


class DeskClock(QWidget):
    pressed = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.names = UNNAMED
        self._game: Game | None = None

    def show_game(self, game: Game) -> None:
        self._game = game
        self.setAccessibleName(times_left(game, self.names))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._game:
            with QPainter(self) as painter:
                paint_clock(painter, QRectF(self.rect()), self._game, self.names)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.pressed.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Qt would make it a second press, which is an illegal move."""


def paint_clock(painter: QPainter, area: QRectF, game: Game, names: Names) -> None:
    running = game.clock.running if game.clock else game.turn.color
    letters = min(area.height() * 0.5, area.width() * 0.085)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for color in chess.COLORS:
        runs = color == running and not (game.outcome or game.paused)
        face = _clock_face(area, color)
        painter.setPen(QPen(_RUNNING, area.height() * 0.1) if runs else QPen("gray"))
        painter.setBrush(QColor(look.SIDE_FILL[color]))
        painter.drawRoundedRect(face, face.height() / 6, face.height() / 6)
        painter.setPen(QColor(look.SIDE_INK[color]))
        size = letters * (0.58 if names[color] else 1)
        painter.setFont(pixel_font(round(size), bold=runs))
        text = on_the_clock(game, color)
        # PGN puts the first names after a comma, and a face has no room for them.
        if name := names[color].partition(",")[0]:
            width = round(face.width() - letters / 2)
            name = painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, width)
            text = f"{name}\n{text}" if game.clock else name
        painter.drawText(face, Qt.AlignmentFlag.AlignCenter, text)


class Pose(Struct, frozen=True):
    color: chess.Color = chess.WHITE
    holding: chess.Piece | None = None
    from_above: bool = False
    from_left: bool = False
    degrees: float = -58

    def fitted(self, tip: QPointF, side: float, room: QRectF) -> "Pose":
        """Turned, if need be, so that the edge of `room` does not cut the hand off."""
        for from_left, degrees in product(
            (self.from_left, not self.from_left), (self.degrees, -90)
        ):
            pose = replace(self, from_left=from_left, degrees=degrees)
            if room.contains(pose._placing(tip, side).mapRect(_CUFF)):
                return pose
        return self

    def paint(self, painter: QPainter, tip: QPointF, side: float, ratio: float = 1) -> None:
        """A square is `side` pixels wide."""
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self.holding:
            corner = tip + QPointF(-0.5, -0.56) * side
            painter.drawPixmap(corner, piece_pixmap(self.holding, side, ratio))
        painter.save()
        painter.setTransform(self._placing(tip, side), combine=True)
        painter.setPen(QPen(_INK, 2.6, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
        painter.setBrush(_SKIN)
        painter.drawPath(_outline(pinching=self.holding is not None))
        for x, y in (7, 34), (20, 36), (32, 40):
            painter.drawLine(QPointF(x, y), QPointF(x, y + 11))
        # The cuff says whose hand it is.
        painter.setBrush(QColor(look.SIDE_FILL[self.color]))
        painter.drawRoundedRect(_CUFF, 3, 3)
        painter.restore()

    def _placing(self, tip: QPointF, side: float) -> QTransform:
        placing = QTransform().translate(tip.x(), tip.y()).rotate(180 * self.from_above)
        placing.scale((-side if self.from_left else side) / 100, side / 100)
        return placing.translate(9, 8).rotate(self.degrees)


class HandSprite(QWidget):
    """It floats over the view's parent, and lets the mouse through. It changes no picture."""

    arrived = Signal()

    def __init__(self, view: BoardView, clock: DeskClock | None = None) -> None:
        super().__init__(view)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        self.pose = Pose()
        # Where the hand is, or is going: a square, CLOCK or OFF_THE_BOARD.
        self.place: int | None = None
        self.tip = QPointF()
        self._view, self._clock = view, clock
        self._from = QPointF()
        self._motion = QVariantAnimation(self)
        self._motion.setStartValue(0.0)
        self._motion.setEndValue(1.0)
        self._motion.setEasingCurve(QEasingCurve.Type.InOutSine)
        self._motion.valueChanged.connect(self._show_at)
        self._motion.finished.connect(self.arrived)

    def reach(
        self,
        place: int | None,
        color: chess.Color = chess.WHITE,
        milliseconds: int = 0,
        *,
        holding: chess.Piece | None = None,
        from_left: bool = False,
    ) -> None:
        """Go to a place, or away if it is None. If that takes time, `arrived` follows."""
        self._motion.stop()
        view = self._view
        stays = self.isVisible() and self.pose.color == color
        self.place = place
        self.pose = Pose(color, holding, color == view.flipped and place != CLOCK, from_left)
        if place is None:
            view.removeEventFilter(self)
        else:
            view.installEventFilter(self)
            if self.parentWidget() is view and view.parentWidget():
                self.setParent(view.parentWidget())
            self._from = self.tip if stays else self._point_of(OFF_THE_BOARD)
        self._show_at(0.0 if milliseconds else 1.0)
        if milliseconds:
            self._motion.setDuration(milliseconds)
            self._motion.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kinds = QEvent.Type
        if event.type() in (kinds.Resize, kinds.Move, kinds.Show, kinds.Hide):
            # The view fits its squares only after this filter has run.
            QTimer.singleShot(0, self, self._follow_the_view)
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            side, tip = self._view.board.grid.size, QRectF(self.rect()).center()
            self.pose.paint(painter, tip, side, self.devicePixelRatioF())

    def _follow_the_view(self) -> None:
        if self._motion.state() != QVariantAnimation.State.Running:
            self._show_at(1.0)

    def _show_at(self, progress: float) -> None:
        parent = self.parentWidget()
        if self.place is None or parent is None or not self._view.isVisible():
            self.hide()
            return
        side, goal = self._view.board.grid.size, self._point_of(self.place)
        self.pose = self.pose.fitted(goal, side, QRectF(parent.rect()))
        self.tip = QLineF(self._from, goal).pointAt(progress)
        reach = QPointF(side, side) * _REACH
        self.setGeometry(QRectF(self.tip - reach, self.tip + reach).toRect())
        self.show()
        self.raise_()
        self.update()

    def _point_of(self, place: int) -> QPointF:
        view = self._view
        clock = None
        if self._clock:
            clock = QRectF(
                view.mapFromGlobal(self._clock.mapToGlobal(QPointF())), self._clock.size()
            )
        point = point_of(place, self.pose.color, view.board.grid, clock)
        return (self.parentWidget() or view).mapFromGlobal(view.mapToGlobal(point))


class Replay(QObject):
    """It hands pictures to the view from `play` until it rests, and at no other time."""

    # With the Beat that the hand now begins.
    beat_began = Signal(object)
    rested = Signal()

    def __init__(self, view: BoardView, clock: DeskClock | None = None) -> None:
        """The hand goes to the clock while that is on show."""
        super().__init__(view)
        self.view, self.clock = view, clock
        self.sprite, self.other_hand = HandSprite(view, clock), HandSprite(view, clock)
        self.sprite.arrived.connect(self._on_arrived)
        self._gestures: list[Gesture] = []

    @property
    def is_acting(self) -> bool:
        return len(self._gestures) > 1

    def play(
        self,
        scene: Scene,
        *,
        act: bool = True,
        revealed: bool = True,
        marks: Iterable[Arrow] = (),
        pause_ms: int = 0,
    ) -> None:
        """Without `act`, or if the user has turned animation off, show only how it ends.

        Unless `revealed`, nothing gives a ruling away. `marks` are shown at the end, and
        `pause_ms` follows each beat, to leave time for reading.
        """
        clock = self.clock is not None and not self.clock.isHidden()
        self._gestures = gestures(scene, marks, revealed=revealed, clock=clock, pause_ms=pause_ms)
        if not (act and self.view.board.animated and self.view.isVisible()):
            del self._gestures[:-1]
        self._begin(slide=False)

    def stop(self) -> None:
        """Take the hands away, and leave the view to somebody else."""
        self._gestures = []
        self.sprite.reach(None)
        self.other_hand.reach(None)

    def _begin(self, *, slide: bool) -> None:
        gesture = self._gestures[0]
        self.view.show_picture(gesture.picture, animate=slide)
        if self.clock:
            self.clock.show_game(gesture.game)
        for index, sprite in enumerate((self.sprite, self.other_hand)):
            hand = gesture.hands[index] if index < len(gesture.hands) else None
            place, holding = (hand.place, hand.holding) if hand else (None, None)
            left = gesture.comes_from_left(index)
            sprite.reach(
                place, gesture.color, gesture.milliseconds, holding=holding, from_left=left
            )
        if gesture.begins:
            self.beat_began.emit(gesture.begins)
        elif not self.is_acting:
            self.rested.emit()

    def _on_arrived(self) -> None:
        del self._gestures[0]
        self._begin(slide=not self.is_acting)


def _at_once(beats: Sequence[Beat]) -> Iterator[Sequence[Beat]]:
    """Each beat alone, but together those in which two hands move two pieces."""
    while beats:
        run = list(takewhile(lambda beat: isinstance(beat.act, _HANDLING), beats))
        ends = [at for at, beat in enumerate(run, 1) if isinstance(beat.act, acts.Put)]
        pair = run[: ends[1]] if len(ends) > 1 else []
        # That it took two hands may also be said just after the move.
        has_both = any(beat.after.turn.two_hands for beat in run[: len(pair) + 1])
        is_one_turn = len({len(beat.before.plies) for beat in pair}) == 1
        count = len(pair) if has_both and is_one_turn and len(_puts(pair)) == 2 else 1
        yield beats[:count]
        beats = beats[count:]


def _puts(beats: Iterable[Beat]) -> dict[chess.Square, acts.Put]:
    return {beat.act.from_square: beat.act for beat in beats if isinstance(beat.act, acts.Put)}


def _in_hand(game: Game, *origins: chess.Square) -> list[chess.Square]:
    """The piece of each hand, in a fixed order. A second hand takes the move's other piece."""
    turn = game.turn
    if len(origins) == 1 and turn.two_hands:
        others = [*turn.displaced, *([turn.next_step.from_square] if turn.next_step else [])]
        origins += (next((other for other in others if other not in origins), origins[0]),)
    return sorted(origins, key=chess.square_file, reverse=turn.color)


def _of(
    beats: Sequence[Beat], ahead: Sequence[acts.Act], *, hints: bool, clock: bool
) -> Iterator[Gesture]:
    before, done, act = beats[0].before, beats[-1].unruled, beats[-1].act
    color = before.turn.color
    picture = still(before, hints=hints).before([act, *ahead])
    start = Gesture(before, picture, color, milliseconds=_REACH_MS)
    end = Gesture(done, still(done, hints=hints).before(ahead), color)
    if before.outcome:
        return
    match act:
        case acts.Touch(origin) | acts.Adjust(origin) | acts.Knock(origin):
            hands = [Reach(place_of(before, each)) for each in _in_hand(before, origin)]
            yield replace(start, color=doer(before, act), hands=hands)
            yield replace(end, color=doer(before, act), hands=hands)
        case acts.Put():
            puts, pieces = _puts(beats), dict(picture.pieces)
            origins = _in_hand(done, *puts)
            reaches = {origin: Reach(place_of(before, origin)) for origin in origins}
            yield replace(start, hands=[reaches[each] for each in origins])
            for origin, put in puts.items():
                piece = pieces.pop(reaches[origin].place, None) or before.turn.piece(origin).piece
                piece = chess.Piece(put.promotion or piece.piece_type, piece.color)
                target = OFF_THE_BOARD if put.to_square is None else put.to_square
                reaches[origin] = Reach(target, piece)
            carrying, lifted = [reaches[each] for each in origins], replace(picture, pieces=pieces)
            yield replace(start, picture=lifted, hands=carrying, milliseconds=_CARRY_MS)
            yield replace(end, hands=[Reach(hand.place) for hand in carrying])
        case acts.NewPiece(square, piece_type):
            new = Reach(square, chess.Piece(piece_type, color))
            yield replace(start, hands=[Reach(OFF_THE_BOARD)])
            yield replace(start, hands=[new], milliseconds=_CARRY_MS)
            yield replace(end, hands=[Reach(square)])
        case acts.TwoHands():
            first = next(iter(done.turn.displaced), done.turn.board.king(color) or 0)
            hands = [Reach(place_of(done, each)) for each in _in_hand(done, first)]
            yield replace(end, hands=hands, milliseconds=_REACH_MS)
        case acts.PressClock() | acts.Pause() if clock:
            press = replace(start, color=doer(before, act), hands=[Reach(CLOCK)])
            yield press
            yield replace(press, milliseconds=_LINGER_MS // 2)
        case acts.PressClock():
            pass
        case _:
            yield replace(start, milliseconds=_LINGER_MS)


def _clock_face(area: QRectF, color: chess.Color) -> QRectF:
    width, gap = area.width() / 2, area.height() * 0.07
    face = QRectF(area.left() + (0 if color else width), area.top(), width, area.height())
    return face.adjusted(gap, gap, -gap, -gap)


@cache
def _outline(*, pinching: bool) -> QPainterPath:
    def limb(x: float, y: float, width: float, height: float) -> QPainterPath:
        path = QPainterPath()
        path.addRoundedRect(QRectF(x, y, width, height), min(width / 2, 17), min(width / 2, 17))
        return path

    thumb = QTransform().translate(3, 72).rotate(-20 if pinching else -38)
    parts = [
        limb(-7, 0, 14, 64),
        limb(7, 27, 13, 36),
        limb(20, 30, 12, 34),
        limb(32, 35, 12, 34),
        limb(-7, 40, 51, 46),
        thumb.map(limb(-7, -62 if pinching else -42, 14, 66 if pinching else 46)),
    ]
    outline = QPainterPath()
    for part in parts:
        outline = outline.united(part)
    return outline.simplified()
