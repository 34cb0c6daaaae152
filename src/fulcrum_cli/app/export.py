"""Writing a report to a file."""

import errno
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from fulcrum_cli.model import limits
from fulcrum_cli.model.box import Box
from fulcrum_cli.model.errors import Damaged, Refusal
from fulcrum_cli.model.remedies import Add
from fulcrum_cli.store import box_file, disk, paths

_ANOTHER_NAME = "Choose a name such as report.html."
_FORMAT_KEY = re.compile(rb'^(\xef\xbb\xbf)?(format *= *\d+\s*(#|$)|\{"format": ?\d+, ?"campaign":)', re.MULTILINE)


def as_workbook(tabs: dict[str, list[list[Any]]], signature: str) -> bytes:
    from fulcrum_cli.exchange import workbook

    return workbook.write_values(tabs, signature)


def write(typed: str, data: bytes, campaign: Path, *, force: bool, is_report: Callable[[bytes], bool]) -> Path:
    """Replaces an earlier report or an empty file; anything else only by force; a campaign, journal or box never."""
    given, path = Path(typed), paths.typed_path(typed)
    kept = Refusal(f"{typed} could be a campaign, a journal or a box.", _ANOTHER_NAME)
    if _is_named_like_a_record(given) or _is_named_like_a_record(path) or path in _in_use(campaign):
        raise kept
    with disk.writing(path):
        for stream in (given, path):  # /dev/stdout, when it is a pipe, resolves to no path
            if stream.is_char_device() or stream.is_fifo():
                stream.write_bytes(data)
                return stream
        if path.is_dir():
            raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
        old = disk.read(path, limits.JOURNAL_BYTES) if path.exists() else None
        if old and not is_report(old):
            if _holds_a_record(old, path):
                raise kept
            if not force:
                raise Refusal(
                    f"{typed} exists, and is not a report as fulcrum wrote it.",
                    "Choose another name.",
                    Add("force", "To replace it"),
                )
        if old is not None and not os.access(path, os.W_OK):  # a rename would pay no heed to this
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    disk.write_unlocked(path, data)
    return path


def _is_named_like_a_record(path: Path) -> bool:
    return path.suffix.lower() in (".toml", ".jsonl")


def _holds_a_record(data: bytes, path: Path) -> bool:
    """A campaign or a journal, even a damaged one, shows its format. A box need not."""
    if _FORMAT_KEY.search(data):
        return True
    try:
        return len(data) <= limits.FILE_BYTES and box_file.decode(data, path) != Box()
    except Damaged:
        return False


def _in_use(campaign: Path) -> list[Path]:
    """Any of these may be a link to a file of another name."""
    home = paths.home()
    return [paths.real(path) for path in (campaign, paths.journal_of(campaign), home.box, home.remembered)]
