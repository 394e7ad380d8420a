"""Playing a lesson, and the words of its slides. Every ruling comes from the Laws as it plays."""

import math
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import pairwise

import chess
from msgspec import Struct
from msgspec.structs import asdict, replace

from touchmove.i18n import InputError, isolate, tr
from touchmove.laws import Game, Pace, Presence, Reason, Rulings, rule
from touchmove.laws.acts import Act, Arbiter, Call, Knock, NewPiece, Put, Touch, TwoHands, Wait
from touchmove.lessons.lesson import UNNAMED, Lesson, Names, Step
from touchmove.lessons.toml_text import at_line
from touchmove.record.history import Event
from touchmove.wording.clocks import control_name, digits
from touchmove.wording.deeds import deed
from touchmove.wording.pieces import piece_on, player_name
from touchmove.wording.rulings import Verdict, is_fides, most_exact, verdict

# The time that a room is given to read a step.
GLANCE_MS, LETTER_MS = 1500, 45
LEAVE, COME = Arbiter(Call.LEAVE), Arbiter(Call.COME)
_MADE = Reason.MOVE_MADE, Reason.CAPTURE_MADE, Reason.CASTLED, Reason.PROMOTED


class Beat(Struct, frozen=True):
    """One act."""

    act: Act
    before: Game
    after: Game
    rulings: Rulings

    @property
    def unruled(self) -> Game:
        """The table as the hand leaves it, before anything is put back or decided."""
        if isinstance(self.act, Touch | Put | NewPiece | TwoHands | Knock):
            return rule(self.before, self.act, tournament=True)[0]
        return self.before

    @property
    def refused(self) -> list[Put]:
        """The displacements that its ruling put back."""
        before, after = self.unruled, self.after
        if len(after.plies) < len(before.plies):
            return list(before.plies[len(after.plies)].puts)
        if len(after.plies) > len(before.plies) or not self.rulings:
            return []
        standing = after.turn.displaced.values()
        return [put for put in before.turn.displaced.values() if put not in standing]

    @property
    def scene(self) -> "Scene":
        """This act alone."""
        return Scene(self.after, (self,))


class Scene(Struct, frozen=True):
    """What happens on one board in one step."""

    game: Game
    beats: tuple[Beat, ...] = ()
    # The acts that come next. A piece that they adjust is still crooked.
    ahead: tuple[Act, ...] = ()

    @property
    def rulings(self) -> Rulings:
        """The last thing that the Laws had to say: a plain clock press adds nothing."""
        last = next((beat for beat in reversed(self.beats) if beat.rulings), None)
        if last is None:
            return ()
        if last.rulings[0].reason in _MADE and not self.game.outcome:
            # Of a move with two hands, that it is made is not what matters.
            turn = (beat for beat in self.beats if beat.before.plies == last.before.plies)
            last = next((beat for beat in turn if isinstance(beat.act, TwoHands)), last)
        # An ordinary move that the clock has completed only leads up to the incident.
        ordinary = all(ruling.reason is Reason.MOVE_MADE for ruling in last.rulings)
        return () if ordinary and last is not self.beats[-1] else last.rulings

    @property
    def start(self) -> Game:
        return self.beats[0].before if self.beats else self.game

    @property
    def acts(self) -> tuple[Act, ...]:
        return tuple(beat.act for beat in self.beats)

    @property
    def unruled(self) -> Game:
        return self.beats[-1].unruled if self.beats else self.game


class Slide(Step, frozen=True):
    """A step in the current language, with what happens on its board, or on each of two."""

    scenes: tuple[Scene, ...] = ()
    # Whether the reader has to be told that the step returns to the position.
    again: bool = False
    # In small letters, under the ruling.
    footnote: str = ""


def play(lesson: Lesson, known: Sequence[Slide] = ()) -> list[Slide]:
    """The opening position, then a slide for each step. Raises InputError, with the line.

    `known` slides are of the same conditions. The Laws are not asked again what they said there.
    """
    keys = ("acts", "beside") if any(step.beside for step in lesson.steps) else ("acts",)
    start = known[0].scenes[0].game if known else lesson.game()
    set_up = {slide.board.fen(): slide.scenes[0].start for slide in known if slide.board}
    ruled = {(scene.start, scene.acts): scene for slide in known for scene in slide.scenes}
    slides: list[Slide] = []
    for step, following in pairwise([lesson.opening, *lesson.steps, Step()]):
        if step.board:
            start = set_up.get(step.board.fen()) or lesson.game(step.board)
        scenes = []
        for side, key in enumerate(keys):
            game = slides[-1].scenes[side].game if slides and not step.begins_anew else start
            acts = getattr(step, key)
            try:
                scene = ruled.get((game, acts)) or perform(game, acts, tournament=lesson.tournament)
            except InputError as error:
                raise at_line(error, step.layout.body, key, step.layout.line) from error
            ahead = () if following.begins_anew else getattr(following, key)
            scenes.append(replace(scene, ahead=ahead))
        # A shipped caption says so in its own words.
        again = step.restart and step.board is None and not (lesson.shipped and step.caption)
        words = asdict(step.worded(lesson.for_display))
        footnote = "" if slides else lesson.source_note
        slides.append(Slide(**words, scenes=tuple(scenes), again=again, footnote=footnote))
    return slides


