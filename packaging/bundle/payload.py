"""What every package holds: a pruned Python, the parts of each library in use, and Touchmove."""

import re
import tempfile
import zipfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from bundle import fetch, notices
from bundle.tools import call, copy, expect, files_in
from engine import build as engine

# Isolated from any other Python, and never writing beside its own files.
PYTHON_ARGUMENTS = "-I -B -X utf8 -m touchmove"

_QT_MODULES = {"QtCore", "QtGui", "QtWidgets", "QtSvg", "QtPrintSupport"}
_QT_PLUGINS = ("imageformats/*qsvg.*", "iconengines/*qsvgicon.*", "platforms/*qoffscreen.*")
# The compiled modules that are taken, each with the libraries that it links, and then the rest.
_BINARIES = (
    *("_cffi_backend.*", "_miniaudio.*", "shiboken6/Shiboken.*"),
    *("PIL/_imaging.c*", "lxml/etree.c*", "lxml/_elementpath.c*"),
    *("msgspec/_core.c*", "chardet/**/*.cp*", "**/*__mypyc.cp*"),
)
_PURE = (
    *("chess", "miniaudio.py", "shiboken6/*.py", "PySide6/*.py", "PySide6/support"),
    *("PIL/*.py", "lxml/__init__.py", "pptx", "typing_extensions.py", "serial", "tomlkit"),
    *("msgspec/*.py", "chardet/**/*.py", "chardet/models/*.bin"),
)
_FONTS = ("NotoSans-Regular", "NotoSans-Bold", "NotoSansArabic-Regular", "NotoSansArabic-Bold")
_UNUSED_PYTHON = re.compile(
    r"(__phello__|config-|curses|dbm|ensurepip|idlelib|lib-dynload|lib2to3|pydoc_data"
    r"|site-packages|sqlite3|test|tkinter|turtle|unittest|venv|wsgiref|xmlrpc)"
)
# Python has its own stand-ins for _hashlib and _uuid, and Touchmove never uses the network.
_UNUSED_EXTENSION = re.compile(
    r"(_crypt|_ctypes_test|_curses|_dbm|_hashlib|_msi|_sqlite3|_ssl|_test|_tkinter|_uuid|_xx"
    r"|audioop|nis|ossaudiodev|readline|xx)"
)


@dataclass(frozen=True)
class Target:
    """Where one system's Python and Qt keep things. Paths are relative to their own roots."""

    platform: str
    wheel_tags: tuple[str, ...]
    standard_library: str
    extensions: str
    libraries: str
    qt: str
    qt_plugins: tuple[str, ...]
    linked_names: Callable[[Path], list[str]]
    usb_module: str = "hid"


def assemble(target: Target, runtime: Path, source: Path, programs: dict[str, str]) -> None:
    """Fill `runtime` with all that runs, and `source` with the source and its notice.

    `programs` says which of Python's own binaries to take, and under what name.
    """
    python = fetch.conda_packages(target.platform)
    wheels = fetch.wheels(target.wheel_tags)
    site = runtime / "site"
    with tempfile.TemporaryDirectory() as scratch:
        wheel, source_archive = fetch.own_archives(Path(scratch))
        with zipfile.ZipFile(wheel) as archive:
            archive.extractall(site)
        copy(source_archive, source / source_archive.name)
    _add_python(target, python / "files", runtime, programs)
    _add_wheels(target, wheels, site)
    _unpack_shiboken(site)
    engine.add(target.platform, site / "touchmove_resources")
    copy(fetch.engine_source(), source / engine.SOURCE_NAME)
    fonts = fetch.debian_files("fonts-noto-core") / "usr/share/fonts/truetype/noto"
    for font in _FONTS:
        copy(fonts / f"{font}.ttf", site / f"touchmove_resources/fonts/{font}.ttf")
    notices.add(target.platform, wheels, site / "touchmove_resources/licences", source)
    _compile(site)


def search_path(target: Target, to_runtime: str) -> str:
    """The text of a ._pth file, which fixes where Python looks for modules."""
    folders = (target.standard_library, target.extensions, "site")
    return "".join(f"{to_runtime}{folder}\n" for folder in folders)


