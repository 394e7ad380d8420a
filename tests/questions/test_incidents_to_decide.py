"""Incidents for the arbiter's chair, checked against `touchmove rule`."""

import json
import re
import subprocess
import sys
from collections import Counter
from random import Random
from types import SimpleNamespace

import chess
import pytest
from msgspec.structs import replace

from support import SHARED, needs_shared
from touchmove.commands import exam
from touchmove.files.times import parse_time_control
from touchmove.i18n import InputError
from touchmove.laws import Game
from touchmove.laws.acts import parse_act
from touchmove.lessons.lesson import Lesson, Step
from touchmove.lessons.library import shipped_in
from touchmove.lessons.playing import perform
from touchmove.questions.examiner import Examiner, OwnGames
from touchmove.questions.incidents.incident import IncidentQuestion, question_of
from touchmove.questions.incidents.plots import incident_in, plots
from touchmove.questions.incidents.solution import Remedy
from touchmove.questions.kinds import topics_in
from touchmove.questions.law import areas
from touchmove.questions.positions import made_up
from touchmove.wording.pieces import as_written

PLOTS = plots()
INCIDENTS = topics_in([IncidentQuestion], chess960=True)
CASTLES = "r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R w KQkq - 0 1"
RESULTS = {"1-0": "White wins", "0-1": "Black wins", "1/2-1/2": "Draw", "0-0": "Both players lose"}


def touchmove(*arguments, given=""):
    command = [sys.executable, "-m", "touchmove", *arguments, "--lang", "en"]
    return subprocess.run(command, input=given, capture_output=True, encoding="utf-8")


@pytest.fixture(scope="module")
def questions():
    examiner = Examiner(1, INCIDENTS)
    return [examiner.ask() for _ in range(1000)]


def key_of(question):
    first, *others = question.choices_due
    parts = {"The next": "move", "Penalty ": "time", "The resu": "result"}
    return {"position": first.right} | {parts[each.title[:8]]: each.right for each in others}


def words_of(question):
    """All that a candidate reads on paper."""
    return " ".join(question.printed.facts.splitlines())


def incident(hand, fen=CASTLES, clock="15+10"):
    game = Game.start(chess.Board(fen), control=parse_time_control(clock))
    scene = perform(game, map(parse_act, hand.split()), tournament=True)
    return IncidentQuestion(scene.beats, game=game)


def moves_meant(option, board):
    """Worked out afresh from the words on the button."""
    squares = [
        chess.parse_square(w.strip(":")) for w in option.split() if w.strip(":")[1:].isdigit()
    ]
    match option.split()[0], squares:
        case "Any", _:
            return list(board.legal_moves)
        case "Castle", _:
            return [board.parse_san("O-O" if "kingside" in option else "O-O-O")]
        case "Promote", [square]:
            return [
                m
                for m in board.legal_moves
                if board.san(m).rstrip("+#")[-4:] == f"{chess.square_name(square)}=Q"
            ]
        case "Move", [origin, *target]:
            return [
                m
                for m in board.legal_moves
                if m.from_square == origin and target in ([], [m.to_square])
            ]
        case "Take", [victim, *taker]:
            return [
                m
                for m in board.legal_moves
                if m.to_square == victim and taker in ([], [m.from_square])
            ]


def test_one_of_each_kind_replays_through_rule(questions):
    rows = [exam.as_json(question) for question in {q.topic: q for q in questions}.values()]
    cases = "".join(json.dumps(row) + "\n" for row in rows)
    ruled = touchmove("rule", "--batch", "-", given=cases).stdout.splitlines()
    assert [row["answer"] for row in rows] == [json.loads(line) for line in ruled]


