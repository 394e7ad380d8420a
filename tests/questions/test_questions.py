"""A thousand seeded questions, checked against python-chess and played as acts."""

import re
from collections import Counter
from contextlib import suppress
from random import Random

import chess
import pytest

from support import SHARED, needs_shared
from touchmove.i18n import InputError
from touchmove.laws import Game, Presence, Reason, Wing
from touchmove.laws.acts import ClaimDraw, ClaimTouch, PressClock, Put, Touch
from touchmove.lessons.playing import perform
from touchmove.play.controller import Controller
from touchmove.questions.castling import CastlingQuestion
from touchmove.questions.catch import CatchQuestion
from touchmove.questions.examiner import Examiner, OwnGames, Round
from touchmove.questions.kinds import FOR_ARBITERS, FOR_PLAYERS, all_topics, topics_for, topics_in
from touchmove.questions.law import LawQuestion, areas
from touchmove.questions.move import SECONDS_TO_MOVE, MoveQuestion
from touchmove.questions.positions import OPENINGS
from touchmove.questions.repetition import RepetitionQuestion
from touchmove.questions.score import ScoreQuestion
from touchmove.questions.touch import TouchQuestion
from touchmove.wording.review import Habit

TOPICS, KINDS = all_topics(), FOR_PLAYERS + FOR_ARBITERS
MOVED = "No: the king or that rook has moved"
DRILLS = topics_in([CastlingQuestion, TouchQuestion, MoveQuestion, ScoreQuestion], chess960=True)


@pytest.fixture(scope="module")
def questions():
    examiner = Examiner(1, DRILLS)
    return [examiner.ask() for _ in range(1000)]


@pytest.fixture(scope="module")
def catches():
    return list(Examiner(1, topics_in([CatchQuestion])).paper(100))


@pytest.fixture(scope="module")
def on_the_laws():
    return list(Examiner(1, topics_in([LawQuestion])).paper(1000))


def of_kind(questions, kind):
    found = [question for question in questions if isinstance(question, kind)]
    assert found
    return found


def true_choices(question):
    """Every option that is a true answer, worked out afresh for standard chess."""
    board, short = question.game.turn.board, question.wing == "kingside"
    rank = 0 if board.turn else 56
    king, rook, way = 4 + rank, (7 if short else 0) + rank, 1 if short else -1
    assert (board.king(board.turn), board.piece_type_at(rook)) == (king, chess.ROOK)
    causes = {
        MOVED: any(ply.move.from_square in (king, rook) for ply in question.history),
        "No: the king is in check": board.is_check(),
        "No: a piece is in the way": board.occupied & chess.between(king, rook),
        "No: the king would cross an attacked square": board.is_attacked_by(
            not board.turn, king + way
        ),
        "No: the king would end in check": board.is_attacked_by(not board.turn, king + 2 * way),
        "Yes": board.is_legal(chess.Move(king, king + 2 * way)),
    }
    if not causes["Yes"]:
        # These are no reasons, but a child who gives a true one has not answered falsely.
        beside = "" if short else f" or {chess.square_name(rook + 1)}"
        squares = [rook] if short else [rook, rook + 1]
        causes[f"No: the rook{beside} is attacked"] = any(
            board.is_attacked_by(not board.turn, square) for square in squares
        )
        causes["No: the king was in check earlier"] = any(
            ply.board.is_check() and ply.board.turn == board.turn for ply in question.history
        )
        assert {*causes} == {*question.choices[0].options}
    return [choice for choice, holds in causes.items() if holds]


def test_every_topic_comes_up_about_as_often(questions):
    counts = Counter(question.topic for question in questions)
    assert counts.keys() == {topic.name for topic in DRILLS}
    assert max(counts.values()) < 1.5 * min(counts.values())
    assert 400 < sum(question.color for question in questions) < 600


