"""The order of the measurements. Rounds are interleaved, so that noise falls on all alike."""

import os
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

from outside import Subject
from programs import PEERS
from screen import NoFigureError, private_screen

# A start is quick and varies much, so the programs whose starts are judged get more of them.
EXTRA_STARTS = 4
_OWN_FIGURES = {"clock": {"idle"}, "archive": {"launch"}}


class Run:
    def __init__(self, product, scratch, rounds):
        self.product, self.scratch, self.rounds = product, scratch, rounds
        self.subjects, self.scenes, self.causes = {}, {}, {}
        self.loads = [os.getloadavg()[0]]

    def from_outside(self, names, figures, photographs):
        wanted = {
            program.name: (program, its_figures)
            for program in (*self.product.programs(), *PEERS)
            if program.name in names
            and (its_figures := figures & _OWN_FIGURES.get(program.name, figures))
        }
        if not wanted:
            return
        with private_screen("1920x1440") as screen:
            for name, (program, _) in wanted.items():
                subject = self.subjects[name] = Subject(program, screen, self.scratch)
                with self._step(f"Preparing {name}", subject.causes, "start"):
                    subject.prepare(photographs)
                    if name == "archive":
                        self.product.add_earlier_games(subject.home, 1000)
            judged = [
                name for name in ("touchmove", "earlier", "archive", "bare") if name in wanted
            ]
            starts = [(name, its_figures) for name, (_, its_figures) in wanted.items()]
            starts += [(name, set()) for name in judged if "launch" in figures] * EXTRA_STARTS
            for index in range(self.rounds):
                for name, its_figures in starts[:: -1 if index % 2 else 1]:
                    subject = self.subjects[name]
                    if subject.board:
                        title = f"Round {index + 1}: {name}" if its_figures else ""
                        with self._step(title, subject.causes, "start"):
                            subject.measure(its_figures, None if index else photographs)

    def from_inside(self, names):
        sizes = {name: "3840x2160" if name.startswith("4k") else "1920x1080" for name in names}
        with ExitStack() as stack:
            screens = {
                size: stack.enter_context(private_screen(size)) for size in set(sizes.values())
            }
            for index in range(self.rounds):
                for name in names:
                    if name in self.causes or (index and name == "games"):
                        continue
                    home = Path(tempfile.mkdtemp(dir=self.scratch))
                    with self._step(f"Round {index + 1}: {name}", self.causes, name):
                        taken = self.product.act_out(name, screens[sizes[name]], home)
                        for key, samples in taken.items():
                            self.scenes.setdefault(name, {}).setdefault(key, []).extend(samples)

    @contextmanager
    def _step(self, title, causes, key):
        if title:
            print(title, file=sys.stderr)
        try:
            yield
        except NoFigureError as error:
            causes[key] = str(error)
        self.loads.append(os.getloadavg()[0])
