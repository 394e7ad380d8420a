"""Every reader, fed with mutated samples. It may refuse, but not crash, hang or lose anything.

For a long stretch, set TOUCHMOVE_FUZZ to the CPU seconds for each reader, and run pytest with -s.
That also draws a new seed. The shortest input for each fault is saved.
"""

import gzip
import json
import os
import random
import re
import shutil
import time
import traceback
from contextlib import suppress
from functools import cache
from itertools import count
from pathlib import Path

import chess
import pytest

from support import TESTS
from touchmove import storage
from touchmove.commands import can_mate, rule
from touchmove.files.alphabets import ALPHABETS
from touchmove.files.fen import make_fen, read_fen
from touchmove.files.game_file import GameFile, scores_in
from touchmove.files.report import report_on
from touchmove.files.score import read_position
from touchmove.files.times import as_stored, parse_clock_reading, parse_duration, parse_time_control
from touchmove.files.writing import original_of, pgn_text
from touchmove.floor.draws import judge_claim
from touchmove.floor.hall import Hall
from touchmove.floor.irregularity import settle
from touchmove.floor.report import as_text, open_report
from touchmove.floor.sheet import corrections, read_sheet
from touchmove.i18n import LANGUAGES, InputError, set_language
from touchmove.laws import Pace, Readings, Regulations
from touchmove.laws.acts import ClaimDraw, Resign, parse_act
from touchmove.lessons import articles, playing
from touchmove.lessons.lesson_file import lesson_bytes, parse_lesson
from touchmove.lessons.playing import play
from touchmove.lessons.seminar import is_seminar, read_seminar, seminar_bytes
from touchmove.play import stockfish
from touchmove.play.controller import Controller
from touchmove.play.pgn import played_game
from touchmove.play.review import review
from touchmove.play.typed_moves import play_typed, read_declared
from touchmove.players import parcel
from touchmove.players.names import enrolment, read_names
from touchmove.players.store import Players, the_players
from touchmove.record import archive
from touchmove.record import lines as journal
from touchmove.record.setup import Setup
from touchmove.widgets.settings import Settings
from touchmove.wood.devices import Chessnut
from touchmove.wood.reading import placement
from touchmove.wording.clocks import exact_digits, make_time_control
from touchmove.wording.rulings import paragraph
from touchmove_resources import ROOT
from wood.emulator import CASTLING, Bench, change, clock

SECONDS = float(os.environ.get("TOUCHMOVE_FUZZ", 0))
QUICK_INPUTS, HANG_SECONDS = 25, 10
ODD_NUMBERS = [0, 1, 2, 3, -1, 63, 64, 99, 0.5, 1e308, 999999, 2**31, 10**30]
ODD_TEXTS = [
    "",
    " ",
    "\n",
    "\0",
    "<b>",
    "{x}",
    "%s",
    "\\",
    '"',
    "'''",
    "٣",
    "²",
    "\u202e",
    "\ud800",
]
ODD_VALUES = [None, True, False, [], {}, [[]], float("nan"), *ODD_NUMBERS, *ODD_TEXTS]
# A word is swapped for another of its kind, so that most inputs get past the syntax.
KINDS = (
    rb"(?s)(\S{15,71}(?= [wb] ))|([a-h][1-8])|([0-9]+)|([A-Za-z]+)|([\xc0-\xff][\x80-\xbf]*)|(.)"
)


