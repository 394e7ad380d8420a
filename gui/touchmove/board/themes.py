"""The colours of the board and of its marks."""

from msgspec import Struct

from touchmove.i18n import trc

# These are the same in every theme. The first can be read on the light page and on the dark.
COORDINATES = "#7d8189"
ARROW_EDGE = "#aaffffff"


class Theme(Struct, frozen=True):
    """Colours as QColor reads them: #RRGGBB, or #AARRGGBB for a mark that lets the square show."""

    light: str
    dark: str
    last_move: str = "#699bc700"
    # A square that the piece may go to.
    target: str = "#9914551e"
    next_step: str = "#e01560bd"
    # A square or a piece that stands in the way.
    barred: str = "#e0c21807"
    touched: str = "#f0d96a00"
    check: str = "#ffe01b1b"
    # The user's own arrows and rings.
    drawn: str = "#b815781b"
    yellow: str = "#e6d9a400"


# Little ink, and clear in black and white.
PAPER = Theme("#ffffff", "#bfc5cc", last_move="#00000000")
THEMES = {
    "wood": Theme("#f0d9b5", "#b58863"),
    "green": Theme("#eeeed8", "#7a9a62", last_move="#80f5e642", drawn="#c07b2cbf"),
    "blue": Theme("#dee3e6", "#8ca2ad", next_step="#e00d47a1"),
    "grey": Theme("#e2e2e2", "#999999"),
    # A projector washes colours out, and black pieces must still show on the dark squares.
    "contrast": Theme(
        "#ffffff",
        "#6b93d6",
        last_move="#b0ffe600",
        target="#ff003d14",
        next_step="#ff2a0080",
        barred="#ff8f0000",
        touched="#ff5c1f00",
        check="#ffff0000",
        drawn="#e05c005c",
    ),
}


def theme_names() -> dict[str, str]:
    return {
        "wood": trc("board colours", "Wood"),
        "green": trc("board colours", "Green"),
        "blue": trc("board colours", "Blue"),
        "grey": trc("board colours", "Grey"),
        "contrast": trc("board colours", "High contrast, for projectors"),
    }