def test_a_thousand_questions_agree_with_rule(questions):
    for question in questions:
        ruled = exam.as_json(question)["answer"]
        key, found = key_of(question), question.solution.found
        position, board = (
            key["position"][0],
            chess.Board(ruled["fen"], chess960=question.board.chess960),
        )
        assert ruled["fen"] == question.solution.left.turn.board.fen()
        times = ruled["clock"]["black"], ruled["clock"]["white"]
        assert times == question.solution.left.clock.remaining
        for choice in question.choices_due:
            if choice.title.startswith("The next move"):
                assert choice.title.endswith(chess.COLOR_NAMES[board.turn].title())
        assert (position == "Start a new game") == ruled.get("cancelled", False)
        assert key.get("result", [None])[0] == RESULTS.get(ruled["result"])
        as_found = {now.square: now.piece for now in found.turn.table.values()}
        if position == "Put it back":
            assert board.piece_map() != as_found
        elif position == "Play on" and not question.solution.left.turn.displaced:
            assert board.piece_map() == as_found
        for option in key.get("move", ()) * (not question.solution.left.turn.displaced):
            assert sorted(m.uci() for m in moves_meant(option, board)) == ruled["allowed"]
        for penalty in key.get("time", ()):
            for color, name in (chess.WHITE, "White"), (chess.BLACK, "Black"):
                gain = ruled["clock"][name.lower()] - found.clock[color].seconds
                minutes = int(penalty[0]) if penalty.endswith(name) else 0
                assert abs(gain - 60 * minutes) <= found.clock.control.increment


def test_every_kind_comes_up_at_every_speed_and_a_third_need_nothing(questions):
    assert {q.topic for q in questions} == PLOTS.keys()
    assert 280 < sum(q.solution.is_nothing for q in questions) < 400
    assert 300 < sum(q.is_watched for q in questions) < 650
    assert min(Counter(q.game.clock.control.pace for q in questions).values()) > 200
    assert {q.solution.remedy for q in questions} == set(Remedy)
    assert {topic.area for topic in INCIDENTS} <= areas().keys()


def test_every_case_of_a_plot_fits_some_position():
    rng = Random(1)
    for topic in INCIDENTS:
        for case in PLOTS[topic.name] if PLOTS[topic.name][1:] else ():
            games = filter(None, (made_up(rng, topic.motif) for _ in range(300)))
            assert any(incident_in([case], game, rng) for game in games), topic.name
            assert case.motif == PLOTS[topic.name][0].motif


def test_any_few_dozen_have_a_fifth_on_castling_and_hardly_any_on_the_set_up(monkeypatch):
    def name_only(examiner, name):
        return SimpleNamespace(area=examiner.topics[name].area, has_board=True)

    monkeypatch.setattr(Examiner, "ask_about", name_only)
    for seed in range(100):
        counts = Counter()
        for number, question in enumerate(Examiner(seed, INCIDENTS).paper(70), 1):
            counts[question.area] += 1
            assert number < 26 or counts["castling"] * 5 >= number > counts["set-up"] * 25


def test_sixty_incidents_cite_the_articles_on_scoresheets_points_conduct_and_the_arbiter(questions):
    for first in range(0, 900, 60):
        cited = {a.split(".")[0] for q in questions[first:][:60] for a in q.explanation.articles}
        assert {"8", "10", "11", "12"} <= cited


def test_whatever_is_asked_after_a_right_answer_is_marked(questions):
    for question in questions:
        first, *others = question.choices
        for choice in [first, *(each for each in others if set(each.follows) & set(first.right))]:
            assert choice.right and set(choice.right) < set(choice.options), question.topic


def test_no_option_names_a_piece_that_is_not_there(questions):
    named = 0
    for question in questions:
        # Putting it back leads to the position on the paper, or to an earlier one on the sheet.
        is_back = question.solution.remedy is Remedy.PUT_BACK
        back = question.solution.left.turn.board if is_back else question.board
        boards = {("Put it back",): back, ("Play on",): question.solution.found.turn.board}
        for choice in question.choices:
            words = " ".join(choice.options)
            for verb, piece, square in re.findall(r"(Move|Take|with) the (\w+) on (\w+)", words):
                color = choice.title.endswith("White") != (verb == "Take")
                there = boards[choice.follows].piece_at(chess.parse_square(square))
                assert there == chess.Piece(chess.PIECE_NAMES.index(piece), color), question.topic
                named += 1
    assert named > 1000


