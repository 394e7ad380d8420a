"""Every reason code has words and an article."""

import re
import tomllib

import chess
import pytest
from msgspec.structs import replace

from hands import CASTLES, Played, random_hall_steps, random_steps
from support import TESTS
from touchmove.i18n import set_language, without_marks
from touchmove.laws import Bar, Cause, Placed, Reading, Reason, Ruling, Wing
from touchmove.laws.mating import MatingAnswer, Possibility
from touchmove.wording.castling import bar_sentence
from touchmove.wording.pieces import as_written, duration
from touchmove.wording.rulings import articles_line, citation, happened, paragraph, verdict
from touchmove_resources import ROOT

ROOK = Placed(chess.Piece.from_symbol("R"), chess.H1)
PAWN = Placed(chess.Piece.from_symbol("p"), chess.H7)


def example(reason, wing=Wing.KINGSIDE):
    duty = Ruling(Reason.MUST_MOVE, chess.WHITE, ROOK)
    return Ruling(reason, chess.WHITE, ROOK, PAWN, chess.F1, wing, san="Rf1", duty=duty)


@pytest.mark.parametrize("reason", Reason)
def test_every_reason_has_a_sentence(reason):
    for wing in Wing:
        assert re.fullmatch(r"[A-Z][^{}]+\.", happened(example(reason, wing)))
    assert example(reason).article


def test_the_table_has_each_reason_in_one_voice_and_no_other_keys():
    tables = tomllib.loads((ROOT / "reasons.toml").read_text(encoding="utf-8"))
    assert set(tables.pop("reading")) - {r.name.lower() for r in Reading} == {"any_other"}
    del tables["mate"]
    reasons = {name: {Reason(key.split()[0]) for key in keys} for name, keys in tables.items()}
    voiced = [r for name in ("to_player", "remark", "by_name", "result") for r in reasons[name]]
    assert sorted([*voiced, Reason.BREACH, Reason.REMEDY]) == sorted(Reason)


@pytest.mark.parametrize(
    ("hand", "written"), [("g1-f3", "Nf3"), ("g1-g3", "Ng3"), ("e2-e5", "e5"), ("c1-h7", "Bxh7")]
)
def test_an_illegal_move_is_written_like_any_other(hand, written):
    assert as_written(Played(f"arbiter:leave {hand} clock").game.plies[0]) == written


def test_only_reasons_are_given_an_emphasis():
    lists = tomllib.loads((ROOT / "emphasis.toml").read_text(encoding="utf-8"))
    assert {code for codes in lists.values() for code in codes} <= set(Reason)


@pytest.mark.parametrize("cause", Cause)
def test_every_bar_to_castling_has_a_sentence(cause):
    assert re.fullmatch(r"[^{}]+\.", bar_sentence(Bar(cause, chess.F1, ROOK, 12)))


@pytest.mark.parametrize(
    ("hand", "decision", "reason", "articles"),
    [
        (
            "h1",
            "Move the rook on h1.",
            "You touched the rook before the king, so you may not castle kingside.",
            ("4.3.1", "4.4.2"),
        ),
        (
            "a2-a5 clock",
            "Illegal move. White must move the pawn on a2.",
            "That piece cannot go from a2 to a5. "
            "Black gets 2 extra minutes, and a second illegal move loses the game.",
            ("7.5.1", "3.7", "7.5.5", "4.3.1"),
        ),
        (
            "arbiter:leave a1 e1-c1 a1-d1 clock claim:touch",
            "The claim is right. White must move the rook on a1.",
            "The rook came before the king, so castling queenside was not allowed. "
            "There is no time penalty.",
            ("4.4.2", "4.3.1"),
        ),
        ("e1-g1", "Now move the rook on h1 to f1.", "That finishes castling.", ("4.7.2",)),
        ("resign", "Black wins.", "White resigns.", ("5.1.2",)),
    ],
)
def test_the_decision_comes_first(hand, decision, reason, articles):
    said = verdict(Played(hand, CASTLES, clock="90").last)
    assert (said.decision, said.reason, said.articles) == (decision, reason, articles)


