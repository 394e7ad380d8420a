"""Reading and writing a lesson's file. A fault is reported with its line and its cause."""

import re
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import chess
from msgspec.structs import replace

from touchmove.files.characters import excerpt
from touchmove.files.fen import read_fen
from touchmove.files.notation import read_move
from touchmove.files.regulation_table import regulation_table
from touchmove.files.times import as_stored, parse_time_control
from touchmove.i18n import InputError, tr
from touchmove.laws import Reason, Regulations, TimeControl
from touchmove.laws.acts import Act, Wait, make_act, parse_act
from touchmove.lessons import fields, toml_text
from touchmove.lessons import lesson as limits
from touchmove.lessons.fields import TomlTable
from touchmove.lessons.from_version_2 import upgraded
from touchmove.lessons.lesson import VERSION, Arrow, Lesson, Step, Task
from touchmove.lessons.playing import play
from touchmove.wording.clocks import make_time_control


def read_lesson(path: Path, *, played: bool = True) -> Lesson:
    """Raises InputError, naming the file."""
    failure = tr("The lesson {file} cannot be opened.", file=path.name)
    parse = partial(parse_lesson, played=played)
    return replace(fields.read_file(path, limits.MOST_BYTES, parse, failure), id=path.name)


def parse_lesson(data: bytes, *, played: bool = True) -> Lesson:
    """Raises InputError. An act that cannot be done is found only if the lesson is `played`."""
    if len(data) > limits.MOST_BYTES:
        size = limits.MOST_BYTES // 1024
        raise InputError(tr("A lesson file may be at most {size} kB.", size=size))
    top = TomlTable(*toml_text.parse(toml_text.decoded(data), "[[step]]"))
    version = top.read("version", fields.version, VERSION, required=True)
    chess960 = top.read("chess960", fields.true_or_false, None)
    board = top.read("fen", lambda value: _position(value, chess960, version), None)
    board = board or chess.Board(chess960=bool(chess960))
    steps = top.tables("step", limits.check_length)
    # An older FEN or clock may mean something else today, so it is written afresh.
    stale = ("version", "clock", "fen") if version < 3 else ()
    lesson = Lesson(
        title=top.read("title", fields.title, "", required=True),
        caption=top.read("caption", fields.line, ""),
        marks=top.read("marks", _marks, ()),
        notes=top.read("notes", fields.notes, ""),
        white=top.read("white", fields.short_line, ""),
        black=top.read("black", fields.short_line, ""),
        topic=top.read("topic", fields.title, ""),
        articles=top.read("articles", fields.articles, ()),
        board=board.root(),
        moves=top.read("moves", lambda value: _moves(value, board), tuple(board.move_stack)),
        regulations=_regulations(top),
        watched=not top.read("unwatched", fields.true_or_false, False),
        tournament=top.read("tournament", fields.true_or_false, False),
        control=top.read("clock", lambda value: _control(value, version), None),
        seconds_left=top.read("seconds_left", lambda value: _pair(value, 0.001, 9_999_999), None),
        offences=top.read("illegal_moves", _offences, (0, 0)),
        flipped=top.read("flipped", fields.true_or_false, False),
        source=top.read("source", fields.line, ""),
        constructed=top.read("constructed", fields.true_or_false, False),
        identity=top.read("identity", fields.line, ""),
        formerly=top.read("formerly", fields.string, ""),
        steps=tuple(each.means(_step(each, board.chess960, version), *stale) for each in steps),
    )
    # Moves that follow the FEN are saved under their own key, or they would be played twice.
    lesson = top.means(lesson, *stale, *(("fen", "moves") if board.move_stack else ()))
    lesson = upgraded(lesson) if version < 3 else lesson
    if played:
        play(lesson)
    return lesson


def lesson_bytes(lesson: Lesson) -> bytes:
    """Of one that plays. Raises InputError if it is past a limit, and could not be opened again."""
    data = make_lesson(lesson).encode(errors="replace")
    parse_lesson(data, played=False)
    return data


def make_lesson(lesson: Lesson) -> str:
    return toml_text.document(lesson, _top_keys, "[[step]]", lesson.steps, _step_keys)


def _regulations(top: TomlTable) -> Regulations:
    values: dict[str, Any] = {}
    for each in regulation_table():
        number = partial(fields.number, least=each.least, most=each.most)
        parse = fields.true_or_false if each.is_switch else number
        values[each.key] = top.read(each.key, parse, each.usual)
    return Regulations(**values)


def _step(table: TomlTable, chess960: bool, version: int) -> Step:
    caption, notes = table.read("caption", fields.line, ""), table.read("notes", fields.notes, "")
    if (text := table.read("text", fields.slide_text, None)) is not None:
        return Step(caption=caption, text=text, notes=notes)
    board = table.read("fen", lambda value: _position(value, chess960, version), None)
    acts: tuple[Act, ...] = table.read("acts", _acts, ())
    return Step(
        acts=acts,
        caption=caption,
        notes=notes,
        beside=table.read("beside", _acts, ()),
        marks=table.read("marks", _marks, ()),
        restart=table.read("restart", fields.true_or_false, False),
        board=board and board.copy(stack=False),
        expect=table.read("expect", _reasons, ()),
        task=_task(table, acts),
        ruling=table.read("ruling", fields.line, ""),
        then=table.read("then", fields.line, ""),
    )


