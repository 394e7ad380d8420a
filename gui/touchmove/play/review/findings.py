"""One mistake, and the findings by habit."""

from collections.abc import Iterable, Sequence

import chess
from msgspec import Struct

from touchmove.laws import Reason, Ruling, Rulings
from touchmove.laws.acts import Claim, ClaimDraw, ClaimTouch
from touchmove.play.controller import Controller
from touchmove.record.history import Event
from touchmove.wording.review import Habit, Mistake

OFFENCES = (
    Reason.ILLEGAL_MOVE,
    Reason.PAWN_NOT_REPLACED,
    Reason.CLOCK_WITHOUT_MOVE,
    Reason.TWO_HANDS,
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
    # The event after which a touch held the player to a move that he may not have wanted.
    bound_at: int | None = None
    # For a mistake that no ruling names.
    article: str = ""
    # What a forgotten clock cost, the lost increment included.
    seconds: float = 0
    # Whether it began with a click on a piece, as one does online to see its moves.
    peeked: bool = False
    # For a premove, the piece that was reached for.
    square: chess.Square | None = None
    ended_game: bool = False

    @property
    def habit(self) -> Habit:
        return Habit.PEEK if self.peeked else self.mistake.habit

    @property
    def articles(self) -> list[str]:
        cited = (self.article, *(ruling.article for ruling in self.rulings))
        return list(dict.fromkeys(filter(None, cited)))


def among(event: Event, *reasons: Reason) -> Ruling | None:
    return next((ruling for ruling in event.rulings if ruling.reason in reasons), None)


def by_habit(findings: Iterable[Finding]) -> dict[Habit, list[Finding]]:
    """The worst habit first. Whatever ended the game outweighs all the rest."""
    groups: dict[Habit, list[Finding]] = {}
    for finding in findings:
        groups.setdefault(finding.habit, []).append(finding)

    def gravity(habit: Habit) -> tuple[bool, int]:
        slips = groups[habit]
        return any(f.ended_game for f in slips), sum(f.mistake.weight for f in slips)

    return {habit: groups[habit] for habit in sorted(groups, key=gravity, reverse=True)}


def tallies(
    controller: Controller, findings: Sequence[Finding], color: chess.Color
) -> dict[Habit, tuple[int, int]]:
    """For each habit that was put to the test: in how many turns it was kept, of how many.

    One who plays the computer is followed through a change of colours.
    """
    setup, plies, events = controller.setup, controller.game.plies, controller.events

    def is_his(side: chess.Color | None, event: Event) -> bool:
        return side == (event.setup.seats.speaker(color) if setup.opponent else color)

    colors = {color} | {e.color for e in events if is_his(e.color, e)}
    moves = {e.ply for e in events if is_his(e.color, e) and e.ply < min(e.plies, len(plies))}
    castlings = {ply for ply in moves if plies[ply].san.startswith("O-O")}
    claims = {e.ply for e in events if is_his(_right_claimant(e), e)}
    occasions = {Habit.KING_FIRST: castlings, Habit.KING_ON_ROOK: castlings, Habit.CLAIMS: claims}
    applies = {
        Habit.KING_ON_ROOK: not setup.wooden,
        Habit.PEEK: not setup.wooden,
        Habit.PREMOVE: setup.opponent and not setup.wooden,
        Habit.CLOCK: setup.control and setup.tournament,
        Habit.SCORE: setup.keep_score and controller.game.outcome,
    }
    counted = {}
    for habit in Habit:
        # A breach that began with a click counts against both habits.
        against = (f for f in findings if habit in (f.habit, f.mistake.habit))
        # Two people at one board share one sheet.
        failed = {f.ply for f in against if f.color in colors or habit is Habit.SCORE}
        kept = len(occasions.get(habit, moves) - failed) if applies.get(habit, True) else 0
        if kept or failed:
            counted[habit] = kept, kept + len(failed)
    return counted


def _right_claimant(event: Event) -> chess.Color | None:
    """Who made a claim with this act, if it was right. It need not have been his turn."""
    if not isinstance(event.act, Claim | ClaimTouch | ClaimDraw):
        return None
    if his := among(event, Reason.THREEFOLD, Reason.FIFTY_MOVES, Reason.CLAIMED_IN_TIME):
        return his.color
    against = among(event, Reason.CLAIM_UPHELD, Reason.REFUSED, Reason.FLAG_NOTICED, *OFFENCES)
    return not against.color if against else None
