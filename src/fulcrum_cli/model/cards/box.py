"""A box of cards, and how one copy of a card is laid over another."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property, wraps
from typing import Any, Concatenate, Generic, NamedTuple, ParamSpec, TypeVar, cast

from msgspec.structs import replace

from fulcrum_cli.model.cards.schema import (
    AircraftCard,
    AreaCard,
    AssetCard,
    EnemyCard,
    EventCard,
    Expansion,
    GciCard,
    PilotCard,
    SkillCard,
    WeaponCard,
    ZampolitDeckCard,
)
from fulcrum_cli.model.cards.sheet import Sheet, Zone
from fulcrum_cli.model.cards.target import TargetCard
from fulcrum_cli.model.clauses.effects import Overkill
from fulcrum_cli.model.data import ABOUT_THE_CARD, Card, Layered
from fulcrum_cli.model.display import Area
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.names import fold, same
from fulcrum_cli.model.vocabulary import Name, TargetKey

C = TypeVar("C", bound=Card)
C_co = TypeVar("C_co", bound=Card, covariant=True)  # so that `CardType[Card]` is any kind of card
T = TypeVar("T")
P = ParamSpec("P")


class Box(Layered, frozen=True, dict=True):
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
    assets: dict[Name, AssetCard] = {}
    expansions: dict[Name, Expansion] = {}

    @cached_property
    def memo(self) -> dict[Hashable, Any]:
        return {}


def once_per_box(derive: Callable[Concatenate[Box, P], T]) -> Callable[Concatenate[Box, P], T]:
    """Keep what is worked out from a box. A changed box is a new one, so nothing kept is ever stale."""

    @wraps(derive)
    def kept(box: Box, /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = (derive, args, *kwargs.items()) if kwargs else (derive, args)
        try:
            found: T = box.memo[key]
        except KeyError:
            found = box.memo[key] = derive(box, *args, **kwargs)
        return found

    return kept


_read: ContextVar[set[str] | None] = ContextVar("read", default=None)


@contextmanager
def reading(box: Box) -> Iterator[tuple[Box, set[str]]]:
    """Gather the id of each card that is looked up, known or not. Use the copy of `box`, which has nothing kept."""
    token = _read.set(read := set[str]())
    try:
        yield replace(box), read
    finally:
        _read.reset(token)


@contextmanager
def not_reading() -> Iterator[None]:
    """Leave out the look-ups that only find what a typed word stands for."""
    token = _read.set(None)
    try:
        yield
    finally:
        _read.reset(token)


@once_per_box
def _spellings(box: Box, card_type: str) -> dict[str, str]:
    return {fold(name): name for name in reversed(getattr(box, card_type))}


class CardType(Generic[C_co]):
    """One kind of card: its table in a box, its command's word, its heading in a list, and what one is named by."""

    def __init__(self, key: str, word: str, card: type[C_co], heading: str = "", named_by: str = "") -> None:
        self.key, self.word, self.blank = key, word, card()
        self.heading, self.named_by = heading, named_by

    def of(self, box: Box) -> dict[str, C_co]:
        cards: dict[str, C_co] = getattr(box, self.key)
        return cards

    def get(self, box: Box, name: str) -> C_co:
        """The card of that name; a blank one if the box has none."""
        if (read := _read.get()) is not None:
            read.add(self.id(name))
        cards: dict[str, C_co] = getattr(box, self.key)
        return cards.get(name) or cards.get(self.spelling(box, name) or "", self.blank)

    def spelling(self, box: Box, name: str) -> str | None:
        """How the box writes that name, if it has the card."""
        if (read := _read.get()) is not None:
            read.add(self.id(name))
        return _spellings(box, self.key).get(fold(name))

    def id(self, name: str) -> str:
        """Return what the journal calls the card of that name, such as `targets.16`."""
        return f"{self.key}.{fold(name)}"

    @staticmethod
    def named(key: str) -> "CardType[Card]":
        return next(card_type for card_type in BOX_TABLES if card_type.key == key)

    def only(self, name: str, card: Card) -> Box:
        return replace(Box(), **{self.key: {name: card}})


SHEETS = CardType("sheets", "sheet", Sheet, "Campaign Sheets", "The Campaign Sheet's title")
TARGETS = CardType("targets", "target", TargetCard, "Targets", "Target's number")
AIRCRAFT = CardType("aircraft", "aircraft", AircraftCard, "Aircraft", "Aircraft type")
PILOTS = CardType("pilots", "pilot", PilotCard, "Pilots", "Pilot's callsign")
GCI_CREWS = CardType("gci", "gci", GciCard, "GCI Crews", "GCI Crew's station")
WEAPONS = CardType("weapons", "weapon", WeaponCard, "Weapons", "Weapon's name")
ENEMIES = CardType("enemies", "enemy", EnemyCard, "Enemies", "Enemy's name")
SKILLS = CardType("skills", "skill", SkillCard, "Skills", "Skill's name")
AREAS = CardType("areas", "area", AreaCard, "Areas", "Area")
ZAMPOLIT_CARDS = CardType("zampolit", "zampolit", ZampolitDeckCard, "Zampolit cards", "Zampolit card's title")
EVENTS = CardType("events", "event", EventCard, "Events", "Event's title")
ASSETS = CardType("assets", "asset", AssetCard, "Squadron Assets", "Squadron Asset's name")
CARD_TYPES: tuple[CardType[Card], ...] = (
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
    ASSETS,
)
# What he owns is kept and served like a card. It is his alone, so no campaign copies it and no export holds it.
EXPANSIONS = CardType("expansions", "expansion", Expansion)
BOX_TABLES = (*CARD_TYPES, EXPANSIONS)


class Named(NamedTuple):
    """Which card is meant."""

    kind: str  # a `CardType`'s word
    name: str


def overlay(under: T, over: T) -> T:
    """`over`, with whatever it does not say taken from `under`. Names keep the spelling of `under`."""
    merged: object = over
    if over is None:
        return under
    if under is None:
        return over
    if isinstance(under, Layered) and isinstance(over, Layered):
        try:
            merged = type(over)(**_overlay_keys(under, over))
        except ValueError as error:
            raise Refusal(f"With the numbers already known, {error}.", "Give the tops of both ranges.") from None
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


def _overlay_keys(under: Layered, over: Layered) -> dict[str, object]:
    keys = [key for key in over.__struct_fields__ if key not in ABOUT_THE_CARD]
    values = {key: overlay(getattr(under, key), getattr(over, key)) for key in keys}
    if isinstance(under, Card) and isinstance(over, Card):
        values |= dict.fromkeys(key for key in over.absent if key in values and getattr(over, key) is None)
        values |= dict.fromkeys(key for key in _said_another_way(over) if getattr(over, key) is None)
        absent = (*under.absent, *over.absent)
        values["absent"] = tuple(key for key in keys if key in absent and values[key] is None)
        values["complete"] = under.complete or over.complete
    return values


def _said_another_way(card: Card) -> tuple[str, ...]:
    """Return the keys that a card's own replace, since it would otherwise do everything twice."""
    if getattr(card, "does", None):
        return card.short_ways
    return ("does",) if any(getattr(card, key) for key in card.short_ways) else ()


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
