"""Real Stockfish, and programs that die, hang or cheat."""

import json
import os
import threading

import chess
import pytest

from fake_engine import (
    DIE,
    HANG,
    STOCKFISH,
    fake_engine,
    heard,
    needs_shipped,
    needs_stockfish,
    say,
)
from touchmove.play import engine as engine_module
from touchmove.play import stockfish
from touchmove.play.engine import Engine, EngineError
from touchmove.play.novice import MATE
from touchmove.play.stockfish import SHIPPED, find_stockfish, is_trusted, program_of, trust
from touchmove.storage import data_folder


@pytest.fixture
def start():
    started = []

    def start(path, elo=0):
        started.append(Engine(path, elo))
        return started[-1]

    yield start
    for engine in started:
        engine.close()


def ask(engine, board=None, moves=None):
    board = board or chess.Board()
    return engine.think(board, moves or set(board.legal_moves), 0.05).result(60)


def failure_of(engine, board=None):
    with pytest.raises(EngineError) as raised:
        ask(engine, board)
    return str(raised.value)


@needs_stockfish
def test_stockfish_mates(start):
    choice = ask(start(STOCKFISH), chess.Board("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"))
    assert (choice.move.uci(), choice.score) == ("a1a8", MATE)


@needs_stockfish
def test_weakened_stockfish_keeps_to_the_touched_piece_and_judges_by_its_best_line(start):
    engine = start(STOCKFISH, elo=800)
    knight = {chess.Move.from_uci("b1a3"), chess.Move.from_uci("b1c3")}
    assert ask(engine, moves=knight).move in knight
    only_the_recapture_wins = chess.Board("4k3/8/8/8/8/8/PPP5/2Kq3R w - - 0 1")
    assert ask(engine, only_the_recapture_wins).score > 300


@needs_stockfish
def test_stockfish_castles_in_chess960(start):
    board = chess.Board("4k3/8/8/8/8/8/8/1R3KR1 w GB - 0 1", chess960=True)
    castlings = set(board.generate_castling_moves())
    assert ask(start(STOCKFISH), board, castlings).move in castlings


@needs_stockfish
def test_a_cancelled_request_does_not_spoil_the_next(start):
    engine, board = start(STOCKFISH), chess.Board()
    for _ in range(3):
        stale = engine.think(chess.Board(), set(chess.Board().legal_moves), 30)
        stale.cancel()
        board.push(ask(engine, board).move)
    assert board.ply() == 3


def test_strength_is_kept_within_the_engines_range(start, tmp_path):
    options = say(
        "option name UCI_LimitStrength type check default false",
        "option name UCI_Elo type spin default 2000 min 1500 max 2500",
        "uciok",
    )
    path = fake_engine(tmp_path, say("bestmove e2e4"), options)
    ask(start(path, elo=1350))
    assert "setoption name UCI_Elo value 1500" in heard(path)
    assert "setoption name UCI_LimitStrength value true" in heard(path)


def test_an_engine_with_no_rating_option_is_weakened_by_depth(start, tmp_path):
    path = fake_engine(tmp_path, say("bestmove e2e4"))
    assert ask(start(path, elo=1600)).score is None
    assert heard(path)[-1] == "go depth 2 movetime 50"


def test_an_engine_that_ignores_the_touched_piece_is_held_to_it(start, tmp_path):
    knight = {chess.Move.from_uci("b1a3"), chess.Move.from_uci("b1c3")}
    assert ask(start(fake_engine(tmp_path, say("bestmove e2e4"))), moves=knight).move in knight


@pytest.mark.parametrize("answer", ["e2e5", "0000", "(none)", "castle", ""])
def test_an_illegal_answer(start, tmp_path, answer):
    engine = start(fake_engine(tmp_path, say(f"bestmove {answer}")))
    assert "illegal move" in failure_of(engine)


def test_an_engine_that_dies(start, tmp_path):
    engine = start(fake_engine(tmp_path, DIE))
    assert "stopped running" in failure_of(engine)
    with pytest.raises(EngineError, match="patzer has stopped running"):
        ask(engine)


def test_an_engine_that_hangs_is_given_up_and_ended(start, tmp_path, monkeypatch):
    path = fake_engine(tmp_path, f"{say('bestmove e2e4')}; {HANG}")
    engine = start(path)
    ask(engine)
    monkeypatch.setattr(engine_module, "PATIENCE", 0.2)
    assert "stopped answering" in failure_of(engine)
    engine.close()
    with pytest.raises(ProcessLookupError):
        os.kill(int(heard(path)[0]), 0)


@pytest.mark.parametrize("on_uci", [HANG, DIE, say("hello")])
def test_a_program_that_is_no_engine(start, tmp_path, monkeypatch, on_uci):
    monkeypatch.setattr(engine_module, "PATIENCE", 0.3)
    assert "did not answer" in failure_of(start(fake_engine(tmp_path, DIE, on_uci)))


def test_a_file_that_is_missing_or_no_program(start, tmp_path):
    (tmp_path / "notes.txt").write_text("1. e4")
    assert "no engine" in failure_of(start(str(tmp_path / "gone")))
    assert "not a program" in failure_of(start(str(tmp_path / "notes.txt")))
    assert "not a program" in failure_of(start(str(tmp_path)))


def test_an_engine_without_chess960(start, tmp_path):
    engine = start(fake_engine(tmp_path, DIE))
    assert "Chess960" in failure_of(engine, chess.Board.from_chess960_pos(7))


