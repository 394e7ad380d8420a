"""Reason codes, their one table of articles, and our readings. A ruling is never a sentence."""

from enum import Enum, IntEnum, StrEnum, auto

import chess
from msgspec import Struct

from touchmove.laws.castling import Bar, Placed, Wing


class Reading(IntEnum):
    """How Touchmove reads the Laws where they are open. docs/rules.md explains each number.

    The numbers are stored in records, so they never change. A gap was settled since.
    """

    NONE = 0
    KING_THEN_ROOK_IS_CASTLING = 1
    EARLIER_DUTY_BINDS = 2
    FIRST_LEGAL_ROOK = 3
    FRESH_TOUCH_BINDS = 4
    UNREACHABLE_PROMOTION = 6
    BREACH_COSTS_NO_TIME = 7
    CASTLING_IS_FINISHED = 8
    ROOK_FIRST_IN_CHESS960 = 10
    BREACH_ENDS_NOTHING = 13
    CLOCKS_STAY = 14
    FIRST_ILLEGAL_MOVE_COUNTS = 15
    ARBITER_IS_BROUGHT = 17
    MILDEST_PENALTY = 22
    MATE_MUST_BE_IN_TIME = 23
    TWO_HANDS_MAY_BE_MENDED = 24
    HIT_BACK_IS_EXCUSED = 25

    def when(self, condition: object) -> "Reading":
        return self if condition else Reading.NONE


class Kind(Enum):
    NOTE = auto()
    # What happened with nobody watching. A tournament player is never told.
    UNSEEN = auto()
    DUTY = auto()
    # The two faults differ in their remedies: Article 4 against Article 7.5.
    BREACH = auto()
    ILLEGAL = auto()
    # What an arbiter says aloud, in tournament play too.
    DECISION = auto()
    PENALTY = auto()
    RESULT = auto()


