"""The cases that each drill covers, and how to find one in a position."""

from collections.abc import Callable, Collection, Iterator
from random import Random

import chess
from msgspec import Struct

from touchmove.laws import (
    Cause,
    Game,
    Reason,
    Turn,
    Wing,
    bars_for_now,
    castling_move,
    victim_of,
    wing_towards,
)
from touchmove.laws.acts import Adjust, Touch
from touchmove.teach.drills.good_sense import sensible_move
from touchmove.teach.drills.incidents import endings, illegal_moves, touches
from touchmove.teach.drills.kinds import Drill
from touchmove.teach.drills.positions import Wish
from touchmove.teach.drills.questions import (
    CastlingQuestion,
    MoveQuestion,
    MoveTask,
    Question,
    ScoreQuestion,
    TouchQuestion,
)
from touchmove.wording.review import Habit

Finder = Callable[[Game, str, str, Random], Question | None]
_Fits = Callable[[chess.Board, chess.Move], object]


class Topic(Struct, frozen=True):
    # Stored in the progress file, so it never changes.
    name: str
    drill: Drill
    wish: Wish
    finder: Finder

    def find(self, game: Game, source: str, rng: Random) -> Question | None:
        return None if game.outcome else self.finder(game, self.name, source, rng)


def _castling(name: str, wish: Wish, fits: Callable[[CastlingQuestion], object]) -> Topic:
    def find(game: Game, topic: str, source: str, rng: Random) -> Question | None:
        turn = game.turn
        rooks = _home_rooks(turn)
        for rook, wing in rng.sample(rooks, len(rooks)):
            question = CastlingQuestion(game, topic, source, wing)
            causes = {bar.cause for bar in bars_for_now(turn.board, turn.color, rook)}
            # With two causes, two of the choices would be right.
            if fits(question) and causes <= {question.bar and question.bar.cause}:
                return question
        return None

    return Topic(name, Drill.CASTLING, wish, find)


def _barred(name: str, wish: Wish, cause: Cause) -> Topic:
    return _castling(name, wish, lambda question: question.bar and question.bar.cause is cause)


def _touch(name: str, patterns: str, *reasons: Reason, wish: Wish = Wish.MIDDLEGAME) -> Topic:
    """Each letter of a pattern is a key of `_pieces`; a capital adjusts that piece."""

    def find(game: Game, topic: str, source: str, rng: Random) -> Question | None:
        pieces, hand = _pieces(game.turn, rng), list[Touch | Adjust]()
        for letter in rng.choice(patterns.split()):
            used = [act.square for act in hand]
            if not (squares := [s for s in pieces[letter.lower()] if s not in used]):
                return None
            hand.append((Adjust if letter.isupper() else Touch)(rng.choice(squares)))
        question = TouchQuestion(game, topic, source, tuple(hand))
        if question.point.reason not in reasons or _hides_a_lost_right(question):
            return None
        # Nobody should be marked on a reading, but for the one that 4.4.3 cannot do without.
        is_settled_law = all(ruling.reading in (0, 1) for ruling in question.rulings)
        # A duty that leaves every legal move open would have two right answers.
        is_plain = question.is_free != question.touched.turn.obligation.is_binding
        return question if is_settled_law and is_plain else None

    return Topic(name, Drill.TOUCH, wish, find)


def _move(name: str, wish: Wish, fits: _Fits, task: MoveTask = MoveTask.NAMED) -> Topic:
    def find(game: Game, topic: str, source: str, rng: Random) -> Question | None:
        board = game.turn.board
        moves = [move for move in board.legal_moves if fits(board, move)]
        if not (moves and game.plies):
            return None
        move = rng.choice(moves) if moves[0].promotion else sensible_move(board, rng, moves)
        # A move that ends the game needs no clock.
        if move is None or game.after(move).outcome:
            return None
        return MoveQuestion(game, topic, source, move, task)

    return Topic(name, Drill.MOVE, wish, find)


def _score(name: str, wish: Wish, fits: _Fits) -> Topic:
    def find(game: Game, topic: str, source: str, rng: Random) -> Question | None:
        board = game.turn.board
        move = sensible_move(board, rng, (m for m in board.legal_moves if fits(board, m)))
        if move is None:
            return None
        right = board.san(move).rstrip("+#")
        slips = sorted(slip for slip in _slips(right) if not _may_mean(board, slip, move))
        # The shortest is always offered: it leaves out which of two pieces moved.
        rng.shuffle(slips)
        spellings = sorted([right, *sorted(slips, key=len)[:3]])
        return ScoreQuestion(game, topic, source, move, tuple(spellings))

    return Topic(name, Drill.SCORE, wish, find)


