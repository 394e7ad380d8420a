"""Count how many of a random sample of cosmic-ray's mutants of laws/ and record/ the tests miss.

    pip install cosmic-ray coverage
    python tests/mutation/run.py --seed 1 --mutants 500

It prints a line for each mutant, and then the totals. It needs `fork`, and changes no source file.
A mutant meets only tests that reach its line and open no window, the cheapest first, until they
have had `--seconds` of CPU. So the whole suite can only kill more.
"""

import argparse
import ast
import gc
import importlib
import multiprocessing
import os
import pickle
import random
import resource
import signal
import sys
import tempfile
import time
from collections import Counter, defaultdict
from importlib.machinery import SourceFileLoader
from pathlib import Path

import coverage
import pytest
from cosmic_ray import plugins
from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.mutating import mutate_code

ROOT = Path(__file__).resolve().parents[2]
PACKAGES = [ROOT / "gui/touchmove/laws", ROOT / "gui/touchmove/record"]
TESTS = ["laws", "record", "released", "wording", "commands", "play", "floor", "lessons"]
# These wait for an engine or another process, or play hundreds of games.
LEFT_OUT = ["test_engine.py", "test_review.py", "test_one_reader", "real_games", "properties.py"]
LIBRARIES = ["chess.pgn", "chess.engine", "hypothesis.strategies", "msgspec", "PySide6.QtWidgets"]
# What it costs to collect one more file, in seconds.
COLLECTING = 0.1


def mutants():
    """Each as its file, line, operator and occurrence. None is in a type annotation."""
    kinds = map(plugins.get_operator, sorted(plugins.operator_names()))
    operators = [kind() for kind in kinds if not kind.arguments()]
    for path in sorted(path for package in PACKAGES for path in package.rglob("*.py")):
        source = path.read_text(encoding="utf-8")
        nodes, spans = list(ast_nodes(get_ast(source))), list(annotations(source))
        for operator in operators:
            starts = (start for node in nodes for start, _ in operator.mutation_positions(node))
            for occurrence, start in enumerate(starts):
                if not any(first <= start < last for first, last in spans):
                    yield path, start[0], operator, occurrence


def annotations(source):
    for node in ast.walk(ast.parse(source)):
        if found := getattr(node, "annotation", None) or getattr(node, "returns", None):
            yield (found.lineno, found.col_offset), (found.end_lineno, found.end_col_offset)


def run_tests(files, plugin):
    """Whether they pass."""
    with tempfile.TemporaryDirectory() as folder:
        options = ["-x", "--tb=no", "--assert=plain", "--disable-plugin-autoload"]
        options += ["-p", "no:cacheprovider", "-o", "tmp_path_retention_policy=failed"]
        options += ["-W", "ignore::pytest.PytestConfigWarning", f"--basetemp={folder}/tests"]
        return pytest.main([*options, *files], [plugin]) == pytest.ExitCode.OK


class Survey:
    """Notes what each test costs, and under which name the lines that it reaches are kept."""

    def __init__(self):
        self.coverage = coverage.Coverage(None, include=[f"{each}/*" for each in PACKAGES])
        self.costs = {}

    def pytest_collection_modifyitems(self, items):
        items[:] = [
            item
            for item in items
            if "qtbot" not in item.fixturenames and not any(n in item.nodeid for n in LEFT_OUT)
        ]

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item):
        # A cache would hide the lines behind it from every test but the first.
        for name, module in list(sys.modules.items()):
            if name.startswith("touchmove.laws"):
                for cached in (
                    each for each in vars(module).values() if hasattr(each, "cache_clear")
                ):
                    cached.cache_clear()
        self.test = item.nodeid
        self.coverage.switch_context(self.test)
        began = time.process_time()
        yield
        self.costs[item.nodeid] = time.process_time() - began
        return True

    @pytest.hookimpl(wrapper=True)
    def pytest_fixture_setup(self, request):
        """What a module's fixture reaches is noted under the file, since all its tests share it."""
        if request.scope != "module":
            return (yield)
        self.coverage.switch_context(request.node.nodeid)
        value = yield
        self.coverage.switch_context(self.test)
        return value


