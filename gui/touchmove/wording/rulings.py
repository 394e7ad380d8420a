"""Rulings in words: the decision first, then the reason, the articles and what is a reading."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from touchmove.i18n import listed, look_up, text_tables, tr, trn
from touchmove.laws import Kind, Reading, Reason, Ruling
from touchmove.wording.reasons import Words, by_name, freedom, named_order, order, remark, to_player

_MOST_SENTENCES = 2
_CASTLING = {Reason.ILLEGAL_CASTLING, Reason.CASTLING_BARRED}
# Besides the illegal moves, the arbiter quotes these from what is said to the player.
_QUOTED = {Reason.CASTLING_BARRED, Reason.REMOVE_PAWN, Reason.LIFT_PAWN}
_OFFENCES = {Reason.PAWN_NOT_REPLACED, Reason.CLOCK_WITHOUT_MOVE, Reason.TWO_HANDS}
# Once the game is over, nobody asks about these.
_ABOUT_TIMES = {Reading.CLOCKS_STAY, Reading.BREACH_COSTS_NO_TIME}


class Verdict(Struct, frozen=True):
    """The decision in a few words, then why. `reading` says what the Laws leave open, if any."""

    decision: str
    reason: str
    articles: tuple[str, ...]
    reading: str


def verdict(rulings: Iterable[Ruling], *, lifted: bool = False) -> Verdict:
    """The rulings on one act, said to "you" or about "White". With none, every part is empty.

    `lifted` is for a board that senses lifts, and not touches.
    """
    rulings = list(rulings)
    is_named = any(by_name(ruling) for ruling in rulings)
    decision, reasons = (_said_by_name if is_named else _said_to_player)(rulings, lifted)
    reasons = [reason for reason in dict.fromkeys(reasons) if reason not in decision]
    if not decision and reasons:
        decision = reasons.pop(0)
    is_over = any(ruling.kind is Kind.RESULT for ruling in rulings)
    readings = dict.fromkeys(
        _what_is_open(ruling)
        for ruling in rulings
        if ruling.is_reading and not (is_over and ruling.reading in _ABOUT_TIMES)
    )
    articles = tuple(most_exact(_cited(rulings)))
    return Verdict(decision, " ".join(reasons), articles, " ".join(readings))


def paragraph(rulings: Iterable[Ruling], *, lifted: bool = False) -> str:
    """The decision and its reason, as running text."""
    said = verdict(rulings, lifted=lifted)
    return f"{said.decision} {said.reason}".strip()


def happened(ruling: Ruling, *, lifted: bool = False) -> str:
    return paragraph([ruling], lifted=lifted)


def citation(rulings: Iterable[Ruling]) -> str:
    """Such as "Articles 4.3.1, 4.4.2", and whether a reading is involved."""
    said = verdict(rulings)
    return " · ".join(filter(None, [articles_line(said.articles), said.reading]))


def articles_line(articles: Sequence[str]) -> str:
    """Such as "Articles 4.3.1, 4.4.2", and then any rule that is not FIDE's. Empty for none."""
    parts = []
    if fides := list(filter(is_fides, articles)):
        numbers = listed(fides)
        parts.append(trn("Article {numbers}", "Articles {numbers}", len(fides), numbers=numbers))
    for rule in articles:
        if not is_fides(rule):
            parts.append(tr("Rook-first switch, after US Chess rule {rule}", rule=rule))
    return " · ".join(parts)


def is_fides(article: str) -> bool:
    """The rook-first switch cites a rule of US Chess."""
    return not article.startswith("10I2")


def most_exact(articles: Iterable[str]) -> list[str]:
    """Each once, in order. 4.3 adds nothing beside 4.3.1."""
    cited = dict.fromkeys(filter(None, articles))
    return [a for a in cited if not any(other.startswith(f"{a}.") for other in cited)]


