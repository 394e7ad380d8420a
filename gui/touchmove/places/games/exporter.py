"""The position and the game, to the clipboard, a picture, or paper as a tournament scoresheet."""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

import chess
import chess.pgn
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QPageLayout
from PySide6.QtWidgets import QDialog

from touchmove.files.characters import known
from touchmove.files.fen import make_fen
from touchmove.files.report import time_left, title_of
from touchmove.files.writing import WrittenMove, pgn_text
from touchmove.i18n import isolate, listed, tr
from touchmove.laws import BOTH_LOSE
from touchmove.places.games.saver import on_show, suggested_name
from touchmove.play.pgn import moves_beyond_pgn
from touchmove.play.picture import Picture
from touchmove.widgets.app import App
from touchmove.widgets.file_dialog import save_file
from touchmove.widgets.printing.diagram import diagram_image, diagram_svg, png_bytes
from touchmove.widgets.printing.pages import (
    MARGINS,
    TRAILING,
    Block,
    Box,
    Document,
    Line,
    Row,
    Space,
    Stack,
    filled_in,
)
from touchmove.wording.pieces import result_sign

_ROWS, _ROW = 30, 66
_CENTRED = Qt.AlignmentFlag.AlignHCenter
_across = partial(Row, mirrors=False)
_Drawing = TypeVar("_Drawing")


def copy_fen(app: App) -> None:
    QGuiApplication.clipboard().setText(make_fen(on_show(app).board))
    app.tell(tr("The position is copied, as FEN."))


def copy_pgn(app: App) -> None:
    QGuiApplication.clipboard().setText(pgn_text(on_show(app).game))
    app.tell(tr("The game is copied, as PGN."))


def copy_diagram(app: App) -> None:
    QGuiApplication.clipboard().setImage(_drawn(app, diagram_image))
    app.tell(tr("The diagram is copied, as a picture."))


def export_png(app: App) -> None:
    _export(app, tr("Export the diagram"), "png", lambda: png_bytes(_drawn(app, diagram_image)))


def export_svg(app: App) -> None:
    _export(app, tr("Export the diagram"), "svg", lambda: _drawn(app, diagram_svg))


def export_pdf(app: App) -> None:
    _export(app, tr("Export the scoresheet"), "pdf", _scoresheet_on_show(app).pdf)


def print_scoresheet(app: App) -> None:
    from PySide6.QtPrintSupport import QPrintDialog, QPrinter

    printer, sheet = QPrinter(QPrinter.PrinterMode.HighResolution), _scoresheet_on_show(app)
    if sys.platform != "linux" and printer.outputFormat() == QPrinter.OutputFormat.PdfFormat:
        # There is no printer, and then the print dialog of Windows or macOS never opens.
        export_pdf(app)
        return
    printer.setDocName(tr("Scoresheet"))
    printer.setPageMargins(MARGINS, QPageLayout.Unit.Millimeter)
    dialog = QPrintDialog(printer, app.window)
    dialog.setOption(QPrintDialog.PrintDialogOption.PrintPageRange, False)

    def on_accepted() -> None:
        with app.reporting():
            sheet.print_on(printer)

    dialog.accepted.connect(on_accepted)
    dialog.finished.connect(dialog.deleteLater)
    QDialog.open(dialog)  # QPrintDialog hides this with an `open` that takes a slot.


