"""Tell a screen reader of moves, rulings and notices as they happen."""

import chess
from PySide6.QtCore import QObject

from touchmove.board.accessibility import coloured_name, has_listener, place_name
from touchmove.i18n import tr, trc
from touchmove.places.play.page import PlayPage
from touchmove.places.play.table_changes import Shift, shifts
from touchmove.play.picture import BESIDE, Picture, Sign
from touchmove.widgets.labels import announce
from touchmove.widgets.live_game import LiveGame


class Announcer(QObject):
    """It says what the hand's board shows and what the arbiter says aloud, and no more."""

    def __init__(self, page: PlayPage, live: LiveGame) -> None:
        super().__init__(page)
        self._page, self._live = page, live
        self._hand = hand = page.hand
        self._picture = hand.view.picture
        self._rulings = self._live.controller.rulings
        self._color = self._page.game.turn.color
        self._adjusting = False
        hand.changed.connect(self._on_change)

    def say(self, text: str) -> None:
        announce(self._hand.view, text)

    def _on_change(self) -> None:
        hand = self._hand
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
            parts.append(tr("White to move") if color else tr("Black to move"))
        if rulings and is_ruled:
            from touchmove.wording.rulings import citation, paragraph

            parts += [paragraph(rulings), citation(rulings)]
        if is_adjusting:
            parts.append(tr("J’adoube: the next piece you press is only adjusted, not touched."))
        if picture.promoting and not before.promoting:
            parts.append(tr("Choose the new piece with Q, R, B or N."))
        self.say("\n".join(parts))


def _checked(picture: Picture) -> set[chess.Square]:
    return {mark.square for mark in picture.marks if mark.sign is Sign.CHECK}


def _sentence(shift: Shift) -> str:
    piece, origin, square = coloured_name(shift.piece), shift.from_square, shift.to_square
    if square is None or square == BESIDE:
        assert origin is not None
        return tr("{piece} lifted off {square}.", piece=piece, square=place_name(origin))
    if origin in (None, square, BESIDE):
        return tr("{piece} placed on {square}.", piece=piece, square=place_name(square))
    assert origin is not None
    if shift.captured:
        return tr(
            "{piece} from {origin} to {square}, capturing: {captured}.",
            piece=piece,
            origin=place_name(origin),
            square=place_name(square),
            captured=coloured_name(shift.captured),
        )
    return tr(
        "{piece} from {origin} to {square}.",
        piece=piece,
        origin=place_name(origin),
        square=place_name(square),
    )
