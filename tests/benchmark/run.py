"""Measure Touchmove's speed beside a bare Qt board and four peers, and print Markdown (Linux).

--only takes any of these words, with spaces or commas between them:
  programs   touchmove bare clock archive xboard chessx scid pychess, or peers for the last four
  figures    launch drag idle (which includes memory), or outside for all three
  scenes     default 4k 4k-2 engine ply-20 ply-2000 games places, or inside for all
Programs alone get every figure. Figures alone are taken of Touchmove and the bare board.
"""

import argparse
import os
import signal
import sys
import tempfile
import time
from pathlib import Path

import install
import report

OURS = ("touchmove", "bare", "clock", "archive")
PEERS = ("xboard", "chessx", "scid", "pychess")
FIGURES = ("launch", "drag", "idle")
SCENES = (*report.SCENES, "games", "places")
GROUPS = {
    "peers": PEERS,
    "outside": (*OURS, *PEERS, *FIGURES),
    "inside": SCENES,
    "plies": ("ply-20", "ply-2000"),
}


def parse_arguments():
    caches = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("--only", nargs="+", default=["outside", "inside"], metavar="WORD", help="see above")
    add("--rounds", type=int, default=2, metavar="N", help="how often to measure each (2)")
    add("--program", type=Path, metavar="PATH", help="an installed touchmove, not this checkout")
    add("--beside", type=Path, metavar="PATH", help="an earlier release, to compare launches")
    add("--screenshots", type=Path, metavar="FOLDER", help="keep pictures of each program")
    cache = caches / "touchmove-benchmark"
    add("--cache", type=Path, default=cache, metavar="FOLDER", help=f"where to install ({cache})")
    given = parser.parse_args()
    words = " ".join(given.only).replace(",", " ").split()
    given.only = {each for word in words for each in GROUPS.get(word, [word])}
    if unknown := given.only - {*OURS, *PEERS, *FIGURES, *SCENES}:
        parser.error(f"--only does not know {', '.join(sorted(unknown))}")
    if given.rounds < 1:
        parser.error("--rounds must be at least 1")
    return given


def main():
    given = parse_arguments()
    # A plain kill must end the screens and programs too.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    install.require({"Xvfb": "xvfb", "openbox": "openbox"})
    if given.screenshots:
        install.require({"import": "imagemagick"})
        given.screenshots.mkdir(parents=True, exist_ok=True)
    cache, loads, start = given.cache.resolve(), [os.getloadavg()[0]], time.monotonic()
    install.provide_xlib(cache)

    sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "packaging"))
    from product import Product
    from sections import Run

    def full_qt():
        return next(install.install_checkout(cache).parents[1].glob("lib/*/site-packages"))

    program = given.program.absolute() if given.program else install.install_checkout(cache)
    programs, figures = given.only & {*OURS, *PEERS}, given.only & {*FIGURES}
    # Not in /tmp, which may be held in memory: saving a game must meet a real disk.
    cache.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="run-", dir=cache) as scratch:
        product = Product(program, Path(scratch), full_qt, given.beside)
        run = Run(product, Path(scratch), given.rounds)
        try:
            if programs or figures:
                names = {*(programs or OURS), "earlier"}
                run.from_outside(names, figures or {*FIGURES}, given.screenshots)
            run.from_inside([scene for scene in SCENES if scene in given.only])
        except KeyboardInterrupt:
            run.causes["The run"] = "it was interrupted, so these are the figures so far"
    report.machine(product.versions(), loads + run.loads, given.rounds, time.monotonic() - start)
    report.comparison(run.subjects)
    report.gestures(run.scenes, run.causes)
    report.targets(run.subjects, run.scenes, run.causes)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
