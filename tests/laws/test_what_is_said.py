"""Incidents with all that is ruled on their last act: each reason, and whom it is about.

Each is played twice, the second time with the colours changed.
"""

import re

import chess
import pytest

from hands import CASTLES, Played

START = chess.STARTING_FEN
AWAY = "arbiter:leave "
BARRED = "4k3/8/8/8/2b5/8/PPPP2PP/R3K2R w KQ - 0 1"
STUCK = "4k3/8/8/8/2b5/8/PPPP1PPP/RN1QK2R w KQ - 0 1"
CAPTURES = "4k3/7p/8/3p1p2/4P3/2N5/P7/4K1N1 w - - 0 1"
PASSANT = "4k3/7p/8/3pP3/8/8/P7/4K3 w - d6 0 2"
PAWN = "3r4/4P3/7k/8/8/8/P7/K7 w - - 0 30"
PAWNS = "3r4/2P1P3/7k/8/8/8/P7/K7 w - - 0 30"
PINNED = "8/K3P2r/7k/8/8/8/P7/8 w - - 0 30"
ROOKS = "8/8/3k4/8/8/2r5/4R3/4K3 w - - 0 70"
CHECKS = "4k3/7p/8/8/1b6/8/7P/4KB2 w - - 0 30"
SHUFFLED = "4k3/8/8/8/8/8/PPPPPPPP/RK5R w HA - 0 1"


def changed_sides(text):
    text = re.sub(
        r"(?<![a-z])([a-h][1-8])+",
        lambda m: m[0].translate(str.maketrans("12345678", "87654321")),
        text,
    )
    other = {"white": "black", "black": "white", "1-0": "0-1", "0-1": "1-0"}
    return re.sub("|".join(other), lambda found: other[found[0]], text)


@pytest.fixture(params=["as told", "colours changed"])
def told(request):
    """Checks the rulings. One that is about Black ends in a star, and `@` gives its square."""

    def check(hand, fen, expected, **more):
        first = request.param == "as told"
        board = chess.Board(fen, chess960=fen == SHUFFLED)
        if not first:
            hand, expected, board = changed_sides(hand), changed_sides(expected), board.mirror()
        played = Played(hand, board.fen(), chess960=board.chess960, **more)
        words = []
        for ruling, wanted in zip(played.last, [*expected.split(), *[""] * 9], strict=False):
            about = ruling.duty if ruling.reason in ("remedy", "breach") else ruling
            word = ruling.reason + ("" if ruling.color == first else "*")
            word += f">{ruling.duty.reason}" if ">" in wanted else ""
            word += f"@{chess.square_name(about.piece.square)}" if "@" in wanted else ""
            word += f"#{about.reading:d}" if "#" in wanted else ""
            word += f"={ruling.result}" if "=" in wanted else ""
            words.append(word + (f"§{ruling.article}" if "§" in wanted else ""))
        assert " ".join(words) == expected

    return check


