"""A campaign's two files, opened together: recovery in memory, and the commit."""

import os
from pathlib import Path

from msgspec.structs import replace

from fulcrum_cli.model import limits
from fulcrum_cli.model.actions.tools import Rebuild
from fulcrum_cli.model.campaign import FORMAT, Campaign
from fulcrum_cli.model.errors import Damaged, Refusal, Unwritable
from fulcrum_cli.model.facts import Fact
from fulcrum_cli.model.journal import Change, Document, Entry, EntryKind, seq_of
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.store import campaign_file, changes, disk, journal, paths, salvage, schema
from fulcrum_cli.store.campaign_file import Contents, State
from fulcrum_cli.store.home import LIST_CAMPAIGNS
from fulcrum_cli.store.migrations import vouches_for, with_codes

EITHER = (Step(Rebuild(), "To trust the journal"), Step(Rebuild(from_file=True), "To trust the campaign file"))


def foreign(known: Document, found: Document) -> bool:
    """Return whether two states are of different campaigns. A damaged journal may have lost what tells."""
    return all(key in known and known[key] != found.get(key) for key in ("name", "seed"))


def _edited_place(change: Change) -> str:
    if change.after is None and isinstance(change.before, dict):
        return f"{schema.place(change.path)} (removed)"
    return schema.place(change.path)


