"""The one set of colours, spacings and type sizes, for light and dark.

A widget asks for a look with `set_role`. The role is its object name, by which Qt finds a rule
fastest.
"""

from string import Template

from msgspec import Struct
from msgspec.structs import asdict
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from touchmove.i18n import is_right_to_left
from touchmove_resources import ROOT

# Round a page, between its parts, and inside a card.
MARGIN, GAP, PADDING = 16, 10, 14
TEXT_PIXELS = 14
CLOCK_PIXELS, CLOCK_NOTE_PIXELS = 26, 11


class Colours(Struct, frozen=True):
    page: str
    card: str
    line: str
    text: str
    quiet: str
    # The next thing to do.
    accent: str
    on_accent: str
    tint: str
    # Orange always means a touch.
    touch: str
    fault: str
    notice: str


LIGHT = Colours(
    page="#f3f0ea",
    card="#ffffff",
    line="#dcd7cd",
    text="#21252b",
    quiet="#5f646c",
    accent="#2d6e4f",
    on_accent="#ffffff",
    tint="#e4efe8",
    touch="#b85400",
    fault="#b3261e",
    notice="#fdf3d3",
)
# On paper.
INK = "#000000"
DARK = Colours(
    page="#1b1c20",
    card="#26282d",
    line="#3d4047",
    text="#eeece8",
    quiet="#a5a9b0",
    accent="#66b58d",
    on_accent="#10231a",
    tint="#2a3b33",
    touch="#f0954a",
    fault="#f28b82",
    notice="#433b22",
)

# Indexed by a player's colour, and the same in light and dark: a cuff, a clock's face, its digits.
SIDE_FILL = "#222222", "#ffffff"
SIDE_INK = "#ffffff", "#111111"
CLOCK_RUNNING = "#3f9a6e"

# `$s14` is 14 pixels, enlarged with the window.
_SHEET = Template("""
#title { font-size: $s26; font-weight: bold; }
#decision { font-size: $s22; font-weight: bold; }
#heading { font-size: $s17; font-weight: bold; }
#strong { font-weight: bold; }
#reason { font-size: $s15; }
#caption { font-size: $s13; font-weight: bold; color: $quiet; }
#small { font-size: $s12; color: $quiet; }
QLabel[tone="accent"] { color: $accent; }
QLabel[tone="touch"] { color: $touch; }
QLabel[tone="fault"] { color: $fault; }

#card { background: $card; border: 1px solid $line; border-radius: $s10; }
#card[tone="accent"] { border-color: $accent; }
#notice { background: $notice; border-radius: $s8; }
#rail { background: $card; }
QMenuBar { background: $card; border-bottom: 1px solid $line; font-size: $s13; }
QMenuBar::item { padding: $s3 $s9; }
QMenuBar::item:selected { background: $tint; color: $text; }

QPushButton, QToolButton {
    background: $card; border: 1px solid $line; border-radius: $s8; font-weight: bold;
    padding: $s8 $s14;
}
QToolButton { padding: $s7 $s6; }
QToolButton#snug { padding: $s7 0; }
QToolButton::menu-indicator, QPushButton::menu-indicator { image: none; width: 0; }
QPushButton:hover, QToolButton:hover { background: $tint; }
QPushButton:checked, QToolButton:checked {
    background: $tint; border-color: $accent; color: $accent;
}
QPushButton:focus, QToolButton:focus { background: $tint; border-color: $text; outline: 0; }
QPushButton:disabled, QToolButton:disabled { background: transparent; color: $quiet; }
QAbstractButton#primary:enabled, QDialog QPushButton:default:enabled {
    background: $accent; border-color: $accent; color: $on_accent;
}
QAbstractButton#primary:enabled:focus, QDialog QPushButton:default:enabled:focus {
    border-color: $text; text-decoration: $underline;
}
QAbstractButton#flat, QAbstractButton#place {
    background: transparent; border-color: transparent; color: $quiet; padding: $s5 $s8;
}
QAbstractButton#flat:hover, QAbstractButton#place:hover { background: $tint; }
QAbstractButton#flat:focus, QAbstractButton#place:focus { border-color: $text; }
QAbstractButton#place {
    font-size: $s12; font-weight: normal; min-width: $s60; padding: $s8 0 $s5 0;
    qproperty-iconSize: $s24;
}
QAbstractButton#place:checked { background: $tint; color: $accent; font-weight: bold; }
#chip, QAbstractButton#chip {
    background: $card; border: 1px solid $line; border-radius: $s10; font-size: $s12;
    padding: $s2 $s7;
}
#chip[tone="accent"] { color: $accent; }
#chip[tone="touch"] { color: $touch; border-color: $touch; }
#chip[tone="fault"] { color: $fault; }
#chip[tone="quiet"] { color: $quiet; }
QAbstractButton#chip:focus { border-color: $text; }
QAbstractButton#flat[tone="accent"] { color: $accent; }
QAbstractButton#flat[tone="fault"] { color: $fault; }
QToolButton#piece { padding: 0; border: $s3 solid transparent; border-radius: $s4; }
QToolButton#piece:checked { border-color: $accent; }
QAbstractButton#tile[tone="accent"] { border: 2px solid $accent; }
QAbstractButton#tile { border-radius: $s10; padding: 0; }
QPushButton#tile:enabled:focus { border: 2px solid $text; }

QLineEdit, QComboBox, QAbstractSpinBox, QPlainTextEdit, QTextEdit, QAbstractItemView {
    background: $card; border: 1px solid $line; border-radius: $s8; padding: $s5;
}
QLineEdit:focus, QComboBox:focus, QAbstractSpinBox:focus, QPlainTextEdit:focus, QTextEdit:focus,
QAbstractItemView:focus { border-color: $accent; }
QLineEdit#name { font-weight: bold; padding: 0; border-radius: 4px; }
QTableView#moves { padding: 0; border-radius: 3px; }
QLineEdit#name:!focus:!hover, QTableView#moves:!focus { border-color: transparent; }
QComboBox { padding: $s5 $s8; combobox-popup: 0; }
QComboBox QAbstractItemView { border-radius: 0; padding: 0; }
QComboBox::drop-down { border: none; width: $s24; }
QAbstractSpinBox::up-button, QAbstractSpinBox::down-button { border: none; width: $s22; }
QComboBox::down-arrow, QAbstractSpinBox::down-arrow { image: url("$icons/down.svg"); width: $s13; }
QAbstractSpinBox::up-arrow { image: url("$icons/up.svg"); width: $s13; }
QAbstractItemView { selection-background-color: $tint; selection-color: $text; }
QHeaderView { border: none; padding: 0; }
QHeaderView::section {
    background: $card; color: $quiet; border: none; border-bottom: 1px solid $line; padding: $s4;
}
QCheckBox, QRadioButton { spacing: $s8; }
QCheckBox::indicator, QRadioButton::indicator {
    width: $s16; height: $s16; background: $card; border: 1px solid $quiet; border-radius: $s4;
}
QRadioButton::indicator { border-radius: $s8; }
QCheckBox::indicator:checked, QRadioButton::indicator:checked {
    background: $accent; border-color: $accent; image: url("$icons/tick-$scheme.svg");
}
QCheckBox::indicator:focus, QRadioButton::indicator:focus { border-color: $text; }
QCheckBox::indicator:disabled, QRadioButton::indicator:disabled { background: $line; }
QProgressBar { background: $line; border: none; border-radius: $s4; max-height: $s8; }
QProgressBar::chunk { background: $accent; border-radius: $s4; }
QToolBar { background: $page; border: none; spacing: 6px; padding: 6px; }
QToolBar QToolBarExtension { background: transparent; border: none; }
QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
QScrollArea { border: none; }
QScrollBar { background: transparent; }
QScrollBar:vertical { width: $s10; }
QScrollBar:horizontal { height: $s10; }
QScrollBar::handle { background: $line; border-radius: $s4; margin: 1px; }
QScrollBar::handle:vertical { min-height: $s24; }
QScrollBar::handle:horizontal { min-width: $s24; }
QScrollBar::handle:hover { background: $quiet; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }
QToolTip { background: $card; color: $text; border: 1px solid $line; padding: $s4; }
""")


