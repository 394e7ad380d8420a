"""What does the touch oblige? It is answered by making a move that is left, or by a button."""

from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import Literal

import chess

from touchmove import laws
from touchmove.i18n import tr
from touchmove.laws import Game, Reason, Ruling, Rulings, Turn
from touchmove.laws.acts import Adjust, Put, Touch
from touchmove.play.picture import Mark, Picture, Sign, picture_of
from touchmove.questions.castling import home_rooks
from touchmove.questions.positions import Motif
from touchmove.questions.question import (
    Assessment,
    EasyForm,
    ImpossibleMoveError,
    Question,
    Topic,
    arrows,
)
from touchmove.record.entries import Event
from touchmove.record.setup import Setup
from touchmove.teach.playing import most_exact
from touchmove.wording.pieces import piece_on, player_name
from touchmove.wording.reasons import freedom
from touchmove.wording.rulings import paragraph

# What a touched piece is. The first two are the player's own, and the next two the opponent's.
_Role = Literal[
    "movable", "stuck", "takable", "safe", "taker", "victim", "passer", "king", "rook", "castler"
]


class TouchQuestion(Question, frozen=True):
    hand: tuple[Touch | Adjust, ...]

    @staticmethod
    def kind_name() -> str:
        return tr("What does the touch oblige?")

    @cached_property
    def _ruled(self) -> tuple[Game, Rulings]:
        game, found = self.game, list[Rulings]()
        for act in self.hand:
            game, rulings = laws.step(game, act)
            found.append(rulings)
        # A piece that bound nothing is worth a word; a duty that was narrowed later is not.
        idle = (Reason.ADJUSTED, Reason.CANNOT_MOVE, Reason.CANNOT_CAPTURE)
        earlier = [r for rulings in found[:-1] for r in rulings if r.reason in idle]
        if game.turn.obligation.ruling.reason is Reason.KING_HAS_NO_MOVE:
            earlier = []
        return game, (*earlier, *found[-1])

    @property
    def touched(self) -> Game:
        return self._ruled[0]

    @property
    def rulings(self) -> Rulings:
        return self._ruled[1]

    @property
    def is_free(self) -> bool:
        return self.touched.allowed == self.game.allowed

    @property
    def point(self) -> Ruling:
        """The ruling that the question turns on."""
        catches = (Reason.ADJUSTED, Reason.ROOK_BEFORE_KING)
        duty = self.touched.turn.obligation.ruling
        return next((ruling for ruling in self.rulings if ruling.reason in catches), duty)

    @property
    def marks(self) -> list[Mark]:
        order = (Mark(Sign.ORDER, act.square, number=n) for n, act in enumerate(self.hand, 1))
        touched = (Mark(Sign.TOUCHED, act.square) for act in self.hand if isinstance(act, Touch))
        return [*super().marks, *order, *touched]

    @property
    def prompt(self) -> str:
        return tr("You are {player}. What must you do?", player=player_name(self.color))

    @property
    def facts(self) -> str:
        turn, lines = self.game.turn, super().facts.splitlines()
        for index, act in enumerate(self.hand):
            piece = piece_on(turn.piece(act.square))
            if isinstance(act, Adjust):
                lines.append(tr("You say “j’adoube” and adjust {piece}.", piece=piece))
            elif index:
                lines.append(tr("Then you touch {piece}.", piece=piece))
            else:
                lines.append(tr("You touch {piece}.", piece=piece))
            if not turn.is_own(act.square):
                lines[-1] += " " + tr("That is your opponent’s piece.")
        return "\n".join(lines)

    @property
    def how_to_answer(self) -> str:
        return tr("Show on the board a move that you must make.")

    @property
    def setup(self) -> Setup:
        return self._setup()

    @property
    def other_answer(self) -> tuple[str, Assessment]:
        remark = "" if self.is_free else tr("You have no free choice here.")
        return tr("I may make any legal move"), Assessment(self.is_free, remark)

    def mark_hand(
        self, game: Game, events: Sequence[Event], *, lifted: bool = False
    ) -> Assessment | None:
        if not (events and isinstance(put := events[-1].act, Put)):
            return None
        if (move := game.turn.shown) and move.promotion:
            # The new piece may have come first, and the pawn was then only lifted.
            return self.mark_move(move.from_square, move.to_square)
        if put.to_square is None or put.to_square == put.from_square:
            raise ImpossibleMoveError
        return self.mark_move(put.from_square, put.to_square)

    def mark_move(self, origin: chess.Square, target: chess.Square) -> Assessment:
        """Raises ImpossibleMoveError."""
        turn, board = self.game.turn, self.position
        wing = laws.castling_tried(board, origin, target)
        if origin == board.king(turn.color) and turn.is_home_rook(target):
            wing = laws.wing_towards(origin, target)
        # The piece that a pawn becomes is never at issue, so the queen stands for all four.
        plain = (chess.Move(origin, target, promotion) for promotion in (None, chess.QUEEN))
        legal = (move for move in plain if move in turn.legal)
        move = laws.castling_move(board, wing) if wing else next(legal, None)
        if move is None and wing:
            return Assessment(False, tr("That castling is illegal."))
        if move is None:
            raise ImpossibleMoveError
        san = self.spelled(board.san(move))
        if self.is_free:
            return Assessment(False, tr("{move} is allowed, but so is any legal move.", move=san))
        if move in self.touched.allowed:
            return Assessment(True)
        return Assessment(False, tr("{move} is not allowed.", move=san))

    @property
    def explanation(self) -> str:
        if self.is_free:
            return f"{paragraph(self.rulings)}\n{freedom(self.color, named=False)}"
        # Said after the duty, a "j'adoube" would read as its reason.
        adjusted = [r for r in self.rulings if r.reason is Reason.ADJUSTED]
        duty = paragraph(r for r in self.rulings if r not in adjusted)
        said = f"{paragraph(adjusted)} {duty}".strip()
        return f"{said}\n{self._allowed(self.touched.allowed)}"

    @property
    def articles(self) -> list[str]:
        return most_exact(ruling.article for ruling in (self.point, *self.rulings))

    @property
    def answer_picture(self) -> Picture:
        # The question has numbered the touches, with the adjustments among them.
        marks = picture_of(self.touched, self.rulings).marks
        picture = self.picture.with_marks(mark for mark in marks if mark.sign is not Sign.ORDER)
        return picture.with_marks(() if self.is_free else arrows(self.touched.turn))

    @property
    def easy_form(self) -> EasyForm | None:
        if len(self.hand) != 2:
            return None
        player = player_name(self.color)
        piece = self.game.turn.piece(min(move.from_square for move in self.touched.allowed))
        prompt = tr("{player} touched 1, then 2. Circle the piece that must move.", player=player)
        return EasyForm(self.picture, prompt, tr("Move {piece}", piece=piece_on(piece)))


