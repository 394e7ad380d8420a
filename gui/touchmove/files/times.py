"""Times and time controls, as people write them."""

import re

from touchmove.i18n import InputError, tr
from touchmove.laws.clock import Period, TimeControl

_PERIOD = re.compile(
    r"(?:(?:(?P<moves>[1-9][0-9]{0,2})/)?(?P<minutes>[0-9]{1,4}(?:\.[0-9]{1,6})?))?"
    r"(?: ?(?P<sign>[+d]) ?(?P<extra>[0-9]{1,4}))?"
)
_LONGEST_TEXT = 400


def parse_time_control(text: str) -> TimeControl:
    """Read `90+30`, `5d3`, `40/90,30+30` or `40/120+0,15+30`. Raises InputError."""
    shown = repr(text[:40])[1:-1]
    tidy = " ".join(text.lower().replace("then", ",").split()) if len(text) <= _LONGEST_TEXT else ""
    parts = [part.strip() for part in re.split("[,:]", tidy) if part.strip()]
    found = [match for part in parts if (match := _PERIOD.fullmatch(part))]
    periods = tuple(
        Period(float(f["minutes"]) * 60, int(f["moves"]) if f["moves"] else None)
        for f in found
        if f["minutes"]
    )
    extras = [(f["sign"], int(f["extra"])) for f in found if f["sign"]]
    is_shared = len(set(extras)) <= 1
    is_one_each = all(f["minutes"] and f["sign"] == "+" for f in found)
    if (
        not periods
        or len(found) != len(parts)
        or not (is_shared or is_one_each)
        or any(period.moves is None for period in periods[:-1])
    ):
        raise InputError(
            tr(
                "“{text}” is not a time control. Write minutes and an increment in seconds "
                "({increment}), a delay ({delay}), periods with one increment ({periods}), or an "
                "increment for each period ({each}).",
                text=shown,
                increment="90+30",
                delay="5d3",
                periods="40/90,30+30",
                each="40/120+0,15+30",
            )
        )
    if any(period.seconds < 1 for period in periods):
        raise InputError(
            tr(
                "“{text}” is not a time control: with no time to start with, the flag is already "
                "down. Give each period at least one second, as in {example}.",
                text=shown,
                example="0.1+5",
            )
        )
    if not is_shared:
        return TimeControl(periods, extras[0][1], 0, tuple(seconds for _, seconds in extras))
    return TimeControl(periods, dict(extras).get("+", 0), dict(extras).get("d", 0))
