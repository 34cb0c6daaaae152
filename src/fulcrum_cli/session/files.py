"""The player's files, apart from the campaign in hand: finding, choosing and naming campaigns, and reading a script."""

import io
from itertools import count
from pathlib import Path
from typing import BinaryIO, NamedTuple

from fulcrum_cli.model import limits
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.errors import Damaged, Unknown, Usage
from fulcrum_cli.session import commit
from fulcrum_cli.session.session import Session
from fulcrum_cli.store import disk, journal, paths
from fulcrum_cli.store.home import LIST_CAMPAIGNS

ARCHIVE = "archive"


class Found(NamedTuple):
    path: Path
    campaign: Campaign | Damaged
    notices: list[str]


def _look_at(path: Path) -> Found:
    try:
        return Found(path, commit.read(path).campaign, paths.conflict_notices(path))
    except Damaged as error:
        return Found(path, error, paths.conflict_notices(path))


def campaigns(session: Session) -> list[Found]:
    return [_look_at(path) for path in paths.known(session.home)]


def dates(path: Path) -> tuple[str | None, str | None]:
    """When it was first and last played, from the two ends of its journal. None is not known."""
    source = paths.journal_of(path)
    if not (last := journal.tail(source).last):
        return None, None
    lines = io.BytesIO(disk.read(source, limits.JOURNAL_BYTES) or b"")
    first = next(filter(None, (journal.decode(line, source) for line in lines)), last)
    return (None if first.kind == "start" else first.time), last.time


def _a_campaign(path: Path) -> Path:
    if not paths.exists(path):
        raise Unknown(f"There is no campaign at {path}.", LIST_CAMPAIGNS)
    if not disk.exists(paths.journal_of(path)):
        commit.read(path)  # with no journal to vouch for it, it must be a sound campaign file
    return path


def archive(session: Session, typed: str | None, *, dry_run: bool) -> Path:
    """Move a campaign's two files into a folder beside them, and out of the lists. Return where its file is now."""
    path = _a_campaign(paths.named(typed) if typed else session.path)
    is_there = path.parent.name == ARCHIVE
    aside = path if is_there else free_file(path.parent / ARCHIVE, path.stem)
    if dry_run:
        return aside
    with disk.lock(path):
        for old, new in () if is_there else ((path, aside), (paths.journal_of(path), paths.own_journal(aside))):
            if disk.exists(old):
                disk.move(old, new)
    if session.home:
        session.home.drop(path)
    session.pinned = None if session.pinned == path else session.pinned
    return aside


def use(session: Session, typed: str, *, dry_run: bool) -> Found:
    path = _a_campaign(paths.named(typed))
    if session.home and not dry_run:
        session.home.choose(path)
        session.pinned = path
    return _look_at(path)


def free_file(folder: Path, stem: str) -> Path:
    names = (folder / (f"{stem}.toml" if copy == 1 else f"{stem}-{copy}.toml") for copy in count(1))
    return next(path for path in names if not paths.exists(path))


def free_name(stem: str) -> str:
    names = (f"{stem} {number}" for number in count(1))
    return next(name for name in names if not paths.exists(paths.default(name)))


def script(typed: str, stream: BinaryIO | None = None) -> str:
    """The text of the named file, or of the stream that stands for it."""
    try:
        with stream or paths.typed_path(typed).open("rb") as source:
            data = source.read(limits.FILE_BYTES + 1)
        if len(data) > limits.FILE_BYTES:
            raise Usage(f"{typed} is larger than the limit of {limits.FILE_BYTES // 2**20} MB.", "Split it.")
        return data.decode("utf-8-sig")
    except OSError as error:
        raise Unknown(f"{typed} cannot be read: {disk.cause(error)}.", "Check the path and the file.") from None
    except UnicodeDecodeError:
        raise Usage(f"{typed} is not saved as UTF-8.", "Save it again as UTF-8.") from None
