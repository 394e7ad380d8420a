"""The parts of the builds that could harm a user's computer, or let a broken package through."""

import hashlib
import re
import shutil
import struct
import tomllib

import pytest

from bundle import notices, tools
from bundle.fetch import PINS
from linux.verify import too_new_for_ubuntu
from macos import macho
from windows.build import removal_script
from windows.edit_path import edited

COMMAND = r"C:\Touchmove\command"


@pytest.mark.parametrize("path", ["", r"C:\a;%USERPROFILE%\b", r"C:\a;;C:\b;", "C:\\x;" * 2000])
def test_uninstalling_leaves_the_path_as_it_was(path):
    installed = edited(path, COMMAND, add=True)
    assert installed.split(";")[-1] == COMMAND
    assert edited(installed, COMMAND, add=True) == installed
    assert edited(installed, COMMAND, add=False) == path


def test_only_our_own_folder_leaves_the_path():
    path = rf"{COMMAND.upper()}\;{COMMAND}er"
    assert edited(path, COMMAND, add=False) == f"{COMMAND}er"


def test_the_uninstaller_names_each_file_and_empties_a_folder_before_removing_it(tmp_path):
    for name in ("a/b/$c.txt", "a/d.txt", "a.txt"):
        tools.write(tmp_path / "program" / name, "")
    assert removal_script(tmp_path / "program").splitlines() == [
        r'Delete "$INSTDIR\a.txt"',
        r'Delete "$INSTDIR\a\d.txt"',
        r'Delete "$INSTDIR\a\b\$$c.txt"',
        r'RMDir "$INSTDIR\a\b"',
        r'RMDir "$INSTDIR\a"',
    ]


@pytest.mark.skipif(not shutil.which("dpkg"), reason="dpkg is not installed")
def test_a_dependency_that_ubuntu_cannot_meet_is_named():
    depends = "libc6 (>= 2.4), libegl1, libx11-xcb1 (>= 2:1.8.4), libzstd1 (>= 1.4.8)"
    assert too_new_for_ubuntu(depends) == ["libx11-xcb1 2:1.8.4"]


def test_a_failed_download_starts_afresh_and_a_finished_one_is_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(tools.time, "sleep", lambda seconds: None)
    entry, names = tmp_path / "entry", ["whole", "torn"]

    def download():
        tools.write(entry / names.pop(), "")
        tools.expect(not names, "The connection broke.")

    for _ in range(2):
        assert list(tools.cached(entry, download).iterdir()) == [entry / "whole"]


def test_the_packages_carry_every_dependency_at_a_version_that_the_project_allows():
    from packaging.requirements import Requirement

    project = tomllib.loads((tools.ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    pins = dict(re.findall(r"^(\S+)==(\S+)", (PINS / "wheels.txt").read_text().lower(), re.M))
    for needed in map(Requirement, project["dependencies"]):
        assert pins[needed.name.lower()] in needed.specifier


@pytest.mark.skipif(not notices._COMMON.exists(), reason="needs Debian's licence texts")
def test_a_package_holds_the_text_of_each_licence_that_binds_it(tmp_path, monkeypatch):
    wheels, licences, pointer = tmp_path / "wheels", tmp_path / "licences", tmp_path / "copyright"
    for name in re.findall(r"^(\S+)==", (PINS / "wheels.txt").read_text(), re.M):
        if not name.startswith(("pyside", "shiboken", "pyserial")):
            tools.write(wheels / f"{name.replace('-', '_')}-1.dist-info/LICENSE", f"Of {name}.")
    tools.write(pointer, "See /usr/share/common-licenses/LGPL-2.1.")
    tools.write(tmp_path / "licences-of/licences/python/LICENSE", "PSF")
    monkeypatch.setattr(notices, "debian_copyright", lambda package: pointer)
    monkeypatch.setattr(notices.fetch, "conda_packages", lambda _: tmp_path / "licences-of")
    monkeypatch.setattr(notices.engine, "licence", lambda: "GPL")
    notices.add("linux-64", wheels, licences, tmp_path)
    texts = {path.stem: path.read_text("utf-8") for path in licences.iterdir()}
    assert {path.read_text() for path in wheels.glob("*/LICENSE")} <= set(texts.values())
    for library in "libiconv", "libudev":
        assert "Version 2.1, February 1999" in texts[library]
        assert library in (tmp_path / "SOURCE.txt").read_text("utf-8")


def signed_binary():
    """Two pages of code for Apple silicon that link one library, and their signature."""
    link = struct.pack("<6I", 0xC, 40, 24, 0, 0, 0) + b"@rpath/QtCore".ljust(16, b"\0")
    commands = link + struct.pack("<4I", 0x1D, 16, 8192, 0)
    header = struct.pack("<8I", 0xFEEDFACF, 0x0100000C, 0, 6, 2, len(commands), 0, 0)
    code = (header + commands).ljust(8192, b"\x01")
    hashes = b"".join(hashlib.sha256(page).digest() for page in (code[:4096], code[4096:]))
    directory = struct.pack(">9I4B", 0xFADE0C02, 0, 0, 0, 40, 0, 0, 2, 8192, 32, 2, 0, 12)
    return code + struct.pack(">5I", 0xFADE0CC0, 0, 1, 0, 20) + directory + hashes


def test_one_changed_byte_breaks_a_signature():
    data = bytearray(signed_binary())
    assert macho.signature_is_intact(macho.parse(bytes(data)))
    data[5000] ^= 1
    assert not macho.signature_is_intact(macho.parse(bytes(data)))


def test_the_apple_silicon_part_is_cut_from_a_universal_binary():
    part = signed_binary()
    intel, arm = (0x01000007, 3, 48, 4, 0), (0x0100000C, 0, 52, len(part), 0)
    universal = struct.pack(">12I", 0xCAFEBABE, 2, *intel, *arm) + b"x86!" + part
    assert macho.arm64_part(universal) == part
    assert macho.parse(universal).links == ["@rpath/QtCore"]