def test_no_ruling_repeats_itself_or_mixes_its_voices(monkeypatch):
    monkeypatch.setattr(
        "touchmove.laws.game.can_mate", lambda *_: MatingAnswer(Possibility.UNKNOWN)
    )
    runs = [random_hall_steps(seed) for seed in range(60)]
    runs += [random_steps(seed, tournament=seed % 2) for seed in range(120)]
    found = {tuple(r.reason for r in rulings): rulings for run in runs for *_, rulings in run}
    assert len(found) > 150
    for rulings in [*filter(None, found.values()), *([example(reason)] for reason in Reason)]:
        said, text = verdict(rulings), paragraph(rulings)
        words = re.findall(r"[\w’]+", text.lower())
        phrases = list(zip(words, words[1:], words[2:], words[3:], strict=False))
        assert len(phrases) == len(set(phrases)), text
        docked = Reason.INCREMENT_LOST in {ruling.reason for ruling in rulings}
        assert said.decision and said.reason.count(".") <= 2 + docked, text
        assert len(said.decision.split()) <= 20 or not said.reason, text
        assert not ({"you", "your"} & set(words) and {"white", "black"} & set(words)), text
        assert "you touched" not in paragraph(rulings, lifted=True).lower()


def test_a_lost_increment_is_always_said():
    played = Played("arbiter:leave g1-g3 clock e7-e5 clock claim:illegal", clock="90+30")
    assert "White loses the 30 seconds" in paragraph(played.last)


def test_an_unproved_loss_says_so():
    lost = Ruling(Reason.FLAG_FELL, chess.WHITE, result="0-1", unproved=True)
    assert "could not prove" in verdict([lost]).reason


def test_a_judgement_names_the_other_choices():
    assert verdict(Played("e2-e4 clock:other-hand").last).reading == (
        "Another arbiter may change the times, or even give the game to the opponent."
    )


def test_a_reading_is_marked():
    assert citation(Played("h1-f1 e1-g1 clock", CASTLES).last).endswith(
        " · Another arbiter may give a penalty."
    )


@pytest.mark.parametrize(
    ("seconds", "words"),
    [(0, "0 seconds"), (59, "59 seconds"), (60, "1 minute"), (450, "7 minutes and 30 seconds")],
)
def test_a_time_is_said_in_minutes_and_seconds(seconds, words):
    assert duration(seconds) == words


def test_no_ruling_uses_a_lawyers_word():
    hard = re.compile(r"oblig|\bbinds?\b|upheld|breach|forfeit|a reading|offence|default", re.I)
    rulings = [example(reason) for reason in Reason]
    rulings += [replace(example(Reason.MUST_MOVE), reading=reading) for reading in Reading]
    said = (f"{happened(ruling)} {citation([ruling])}" for ruling in rulings)
    assert not list(filter(hard.search, said))


def test_the_manual_numbers_every_reading():
    manual = (TESTS.parent / "docs" / "rules.md").read_text(encoding="utf-8")
    manual = manual.partition("## Readings")[2]
    assert re.findall(r"^\| (\d+) \| ", manual, re.MULTILINE) == [
        str(r.value) for r in Reading if r
    ]


def test_articles_are_listed_with_the_comma_of_the_language():
    set_language("ar")
    assert "4.3.1، 4.4.2" in without_marks(articles_line(["4.3.1", "4.4.2"]))


def test_the_manual_settles_that_a_released_rook_has_moved():
    assert citation(Played("h1-f1 e1-g1", CASTLES).last) == "Article 4.7"


@pytest.mark.parametrize(
    ("hand", "rules", "words"),
    [
        ("g1-g3 clock", {"penalty": 30}, "Black gets 30 seconds more, and 1 more illegal move"),
        ("g1-g3 clock", {"illegal_moves_to_lose": 3}, "and 2 more illegal moves lose the game"),
        ("g1-g3 clock", {"illegal_moves_to_lose": 1}, "the first illegal move loses"),
        ("claim:draw", {"penalty": 30}, "Black gets 30 seconds more"),
    ],
)
def test_the_words_follow_the_regulations(hand, rules, words):
    text = paragraph(Played(hand, clock="90", **rules).last)
    assert words in text and not re.search(r"\bsecond\b", text)


@pytest.mark.parametrize(
    ("hand", "clock", "words"),
    [
        ("g1 e2-e4 g1-f3 clock", "90", "The first move is taken back"),
        ("e2-e4 g1-f3 clock", "90", "The second move is taken back"),
        ("e2-e4 e2-e5 clock", "90", "The second move is taken back"),
        ("claim:flag", None, "no clock"),
        ("accident", None, "No piece has been touched"),
        ("sign:1-0 arbiter:forfeit:white arbiter:forfeit:black", None, "White wins"),
    ],
)
def test_a_ruling_says_what_was_done(hand, clock, words):
    assert words in paragraph(Played(hand, clock=clock).last)


def test_no_time_is_promised_to_a_flag_that_is_down():
    played = Played("arbiter:leave g1-g3 clock wait:301 claim:illegal", clock="5")
    assert (played.result, sum(ruling.seconds for ruling in played.last)) == ("1-0", 0)
