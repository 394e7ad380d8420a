"""The mobility test works on bitboards. Here its method is said with plain sets of squares."""

import random
from functools import cache
from itertools import product

import chess
import pytest
from chess import BISHOP, KING, PAWN, QUEEN, ROOK

from hands import nearly_locked
from touchmove.laws.mating.net import attacks, mating_squares
from touchmove.laws.mating.reach import Roamer, _allow_castling, reaches, steps

BLOCKED = [
    "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3",
    "8/5k2/4p1p1/1pBpP1P1/1P1Pb3/4K3/8/8",
    "k1b5/1p1p4/1P1P4/8/8/B1B5/1B6/K7",
    "k1b5/1p1p4/1P1P4/8/8/8/8/K7",
    "8/8/7p/5p1P/3b1p1K/5Pp1/6P1/5kb1",
    "8/8/7p/5p1P/5p1K/5Pp1/6P1/5k2",
    "4k3/8/8/8/8/p1p1p1p1/P1PpP1P1/3B1KRB",
    "k7/Pp6/1P6/8/8/8/8/7K",
    "1k6/p1p1p1p1/P1P1P1P1/p1p1p1p1/8/8/P1P1P1P1/4K3",
]


def squares(mask):
    assert 0 <= mask <= chess.BB_ALL
    return set(chess.scan_forward(mask))


@cache
def seen_from(kind, color, square, occupied=chess.BB_ALL):
    """On a full board, a piece sees one step."""
    board = chess.BaseBoard.empty()
    board.set_piece_at(square, chess.Piece(kind, color))
    board.occupied |= occupied
    return frozenset(board.attacks(square))


def beside(piece, origins):
    return {to for square in origins for to in seen_from(piece.kind, piece.color, square)}


def around(square):
    return {square, *seen_from(KING, chess.WHITE, square)}


def home(piece):
    return chess.lsb(piece.home)


def stays(piece):
    return squares(piece.reach) == {home(piece)}


def fixed(pieces):
    return [piece for piece in pieces if stays(piece) and not piece.is_capturable]


def guarded(pieces, color):
    return {to for p in fixed(pieces) if p.color == color for to in beside(p, [home(p)])}


def barred(pieces, piece):
    walls = {home(p) for p in fixed(pieces) if p.color == piece.color or p.kind == KING}
    return walls | guarded(pieces, not piece.color) if piece.kind == KING else walls


def king_of(pieces, color):
    return next(piece for piece in pieces if (piece.kind, piece.color) == (KING, color))


def has_only_king_moves(pieces, color):
    return all(stays(piece) for piece in pieces if piece.color == color and piece.kind != KING)


def flood(piece, onward):
    found, new = set(), {home(piece)}
    while new:
        found |= new
        new = onward(new) - found
    return found


@pytest.fixture(scope="module")
def positions():
    rng, found = random.Random(7), []
    while len(found) < 260:
        board = nearly_locked(rng)
        if rng.random() < 0.7:
            board = chess.Board(f"{rng.choice(BLOCKED)} w")
            for symbol in rng.choices("BBbbPPppNnRrQq", k=rng.randrange(3)):
                board.set_piece_at(rng.randrange(64), chess.Piece.from_symbol(symbol))
        board = board.transform(chess.flip_horizontal) if rng.random() < 0.5 else board
        board = board.mirror() if rng.random() < 0.5 else board
        if board.is_valid() and (pieces := reaches(board)):
            found.append((board.fen(), pieces))
    return found


@pytest.mark.parametrize(("kind", "color"), list(product(chess.PIECE_TYPES, chess.COLORS)))
def test_steps_and_attacks_are_those_of_python_chess(kind, color):
    rng = random.Random(kind)
    for square, mask in enumerate(chess.BB_SQUARES):
        assert squares(steps(kind, color, mask)) == seen_from(kind, color, square)
        for occupied in 0, rng.getrandbits(64):
            found = attacks(kind, color, square, occupied)
            assert squares(found) == seen_from(kind, color, square, occupied)
        many = rng.getrandbits(64) & rng.getrandbits(64)
        assert squares(steps(kind, color, many)) == beside(
            Roamer(kind, color, 0, 0, 0), squares(many)
        )


