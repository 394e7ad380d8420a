"""Games and positions as people save and type them. The right results are model-labelled."""

import json
from pathlib import Path

import chess
import pytest

from touchmove.files.alphabets import ALPHABETS, in_letters
from touchmove.files.game_file import GameFile

FORMS = Path(__file__).parent / "forms"
EXPECTED = [json.loads(x) for x in (FORMS / "expected.jsonl").read_text("utf-8").splitlines()]
GAMES = Path(__file__).parents[3] / "shared/games"
TAGS = '[Event "Club"]\n[White "A"]\n[Black "B"]\n[Result "*"]\n\n'
OPEN_GAME = "e4 e5 Nf3 Nc6"
CASTLED = "e4 e5 Nf3 Nf6 Bc4 Bc5 O-O O-O"
BOTH_TAKE_C3 = "4k3/8/8/8/8/2n5/1P1B4/4K3 w - - 0 1"
BLACK_TO_MOVE = "r3k2r/8/8/8/8/8/8/R3K2R b Kq - 3 21"
PROMOTING = "8/1P6/8/8/8/2k5/8/K7 w - - 0 1"


def main_line(score):
    board = score.game.board()
    return " ".join(board.san_and_push(move) for move in score.game.mainline_moves())


def set_up(fen, moves):
    return f'[FEN "{fen}"]\n\n{moves}'


@pytest.mark.parametrize("row", EXPECTED, ids=lambda row: row["file"])
def test_saved_forms(row):
    scores = list(GameFile(FORMS / row["file"]))
    errors = " ".join(score.error or "" for score in scores).strip().lower()
    if "error_mentions" in row:
        assert all(word in errors for word in row["error_mentions"])
    else:
        assert not errors
        assert [score.board.fen() for score in scores] == row["final_fens"]
    assert row.get("last_game_tags", {}).items() <= scores[-1].tags.items()


@pytest.mark.skipif(not GAMES.exists(), reason="the tournament games are not part of the project")
@pytest.mark.parametrize("name", ["masters", "chess960"])
def test_tournament_games_reach_their_final_positions(name):
    scores = list(GameFile(GAMES / f"{name}.pgn"))
    assert [(score.error, score.notes) for score in scores] == [(None, ())] * len(scores)
    assert [s.board.fen() for s in scores] == (GAMES / f"{name}.fens").read_text().splitlines()


