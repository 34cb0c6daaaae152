"""Every step that touches the disk, and what is promised once it returns."""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from fulcrum_cli.model.errors import Damaged, Locked, Unwritable

LOCK_SECONDS = 3.0
_WRITE = os.O_WRONLY | os.O_CREAT | getattr(os, "O_BINARY", 0)


def read(path: Path, limit: int, last: int | None = None) -> bytes | None:
    """The file's bytes, or only its `last` ones. None if there is no such file."""
    try:
        if not path.is_file():
            path.stat()
            raise Damaged(f"{path} is not an ordinary file.", "Name the file itself.")
        with path.open("rb") as file:
            if (size := file.seek(0, os.SEEK_END)) > limit:
                raise Damaged(
                    f"{path} is larger than the limit of {limit // 2**20} MB.", "Check that it is the right file."
                )
            file.seek(0 if last is None else max(0, size - last))
            return file.read()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise Damaged(f"{path} cannot be read: {error.strerror}.", "Check the path and its permissions.") from error


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        remedy = "Nothing was recorded. Free some space or fix the permissions, and repeat the command."
        raise Unwritable(f"{path} cannot be written: {error.strerror}.", remedy) from error


@contextmanager
def lock(path: Path) -> Iterator[None]:
    """One writer at a time. The system releases the lock of a process that dies."""
    import filelock

    guard = filelock.FileLock(path.with_name(f".{path.name}.lock"))
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            guard.acquire(timeout=LOCK_SECONDS, poll_interval=0.01)
        except filelock.Timeout:
            raise Locked(
                f"{path} is locked by another fulcrum.", "Nothing was recorded. Try again in a moment."
            ) from None
    try:
        yield
    finally:
        guard.release()


def _write_all(descriptor: int, data: bytes) -> None:
    view = memoryview(data)
    while view:
        view = view[os.write(descriptor, view) :]
    os.fsync(descriptor)


def _sync_folder(path: Path) -> None:
    """Make a new name durable. Windows and some network shares cannot, and need not."""
    with suppress(OSError):
        descriptor = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def append(path: Path, data: bytes) -> None:
    """Durable once it returns. If it fails, the file is put back as it was."""
    with writing(path):
        descriptor = os.open(path, _WRITE | os.O_APPEND, 0o666)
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
        _sync_folder(path)


def cut(path: Path, count: int) -> None:
    """Drop the last `count` bytes."""
    with writing(path):
        descriptor = os.open(path, _WRITE)
        try:
            os.ftruncate(descriptor, os.fstat(descriptor).st_size - count)
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def staged(path: Path, data: bytes) -> Iterator[Path]:
    """The next contents of `path`, safely on disk beside it, for `publish`."""
    draft = path.with_name(f".{path.name}.new")
    try:
        with writing(path):
            draft.unlink(missing_ok=True)
            descriptor = os.open(draft, _WRITE | os.O_EXCL, 0o666)
            try:
                _write_all(descriptor, data)
            finally:
                os.close(descriptor)
            with suppress(FileNotFoundError):
                shutil.copymode(path, draft)
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink(missing_ok=True)


def publish(draft: Path, path: Path) -> None:
    """Atomic. On Windows a reader or a virus scanner may hold the old file for a moment."""
    with writing(path):
        for tries_left in reversed(range(10 if os.name == "nt" else 1)):
            try:
                draft.replace(path)
                break
            except PermissionError:
                if not tries_left:
                    raise
                time.sleep(0.05)
    _sync_folder(path)


def write(path: Path, data: bytes) -> None:
    with staged(path, data) as draft:
        publish(draft, path)


def keep_copy(path: Path, data: bytes, suffix: str) -> Path:
    """Save bytes that a repair is about to replace, under a name not yet taken."""
    copy, number = path.with_name(f"{path.name}.{suffix}"), 1
    while copy.exists():
        number += 1
        copy = path.with_name(f"{path.name}.{suffix}-{number}")
    write(copy, data)
    return copy
