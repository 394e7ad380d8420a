"""What must you move? It is answered by making a move that a touch leaves, or by a button."""

from collections.abc import Sequence
from functools import cached_property
from random import Random

import chess

from touchmove import laws
from touchmove.i18n import tr
from touchmove.laws import Game, Reason, Ruling, Rulings
from touchmove.laws.acts import Adjust, Put, Touch
from touchmove.lessons.playing import Scene, perform
from touchmove.play.picture import Mark, Sign, picture_of
from touchmove.questions.move_kinds import home_rooks, moves_of_kind
from touchmove.questions.positions import Motif
from touchmove.questions.question import (
    Assessment,
    ByHand,
    EasyForm,
    Explanation,
    ImpossibleMoveError,
    Posed,
    Question,
    Topic,
)
from touchmove.record.history import Event
from touchmove.wording.pieces import piece_on, player_name
from touchmove.wording.reasons import freedom
from touchmove.wording.rulings import most_exact, paragraph


class TouchQuestion(Question, frozen=True):
    hand: tuple[Touch | Adjust, ...]

    @cached_property
    def _scene(self) -> Scene:
        return perform(self.game, self.hand, tournament=True)

    @property
    def touched(self) -> Game:
        return self._scene.game

    @property
    def rulings(self) -> Rulings:
        *earlier, last = self._scene.beats
        if self.touched.turn.duty.reason is Reason.KING_HAS_NO_MOVE:
            return last.rulings
        # A piece that bound nothing is worth a word; a duty that was narrowed later is not.
        idle = Reason.ADJUSTED, Reason.CANNOT_MOVE, Reason.CANNOT_CAPTURE
        return (*(r for beat in earlier for r in beat.rulings if r.reason in idle), *last.rulings)

    @property
    def is_free(self) -> bool:
        return self.touched.allowed == self.game.allowed

    @property
    def touches_king(self) -> bool:
        return any(act.square == self.game.turn.king for act in self.hand)

    @property
    def point(self) -> Ruling:
        """The ruling that the question turns on."""
        catches = (Reason.ADJUSTED, Reason.ROOK_BEFORE_KING)
        duty = self.touched.turn.duty
        return next((ruling for ruling in self.rulings if ruling.reason in catches), duty)

    @cached_property
    def posed(self) -> Posed:
        turn, lines, marks = self.game.turn, [self._last_move()], []
        if self.touches_king:
            lines.append(self._unmoved())
        for index, act in enumerate(self.hand):
            marks.append(Mark(Sign.ORDER, act.square, number=index + 1))
            if isinstance(act, Touch):
                marks.append(Mark(Sign.TOUCHED, act.square))
            piece = piece_on(turn.piece(act.square))
            if isinstance(act, Adjust):
                lines.append(tr("You say “j’adoube” and adjust {piece}.", piece=piece))
            elif index:
                lines.append(tr("Then you touch {piece}.", piece=piece))
            else:
                lines.append(tr("You touch {piece}.", piece=piece))
            if not turn.is_own(act.square):
                lines[-1] += " " + tr("That is your opponent’s piece.")
        prompt = tr("You are {player}. What must you do?", player=player_name(self.color))
        how = tr("If you must move or take a piece, make that move. If not, press the button.")
        return Posed(prompt, self._facts(*lines), self._picture(*marks), how)

    @cached_property
    def by_hand(self) -> ByHand:
        free = Assessment(self.is_free, "" if self.is_free else tr("You have no free choice here."))
        other = tr("I may make any legal move"), free
        return ByHand(self._setup(), self._mark_hand, other_answer=other)

    def _mark_hand(self, game: Game, events: Sequence[Event], lifted: bool) -> Assessment | None:
        if not (events and isinstance(put := events[-1].act, Put)):
            return None
        if (move := game.turn.table_move) and move.promotion:
            # The new piece may have come first, and the pawn was then only lifted.
            return self.mark_move(move.from_square, move.to_square)
        if put.to_square is None or put.to_square == put.from_square:
            raise ImpossibleMoveError
        return self.mark_move(put.from_square, put.to_square)

    def mark_move(self, origin: chess.Square, target: chess.Square) -> Assessment:
        """Raises ImpossibleMoveError."""
        turn, board = self.game.turn, self.board
        wing = laws.castling_tried(board, origin, target)
        if origin == turn.king and turn.is_home_rook(target):
            wing = turn.wing(target)
        # The piece that a pawn becomes is never at issue, so the queen stands for all four.
        plain = (chess.Move(origin, target, promotion) for promotion in (None, chess.QUEEN))
        legal = (move for move in plain if move in turn.legal)
        move = laws.castling_move(board, wing) if wing else next(legal, None)
        if move is None and wing:
            return Assessment(False, tr("That castling is illegal."))
        if move is None:
            raise ImpossibleMoveError
        san = self._san(move)
        if self.is_free:
            return Assessment(False, tr("{move} is allowed, but so is any legal move.", move=san))
        if move in self.touched.allowed:
            return Assessment(True)
        return Assessment(False, tr("{move} is not allowed.", move=san))

    @cached_property
    def explanation(self) -> Explanation:
        # The question has numbered the touches, with the adjustments among them.
        ruled = picture_of(self.touched, self.rulings)
        marks = [mark for mark in ruled.marks if mark.sign is not Sign.ORDER]
        if self.is_free:
            text = f"{paragraph(self.rulings)}\n{freedom(self.color, named=False)}"
        else:
            # Said after the duty, a "j'adoube" would read as its reason.
            adjusted = [r for r in self.rulings if r.reason is Reason.ADJUSTED]
            duty = paragraph(r for r in self.rulings if r not in adjusted)
            text = f"{paragraph(adjusted)} {duty}\n{self._allowed(self.touched.allowed)}".strip()
            marks += self._arrows(self.touched.turn)
        articles = most_exact(ruling.article for ruling in (self.point, *self.rulings))
        return Explanation(text, articles, self.posed.picture.with_marks(marks))

    @property
    def easy_form(self) -> EasyForm | None:
        # The answer has to be one of the player's own two pieces.
        is_own = all(self.game.turn.is_own(act.square) for act in self.hand)
        plain = self.point.reason in (Reason.MUST_MOVE, Reason.ROOK_BEFORE_KING)
        if not (len(self.hand) == 2 and is_own and plain):
            return None
        player = player_name(self.color)
        piece = self.game.turn.piece(min(move.from_square for move in self.touched.allowed))
        prompt = tr("{player} touched 1, then 2. Circle the piece that must move.", player=player)
        return EasyForm(self.posed.picture, prompt, tr("Move {piece}", piece=piece_on(piece)))