def test_every_question_is_a_live_position_with_words(questions):
    assert len({question.game.turn.board.fen() for question in questions}) > 0.85 * len(questions)
    for question in questions:
        assert question.game.turn.board.is_valid() and not question.game.outcome
        assert question.posed.prompt and question.explanation.text
        assert question.explanation.articles[0] in question.key[-1]


def test_every_question_says_whose_move_is_meant(questions, catches):
    for question in *questions, *catches:
        player = "White" if question.color else "Black"
        assert player in question.posed.prompt
        assert not question.easy_form or player in question.easy_form.prompt


def test_every_piece_that_is_named_is_there(questions):
    for question in questions:
        posed = question.posed
        words = " ".join([posed.prompt, posed.facts, posed.spoken, question.explanation.text])
        for name, square in re.findall(r"(pawn|knight|bishop|rook|queen|king) on (\w\d)", words):
            is_there = question.board.piece_type_at(chess.parse_square(square))
            placed = f"Put the king on {square}" in words
            assert placed or chess.piece_name(is_there) == name


def test_every_choice_is_marked_and_its_right_answer_is_in_the_key(questions, catches, on_the_laws):
    for question in *questions, *catches, *on_the_laws:
        assert bool(question.choices) != bool(question.by_hand)
        for choice in question.choices:
            assert len(set(choice.options)) == len(choice.options) > 2
            right = [o for o in choice.options if question.mark_choices({choice: o}).is_right]
            assert len(right) == 1 and question.key[0] == f"The right answer: {right[0]}"


def test_where_castling_matters_the_facts_say_what_has_never_moved(questions, catches):
    for question in of_kind(questions, CastlingQuestion):
        assert "had never moved" in question.posed.facts
        first = question.history[0].board
        assert first.has_castling_rights(question.color)
        kingside = question.wing is Wing.KINGSIDE
        assert (
            first.has_kingside_castling_rights if kingside else first.has_queenside_castling_rights
        )(question.color)
    touches = [q for q in of_kind(questions, TouchQuestion) if q.touches_king]
    for question in *touches, *(q for q in catches if "castles" in q.topic):
        board = question.board
        [line] = [line for line in question.posed.facts.splitlines() if "never moved" in line]
        rooks = chess.SquareSet(board.castling_rights & board.occupied_co[board.turn])
        named = set(map(chess.parse_square, re.findall(r"[a-h][18]", line)))
        assert named == {board.king(board.turn), *rooks} and rooks


def test_an_explanation_agrees_with_the_marking(questions):
    for question in of_kind(questions, CastlingQuestion):
        is_yes = question.choices[0].right == ("Yes",)
        assert question.explanation.text.startswith("Castling is allowed") == is_yes
    for question in of_kind(questions, TouchQuestion):
        _, is_bound, listed = question.explanation.text.partition("Allowed moves: ")
        assert bool(is_bound) != question.by_hand.other_answer[1].is_right
        for move in map(question.board.parse_san, listed.split()):
            assert question.mark_move(move.from_square, move.to_square).is_right
    for question in of_kind(questions, MoveQuestion):
        said = question.explanation.text
        shown = question.board.san(question.move) in said.split()
        assert shown or all(
            chess.square_name(put.from_square) in said or "king" in said for put in question.steps
        )


def test_a_player_is_right_to_call_the_arbiter_just_when_the_claim_would_be_right(catches):
    for question in catches:
        board, hand = question.board, [beat.act for beat in question.incident.told]
        seen = perform(question.game.with_arbiter(Presence.AWAY), hand, tournament=True).game
        [right] = question.choices[0].right
        is_legal = seen.plies[-1].move is not None and board.is_legal(seen.plies[-1].move)
        is_breach = (
            perform(seen, [ClaimTouch()], tournament=True).rulings[0].reason is Reason.CLAIM_UPHELD
        )
        assert ("illegal" in right, "touch-move" in right) == (not is_legal, is_legal and is_breach)
        assert ("call the arbiter" in question.explanation.text) == ("arbiter" in right)
        assert seen.turn.color == question.color
        # Otherwise, to move first and then call would be right too.
        assert not question.incident.game.has_competition_rules
    assert 20 < sum("Nothing" in question.key[0] for question in catches) < 50


