"""The journal: one checksummed JSON object a line, only ever appended to."""

import codecs
import re
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import msgspec

from fulcrum_cli.model import limits
from fulcrum_cli.model.actions.tools import Rebuild
from fulcrum_cli.model.campaign import FORMAT
from fulcrum_cli.model.errors import Damaged
from fulcrum_cli.model.journal import Document, Entry
from fulcrum_cli.model.remedies import Remedy, Step
from fulcrum_cli.store import changes, disk, migrations
from fulcrum_cli.store.toml_text import Newer

_SUM = b',"sum":"'
_AFTER_A_SUM = re.compile(rb'(?<=,"sum":"[0-9a-f]{16}"\})')
CONFLICT_MARKER = re.compile(rb"^(?:<{7}|={7}|>{7}|\|{7})(?:\s|$)", re.MULTILINE)


class _Version(msgspec.Struct):
    format: int = FORMAT


def now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


def encode(entry: Entry) -> bytes:
    """Return an entry's line, which ends with a checksum of every byte before it."""
    body = msgspec.json.encode(entry)[:-1]
    return body + _SUM + changes.digest(body).encode() + b'"}\n'


def decode(line: bytes, path: Path) -> Entry | None:
    """Return a line's entry, or None if it is not whole. A BOM and CRLF, which editors and git add, change nothing."""
    line = line.removeprefix(codecs.BOM_UTF8).strip()
    body, _, checksum = line.rpartition(_SUM)
    if checksum != changes.digest(body).encode() + b'"}':
        return None
    try:
        if (version := msgspec.json.decode(line, type=_Version).format) > FORMAT:
            raise Newer(path, version)
        return migrations.migrated_entry(msgspec.json.decode(line, type=Entry))
    except (ValueError, RecursionError):
        return None


class Tail(NamedTuple):
    last: Entry | None
    torn: bytes  # whatever follows the last whole entry
    unterminated: bool = False  # the last entry is whole but for its newline


def tail(path: Path) -> Tail:
    """Return a journal's last whole entry and what follows it, reading only as much of the end as that takes."""
    window = 1 << 15
    while True:
        data = disk.read(path, limits.JOURNAL_BYTES, last=window) or b""
        end, whole_file = len(data), len(data) < window
        while end > 0 and ((start := data.rfind(b"\n", 0, end - 1) + 1) or whole_file):
            if entry := decode(data[start:end], path):
                return Tail(entry, data[end:], not data[:end].endswith(b"\n"))
            end = start
        if whole_file:
            return Tail(None, data)
        window *= 8


def unreadable(path: Path, data: bytes) -> Damaged:
    """Return the error for a journal in which not one line is a whole entry."""
    anew = Step(Rebuild(from_file=True), "To set it aside and start a new journal")
    if b"\0" in data.strip(b"\0") or not _is_utf_8(data):
        return Damaged(
            f"{path} is not saved as UTF-8, so none of its entries can be read.",
            "Save it again as UTF-8 (not UTF-16 or 'Unicode'), or put a good copy back.",
            anew,
        )
    if any(decode(piece, path) for piece in _AFTER_A_SUM.split(data)):
        return Damaged(f"{path} has lost its line ends.", Step(Rebuild(), "To mend it"))
    return Damaged(f"{path} is damaged: no line of it is a whole entry.", "Put a good copy back.", anew)


def _is_utf_8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


class Scan(NamedTuple):
    entries: list[Entry]  # the unbroken run from the first
    problems: list[str]
    whole: dict[int, Entry]  # every whole entry by its number, wherever it stands
    scraps: list[bytes]  # the lines that are not entries
    fork: int | None  # the first number at which two histories are mixed


def scan(path: Path) -> Scan:
    """Every entry. Lines after the last whole entry are a torn tail, not damage."""
    entries: list[Entry] = []
    problems: list[str] = []
    whole: dict[int, Entry] = {}
    scraps: list[bytes] = []
    unreported: list[str] = []
    forks: dict[int, str] = {}
    previous = None
    for number, line in enumerate((disk.read(path, limits.JOURNAL_BYTES) or b"").split(b"\n"), 1):
        place = f"{path.name} line {number}"
        if entry := decode(line, path):
            found = [entry]
        elif line.strip():
            scraps.append(line)
            unreported.append(f"{place}: {_fault(line)}.")
            found = [each for piece in _AFTER_A_SUM.split(line) if (each := decode(piece, path))]  # lines run together
        else:
            continue
        if CONFLICT_MARKER.match(line):
            problems += unreported
            unreported = []
        for entry in found:
            due = previous.seq + 1 if previous else 1
            if entry.campaign != next(iter(whole.values()), entry).campaign:
                forks.setdefault(entry.seq, f"{place}: entry {entry.seq} is from another campaign.")
            elif whole.setdefault(entry.seq, entry) != entry:
                forks.setdefault(entry.seq, f"{place}: a second entry {entry.seq}: two diverged journals were merged.")
            elif entry.seq != due and not unreported:
                problems.append(f"{place}: entry {entry.seq} stands where entry {due} belongs.")
            problems += unreported
            if not problems and not forks:
                entries.append(entry)
            previous, unreported = entry, []
    fork = min(forks, default=None)
    return Scan(entries, problems if fork is None else [forks[fork], *problems], whole, scraps, fork)


def _fault(line: bytes) -> str:
    if CONFLICT_MARKER.match(line):
        return "a conflict marker, left by a merge"
    if not _is_utf_8(line):
        return "damaged, or not saved as UTF-8"
    return "damaged, as its checksum does not match"


MEND = Step(Rebuild(), "To mend it, keeping every entry that is whole")
UNMIX = (
    "Two histories cannot be blended. Put back the journal and the campaign file of the one that you want.",
    Step(Rebuild(from_file=True), "Or keep the campaign file as it is, with the history that the two share"),
)


def damage(found: Scan) -> Damaged:
    return Damaged("\n  ".join(("The journal is damaged:", *found.problems[:5])), *remedies(found))


def remedies(found: Scan) -> tuple[Remedy, ...]:
    return (MEND,) if found.fork is None else UNMIX


def fold(entries: list[Entry]) -> Document:
    return changes.patch({}, (change for entry in entries for change in entry.changes))
