"""The packages of the last release, for the new ones to be installed over."""

import sys
import tempfile
from pathlib import Path

from bundle.tools import ROOT, PackagingError, announce, cache_entry, cached, call, copy

RELEASE = "5ee55c6"


def earlier_package(target: str, pattern: str) -> Path | None:
    """Built once, by that release's own scripts. None where the history lacks it."""
    git = ["git", "-c", f"safe.directory={ROOT}", "-C", ROOT]
    entry = cache_entry(f"earlier-{target}", RELEASE)
    try:
        call(*git, "cat-file", "-e", f"{RELEASE}^{{commit}}")
    except (PackagingError, FileNotFoundError):
        announce(f"WARNING: the upgrade is not tried, since this checkout lacks {RELEASE}")
        return None

    def build() -> None:
        announce(f"Building the {target} package of {RELEASE}, once")
        with tempfile.TemporaryDirectory() as scratch:
            call(*git, "archive", "--output", archive := entry / "source.tar", RELEASE)
            call("tar", "--extract", "--file", archive, cwd=scratch)
            call(sys.executable, "packaging/build", target, cwd=scratch, timeout=3600)
            package = next(Path(scratch, "dist").glob(pattern))
            copy(package, entry / package.name)
            archive.unlink()

    return next(cached(entry, build).glob(pattern))
