"""What is heard of a game: its sounds, and what a screen reader is told."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

import chess
from PySide6.QtCore import QObject, QTimer, Signal

from touchmove.board.accessibility import coloured_name, has_listener, spoken_square
from touchmove.i18n import tr, trc
from touchmove.laws import Kind, Reason, Ruling
from touchmove.laws.acts import PressClock
from touchmove.places.play.page import PlayPage
from touchmove.play.picture import BESIDE, Picture, Sign
from touchmove.widgets.app import App
from touchmove.widgets.labels import announce
from touchmove.widgets.live_game import LiveGame
from touchmove.wording.pieces import to_move

if TYPE_CHECKING:
    from touchmove.places.play.speaker import Speaker
Pieces = Mapping[chess.Square, chess.Piece]
# Castling shifts two pieces. More than that is a new position.
_MOST = 2


class Shift(NamedTuple):
    """A piece went from one square to another. None is off the board."""

    piece: chess.Piece
    from_square: chess.Square | None
    to_square: chess.Square | None
    captured: chess.Piece | None = None


def shifts(before: Pieces, after: Pieces) -> list[Shift]:
    left = {square: piece for square, piece in before.items() if after.get(square) != piece}
    came = {square: piece for square, piece in after.items() if before.get(square) != piece}
    if len(came) > _MOST or len(left) > _MOST + 1:
        return []
    found = []
    for square, piece in came.items():
        pawn = chess.Piece(chess.PAWN, piece.color)
        origins = [s for wanted in (piece, pawn) for s in left if left[s] == wanted]
        origin = origins[0] if origins else None
        if origin is not None:
            del left[origin]
        taken = square in left and left[square].color != piece.color
        found.append(Shift(piece, origin, square, left.pop(square) if taken else None))
    return found + [
        Shift(piece, square, None) for square, piece in left.items() if square not in came
    ]


class Sounds(QObject):
    # "move", "capture", "clock" or "ruling".
    played = Signal(str)

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._live, self._settings = app.live, app.settings
        self._speaker: Speaker | None = None
        self._due: dict[str, None] = {}
        # The move is drawn first, and one gesture of several acts sounds once.
        self._soon = QTimer(self, singleShot=True, interval=10)
        self._soon.timeout.connect(self._play)
        self._on_started()
        app.live.started.connect(self._on_started)
        app.live.changed.connect(self._on_changed)
        app.closing.connect(self._close)

    def _close(self) -> None:
        self._soon.stop()
        if self._speaker:
            self._speaker.close()

    def _on_started(self) -> None:
        controller = self._live.controller
        self._pieces = {now.square: now.piece for now in controller.game.turn.table.values()}
        self._count, self._rulings = len(controller.events), controller.rulings

    def _on_changed(self) -> None:
        controller = self._live.controller
        pieces, count, rulings = self._pieces, self._count, self._rulings
        self._on_started()
        if self._count <= count or not self._settings.current.sound:
            return
        if seen := shifts(pieces, self._pieces):
            # A Chess960 king that leaves the board is only castling.
            taken = any(
                s.captured or (s.to_square is None and s.piece.piece_type != chess.KING)
                for s in seen
            )
            self._due["capture" if taken else "move"] = None
        by_hand = controller.setup.tournament and controller.game.clock
        if by_hand and isinstance(controller.events[-1].act, PressClock):
            self._due["clock"] = None
        if self._rulings is not rulings and any(map(_is_news, self._rulings)):
            self._due["ruling"] = None
        if self._due:
            self._soon.start()

    def _play(self) -> None:
        from touchmove.places.play.speaker import Speaker

        self._speaker = self._speaker or Speaker()
        due, self._due = self._due, {}
        for name in due:
            self._speaker.play(name)
            self.played.emit(name)


def _is_news(ruling: Ruling) -> bool:
    """Every touch brings a duty, and that deserves no chime."""
    return ruling.kind not in (Kind.NOTE, Kind.DUTY) or ruling.reason is Reason.CASTLING_FORFEITED


class Announcer(QObject):
    """It says what the hand's board shows and what the arbiter says aloud, and no more."""

    def __init__(self, page: PlayPage, live: LiveGame) -> None:
        super().__init__(page)
        self._page, self._live = page, live
        self._picture = page.view.picture
        self._rulings = self._live.controller.rulings
        self._color = self._page.game.turn.color
        self._adjusting = False
        page.hand.changed.connect(self._on_change)

    def _on_change(self) -> None:
        hand = self._page.hand
        before, picture = self._picture, hand.view.picture
        rulings, color = self._live.controller.rulings, self._page.game.turn.color
        is_ruled, is_turn = rulings is not self._rulings, color != self._color
        is_adjusting = hand.adjusting and not self._adjusting
        self._picture, self._rulings = picture, rulings
        self._color, self._adjusting = color, hand.adjusting
        if not has_listener():
            return
        parts = [_sentence(shift) for shift in shifts(before.pieces, picture.pieces)]
        if _checked(picture) - _checked(before):
            parts.append(trc("the king is attacked", "Check."))
        if is_turn and not self._page.game.outcome:
            parts.append(to_move(color))
        if rulings and is_ruled:
            from touchmove.wording.rulings import citation, paragraph

            parts += [paragraph(rulings), citation(rulings)]
        if is_adjusting:
            parts.append(tr("J’adoube: the next piece you press is only adjusted, not touched."))
        if picture.promoting and not before.promoting:
            parts.append(tr("Choose the new piece with Q, R, B or N."))
        announce(hand.view, "\n".join(parts))


def _checked(picture: Picture) -> set[chess.Square]:
    return {mark.square for mark in picture.marks if mark.sign is Sign.CHECK}


def _sentence(shift: Shift) -> str:
    piece, start, end = coloured_name(shift.piece), shift.from_square, shift.to_square
    origin, square = ("" if place is None else spoken_square(place) for place in (start, end))
    if end in (None, BESIDE):
        return tr("{piece} lifted off {square}.", piece=piece, square=origin)
    if start in (None, end, BESIDE):
        return tr("{piece} placed on {square}.", piece=piece, square=square)
    way = {"piece": piece, "origin": origin, "square": square}
    if not shift.captured:
        return tr("{piece} from {origin} to {square}.", **way)
    captured = coloured_name(shift.captured)
    return tr("{piece} from {origin} to {square}, capturing: {captured}.", **way, captured=captured)