def _task(table: TomlTable, acts: tuple[Act, ...]) -> Task | None:
    prompt = table.read("task", fields.line, "")
    choices: tuple[str, ...] = table.read("choices", _choices, ())
    number = partial(fields.number, least=1, most=len(choices) or 1)
    answer = table.read("answer", number, 1, required=bool(choices))
    hint = table.read("hint", fields.line, "")
    goal: tuple[Reason, ...] = table.read("goal", _reasons, ())
    if not prompt and (choices or hint or goal):
        raise table.fault("task", tr("“{key}” is missing.", key="task"))
    if prompt and not choices and all(isinstance(act, Wait) for act in acts):
        raise table.fault("task", tr("A task needs acts to do, or choices."))
    return Task(prompt, hint, goal, choices, answer - 1) if prompt else None


def _choices(value: object) -> tuple[str, ...]:
    return tuple(map(fields.title, fields.items(value, limits.MOST_CHOICES)))


def _acts(value: object) -> tuple[Act, ...]:
    return tuple(map(parse_act, fields.words(value, limits.MOST_ACTS)))


def _marks(value: object) -> tuple[Arrow, ...]:
    marks = []
    for word in fields.words(value, 64):
        if not (found := re.fullmatch("([a-h][1-8])(?:-([a-h][1-8]))?", word.lower())):
            message = tr(
                "“{text}” is not a mark. Write {ring} for a ring, or {arrow} for an arrow.",
                text=excerpt(word),
                ring="f1",
                arrow="c4-f1",
            )
            raise InputError(message)
        marks.append((chess.parse_square(found[1]), chess.parse_square(found[2] or found[1])))
    return tuple(marks)


def _reasons(value: object) -> tuple[Reason, ...]:
    words = [word.lower() for word in fields.words(value, 20)]
    if unknown := [word for word in words if word not in list(Reason)]:
        raise InputError(tr("“{text}” is not the name of a ruling.", text=excerpt(unknown[0])))
    return tuple(map(Reason, words))


def _position(value: object, chess960: bool | None, version: int) -> chess.Board:
    """With any moves that follow the FEN on its stack. Before version 3 they were not read."""
    from touchmove.files.score import read_position  # Too heavy for the first visit to Lessons.

    return (read_fen if version < 3 else read_position)(fields.line(value), chess960).board


def _moves(value: object, start: chess.Board) -> tuple[chess.Move, ...]:
    board = start.copy()
    for word in fields.words(value, 2 * limits.MOST_MOVES):
        if san := re.sub(r"^[0-9]+\.+", "", word):
            board.push(read_move(board, san))
    return tuple(fields.items(board.move_stack, limits.MOST_MOVES))


def _control(value: object, version: int) -> TimeControl:
    text = fields.title(str(value) if type(value) is int else value)
    return parse_time_control(as_stored(text) if version < 3 else text)


def _pair(value: object, least: float, most: int) -> tuple[float, float]:
    """White comes first in the file, and Black in the program."""
    found = [fields.unquoted(each) for each in value] if isinstance(value, list) else []
    if len(found) != 2 or not all(type(n) in (int, float) and least <= n <= most for n in found):
        message = tr(
            "This must be two numbers from {least} to {most}, White’s and then Black’s, "
            "between square brackets.",
            least=f"{least:g}",
            most=most,
        )
        raise InputError(message)
    return found[1], found[0]


def _offences(value: object) -> tuple[int, int]:
    black, white = _pair(value, 0, 8)
    return int(black), int(white)


def _top_keys(lesson: Lesson) -> Mapping[str, object]:
    board = lesson.board
    names = "identity", "formerly", "title", "white", "black"
    origin = "topic", "articles", "source", "constructed"
    rules = [(each, getattr(lesson.regulations, each.key)) for each in regulation_table()]
    return {
        "version": VERSION,
        **{key: getattr(lesson, key) for key in (*names, *origin)},
        "fen": "" if board.fen() == chess.STARTING_FEN else board.fen(),
        "chess960": board.chess960,
        "moves": board.variation_san(lesson.moves),
        **{each.key: value != each.usual and value for each, value in rules},
        "unwatched": not lesson.watched,
        "tournament": lesson.tournament,
        "clock": make_time_control(lesson.control) if lesson.control else "",
        "seconds_left": lesson.seconds_left and lesson.seconds_left[::-1],
        "illegal_moves": lesson.offences[::-1] if any(lesson.offences) else (),
        "flipped": lesson.flipped,
        "caption": lesson.caption,
        "marks": _marks_text(lesson.marks),
        "notes": lesson.notes,
    }


def _step_keys(step: Step) -> Mapping[str, object]:
    task = step.task or Task("")
    return {
        "restart": step.restart,
        "fen": "" if step.board is None else step.board.fen(),
        "task": task.prompt,
        "choices": task.choices,
        "answer": task.answer + 1 if task.choices else None,
        "hint": task.hint,
        "goal": " ".join(task.goal),
        "acts": " ".join(map(make_act, step.acts)),
        "beside": " ".join(map(make_act, step.beside)),
        "caption": step.caption,
        "marks": _marks_text(step.marks),
        "ruling": step.ruling,
        "then": step.then,
        # An empty value would be left out, and the slide would get a board.
        "text": " " if step.text == "" else step.text,
        "notes": step.notes,
        "expect": " ".join(step.expect),
    }


def _marks_text(marks: Iterable[Arrow]) -> str:
    return " ".join("-".join(map(chess.square_name, dict.fromkeys(mark))) for mark in marks)
