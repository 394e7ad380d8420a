"""Reading, correcting and comparing scoresheets, and the claims made on them."""

import chess
import pytest

from touchmove.files.score import read_score
from touchmove.floor.draws import judge_claim, occurrences
from touchmove.floor.sheet import corrections, parting, read_sheet, with_move, with_start
from touchmove.i18n import InputError, without_marks
from touchmove.laws import moments

GAME = "1. d4 Nf6 2. Nf3 d5 3. e3 e6 4. Nbd2 c5 5. c3 Nc6 6. Bd3 Bd6 7. O-O O-O 8. Ne5 Qc7 9. f4 b6"
SHUFFLE = "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8"


@pytest.mark.parametrize(
    ("right", "written"),
    [
        pytest.param("Nbd2", "Nd2", id="ambiguous"),
        pytest.param("Nc6", "Nc3", id="the rank seen from the other side"),
        pytest.param("Bd3", "?", id="illegible"),
        pytest.param("Nf3", "Nh3", id="a legal slip that shows later"),
        pytest.param("e3 e6", "e3 e3 e6", id="written twice"),
        pytest.param("e3 e6", "e3", id="left out"),
    ],
)
def test_a_correction_lets_the_whole_game_through(right, written):
    sheet = read_sheet(GAME.replace(right, written))
    assert sheet.is_stuck
    mended = [read_sheet(each.applied_to(sheet)) for each in corrections(sheet)]
    assert not mended[0].is_stuck
    assert read_sheet(GAME).moves in [each.moves for each in mended]


def test_what_was_written_is_kept():
    sheet = read_sheet(GAME.replace("Nbd2", "Nd2"))
    assert "4. Nbd2 {Nd2} c5" in corrections(sheet)[0].applied_to(sheet)


def test_the_other_sheet_settles_a_tie():
    sheet, other = read_sheet("1. e4 ? 2. d4"), read_sheet("1. e4 h6 2. d4")
    assert corrections(sheet, other)[0].played == "h6"


def test_tags_comments_variations_and_foreign_letters():
    sheet = read_sheet('[Event "x"]\n1. e4 {a4} e5 (1... c5) 2. Sf3 Sc6 3. Lb5 1-0')
    assert [move.uci() for move in sheet.moves[2:]] == ["g1f3", "b8c6", "f1b5"]


def test_a_position_with_no_king_is_refused():
    with pytest.raises(InputError, match="Black has no king"):
        read_sheet("8/8/8/8/8/8/8/K7 w - - 0 1\n1. Ka2")


@pytest.mark.parametrize(
    ("other", "ply"),
    [(GAME.replace("Nf3", "Ng1-f3"), None), (GAME.replace("c3", "b3"), 8), (GAME[:-3], 17)],
)
def test_where_two_sheets_part(other, ply):
    assert parting(read_sheet(GAME), read_sheet(other)) == ply


@pytest.mark.parametrize(
    ("ply", "decision", "last"),
    [
        (8, "White can claim a draw.", "After 4...Ng8:"),
        (7, "After 4.Ng1: A draw, if Black declares Ng8.", "If 4...Ng8:"),
    ],
)
def test_the_three_positions_of_a_repetition(ply, decision, last):
    sheet = read_sheet(SHUFFLE)
    assert judge_claim(sheet, ply).decision == decision
    labels = [time.label for time in occurrences(sheet, ply)]
    assert labels == ["At the start:", "After 2...Ng8:", last]


@pytest.mark.parametrize(
    ("text", "differs"),
    [
        ("1. Nf3 Nf6 2. Rg1 Ng8 3. Rh1 Nf6 4. Rg1 Rg8 5. Rh1 Rh8", "castling rights"),
        ("1. e4 a6 2. e5 d5 3. Nf3 Nf6 4. Ng1 Ng8 5. Nh3 Nh6 6. Ng1 Ng8", "En passant"),
        ("k7/8/8/8/8/8/8/K6R w - - 0 1\nRh2 Kb8 Rh3 Ka8 Rh1 Kb8 Rh2 Ka8 Rh1", "other player"),
    ],
)
def test_what_differs_when_a_repetition_fails(text, differs):
    sheet = read_sheet(text)
    assert "cannot claim" in judge_claim(sheet, len(sheet.moves)).decision
    times = occurrences(sheet, len(sheet.moves))
    assert len(times) == 3 and differs in times[0].differs