@pytest.mark.parametrize("tags", [TAGS, ""], ids=["tags", "bare"])
@pytest.mark.parametrize(
    ("text", "moves"),
    [
        *[
            (text, OPEN_GAME)
            for text in [
                "1.e4 e5 2.Nf3 Nc6",
                "e4 e5 Nf3 Nc6",
                "e2e4 e7e5 g1f3 b8c6",
                "1 e4 e5 2 Nf3 Nc6",
                "1. e2e4 e7e5 2. Cg1f3 Cb8c6",
                "1. e4 inf e5 =/inf 2. Nf3 unclear Nc6 ~/=",
                "1) e4 e5 2) Nf3 Nc6",
                "1- e4 e5\n2- Nf3 Nc6",
                "1. e4, e5, 2. Nf3, Nc6.",
                "1. e4 e5; 2. Nf3 Nc6; *",
                "1.e4 e52.Nf3 Nc6",
                "1.\te4\te5\r\n2.\tNf3\tNc6",
                "1. E4 E5 2. NF3 NC6",
                "1. E2-E4 E7-E5 2. G1-F3 B8-C6",
                "1. e2 – e4 e7—e5 2. Ng1 - f3 Nb8‑c6",
                "1. ♙e4 ♟\ufe0ee5 2. ♘ f3 ♞c6",
                "1. e4 e5 2. N f3 Nc6",
                "1. е4 е5 2. Nf3 Nс6",
                "１．ｅ４　ｅ５　２．Ｎｆ３　Ｎｃ６",
                "\u200f۱. \u202ae۴\u202c e\u200e5 ۲. N\u200bf3 Nc6",
                "1. e4 1... e5 2. Nf3 2. ... Nc6",
                "1. e4!! e5?! 2. Nf3N $14 Nc6+- *",
                "1. e4(!) e5= 2. Nf3 +/- Nc6² *",
                "1. e4 ; a {brace\n% a (bracket\ne5 2. Nf3 Nc6 *",
                "1. e4 {a; b} e5 {a {nested} one} 2. Nf3 {a { alone} Nc6 *",
                "{First} 1. e4 (1. d4 d5 (1... f5 2. g3) 2. c4) (1. c4) e5 2. Nf3 Nc6 *",
                "1. e4 e5 (1... c5 2. -- d6 1-0) 2. Nf3 (time trouble) Nc6 *",
                "1. e4 e5 2. Nf3 Nc6 White resigns",
                "1. e4 [%clk 1:00:00] e5 2. Nf3 Nc6 * {after}\n\x1a",
                "1. e4 (0:05) e5 (0:12) 2. Nf3 [#] Nc6 Black lost on time",
                "• 1۔ e4 e5\n• 2۔ Nf3 Nc6",
                "“1. e4 e5 2. Nf3 Nc6”",
                "1. e4 e5 2. Nf3 Nc6\n\nRound 2\n",
                "> 1. e4 e5\n> 2. Nf3 Nc6",
                "1.e4e52.Nf3Nc6",
                "1. e4 e5 2. Nf3 [2. Bc4 Bc5; 2. d4 exd4] 2... Nc6",
                "1. e4™ e5ƒ D 2. Nf3 Nc6 1-0ff",
                "1. e4e5 2. Nf3Nc6 1-0",
                "1.e4!e5?2.♘f3♞c61-0",
                "e2e4e7e5g1f3b8c6",
                "1. e4 e5 [1... c5 2. Nf3 (2. c3 [2. b4]) d6] 2. Nf3 [C44] Nc6 [Diagram]",
                "1. e4 e5 (2. f4 exf4) 2. Nf3 (2... d6) Nc6 (Bb5 a6) *",
                "1. e4 RR e5 (RR 1... c5) 2. Nf3 ∇ Nc6 (≤2... f6 △) Diagram *",
                "<p>1.&nbsp;e4 <b>e5</b><BR>2. Nf3&nbsp;Nc6<br/> &frac12;-&frac12;</p>",
                "1. e4 e5 2. Nf3 Nc6 *\n\nSent from my phone",
            ]
        ],
        *[
            (f"1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4.{white} {black}", CASTLED)
            for white, black in [
                ("0-0", "0-0"),
                ("OO", "oo"),
                (" 00", "0-O"),
                ("O - O", "0 – 0"),
                ("О-О", "٠-٠"),
                ("O-\nO", "O﹣O"),
                ("e1g1", "Ke8-g8"),
                ("e1h1", "O−O!"),
            ]
        ],
        ("1. e4 e5 2. bc4 bc5 3. nf3 b6", "e4 e5 Bc4 Bc5 Nf3 b6"),
        ("1. e4 e5 2. nf3 nc6 3. bb5 a6 4. bxc6 dxc6", "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6"),
        ("1. e4 d5 2. ed Q:d5 3. Nc3 Q×g2 4. Bg2:", "e4 d5 exd5 Qxd5 Nc3 Qxg2 Bxg2"),
        ("1. e2-e4 e7-e5 2. Bf1-c4 Bf8 - c5 3. Bc4:f7+", "e4 e5 Bc4 Bc5 Bxf7+"),
        (
            "1. e4 d5 2. xd5 Qxd5 3. c4 e6 4. Nc3 c6 5. d4 b5 6. xd5 b4",
            "e4 d5 exd5 Qxd5 c4 e6 Nc3 c6 d4 b5 cxd5 b4",
        ),
        (
            "1.e4d52.exd5Qxd53.Nc3Qd84.Nf3Nf65.Bc4e66.O-OBe77.Re1O-O",
            "e4 d5 exd5 Qxd5 Nc3 Qd8 Nf3 Nf6 Bc4 e6 O-O Be7 Re1 O-O",
        ),
        ("1. e4 d5 2. ed5 Qd5", "e4 d5 exd5 Qxd5"),
        ("1. e4 d5 2. e x d5 Q x d5", "e4 d5 exd5 Qxd5"),
        *[
            (f"1. e4 a6 2. e5 d5 3. exd6{mark} cxd6", "e4 a6 e5 d5 exd6 cxd6")
            for mark in [
                "e.p.",
                " ep",
                " e. p.",
                " (e.p.)",
                "! e.p.",
                " E.P.",
                " e.p",
                " en passant",
                " e/p",
            ]
        ],
        *[
            (f"1. f3 e5 2. g4 Qh4{mark}", "f3 e5 g4 Qh4#")
            for mark in ["", "++", " #", " mate", "‡", "#!", "ch", " checkmate"]
        ],
    ],
)
def test_ways_to_write_moves(tags, text, moves):
    (score,) = GameFile(tags + text)
    assert (score.error, main_line(score)) == (None, moves)


