"""What every installed copy must hold."""

import ast
from pathlib import Path

from bundle.tools import ROOT, VERSION, expect, files_in
from engine.build import SOURCE_NAME

_ADDED_BY_THE_BUILD = (
    "_miniaudio.*",
    "_cffi_backend.*",
    "shiboken6/files.dir/shibokensupport/signature/__pycache__/loader.*.pyc",
    "PySide6/**/translations/qtbase_ar.qm",
    "touchmove_resources/fonts/NotoSans-Regular.ttf",
    "touchmove_resources/fonts/NotoSansArabic-Regular.ttf",
    "touchmove_resources/licences/Touchmove.txt",
    "touchmove_resources/licences/Qt and PySide6.txt",
    "touchmove_resources/licences/Noto fonts.txt",
    "touchmove_resources/licences/Fairy-Stockfish.txt",
    "touchmove_resources/engine/fairy-stockfish*",
    "touchmove_resources/manual/*.md",
    "touchmove_resources/locale/vi/LC_MESSAGES/touchmove.qm",
)
_ONE_SYSTEM_ONLY = {"fcntl", "msvcrt", "winreg", "winsound", "hid", "hidraw"}
# These libraries load more of themselves as they work.
_EXERCISE = """
import io, sys
import chardet, PIL.Image, pptx, serial.tools.list_ports
assert chardet.detect("Иванов, Пётр".encode("cp1251"))["language"]
__import__("hidraw" if sys.platform == "linux" else "hid").enumerate
image, deck = PIL.Image.new("RGB", (8, 8)), pptx.Presentation()
image.save(io.BytesIO(), "GIF", save_all=True, append_images=[image])
image.save(png := io.BytesIO(), "PNG")
deck.slides.add_slide(deck.slide_layouts[6]).shapes.add_picture(png, 0, 0)
deck.save(io.BytesIO())
"""


def expect_everything(site: Path, source: Path) -> None:
    """Every module, lesson, translation and sound of the checkout, the fonts, and the notices."""
    for parent in (ROOT / "gui", ROOT / "resources"):
        for path in files_in(parent):
            name = path.relative_to(parent)
            if "__pycache__" not in name.parts and name.parent.name != "engine":
                name = name.with_suffix(".mo") if name.suffix == ".po" else name
                expect((site / name).exists(), f"The package lacks {name}; build it again.")
    for pattern in _ADDED_BY_THE_BUILD:
        expect(any(site.glob(pattern)), f"The package lacks {pattern}.")
    for notice in ("SOURCE.txt", "LICENSE.txt", SOURCE_NAME, f"touchmove-{VERSION}.tar.gz"):
        expect((source / notice).exists(), f"The package lacks source/{notice}.")


def import_script() -> str:
    """Python that imports all that Touchmove ever imports, to show that pruning took none of it."""
    names = imported_names(ROOT / "gui") - _ONE_SYSTEM_ONLY
    return "".join(f"import {name}\n" for name in sorted(names)) + _EXERCISE


def imported_names(folder: Path) -> set[str]:
    """The modules that the code in a folder imports, whether at once or inside a function."""
    names = set()
    for module in folder.rglob("*.py"):
        for node in ast.walk(ast.parse(module.read_bytes())):
            if isinstance(node, ast.Import):
                names |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                names.add(node.module)
    return {name for name in names if not name.startswith("_typeshed")}