def _slips(san: str) -> set[str]:
    """The square read from the other side, or off by one; the wrong letter; a missing one."""
    if san.startswith("O"):
        return {"O-O", "O-O-O", "K-R", "R-K"}
    head, square = san[:-2], chess.parse_square(san[-2:])
    others = [square ^ flip for flip in (1, 7, 8, 56)]
    slips = {head + chess.square_name(other) for other in others}
    if head[:1].isupper():
        slips |= {"K" + san[1:], san[0] + san[-2:]}
    return slips


def _may_mean(board: chess.Board, text: str, move: chess.Move) -> bool:
    try:
        return board.parse_san(text) == move
    except ValueError:
        return False


def _has_a_twin(board: chess.Board, move: chess.Move) -> bool:
    """Whether another piece of its kind could go to the same square."""
    kind = board.piece_type_at(move.from_square) or chess.PAWN
    rivals = board.generate_legal_moves(board.pieces_mask(kind, board.turn), 1 << move.to_square)
    return kind != chess.PAWN and len(list(rivals)) > 1


def _is_plain(board: chess.Board, move: chess.Move) -> bool:
    return not (board.is_zeroing(move) or board.is_castling(move))


def _is_the_only_capture(board: chess.Board, move: chess.Move) -> bool:
    takers = board.generate_legal_moves(to_mask=chess.BB_SQUARES[move.to_square])
    return _is_plain_capture(board, move) and len(list(takers)) == 1


def _home_rooks(turn: Turn) -> list[tuple[chess.Square, Wing]]:
    king = turn.board.king(turn.color)
    assert king is not None
    return [(rook, wing_towards(king, rook)) for rook in turn.homes if turn.is_home_rook(rook)]


def _hides_a_lost_right(question: TouchQuestion) -> bool:
    """Only the last move is told, so a king and a rook at home have to be what they seem."""
    turn = question.game.turn
    rights = chess.SquareSet(turn.board.clean_castling_rights())
    touches_king = any(act.square == turn.board.king(turn.color) for act in question.hand)
    return touches_king and any(rook not in rights for rook, _ in _home_rooks(turn))


def _pieces(turn: Turn, rng: Random) -> dict[str, list[chess.Square]]:
    board = turn.board
    moves = sorted(turn.legal, key=chess.Move.uci)
    takes = [(m.from_square, v) for m in moves if (v := victim_of(board, m)) is not None]
    take = [rng.choice(takes)] if takes else []
    own = chess.SquareSet(board.occupied_co[turn.color] & ~board.kings)
    enemy = chess.SquareSet(board.occupied_co[not turn.color] & ~board.kings)
    movable, capturable = {m.from_square for m in moves}, {victim for _, victim in takes}
    rooks = _home_rooks(turn)
    return {
        "m": [square for square in own if square in movable],
        "i": [square for square in own if square not in movable],
        "c": [square for square in enemy if square in capturable],
        "u": [square for square in enemy if square not in capturable],
        # A taker and its victim, and a pawn that can be taken en passant.
        "t": [taker for taker, _ in take],
        "v": [victim for _, victim in take],
        "e": list(_en_passant_victims(board)),
        # The king, a rook at home, and one with which castling is legal.
        "k": list(board.pieces(chess.KING, turn.color)),
        "r": [rook for rook, _ in rooks],
        "l": [rook for rook, wing in rooks if castling_move(board, wing)],
    }


def _en_passant_victims(board: chess.Board) -> Iterator[chess.Square]:
    for move in board.generate_legal_ep():
        if (victim := victim_of(board, move)) is not None:
            yield victim


def _other_rook_moved(question: CastlingQuestion) -> bool:
    losses = question.game.turn.losses.items()
    moved = any(color == question.color and b.cause is Cause.ROOK_MOVED for (color, _), b in losses)
    return moved and not question.bar


def _is_castling(board: chess.Board, move: chess.Move) -> bool:
    return board.is_castling(move) and not board.chess960


def _is_plain_capture(board: chess.Board, move: chess.Move) -> bool:
    return victim_of(board, move) == move.to_square and not move.promotion


