import os
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from touchmove import storage
from touchmove.i18n import InputError

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files")


@pytest.fixture
def path(tmp_path):
    (tmp_path / "work").mkdir()
    path = tmp_path / "work" / "club.pgn"
    path.write_bytes(b"old")
    return path


def test_a_guard_writes_again_and_again(path):
    guard = storage.Guard(path)
    guard.write(b"one")
    guard.write(b"two")
    assert [file.read_bytes() for file in path.parent.iterdir()] == [b"two"]


def test_an_edit_that_keeps_the_size_and_the_time_is_not_overwritten(path):
    guard, status = storage.Guard(path), path.stat()
    path.write_bytes(b"new")
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    with pytest.raises(storage.ChangedOnDiskError, match=r"club\.pgn has changed"):
        guard.write(b"stale")
    assert path.read_bytes() == b"new"


def test_an_edit_during_the_save_is_not_overwritten(path):
    with pytest.raises(storage.ChangedOnDiskError), storage.Guard(path).replacing() as draft:
        draft.write(b"stale")
        path.write_bytes(b"newer")
    assert [file.read_bytes() for file in path.parent.iterdir()] == [b"newer"]


def test_a_file_that_another_window_made_is_not_overwritten(tmp_path):
    first, second = (storage.Guard(tmp_path / "new" / "drills.json") for _ in range(2))
    first.write(b"first")
    with pytest.raises(storage.ChangedOnDiskError):
        second.write(b"second")


def test_a_refused_write_says_that_it_was_not_saved(path):
    with pytest.raises(InputError, match="could not be saved"):
        storage.Guard(path / "below").write(b"new")


@posix
@pytest.mark.parametrize("data", [b"n", b"new", b"much longer"])
@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_links_still_lead_to_the_file(path, link, data):
    link(path, other := path.with_name("other.pgn"))
    storage.Guard(other).write(data)
    assert [file.read_bytes() for file in path.parent.iterdir()] == [data, data]


@pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid(), reason="only root gives files away")
def test_the_owner_and_permissions_stay(path):
    os.chown(path, 1234, 4321)
    path.chmod(0o640)
    storage.Guard(path).write(b"new")
    status = path.stat()
    assert (status.st_uid, status.st_gid, status.st_mode & 0o777) == (1234, 4321, 0o640)


@posix
def test_the_folder_is_synced_after_the_rename(path, monkeypatch):
    synced = []
    monkeypatch.setattr(
        storage, "sync", lambda fd: synced.append((os.fstat(fd).st_ino, path.read_bytes()))
    )
    storage.Guard(path).write(b"new")
    assert synced == [(path.stat().st_ino, b"old"), (path.parent.stat().st_ino, b"new")]


def test_only_our_stale_drafts_are_cleared(path):
    stale, fresh, foreign = (
        path.with_name(f".{name}.tmp")
        for name in ("club.pgn.0123abcd", "club.pgn.4567abcd", "letter.doc.0123abcd")
    )
    for draft in stale, fresh, foreign:
        draft.touch()
    for draft in stale, foreign:
        os.utime(draft, (0, time.time() - 7200))
    storage.Guard(path).write(b"new")
    assert set(path.parent.iterdir()) == {path, fresh, foreign}


@pytest.fixture
def antivirus(monkeypatch):
    """Windows, where each `step` on a file is refused until `seconds` have been waited."""

    def hold(step, seconds, meanwhile=lambda: None):
        real, waited = getattr(Path, step), [0]

        def held(*arguments, **options):
            if waited[0] < seconds and arguments[1:2] != ("xb",):
                raise PermissionError(13, "Access is denied")
            return real(*arguments, **options)

        def sleep(pause):
            waited[0] += pause
            meanwhile()

        monkeypatch.setattr(Path, step, held)
        monkeypatch.setattr(storage, "sys", SimpleNamespace(platform="win32"))
        monkeypatch.setattr(storage, "time", SimpleNamespace(sleep=sleep, time=time.time))

    return hold


@pytest.mark.parametrize("is_linked", [False, True])
@pytest.mark.parametrize("step", ["replace", "rename", "open", "unlink"])
def test_saving_waits_for_an_antivirus(path, antivirus, step, is_linked):
    if is_linked:
        os.link(path, path.parent.with_name("twin"))
    guard = storage.Guard(path)
    antivirus(step, 0.05)
    guard.write(b"one")
    antivirus(step, 0.05)
    with storage.replacing(path, wait=False) as file:
        file.write(b"two")
    assert [file.read_bytes() for file in path.parent.iterdir()] == [b"two"]


def test_setting_aside_waits_for_an_antivirus(path, antivirus):
    antivirus("rename", 0.5)
    assert storage.set_aside(path).read_bytes() == b"old"


def test_a_file_that_stays_held_is_refused_and_left_whole(path, antivirus):
    antivirus("replace", 60)
    with pytest.raises(InputError, match="could not be saved: Access is denied"):
        storage.Guard(path).write(b"new")
    assert [file.read_bytes() for file in path.parent.iterdir()] == [b"old"]


def test_what_the_holder_wrote_meanwhile_is_not_overwritten(path, antivirus):
    antivirus("replace", 0.05, lambda: path.write_bytes(b"theirs"))
    with pytest.raises(storage.ChangedOnDiskError):
        storage.Guard(path).write(b"stale")
    assert path.read_bytes() == b"theirs"
