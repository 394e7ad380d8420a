"""Start the board, or run the tests, from a checkout on a machine that has only Python.

python3 packaging/run.py [ARGS]         the board, or any other touchmove command
python3 packaging/run.py test [ARGS]    the tests; ARGS go to pytest
python3 packaging/run.py setup [DEBS]   only prepare .venv with the lint tools, and install DEBS
"""

import ctypes
import hashlib
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
# Those that open no window.
COMMANDS = ("rule", "check", "lessons", "can-mate", "exam", "watch")

# What Qt's wheel leaves to the system, and the Debian package that holds it.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11.so.6": "libx11-6",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
SCREEN_LIBRARIES = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libwayland-client.so.0": "libwayland-client0",
    "libwayland-cursor.so.0": "libwayland-cursor0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def succeeds(*command: object, quietly: bool = False) -> bool:
    """Run a step of the set-up. Standard input and output are kept for the program itself."""
    output = subprocess.DEVNULL if quietly else sys.stderr
    try:
        words = [str(word) for word in command]
        return not subprocess.call(words, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
    except OSError:
        return False


def apt(*arguments: str) -> bool:
    sudo = ["sudo"] if os.geteuid() else []
    patience = ["-o", "Acquire::Retries=3", "-o", "DPkg::Lock::Timeout=120"]
    quiet = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-o", "Dpkg::Use-Pty=0"]
    return succeeds(*sudo, *quiet, *patience, *arguments)


def apt_install(*packages: str) -> bool:
    """Install those of the packages that are absent. False where that cannot be done."""
    if not shutil.which("apt-get"):
        return False
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status} ${Package}\n", *packages]
    known = subprocess.run(query, capture_output=True, text=True, check=False).stdout.splitlines()
    absent = [package for package in packages if f"installed {package}" not in known]
    if not absent:
        return True
    say(f"Installing system packages: {' '.join(absent)}")
    # One unreachable source fails the update, yet the others may have all we need.
    apt("update")
    return apt("install", "--yes", "--no-install-recommends", *absent)


def missing_libraries(libraries: dict[str, str]) -> dict[str, str]:
    missing = {}
    for library, package in libraries.items():
        try:
            ctypes.CDLL(library)
        except OSError:
            missing[library] = package
    return missing


def install_libraries(libraries: dict[str, str]) -> bool:
    """Install the missing ones on Debian and Ubuntu, and name them elsewhere."""
    missing = missing_libraries(libraries) if sys.platform == "linux" else {}
    if not missing or apt_install(*missing.values()):
        return True
    say(f"Qt needs these system libraries, which are missing: {' '.join(missing)}")
    say(f"On Debian and Ubuntu: sudo apt-get install {' '.join(missing.values())}")
    return False


def has_a_font() -> bool:
    try:
        fontconfig = ctypes.CDLL("libfontconfig.so.1")
    except OSError:
        return False
    fontconfig.FcConfigGetFonts.restype = ctypes.POINTER(ctypes.c_int)
    # The system's set of fonts, which begins with their number.
    fonts = fontconfig.FcConfigGetFonts(None, 0)
    return bool(fonts and fonts[0])


def install_font() -> bool:
    """With no font at all, Qt draws a box for each letter."""
    if sys.platform != "linux" or has_a_font() or apt_install("fonts-dejavu-core"):
        return True
    say("This system has no fonts. Install one, such as DejaVu Sans or Noto Sans.")
    return False


def install_engine() -> None:
    """The review needs one. It is tried once, so that a refusal does not slow every start."""
    stamp = VENV / "engine-tried"
    if not stamp.exists():
        stamp.touch()
        if not (shutil.which("stockfish") or apt_install("stockfish")):
            say("To have the review judge your moves, install the chess engine Stockfish.")


def make_venv(folder: Path) -> None:
    if not succeeds(sys.executable, "-m", "ensurepip", "--version", quietly=True):
        package = "python{}.{}-venv".format(*sys.version_info)
        if not apt_install(package):
            sys.exit(f"This Python lacks ensurepip. On Debian and Ubuntu, install {package}.")
    if not succeeds(sys.executable, "-m", "venv", "--clear", folder):
        sys.exit(f"Could not make a virtual environment in {folder}.")


def install(extras: str) -> None:
    """Install the checkout into .venv, unless that was done for this pyproject.toml."""
    digest = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = VENV / f"installed-{digest[:16]}{extras}"
    if stamp.exists() and PYTHON.exists():
        return
    say(f"Installing Touchmove and what it needs into {VENV}")
    if not succeeds(PYTHON, "-m", "pip", "--version", quietly=True):
        make_venv(VENV)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    pip += ["--editable", f"{ROOT}{extras}", "babel"]
    if not succeeds(*pip):
        sys.exit(f"The installation failed; pip's message is above.\n{shlex.join(pip)}")
    stamp.touch()


def refresh_catalogues() -> None:
    stale = any(
        not (compiled := source.with_suffix(suffix)).exists()
        or compiled.stat().st_mtime < source.stat().st_mtime
        for source in ROOT.glob("resources/*/locale/*/LC_MESSAGES/*.po")
        for suffix in (".mo", ".qm")
    )
    if stale and not succeeds(PYTHON, ROOT / "packaging/compile_catalogues.py"):
        sys.exit("A translation could not be compiled; the message is above.")


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - any Python may be handed this script
        sys.exit(f"Touchmove needs Python 3.11 or later; this is {sys.version.split()[0]}.")
    task = arguments[0] if arguments else ""
    is_board = task not in ("test", "setup", *COMMANDS)
    if task in ("test", "setup"):
        if not (install_libraries(QT_LIBRARIES) and install_font()):
            return 1
    elif is_board:
        # Go on regardless: a Wayland desktop does without the X11 libraries, and the reverse.
        install_libraries(QT_LIBRARIES | SCREEN_LIBRARIES)
        install_font()
    install({"test": "[test]", "setup": "[test,lint]"}.get(task, ""))
    refresh_catalogues()
    if is_board:
        install_engine()
    if task == "setup":
        return 1 if arguments[1:] and not apt_install(*arguments[1:]) else 0
    if task == "test":
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
        if sys.platform == "win32":
            # With no screen, Qt does not look for Windows' fonts by itself.
            os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%WINDIR%\Fonts"))
        return subprocess.call([PYTHON, "-m", "pytest", "-n", "2", *arguments[1:]], cwd=ROOT)
    command = [str(PYTHON), "-P", "-m", "touchmove", *arguments]
    if sys.platform != "win32":
        os.execv(PYTHON, command)
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