@pytest.mark.parametrize(
    "move",
    [
        "b8=N",
        "b8N",
        "b8(N)",
        "b8/N",
        "b8=n",
        "b7b8n",
        "b8♘",
        "b8 = N",
        "b7-b8=♘",
        "b8=(N)",
        "b8-N",
        "b8 (N)",
    ],
)
def test_ways_to_write_a_promotion(move):
    (score,) = GameFile(set_up(PROMOTING, f"1. {move} *"))
    assert (score.error, main_line(score)) == (None, "b8=N")


@pytest.mark.parametrize("move", ["ba=Q", "ba8Q", "bxa8 Q"])
def test_ways_to_write_a_capture_that_promotes(move):
    (score,) = GameFile(set_up("r3k3/1P6/8/8/8/8/8/1K6 w - - 0 1", f"1. {move} Kd7 *"))
    assert (score.error, main_line(score)) == (None, "bxa8=Q+ Kd7")


@pytest.mark.parametrize(
    "text",
    [
        BLACK_TO_MOVE.translate(str.maketrans("01238", "٠١٢٣٨")),
        BLACK_TO_MOVE.replace("r3k2r", "♜3♚2♜"),
        BLACK_TO_MOVE.replace("/", "\u200e/"),
        BLACK_TO_MOVE.replace("/", " / "),
        BLACK_TO_MOVE.replace("/", "\\"),
        BLACK_TO_MOVE.replace("/", "/\n"),
        BLACK_TO_MOVE.replace(" b", "\nb"),
        BLACK_TO_MOVE.replace(" Kq", "\nKq"),
        "https://example.org/analysis/" + BLACK_TO_MOVE.replace(" ", "_") + "?color=black",
        "https://example.org/a?fen=" + BLACK_TO_MOVE.replace(" ", "+").replace("/", "%2F"),
        f"“{BLACK_TO_MOVE}”",
        f"({BLACK_TO_MOVE})",
        f"**{BLACK_TO_MOVE}**",
        f"الوضع: {BLACK_TO_MOVE}",
        f"{BLACK_TO_MOVE} ; round 3",
        f"{BLACK_TO_MOVE} what now?",
    ],
)
def test_ways_to_send_a_fen(text):
    scores = list(GameFile(f"{text}\n{text}"))
    assert [(s.error, s.board and s.board.fen()) for s in scores] == [(None, BLACK_TO_MOVE)] * 2


@pytest.mark.parametrize(
    ("written", "result"),
    [("1–0", "1-0"), ("0 - 1", "0-1"), ("1:0", "1-0"), ("١-٠", "1-0")]
    + [(draw, "1/2-1/2") for draw in ["½", "1/2", "0.5-0.5", "½ - ½", "1/2 – 1/2"]],
)
def test_ways_to_write_a_result(written, result):
    (score,) = GameFile(f'[Result "{written}"]\n1. e4 e5 {written}')
    assert (score.error, score.notes, score.game.headers["Result"]) == (None, (), result)


