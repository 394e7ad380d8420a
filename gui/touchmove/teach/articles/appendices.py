"""The appendices and guidelines, in our own words."""

from collections.abc import Iterator

from touchmove.i18n import tr


def paraphrases() -> Iterator[tuple[str, str, str]]:
    yield (
        "A.1 B.1",
        tr("Rapid and blitz"),
        tr(
            "Add 60 increments to the time. Ten minutes or less is blitz. More than ten and less "
            "than sixty is rapid."
        ),
    )
    yield (
        "A.2 A.3 B.3",
        tr("Score and penalties in fast games"),
        tr(
            "Nobody need keep score, but draws may still be claimed. In rapid, and in unsupervised "
            "blitz, the penalty for an illegal move or a wrong claim is one minute and not two."
        ),
    )
    yield (
        "A.4 B.2",
        tr("Supervised rapid and blitz"),
        tr(
            "The rules of standard chess apply if each game is recorded and an arbiter watches at"
            " most three rapid games, or one blitz game. Supervised blitz has the two-minute "
            "penalty."
        ),
    )
    yield (
        "A.5 A.5.1",
        tr("Unsupervised: after ten moves"),
        tr(
            "After ten moves each there is no claim for a wrong set-up, and a wrong clock setting"
            " stays unless the schedule would suffer. A misplaced king or rook cannot castle."
        ),
    )
    yield (
        "A.5.2",
        tr("Unsupervised: an illegal move"),
        tr(
            "The arbiter who saw it must act, and the opponent may claim, but only until the "
            "opponent has moved. After that it stands, unless the players agree to correct it. "
            "To hit the clock back is no move."
        ),
    )
    yield (
        "A.5.3 A.5.5",
        tr("Unsupervised: a flag"),
        tr(
            "You may pause the clock to claim a win on time. The arbiter calls a flag that he sees."
        ),
    )
    yield (
        "A.5.4",
        tr("Unsupervised: an illegal position"),
        tr(
            "If the arbiter sees both kings in check, or a pawn on its last rank, he waits for "
            "the next move. If the position is still illegal, the game is drawn."
        ),
    )
    yield (
        "C",
        tr("Notation"),
        tr(
            "Only algebraic notation counts as evidence. You may use the piece letters of your own "
            "language, and leave out x and +."
        ),
    )
    yield (
        "D 4.9 6.2.6 8.1.6",
        tr("Players who need help"),
        tr(
            "An assistant whom the arbiter accepts may move, press the clock or keep score for a "
            "player who cannot. A blind player may use a special board, and the moves are said "
            "aloud."
        ),
    )
    yield (
        "I",
        tr("Adjourned games"),
        tr(
            "The player to move seals a move in an envelope. It is opened when play resumes and "
            "the opponent is there. An illegal or unclear sealed move loses."
        ),
    )
    yield (
        "II",
        tr("Castling in Chess960"),
        tr(
            "The king and rook end on the g- and f-files, or the c- and d-files. Both move, they "
            "swap, or only one moves. It is best to put the king beside the board first."
        ),
    )
    yield (
        "III III.2",
        tr("Quickplay finishes"),
        tr(
            "These guidelines apply only if announced, in the last period of a standard or rapid "
            "game with no increment."
        ),
    )
    yield (
        "III.3",
        tr("Both flags are down"),
        tr(
            "If nobody can tell which fell first, the game is drawn in the last period, and goes "
            "on in an earlier one."
        ),
    )
    yield (
        "III.4",
        tr("Asking for an increment"),
        tr(
            "With under two minutes, on your move, you may ask for five seconds a move. That "
            "offers a draw. If it is refused and the arbiter agrees, both get the five seconds "
            "and the opponent gains two minutes."
        ),
    )
    yield (
        "III.5",
        tr("No win by normal means"),
        tr(
            "This applies where five seconds a move are not given. With under two minutes, on your "
            "move, you may claim that the opponent cannot win by normal means, or is not trying "
            "to. That is no offer of a draw. The arbiter draws the game, decides later, or rejects "
            "the claim and gives the opponent two minutes."
        ),
    )
    yield (
        "III.6",
        tr("A quickplay claim with no arbiter"),
        tr(
            "The claim ends the game. The players confirm the last position, and the scoresheet if "
            "effort is in question. An arbiter decides later."
        ),
    )
    yield (
        "10I2",
        tr("Rook first allowed"),
        tr(
            "This is no FIDE Law. Under a US Chess variation, a rook that is touched first may "
            "either move or castle."
        ),
    )
