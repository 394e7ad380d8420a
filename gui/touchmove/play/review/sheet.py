"""Article 8.1: what the player wrote, against what was played."""

from collections.abc import Container, Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from touchmove.files.keyboards import TwoReadingsError, read_typed
from touchmove.i18n import InputError, tr, trn
from touchmove.laws import Ply, Reason, must_keep_score
from touchmove.play.controller import Controller
from touchmove.play.review.findings import Finding, among
from touchmove.wording.review import Mistake
from touchmove.wording.rulings import paragraph

# So many entries are compared to find where a sheet that has slipped is in step again.
_LOOK_AHEAD = 4
_LONGEST_GAP = 40


def told_to_write_properly(controller: Controller) -> Iterator[Finding]:
    """A sheet that ends up right may have been written too early, or too late."""
    for index, event in enumerate(controller.events):
        if told := among(event, Reason.WROTE_AHEAD, Reason.MUST_CATCH_UP):
            # The arbiter looks at the sheet when the player's move is complete.
            ply, detail = event.ply - (told.color != event.color), paragraph([told])
            finding = Finding(Mistake.SCORESHEET, told.color, ply, range(index, index), "", detail)
            yield replace(finding, article=told.article)


def of_the_sheet(controller: Controller, made: dict[int, range], letters: str) -> Iterator[Finding]:
    plies, first = controller.game.plies, len(controller.setup.moves)
    for error in check_sheet(plies, controller.sheet, letters, first, _short_of_time(controller)):
        color, san = plies[error.ply].color, plies[error.ply].san
        written, count = error.written, error.count
        if not written:
            cost = trn("{n} move was not written down.", "{n} moves were not written down.", count)
        elif not count:
            cost = tr("The sheet has “{written}” once too often.", written=written)
        else:
            cost = tr(
                "The sheet says “{written}”, but the move was {move}.", written=written, move=san
            )
        span = made.get(error.ply, range(0))
        finding = Finding(Mistake.SCORESHEET, color, error.ply, span, cost, error.why)
        yield replace(finding, article="8.1.1")


def _short_of_time(controller: Controller) -> set[int]:
    """Article 8.4: the plies that need not be written. In rapid, the player chose to write all."""
    game, people = controller.setup.game(), controller.seats.people
    if game.clock is None or not must_keep_score(game, people[0]):
        return set()
    excused = set()
    for event in controller.events:
        then = game.with_times(event.clock or game.clock.remaining)
        if not any(must_keep_score(then, color) for color in people):
            excused.add(event.ply)
    return excused


class SheetError(Struct, frozen=True):
    ply: int
    # Nothing, for moves that are missing.
    written: str = ""
    # Why the text names no one legal move.
    why: str = ""
    # How many moves it concerns: a run of missing ones is one error, and an extra entry has none.
    count: int = 1


def check_sheet(
    plies: Sequence[Ply],
    sheet: Mapping[int, str],
    letters: str,
    first: int = 0,
    excused: Container[int] = (),
) -> list[SheetError]:
    """The errors from ply `first` on. Any spelling that names the move, and no other, is right.

    A skipped or doubled entry is one error, however it shifts those after it. The `excused`
    plies need not be written.
    """
    errors: list[SheetError] = []
    for error in _aligned(plies, sheet, letters, first):
        if not error.written and error.ply in excused:
            continue
        last = errors[-1] if errors else None
        if last and not (last.written or error.written) and last.ply + last.count == error.ply:
            errors[-1] = replace(last, count=last.count + 1)
        else:
            errors.append(error)
    return errors


def _aligned(
    plies: Sequence[Ply], sheet: Mapping[int, str], letters: str, first: int
) -> Iterator[SheetError]:
    def error_at(line: int, ply: int) -> SheetError | None:
        return _check(plies[ply], ply, sheet.get(line, "").strip(), letters)

    def agreement(line: int, ply: int) -> int:
        ahead = range(min(_LOOK_AHEAD, len(plies) - ply))
        return sum(error_at(line + step, ply + step) is None for step in ahead)

    line = ply = first
    while ply < len(plies):
        error, lines, moves = error_at(line, ply), 1, 1
        if error and error.written:
            # It is miswritten, or one entry too many, or right for a later move.
            later = range(1, min(_LONGEST_GAP, len(plies) - ply))
            gaps = [(0, gap) for gap in later if not error_at(line, ply + gap)]
            lines, moves = max(
                [(1, 1), (1, 0), *gaps], key=lambda by: agreement(line + by[0], ply + by[1])
            )
        if not lines:
            yield from (SheetError(ply + step) for step in range(moves))
        elif error:
            yield error if moves else SheetError(ply, error.written, count=0)
        line, ply = line + lines, ply + moves


def _check(ply: Ply, index: int, written: str, letters: str) -> SheetError | None:
    # Appendix C marks a draw offer with (=).
    text = written.removesuffix("(=)").strip()
    if not text:
        return SheetError(index)
    if ply.move is None:
        return None  # An illegal move that stood has no one right spelling.
    try:
        move = read_typed(ply.board.copy(stack=False), text, letters)
    except TwoReadingsError as error:
        # The sheet moves no piece, so the writer may have the benefit of the doubt.
        is_right = any(not _check(ply, index, each, letters) for each in error.readings)
        return None if is_right else SheetError(index, written)
    except InputError as error:
        return SheetError(index, written, str(error))
    return None if move == ply.move else SheetError(index, written)