def test_a_way_to_claim_a_repetition_is_right_just_when_it_draws_the_game():
    answers = Counter()
    for question in Examiner(1, topics_in([RepetitionQuestion])).paper(60):
        [choice], game = question.choices, question.game
        claims = zip(choice.options[:2], [ClaimDraw(), ClaimDraw(question.move)], strict=True)
        draws = [way for way, act in claims if perform(game, [act], tournament=True).game.outcome]
        assert list(choice.right) == (draws or [choice.options[-1]])
        assert bool(draws) == question.board.can_claim_threefold_repetition()
        assert question.posed.scene.game.turn.board == question.board
        answers[question.topic, len(draws)] += 1
    assert set(answers) == {
        ("repeated-twice", 0),
        ("about-to-repeat", 1),
        ("repeated-three-times", 2),
    }


def test_the_pawn_move_to_write_is_made_by_a_pawn(questions):
    for question in (q for q in questions if q.topic == "write-a-pawn-move"):
        assert question.board.piece_type_at(question.move.from_square) == chess.PAWN


def test_the_right_answer_with_no_board_stands_anywhere(on_the_laws):
    assert (
        len(on_the_laws)
        == len({q.posed.prompt for q in on_the_laws})
        == len(topics_in([LawQuestion]))
    )
    places = {q.choices[0].options.index(q.choices[0].right[0]) for q in on_the_laws}
    assert places >= {0, 1, 2, 3}


def test_every_question_for_an_arbiter_has_a_topic_with_a_title():
    assert {topic.area for topic in topics_in(FOR_ARBITERS)} == areas().keys()
    assert len({topic.name for topic in TOPICS}) == len(TOPICS)


def test_a_castling_question_has_one_right_choice_that_its_facts_show(questions):
    for question in of_kind(questions, CastlingQuestion):
        [choice] = question.choices
        right = [each for each in choice.options if question.mark_choices({choice: each}).is_right]
        assert right == true_choices(question)


def test_a_touch_question_is_marked_as_an_arbiter_would_rule(questions):
    for question in of_kind(questions, TouchQuestion):
        controller = Controller(question.by_hand.setup)
        for act in question.hand:
            controller.act(act)
        legal, allowed = question.game.allowed, controller.game.allowed
        assert question.by_hand.other_answer[1].is_right == (allowed == legal)
        for move in legal:
            verdict = question.mark_move(move.from_square, move.to_square)
            assert verdict.is_right == (move in allowed and allowed != legal)


def test_the_steps_of_a_move_question_are_right_once_the_clock_is_pressed(questions):
    for question in of_kind(questions, MoveQuestion):
        controller = Controller(question.by_hand.setup, now=lambda: 0)
        for act in question.steps:
            controller.act(act)
            assert question.by_hand.mark(controller.game, controller.events, False) is None
        controller.act(PressClock())
        assert question.by_hand.mark(controller.game, controller.events, False).is_right


def test_a_move_made_improperly_is_wrong(questions):
    question = next(q for q in questions if q.topic == "castle-short")
    king, rook = question.steps

    def remark(*acts, seconds=0):
        times = iter([0] + [seconds] * 9)
        controller = Controller(question.by_hand.setup, now=lambda: next(times))
        for act in (*acts, PressClock()):
            controller.act(act)
        verdict = question.by_hand.mark(controller.game, controller.events, False)
        assert not verdict.is_right
        return verdict.remark

    assert "before the king" in remark(Touch(rook.from_square), king, rook)
    assert "before moving the rook" in remark(king)
    assert "not O-O" in remark(rook)
    assert remark(Put(king.from_square, rook.from_square))
    assert "without moving" in remark()
    after = question.game.turn.board.copy()
    after.push(question.move), after.push(chess.Move.null())
    again = next(after.generate_legal_moves(after.pawns, ~after.occupied))
    assert "twice in a row" in remark(king, rook, Put(again.from_square, again.to_square))
    assert "Time ran out" in remark(king, seconds=SECONDS_TO_MOVE)


