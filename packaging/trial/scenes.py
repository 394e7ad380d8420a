"""What a user does with an installed Touchmove, and what must come of it."""

import json
import os
import re
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bundle.tools import (
    ROOT,
    VERSION,
    PackagingError,
    announce,
    call,
    copy,
    expect,
    files_in,
    sha256,
    write,
)
from trial import first_move
from trial import screen as screens
from trial.earlier import RELEASE
from trial.picture import Board
from trial.screen import Screen, running, wait_for

PACKAGES = (*screens.PACKAGES, "poppler-utils")
AWKWARD_NAME = "نادي الشطرنج chess club"
CASTLING = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
LESSON = Path(__file__).with_name("lesson.touchmove")
_RELEASED = ROOT / "tests/released" / RELEASE
_ARABIC_LETTER = re.compile("[\u0621-\u064a]")

Command = Sequence[object]


@dataclass(frozen=True)
class Desk:
    """A user's computer. The folders are given as they are seen from outside it."""

    name: str
    screen: Screen
    data: Path
    documents: Path
    # The name that the program knows such a file by.
    path_inside: Callable[[Path], str]

    def kept_files(self) -> dict[Path, str]:
        return {path: sha256(path) for path in files_in(self.data) + files_in(self.documents)}

    def give_to_the_user(self, *paths: Path) -> None:
        """Those in the user's home, since what this script writes there belongs to root."""
        owner = self.documents.stat()
        for path in paths:
            if path.is_relative_to(self.documents.parent):
                os.chown(path, owner.st_uid, owner.st_gid)

    def expect_no_errors(self) -> None:
        if (log := self.data / "errors.log").exists():
            raise PackagingError(f"The program logged an error:\n{log.read_text('utf-8')}")


def use_the_commands(desk: Desk, touchmove: Command) -> None:
    expect(VERSION in call(*touchmove, "--version"), "The program has another version.")
    rook_first = ["rule", "--json", "--fen", CASTLING, "h1", "e1-g1"]
    answer = json.loads(call(*touchmove, *rook_first))
    articles = [ruling["article"] for ruling in answer["rulings"]]
    expect("4.4.2" in articles and "e1g1" not in answer["allowed"], f"Rook first gives {answer}.")
    for folder in ROOT.glob("resources/*/locale/*/LC_MESSAGES"):
        language = folder.parent.name
        ruling = json.loads(call(*touchmove, *rook_first, "--lang", language))["rulings"][-1]
        expect(not ruling["text"].isascii(), f"The ruling is not translated into {language}.")
    lessons = call(*touchmove, "lessons", "--json").splitlines()
    expect(lessons and all(json.loads(line)["title"] for line in lessons), "It has no lessons.")
    desk.expect_no_errors()
    announce(f"{desk.name}: the commands answer, and list {len(lessons)} lessons")


def castle(desk: Desk, launch: Command, picture: str) -> None:
    """White castles king first; Black touches the rook first. `launch` must set up CASTLING."""
    screen = desk.screen
    earlier = set(desk.data.glob("games/*.jsonl"))

    def recorded(act: str) -> dict[str, Any] | None:
        records = set(desk.data.glob("games/*.jsonl")) - earlier
        rows = (row for path in records for row in first_move.rows_of(path))
        return next((row for row in rows if row.get("act") == act), None)

    def drag(act: str, *squares: str) -> dict[str, Any]:
        board = _steady_board(screen)
        screen.drag(*map(board.centre, squares))
        # The pointer is black, and would be taken for a piece.
        screen.point_at(board.centre("d4"))
        return wait_for(f"the act {act} in the game's record", lambda: recorded(act))

    with _session(desk, launch, picture):
        drag("e1-g1", "e1", "f2", "g1")
        drag("h1-f1", "h1", "g2", "f1")
        # The rook on f1 bars Black's kingside, so Black tries the other.
        drag("a8", "a8", "a6", "a8")
        refusal = drag("e8-c8", "e8", "d7", "c8")
        expect(refusal["ply"] == 1, f"White's castling was not played: {refusal}")
        reasons = [ruling["reason"] for ruling in refusal["rulings"]]
        expect("breach" in reasons, f"Rook first was not refused: {refusal}")
        _see_white_castled(screen)
    announce(f"{desk.name}: castled king first, and was refused rook first ({picture}.png)")


def fill_the_folder(desk: Desk) -> None:
    """Add the games, lessons, seminar and players that a user of the earlier release left."""
    for name in "games", "lessons", "seminars", "players.json":
        copy(_RELEASED / name, desk.data / name)
    desk.give_to_the_user(*desk.data.rglob("*"))


