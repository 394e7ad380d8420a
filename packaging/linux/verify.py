"""Check the .deb, then install both Linux packages in a bare Debian and use them."""

import os
import re
import subprocess
from pathlib import Path

from bundle.tools import BUILD, VERSION, announce, call, copy, expect, expect_built, need, write
from linux.build import DEB, TARBALL
from linux.debian_root import HOME, USER_ID, DebianRoot, fresh_root
from trial import scenes
from trial.contents import expect_everything, import_script
from trial.earlier import earlier_package
from trial.scenes import AWKWARD_NAME, CASTLING, Desk
from trial.screen import private_screen, running, wait_for

PACKAGES = ("debootstrap", "lintian", "desktop-file-utils", "appstream", "weston", *scenes.PACKAGES)
_PROGRAM = "/usr/lib/touchmove"
# The libraries for which Debian 12 might ask more than Ubuntu 22.04 has.
_UBUNTU_22_04 = {
    "libc6": "2.35",
    "libglib2.0-0": "2.72",
    "libstdc++6": "12",
    "libwayland-client0": "1.20.0",
    "libx11-xcb1": "2:1.7.5",
    "libzstd1": "1.4.8",
}


def verify() -> None:
    expect_built(DEB)
    expect_built(TARBALL)
    need(*PACKAGES)
    _check_deb()
    earlier = earlier_package("linux", "*.deb")
    with fresh_root(BUILD / "linux-trial") as root, private_screen() as screen:
        call(*root.as_user(), "mkdir", "Documents")
        data = root.outside(f"{HOME}/.local/share/touchmove")
        desk = Desk("Linux", screen, data, root.outside(f"{HOME}/Documents"), root.inside)
        touchmove = [*root.as_user(DISPLAY=screen.display), "touchmove"]
        if earlier:
            root.apt("install", root.inside(copy(earlier, root.outside("/tmp/earlier.deb"))))
            scenes.castle(desk, [*touchmove, "--fen", CASTLING], "linux-earlier")
            scenes.fill_the_folder(desk)
        kept = desk.kept_files()
        deb = root.inside(copy(DEB, root.outside(f"/tmp/{DEB.name}")))
        root.apt("install", deb)
        expect(desk.kept_files() == kept, "Upgrading changed the user's files.")
        _check_installation(root)
        if earlier:
            scenes.come_back(desk, touchmove, "linux-upgraded")
            scenes.read_the_old_games(desk, touchmove)
        scenes.play_the_engine(desk, touchmove, "linux-engine")
        scenes.use_the_commands(desk, touchmove)
        scenes.castle(desk, [*touchmove, "--fen", CASTLING], "linux-castling")
        scenes.export_a_lesson(desk, touchmove, "linux-lesson")
        _castle_on_wayland(root, desk)
        _reinstall_and_remove(root, desk, deb)
        _use_the_archive(root, desk)


def too_new_for_ubuntu(depends: str) -> list[str]:
    return [
        f"{name} {floor}"
        for name, floor in re.findall(r"(\S+) \(>= (\S+)\)", depends)
        if name in _UBUNTU_22_04
        and subprocess.call(["dpkg", "--compare-versions", floor, "le", _UBUNTU_22_04[name]])
    ]


def _check_deb() -> None:
    call("lintian", "--fail-on", "error,warning", DEB)
    too_new = too_new_for_ubuntu(call("dpkg-deb", "--field", DEB, "Depends"))
    expect(not too_new, f"Ubuntu 22.04 lacks {', '.join(too_new)}.")
    announce("Linux: lintian has no complaint")


def _check_installation(root: DebianRoot) -> None:
    expect(not any(root.outside("/usr/bin").glob("python*")), "The root has a Python of its own.")
    program, share = root.outside(_PROGRAM), root.outside("/usr/share")
    expect_everything(program / "site", program / "source")
    expect(any(root.outside("/usr/lib/udev/rules.d").glob("*touchmove*")), "It has no udev rule.")
    complaints = call("desktop-file-validate", share / "applications/touchmove.desktop")
    expect(not complaints, complaints)
    call("appstreamcli", "validate", "--no-net", *share.glob("metainfo/*touchmove*.xml"))
    script = write(root.outside("/tmp/imports.py"), import_script())
    call(*root.as_user(), f"{_PROGRAM}/bin/touchmove", "-I", root.inside(script))
    announce("Linux: installed with no Python; the desktop entry and AppStream data are valid")