def _said_to_player(rulings: list[Ruling], lifted: bool) -> tuple[str, list[str]]:
    """One decision: the next step of a move, or else the duty, or else what the act was."""
    said = [(ruling, to_player(ruling, lifted=lifted) or ("",)) for ruling in rulings]
    steps = [pair for pair in said if _is("next_step", pair[0].reason)]
    duties = [pair for pair in said if order(pair[0].duty or pair[0])]
    duties.sort(key=lambda pair: pair[0].reason is Reason.REMEDY)
    lead = next(iter(steps or duties or [pair for pair in said if pair[1][0]]), None)
    decision = lead[1][0] if lead else ""
    findings = [pair for pair in said if pair not in duties]
    # A duty's reason speaks of "it", which only its own decision explains, and a finding says more.
    if lead and lead in duties and not any(w[1:] and not remark(r) for r, w in findings):
        findings.insert(0, lead)
    reasons = [words[0] for r, words in said if r.reason in _CASTLING and words[0] != decision][:1]
    reasons += _fitting(findings, _MOST_SENTENCES - len(reasons))
    free = [words[0] for r, words in said if r.reason in (Reason.REMEDY, Reason.KING_HAS_NO_MOVE)]
    return decision, (reasons + ([] if duties else free))[:_MOST_SENTENCES]


def _said_by_name(rulings: list[Ruling], lifted: bool) -> tuple[str, list[str]]:
    """What the arbiter found, and then what the player must do. A result is all that matters."""
    faults = [r for r in rulings if r.kind is Kind.ILLEGAL or r.reason in _QUOTED]
    said = [
        (ruling, words)
        for ruling in rulings
        if (words := by_name(ruling, lifted=lifted) or (ruling in faults and to_player(ruling)))
    ]
    queened = [words[0] for ruling, words in said if ruling.reason is Reason.PAWN_NOT_REPLACED]
    if ends := [pair for pair in said if pair[0].kind is Kind.RESULT]:
        result, (decision, *reasons) = ends[-1]
        others = [(r, w) for r, w in said if r.reason is Reason.BOTH_FLAGS]
        if result.reason is Reason.SECOND_OFFENCE:
            others = [(r, w) for r, w in said if r.reason in _OFFENCES or r in faults]
        elif len(reasons) < _MOST_SENTENCES:
            reasons[:0] = queened
        return decision, reasons + _fitting(others, _MOST_SENTENCES - len(reasons))
    headlines = [words[0] for ruling, words in said if words[0] and ruling not in faults]
    if said[0][0].reason is not Reason.FOUND_LATER:
        headlines[:0] = [words[0] for ruling, words in said if ruling.reason in _CASTLING]
    duties = [r.duty or r for r in rulings if r.kind is Kind.DUTY and r not in faults]
    orders = [text for duty in duties if (text := named_order(duty))]
    # A clock must never change unexplained, however much else there is to say.
    docked = [pair for pair in said if pair[0].reason is Reason.INCREMENT_LOST]
    reasons = _fitting([pair for pair in said if pair not in docked], _MOST_SENTENCES)
    reasons += _fitting(docked, 1)
    if duties and not orders and len(reasons) < _MOST_SENTENCES:
        reasons.append(freedom(duties[-1].color, named=True))
    return " ".join(dict.fromkeys(headlines[:1] + queened + orders[-1:])), reasons


def _fitting(said: list[tuple[Ruling, Words]], room: int) -> list[str]:
    """The sentences that matter most, in the order of their rulings."""
    sentences = [(ruling.reason, text) for ruling, words in said for text in words[1:]]
    particular = [pair for pair in sentences if not _is("general", pair[0])] or sentences[:1]
    kept = sorted(particular, key=lambda pair: not _is("vital", pair[0]))[:room]
    return [text for reason, text in particular if (reason, text) in kept]


def _cited(rulings: list[Ruling]) -> Iterator[str]:
    for ruling in rulings:
        yield ruling.article
        if ruling.duty and ruling.kind is not Kind.DUTY:
            yield ruling.duty.article


def _what_is_open(ruling: Ruling) -> str:
    """Where only a detail is a reading, the rule itself must not seem to be in doubt."""
    if ruling.duty and not ruling.reading:
        return _what_is_open(ruling.duty)
    texts = text_tables("reasons.toml")["reading"]
    return look_up(texts.get(ruling.reading.name.lower(), texts["any_other"]))


def _is(emphasis: str, reason: Reason) -> bool:
    return reason in text_tables("emphasis.toml")[emphasis]
