"""What is written can be read again, by us and by others, and nothing else is lost."""

import random
import shutil
import subprocess
from pathlib import Path

import chess
import chess.pgn
import pytest

from touchmove.files.game_file import GameFile
from touchmove.files.saving import save_as, save_into
from touchmove.files.score import read_score
from touchmove.files.writing import PlayedMove, game_to_save, pgn_text
from touchmove.i18n import InputError

PGN_EXTRACT = shutil.which("pgn-extract") or shutil.which("pgn-extract", path="/usr/games")
FORMS = sorted((Path(__file__).parent / "forms").glob("*.[pf][ge]n"))
WORDS = ["{", "}", '"', "\\", "<b>", "]", '[Event "x"]', ";", "%", "(", "1-0", "محمد", "Liêm", "e4"]
ANNOTATED = '[White "A"]\n[Annotator "C"]\n\n1. e4 $1 {best} e5 (1... c5 {sharp}) 2. Nf3 Nc6 *'


def played(sans):
    board = chess.Board()
    return [PlayedMove(board.push_san(san)) for san in sans.split()]


def new_game(white="New"):
    return game_to_save(chess.Board(), played("c4 c5"), {"White": white}, "*")


def movetext(game):
    return " ".join(pgn_text(game).partition("\n\n")[2].split())


def random_game(seed):
    rng = random.Random(seed)

    def words():
        return " ".join(rng.choices(WORDS, k=rng.randint(1, 5)))

    start = chess.Board.from_chess960_pos(rng.randrange(960)) if seed % 3 == 0 else chess.Board()
    game = game_to_save(start, [], {"White": words(), "Annotator": words()}, "*")
    pending = [(game, start.copy(), rng.randrange(120))]
    while pending:
        node, board, length = pending.pop()
        while length and not board.is_game_over():
            move = rng.choice(list(board.generate_castling_moves()) or list(board.legal_moves))
            if rng.random() < 0.05:
                pending.append((node, board.copy(), rng.randint(1, 6)))
            node, length = node.add_variation(move), length - 1
            board.push(move)
            if rng.random() < 0.1:
                node.comments.append(words())
                node.nags.add(rng.randint(1, 139))
    game.headers["Result"] = game.end().board().result()
    return game


def tree(game):
    nodes, pending = [], [game]
    while pending:
        node = pending.pop()
        nodes.append(
            (node.move, [text.split() for text in node.comments], node.nags, len(node.variations))
        )
        pending += node.variations
    return dict(game.headers), nodes


@pytest.mark.parametrize("seed", range(20))
def test_round_trip(seed):
    games = [random_game(seed * 3 + n) for n in range(3)]
    text = "\n".join(map(pgn_text, games))
    encoding = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"][seed % 4]
    scores = list(GameFile(text.replace("\n", ["\n", "\r\n", "\r"][seed % 3]).encode(encoding)))
    assert [(s.error, s.notes) for s in scores] == [(None, ())] * 3
    assert [tree(s.game) for s in scores] == [tree(game) for game in games]


@pytest.mark.skipif(not PGN_EXTRACT, reason="pgn-extract is not installed")
def test_pgn_extract_has_no_complaint(tmp_path):
    games = [random_game(seed) for seed in range(30)]
    games += [score.game for form in FORMS for score in GameFile(form) if score.board]
    games.append(game_to_save(chess.Board(), played("e4 e5"), {}, "*", ANNOTATED))
    path = tmp_path / "games.pgn"
    path.write_text("\n".join(map(pgn_text, games)), "utf-8")
    done = subprocess.run([PGN_EXTRACT, "-s", "--quiet", path], capture_output=True)
    assert done.stderr == b""
    assert done.stdout.count(b"[Site ") == len(games)