@pytest.mark.parametrize(
    ("hand", "fen", "expected"),
    [
        ("adjust:e2", START, "adjusted@e2"),
        ("g1 adjust:e2", START, "adjusted>must-move remedy@g1"),
        ("g1 adjust:g1", START, "adjusted-too-late remedy@g1"),
        ("accident", START, "no-touch"),
        ("a1 g1 accident", START, "accident@g1 remedy>cannot-move"),
        ("a1 c1 g1 accident", START, "accident@g1 remedy>cannot-move@c1"),
        ("g1 g1 accident", START, "accident@g1 remedy>untouched"),
        ("g1 b1 g1 accident", START, "accident@g1 remedy>must-move@g1"),
        ("e7", START, "cannot-capture@e7"),
        ("e7 g1", START, "must-move-first@g1"),
        ("g1 e7", START, "earlier-touch@e7 must-move-first@g1"),
        ("d5", CAPTURES, "must-capture@d5"),
        ("d5 g1", CAPTURES, "earlier-touch@g1 must-capture-first@d5"),
        ("d5 f5 e4", CAPTURES, "must-capture-with@e4"),
        ("c3 e4 d5", CAPTURES, "must-capture-with@c3"),
        ("c3 f5 d5", CAPTURES, "earlier-touch@d5 must-move-first@c3"),
        ("g1 b1 g1", START, "must-move@g1"),
        ("claim:draw:e4d5 c3 d5", CAPTURES, "must-play-declared"),
        ("claim:draw:e4d5 e4 d5", CAPTURES, "must-play-declared"),
        ("e1 h1", CASTLES, "must-castle@h1#0"),
        ("e1 a2 h1", CASTLES, "must-castle@h1#0"),
        ("e1 h1 h1", CASTLES, "must-castle@h1#0"),
        ("e1 h1 a1", CASTLES, "earlier-touch@a1#3 must-castle@h1"),
        ("e1 h1 a2", CASTLES, "earlier-touch@a2#0 must-castle@h1"),
        ("e1 h1 a7 a1", CASTLES, "earlier-touch@a1#0 must-castle@h1"),
        ("a2 e1 h1", CASTLES, "earlier-touch@h1#2 must-move@a2"),
        ("h2 b2 e1 a1", CASTLES, "earlier-touch@a1#2 must-move@h2"),
        ("a2 h1", CASTLES, "earlier-touch@h1#0 must-move@a2"),
        ("a2 b2 h1", CASTLES, "earlier-touch@h1#0 must-move@a2"),
        ("a2 b2 e1", CASTLES, "earlier-touch@e1#0 must-move@a2"),
        ("a1 e1 h1", CASTLES, "earlier-touch@h1#0 must-move@a1"),
        ("h1", CASTLES, "must-move@h1 castling-forfeited#0"),
        ("h1 e1", CASTLES, "rook-before-king@h1#0 remedy>must-move@h1"),
        ("h1 e1 h1", CASTLES, "must-move@h1 castling-forfeited"),
        ("h1-f1 e1", CASTLES, "rook-move-stands@h1"),
        ("h1-f1 a2", CASTLES, "released@h1"),
        ("h1-f1 h2", CASTLES, "released@h1"),
        ("h1-f1 a1", CASTLES, "released@h1"),
        ("a2-a3 e1", CASTLES, "released@a2"),
        ("e1-g1 h1", CASTLES, "finish-castling@h1"),
        ("e1-g1 a1", CASTLES, "king-released@e1"),
        ("e1-g1 h2", CASTLES, "king-released@e1"),
        ("e1 h1", BARRED, "castling-barred§3.8.2.2 must-move-king@e1"),
        ("e1 a2 h1", BARRED, "castling-barred must-move-king@e1"),
        ("e1 h1 a1", BARRED, "must-castle@a1#3"),
        ("a2 e1 h1", BARRED, "earlier-touch@h1#2 must-move@a2"),
        ("e1 e8 h1", BARRED, "earlier-touch@h1 must-move-first@e1"),
        ("e1 h1", STUCK, "castling-barred king-has-no-move#1"),
        ("a1 e1 h1", STUCK, "castling-barred king-has-no-move#1"),
        ("e1 a1", STUCK, "castling-barred king-has-no-move#1"),
        ("e1 d1 h1", START, "cannot-move@h1"),
        ("e1 f1 h1", START, "cannot-move@h1"),
        ("e1 a1 h1", STUCK, "must-move@h1#4"),
        ("e1 e8 h1", STUCK, "must-move-first@h1#0"),
        ("e1-g1", STUCK, "illegal-castling castling-barred remedy>king-has-no-move#0"),
        ("h1", SHUFFLED, "must-move@h1 castling-forfeited#10"),
        ("a1", SHUFFLED, "rook-before-king@a1#10 cannot-move@a1"),
    ],
)
def test_a_touch(told, hand, fen, expected):
    told(hand, fen, expected)


@pytest.mark.parametrize(
    ("hand", "fen", "expected"),
    [
        ("h1", CASTLES, "move-or-castle@h1#0"),
        ("h1 e1", CASTLES, "earlier-touch@e1 move-or-castle@h1"),
        ("h1", BARRED, "must-move@h1 rook-moves-alone castling-barred"),
        ("h1", START, "cannot-move@h1"),
    ],
)
def test_a_touch_where_the_rook_may_go_first(told, hand, fen, expected):
    told(hand, fen, expected, rook_first=True)


