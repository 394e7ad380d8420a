"""Acts of the players and the arbiter. A piece is named by its square when the turn began."""

import re
from enum import StrEnum

import chess
from msgspec import Struct

from touchmove.i18n import InputError, tr


class Touch(Struct, frozen=True):
    square: chess.Square


class Adjust(Struct, frozen=True):
    """By the player who has the move, unless a colour is named."""

    square: chess.Square
    color: chess.Color | None = None


class Knock(Struct, frozen=True):
    """A piece is knocked over, or on to another square: by the mover, unless a colour is named."""

    square: chess.Square
    to_square: chess.Square | None = None
    color: chess.Color | None = None


class Put(Struct, frozen=True):
    """Lift a piece and release it on a square, or off the board if that is None."""

    from_square: chess.Square
    to_square: chess.Square | None
    promotion: chess.PieceType | None = None

    @classmethod
    def of(cls, move: chess.Move) -> "Put":
        """The moving piece's own part in a move, legal or not."""
        return cls(move.from_square, move.to_square, move.promotion)


class NewPiece(Struct, frozen=True):
    """Put a new piece on the square of promotion, whether or not the pawn has been lifted."""

    square: chess.Square
    piece_type: chess.PieceType


class Retract(Struct, frozen=True):
    """The last touch was clearly an accident."""


class WaveAway(Struct, frozen=True):
    """An electronic board misread this turn, or the last move's touches."""


class TwoHands(Struct, frozen=True):
    """This move is made with both hands."""


class PressClock(Struct, frozen=True):
    """With no colour, by the player who has the move or by one who has just forgotten."""

    color: chess.Color | None = None
    other_hand: bool = False


class ForgetClock(Struct, frozen=True):
    """The turn passes with the clock still running."""


class Wait(Struct, frozen=True):
    seconds: float


class ClaimTouch(Struct, frozen=True):
    pass


class ClaimDraw(Struct, frozen=True):
    declared: chess.Move | None = None


class OfferDraw(Struct, frozen=True):
    """By the player who has the move, unless a colour is named."""

    color: chess.Color | None = None


class AcceptDraw(Struct, frozen=True):
    pass


class DeclineDraw(Struct, frozen=True):
    pass


class Resign(Struct, frozen=True):
    """By the player who has the move, unless a colour is named."""

    color: chess.Color | None = None


class Matter(StrEnum):
    ILLEGAL = "illegal"
    FLAG = "flag"
    DISPLACED = "displaced"
    SETUP = "setup"
    BOARD = "board"
    COLOURS = "colours"
    CLOCK = "clock"
    CLOCK_FAULT = "clock-fault"
    QUICKPLAY = "quickplay"
    INCREMENT = "increment"


class Claim(Struct, frozen=True):
    matter: Matter


class AgreeUndo(Struct, frozen=True):
    """The players agree to take back an illegal move that stands."""


class Pause(Struct, frozen=True):
    """To fetch the arbiter, unless it is for no good reason."""

    has_reason: bool = True
    # The player who has the move, if None.
    color: chess.Color | None = None


class Resume(Struct, frozen=True):
    pass


class Arrive(Struct, frozen=True):
    """A player comes this long after the real start."""

    color: chess.Color
    seconds: int
    excused: bool = False


class WriteAhead(Struct, frozen=True):
    """The player who has the move writes it down before making it."""


class SheetBehind(Struct, frozen=True):
    """The arbiter finds that a player has not written the last plies."""

    color: chess.Color
    plies: int


class SignResult(Struct, frozen=True):
    result: str


class Call(StrEnum):
    LEAVE = "leave"
    COME = "come"
    AGREE = "agree"
    REJECT = "reject"
    POSTPONE = "postpone"
    DRAW = "draw"


class Arbiter(Struct, frozen=True):
    call: Call


class Warn(Struct, frozen=True):
    color: chess.Color


class Forfeit(Struct, frozen=True):
    color: chess.Color


class AddTime(Struct, frozen=True):
    color: chess.Color
    seconds: float


class SetTime(Struct, frozen=True):
    color: chess.Color
    seconds: float


HandAct = Touch | Adjust | Put | NewPiece | Knock | Retract | WaveAway | TwoHands
ClockAct = PressClock | ForgetClock | Wait | Pause | Resume
Appeal = ClaimTouch | ClaimDraw | Claim | OfferDraw | AcceptDraw | DeclineDraw | Resign | AgreeUndo
Conduct = Arrive | WriteAhead | SheetBehind | SignResult
Decision = Arbiter | Warn | Forfeit | AddTime | SetTime
Act = HandAct | ClockAct | Appeal | Conduct | Decision