@pytest.mark.parametrize(("placement", "is_mirrored"), list(product(BLOCKED, [False, True])))
def test_in_a_blocked_position_no_pawn_promotes(placement, is_mirrored):
    board = chess.Board(f"{placement} w")
    board = board.mirror() if is_mirrored else board
    assert {home(p): chess.Piece(p.kind, p.color) for p in reaches(board)} == board.piece_map()


@pytest.mark.parametrize(
    "placement",
    [
        pytest.param("7k/8/8/8/8/8/P7/K7", id="a clear path"),
        pytest.param("7k/8/8/p7/P7/8/8/K7", id="a king takes the blocker"),
        pytest.param("4k3/8/8/p1p1p1p1/P1P1P1P1/8/7P/4K3", id="a pawn takes"),
        pytest.param("4k3/8/P7/p1p1p1p1/P1P1P1P1/8/8/4K3", id="already past"),
    ],
)
def test_the_test_gives_up_if_a_pawn_might_promote(placement):
    board = chess.Board(f"{placement} w")
    assert (reaches(board), reaches(board.mirror())) == (None, None)


def test_a_piece_goes_wherever_no_fixed_friend_or_guard_bars_it(positions):
    for fen, pieces in positions:
        for piece in (piece for piece in pieces if piece.kind != PAWN):
            closed = barred(pieces, piece) | squares(piece.last_stops)
            expected = flood(piece, lambda new: beside(piece, new) - closed)  # noqa: B023
            assert squares(piece.reach) == expected, fen


def pawn_reach(pieces, pawn):
    def is_on_file(piece):
        return {chess.square_file(s) for s in squares(piece.reach)} == {home(pawn) % 8}

    ahead = 8 if pawn.color else -8
    closed = {home(piece) for piece in fixed(pieces)}
    for other in pieces:
        is_in_front = (home(other) - home(pawn)) * ahead > 0
        if other.kind == PAWN and is_in_front and not other.is_capturable:
            furthest = max(squares(other.reach), key=lambda square: square * ahead)
            if is_on_file(pawn) and is_on_file(other):
                closed.add(furthest if other.color == pawn.color else home(other))
    enemies = (p for p in pieces if p.color != pawn.color and p.kind != KING)
    prey = {square for enemy in enemies for square in squares(enemy.reach)}
    return flood(pawn, lambda new: ({s + ahead for s in new} - closed) | (beside(pawn, new) & prey))


def test_a_pawn_goes_up_its_file_to_the_next_pawn_and_takes_what_can_come(positions):
    for fen, pieces in positions:
        for pawn in (piece for piece in pieces if piece.kind == PAWN):
            assert squares(pawn.reach) == pawn_reach(pieces, pawn), fen


def test_a_piece_can_be_taken_where_an_enemy_can_come(positions):
    for fen, pieces in positions:
        takes = {chess.WHITE: set(), chess.BLACK: set()}
        for piece in pieces:
            reach = squares(piece.reach)
            takes[piece.color] |= beside(piece, reach) if piece.kind == PAWN else reach
        for piece in pieces:
            is_met = bool(squares(piece.reach) & takes[not piece.color])
            assert piece.is_capturable == (is_met and piece.kind != KING), fen


def test_a_king_stops_short_of_a_capture_only_if_that_stalemates(positions):
    stops = 0
    for fen, pieces in positions:
        for color in chess.COLORS:
            king, victim = king_of(pieces, color), king_of(pieces, not color)
            for stop in squares(king.last_stops):
                stops += 1
                standing = {*map(home, fixed(pieces)), *barred(pieces, king)}
                assert beside(king, [home(king)]) - standing, "It would have to take."
                assert stop in beside(king, squares(king.reach)) - barred(pieces, king), fen
                assert stop in map(home, fixed(pieces)) and has_only_king_moves(pieces, not color)
                flights = beside(victim, squares(victim.reach) - around(stop))
                assert flights <= around(stop) | barred(pieces, victim), fen
    assert stops > 10


@pytest.mark.parametrize("is_mirrored", [False, True])
def test_taking_the_bishop_would_stalemate(is_mirrored):
    """Black's king has only a8 and b8, and nothing else can move."""
    board = chess.Board("k1b5/1p1p4/1P1P4/8/8/8/8/K7 w")
    pieces = reaches(board.mirror() if is_mirrored else board)
    king = king_of(pieces, not is_mirrored)
    assert squares(king.last_stops) == {chess.C1 if is_mirrored else chess.C8}


