"""Make the move properly. It is answered by hand, and against the clock."""

from collections.abc import Iterator, Sequence
from enum import Enum
from functools import cached_property
from random import Random

import chess

from touchmove import laws
from touchmove.i18n import tr
from touchmove.laws import Game, Kind, Period, Reason, TimeControl, Turn
from touchmove.laws.acts import Act, NewPiece, Put
from touchmove.lessons.playing import perform
from touchmove.play.picture import Mark, Sign, destinations, picture_of
from touchmove.questions.castling import ghosts
from touchmove.questions.move_kinds import moves_of_kind
from touchmove.questions.positions import Motif, sensible_move
from touchmove.questions.question import Assessment, ByHand, Explanation, Posed, Question, Topic
from touchmove.record.history import Event
from touchmove.wording.pieces import piece_name, piece_on, player_name
from touchmove.wording.rulings import most_exact, paragraph

SECONDS_TO_MOVE = 20
_SLIPS = (
    Reason.ILLEGAL_MOVE,
    Reason.PAWN_NOT_REPLACED,
    Reason.CLOCK_WITHOUT_MOVE,
    Reason.CASTLING_FINISHED,
    Reason.TWO_MOVES,
)


class MoveTask(Enum):
    """How much a player is told about the move to make, and the article that this turns on."""

    # Here the article depends on the move.
    NAMED = ""
    # It is named, but the opponent has yet to move.
    AFTER_WAITING = "1.3"
    # Only the piece to take is named.
    CAPTURE = "4.3.1"
    ANY_LEGAL = "3.9.2"


class MoveQuestion(Question, frozen=True):
    move: chess.Move
    task: MoveTask = MoveTask.NAMED

    @property
    def steps(self) -> list[Act]:
        return laws.acts_of(self.board, self.move)

    @cached_property
    def posed(self) -> Posed:
        move, marks = self.move, []
        # For a child who cannot yet read a move. With castling, it would tell what comes first.
        is_named = self.task in (MoveTask.NAMED, MoveTask.AFTER_WAITING)
        if is_named and not self.board.is_castling(move):
            marks.append(Mark(Sign.NEXT_STEP, move.from_square, move.to_square))
        facts = "" if self.task is MoveTask.AFTER_WAITING else self._facts(self._last_move())
        how = tr("Make the whole move by hand, then press the clock with Space.")
        if self.board.chess960:
            how += " " + tr("To set the king beside the board, drop it on its rook.")
        return Posed(self._prompt(), facts, self._picture(*marks), how)

    def _prompt(self) -> str:
        names = {"player": player_name(self.color), "move": self._san(self.move)}
        if self.task is MoveTask.ANY_LEGAL:
            return tr("You are {player}. Make a legal move.", **names)
        if self.task is MoveTask.CAPTURE:
            piece = piece_on(self.game.turn.piece(self.move.to_square))
            return tr("You are {player}. Take {piece}.", piece=piece, **names)
        if self.task is MoveTask.AFTER_WAITING:
            return tr("You are {player}. When it is your turn, play {move}.", **names)
        if self.board.is_kingside_castling(self.move):
            return tr("You are {player}. Castle kingside.", **names)
        if self.board.is_queenside_castling(self.move):
            return tr("You are {player}. Castle queenside.", **names)
        return tr("You are {player}. Play {move}.", **names)

    @cached_property
    def by_hand(self) -> ByHand:
        setup, game = self._setup(TimeControl((Period(SECONDS_TO_MOVE),))), self.game
        earlier = game.at(len(game.plies) - 1) if self.task is MoveTask.AFTER_WAITING else None
        return ByHand(setup, self._mark_hand, earlier)

    def _mark_hand(self, game: Game, events: Sequence[Event], lifted: bool) -> Assessment | None:
        if not events:
            return None
        event = events[-1]
        reasons = {ruling.reason: ruling for ruling in event.rulings}
        if Reason.FLAG_FELL in reasons:
            moved = any(isinstance(earlier.act, Put | NewPiece) for earlier in events)
            late = tr("Time ran out before you pressed the clock.")
            return Assessment(False, late if moved else tr("Time ran out."))
        if Reason.CLOCK_FORGOTTEN in reasons:
            return Assessment(False, tr("You did not press the clock."))
        if Reason.TWO_STEPS in reasons:
            return Assessment(False, paragraph([reasons[Reason.TWO_STEPS]]))
        if not reasons.keys().isdisjoint(_SLIPS):
            slips = (r for r in event.rulings if r.reason in _SLIPS or r.kind is Kind.ILLEGAL)
            return Assessment(False, paragraph(slips, lifted=lifted))
        for reason in (Reason.BREACH_SEEN, Reason.BREACH_CANNOT_END_GAME):
            if reason in reasons and (duty := reasons[reason].duty):
                broke = tr("That broke the touch-move rule.")
                return Assessment(False, f"{broke} {paragraph([duty], lifted=lifted)}")
        if event.played is None:
            return None
        if event.played == self.move or self.task is MoveTask.ANY_LEGAL:
            return Assessment(True)
        played, asked = self._san(event.played), self._san(self.move)
        return Assessment(False, tr("You played {played}, not {move}.", played=played, move=asked))

    @cached_property
    def explanation(self) -> Explanation:
        game, turn = self.game, self.game.turn
        made = perform(game, self.steps, tournament=True).game
        article = self.task.value or laws.progress(made.turn)[0].article
        articles = most_exact([article, Reason.UNFINISHED.article])
        if self.task is MoveTask.ANY_LEGAL:
            check = tr("Your king is in check. Nobody has to tell you.")
            ways_out = self._arrows(turn) or destinations(turn.board, game.allowed)
            picture = self._picture(*picture_of(game).marks, *ways_out)
            return Explanation(f"{check}\n{self._allowed(game.allowed)}", articles, picture)
        steps = [_told(turn, act) for act in self.steps]
        if turn.board.color_at(self.move.to_square) == (not turn.color):
            steps.insert(0, _told(turn, Put(self.move.to_square, None)))
        if turn.board.chess960 and turn.board.is_castling(self.move):
            square = chess.square_name(laws.king_target(turn.color, laws.wing_of(self.move)))
            steps[0] = tr("Set the king beside the board.")
            steps[-1] = tr("Put the king on {square}.", square=square)
        if self.task is MoveTask.AFTER_WAITING:
            steps.insert(0, tr("Wait until your opponent has moved."))
        steps.append(tr("Then press the clock."))
        if turn.board.is_capture(self.move):
            steps.append(tr("A capture may begin with either piece."))
        if self.move.promotion:
            steps.append(tr("The new piece may also be put there first."))
        picture = self.posed.picture.with_marks(_drawn(turn.board, self.move))
        return Explanation(" ".join(steps), articles, picture)