_WORDS: dict[str, Act] = {
    "accident": Retract(),
    "wave-away": WaveAway(),
    "two-hands": TwoHands(),
    "clock": PressClock(),
    "clock:other-hand": PressClock(other_hand=True),
    "no-clock": ForgetClock(),
    "pause": Pause(),
    "pause:no-reason": Pause(has_reason=False),
    "resume": Resume(),
    "claim:touch": ClaimTouch(),
    "claim:draw": ClaimDraw(),
    "offer": OfferDraw(),
    "accept": AcceptDraw(),
    "decline": DeclineDraw(),
    "resign": Resign(),
    "agree:undo": AgreeUndo(),
    "score:ahead": WriteAhead(),
    **{f"sign:{result}": SignResult(result) for result in ("1-0", "0-1", "1/2-1/2", "0-0")},
    **{f"claim:{matter}": Claim(matter) for matter in Matter},
    **{f"arbiter:{call}": Arbiter(call) for call in Call},
    **{
        f"{word}:{chess.COLOR_NAMES[color]}": act
        for color in chess.COLORS
        for word, act in (
            ("clock", PressClock(color)),
            ("pause", Pause(color=color)),
            ("pause:no-reason", Pause(has_reason=False, color=color)),
            ("offer", OfferDraw(color)),
            ("resign", Resign(color)),
            ("arbiter:warn", Warn(color)),
            ("arbiter:forfeit", Forfeit(color)),
        )
    },
}
_NAMES = {act: word for word, act in _WORDS.items()}
_SQUARE = "([a-h][1-8])"
_COLOR = "(white|black)"
_SECONDS = r"([0-9]{1,9}(?:\.[0-9]{1,9})?)"


def parse_act(text: str) -> Act:
    """Raises InputError for anything that is not an act."""
    word = text.strip().lower()
    if act := _WORDS.get(word) or _with_a_value(word):
        return act
    examples = "h1, e1-g1, e7-e8=Q, d5-off, adjust:h1, clock, wait:30, claim:draw"
    values = {"act": repr(text[:40])[1:-1], "examples": examples}
    raise InputError(tr("“{act}” is not an act. Acts look like this: {examples}.", **values))


def make_act(act: Act) -> str:
    name, side = chess.square_name, chess.COLOR_NAMES
    match act:
        case Touch(square):
            return name(square)
        case Adjust(square, color):
            return f"adjust:{name(square)}" + ("" if color is None else f":{side[color]}")
        case Knock(square, to_square, color):
            target = "" if to_square is None else f"-{name(to_square)}"
            return f"knock:{name(square)}{target}" + ("" if color is None else f":{side[color]}")
        case NewPiece(square, piece_type):
            return f"{name(square)}={chess.piece_symbol(piece_type).upper()}"
        case Put(from_square, to_square, promotion):
            target = "off" if to_square is None else name(to_square)
            new_piece = f"={chess.piece_symbol(promotion).upper()}" if promotion else ""
            return f"{name(from_square)}-{target}{new_piece}"
        case Wait(seconds):
            return f"wait:{_decimal(seconds)}"
        case ClaimDraw(chess.Move() as declared):
            return f"claim:draw:{declared.uci()}"
        case AddTime(color, seconds):
            return f"arbiter:add:{side[color]}:{_decimal(seconds)}"
        case SetTime(color, seconds):
            return f"arbiter:set:{side[color]}:{_decimal(seconds)}"
        case Arrive(color, seconds, excused):
            return f"late:{side[color]}:{seconds}" + (":excused" if excused else "")
        case SheetBehind(color, plies):
            return f"score:behind:{side[color]}:{plies}"
        case _:
            return _NAMES[act]


def _with_a_value(word: str) -> Act | None:
    square = chess.parse_square
    if re.fullmatch(_SQUARE, word):
        return Touch(square(word))
    if found := re.fullmatch(f"adjust:{_SQUARE}(?::{_COLOR})?", word):
        return Adjust(square(found[1]), found[2] == "white" if found[2] else None)
    if found := re.fullmatch(rf"knock:{_SQUARE}(?:-(?!\1){_SQUARE})?(?::{_COLOR})?", word):
        color = found[3] == "white" if found[3] else None
        return Knock(square(found[1]), square(found[2]) if found[2] else None, color)
    if found := re.fullmatch(f"{_SQUARE}=([qrbn])", word):
        return NewPiece(square(found[1]), chess.Piece.from_symbol(found[2]).piece_type)
    if found := re.fullmatch(f"{_SQUARE}-(?:off|{_SQUARE}(?:=([qrbn]))?)", word):
        promotion = chess.Piece.from_symbol(found[3]).piece_type if found[3] else None
        return Put(square(found[1]), square(found[2]) if found[2] else None, promotion)
    if found := re.fullmatch(rf"claim:draw:({_SQUARE}(?!\2){_SQUARE}[qrbn]?)", word):
        return ClaimDraw(chess.Move.from_uci(found[1]))
    if found := re.fullmatch(f"wait:{_SECONDS}", word):
        return Wait(float(found[1]))
    if found := re.fullmatch(f"arbiter:(add|set):{_COLOR}:{_SECONDS}", word):
        return (AddTime if found[1] == "add" else SetTime)(found[2] == "white", float(found[3]))
    if found := re.fullmatch(f"late:{_COLOR}:([0-9]{{1,9}})(:excused)?", word):
        return Arrive(found[1] == "white", int(found[2]), bool(found[3]))
    if found := re.fullmatch(f"score:behind:{_COLOR}:([0-9]{{1,4}})", word):
        return SheetBehind(found[1] == "white", int(found[2]))
    return None


def _decimal(seconds: float) -> str:
    return f"{seconds:.3f}".rstrip("0").removesuffix(".")
