"""The command line: starts the window, or runs a command without importing Qt."""

import argparse
import gc
import io
import os
import sys
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from touchmove import __version__, i18n
from touchmove.commands.launch import add_game_options, prepare
from touchmove.i18n import InputError, tr

# Each is a module of `commands`, with `add_arguments` and `main`.
_COMMANDS = ("rule", "check", "lessons", "can-mate", "exam", "watch")


class _Parser(argparse.ArgumentParser):
    def __init__(self, command: str = "", *, add_help: bool = True) -> None:
        super().__init__(f"touchmove {command}".strip(), add_help=add_help, allow_abbrev=False)
        self.add_argument("--lang", choices=i18n.LANGUAGES, help=tr("the language"))

    def format_help(self) -> str:
        return _translated(super().format_help())

    def error(self, message: str) -> NoReturn:
        command = f"{self.prog} -h"
        raise InputError(
            tr("{problem}. Try {command}.", problem=_translated(message), command=command)
        )


def _translated(text: str) -> str:
    """With argparse's own words in the user's language."""
    for english, ours in (
        ("usage:", tr("usage:")),
        ("positional arguments:", tr("arguments:")),
        ("options:", tr("options:")),
        ("show this help message and exit", tr("show this help")),
        ("show program's version number and exit", tr("show the version")),
        ("the following arguments are required:", tr("the following arguments are required:")),
        ("unrecognized arguments:", tr("unrecognized arguments:")),
    ):
        text = text.replace(english, ours, 1)
    return text


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        if not arguments:
            i18n.set_language(i18n.system_language())
            from touchmove.app.application import run

            return run()
        chosen, rest = _Parser(add_help=False).parse_known_args(arguments)
        i18n.set_language(chosen.lang or i18n.system_language())
        if rest and rest[0] in _COMMANDS:
            return _command(rest[0], rest[1:])
        return _window(rest, chosen.lang)
    except InputError as error:
        if sys.stderr:
            print("touchmove:", " ".join(str(error).split()), file=sys.stderr)
        return 2
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def _command(name: str, arguments: list[str]) -> int:
    command = import_module(f"touchmove.commands.{name.replace('-', '_')}")
    parser = _Parser(name)
    parser.add_argument("--json", action="store_true", help=tr("print JSON, an object a line"))
    command.add_arguments(parser)
    gc.enable()
    return int(command.main(parser.parse_intermixed_args(arguments)))


def _window(arguments: list[str], language: str | None) -> int:
    from touchmove.files.alphabets import ALPHABETS

    parser, commands = _Parser(), ", ".join(_COMMANDS)
    parser.description = tr("A chessboard that holds you to the touch-move rule.")
    parser.epilog = tr("Commands, each with its own help: {commands}", commands=commands)
    parser.add_argument("file", metavar="FILE", nargs="?", help=tr("a game, position or lesson"))
    add_game_options(parser)
    parser.add_argument(
        "--letters", choices=ALPHABETS, help=tr("the language of the piece letters")
    )
    parser.add_argument("--version", action="version", version=f"Touchmove {__version__}")
    given = parser.parse_args(arguments)

    path = None if given.file is None else Path(given.file)
    setup, note = prepare(
        path, given.fen, given.clock, chess960=given.chess960, tournament=given.tournament
    )

    from touchmove.app.application import run

    return run(setup, path, note, language=language or "", letters=given.letters or "")
