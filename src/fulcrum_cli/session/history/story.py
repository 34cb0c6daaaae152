"""What one journal entry adds to the story."""

from collections.abc import Iterator

from fulcrum_cli.model.actions.day import Adjust
from fulcrum_cli.model.chronicle import Happening
from fulcrum_cli.model.journal import Document, Entry

_DEEDS = ("kill", "damaged", "destroyed", "csar", "aborted", "rescued", "dismissed", "level", "joins", "co", "zampolit")


def mission_key(document: Document) -> tuple[object, ...] | None:
    """What tells one Mission from another."""
    mission = document.get("mission")
    return (document["day"], mission["target"], mission.get("secondary")) if mission else None


def by_hand(entry: Entry) -> bool:
    return entry.kind == "edit" or entry.action.get("type") == Adjust.__struct_config__.tag


def moments(entry: Entry, before: Document, after: Document, target: int | None) -> Iterator[Happening]:
    was, today = before.get("today", {}), after.get("today", {})
    if today.get("zampolit_card") and not was.get("zampolit_card"):
        yield Happening("zampolit-card", detail=today["zampolit_card"])
    if today.get("down_time") and not was.get("down_time"):
        yield Happening("down-time")
    if by_hand(entry) and before["vp"] != after["vp"]:
        yield Happening("adjustment", detail=f"{after['vp'] - before['vp']:+} VP")
    yield from _from_facts(entry, target)
    if mission_key(before) == mission_key(after):
        earlier, mission = before.get("mission", {}), after.get("mission", {})
        for name in mission.get("assets", ())[len(earlier.get("assets", ())) :]:
            yield Happening("asset", detail=name, target=target)
        if mission.get("detonated") and not earlier.get("detonated"):
            yield Happening("detonation", target=target)


def _from_facts(entry: Entry, target: int | None) -> Iterator[Happening]:
    for fact in entry.facts:
        if fact.code == "note" and entry.kind != "comment":  # a comment from the campaign file is never published
            yield Happening("note", detail=entry.action.get("text"), target=target)
        elif fact.code == "debrief":
            yield Happening("debrief", target=target)
        elif fact.code == "event" and fact.after:
            yield Happening("event", detail=fact.after, target=target)
        elif fact.code in ("override", "fizkultura"):
            yield Happening(fact.code, fact.pilot or None)
        elif fact.code in _DEEDS:
            yield Happening(fact.code, fact.pilot, fact.after, target)
