"""The review, through the window."""

import chess
import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt

from fake_engine import DIE, fake_engine, needs_stockfish
from table import drag_on
from touchmove.laws import Reason
from touchmove.laws.acts import Resign
from touchmove.play.picture import Mark, Sign
from touchmove.players.progress import Moment, StoredTally
from touchmove.players.store import the_players
from touchmove.questions.moment import moment_question
from touchmove.record.setup import Opponent
from touchmove.widgets.review import review
from touchmove.widgets.review_progress import record_habits
from touchmove.widgets.round_page import RoundPage
from touchmove.wording.review import Habit

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def no_engine(monkeypatch):
    monkeypatch.setattr(review, "program_of", lambda _: "")


def reviewed(table):
    table.key(Qt.Key.Key_R, Qt.KeyboardModifier.ControlModifier)
    page = table.shell.current_page
    table.qtbot.waitUntil(lambda: not page.work.is_busy, timeout=120_000)
    return page


def test_habits_come_worst_first_and_a_mistake_is_replayed_and_made_a_lesson(
    table, qtbot, monkeypatch, no_engine
):
    table.set_up(tournament=True, clock="5")
    table.play("e2e4")
    table.lift_and_replace("g8")
    table.play("e7e5")
    table.play("g8f6", "d2d5", "d2d4")
    table.controller.act(Resign())
    pages = reviewed(table)
    assert list(pages.overview.habits) == [Habit.LEGAL, Habit.TOUCH]
    assert "stockfish" in pages.overview.status.text().lower()
    assert not (pages.overview.graph.isVisible() or pages.save.isVisible())
    qtbot.mouseClick(pages.overview.slips[Habit.LEGAL], LEFT)
    page = pages.currentWidget()
    assert page.card.reason.text().endswith("It gave the opponent 1 minute.")
    assert page.card.decision.text() == "Illegal move"

    table.key(Qt.Key.Key_Escape)
    qtbot.mouseClick(pages.overview.slips[Habit.TOUCH], LEFT)
    page = pages.currentWidget()
    first, *_, last = page.deeds.text().splitlines()
    assert "touches the knight on g8" in first and "presses the clock" in last
    qtbot.mouseClick(page.again, LEFT)
    qtbot.waitUntil(lambda: page.replay.sprite.place == chess.G8)
    qtbot.waitUntil(lambda: chess.E5 in page.view.picture.pieces, timeout=30_000)
    qtbot.waitUntil(lambda: not page.replay.is_acting, timeout=30_000)
    assert chess.E7 in page.view.picture.pieces
    asked = []
    with monkeypatch.context() as patch:
        patch.setattr(table.shell, "request", asked.append)
        qtbot.mouseClick(page.lesson, LEFT)
    assert table.controller.events[asked[0].event_index].rulings[0].reason is Reason.BREACH_SEEN

    table.key(Qt.Key.Key_Escape)
    table.key(Qt.Key.Key_Escape)
    assert table.shell.is_on_board
    assert table.sans == ["e4", "Nf6", "d4"]


@needs_stockfish
def test_a_loss_that_a_touch_forced_is_tried_again_and_kept(table, qtbot):
    the_players().add("Lina")
    fen = "r3k3/1p6/8/4p3/3N4/8/PP4PP/R5K1 w - - 0 20"
    table.set_up(fen, tournament=True, tags={"White": "Lina"})
    table.lift_and_replace("h2")
    table.play("d4f3")
    table.play("h2h3")
    table.controller.act(Resign(chess.WHITE))
    pages = reviewed(table)
    (card,) = pages.overview.cards
    assert card.accessibleName().startswith(
        "20.\xa0h3 · this lost a knight. You touched the pawn on h2, so you had to move it. "
        "You thought for"
    )
    assert [moment.fen for moment in the_players().current.moments.values()] == [fen]
    for move, is_right in ("a2a3", False), ("d4f3", True):
        qtbot.mouseClick(card.retry, LEFT)
        puzzle = pages.currentWidget()
        drag_on(puzzle.view, move[:2], move[2:])
        assert puzzle.verdict.is_right == is_right
        qtbot.mouseClick(puzzle.main, LEFT)
        assert pages.currentWidget() is pages.overview
    qtbot.mouseClick(pages.go_through, LEFT)
    assert table.shell.place.reading.draft.record == table.live.record.path


@needs_stockfish
def test_after_a_try_the_next_moment_is_chosen_and_shows_what_punishes_it(table, qtbot):
    table.set_up(tournament=True)
    table.play("e2e4", "e7e5", "f1a6", "b8a6", "d1h5", "g8f6", "a2a3", "f6h5")
    table.controller.act(Resign(chess.WHITE))
    pages = reviewed(table)
    first, second, *_ = pages.overview.cards
    assert Mark(Sign.ATTACK, chess.B8, chess.A6) in pages.overview.view.picture.marks
    qtbot.mouseClick(first.retry, LEFT)
    drag_on(pages.currentWidget().view, "g1", "f3")
    qtbot.mouseClick(pages.currentWidget().main, LEFT)
    assert second.isChecked() and not first.isChecked()


