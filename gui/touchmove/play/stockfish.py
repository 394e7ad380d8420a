"""Which engines there are: the shipped one, an installed Stockfish, and those the user chose."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from itertools import product
from pathlib import Path

from msgspec import Struct

import touchmove_resources
from touchmove.i18n import tr
from touchmove.json_store import JsonStore
from touchmove.storage import data_folder

# Stands for the shipped engine in records and settings, since its path differs between installs.
SHIPPED = "fairy-stockfish"
# Each beats the one before it: see tests/benchmark/match.py.
STRENGTHS = (500, 800, 1100, 1400, 1700, 2000, 2400, 2800)

_UNIX_FOLDERS = ["/usr/games", "/usr/local/games", "/usr/local/bin", "/opt/homebrew/bin"]
_UNIX_FOLDERS += ["/opt/local/bin", "/snap/bin", "/home/linuxbrew/.linuxbrew/bin"]
_WINDOWS_FOLDERS = ["%ProgramFiles%", "%ProgramFiles(x86)%", "%LOCALAPPDATA%/Programs"]
_WINDOWS_FOLDERS += ["%LOCALAPPDATA%/Microsoft/WinGet/Packages"]
# The official download unpacks into a folder, and some unpackers put another around that.
_PATTERNS = ("[Ss]tockfish*", "[Ss]tockfish*/[Ss]tockfish*", "[Ss]tockfish*/*/[Ss]tockfish*")


class _EnginesFile(Struct):
    # The paths of the programs that this user chose.
    engines: list[str]


def shipped_engine() -> str:
    """Its path, or nothing in an install that was not made from one of the packages."""
    folders = [Path(touchmove_resources.__file__).with_name("engine"), *usual_folders()]
    return _first_program(folders, [SHIPPED, f"{SHIPPED}.exe"])


def program_of(engine: str) -> str:
    """The program that plays for `Opponent.engine`, or nothing for the novice."""
    return (shipped_engine() or find_stockfish()) if engine == SHIPPED else engine


def is_trusted(engine: str) -> bool:
    """Whether it may run unasked. A record can come from anybody, and can name any program."""
    if engine in ("", SHIPPED):
        return True
    chosen = _chosen(data_folder())
    chosen.refresh()
    return engine in chosen.content.engines or engine == find_stockfish()


def trust(engine: str) -> None:
    """Remember that this user chose the program: for this run alone, if the disk refuses."""
    if not is_trusted(engine):
        _chosen(data_folder()).change(lambda file: file.engines.append(engine))


def usual_folders() -> list[Path]:
    """Folders of installed programs. Downloads is not one: nothing there is run unasked."""
    installed = _WINDOWS_FOLDERS if sys.platform == "win32" else _UNIX_FOLDERS
    named = map(Path, [*os.get_exec_path(), *map(os.path.expandvars, installed)])
    return [folder for folder in (data_folder() / "engines", *named) if folder.is_absolute()]


def find_stockfish(folders: Iterable[Path] | None = None) -> str:
    """The path of the first Stockfish program in these folders, or nothing."""
    return _first_program(usual_folders() if folders is None else folders, _PATTERNS)


def how_to_get_stockfish(platform: str = sys.platform) -> str:
    commands = {"win32": "winget install Stockfish.Stockfish", "darwin": "brew install stockfish"}
    return tr(
        "Stockfish, a free chess engine, was not found. Download it from {site} and unpack it in "
        "the folder {folder}. Or install it from a terminal: {command}",
        site="stockfishchess.org/download",
        folder=str(data_folder() / "engines"),
        command=commands.get(platform, "sudo apt install stockfish"),
    )


def engine_name(path: str) -> str:
    name = Path(path).name.removesuffix(".exe")
    if name == SHIPPED:
        return "Fairy-Stockfish"
    return "Stockfish" if name.lower().startswith("stockfish") else name


@cache
def _chosen(folder: Path) -> JsonStore[_EnginesFile]:
    return JsonStore(folder / "engines.json", _EnginesFile([]), version=1, indent=1)


def _first_program(folders: Iterable[Path], patterns: Iterable[str]) -> str:
    for folder, pattern in product(folders, patterns):
        with suppress(OSError):
            for path in sorted(folder.glob(pattern)):
                runs = os.access(path, os.X_OK) and path.suffix not in (".tar", ".zip", ".gz")
                if sys.platform == "win32":
                    runs = path.suffix.lower() == ".exe"
                if runs and path.is_file():
                    return str(path)
    return ""