@pytest.mark.parametrize(
    ("text", "kept", "mentions"),
    [
        ("1. e4 e5 2. Yf3", "e4 e5", "“Yf3” has a typing error or a piece letter"),
        ("1. e4 e5 2. Nf3 Sc6", "e4 e5 Nf3", "“Sc6” has"),
        ("1. e4 e5 2. Re2 Nc6", "e4 e5", "“Re2” is illegal"),
        ("1. e4 e5 2. Kf3", "e4 e5", "“Kf3” is illegal"),
        ("1. e4 d5 2. exd5 dxd5", "e4 d5 exd5", "“dxd5”"),
        ("1. e4 e5 2. e4e5 Nc6", "e4 e5", "“e4e5” is illegal"),
        ("1. d4 d5 2. Nf3 Nf6 3. d4d5 e6", "d4 d5 Nf3 Nf6", "“d4d5” is illegal"),
        ("1. e4 d5 2. c4 e6 3. xd5", "e4 d5 c4 e6", "cxd5 / exd5"),
        ("1. d4 e5 2. Dxe5", "d4 e5", "“Dxe5” has"),
        ("1. e4 e5 2. S f3", "e4 e5", "“S” is not a move"),
        ("1. e4 N f6", "e4", "“N” is not a move"),
        ("1. P-K4 P-K4", "", "descriptive"),
        ("1. e4 e5 2. Nf9 Nc6", "e4 e5", "“Nf9”"),
        ("1. e9 e5\n2. Nf3", "", "“e9”"),
        ("1. e4 e5 2. Nxf3", "e4 e5", "nothing to capture on f3"),
        ("1. e4 d5 2. exd5 e.p.", "e4 d5", "en passant"),
        ("1. d4 d5 2. Nf3 Nf6 3. Nd2", "d4 d5 Nf3 Nf6", "Nbd2 / Nfd2"),
        ("1. e4 e5 3. Nf3 Nc6 4. Bb5", "e4 e5", "White's move 2 is due"),
        ("1. e4 2. e5", "e4", "Black's move 1 is due"),
        ("1... e4", "", "White's move 1 is due"),
        ("1. e4 e5 1-0 2. Nf3", "e4 e5", "“Nf3” comes after the result"),
        ("1. e4 {oops e5 2. Nf3 {good} e6", "e4", "never closed"),
        ("1. e4 e5 } 2. Nf3", "e4 e5", "“}”"),
        ("1. e4 e5 ) 2. Nf3", "e4 e5", "never opened"),
        ("1. e4 e5 (1... c5 2. Nf3 *", "e4 e5", "never closed"),
        ("1. e4 e5 [1... c5; 1... e6 2. Nf3 *", "e4 e5", "“[” is never closed"),
        ("1. e4 (1. d4 (1. Ke2 e5) d5) e5 2. Nf3 *", "e4 e5 Nf3", "Ke2"),
        ("1. e4 e5 2. N@f3", "e4 e5", "N@f3"),
        ("1. e4 Z0 2. d4", "e4", "null move"),
        ("1. f3 e5 2. g4 Qh4# 3. a3", "f3 e5 g4 Qh4#", "mate"),
        ("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. bxc6", OPEN_GAME + " Bb5 a6", "bxc6"),
        (
            "1. e4 e5 2. Ke2 Nf6 3. Ke1 a6 4. Nf3 a5 5. Bc4 a4 6. 0-0",
            "e4 e5 Ke2 Nf6 Ke1 a6 Nf3 a5 Bc4 a4",
            "The king moved on move 2.",
        ),
        ('[Result "1-0"]\n1. e4 0-1', "e4", "says 1-0, but the moves end with 0-1"),
        ('[Event "x"] 1. e4 ;good e5 2. Nf3 1-0', "e4", "hides the result"),
        ('[SetUp "1"]\n1. e4 *', "", "no FEN tag"),
        ('[variant "Three-check"]\n1. e4 *', "", "Three-check"),
        (set_up(BOTH_TAKE_C3, "1. bxc3 kd7"), "", "Bxc3 / bxc3"),
        (set_up(PROMOTING, "1. b8 *"), "", "promotion"),
        (set_up(PROMOTING, "1. b8=Y *"), "", "another language"),
        ("Dear all, the club is shut today.", "", "neither a game"),
    ],
)
def test_what_is_wrong_is_named_and_the_moves_before_it_stay(text, kept, mentions):
    (score,) = GameFile(text)
    assert mentions in score.error
    assert main_line(score) == kept


@pytest.mark.parametrize(
    ("text", "moves", "note"),
    [
        ("1. e4+ e5", "e4 e5", "marked as check"),
        ("1. e4 e5 2. Nf3 Nc6 2. Bb5 a6 4. Ba4", OPEN_GAME + " Bb5 a6 Ba4", "move 3 is due"),
        ("1. e4 e5 2. bc4", "e4 e5 Bc4", "read as Bc4"),
        ("Look at my e4 game: 1. e4 e5", "e4 e5", "Look at my e4 game"),
        ("1. Runde (Smith - Jones 1-0)\n" + TAGS + "1. e4 *", "e4", "1. Runde"),
        ('[Result "1-0"]\n1. e4', "e4", "cut short"),
        ('[Result "0-0"]\n1. e4 e5 0-0', "e4 e5", "“0-0” is not a result"),
        ('[White "Smith]\n[Black "B"]\n1. e4 *', "e4", "read as “Smith”"),
        (set_up(BOTH_TAKE_C3, "31. bxc3 Kd7 32. Be3 *"), "bxc3 Kd7 Be3", "numbered from 31"),
        (f"Study\nFEN: {BOTH_TAKE_C3}\n1. Bxc3", "Bxc3", "Study"),
    ],
)
def test_an_assumption_is_shown(text, moves, note):
    (score,) = GameFile(text)
    assert (score.error, main_line(score)) == (None, moves)
    assert note in " ".join(score.notes)