class Mutator:
    def __init__(self, samples, chance):
        self.samples, self.chance, self.pick = samples, chance, chance.choice
        self.words, self.values = {}, {}
        for sample in samples:
            for word in re.finditer(KINDS, sample):
                self.words.setdefault(word.lastindex, []).append(word[0])
            for holder, key, name in places(rows_of(sample)):
                self.values.setdefault(name, []).append(json.dumps(holder[key]))

    def next(self):
        data = self.pick(self.samples)
        for _ in range(self.pick([1, 1, 1, 2, 3, 6])):
            ways = [self.of_bytes, self.of_lines, self.of_words, self.of_words]
            data = self.pick(ways + [self.of_json] * 8 * bool(rows_of(data)))(data or b" ")
        return data

    def of_bytes(self, data):
        odd = self.pick(ODD_TEXTS).encode(errors="surrogatepass")
        return self.spliced(data, self.pick([self.chance.randbytes(8), odd, *self.samples[:2]]))

    def of_lines(self, data):
        lines, others = data.splitlines(True), self.pick(self.samples).splitlines(True)
        return b"".join(self.spliced(lines, others))

    def of_words(self, data):
        word = self.pick(list(re.finditer(KINDS, data)))
        others = [self.pick(self.words.get(word.lastindex, [b""]))] * 2
        others.append(str(self.pick(ODD_NUMBERS)).encode() if word[3] else word[0] * 2)
        return data[: word.start()] + self.pick(others) + data[word.end() :]

    def of_json(self, data):
        rows = rows_of(data)
        holder, key, name = self.pick(list(places(rows)))
        other = json.loads(self.pick(self.values.get(name, ["0"])))
        if isinstance(holder[key], list) and isinstance(other, list):
            other = self.spliced(holder[key], other)
        holder[key] = self.pick([other, other, self.pick(ODD_VALUES)])
        if self.chance.random() < 0.1:
            del holder[key]
        return b"".join(json.dumps(row, separators=(",", ":")).encode() + b"\n" for row in rows)

    def spliced(self, items, others):
        at, start = (self.chance.randint(0, len(each)) for each in (items, others))
        cut, added = (self.pick([0, 0, 1, 1, 2, 5, 40]) for _ in range(2))
        return items[:at] + others[start : start + added] + items[at + cut :]


def rows_of(data):
    for lines in [data], data.splitlines():
        with suppress(ValueError):
            return [json.loads(line) for line in lines]
    return []


def places(holder, name=""):
    """Each value's holder and key, and the name of the field that it is in."""
    for key in holder if isinstance(holder, dict) else range(len(holder)):
        field = key if isinstance(key, str) else f"{name}[]"
        yield holder, key, field
        if isinstance(holder[key], dict | list):
            yield from places(holder[key], field)


def files(*patterns, under=TESTS):
    found = [sorted(under.glob(pattern)) for pattern in patterns]
    assert all(found)
    return [path.read_bytes() for paths in found for path in paths]


def stored(name, data):
    """As the only file in the user's folder."""
    shutil.rmtree(storage.data_folder(), ignore_errors=True)
    (path := storage.data_folder() / name).parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


def is_kept(data):
    return any(path.read_bytes() == data for path in storage.data_folder().rglob("*.json*"))


@cache
def cases():
    keys = *rule.Case.__struct_fields__, *Regulations.__struct_fields__
    rows = [row for data in files("cases/*.jsonl") for row in rows_of(data) if row.get("hand")]
    return [{key: row[key] for key in keys if key in row} for row in rows]


def recorded(controller):
    lines = [journal.make_header(controller.setup, "2026-01-01", controller.opening)]
    controller.keep = lambda entry: lines.append(journal.make_entry(entry))
    return lines


def played(case):
    setup = Setup(
        board=read_fen(case.fen or chess.STARTING_FEN, case.chess960 or None).board,
        regulations=case.regulations,
        tournament=case.tournament,
        control=case.clock and parse_time_control(case.clock),
    )
    lines = recorded(controller := Controller(setup, now=lambda: 0))
    for act in case.hand:
        controller.act(parse_act(act))
    return controller, lines


def check_game(controller, lines):
    """Its record gives the same game again, which can be reviewed and exported."""
    again = archive.reopen(stored("games/a.jsonl", b"".join(lines)))
    again.record.close()
    assert not again.message
    assert rule.as_json(again.history.game, ()) == rule.as_json(controller.game, ())
    show(Controller(again.history))


def show(controller):
    for rulings in controller.said, *(event.rulings for event in controller.events):
        paragraph(rulings)
    review(controller)
    pgn_text(played_game(controller))


def pgn(data, chance):
    file = GameFile(data)
    for number, score in enumerate(file):
        file.tags(number)
        report_on(score)
        if score.board is None:
            assert score.error
            continue
        if not file.wide_encoding:
            original = original_of(score, data[slice(*file.span(number))], score.code_page)
            pgn_text(score.game, original)
        (again,) = GameFile(pgn_text(score.game))
        assert again.error is None, again.error
        assert again.board.fen() == score.board.fen()
    assert file.span(len(file) - 1)[1] == len(data)


def fen(data, chance):
    board = read_fen(data.decode(errors="replace"), chance.choice([None, True, False])).board
    assert read_fen(board.fen(), board.chess960).board.fen() == board.fen()
    assert journal.parse_header(journal.make_header(Setup(board=board), ""))[0].board == board


