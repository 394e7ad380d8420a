"""How Touchmove reads the Laws where they are open. docs/rules.md explains each by its number."""

from enum import IntEnum


class Reading(IntEnum):
    """The numbers are stored in records, so they never change. A gap was settled since."""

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

    def when(self, condition: object) -> "Reading":
        return self if condition else Reading.NONE