def scoresheet(
    game: chess.pgn.Game, spell: Callable[[str], str], rest: Sequence[WrittenMove] = ()
) -> Document:
    """`spell` turns SAN into what is printed, and `rest` follows the game's legal moves."""
    board = game.board()
    first = board.fullmove_number
    cells = [_move("…")] if board.turn == chess.BLACK else []
    moves = [WrittenMove(board.san_and_push(node.move), node.clock()) for node in game.mainline()]
    moves += [move for move in rest if not move.is_penalised]
    cells += [_move(spell(move.text), time_left(move.clock, hours=True)) for move in moves]
    illegal = listed(spell(move.text) for move in rest if move.is_penalised)
    pages = max(1, -(-len(cells) // (4 * _ROWS)))
    cells += [_move("")] * (pages * 4 * _ROWS - len(cells))
    rows = [
        _row(Line(_ROW, str(first + index), 28, align=_CENTRED), white, black)
        for index, (white, black) in enumerate(zip(cells[::2], cells[1::2], strict=True))
    ]
    names = (Line(_ROW, name, 30, True, _CENTRED) for name in (tr("White"), tr("Black")))
    heading = _row(Space(0), *(Box(name, is_shaded=True) for name in names))
    columns = [Stack([heading, *rows[top : top + _ROWS]]) for top in range(0, len(rows), _ROWS)]
    tables = [
        _across([(22, left), 1, (22, right)])
        for left, right in zip(columns[::2], columns[1::2], strict=True)
    ]
    tags = game.headers
    return Document(title_of(tags), [tables], partial(_head, tags), partial(_foot, game, illegal))


def _move(text: str, time: str = "") -> Block:
    move, left = Line(_ROW, isolate(text), 35), Line(_ROW, isolate(time), 24, align=TRAILING)
    return Box(Row([20, (240, move), (116, left), 14]))


def _row(number: Block, white: Block, black: Block) -> Block:
    return _across([(10, Box(number, is_shaded=True)), (39, white), (39, black)])


def _head(tags: chess.pgn.Headers, page: int, pages: int) -> Block:
    def field(width: int, label: str, tag: str) -> tuple[float, Block]:
        return width, filled_in(label, known(tags, tag))

    of_pages = tr("Page {page} of {pages}", page=page, pages=pages) if pages > 1 else ""
    title, count = Line(100, tr("Scoresheet"), 64, True), Line(100, of_pages, 30, align=TRAILING)
    event, site = field(88, tr("Event"), "Event"), field(38, tr("Site"), "Site")
    date, round_ = field(28, tr("Date"), "Date"), field(18, tr("Round"), "Round")
    white = field(68, tr("White"), "White"), 2, field(18, tr("Rating"), "WhiteElo")
    black = field(68, tr("Black"), "Black"), 2, field(18, tr("Rating"), "BlackElo")
    fen = known(tags, "FEN")
    return Stack(
        [
            Row([(3, title), (1, count)]),
            _across([event, 4, site, 2, date, 2, round_]),
            _across([*white, 4, *black]),
            Line(90, fen and tr("Starting position: {fen}", fen=fen), 28),
        ]
    )


def _foot(game: chess.pgn.Game, illegal: str, page: int, pages: int) -> Block:
    # PGN has no result for a game that both lose, and ends it with a comment.
    result = known(game.headers, "Result") or BOTH_LOSE * (BOTH_LOSE in game.end().comments)
    shown = result_sign(result) if page == pages else ""
    cells: list[tuple[float, Block] | float] = [(24, filled_in(tr("Result"), shown))]
    for label in tr("White's signature"), tr("Black's signature"), tr("Arbiter's signature"):
        cells += [2, (50, filled_in(label, ""))]
    note = Line(60, illegal and tr("Illegal moves: {moves}", moves=illegal), 35, True)
    return Stack([note, _across(cells), Space(50)])


def _scoresheet_on_show(app: App) -> Document:
    shown = on_show(app)
    rest = moves_beyond_pgn(shown.played) if shown.played else []
    return scoresheet(shown.game, app.settings.spelled, rest)


def _drawn(app: App, draw: Callable[..., _Drawing]) -> _Drawing:
    """The diagram of the board on show, without its marks."""
    view, theme = on_show(app).view, app.settings.theme
    return draw(Picture(view.picture.pieces), theme, flipped=view.flipped)


def _export(app: App, title: str, suffix: str, content: Callable[[], bytes]) -> None:
    save_file(app, title, suggested_name(on_show(app).game.headers, suffix), content)
