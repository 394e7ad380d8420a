"""`touchmove rule`: the rulings on a list of acts."""

import json
import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path

import chess
from msgspec import Struct, convert, field

from touchmove.commands import position_keys, print_json
from touchmove.commands.launch import add_game_options
from touchmove.files.fen import Position
from touchmove.files.regulation_table import Regulation, regulation_table
from touchmove.files.score import read_position
from touchmove.files.times import parse_duration, parse_time_control
from touchmove.floor.draws import ending_in
from touchmove.i18n import InputError, isolate, tr, unreadable, without_marks
from touchmove.laws import Conditions, Game, Regulations, Ruling, Rulings, rule
from touchmove.laws.acts import Act, Claim, Matter, parse_act
from touchmove.record import archive
from touchmove.wording.rulings import citation, happened, paragraph

_MOST_ACTS, _LONGEST_LINE = 10_000, 4 << 20
_NAMES_ROOK_FILES = re.compile(r" [wb] +\S*[a-hA-H]")


class Case(Struct, frozen=True):
    hand: list[str]
    fen: str | None = None
    chess960: bool = False
    tournament: bool = False
    clock: str | None = None
    regulations: Regulations = Regulations()
    # The path of a saved game, which then gives all but the hand.
    record: str | None = field(default=None, name="from")


class Judged(Struct, frozen=True):
    game: Game
    # The rulings on the position itself, and then on each act.
    rulings: list[tuple[str, Rulings]]
    notes: Sequence[str]


def add_arguments(parser: ArgumentParser) -> None:
    parser.description = tr("Rule on the acts of a player's hand.")
    add_game_options(parser)
    for each in _offered():
        flag = "--" + each.key.replace("_", "-")
        if each.is_switch:
            parser.add_argument(flag, action="store_true", help=each.help)
        else:
            parser.add_argument(flag, metavar="SECONDS" if each.is_time else "N", help=each.help)
    parser.add_argument("--from", metavar="RECORD", help=tr("go on from a saved game"))
    parser.add_argument("--batch", metavar="FILE|-", help=tr("read a case in JSON from each line"))
    parser.add_argument("hand", metavar="ACT", nargs="*", help="h1, e1-g1, e7-e8=Q, clock, …")


def main(given: Namespace) -> int:
    case = _case(vars(given))
    if given.batch is not None:
        if case != Case([]):
            raise InputError(tr("With {option}, each line gives its own case.", option="--batch"))
        return run_batch(given.batch)
    judged = judge(case)
    for note in judged.notes:
        print(note, file=sys.stderr)
    if given.json:
        print_json(_as_json(judged))
    else:
        print(_in_words(judged))
    return 0


def run_batch(name: str) -> int:
    """Answer each line of this file, or of standard input."""
    for line in filter(bytes.strip, _lines_of(name)):
        try:
            print_json(_as_json(judge(_parse_case(line))))
        except InputError as error:
            print_json({"error": str(error)})
    return 0


def judge(case: Case) -> Judged:
    """Raises InputError for a bad position, clock or act."""
    if len(case.hand) > _MOST_ACTS:
        raise InputError(tr("A hand can have at most {most} acts.", most=_MOST_ACTS))
    acts = [parse_act(text) for text in case.hand]
    notes: Sequence[str] = ()
    if case.record is None:
        (game, notes), tournament = _start(case, acts), case.tournament
    elif case == Case(case.hand, record=case.record):
        saved = archive.read(Path(case.record), whole=True)
        game, tournament = saved.game, saved.setup.tournament
    else:
        raise InputError(tr("A saved game gives its own position, rules and clock."))
    rulings: list[tuple[str, Rulings]] = [("", (game.outcome,))] if game.outcome else []
    for text, act in zip(case.hand, acts, strict=True):
        game, found = rule(game, act, tournament=tournament)
        rulings.append((text, found))
    return Judged(game, rulings, notes)