def colours() -> Colours:
    """Those in use now, for a widget that paints itself."""
    return DARK if is_dark(QApplication.palette()) else LIGHT


def is_dark(palette: QPalette) -> bool:
    return palette.window().color().lightness() < palette.windowText().color().lightness()


def px(size: float) -> int:
    """A length that grows with the type, as it does in a large window."""
    return round(size * max(QApplication.font().pixelSize(), TEXT_PIXELS) / TEXT_PIXELS)


def set_role(widget: QWidget, role: str) -> None:
    """Text: title, decision, heading, strong, reason, caption, small. Frames: card, notice, chip.
    Buttons: primary, flat, chip, tile, piece, and snug for one that its row stretches.
    Fields: name, moves.
    """
    if role != widget.objectName():
        widget.setObjectName(role)
        _restyle(widget)


def set_tone(widget: QWidget, tone: str) -> None:
    """Colour a label, card or chip: accent, touch, fault, quiet, or "" for none."""
    if tone != (widget.property("tone") or ""):
        widget.setProperty("tone", tone)
        _restyle(widget)


def style_sheet(scheme: Colours) -> str:
    sizes = {f"s{size}": f"{px(size)}px" for size in range(61)}
    icons, name = (ROOT / "icons").as_posix(), "dark" if scheme is DARK else "light"
    # A line would run through the dots below Arabic letters.
    underline = "none" if is_right_to_left() else "underline"
    return _SHEET.substitute(asdict(scheme) | sizes, icons=icons, scheme=name, underline=underline)


def palette(scheme: Colours) -> QPalette:
    role = QPalette.ColorRole
    made = QPalette(QColor(scheme.card), QColor(scheme.page))
    inks = role.WindowText, role.ButtonText, role.Text, role.ToolTipText
    for colour, roles in (
        (scheme.card, (role.Base, role.ToolTipBase)),
        (scheme.page, (role.AlternateBase,)),
        (scheme.text, inks),
        (scheme.quiet, (role.PlaceholderText,)),
        (scheme.line, (role.Mid,)),
        (scheme.accent, (role.Highlight, role.Accent, role.Link, role.LinkVisited)),
        (scheme.on_accent, (role.HighlightedText,)),
    ):
        for each in roles:
            made.setColor(each, QColor(colour))
    for ink in inks:
        made.setColor(QPalette.ColorGroup.Disabled, ink, QColor("#8a8d93"))
    return made


def _restyle(widget: QWidget) -> None:
    if widget.isVisible() or widget.parentWidget():
        # Qt matches the rules anew when a widget's own sheet changes.
        widget.setStyleSheet(f"/* {widget.objectName()} {widget.property('tone')} */")
