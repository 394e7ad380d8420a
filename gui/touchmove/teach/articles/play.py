"""Articles 1 to 5, in our own words."""

from collections.abc import Iterator

from touchmove.i18n import tr


def paraphrases() -> Iterator[tuple[str, str, str]]:
    yield (
        "1",
        tr("The aim of the game"),
        tr(
            "White moves first. You win by checkmate. You may never leave your own king attacked,"
            " and never take the other king."
        ),
    )
    yield (
        "2",
        tr("Board and pieces"),
        tr(
            "Each player has a light square in the near right corner. The queen starts on the "
            "d-file, and the king on the e-file."
        ),
    )
    yield (
        "3.1",
        tr("Captures"),
        tr(
            "You may take an opponent’s piece, never your own. A piece attacks a square even when"
            " it is pinned."
        ),
    )
    yield (
        "3.2 3.3 3.4 3.5 3.6",
        tr("How the pieces move"),
        tr(
            "A bishop moves along diagonals, a rook along ranks and files, and a queen along all "
            "of them. None of these jumps. A knight jumps in an L."
        ),
    )
    yield (
        "3.7",
        tr("Pawns, en passant and promotion"),
        tr(
            "A pawn goes one square forward, or two from its start, and takes diagonally. A pawn "
            "that has just gone two can be taken en passant, at once. On the last rank it must "
            "become a queen, rook, bishop or knight."
        ),
    )
    yield (
        "3.8",
        tr("The king and castling"),
        tr(
            "The king moves one square. To castle, it goes two squares towards a rook, and that "
            "rook goes to the square it crossed."
        ),
    )
    yield (
        "3.8.2.1",
        tr("The right to castle is lost"),
        tr(
            "It is lost for good once the king has moved, and with one rook once that rook has "
            "moved."
        ),
    )
    yield (
        "3.8.2.2",
        tr("Castling is barred for now"),
        tr(
            "You cannot castle with a piece in between, or out of, through or into check. An "
            "attack on the rook does not matter."
        ),
    )
    yield (
        "3.9",
        tr("Check"),
        tr("No move may put or leave your own king in check. A pinned piece gives check too."),
    )
    yield (
        "3.10",
        tr("Legal and illegal"),
        tr(
            "A move is illegal if it breaks a rule of Article 3. A position is illegal if no "
            "legal moves could reach it."
        ),
    )
    yield (
        "4.1",
        tr("One hand"),
        tr("Make each move with one hand, even a capture, castling or a promotion."),
    )
    yield (
        "4.2",
        tr("Adjusting, and accidents"),
        tr(
            "On your move you may adjust pieces if you first say “I adjust” or “j’adoube”. Any "
            "other contact is a touch, unless it is clearly an accident."
        ),
    )
    yield (
        "4.3 4.3.1",
        tr("Touch-move: your own piece"),
        tr("You must move the first piece of your own that you touched and that can move."),
    )
    yield (
        "4.3.2",
        tr("Touch-move: the opponent’s piece"),
        tr(
            "You must take the first of the opponent’s pieces that you touched and that can be "
            "taken."
        ),
    )
    yield (
        "4.3.3",
        tr("Touch-move: both colours"),
        tr(
            "Your first piece must take the opponent’s first. If it cannot, move or take the "
            "first touched piece that you can. If the order is unclear, yours counts as first."
        ),
    )
    yield (
        "4.4.1",
        tr("Touch-move: king, then rook"),
        tr("You must castle on that side, if it is legal."),
    )
    yield (
        "4.4.2",
        tr("Touch-move: rook, then king"),
        tr("You may not castle on that side on this move. Move the rook, if it can move."),
    )
    yield (
        "4.4.3",
        tr("Touch-move: illegal castling"),
        tr(
            "Make another king move, which may be castling on the other side. If the king has "
            "none, make any move."
        ),
    )
    yield (
        "4.4.4 4.6",
        tr("Choosing the new piece"),
        tr(
            "The choice is final once the new piece touches the promotion square. The pawn need "
            "not go there first, and may be removed before or after."
        ),
    )
    yield (
        "4.5",
        tr("Touch-move: no legal move"),
        tr("If no touched piece can be moved or taken, make any legal move."),
    )
    yield (
        "4.7",
        tr("Letting go"),
        tr(
            "A piece released as a legal move, or as part of one, stays there. A king released "
            "for castling must castle if that is legal, or else make another king move."
        ),
    )
    yield (
        "4.8",
        tr("Claiming touch-move"),
        tr(
            "An arbiter who sees a breach steps in at once. If he did not see it, claim before "
            "you touch a piece yourself. After that it is too late."
        ),
    )
    yield (
        "5.1.1",
        tr("Checkmate"),
        tr("Mate wins at once, with no clock press, if the move was legal and kept to touch-move."),
    )
    yield (
        "5.1.2",
        tr("Resigning"),
        tr("If you resign, you lose at once. It is a draw if the opponent could never mate."),
    )
    yield (
        "5.2.1",
        tr("Stalemate"),
        tr(
            "No legal move and no check is a draw at once, if the last move was legal and kept to"
            " touch-move."
        ),
    )
    yield (
        "5.2.2",
        tr("Dead position"),
        tr(
            "It is a draw at once when neither side can ever mate, as with insufficient material "
            "or locked pawns."
        ),
    )
    yield "5.2.3", tr("Agreed draw"), tr("The players may agree a draw once each has made a move.")