@pytest.mark.parametrize(
    ("hand", "fen", "expected"),
    [
        ("g1-g1", START, "must-move@g1"),
        ("g1 g1-g1", START, "must-move@g1"),
        ("h1 h1-h1", CASTLES, "must-move@h1"),
        ("a1 c1 g1 b1-b1", START, "earlier-touch@b1 must-move@g1"),
        ("g1-f3 g1-f3", START, "move-made"),
        ("g1-f3 g1-h3", START, "breach>released@g1"),
        ("g1-f3 g1-g1", START, "breach>released@g1"),
        ("g1-f3 g1-off", START, "off-the-board@g1 remedy>released"),
        ("g1-g3 g1-g1", START, "put-back@g1 remedy>must-move@g1"),
        ("g1-e2", START, "own-piece@g1 remedy>must-move@g1"),
        ("g8-e7", START, "not-your-piece@g8 remedy>cannot-capture"),
        ("g8-e2", START, "not-your-piece@g8 remedy>cannot-capture"),
        ("g8-f6", START, "not-your-piece@g8 remedy>cannot-capture"),
        ("g1-f3=Q", START, "wrong-promotion remedy>must-move"),
        ("e2-e5=Q", START, "wrong-way§3.7 remedy>must-move"),
        ("g1-g8=Q", START, "wrong-way§3.6 remedy>must-move-first"),
        ("two-hands", START, "one-hand"),
        ("two-hands g1-f3 g1-g1", START, "two-hands-put-back#24 remedy>released"),
        ("two-hands e1-g1 h1-f1 h1-h1", CASTLES, "two-hands-put-back remedy>king-released"),
        ("e4-d5", CAPTURES, "capture-made"),
        ("d5-off", CAPTURES, "remedy>must-capture@d5"),
        ("h7-off", CAPTURES, "off-the-board@h7 remedy>cannot-capture"),
        ("g1 d5-off", CAPTURES, "breach>must-move-first@g1"),
        ("e5-d6", PASSANT, "remove-pawn@d5"),
        ("e5-d6 d5", PASSANT, "remove-pawn@d5"),
        ("e5-d6 d5-off", PASSANT, "capture-made"),
        ("e1-g1", CASTLES, "finish-castling@h1"),
        ("e1-c1 a1-d1", CASTLES, "castled"),
        ("e1-off", CASTLES, "off-the-board@e1 remedy>must-move"),
        ("e1 h1 h1-f1", CASTLES, "finish-castling@e1"),
        ("e1-g1 e1-off", CASTLES, "breach>king-released"),
        ("e1-h1", CASTLES, "two-steps@h1"),
        ("e1-h1", BARRED, "castling-barred remedy>must-move@e1"),
        ("a2 e1-h1", CASTLES, "must-move@a2 remedy>must-move@a2"),
        ("h1 e1-h1", CASTLES, "rook-before-king@h1 remedy>must-move@h1"),
        ("e1-e2", CASTLES, "own-piece@e1 remedy>must-move@e1"),
        ("h1-e1", CASTLES, "must-move@h1 castling-forfeited"),
        ("a1-e1", CASTLES, "must-move@a1 castling-forfeited"),
        ("h1-h2", CASTLES, "own-piece@h1 remedy>must-move@h1"),
        ("h1-a1", CASTLES, "own-piece@h1 remedy>must-move@h1"),
        ("a1-h1", CASTLES, "own-piece@a1 remedy>must-move@a1"),
        ("e2-e1", CASTLES, "own-piece@e2 remedy>must-move@e2"),
        ("a1-e1", START, "own-piece@a1 remedy>cannot-move@a1"),
        ("h1-g1 h1-e1", CASTLES, "own-piece@h1 remedy>released"),
        ("h1 e1-g1", CASTLES, "breach>rook-before-king remedy>must-move@h1"),
        ("h1-f1 e1-g1", CASTLES, "breach>rook-move-stands"),
        ("a2 e1-g1", CASTLES, "breach>must-move@a2"),
        ("h1 e1-g1 h1-f1", CASTLES, "breach>rook-before-king remedy>must-move@h1"),
        ("e1-g1", BARRED, "illegal-castling castling-barred remedy>must-move-king@e1"),
        ("e1-g1=Q", BARRED, "illegal-castling castling-barred remedy>must-move@e1"),
        ("a2 e1-g1", BARRED, "illegal-castling castling-barred remedy>must-move@a2"),
        ("h1 e1-g1", BARRED, "illegal-castling castling-barred rook-before-king remedy@h1"),
        ("e1-g1 h1-f1", BARRED, "illegal-castling remedy>must-move-king"),
        ("h1 e1-g1 h1-f1", BARRED, "illegal-castling remedy>must-move@h1"),
        ("h1 e1-d1 h1-f1", BARRED, "remedy>released@h1"),
        ("h1 e1-off h1-g1", BARRED, "remedy>released@h1"),
        ("a1 e1-c1 a1-b1", BARRED, "remedy>released@a1"),
        ("b1-h1", SHUFFLED, "must-castle@h1 finish-castling@h1 king-and-rook-move"),
        ("b1-c1", SHUFFLED, "step-or-castle@a1 king-and-rook-move"),
        ("a2 b1-h1", SHUFFLED, "breach>must-move@a2"),
        ("b1-g1 b1-h1", SHUFFLED, "breach>king-released"),
        ("e7-e8", PAWN, "choose-piece"),
        ("e7-off", PAWN, "remedy>must-move@e7"),
        ("e7-e8=R", PAWN, "promoted straight-promotion"),
        ("e7-e8=R e7-e8=Q", PAWN, "breach>piece-chosen"),
        ("e7-e8=R e7-e8", PAWN, "promoted"),
        ("e7-a8=Q", PAWN, "wrong-way no-piece-chosen#6 remedy>must-move@e7"),
        ("e7-h8=Q", PAWN, "wrong-way no-piece-chosen#6 remedy>must-move@e7"),
        ("e7-h7=Q", PAWN, "wrong-way remedy>must-move@e7"),
        ("e7-a7=Q", PAWN, "wrong-way remedy>must-move@e7"),
        ("e7-h8", PAWN, "wrong-way remedy>must-move@e7"),
        ("e8=Q", PAWN, "lift-pawn@e7"),
        ("d8=Q", PAWNS, "lift-pawn@c7"),
        ("d8=Q e7", PAWNS, "lift-pawn@e7"),
        ("d8=Q c7-off", PAWNS, "promoted"),
        ("b8=Q", PAWN, "wrong-promotion no-piece-chosen remedy>untouched"),
        ("a1-e8 e8=Q", PAWN, "wrong-promotion no-piece-chosen remedy>must-move"),
        ("a2 e8=Q", PAWN, "breach>must-move@a2"),
        ("e8=Q", PINNED, "king-exposed@e7 remedy>untouched"),
        ("e8=Q a1-b1", PAWN, "breach>piece-chosen"),
    ],
)
def test_a_release(told, hand, fen, expected):
    told(hand, fen, expected)


