"""Whole rulings, each with the right player, piece, square and time in it."""

import chess
import pytest

from hands import CASTLES, Played
from touchmove.wording.rulings import paragraph

START = chess.STARTING_FEN
BARRED = "r3k2r/8/8/8/2b5/8/PPPP1PPP/RN2K2R w KQkq - 0 1"
FIRE = "4k3/8/8/8/8/8/1r6/R3K3 w Q - 0 1"
PAWN = "4k3/P7/8/8/8/8/8/4K3 w - - 0 1"


@pytest.mark.parametrize(
    ("fen", "hand", "text"),
    [
        (
            BARRED,
            "e1-g1",
            "Make another king move. Castling kingside is illegal. f1 is attacked by the bishop "
            "on c4.",
        ),
        (
            BARRED,
            "e1 a1",
            "Make another king move. Castling queenside is illegal. The way is blocked by the "
            "knight on b1.",
        ),
        (
            BARRED,
            "e1-h1",
            "Move the king. Castling kingside is illegal. f1 is attacked by the bishop on c4.",
        ),
        (
            CASTLES,
            "h1-e1",
            "Move the rook on h1. You touched the rook before the king, so you may not castle "
            "kingside.",
        ),
        (
            CASTLES,
            "h1-f1 e1-g1",
            "The rook must stay on f1. You let go of it first, and castling begins with the king.",
        ),
        (
            CASTLES,
            "a2 adjust:e1",
            "Move the pawn on a2. You may adjust it, but your first touch still counts.",
        ),
        (CASTLES, "e1-g1", "Now move the rook on h1 to f1. That finishes castling."),
        (
            FIRE,
            "e1 a1",
            "Castle queenside. You touched the king and then the rook. Castling is allowed even "
            "if the rook, or a square that only it crosses, is attacked.",
        ),
        (CASTLES, "e1 h1", "Castle kingside. You touched the king and then the rook."),
        (
            CASTLES,
            "arbiter:leave a1-a4 clock a7-a6 clock a4-a1 clock a6-a5 clock e1-c1",
            "Make another king move. Castling queenside is illegal. The a1 rook moved on move 1.",
        ),
        (
            START,
            "d1-h5",
            "That move is illegal. The way to h5 is blocked by the pawn on e2. You may choose any "
            "legal move.",
        ),
        (
            START,
            "e2-e4 clock a8-a1",
            "That move is illegal. The way to a1 is blocked by the pawn on a7. You may choose any "
            "legal move.",
        ),
        (
            START,
            "g1-e2",
            "Move the knight on g1. That square is taken by the pawn on e2, a piece of the same "
            "colour.",
        ),
        (START, "g1-off", "Move the knight on g1. Lifting a piece off the board is not a move."),
        (
            START,
            "e2-e4=Q",
            "Move the pawn on e2. A pawn is exchanged for a new piece on the last rank, and only "
            "there.",
        ),
        (
            START,
            "e2-e4 e2-e2",
            "The pawn must stay on e4. You let go of it there, so that is final.",
        ),
        (
            START,
            "e2-e4 d2-d4 clock",
            "The second move is taken back. White moved twice in a row, and is warned. The first "
            "move stands, and Black has the move.",
        ),
        (
            START,
            "e2-e4 d2-d4 c2-c4 clock",
            "Illegal move. White must move the pawn on e2 to e4. What was done on the board is "
            "not one move. Black gets 1 extra minute, and a second illegal move loses "
            "the game.",
        ),
        (
            START,
            "knock:g1",
            "Put the knight on g1 back. Knocking it is not a touch, but set it up before "
            "you press the clock.",
        ),
        (START, "arbiter:warn:white", "White is warned. That is the arbiter’s decision."),
        (
            START,
            "arbiter:forfeit:white",
            "Black wins. The arbiter declares the game lost by White.",
        ),
        (
            START,
            "arbiter:add:white:90",
            "White gets 1 minute and 30 seconds more. That is the arbiter’s decision.",
        ),
        (
            START,
            "arbiter:leave two-hands e2-e4 no-clock arbiter:come clock",
            "Illegal move. White must move the pawn on e2 to e4. White used two hands. Black gets"
            " 1 extra minute, and a second illegal move loses the game.",
        ),
        (
            START,
            "claim:draw:e2e4",
            "The draw claim is wrong. White must play e4. There is no threefold repetition, and "
            "there have not been fifty moves without a capture or a pawn move. Black gets 1 extra"
            " minute.",
        ),
        (
            START,
            "arbiter:leave g1-g3 no-clock",
            "Play goes on for now. Nobody saw the illegal move by White. It costs nothing if it "
            "is corrected before it is completed.",
        ),
        (
            START,
            "arbiter:leave g1-g3 clock e7-e5 clock agree:undo",
            "Back to move 1. White must move the knight on g1. The players agreed to correct it "
            "themselves, so there is no penalty.",
        ),
        (
            START,
            "arbiter:leave knock:a2-a3 e2-e4 clock claim:displaced",
            "Back to move 1. White must move the pawn on e2 to e4. A piece has stood on a wrong "
            "square since then. There is no time penalty.",
        ),
        (
            START,
            "claim:displaced",
            "The claim is wrong. No piece was knocked on to a wrong square.",
        ),
        (
            START,
            "offer",
            "Play goes on. In this event a draw may not be offered or agreed before move 30.",
        ),
        (
            START,
            "wait:800 claim:increment arbiter:agree",
            "Both players now get five seconds a move. Black gets 2 extra minutes.",
        ),
        (
            START,
            "wait:800 claim:quickplay arbiter:postpone",
            "Play goes on while the arbiter watches. He may still declare a draw, even after a "
            "flag falls.",
        ),
        (
            START,
            "claim:quickplay",
            "The claim is not allowed. White still has two minutes or more.",
        ),
        (
            START,
            "b1 d2-d4 clock d2-d4 clock d2-d4 clock",
            "Black wins. White refused again and again to keep the touch-move rule.",
        ),
        (
            PAWN,
            "a7-a8 clock",
            "The pawn becomes a queen. White pressed the clock with no new piece in place. Black "
            "gets 1 extra minute, and a second illegal move loses the game.",
        ),
        (
            PAWN,
            "arbiter:leave a7-a8 clock arbiter:come",
            "The arbiter waits. If a pawn is still on its last rank after the next move, the game "
            "is drawn.",
        ),
        (
            "6k1/P4ppp/8/8/8/8/8/6K1 w - - 0 40",
            "a7-a8 clock",
            "White wins. The pawn becomes a queen. Checkmate: Black cannot get out of check.",
        ),
        (
            START,
            "arbiter:leave wait:900 g1-g3 clock claim:illegal",
            "Black wins. White has run out of time.",
        ),
        (
            START,
            "wait:800 claim:quickplay arbiter:postpone e2-e4 clock wait:900 arbiter:agree",
            "The game is drawn. The arbiter agrees that White cannot win normally, or is not "
            "trying.",
        ),
    ],
)
def test_what_is_said(fen, hand, text):
    played = Played(hand, fen, clock="15", quickplay=True, no_draw_before=30)
    assert paragraph(played.last) == text
