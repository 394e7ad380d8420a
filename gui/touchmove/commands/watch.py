"""`touchmove watch`: tournament play on a wooden board, with the rulings in a terminal."""

import os
import sys
import threading
import time
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from queue import Empty, SimpleQueue

import chess
from msgspec.structs import asdict

from touchmove.commands import print_json
from touchmove.commands.rule import as_json
from touchmove.files.fen import Position, make_fen
from touchmove.files.score import read_position
from touchmove.files.times import parse_time_control
from touchmove.i18n import InputError, tr
from touchmove.laws import Kind
from touchmove.laws.acts import ClaimTouch, ForgetClock, PressClock, Wait, make_act
from touchmove.play.controller import Controller, spoken
from touchmove.record.history import Entry, Event
from touchmove.record.setup import Setup
from touchmove.wood import ports
from touchmove.wood.link import Capture, Link, Trouble
from touchmove.wood.memory import Times
from touchmove.wood.reading import BoardReading
from touchmove.wood.watcher import Watcher
from touchmove.wording.pieces import numbered_move
from touchmove.wording.rulings import citation, paragraph

# How long a lost board is waited for, when nobody is at the terminal to plug it in again.
_PATIENCE_SECONDS = 3

Inbox = SimpleQueue[BoardReading | Trouble | str]


def add_arguments(parser: ArgumentParser) -> None:
    parser.description = " ".join([tr("Watch a game on a DGT or Chessnut board."), ports.untried()])
    parser.add_argument("port", metavar="PORT", nargs="?", help="/dev/ttyUSB0, COM3, …")
    parser.add_argument("--fen", help=tr("the position to start from"))
    parser.add_argument("--clock", metavar="90+30", help=tr("the time control"))
    parser.add_argument(
        "--capture", metavar="FILE", help=tr("save the board's bytes in a new file")
    )
    for flag, seconds, text in (
        ("--slide", Times().slide, tr("a shorter stay on a square is a slide")),
        ("--noise", Times().noise, tr("a shorter absence is noise")),
    ):
        usual = round(seconds * 1000)
        parser.add_argument(flag, metavar="MS", type=int, default=usual, help=f"{text} ({usual})")


def main(given: Namespace) -> int:
    if not all(50 <= ms <= 60_000 for ms in (given.slide, given.noise)):
        raise InputError(
            tr("Give times from {least} to {most} milliseconds.", least=50, most=60_000)
        )
    times, setup = Times(given.slide / 1000, given.noise / 1000), _setup(given)
    address = _address(given.port)
    controller = Controller(setup)
    printer = _Printer(controller, given.json)
    if controller.game.outcome:
        printer.end_turn()
        return 0

    inbox: Inbox = SimpleQueue()
    watcher = Watcher(controller, times)
    with ExitStack() as stack:
        capture = None
        if given.capture is not None:
            about = {"fen": make_fen(setup.board), "clock": given.clock, **asdict(times)}
            capture = stack.enter_context(closing(Capture(Path(given.capture), **about)))
        link = stack.enter_context(closing(Link(address, inbox.put, capture)))
        threading.Thread(target=_read_keys, args=(inbox,), daemon=True).start()
        with suppress(KeyboardInterrupt):
            _watch(watcher, link, inbox)
    watcher.finish()
    printer.end_turn()
    if capture and capture.failure:
        raise capture.failure
    if not controller.game.outcome:
        fen = make_fen(controller.game.turn.board)
        _note(tr("To go on with this game, add {option}.", option=f'--fen "{fen}"'))
    return 2 if watcher.is_lost and not controller.game.outcome else 0


def _setup(given: Namespace) -> Setup:
    control = None if given.clock is None else parse_time_control(given.clock)
    position = Position(chess.Board()) if given.fen is None else read_position(given.fen)
    for note in position.notes:
        _note(note)
    board = position.board.copy(stack=False)
    return Setup(board=board, tournament=True, control=control, wooden=True)