def test_rulings_and_clocks_are_comments_with_no_direction_marks():
    moves = [PlayedMove(chess.Move.from_uci("e2e4"), "\u2066e2\u2069 touched", 5430)]
    game = game_to_save(chess.Board(), moves, {"White": "\u200fA\nB"}, "1-0")
    assert '[White "A B"]' in pgn_text(game)
    assert "\u2066" not in pgn_text(game)
    node = read_score(pgn_text(game)).game.next()
    assert node.clock() == 5430
    assert "e2 touched" in node.comments[0]


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ("e4 e5 Nf3 Nc6 d4", "1. e4 $1 { best } 1... e5 ( 1... c5 { sharp } ) 2. Nf3 Nc6 3. d4 *"),
        ("e4 c5", "1. e4 $1 { best } 1... c5 { sharp } ( 1... e5 2. Nf3 Nc6 ) *"),
        ("e4 e5", "1. e4 $1 { best } 1... e5 ( 1... c5 { sharp } ) ( 1... e5 2. Nf3 Nc6 ) *"),
        ("", "{ 1. e4 $1 ❴ best ❵ 1... e5 ( 1... c5 ❴ sharp ❵ ) 2. Nf3 Nc6 } *"),
    ],
)
def test_what_was_read_survives_further_play(moves, expected):
    game = game_to_save(chess.Board(), played(moves), {"Black": "B"}, "*", ANNOTATED)
    assert movetext(game) == expected
    assert [game.headers[name] for name in ("White", "Black", "Annotator")] == ["A", "B", "C"]


def test_moves_that_were_taken_back_keep_their_own_variations_in_order():
    game = game_to_save(chess.Board(), played("e4"), {}, "*", "1. e4! e5 (1... c5) (1... e6) *")
    assert movetext(game) == "1. e4 $1 ( 1. e4 e5 ( 1... c5 ) ( 1... e6 ) ) *"


def test_an_unread_remainder_becomes_a_comment():
    game = game_to_save(chess.Board(), played("e4 e5"), {}, "*", "1. e4 e5 2. Ke3 Nc6 1-0")
    assert movetext(game) == "1. e4 e5 { Not read: Ke3 Nc6 1-0 } *"


@pytest.mark.parametrize("form", FORMS, ids=lambda form: form.name)
@pytest.mark.parametrize("number", [0, None])
def test_saving_leaves_the_other_games_alone(form, number, tmp_path):
    path = Path(shutil.copyfile(form, tmp_path / "games.pgn"))
    file = GameFile(path)
    old = list(file)
    replaces = number == 0 and old[0].error is None
    saved = save_into(file, new_game("Lê محمد"), number)
    new = list(GameFile(path))
    assert [(s.text, s.error) for s in file] == [(s.text, s.error) for s in new]
    assert new.pop(saved).tags["White"] == "Lê محمد"
    assert [score.text.strip() for score in new] == [s.text.strip() for s in old[replaces:]]


def test_replacing_a_game_keeps_the_bytes_and_titles_around_it(tmp_path):
    first = b'[Event "1"]\r\n[White "M\xfcller"]\r\n\r\n1. e4 {open\r\n\r\n'
    last = '[Event "3"]\n[White "Liêm"]\n\n1. Sf3 *'.encode()
    path = tmp_path / "club.pgn"
    path.write_bytes(first + b'[Event "2"]\r\n\r\n1. d4 *\r\n\r\nRound two\r\n\r\n' + last)
    assert save_into(GameFile(path), new_game("Jürgen"), 1) == 1
    middle = pgn_text(new_game("Jürgen")) + "\nRound two\n\n"
    assert path.read_bytes() == first + middle.replace("\n", "\r\n").encode("cp1252") + last


def test_a_file_that_changed_meanwhile_is_not_saved_into(tmp_path):
    path = tmp_path / "club.pgn"
    save_as(path, new_game())
    file = GameFile(path)
    file.index_to()
    path.write_text("1. e4 *")
    with pytest.raises(InputError, match="has changed"):
        save_into(file, new_game())
    assert [(p, p.read_text()) for p in tmp_path.iterdir()] == [(path, "1. e4 *")]


def test_a_failed_save_says_why(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="could not be saved"):
        save_as(tmp_path / "file" / "game.pgn", new_game())


NAMES = [
    *[
        ("cp932", "羽生 善治 ソ表"),
        ("cp866", "Каспаров, Гарри Ева"),
        ("mac-roman", "Müller Å Öç†"),
    ],
    *[("cp1258", "Nguyê\u0303n Thi\u0323"), ("cp1256", "\u200fمحمد علي"), ("cp949", "김철수")],
    *[("utf-8", "Nguye\u0302\u0303n\u00a0A"), ("utf-16-le", "Le\u0302"), ("cp437", "àüÉ¥")],
]


