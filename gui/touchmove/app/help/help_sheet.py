"""The help sheet: every gesture and key. The shortcuts are read from the menus."""

import re
from collections.abc import Iterable, Iterator
from html import escape

from PySide6.QtCore import QSize
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QTextBrowser

from touchmove.i18n import is_right_to_left, isolate, tr
from touchmove.widgets import look
from touchmove.widgets.dialogs import Dialog, dialog_buttons
from touchmove.widgets.layout import STYLED, column_in

Rows = list[tuple[str, str]]


class HelpSheet(Dialog):
    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window, tr("Keys and gestures"))
        sections = {
            tr("With the mouse or one finger"): _gestures(),
            tr("With the keyboard, on the board"): _board_keys(),
            tr("Typed, after pressing {key}", key="M"): _typed(),
            tr("Shortcuts"): list(_shortcuts(window.menuBar().findChildren(QMenu))),
            tr("In a game from a file"): _file_keys(),
            tr("With a wooden board"): _wood_keys(),
            tr("In a presentation"): _presentation_keys(),
        }
        self.text = QTextBrowser()
        self.text.setAccessibleName(self.windowTitle())
        self.text.document().setDocumentMargin(look.px(look.PADDING))
        shade = self.palette().alternateBase().color().name()
        self.text.setHtml("".join(_table(*section, shade) for section in sections.items()))
        column_in(self, self.text, dialog_buttons(self), margin=STYLED)
        size = QSize(look.px(780), look.px(640))
        self.resize(size.boundedTo(window.screen().availableSize() * 0.9))


def _gestures() -> Rows:
    return [
        (tr("Point at a piece"), tr("Shows its moves in guided play. It is not a touch.")),
        (tr("Press a piece"), tr("A touch: you must move it, or capture it, if you can.")),
        (tr("Drag, or click twice"), tr("Moves the piece. Once it is released, the move stands.")),
        (tr("Castling"), tr("Move the king two squares, then move the rook.")),
        (
            tr("Castling in Chess960"),
            tr("Drop the king on its rook, then place the rook, then the king."),
        ),
        (tr("En passant"), tr("Move your pawn, then press the captured pawn to lift it off.")),
        (tr("Promotion"), tr("Move the pawn to the last rank, then choose the new piece.")),
        (
            tr("Promotion, new piece first"),
            tr(
                "Click the square of promotion, choose the new piece, then press the pawn to "
                "lift it off. To capture, click that square twice."
            ),
        ),
        (tr("Shift and press"), tr("J’adoube: adjusts the piece without touching it.")),
        (tr("Right button"), tr("Draws an arrow or a ring in guided play. It is not a touch.")),
    ]


def _board_keys() -> Rows:
    return [
        (tr("Arrow keys"), tr("Move the cursor. It is not a touch.")),
        ("Enter", tr("Touches the piece under the cursor, or releases the piece in your hand.")),
        (isolate("Shift+Enter"), tr("J’adoube: adjusts the piece without touching it.")),
        ("Esc", tr("Puts the piece back. The touch still counts.")),
        (isolate("Q, R, B, N"), tr("Promote to a queen, rook, bishop or knight.")),
    ]


def _typed() -> Rows:
    return [
        (isolate("Nf3, g1f3, e8=Q"), tr("Touches the piece and moves it.")),
        (isolate("O-O, O-O-O"), tr("Castles, with the king first.")),
        (isolate("touch h1"), tr("A touch: you must move it, or capture it, if you can.")),
        (isolate("j h1"), tr("J’adoube: adjusts the piece without touching it.")),
        (_named("Space"), tr("Presses the clock, if nothing is typed.")),
        ("Esc", tr("Goes back to the board.")),
    ]


def _file_keys() -> Rows:
    return [
        (_named("Right", "PgDown"), tr("Next move")),
        (_named("Left", "PgUp"), tr("Previous move")),
        (_named("Up", "Down"), tr("Another variation")),
        (_named("Home"), tr("First position")),
        (_named("End"), tr("Last position")),
        (_named("F"), tr("Flip the board")),
    ]


def _wood_keys() -> Rows:
    return [(_named("C"), tr("Claim the breach")), (_named("W"), tr("Wave the lift away"))]


def _presentation_keys() -> Rows:
    return [
        (_named("PgDown", "Right", "Space"), tr("Next")),
        (_named("PgUp", "Left"), tr("Back")),
        (_named("Home", "End"), tr("The first step, or the last")),
        (_named("G"), tr("Go to a step or a lesson")),
        (_named("H", "B"), tr("Hide rulings")),
        (_named("S"), tr("Side by side")),
        (_named("P"), tr("Autoplay")),
        (_named("N"), tr("Speaker’s notes")),
        (_named("E"), tr("Change the position…").removesuffix("…")),
        (_named("J"), tr("J’adoube")),
        (_named("Ctrl+C"), tr("Copy the slide")),
        (_named("R"), tr("Return to the script")),
        (_named("Backspace"), tr("Undo the touches")),
        (_named("F"), tr("Flip the board")),
        (_named("F11", "F5"), tr("Full screen")),
        (_named("Esc"), tr("Leave the full screen, and then the lesson")),
    ]


def _named(*keys: str | QKeySequence) -> str:
    names = (QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText) for key in keys)
    return ("، " if is_right_to_left() else ", ").join(map(isolate, names))


def _shortcuts(menus: Iterable[QMenu]) -> Iterator[tuple[str, str]]:
    for action in (action for menu in menus for action in menu.actions()):
        if keys := action.shortcuts():
            yield _named(*keys), re.sub("&(.)", r"\1", action.text()).removesuffix("…")


def _table(title: str, rows: Rows, shade: str) -> str:
    direction = "rtl" if is_right_to_left() else "ltr"
    lines = []
    for number, (what, effect) in enumerate(rows):
        cells = [
            f'<td width="30%"><p dir="{direction}"><b>{escape(what)}</b></p></td>',
            f'<td width="70%"><p dir="{direction}">{escape(effect)}</p></td>',
        ]
        # Qt does not mirror the columns of a table.
        row = "".join(reversed(cells) if is_right_to_left() else cells)
        lines.append(f"<tr>{row}</tr>" if number % 2 else f'<tr bgcolor="{shade}">{row}</tr>')
    return (
        f'<h3 dir="{direction}">{escape(title)}</h3>'
        f'<table width="100%" cellspacing="0" cellpadding="4">{"".join(lines)}</table>'
    )
