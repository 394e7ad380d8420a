"""Catch your opponent. The player watches an incident from across the board."""

from functools import cached_property, partial
from random import Random

import chess
from msgspec.structs import replace

from touchmove.i18n import tr
from touchmove.laws import Game
from touchmove.lessons.playing import Scene, narrate
from touchmove.questions.incidents import plots
from touchmove.questions.incidents.incident import IncidentQuestion
from touchmove.questions.question import Choice, Explanation, Posed, Question, Topic
from touchmove.wording.pieces import player_name


class CatchQuestion(Question, frozen=True):
    """In `game` the opponent is to move."""

    incident: IncidentQuestion

    @property
    def color(self) -> chess.Color:
        return not self.game.turn.color

    @cached_property
    def posed(self) -> Posed:
        seen, story = self.incident.posed, narrate(Scene(self.game, self.incident.told))
        unmoved = self._unmoved() if "castles" in self.topic else ""
        prompt = tr("You are {player}. What do you do now?", player=player_name(self.color))
        facts = self._facts(self._last_move(), unmoved, story)
        speed = seen.conditions.partition(" · ")[0]
        return Posed(prompt, facts, seen.picture, scene=seen.scene, conditions=speed)

    @property
    def choices(self) -> list[Choice]:
        nothing = tr("Nothing is wrong, so I make my move")
        touch = tr("I call the arbiter now: that broke the touch-move rule")
        illegal = tr("I call the arbiter now: that move is illegal")
        late = tr("I make my move first, and then call the arbiter")
        claim = touch if self._is_about_touch else illegal
        right = nothing if self.incident.solution.is_nothing else claim
        return [Choice((nothing, touch, illegal, late), (right,))]

    @cached_property
    def explanation(self) -> Explanation:
        ruled = replace(self.incident.explanation, game=None)
        if self.incident.solution.is_nothing:
            return ruled
        if self._is_about_touch:
            when, article = tr("Once you touch a piece, it is too late to claim."), "4.8"
        else:
            when, article = tr("In rapid and blitz, it can be too late once you move."), "A.5.2"
        text = f"{ruled.text}\n{tr('Pause the clock, and call the arbiter.')} {when}"
        return replace(ruled, text=text, articles=[ruled.articles[0], article])

    @property
    def _is_about_touch(self) -> bool:
        return self.incident.explanation.articles[0].startswith("4.")


def topics() -> list[Topic]:
    seen = (plot for plot in plots.topics() if plots.plots()[plot.name][0].catch)
    return [Topic(f"catch-{p.name}", CatchQuestion, p.motif, partial(_find, p.name)) for p in seen]


def _find(name: str, game: Game, rng: Random) -> Question | None:
    # Where the arbiter is away, the incident would hold the claim as well. Under the competition
    # rules, it would be no mistake to move first and then claim an illegal move.
    cases = [replace(case, watched=True, rules="unsupervised") for case in plots.plots()[name]]
    incident = plots.incident_in(cases, game, rng)
    return CatchQuestion(incident, game=game) if incident else None
