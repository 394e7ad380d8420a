"""Times and time controls, as people write them. One that has two readings is refused."""

import re

from touchmove.files.characters import excerpt, folded, plain
from touchmove.i18n import InputError, text_tables, tr
from touchmove.laws import Pace, Period, TimeControl
from touchmove.wording.clocks import (
    control_in_words,
    exact_digits,
    make_time_control,
    other_reading,
    scaled,
)
from touchmove.wording.pieces import duration

_WORDS = text_tables("times.toml")["words"]
_SYMBOLS = {word: symbol for symbol, words in _WORDS.items() for word in words.split()}
_PHRASES = {
    "''|[′’‘´]{2}|[\"“”]": " s ",
    "['′’‘´]": " m ",
    r"\|": "+",
    **text_tables("times.toml")["phrases"],
    # In Vietnamese, g is the hour before the minutes, and the second after them.
    r"(?<=[+p])( ?\d+) ?g\b": r"\1s",
    r"^(\d)g": r"\1h",
    r"^(\d+),(?=\d\d? ?(?:[hms]|gio|tieng|p)|5 ?\+)": r"\1.",
    r"[;()&]": " ",
    r"\.(?!\d)|(?<=[a-z]):": " ",
}
_FRACTIONS = {"¼": ".25", "½": ".5", "¾": ".75"}
_TOKEN = re.compile(r"\d+(?::\d+)*(?:\.\d+)?|[^\W\d]+|\S")
_LONGEST_TEXT = 400
# The patterns are for what `_in_symbols` returns.
_NUMBER = r"\d{1,5}(?:\.\d{1,6})?"
_WITH_UNITS = (
    rf"(?:{_NUMBER} h(?: [0-5]?\d(?: m(?: [0-5]?\d s)?)?)?|{_NUMBER} m(?: [0-5]?\d(?: s)?)?"
    rf"|{_NUMBER} s|\d{{1,3}}:[0-5]\d:[0-5]\d(?:\.\d{{1,3}})?)"
)
_TIME = rf"(?P<time>{_WITH_UNITS}|{_NUMBER})"
_MOVES = r"(?P<moves>[1-9]\d{0,2})"
_PERIODS = (
    rf"{_TIME}",
    rf"{_MOVES} (?:n /|n|/) {_TIME}",
    rf"{_TIME} (?:/ |e )?{_MOVES} n",
    rf"(?P<time>{_WITH_UNITS}) / {_MOVES}",
)
_EXTRA = r"(?:^| )(?:[+id] (?:[+ide/] )*\d{1,4}(?: s)?(?: [ide])*|\d{1,4}(?: s)?(?: [ide])+)$"
_PAIR = r"(?<![\d:.])(\d{1,3})[:.]([0-5]\d)(?![\d:.])"
# What comes to the same thing as a plainer form.
_PLAINER_TIME = {
    rf"{_PAIR} h": r"\1 h \2",
    r"(?<![\d:])(\d{1,3}):([0-5]\d) m": r"\1 m \2 s",
}
_PLAINER_READING = {
    r"^(\d+) , (\d+)( s)?$": r"\1.\2\3",
    r"^(\d)[ .:]+(\d\d)[ .:]+(\d\d)$": r"\1:\2:\3",
    r"^(\d+) (?:: )?(\d\d)$": r"\1:\2",
    **_PLAINER_TIME,
}
_PLAINER_CONTROL = {
    **_PLAINER_TIME,
    rf"^g (?:/ )?({_NUMBER})(?![\d.:]| [hms])": r"\1 m",
    r"\bg(?: /)?": ",",
    r"^(\d+(?: m)?) (?:/ (?=0$|[0-5]?\d s(?: [ie])*$)|(?=(?:[12]?\d|30)$))": r"\1 + ",
    r"(?:\+ )?(?:i )?(?<=[+i] )(?=\d+ (?:[hm]|\+ \d))": ", ",
    r"(?<=\d):(?=\d+ /)": " , ",
    r"(?<=[/+] )(\d+):(?=\d+(?![\d:]))": r"\1 , ",
}
# More time than any player has in that kind of game.
_MOST_SECONDS = {Pace.CLASSICAL: 6 * 3600, Pace.RAPID: 70 * 60, Pace.BLITZ: 15 * 60}


