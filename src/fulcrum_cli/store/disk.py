"""Every step that touches the disk, and what is promised once it returns."""

import errno
import os
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import TypeVar

from fulcrum_cli.model.errors import Damaged, Locked, Unwritable

WINDOWS = os.name == "nt"
LOCK_SECONDS = 3.0
HELD_SECONDS = 1.0
_WRITE = os.O_WRONLY | os.O_CREAT | getattr(os, "O_BINARY", 0)
_UNSUPPORTED = (errno.ENOTSUP, errno.EOPNOTSUPP, errno.ENOSYS, errno.ENOTTY, errno.EINVAL, errno.ENOLCK)

_REPEAT = "Put that right, and repeat the command."

T = TypeVar("T")

_rehearsed: ContextVar[dict[Path, bytes | None] | None] = ContextVar("rehearsed", default=None)  # None: moved away


@contextmanager
def rehearsing() -> Iterator[None]:
    """Make a dry run: keep in memory all that is written, and read it back from there. The disk is only read."""
    token = _rehearsed.set(dict(_rehearsed.get() or {}))
    try:
        yield
    finally:
        _rehearsed.reset(token)


def exists(path: Path) -> bool:
    files = _rehearsed.get() or {}
    return files[path] is not None if path in files else os.path.exists(path)  # noqa: PTH110 - it never raises


def cause(error: OSError) -> str:
    """Return the system's own words for a failure. Windows says "Permission denied" of a file that Excel has open."""
    if WINDOWS and isinstance(error, PermissionError):
        return "another program has it open, or it is read-only or a folder"
    reason = (error.strerror or str(error)).rstrip(".")
    return reason[:1].lower() + reason[1:]


def _patiently(step: Callable[[], T]) -> T:
    """Retry a step that is denied, as it is on Windows while another terminal or a virus scanner has the file."""
    deadline = time.monotonic() + HELD_SECONDS
    while True:
        try:
            return step()
        except PermissionError:
            if time.monotonic() >= deadline:
                raise
            time.sleep(0.005)


@contextmanager
def _if_supported() -> Iterator[None]:
    """Pass over a step that some network shares and memory cards do not have."""
    try:
        yield
    except OSError as error:
        if error.errno not in _UNSUPPORTED:
            raise


def read(path: Path, limit: int, last: int | None = None) -> bytes | None:
    """The file's bytes, or only its `last` ones. None if there is no such file."""
    if path in (files := _rehearsed.get() or {}):
        data = files[path]
        return data[-last:] if data and last else data
    try:
        return _patiently(lambda: _read(path, limit, last))
    except FileNotFoundError:
        return None
    except OSError as error:
        raise Damaged(f"{path} cannot be read: {cause(error)}.", _REPEAT) from error


def _read(path: Path, limit: int, last: int | None) -> bytes:
    if not stat.S_ISREG(path.stat().st_mode):
        raise Damaged(f"{path} is not an ordinary file.", "Name the file itself.")
    with path.open("rb") as file:
        if (size := file.seek(0, os.SEEK_END)) > limit:
            raise Damaged(
                f"{path} is larger than the limit of {limit // 2**20} MB.", "Check that it is the right file."
            )
        file.seek(0 if last is None else max(0, size - last))
        return file.read()


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Unwritable(f"{path} cannot be written: {cause(error)}.", f"Nothing was recorded. {_REPEAT}") from error


@contextmanager
def lock(path: Path, *, dry_run: bool = False) -> Iterator[None]:
    """One writer at a time. The system releases the lock of a process that dies.

    On a share that has no locks, a marker file stands in for one. A dry run takes no lock, and is `rehearsing`.
    """
    if dry_run or _rehearsed.get() is not None:
        with rehearsing() if dry_run else nullcontext():
            yield
        return
    import filelock

    remedy = "Nothing was recorded. Try again in a moment."
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        guard: filelock.BaseFileLock = filelock.FileLock(path.with_name(f".{path.name}.lock"))
        try:
            with suppress(NotImplementedError), _if_supported():
                guard.acquire(timeout=LOCK_SECONDS, poll_interval=0.01)
            if not guard.is_locked:
                guard = filelock.SoftFileLock(path.with_name(f".{path.name}.held.lock"))
                remedy += f" If no other fulcrum is running, delete {guard.lock_file}"
                guard.acquire(timeout=LOCK_SECONDS, poll_interval=0.01)
        except filelock.Timeout:
            raise Locked(f"{path} is locked by another fulcrum.", remedy) from None
    try:
        yield
    finally:
        guard.release()