@pytest.mark.parametrize("is_mirrored", [False, True])
def test_chess960_castling_frees_its_king_and_its_rook_and_no_other_piece(is_mirrored):
    board = chess.Board("1r1k3r/8/8/8/8/8/8/NR2K1R1 w Gb", chess960=True)
    board, flip = (board.mirror(), 56) if is_mirrored else (board, 0)
    pieces = [
        Roamer(p.piece_type, p.color, 1 << s, 1 << s, 0) for s, p in board.piece_map().items()
    ]
    _allow_castling(board, pieces)
    freed = (sorted(square ^ flip for square in squares(p.reach)) for p in pieces if not stays(p))
    names = {" ".join(map(chess.square_name, reach)) for reach in freed}
    assert names == {"c1 e1 g1", "d1 f1 g1", "c8 d8 g8", "b8 d8 f8"}


def king_posts(pieces, winner, square, walls):
    """Where the winner's king may stand while the other is mated on this square."""
    king, loser = king_of(pieces, winner), king_of(pieces, not winner)
    posts = (squares(king.reach) | squares(king.last_stops)) - around(square)
    if not has_only_king_moves(pieces, not winner):
        return posts
    origins = (around(square) - {square}) & squares(loser.reach)
    possible = {
        post for post in posts for origin in origins if post not in around(origin) - {origin}
    }
    for piece in pieces:
        if (
            piece.color == winner
            and piece.kind in (BISHOP, ROOK, QUEEN)
            and piece not in fixed(pieces)
        ):
            line = seen_from(piece.kind, winner, square, walls) - around(square)
            possible |= beside(king, line & squares(piece.reach) & squares(king.reach))
            possible |= squares(chess.BB_BACKRANKS) if piece.kind == ROOK else set()
    return posts & possible


def nets(pieces, winner):
    """The squares on which each piece can be given one post, so that the king is mated."""
    standing = fixed(pieces)
    walls = int(chess.SquareSet(map(home, standing)))
    movers = [piece for piece in pieces if piece.kind != KING and piece not in standing]
    room = squares(king_of(pieces, not winner).reach) - guarded(pieces, winner)
    checks = {s for p in movers if p.color == winner for s in beside(p, squares(p.reach))}
    for square in sorted(room & checks):
        needed = frozenset(around(square) & room)
        left = {needed - around(post) for post in king_posts(pieces, winner, square, walls)}
        for piece in movers:
            covers = [{post} - {square} for post in squares(piece.reach)]
            if piece.color == winner:
                covers = [seen_from(piece.kind, winner, s, walls) for s in squares(piece.reach)]
            left = {rest - cover for rest in left for cover in covers}
        if frozenset() in left:
            yield square


def penned(rng):
    """A few pieces in and about one corner, each with a reach that is made up."""
    near = [
        square ^ flip
        for flip in [rng.choice([0, 7, 56, 63])]
        for square in range(40)
        if square % 8 < 5
    ]

    def some(pool, most):
        return int(chess.SquareSet(rng.sample(pool, rng.randint(1, most))))

    pieces, homes = [], rng.sample(near, 8)
    kinds = rng.choices(chess.PIECE_TYPES[:5], k=rng.randrange(1, 7))
    for index, kind in enumerate([KING, KING, *kinds]):
        color = index == 0 or (index > 1 and rng.random() < 0.6)
        start = chess.BB_SQUARES[homes[index]]
        piece = Roamer(kind, color, start, start, 0, kind != KING and rng.random() < 0.2)
        if kind == KING or rng.random() < 0.6:
            piece.reach |= some(near, 12 if index == 1 else 4)
        piece.last_stops = some(near, 2) if index == 0 else 0
        pieces.append(piece)
    return pieces


@pytest.mark.parametrize("seed", range(3))
def test_a_mating_net_needs_a_check_and_a_piece_for_every_flight(seed):
    rng, found = random.Random(seed), 0
    for pieces in (penned(rng) for _ in range(250)):
        for winner in chess.COLORS:
            expected = list(nets(pieces, winner))
            assert list(mating_squares(pieces, winner)) == expected, pieces
            found += bool(expected)
    assert 50 < found < 400
