"""What an event settles beforehand. Another rulebook is another value."""

from msgspec import Struct

from touchmove.laws.clock import Pace, TimeControl

# As `no_draw_before`, this bans agreed draws altogether.
NEVER = 9999


class Regulations(Struct, frozen=True):
    """Each has a row in `regulations.toml`, and its name is a key in users' files."""

    rook_first: bool = False
    illegal_moves_to_lose: int = 2
    # Whether rapid and blitz are played under the competition rules (Articles A.4 and B.2).
    supervised: bool = False
    # Whether Guidelines III were announced.
    quickplay: bool = False
    # The first move on which a draw may be offered or agreed (Article 9.1.1).
    no_draw_before: int = 0
    # Times are seconds.
    default_time: int = 0
    penalty: int = 120
    short_penalty: int = 60
    refusals_to_lose: int = 3


def idle_regulations(control: TimeControl | None) -> set[str]:
    """The names of those that have no meaning under this time control."""
    has_meaning = {
        "supervised": control is not None and control.pace is not Pace.CLASSICAL,
        "quickplay": control is not None and control.has_quickplay_finish,
        "default_time": control is not None,
    }
    return {name for name, applies in has_meaning.items() if not applies}
