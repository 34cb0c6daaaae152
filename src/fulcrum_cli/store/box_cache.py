"""A large box, or a campaign's own cards, already parsed.

tomllib takes longer over a full box than the rest of a command takes to run. The cache names the bytes that it was
made from, so it is never stale, and it may be deleted at any time.
"""

from contextlib import suppress
from pathlib import Path

import msgspec

from fulcrum_cli.model import limits
from fulcrum_cli.model.campaign import FORMAT
from fulcrum_cli.model.cards.box import Box
from fulcrum_cli.model.errors import Damaged
from fulcrum_cli.store import changes, disk

SMALLEST = 8192  # bytes of TOML that are worth a cache

_unsaved: dict[Path, tuple[bytes, Box]] = {}


def _beside(path: Path) -> Path:
    return path.with_name(f".{path.name}.cache")


def _seal(source: bytes, parsed: bytes) -> bytes:
    return changes.digest(b"format %d" % FORMAT + source + parsed).encode()


def find(path: Path, source: bytes) -> Box | None:
    with suppress(Damaged, msgspec.DecodeError):
        seal, _, parsed = (disk.read(_beside(path), limits.FILE_BYTES) or b"").partition(b"\n")
        if seal == _seal(source, parsed):
            return msgspec.json.decode(parsed, type=Box)
    return None


def offer(path: Path, source: bytes, box: Box) -> None:
    """Hold a parsed box for `save`, as a command that records nothing must write nothing."""
    if len(source) >= SMALLEST:
        _unsaved[path] = source, box


def save(*paths: Path) -> None:
    for path in _unsaved.keys() & set(paths):
        source, box = _unsaved.pop(path)
        parsed = msgspec.json.encode(box)
        with suppress(OSError):  # no sync: the seal shows up a write that was cut short
            disk.write_plainly(_beside(path), _seal(source, parsed) + b"\n" + parsed)