PENALTY = "first-offence remedy"


@pytest.mark.parametrize(
    ("hand", "fen", "expected"),
    [
        ("clock", START, f"clock-without-move {PENALTY}>untouched"),
        ("g1-g3 clock", START, f"illegal-move wrong-way@g1 {PENALTY}@g1"),
        ("e2-e4 g1-g3 clock", START, f"illegal-move wrong-way@g1 {PENALTY}@e2"),
        ("two-hands g1-f3 clock", START, f"two-hands {PENALTY}>released"),
        ("e1-off clock", CASTLES, f"illegal-move off-the-board@e1 {PENALTY}"),
        ("e8-off clock", CASTLES, f"illegal-move king-taken {PENALTY}"),
        ("a7-off clock", CASTLES, f"illegal-move not-one-move {PENALTY}"),
        ("e5-d6 clock", PASSANT, f"illegal-move remove-pawn@d5 {PENALTY}"),
        ("e8=Q clock", PAWN, f"illegal-move lift-pawn@e7 {PENALTY}"),
        ("e7-e8 clock", PAWN, "pawn-not-replaced first-offence"),
        ("e7-d8 e7-off clock", PAWN, "pawn-not-replaced first-offence"),
        ("e7-e8 a2-a3 clock", PAWN, f"illegal-move not-one-move {PENALTY}"),
        ("a2-a3 a2-off clock", PAWN, f"illegal-move not-one-move {PENALTY}"),
        ("a2 e7-e8 clock", PAWN, "pawn-not-replaced first-offence breach-seen remedy@a2"),
        ("e1-g1 clock", CASTLES, "castling-finished#8"),
        ("e1-g1 h1-f1 clock", CASTLES, ""),
        ("a2 e1-g1 clock", CASTLES, "breach-seen#7 remedy@a2"),
        ("e2-e4 d2-d4 clock", START, "two-moves#22"),
        ("e2-e4 e2-e5 clock", START, "two-moves"),
        ("e2-e4 d2-d4 no-clock", START, "two-moves"),
        ("e2-e4 d2-d4 c2-c4 clock", START, f"illegal-move not-one-move {PENALTY}"),
        ("two-hands e2-e4 d2-d4 clock", START, f"illegal-move not-one-move {PENALTY}"),
        ("e2-e4 e7-e5 clock", START, f"illegal-move not-your-piece {PENALTY}"),
        ("e2-e4 no-clock", START, "clock-forgotten"),
        ("e2-e4 no-clock e7-e5 no-clock", START, ""),
        ("g1 e2-e4 no-clock", START, "breach-seen remedy@g1"),
        ("e1-g1 no-clock", CASTLES, "unfinished finish-castling@h1"),
        ("g1 no-clock", START, "unfinished remedy@g1"),
        ("e2-e4 no-clock clock", START, "clock-pressed-late"),
        ("e2-e4 no-clock e7-e5 clock:white", START, "clock-pressed-late"),
        ("e2-e4 no-clock d2-d4 clock", START, "two-moves"),
        ("e2-e4 no-clock d2-d4 e7 clock:white", START, "two-moves"),
        ("e2-e4 no-clock e7 d2-d4 clock:white", START, "clock-pressed-late"),
        ("e2-e4 no-clock d2-d5 clock:white", START, "clock-pressed-late"),
        (
            "e2-e4 no-clock d2-d4 clock:black",
            START,
            "illegal-move* not-your-piece* first-offence* remedy*",
        ),
        ("e2-e4 clock d2-d4 clock:white", START, "nothing-to-press"),
        ("e2-e4 clock clock:white", START, "nothing-to-press"),
        ("e2-e4 clock:other-hand", START, "other-hand#22"),
        (AWAY + "e2-e4 clock:other-hand", START, "other-hand-unseen"),
        (AWAY + "g1-g3 clock", START, "illegal-unseen"),
        (AWAY + "g1-g3 no-clock", START, "illegal-unpressed"),
        (AWAY + "e2-e4 d2-d4 c2-c4 no-clock", START, "unfinished remedy"),
        (AWAY + "g1-e8 no-clock", START, "unfinished remedy"),
        (AWAY + "g1 e2-e4 no-clock", START, "clock-forgotten breach-stands>must-move"),
        (AWAY + "g1 arbiter:come e2-e4 clock", START, "breach-stands>must-move"),
        (AWAY + "g1 arbiter:come two-hands g1-f3 no-clock", START, "breach-seen>one-hand remedy"),
        (AWAY + "adjust:g1 arbiter:come g1 e2-e4 clock", START, "breach-seen remedy@g1"),
        (AWAY + "a1 arbiter:come g1 e2-e4 clock", START, "breach-seen remedy@g1"),
        (AWAY + "g1-g3 clock clock", START, "clock-hit-back*#25"),
        (AWAY + "g1-g3 clock clock clock", START, "clock-pressed-late"),
        (AWAY + "g1-g3 clock e7-e5 clock", START, ""),
        (AWAY + "g1-g3 clock e7-e5 clock clock", START, "illegal-unseen"),
        (AWAY + "g1-g3 no-clock clock", START, "clock-pressed-late"),
        (AWAY + "g1 e2-e4 no-clock clock claim:illegal", START, "no-illegal-move*"),
        (AWAY + "two-hands g1-f3 no-clock arbiter:come clock", START, f"two-hands {PENALTY}"),
        (
            AWAY + "e2-e4 no-clock two-hands e7-e5 no-clock arbiter:come clock:white",
            START,
            "clock-pressed-late",
        ),
        (
            AWAY + "h2-h3 clock b4-e1 clock",
            CHECKS,
            f"found-later illegal-move king-exposed {PENALTY} first-of-several#15 king-taken*",
        ),
        (AWAY + "g1-g3 no-clock claim:illegal", START, "not-completed remedy@g1"),
        (AWAY + "g1-g3 clock claim:touch", START, f"illegal-move wrong-way {PENALTY}"),
        (AWAY + "g1-g3 clock claim:displaced", START, f"illegal-move wrong-way {PENALTY}"),
        (
            AWAY + "g1-g3 clock e7-e5 clock claim:illegal",
            START,
            f"found-later#14§7.5.1 illegal-move wrong-way {PENALTY}",
        ),
        (AWAY + "claim:displaced", START, "nothing-displaced"),
        (AWAY + "claim:illegal", START, "no-illegal-move"),
        (AWAY + "arbiter:come", START, "nothing-seen§12.2"),
        (AWAY + "g1 e2-e4 clock claim:touch", START, "claim-upheld#7 remedy@g1"),
        (AWAY + "g1 e2-e4 clock e7 claim:touch", START, "claim-lapsed*"),
        (AWAY + "g1 e2-e4 clock g8 e7-e5 claim:touch", START, "claim-lapsed*"),
        ("g1 e2-e4 clock claim:touch", START, "already-put-right"),
        ("two-hands g1-f3 no-clock claim:touch", START, "no-breach"),
        ("g1 e2-e4 clock e2-e4 clock e2-e4 clock", START, "refused=0-1"),
        ("h1 e1-g1 h1-f1 clock e1-g1 h1-f1 clock", CASTLES, "breach-seen last-warning remedy"),
        (
            "e2-e4 clock e7-e5 clock g1 d2-d4 clock d2-d4 clock",
            START,
            "breach-seen last-warning remedy",
        ),
        (
            "g1-f3 clock g8-f6 clock claim:draw:e2e5",
            START,
            "no-ground wrong-claim declared-illegal remedy@e2",
        ),
        ("claim:draw:e2e4 claim:draw:g1g3", START, "no-ground wrong-claim"),
        ("claim:draw:e2e4 claim:draw:d2d4", START, "no-ground wrong-claim"),
        ("e2-e4 no-clock claim:draw", START, "claimed-off-the-clock* claim-is-an-offer*"),
        ("e2 claim:draw", START, "draw-claim-lapsed claim-is-an-offer"),
    ],
)
def test_the_press_and_the_claims_in_standard_chess(told, hand, fen, expected):
    told(hand, fen, expected, clock="90")


