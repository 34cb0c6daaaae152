"""`rebuild`: the way forward when the two files cannot be reconciled. No byte is dropped without a copy."""

from contextlib import nullcontext, suppress
from pathlib import Path

from fulcrum_cli.gate import places
from fulcrum_cli.gate.tables import Orders
from fulcrum_cli.model import limits
from fulcrum_cli.model.errors import Damaged
from fulcrum_cli.model.facts import Fact
from fulcrum_cli.model.result import Result
from fulcrum_cli.store import campaign_file, disk, journal, toml_text
from fulcrum_cli.store.saved import Saved, foreign

FROM_FILE = "Correct the campaign file if it needs it, and then: fulcrum rebuild --from-file"


def rebuild(path: Path, orders: Orders, *, from_file: bool) -> Result:
    if not places.exists(path):
        raise Damaged(f"{path} is missing, and so is its journal.", "See what there is: fulcrum list")
    with nullcontext() if orders.dry_run else disk.lock(path):
        saved = Saved(path)
        scan = journal.scan(saved.journal)
        done, archive = _trust_file(saved, scan) if from_file else _trust_journal(saved, scan)
        notes = [done]
        if not orders.dry_run:
            if archive and (old := disk.read(saved.journal, limits.JOURNAL_BYTES)):
                notes.append(f"The old journal is kept as {disk.keep_copy(saved.journal, old, 'damaged').name}.")
                saved.tail = journal.Tail(None, b"")
            if (
                not from_file
                and saved.last
                and saved.seen not in (None, campaign_file.encode(saved.state, saved.last.stamp))
            ):
                notes.append(
                    f"The old campaign file is kept as {disk.keep_copy(path, saved.seen or b'', 'broken').name}."
                )
            saved.stale = True
            saved.repair()
    return Result(tuple(Fact("note", note=note) for note in notes), after=saved.campaign, notices=tuple(saved.notices))


def _trust_journal(saved: Saved, scan: journal.Scan) -> tuple[str, bool]:
    try:
        toml_text.parse(saved.seen or b"", saved.path, "")
    except Damaged as error:
        if isinstance(error, toml_text.Newer):
            raise
    if not scan.entries:
        raise Damaged(f"{saved.journal} is missing, or damaged from its first line.", FROM_FILE)
    saved.last = scan.entries[-1]
    saved.stand_at(saved.journal_state(scan.entries))
    if not scan.problems:
        return f"The campaign file is restored from its journal, to entry {saved.last.seq}.", False
    saved.inherited, sound = scan.entries, saved.last.seq
    try:  # each change records the value after it, so most of what follows a damaged line still holds
        state = campaign_file.restore(journal.fold([*scan.entries, *scan.beyond]), "", "")
    except Damaged:
        return f"The journal is damaged after entry {sound}. The campaign is restored to that entry.", True
    saved.pend("restore", "(salvaged from a damaged journal)", state)
    saved.inherited, saved.pending = [*scan.entries, *saved.pending], []
    exact = (
        "The state is exact."
        if state.hash == scan.beyond[-1].state
        else "Something is missing from it: check the status."
    )
    return f"The journal is damaged after entry {sound}. What follows is salvaged as one entry. {exact}", True


def _trust_file(saved: Saved, scan: journal.Scan) -> tuple[str, bool]:
    if saved.seen is None:
        raise Damaged(f"{saved.path} is missing.", "Restore it from its journal: fulcrum rebuild")
    contents, latest = campaign_file.decode(saved.seen, saved.path), None
    if scan.entries and not scan.problems:
        with suppress(Damaged):
            latest = saved.journal_state(scan.entries)
    latest = None if latest and foreign(latest, contents.state) else latest
    if latest:
        saved.stand_at(latest)
        if latest.hash != contents.state.hash:
            saved.pend("edit", "(taken from the campaign file)", contents.state)
    else:
        saved.last = None
        saved.start(contents.state)
        saved.inherited, saved.pending = saved.pending, []
    saved.lift_comments(contents.comments)
    done = "The journal now follows the campaign file." if latest else "A new journal starts from the campaign file."
    return done, not latest
