"""The review in words: the habits, the name of each mistake, and what it cost."""

from enum import Enum, StrEnum, auto

import chess

from touchmove.i18n import tr, trn
from touchmove.laws import Placed
from touchmove.wording.pieces import duration, piece_on, player_name


class Habit(StrEnum):
    """The values are stored in a player's progress, so they never change."""

    KING_FIRST = "king-first"
    KING_ON_ROOK = "king-on-rook"
    TOUCH = "touch"
    PEEK = "peek"
    PREMOVE = "premove"
    LEGAL = "legal"
    CLOCK = "clock"
    CLAIMS = "claims"
    SCORE = "score"


class Mistake(Enum):
    BREACH = auto()
    ROOK_FIRST = auto()
    ILLEGAL_MOVE = auto()
    TWO_MOVES = auto()
    EARLY_CLOCK = auto()
    CLOCK_HIT_BACK = auto()
    FORGOTTEN_CLOCK = auto()
    FLAG = auto()
    WRONG_CLAIM = auto()
    UNHEARD_CLAIM = auto()
    MISTIMED_OFFER = auto()
    MISSED_TOUCH_CLAIM = auto()
    MISSED_DRAW_CLAIM = auto()
    MISSED_ILLEGAL_CLAIM = auto()
    MISSED_FLAG_CLAIM = auto()
    SCORESHEET = auto()
    ACCIDENT = auto()
    PUT_BACK = auto()
    PEEK = auto()
    PREMOVE = auto()
    KING_ON_ROOK = auto()


class Fate(Enum):
    """What came of a mistake, where that is not a number of seconds."""

    STOPPED = auto()
    CORRECTED = auto()
    TAKEN_BACK = auto()
    UNCLAIMED = auto()
    NO_CASTLING = auto()
    NO_PENALTY = auto()
    WARNED = auto()
    ENDED_GAME = auto()
    MOVE_STOOD = auto()
    PLAYED_ON = auto()
    UNSEEN = auto()
    NOT_WON = auto()
    HARMLESS = auto()
    WORSE = auto()
    MISSED_GAIN = auto()
    MISSED_MATE = auto()
    ALLOWED_MATE = auto()


def habit_name(habit: Habit) -> str:
    """The good habit."""
    return {
        Habit.KING_FIRST: tr("King before rook"),
        Habit.KING_ON_ROOK: tr("Castle in two steps"),
        Habit.TOUCH: tr("Touch only what you move"),
        Habit.PEEK: tr("Look with your eyes"),
        Habit.PREMOVE: tr("Wait for your turn"),
        Habit.LEGAL: tr("Make legal moves"),
        Habit.CLOCK: tr("Press the clock"),
        Habit.CLAIMS: tr("Claim in time"),
        Habit.SCORE: tr("Write every move"),
    }[habit]


def title(mistake: Mistake) -> str:
    return {
        Mistake.BREACH: tr("Touch-move breach"),
        Mistake.ROOK_FIRST: tr("Rook before king"),
        Mistake.ILLEGAL_MOVE: tr("Illegal move"),
        Mistake.TWO_MOVES: tr("Two moves in a row"),
        Mistake.EARLY_CLOCK: tr("Clock pressed too early"),
        Mistake.CLOCK_HIT_BACK: tr("Clock pressed back"),
        Mistake.FORGOTTEN_CLOCK: tr("Clock forgotten"),
        Mistake.FLAG: tr("Out of time"),
        Mistake.WRONG_CLAIM: tr("Wrong claim"),
        Mistake.UNHEARD_CLAIM: tr("Claim at the wrong moment"),
        Mistake.MISTIMED_OFFER: tr("Offer at the wrong moment"),
        Mistake.MISSED_TOUCH_CLAIM: tr("Missed touch-move claim"),
        Mistake.MISSED_DRAW_CLAIM: tr("Missed draw claim"),
        Mistake.SCORESHEET: tr("Scoresheet error"),
        Mistake.MISSED_ILLEGAL_CLAIM: tr("Illegal move not claimed"),
        Mistake.MISSED_FLAG_CLAIM: tr("Flag not claimed"),
        Mistake.ACCIDENT: tr("Accident"),
        Mistake.PUT_BACK: tr("Piece lifted and put back"),
        Mistake.PEEK: tr("Piece clicked to see its moves"),
        Mistake.PREMOVE: tr("Premove"),
        Mistake.KING_ON_ROOK: tr("King dropped on the rook"),
    }[mistake]