@pytest.mark.parametrize(
    ("tag", "value"),
    [
        ('[White "Bobby "the Kid" F"]', 'Bobby "the Kid" F'),
        (r'[White "a \"b\" \\ [c]"]', r'a "b" \ [c]'),
        (r'[White "C:\"]', "C:\\"),
        ("[White „Müller“]", "Müller"),
        ("[White 'O'Kelly']", "O'Kelly"),
        ('[ white  "A {b; c" ]', "A {b; c"),
        ('[White "Long\nname"]', "Long name"),
        ("[White Smith]", "Smith"),
        ('[White"\u200fمحمد\u200e"]', "محمد"),
        ('[White "Le\u0302"]', "Lê"),
    ],
)
@pytest.mark.parametrize("gap", ["\n", " ", "\n\n", ",\n", "\n{note}\n", "\n; note\n"])
def test_ways_to_write_a_tag(tag, value, gap):
    game = gap.join(['[Event "x"]', tag, '[Black "B"]', "1. e4 {c} *", ""])
    scores = list(GameFile(game * 2))
    assert [(s.error, s.tags["White"], s.tags["Black"]) for s in scores] == [(None, value, "B")] * 2


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("1. e4 e5 1-0 1. d4 d5 0-1 1. c4 *", ["e4 e5", "d4 d5", "c4"]),
        ("1. e4 e5\n1. d4 d5\n\n1. c4", ["e4 e5", "d4 d5", "c4"]),
        ("Game 1\n1. e4 e5 1-0\nGame 2\n1. d4 d5 ½–½\nGame 3: 1. c4 c5 2. g3", None),
        (TAGS + TAGS + "*\n" + TAGS + "1. e4 *", ["", "", "e4"]),
        ("١. e٤ e٥ ١-٠\n\n١. d٤ d٥ ٠-١ ۱. c۴ *", ["e4 e5", "d4 d5", "c4"]),
        (f"1. e4 e5 {PROMOTING}", ["e4 e5", ""]),
        (TAGS + "1. e4\n" + TAGS + "1. d4", ["e4", "d4"]),
        (TAGS + "1. e4 *\n\n1. d4 *\n\n" + TAGS + "1. c4 *", ["e4", "d4", "c4"]),
        ((TAGS + "1. e4 * ").replace("\n", "") * 3, ["e4"] * 3),
        (("\ufeffRound (1)\n" + TAGS + "1. e4 *\n") * 2, ["e4"] * 2),
        (("[pgn]" + TAGS + "1. e4 *[/pgn]\n") * 2, ["e4"] * 2),
        (("> " + TAGS + "1. e4 *\n").replace("\n", "\n> ") * 2, ["e4"] * 2),
        (f"{chess.STARTING_FEN}\n\n2) {PROMOTING}\r{BOTH_TAKE_C3} bm Bxc3;", ["", "", ""]),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be", "utf-32"])
def test_where_games_part(text, games, encoding):
    scores = list(GameFile(text.encode(encoding)))
    games = games or ["e4 e5", "d4 d5", "c4 c5 g3"]
    assert [(s.error, main_line(s)) for s in scores] == [(None, moves) for moves in games]


def test_an_unclosed_comment_does_not_swallow_the_next_game():
    first, second = GameFile(TAGS + "1. d4 {oops d5 *\n\n" + TAGS + "1. e4 {fine} e5 *")
    assert first.error == "Game 1, line 6: The comment “{oops d5 *” is never closed."
    assert (second.error, main_line(second)) == (None, "e4 e5")


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_an_error_gives_its_game_and_line_and_takes_the_result_away(line_end):
    text = TAGS + "1. e4 *\n\n" + '[Result "1-0"]\n\n1. e4 e5\n2. Ke3 Nc6 1-0\n'
    _, score = GameFile(text.replace("\n", line_end))
    assert score.error.startswith("Game 2, line 11: “Ke3”")
    assert (score.game.headers["Result"], score.unread) == ("*", "Ke3 Nc6 1-0")