@pytest.mark.parametrize(("encoding", "name"), NAMES, ids=[encoding for encoding, _ in NAMES])
@pytest.mark.parametrize("black", ["", "Trần Đức", "محمد"])
def test_what_was_not_edited_goes_back_byte_for_byte(encoding, name, black, tmp_path):
    pieces = [f"{name}\r\n", f'[White "{name}"]', '[White-Elo "1"]', f"{{{name}\r\n {name}}}"]
    pieces += [f"; {name}\r\n", f"\r\n\r\n{name}!\r\n"]
    text = "{}{}\r\n{}\r\n\r\n1.e4 {} e5 {}*{}".format(*pieces)
    path = tmp_path / "club.pgn"
    path.write_bytes(text.encode(encoding))
    file = GameFile(path)
    (score,) = file
    save_into(file, game_to_save(chess.Board(), played("e4 e5"), {}, "*", score.text), 0)
    assert path.read_bytes() == text.encode(encoding)

    moves = [*played("e4 e5"), PlayedMove(chess.Move.from_uci("g1f3"), black)]
    save_into(file, game_to_save(chess.Board(), moves, {"Black": black}, "*", score.text), 0)
    for piece in pieces:
        assert piece.encode(encoding) in path.read_bytes()
    (again,) = GameFile(path)
    assert (again.error, len(again.board.move_stack)) == (None, 3)
    assert (again.tags["White"], again.tags["Black"]) == (score.tags["White"], black or "?")


def test_new_words_in_a_vietnamese_file_are_in_its_code_page(tmp_path):
    path = tmp_path / "club.pgn"
    path.write_bytes('[White "Nguyê\u0303n Thi\u0323"]\n\n1. e4 *\n'.encode("cp1258"))
    save_into(GameFile(path), new_game("Trần Đức"))
    assert "Trâ\u0300n Đư\u0301c".encode("cp1258") in path.read_bytes()


def test_save_as_keeps_the_bytes_of_a_guessed_code_page(tmp_path):
    path = tmp_path / "club.pgn"
    path.write_bytes('[White "羽生"]\n\n1. e4 *\n'.encode("cp932"))
    file = GameFile(path)
    (score,) = file
    save_as(path, score.game, (file, 0))
    assert "羽生".encode("cp932") in path.read_bytes()


def test_the_index_is_kept_through_a_save(tmp_path):
    path = tmp_path / "club.pgn"
    path.write_text("".join(f'[White "{n}"]\n\n1. e4 *\n\n' for n in range(99)) + "1. Ke2")
    file = GameFile(path)
    file.index_to()
    save_into(file, new_game(), 5)
    assert (file.is_indexed, len(file), file.tags(98)["White"]) == (True, 100, "98")
    assert file.score(99).error == list(GameFile(path))[99].error


def test_the_export_format_sorts_extra_tags_and_wraps_comments():
    moves = [PlayedMove(chess.Move.from_uci("e2e4"), "word % [a] " * 40, 5430)]
    text = pgn_text(game_to_save(chess.Board(), moves, {"b": "1", "Z": "2", "ECO": "3"}, "*"))
    tags, movetext = text.split("\n\n")
    assert tags.splitlines()[6:] == ['[Result "*"]', '[ECO "3"]', '[Z "2"]', '[b "1"]']
    assert all(len(line) < 80 and line[0] not in "[%" for line in movetext.splitlines())
    assert "[%clk 1:30:30]" in movetext


@pytest.mark.parametrize("result", ["1/2-0", "+:-", "0-0"])
def test_a_result_that_pgn_lacks_outlasts_a_change_of_name(result, tmp_path):
    path = tmp_path / "club.pgn"
    path.write_text(f'[Result "{result}"]\n\n1. e4 {result}\n')
    file = GameFile(path)
    (score,) = file
    save_into(file, game_to_save(chess.Board(), played("e4"), {"White": "A"}, "*", score.text), 0)
    assert [(s.error, s.tags["White"], s.result) for s in file] == [(None, "A", result)]


def test_comments_that_were_read_alike_keep_their_own_bytes(tmp_path):
    path = tmp_path / "club.pgn"
    path.write_bytes(b'[White "A"]\n\n1. e4 {a\x81} e5 {a\x8d} *\n')
    file = GameFile(path, "cp1252")
    (score,) = file
    save_into(file, game_to_save(chess.Board(), played("e4 e5 Nf3"), {}, "*", score.text), 0)
    assert b"1. e4\n{a\x81}\n1... e5\n{a\x8d}\n2. Nf3" in path.read_bytes()


def test_a_damaged_tag_name_from_a_record_is_saved_under_the_nearest_good_one():
    game = game_to_save(chess.Board(), [], {"}pening": "x"}, "*")
    assert game.headers["pening"] == "x"
