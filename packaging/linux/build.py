"""Build the .deb and the portable .tar.gz."""

import gzip
import os
import shutil
import time
from email.utils import formatdate
from pathlib import Path

from bundle import fetch, icons, notices, payload
from bundle.tools import (
    BUILD,
    DIST,
    HERE,
    VERSION,
    announce,
    call,
    copy,
    emptied,
    files_in,
    filled,
    need,
    publish,
    write,
)
from run import QT_LIBRARIES, SCREEN_LIBRARIES

DEB = DIST / f"touchmove_{VERSION}_amd64.deb"
TARBALL = DIST / f"touchmove-{VERSION}-linux-x86_64.tar.gz"
_MEGABYTES = 60
_FILES = HERE / "linux"
_TARGET = payload.Target(
    platform="linux-64",
    wheel_tags=fetch.LINUX_TAGS,
    standard_library="lib/python3.12",
    extensions="lib/python3.12/lib-dynload",
    libraries="lib",
    qt="PySide6/Qt",
    qt_plugins=(
        "platforms/libqxcb.so",
        "platforms/libqwayland.so",
        "wayland-shell-integration/libxdg-shell.so",
        "wayland-decoration-client/*",
        "platforminputcontexts/libcompose*",
        "platforminputcontexts/libibus*",
        "platformthemes/libqxdgdesktopportal.so",
        "printsupport/*",
    ),
    linked_names=payload.objdump_names,
    usb_module="hidraw",
)
# Many desktops lack these, and an archive cannot ask for them as a .deb does.
_PORTABLE_LIBRARIES = (
    "libxcb-cursor.so.0",
    "libxcb-icccm.so.4",
    "libxcb-image.so.0",
    "libxcb-keysyms.so.1",
    "libxcb-render-util.so.0",
    "libxcb-util.so.1",
)


def build() -> None:
    need("binutils", "dpkg-dev", "libdeflate-tools")
    # dpkg-shlibdeps must see every library that the package links.
    need("libcups2", *(QT_LIBRARIES | SCREEN_LIBRARIES).values())
    work = emptied(BUILD / "linux")
    root = work / "debian/touchmove"
    program = root / "usr/lib/touchmove"
    announce("Assembling the program")
    _assemble(program)
    announce("Packing")
    _pack_tarball(copy(program, work / f"touchmove-{VERSION}"))
    _add_desktop_files(root / "usr")
    _pack_deb(work, root)


def _assemble(program: Path) -> None:
    payload.assemble(_TARGET, program, program / "source", {"bin/python3.12": "bin/touchmove"})
    # Every system has zlib, and its own graphics drivers may need its own.
    (program / "lib/libz.so.1").unlink()
    write(program / "bin/touchmove._pth", payload.search_path(_TARGET, "../"))
    for path in files_in(program):
        path.chmod(0o644)
    # The libraries in a wheel's .libs folder were patched by its makers, and stripping breaks them.
    unpatched = [path for path in _binaries(program) if path.parent.suffix != ".libs"]
    call("strip", "--strip-unneeded", "-R", ".comment", *unpatched)
    for executable in (program / "bin/touchmove", *program.glob("site/*/engine/fairy-stockfish")):
        executable.chmod(0o755)
    launcher = filled(_FILES / "launcher.sh", ARGUMENTS=payload.PYTHON_ARGUMENTS)
    write(program / "touchmove", launcher, executable=True)


def _binaries(folder: Path) -> list[Path]:
    return [path for path in files_in(folder) if path.read_bytes()[:4] == b"\x7fELF"]


def _pack_tarball(folder: Path) -> None:
    for library in _PORTABLE_LIBRARIES:
        package = SCREEN_LIBRARIES[library]
        found = fetch.debian_files(package) / "usr/lib/x86_64-linux-gnu" / library
        copy(found, folder / "site/PySide6/Qt/lib" / library)
        licence = folder / f"site/touchmove_resources/licences/{package}.txt"
        copy(notices.debian_copyright(package), licence)
    copy(icons.SVG, folder / "touchmove.svg")
    tar = ["tar", "--create", "--sort=name", "--owner=0", "--group=0", "--numeric-owner"]
    tar.append("--use-compress-program=libdeflate-gzip -9")
    call(*tar, "--file", TARBALL, folder.name, cwd=folder.parent)
    shutil.rmtree(folder)
    publish(TARBALL, _MEGABYTES)


def _add_desktop_files(usr: Path) -> None:
    (usr / "bin").mkdir()
    (usr / "bin/touchmove").symlink_to("../lib/touchmove/touchmove")
    share = usr / "share"
    now = int(os.environ.get("SOURCE_DATE_EPOCH", time.time()))
    dates = {"DAY": time.strftime("%Y-%m-%d", time.gmtime(now)), "DATE": formatdate(now, True)}
    for name, place in {
        "touchmove.desktop": "applications/touchmove.desktop",
        "metainfo.xml": "metainfo/org.touchmove.touchmove.metainfo.xml",
        "mime.xml": "mime/packages/touchmove.xml",
        "touchmove.6": "man/man6/touchmove.6.gz",
        "changelog": "doc/touchmove/changelog.gz",
        "copyright": "doc/touchmove/copyright",
        "lintian-overrides": "lintian/overrides/touchmove",
    }.items():
        text = filled(_FILES / name, **dates).encode()
        write(share / place, gzip.compress(text, mtime=0) if place.endswith(".gz") else text)
    copy(_FILES / "udev.rules", usr / "lib/udev/rules.d/70-touchmove.rules")
    (share / "doc/touchmove/source").symlink_to("../../../lib/touchmove/source")
    copy(icons.SVG, share / "icons/hicolor/scalable/apps/touchmove.svg")
    for size in (16, 24, 32, 48, 64, 128, 256):
        write(share / f"icons/hicolor/{size}x{size}/apps/touchmove.png", icons.png(size))


def _pack_deb(work: Path, root: Path) -> None:
    files = [path for path in files_in(root) if not path.is_symlink()]
    sums = call("md5sum", *(path.relative_to(root) for path in files), cwd=root)
    write(root / "DEBIAN/md5sums", sums)
    kibibytes = sum(-(-path.stat().st_size // 1024) for path in files)
    control = filled(_FILES / "control", SIZE=str(kibibytes), LIBRARIES=_depends(work, root))
    write(root / "DEBIAN/control", control)
    call("dpkg-deb", "--root-owner-group", "-Zxz", "--build", root, DEB)
    publish(DEB, _MEGABYTES)


def _depends(work: Path, root: Path) -> str:
    write(work / "debian/control", "Source: touchmove\n\nPackage: touchmove\nArchitecture: amd64\n")
    # For these two, Debian asks for the very version it built; Qt needs less than Ubuntu 22.04 has.
    floors = "libzstd 1 libzstd1 (>= 1.4.0)\nlibX11-xcb 1 libx11-xcb1\n"
    write(work / "debian/shlibs.local", floors)
    binaries = _binaries(root / "usr/lib")
    private = {f"-l{path.parent}" for path in binaries}
    call("dpkg-shlibdeps", "-Tdebian/substvars", *private, *binaries, cwd=work)
    return (work / "debian/substvars").read_text().strip().removeprefix("shlibs:Depends=")
