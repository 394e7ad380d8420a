"""Gather the licence texts and the source notice that go into every package."""

import re
import tomllib
from pathlib import Path

from bundle import fetch
from bundle.tools import HERE, ROOT, copy, expect, files_in, filled, write
from engine import build as engine

_COMMON = Path("/usr/share/common-licenses")
_TITLES = {"python": "Python", "vc14_runtime": "Microsoft Visual C++ Runtime"}
_WHEELS = {
    "python-chess": "chess",
    "python-pptx": "python_pptx",
    "Pillow": "pillow",
    **{name: name for name in ("miniaudio", "cffi", "lxml", "hidapi", "typing_extensions")},
    **{name: name for name in ("tomlkit", "msgspec", "chardet")},
}
_WITHIN_LINUX_WHEELS = {
    "ICU": "libicu72",
    "libudev": "libudev1",
    "util-linux": "libmount1",
    "libselinux": "libselinux1",
    "PCRE2": "libpcre2-8-0",
}


def add(platform: str, wheels: Path, licences: Path, source: Path) -> None:
    texts = {
        "Touchmove": [ROOT / "LICENSE"],
        "Qt and PySide6": [_COMMON / "LGPL-3", _COMMON / "GPL-3"],
        # The wheels carry no texts for the code that Qt embeds; Debian's file lists them.
        "Code within Qt": debian_texts("libqt6core6"),
        "Noto fonts": debian_texts("fonts-noto-core"),
        # It is linked into lxml, whose wheel only names its licence.
        "libiconv": [_COMMON / "LGPL-2.1"],
        # Its wheel has no text.
        "pyserial": debian_texts("python3-serial"),
    }
    for title, wheel in _WHEELS.items():
        texts[title] = sorted(filter(Path.is_file, wheels.glob(f"{wheel}-*.dist-info/**/LICEN*")))
    if platform == "linux-64":
        texts |= {title: debian_texts(name) for title, name in _WITHIN_LINUX_WHEELS.items()}
    write(licences / "Fairy-Stockfish.txt", engine.licence())
    for folder in (fetch.conda_packages(platform) / "licences").iterdir():
        plain = [path for path in files_in(folder) if path.suffix.lower() in ("", ".txt", ".0bsd")]
        texts[_TITLES.get(folder.name, folder.name)] = plain
    for title, paths in texts.items():
        expect(paths, f"No licence text was found for {title}.")
        write(licences / f"{title}.txt", b"\n\n".join(path.read_bytes() for path in paths))
    copy(ROOT / "LICENSE", source / "LICENSE.txt")
    write(source / "SOURCE.txt", filled(HERE / "bundle/SOURCE.txt", PARTS=_versions(platform)))


def debian_texts(package: str) -> list[Path]:
    """Its copyright file, and the licences that this only points to: other systems lack them."""
    notice = debian_copyright(package)
    named = re.findall(r"common-licenses/([\w.-]*\w)", notice.read_text("utf-8"))
    return [notice, *sorted({path.resolve() for path in _COMMON.iterdir() if path.name in named})]


def debian_copyright(package: str) -> Path:
    return fetch.debian_files(package) / f"usr/share/doc/{package}/copyright"


def _versions(platform: str) -> str:
    conda = tomllib.loads((fetch.PINS / "python.toml").read_text())[platform]
    parts = [pin.split("=")[:2] for pin in conda]
    parts += re.findall(r"^(\S+)==(\S+)", (fetch.PINS / "wheels.txt").read_text(), re.MULTILINE)
    return "\n".join(f"  {name} {version}" for name, version in parts)
