"""Where the boards and the words of a slide go, on a screen or a picture of any size."""

from msgspec import Struct
from PySide6.QtCore import QRectF

from touchmove.laws import Game
from touchmove.lessons.playing import articles_line, kind_of_game
from touchmove.lessons.seminar import Seminar
from touchmove.widgets.printing.text import Paragraph, PlacedParagraph, bottom_of, mirrored, stacked
from touchmove.wording.rulings import Verdict


class Column(Struct, frozen=True):
    """The places that belong to one board."""

    board: QRectF
    heading: QRectF
    ruling: QRectF
    clock: QRectF


class Layout(Struct, frozen=True):
    # The largest size of a caption's letters.
    letters: float
    title: QRectF
    caption: QRectF
    controls: QRectF
    columns: list[Column]


def lay_out(
    width: float, height: float, boards: int, *, clock: bool, files: int, controls: float = 0
) -> Layout:
    """`files` is a board's width in squares, and `controls` the height kept for buttons."""
    gap = min(width, height) * 0.022

    def place(left: float, top: float, across: float, down: float) -> QRectF:
        return mirrored(QRectF(left, top, max(across, 0), max(down, 0)), width)

    if boards == 1:
        side = min(height - 2 * gap, width * 0.6 * 8 / files)
        top, left = (height - side) / 2, side * files / 8 + 2.2 * gap
        across = width - left - 1.3 * gap
        foot = side * 0.09 * clock
        words = side - foot - gap * clock - (controls and controls + gap)
        column = Column(
            board=place(gap, top, side * files / 8, side),
            heading=QRectF(),
            ruling=place(left, top + side * 0.36, across, words - side * 0.36),
            clock=place(left, top + words + gap, across, foot),
        )
        return Layout(
            letters=min(height * 0.045, across * 0.075),
            title=place(left, top, across, side * 0.1),
            caption=place(left, top + side * 0.11, across, side * 0.24),
            controls=place(left, top + side - controls, across, controls),
            columns=[column],
        )

    height -= controls
    half, line = (width - 4 * gap) / 2, height * 0.045
    foot = 1.4 * line * clock
    side = min(half * 8 / files, height * 0.56 - foot)
    top = 4 * line
    below = top + side + foot + gap / 2
    columns = [
        Column(
            board=place(left + (half - side * files / 8) / 2, top, side * files / 8, side),
            heading=place(left + (half - side) / 2, top - line, (half + side) / 2, line),
            ruling=place(left, below, half, height - below - gap / 2),
            clock=place(left + (half - side) / 2, top + side, side, foot),
        )
        for left in (1.5 * gap, width / 2 + gap / 2)
    ]
    left, across = 1.5 * gap, width - 3 * gap
    return Layout(
        letters=min(height * 0.042, width * 0.027),
        title=place(left, gap / 3, across, line * 0.8),
        caption=place(left, line, across, line * 1.9),
        controls=place(left, height - gap / 3, across, controls),
        columns=columns,
    )


def heading_lines(title: str, game: Game, places: Layout, ink: str = "") -> list[PlacedParagraph]:
    """The lesson's title, and the kind of game unless two boards take up its room."""
    kind = kind_of_game(game) if len(places.columns) == 1 else ""
    lines = [
        Paragraph(title, 0.66 * places.letters, bold=True, ink=ink),
        Paragraph(kind, 0.55 * places.letters, ink=ink),
    ]
    return stacked(lines, places.title)


def ruling_lines(
    said: Verdict, letters: float, ink: str = "", small: float = 0.64
) -> list[Paragraph]:
    """The decision comes first, and largest."""
    return [
        Paragraph(said.decision, 1.15 * letters, bold=True, ink=ink),
        Paragraph(said.reason, 0.9 * letters),
        Paragraph(said.reading, small * letters),
        Paragraph(articles_line(said.articles), small * letters),
    ]


def title_slide(seminar: Seminar, area: QRectF, ink: str) -> list[PlacedParagraph]:
    """Its title, lecturer and date, a little above the middle of the area."""
    unit = min(area.width() / 16, area.height() / 9)
    lines = [
        Paragraph(seminar.title, unit, bold=True, ink=ink),
        Paragraph(seminar.lecturer, 0.5 * unit),
        Paragraph(seminar.date, 0.38 * unit),
    ]
    inner = area.adjusted(1.2 * unit, unit, -1.2 * unit, -unit)
    placed = stacked(lines, inner)
    down = (inner.bottom() - bottom_of(placed)) * 0.42
    return [(words, place.translated(0, down)) for words, place in placed]
