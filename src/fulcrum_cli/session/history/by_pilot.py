"""One Pilot's part in the journal."""

from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.journal import Entry
from fulcrum_cli.model.names import choose, slug


def touching(entries: list[Entry], campaign: Campaign, typed: str) -> list[Entry]:
    """Under any callsign that he has had."""
    ids = {slug(choose(typed, [pilot.callsign for pilot in campaign.pilots.values()], "Pilot"))}
    for entry in reversed(entries):
        ids |= {fact.before for fact in entry.facts if fact.code == "renamed" and fact.after in ids}
    return [entry for entry in entries if _touches(entry, ids)]


def _touches(entry: Entry, ids: set[str]) -> bool:
    named = any(slug(fact.who) in ids for fact in entry.facts)
    return named or any(ids.intersection(change.path) for change in entry.changes)