def test_the_facts_that_the_board_cannot_show_are_stated(questions):
    for question in questions:
        board, key = question.board, key_of(question)
        assert f"{chess.COLOR_NAMES[board.turn].title()} to move" in words_of(question)
        for words in question.posed.facts, words_of(question):
            if question.plot.area == "castling":
                has_right = "3.8.2.1" not in question.explanation.articles or "other" in words
                assert ("had not moved the king or the" in words) == has_right
                assert has_right or re.search(r"had moved the (king|\w+ rook) earlier", words)
            if "7.5.5" in question.explanation.articles:
                assert "has had a penalty" in words
            if "9.3" in question.explanation.articles and "result" in key:
                assert "claims a draw by the fifty-move rule" in words
            if "9.2" in question.explanation.articles and "result" in key:
                assert "claims a draw by threefold repetition" in words
            assert ("just moved two squares" in words) == board.has_legal_en_passant()
            assert "claims a draw." not in words and "{" not in words


def test_an_unsupervised_game_has_no_scoresheet(questions):
    for question in questions:
        is_unsupervised = "Unsupervised" in question.posed.conditions
        assert question.posed.has_sheet != (is_unsupervised or bool(question.posed.inquiries))
        if is_unsupervised:
            assert not re.search(
                r"\d\.\xa0|scoresheet|claims a draw|These moves", words_of(question)
            )
            assert not {"9.2", "9.3", "9.6.1", "9.6.2"} & set(question.explanation.articles)


def test_the_explanation_agrees_with_the_marking(questions):
    for question in questions:
        key, text = key_of(question), question.explanation.text
        given = re.findall(r"(\w+) gets (\d) extra (minutes?)", text)
        if "time" in key:
            marked = [] if key["time"] == ("No extra time",) else list(key["time"])
            assert [f"{n} {unit} to {player}" for player, n, unit in given] == marked
        for result in key.get("result", ()):
            assert text.startswith(result.replace("Draw", "The game is drawn")), question.topic
        if key["position"] == ("Put it back",):
            [duty] = key.get("move", ["Any legal move"])
            order = re.search(r"(?:White|Black) must ([^.]*)", text)
            assert bool(order) == (duty != "Any legal move"), question.topic
            if order and "king move" not in order[1]:
                squares = (re.findall(r"[a-h][1-8]|\w+side", each) for each in (duty, order[1]))
                assert next(squares) == next(squares), question.topic
        assert ("You may also" in text or "you may also" in text) == (len(key["position"]) > 1)
        assert ("warning is enough" in text) == (
            key["position"] == ("Warn or remind",) or question.topic == "moves-twice"
        )


def test_in_a_dispute_only_the_replies_tell_the_answer(questions):
    for name, cases in PLOTS.items():
        if cases[0].inquiries:
            assert len({case.remedy for case in cases}) > 1
            assert (
                len({(case.text, *(each.title for each in case.inquiries)) for case in cases}) == 1
            )
            asked = [question for question in questions if question.topic == name]
            assert len({question.choices[0].options for question in asked}) == 1
            for question in asked:
                replies = [reply for _, reply in question.posed.inquiries]
                assert all(
                    r in words_of(question) and r not in question.posed.facts for r in replies
                )


def test_an_illegal_move_never_reads_as_a_legal_one_on_the_scoresheet(questions):
    plies = [ply for q in questions for ply in q.solution.found.plies if not ply.move]
    for ply in plies:
        assert as_written(ply) not in {
            re.sub(r"(?<=^[NRQ])\w(?=\w\d)|[+#]", "", ply.board.san(move))
            for move in ply.board.legal_moves
        }
    castlings = {as_written(ply) for ply in plies if len(ply.puts) > 1 and ply.san[0] == "K"}
    assert castlings == {"O-O", "O-O-O"}


def test_moves_are_in_the_players_letters(questions):
    for question in questions[:150]:
        german = replace(question, letters="de")
        texts = [german.printed.facts, german.explanation.text]
        assert not re.search(r"\b[QRBN][a-h1-8]?x?[a-h][1-8]|=[QRBN]", " ".join(texts))