def _in_symbols(text: str, plainer: dict[str, str]) -> str:
    """Such as "90 m + 30 s e" for "90 min + 30 sec per move". An unknown word becomes "?".

    Then each pattern of `plainer` is replaced in turn.
    """
    # Folding would turn 1½ into 11/2.
    text = re.sub(r"(\d*) ?([¼½¾])", lambda f: f"{f[1] or 0}{_FRACTIONS[f[2]]}", text)
    text = " ".join(folded(text).split())
    for phrase, symbols in _PHRASES.items():
        text = re.sub(phrase, symbols, text)
    tokens = (_SYMBOLS.get(t, "?") if t.isalpha() else t for t in _TOKEN.findall(text))
    text = " ".join(filter(None, tokens)).replace("e n", "e")
    for form, symbols in plainer.items():
        text = re.sub(form, symbols, text)
    return text


def parse_time_control(text: str) -> TimeControl:
    """Read `90+30`, `40/90,30+30`, `G/60;d5`, `90 min + 30 sec` and the like. Raises InputError."""
    readings = _controls(text) if len(text) <= _LONGEST_TEXT else []
    if not readings:
        sentence = tr(
            "“{text}” is not a time control. Write minutes and an increment in seconds "
            "({increment}), a delay ({delay}), periods with one increment ({periods}), or an "
            "increment for each period ({each}).",
            text=excerpt(text),
            increment="90+30",
            delay="5d3",
            periods="40/90,30+30",
            each="40/120+0,15+30",
        )
        raise InputError(sentence)
    if any(period.seconds < 1 for period in readings[0].periods):
        sentence = tr(
            "“{text}” is not a time control: with no time to start with, the flag is already "
            "down. Give each period at least one second, as in {example}.",
            text=excerpt(text),
            example="0.1+5",
        )
        raise InputError(sentence)
    if len(readings) > 1:
        raise _two_readings(text, [(make_time_control(c), control_in_words(c)) for c in readings])
    return readings[0]


def as_stored(text: str) -> str:
    """A stored time control, in a spelling that `parse_time_control` gives its stored meaning.

    Version 1 of the lessons and settings has bare figures, which are always moves/minutes.
    """
    bare = plain(text).lower().replace("then", ",").replace(":", ",")
    if len(text) > _LONGEST_TEXT or not re.fullmatch(r"[\d\s/.,+d]+", bare):
        return text
    stored = _control(" ".join(re.findall(r"[\d.]+|\S", bare)))
    return make_time_control(stored) if stored and _controls(text) != [stored] else text


def parse_clock_reading(text: str, pace: Pace) -> float:
    """The seconds that a clock shows in this kind of game. Raises InputError."""
    symbols = _in_symbols(text, _PLAINER_READING) if len(text) <= _LONGEST_TEXT else ""
    most = _MOST_SECONDS[pace]
    if re.fullmatch(_WITH_UNITS, symbols):
        return _seconds(symbols)
    if tenths := re.fullmatch(r"(?:(\d\d?):)?([0-5]?\d\.\d)", symbols):
        return int(tenths[1] or 0) * 60 + float(tenths[2])
    if pair := re.fullmatch(_PAIR, symbols):
        # A chessclock shows hours and minutes until time is short, and then minutes and seconds.
        short = int(pair[1]) * 60 + int(pair[2])
        may_be_long = pace is not Pace.BLITZ and 0 < short * 60 <= most
        readings = [short * 60, short] if may_be_long else [short]
    elif re.fullmatch(r"\d{1,3}", symbols):
        number = int(symbols)
        readings = [number * 60] if number * 60 <= most else []
        readings += [number] if number and (pace is Pace.BLITZ or not readings) else []
    else:
        sentence = tr(
            "“{text}” is not a time. Write hours, minutes and seconds, such as {example}.",
            text=excerpt(text),
            example="1:25:30",
        )
        raise InputError(sentence)
    if len(readings) > 1:
        raise _two_readings(text, [(exact_digits(s), duration(s)) for s in readings])
    return readings[0]


