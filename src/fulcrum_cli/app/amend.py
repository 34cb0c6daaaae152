"""`amend`: correct, strike out or insert one old entry, and play the rest of the campaign again on top of it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from fulcrum_cli.app import commit, standalone, timeline
from fulcrum_cli.app.amending import AmendEnvironment
from fulcrum_cli.app.live import Orders, faces
from fulcrum_cli.app.replay import action_of, replay
from fulcrum_cli.model.actions import BLANK, Action
from fulcrum_cli.model.actions.day import Adjust
from fulcrum_cli.model.actions.setup import NewCampaign
from fulcrum_cli.model.actions.tools import Amend, Show
from fulcrum_cli.model.campaign import Campaign, blank_campaign
from fulcrum_cli.model.errors import FulcrumError, Refusal, Stopped
from fulcrum_cli.model.facts import Fact, for_the_record
from fulcrum_cli.model.journal import Document, Entry, Served
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.model.result import Result
from fulcrum_cli.rules import dispatch
from fulcrum_cli.store import campaign_file, changes, journal, schema
from fulcrum_cli.store.home import Home

INSTEAD = (
    "Nothing was changed. Amend or strike out that entry first.",
    Step(Adjust(), "Or put today's numbers right with"),
)
KNOCK_ON_SHOWN = 8
_NOT_NEWS = ("result", "card", "reminder")


def amend(path: Path, amendment: Amend, orders: Orders, home: Home | None) -> Result:
    seq, action, insert, command = amendment.seq, amendment.action, amendment.insert, amendment.command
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
        env = AmendEnvironment(orders, home, faces(present.seed, present.dice_rolled), old, before)
        env.practice = present.practice
        if isinstance(action, NewCampaign):
            action = replace(action, seed=present.seed, practice=present.practice)
        corrected: list[Entry] = []
        document = _uncounted(start)
        if action:
            try:
                corrected = [replace(_correct(start, before, old, action, env), command=command)]
            except Stopped as stop:
                return standalone.stopped(stop, env)
            document = changes.patch(document, corrected[0].changes)
        knock_on, news, document = _carry_on(was, document, later)
        rolled = present.dice_rolled + env.rolled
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
    shown += _knock_on_facts(news)
    if not entry.changes:
        shown.append(Fact("heading", note="The present state is unchanged."))
    result = standalone.finish(tuple(fact for fact in shown if fact.kind not in _NOT_NEWS), env, saved.notices)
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
        raise Refusal(
            f"Entry {seq} is not an action that is still in effect.", Step(Show("history"), "Find its number in")
        )
    return at


def _place(steps: list[Entry], seq: int, action: Action | None, *, insert: bool) -> int:
    at = _find(steps, seq)
    creation = steps[at].action.get("type") == "setup new"
    if isinstance(action, NewCampaign) != creation or steps[at].kind == "start" or (insert and creation):
        remedy = Step(Amend(1, NewCampaign(BLANK, None, 0)), "To correct the campaign's first figures")
        raise Refusal("A journal's first entry makes the campaign, and no other entry can.", remedy)
    return at


def _document(campaign: Campaign) -> Document:
    """Replays leave the dice counter aside: it is set once, at the end, and never lowered."""
    return campaign_file.document_of(replace(campaign, dice_rolled=0))


def _uncounted(document: Document) -> Document:
    return {key: value for key, value in document.items() if key != "dice_rolled"}


def _correct(start: Document, before: Campaign, old: Entry, action: Action, env: AmendEnvironment) -> Entry:
    """An unchanged action is served from the journal, so that what the box has learnt since does not touch it."""
    after, facts, served = None, old.facts, old.served
    with suppress(FulcrumError):
        if action == action_of(old) and not env.new_dice:
            after, facts, _ = replay(before, old, before.cards)
            env.dice += served.dice
    if after is None:
        after, facts = dispatch.apply(before, action, env)
        served = env.served(before)
    made = changes.diff(_uncounted(start), _document(commit.checked(after).campaign))
    targets = old.targets if old.kind != "edit" else ()
    fields = {
        "action": msgspec.to_builtins(action),
        "served": served,
        "facts": for_the_record(facts),
        "targets": targets,
    }
    return replace(old, kind="action", changes=made, **fields)


@contextmanager
def _blaming(entry: Entry, why: str) -> Iterator[None]:
    try:
        yield
    except FulcrumError as error:
        raise Refusal(f"Entry {entry.seq} ({entry.command}) {why}\n  {error.message}", *INSTEAD) from None


def _carry_on(was: Document, now: Document, later: list[Entry]) -> tuple[list[Entry], list[Entry], Document]:
    """Replay each later entry twice: as it was, which must give what the journal records; and after the correction.

    Returns the entries that change; those again, with only the facts that are new; and the last state.
    """
    news: list[Entry] = []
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
                rewritten.append(
                    replace(entry, facts=for_the_record(again.facts), changes=changes.diff(before, now), day=new.day)
                )
                news.append(replace(entry, facts=tuple(fact for fact in again.facts if fact not in same.facts)))
            old, new = same.campaign, again.campaign
        was = recorded
    return rewritten, news, now


def _knock_on_facts(changed: list[Entry]) -> Iterator[Fact]:
    news = [entry for entry in changed if any(fact.kind not in _NOT_NEWS for fact in entry.facts)]
    for entry in news[:KNOCK_ON_SHOWN]:
        yield Fact("heading", note=f"Entry {entry.seq} ({entry.command}) now gives:")
        yield from entry.facts
    if len(news) > KNOCK_ON_SHOWN:
        yield Fact("note", note=f"... and {len(news) - KNOCK_ON_SHOWN} more entries change.")