def come_back(desk: Desk, launch: Command, picture: str) -> None:
    """After `castle` in the earlier release: its game is on the board, and nothing is altered."""
    before = desk.kept_files()
    with _session(desk, launch, picture):
        _see_white_castled(desk.screen)
        # Each of the other places reads its part of the folder. Lessons shows a smaller board.
        board = _steady_board(desk.screen)
        for place in "2345":
            desk.screen.press(f"ctrl+{place}")
            wait_for(f"place {place}", lambda: desk.screen.picture().board() != board)
            desk.screen.press("ctrl+1")
            _see_white_castled(desk.screen)
    after = desk.kept_files()
    # The settings hold the window's size, which is saved at every end.
    altered = {path.name for path in before if after.get(path) != before[path]} - {"settings.json"}
    expect(not altered, f"These files of the earlier release are altered or gone: {altered}")
    expect(not any(desk.data.glob("*.set-aside-*")), "A file of the earlier release is set aside.")
    announce(f"{desk.name}: installed over {RELEASE}, whose {len(before)} files are whole")


def read_the_old_games(desk: Desk, touchmove: Command) -> None:
    games = first_move.rows_of(_RELEASED / "games.expected.jsonl")
    hands = [{"from": desk.path_inside(desk.data / "games" / g["file"]), "hand": []} for g in games]
    batch = write(desk.documents / "batch.jsonl", "\n".join(map(json.dumps, hands)))
    answers = call(*touchmove, "rule", "--batch", desk.path_inside(batch)).splitlines()
    for game, answer in zip(games, map(json.loads, answers), strict=True):
        is_same = all(answer.get(key) == game[key] for key in ("fen", "result"))
        expect(is_same, f"{game['file']} reads as {answer}.")
    announce(f"{desk.name}: {len(games)} games of {RELEASE} stand as they were left")


def play_the_engine(desk: Desk, launch: Command, picture: str) -> None:
    record = first_move.leave_puzzle(desk.data)
    desk.give_to_the_user(*record.parent.iterdir(), *record.parents)
    with _session(desk, launch, picture):
        move = wait_for("the computer's move", lambda: first_move.first_move(record))
        expect(move == first_move.KEY_MOVE, f"The engine missed the mate, and played {move}.")
    announce(f"{desk.name}: the shipped engine found a mate in two ({picture}.png)")


def export_a_lesson(desk: Desk, touchmove: Command, picture: str) -> None:
    screen = desk.screen
    lesson = copy(LESSON, desk.documents / f"{AWKWARD_NAME}.touchmove")
    handout = desk.documents / "handout.pdf"
    handout.unlink(missing_ok=True)
    with _session(desk, [*touchmove, desk.path_inside(lesson), "--lang", "ar"], picture):
        _steady_board(screen)
        window = wait_for("a window with the focus", screen.active_window)
        screen.press("ctrl+e")
        wait_for("the file dialog", lambda: screen.active_window() not in (window, None))
        screen.press("ctrl+a")
        screen.type(desk.path_inside(handout))
        screen.press("Return")
        wait_for("the PDF", lambda: handout.exists() and b"%%EOF" in handout.read_bytes()[-32:])
        # Wine does not hand the focus back when a dialog closes.
        wait_for("the lesson's window", lambda: screen.activate(window))
    expect(_ARABIC_LETTER.search(call("pdftotext", handout, "-")), "The PDF has no Arabic text.")
    call(
        "pdftoppm", "-png", "-r", 70, "-singlefile", handout, screens.SCREENSHOTS / f"{picture}-pdf"
    )
    announce(f"{desk.name}: opened a lesson in Arabic, and exported its handout")


@contextmanager
def without(file: Path) -> Iterator[None]:
    """Take a file of the program away for a while, as a virus scanner might."""
    hidden = file.rename(file.with_name(f"{file.name}.hidden"))
    try:
        yield
    finally:
        hidden.rename(file)


@contextmanager
def _session(desk: Desk, launch: Command, picture: str) -> Iterator[None]:
    """Start the program; after the block, photograph it and close its window."""
    screen = desk.screen
    with running(launch) as program:
        try:
            yield
            _steady_board(screen)
        finally:
            screen.photograph(picture)
            desk.expect_no_errors()
        screen.press("ctrl+q")
        wait_for("the program to end", lambda: program.poll() is not None)
        wait_for("its window to go", lambda: not screen.picture().board())
        expect(program.returncode == 0, f"The program ended with {program.returncode}.")
    desk.expect_no_errors()


def _see_white_castled(screen: Screen) -> None:
    board = _steady_board(screen)
    squares = [file + rank for file in "abcdefgh" for rank in "18"]

    def back_ranks() -> set[str]:
        shown = screen.picture()
        return {square for square in squares if shown.has_piece(board, square)}

    standing = {"a1", "f1", "g1", "a8", "e8", "h8"}
    wait_for("White castled and Black's king at home", lambda: back_ranks() == standing)


def _steady_board(screen: Screen) -> Board:
    """The board, once its window has the focus and it has stopped moving."""

    def steady() -> Board | None:
        if not (screen.active_window() and (board := screen.picture().board())):
            return None
        # Longer than a double click, and than the moment in which a click only focuses a window.
        time.sleep(0.6)
        return board if screen.picture().board() == board else None

    return wait_for("a chessboard on the screen", steady)