def _topic(
    name: str,
    reasons: list[Reason],
    *hands: list[_Role],
    motif: Motif = Motif.MIDDLEGAME,
    first: type[Touch | Adjust] = Touch,
) -> Topic:
    """One of `hands` is drawn: the pieces to touch, in order. It must lead to one of `reasons`."""

    def find(game: Game, source: str, rng: Random) -> Question | None:
        pieces, hand = _pieces(game.turn, rng), list[Touch | Adjust]()
        for role in rng.choice(hands):
            used = [act.square for act in hand]
            if not (squares := [s for s in pieces[role] if s not in used]):
                return None
            hand.append((Touch if hand else first)(rng.choice(squares)))
        question = TouchQuestion(game, name, source, tuple(hand))
        if question.point.reason not in reasons or _hides_a_lost_right(question):
            return None
        # Nobody should be marked on a reading, but for the one that 4.4.3 cannot do without.
        is_settled_law = all(ruling.reading in (0, 1) for ruling in question.rulings)
        # A duty that leaves every legal move open would have two right answers.
        is_plain = question.is_free != question.touched.turn.obligation.is_binding
        return question if is_settled_law and is_plain else None

    return Topic(name, TouchQuestion, motif, find)


def _hides_a_lost_right(question: TouchQuestion) -> bool:
    """Only the last move is told, so a king and a rook at home have to be what they seem."""
    turn = question.game.turn
    rights = chess.SquareSet(turn.board.clean_castling_rights())
    touches_king = any(act.square == turn.board.king(turn.color) for act in question.hand)
    return touches_king and any(rook not in rights for rook, _ in home_rooks(turn))


