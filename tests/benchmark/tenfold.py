"""Time keys and clicks in the real window, with a folder of ten times the usual size."""

import json
import multiprocessing
import os
import random
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from itertools import pairwise
from pathlib import Path

import chess
from PySide6.QtCore import QAbstractEventDispatcher, QEvent, QEventLoop, Qt, qInstallMessageHandler
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from touchmove import cli
from touchmove.storage import data_folder

STEPS, LESSONS, PLAYERS, GAMES = 200, 300, 120, 1000
ROUNDS, LIMIT_MS = 4, 100
LEFT, Key = Qt.MouseButton.LeftButton, Qt.Key
PLAIN, CTRL = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ControlModifier


def write_lessons(folder, moves):
    """The long one has incidents of ten steps from one position, and room for one step more."""
    from touchmove_resources import ROOT

    shipped = [path.read_text("utf-8") for path in sorted((ROOT / "lessons").glob("*.toml"))]
    for number in range(1, LESSONS):
        text = f'identity = "{number:016x}"\n{shipped[number % len(shipped)]}'
        (folder / f"{number}.touchmove").write_text(text, "utf-8")
    steps = []
    for game in moves:
        drags = [f'acts = "{move.uci()[:2]}-{move.uci()[2:]} clock"' for move in game[:6]]
        touch = f'acts = "{chess.square_name(game[6].from_square)}"'
        remark = 'caption = "What should the arbiter do now, and which article says so?"'
        steps += [f"restart = true\n{remark}", *drags, remark, touch, remark]
    text = "\n\n[[step]]\n".join(['version = 3\ntitle = "Zebra"', *steps[: STEPS - 1]])
    (folder / "long.touchmove").write_text(text, "utf-8")


def write_players(path):
    """Classes of thirty, after twenty days of drills and eight games each."""
    from touchmove.wording.review import Habit

    habits, chance = list(Habit), random.Random(1)
    score, players = {"right": 2, "asked": 3}, {}
    for number in range(PLAYERS):
        answers = [
            score | {"day": f"2025-11-{day:02}", "subject": habit, "article": "4.3"}
            for day in range(1, 21)
            for habit in chance.sample(habits, 5)
        ]
        game = {"day": "2025-11-02", "habits": dict.fromkeys(habits[:5], score)}
        player = {"name": f"Child {number}", "group": f"Class {number // 30}", "answers": answers}
        games = {f"{number}-{each}": game for each in range(8)}
        players[f"{number:08x}"] = player | {"games": games, "units": {}, "missed": {}}
    path.write_text(json.dumps({"version": 2, "last": "00000000", "players": players}))


