"""Which entries of a mended journal are in effect, when a lost one may itself have been an undo, redo or amend."""

from collections.abc import Container, Iterator

from msgspec.structs import replace

from fulcrum_cli.model.journal import Document, Entry
from fulcrum_cli.session.history import timeline
from fulcrum_cli.store import changes, journal


def restack(entries: list[Entry], whole: Container[int]) -> list[Entry]:
    """The same changes, with kinds such that the entries in effect add up to the state at every step."""
    kept: list[Entry] = []
    before: Document = {}
    past_a_loss = False
    for at, (entry, after) in enumerate(timeline.states(entries)):
        past_a_loss = past_a_loss or bool(entry.salvage)
        if entry.seq not in whole and entry.kind == "restore" and entry.salvage == "lost":
            readings = _readings(entry, kept, before, after)
            kept.append(min(readings, key=lambda each: _misfits([*kept, each, *entries[at + 1 :]])))
        elif past_a_loss and not _fits(entry, kept, before, after):
            kept.append(replace(entry, kind="restore", targets=(), rewritten=(), salvage=entry.salvage or "gap"))
        else:
            kept.append(entry)
        before = after
    return kept


def _steps(earlier: list[Entry], before: Document, *, undo: bool) -> Iterator[tuple[tuple[int, ...], Document]]:
    """The targets and the result of undoing or redoing one step, two steps, and so on."""
    done, redoable = timeline.stacks(earlier)
    targets: tuple[int, ...] = ()
    for step in reversed(done[1:] if undo else redoable):
        targets += (step.seq,)
        before = changes.patch(before, changes.inverse(step.changes) if undo else step.changes)
        yield targets, before


def _readings(lost: Entry, earlier: list[Entry], before: Document, after: Document) -> list[Entry]:
    """What the lost entry can have been, the likeliest first."""
    steps = [
        replace(lost, kind="undo" if undo else "redo", targets=targets)
        for undo in (True, False)
        for targets, result in _steps(earlier, before, undo=undo)
        if result == after
    ]
    return [*steps, lost] if lost.changes else [lost, replace(lost, kind="comment"), *steps]


def _misfits(entries: list[Entry]) -> int:
    """How many times an undo or redo names another entry than the one that is next in line."""
    done: list[int] = []
    redoable: list[int] = []
    count = 0
    for entry in entries:
        if entry.kind in ("undo", "redo"):
            source, sink = (done, redoable) if entry.kind == "undo" else (redoable, done)
            for target in entry.targets:
                if source[-1:] == [target]:
                    sink.append(source.pop())
                else:
                    count += 1
        elif entry.kind != "comment":
            done.append(entry.seq)
            redoable.clear()
    return count


def _fits(entry: Entry, earlier: list[Entry], before: Document, after: Document) -> bool:
    if entry.kind in ("undo", "redo"):
        return (entry.targets, after) in _steps(earlier, before, undo=entry.kind == "undo")
    if entry.kind == "amend":  # the dice counter is no part of what it rewrites
        replayed = journal.fold(timeline.in_effect([*earlier, entry]))
        return replayed | {"dice_rolled": 0} == after | {"dice_rolled": 0}
    return True
