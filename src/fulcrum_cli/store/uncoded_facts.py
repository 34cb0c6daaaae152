"""The first journals have facts with only labels. This is the one place where a label is read back."""

from collections.abc import Iterator
from typing import Any, get_args

from msgspec.structs import replace

from fulcrum_cli.model.campaign import GCI
from fulcrum_cli.model.facts import Code, Fact
from fulcrum_cli.model.journal import Entry
from fulcrum_cli.model.names import slug


def with_codes(entries: list[Entry]) -> list[Entry]:
    stations = {
        change.after.get("name")
        for entry in entries
        for change in entry.changes
        if change.path == ("gci",) and change.after
    }
    return [_coded(entry, stations) for entry in entries]


def _coded(entry: Entry, stations: set[str]) -> Entry:
    if entry.rewritten:
        return replace(entry, rewritten=tuple(_coded(each, stations) for each in entry.rewritten))
    if not entry.facts or any(fact.code or fact.pilot for fact in entry.facts):
        return entry
    return replace(entry, facts=tuple(_facts(entry, stations)))


def _facts(entry: Entry, stations: set[str]) -> Iterator[Fact]:
    previous = None
    for fact in entry.facts:
        code = _code(fact, entry.action, previous)
        who = fact.why[0].label if code == "hits" else fact.who
        yield replace(fact, code=code, pilot=GCI if who in stations else slug(who)) if code else fact
        previous = code


def _code(fact: Fact, action: dict[str, Any], previous: Code | None) -> Any:
    """A label may be the player's own word, so it counts only in the action that could have written it."""
    if fact.kind in ("note", "heading"):
        return fact.what if fact.what in get_args(Code) else None
    if fact.kind == "result" and fact.what == "target_status":
        return "target-status"
    if fact.kind != "change" or not fact.why:
        return None
    label = fact.why[0].label
    if fact.what == "XP" and fact.before is not None:
        return None if previous == "level" and label == "promotion" else "xp"
    if (fact.what, label) == ("Stress", "override") and action.get("override"):
        return "override"
    if (fact.what, label) == ("SO", "Fizkultura") and action.get("fizkultura"):
        return "fizkultura"
    return "hits" if fact.what == "Hits" else None