RAPID = "first-offence rapid-penalty remedy"


@pytest.mark.parametrize(
    ("hand", "fen", "expected"),
    [
        ("g1-g3 clock", START, "illegal-claimable"),
        ("g1-g3 clock claim:illegal", START, f"claimed-in-time* illegal-move wrong-way {RAPID}"),
        ("g1-g3 clock e7 claim:illegal", START, f"claimed-in-time* illegal-move wrong-way {RAPID}"),
        ("g1-g3 clock e7-e5 claim:illegal", START, "illegal-stands"),
        ("g1-g3 clock e7-e5 e7-e7 claim:illegal", START, "illegal-stands"),
        ("g1-g3 clock arbiter:come", START, "nothing-seen*§A.5.2"),
        ("g1-g3 clock e7-e5 clock agree:undo", START, "undone-by-agreement remedy@g1"),
        ("agree:undo", START, "no-illegal-move"),
        ("g1-g3 no-clock arbiter:come clock", START, f"illegal-move wrong-way {RAPID}"),
        ("g1-g3 no-clock e7-e5 no-clock arbiter:come clock:black", START, "clock-pressed-late*"),
        ("e2-e4 no-clock g8-g6 no-clock arbiter:come clock:white", START, "clock-pressed-late"),
        ("e7-e8 clock arbiter:come", PAWN, "arbiter-waits*"),
        ("e7-e8 clock h6-h5 clock claim:flag", PAWN, "no-flag arbiter-waits"),
        ("e7-e8 clock arbiter:come h6-h5 clock", PAWN, "still-illegal*=1/2-1/2"),
        ("e7-e8 clock arbiter:come h6-h3 clock", PAWN, "still-illegal*=1/2-1/2"),
        (
            "e7-e8 clock arbiter:come h6-e8 clock",
            PAWN,
            "illegal-move* wrong-way* first-offence* rapid-penalty* remedy*",
        ),
        (
            "e7-e8 clock wait:901 claim:flag",
            PAWN,
            "pawn-not-replaced first-offence flag-noticed* flag-fell*=1-0",
        ),
        ("wait:899.5", START, ""),
        ("wait:899.5 wait:0.5", START, "flag-unseen"),
        ("wait:900 wait:1", START, ""),
        ("wait:900 claim:flag", ROOKS, "flag-noticed§6.8 flag-fell=0-1"),
        ("wait:900 arbiter:come", ROOKS, "flag-noticed§A.5.5 flag-fell=0-1"),
        ("wait:900 claim:touch", ROOKS, "no-breach flag-noticed§A.5.5 flag-fell"),
        ("wait:900 e2-e4 clock wait:899.5 claim:flag", ROOKS, "flag-noticed flag-fell"),
        (
            "wait:900 e2-e4 clock wait:900 claim:flag",
            ROOKS,
            "flag-noticed both-flags§A.5.3 flag-fell",
        ),
        ("wait:900 e2-e4 clock", ROOKS, ""),
        ("pause wait:5", START, "still-paused"),
        ("pause:black", START, "paused*"),
        ("pause resume", START, "resumed"),
        ("knock:g1", START, "knocked@g1"),
        ("knock:g1-g3:white", START, "knocked@g1"),
        ("knock:g1:black", START, "knocked-out-of-turn*@g1"),
        ("knock:g1-g2:black", START, "knocked-out-of-turn*@g1"),
        ("knock:g1-g3:black", START, "displaced*@g1"),
        ("g1-f3 knock:g1-g3:black", START, "knocked-out-of-turn*@f3"),
        ("e2-e4 knock:g1-e4:black", START, "knocked-out-of-turn*@g1"),
        ("e2-e4 knock:g1-e2:black", START, "knocked-out-of-turn*@g1"),
        ("e8=Q knock:a2-e8:black", PAWN, "knocked-out-of-turn*@a2"),
        ("e8=Q knock:a2-f8:black", PAWN, "displaced*@a2"),
        ("e8=Q knock:a2-c8:black", PAWN, "displaced*@a2"),
        ("e8=Q knock:a2-a3:black", PAWN, "displaced*@a2"),
        ("knock:g1 adjust:g1", START, "set-up-again@g1"),
        ("knock:g1-g3 e2-e4 clock", START, "displaced@g1"),
        ("knock:g1-g3 knock:b1-b3 e2-e4 clock", START, "displaced@b1"),
        ("knock:g1-g3 b1 e2-e4 clock", START, "breach-stands left-knocked"),
        ("e2-e4 knock:e2 clock", START, ""),
        ("knock:g1-g3 claim:displaced", START, "displaced-found"),
        ("knock:g1-g3 arbiter:come", START, "displaced-found"),
        ("knock:g1 claim:displaced", START, "nothing-displaced"),
        ("knock:g1-g3 e2-e4 clock claim:displaced", START, "displaced-found#0 remedy@e2"),
        (
            "knock:g1-g3 e2-e4 clock e7-e5 clock claim:illegal",
            START,
            "displaced-found#14 remedy@e2",
        ),
        ("knock:g1-g3 e2-e4 clock claim:touch", START, "no-breach*"),
        ("b1 e2-e4 clock claim:displaced", START, "nothing-displaced*"),
    ],
)
def test_rapid_with_nobody_watching(told, hand, fen, expected):
    told(AWAY + hand, fen, expected, clock="15")