class Reason(StrEnum):
    """The values are stored in records and lessons, so they never change."""

    article: str
    kind: Kind

    def __new__(cls, code: str, article: str = "", kind: Kind = Kind.NOTE) -> "Reason":
        member = str.__new__(cls, code)
        member._value_, member.article, member.kind = code, article, kind
        return member

    UNTOUCHED = "untouched", "4.3"
    ADJUSTED = "adjusted", "4.2.1"
    ADJUSTED_TOO_LATE = "adjusted-too-late", "4.2.2"
    ACCIDENT = "accident", "4.2.2", Kind.DECISION
    NO_ACCIDENT = "no-accident", "4.2.2", Kind.DECISION
    NO_TOUCH = "no-touch", "4.2.2", Kind.DECISION
    WAVED_AWAY = "waved-away", "4.2.2", Kind.DECISION
    ONE_HAND = "one-hand", "4.1", Kind.BREACH

    MUST_MOVE = "must-move", "4.3.1", Kind.DUTY
    MUST_CAPTURE = "must-capture", "4.3.2", Kind.DUTY
    MUST_CAPTURE_WITH = "must-capture-with", "4.3.3", Kind.DUTY
    MUST_MOVE_FIRST = "must-move-first", "4.3.3", Kind.DUTY
    MUST_CAPTURE_FIRST = "must-capture-first", "4.3.3", Kind.DUTY
    MUST_CASTLE = "must-castle", "4.4.1", Kind.DUTY
    MOVE_OR_CASTLE = "move-or-castle", "10I2 Variation I", Kind.DUTY
    ROOK_MOVES_ALONE = "rook-moves-alone", "10I2 Variation I", Kind.DUTY
    MUST_MOVE_KING = "must-move-king", "4.4.3", Kind.DUTY
    MUST_PLAY_DECLARED = "must-play-declared", "9.5.3", Kind.DUTY
    RELEASED = "released", "4.7", Kind.DUTY
    KING_RELEASED = "king-released", "4.7.2", Kind.DUTY
    PIECE_CHOSEN = "piece-chosen", "4.4.4", Kind.DUTY
    KING_HAS_NO_MOVE = "king-has-no-move", "4.4.3"
    CANNOT_MOVE = "cannot-move", "4.5"
    CANNOT_CAPTURE = "cannot-capture", "4.5"
    EARLIER_TOUCH = "earlier-touch", "4.3", Kind.DUTY
    CASTLING_FORFEITED = "castling-forfeited", "4.4.2", Kind.DUTY
    ROOK_BEFORE_KING = "rook-before-king", "4.4.2", Kind.DUTY
    ROOK_MOVE_STANDS = "rook-move-stands", "4.7", Kind.DUTY
    CASTLING_BARRED = "castling-barred", "3.8.2"
    REMEDY = "remedy", "", Kind.DUTY

    MOVE_MADE = "move-made", "4.7"
    CAPTURE_MADE = "capture-made", "4.7.1"
    CASTLED = "castled", "4.7.2"
    PROMOTED = "promoted", "4.7.3"
    FINISH_CASTLING = "finish-castling", "4.7.2", Kind.DUTY
    STEP_OR_CASTLE = "step-or-castle", "4.7"
    REMOVE_PAWN = "remove-pawn", "4.7.1", Kind.DUTY
    LIFT_PAWN = "lift-pawn", "4.7.3", Kind.DUTY
    CHOOSE_PIECE = "choose-piece", "4.7", Kind.DUTY
    PUT_BACK = "put-back", "7.5.1"
    TWO_HANDS_PUT_BACK = "two-hands-put-back", "7.5.4"
    TWO_STEPS = "two-steps", "3.8.2"
    OWN_PIECE = "own-piece", "3.1"

    CORRECTED = "corrected", "7.5.1"
    STRAIGHT_PROMOTION = "straight-promotion", "4.6.1"
    EITHER_ORDER = "either-order", "4.6.2"
    NO_PIECE_CHOSEN = "no-piece-chosen", "4.4.4"
    ROOK_ATTACK_NO_BAR = "rook-attack-no-bar", "3.8.2"
    KING_AND_ROOK_MOVE = "king-and-rook-move", "II.3.2.1"
    KING_AND_ROOK_SWAP = "king-and-rook-swap", "II.3.2.2"
    ONLY_KING_MOVES = "only-king-moves", "II.3.2.3"
    ONLY_ROOK_MOVES = "only-rook-moves", "II.3.2.4"

    BREACH = "breach", "", Kind.BREACH
    WRONG_WAY = "wrong-way", "3.10.2", Kind.ILLEGAL
    PATH_BLOCKED = "path-blocked", "3.5", Kind.ILLEGAL
    KING_EXPOSED = "king-exposed", "3.9.2", Kind.ILLEGAL
    NOT_YOUR_PIECE = "not-your-piece", "3.10.2", Kind.ILLEGAL
    OFF_THE_BOARD = "off-the-board", "3.10.2", Kind.ILLEGAL
    NOT_ONE_MOVE = "not-one-move", "3.10.2", Kind.ILLEGAL
    KING_TAKEN = "king-taken", "1.4.1", Kind.ILLEGAL
    WRONG_PROMOTION = "wrong-promotion", "3.7.3.3", Kind.ILLEGAL
    ILLEGAL_CASTLING = "illegal-castling", "4.7.2", Kind.ILLEGAL

    UNFINISHED = "unfinished", "6.2.1", Kind.DECISION
    CLOCK_FORGOTTEN = "clock-forgotten", "6.2.2"
    CLOCK_PRESSED_LATE = "clock-pressed-late", "6.2.2"
    NOTHING_TO_PRESS = "nothing-to-press", "6.2.1"
    CASTLING_FINISHED = "castling-finished", "4.7.2", Kind.DECISION
    ILLEGAL_MOVE = "illegal-move", "7.5.1", Kind.PENALTY
    PAWN_NOT_REPLACED = "pawn-not-replaced", "7.5.2", Kind.PENALTY
    CLOCK_WITHOUT_MOVE = "clock-without-move", "7.5.3", Kind.PENALTY
    TWO_HANDS = "two-hands", "7.5.4", Kind.PENALTY
    TWO_MOVES = "two-moves", "12.9", Kind.PENALTY
    CLOCK_HIT_BACK = "clock-hit-back", "7.5.3", Kind.DECISION
    INCREMENT_LOST = "increment-lost", "7.5.5", Kind.DECISION
    FIRST_OFFENCE = "first-offence", "7.5.5", Kind.PENALTY
    RAPID_PENALTY = "rapid-penalty", "A.3", Kind.DECISION
    BLITZ_PENALTY = "blitz-penalty", "B.3", Kind.DECISION
    SUPERVISED_BLITZ_PENALTY = "supervised-blitz-penalty", "B.2", Kind.DECISION
    BREACH_STANDS = "breach-stands", "4.8"
    BREACH_SEEN = "breach-seen", "", Kind.DECISION
    ALREADY_PUT_RIGHT = "already-put-right", "4.8", Kind.DECISION
    CLAIM_UPHELD = "claim-upheld", "", Kind.DECISION
    BREACH_CANNOT_END_GAME = "breach-cannot-end-game", "5.1.1", Kind.DECISION
    CLAIM_LAPSED = "claim-lapsed", "4.8", Kind.DECISION
    NO_BREACH = "no-breach", "4.3", Kind.DECISION
    LAST_WARNING = "last-warning", "11.7", Kind.DECISION

    ARBITER_LEFT = "arbiter-left", "12.2"
    NOTHING_SEEN = "nothing-seen", "12.2", Kind.DECISION
    ILLEGAL_UNSEEN = "illegal-unseen", "7.5.1", Kind.UNSEEN
    ILLEGAL_CLAIMABLE = "illegal-claimable", "A.5.2", Kind.UNSEEN
    ILLEGAL_UNPRESSED = "illegal-unpressed", "6.2.1", Kind.UNSEEN
    NOT_COMPLETED = "not-completed", "7.5.1", Kind.DECISION
    CLAIMED_IN_TIME = "claimed-in-time", "A.5.2", Kind.DECISION
    FOUND_LATER = "found-later", "7.5.1", Kind.DECISION
    FIRST_OF_SEVERAL = "first-of-several", "7.5.5", Kind.DECISION
    ILLEGAL_CANNOT_END_GAME = "illegal-cannot-end-game", "5.1.1", Kind.DECISION
    ILLEGAL_STANDS = "illegal-stands", "A.5.2", Kind.DECISION
    NO_ILLEGAL_MOVE = "no-illegal-move", "7.5.1", Kind.DECISION
    UNDONE_BY_AGREEMENT = "undone-by-agreement", "A.5.2", Kind.DECISION
    ARBITER_WAITS = "arbiter-waits", "A.5.4", Kind.DECISION
    RESULT_STANDS = "result-stands", "7.5.1", Kind.DECISION
    GAME_IS_OVER = "game-is-over", "8.7"
    FLAG_UNSEEN = "flag-unseen", "6.8", Kind.UNSEEN
    FLAG_STAYS_DOWN = "flag-stays-down", "6.10.1", Kind.UNSEEN
    FLAG_NOTICED = "flag-noticed", "6.8", Kind.DECISION
    BOTH_FLAGS = "both-flags", "6.8", Kind.DECISION
    NO_FLAG = "no-flag", "6.8", Kind.DECISION

    SETUP_RIGHT = "setup-right", "7.2.1", Kind.DECISION
    SETUP_STANDS = "setup-stands", "A.5.1.2", Kind.DECISION
    BOARD_TURNED = "board-turned", "7.2.2", Kind.DECISION
    BOARD_STANDS = "board-stands", "A.5.1.2", Kind.DECISION
    COLOURS_STAND = "colours-stand", "7.3", Kind.DECISION
    CLOCK_CORRECTED = "clock-corrected", "6.10.2", Kind.DECISION
    CLOCK_STANDS = "clock-stands", "A.5.1.1", Kind.DECISION
    CLOCK_REPLACED = "clock-replaced", "6.10.1", Kind.DECISION
    NO_CLOCK = "no-clock", "6.1", Kind.DECISION
    KNOCKED = "knocked", "7.4.1", Kind.DUTY
    KNOCKED_OUT_OF_TURN = "knocked-out-of-turn", "7.4.1", Kind.DECISION
    SET_UP_AGAIN = "set-up-again", "7.4.1"
    LEFT_KNOCKED = "left-knocked", "7.4.1", Kind.PENALTY
    DISPLACED = "displaced", "7.6", Kind.UNSEEN
    DISPLACED_FOUND = "displaced-found", "7.6", Kind.DECISION
    NOTHING_DISPLACED = "nothing-displaced", "7.6", Kind.DECISION

    OTHER_HAND = "other-hand", "6.2.3", Kind.PENALTY
    OTHER_HAND_UNSEEN = "other-hand-unseen", "6.2.3", Kind.UNSEEN
    ADJUSTED_OUT_OF_TURN = "adjusted-out-of-turn", "4.2.1", Kind.PENALTY
    ADJUSTED_OFF_THE_CLOCK = "adjusted-off-the-clock", "6.2.5", Kind.PENALTY
    PAUSED = "paused", "6.11.2", Kind.DECISION
    PAUSED_FOR_NOTHING = "paused-for-nothing", "6.11.4", Kind.PENALTY
    STILL_PAUSED = "still-paused", "6.11.3"
    RESUMED = "resumed", "6.11.3"
    ARRIVED_IN_TIME = "arrived-in-time", "6.7.1", Kind.DECISION
    LATENESS_EXCUSED = "lateness-excused", "6.7.1", Kind.DECISION
    WROTE_AHEAD = "wrote-ahead", "8.1.2", Kind.PENALTY
    SHEET_IN_ORDER = "sheet-in-order", "8.1.3", Kind.DECISION
    MUST_CATCH_UP = "must-catch-up", "8.1.1", Kind.DECISION
    CATCH_UP_AFTER_FLAG = "catch-up-after-flag", "8.5", Kind.DECISION
    SHORT_OF_TIME = "short-of-time", "8.4", Kind.DECISION
    NO_SCORE_NEEDED = "no-score-needed", "A.2", Kind.DECISION
    SIGNED = "signed", "8.7", Kind.DECISION
    # Only in records of games that went on after signing.
    NOTHING_TO_SIGN = "nothing-to-sign", "8.7", Kind.DECISION
    WARNED = "warned", "12.9.1", Kind.PENALTY
    TIME_ADDED = "time-added", "12.9", Kind.DECISION
    TIME_SET = "time-set", "12.9", Kind.DECISION

    NO_GUIDELINES = "no-guidelines", "III.2", Kind.DECISION
    TOO_MUCH_TIME = "too-much-time", "III.5", Kind.DECISION
    ALREADY_MOVED = "already-moved", "III.5", Kind.DECISION
    QUICKPLAY_CLAIMED = "quickplay-claimed", "III.5", Kind.DECISION
    QUICKPLAY_POSTPONED = "quickplay-postponed", "III.5.2", Kind.DECISION
    QUICKPLAY_REJECTED = "quickplay-rejected", "III.5.3", Kind.PENALTY
    FLAG_AWAITS_DECISION = "flag-awaits-decision", "III.5.2", Kind.DECISION
    INCREMENT_ASKED = "increment-asked", "III.4", Kind.DECISION
    INCREMENT_GRANTED = "increment-granted", "III.4", Kind.DECISION
    INCREMENT_REFUSED = "increment-refused", "III.4", Kind.DECISION
    NOTHING_TO_DECIDE = "nothing-to-decide", "III.5", Kind.DECISION

    DRAW_OFFERED = "draw-offered", "9.1.2.1", Kind.DECISION
    OFFER_MISTIMED = "offer-mistimed", "12.9", Kind.PENALTY
    DRAW_DECLINED = "draw-declined", "9.1.2.1", Kind.DECISION
    NO_OFFER = "no-offer", "9.1.2.1", Kind.DECISION
    TOO_EARLY_TO_AGREE = "too-early-to-agree", "5.2.3", Kind.DECISION
    DRAWS_BANNED = "draws-banned", "9.1.1", Kind.DECISION
    DECLARED_ILLEGAL = "declared-illegal", "9.5.3", Kind.DECISION
    DRAW_CLAIM_LAPSED = "draw-claim-lapsed", "9.4", Kind.DECISION
    CLAIMED_OFF_THE_CLOCK = "claimed-off-the-clock", "9.2", Kind.DECISION
    CLAIM_IS_AN_OFFER = "claim-is-an-offer", "9.1.2.3", Kind.DECISION
    NO_GROUND = "no-ground", "9.5.3", Kind.DECISION
    WRONG_CLAIM = "wrong-claim", "9.5.3", Kind.PENALTY
    RIGHTS_DIFFER = "rights-differ", "9.2.3.2", Kind.DECISION
    EN_PASSANT_DIFFERS = "en-passant-differs", "9.2.3.1", Kind.DECISION

    CHECKMATE = "checkmate", "5.1.1", Kind.RESULT
    RESIGNED = "resigned", "5.1.2", Kind.RESULT
    STALEMATE = "stalemate", "5.2.1", Kind.RESULT
    DEAD_POSITION = "dead-position", "5.2.2", Kind.RESULT
    DRAW_AGREED = "draw-agreed", "5.2.3", Kind.RESULT
    FLAG_FELL = "flag-fell", "6.9", Kind.RESULT
    SECOND_OFFENCE = "second-offence", "7.5.5", Kind.RESULT
    THREEFOLD = "threefold", "9.2", Kind.RESULT
    FIFTY_MOVES = "fifty-moves", "9.3", Kind.RESULT
    FIVEFOLD = "fivefold", "9.6.1", Kind.RESULT
    SEVENTY_FIVE_MOVES = "seventy-five-moves", "9.6.2", Kind.RESULT
    STILL_ILLEGAL = "still-illegal", "A.5.4", Kind.RESULT
    REFUSED = "refused", "11.7", Kind.RESULT
    DEFAULTED = "defaulted", "6.7.1", Kind.RESULT
    FORFEITED = "forfeited", "12.9.6", Kind.RESULT
    DRAW_DECLARED = "draw-declared", "12.2", Kind.RESULT
    QUICKPLAY_DRAW = "quickplay-draw", "III.5.1", Kind.RESULT
    BOTH_DEFAULTED = "both-defaulted", "6.7.1", Kind.RESULT
    BOTH_FORFEITED = "both-forfeited", "11.8", Kind.RESULT
    ENDED_BY_SIGNING = "ended-by-signing", "8.7", Kind.RESULT
    SIGNED_WRONGLY = "signed-wrongly", "8.7", Kind.RESULT
    # These two have the result "*": the game is played again.
    WRONG_SETUP = "wrong-setup", "7.2.1", Kind.RESULT
    WRONG_COLOURS = "wrong-colours", "7.3", Kind.RESULT