@pytest.mark.parametrize(
    "text",
    [
        "1. e4; e5; 2. Nf3; Nc6",
        "e4; e5; Nf3; Nc6",
        "1. e4 e5 ; 2. Nf3 Nc6 ;",
        "e4 e5!; Nf3; Nc6 1-0",
    ],
)
def test_semicolons_between_moves_hide_none_of_them(text):
    (score,) = GameFile(text)
    assert (score.error, score.notes, main_line(score)) == (None, (), OPEN_GAME)


@pytest.mark.parametrize("comment", ["; d4", "; or d4; or c4", "\n; d4; c4"])
def test_a_semicolon_still_begins_a_comment(comment):
    (score,) = GameFile(f"1. e4 {comment}\ne5 2. Nf3 Nc6")
    assert (score.error, main_line(score)) == (None, OPEN_GAME)


def test_last_moves_that_a_semicolon_hides_are_pointed_out():
    (score,) = GameFile("1. e4 e5; 2. Nf3 Nc6 and then I blundered")
    assert main_line(score) == "e4 e5"
    assert "2. Nf3 Nc6" in score.notes[0]


@pytest.mark.parametrize("result", ["+/-", "--+", "0-0"])
def test_a_forfeit_is_not_a_game_cut_short(result):
    (score,) = GameFile(f'[White "A"]\n[Result "{result}"]\n\n{result}\n')
    assert (score.error, len(score.notes), score.game.comments) == (None, 1, [result])


@pytest.mark.parametrize(
    "text",
    [
        "1. e4 – e5\n2. Nf3 – Nc6",
        "1.e4 - e5 2.Nf3 - Nc6 1 - 0",
        "1. e2 - e4 e7 - e5 2. Ng1 - f3 Nb8 - c6",
        "1. e2 - e4 1... e7 - e5 2. Ng1 - f3 2... Nb8 - c6",
    ],
)
def test_a_dash_parts_either_two_moves_or_two_squares(text):
    (score,) = GameFile(text)
    assert (score.error, main_line(score)) == (None, OPEN_GAME)


@pytest.mark.parametrize(
    ("written", "result"),
    [
        *[("0-0.5", "0-1/2"), ("0-0,5", "0-1/2"), ("0 - ½", "0-1/2"), ("0-1/2", "0-1/2")],
        *[("½:0", "1/2-0"), ("0.5-0", "1/2-0"), ("1-½", "1-1/2"), ("0:0", "0-0")],
        *[("+:-", "+:-"), ("- : +", "-:+"), ("-:-", "-:-"), ("1F-0F", "1F-0F")],
    ],
)
@pytest.mark.parametrize("tag", ["", '[Result "{}"]\n'])
def test_awarded_points_and_forfeits_are_never_played_as_moves(tag, written, result):
    text = f"{tag.format(written)}1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 {written}\n\n"
    for score in GameFile(text * 2):
        assert (score.error, score.result) == (None, result)
        assert main_line(score) == "e4 e5 Nf3 Nf6 Bc4 Bc5"


@pytest.mark.parametrize(
    "name", ["White-Elo", "White_Team", "Black+", "Event#2", "White:Title", "White Elo", "White.Id"]
)
def test_a_tag_that_begins_like_another_starts_no_game(name):
    text = f'[Event "x"]\n[White "A"]\n[Black "B"]\n[{name} "1"]\n[Site "y"]\n\n1. e4 *\n\n'
    assert [list(s.tags.values()) for s in GameFile(text * 2)] == [
        ["x", "A", "B", "1", "y", "*"]
    ] * 2


@pytest.mark.parametrize("quote", ['"', "&quot;", "&#8221;"])
@pytest.mark.parametrize("line_end", ["<br>", "<br />\n", "</div>\n<div class='x'>"])
def test_games_from_the_source_of_a_web_page(quote, line_end):
    game = (TAGS + "1. e4 {<b> & c} e5 *\n\n").replace('"', quote).replace("\n", line_end)
    scores = list(GameFile(game * 2))
    assert [(s.error, s.tags["Black"], main_line(s)) for s in scores] == [(None, "B", "e4 e5")] * 2
    assert scores[0].game.next().comments == ["<b> & c"]