def test_the_same_seed_gives_the_same_questions(questions):
    examiner = Examiner(1, DRILLS)
    for question in questions[:30]:
        again = examiner.ask()
        assert again.game.turn.board == question.game.turn.board
        assert again.posed.facts == question.posed.facts


def test_a_missed_topic_comes_back_more_often():
    examiner = Examiner(2, topics_in([MoveQuestion]))
    counts = Counter(examiner.ask({"capture": 2}).topic for _ in range(100))
    assert counts.pop("capture") > 2 * max(counts.values())


@needs_shared
@pytest.mark.parametrize("name", ["masters", "chess960"])
def test_questions_from_real_games_still_cover_the_rare_cases(name):
    examiner = Examiner(3, DRILLS, OwnGames(SHARED / "games" / f"{name}.pgn"))
    asked = [examiner.ask() for _ in range(45)]
    assert sum(bool(question.source) for question in asked) > 25
    assert len({question.topic for question in asked}) > 25
    for question in of_kind(asked, CastlingQuestion):
        if not question.game.turn.board.chess960:
            assert true_choices(question) == list(question.choices[0].right)


def test_a_short_file_that_goes_missing_never_runs_out(tmp_path):
    file = tmp_path / "one.pgn"
    file.write_text('[White "A"]\n[Black "B"]\n\n1. e4 d5 *\n\n' * 12)
    examiner = Examiner(4, topics_in([MoveQuestion]), OwnGames(file))
    file.unlink()
    assert {examiner.ask().source[:10] for _ in range(20)} == {"A – B (no.", ""}


@pytest.mark.parametrize("content", [None, b"", b"%PDF-1.4", b"Dear Sir, no chess here."])
def test_a_file_with_no_game_is_bad_input(tmp_path, content):
    if content is not None:
        (tmp_path / "bad.pgn").write_bytes(content)
    with pytest.raises(InputError):
        OwnGames(tmp_path / "bad.pgn")


def test_only_the_start_of_a_big_file_is_read(tmp_path):
    game = '[White "A"]\n[Black "B"]\n\n1. e4 d5 {%s} *\n\n' % ("x" * 1000)
    (file := tmp_path / "big.pgn").write_text(game * 1100 + game.replace("A", "Z") * 3000)
    games, rng = OwnGames(file), Random(1)
    assert {source[0] for _ in range(20) for _, source in games.positions(rng)} == {"A"}


def test_no_touch_question_turns_on_a_king_move_that_it_does_not_tell():
    [topic] = [topic for topic in TOPICS if topic.name == "illegal-castling"]
    board = chess.Board("4k3/8/8/8/8/8/8/4K2R w K - 0 1")
    trip = [chess.Move.from_uci(uci) for uci in ("e1e2", "e8e7", "e2e1", "e7e8")]
    assert topic.find(Game.start(board, moves=trip), Random(0)) is None
    attacked = chess.Board("4kr2/8/8/8/8/8/8/4K2R w K - 0 1")
    assert topic.find(Game.start(attacked), Random(0))


def test_a_paper_has_every_kind():
    assert {type(question) for question in Examiner(1, TOPICS).paper(len(KINDS))} == set(KINDS)


def test_a_paper_asks_nothing_twice_even_from_one_short_game(tmp_path):
    (file := tmp_path / "one.pgn").write_text("1. e4 d5 *")
    examiner = Examiner(1, topics_in(["write-a-capture"]), OwnGames(file))
    assert len({question.board.fen() for question in examiner.paper(40)}) == 40