_HOW_IT_MOVES = {
    chess.BISHOP: "3.2",
    chess.ROOK: "3.3",
    chess.QUEEN: "3.4",
    chess.KNIGHT: "3.6",
    chess.PAWN: "3.7",
    chess.KING: "3.8",
}


class Ruling(Struct, frozen=True):
    """A finding about the player `color`. Which other fields are set depends on the reason."""

    reason: Reason
    color: chess.Color
    piece: Placed | None = None
    other: Placed | None = None
    square: chess.Square | None = None
    wing: Wing | None = None
    bar: Bar | None = None
    san: str = ""
    seconds: float = 0
    result: str = ""
    # The duty that was broken, or that says what to do now.
    duty: "Ruling | None" = None
    # What this rests on where the Laws are open.
    reading: Reading = Reading.NONE
    # The article, where it is not the reason's usual one.
    under: str = ""
    move_number: int = 0
    # A loss that assumes, with no proof either way, that the winner could still mate.
    unproved: bool = False
    # Which of the player's illegal moves this is, and which of them loses the game.
    offence: int = 0
    losing_offence: int = 0

    @property
    def kind(self) -> Kind:
        return self.reason.kind

    @property
    def is_fault(self) -> bool:
        return self.kind in (Kind.BREACH, Kind.ILLEGAL)

    @property
    def is_reading(self) -> bool:
        return bool(self.reading or (self.duty and self.duty.is_reading))

    @property
    def article(self) -> str:
        if self.under:
            return self.under
        if self.reason is Reason.CASTLING_BARRED and self.bar:
            return self.bar.article
        if self.reason is Reason.WRONG_WAY and self.piece:
            return _HOW_IT_MOVES[self.piece.piece.piece_type]
        if self.duty and not self.reason.article:
            return self.duty.article
        return self.reason.article


Rulings = tuple[Ruling, ...]