def test_titles_and_first_choices_give_nothing_away(questions):
    by_title, by_choices = {}, {}
    for question in questions:
        by_title.setdefault(question.posed.prompt, set()).add(question.solution.remedy)
        by_choices.setdefault(question.choices[0].options, set()).add(question.solution.remedy)
    assert min(map(len, [*by_title.values(), *by_choices.values()])) > 1


def test_an_earlier_penalty_does_not_give_the_answer_away(questions):
    remedies = {q.solution.remedy for q in questions if "had a penalty for" in q.posed.facts}
    assert remedies == {Remedy.OVER, Remedy.PUT_BACK, Remedy.PLAY_ON}


def test_every_answer_is_explained(questions):
    for question in questions:
        assert question.explanation.text and question.explanation.articles and question.posed.facts


def test_an_arbiter_who_watches_a_touch_is_never_called(questions):
    watched = [q for q in questions if q.is_watched and q.plot.area == "touch-move"]
    assert {q.solution.remedy for q in watched} == {Remedy.PLAY_ON, Remedy.PUT_BACK}
    assert not any(beat.act == parse_act("claim:touch") for q in watched for beat in q.beats)


@pytest.mark.parametrize(
    ("topic", "position", "penalty", "words"),
    [
        ("castles-rook-first", "Put it back", ("No extra time",), "The rook came before the king"),
        ("touches-and-claims", "Play on", ("No extra time",), "It is too late to claim"),
        ("moves-twice", "Put it back", ("No extra time",), "The second move is taken back"),
    ],
)
def test_the_key_follows_the_manual(questions, topic, position, penalty, words):
    for question in (asked := [q for q in questions if q.topic == topic]):
        key = key_of(question)
        assert (key["position"], key["time"]) == ((position,), penalty)
        assert words in question.explanation.text
    assert asked


def test_only_articles_that_bear_on_the_answer_are_cited(questions):
    cited = {tuple(q.explanation.articles) for q in questions if q.topic == "repeats-three-times"}
    assert cited == {("9.2",)}


def test_to_play_on_is_always_given_a_reason(questions):
    bare = "There is nothing to put right, so play goes on."
    assert not {question.topic for question in questions if question.explanation.text == bare}


def test_a_move_that_was_corrected_in_time_is_explained_even_if_the_piece_had_only_one():
    question = incident("a1-b2 a1-a2 clock", "4k3/8/8/8/8/P7/8/RN2K3 w - - 0 1")
    assert "corrected" in question.explanation.text


def test_after_a_press_the_other_clock_is_shown_running():
    assert incident("h1-h3 clock").posed.game.clock.running == chess.BLACK
    assert incident("h1-h3").posed.game.clock.running == chess.WHITE


def test_time_runs_short_only_late_in_a_game():
    def at_move(number):
        board = chess.Board(CASTLES.replace("0 1", f"0 {number - 1}"))
        return Game.start(board, moves=map(chess.Move.from_uci, ["a2a3", "a7a6"]))

    for cases in PLOTS.values():
        if cases[0].seconds:
            assert incident_in(cases, at_move(30), Random(1)) is None
    assert incident_in(PLOTS["stops-writing"], at_move(31), Random(1))


def test_the_key_names_the_increment_that_is_lost():
    question = incident("arbiter:leave h1-h3 clock a7-a6 clock claim:illegal", clock="90+30")
    assert question.explanation.text.count("White loses the") == 1


def test_both_players_may_lose():
    assert key_of(incident("sign:0-0"))["result"] == ("Both players lose",)


@pytest.mark.parametrize(
    "hand", ["h1 e1-g1 h1-f1 clock", "arbiter:leave h1 e1-g1 h1-f1 clock claim:touch"]
)
def test_a_breach_of_touch_move_requires_no_penalty_time(hand):
    assert key_of(incident(hand)) == {
        "position": ("Put it back",),
        "move": ("Move the rook on h1",),
        "time": ("No extra time",),
    }


def test_half_a_castling_may_be_finished_or_put_back_unless_it_is_illegal():
    assert key_of(incident("e1-g1 clock")) == {"position": ("Finish the castling", "Put it back")}
    assert key_of(incident("e1-g1 clock", "4kr2/8/8/8/8/8/8/4K2R w K - 0 1")) == {
        "position": ("Put it back",),
        "move": ("Move the king on e1",),
        "time": ("1 minute to Black",),
    }