def test_a_fivefold_repetition_shows_all_five():
    sheet = read_sheet("Nf3 Nf6 Ng1 Ng8 " * 4)
    assert [time.board.ply() for time in occurrences(sheet, 16)] == [0, 4, 8, 12, 16]


def test_fifty_moves():
    sheet = read_sheet("k7/8/8/8/8/8/8/K6R w - - 98 80\n80. Rh2 Kb8")
    assert [judge_claim(sheet, ply).articles[0] for ply in range(3)] == ["9.2", "9.3.1", "9.3.2"]


def test_the_fiftieth_move_may_be_declared_even_if_it_would_mate():
    sheet = read_sheet("7k/8/6K1/8/8/8/8/R7 w - - 99 80")
    assert "Ra8#" in next(moments(sheet.start)).declared


def test_a_game_that_was_over_needs_no_claim():
    sheet = read_sheet("Nf3 Nf6 Ng1 Ng8 " * 4 + "e4")
    assert judge_claim(sheet, 17).articles == ("9.6.1",)


@pytest.mark.parametrize(
    ("text", "move", "written"),
    [
        ("", "e2e4", "1.e4"),
        ("1. e4 e5 2.", "g1f3", "1. e4 e5 2.Nf3"),
        ("1. e4 {e3} 1-0", "e7e5", "1. e4 {e3} e5 1-0"),
        ('[White "A"]\n\n*', "e2e4", '[White "A"]\n1.e4'),
        ("1. e4 ? 2. Nf3", "c7c5", "1. e4 c5 {?} 2. Nf3"),
        ("1. Cf3 Cf6", "b1c3", "1. Cf3 Cf6 2.Cc3"),
        ("4k3/8/8/8/8/8/8/R3K3 b - - 0 9", "e8e7", "4k3/8/8/8/8/8/8/R3K3 b - - 0 9\n9...Ke7"),
        ("1. e4 e5", "g1g3", "1. e4 e5 2.Ng1-g3"),
        ("1. e4 e5", "e1g1", "1. e4 e5 2.O-O"),
    ],
)
def test_a_move_made_on_the_board_is_written_in_its_place(text, move, written):
    sheet = read_sheet(text)
    assert with_move(sheet, sheet.board(len(sheet.moves)), chess.Move.from_uci(move)) == written


@pytest.mark.parametrize(
    ("last", "is_stuck"),
    [("N", False), ("nx", False), ("0-", False), ("Nf", False), ("Nf ", True), ("?", True)],
)
def test_a_move_that_is_still_being_typed_is_no_fault(last, is_stuck):
    assert read_sheet(f"e4 e5 {last}").as_typed_so_far().is_stuck == is_stuck


def test_a_verdict_names_the_last_capture_and_the_other_player_who_could_claim():
    sheet = read_sheet("e4 e5 " + "Nf3 Nf6 Ng1 Ng8 " * 2)
    assert "pawn move was 1...e5." in judge_claim(sheet, 4).reason
    assert "So can Black, if 5...Ng8 was only declared" in judge_claim(sheet, 10).reading


@pytest.mark.parametrize(
    ("text", "index"),
    [
        ("1. e4 e5 2. Nf3 {3.} 2... Nc6 (2... d6 3. d4) 3.", None),
        ("1 e4 e5 2 Nf3 Nc6 3 Bb5 a6 4 Ba4 Nf6 5 00 Be7 1-0", None),
        ("1. e4 e5 3. Nf3", 2),
        ("1. e4 2. Nf3 Nc6", 1),
        ("1. e4 e5 2. Nf3 Nc6 2. Nf3 Nc6", 4),
    ],
)
def test_the_written_numbers_are_checked(text, index):
    assert read_sheet(text).misnumbered == index


def test_without_capitals_the_arbiter_chooses_between_bishop_and_pawn():
    assert not read_sheet("e4 e5 nf3 nc6 bb5 a6 bc6 dc6 d4 bb4 bd2 nf6 bc3").is_stuck
    sheet = read_sheet("d4 nf6 c4 e6 nc3 bb4 bd2 bc3 bc3 d5")
    assert "ambiguous" in str(sheet.fault)
    offered = {correction.played: correction for correction in corrections(sheet)}
    for played, origin in ("Bxc3", chess.D2), ("bxc3", chess.B2):
        assert read_sheet(offered[played].applied_to(sheet)).moves[8].from_square == origin