def piped(data, chance):
    """Commands read the same games as the window, and `can-mate` its lists."""
    path = stored("a.pgn", data)
    read = [(score.text, score.error) for score in scores_in(str(path))]
    assert read == [(score.text, score.error) for score in GameFile(path)]
    for score in can_mate._scores(str(path)):
        assert score.board or score.error


def position(data, chance):
    text, letters = data.decode(errors="replace"), chance.choice(["", "", *ALPHABETS])
    board = read_position(text, letters=letters, irregular=chance.random() < 0.5).board
    assert read_fen(make_fen(board), board.chess960, irregular=True).board.fen() == board.fen()


def search(data, chance):
    query = data.decode(errors="replace")
    articles.search(query)
    assert list(GameFile('[White "A"]\n\n1. e4 *').index_to(2).search(query)) in ([], [0])


def rule_line(data, chance):
    case = rule._parse_case(data)
    judged = rule.judge(case)
    json.dumps(rule._as_json(judged), allow_nan=False)
    rule._in_words(judged)
    check_game(*played(case))


def record(data, chance):
    path = stored("games/a.jsonl", data)
    list(archive.summaries())
    try:
        opened = archive.reopen(path)
    except InputError:
        assert is_kept(data)
        raise
    controller = Controller(opened.history, now=lambda: 0)
    try:
        assert is_kept(data) or not (opened.message or data.endswith(b"\n"))
        controller.keep = opened.record.append
        show(controller)
        controller.press_clock()
        controller.act(Resign())
    finally:
        opened.record.close()
    assert archive.read(opened.record.path).game.result == controller.game.result


def lesson(data, chance):
    read = parse_lesson(data)
    for slide in play(read):
        playing.printed_caption(slide)
        playing.verdicts_of(slide)
        playing.times_left(slide.scenes[0].game)
    assert parse_lesson(lesson_bytes(read)) == read


def seminar(data, chance):
    is_seminar(path := stored("a.touchmove", data))
    read = read_seminar(path)
    assert read_seminar(stored("a.touchmove", seminar_bytes(read))) == read


def progress(data, chance):
    folder = stored("players.json" if b'"players"' in data else "drills.json", data).parent
    players = Players(folder)
    assert is_kept(data)
    players.record_answer("touch", "4.3", "topic", True)
    assert Players(folder).all == players.all


def touchpack(data, chance):
    """Taking it in twice adds nothing, and the folder can be carried on."""
    packed = gzip.compress(data)
    packed = packed[: chance.randrange(len(packed))] if chance.random() < 0.05 else packed
    folder = (path := stored("a.touchpack", packed)).parent
    try:
        read = parcel.read(path)
    except InputError:
        assert list(folder.iterdir()) == [path]
        raise
    parcel.take_in(read, path.name, parcel.namesakes(read))
    once = set(folder.rglob("*")), set(the_players().all)
    parcel.take_in(read, path.name, parcel.namesakes(read))
    assert (set(folder.rglob("*")), set(the_players().all)) == once
    parcel.pack(None)


def class_list(data, chance):
    read = read_names(data.decode(errors="replace"))
    names = read.names(read.likely if chance.random() < 0.7 else list(read.columns))
    fates = enrolment(names, chance.choice(["", "4B"]), [])
    assert len(fates) == len(names) and all(name or note for name, note in fates)


def engines(data, chance):
    stored("engines.json", data)
    known = stockfish.is_trusted("/opt/engine")
    stockfish.trust(f"/opt/{chance.random()}")
    assert stockfish.is_trusted("/opt/engine") == known


def settings(data, chance):
    stored("settings.json", data)
    read = Settings()
    assert is_kept(data)
    read.update(sound=False)
    assert Settings().current == read.current


def typed(data, chance):
    setup = Setup(board=chess.Board(CASTLING), tournament=chance.random() < 0.5)
    lines = recorded(controller := Controller(setup, now=lambda: 0))
    letters = chance.choice(["", "", "ar", "vi", *ALPHABETS])
    for text in data.decode(errors="replace").splitlines():
        with suppress(InputError):
            if chance.random() < 0.1:
                controller.claim(ClaimDraw(read_declared(controller.game.turn, text, letters)))
            play_typed(controller, text, letters)
        if chance.random() < 0.4:
            controller.press_clock()
    check_game(controller, lines)


