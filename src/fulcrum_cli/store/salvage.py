"""A whole journal out of a damaged one.

Each change records its value before and after, so the state can be worked forwards from the start and backwards from
the campaign file. What a lost entry changed is the difference between the two, and the next entry's hash proves it.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from fulcrum_cli.model.campaign import FORMAT
from fulcrum_cli.model.errors import Damaged
from fulcrum_cli.model.journal import Change, Document, Entry, EntryKind
from fulcrum_cli.store import campaign_file, changes, journal, schema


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
    """Entries numbered from 1 without a gap, whose changes add up. `whole` is in order."""
    mended: list[Entry] = []
    document: Document = {}
    exact, hints = True, list(_hints(scraps))
    for run in _runs(whole):
        if run[0].seq > len(mended) + 1:
            guesses = list(_guesses(document, run, whole, hints, anchor))
            proven = next((guess for guess in guesses if _leads_to(guess, run[0])), None)
            start = proven or next((guess for guess in guesses if _is_playable(guess, run)), None)
            if not start:
                continue  # the run becomes part of the gap
            mended += _stand_ins(len(mended) + 1, run[0], document, start, exact=exact and bool(proven))
            document, exact = start, bool(proven)
        for entry in run:
            before, document = document, changes.patch(document, entry.changes)
            state = changes.state_hash(document)
            if not exact:
                mended.append(replace(entry, changes=changes.diff(before, document), state=state, salvage="estimated"))
            elif state == entry.state:
                mended.append(entry)
            else:
                raise Diverged(entry.seq)
    return mended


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
    """The damage may have missed a line's changes."""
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
    for at, hint in enumerate(hints):
        yield _rewind(changes.patch(document, hint), run)
        if (missing := hints[at : at + 8])[1:]:  # neighbouring lines may be damaged together
            patched = changes.patch(document, hint)
            for following in missing[1:]:
                patched = changes.patch(patched, following)
                yield _rewind(patched, run[:1])


def _leads_to(document: Document, entry: Entry) -> bool:
    return changes.state_hash(changes.patch(document, entry.changes)) == entry.state


def _is_playable(document: Document, run: list[Entry]) -> bool:
    try:
        for step in ((), *(entry.changes for entry in run)):
            document = changes.patch(document, step)
            if campaign_file.document_of(campaign_file.validate(document)) != document:
                return False
    except schema.Invalid:
        return False
    return True


def _stand_ins(first: int, following: Entry, before: Document, after: Document, *, exact: bool) -> Iterator[Entry]:
    """One for each lost number, so that every other entry keeps its own. One of them carries the whole change."""
    last = following.seq - 1
    carrier = 1 if first == 1 else last
    for seq in range(first, last + 1):
        kind: EntryKind = "comment"  # which is no step for undo
        salvage: Literal["lost", "gap", "estimated"] = "estimated"
        if seq == carrier:
            kind = "start" if seq == 1 else "restore"
            if exact:
                salvage = "lost" if first == last else "gap"
        yield Entry(
            format=FORMAT,
            campaign=following.campaign,
            seq=seq,
            time=following.time,
            day=(before or after)["day"],
            kind=kind,
            command=lost(first, last),
            salvage=salvage,
            changes=changes.diff(before, after) if seq == carrier else (),
            state=changes.state_hash(after if seq >= carrier else before),
        )
