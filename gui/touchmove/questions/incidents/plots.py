"""Every kind of incident, from incidents.toml."""

from collections.abc import Sequence
from functools import partial
from random import Random

from msgspec import convert

from touchmove.i18n import text_tables
from touchmove.laws import Game
from touchmove.questions.incidents.incident import IncidentQuestion
from touchmove.questions.incidents.script import Plot, Script, UnfitError
from touchmove.questions.positions import Motif
from touchmove.questions.question import Topic

_FILE = text_tables("incidents.toml")


def incident_in(
    name: str, cases: Sequence[Plot], game: Game, source: str, rng: Random
) -> IncidentQuestion | None:
    """None unless the case drawn by lot makes a fair question in this position."""
    plot = rng.choice(cases)
    try:
        question = Script(plot, game, rng).question(name, source)
    except UnfitError:
        return None
    solution = question.solution
    if question.told[0].before.outcome or not solution.is_settled:
        return None
    # Two duties that come to the same in this position would not be a fair choice.
    is_clear = all(len(choice.right) == 1 for choice in question.choices_due[1:])
    return question if is_clear and solution.remedy is plot.remedy else None


PLOTS = {
    name: [convert(table | case | {"area": area}, Plot) for case in table.get("cases", [{}])]
    for area in _FILE["shares"]
    for name, table in _FILE[area].items()
}
TOPICS = tuple(
    Topic(
        name,
        IncidentQuestion,
        Motif[cases[0].motif.upper().replace("-", "_")],
        partial(incident_in, name, cases),
        cases[0].area,
        _FILE["shares"][cases[0].area],
    )
    for name, cases in PLOTS.items()
)
