"""Lesson and seminar files, as people save them and as they get them wrong."""

import chess
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from support import TESTS
from touchmove.i18n import InputError, set_language
from touchmove.laws import Period, Reason, TimeControl
from touchmove.lessons.keeping import KeptFile, keep
from touchmove.lessons.lesson import Lesson
from touchmove.lessons.lesson_file import make_lesson, parse_lesson, read_lesson
from touchmove.lessons.library import load_library, own_folder
from touchmove.lessons.playing import both_orders, play

SAMPLE = TESTS / "lessons" / "version-1.touchmove"
TEXT = SAMPLE.read_text(encoding="utf-8")


def test_version_1_is_read():
    lesson = read_lesson(SAMPLE)
    opening, rook_first, king_first = play(lesson)
    game = opening.scenes[0].game
    assert lesson.title == "Rook first, Nguyễn–أحمد"
    assert (game.clock[chess.WHITE].seconds, game.offences[chess.BLACK]) == (600, 1)
    assert opening.marks == ((chess.E1, chess.G1), (chess.H1, chess.H1))
    assert rook_first.scenes[0].rulings[0].article == "4.4.2"
    assert king_first.scenes[0].rulings[0].article == "4.4.1"
    assert make_lesson(lesson) == TEXT.replace("version = 1", "version = 3")


def test_version_2_is_read():
    path = SAMPLE.with_name("version-2.touchmove")
    lesson = read_lesson(path)
    game = lesson.game()
    assert (game.watched, game.regulations.supervised, game.regulations.no_draw_before) == (
        False,
        True,
        30,
    )
    assert lesson.notes == 'Ask the room first.\n\nThen say "why" \\ slowly.'
    assert [step.task and step.task.answer for step in lesson.steps] == [0, 0, 1, None]
    assert lesson.steps[-1].ruling == "Here I add a minute. It was the second time today."
    assert make_lesson(lesson) == path.read_text("utf-8").replace("version = 2", "version = 3")
    assert parse_lesson(path.read_bytes().replace(b"\n", b"\r")) == lesson


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ('hint = "So"', "“task” is missing"),
        ('task = "So"', "needs acts"),
        ('task = "So"\nchoices = ["A", "B"]', "“answer” is missing"),
        ('task = "So"\nchoices = ["A", "B"]\nanswer = 3', "from 1 to 2"),
        ('task = "So"\nchoices = "A"', "a list"),
    ],
)
def test_a_task_that_nobody_could_do_is_refused(step, cause):
    with pytest.raises(InputError, match=cause):
        parse_lesson(f'version = 2\ntitle = "T"\n[[step]]\n{step}'.encode())


@pytest.mark.parametrize(
    ("clock", "control"),
    [("15/10", TimeControl((Period(600, 15),))), ("600+5", TimeControl((Period(36000, None),), 5))],
)
def test_a_clock_with_two_readings_keeps_the_one_that_it_had_when_stored(clock, control):
    old = TEXT.replace("90+30", clock)
    lesson = parse_lesson(old.encode())
    assert lesson.control == parse_lesson(make_lesson(lesson).encode()).control == control
    with pytest.raises(InputError, match="two things"):
        parse_lesson(old.replace("version = 1", "version = 3").encode())


def test_the_ruling_shown_is_never_the_one_stored():
    lesson = parse_lesson(TEXT.replace("rook-before-king", "castled").encode())
    assert play(lesson)[1].scenes[0].rulings[0].reason is Reason.ROOK_BEFORE_KING


