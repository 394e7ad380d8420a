"""Articles 6 to 12, in our own words."""

from collections.abc import Iterator

from touchmove.i18n import tr


def paraphrases() -> Iterator[tuple[str, str, str]]:
    yield (
        "6.1 6.3 6.4",
        tr("Clock and time control"),
        tr(
            "Each player has a set time for some or all moves, perhaps with an increment or a "
            "delay. Time saved carries into the next period."
        ),
    )
    yield (
        "6.2 6.2.1 6.2.2",
        tr("Pressing the clock"),
        tr(
            "The press completes your move. So does a move that ends the game, or your next move."
            " The opponent’s reply does not, and you may still press after it."
        ),
    )
    yield (
        "6.2.3 6.2.4 6.2.5",
        tr("Handling the clock"),
        tr(
            "Press with the hand that moved. Do not hover over the clock, bang it or pick it up. "
            "Adjust pieces only while your own clock runs."
        ),
    )
    yield (
        "6.6 6.7",
        tr("Lateness and the default time"),
        tr(
            "White’s clock starts on time. Arriving late, after the default time, loses unless "
            "the arbiter decides otherwise. That time is zero if the event names none. If both are "
            "too late, both lose."
        ),
    )
    yield (
        "6.8",
        tr("When a flag has fallen"),
        tr("A flag counts as fallen when the arbiter sees it, or a player rightly claims it."),
    )
    yield (
        "6.9",
        tr("Losing on time"),
        tr(
            "If your flag falls you lose, unless the game was already over. It is a draw if no "
            "series of legal moves lets the opponent mate."
        ),
    )
    yield (
        "6.10",
        tr("A faulty or wrongly set clock"),
        tr(
            "What the clock shows is final, unless it is clearly faulty. The arbiter replaces a "
            "faulty clock, corrects a wrong setting, and judges the times."
        ),
    )
    yield (
        "6.11",
        tr("Pausing the clock"),
        tr(
            "You may stop the clock only to call the arbiter, as for a missing queen. Doing so "
            "with no good reason is penalised. The arbiter restarts the game."
        ),
    )
    yield (
        "6.12",
        tr("Screens and move counters"),
        tr("They are allowed in the hall, but you may not base a claim on them alone."),
    )
    yield (
        "7.1",
        tr("Times after an irregularity"),
        tr(
            "When a position is put back, the arbiter judges the times, and may leave them as "
            "they are."
        ),
    )
    yield (
        "7.2",
        tr("A wrong set-up"),
        tr(
            "A wrong starting position cancels the game, and a new one is played. If only the "
            "board was sideways, the position moves to a correct board."
        ),
    )
    yield (
        "7.3",
        tr("Reversed colours"),
        tr(
            "The game starts again with the right colours. Once both players have made ten moves,"
            " it goes on."
        ),
    )
    yield (
        "7.4 7.6",
        tr("Knocked and misplaced pieces"),
        tr(
            "Put knocked pieces back on your own time. If a piece is later found on a wrong "
            "square, the game goes back to before that happened."
        ),
    )
    yield (
        "7.5.1",
        tr("An illegal move"),
        tr(
            "It is completed by the clock press. If it is found during the game, go back to the "
            "position before it, or the last one known. Touch-move still applies."
        ),
    )
    yield (
        "7.5.2",
        tr("A pawn left on the last rank"),
        tr(
            "Pressing the clock without replacing the pawn is an illegal move. The pawn becomes a"
            " queen."
        ),
    )
    yield (
        "7.5.3 7.5.4",
        tr("No move, or two hands"),
        tr(
            "Pressing the clock with no move, or after a move made with two hands, counts as an "
            "illegal move. Two moves in a row do not: the second is taken back, and the arbiter "
            "chooses the penalty."
        ),
    )
    yield (
        "7.5.5",
        tr("The penalty for an illegal move"),
        tr(
            "Your first gives the opponent two minutes, and you lose that move’s increment. Your "
            "second loses, or draws if the opponent could never mate."
        ),
    )
    yield (
        "8.1",
        tr("Keeping score"),
        tr(
            "Write both players’ moves on the scoresheet. You may reply first, but write your own"
            " move before your next. Never write a move in advance, except to claim a draw. Mark "
            "a draw offer with (=)."
        ),
    )
    yield (
        "8.4 8.5",
        tr("Keeping score when short of time"),
        tr(
            "With under five minutes, and less than 30 seconds added a move, you need not write "
            "for the rest of the period. Catch up after a flag falls."
        ),
    )
    yield (
        "8.5.3 8.6",
        tr("No complete scoresheet"),
        tr(
            "The arbiter notes the position and the clocks, and the players replay the game on "
            "another board. If nothing shows that time was overstepped, the next move begins the "
            "next period."
        ),
    )
    yield (
        "8.7",
        tr("Signing the result"),
        tr(
            "Both players sign both scoresheets, which ends a game that is still going on. That "
            "result stands even if wrong, unless the arbiter decides otherwise."
        ),
    )
    yield (
        "9.1",
        tr("Offering a draw"),
        tr(
            "Move, offer, then press the clock. At any other moment the offer counts, but brings "
            "a penalty. It cannot be withdrawn, and stands until it is refused or the opponent "
            "touches a piece. An event may ban draws by agreement, or early ones."
        ),
    )
    yield (
        "9.2",
        tr("Threefold repetition"),
        tr(
            "On your move, claim a draw if the same position has just stood for the third time, "
            "or will after a move that you write down and declare."
        ),
    )
    yield (
        "9.2.3",
        tr("The same position"),
        tr(
            "The same pieces stand on the same squares, the same player has the move, and the "
            "rights to castle and take en passant are the same."
        ),
    )
    yield (
        "9.3",
        tr("Fifty moves"),
        tr(
            "On your move, claim a draw if each side has made fifty moves with no capture and no "
            "pawn move, or will have after a move that you write down and declare."
        ),
    )
    yield (
        "9.4 9.5 11.11 11.12",
        tr("Claiming a draw"),
        tr(
            "Claim while your own clock runs and before you touch a piece, or you are not heard. "
            "Pause the clock. You cannot withdraw the claim, and it is an offer of a draw until "
            "it is checked. Both players check it, and the arbiter watches. A right claim draws. "
            "A wrong one gives the opponent two minutes, and a declared move must be played."
        ),
    )
    yield (
        "9.6",
        tr("Fivefold repetition and 75 moves"),
        tr(
            "The game is drawn with no claim when a position stands five times, or after 75 moves"
            " each with no capture and no pawn move. Mate on the last move wins."
        ),
    )
    yield (
        "10",
        tr("Points"),
        tr(
            "A win scores 1, a draw ½ and a loss 0, unless the event says otherwise. The two "
            "scores never add up to more than a win."
        ),
    )
    yield (
        "11.2",
        tr("Leaving the board"),
        tr(
            "You need the arbiter’s permission to leave the venue, or to leave the playing area "
            "on your move, even for the toilet."
        ),
    )
    yield (
        "11.3",
        tr("Phones, notes and advice"),
        tr(
            "Notes, advice and analysis are forbidden. A mobile phone or other device on you in "
            "the venue loses the game, unless the event sets a milder penalty. The event may "
            "allow it in a bag, switched off."
        ),
    )
    yield (
        "11.1 11.4 11.5 11.6",
        tr("Conduct"),
        tr(
            "Do not shame the game, or distract or annoy the opponent with noise, talk, or "
            "needless claims and draw offers. Once your game is over you are a spectator."
        ),
    )
    yield (
        "11.7 11.8",
        tr("Refusing to keep the Laws"),
        tr(
            "Refusing again and again loses the game. The arbiter decides the opponent’s score. "
            "Both players can lose in this way."
        ),
    )
    yield (
        "11.9 11.10",
        tr("Questions and appeals"),
        tr(
            "You may ask the arbiter to explain a rule. You may appeal against a decision, even "
            "after signing, unless the event says otherwise."
        ),
    )
    yield (
        "12.1 12.2 12.3 12.6",
        tr("The arbiter"),
        tr(
            "The arbiter sees that the Laws are kept and that play is fair. When he sees a Law "
            "broken, he waits for no claim. Otherwise he steps in only where the Laws say so. He "
            "never points out a forgotten clock."
        ),
    )
    yield (
        "12.5",
        tr("A disturbance"),
        tr(
            "If something outside the game disturbs it, the arbiter may give extra time to one "
            "player or both."
        ),
    )
    yield (
        "12.7 12.8",
        tr("Spectators"),
        tr(
            "Tell only the arbiter of what you see, and never interfere in a game. Nobody may use"
            " a phone in the venue without permission."
        ),
    )
    yield (
        "12.9",
        tr("Penalties"),
        tr(
            "The arbiter may warn, add time for the opponent, take time away, change the points, "
            "or declare the game lost. Then come a fine announced in advance, missed rounds and "
            "expulsion."
        ),
    )
