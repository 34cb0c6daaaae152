"""`amend`: correct, strike out or insert one old entry, and play the rest of the campaign again on top of it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from fulcrum_cli import rules
from fulcrum_cli.gate import commit, standalone, timeline
from fulcrum_cli.gate.amend_table import AmendTable
from fulcrum_cli.gate.replay import action_of, replay
from fulcrum_cli.gate.tables import Orders, faces
from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.actions.setup import NewCampaign
from fulcrum_cli.model.campaign import Campaign, blank_campaign
from fulcrum_cli.model.errors import FulcrumError, Refusal, Stopped
from fulcrum_cli.model.facts import Fact
from fulcrum_cli.model.journal import Document, Entry, Served
from fulcrum_cli.model.result import Result
from fulcrum_cli.store import campaign_file, changes, journal, schema
from fulcrum_cli.store.home import Home

INSTEAD = "Nothing was changed. Amend or strike out that entry first, or put today's numbers right with: fulcrum adjust"
KNOCK_ON_SHOWN = 8
_NOT_NEWS = ("result", "card", "reminder")


def amend(
    path: Path, seq: int, action: Action | None, command: str, orders: Orders, home: Home | None, *, insert: bool
) -> Result:
    """Correct the entry, or `insert` the action before it. With no action, the entry is struck out."""
    with commit.opened(path, orders) as saved:
        present, entries = saved.campaign, saved.entries()
        steps = timeline.in_effect(entries)
        at = _place(steps, seq, action, insert=insert)
        old, start = steps[at], journal.fold(steps[:at])
        before = timeline.campaign_of(start, seq) if start else blank_campaign()
        if insert:
            later, was = steps[at:], start
            heading = f"Inserted before entry {seq}: {command}"
            old = replace(old, seq=entries[-1].seq + 1, targets=(seq,), action={}, served=Served())
        else:
            later, was = steps[at + 1 :], changes.patch(start, old.changes)
            heading = f"Entry {seq} now reads: {command}" if action else f"Entry {seq} is struck out: {old.command}"
        table = AmendTable(orders, home, faces(present.seed, present.dice_rolled), old, before)
        table.practice = present.practice
        if isinstance(action, NewCampaign):
            action = replace(action, seed=present.seed, practice=present.practice)
        corrected: list[Entry] = []
        document = _uncounted(start)
        if action:
            try:
                corrected = [replace(_correct(start, before, old, action, table), command=command)]
            except Stopped as stop:
                return standalone.stopped(stop, table)
            document = changes.patch(document, corrected[0].changes)
        knock_on, document = _carry_on(was, document, later)
        rolled = present.dice_rolled + table.rolled
        state = commit.checked(replace(timeline.campaign_of(document, seq), dice_rolled=rolled))
        shown = [Fact("heading", note=heading)]
        entry = saved.draft(
            "amend",
            orders.command,
            state,
            targets=() if insert else (seq,),
            rewritten=(*corrected, *knock_on),
            facts=tuple(shown),
        )
        if not orders.dry_run:
            saved.commit(entry, state)
    shown += [fact for each in corrected for fact in each.facts]
    shown += _knock_on_facts(later, knock_on)
    if not entry.changes:
        shown.append(Fact("heading", note="The present state is unchanged."))
    result = standalone.finish(tuple(fact for fact in shown if fact.kind not in _NOT_NEWS), table, saved.notices)
    return result._replace(
        before=present, after=state.campaign, seq=None if orders.dry_run else entry.seq, changes=entry.changes
    )


def as_typed(path: Path, seq: int) -> str:
    """The command of an entry that is still in effect."""
    steps = timeline.in_effect(commit.read(path).entries())
    return steps[_find(steps, seq)].command


def _find(steps: list[Entry], seq: int) -> int:
    at = next((at for at, step in enumerate(steps) if step.seq == seq), None)
    if at is None:
        raise Refusal(f"Entry {seq} is not an action that is still in effect.", "Find its number in: fulcrum history")
    return at


def _place(steps: list[Entry], seq: int, action: Action | None, *, insert: bool) -> int:
    at = _find(steps, seq)
    creation = steps[at].action.get("type") == "setup new"
    if isinstance(action, NewCampaign) != creation or steps[at].kind == "start" or (insert and creation):
        remedy = "To correct the campaign's first figures: fulcrum amend 1 setup new ..."
        raise Refusal("A journal's first entry makes the campaign, and no other entry can.", remedy)
    return at


def _document(campaign: Campaign) -> Document:
    """Replays leave the dice counter aside: it is set once, at the end, and never lowered."""
    return campaign_file.document_of(replace(campaign, dice_rolled=0))


def _uncounted(document: Document) -> Document:
    return {key: value for key, value in document.items() if key != "dice_rolled"}


def _correct(start: Document, before: Campaign, old: Entry, action: Action, table: AmendTable) -> Entry:
    """An unchanged action is served from the journal, so that what the box has learnt since does not touch it."""
    after, facts, served = None, old.facts, old.served
    with suppress(FulcrumError):
        if action == action_of(old) and not table.new_dice:
            after, facts, _ = replay(before, old, before.cards)
            table.dice += served.dice
    if after is None:
        after, facts = rules.apply(before, action, table)
        served = table.served(before)
    made = changes.diff(_uncounted(start), _document(commit.checked(after).campaign))
    targets = old.targets if old.kind != "edit" else ()
    fields = {"action": msgspec.to_builtins(action), "served": served, "facts": facts, "targets": targets}
    return replace(old, kind="action", changes=made, **fields)


@contextmanager
def _blaming(entry: Entry, why: str) -> Iterator[None]:
    try:
        yield
    except FulcrumError as error:
        raise Refusal(f"Entry {entry.seq} ({entry.command}) {why}\n  {error.message}", INSTEAD) from None


def _carry_on(was: Document, now: Document, later: list[Entry]) -> tuple[list[Entry], Document]:
    """Replay each later entry twice: as it was, which must give what the journal records; and after the correction."""
    rewritten: list[Entry] = []
    was = _uncounted(was)
    old, new = timeline.campaign_of(was, 0), timeline.campaign_of(now, 0)
    for entry in later:
        recorded = _uncounted(changes.patch(was, entry.changes))
        if entry.kind != "action":
            with _blaming(entry, "masks the correction."):
                edit = changes.diff(was, recorded)
                if masked := [change for change in edit if changes.at(now, change.path) != change.before]:
                    raise Refusal(f"It set {schema.place(masked[0].path)} by hand, which the correction also changes.")
                now = changes.patch(now, edit)
                old, new = timeline.campaign_of(recorded, entry.seq), timeline.campaign_of(now, entry.seq)
        else:
            with _blaming(entry, "does not replay as it was recorded, perhaps because a rule has since been fixed."):
                same = replay(old, entry, old.cards)
                if _document(same.campaign) != recorded:
                    raise Refusal("Its result differs.")
            with _blaming(entry, "no longer fits."):
                again = replay(new, entry, old.cards)
                if again.dice != same.dice:
                    raise Refusal("It now needs other dice.")
            before, now = now, _document(again.campaign)
            if again.facts != same.facts or changes.diff(before, now) != changes.diff(was, recorded):
                rewritten.append(replace(entry, facts=again.facts, changes=changes.diff(before, now), day=new.day))
            old, new = same.campaign, again.campaign
        was = recorded
    return rewritten, now


def _knock_on_facts(later: list[Entry], rewritten: list[Entry]) -> Iterator[Fact]:
    originals = {entry.seq: msgspec.json.encode(entry.facts) for entry in later}
    news = [
        (entry, [fact for fact in entry.facts if msgspec.json.encode(fact) not in originals[entry.seq]])
        for entry in rewritten
    ]
    news = [(entry, facts) for entry, facts in news if any(fact.kind not in _NOT_NEWS for fact in facts)]
    for entry, facts in news[:KNOCK_ON_SHOWN]:
        yield Fact("heading", note=f"Entry {entry.seq} ({entry.command}) now gives:")
        yield from facts
    if len(news) > KNOCK_ON_SHOWN:
        yield Fact("note", note=f"... and {len(news) - KNOCK_ON_SHOWN} more entries change.")