def _pieces(turn: Turn, rng: Random) -> dict[_Role, list[chess.Square]]:
    board, rooks = turn.board, home_rooks(turn)
    moves = sorted(turn.legal, key=chess.Move.uci)
    takes = [(m.from_square, v) for m in moves if (v := laws.victim_of(board, m)) is not None]
    take = [rng.choice(takes)] if takes else []
    own = chess.SquareSet(board.occupied_co[turn.color] & ~board.kings)
    enemy = chess.SquareSet(board.occupied_co[not turn.color] & ~board.kings)
    movable, capturable = {m.from_square for m in moves}, {victim for _, victim in takes}
    return {
        "movable": [square for square in own if square in movable],
        "stuck": [square for square in own if square not in movable],
        "takable": [square for square in enemy if square in capturable],
        "safe": [square for square in enemy if square not in capturable],
        # The two pieces of one capture.
        "taker": [taker for taker, _ in take],
        "victim": [victim for _, victim in take],
        # A pawn that can be taken en passant. It never stands on a1, which is square 0.
        "passer": [v for m in board.generate_legal_ep() if (v := laws.victim_of(board, m))],
        "king": list(board.pieces(chess.KING, turn.color)),
        # A rook at home, and one with which castling is legal.
        "rook": [rook for rook, _ in rooks],
        "castler": [rook for rook, wing in rooks if laws.castling_move(board, wing)],
    }


# A hand that is listed twice is drawn twice as often.
TOPICS = (
    _topic(
        "adjusted",
        [Reason.ADJUSTED],
        ["movable", "movable"],
        ["castler", "king"],
        ["takable", "movable"],
        first=Adjust,
    ),
    _topic("own-piece", [Reason.MUST_MOVE], ["movable"], ["movable", "movable"]),
    _topic("first-cannot-move", [Reason.MUST_MOVE], ["stuck", "movable"]),
    _topic(
        "enemy-piece",
        [Reason.MUST_CAPTURE],
        ["takable"],
        ["takable", "takable"],
        ["safe", "takable"],
    ),
    _topic("touched-en-passant", [Reason.MUST_CAPTURE], ["passer"], motif=Motif.EN_PASSANT),
    _topic("both-colours", [Reason.MUST_CAPTURE_WITH], ["taker", "victim"], ["victim", "taker"]),
    _topic(
        "own-first",
        [Reason.MUST_MOVE_FIRST],
        ["movable", "takable"],
        ["movable", "takable"],
        ["safe", "movable"],
    ),
    _topic(
        "enemy-first",
        [Reason.MUST_CAPTURE_FIRST],
        ["takable", "movable"],
        ["takable", "movable"],
        ["stuck", "takable"],
    ),
    _topic("king-then-rook", [Reason.MUST_CASTLE], ["king", "castler"]),
    _topic("rook-then-king", [Reason.ROOK_BEFORE_KING], ["castler", "king"]),
    _topic("illegal-castling", [Reason.MUST_MOVE_KING], ["king", "rook"], motif=Motif.OPEN_FILES),
    _topic("king-has-no-move", [Reason.KING_HAS_NO_MOVE], ["king", "rook"], motif=Motif.CRAMPED),
    _topic(
        "nothing-binds",
        [Reason.CANNOT_MOVE, Reason.CANNOT_CAPTURE],
        ["stuck"],
        ["safe"],
        ["stuck", "safe"],
    ),
)