TOPICS = (
    _castling("may-castle", Wish.MIDDLEGAME, lambda q: not q.rulings),
    _castling("rook-attacked", Wish.OPEN_FILES, lambda q: q.rulings and not q.bar),
    _castling("was-in-check", Wish.EARLIER_CHECK, lambda q: not q.bar and q.was_in_check),
    _castling("other-rook-moved", Wish.ROOK_TRIP, _other_rook_moved),
    _barred("king-moved", Wish.KING_TRIP, Cause.KING_MOVED),
    _barred("rook-moved", Wish.ROOK_TRIP, Cause.ROOK_MOVED),
    _barred("in-check", Wish.CHECK, Cause.IN_CHECK),
    _barred("blocked", Wish.CRAMPED, Cause.BLOCKED),
    _barred("crosses-attack", Wish.OPEN_FILES, Cause.CROSSES_ATTACK),
    _barred("lands-in-check", Wish.OPEN_FILES, Cause.LANDS_IN_CHECK),
    _touch("adjusted", "Mm Lk Cm", Reason.ADJUSTED),
    _touch("own-piece", "m mm", Reason.MUST_MOVE),
    _touch("first-cannot-move", "im", Reason.MUST_MOVE),
    _touch("enemy-piece", "c cc uc", Reason.MUST_CAPTURE),
    _touch("touched-en-passant", "e", Reason.MUST_CAPTURE, wish=Wish.EN_PASSANT),
    _touch("both-colours", "tv vt", Reason.MUST_CAPTURE_WITH),
    _touch("own-first", "mc mc um", Reason.MUST_MOVE_FIRST),
    _touch("enemy-first", "cm cm ic", Reason.MUST_CAPTURE_FIRST),
    _touch("king-then-rook", "kl", Reason.MUST_CASTLE),
    _touch("rook-then-king", "lk", Reason.ROOK_BEFORE_KING),
    _touch("illegal-castling", "kr", Reason.MUST_MOVE_KING, wish=Wish.OPEN_FILES),
    _touch("king-has-no-move", "kr", Reason.KING_HAS_NO_MOVE, wish=Wish.CRAMPED),
    _touch("nothing-binds", "i u iu", Reason.CANNOT_MOVE, Reason.CANNOT_CAPTURE),
    _move("plain-move", Wish.OPENING, _is_plain),
    _move("capture", Wish.OPENING, _is_plain_capture),
    _move(
        "castle-short", Wish.MIDDLEGAME, lambda b, m: _is_castling(b, m) and m.to_square % 8 == 6
    ),
    _move("castle-long", Wish.MIDDLEGAME, lambda b, m: _is_castling(b, m) and m.to_square % 8 == 2),
    _move("en-passant", Wish.EN_PASSANT, chess.Board.is_en_passant),
    _move("promotion", Wish.PROMOTION, lambda _, move: move.promotion),
    _move("castle-chess960", Wish.CHESS960, lambda b, m: b.chess960 and b.is_castling(m)),
    _move("wait-for-your-turn", Wish.OPENING, _is_plain, MoveTask.AFTER_WAITING),
    _move("wait-to-capture", Wish.OPENING, _is_plain_capture, MoveTask.AFTER_WAITING),
    _move("find-the-capture", Wish.OPENING, _is_the_only_capture, MoveTask.CAPTURE),
    _move("answer-the-check", Wish.CHECK, lambda board, _: board.is_check(), MoveTask.ANY_LEGAL),
    _score("write-a-move", Wish.OPENING, _is_plain),
    _score("write-a-pawn-move", Wish.OPENING, lambda b, m: b.is_zeroing(m) and not m.promotion),
    _score("write-a-capture", Wish.OPENING, _is_plain_capture),
    _score("write-castling", Wish.MIDDLEGAME, _is_castling),
    _score("write-which-piece", Wish.OPENING, _has_a_twin),
    *(
        Topic(name, Drill.INCIDENT, plot.wish, plot.find)
        for name, plot in (touches.PLOTS | illegal_moves.PLOTS | endings.PLOTS).items()
    ),
)

# What to practise for each habit: whole kinds of question, and single topics by name.
_PRACTICE: dict[Habit, Collection[Drill | str]] = {
    Habit.KING_FIRST: (
        "castle-short",
        "castle-long",
        "castle-chess960",
        "king-then-rook",
        "rook-then-king",
    ),
    Habit.KING_ON_ROOK: ("castle-short", "castle-long"),
    Habit.TOUCH: (Drill.TOUCH,),
    Habit.PEEK: ("find-the-capture", "answer-the-check"),
    Habit.PREMOVE: ("wait-for-your-turn", "wait-to-capture"),
    Habit.LEGAL: (Drill.CASTLING, "answer-the-check", "en-passant", "promotion"),
    Habit.CLOCK: ("plain-move", "capture", "en-passant", "promotion"),
    Habit.CLAIMS: (
        "touches-own-piece",
        "adjusts",
        "claims-after-touching",
        "claims-after-replying",
        "claims-with-piece-in-hand",
        "claims-third-time",
        "claims-second-time",
        "accepts-an-offer",
        "accepts-too-late",
    ),
    Habit.SCORE: (Drill.SCORE,),
}


def topics_in(wanted: Collection[Drill | str], *, chess960: bool = False) -> list[Topic]:
    """Whole kinds of question, and single topics by name."""
    return [
        topic
        for topic in TOPICS
        if (topic.drill in wanted or topic.name in wanted)
        and (chess960 or topic.wish is not Wish.CHESS960)
    ]


def topics_for(habit: Habit, *, chess960: bool = False) -> list[Topic]:
    return topics_in(_PRACTICE[habit], chess960=chess960)


def habit_of(name: str) -> Habit:
    """The one for which an answer counts, when no habit is being drilled on its own."""
    habits = (h for h in Habit if any(t.name == name for t in topics_for(h, chess960=True)))
    return next(habits, Habit.CLAIMS)