def objdump_names(binary: Path) -> list[str]:
    """The libraries that an ELF or PE file links."""
    return re.findall(r"(?:NEEDED|DLL Name:)\s+(\S+)", call("objdump", "-p", binary))


def _add_python(target: Target, python: Path, runtime: Path, programs: dict[str, str]) -> None:
    library = python / target.standard_library
    for module in library.rglob("*.py"):
        if not _UNUSED_PYTHON.match(module.relative_to(library).parts[0]):
            copy(module, runtime / module.relative_to(python))
    _compile(runtime / target.standard_library, "-b")
    for module in list((runtime / target.standard_library).rglob("*.py")):
        module.unlink()
    binaries = [copy(python / name, runtime / new_name) for name, new_name in programs.items()]
    for extension in (python / target.extensions).iterdir():
        if extension.suffix in (".so", ".pyd") and not _UNUSED_EXTENSION.match(extension.name):
            binaries.append(copy(extension, runtime / extension.relative_to(python)))
    offered = [*python.glob("*.dll"), *python.glob("Library/bin/*.dll"), *python.glob("lib/lib*")]
    for linked in _linked(target, binaries, offered):
        copy(linked, runtime / target.libraries / linked.name)


def _add_wheels(target: Target, wheels: Path, site: Path) -> None:
    own_code = "".join(path.read_text("utf-8") for path in (site / "touchmove").rglob("*.py"))
    modules = _QT_MODULES | set(re.findall(r"PySide6(?:\.| import )(Qt\w+)", own_code))
    languages = {"ar"} | {path.name for path in site.glob("touchmove_resources/locale/*")}

    def matching(*patterns: str) -> list[Path]:
        found = [[p for p in wheels.glob(each) if p.suffix != ".pyi"] for each in patterns]
        for pattern, paths in zip(patterns, found, strict=True):
            expect(paths, f"The wheels have no {pattern}.")
        return [path for paths in found for path in paths]

    binaries = matching(
        *_BINARIES,
        f"{target.usb_module}.c*",
        *(f"PySide6/{module}.*" for module in modules),
        *(f"{target.qt}/plugins/{plugin}" for plugin in (*_QT_PLUGINS, *target.qt_plugins)),
    )
    folders = (wheels / "shiboken6", wheels / "PySide6", wheels / "PIL", *wheels.glob("*.libs"))
    offered = [path for folder in folders for path in files_in(folder)]
    linked = _linked(target, binaries, offered)
    # A framework's signature covers the resources beside it.
    resources = [path.with_name("Resources") for path in linked]
    others = matching(*_PURE)
    translations = [wheels / target.qt / f"translations/qtbase_{code}.qm" for code in languages]
    for path in (*binaries, *linked, *others, *filter(Path.exists, resources + translations)):
        copy(path, site / path.relative_to(wheels))


def _unpack_shiboken(site: Path) -> None:
    """Without this folder, Shiboken compiles the Python that it embeds at every start.

    That code is the same on all systems, so the Linux wheel can write it out for each.
    """
    with tempfile.TemporaryDirectory() as scratch:
        folder = copy(fetch.wheels(fetch.LINUX_TAGS) / "shiboken6", Path(scratch, "shiboken6"))
        python = [fetch.host_python(), "-E", "-B"]
        call(*python, "-c", "import shiboken6", cwd=folder.parent, env={"SBK_EMBED": "0"})
        copy(folder / "files.dir", site / "shiboken6/files.dir")


def _linked(target: Target, binaries: Iterable[Path], offered: list[Path]) -> list[Path]:
    """Those of the offered libraries that the binaries need, directly or not."""
    untaken = {path.name.lower(): path for path in reversed(offered)}
    taken: list[Path] = []
    waiting = list(binaries)
    while waiting:
        for name in target.linked_names(waiting.pop()):
            if library := untaken.pop(name.rpartition("/")[2].lower(), None):
                taken.append(library)
                waiting.append(library)
    return taken


def _compile(folder: Path, *options: str) -> None:
    # Installers change file times, which would make time-stamped bytecode look stale.
    compileall = [fetch.host_python(), "-I", "-m", "compileall", "-q", "-j2", "-s", folder]
    call(*compileall, "--invalidation-mode=unchecked-hash", *options, folder)
