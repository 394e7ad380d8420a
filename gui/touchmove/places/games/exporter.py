"""The position and the game, to the clipboard, a picture, a PDF or the printer."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication, QImage, QPageLayout

from touchmove.board.themes import THEMES
from touchmove.files.fen import make_fen
from touchmove.files.writing import pgn_text
from touchmove.i18n import tr
from touchmove.places.games.dialogs import ask_to_save, present, reporting
from touchmove.places.games.on_show import on_show, spelled, suggested_name
from touchmove.play.picture import Picture
from touchmove.storage import Guard
from touchmove.widgets.app import App
from touchmove.widgets.printing.diagram import diagram_image, diagram_svg, png_bytes
from touchmove.widgets.printing.pages import MARGINS
from touchmove.widgets.printing.scoresheet import scoresheet


class Exporter:
    def __init__(self, app: App) -> None:
        self._app, self._shown = app, on_show(app)
        self._spell = partial(spelled, app.settings)
        self._picture = Picture(self._shown.view.picture.pieces)
        self._theme = THEMES[app.settings.current.theme]

    def copy_fen(self) -> None:
        QGuiApplication.clipboard().setText(make_fen(self._shown.board))
        self._app.tell(tr("The position is copied, as FEN."))

    def copy_pgn(self) -> None:
        QGuiApplication.clipboard().setText(pgn_text(self._shown.game))
        self._app.tell(tr("The game is copied, as PGN."))

    def copy_diagram(self) -> None:
        QGuiApplication.clipboard().setImage(self._image())
        self._app.tell(tr("The diagram is copied, as a picture."))

    def export_png(self) -> None:
        self._export(tr("Export the diagram"), "png", lambda: png_bytes(self._image()))

    def export_svg(self) -> None:
        self._export(tr("Export the diagram"), "svg", self._svg)

    def export_pdf(self) -> None:
        def content() -> bytes:
            return scoresheet(self._shown.game, self._spell, self._shown.rest).pdf()

        self._export(tr("Export the scoresheet"), "pdf", content)

    def print_scoresheet(self) -> None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter

        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setDocName(tr("Scoresheet"))
        printer.setPageMargins(MARGINS, QPageLayout.Unit.Millimeter)
        dialog = QPrintDialog(printer, self._app.window)
        dialog.setOption(QPrintDialog.PrintDialogOption.PrintPageRange, False)

        def on_accepted() -> None:
            with reporting(self._app):
                scoresheet(self._shown.game, self._spell, self._shown.rest).print_on(printer)

        dialog.finished.connect(lambda result: on_accepted() if result else None)
        present(dialog)

    def _image(self) -> QImage:
        return diagram_image(self._picture, self._theme, flipped=self._shown.view.flipped)

    def _svg(self) -> bytes:
        return diagram_svg(self._picture, self._theme, flipped=self._shown.view.flipped)

    def _export(self, title: str, suffix: str, content: Callable[[], bytes]) -> None:
        def write(path: Path) -> None:
            with reporting(self._app):
                Guard(path).write(content())
                self._app.tell(tr("Saved as {file}.", file=path.name))

        name = suggested_name(self._shown.game.headers, suffix)
        ask_to_save(self._app, title, name, write)