@pytest.mark.parametrize(
    ("hand", "clock", "expected"),
    [
        ("wait:5430 e2-e4 clock", "90+30", "flag-stays-down"),
        ("wait:5429.5 e2-e4 clock", "90+30", ""),
        ("wait:5430 e2-e4 clock c3-c4 clock", "90+30", ""),
        ("e2-e4 clock c3-c4 clock wait:9999 e4-e5 clock", "90+30", "flag-stays-down"),
        ("e2-e4 clock c3-c4 clock wait:9999 clock:black", "90+30", "nothing-to-press*"),
        ("wait:5400 arbiter:come", "90", "flag-noticed§6.8 flag-fell"),
        (
            "wait:5400 e2-e4 clock wait:5400 arbiter:come",
            "90",
            "flag-noticed both-flags§6.8 flag-fell",
        ),
        (
            "e2-f3 clock c3-c4 clock arbiter:come",
            "90+30",
            "found-later illegal-move wrong-way first-offence increment-lost remedy",
        ),
        (
            "e2-f3 clock c3-c4 clock arbiter:come",
            None,
            f"found-later#0 illegal-move wrong-way {PENALTY}",
        ),
        ("e2-e4 clock clock:white", None, "nothing-to-press"),
        *((act, None, "no-clock") for act in ("wait:1", "pause", "resume", "claim:flag")),
        ("arbiter:add:black:5", None, "no-clock*"),
        ("arbiter:add:black:5", "90", "time-added*"),
        ("arbiter:set:white:5", "90", "time-set"),
        ("arbiter:warn:black", None, "warned*"),
        ("arbiter:agree", "90", "nothing-to-decide"),
    ],
)
def test_the_clock(told, hand, clock, expected):
    told(AWAY + hand, ROOKS, expected, clock=clock)


