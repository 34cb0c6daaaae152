"""Reading a journal: which entries are still in effect, the states that they leave, and what they tell."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from fulcrum_cli.model.campaign import Campaign, blank_campaign
from fulcrum_cli.model.journal import Document, Entry
from fulcrum_cli.model.names import choose, fold, slug
from fulcrum_cli.store import campaign_file, changes
from fulcrum_cli.store.saved import EITHER


class Stacks(NamedTuple):
    done: list[Entry]
    redoable: list[Entry]  # the next to redo is last


def stacks(entries: list[Entry]) -> Stacks:
    """Return what can be undone and redone. A new action ends the chance to redo, and lifted comments are no step."""
    done: list[Entry] = []
    redoable: list[Entry] = []
    for entry in entries:
        if entry.kind in ("undo", "redo"):
            source, sink = (done, redoable) if entry.kind == "undo" else (redoable, done)
            sink.extend(source.pop() for _ in entry.targets if source)
        elif entry.kind != "comment":
            done.append(entry)
            redoable.clear()
    return Stacks(done, redoable)


def grouped(entries: Iterable[Entry]) -> list[list[Entry]]:
    """Each of the player's own entries, with the automatic ones after it."""
    groups: list[list[Entry]] = []
    for entry in entries:
        if entry.automatic and groups:
            groups[-1].append(entry)
        else:
            groups.append([entry])
    return groups


def in_effect(entries: list[Entry]) -> list[Entry]:
    """The game as it now stands: undone entries dropped, and amendments written in where they belong."""
    steps = {entry.seq: entry for entry in entries if entry.kind == "comment"}
    order = [entry.seq for entry in entries]
    for entry in stacks(entries).done:
        if entry.kind != "amend":
            steps[entry.seq] = entry
        else:
            for seq in entry.targets:
                steps.pop(seq, None)
        for each in entry.rewritten:
            steps[each.seq] = each
            if each.seq == entry.seq and each.targets:  # inserted under its amendment's number, before its target
                order.remove(each.seq)
                order.insert(order.index(each.targets[0]), each.seq)
    return [steps[seq] for seq in order if seq in steps]


def marks(entries: list[Entry]) -> dict[int, list[str]]:
    done = stacks(entries).done
    standing, current = {entry.seq for entry in done}, {entry.seq for entry in in_effect(entries)}
    amended = {seq for entry in done if entry.kind in ("amend", "action") for seq in entry.targets}

    def of(entry: Entry) -> Iterator[str]:
        if entry.kind not in ("undo", "redo", "comment") and entry.seq not in standing:
            yield "undone"
        if entry.seq in amended:
            yield "amended" if entry.seq in current else "struck"
        if entry.served.overrides:
            yield "forced"
        if entry.kind == "edit":
            yield "hand-edited"

    return {entry.seq: list(of(entry)) for entry in entries}


def campaign_of(document: Document, seq: int) -> Campaign:
    """Return the campaign in a state of the journal. Before the first entry, it is blank."""
    if not document:
        return blank_campaign()
    return campaign_file.restore(document, f"The state at entry {seq} has mistakes", *EITHER).campaign


def states(steps: list[Entry]) -> Iterator[tuple[Entry, Document]]:
    """Each entry, with the state that it left."""
    document: Document = {}
    for entry in steps:
        document = changes.patch(document, entry.changes)
        yield entry, document


def touching(entries: list[Entry], campaign: Campaign, typed: str) -> list[Entry]:
    """Return the entries that touch one Pilot, under any callsign that he has had."""
    ids = {slug(choose(typed, [pilot.callsign for pilot in campaign.pilots.values()], "Pilot"))}
    for entry in reversed(entries):
        ids |= {fact.before for fact in entry.facts if fact.code == "renamed" and fact.after in ids}
    return [entry for entry in entries if _touches(entry, ids)]


def _touches(entry: Entry, ids: set[str]) -> bool:
    named = any(slug(fact.who) in ids for fact in entry.facts)
    return named or any(ids.intersection(change.path) for change in entry.changes)


def objective_kills(entries: list[Entry], campaign: Campaign) -> int | None:
    """Count the Mission's kills that have an Objective's name. Only the player can say that they were Objectives."""
    if not campaign.mission:
        return None
    card = campaign.target(campaign.mission.target)
    kills = Counter[str]()
    for entry, document in states(in_effect(entries)):
        mission = document.get("mission", {})
        if mission.get("target") != campaign.mission.target:
            kills.clear()
        flight = mission.get("flight", ())
        kills.update(fold(fact.after) for fact in entry.facts if fact.code == "kill" and fact.pilot in flight)
    count = sum(kills[name] for name in set(map(fold, card.objective_names)))
    return min(count, card.objectives or count) or None
