"""`amend`: correct or strike out one old entry, and play the rest of the campaign again on top of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path

import msgspec
from msgspec.structs import replace

from fulcrum_cli import rules
from fulcrum_cli.gate import commit, standalone, timeline
from fulcrum_cli.gate.replay import replay
from fulcrum_cli.gate.tables import LiveTable, Orders, faces
from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.actions.setup import NewCampaign
from fulcrum_cli.model.campaign import Campaign, blank_campaign
from fulcrum_cli.model.errors import FulcrumError, Refusal, Stopped
from fulcrum_cli.model.facts import Fact
from fulcrum_cli.model.journal import Document, Entry
from fulcrum_cli.model.result import Result
from fulcrum_cli.store import campaign_file, changes, journal, schema
from fulcrum_cli.store.home import Home

INSTEAD = "Nothing was changed. Amend or strike out that entry first, or put today's numbers right with: fulcrum adjust"
KNOCK_ON_SHOWN = 8
_NOT_NEWS = ("result", "card", "reminder")


def amend(path: Path, seq: int, action: Action | None, corrected: str, orders: Orders, home: Home | None) -> Result:
    """With no action, the entry is struck out. `corrected` is the new command as typed."""
    with commit.opened(path, orders) as saved:
        present = saved.campaign
        steps = timeline.in_effect(saved.entries())
        at = _place(steps, seq, action)
        old, later, start = steps[at], steps[at + 1 :], journal.fold(steps[:at])
        # Unless new dice are given, the corrected roll keeps its old ones.
        kept = () if orders.dice else tuple(die.face for die in old.served.dice)
        generated = faces(present.seed, present.dice_rolled)
        table = LiveTable(orders._replace(dice=orders.dice or kept), home, generated, practice=present.practice)
        try:
            rewritten, document = _correct(start, old, action, corrected, table, present)
        except Stopped as stop:
            return standalone.stopped(stop, table)
        shown = [
            Fact(
                "heading",
                note=f"Entry {seq} {f'now reads: {corrected}' if action else f'is struck out: {old.command}'}",
            )
        ]
        shown += rewritten[0].facts if action else ()
        knock_on, document = _carry_on(changes.patch(start, old.changes), document, later)
        shown += _knock_on_facts(later, knock_on)
        rolled = present.dice_rolled + sum(die.source == "generated" for die in table.dice)
        state = commit.checked(replace(timeline.campaign_of(document, seq), dice_rolled=rolled))
        rewritten += knock_on
        entry = saved.draft(
            "amend", orders.command, state, targets=(seq,), rewritten=tuple(rewritten), facts=tuple(shown[:1])
        )
        if not orders.dry_run:
            saved.commit(entry, state)
    table.orders = table.orders._replace(dice=orders.dice)
    shown += [] if entry.changes else [Fact("heading", note="The present state is unchanged.")]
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


def _place(steps: list[Entry], seq: int, action: Action | None) -> int:
    at = _find(steps, seq)
    creation = steps[at].action.get("type") == "setup new"
    if isinstance(action, NewCampaign) != creation or steps[at].kind == "start":
        remedy = "To correct the campaign's first figures: fulcrum amend 1 setup new ..."
        raise Refusal("A journal's first entry makes the campaign, and no other entry can.", remedy)
    return at


def _document(campaign: Campaign) -> Document:
    """Replays leave the dice counter aside: it is set once, at the end, and never lowered."""
    return campaign_file.document_of(replace(campaign, dice_rolled=0))


def _uncounted(document: Document) -> Document:
    return {key: value for key, value in document.items() if key != "dice_rolled"}


def _correct(
    start: Document, old: Entry, action: Action | None, command: str, table: LiveTable, present: Campaign
) -> tuple[list[Entry], Document]:
    if not action:
        return [], _uncounted(start)
    if isinstance(action, NewCampaign):
        action = replace(action, seed=present.seed, practice=present.practice)
    before = timeline.campaign_of(start, old.seq) if start else blank_campaign()
    after, facts = rules.apply(before, action, table)
    served = table.served(before)
    if not table.orders.dice or table.orders.dice == tuple(die.face for die in old.served.dice):
        served = replace(
            served, dice=tuple(chain(old.served.dice[: len(served.dice)], served.dice[len(old.served.dice) :]))
        )
    document = _document(commit.checked(after).campaign)
    fields = {"action": msgspec.to_builtins(action), "served": served, "facts": facts}
    return [
        replace(old, kind="action", command=command, changes=changes.diff(_uncounted(start), document), **fields)
    ], document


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
