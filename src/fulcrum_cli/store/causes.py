"""Why a file could not be read or written, in a player's words, and what to do about it."""

import errno
import os
import stat
from pathlib import Path
from typing import NamedTuple

WINDOWS = os.name == "nt"


class Cause(NamedTuple):
    reason: str
    remedy: str


FOLDER = Cause("it is a folder", "Name a file")
READ_ONLY = Cause("it is read-only", "Make it writable")
_HELD = Cause("another program has it open", "Close it there")
_BAD_NAME = Cause("this disk does not allow that name", "Choose a plainer name")
_LONG_NAME = Cause("its name or path is too long", "Choose a shorter one")
_FULL = Cause("the disk is full", "Free some space")
_READ_ONLY_DISK = Cause("the disk is read-only", "Use a disk that can be written")
_GONE = Cause("its drive or network share cannot be reached", "Connect it again")

_BY_ERRNO = {
    errno.ENOSPC: _FULL,
    errno.EDQUOT: Cause("your disk quota is used up", "Free some space"),
    errno.EFBIG: Cause("it would pass the limit on a file's size", "Raise the limit or use another disk"),
    errno.EROFS: _READ_ONLY_DISK,
    errno.EISDIR: FOLDER,
    errno.ENAMETOOLONG: _LONG_NAME,
    errno.EILSEQ: _BAD_NAME,
    errno.ELOOP: Cause("its symbolic links go round in a loop", "Mend the link"),
    errno.EBUSY: _HELD,
    errno.ETXTBSY: _HELD,
    errno.EIO: Cause("the disk reported an input/output error", "Check the disk and its connection"),
    errno.EMFILE: Cause("too many files are open", "Raise the limit on open files"),
    errno.ENFILE: Cause("too many files are open", "Close some programs"),
    errno.ESTALE: _GONE,
    errno.ENOTCONN: _GONE,
    errno.ETIMEDOUT: _GONE,
    errno.EHOSTDOWN: _GONE,
}
_BY_WINDOWS_CODE = {
    19: _READ_ONLY_DISK,  # ERROR_WRITE_PROTECT
    21: _GONE,  # ERROR_NOT_READY
    32: _HELD,  # ERROR_SHARING_VIOLATION
    33: _HELD,  # ERROR_LOCK_VIOLATION
    39: _FULL,  # ERROR_HANDLE_DISK_FULL
    53: _GONE,  # ERROR_BAD_NETPATH
    64: _GONE,  # ERROR_NETNAME_DELETED
    67: _GONE,  # ERROR_BAD_NET_NAME
    123: _BAD_NAME,  # ERROR_INVALID_NAME
    206: _LONG_NAME,  # ERROR_FILENAME_EXCED_RANGE
    1224: _HELD,  # ERROR_USER_MAPPED_FILE
}


def of(error: OSError, path: Path, *, writing: bool) -> Cause:
    if cause := _BY_WINDOWS_CODE.get(getattr(error, "winerror", 0)) or _BY_ERRNO.get(error.errno or 0):
        return cause
    if error.errno == errno.EINVAL and error.filename:
        return _BAD_NAME
    if isinstance(error, FileNotFoundError | NotADirectoryError | FileExistsError) and (cause := _no_folder(path)):
        return cause
    if isinstance(error, FileNotFoundError) and WINDOWS and len(str(error.filename)) >= 260:
        return _LONG_NAME
    if isinstance(error, PermissionError):
        return _denied(path, writing)
    return Cause(error.strerror or str(error), "Check the path and its disk")


def _mode(path: Path) -> int:
    """0 if there is no telling."""
    try:
        return path.stat().st_mode
    except OSError:
        return 0


def _no_folder(path: Path) -> Cause | None:
    for parent in path.parents:
        if (mode := _mode(parent)) and not stat.S_ISDIR(mode):
            return Cause(f"{parent} is a file, not a folder", "Correct the path")
    if not _mode(path.parent):
        return Cause(f"the folder {path.parent} does not exist", "Make the folder or correct the path")
    return None


def _denied(path: Path, writing: bool) -> Cause:
    """Windows says "Permission denied" of a folder, of a read-only file, and of one that Excel has open."""
    mode = _mode(path)
    if stat.S_ISDIR(mode):
        return FOLDER
    if writing and mode and not mode & stat.S_IWUSR:
        return READ_ONLY
    if WINDOWS and mode:
        return Cause(
            "another program has it open, or it is not yours to use", "Close it there or check its permissions"
        )
    if writing and not (mode and os.access(path.parent, os.W_OK)):
        return Cause("you have no permission to write in its folder", "Change the permissions or use another folder")
    return Cause("you have no permission to use it", "Check its permissions and its folder's")