@pytest.mark.parametrize(
    ("hand", "expected"),
    [
        ("offer", "draw-offered offer-mistimed#22"),
        ("offer:black", "draw-offered* offer-mistimed*"),
        (AWAY + "offer", "draw-offered"),
        ("e2-e4 offer", "draw-offered"),
        ("e2-e4 offer:black", "draw-offered* offer-mistimed*"),
        ("e2-e4 no-clock offer:white", "draw-offered"),
        ("e2-e4 no-clock c3 offer:white", "draw-offered offer-mistimed"),
        ("e2-e4 clock offer:white", "draw-offered offer-mistimed"),
        ("offer offer:black", "draw-agreed*=1/2-1/2"),
        ("offer accept", "draw-agreed*"),
        ("offer decline", "draw-declined*"),
        ("offer e2 accept", "draw-agreed*"),
        ("offer:black e2 decline", "no-offer"),
        ("offer:black e2 wave-away accept", "draw-agreed"),
        ("offer:black e2 e1 accident accept", "no-offer"),
        ("offer:black e2-e4 clock adjust:c3 accept", "no-offer*"),
        ("offer:black e2 offer accident accept", "draw-agreed*"),
        ("resign:black", "resigned*=1-0"),
        ("resign e2", "game-is-over=0-1§5.1.2"),
        ("resign arbiter:come", "game-is-over"),
        (AWAY + "e2-f3 clock resign arbiter:come", "result-stands*"),
        ("resign claim:flag", "result-stands§6.8"),
        ("resign claim:setup", "result-stands§7.2.1"),
        ("resign claim:illegal", "result-stands§7.5.1"),
        ("resign sign:0-1", "signed"),
        ("resign sign:1-0", "signed-wrongly>resigned=1-0"),
        ("resign sign:0-0", "signed-wrongly>resigned=0-0"),
        ("resign sign:1-0 sign:0-1", "signed"),
        ("resign sign:1-0 arbiter:reject", "resigned=0-1"),
        ("resign sign:0-1 arbiter:reject", "game-is-over"),
        ("resign sign:0-1 arbiter:forfeit:black", "forfeited*=1-0§8.7"),
        ("resign sign:1-0 arbiter:draw", "draw-declared=1/2-1/2§8.7"),
        ("resign sign:1-0 arbiter:reject arbiter:draw", "draw-declared"),
        ("resign arbiter:forfeit:black", "game-is-over=0-1"),
        ("resign late:black:9", "game-is-over=0-1"),
        ("sign:1-0 arbiter:forfeit:white arbiter:forfeit:black", "forfeited*=1-0§8.7"),
        ("sign:1/2-1/2", "ended-by-signing=1/2-1/2"),
        ("arbiter:forfeit:white arbiter:forfeit:white", "game-is-over=0-1"),
        ("arbiter:forfeit:white arbiter:forfeit:black", "both-forfeited*=0-0"),
        ("arbiter:forfeit:white late:black:9", "both-forfeited*=0-0"),
        ("e1 e2-e4 clock e2-e4 clock e2-e4 clock late:black:9", "both-forfeited*=0-0"),
        ("late:white:0", "arrived-in-time"),
        ("late:white:9:excused", "lateness-excused"),
        ("late:white:9 late:white:9", "game-is-over=0-1"),
        ("late:white:9 late:black:0", "game-is-over=0-1"),
        ("late:white:9 late:black:9", "both-defaulted*=0-0"),
        ("late:white:9 arbiter:forfeit:black", "both-forfeited*=0-0"),
        ("late:white:9 late:white:9:excused", "lateness-excused"),
        ("late:white:9 late:black:9:excused", "game-is-over=0-1"),
        ("late:white:9 late:black:9 late:white:9:excused", "lateness-excused defaulted*=1-0"),
        ("e2-e4 clock c3-c4 clock resign late:white:9:excused", "game-is-over"),
        ("wait:9999 late:white:9:excused", "game-is-over"),
        ("arbiter:draw late:white:9:excused", "game-is-over"),
    ],
)
def test_offers_and_results(told, hand, expected):
    told(hand, ROOKS, expected, clock="90")


