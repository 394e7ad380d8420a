"""Every shipped lesson plays, and the Laws rule as its author expects."""

import json
from argparse import Namespace

import chess
import pytest

from touchmove.commands import lessons
from touchmove.i18n import InputError, look_up, set_language
from touchmove.lessons.lesson_file import make_lesson, parse_lesson
from touchmove.lessons.library import (
    OWN,
    by_topic,
    load_library,
    own_folder,
    query_words,
    shipped_in,
    topics,
)
from touchmove.lessons.playing import narrate, play
from touchmove.wording.rulings import paragraph

SHIPPED = shipped_in("")
each_lesson = pytest.mark.parametrize("lesson", SHIPPED, ids=lambda lesson: lesson.id)


def found(query):
    return [lesson.id for lesson in load_library().search(query)]


@each_lesson
def test_the_laws_rule_as_the_lesson_expects(lesson):
    assert any(step.expect for step in lesson.steps)
    for step, slide in zip(lesson.steps, play(lesson)[1:], strict=True):
        rulings = [ruling for scene in slide.scenes for ruling in scene.rulings]
        assert set(step.expect) <= {ruling.reason for ruling in rulings}
        assert bool(step.expect) == bool(paragraph(rulings))
        assert bool(step.acts) == bool(narrate(slide.scenes[0]))


@each_lesson
def test_no_move_that_leads_up_to_the_incident_is_a_fault(lesson):
    for slide in play(lesson):
        for scene in slide.scenes:
            if any(ruling.is_fault for beat in scene.beats for ruling in beat.rulings):
                assert lesson.tournament or any(ruling.is_fault for ruling in scene.rulings)


@each_lesson
def test_a_lesson_is_complete_and_survives_saving(lesson):
    assert lesson.articles and lesson.caption and all(step.caption for step in lesson.steps)
    assert bool(lesson.source) == (lesson.topic == "history")
    assert parse_lesson(make_lesson(lesson).encode()) == lesson


@each_lesson
def test_an_opening_arrow_from_a_bishop_or_a_queen_shows_a_real_attack(lesson):
    board = lesson.game().turn.board
    for start, end in lesson.marks:
        if start != end and board.piece_type_at(start) in (chess.BISHOP, chess.QUEEN):
            pinned = set(chess.SquareSet.between(start, end) & board.occupied)
            assert end in board.attacks(start) or (
                len(pinned) == 1 and end == board.king(board.turn)
            )


def test_there_are_forty_and_every_topic_has_some():
    assert len({lesson.id for lesson in SHIPPED}) == len(SHIPPED) >= 40
    listed = by_topic(load_library().entries)
    assert list(listed) == [name for code, name in topics().items() if code != OWN]
    assert sum(map(len, listed.values())) == len(SHIPPED)


def test_a_search_sees_every_caption_in_the_language_that_is_shown():
    set_language("vi")
    for entry in load_library().entries:
        for text in entry.lesson.caption, *(step.caption for step in entry.lesson.steps):
            assert all(word in entry.words for word in query_words(look_up(text))), text


def test_the_list_says_of_each_lesson_what_the_whole_file_does():
    for entry in load_library().entries:
        for key in "id", "shown_title", "topic", "articles":
            assert getattr(entry, key) == getattr(entry.lesson, key)


@pytest.mark.parametrize(
    "article",
    "3.8.2.1 3.8.2.2 4.1 4.2.1 4.2.2 4.3.1 4.3.2 4.3.3 4.4.1 4.4.2 4.4.3 4.4.4 4.5 4.6 4.7.1 "  # noqa: SIM905
    "4.7.2 4.7.3 4.8 6.9 7.5.1 7.5.2 7.5.3 7.5.4 7.5.5 9.2 9.3 9.4 9.5 9.6.1 9.6.2 II.3 "
    "1.4.1 6.2.2 6.2.3 6.2.5 6.7 6.8 6.10 6.11 7.2 7.3 7.4 7.6 8.1.2 8.4 8.7 9.1.1 11.7 12.9 "
    "A.4 A.5.1 A.5.2 A.5.4 B.2 III.4 III.5".split(),
)
def test_each_article_has_a_lesson(article):
    assert found(article)


def test_search_takes_words_and_articles_as_people_type_them():
    assert set(found("4.4.2")) < set(found("4.4")) < set(found("4"))
    assert found("Article 4.4.2.") == found("art. 4.4.2") == found("٤٫٤٫٢") == found("4.4.2")
    assert "jadoube" in found("J'ADOUBE")
    assert found("fischer pawn") == found("1960 4.3.1") == ["unzicker-fischer-1960"]
    assert found("0-0-0") == ["writing-castling"]
    assert found("zugzwang") == []


def test_search_finds_every_form_of_a_word():
    assert "what-castling-is" in found("castle")
    assert found("castle") == found("castling") == found("castled")
    assert found("jadoube") == found("j’adoube")
    assert len(found("king")) < len(found("k"))


def test_the_game_with_two_castlings_names_the_first():
    lesson = load_library().find("heidenfeld-kerins-1973")
    assert lesson.game().turn.board.board_fen() == "2kr4/pp2n1p1/8/n2PPq2/1Np2p2/2P2Q2/P4B1r/R3K3"
    assert "castled on move 10" in paragraph(play(lesson)[-1].scenes[0].rulings)


def test_carlsen_replies_and_so_the_illegal_move_stands():
    slides = play(load_library().find("carlsen-inarkiev-2017"))
    claimed, refused = (slide.scenes[0] for slide in slides[3:5])
    assert claimed.game.turn.board.king(chess.WHITE) == chess.D3
    assert (claimed.rulings[0].article, claimed.game.result) == ("A.5.2", "*")
    assert refused.game.result == "1-0"


def test_the_command_lists_lessons_and_reports_a_faulty_one(capsys):
    own_folder().mkdir(parents=True)
    (own_folder() / "bad.touchmove").write_text("version = 1\ntitle = Oops")
    assert lessons.main(Namespace(json=True, words=[])) == 0
    out, err = capsys.readouterr()
    rows = [json.loads(line) for line in out.splitlines()]
    assert len(rows) == len(SHIPPED)
    assert {"id": "one-hand", "title": "One hand only", "articles": ["4.1"]} in rows
    assert "bad.touchmove" in err and "Line 2" in err

    assert lessons.main(Namespace(json=False, words=["fivefold"])) == 0
    assert capsys.readouterr().out == "Draws\n  Fivefold repetition (9.6.1)\n"
    assert lessons.main(Namespace(json=False, words=["zugzwang"])) == 1
    with pytest.raises(InputError, match="at most 120"):
        lessons.main(Namespace(json=False, words=["rook"] * 30))