def _address(typed: str | None) -> ports.Address:
    found = ports.find_boards() if typed is None else [ports.address_of(typed)]
    if len(found) > 1:
        paths = ", ".join(address.path for address in found)
        raise InputError(tr("Several boards were found. Name one port: {ports}", ports=paths))
    if not found:
        raise InputError(ports.no_board())
    return found[0]


def _watch(watcher: Watcher, link: Link, inbox: Inbox) -> None:
    """Until the game is over, or the board has gone for good."""
    keys = {" ": watcher.press, "c": watcher.claim, "w": watcher.wave_away}
    is_attended = bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())
    last_read, said = None, ""
    # The clock waits for the board.
    watcher.lose()
    while not watcher.controller.game.outcome:
        try:
            # Windows cannot interrupt a wait that has no end.
            item = inbox.get(timeout=1)
        except Empty:
            item = ""
        say = said
        if isinstance(item, BoardReading):
            if last_read is None:
                _note(ports.untried())
                _note(tr("Enter: press the clock. C, Enter: claim. W, Enter: wave a lift away."))
            last_read = time.monotonic()
            watcher.read(item)
            watcher.controller.check_flag()
            link.lights = watcher.lights
            say = watcher.request or tr("The board agrees with the game.")
        elif isinstance(item, Trouble):
            if item.is_final:
                raise InputError(item.message)
            say = said if watcher.is_lost else item.message
            watcher.lose()
        elif item in keys and last_read:
            link.note("key", item)
            keys[item]()
        if say != said:
            _note(said := say)
        is_gone = watcher.is_lost and last_read and time.monotonic() - last_read > _PATIENCE_SECONDS
        if is_gone and not is_attended:
            return


def _read_keys(inbox: Inbox) -> None:
    # Not through sys.stdin, whose lock a waiting thread would hold while Python exits.
    with suppress(OSError):
        while typed := os.read(0, 256).decode(errors="replace").lower():
            for line in typed.splitlines():
                inbox.put(line.strip()[:1] or " ")


def _note(text: str) -> None:
    print(text.replace("\N{NO-BREAK SPACE}", " "), file=sys.stderr, flush=True)


class _Printer:
    def __init__(self, controller: Controller, in_json: bool) -> None:
        self._controller, self._in_json = controller, in_json
        self._last_line = ""
        self._hand: list[str] = []
        self._rulings = list(controller.opening)
        controller.keep = self._take

    def _take(self, event: Entry) -> None:
        if not isinstance(event, Event):
            return
        if event.clock and event.elapsed:
            self._hand.append(make_act(Wait(event.elapsed)))
        if not isinstance(event.act, Wait):
            self._hand.append(make_act(event.act))
        self._rulings += event.rulings
        if not self._in_json:
            self._say(event)
        if event.outcome or isinstance(event.act, PressClock | ForgetClock | ClaimTouch):
            self.end_turn()

    def end_turn(self) -> None:
        game = self._controller.game
        if self._in_json and self._rulings + self._hand:
            print_json(as_json(game, self._rulings, lifted=True) | {"hand": self._hand})
        elif game.outcome and self._rulings:
            print(tr("Result: {result}", result=game.result), flush=True)
        self._hand, self._rulings = [], []

    def _say(self, event: Event) -> None:
        """The moves, the decisions and any breach of Article 4. Otherwise the arbiter is silent."""
        game = self._controller.game
        if event.played:
            ply = game.plies[-1]
            print(numbered_move(ply.board.ply(), ply.san, " "), flush=True)
        is_breach = any(ruling.kind is Kind.BREACH for ruling in event.rulings)
        if rulings := spoken(event.rulings, tournament=not is_breach):
            line = f"{paragraph(rulings, lifted=True)} ({citation(rulings)})"
            # Both halves of a castling can break the same duty.
            if not is_breach or line != self._last_line:
                print(line, flush=True)
            self._last_line = line
