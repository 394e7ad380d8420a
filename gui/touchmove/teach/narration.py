"""The words of a slide: its caption, made up if need be, and its ruling."""

import math
import re
from collections.abc import Sequence

import chess
from msgspec.structs import replace

from touchmove.i18n import tr
from touchmove.laws import Game, Pace, acts
from touchmove.teach.playing import Scene, Slide
from touchmove.wording.clocks import control_name, digits
from touchmove.wording.deeds import deed
from touchmove.wording.pieces import piece_on, player_name
from touchmove.wording.rulings import Verdict, articles_named, verdict

# The time that a room is given to read a step.
GLANCE_MS, LETTER_MS = 1500, 45


def reading_ms(*texts: str) -> int:
    return GLANCE_MS + LETTER_MS * sum(map(len, texts))


def kind_of_game(game: Game) -> str:
    """Its speed, and whether anybody is watching."""
    parts = [control_name(game.clock.control)] if game.clock else []
    if game.regulations.supervised and game.pace is not Pace.CLASSICAL:
        parts.append(tr("Supervised"))
    if not game.is_attended:
        parts.append(tr("No arbiter is at the board"))
    return " · ".join(parts)


def on_the_clock(game: Game, color: chess.Color) -> str:
    if game.clock is None:
        return player_name(color)
    return digits(math.ceil(max(0, game.clock[color].seconds)))


def times_left(game: Game) -> str:
    if game.clock is None:
        return ""
    white, black = (on_the_clock(game, color) for color in chess.COLORS)
    return tr("Clock: White {white}, Black {black}", white=white, black=black)


def articles_line(articles: Sequence[str]) -> str:
    """The rook-first switch cites a rule that is not FIDE's, and so is no article."""
    fides = [article for article in articles if " " not in article]
    others = (
        tr("Rook-first switch, after US Chess rule {rule}", rule=rule)
        for rule in articles
        if rule not in fides
    )
    return " · ".join([*([articles_named(fides)] if fides else []), *others])


def caption_of(slide: Slide) -> str:
    words = slide.caption or narrate(slide.scenes[0])
    return f"{tr('From the position again.')} {words}".strip() if slide.again else words


def printed_caption(slide: Slide) -> str:
    """Where nobody can answer, a task is given with its answer."""
    task = slide.task
    asked = [task.prompt, *task.choices[task.answer : task.answer + 1]] if task else []
    return " ".join([*asked, caption_of(slide)]).strip()


def is_settled(scene: Scene) -> bool:
    """Whether the Laws rule on it, and leave nothing open."""
    return bool(scene.rulings) and not any(ruling.is_reading for ruling in scene.rulings)


def verdict_on(scene: Scene, own: str = "") -> Verdict:
    """The lecturer's own words take the place of a reading, never of what the Laws settle."""
    said = verdict(scene.rulings)
    if not own:
        return said
    if is_settled(scene):
        return replace(said, reading=tr("The lecturer adds: {words}", words=own))
    decision, *reason = re.split(r"(?<=\D[.!?؟])\s", own, maxsplit=1)
    return Verdict(decision, "".join(reason), said.articles, tr("The lecturer’s own ruling"))


def verdicts_of(slide: Slide) -> list[Verdict]:
    first, *others = slide.scenes
    return [verdict_on(first, slide.ruling), *map(verdict_on, others)]


def narrate(scene: Scene) -> str:
    deeds = [beat for beat in scene.beats if not isinstance(beat.act, acts.Wait)]
    return " ".join(filter(None, (deed(beat.before, beat.act) for beat in deeds or scene.beats)))


def touch_order(game: Game) -> str:
    """The heading of one of two boards: the piece that was touched first."""
    if not game.turn.touches:
        return ""
    return tr("First touched: {piece}", piece=piece_on(game.turn.piece(game.turn.touches[0])))
