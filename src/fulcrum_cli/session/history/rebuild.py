"""`rebuild`: the way forward when the two files cannot be reconciled. No byte is dropped without a copy."""

from pathlib import Path

from fulcrum_cli.model import limits
from fulcrum_cli.model.actions.tools import Rebuild
from fulcrum_cli.model.errors import Damaged
from fulcrum_cli.model.facts import Fact
from fulcrum_cli.model.journal import Entry, seq_of
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.session.live import RunOptions
from fulcrum_cli.session.result import Result
from fulcrum_cli.store import campaign_file, disk, journal, migrations, paths, salvage, toml_text
from fulcrum_cli.store.campaign_file import Contents
from fulcrum_cli.store.home import LIST_CAMPAIGNS
from fulcrum_cli.store.saved import Saved, foreign

FROM_FILE = Step(Rebuild(from_file=True), "Correct the campaign file if it needs it, and then")


def rebuild(path: Path, run_options: RunOptions, *, from_file: bool) -> Result:
    if not paths.exists(path):
        raise Damaged(f"{path} is missing, and so is its journal.", LIST_CAMPAIGNS)
    with disk.lock(path, dry_run=run_options.dry_run):
        saved = Saved(path)
        scan = journal.scan(saved.source)
        notes = _trust_file(saved, scan) if from_file else _trust_journal(saved, scan)
        if saved.inherited:
            saved.tail = journal.Tail(None, b"")
            if old := disk.read(saved.source, limits.JOURNAL_BYTES):
                notes.append(f"The old journal is kept as {disk.keep_copy(saved.journal, old, 'damaged').name}.")
        restored = saved.last and campaign_file.encode(saved.state, saved.last.stamp)
        if not from_file and saved.seen and saved.seen != restored:
            notes.append(f"The old campaign file is kept as {disk.keep_copy(path, saved.seen, 'broken').name}.")
        saved.stale = True
        saved.repair()
    return Result(tuple(Fact("note", note=note) for note in notes), after=saved.campaign, notices=tuple(saved.notices))


def _trust_journal(saved: Saved, scan: journal.Scan) -> list[str]:
    """Restore the state from the journal. Where that has lost something, a sound campaign file supplies it."""
    contents = _sound_file(saved)
    if not scan.whole:
        if saved.tail.torn.strip():
            raise journal.unreadable(saved.source, saved.tail.torn)
        raise Damaged(f"{saved.source} is missing, or empty.", FROM_FILE)
    if scan.fork is not None:
        raise journal.damage(scan)
    if contents and not _belongs(contents, scan):
        contents = None
    ahead = seq_of(contents.stamp) - max(scan.whole) if contents else 0
    if not scan.problems and ahead != 1 and not (ahead > 1 and saved.tail.torn.strip()):
        saved.last = scan.entries[-1]
        saved.stand_at(saved.journal_state(scan.entries))
        return [f"The campaign file is restored from its journal, to entry {saved.last.seq}."]
    entries = _mended(scan, contents, max(scan.whole))
    if not entries and not contents:
        raise Damaged(f"{saved.source} has lost its beginning, and the campaign file cannot supply it.", FROM_FILE)
    _replace_journal(saved, entries, contents if contents and seq_of(contents.stamp) >= len(entries) else None)
    notes = ["The journal is mended.", *_losses(saved.inherited, scan)]
    if contents and contents.state.hash == saved.state.hash:
        return [*notes, "The state is that of the campaign file."]
    if migrations.vouches_for(scan.whole[max(scan.whole)], saved.document):
        return [*notes, "The state is exact."]
    return [*notes, "No sound campaign file vouches for the state, and something is missing from it: check the status."]


def _trust_file(saved: Saved, scan: journal.Scan) -> list[str]:
    if saved.seen is None:
        raise Damaged(f"{saved.path} is missing.", Step(Rebuild(), "Restore it from its journal"))
    contents = campaign_file.decode(saved.seen, saved.path)
    saved.stamp, entries = contents.stamp, []
    if scan.whole and not _foreign(contents, scan):
        anchor = contents if scan.fork is None and _belongs(contents, scan) else None
        try:
            entries = _mended(scan, anchor, max(scan.whole) if scan.fork is None else scan.fork - 1)
        except salvage.Diverged as diverged:
            entries = _mended(scan, None, diverged.seq - 1)
    if not entries:
        _replace_journal(saved, [], contents)
        return ["A new journal starts from the campaign file."]
    if scan.problems or entries != scan.entries or seq_of(contents.stamp) > len(entries):
        _replace_journal(saved, entries, contents)
        return ["The journal now follows the campaign file.", *_losses(saved.inherited, scan)]
    saved.stand_at(saved.journal_state(entries))
    if saved.state.hash != contents.state.hash:
        saved.pend("edit", "(taken from the campaign file)", contents.state)
    saved.lift_comments(contents.comments)
    return ["The journal now follows the campaign file."]


def _sound_file(saved: Saved) -> Contents | None:
    try:
        return campaign_file.decode(saved.seen, saved.path) if saved.seen else None
    except toml_text.Newer:
        raise
    except Damaged:
        return None


def _foreign(contents: Contents, scan: journal.Scan) -> bool:
    return foreign(journal.fold(list(scan.whole.values())), contents.state.document)


def _belongs(contents: Contents, scan: journal.Scan) -> bool:
    """Whether the file was written from an entry of this journal, be it whole or lost."""
    if stamped := scan.whole.get(seq_of(contents.stamp)):
        return stamped.stamp == contents.stamp
    return seq_of(contents.stamp) > 0 and not _foreign(contents, scan)


def _mended(scan: journal.Scan, contents: Contents | None, last: int) -> list[Entry]:
    whole = [scan.whole[seq] for seq in sorted(scan.whole) if seq <= last]
    anchor = salvage.Anchor(seq_of(contents.stamp), contents.state.document) if contents else None
    return salvage.mend(whole, scan.scraps, anchor)


def _replace_journal(saved: Saved, entries: list[Entry], contents: Contents | None) -> None:
    """The new journal is `entries`, and then whatever it takes to arrive at `contents`."""
    saved.last = entries[-1] if entries else None
    if entries:
        saved.stand_at(saved.journal_state(entries))
    if contents:
        saved.stamp, first, last = contents.stamp, len(entries) + 1, seq_of(contents.stamp)
        if not entries:
            saved.start(contents.state)
        elif last >= first:
            how = "lost" if last == first else "gap"
            saved.pend("restore", salvage.lost(first, last), contents.state, salvage=how)
        elif saved.state.hash != contents.state.hash:
            saved.pend("edit", "(taken from the campaign file)", contents.state)
        saved.stand_at(contents.state)  # with its keys in the file's order
        saved.lift_comments(contents.comments)
    saved.inherited, saved.pending = [*entries, *saved.pending], []
    saved.last = saved.inherited[-1]


def _losses(entries: list[Entry], scan: journal.Scan) -> list[str]:
    new = [entry for entry in entries if entry.salvage and entry != scan.whole.get(entry.seq)]
    gone = [entry for entry in new if entry.seq not in scan.whole or entry.command != scan.whole[entry.seq].command]
    notes = [f"In the history: {command}." for command in dict.fromkeys(entry.command for entry in gone)]
    if scan.fork is None and max(scan.whole) > len(entries):
        notes.append(f"Entries after {len(entries)} do not fit what is left, and are only in the old journal.")
    if scan.fork is not None:
        notes.append(f"Both histories from entry {scan.fork} on are only in the old journal.")
    return notes or ["No entry was lost."]
