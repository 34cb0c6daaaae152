"""The journal: one checksummed JSON object a line, only ever appended to."""

import codecs
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import msgspec

from fulcrum_cli.model import limits
from fulcrum_cli.model.campaign import FORMAT
from fulcrum_cli.model.journal import Document, Entry
from fulcrum_cli.store import changes, disk
from fulcrum_cli.store.toml_text import Newer

SUFFIX = ".journal.jsonl"
_SUM = b',"sum":"'


class _Version(msgspec.Struct):
    format: int = FORMAT


def beside(campaign_file: Path) -> Path:
    return campaign_file.with_name(campaign_file.stem + SUFFIX)


def now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


def encode(entry: Entry) -> bytes:
    """The checksum covers every byte of the line before it."""
    body = msgspec.json.encode(entry)[:-1]
    return body + _SUM + changes.digest(body).encode() + b'"}\n'


def decode(line: bytes, path: Path) -> Entry | None:
    """None if the line is not a whole entry. A BOM and CRLF, which editors and git add, change nothing."""
    line = line.removeprefix(codecs.BOM_UTF8).strip()
    body, _, checksum = line.rpartition(_SUM)
    if checksum != changes.digest(body).encode() + b'"}':
        return None
    try:
        if (version := msgspec.json.decode(line, type=_Version).format) > FORMAT:
            raise Newer(path, version)
        return msgspec.json.decode(line, type=Entry)
    except (ValueError, RecursionError):
        return None


class Tail(NamedTuple):
    last: Entry | None
    torn: bytes  # whatever follows the last whole entry
    unterminated: bool = False  # the last entry is whole but for its newline


def tail(path: Path) -> Tail:
    """Reads only as much of the end as it takes."""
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


class Scan(NamedTuple):
    entries: list[Entry]  # the unbroken run from the first
    problems: list[str]
    beyond: list[Entry]  # whole entries after the first problem


def scan(path: Path) -> Scan:
    """Every entry. Lines after the last whole entry are a torn tail, not damage."""
    found = Scan([], [], [])
    bad: list[int] = []
    previous = None
    for number, line in enumerate((disk.read(path, limits.JOURNAL_BYTES) or b"").split(b"\n"), 1):
        if not (entry := decode(line, path)):
            bad += [number] if line.strip() else []
            continue
        due = previous.seq + 1 if previous else 1
        found.problems.extend(f"{path.name} line {each}: damaged, as its checksum does not match." for each in bad)
        if not bad and entry.seq != due:
            found.problems.append(f"{path.name} line {number}: entry {entry.seq} stands where entry {due} belongs.")
        elif previous and entry.campaign != previous.campaign:
            found.problems.append(f"{path.name} line {number}: entry {entry.seq} is from another campaign.")
        (found.beyond if found.problems else found.entries).append(entry)
        previous, bad = entry, []
    return found


def fold(entries: list[Entry]) -> Document:
    return changes.patch({}, (change for entry in entries for change in entry.changes))