@pytest.mark.parametrize(("clock", "time"), [("90+30", "2 minutes"), ("15+10", "1 minute")])
def test_each_part_of_an_illegal_move_is_marked(clock, time):
    assert key_of(incident("h1-h3 clock", clock=clock)) == {
        "position": ("Put it back",),
        "move": ("Move the rook on h1",),
        "time": (f"{time} to Black",),
    }


def test_an_unproved_verdict_is_not_settled():
    solution = incident("wait:999").solution
    assert solution.is_settled
    [beat] = solution.beats
    unproved = tuple(replace(ruling, unproved=True) for ruling in beat.rulings)
    assert not replace(solution, beats=(replace(beat, rulings=unproved),)).is_settled


def test_the_scoresheet_does_not_point_at_an_illegal_move():
    question = incident("arbiter:leave h1-h3 clock a7-a6 clock claim:illegal")
    assert question.numbered(question.solution.found.plies) == "1.\xa0Rh3 a6"


def lesson_of(hand):
    return Lesson("Mine", (Step(tuple(map(parse_act, hand.split()))),), board=chess.Board(CASTLES))


def test_a_lesson_becomes_a_question_with_the_clock_and_the_claim_that_it_lacks():
    assert key_of(question_of(lesson_of("h1 e1-g1 h1-f1"))) == {
        "position": ("Put it back",),
        "move": ("Move the rook on h1",),
    }


def test_a_lesson_is_asked_up_to_where_its_arbiter_steps_in():
    lesson = replace(lesson_of("h1 e1-g1 h1-f1 clock h1-g1 clock"), tournament=True)
    assert key_of(question_of(lesson))["move"] == ("Move the rook on h1",)


def test_a_new_piece_whose_pawn_was_left_standing_is_asked_about():
    lesson = replace(lesson_of("a8=R"), board=chess.Board("8/P6k/8/8/8/8/8/K7 w - - 0 1"))
    assert key_of(question_of(lesson)) == {
        "position": ("Put it back",),
        "move": ("Promote on a8: Rook",),
    }


def test_a_guided_lesson_is_asked_up_to_its_first_faulty_release():
    assert key_of(question_of(lesson_of("h1-h5 h1-g1")))["position"] == ("Put it back",)


@pytest.mark.parametrize("hand", ["", "h1 accident", "arbiter:forfeit:white"])
def test_a_lesson_that_is_empty_or_rests_on_judgement_is_refused(hand):
    with pytest.raises(InputError, match="Mine"):
        question_of(lesson_of(hand))


def test_most_of_the_shipped_lessons_could_be_questions():
    lessons, refused = shipped_in(""), 0
    for lesson in lessons:
        try:
            question = question_of(lesson)
        except InputError:
            refused += 1
        else:
            assert key_of(question)["position"] and question.explanation.text, lesson.id
    assert refused < len(lessons) / 3


@needs_shared
def test_incidents_come_from_real_games():
    games = OwnGames(SHARED / "games" / "masters.pgn")
    examiner = Examiner(2, INCIDENTS, games)
    assert sum(bool(examiner.ask().source) for _ in range(30)) > 15


def test_the_command_prints_what_rule_reads_and_answers():
    printed = touchmove("exam", "--seed", "1", "--count", "10", "--json").stdout
    rows = [json.loads(line) for line in printed.splitlines()]
    ruled = touchmove("rule", "--batch", "-", given=printed).stdout.splitlines()
    assert [row["answer"] for row in rows] == [json.loads(line) for line in ruled]
    assert len(rows) == 10 and all(row["text"] and row["articles"] for row in rows)


def test_the_command_in_words_and_with_a_bad_count():
    paper, key = touchmove("exam", "--count", "2").stdout.split("Answers")
    assert "Question 2" in paper and "Article" not in paper and key.count("Question") == 2
    refused = touchmove("exam", "--count", "0")
    assert refused.returncode == 2 and "--count" in refused.stderr
