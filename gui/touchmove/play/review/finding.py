"""One mistake, and the stretches of a record in which mistakes are looked for."""

from collections.abc import Iterator, Sequence

import chess
from msgspec import Struct

from touchmove.laws import Reason, Ruling, Rulings, is_in_time
from touchmove.play.controller import Controller
from touchmove.record.entries import Event
from touchmove.wording.review import Mistake

OFFENCES = (
    Reason.ILLEGAL_MOVE,
    Reason.PAWN_NOT_REPLACED,
    Reason.CLOCK_WITHOUT_MOVE,
    Reason.TWO_HANDS,
)
BREACHES = (Reason.BREACH_STANDS, Reason.BREACH_SEEN, Reason.BREACH_CANNOT_END_GAME)
UNSEEN = (Reason.ILLEGAL_UNSEEN, Reason.ILLEGAL_CLAIMABLE)
_NOT_OF_THE_HAND = (
    Mistake.FLAG,
    Mistake.WRONG_CLAIM,
    Mistake.UNHEARD_CLAIM,
    Mistake.MISTIMED_OFFER,
    Mistake.CLOCK_HIT_BACK,
)


class Finding(Struct, frozen=True, eq=False):
    """A mistake, worded in the current language."""

    mistake: Mistake
    color: chess.Color
    ply: int
    # The events that show it. The mistake is plain at the last of them.
    span: range
    cost: str
    detail: str
    rulings: Rulings = ()
    # For a mistake that no ruling names.
    article: str = ""
    # What a forgotten clock cost, the lost increment included.
    seconds: float = 0
    # Whether it began with a click on a piece, as one does online to see its moves.
    peeked: bool = False
    # The event after which a touch held the player to a move that he may not have wanted.
    bound_at: int | None = None
    # For a premove, the piece that was reached for.
    square: chess.Square | None = None
    ended_game: bool = False
    # How many plies in a row it covers, as a gap on the scoresheet may.
    length: int = 1

    @property
    def is_of_the_hand(self) -> bool:
        """Whether it lies in the acts of one turn, so that a lesson could show it."""
        return bool(self.rulings) and self.mistake not in _NOT_OF_THE_HAND

    @property
    def articles(self) -> list[str]:
        cited = (self.article, *(ruling.article for ruling in self.rulings))
        return list(dict.fromkeys(filter(None, cited)))


def attempts(events: Sequence[Event]) -> Iterator[range]:
    """Each try at a move: until the turn passes, the arbiter steps in, or the game ends."""
    start = 0
    for index, event in enumerate(events):
        restored = among(event, *OFFENCES, *BREACHES, Reason.TWO_MOVES)
        if event.plies != event.ply or restored or event.outcome or index == len(events) - 1:
            yield range(start, index + 1)
            start = index + 1


def among(event: Event, *reasons: Reason) -> Ruling | None:
    return next((ruling for ruling in event.rulings if ruling.reason in reasons), None)


def was_claimed(events: Sequence[Event], start: int) -> bool:
    """Whether the turn that begins at this event ended in an upheld claim."""
    ending = next((event for event in events[start:] if event.plies != event.ply), None)
    return bool(ending and among(ending, Reason.CLAIM_UPHELD, Reason.REFUSED))


def undoing(events: Sequence[Event], index: int) -> Event | None:
    """The event that put right the unseen illegal move which this one completed."""
    ply = events[index].ply
    later = events[index + 1 :]
    return next((e for e in later if e.plies <= ply or among(e, Reason.SECOND_OFFENCE)), None)


def may_still_be_claimed(controller: Controller, ply: int) -> bool:
    """Then the review must keep quiet about it, or it would be a hint."""
    game = controller.game
    return not game.outcome and any(i.ply == ply and is_in_time(game, i) for i in game.incidents)