def test_closing_while_the_engine_starts_leaves_no_thread(start, tmp_path):
    engine = start(fake_engine(tmp_path, HANG, HANG))
    request = engine.think(chess.Board(), set(chess.Board().legal_moves), 30)
    engine.close()
    for thread in threading.enumerate():
        if thread.name == "engine":
            thread.join(30)
            assert not thread.is_alive()
    assert request.cancelled()


def test_stockfish_is_found_as_its_download_unpacks(tmp_path):
    assert find_stockfish([tmp_path, tmp_path / "absent"]) == ""
    (tmp_path / "stockfish").mkdir()
    (tmp_path / "stockfish.tar").touch(0o755)
    program = tmp_path / "stockfish/stockfish-x86-64-avx2.exe"
    program.touch(0o755)
    assert find_stockfish([tmp_path]) == str(program)


@needs_shipped
@pytest.mark.parametrize("elo", [500, 2800, 0])
def test_the_shipped_engine_plays_chess_and_chess960(start, elo):
    engine = start(program_of(SHIPPED), elo)
    assert ask(engine, chess.Board("4k3/8/8/8/8/8/PPP5/2Kq3R w - - 0 1")).score > 300
    board = chess.Board("4k3/8/8/8/8/8/8/1R3KR1 w GB - 0 1", chess960=True)
    castlings = set(board.generate_castling_moves())
    assert ask(engine, board, castlings).move in castlings


def test_without_the_shipped_engine_stockfish_or_the_novice_stands_in(monkeypatch):
    monkeypatch.setattr(stockfish, "shipped_engine", lambda: "")
    for found in ("/usr/games/stockfish", ""):
        monkeypatch.setattr(stockfish, "find_stockfish", lambda found=found: found)
        assert program_of(SHIPPED) == found


def test_a_score_is_not_carried_over_to_a_move_that_has_none(start, tmp_path):
    first, later = say("info score cp -900", "bestmove e2e4"), say("bestmove e2e4")
    engine = start(fake_engine(tmp_path, f"{later} if 'told' in dir() else {first}; told = 1"))
    assert [ask(engine).score, ask(engine).score] == [-900, None]


def test_an_engine_is_asked_to_quit(start, tmp_path, monkeypatch):
    monkeypatch.setattr(engine_module, "_QUITTING_SECONDS", 30)
    monkeypatch.setattr(engine_module, "_CLOSING_SECONDS", 30)
    path = fake_engine(tmp_path, say("bestmove e2e4"))
    engine = start(path)
    ask(engine)
    engine.close()
    assert heard(path)[-1] == "quit"


@pytest.mark.parametrize(
    "fen", ["4k3/8/8/8/8/8/4R3/4K3 w - - 0 1", "P3k3/8/8/8/8/8/8/4K3 w - - 0 1"]
)
def test_an_illegal_position_never_reaches_the_engine(start, tmp_path, fen):
    path, board = fake_engine(tmp_path, DIE), chess.Board(fen)
    moves = {move for move in board.legal_moves if move.to_square != chess.E8}
    assert ask(start(path), board, moves).move in moves
    assert heard(path) == []


def test_only_an_engine_that_the_user_chose_is_trusted():
    assert is_trusted(SHIPPED)
    assert not is_trusted("/somewhere/patzer")
    trust("/somewhere/patzer")
    stockfish._chosen.cache_clear()
    assert is_trusted("/somewhere/patzer")
    assert not is_trusted("patzer")
    stored = json.loads((data_folder() / "engines.json").read_text())
    assert stored == {"version": 1, "engines": ["/somewhere/patzer"]}


@pytest.mark.parametrize(
    "content",
    ["", "[", '{"version": 2, "engines": ["/x"]}', '{"version": 1, "engines": "/x"}', "[" * 9999],
    ids=["empty", "torn", "newer", "no list", "deep"],
)
def test_an_unreadable_list_of_engines_trusts_none_and_is_set_aside(content):
    data_folder().mkdir(parents=True, exist_ok=True)
    (data_folder() / "engines.json").write_text(content)
    assert not is_trusted("/x")
    trust("/x")
    assert is_trusted("/x")
    assert (data_folder() / "engines.json.set-aside-1").read_text() == content


def test_a_choice_of_engine_outlasts_a_disk_that_cannot_be_written(home):
    home.write_text("a file where the folder should be")
    trust("/x")
    assert is_trusted("/x")
    home.unlink()
    trust("/y")
    assert json.loads((home / "engines.json").read_text())["engines"] == ["/x", "/y"]


def test_the_engine_gets_no_history_that_starts_from_an_illegal_position(start, tmp_path):
    path = fake_engine(tmp_path, say("bestmove e8f8"))
    board = chess.Board("4k3/8/8/8/8/8/8/4R1K1 w - - 0 9")
    board.push_uci("g1h1")
    ask(start(path), board)
    assert f"position fen {board.fen()}" in heard(path)


@pytest.mark.parametrize("named", ["in full", "from here", "on the path", "by a link"])
def test_an_engine_finds_the_file_beside_it(start, tmp_path, monkeypatch, named):
    (folder := tmp_path / "engine").mkdir()
    (folder / "book").write_text("bestmove h2h4")
    path = fake_engine(folder, "print(open('book').read(), flush=True)")
    (link := tmp_path / "link").symlink_to(path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)
    names = {"from here": "engine/patzer", "on the path": "patzer", "by a link": str(link)}
    assert ask(start(names.get(named, path))).move.uci() == "h2h4"