def test_every_third_question_of_an_arbiters_round_has_no_board():
    played = Round(Examiner(1, topics_in(FOR_ARBITERS)), {}, 6)
    while not played.is_over:
        played.mark(played.ask(), True)
    assert [question.has_board for question, _ in played.marks] == [True, True, False] * 2


def test_only_a_screen_reader_is_told_the_squares_of_the_move_to_write(questions):
    for question in of_kind(questions, ScoreQuestion):
        posed = question.posed
        assert not re.search(r"[a-h][1-8]|astl", f"{posed.prompt} {posed.facts}")
        assert chess.square_name(question.move.to_square) in posed.spoken


def test_a_move_has_one_right_spelling_among_its_choices(questions):
    for question in of_kind(questions, ScoreQuestion):
        board, right = question.game.turn.board, []
        for spelling in question.spellings:
            with suppress(ValueError):
                right += [spelling] * (board.parse_san(spelling) == question.move)
        assert len(set(question.spellings)) == 4 and tuple(right) == question.choices[0].right


def test_the_key_to_a_capture_lifts_the_captured_piece(questions):
    question = next(q for q in questions if q.topic == "capture")
    square = chess.square_name(question.move.to_square)
    assert f"on {square} off the board" in question.explanation.text


@pytest.mark.parametrize("line", OPENINGS)
def test_the_openings_are_legal(line):
    board = chess.Board()
    assert [board.san_and_push(board.parse_san(san)) for san in line.split()] == line.split()


@pytest.mark.parametrize("habit", Habit)
def test_every_habit_has_a_drill(habit):
    assert len(topics_for(habit)) >= 2


def play_round(missed, wrong_at=()):
    played = Round(Examiner(6, topics_in([TouchQuestion])), missed)
    while not played.is_over:
        played.mark(played.ask(), len(played.marks) not in wrong_at)
    return played, [question for question, _ in played.marks]


def test_a_round_is_ten_and_what_is_missed_comes_back_in_a_new_position():
    played, asked = play_round({}, wrong_at=(0, 1, 9))
    assert (len(asked), played.right, played.is_passed) == (10, 7, False)
    assert asked[3].topic == asked[0].topic
    assert asked[3].game.turn.board != asked[0].game.turn.board


def test_a_player_who_misses_everything_still_meets_new_cases():
    _, asked = play_round({}, wrong_at=range(10))
    assert len({question.topic for question in asked}) >= 6


def test_what_was_missed_in_an_earlier_round_comes_back():
    played, asked = play_round({"adjusted": 1, "own-first": 2, "of-another-drill": 3})
    assert (asked[1].topic, asked[4].topic, played.is_passed) == ("own-first", "adjusted", True)


def test_an_easy_question_needs_nothing_but_its_picture(questions):
    easy = [question for question in questions if question.easy_form]
    for question in of_kind(easy, TouchQuestion):
        [origin] = {move.from_square for move in question.touched.allowed}
        assert chess.square_name(origin) in question.easy_form.answer
        assert all(isinstance(act, Touch) for act in question.hand)
    for question in of_kind(easy, CastlingQuestion):
        assert [question.easy_form.answer] == true_choices(question) != [MOVED]


def test_a_touch_question_says_whose_piece_it_is_and_answers_in_order():
    ask = Examiner(2, topics_in([TouchQuestion])).ask_about
    assert "opponent’s piece" in ask("enemy-piece").posed.facts
    assert "opponent’s piece" not in ask("own-piece").posed.facts
    assert ask("adjusted").explanation.text.startswith("That is not a touch.")
    assert ask("king-has-no-move").explanation.text.endswith("You may choose any legal move.")


def test_every_topic_for_players_trains_a_habit():
    trained = {topic.name for habit in Habit for topic in topics_for(habit, chess960=True)}
    assert {topic.name for topic in TOPICS if topic.kind in FOR_PLAYERS} <= trained