class Saved:
    """A campaign file and its journal. Nothing is written until `commit`, which is made under `disk.lock`."""

    def __init__(self, path: Path, cache: Path | None = None) -> None:
        self.path, self.journal, self.cache = path, paths.own_journal(path), cache
        # The TOML first: if another terminal commits in between, a reader finds it behind, never ahead.
        self.seen = disk.read(path, limits.FILE_BYTES)
        self.read_from(paths.journal_of(path))
        if not self.last and self.seen and journal.decode(self.seen.partition(b"\n")[0], path):
            raise Damaged(
                f"{path} holds a journal, not a campaign file.",
                f"Rename it to {self.journal.name}. If the two were swapped, swap them back.",
                Step(Rebuild(), "Otherwise"),
            )
        self.document: Document = {}  # the state as of `last`
        self.state: State
        self.stamp = ""  # the TOML's, once it is read
        self.notices: list[str] = []
        self.pending: list[Entry] = []  # found on opening, and journaled ahead of the next commit
        self.inherited: list[Entry] = []  # from a sibling's journal
        self.stale = False  # the TOML must be written before the journal grows again

    def read_from(self, source: Path) -> None:
        self.source = source  # the journal that is read. If it is not this file's own, a commit first copies it
        self.tail = journal.tail(source)
        self.last = self.tail.last

    @property
    def campaign(self) -> Campaign:
        return self.state.campaign

    def open(self) -> "Saved":
        if self.seen is None:
            remedy = Step(Rebuild(), "Restore it from its journal") if self.last else LIST_CAMPAIGNS
            raise Damaged(f"{self.path} is missing.", remedy)
        contents = campaign_file.decode(self.seen, self.path, self.cache)
        self.stamp = contents.stamp
        if not self.last and self.tail.torn.strip():
            raise journal.unreadable(self.source, self.tail.torn)
        if journal.CONFLICT_MARKER.search(self.tail.torn):
            raise journal.damage(journal.scan(self.source))
        if not self.last or (self.source != self.journal and self.last.stamp != self.stamp):
            self._find_journal(self.stamp)
        if self.tail.torn.strip():
            self.notices.append(f"The journal's last line is torn. It is ignored, and kept in {self.torn.name}.")
        if not self.last:
            self.notices.append("The journal is missing, so a new one starts from this state. Undo stops here.")
            self.start(contents.state)
        elif seq_of(self.stamp) > self.last.seq and self.stamp != self.last.source:
            self._file_is_ahead(contents.state, self.last)
        elif contents.state.hash == self.last.state or vouches_for(self.last, contents.state.document):
            self.stand_at(contents.state)
            self.stale = contents.stamp != self.last.stamp
        else:
            self._reconcile(contents, self.last)
        self.lift_comments(contents.comments)
        return self

    @property
    def torn(self) -> Path:
        return self.journal.with_name(self.journal.name + ".torn")

    def entries(self) -> list[Entry]:
        """The whole journal, with what is pending."""
        scan = journal.scan(self.source)
        if scan.problems:
            raise journal.damage(scan)
        written = [entry for entry in scan.entries if self.tail.last and entry.seq <= self.tail.last.seq]
        return with_codes([*written, *self.inherited, *self.pending])

    # Recovery

    def stand_at(self, state: State) -> None:
        self.state, self.document = state, state.document

    def start(self, state: State) -> None:
        self.pend("start", "(journal started from the campaign file)", state)

    def pend(self, kind: EntryKind, command: str, state: State, **fields: object) -> None:
        self.last = self.draft(kind, command, state, **fields)
        if seq_of(self.stamp) > self.last.seq:  # should the TOML not follow, it must not seem to be ahead
            self.last = replace(self.last, source=self.stamp)
        self.pending.append(self.last)
        self.stand_at(state)

    def _find_journal(self, stamp: str) -> None:
        """A renamed file gets its whole journal back. A copy gets the history up to its own stamp."""
        for sibling in paths.journals(self.path):
            try:
                scan = journal.scan(sibling)
            except Damaged:
                continue
            entries, found = scan.entries, scan.whole.get(seq_of(stamp))
            if found and found.stamp == stamp:
                if scan.problems and sibling == self.source:
                    raise journal.damage(scan)
                if found.seq > len(entries):
                    raise Damaged(
                        f"{self.path} has no journal, and its history is in {sibling.name}, which is damaged.",
                        Step(Rebuild(from_file=True), "To go on without that history"),
                        Step(Rebuild(file=str(paths.owner(sibling))), "To mend it first"),
                    )
                self.read_from(self.journal)
                copied = paths.owner(sibling).exists()
                self.inherited = entries[: found.seq] if copied or len(entries) > found.seq + 1 else entries
                self.last = self.inherited[-1]
                self.notices.append(f"The journal is missing, so its history is taken from {sibling.name}.")
                return

    def _file_is_ahead(self, found: State, last: Entry) -> None:
        """Recover or refuse a journal that is behind its file. It is synced first, so it must have lost its end."""
        latest, missing = self.journal_state(self.entries()), seq_of(self.stamp) - last.seq
        self._refuse_foreign(latest, found)
        if missing == 1 and self.tail.torn.strip():
            self.stand_at(latest)
            self.notices.append("What that line changed is taken from the campaign file.")
            self.pend("restore", salvage.lost(last.seq + 1, last.seq + 1), found, salvage="lost")
            return
        message = f"{self.path} names an entry, '{self.stamp[:40]}', that its journal does not hold."
        cause = f"The journal ends at entry {last.seq}: it is an older copy, or has lost its end."
        remedies = (journal.MEND,) if missing == 1 or self.tail.torn.strip() else EITHER
        raise Damaged(f"{message} {cause}", "Put the newer journal back, if you have it.", *remedies)

    def _refuse_foreign(self, latest: State, found: State) -> None:
        if foreign(latest.document, found.document):
            raise Damaged(
                f"{self.source} is the journal of another campaign, '{latest.campaign.name}'.",
                Step(Rebuild(from_file=True), "Put the right journal back, or start a new one"),
            )

    def _reconcile(self, contents: Contents, last: Entry) -> None:
        """Take in a campaign file that is not the journal's latest state: it is behind, or edited, or both."""
        entries, found = self.entries(), contents.state
        latest = self.journal_state(entries)
        if not (stamped := next((entry for entry in entries if entry.stamp == contents.stamp), None)):
            self._refuse_foreign(latest, found)
            raise Damaged(
                f"{self.path} names an entry, '{contents.stamp[:40]}', that its journal does not hold.", *EITHER
            )
        base = self.journal_state(entries[: stamped.seq])
        edit, behind = changes.diff(base.document, found.document), last.seq - stamped.seq
        if not edit and behind > 1:
            raise Damaged(f"{self.path} is {behind} entries behind its journal, like an old copy put back.", *EITHER)
        self.stand_at(latest)
        self.stale = True
        # An editor that is still open saves again from the same stamp. What it said last time is not said anew.
        earlier = (entry for entry in entries if entry.kind == "edit" and entry.targets == (stamped.seq,))
        buffer = changes.patch(base.document, (change for entry in earlier for change in entry.changes))
        edit = changes.diff(buffer, found.document) if edit else edit
        if clashes := changes.conflicts(buffer, latest.document, edit):
            lines = (
                f"{schema.place(c.path)}: the file has {c.after}, the game {changes.at(latest.document, c.path)}."
                for c in clashes
            )
            message = f"{self.path} was edited from an older state, and these have changed since:"
            raise Damaged("\n  ".join((message, *lines)), "Put the game's values in the file, or choose.", *EITHER)
        what = f"The hand edit of {self.path} does not fit what has happened since"
        merged = campaign_file.restore(changes.patch(latest.document, edit), what, *EITHER)
        if merged.hash == latest.hash:
            self.notices.append(f"The campaign file was behind its journal, and is rolled forward to entry {last.seq}.")
        else:
            self.pend("edit", "(edited by hand)", merged, targets=(stamped.seq,))
            places = ", ".join(map(_edited_place, self.pending[-1].changes[:8]))
            self.notices.append(f"Hand edit taken in: {places}.")

    def journal_state(self, entries: list[Entry]) -> State:
        document = journal.fold(entries)
        if not vouches_for(entries[-1], document):
            raise salvage.Diverged(entries[-1].seq)
        return campaign_file.restore(document, f"Entry {entries[-1].seq} of the journal has mistakes", *EITHER)

    def lift_comments(self, comments: list[str]) -> None:
        action = {"type": "note", "text": "\n".join(comments)}
        if comments and self.last and self.last.action != action:
            facts = (Fact("note", what="note", code="note", note=f"Noted: {action['text']}"),)
            self.pend("comment", "(comments in the campaign file)", self.state, action=action, facts=facts)
            self.notices.append("Comments cannot stay in the campaign file, so they are moved to the journal.")

    # The commit

    def draft(self, kind: EntryKind, command: str, state: State, **fields: object) -> Entry:
        entry = Entry(
            format=FORMAT,
            campaign=self.last.campaign if self.last else os.urandom(8).hex(),
            seq=self.last.seq + 1 if self.last else 1,
            time=journal.now(),
            day=self.document.get("day", state.campaign.day),
            kind=kind,
            command=command,
            changes=changes.diff(self.document, state.document),
            state=state.hash,
        )
        return replace(entry, **fields)

    def repair(self) -> None:
        """Write what `open` worked out. Each step may be cut short and done again."""
        if self.source != self.journal and not self.inherited:
            disk.write(self.journal, disk.read(self.source, limits.JOURNAL_BYTES) or b"")
        self.source = self.journal
        if self.tail.torn:
            if self.tail.torn.strip():
                disk.append(self.torn, self.tail.torn + b"\n")
            disk.cut(self.journal, len(self.tail.torn))
        if self.tail.unterminated:
            disk.append(self.journal, b"\n")
        if self.inherited:
            disk.write(self.journal, b"".join(map(journal.encode, self.inherited)))
        if self.last and (self.pending or self.stale) and (error := self._write(self.pending, self.state, self.last)):
            raise Unwritable(error.message, *error.remedies)
        self.tail, self.inherited, self.pending, self.stale = journal.Tail(self.last, b""), [], [], False

    def commit(self, entry: Entry, state: State) -> None:
        self.repair()
        if error := self._write([entry], state, entry):
            self.notices.append(f"The action was recorded in the journal, but {error.message} It will catch up later.")
        self.last = entry
        self.stand_at(state)

    def _write(self, entries: list[Entry], state: State, last: Entry) -> Damaged | None:
        """Write both files. If only the journal could be written, return why.

        The new TOML is staged first, so that a full disk or a read-only folder is met before the commit.
        """
        data = campaign_file.encode(state, last.stamp, self.cache)
        if len(data) > limits.FILE_BYTES:
            raise Refusal(f"The campaign file would pass its limit of {limits.FILE_BYTES // 2**20} MB.")
        with disk.staged(self.path, data) as draft:
            if entries:
                record = disk.write if entries[0].seq == 1 else disk.append  # a journal never lacks a whole entry
                record(self.journal, b"".join(map(journal.encode, entries)))  # this is the commit
            try:
                if disk.read(self.path, limits.FILE_BYTES) != self.seen:
                    raise Unwritable(f"{self.path} was saved by an editor just now.", "Repeat the command.")
                disk.publish(draft, self.path)
                self.seen = data
            except Damaged as error:
                return error
        return None
