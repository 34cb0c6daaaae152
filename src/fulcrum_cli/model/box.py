"""A box of cards, and how one copy of a card is laid over another."""

from typing import Any, Generic, TypeVar, cast

from msgspec.structs import replace

from fulcrum_cli.model.cards import (
    AircraftCard,
    AreaCard,
    Card,
    Data,
    EnemyCard,
    EventCard,
    GciCard,
    Overkill,
    PilotCard,
    Sheet,
    SkillCard,
    TargetCard,
    WeaponCard,
    ZampolitDeckCard,
    Zone,
)
from fulcrum_cli.model.display import Area
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.names import same
from fulcrum_cli.model.vocabulary import Name, TargetKey

C = TypeVar("C", bound=Card)
T = TypeVar("T")


class Box(Card, frozen=True):
    sheets: dict[Name, Sheet] = {}
    targets: dict[TargetKey, TargetCard] = {}
    aircraft: dict[Name, AircraftCard] = {}
    pilots: dict[Name, PilotCard] = {}
    gci: dict[Name, GciCard] = {}
    weapons: dict[Name, WeaponCard] = {}
    enemies: dict[Name, EnemyCard] = {}
    skills: dict[Name, SkillCard] = {}
    areas: dict[Area, AreaCard] = {}
    zampolit: dict[Name, ZampolitDeckCard] = {}
    events: dict[Name, EventCard] = {}


class Shelf(Generic[C]):
    """One kind of card: its table in a box, and its word in the `card` command."""

    def __init__(self, key: str, word: str, card: type[C]) -> None:
        self.key, self.word, self.blank = key, word, card()

    def of(self, box: Box) -> dict[str, C]:
        return cast(dict[str, C], getattr(box, self.key))

    def get(self, box: Box, name: str) -> C:
        """The card of that name; a blank one if the box has none."""
        cards = self.of(box)
        return cards.get(name) or cards.get(same(name, cards) or "", self.blank)

    def only(self, name: str, card: C) -> Box:
        return replace(Box(), **{self.key: {name: card}})


SHEETS = Shelf("sheets", "sheet", Sheet)
TARGETS = Shelf("targets", "target", TargetCard)
AIRCRAFT = Shelf("aircraft", "aircraft", AircraftCard)
PILOTS = Shelf("pilots", "pilot", PilotCard)
GCI_CREWS = Shelf("gci", "gci", GciCard)
WEAPONS = Shelf("weapons", "weapon", WeaponCard)
ENEMIES = Shelf("enemies", "enemy", EnemyCard)
SKILLS = Shelf("skills", "skill", SkillCard)
AREAS = Shelf("areas", "area", AreaCard)
ZAMPOLIT_CARDS = Shelf("zampolit", "zampolit", ZampolitDeckCard)
EVENTS = Shelf("events", "event", EventCard)
SHELVES: tuple[Shelf[Any], ...] = (
    SHEETS,
    TARGETS,
    AIRCRAFT,
    PILOTS,
    GCI_CREWS,
    WEAPONS,
    ENEMIES,
    SKILLS,
    AREAS,
    ZAMPOLIT_CARDS,
    EVENTS,
)


def overlay(under: T, over: T) -> T:
    """`over`, with whatever it does not say taken from `under`. Names keep the spelling of `under`."""
    merged: Any = over
    if over is None:
        return under
    if isinstance(under, Card) and isinstance(over, Card):
        try:
            merged = type(over)(*(overlay(getattr(under, key), getattr(over, key)) for key in over.__struct_fields__))
        except ValueError as error:
            raise Refusal(f"With the numbers already known, {error}.", "Give both --okay and --shaken.") from None
    elif isinstance(under, Overkill) and isinstance(over, Overkill):  # its Hits and its reward are typed apart
        merged = replace(under if over == Overkill(hits=over.hits) else over, hits=over.hits or under.hits)
    elif isinstance(under, dict) and isinstance(over, dict):
        merged = dict(under)
        for name, value in over.items():
            key = name if name in under else same(name, under) or name
            merged[key] = overlay(under.get(key), value)
    elif isinstance(under, tuple) and isinstance(over, tuple) and over and isinstance(over[0], Zone):
        merged = _overlay_zones(under, over)
    return cast(T, merged)


def _overlay_zones(under: tuple[Zone, ...], over: tuple[Zone, ...]) -> tuple[Zone, ...]:
    """Zones are matched by name, and a Target lies in only one. The zone named for a Target goes once it leaves."""
    moved = {target for zone in over for target in zone.targets or ()}
    named = {zone.name for zone in over}
    kept = {
        zone.name: replace(
            zone, targets={t: mark for t, mark in (zone.targets or {}).items() if t not in moved} or None
        )
        for zone in under
        if zone.name in named or zone.name.removeprefix("Target ") not in moved
    }
    return tuple(overlay(kept, {zone.name: zone for zone in over}).values())


def said(data: Data) -> dict[str, Any]:
    """The fields that differ from their defaults."""
    blank = type(data)()
    return {key: getattr(data, key) for key in data.__struct_fields__ if getattr(data, key) != getattr(blank, key)}