def _sync(descriptor: int) -> None:
    """Sync a file. On macOS, fsync alone leaves the bytes in the drive's cache, where a power cut loses them."""
    if sys.platform != "win32":
        import fcntl

        if full_sync := getattr(fcntl, "F_FULLFSYNC", None):
            with _if_supported():
                fcntl.fcntl(descriptor, full_sync)
                return
    with _if_supported():
        os.fsync(descriptor)


def _write_all(descriptor: int, data: bytes) -> None:
    view = memoryview(data)
    while view:
        view = view[os.write(descriptor, view) :]
    _sync(descriptor)


def _sync_name(path: Path) -> None:
    """Make a new name durable by syncing its folder. Windows opens no folder, so there the file is synced again."""
    with suppress(OSError):
        descriptor = os.open(path, os.O_RDWR) if WINDOWS else os.open(path.parent, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def append(path: Path, data: bytes) -> None:
    """Add bytes to a file, durably. If that fails, the file is put back as it was."""
    if (files := _rehearsed.get()) is not None:
        files[path] = (read(path, sys.maxsize) or b"") + data
        return
    with writing(path):
        descriptor = _patiently(lambda: os.open(path, _WRITE | os.O_APPEND, 0o666))
        try:
            size = os.fstat(descriptor).st_size
            try:
                _write_all(descriptor, data)
            except OSError:
                os.ftruncate(descriptor, size)
                raise
        finally:
            os.close(descriptor)
    if not size:
        _sync_name(path)


def cut(path: Path, count: int) -> None:
    """Drop the last `count` bytes."""
    if (files := _rehearsed.get()) is not None:
        files[path] = (read(path, sys.maxsize) or b"")[: -count or None]
        return
    with writing(path):
        descriptor = _patiently(lambda: os.open(path, _WRITE))
        try:
            os.ftruncate(descriptor, os.fstat(descriptor).st_size - count)
            _sync(descriptor)
        finally:
            os.close(descriptor)


def _discard(draft: Path) -> None:
    try:
        draft.unlink(missing_ok=True)
    except PermissionError:
        with suppress(OSError):
            draft.chmod(stat.S_IRUSR | stat.S_IWUSR)  # Windows deletes no read-only file
        _patiently(lambda: draft.unlink(missing_ok=True))


@contextmanager
def staged(path: Path, data: bytes, name: str = "") -> Iterator[Path]:
    """Put the next contents of `path` safely on disk beside it, for `publish`. The draft is never read-only."""
    draft = path.with_name(f".{name or path.name}.new")
    if (files := _rehearsed.get()) is not None:
        files[draft] = data
        yield draft
        return
    try:
        with writing(path):
            _discard(draft)
            descriptor = os.open(draft, _WRITE | os.O_EXCL, 0o666)
            try:
                with suppress(FileNotFoundError, PermissionError), _if_supported():
                    draft.chmod(stat.S_IMODE(path.stat().st_mode) | stat.S_IWUSR)
                _write_all(descriptor, data)
            finally:
                os.close(descriptor)
        yield draft
    finally:
        with suppress(OSError):
            _discard(draft)


def publish(draft: Path, path: Path) -> None:
    """Put a draft in a file's place, atomically. A read-only file, where it can be replaced, stays read-only."""
    if (files := _rehearsed.get()) is not None:
        files[path] = files.pop(draft)
        return
    mode = stat.S_IWUSR
    with suppress(OSError):
        mode = stat.S_IMODE(path.stat().st_mode)
    with writing(path):
        _patiently(lambda: draft.replace(path))
    if not mode & stat.S_IWUSR:
        with suppress(OSError):
            path.chmod(mode)
    _sync_name(path)


def move(path: Path, to: Path) -> None:
    if (files := _rehearsed.get()) is not None:
        files[to], files[path] = read(path, sys.maxsize), None
        return
    with writing(to):
        to.parent.mkdir(exist_ok=True)
        _patiently(lambda: path.rename(to))
    _sync_name(to)


def write(path: Path, data: bytes) -> None:
    with staged(path, data) as draft:
        publish(draft, path)


def write_unlocked(path: Path, data: bytes) -> None:
    """Write a file that no lock guards, through a draft that no other writer shares."""
    with staged(path, data, f"fulcrum-{os.urandom(4).hex()}") as draft:
        publish(draft, path)


def write_plainly(path: Path, data: bytes) -> None:
    """Write with no draft and no sync, to a pipe or a device, or to a file that may be lost."""
    if _rehearsed.get() is None:
        path.write_bytes(data)


def keep_copy(path: Path, data: bytes, suffix: str) -> Path:
    """Save bytes that a repair is about to replace, under a name not yet taken."""
    copy, number = path.with_name(f"{path.name}.{suffix}"), 1
    while exists(copy):
        number += 1
        copy = path.with_name(f"{path.name}.{suffix}-{number}")
    write(copy, data)
    return copy
