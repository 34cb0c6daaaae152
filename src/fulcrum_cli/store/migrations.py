"""Reading what was saved in format 1, so that the rest of the program sees only today's format.

A format 1 campaign that did not name the switch `er-at-bogeys` read it as `escalates`, so it now names that.
"""

from collections.abc import Iterator
from typing import get_args

from msgspec.structs import replace

from fulcrum_cli.model.campaign import FORMAT, GCI
from fulcrum_cli.model.facts import Code, Fact
from fulcrum_cli.model.journal import Change, Document, Entry
from fulcrum_cli.model.names import slug
from fulcrum_cli.store import changes

_SWITCH, _OLD_READING = "er-at-bogeys", "escalates"


def migrated_campaign(document: Document) -> Document:
    """Return a format 1 campaign file's values in today's format."""
    key = next((key for key in document if key.lower() == "rulings"), "rulings")
    return document | {key: _with_old_reading(document.get(key))}


def migrated_entry(entry: Entry) -> Entry:
    """Return an entry with its changes in today's format. It keeps its own `format`, in which its hash was made."""
    if entry.format == FORMAT:
        return entry
    made = [_migrated_change(change) for change in entry.changes]
    paths = [change.path for change in made]
    if ("format",) in paths:  # it begins the journal
        named = next((change.after for change in made if change.path == ("rulings",)), None)
        made = [change for change in made if change.path != ("rulings",)]
        made.append(Change(("rulings",), None, _with_old_reading(named)))
    return replace(entry, changes=tuple(made), rewritten=tuple(map(migrated_entry, entry.rewritten)))


def _migrated_change(change: Change) -> Change:
    if change.path == ("format",):
        return replace(change, after=FORMAT)
    if change.path == ("rulings",):
        return Change(change.path, _with_old_reading(change.before), _with_old_reading(change.after))
    if change.path == ("rulings", _SWITCH):
        return Change(change.path, change.before or _OLD_READING, change.after or _OLD_READING)
    return change


def _with_old_reading(rulings: object) -> object:
    """Add the old reading to a table of rulings. What is no table is left for the check of the file to name."""
    return {_SWITCH: _OLD_READING} | (rulings or {}) if isinstance(rulings, dict | None) else rulings


def vouches_for(entry: Entry, document: Document) -> bool:
    """Return whether an entry's hash is that of this state, as the entry's own format wrote it."""
    spellings = [document]
    if entry.format == 1:
        old: Document = document | {"format": 1}
        spellings = [old]
        if changes.at(old, ("rulings", _SWITCH)) == _OLD_READING:
            others = {name: value for name, value in old["rulings"].items() if name != _SWITCH}
            spellings.insert(0, changes.patch(old, [Change(("rulings",), after=others or None)]))
    return any(changes.state_hash(each) == entry.state for each in spellings)


def with_codes(entries: list[Entry]) -> list[Entry]:
    """Give codes to the facts of the first journals, which have only labels."""
    stations = {
        change.after.get("name")
        for entry in entries
        for change in entry.changes
        if change.path == ("gci",) and change.after
    }
    return [_coded(entry, stations) for entry in entries]


def _coded(entry: Entry, stations: set[str]) -> Entry:
    if entry.format > 1:
        return entry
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


def _code(fact: Fact, action: Document, previous: Code | None) -> Code | None:
    """Return a fact's code. A label may be the player's own word, so it counts only in an action that writes it."""
    if fact.kind in ("note", "heading"):
        return next((code for code in get_args(Code) if code == fact.what), None)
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