def _start(case: Case, acts: Sequence[Act]) -> tuple[Game, Sequence[str]]:
    """The game before the hand, and what was assumed about its position."""
    board, notes = Position(chess.Board(chess960=case.chess960))
    if case.fen is not None:
        # A swapped king and queen look like Chess960, but may be the mistake in question.
        is_disputed = Claim(Matter.SETUP) in acts and not _NAMES_ROOK_FILES.search(case.fen)
        board, notes = read_position(case.fen, case.chess960 or (False if is_disputed else None))
    control = None if case.clock is None else parse_time_control(case.clock)
    if board.move_stack and (ending := ending_in(board)):
        board = ending.board
    start, moves = board.root(), tuple(board.move_stack)
    conditions = Conditions(board=start, moves=moves, regulations=case.regulations, control=control)
    return conditions.game(), notes


def _lines_of(name: str) -> Iterator[bytes]:
    """Of a line that is too long, only enough to show that."""
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
            while line := file.readline(_LONGEST_LINE + 1):
                yield line
                while line and not line.endswith(b"\n"):
                    line = file.readline(_LONGEST_LINE)
    except OSError as error:
        raise unreadable(name, error) from None


def _parse_case(line: bytes) -> Case:
    if len(line) > _LONGEST_LINE:
        raise InputError(tr("The line is longer than the limit of 4 MB."))
    try:
        row = convert(json.loads(line.decode("utf-8-sig")), dict)
    except (ValueError, RecursionError):
        raise InputError(tr("The line is not a JSON object in UTF-8.")) from None
    if type(row.get("clock")) in (int, float):
        row["clock"] = str(row["clock"])
    return _case(row)


def _case(given: Mapping[str, object]) -> Case:
    """From the flags, or a line of a batch."""
    given = {key: value for key, value in given.items() if value is not None and key.isascii()}
    rules = {each.key: _value(each, given[each.key]) for each in _offered() if each.key in given}
    try:
        return convert({**given, "regulations": convert(rules, Regulations)}, Case)
    except ValueError as error:  # For half of a surrogate pair it is no ValidationError.
        raise InputError(tr("A key is missing or wrong: {cause}", cause=str(error))) from None


def _offered() -> list[Regulation]:
    return [each for each in regulation_table() if each.help]


def _value(regulation: Regulation, value: object) -> object:
    if regulation.is_switch:
        return value
    try:
        value = parse_duration(value, 1) if regulation.is_time and isinstance(value, str) else value
    except InputError as error:
        raise InputError(f"{regulation.key}: {error}") from None
    if number := re.fullmatch(r"(\d{1,6})(?:\.0)?", str(value)):  # Tables export 30 as 30.0.
        return int(number[1])
    raise InputError(tr("“{key}” must be a whole number, from 0 to 999999.", key=regulation.key))


def _as_json(judged: Judged) -> dict[str, object]:
    answer = as_json(judged.game, [ruling for _, rulings in judged.rulings for ruling in rulings])
    return answer | {"notes": judged.notes} if judged.notes else answer


def as_json(game: Game, rulings: Iterable[Ruling], *, lifted: bool = False) -> dict[str, object]:
    """What `rule --json` prints."""
    answer: dict[str, object] = {
        "allowed": sorted(move.uci() for move in game.allowed),
        **position_keys(game.turn.board),
        "result": game.result,
        "cancelled": game.cancelled,
    }
    if game.clock:
        black, white = (s if s % 1 else int(s) for s in game.clock.remaining)
        answer["clock"] = {"white": white, "black": black}
    answer["rulings"] = [
        {"article": ruling.article, "text": without_marks(happened(ruling, lifted=lifted))}
        for ruling in rulings
    ]
    return answer


def _in_words(judged: Judged) -> str:
    game, lines = judged.game, []
    for act, rulings in judged.rulings:
        if rulings:
            label = f"{isolate(act)}: " if act else ""
            lines.append(f"{label}{paragraph(rulings)} ({citation(rulings)})")
    if game.clock:
        black, white = (f"{seconds:g}" for seconds in game.clock.remaining)
        lines.append(tr("Seconds left: White {white}, Black {black}.", white=white, black=black))
    if game.outcome:
        lines.append(tr("Result: {result}", result=game.result))
    else:
        moves = " ".join(sorted(game.turn.board.san(move) for move in game.allowed))
        lines.append(tr("Allowed moves: {moves}", moves=moves))
    return "\n".join(lines)