def parse_duration(text: str, unit: int, pace: Pace = Pace.CLASSICAL) -> float:
    """The seconds in a field whose bare numbers count `unit` seconds each. Raises InputError."""
    if re.fullmatch(r"[0-9]{1,7}(?:\.[0-9])?", number := plain(text).strip()):
        return round(float(number) * unit, 3)
    return parse_clock_reading(text, pace)


def _two_readings(text: str, readings: list[tuple[str, str]]) -> InputError:
    """Each reading is a spelling that is accepted, and what it means."""
    lines = [tr("“{text}” can mean two things. Write one of these:", text=excerpt(text))]
    lines += [tr("{spelling} means: {meaning}", spelling=s, meaning=m) for s, m in readings[:2]]
    return InputError("\n".join(lines))


def _controls(text: str) -> list[TimeControl]:
    """Each control that the text may well mean."""
    tag = re.fullmatch(r'\s*\[?TimeControl "(.*)"\]?\s*', text, re.IGNORECASE)
    symbols = _in_symbols(tag[1] if tag else text, _PLAINER_CONTROL)
    if pair := re.match(r"(\d{1,3}):([0-5]\d)(?![\d:])|([12])\.([1-5]0)(?!\d| [hms])", symbols):
        large, small = filter(None, pair.groups())
        units = ["h {} m"] * (int(large) < 3) + ["m {} s"]
        spellings = [f"{large} {unit.format(small)}{symbols[pair.end() :]}" for unit in units]
    elif re.fullmatch(r"\d+ (?:m \d+ s|m / (?:[12]?\d|30))", symbols):
        spellings = [re.sub("m (?:/ )?", "m + ", symbols), symbols]
    else:
        spellings = [symbols]
    controls = list(filter(None, map(_control, spellings)))
    is_bare = re.match(r"(?:\d+ / )?[\d.]+(?![\d.:]| [hmsn/])", symbols)
    if len(controls) != 1 or not is_bare:
        return controls
    # Only PGN parts its periods with colons, and it counts in seconds.
    is_pgn = ":" in text and min(period.seconds for period in controls[0].periods) > 180 * 60
    if tag or is_pgn:
        return [scaled(controls[0], 1 / 60)]
    other = other_reading(controls[0])
    return [other, *controls] if other else controls


def _control(symbols: str) -> TimeControl | None:
    """The control in which bare figures are moves, minutes and added seconds. None if malformed."""
    periods: list[Period] = []
    extras: list[tuple[bool, int]] = []
    is_one_each = True
    for part in filter(None, map(str.strip, symbols.split(","))):
        extra = re.search(_EXTRA, part)
        length = part[: extra.start()].removesuffix(" +") if extra else part
        if extra:
            extras.append(("d" in extra[0], int(re.sub(r"\D", "", extra[0]))))
        is_one_each &= bool(extra and length and "d" not in extra[0])
        if found := next(filter(None, (re.fullmatch(form, length) for form in _PERIODS)), None):
            moves = found.groupdict().get("moves")
            periods.append(Period(_seconds(found["time"]), int(moves) if moves else None))
        elif length:
            return None
    if not periods or any(period.moves is None for period in periods[:-1]):
        return None
    if len(set(extras)) > 1:
        each = tuple(seconds for _, seconds in extras)
        return TimeControl(tuple(periods), each[0], 0, each) if is_one_each else None
    return TimeControl(tuple(periods), dict(extras).get(False, 0), dict(extras).get(True, 0))


def _seconds(time: str) -> float:
    """A figure with no unit is in minutes, or in the unit below the one before it."""
    total, size = 0.0, 3600 if ":" in time else 60
    for number, unit in re.findall(r"([\d.]+)(?: ([hms]))?", time):
        size = {"h": 3600, "m": 60, "s": 1}.get(unit, size)
        total, size = total + float(number) * size, size // 60
    return round(total, 3)
