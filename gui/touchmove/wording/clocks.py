"""Times and time controls, as a clock and a tournament's regulations show them."""

from msgspec.structs import replace

from touchmove.i18n import tr
from touchmove.laws import Pace, Period, TimeControl

# The numbers of moves with which a first period is usually set.
_USUAL_MOVES = range(20, 51)


def digits(seconds: int) -> str:
    minutes, rest = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{rest:02}" if hours else f"{minutes}:{rest:02}"


def control_name(control: TimeControl) -> str:
    time = make_time_control(control)
    return {
        Pace.CLASSICAL: tr("Standard {time}", time=time),
        Pace.RAPID: tr("Rapid {time}", time=time),
        Pace.BLITZ: tr("Blitz {time}", time=time),
    }[control.pace]


def exact_digits(seconds: float) -> str:
    """Such as 0:02:19.8, which can be read in only one way."""
    minutes, rest = divmod(round(seconds, 3), 60)
    return f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{rest:06.3f}".rstrip("0").rstrip(".")


def make_time_control(control: TimeControl) -> str:
    """A text that `files.times` reads back as the same control."""
    unit = "min" if other_reading(control) else ""
    text = ",".join(
        (f"{period.moves}/" if period.moves else "")
        + _length(period.seconds, unit)
        + (f"+{control.increments[index]}" if control.increments else "")
        for index, period in enumerate(control.periods)
    )
    if control.increment and not control.increments:
        return f"{text}+{control.increment}"
    return f"{text}{';' if unit else ''}d{control.delay}" if control.delay else text


def _length(seconds: float, unit: str) -> str:
    minutes = f"{seconds / 60:g}"
    is_exact = round(float(minutes) * 60, 3) == seconds and len(minutes.partition(".")[2]) <= 2
    return minutes + unit if is_exact else exact_digits(seconds)


def other_reading(control: TimeControl) -> TimeControl | None:
    """What people also mean by this control's figures, when they are written with no unit."""
    (seconds, moves), *later = control.periods
    minutes, extra = seconds / 60, control.increment + control.delay
    # PGN and chess servers count in seconds.
    if minutes > 180 or (minutes == 180 and extra < 30) or (minutes == 120 and extra in (1, 2)):
        return scaled(control, 1 / 60)
    if not moves:
        return None
    # US Chess counts long periods in hours: 40/2, SD/1.
    if moves in _USUAL_MOVES and minutes < 3 and (later or moves == 40):
        hours = (Period(s * 60 if s < 180 else s, m) for s, m in control.periods)
        return replace(control, periods=tuple(hours))
    if not minutes.is_integer():
        return None
    may_be_increment = minutes <= (30 if moves > 1 else 2) or minutes == moves == 45
    if may_be_increment and not (later or extra):
        return TimeControl((Period(moves * 60),), int(minutes))
    if moves > max(_USUAL_MOVES) and int(minutes) in _USUAL_MOVES:
        return replace(control, periods=(Period(moves * 60, int(minutes)), *later))
    return None


def scaled(control: TimeControl, factor: float) -> TimeControl:
    """The control with each period so many times as long."""
    periods = (Period(round(seconds * factor, 3), moves) for seconds, moves in control.periods)
    return replace(control, periods=tuple(periods))


def control_in_words(control: TimeControl) -> str:
    parts, move = [], 0
    for index, period in enumerate(control.periods):
        minutes = f"{period.seconds / 60:g}"
        if period.moves:
            move += period.moves
            parts.append(tr("{minutes} min up to move {move}.", minutes=minutes, move=move))
        else:
            parts.append(tr("{minutes} min to the end of the game.", minutes=minutes))
        if control.increments and (seconds := control.increment_in(index)):
            parts.append(tr("{seconds} s added for each move.", seconds=seconds))
    if control.increment and not control.increments:
        parts.append(tr("{seconds} s added for each move.", seconds=control.increment))
    if control.delay:
        parts.append(tr("The clock waits {seconds} s on each move.", seconds=control.delay))
    return " ".join(parts)
