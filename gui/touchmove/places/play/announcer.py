"""What is heard of a game: its sounds, and what a screen reader is told."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import chess
from PySide6.QtCore import QObject, QTimer

from touchmove.board.accessibility import coloured_name, has_listener, spoken_square
from touchmove.i18n import tr, trc
from touchmove.laws import Kind, Reason, Ruling, Rulings
from touchmove.laws.acts import PressClock
from touchmove.places.play.page import PlayPage
from touchmove.play.controller import Controller
from touchmove.play.picture import BESIDE, Picture, Sign
from touchmove.widgets.app import App
from touchmove.widgets.labels import announce
from touchmove.wording.pieces import to_move

if TYPE_CHECKING:
    from touchmove.places.play.speaker import Speaker


class _Moment(NamedTuple):
    controller: Controller
    events: int
    rulings: Rulings
    picture: Picture
    to_move: chess.Color
    is_adjusting: bool


class Announcer(QObject):
    """It tells of what changes on the board and what the arbiter says aloud, and no more."""

    def __init__(self, app: App, page: PlayPage) -> None:
        super().__init__(app)
        self._app, self._page = app, page
        self._speaker: Speaker | None = None
        self._last = self._moment()
        page.hand.changed.connect(self._on_change)
        app.closing.connect(self._close)

    def play(self, *sounds: str) -> None:
        """The first call loads the sound library, even with nothing to play."""
        from touchmove.places.play.speaker import Speaker

        self._speaker = self._speaker or Speaker()
        for name in sounds:
            self._speaker.play(name)

    def _close(self) -> None:
        self._page.hand.changed.disconnect(self._on_change)
        if self._speaker:
            self._speaker.close()

    def _moment(self) -> _Moment:
        controller, page = self._app.live.controller, self._page
        on_the_board = page.view.picture, page.game.turn.color, page.hand.adjusting
        return _Moment(controller, len(controller.events), controller.rulings, *on_the_board)

    def _on_change(self) -> None:
        before, now = self._last, self._moment()
        self._last = now
        has_acted = now.controller is before.controller and now.events > before.events
        if has_acted and self._app.settings.current.sound and (names := [*_sounds(before, now)]):
            # The move is drawn first.
            QTimer.singleShot(10, self, lambda: self.play(*names))
        if has_listener():
            announce(self._page.view, "\n".join(self._sentences(before, now)))

    def _sentences(self, before: _Moment, now: _Moment) -> Iterator[str]:
        from touchmove.wording.rulings import citation, paragraph

        yield from _shifts(before.picture, now.picture)
        if _checked(now.picture) - _checked(before.picture):
            yield trc("the king is attacked", "Check.")
        if now.to_move != before.to_move and not self._page.game.outcome:
            yield to_move(now.to_move)
        if now.rulings and now.rulings is not before.rulings:
            yield from (paragraph(now.rulings), citation(now.rulings))
        if now.is_adjusting and not before.is_adjusting:
            yield tr("J’adoube: the next piece you press is only adjusted, not touched.")
        if now.picture.promoting and not before.picture.promoting:
            yield tr("Choose the new piece with Q, R, B or N.")


def _sounds(before: _Moment, now: _Moment) -> Iterator[str]:
    controller, pieces = now.controller, now.picture.pieces
    if pieces != before.picture.pieces:
        yield "capture" if len(pieces) < len(before.picture.pieces) else "move"
    by_hand = controller.setup.tournament and controller.game.clock
    if by_hand and isinstance(controller.events[-1].act, PressClock):
        yield "clock"
    if now.rulings is not before.rulings and any(map(_is_news, now.rulings)):
        yield "ruling"


def _is_news(ruling: Ruling) -> bool:
    """Every touch brings a duty, and that deserves no chime."""
    return ruling.kind not in (Kind.NOTE, Kind.DUTY) or ruling.reason is Reason.CASTLING_FORFEITED


def _checked(picture: Picture) -> set[chess.Square]:
    return {mark.square for mark in picture.marks if mark.sign is Sign.CHECK}


def _shifts(before: Picture, after: Picture) -> Iterator[str]:
    """A sentence for each piece that went elsewhere. More than a castling is a new position."""
    left = {at: piece for at, piece in before.pieces.items() if after.pieces.get(at) != piece}
    came = {at: piece for at, piece in after.pieces.items() if before.pieces.get(at) != piece}
    if len(came) > 2 or len(left) > 3:
        return
    for end, piece in came.items():
        pawn = chess.Piece(chess.PAWN, piece.color)
        start = next((at for kind in (piece, pawn) for at in left if left[at] == kind), BESIDE)
        left.pop(start, None)
        is_capture = end in left and left[end].color != piece.color
        yield _shift(piece, start, end, left.pop(end) if is_capture else None)
    yield from (_shift(piece, at, BESIDE, None) for at, piece in left.items() if at not in came)


def _shift(piece: chess.Piece, start: int, end: int, captured: chess.Piece | None) -> str:
    name, origin, square = coloured_name(piece), spoken_square(start), spoken_square(end)
    if end == BESIDE:
        return tr("{piece} lifted off {square}.", piece=name, square=origin)
    if start in (end, BESIDE):
        return tr("{piece} placed on {square}.", piece=name, square=square)
    way = {"piece": name, "origin": origin, "square": square}
    if not captured:
        return tr("{piece} from {origin} to {square}.", **way)
    victim = coloured_name(captured)
    return tr("{piece} from {origin} to {square}, capturing: {captured}.", **way, captured=victim)