@pytest.mark.parametrize(
    ("hand", "expected"),
    [
        ("wait:780 claim:quickplay", "too-much-time§III.5"),
        ("wait:700 claim:increment", "too-much-time§III.4"),
        ("wait:780.5 claim:quickplay", "quickplay-claimed"),
        ("wait:800 claim:increment", "increment-asked"),
        ("wait:800 e2-e4 claim:increment", "already-moved§III.4"),
        ("wait:800 e2-e4 claim:quickplay", "already-moved§III.5"),
        ("wait:800 claim:increment arbiter:agree", "increment-granted"),
        ("wait:800 claim:increment arbiter:postpone", "increment-refused"),
        ("wait:800 claim:increment arbiter:reject accept", "no-offer"),
        ("wait:800 claim:increment arbiter:agree claim:increment", "no-guidelines"),
        ("wait:800 claim:quickplay arbiter:agree", "quickplay-draw=1/2-1/2§III.5.1"),
        ("wait:800 claim:quickplay arbiter:reject", "quickplay-rejected"),
        ("wait:800 claim:quickplay arbiter:postpone", "quickplay-postponed"),
        ("wait:800 claim:quickplay resume arbiter:agree", "quickplay-draw§III.5.2"),
        ("wait:800 claim:quickplay resume wait:200", "flag-awaits-decision"),
        ("wait:800 claim:quickplay resume wait:200 e2", "flag-awaits-decision"),
        ("wait:800 claim:quickplay resume wait:200 wait:1", "flag-awaits-decision"),
        ("wait:800 claim:quickplay resume wait:200 arbiter:postpone", "flag-awaits-decision"),
        ("wait:800 claim:quickplay resume wait:200 resign", "resigned"),
        ("wait:800 claim:quickplay e2-e4 clock wait:900 arbiter:agree", "quickplay-draw*"),
        ("wait:800 claim:quickplay e2-e4 clock wait:900 arbiter:reject", "flag-fell*=1-0"),
        (AWAY + "wait:800 claim:quickplay e2-f3 clock", f"illegal-move wrong-way {RAPID}"),
    ],
)
def test_guidelines_iii(told, hand, expected):
    told(hand, ROOKS, expected, clock="15", quickplay=True)


@pytest.mark.parametrize(
    ("hand", "expected"),
    [
        ("clock", "unfinished remedy>untouched"),
        ("g1 clock:white", "unfinished remedy@g1"),
        ("g1 no-clock", "unfinished remedy@g1"),
        ("clock:black", "nothing-to-press*"),
        ("e2-e4 no-clock clock", "clock-pressed-late"),
        ("e2-e4 clock offer:white", "draw-offered"),
        ("e2-e4 clock e7 offer:white", "draw-offered offer-mistimed"),
        ("e2-e4 clock offer:black", "draw-offered* offer-mistimed*"),
        ("offer:black", "draw-offered* offer-mistimed*"),
        ("e2-e4 g1 accident", "accident@g1 remedy>released@e2"),
        ("two-hands e2-e4 clock", ""),
        ("resign clock", "game-is-over"),
    ],
)
def test_guided_play(told, hand, expected):
    told(hand, START, expected, clock="90", tournament=False)