def furnish(home):
    from games import record_of
    from hall import made_up

    scores = [" ".join(made_up(seed)) for seed in range(STEPS // 10)]
    moves = []
    for score in scores:
        board = chess.Board()
        moves.append([board.push_san(word) for word in score.split() if word[0].isalpha()])
    for name in "lessons", "games":
        (home / name).mkdir()
    write_lessons(home / "lessons", moves)
    write_players(home / "players.json")
    record = record_of(chess.Board(), moves[0])
    with (home / "open.pgn").open("w", encoding="utf-8") as file:
        for number in range(GAMES):
            (home / f"games/20200101-120000-{number:08x}.jsonl").write_bytes(record)
            tags = f'[Event "Open"]\n[White "Player {number}"]\n[Black "Lê Văn"]\n[Result "*"]'
            file.write(f"{tags}\n\n{scores[number % len(scores)]} *\n\n")


class User:
    def __init__(self, window):
        self.window, self.shell = window, window.shell
        # For each use: the longest wait for an answer, and the time until the window is idle.
        self.samples = defaultdict(list)

    def timed(self, name, event, *arguments):
        """A long list is filled in slices, between which the window answers."""
        times, is_busy = [time.perf_counter()], True
        event(*arguments)
        while is_busy:
            is_busy = QAbstractEventDispatcher.instance().processEvents(QEventLoop.AllEvents)
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            times.append(time.perf_counter())
        wait = max(after - before for before, after in pairwise(times))
        self.samples[name].append((1000 * wait, 1000 * (times[-1] - times[0])))

    def click(self, name, button):
        assert button.isVisible() and button.isEnabled(), name
        self.timed(name, QTest.mouseClick, button, LEFT)

    def button(self, text):
        buttons = self.shell.current_page.findChildren(QAbstractButton)
        return next(each for each in buttons if each.text() == text)

    def pick(self, name, text):
        """From the menu that is open."""
        menu = QApplication.activePopupWidget()
        menu.setActiveAction(next(each for each in menu.actions() if text in each.text()))
        self.key(name, Key.Key_Return)

    def key(self, name, key, held=PLAIN):
        focus = QApplication.activePopupWidget() or QApplication.focusWidget()
        self.timed(name, QTest.keyClick, focus, key, held)

    def type(self, name, field, text):
        field.setFocus()
        for letter in text:
            self.key(name, letter)

    def choose(self, name, view, row):
        view.scrollTo(index := view.model().index(row, 0))
        at = view.visualRect(index).center()
        self.timed(name, QTest.mouseClick, view.viewport(), LEFT, PLAIN, at)

    def drag(self, name, view, move):
        start, end = (view.point_of(chess.parse_square(each)) for each in (move[:2], move[2:]))
        self.timed(f"{name}, press", QTest.mousePress, view.viewport(), LEFT, PLAIN, start)
        self.timed(f"{name}, release", QTest.mouseRelease, view.viewport(), LEFT, PLAIN, end)

    def visit(self, place):
        self.click(f"{place.title()}: visit", self.shell.rail.buttons[place])
        return self.shell.place


def play(user):
    user.visit("play")
    user.key("Play: New game", Key.Key_N, CTRL)
    dialog = QApplication.activeModalWidget()
    user.click("Play: list the players", dialog.player)
    user.pick("Play: choose a player", "Child 12")
    user.click("Play: Start", dialog.go)
    user.window.activateWindow()
    user.drag("Play: a move", user.shell.view, "e2e4")


def train(user):
    user.click("Train: the coach's table", user.visit("train").coach)
    coach = user.shell.current_page
    coach.classes.setFocus()
    user.key("Train: one class", Key.Key_Down)
    user.key("Train: all players", Key.Key_Up)
    user.choose("Train: select a child", coach.table, 3)
    user.click("Train: the menu of drills", coach.project)
    user.pick("Train: a class drill", "May this side castle?")
    page = user.shell.current_page
    for _ in range(2):
        while not page.verdict:
            group = [each for each in page.panel.groups.values() if each.isVisible()][-1]
            user.click("Train: a class answer", next(iter(group.buttons.values())))
            if not page.verdict and page.main.isEnabled():
                user.click("Train: a class answer", page.main)
        user.click("Train: next question", page.main)
    user.key("Train: leave the projector", Key.Key_Escape)
    user.key("Train: back to the table", Key.Key_Escape)
    user.click("Train: home", user.shell.rail.buttons["train"])


def lessons(user):
    browser = user.visit("lessons").browser
    user.type("Lessons: search", browser.search, "z")
    user.type("Lessons: search on", browser.search, "ebra")
    user.click("Lessons: Edit", browser.edit)
    page = user.shell.current_page
    user.choose("Lessons: choose a step", page.steps, 3)
    user.type("Lessons: a key in a caption", page.caption, "so")
    user.drag("Lessons: an early act", page.board.view, "a1a1")
    assert len(page.draft.lesson.steps) == STEPS
    user.click("Lessons: Undo", page.undo)
    user.click("Lessons: Done", user.button("Done"))
    user.click("Lessons: Present", browser.present)
    user.key("Lessons: next slide", Key.Key_Right)
    user.key("Lessons: last slide", Key.Key_End)
    user.key("Lessons: close the slides", Key.Key_Escape)
    user.click("Lessons: add to the seminar", browser.add)
    user.click("Lessons: present the seminar", browser.seminar.present)
    user.key("Lessons: close the slides", Key.Key_Escape)
    user.click("Lessons: remove from the seminar", browser.seminar.remove)
    browser.search.setFocus()
    browser.search.selectAll()
    user.key("Lessons: clear the search", Key.Key_Backspace)


def arbiter(user):
    user.click("Arbiter: reports", user.visit("arbiter").tiles["reports"])
    user.click("Arbiter: home", user.shell.rail.buttons["arbiter"])


def earlier_games(user):
    home = user.visit("games").lists
    if home.tabs.value == "file":
        user.click("Earlier games: their tab", home.tabs.buttons["earlier"])
    read_a_game(user, "Earlier games", home)
    delete_the_game(user, "Earlier games", home)


def file_of_games(user):
    home = user.shell.place.lists
    user.timed("File: open it", user.window.open_path, data_folder() / "open.pgn")
    read_a_game(user, "File", home)
    user.click("File: next game", user.shell.current_page.neighbours[1])
    page = user.shell.current_page
    user.key("File: the first move", Key.Key_Home)
    new = next(move for move in page.board.legal_moves if not page.draft.node.has_variation(move))
    user.drag("File: try a move", page.view, new.uci())
    user.click("File: Save", page.save_button)
    # A large file is written on another thread.
    time.sleep(0.3)
    user.timed("File: the end of the save", lambda: None)
    delete_the_game(user, "File", home)


def read_a_game(user, name, home):
    user.type(f"{name}: search", home.games.search, "9")
    user.key(f"{name}: clear the search", Key.Key_Backspace)
    user.choose(f"{name}: open a game", home.games.table, 5)
    user.key(f"{name}: the last move", Key.Key_End)
    user.click(f"{name}: check report", user.shell.current_page.tabs.buttons["report"])


def delete_the_game(user, name, home):
    user.click(f"{name}: More", user.button("More ▾"))
    user.pick(f"{name}: delete", "Delete this game")
    user.click(f"{name}: Undo", home.undo)


def in_place_of_the_event_loop(*_):
    """The program starts as it always does, and then finds this where its loop would be."""
    sys.excepthook = lambda *error: (sys.__excepthook__(*error), os._exit(2))
    qInstallMessageHandler(lambda *_: None)  # Offscreen, each dialog and menu brings a warning.
    window = next(each for each in QApplication.topLevelWidgets() if hasattr(each, "shell"))
    window.resize(1366, 768)
    QTest.qWait(500)
    user = User(window)
    random.seed(1)
    for _ in range(ROUNDS):
        for place in train, lessons, arbiter, earlier_games, file_of_games, play:
            place(user)
    window.close()
    print(f"{'Milliseconds':<38}{'First':>6}{'Later':>7}{'Until idle':>12}")
    rows = [
        (first[0], *map(statistics.median, zip(*later, strict=True)), name)
        for name, (first, *later) in user.samples.items()
    ]
    for first, later, idle, name in sorted(rows, key=lambda row: -max(row[:2])):
        print(f"{name:<38}{first:6.0f}{later:7.0f}{idle:12.0f}")
    return any(max(row[:2]) >= LIMIT_MS for row in rows)


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(TOUCHMOVE_HOME=home, LANGUAGE="en")
        # In another process, so that a first use pays for its imports.
        maker = multiprocessing.Process(target=furnish, args=[Path(home)])
        maker.start()
        maker.join()
        QApplication.exec = in_place_of_the_event_loop
        sys.exit(maker.exitcode or cli.main([]))