def _told(turn: Turn, act: Act) -> str:
    assert isinstance(act, Put)
    piece = piece_on(turn.piece(act.from_square))
    if act.to_square is None:
        return tr("Lift {piece} off the board.", piece=piece)
    names = {"piece": piece, "square": chess.square_name(act.to_square)}
    if act.promotion:
        names["name"] = piece_name(act.promotion)
        return tr("Move {piece} to {square}, and put the new piece there: {name}.", **names)
    return tr("Move {piece} to {square}.", **names)


def _drawn(board: chess.Board, move: chess.Move) -> Iterator[Mark]:
    steps = laws.displacements(board, move)
    if not board.is_castling(move):
        for origin, put in steps.items():
            sign = Sign.LIFT_OFF if put.to_square is None else Sign.NEXT_STEP
            yield Mark(sign, origin, put.to_square)
        return
    yield from ghosts(board, move)
    # A capture may be made in either order, so only castling is numbered.
    if len(steps) > 1:
        yield from (Mark(Sign.ORDER, origin, number=n) for n, origin in enumerate(steps, 1))


def _topic(name: str, motif: Motif, kind: str, task: MoveTask = MoveTask.NAMED) -> Topic:
    def find(game: Game, rng: Random) -> Question | None:
        if not (game.plies and (moves := moves_of_kind(kind, game))):
            return None
        board = game.turn.board
        move = rng.choice(moves) if moves[0].promotion else sensible_move(board, rng, moves)
        # A move that ends the game needs no clock.
        if move is None or game.after(move).outcome:
            return None
        return MoveQuestion(move, task, game=game)

    return Topic(name, MoveQuestion, motif, find)


TOPICS = (
    _topic("plain-move", Motif.OPENING, "plain"),
    _topic("capture", Motif.OPENING, "capture"),
    _topic("castle-short", Motif.MIDDLEGAME, "short_castling"),
    _topic("castle-long", Motif.MIDDLEGAME, "long_castling"),
    _topic("en-passant", Motif.EN_PASSANT, "en_passant"),
    _topic("promotion", Motif.PROMOTION, "any_promotion"),
    _topic("castle-chess960", Motif.CHESS960, "chess960_castling"),
    _topic("wait-for-your-turn", Motif.OPENING, "plain", MoveTask.AFTER_WAITING),
    _topic("wait-to-capture", Motif.OPENING, "capture", MoveTask.AFTER_WAITING),
    _topic("find-the-capture", Motif.OPENING, "only_capture", MoveTask.CAPTURE),
    _topic("answer-the-check", Motif.CHECK, "out_of_check", MoveTask.ANY_LEGAL),
)