def on_the_wood(messages, chance, device=None):
    """With random delays and keys. The clock runs only while the board can be played on."""
    how = {"control": chance.choice([None, "5"]), "setup": {"tournament": chance.random() < 0.7}}
    bench = Bench(CASTLING, lever=False, **how)
    bench.device, watcher = device or bench.device, bench.watcher
    lines = recorded(bench.controller)
    for message in messages:
        bench.send(message)
        bench.wait(delay := chance.choice([0, 0, 0.1, 0.6, 1.1]))
        assert not (delay and watcher.holds_clock and bench.controller.clock_runs)
        if chance.random() < 0.1:
            keys = [watcher.press, watcher.claim, watcher.wave_away, watcher.lose]
            chance.choice([*keys, bench.controller.hand_over, bench.controller.take_back])()
    watcher.finish()
    check_game(bench.controller, lines)


def dgt(data, chance):
    on_the_wood(re.split(b"(?=[\x8d\x8e])", data), chance)


def chessnut(data, chance):
    on_the_wood(data.split(b"\n\n"), chance, Chessnut())


def wooden_games(seed):
    """The bytes of both makes, for a few moves of which some are illegal."""
    chance, board, changes, reports = random.Random(seed), chess.Board(CASTLING), [], []
    pieces = list(placement(board))
    for _ in range(6):
        moves = [*board.legal_moves, *[*board.generate_castling_moves()] * 9]
        board.push(chance.choice(moves))
        after = placement(board)
        steps = [(square, after[square]) for square in range(64) if after[square] != pieces[square]]
        steps += [(chance.randrange(64), chance.choice("..KkQPp"))] * (chance.random() < 0.1)
        for square, letter in chance.sample(steps, len(steps)):
            pieces[square] = letter
            changes.append(change(square, letter))
            codes = [".qkbpnRPrBNQK".index(each) for each in reversed(pieces)]
            halves = (low | high << 4 for low, high in zip(codes[::2], codes[1::2], strict=True))
            reports.append(bytes([1, 36, *halves, 0, 0, 0, 0]))
        changes.append(clock(not board.turn, running=seed % 2) * (seed % 3 > 0))
    return b"".join(changes), b"\n\n".join(reports)


def captured():
    rows = rows_of(*files("wood/capture-1.jsonl"))
    return b"".join(bytes.fromhex(row.get("in", "")) for row in rows)


def sheet(data, rng):
    read = read_sheet(data.decode(errors="replace"))
    assert judge_claim(read, len(read.moves)).decision
    if read.is_stuck_at_a_sign:
        assert corrections(read)[0].applied_to(read) != read.text
    settle(read, rng.choice(list(Pace)))


def hall(data, chance):
    """A file that is cut, and then whole again, repeats nothing."""
    path = storage.data_folder() / "hall.pgn"
    path.parent.mkdir(parents=True, exist_ok=True)
    followed, news = Hall(path), []
    for text in data, data[: chance.randrange(len(data) + 1)], data:
        path.write_bytes(text)
        news.append([(board.title, finding.words) for board, finding in followed.look()])
    assert not news[-1]


def report(data, chance):
    path = storage.data_folder() / "report.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    store = open_report(path)
    assert as_text(store.content) and (store.set_aside or path).read_bytes() == data


def times(data, rng):
    text = data.decode(errors="replace")
    as_stored(text)
    with suppress(InputError):
        assert parse_clock_reading(text, rng.choice(list(Pace))) >= 0
    control = parse_time_control(text)
    assert parse_time_control(make_time_control(control)) == control


def clocks(data, chance):
    """The control, both readings, a wrong setting and the minutes since the start."""
    lines = data.decode(errors="replace").split("\n") + ["0"] * 4
    control, white, black, wrong, elapsed = lines[:5]
    control, ply = parse_time_control(control), chance.choice([0, 1, 79, 80, 81, 400])
    shown = [parse_clock_reading(text, control.pace) for text in (white, black)]
    readings = Readings(control, ply, dict(zip(chess.COLORS, shown, strict=True)))
    player = chance.choice([None, *chess.COLORS])
    for made in (
        readings.restored(chance.randint(0, ply), player, gives_back=chance.random() < 0.5),
        readings.corrected(dict.fromkeys(chess.COLORS, parse_time_control(wrong))),
        readings.replaced(parse_duration(elapsed, 60, control.pace), player),
    ):
        for color in chess.COLORS:
            assert made.time(color) >= 0 and exact_digits(made.time(color))