def _topic(name: str, hands: str, *reasons: Reason, motif: Motif = Motif.MIDDLEGAME) -> Topic:
    """One of `hands` is drawn, and has to lead to one of `reasons`.

    A hand is keys of `_pieces`, in the order of touching.
    """

    def find(game: Game, rng: Random) -> Question | None:
        pieces, hand = _pieces(game, rng), list[Touch | Adjust]()
        for role in rng.choice(hands.split(", ")).split():
            if not (squares := sorted(pieces[role] - {act.square for act in hand})):
                return None
            is_adjusted = Reason.ADJUSTED in reasons and not hand
            hand.append((Adjust if is_adjusted else Touch)(rng.choice(squares)))
        question = TouchQuestion(tuple(hand), game=game)
        if question.point.reason not in reasons or _hides_a_lost_right(question):
            return None
        # Nobody should be marked on a reading, but for the one that 4.4.3 cannot do without.
        is_settled_law = all(ruling.reading in (0, 1) for ruling in question.rulings)
        # A duty that leaves every legal move open would have two right answers.
        is_plain = question.is_free != question.touched.turn.is_bound
        return question if is_settled_law and is_plain else None

    return Topic(name, TouchQuestion, motif, find, "touch-move")


def _hides_a_lost_right(question: TouchQuestion) -> bool:
    """Only the last move is told, so a king and a rook at home have to be what they seem."""
    turn = question.game.turn
    rights = chess.SquareSet(turn.board.clean_castling_rights())
    return question.touches_king and any(rook not in rights for rook, _ in home_rooks(turn))


def _pieces(game: Game, rng: Random) -> dict[str, set[chess.Square]]:
    turn, board, captures = game.turn, game.turn.board, moves_of_kind("capture", game)
    one = rng.sample(captures, 1) if captures else []
    return {
        # An "own" piece can move and a "stuck" one cannot. An "enemy" can be taken, unless "safe".
        "own": {move.from_square for move in turn.legal} - {turn.king},
        "stuck": {move.from_square for move in moves_of_kind("immovable", game)},
        "enemy": {move.to_square for move in captures},
        "safe": {move.to_square for move in moves_of_kind("uncapturable", game)},
        # The two pieces of one capture.
        "taker": {move.from_square for move in one},
        "victim": {move.to_square for move in one},
        "en-passant-pawn": {laws.victim_of(board, move) or 0 for move in board.generate_legal_ep()},
        "king": {turn.king},
        "rook": {rook for rook, _ in home_rooks(turn)},
        "castling-rook": {laws.rook_of(board, move) for move in board.generate_castling_moves()},
    }


# A hand that is listed twice is drawn twice as often.
TOPICS = (
    _topic("adjusted", "own own, castling-rook king, enemy own", Reason.ADJUSTED),
    _topic("own-piece", "own, own own", Reason.MUST_MOVE),
    _topic("first-cannot-move", "stuck own", Reason.MUST_MOVE),
    _topic("enemy-piece", "enemy, enemy enemy, safe enemy", Reason.MUST_CAPTURE),
    _topic("touched-en-passant", "en-passant-pawn", Reason.MUST_CAPTURE, motif=Motif.EN_PASSANT),
    _topic("both-colours", "taker victim, victim taker", Reason.MUST_CAPTURE_WITH),
    _topic("own-first", "own enemy, own enemy, safe own", Reason.MUST_MOVE_FIRST),
    _topic("enemy-first", "enemy own, enemy own, stuck enemy", Reason.MUST_CAPTURE_FIRST),
    _topic("king-then-rook", "king castling-rook", Reason.MUST_CASTLE),
    _topic("rook-then-king", "castling-rook king", Reason.ROOK_BEFORE_KING),
    _topic("illegal-castling", "king rook", Reason.MUST_MOVE_KING, motif=Motif.OPEN_FILES),
    _topic("king-has-no-move", "king rook", Reason.KING_HAS_NO_MOVE, motif=Motif.CRAMPED),
    _topic("nothing-binds", "stuck, safe, stuck safe", Reason.CANNOT_MOVE, Reason.CANNOT_CAPTURE),
)
