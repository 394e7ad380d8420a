"""Playing acts with no window: written out, or at random."""

import random

import chess

from touchmove.files.times import parse_time_control
from touchmove.laws import Game, Regulations, acts, acts_of, rule

CASTLES = "r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R w KQkq - 0 1"


class Played:
    """A game after some acts, with the rulings on the last act and on all of them."""

    def __init__(
        self, hand, fen=chess.STARTING_FEN, *, clock=None, tournament=True, chess960=False, **rules
    ):
        control = parse_time_control(clock) if clock else None
        self.game = Game.start(chess.Board(fen, chess960=chess960), Regulations(**rules), control)
        self.last, self.rulings = (), []
        for word in hand.split():
            self.game, self.last = rule(self.game, acts.parse_act(word), tournament=tournament)
            self.rulings += self.last
        self.allowed = " ".join(sorted(move.uci() for move in self.game.allowed))
        self.reasons = [ruling.reason for ruling in self.last]
        self.result, self.board = self.game.result, self.game.turn.board
        self.seconds = self.game.clock.remaining[::-1] if clock else None


def random_board(rng: random.Random):
    """A valid position in which castling, en passant and promotion are common."""
    while True:
        chess960 = rng.random() < 0.4
        board = chess.Board.from_chess960_pos(rng.randrange(960)) if chess960 else chess.Board()
        keep = rng.choice([0.1, 0.3, 0.7])
        for square in chess.SquareSet(board.occupied & ~board.kings & ~board.rooks):
            if rng.random() > keep:
                board.remove_piece_at(square)
        for square in rng.sample(range(8, 56), rng.randrange(9)):
            board.set_piece_at(square, chess.Piece.from_symbol(rng.choice("PPPNBQpppnbq")))
        board.turn = rng.random() < 0.5
        board.halfmove_clock = rng.choice([0, 0, 0, 99, 148])
        if not board.is_valid():
            continue
        jumps = [m for m in board.legal_moves if abs(m.to_square - m.from_square) == 16]
        if jumps and rng.random() < 0.5:
            board.push(rng.choice(jumps))
        return board


def nearly_locked(rng: random.Random):
    """A wall of pawns, often with a flaw, and a few pieces. It may be invalid."""
    board, rank = chess.Board.empty(), rng.randrange(2, 5)
    for file in range(rng.randrange(2), 8, rng.choice([1, 2, 2])):
        square = chess.square(file, rank + (file % 2 if rng.random() < 0.5 else 0))
        board.set_piece_at(square - 8 * (rng.random() < 0.1), chess.Piece.from_symbol("P"))
        board.set_piece_at(square + 8, chess.Piece.from_symbol("p"))
    for symbol in "Kk" + "".join(rng.choices("BBbbPpNr", k=rng.randrange(3))):
        home = range(24) if symbol.isupper() == (rng.random() < 0.9) else range(40, 64)
        board.set_piece_at(rng.choice(home), chess.Piece.from_symbol(symbol))
    board.turn = rng.random() < 0.5
    return board


def random_acts(rng: random.Random, game):
    """One act, or all or part of a legal move."""
    turn, roll = game.turn, rng.random()
    board = turn.board
    castlers = list(chess.SquareSet((board.kings | board.rooks) & board.occupied_co[turn.color]))
    pool = rng.choice([castlers, list(board.piece_map()), list(turn.touches) or castlers])
    piece = rng.choice(pool)
    moves = sorted(rng.choice([turn.legal, turn.allowed, turn.allowed]), key=chess.Move.uci)
    rare = [m for m in moves if m.promotion or board.is_castling(m) or board.is_en_passant(m)]
    move = rng.choice(rng.choice([rare or moves, moves]))
    if roll < 0.25:
        return [acts.Touch(piece)]
    if roll < 0.5:
        if move.promotion and rng.random() < 0.5:
            both = [acts.NewPiece(move.to_square, move.promotion), acts.Put(move.from_square, None)]
            return both[: rng.choice([1, 2, 2])]
        return acts_of(board, move)[: rng.choice([1, 3, 3])]
    if roll < 0.55:
        return [acts.Put(move.from_square, move.to_square)]
    if roll < 0.7:
        rank = piece - piece % 8
        target = rng.choice([None, piece, rng.randrange(64), rank + rng.randrange(8), rank + 6])
        promotion = chess.QUEEN if target is not None and rng.random() < 0.1 else None
        return [acts.Put(piece, target, promotion)]
    if roll < 0.84:
        return [rng.choice([acts.PressClock(), acts.PressClock(), acts.ForgetClock()])]
    if roll < 0.843:
        return [acts.Resign()]
    others = [acts.Adjust(piece), acts.Retract(), acts.TwoHands(), acts.Wait(rng.randrange(90))]
    others += [acts.ClaimTouch(), acts.ClaimTouch(), acts.ClaimDraw(), acts.ClaimDraw(move)]
    others += [acts.OfferDraw(rng.random() < 0.5), acts.AcceptDraw(), acts.DeclineDraw()]
    return [rng.choice(others)]