def _castle_on_wayland(root: DebianRoot, desk: Desk) -> None:
    """Weston shows its desktop in a window of the X screen, and passes the pointer on."""
    sockets = root.outside(f"{HOME}/.run")
    sockets.mkdir(0o700)
    weston = ["weston", "--backend=x11-backend.so", "--shell=kiosk-shell.so", "--use-pixman"]
    weston += ["--no-config", "--socket=wayland-0", "--width=1360", "--height=740"]
    # A socket's name must be short, and so is given from its own folder.
    variables = {"DISPLAY": desk.screen.display, "XDG_RUNTIME_DIR": "/proc/self/cwd"}
    # Weston learns where the pointer is only when it comes in from outside.
    desk.screen.point_at((0, 0))
    with running(["env", f"--chdir={sockets}", *weston], variables, quiet=True):
        wait_for("Weston", (sockets / "wayland-0").exists)
        for path in (sockets, sockets / "wayland-0"):
            os.chown(path, USER_ID, USER_ID)
        wayland = {"WAYLAND_DISPLAY": "wayland-0", "XDG_RUNTIME_DIR": root.inside(sockets)}
        launch = [*root.as_user(**wayland), "touchmove", "--fen", CASTLING]
        scenes.castle(desk, launch, "linux-wayland")


def _reinstall_and_remove(root: DebianRoot, desk: Desk, deb: str) -> None:
    kept = desk.kept_files()
    call(*root.as_root(), "dpkg", "--install", deb)
    expect(desk.kept_files() == kept, "Installing again changed the user's files.")
    call(*root.as_root(), "dpkg", "--purge", "touchmove")
    expect(desk.kept_files() == kept, "Uninstalling changed the user's files.")
    left = list(root.outside("/usr").rglob("*touchmove*"))
    expect(not left, f"Uninstalling left {left}.")
    announce(f"Linux: installing again and uninstalling kept the user's {len(kept)} files")


def _use_the_archive(root: DebianRoot, desk: Desk) -> None:
    # The archive has to bring these itself, and they take the others that it brings with them.
    root.apt("purge", "libxcb-icccm4", "libxcb-keysyms1", "libxcb-render-util0", "libxcb-util1")
    call(*root.as_user(), "mkdir", AWKWARD_NAME)
    archive = root.inside(copy(TARBALL, root.outside(f"/tmp/{TARBALL.name}")))
    call(*root.as_user(), "tar", "--extract", "--file", archive, "--directory", AWKWARD_NAME)
    program = root.outside(f"{HOME}/{AWKWARD_NAME}/touchmove-{VERSION}")
    expect_everything(program / "site", program / "source")
    launcher = root.inside(program / "touchmove")
    launch = [*root.as_user(DISPLAY=desk.screen.display), launcher, "--fen", CASTLING]
    scenes.castle(desk, launch, "linux-portable")
    scenes.play_the_engine(desk, launch[:-2], "linux-portable-engine")
    with scenes.without(program / "site/PySide6/Qt/lib/libQt6Widgets.so.6"):
        _expect_failure(launch, "install Touchmove again", desk.data)
    root.apt("purge", "libxkbcommon-x11-0")
    _expect_failure(launch, "libxkbcommon-x11.so.0 is missing", desk.data)
    announce("Linux: a failure at start-up is explained and logged")


def _expect_failure(launch: list[str], explanation: str, data: Path) -> None:
    said = call(*launch, status=1, timeout=60)
    expect(explanation in said and "Traceback" not in said, f"A failure was reported as:\n{said}")
    expect((data / "errors.log").exists(), "A failure left no log.")
    (data / "errors.log").unlink()