@pytest.mark.parametrize("operations", ["wdl 2", "noop;", 'my_op "see 1. e4"; bm Bxc3;'])
def test_epd_may_begin_with_any_operation(operations):
    (score,) = GameFile(f"{BOTH_TAKE_C3[:-4]} {operations}")
    assert (score.error, score.board.fen()) == (None, BOTH_TAKE_C3)


ITALIAN = "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5"


@pytest.mark.parametrize(
    ("text", "more"),
    [
        (f'[Result "0-0"]\n\n{ITALIAN} 0-0 {{neither came back}}', ""),
        (f'[Result "0-0"]\n\n{ITALIAN} 4. 0-0 0-0 0-0\n\nRound two', " O-O O-O"),
        (f'[Result "0-0"]\n\n{ITALIAN} 4. 0-0', " O-O"),
        *[(f"{ITALIAN} {result}", "") for result in ("1-0F", "0F-1", "=:=")],
        *[
            (f'[Event "E"]\n[White "A"]\n[Black "B"]\n{tag}\n[Result "*"]\n\n{ITALIAN} *', "")
            for tag in ("[WhiteElo 1800]", "[WhiteElo]", '[White "A"]')
        ],
        ("1.e4e52.Nf3Nf63.Bc4Bc54.0-00-05.d3", " O-O O-O d3"),
        ("1.e4e52.Mf3Mf63.Tc4Tc54.Mc3Xg8", " Nc3 Rg8"),
        ("**1. e4 (5) e5 (0.35)** 2. Ktf3 (>= 2. d4) Ktf6 3. Bc4 Bc5", ""),
        ("1. هـ4 هـ5 2. ح و3 ح و6 3. ف جـ4 ف جـ5", ""),
        ("1. e4 e5 2. حf3 حf6 3. فc4 فc5".encode("cp1256"), ""),
        *[("1. e4 e5 2. Кf3 Кf6 3. Сc4 Сc5".encode(page), "") for page in ("cp1251", "cp866")],
    ],
)
def test_one_whole_game_is_read(text, more):
    (score,) = GameFile(text)
    assert (score.error, main_line(score)) == (None, "e4 e5 Nf3 Nf6 Bc4 Bc5" + more)


@pytest.mark.parametrize(
    ("code_page", "name", "is_guessed"),
    [
        # The second bytes of these are a backslash, a bracket and both braces.
        ("cp932", "能表 ゾボマ", True),
        ("cp950", "許功蓋 一你", False),
        # All in capitals, this is also good Japanese.
        ("cp866", "ПЕТРОВ ТАЛЬ", False),
        ("cp866", "Петров Таль", True),
        ("cp1252", "O’Kelly", True),
    ],
)
def test_names_and_comments_in_an_old_code_page(code_page, name, is_guessed):
    text = f'[White "{name}"]\n\n1. e4 {{{name}}} e5 *\n\n' * 2
    scores = GameFile(text.encode(code_page), None if is_guessed else code_page)
    read = [(s.tags["White"], s.game.next().comments, main_line(s)) for s in scores]
    assert read == [(name, [name], "e4 e5")] * 2


@pytest.mark.parametrize("letters", ALPHABETS)
@pytest.mark.parametrize("link", ["", "-"])
def test_long_notation_with_a_piece_letter_that_is_also_a_file(letters, link):
    moves = "e2-e4 e7-e5 Ng1-f3 Nb8-c6 Bf1-c4 Bf8-c5 Qd1-e2 Qd8-e7 Rh1-g1 Ke8-d8 Bc4xf7"
    text = in_letters(moves, letters).replace("-", link)
    (score,) = GameFile(text, letters=letters)
    assert (score.error, main_line(score)) == (None, f"{OPEN_GAME} Bc4 Bc5 Qe2 Qe7 Rg1 Kd8 Bxf7")


@pytest.mark.parametrize("text", ["BF1C4 A7A6", "bf1c4 a7a6", "Bc4a6", "Bc4a6 3.d3"])
def test_a_bishop_and_two_squares_are_one_move_only_if_it_stands_on_the_first(text):
    (score,) = GameFile(f"1.e4e5 2.{text}")
    assert score.error is None and main_line(score).startswith("e4 e5 Bc4 a6")
