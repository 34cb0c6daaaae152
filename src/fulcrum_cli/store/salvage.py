"""A whole journal out of a damaged one.

Each change records its value before and after, so the state can be worked forwards from the start and backwards from
the campaign file. What a lost entry changed is the difference between the two, and the next entry's hash proves it.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from fulcrum_cli.model.campaign import FORMAT
from fulcrum_cli.model.errors import Damaged
from fulcrum_cli.model.journal import Change, Document, Entry, EntryKind
from fulcrum_cli.store import changes, journal, migrations


class Anchor(NamedTuple):
    """A sound campaign file, and the number of the entry that it was written from."""

    seq: int
    document: Document


class Diverged(Damaged):
    def __init__(self, seq: int) -> None:
        super().__init__(
            f"The journal does not add up at entry {seq}, as when two diverged journals are merged.", *journal.UNMIX
        )
        self.seq = seq


class _Scrap(msgspec.Struct):
    changes: tuple[Change, ...]


def mend(whole: list[Entry], scraps: list[bytes], anchor: Anchor | None) -> list[Entry]:
    """Return entries numbered from 1 without a gap, whose changes add up. `whole` is in order.

    A run of whole entries whose starting state no hash proves becomes part of the gap around it.
    """
    mended: list[Entry] = []
    document: Document = {}
    hints, uncertain = list(_hints(scraps)), 0
    for run in _runs(whole):
        if run[0].seq > len(mended) + 1:
            guesses = _guesses(document, run, whole, hints, anchor)
            if not (start := next((guess for guess in guesses if _leads_to(guess, run[0])), None)):
                continue
            mended += _stand_ins(len(mended) + 1, run[0], document, start)
            document, uncertain = start, len(mended)
        for entry in run:
            document = changes.patch(document, entry.changes)
            if not migrations.vouches_for(entry, document):
                raise Diverged(entry.seq)
            if _reaches_back(entry, uncertain):
                mended.append(replace(entry, kind="restore", targets=(), rewritten=(), salvage="gap"))
                uncertain = entry.seq
            else:
                mended.append(entry)
    return mended


def _reaches_back(entry: Entry, seq: int) -> bool:
    """Return whether it undoes, redoes or amends an entry up to `seq`.

    A lost entry may itself have been an undo, so only the changes of such an entry are certain.
    """
    named = (*entry.targets, *(target for each in entry.rewritten for target in (each.seq, *each.targets)))
    return entry.kind != "edit" and any(target <= seq for target in named)


def lost(first: int, last: int) -> str:
    """What the history shows in place of a command."""
    return f"(entry {last} was lost)" if first == last else f"(entries {first} to {last} were lost)"


def _runs(whole: list[Entry]) -> list[list[Entry]]:
    runs: list[list[Entry]] = []
    for entry in whole:
        if runs and runs[-1][-1].seq + 1 == entry.seq:
            runs[-1].append(entry)
        else:
            runs.append([entry])
    return runs


def _hints(scraps: list[bytes]) -> Iterator[tuple[Change, ...]]:
    """Yield the changes of each damaged line in which they can still be read."""
    for line in scraps:
        with suppress(ValueError, RecursionError):
            found = msgspec.json.decode(b'{"changes":' + line.rpartition(b',"changes":')[2], type=_Scrap).changes
            if all(change.path for change in found):
                yield found


def _rewind(document: Document, entries: list[Entry]) -> Document:
    return changes.patch(document, (change for entry in reversed(entries) for change in changes.inverse(entry.changes)))


def _guesses(
    document: Document, run: list[Entry], whole: list[Entry], hints: list[tuple[Change, ...]], anchor: Anchor | None
) -> Iterator[Document]:
    """What the state may have been just before `run`, given `document` on the far side of the gap. Best first."""
    later = [entry for entry in whole if entry.seq >= run[0].seq]
    anchored = anchor and anchor.seq >= run[0].seq - 1
    backwards = [_rewind(anchor.document, [e for e in later if e.seq <= anchor.seq])] if anchor and anchored else []
    if anchor and anchor.seq <= run[-1].seq:
        yield from backwards
    yield _rewind(document, run)  # a later change tells what it found
    yield from backwards
    yield _rewind(document, later)
    for hint in hints:
        yield _rewind(changes.patch(document, hint), run)


def _leads_to(document: Document, entry: Entry) -> bool:
    return migrations.vouches_for(entry, changes.patch(document, entry.changes))


def _stand_ins(first: int, following: Entry, before: Document, after: Document) -> Iterator[Entry]:
    """One for each lost number, so that every other entry keeps its own. One of them carries the whole change."""
    last = following.seq - 1
    carrier = 1 if first == 1 else last
    for seq in range(first, last + 1):
        kind: EntryKind = "comment"  # which is no step for undo
        if seq == carrier:
            kind = "start" if seq == 1 else "restore"
        yield Entry(
            format=FORMAT,
            campaign=following.campaign,
            seq=seq,
            time=following.time,
            day=(before or after)["day"],
            kind=kind,
            command=lost(first, last),
            salvage="lost" if first == last else "gap",
            changes=changes.diff(before, after) if seq == carrier else (),
            state=changes.state_hash(after if seq >= carrier else before),
        )
