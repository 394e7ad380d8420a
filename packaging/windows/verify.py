"""Install the Windows package under Wine, use it, install it again, and uninstall it."""

import re
import time
from pathlib import Path

from bundle.tools import BUILD, VERSION, announce, call, expect, expect_built, need, write
from trial import scenes
from trial.contents import expect_everything, import_script
from trial.earlier import earlier_package
from trial.scenes import AWKWARD_NAME, CASTLING, Desk
from trial.screen import private_screen, running, wait_for
from windows import wine as wines
from windows.build import INSTALLER
from windows.wine import Wine, fresh_wine

PACKAGES = (*wines.PACKAGES, *scenes.PACKAGES)
_SHORTCUT = "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Touchmove.lnk"
_REGISTERED = (
    r"\CurrentVersion\Uninstall\Touchmove]",
    f'"DisplayVersion"="{VERSION}"',
    r"\Classes\.pgn\OpenWithProgids]",
    r"\Classes\.touchmove\OpenWithProgids]",
    r"\Classes\.touchpack\OpenWithProgids]",
)


def verify() -> None:
    expect_built(INSTALLER)
    need(*PACKAGES)
    earlier = earlier_package("windows", "*.exe")
    with private_screen() as screen, fresh_wine(BUILD / "windows-trial", screen.display) as wine:
        data = wine.profile / "AppData/Roaming/Touchmove"
        desk = Desk("Windows", screen, data, wine.profile / "Documents", wine.inside)
        usual = wine.profile / "AppData/Local/Programs/Touchmove"
        start_menu = wine.command("start", "/wait", wine.inside(wine.profile / _SHORTCUT))
        command = wine.command("cmd", "/c", "touchmove")
        position = write(desk.documents / f"{AWKWARD_NAME}.fen", CASTLING)
        wine.call(earlier or INSTALLER, "/S")
        wine.lend_libraries(usual / "runtime/site/PySide6")
        if earlier:
            scenes.castle(desk, _open_with(wine, "Touchmove.Position", position), "windows-earlier")
            scenes.fill_the_folder(desk)
            _install_again(wine, desk, usual)
            scenes.come_back(desk, start_menu, "windows-upgraded")
            scenes.read_the_old_games(desk, command)
        _check_installation(wine, usual)
        scenes.use_the_commands(desk, command)
        scenes.play_the_engine(desk, start_menu, "windows-engine")
        scenes.castle(desk, _open_with(wine, "Touchmove.Position", position), "windows-castling")

        # A folder that the user chose, and that holds files of theirs.
        chosen = wine.drive / AWKWARD_NAME
        theirs = {write(chosen / name, "Mine") for name in ("notes.txt", "runtime/site/notes.txt")}
        _install_again(wine, desk, chosen)
        expect(not usual.exists(), "The earlier copy was not removed.")
        touchmove = wine.command(wine.inside(chosen / "Touchmove.exe"))
        scenes.export_a_lesson(desk, touchmove, "windows-lesson")
        _install_again(wine, desk, chosen)
        for library in ("site/PySide6/Qt6Widgets.dll", "python312.dll"):
            with scenes.without(chosen / "runtime" / library):
                _expect_failure(desk, touchmove)
        announce("Windows: a failure at start-up is shown in a box and logged")
        _uninstall(wine, desk, chosen, theirs)


def _open_with(wine: Wine, file_type: str, file: Path) -> list[object]:
    """The command that a double click would run. Wine itself overlooks one user's file types."""
    entry = wine.call("reg", "query", rf"HKCU\Software\Classes\{file_type}\shell\open\command")
    words = re.findall('"([^"]*)"', entry)
    return wine.command(*(word.replace("%1", wine.inside(file)) for word in words))


def _check_installation(wine: Wine, program: Path) -> None:
    expect_everything(program / "runtime/site", program / "source")
    expect("(Windows GUI)" in call("objdump", "-p", program / "Touchmove.exe"), "It has a console.")
    expect(b'level="asInvoker"' in INSTALLER.read_bytes(), "It asks for an administrator.")
    registry = wine.registry()
    for entry in _REGISTERED:
        expect(entry in registry, f"The registry lacks {entry}.")
    script = write(wine.drive / "imports.py", wines.STAND_IN + import_script())
    wine.call(program / "runtime/pythonw.exe", "-I", "-B", wine.inside(script))
    announce("Windows: installed for one user, with an entry in Apps and its file types")


def _install_again(wine: Wine, desk: Desk, folder: Path) -> None:
    kept = desk.kept_files()
    # NSIS takes the rest of the line as the folder, and would not take it in quotes.
    wine.call(INSTALLER, "/S", *f"/D={wine.inside(folder)}".split())
    expect_everything(folder / "runtime/site", folder / "source")
    expect(desk.kept_files() == kept, "Installing again changed the user's files.")


def _expect_failure(desk: Desk, launch: list[object]) -> None:
    screen = desk.screen

    def dismissed() -> bool:
        # Until the box is drawn, it may not hear the key.
        screen.press("Return")
        return program.poll() is not None

    with running(launch) as program:
        wait_for("a message box", screen.active_window)
        time.sleep(1)  # Only for the photograph.
        screen.photograph("windows-failure")
        wait_for("the program to end", dismissed)
        expect(program.returncode == 1, f"A failure ended with {program.returncode}.")
    expect((desk.data / "errors.log").exists(), "A failure left no log.")
    (desk.data / "errors.log").unlink()


def _uninstall(wine: Wine, desk: Desk, folder: Path, theirs: set[Path]) -> None:
    kept = desk.kept_files()
    # The uninstaller hands over to a copy of itself, whose last step is the entry in Apps.
    wine.call(wine.inside(folder / "Uninstall Touchmove.exe"), "/S")
    wait_for("the uninstaller", lambda: _REGISTERED[0] not in wine.registry())
    left = set(folder.rglob("*")) - {parent for path in theirs for parent in path.parents}
    expect(left == theirs, f"Uninstalling left or took {left ^ theirs}.")
    expect(desk.kept_files() == kept, "Uninstalling changed the user's files.")
    expect(not (wine.profile / _SHORTCUT).exists(), "Uninstalling left the Start menu's entry.")
    traces = [line for line in wine.registry().splitlines() if "touchmove" in line.lower()]
    expect(not traces, f"Uninstalling left these in the registry: {traces}")
    expect(
        "\\command" not in wine.call("reg", "query", r"HKCU\Environment"), "It is still on PATH."
    )
    announce(f"Windows: upgrading and uninstalling kept the user's {len(kept)} files")