CLOCKS = ["40/90,30+30\n1h25\n0:45:10\n90+30\n95", "5d3\n19.8\n2:05\n3+2\n7 min"]
CLASSES = [
    "No.\tFirst name\tSurname\n1\tAn\tLê\n2\tMary Jo\tO'Kelly\n",
    'Class 4B\n\n"Smith, Ann";9\n"Nguyễn Văn An";10\n',
    "الاسم،الصف\n١. محمد علي،٤\n• ليلى،٤\n",
    "Ann, Bo, Cy",
]
TIMES = ["40/90,30+30", "G/60;d5", "1:30:00+30", "90 phút + 30 giây", "19.8", "40/2 SD/1", "600+5"]
TYPED = [
    "e4\ne5\nO-O\n0-0-0\nRfe1\ntouch h8\nj a7\nh8-g8\nd2d4\nexd4\nc4\nd4-c3\nc4-off",
    "b4\ng5\nb5\ng4\nb6\ng3\nbxa7\ngxh2\nKd1\nKd8\na7-b8=Q\nh2g1n\nTh1\nVe1",
    "ث4\nث٥\nهـ4\nرب1\nمد8\nXb1\nXg8\nà\nê\n♔f1\no-o+",
]
READERS = {
    pgn: lambda: files("files/forms/*.pgn"),
    fen: lambda: [*files("files/forms/*.fen"), *(c.get("fen", "").encode() for c in cases())],
    piped: lambda: files("files/forms/*.pgn", "files/forms/*.fen", "floor/sheets/*"),
    position: lambda: files("files/forms/*.fen", "floor/sheets/*"),
    search: lambda: [b"a O-O-O", b"4.3 touch-move", "nhập thành التبييت".encode()],
    clocks: lambda: [text.encode() for text in CLOCKS],
    class_list: lambda: [text.encode() for text in CLASSES],
    touchpack: lambda: [gzip.decompress(data) for data in files("**/parcel-*.touchpack")],
    sheet: lambda: files("floor/sheets/*", "files/forms/*.fen"),
    hall: lambda: files("files/forms/*.pgn", "floor/sheets/*.pgn"),
    report: lambda: files("places/arbiter/report-*.json"),
    times: lambda: [text.encode() for text in TIMES],
    rule_line: lambda: [json.dumps(case).encode() for case in cases()],
    record: lambda: [
        *[data for data in files("record/*.jsonl", "released/*/games/*") if len(data) < 6000] * 5,
        *(
            b"".join(played(rule._parse_case(json.dumps(case).encode()))[1])
            for case in cases()[:: 3 if SECONDS else 30]
        ),
    ],
    lesson: lambda: files("lessons/version-*") * 20 + files("lessons/**/*.toml", under=ROOT),
    seminar: lambda: files("lessons/seminar-*", "released/*/seminar.toml"),
    progress: lambda: files("players/samples/*", "released/*/drills.json"),
    engines: lambda: [b'{"version": 1, "engines": ["/opt/engine", "C:\\\\engine.exe"]}'],
    settings: lambda: files("app/samples/settings-*", "released/*/settings.json"),
    typed: lambda: [text.encode() for text in TYPED],
    dgt: lambda: [captured(), *(wooden_games(seed)[0] for seed in range(60))],
    chessnut: lambda: [wooden_games(seed)[1] for seed in range(60)],
}


@pytest.mark.parametrize("reader", READERS, ids=lambda reader: reader.__name__)
def test_a_reader_refuses_or_reads_whole(reader, tmp_path):
    seed = random.randrange(10**9) if SECONDS else 0
    mutator = Mutator([sample for sample in READERS[reader]() if sample], random.Random(seed))
    faults, refused, began = {}, 0, time.process_time()
    for number in count():
        start = time.process_time()
        if (start - began > SECONDS) if SECONDS else (number == QUICK_INPUTS):
            break
        data = mutator.next()
        set_language(list(LANGUAGES)[number // 50 % len(LANGUAGES)])
        try:
            # Seeded by the input, so that a saved one fails again by itself.
            reader(data, random.Random(data))
            assert time.process_time() - start < HANG_SECONDS
        except InputError as error:
            assert str(error)
            refused += 1
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            last = [frame for frame in frames if "site-packages" not in frame.filename][-1]
            fault = f"{type(error).__name__} {Path(last.filename).name} {last.lineno}"
            if len(data) <= len(faults.setdefault(fault, data)):
                faults[fault] = data
                (tmp_path / fault).write_bytes(data)
    print(f"\n{reader.__name__}: seed {seed}, {number} inputs, {refused} refused")
    assert not list(faults), f"The inputs are in {tmp_path}"