def survey(to):
    """Saves the tests that reach each line, and their costs. What is imported is reached by all."""
    noted = Survey()
    with noted.coverage.collect():
        passed = run_tests([f"tests/{name}" for name in TESTS], noted)
    data = noted.coverage.get_data()
    reached = {Path(file): dict(data.contexts_by_lineno(file)) for file in data.measured_files()}
    to.write_bytes(pickle.dumps((reached, noted.costs)))
    return passed


def batches(tests, costs, seconds):
    """Tests by file, within the time. First comes the file with the most tests for its cost."""
    by_file = defaultdict(list)
    for test in sorted(tests, key=costs.get):
        if (seconds := seconds - costs[test]) > 0:
            by_file[test.partition("::")[0]].append(test)
    return sorted(
        by_file.items(), key=lambda b: (COLLECTING + sum(map(costs.get, b[1]))) / len(b[1])
    )


class Only:
    def __init__(self, tests):
        self.tests = tests

    def pytest_collection_modifyitems(self, items):
        by_name = {item.nodeid: item for item in items}
        items[:] = [by_name[test] for test in self.tests if test in by_name]


def passes(path, source, chosen, seconds):
    """With this source imported in place of that file's."""
    resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds + 1))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_DATA, (2 << 30, 2 << 30))
    # For a mutant that waits for ever, and so uses no CPU.
    signal.alarm(20 * seconds)
    get_code = SourceFileLoader.get_code
    SourceFileLoader.get_code = lambda loader, name: (
        compile(source, path, "exec") if loader.path == str(path) else get_code(loader, name)
    )
    return all(run_tests([file], Only(tests)) for file, tests in chosen)


def forked(function, *arguments):
    """The exit code of a silent child: 0 if the function returns true."""

    def child():
        sys.stdout = sys.stderr = Path(os.devnull).open("w")  # noqa: SIM115
        os._exit(0 if function(*arguments) else 1)

    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    process.join()
    return process.exitcode


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--mutants", type=int, default=500)
    parser.add_argument("--seconds", type=int, default=14, help="as measured under coverage")
    options = parser.parse_args()
    os.chdir(ROOT)
    sys.path[:0] = [str(ROOT / "gui"), str(ROOT / "resources")]
    population = list(mutants())
    sample = random.Random(options.seed).sample(population, options.mutants)
    for library in LIBRARIES:
        importlib.import_module(library)
    gc.freeze()

    with tempfile.TemporaryDirectory() as folder:
        if forked(survey, saved := Path(folder, "survey")):
            sys.exit("The tests fail with no mutant.")
        reached, costs = pickle.loads(saved.read_bytes())
    gc.freeze()
    limit, path = options.seconds + 10, sample[0][0]
    if forked(passes, path, path.read_text("utf-8"), batches(costs, costs, options.seconds), limit):
        sys.exit("The tests fail with no mutant.")

    totals = Counter()
    for path, line, operator, occurrence in sample:
        source = path.read_text(encoding="utf-8")
        mutated = mutate_code(source, operator, occurrence)
        # A line in the middle of a statement may have no code of its own.
        names = set(reached[path][max(each for each in reached[path] if each <= line)])
        tests = [test for test in costs if names & {"", test, test.partition("::")[0]}]
        chosen = batches(tests, costs, options.seconds)
        code = forked(passes, path, mutated, chosen, limit)
        verdict = "survived" if code == 0 else "killed" if code > 0 else "timed out"
        name = path.relative_to(ROOT / "gui/touchmove")
        totals[str(name.parent), verdict] += 1
        changed = zip(source.splitlines(), mutated.splitlines(), strict=False)
        new = next((new.strip() for old, new in changed if old != new), "")
        print(
            f"{verdict}\t{name}:{line}\t{type(operator).__name__} {occurrence}\t{new}", flush=True
        )
    for (package, verdict), count in sorted(totals.items()):
        print(package, verdict, count)
    print(f"{len(sample)} of {len(population)} mutants, in {sum(os.times()[:4]):.0f} s of CPU")


if __name__ == "__main__":
    main()
