"""A UCI engine on a thread of its own. Every failure is named, and closing never hangs."""

import asyncio
import logging
import os
import random
import re
import shutil
import subprocess
import threading
from collections.abc import AsyncIterator, Collection
from concurrent.futures import Future
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple

import chess
import chess.engine

from touchmove.i18n import tr
from touchmove.play import novice
from touchmove.play.novice import MATE, ScoredMove
from touchmove.play.stockfish import engine_name

# Seconds that an engine may take beyond what it was given.
PATIENCE = 10.0
# What a slow or busy computer is given for a search that is not limited by time.
_ANALYSIS_SECONDS = 50.0
_CLOSING_SECONDS = 1.0
# How long an engine has to obey `quit`, before it is killed.
_QUITTING_SECONDS = 0.3
# On Windows an engine would otherwise open a console.
_NO_WINDOW = getattr(subprocess, "CREATE_NO_WINDOW", 0)

# An engine's chatter is no business of the player's terminal.
logging.getLogger("chess.engine").addHandler(logging.NullHandler())


class EngineError(Exception):
    """Its message is translated, and fit to show."""


class Line(NamedTuple):
    """The best play after its first move."""

    moves: list[chess.Move]
    score: chess.engine.PovScore


class _Uci(chess.engine.UciProtocol):
    """Keeps the best line's score. A weakened engine reports four, and `play` the last."""

    score: int | None = None

    def line_received(self, line: str) -> None:
        super().line_received(line)
        found = re.match(r"info .*\bscore (cp|mate) (-?[0-9]{1,9})\b", line)
        if found and not re.search(r"\bmultipv (?!1\b)", line):
            number = int(found[2])
            self.score = number if found[1] == "cp" else MATE if number > 0 else -MATE


class Engine:
    """The program starts at the first request. With no `path`, the novice does the thinking."""

    def __init__(self, path: str, elo: int = 0) -> None:
        """An `elo` of 0 is full strength."""
        self._path, self._name, self._elo = path, engine_name(path), elo
        self._process: tuple[asyncio.SubprocessTransport, _Uci] | None = None
        self._starting: asyncio.Task[_Uci] | None = None
        self._closed = False
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._run, name="engine", daemon=True)
        self._thread.start()

    def think(
        self, board: chess.Board, moves: Collection[chess.Move], seconds: float
    ) -> Future[ScoredMove]:
        """The future holds one of `moves`, or an EngineError. It may be cancelled."""
        thinking = self._think(board.copy(), sorted(moves, key=chess.Move.uci), seconds)
        return asyncio.run_coroutine_threadsafe(thinking, self._loop)

    def analyse(
        self, board: chess.Board, limit: chess.engine.Limit, lines: int
    ) -> Future[list[Line]]:
        """The future holds some of the best lines, the best first, or an EngineError.

        The position must be valid, and have a move. No earlier search bears on the answer.
        """
        return asyncio.run_coroutine_threadsafe(self._analyse(board, limit, lines), self._loop)

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join(_CLOSING_SECONDS)

    def _run(self) -> None:
        self._loop.run_forever()
        self._loop.run_until_complete(self._shut_down())
        self._loop.close()

    async def _shut_down(self) -> None:
        tasks = asyncio.all_tasks() - {asyncio.current_task()}
        # A process that is being made has to exist before it can be ended.
        while self._starting and not (self._process or self._starting.done()):
            await asyncio.sleep(0.005)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        if self._process:
            transport, protocol = self._process
            if not protocol.returncode.done():
                protocol.send_line("quit")
                await asyncio.wait([protocol.returncode], timeout=_QUITTING_SECONDS)
            transport.close()
            await asyncio.wait([protocol.returncode], timeout=_CLOSING_SECONDS)

    async def _start(self) -> _Uci:
        path = self._path
        try:
            program = Path(shutil.which(path) or path).absolute()
            # Engines look for their networks and books in the folder that they are started in.
            folder = Path(os.path.realpath(program)).parent
            _, protocol = self._process = await _Uci.popen(
                [str(program)], cwd=folder, stderr=subprocess.DEVNULL, creationflags=_NO_WINDOW
            )
        except (OSError, ValueError):
            text = tr("There is no engine at {path}.", path=path)
            if os.path.lexists(path):
                text = tr("{path} is not a program that this computer can run.", path=path)
            raise EngineError(text) from None
        try:
            async with asyncio.timeout(PATIENCE):
                await protocol.initialize()
                if self._elo and _has_elo(protocol):
                    option = protocol.options["UCI_Elo"]
                    elo = min(max(self._elo, option.min or 0), option.max or self._elo)
                    await protocol.configure({"UCI_LimitStrength": True, "UCI_Elo": elo})
        except (TimeoutError, chess.engine.EngineError):
            name = self._name
            text = tr("{engine} started, but did not answer as a UCI chess engine.", engine=name)
            raise EngineError(text) from None
        return protocol

    async def _think(
        self, board: chess.Board, moves: list[chess.Move], seconds: float
    ) -> ScoredMove:
        # An illegal move can leave a position that is not valid, and engines crash on it.
        if self._path and board.is_valid():
            if not board.root().is_valid():
                # From such a history an engine would not see that it is still in check.
                board.clear_stack()
            bound = moves if len(moves) < board.legal_moves.count() else None
            async with self._asking(board, seconds) as protocol:
                protocol.score, limit = None, chess.engine.Limit(time=seconds)
                if self._elo and not _has_elo(protocol):
                    limit.depth = max(1, (self._elo - 1150) // 200)
                move = (await protocol.play(board, limit, root_moves=bound)).move
                if not move or not board.is_legal(move):
                    raise chess.engine.EngineError
            # Many engines ignore `searchmoves`, and a touched piece binds all the same.
            if move in moves:
                return ScoredMove(move, protocol.score)
        return novice.choose(board, moves, random.Random())

    async def _analyse(
        self, board: chess.Board, limit: chess.engine.Limit, lines: int
    ) -> list[Line]:
        async with self._asking(board, _ANALYSIS_SECONDS) as protocol:
            infos = await protocol.analyse(board, limit, multipv=lines, game=object())
            found = [Line(i["pv"], i["score"]) for i in infos if i.get("pv") and "score" in i]
            if not found:
                raise chess.engine.EngineError
        return found

    @asynccontextmanager
    async def _asking(self, board: chess.Board, seconds: float) -> AsyncIterator[_Uci]:
        """The running program, for one question. Whatever goes wrong becomes an EngineError."""
        self._starting = self._starting or asyncio.create_task(self._start())
        protocol = await asyncio.shield(self._starting)
        if board.chess960 and "UCI_Chess960" not in protocol.options:
            raise EngineError(tr("{engine} cannot play Chess960.", engine=self._name))
        try:
            async with asyncio.timeout(seconds + PATIENCE):
                yield protocol
        except TimeoutError:
            raise EngineError(tr("{engine} has stopped answering.", engine=self._name)) from None
        except chess.engine.EngineTerminatedError:
            raise EngineError(tr("{engine} has stopped running.", engine=self._name)) from None
        except chess.engine.EngineError:
            text = tr("{engine} answered with an illegal move.", engine=self._name)
            raise EngineError(text) from None


def _has_elo(protocol: _Uci) -> bool:
    return "UCI_Elo" in protocol.options and "UCI_LimitStrength" in protocol.options
