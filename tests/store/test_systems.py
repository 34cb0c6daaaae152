"""What Windows, macOS and network shares do differently, imitated where this system does not do it."""

import errno
import os
import stat
from pathlib import Path

import pytest

from fulcrum_cli.model.errors import Damaged, Locked, Unwritable
from fulcrum_cli.store import disk, paths

FULL_SYNC = 51


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "a.toml"
    path.write_bytes(b"old")
    return path


@pytest.fixture
def fcntl():
    return pytest.importorskip("fcntl")


def failing(code):
    def fail(*_, **__):
        raise OSError(code, os.strerror(code))

    return fail


def deny_at_first(monkeypatch, owner, name):
    real, denials = getattr(owner, name), [PermissionError(errno.EACCES, "Permission denied")] * 3

    def call(*arguments, **how):
        if denials:
            raise denials.pop()
        return real(*arguments, **how)

    monkeypatch.setattr(owner, name, call)


@pytest.mark.parametrize("step", ["stat", "open"])
def test_a_read_waits_out_another_terminals_commit(file, monkeypatch, step):
    deny_at_first(monkeypatch, Path, step)
    assert disk.read(file, 100) == b"old"


def test_a_write_waits_out_a_reader(file, monkeypatch):
    deny_at_first(monkeypatch, Path, "replace")
    disk.write(file, b"new")
    deny_at_first(monkeypatch, os, "open")
    disk.append(file, b"er!")
    deny_at_first(monkeypatch, os, "open")
    disk.cut(file, 1)
    assert file.read_bytes() == b"newer"


def test_a_lasting_denial_is_reported(file, monkeypatch):
    monkeypatch.setattr(disk, "HELD_SECONDS", 0.02)
    monkeypatch.setattr(disk, "WINDOWS", True)
    with monkeypatch.context() as patch, pytest.raises(Damaged, match="another program has it open"):
        patch.setattr(Path, "open", failing(errno.EACCES))
        disk.read(file, 100)


@pytest.mark.skipif(os.name != "nt", reason="only Windows refuses to replace an open file")
def test_a_file_held_open_is_named_and_left_whole(file):
    with file.open("rb"), pytest.raises(Unwritable, match="another program has it open"):
        disk.write(file, b"new")
    assert (file.read_bytes(), list(file.parent.iterdir())) == (b"old", [file])


def test_the_draft_of_a_read_only_file_is_writable(file):
    file.chmod(0o444)
    with disk.staged(file, b"new") as draft:
        assert draft.stat().st_mode & stat.S_IWUSR
    assert list(file.parent.iterdir()) == [file]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
@pytest.mark.parametrize("mode", [0o444, 0o600, 0o664])
def test_a_file_keeps_its_mode(file, mode):
    file.chmod(mode)
    disk.write(file, b"new")
    assert (file.read_bytes(), stat.S_IMODE(file.stat().st_mode)) == (b"new", mode)


def test_a_read_only_draft_left_behind_blocks_nothing(file, monkeypatch):
    def unlink_as_windows_does(path, missing_ok):
        if path.exists():
            if not path.stat().st_mode & stat.S_IWUSR:
                raise PermissionError(errno.EACCES, "Access is denied")
            os.remove(path)  # noqa: PTH107

    file.with_name(".a.toml.new").touch(0o444)
    monkeypatch.setattr(Path, "unlink", unlink_as_windows_does)
    disk.write(file, b"new")
    assert (file.read_bytes(), list(file.parent.iterdir())) == (b"new", [file])


def test_macos_is_asked_for_a_full_sync_of_every_write(file, fcntl, monkeypatch):
    asked = []
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", FULL_SYNC, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda descriptor, command: asked.append(command))
    disk.append(file, b"er")
    disk.cut(file, 2)
    disk.write(file, b"new")  # the draft, then its folder
    assert asked == [FULL_SYNC] * 4


@pytest.mark.parametrize("code", [errno.ENOTSUP, errno.EINVAL, errno.ENOTTY])
def test_a_share_without_the_full_sync_gets_a_plain_one(file, fcntl, monkeypatch, code):
    synced = []
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", FULL_SYNC, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", failing(code))
    monkeypatch.setattr(os, "fsync", synced.append)
    disk.append(file, b"er")
    assert (file.read_bytes(), len(synced)) == (b"older", 1)


def test_a_full_sync_that_fails_is_no_commit(file, fcntl, monkeypatch):
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", FULL_SYNC, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", failing(errno.EIO))
    with pytest.raises(Unwritable, match="input/output error"):
        disk.append(file, b"er")
    assert file.read_bytes() == b"old"


@pytest.mark.filterwarnings("ignore:flock not supported")
@pytest.mark.parametrize("code", [errno.ENOTSUP, errno.ENOSYS, errno.ENOLCK])
def test_a_share_without_locks_modes_or_syncs_is_played_on_by_one_writer_at_a_time(game, fcntl, monkeypatch, code):
    for owner, name in ((fcntl, "flock"), (os, "chmod"), (os, "fchmod"), (os, "fsync")):
        monkeypatch.setattr(owner, name, failing(code))
    monkeypatch.setattr(disk, "LOCK_SECONDS", 0.05)
    game("setup new Testland --length short", "adjust --so -2", "check")
    with disk.lock(game.file), pytest.raises(Locked), disk.lock(game.file):
        pass
    game("adjust --so -1")
    assert game.status["so"] == 27


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS, errno.ENAMETOOLONG, errno.ELOOP])
def test_a_failure_is_named_in_the_systems_own_words(file, code):
    with pytest.raises(Unwritable, match=f"(?i){os.strerror(code)}"), disk.writing(file):
        failing(code)()


# These names are only ever spelled, never opened: under Wine they would reach the host's devices.
@pytest.mark.parametrize(
    "typed",
    [
        *("CON", "nul", "Aux.html", "prn.tar.gz", "com1.md", "LPT9.csv", "com².md", "CONOUT$", "nul .txt", "con."),
        *("aux:", "C:con", "reports/aux.md", r"C:\aux\report.md", r"\\.\pipe\x", "//./C:", r"\\?\C:\x\nul"),
    ],
)
def test_a_device_is_known_by_its_name(typed):
    assert "device" in paths.windows_objection(typed)


@pytest.mark.parametrize("typed", ["what?.md", "a.toml:stream", "day 3: dawn.md", 'a"b.md', "a|b/c.md", "a\tb.md"])
def test_a_character_that_windows_forbids_is_named(typed):
    assert "allows no" in paths.windows_objection(typed)


@pytest.mark.parametrize(
    "typed",
    ["console.md", "com10.md", "my.aux", "aux-1.md", r"C:\a b\c.md", r"..\c.md", r"\\nas\aux\c.md", r"\\?\C:\c.md"],
)
def test_an_ordinary_name_is_let_through(typed):
    assert paths.windows_objection(typed) is None