def test_an_engine_that_dies_leaves_the_habits(table, tmp_path, monkeypatch):
    engine = fake_engine(tmp_path, DIE)
    monkeypatch.setattr(review, "program_of", lambda _: engine)
    table.play("e2e4")
    page = reviewed(table).overview
    assert page.status.text() == "patzer has stopped running."
    assert page.summary.isVisible()


def test_the_acts_of_a_slip_are_read_out(table, heard, no_engine):
    table.set_up(tournament=True)
    table.play("e2e5", "e2e4")
    table.controller.act(Resign())
    table.qtbot.mouseClick(reviewed(table).overview.slips[Habit.LEGAL], LEFT)
    assert "lifts the pawn on e2 and releases it on e5" in heard[-1]


def test_there_is_none_during_a_tournament_game(table):
    table.set_up(tournament=True)
    table.play("e2e4")
    table.key(Qt.Key.Key_R, Qt.KeyboardModifier.ControlModifier)
    assert table.shell.is_on_board
    table.shell.play.review()
    assert table.shell.is_on_board and "Finish your tournament game" in table.live.notice


def test_a_finished_game_counts_once_towards_the_players_habits(table):
    fen = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
    table.set_up(fen, tournament=True, opponent=Opponent(chess.BLACK))
    table.drag("a1", "b2")
    table.drag("b2", "a8")
    for _ in range(2):
        record_habits(table.live)
    (game,) = the_players().current.games.values()
    assert (game.habits["legal"], game.habits["touch"]) == (StoredTally(0, 1), StoredTally(1, 1))


def test_a_clean_game_says_so(table, no_engine):
    table.play("e2e4")
    assert "kept every rule" in reviewed(table).overview.summary.text()


def test_drill_this_opens_the_habits_drill(table, qtbot, no_engine):
    table.set_up("r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1")
    table.drag("e1", "h1")
    qtbot.mouseClick(reviewed(table).overview.drills[Habit.KING_ON_ROOK], LEFT)
    assert table.shell.place_name == "train"
    assert table.shell.current_page is not table.shell.place.home


FEN = "4k3/1P6/8/4p3/3N4/8/P7/4K2R w K - 0 20"
MOMENT = Moment(FEN, False, "a2a3", ["d4f3", "d4b3", "e1g1", "b7b8q"], "Lina – Computer")


def asked(table, moment=MOMENT):
    page = RoundPage(table.shell, given=[moment_question(moment)])
    table.shell.play.show_page(page)
    table.qtbot.wait(0)
    return page


@pytest.mark.parametrize(
    ("hand", "is_right", "remark"),
    [
        ("d4f3", True, "You found Nf3."),
        ("d4b3", True, "You found Nb3."),
        ("e1g1 h1f1", True, "You found O-O."),
        ("a2a3", False, "played in the game"),
        ("h1f1", False, "You played Rf1."),
        # An illegal move goes back, and its piece has been touched.
        ("d4d5 d4f3", True, "You found Nf3."),
        ("a2a5 d4f3", False, "the pawn on a2"),
        ("a2a2 a2a2 d4f3", False, "4.3.1"),
        # A piece that cannot be taken binds nothing.
        ("e8e8 e8e8 d4f3", True, "You found Nf3."),
    ],
)
def test_any_good_move_is_right_unless_a_touch_forbids_it(table, hand, is_right, remark):
    page = asked(table)
    for move in hand.split():
        assert page.verdict is None
        drag_on(page.view, move[:2], move[2:])
    assert page.verdict.is_right == is_right and remark in page.verdict.remark
    assert "The engine’s choice is Nf3." in page.panel.outcome.words


def test_a_promotion_waits_for_its_piece(table):
    page = asked(table)
    drag_on(page.view, "b7", "b8")
    assert page.verdict is None
    page.board.hand.promote(chess.QUEEN)
    assert page.verdict.is_right


@pytest.mark.parametrize(
    "damage",
    [{"fen": "x"}, {"fen": "8/8/8/8/3N4/8/P7/8 w - - 0 1", "good": ["d4f3"]}]
    + [{"good": good} for good in ([], ["0000"], ["a1a8"], ["?"])],
)
def test_a_damaged_moment_is_not_asked(damage):
    assert moment_question(replace(MOMENT, **damage)) is None


@needs_stockfish
def test_tab_reaches_the_moments_before_the_habits(table):
    table.play("e2e4")
    table.play("e7e5")
    table.drag("f1", "f3")
    table.play("f1a6", "b7a6")
    page = reviewed(table).overview
    (card,), reached = page.cards, []
    table.qtbot.waitUntil(card.isVisible)
    card.setFocus()
    for _ in range(2):
        table.key(Qt.Key.Key_Tab)
        reached.append(table.window.focusWidget())
    assert reached == [card.retry, next(iter(page.slips.values()))]
