"""Encodings, the index, searching and the limits."""

import random
import unicodedata

import pytest

from touchmove.files import characters, splitting
from touchmove.files.game_file import GameFile, scores_in
from touchmove.i18n import InputError


def game(white, moves="1. e4 e5 *"):
    return f'[Event "Club"]\n[White "{white}"]\n\n{moves}\n\n'


@pytest.mark.parametrize(
    ("code_page", "name"),
    [
        *[("cp1256", n) for n in ["محمد علي", "لاعب أول", "باسم أمين", "سالم صالح", "أحمد عدلي"]],
        *[("cp1251", n) for n in ["Иванов, Пётр", "Смирнова А.", "Белые", "ПЕТРОВ"]],
        *[("cp1252", n) for n in ["Müller, Jürgen", "Muñoz, José", "Sørensen", "François", "João"]],
        *[("cp1250", n) for n in ["Dvořák", "Michał Woźniak", "Petrović"]],
        ("cp1258", "Đă\u0323ng Thi\u0323 Hương"),
        ("cp1258", "Trâ\u0300n Văn Nam"),
        ("cp1254", "Yılmaz, Barış"),
        ("cp1253", "Παπαδόπουλος"),
    ],
)
def test_names_keep_their_letters(code_page, name):
    file = GameFile(game(name).encode(code_page))
    (score,) = file
    assert file.code_page == code_page
    assert score.tags["White"] == unicodedata.normalize("NFC", name)
    assert code_page[2:] in score.notes[-1]


def test_vietnamese_tones_are_composed():
    (score,) = GameFile(game("Nguyê\u0303n").encode("cp1258"))
    assert score.tags["White"] == "Nguy\u1ec5n"


def test_reopening_with_another_code_page():
    (score,) = GameFile(game("Bērziņš").encode("cp1257"), "cp1257")
    assert (score.tags["White"], score.notes) == ("Bērziņš", ())


def test_joined_files_keep_their_own_encodings():
    names = {"Müller": "cp1252", "Lê Quang": "utf-8-sig", "محمد علي": "cp1256"}
    file = GameFile(b"".join(game(name).encode(code) for name, code in names.items()))
    assert [score.tags["White"] for score in file] == list(names)


@pytest.mark.parametrize("moves", ["1. e4 e5 ½-½", "1.\xa0e4 ± 1…e5 ½–½"])
@pytest.mark.parametrize("name", ["Anna", "Müller"])
def test_the_signs_of_notation_do_not_mislead_the_guess(name, moves):
    (score,) = GameFile(game(name, moves).encode("cp1252"))
    assert (score.code_page, score.error, score.result) == ("cp1252", None, "1/2-1/2")


def test_a_short_name_is_read_like_the_rest_of_its_file():
    names = ["محمد علي", "ليلى", "سالم صالح"]
    file = GameFile("".join(map(game, names)).encode("cp1256"))
    assert [score.tags["White"] for score in file] == names


def test_the_index_resumes_after_cancel():
    file = GameFile("".join(game(n, "1. e4 {" + "x" * 900 + "} *") for n in range(3000)))
    assert not file.index_to(1001).is_indexed
    assert 1000 < len(file) < 3000
    assert file.tags(1000)["White"] == "1000"
    assert file.index_to().is_indexed
    assert (len(file), file.score(2999).tags["White"]) == (3000, "2999")


@pytest.mark.parametrize(
    ("query", "found"),
    [("nguyen duc", [0]), ("SMITH club", [1]), ("احمد", [2]), ("white", []), ("", [0, 1, 2])],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_search_ignores_case_and_accents(query, found, encoding):
    file = GameFile((game("Nguyễn Đức 😀") + game("Smith") + game("أحمد")).encode(encoding))
    file.index_to()
    assert list(file.search(query)) == found


@pytest.mark.parametrize(
    ("moves", "mentions"),
    [
        ("Nf3 Nf6 Ng1 Ng8 " * 501, "2000 half-moves"),
        ("1. e4 " + "(1. d4 " * 101 + ")" * 101, "100 deep"),
        ("1. e4 " + "(d4) " * 20_001, "20000 half-moves"),
        ("1. e4 {" + "x\n" * 2_000_000 + "}", "1 MB"),
    ],
    ids=["plies", "depth", "variations", "size"],
)
def test_a_game_past_a_limit_leaves_the_next_one_readable(moves, mentions):
    text = game("A", moves)
    first, second = GameFile(text + game("B", "1. e5"))
    assert mentions in first.error
    assert second.error.startswith(f"Game 2, line {text.count(chr(10)) + 4}:")


def test_a_file_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(characters, "FILE_BYTES", 10)
    with pytest.raises(InputError, match="limit"):
        GameFile(game("A"))


@pytest.mark.parametrize(
    ("data", "mentions"),
    [(b"", "empty"), (b"\xef\xbb\xbf\r\n", "empty"), (b"PK\x03\x04abc", "not a plain text")],
)
def test_what_is_no_text_is_refused(data, mentions):
    with pytest.raises(InputError, match=mentions):
        GameFile(data)


def test_the_quick_way_through_untagged_games_parts_them_like_the_slow_one(monkeypatch):
    parts = [
        "\n1. e4 e5",
        "\n\n1.d4",
        " 2. Nf3",
        " 1-0",
        " 1/2-1/2",
        "\n",
        "\r\n",
        " 1. c4",
        "Title",
    ]
    parts += [*"{}();%*", " {a}", '\n[White "A"]\n', "\n8/8/8/8/8/8/8/K6k w", "\n11. e4"]
    chance = random.Random(4)
    texts = ["1. e4" + "".join(chance.choices(parts, k=12)) for _ in range(2000)]

    def extents():
        return [list(splitting.split_games(iter([text, ""]))) for text in texts]

    quick = extents()
    monkeypatch.setattr(splitting, "_untagged_game", lambda *_: None)
    assert quick == extents()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    ("query", "found"),
    [
        *[(short, [0, 2]) for short in ("O-O", "0-0", "o–o", "OO", "٠-٠")],
        *[(long, [1, 2]) for long in ("O-O-O", "0-0-0", "ooo")],
        ("O-O O-O-O", [2]),
        ("bo 0-0-0", [1]),
        ("00", [3]),
    ],
)
def test_a_search_finds_castling_in_the_main_line(query, found, encoding):
    games = [
        game("Ann", "1. e4 e5 2. Nf3 Nf6 3. Be2 Be7 4.0–0 1-0"),
        game("Bo", "1. d4 d5 2. Nc3 Nc6 3. Bf4 Bf5 4. Qd2 Qd7 5. O-O-O 0-1"),
        game("Cy", "1. d4 e6 2. Nc3 Nf6 3. Bf4 Be7 4. Qd2 OO 5. o-o-o *"),
        game("2000", "1. e4 {O-O soon} e5 2. Nf3 Nf6 3. Be2 Be7 4. d3 (4. O-O) ; O-O-O\n*"),
        game("Absent", "0-0"),
    ]
    file = GameFile("".join(games).encode(encoding))
    file.index_to()
    assert list(file.search(query)) == found


def test_a_command_refuses_a_file_past_the_limit_before_its_first_game(tmp_path, monkeypatch):
    (path := tmp_path / "many.pgn").write_text('[White "A"]\n\n1. e4 *\n\n' * 50)
    monkeypatch.setattr("touchmove.files.characters.FILE_BYTES", 1000)
    monkeypatch.setattr("touchmove.files.game_file.PIECE_BYTES", 200)
    with pytest.raises(InputError, match="limit of 1 GB"):
        next(scores_in(str(path)))
