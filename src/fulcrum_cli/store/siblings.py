"""The files beside a campaign file: which journal is its own, and which files are a sync service's copies."""

import os
import re
from contextlib import suppress
from pathlib import Path

# No name can end in both, so no two campaign files have the same journal.
OF_TOML = ".journal.jsonl"
OF_OTHER = "-journal.jsonl"

# What Dropbox, Nextcloud and Syncthing add to a name; and what Google Drive, iCloud and OneDrive do.
_CONFLICT = r"(?i: ?[(\[].*conflict.*[)\]].*|\.sync-conflict-.*|_conflict-\d.*)"
_NUMBER_OR_MACHINE = r" ?\(\d+\)| \d+|-[\w-]*[A-Z][\w-]*"


def journal(path: Path) -> Path:
    """The only journal that this campaign file ever writes to."""
    by_stem = path.with_name(path.stem + OF_TOML)
    if path.suffix == ".toml":
        return by_stem
    with suppress(OSError):  # where letter case does not count, x.TOML is x.toml
        if path.suffix.lower() == ".toml" and path.samefile(path.with_suffix(".toml")) and by_stem.exists():
            return by_stem
    return path.with_name(path.name + OF_OTHER)


def history(path: Path) -> Path:
    """The journal to read. The first release gave `v1.2` the journal of `v1.toml`: it is read until it is copied."""
    own, by_stem = journal(path), path.with_name(path.stem + OF_TOML)
    if not os.path.exists(own) and os.path.exists(by_stem) and not os.path.exists(owner(by_stem)):  # noqa: PTH110
        return by_stem
    return own


def is_journal(path: Path) -> bool:
    return any(path.name.endswith(ending) and path.name != ending for ending in (OF_TOML, OF_OTHER))


def owner(journal: Path) -> Path:
    if journal.name.endswith(OF_TOML):
        return journal.with_name(journal.name.removesuffix(OF_TOML) + ".toml")
    return journal.with_name(journal.name.removesuffix(OF_OTHER))


def journals(path: Path) -> list[Path]:
    """Every journal in the folder, the likeliest to hold this file's history first."""
    return sorted(filter(is_journal, _folder(path)), key=lambda each: each.name != path.stem + OF_TOML)


def conflicted_copies(path: Path) -> list[Path]:
    """Of the campaign file and its journal. A numbered name with a journal of its own is another campaign."""
    stem, ending, journal_stem = map(re.escape, (path.stem, path.suffix, journal(path).stem))
    certain = re.compile(
        rf"{stem}(?:{_CONFLICT})(?:{ending}|\.jsonl)|{journal_stem}(?:{_CONFLICT}|{_NUMBER_OR_MACHINE})\.jsonl"
    )
    likely = re.compile(rf"{stem}(?:{_NUMBER_OR_MACHINE}){ending}")
    return [
        each
        for each in _folder(path)
        if certain.fullmatch(each.name) or (likely.fullmatch(each.name) and not journal(each).exists())
    ]


def _folder(path: Path) -> list[Path]:
    try:
        return sorted(path.parent.iterdir())
    except OSError:
        return []
