"""One mistake, where in a record it is looked for, and the findings by habit."""

from collections.abc import Iterable, Iterator, Sequence

import chess
from msgspec import Struct
from msgspec.structs import replace

from touchmove.i18n import tr
from touchmove.laws import Reason, Ruling, Rulings, is_in_time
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

    @property
    def is_of_the_hand(self) -> bool:
        """Whether it lies in the acts of one turn, so that a lesson could show it."""
        return bool(self.rulings) and self.mistake not in _NOT_OF_THE_HAND

    @property
    def articles(self) -> list[str]:
        cited = (self.article, *(ruling.article for ruling in self.rulings))
        return list(dict.fromkeys(filter(None, cited)))


def no_penalty() -> str:
    return tr("There was no penalty.")


def ended_the_game(finding: Finding) -> Finding:
    return replace(finding, cost=tr("It ended the game."), ended_game=True)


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


def habit_of(finding: Finding) -> Habit:
    return Habit.PEEK if finding.peeked else finding.mistake.habit


def gravity(findings: Iterable[Finding]) -> tuple[bool, int]:
    """Whatever ended the game outweighs all the rest."""
    weights = [(finding.ended_game, finding.mistake.weight) for finding in findings]
    return any(ended for ended, _ in weights), sum(weight for _, weight in weights)


def by_habit(findings: Iterable[Finding]) -> dict[Habit, list[Finding]]:
    """The worst habit first, each with its findings in the order in which they were given."""
    groups: dict[Habit, list[Finding]] = {}
    for finding in findings:
        groups.setdefault(habit_of(finding), []).append(finding)
    return dict(sorted(groups.items(), key=lambda group: gravity(group[1]), reverse=True))


def tallies(
    controller: Controller, findings: Sequence[Finding], color: chess.Color
) -> dict[Habit, tuple[int, int]]:
    """For each habit that was put to the test: on how many occasions it was kept, of how many.

    An occasion is a slip, a castling or a right claim. Routine moves are none: a whole game of
    them with no slip is one. One who plays the computer is followed through a change of colours.
    """
    setup, plies, events = controller.setup, controller.game.plies, controller.events

    def is_his(side: chess.Color | None, event: Event) -> bool:
        return side == (event.setup.seats.speaker(color) if setup.opponent else color)

    colors = {color} | {e.color for e in events if is_his(e.color, e)}
    moves = {e.ply for e in events if is_his(e.color, e) and e.ply < min(e.plies, len(plies))}
    castlings = {ply for ply in moves if plies[ply].san.startswith("O-O")}
    occasions = {
        Habit.KING_FIRST: castlings,
        Habit.KING_ON_ROOK: set() if setup.wooden else castlings,
        Habit.CLAIMS: {e.ply for e in events if is_his(_right_claimant(e), e)},
    }
    routine = {
        Habit.TOUCH: True,
        Habit.LEGAL: True,
        Habit.PEEK: not setup.wooden,
        Habit.PREMOVE: setup.opponent and not setup.wooden,
        Habit.CLOCK: setup.control and setup.tournament,
        Habit.SCORE: setup.keep_score and controller.game.outcome,
    }
    counted = {}
    for habit in Habit:
        # A breach that began with a click counts against both habits.
        against = (f for f in findings if habit in (habit_of(f), f.mistake.habit))
        # Two people at one board share one sheet.
        failed = {f.ply for f in against if f.color in colors or habit is Habit.SCORE}
        kept = len(occasions.get(habit, set()) - failed)
        kept += bool(moves and routine.get(habit) and not failed)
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