@pytest.mark.parametrize("head", ["", '[White "A"]\n', chess.STARTING_FEN + "\n"])
@pytest.mark.parametrize(
    "sign", ["(=", "[", "{", ")", " ;", "\n%", "*", "1/2", "½-½", "1-0", "0:1", "(= (!)"]
)
def test_a_sign_that_hides_moves_stops_the_sheet_until_it_is_left_out(head, sign):
    sheet = read_sheet(head + SHUFFLE.replace(" 3.", f" {sign} 3.")).as_typed_so_far()
    assert sheet.is_stuck_at_a_sign and len(sheet.moves) == 4
    [correction] = corrections(sheet)
    assert correction.fits_all
    assert read_sheet(correction.applied_to(sheet)).moves == read_sheet(SHUFFLE).moves


@pytest.mark.parametrize(
    "text",
    [
        "1.e4e52.Nf3d6",
        "1. e2e4 e7e5 2. Ng1f3 Bf8c5",
        "1. e4 (=) e5 ; a weak e5\r\n2. Nf3 inf (time trouble) d6 *",
        "1. e4 e5<br>2. Nf3 d6",
        f"FEN: {chess.STARTING_FEN} moves e2e4 e7e5 g1f3 d7d6",
        "Round 3\n1 e4 e5 2 Mf3 d6",
    ],
)
def test_a_sheet_is_read_as_a_file_is(text):
    sheet = read_sheet(text)
    assert (sheet.is_stuck, len(sheet.moves)) == (False, 4)
    assert sheet.moves == read_score(text).board.move_stack


@pytest.mark.parametrize(
    ("text", "caveat"),
    [
        ("k7/8/8/8/8/8/8/K6R\nRh2", "who has the move"),
        ("Nf9 Nf9 e4 e5", "“Nf9 Nf9” stands outside"),
        ("e4 e5 (Nf3 Nf6) d4", "brackets"),
        ("no moves here", "neither a game"),
    ],
)
def test_what_is_assumed_or_skipped_is_said(text, caveat):
    assert caveat in " ".join(read_sheet(text).caveats)


@pytest.mark.parametrize("text", ["1. ? e5", "1. ?", "1. xx e5"])
def test_a_first_move_that_cannot_be_read_is_not_skipped(text):
    sheet = read_sheet(text)
    assert sheet.is_stuck and sheet.entries[0].start == 3


@pytest.mark.parametrize("head", ["", '[White "A"]\n', "8/8/8/8/8/8/8/8 w - - 0 1\n"])
def test_a_new_start_keeps_the_moves(head):
    assert with_start(f"{head}1. e4 ?", chess.Board()) == f"{chess.STARTING_FEN}\n1. e4 ?"


@pytest.mark.parametrize(
    ("other", "ply", "decision"),
    [
        (SHUFFLE.replace("4. Ng1", "4. Nd4"), 8, "do not agree"),
        (SHUFFLE.replace("4. Ng1", "4. ?"), 8, "do not agree"),
        (SHUFFLE + " 5. e4", 8, "do not agree"),
        (SHUFFLE[:-12], 8, "do not agree"),
        # One player wrote the declared move down.
        (SHUFFLE[:-4], 8, "White can claim"),
        (SHUFFLE.replace("Nf3", "Nh3"), 8, "White can claim"),
        (SHUFFLE + " 5. e4", 7, "if Black declares"),
    ],
)
def test_a_claim_needs_both_sheets(other, ply, decision):
    assert decision in judge_claim(read_sheet(SHUFFLE), ply, read_sheet(other)).decision


def test_a_move_that_could_not_be_read_is_offered_as_one_to_add():
    sheet = read_sheet("e4 ? exd5")
    assert without_marks(corrections(sheet)[0].in_words(sheet)) == "Add 1...d5 · all moves fit"


@pytest.mark.parametrize(
    ("last", "decision"),
    [("", "A draw, if Black declares Nf6."), (" Nf6", "White can claim a draw.")],
)
def test_sheets_agree_if_the_same_written_move_draws_on_both(last, decision):
    moves = "e3 Nf6 Nf3 a6 Ng5 Ng8 Nf3 Nf6 Ng5 {} Nf3" + last
    one, two = (read_sheet(moves.format(move)) for move in ("Ng8", "Nh5"))
    assert without_marks(judge_claim(one, len(one.moves), two).decision) == decision
