"""A scene as the movements of a hand, with what the board shows during each."""

from collections.abc import Iterable, Iterator

import chess
from msgspec import Struct
from msgspec.structs import replace

from touchmove.laws import Game, castling_tried, presser
from touchmove.laws.acts import Adjust, Knock, NewPiece, Pause, PressClock, Put, Touch, TwoHands
from touchmove.play.picture import OFF_THE_BOARD, Mark, Picture, Sign, place_of, still
from touchmove.teach.lesson import Arrow
from touchmove.teach.playing import Beat, Scene

# A place for the hand, besides those of the pieces.
CLOCK = -2

_REACH_MS, _CARRY_MS, _LINGER_MS = 420, 520, 320


class Gesture(Struct, frozen=True):
    """The hand of `color` goes to a place, or is away if that is None."""

    game: Game
    picture: Picture
    color: chess.Color
    place: int | None = None
    milliseconds: int = _LINGER_MS
    holding: chess.Piece | None = None
    # Set on the first gesture of a beat.
    begins: Beat | None = None


def at_rest(scene: Scene) -> Picture:
    """How a scene ends. A move that was put back stays in sight, as an arrow."""
    picture, board = still(scene.game, scene.rulings), scene.game.turn.board
    refused = scene.beats[-1].refused if scene.beats else []
    badges = {mark.wing for mark in picture.marks if mark.sign is Sign.BARRED}
    # Of a castling, the badge is enough, or else the king's arrow.
    if any(castling_tried(board, put.from_square, put.to_square) in badges for put in refused):
        return picture
    arrows = [
        Mark(Sign.ATTACK, put.from_square, put.to_square)
        for put in refused
        if put.to_square not in (None, put.from_square)
    ]
    return picture.with_marks(arrows[:1])


def drawn(marks: Iterable[Arrow]) -> list[Mark]:
    return [Mark(Sign.DRAWN, tail, None if tail == tip else tip) for tail, tip in marks]


def gestures(scene: Scene, *, revealed: bool, clock: bool, pause_ms: int = 0) -> list[Gesture]:
    """The last one is where the step comes to rest. Unless revealed, it shows no ruling."""
    found: list[Gesture] = []
    for beat in scene.beats:
        if movements := list(_of(beat, hints=revealed, clock=clock)):
            found += [replace(movements[0], begins=beat), *movements[1:]]
            if pause_ms:
                found.append(replace(movements[-1], milliseconds=pause_ms, begins=None))
    game = scene.game if revealed else scene.unruled
    picture = at_rest(scene) if revealed else still(game, hints=False)
    rest = Gesture(game, picture, game.turn.color, milliseconds=0)
    if found and isinstance(scene.beats[-1].act, Touch | Adjust | TwoHands):
        rest = replace(rest, color=found[-1].color, place=found[-1].place)
    return [*found, rest]


def _of(beat: Beat, *, hints: bool, clock: bool) -> Iterator[Gesture]:
    before, done = beat.before, beat.unruled
    color = before.turn.color
    start = Gesture(before, still(before, hints=hints), color, milliseconds=_REACH_MS)
    end = Gesture(done, still(done, hints=hints), color)
    if before.outcome:
        return
    match beat.act:
        case Adjust(origin, bool(other)) | Knock(origin, _, bool(other)):
            yield replace(start, color=other, place=place_of(before, origin))
            yield replace(end, color=other, place=place_of(before, origin))
        case Touch(origin) | Adjust(origin) | Knock(origin):
            yield replace(start, place=place_of(before, origin))
            yield replace(end, place=place_of(before, origin))
        case Put(origin, square, promotion):
            place = place_of(before, origin)
            pieces = dict(start.picture.pieces)
            piece = pieces.pop(place, None) or before.turn.piece(origin).piece
            target = OFF_THE_BOARD if square is None else square
            yield replace(start, place=place)
            yield replace(
                start,
                picture=replace(start.picture, pieces=pieces),
                place=target,
                milliseconds=_CARRY_MS,
                holding=chess.Piece(promotion or piece.piece_type, piece.color),
            )
            yield replace(end, place=target)
        case NewPiece(square, piece_type):
            new = chess.Piece(piece_type, color)
            yield replace(start, place=OFF_THE_BOARD)
            yield replace(start, place=square, milliseconds=_CARRY_MS, holding=new)
            yield replace(end, place=square)
        case TwoHands():
            yield replace(end, place=before.turn.board.king(color), milliseconds=_REACH_MS)
        case PressClock() | Pause() if clock:
            is_mover = isinstance(beat.act, Pause) and beat.act.color is None
            named = color if is_mover else beat.act.color
            press = replace(start, color=presser(before, named), place=CLOCK)
            yield press
            yield replace(press, milliseconds=_LINGER_MS // 2)
        case PressClock():
            pass
        case _:
            yield replace(start, milliseconds=_LINGER_MS)
