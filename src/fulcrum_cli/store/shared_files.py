"""Files that are made to be shared: cards that come and go, and reports."""

import codecs
import errno
import os
import re
from contextlib import suppress
from pathlib import Path

from fulcrum_cli.model import limits
from fulcrum_cli.model.cards.box import Box
from fulcrum_cli.model.errors import Damaged, FulcrumError, Refusal, Unknown
from fulcrum_cli.model.remedies import Add
from fulcrum_cli.store import box_file, changes, disk, paths, toml_text
from fulcrum_cli.store.home import Home
from fulcrum_cli.store.saved import Saved

EXPORTED = "# Cards exported from fulcrum.\n"

_ANOTHER_NAME = "Choose a name such as report.html."
_FORMAT_KEY = re.compile(rb'^(\xef\xbb\xbf)?(format *= *\d+\s*(#|$)|\{"format": ?\d+, ?"campaign":)', re.MULTILINE)


def read(typed: str) -> bytes:
    data = disk.read(paths.real(Path(typed)), limits.FILE_BYTES)
    if data is None:
        raise Unknown(f"There is no file {typed}.", "Check its name and its folder.")
    return data


def box_in(data: bytes, typed: str) -> Box:
    """Read a box as its owner's home would, where one that is written by hand has whole zones."""
    path = Path(typed)
    if "journal" in (document := toml_text.parse(data, path, "Correct it in an editor.")) or "seed" in document:
        raise Refusal(f"{typed} is a campaign, not a box.", "Import an export of its owner's cards.")
    box = box_file.from_document(document, path)
    generated = any(header.strip().encode() in data[:200] for header in (EXPORTED, box_file.HEADER))
    return box if generated else box_file.with_whole_zones(box)


def write_cards(typed: str, data: bytes, home: Home, *, force: bool) -> Path:
    """Write an export. It replaces a file only by force, and never the player's own box or a campaign."""
    path = paths.typed_path(typed)
    own = (home.box, home.remembered)
    if path in map(paths.real, own) or (path.suffix.lower() == ".toml" and _is_a_campaign(path)):
        raise Refusal(f"{typed} is your own box, or could be a campaign.", "Choose another name.")
    if disk.exists(path) and not force:
        raise Refusal(f"{typed} exists.", "Choose another name.", Add("force", "To replace it"))
    disk.write_unlocked(path, data)
    return path


def _is_a_campaign(path: Path) -> bool:
    try:
        box_file.read(path)
    except Damaged:
        return True
    return paths.journal_of(path).exists()


def write_report(typed: str, data: bytes, saved: Saved, home: Home, *, force: bool) -> Path:
    """Write a report over nothing but an empty file or this campaign's unedited report, unless by force.

    A campaign, a journal or a box is never replaced.
    """
    given, path = Path(typed), paths.typed_path(typed)
    kept = Refusal(f"{typed} could be a campaign, a journal or a box.", _ANOTHER_NAME)
    if _is_named_like_a_record(given) or _is_named_like_a_record(path) or path in _in_use(saved.path, home):
        raise kept
    with disk.writing(path):
        for stream in (given, path):  # /dev/stdout, when it is a pipe, resolves to no path
            if stream.is_char_device() or stream.is_fifo():
                disk.write_plainly(stream, data)
                return stream
        if path.is_dir():
            raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
        old = disk.read(path, limits.JOURNAL_BYTES) if path.exists() else None
        if old and old != data and not home.has_report(_digest(old, saved)):
            if _holds_a_record(old, path):
                raise kept
            if not force:
                raise Refusal(
                    f"{typed} exists, and is not known to be an unedited report of this campaign.",
                    "Choose another name.",
                    Add("force", "To replace it"),
                )
        if old is not None and not os.access(path, os.W_OK):  # a rename would pay no heed to this
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    disk.write_unlocked(path, data)
    with suppress(FulcrumError):  # the report is written all the same, but it will take force to replace it
        home.add_report(_digest(data, saved))
    return path


def _digest(report: bytes, saved: Saved) -> str:
    """A digest of a report with its campaign. The path tells copies of a campaign apart. A BOM or CRLF is no edit."""
    owner = os.fsencode(f"{saved.path}\0{saved.last.campaign if saved.last else ''}\0")
    return changes.digest(owner + report.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n"))


def _is_named_like_a_record(path: Path) -> bool:
    return path.suffix.lower() in (".toml", ".jsonl")


def _holds_a_record(data: bytes, path: Path) -> bool:
    """Whether a file is a box, or shows the format number of a campaign or a journal, even a damaged one."""
    if _FORMAT_KEY.search(data):
        return True
    try:
        return len(data) <= limits.FILE_BYTES and box_file.decode(data, path) != Box()
    except Damaged:
        return False


def _in_use(campaign: Path, home: Home) -> list[Path]:
    """Return the real paths of the player's records, any of which may be a link to a file of another name."""
    records = (campaign, paths.journal_of(campaign), home.box, home.remembered, home.box_history)
    return [paths.real(path) for path in records]