def test_any_touches_can_be_shown_in_both_orders():
    made, reverse = both_orders(play(read_lesson(SAMPLE))[1].scenes[0].game)
    assert (made.rulings[0].article, reverse.rulings[0].article) == ("4.4.2", "4.4.1")


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        TEXT.replace(" = ", "\u00a0=\u00a0").encode(),
        TEXT.replace('= "', "= “").replace('"\n', "”\n").encode(),
        TEXT.replace('= "', "= “").replace('"\n', "” # why\n").encode(),
        TEXT.replace("true", "TRUE # why").replace("[[step]]", "[[Step]]", 1).encode(),
        f"```toml\n{TEXT}```".encode(),
        TEXT.replace("true", '"true"').replace("[600, 42.5]", '["600", "42.5"]').encode(),
        TEXT.replace("true", "True").replace("acts", "Acts").encode(),
        TEXT.replace('"h1 e1"', '["H1", "E1"]').replace("e1-g1 h1", "e1 – g1, h1").encode(),
    ],
)
def test_the_same_lesson_is_read_however_it_was_saved(data):
    assert parse_lesson(data) == read_lesson(SAMPLE)


@pytest.mark.parametrize(
    ("right", "wrong", "line", "cause"),
    [
        ("version = 1", "version = 4", 1, "newer version"),
        ("version = 1", "", 1, "“version” is missing"),
        ('"4.4.2"', '"four"', 3, "not the number of an article"),
        ("R3K2R w", "R6R w", 4, "White has no king"),
        ("a3 a6", "a3 a3", 5, "a3"),
        ("tournament = true", 'tournament = "yes"', 6, "true or false"),
        ("tournament =", "tornament =", 6, "“tornament” has no meaning"),
        ("tournament =", 'Title = "B"\ntournament =', 2, "“title” is given twice"),
        ("90+30", "soon", 7, "not a time control"),
        ("[600, 42.5]", "[600, nan]", 8, "two numbers"),
        ('"White means to castle."', "White means to castle.", 10, "quotation marks"),
        ('castle."', "castle.", 10, "no closing quotation mark"),
        ("means to", "means\\ to", 10, "backslash"),
        ("means to", "x" * 500, 10, "at most 400"),
        ("e1-g1 h1", "e1-g9", 11, "not a mark"),
        ('"h1 e1"', '"h1 e9"', 14, "“e9” is not an act"),
        ('"e1 h1"', '"e1 h4"', 20, "no piece on h4"),
        ('"e1 h1"', '"' + "e1 " * 50 + '"', 20, "at most 40"),
        ("[[step]]\nrestart", "\nrestart", 20, "given twice"),
        ("must-castle", "must-dance", 21, "not the name of a ruling"),
        (
            '"White means to castle."\nmarks = "',
            '"""\nmarks = 1\n"""\nmarks = "x',
            13,
            "not a mark",
        ),
    ],
)
def test_a_fault_is_reported_with_its_line_and_cause(right, wrong, line, cause):
    with pytest.raises(InputError, match=f"^Line {line}: .*{cause}"):
        parse_lesson(TEXT.replace(right, wrong).encode())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TEXT + "#" * 300_000, "at most 256 kB"),
        (TEXT + "[[step]]\n" * 200, "at most 200 steps"),
        ("a = " + "[" * 5000, "not a lesson file"),
    ],
    ids=["bytes", "steps", "nesting"],
)
def test_limits(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_lesson(text.encode())


@given(st.integers(0, len(TEXT)), st.integers(0, 12), st.text("\"'[]=\n.,#\\ 1ae-{}", max_size=4))
def test_a_damaged_file_plays_or_gets_a_message(at, cut, put):
    try:
        lesson = parse_lesson((TEXT[:at] + put + TEXT[at + cut :]).encode())
    except InputError as error:
        assert str(error).startswith("Line ")
    else:
        assert len(play(lesson)) == len(lesson.steps) + 1


def test_text_stays_text_and_a_users_words_are_not_translated():
    words = '<b>"{piece}"</b> \\ & [[step]]'
    lesson = replace(read_lesson(SAMPLE), title="White", caption=words)
    keep(lesson, KeptFile(own_folder(), own_folder() / "mine.touchmove"))
    set_language("ar")
    mine = load_library().find("mine.touchmove")
    assert (mine.shown_title, play(mine)[0].caption) == ("White", words)


def test_notation_keeps_its_order_in_an_arabic_caption():
    assert Lesson("").for_display("النتيجة 1-0") == "النتيجة \u20661-0\u2069"


def test_a_lesson_that_could_not_be_reopened_is_not_saved(tmp_path):
    path = tmp_path / "kept.touchmove"
    keep(load_library().find("promotion"), KeptFile(tmp_path, path))
    with pytest.raises(InputError):
        keep(Lesson(""), KeptFile(tmp_path, path))
    assert read_lesson(path) == load_library().find("promotion")


def test_the_manuals_example_plays():
    manual = (TESTS.parent / "docs" / "manual" / "lessons.md").read_text(encoding="utf-8")
    example = manual.partition("```toml\n")[2].partition("```")[0]
    _, wrong, right = play(parse_lesson(example.encode()))
    assert wrong.scenes[0].rulings[0].reason is Reason.ROOK_BEFORE_KING
    assert right.scenes[0].rulings[0].reason is Reason.CASTLED


ROOKS = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"


def with_fens(version, fen, more=""):
    top = f'version = {version}\ntitle = "Rooks"\nfen = "{fen}"  # mine\n{more}'
    return f'{top}\n[[step]]\nfen = "{fen}"\n'.encode()


@pytest.mark.parametrize(("more", "moves"), [("", "h1h2"), ('moves = "Rh7"\n', "h1h2 h8h7")])
def test_moves_after_a_fen_are_played_once(more, moves):
    lesson = parse_lesson(with_fens(3, f"{ROOKS} moves h1h2", more))
    assert (lesson.board.fen(), " ".join(move.uci() for move in lesson.moves)) == (ROOKS, moves)
    assert lesson.steps[0].board.fen() == "r3k2r/8/8/8/8/8/7R/R3K3 b Qkq - 1 1"
    for each in lesson, replace(lesson, title="Towers"):
        saved = make_lesson(each)
        assert parse_lesson(saved.encode()) == each and "# mine" in saved


def test_an_illegal_move_after_a_fen_is_reported_with_its_line():
    with pytest.raises(InputError, match="Line 3"):
        parse_lesson(with_fens(3, f"{ROOKS} moves h1g2"))


@pytest.mark.parametrize("rest", ["moves h1h2", "moves h1g2", "is the position"])
def test_an_older_lesson_keeps_its_position_whatever_follows_the_fen(rest):
    lesson = parse_lesson(with_fens(2, f"{ROOKS} {rest}"))
    assert (lesson.board.fen(), lesson.moves, lesson.steps[0].board.fen()) == (ROOKS, (), ROOKS)
    saved = make_lesson(lesson)
    assert parse_lesson(saved.encode()) == lesson and "# mine" in saved


@pytest.mark.parametrize(
    ("version", "line"),
    [
        (2, 'fen = "4k3/8/8/8/8/8/8/4K2R w K - 0 1 from the club final"'),
        (2, f'fen = "{chess.STARTING_FEN} as always"'),
        (2, 'fen = """\n4k3/8/8/8/8/8/8/4K2R w K - 0 1\n\nboard three"""'),
        (2, "[[step]]\nfen = '4k3/8/8/8/8/8/8/4K2R w K - bm O-O; id \"one\";'"),
        (1, 'clock = "15/10"'),
        (3, 'fen = "4k3/8/8/8/8/8/8/4K2R w K - 0 1 1. Rh2 {the right is lost}"'),
    ],
)
def test_a_line_that_saving_respells_stays_as_a_comment(version, line):
    lesson = parse_lesson(f'version = {version}\ntitle = "T"\n{line} # mine\n'.encode())
    saved = make_lesson(lesson)
    typed = filter(None, line.removeprefix("[[step]]").splitlines())
    assert all(f"# {each}\n" in saved for each in typed) and saved.count("# mine") == 1
    again = parse_lesson(saved.encode())
    assert again == lesson and make_lesson(again) == saved