def explanation(mistake: Mistake) -> str:
    """For the mistakes on which there was no ruling."""
    return {
        Mistake.ACCIDENT: tr("A real arbiter may not believe that a touch was an accident."),
        Mistake.PUT_BACK: tr("Choose your move first, and only then touch the piece."),
        Mistake.PEEK: tr("A real board shows no moves, and a touched piece must move."),
        Mistake.PREMOVE: tr("At a real board, wait until your opponent has moved."),
        Mistake.KING_ON_ROOK: tr("At a real board, move the king two squares, and then the rook."),
        Mistake.MISSED_ILLEGAL_CLAIM: tr("Call the arbiter before you make your own move."),
        Mistake.MISSED_FLAG_CLAIM: tr("Your opponent’s time ran out. Call the arbiter at once."),
    }[mistake]


def heading(mistake: Mistake, color: chess.Color, number: int) -> str:
    return tr(
        "Move {number}, {player}: {mistake}",
        number=number,
        player=player_name(color),
        mistake=title(mistake),
    )


def fate(what: Fate) -> str:
    return {
        Fate.STOPPED: tr("Guided play stopped it."),
        Fate.CORRECTED: tr("It was not completed, so there was no penalty."),
        Fate.TAKEN_BACK: tr("The move was taken back."),
        Fate.UNCLAIMED: tr("The opponent could have had the move taken back."),
        Fate.NO_CASTLING: tr("It cost the castling."),
        Fate.NO_PENALTY: tr("There was no penalty."),
        Fate.WARNED: tr("The arbiter counted this illegal move."),
        Fate.ENDED_GAME: tr("It ended the game."),
        Fate.MOVE_STOOD: tr("The opponent’s move was allowed to stand."),
        Fate.PLAYED_ON: tr("The game went on instead of being drawn."),
        Fate.UNSEEN: tr("Nobody claimed it. With an arbiter there, it brings a penalty."),
        Fate.NOT_WON: tr("The game went on."),
        Fate.HARMLESS: tr("That did no harm."),
        Fate.WORSE: tr("That made your position worse."),
        Fate.MISSED_GAIN: tr("Another move would have won material."),
        Fate.MISSED_MATE: tr("Another move would have led to checkmate."),
        Fate.ALLOWED_MATE: tr("That let your opponent force checkmate."),
    }[what]


def had_to_move(piece: Placed) -> str:
    return tr("You had to move {piece}.", piece=piece_on(piece))


def had_to_take(piece: Placed) -> str:
    return tr("You had to capture {piece}.", piece=piece_on(piece))


def had_to_play(san: str) -> str:
    return tr("You had to play {move}.", move=san)


def piece_lost(kind: chess.PieceType) -> str:
    return {
        chess.PAWN: tr("That lost a pawn."),
        chess.KNIGHT: tr("That lost a knight."),
        chess.BISHOP: tr("That lost a bishop."),
        chess.ROOK: tr("That lost a rook."),
        chess.QUEEN: tr("That lost the queen."),
    }[kind]


def time_given(seconds: float) -> str:
    if seconds % 60:
        return tr("It gave the opponent {time}.", time=duration(seconds))
    return trn(
        "It gave the opponent {n} minute.", "It gave the opponent {n} minutes.", round(seconds / 60)
    )


def time_lost(seconds: float) -> str:
    return trn("It cost {n} second.", "It cost {n} seconds.", round(seconds))


def clock_ran_on(increment: int) -> str:
    text = tr("The move was made and the clock was not pressed, so it kept running.")
    if not increment:
        return text
    lost = trn(
        "The cost includes the increment of {n} second.",
        "The cost includes the increment of {n} seconds.",
        increment,
    )
    return f"{text} {lost}"


def missed_touch_claim() -> str:
    return tr(
        "The opponent broke the touch-move rule. A claim made before you touched a piece would "
        "have been upheld. The arbiter would have told the opponent:"
    )


def missed_draw_claim(*, repetition: bool, declared: str) -> str:
    if repetition:
        ground = tr("The same position stood for the third time.")
    else:
        ground = tr("Each player had made fifty moves with no capture or pawn move.")
    if declared:
        how = tr("You could have claimed a draw by declaring {move} first.", move=declared)
    else:
        how = tr("You could have claimed a draw before touching a piece.")
    return f"{ground} {how}"


def not_written(count: int) -> str:
    return trn("{n} move was not written down.", "{n} moves were not written down.", count)


def miswritten(written: str, played: str) -> str:
    return tr("The sheet says “{written}”, but the move was {move}.", written=written, move=played)


def never_played(written: str) -> str:
    return tr("The sheet has “{written}” once too often.", written=written)


def summary(habits: int, seconds: float) -> str:
    if not habits:
        return tr("Nothing here would have cost you at a real board.")
    text = trn("{n} thing to work on.", "{n} things to work on.", habits)
    if not round(seconds):
        return text
    lost = trn(
        "Forgetting the clock cost {n} second in all.",
        "Forgetting the clock cost {n} seconds in all.",
        round(seconds),
    )
    return f"{text} {lost}"
