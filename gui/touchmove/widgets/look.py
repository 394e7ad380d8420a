"""The one set of colours, spacings and type sizes, for light and dark.

A widget asks for a look with `set_role`. The role is its object name, by which Qt finds a rule
of `style.qss`, in the resources, fastest.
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
# In a low window, such as a small laptop's at 150%.
SMALLEST_TEXT_PIXELS = 12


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


def colours() -> Colours:
    """Those in use now, for a widget that paints itself."""
    used = QApplication.palette()
    return DARK if used.window().color().lightness() < used.text().color().lightness() else LIGHT


def px(size: float) -> int:
    """A length that follows the type, which is larger in a large window."""
    # Until the look is applied, the font has a size in points, and none in pixels.
    pixels = QApplication.font().pixelSize()
    return round(size * pixels / TEXT_PIXELS if pixels > 0 else size)


def set_role(widget: QWidget, role: str) -> None:
    """Text: title, decision, heading, strong, reason, caption, small. Frames: card, notice, chip.
    Buttons: primary, flat, chip, tile, piece, clock, and snug for one that its row stretches.
    Fields: name, moves. A disc has the tone white or black.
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
    back, forward = ("right", "left") if is_right_to_left() else ("left", "right")
    sheet = Template((ROOT / "style.qss").read_text("utf-8"))
    words = {"icons": icons, "scheme": name, "underline": underline}
    return sheet.substitute(asdict(scheme) | sizes | words, back=back, forward=forward)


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
