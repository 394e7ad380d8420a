"""Build the zipped Touchmove.app for Apple silicon."""

import plistlib
import zipfile
from pathlib import Path

from bundle import fetch, icons, payload
from bundle.tools import (
    BUILD,
    DIST,
    HERE,
    VERSION,
    announce,
    emptied,
    files_in,
    publish,
    write,
)
from engine.build import TARGETS
from macos import macho

ARCHIVE = DIST / f"Touchmove-{VERSION}-macos-arm64.zip"
OLDEST_MACOS = (14, 4)  # Qt's own floor
SEARCH_PATH = "lib/python3.12/site-packages/touchmove.pth"
_TARGET = payload.Target(
    platform="osx-arm64",
    wheel_tags=("macosx_14_0_arm64",),
    standard_library="lib/python3.12",
    extensions="lib/python3.12/lib-dynload",
    libraries="lib",
    qt="PySide6/Qt",
    qt_plugins=("platforms/libqcocoa.dylib", "styles/*"),
    linked_names=lambda path: macho.parse(path.read_bytes()).links,
)
_FILE_TYPES = {
    "pgn": ("com.apple.chess.pgn", "Chess game"),
    "fen": ("org.touchmove.fen", "Chess position"),
    "touchmove": ("org.touchmove.lesson", "Touchmove lesson"),
    "touchpack": ("org.touchmove.parcel", "Touchmove players and games"),
}
_OWN_TYPES = "touchmove", "touchpack"


def build() -> None:
    app = emptied(BUILD / "macos") / "Touchmove.app"
    announce("Assembling the program")
    _assemble(app / "Contents")
    announce("Packing")
    with zipfile.ZipFile(ARCHIVE, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in sorted(app.rglob("*")):
            archive.write(path, path.relative_to(app.parent))
    publish(ARCHIVE, 70)


def _assemble(contents: Path) -> None:
    # Python looks for its libraries in ../lib, and patching that would break its signature.
    programs = {"bin/python3.12": "MacOS/python"}
    payload.assemble(_TARGET, contents, contents / "Resources/source", programs)
    for path in files_in(contents):
        if macho.is_binary(data := path.read_bytes()):
            write(path, macho.arm64_part(data), executable=True)
    _compile_launcher(contents / "MacOS/touchmove")
    # Not a ._pth file beside Python, since codesign allows only programs in MacOS.
    write(contents / SEARCH_PATH, "../../../site\n")
    write(contents / "Resources/touchmove.icns", icons.icns())
    write(contents / "Info.plist", plistlib.dumps(_information()))
    write(contents / "PkgInfo", "APPL????")


def _compile_launcher(program: Path) -> None:
    arguments = ",".join(f'"{word}"' for word in payload.PYTHON_ARGUMENTS.split())
    options = ["-Os", "-s", "-Wall", "-Wextra", "-Werror", f"-DPYTHON_ARGUMENTS={arguments}"]
    target = ["-target", TARGETS[_TARGET.platform]]
    fetch.zig("cc", *target, *options, HERE / "macos/launcher.c", "-o", program)


def _information() -> dict[str, object]:
    declarations = {
        extension: {
            "UTTypeIdentifier": identifier,
            "UTTypeDescription": title,
            "UTTypeConformsTo": [
                "public.data" if extension == "touchpack" else "public.plain-text"
            ],
            "UTTypeTagSpecification": {"public.filename-extension": [extension]},
        }
        for extension, (identifier, title) in _FILE_TYPES.items()
    }
    return {
        "CFBundleName": "Touchmove",
        "CFBundleDisplayName": "Touchmove",
        "CFBundleIdentifier": "org.touchmove.touchmove",
        "CFBundleExecutable": "touchmove",
        "CFBundleIconFile": "touchmove.icns",
        "CFBundlePackageType": "APPL",
        "CFBundleInfoDictionaryVersion": "6.0",
        "CFBundleShortVersionString": VERSION,
        "CFBundleVersion": VERSION,
        "CFBundleDevelopmentRegion": "en",
        "CFBundleLocalizations": ["en", "ar", "vi"],
        "LSApplicationCategoryType": "public.app-category.board-games",
        "LSMinimumSystemVersion": "{}.{}".format(*OLDEST_MACOS),
        "NSHighResolutionCapable": True,
        "NSHumanReadableCopyright": "Free software under the GNU GPL, version 3 or later",
        "NSPrincipalClass": "NSApplication",
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": title,
                "CFBundleTypeExtensions": [extension],
                "CFBundleTypeRole": "Viewer",
                "LSHandlerRank": "Owner" if extension in _OWN_TYPES else "Alternate",
                "LSItemContentTypes": [identifier],
            }
            for extension, (identifier, title) in _FILE_TYPES.items()
        ],
        "UTExportedTypeDeclarations": [declarations.pop(each) for each in _OWN_TYPES],
        "UTImportedTypeDeclarations": list(declarations.values()),
    }