def random_steps(seed, *, tournament, length=40):
    """Yields the game before an act, the act, the game after it and the rulings."""
    rng = random.Random(seed)
    control = rng.choice([None, "3+2", "15d5", "2/60,30+30"])
    rules = Regulations(rook_first=rng.random() < 0.25, illegal_moves_to_lose=rng.choice([2, 9]))
    game = Game.start(random_board(rng), rules, control and parse_time_control(control))
    yield from _play_at_random(game, rng, random_acts, length, tournament=tournament)


def random_hall_acts(rng: random.Random, game):
    """Mostly whole turns, many of them illegal, and now and then anything else in the hall."""
    turn, roll = game.turn, rng.random()
    own = sorted(origin for origin in turn.table if turn.is_own(origin))
    piece, side = rng.choice(own or [0]), rng.choice(chess.COLOR_NAMES)
    if roll < 0.25:
        return [*acts_of(turn.board, rng.choice(sorted(turn.allowed, key=str))), acts.PressClock()]
    if roll < 0.45 and own:
        careless = sorted(set(turn.board.pseudo_legal_moves) - turn.legal, key=str)
        pushes = [move for move in sorted(turn.legal, key=str) if move.promotion]
        move = rng.choice([*careless, *pushes, chess.Move(piece, rng.randrange(64))])
        return [acts.Put(move.from_square, move.to_square), acts.PressClock()]
    if roll < 0.75 or not own:
        return random_acts(rng, game)
    square, target = chess.square_name(piece), chess.square_name(piece ^ rng.randrange(1, 64))
    common = f"""arbiter:leave arbiter:leave arbiter:leave arbiter:come claim:illegal claim:illegal
        claim:flag claim:displaced clock:{side} clock:{side} knock:{square}-{target} wait:100"""
    rare = f"""claim:board claim:clock claim:clock-fault claim:quickplay claim:increment agree:undo
        arbiter:agree arbiter:reject arbiter:postpone arbiter:warn:{side} arbiter:add:{side}:60
        arbiter:set:{side}:100 clock:other-hand adjust:{square}:{side} knock:{square} wave-away
        knock:{square}-{target}:{side} pause:{side} {target[0]}{8 if turn.color else 1}=Q
        pause pause:no-reason resume score:ahead score:behind:{side}:{rng.randrange(6)} sign:1-0
        late:{side}:0 late:{side}:9:excused"""
    last = f"claim:setup claim:colours late:{side}:9 arbiter:forfeit:{side} arbiter:draw"
    [words] = rng.choices([common, rare, last], [20, 14, 1])
    return [acts.parse_act(rng.choice(words.split()))]


def random_hall_steps(seed, length=50):
    """As `random_steps`, in a tournament game that begins with nobody watching."""
    rng = random.Random(seed)
    control = rng.choice([None, "3+2", "5", "15", "15", "60", "2/60+0,3+30"])
    regulations = Regulations(
        illegal_moves_to_lose=rng.choice([2, 9]),
        supervised=rng.random() < 0.2,
        quickplay=True,
        no_draw_before=rng.choice([0, 30]),
    )
    control = control and parse_time_control(control)
    game = Game.start(random_board(rng), regulations, control, watched=False)
    yield from _play_at_random(game, rng, random_hall_acts, length, tournament=True)


def _play_at_random(game, rng, choose_acts, length, *, tournament):
    for _ in range(length):
        if game.outcome:
            return
        for act in choose_acts(rng, game):
            after, rulings = rule(game, act, tournament=tournament)
            yield game, act, after, rulings
            game = after
            if game.outcome:
                return
