"""The movements of the hands that act a scene out, and the picture on the board during each."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

import chess
from msgspec import Struct
from msgspec.structs import replace

from touchmove.laws import Game, acts, castling_tried
from touchmove.lessons.lesson import Arrow
from touchmove.lessons.playing import Beat, Scene
from touchmove.play.picture import OFF_THE_BOARD, Mark, Picture, Sign, place_of, still
from touchmove.wording.deeds import doer

# A place for the hand, besides those of the pieces.
CLOCK = -2

_REACH_MS, _CARRY_MS, _LINGER_MS = 420, 520, 320
_HANDLING = acts.Touch | acts.Put | acts.TwoHands | acts.Wait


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
    scene: Scene, marks: Iterable[Arrow] = (), *, clock: bool, revealed: bool = True
) -> list[Gesture]:
    """The last is where the step comes to rest, and has the marks. See `Replay.play`."""
    found: list[Gesture] = []
    ahead = scene.acts + scene.ahead
    for beats in _at_once(scene.beats):
        ahead = ahead[len(beats) :]
        found += _of(beats, ahead, hints=revealed, clock=clock)
    game = scene.game if revealed else scene.unruled
    picture = at_rest(scene) if revealed else still(game, hints=False).before(scene.ahead)
    rest = Gesture(game, picture.with_marks(drawn(marks)), game.turn.color, milliseconds=0)
    if found and (isinstance(scene.acts[-1], acts.Touch | acts.Adjust) or len(found[-1].hands) > 1):
        rest = replace(rest, color=found[-1].color, hands=found[-1].hands)
    return [*found, rest]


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
