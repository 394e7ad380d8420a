"""The installed Touchmove, and the Python that it runs on."""

import json
import os
import subprocess
import sys
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import six
import Xlib
from programs import Program, furnish
from screen import NoFigureError, running

HERE = Path(__file__).resolve().parent
# A bundled Python takes no PYTHONPATH. What is added comes last, so the product's own wins.
_RUN_SCRIPT = (
    "import runpy, sys; sys.path += {!r}; del sys.argv[0]; "
    "runpy.run_path(sys.argv[0], run_name='__main__')"
)
_NOT_A_FIRST_RUN = {
    "touchmove/settings.json": '{"version": 1, "preferences": {"first_lesson_offered": true}}'
}
_CLOCK_NOTE = "Touchmove with --tournament --clock 90+30, and White's time running"
_VERSIONS = (
    "import platform, PySide6, touchmove; print(f'Touchmove {touchmove.__version__}, "
    "Python {platform.python_version()}, PySide6 {PySide6.__version__}')"
)


class Product:
    def __init__(self, program, scratch, full_qt, earlier=None):
        """`full_qt` gives a site-packages with all of Qt's modules, which a bundle lacks."""
        self.program, self._scratch, self._full_qt = program, scratch, full_qt
        self._earlier = earlier
        folder = program.resolve().parent
        self._is_bundle = (folder / "bin/touchmove").exists()
        self.python = folder / ("bin/touchmove" if self._is_bundle else "python")
        if not (program.exists() and self.python.exists()):
            raise SystemExit(f"{program} is not a Touchmove in a virtual environment or a bundle.")

    def versions(self):
        return subprocess.check_output([self.python, "-I", "-c", _VERSIONS], text=True).strip()

    def programs(self):
        plain = Program("touchmove", (self.program,), _NOT_A_FIRST_RUN, has_panels=True)
        clock = (self.program, "--tournament", "--clock", "90+30")
        return (
            plain,
            replace(
                plain, name="clock", command=clock, ticks=True, has_panels=False, note=_CLOCK_NOTE
            ),
            replace(plain, name="archive", note="Touchmove with 1,000 earlier games on disk"),
            self._bare_board(),
            *([replace(plain, name="earlier", command=(self._earlier,))] if self._earlier else []),
        )

    def _bare_board(self):
        script = HERE / "bare_board.py"
        if not self._is_bundle:
            return Program("bare", (self.python, "-I", script), fit=False)
        # The bundle's Python would compile chess afresh at every start, were it not let to cache.
        code = (
            f"import sys; sys.path.insert(0, {str(self._full_qt())!r}); "
            f"sys.dont_write_bytecode = False; exec(open({str(script)!r}).read())"
        )
        note = "the bundle's Python with PyPI's PySide6, since the bundle has no QtSvgWidgets"
        return Program("bare", (self.python, "-I", "-c", code), fit=False, note=note)

    @cached_property
    def games(self):
        folder = self._scratch / "games"
        folder.mkdir()
        subprocess.run(self._script("games.py", folder), check=True)
        return folder

    def add_earlier_games(self, home, count):
        record = (self.games / "opera.jsonl").read_bytes()
        for index in range(count):
            (home / f"touchmove/games/20200101-120000-{index:08x}.jsonl").write_bytes(record)
        os.sync()

    def act_out(self, scene, screen, home):
        furnish(home, _NOT_A_FIRST_RUN)
        environment = screen.environment(home) | {
            "QT_SCALE_FACTOR": "2" if scene == "4k-2" else "1"
        }
        command = self._script("inside.py", scene, self.games if "ply" in scene else "")
        with running(command, subprocess.PIPE, env=environment, text=True) as process:
            try:
                printed, complaint = process.communicate(timeout=600)
            except subprocess.TimeoutExpired:
                raise NoFigureError("it did not finish in ten minutes") from None
        if not printed:
            print(complaint, file=sys.stderr)
            raise NoFigureError("".join(complaint.splitlines()[-1:]) or "it ended without a word")
        return json.loads(printed)

    def _script(self, name, *arguments):
        paths = [str(p) for p in (HERE, Path(Xlib.__file__).parents[1], Path(six.__file__).parent)]
        return [self.python, "-I", "-c", _RUN_SCRIPT.format(paths), HERE / name, *arguments]