def rules_alike(one: Lesson, other: Lesson) -> bool:
    """Whether both can be played, with the same rulings and pieces. The arbiter may come and go."""

    def course(lesson: Lesson) -> list[object]:
        beats = (beat for slide in play(lesson) for scene in slide.scenes for beat in scene.beats)
        return [(b.rulings, b.after.turn.table) for b in beats if b.act not in (LEAVE, COME)]

    try:
        return course(one) == course(other)
    except InputError:
        return False


def perform(game: Game, acts: Iterable[Act], *, tournament: bool) -> Scene:
    """With nobody watching, no fault is put back. Raises InputError if an act names no piece."""
    beats = []
    for act in acts:
        after, rulings = rule(game, act, tournament=tournament or not game.watched)
        beats.append(Beat(act, game, after, rulings))
        game = after
    return Scene(game, tuple(beats))


def replayed(game: Game, events: Iterable[Event], *, tournament: bool) -> Scene:
    """Some events of a record, from the game before them, with the rulings that were given."""
    beats = []
    # An old record may hold an act that today's rules cannot follow; the scene then ends there.
    with suppress(InputError):
        for event in events:
            # In an old record, a breach stood before a watching arbiter too.
            stood = any(ruling.reason is Reason.BREACH_STANDS for ruling in event.rulings)
            ruled = game.with_arbiter(Presence.AWAY) if stood else game
            after, _ = rule(ruled, event.act, event.elapsed, tournament=tournament)
            after = after.with_arbiter(game.arbiter) if stood else after
            if event.rulings or not isinstance(event.act, Wait):
                beats.append(Beat(event.act, game, after, event.rulings))
            game = after
    return Scene(game, tuple(beats))


def both_orders(game: Game) -> tuple[Scene, ...]:
    """This turn's touches as they were made, and in reverse. Empty with fewer than two."""
    touches = [Touch(square) for square in dict.fromkeys(game.turn.touches)]
    if len(touches) < 2 or game.outcome:
        return ()
    start = game.untouched()
    return tuple(perform(start, order, tournament=False) for order in (touches, touches[::-1]))


def articles_cited(slides: Iterable[Slide]) -> tuple[str, ...]:
    """The most exact articles that the rulings rest on, in the order in which they come up."""
    rulings = (r for slide in slides for scene in slide.scenes for r in scene.rulings)
    return tuple(most_exact(r.article for r in rulings if is_fides(r.article)))[:20]


def step_name(index: int) -> str:
    return tr("Step {number}", number=index) if index else tr("The position")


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


def times_left(game: Game, names: Names = UNNAMED) -> str:
    """Players who have names are named even if there is no clock."""
    black, white = times = [
        on_the_clock(game, each) if game.clock else "" for each in (False, True)
    ]
    if not any(names):
        return white and tr("Clock: White {white}, Black {black}", white=white, black=black)
    sides = (
        f"{player_name(color)}: {isolate(names[color])} {isolate(times[color])}".strip()
        for color in chess.COLORS
        if names[color] or times[color]
    )
    # A line breaks only between the players.
    return " · ".join(side.replace(" ", "\xa0") for side in sides)


def caption_of(slide: Slide) -> str:
    words = slide.caption or narrate(slide.scenes[0]) or (slide.text or "").partition("\n")[0]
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
    deeds = [beat for beat in scene.beats if not isinstance(beat.act, Wait)]
    return " ".join(filter(None, (deed(beat.before, beat.act) for beat in deeds or scene.beats)))


def touch_order(game: Game) -> str:
    """The heading of one of two boards: the piece that was touched first."""
    if not game.turn.touches:
        return ""
    return tr("First touched: {piece}", piece=piece_on(game.turn.piece(game.turn.touches[0])))
