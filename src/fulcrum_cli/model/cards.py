"""What a player copies from the physical components. `None` always means "not typed in yet"."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from fulcrum_cli.model.display import Area
from fulcrum_cli.model.vocabulary import (
    Altitude,
    Amount,
    Condition,
    Count,
    EnemyKind,
    Leg,
    Length,
    Level,
    LossPenalty,
    Name,
    Number,
    Order,
    Positive,
    Role,
    SkillUse,
    Speed,
    TargetKey,
    Text,
    Track,
    Trait,
    WeaponKind,
    Year,
)

Draws = Annotated[int, Meta(ge=0, le=20)]


class Data(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Anything that is stored in a player's file."""


class Card(Data, frozen=True):
    """Data that is laid over other data key by key, so that any part of it can wait."""


class Effects(Data, frozen=True):
    """What a card, an Event or an adjustment does."""

    so: Amount = 0
    vp: Amount = 0
    loyalty: Amount = 0
    intel: Amount = 0
    infra: Amount = 0
    ops: Amount = 0
    stress: Amount = 0
    xp: Amount = 0
    grounded: bool = False
    end_campaign: bool = False
    pilots: tuple[Name, ...] = ()  # whom it touches: names, `random`, `co` or `zampolit`
    # The rest last for a while, instead of happening once.
    remind: Text = ""
    ata: Number = 0
    atg: Number = 0
    enemy: Number = 0
    turns: Number = 0
    draws: Number = 0
    sites: Number = 0
    bandits: Number = 0


class Overkill(Effects, frozen=True):
    hits: Positive | None = None


class Side(Card, frozen=True):
    """One Skill Level of a Pilot or a GCI Crew. Pairs are the Okay and the Shaken figure."""

    promotion: Positive | None = None
    cool: Number | None = None
    okay: Count | None = None
    shaken: Count | None = None
    sa: Count | None = None
    speed: tuple[Speed, Speed] | None = None
    ata: tuple[Number, Number] | None = None
    atg: tuple[Number, Number] | None = None
    skills: tuple[Name, ...] | None = None
    rec: dict[Name, Count] | None = None  # Technique: its Stress cost
    ignore_event: Positive | None = None
    gives_ata: Number | None = None
    gives_atg: Number | None = None
    gives_ecm: Number | None = None

    def __post_init__(self) -> None:
        if self.okay is not None and self.shaken is not None and self.shaken < self.okay:
            raise ValueError(f"Shaken cannot end at {self.shaken}, below the top of Okay at {self.okay}")


class CrewCard(Card, frozen=True):
    newbie: Side | None = None
    green: Side | None = None
    average: Side | None = None
    skilled: Side | None = None
    veteran: Side | None = None
    legendary: Side | None = None

    def side(self, level: Level) -> Side | None:
        side: Side | None = getattr(self, level)
        return side


class PilotCard(CrewCard, frozen=True):
    aircraft: Name | None = None


class GciCard(CrewCard, frozen=True):
    years: tuple[Year, Year] | None = None


class AircraftCard(Card, frozen=True):
    years: tuple[Year, Year] | None = None
    cost: Amount | None = None
    role: Role | None = None
    wp: Annotated[int, Meta(ge=0, le=40)] | None = None
    cannon: Positive | None = None
    ecm: Positive | None = None
    weapons: tuple[Name, ...] | None = None
    unguided_kg: Annotated[int, Meta(ge=0, le=99_999)] | None = None


class Defenses(Card, frozen=True):
    approach: Draws | None = None
    center: Draws | None = None


class TargetCard(Card, frozen=True):
    name: Name | None = None
    hits: Count | None = None
    objectives: Draws | None = None
    objective: Name | None = None  # the Objective counter's name, or `site` or `bandit` for a draw from the cup
    vp: Count | None = None
    max_aircraft: Positive | None = None
    loyalty: Number | None = None
    intel: Number | None = None
    infra: Number | None = None
    ops: Number | None = None
    traits: tuple[Trait, ...] | None = None
    overkill: Overkill | None = None
    bonus: Effects | None = None
    penalty: Effects | None = None
    improvement: Text | None = None
    sites: Defenses | None = None
    bandits: Defenses | None = None

    def has(self, trait: Trait) -> bool:
        return trait in (self.traits or ()) or (trait == "improvement" and bool(self.improvement))


class WeaponCard(Card, frozen=True):
    kind: WeaponKind | None = None
    wp: Count | None = None
    hit: Annotated[tuple[Positive, ...], Meta(min_length=1, max_length=4)] | None = None
    range: tuple[Count, Count] | None = None  # nearest and farthest
    altitude: tuple[Altitude, ...] | None = None
    parent: Name | None = None
    unguided_kg: Annotated[int, Meta(ge=1, le=99_999)] | None = None
    supply: Count | None = None
    soft: Number | None = None
    vehicle: Number | None = None
    suppress: Number | None = None
    radar: bool | None = None
    dispersed: bool | None = None
    fixed: bool | None = None
    naval: bool | None = None
    independent: bool | None = None

    def __post_init__(self) -> None:
        _rising(self.hit, "hit")
        _rising(self.range, "range")


class EnemyCard(Card, frozen=True):
    kind: EnemyKind | None = None
    attack: tuple[Positive, Positive, Positive] | None = None
    range: Count | None = None
    defense: Number | None = None
    altitude: tuple[Altitude, ...] | None = None
    radar: bool | None = None
    naval: bool | None = None
    bomber: bool | None = None
    very_high: bool | None = None

    def __post_init__(self) -> None:
        _rising(self.attack, "attack")


class SkillCard(Card, frozen=True):
    text: Text | None = None
    zampolit: bool | None = None
    cost: Amount | None = None
    cool: Number | None = None
    xp: Count | None = None
    ata: Number | None = None
    atg: Number | None = None
    cannon: Number | None = None
    enemy: Number | None = None
    free_evasion: bool | None = None
    range: tuple[Count, Count] | None = None
    altitude: Altitude | None = None
    use: SkillUse | None = None


class AreaCard(Card, frozen=True):
    """One Area of the Tactical Display, where the physical board differs from the assumed layout."""

    touches: tuple[Area, ...] | None = None


class ZampolitDeckCard(Card, frozen=True):
    text: Text | None = None
    effects: Effects | None = None
    on_success: Effects | None = None
    on_failure: Effects | None = None
    optional: bool | None = None


class EventCard(Card, frozen=True):
    """One section of an Event card."""

    phase: Leg | None = None  # None: any
    text: Text | None = None
    effects: Effects | None = None
    attack: tuple[Positive, Positive, Positive] | None = None
    attacks: Draws | None = None
    cancel: Literal["air", "ground"] | None = None  # the kind of weapon that, expended, cancels one attack
    rescue: bool | None = None
    ground: bool | None = None  # it is about Sites or Target Traits

    def __post_init__(self) -> None:
        _rising(self.attack, "attack")


class CupCounter(Data, frozen=True):
    """An Air Defense counter. A side that is not named is blank."""

    site: Name | None = None
    bandit: Name | None = None
    count: Annotated[int, Meta(ge=1, le=99)] = 1


class Space(Data, frozen=True):
    """One space of a Strategic Track."""

    text: Text = ""
    start: bool = False
    draws: Count | None = None
    last_turn: bool = False
    sites: Number = 0
    bandits: Number = 0
    hits: Number = 0
    objectives: Number = 0
    nuclear: bool = False
    defeat: bool = False
    condition: Condition | None = None
    order: Order | None = None
    identify: Positive | None = None
    escort: Positive | None = None
    range: Count | None = None


class Zone(Card, frozen=True):
    name: Name
    stress: Number | None = None
    wp_penalty: Number | None = None
    xp: Count | None = None
    no_gci: bool | None = None
    targets: dict[TargetKey, Name | Number] | None = None  # each Target's indicator: a shape, or its Stress


class Duration(Card, frozen=True):
    days: Positive | None = None
    so: Count | None = None
    ratings: dict[Name, Number] | None = None  # the least VP for each


class Sheet(Card, frozen=True):
    year: Year | None = None
    interceptor: bool | None = None
    loss_penalty: LossPenalty | None = None
    lengths: dict[Length, Duration] | None = None
    tracks: dict[Track, tuple[Space, ...]] | None = None
    more_tracks: bool | None = None  # the sheet has tracks that are not typed in yet
    infra_hits: dict[Name, Number] | None = None  # by steps right of the start, while the Infra track is unknown
    zones: tuple[Zone, ...] | None = None
    more_targets: bool | None = None  # the zones do not list every Target yet
    indicator_stress: dict[Name, Number] | None = None
    standard_weapons: tuple[Name, ...] | None = None
    special_weapons: dict[Name, Amount] | None = None
    cup: tuple[CupCounter, ...] | None = None
    angles: tuple[tuple[Area, ...], ...] | None = None  # each counter's Red Zone, for a Site in the North Approach
    angle_of_attack: bool | None = None  # used, unless this is false
    naval_angles: bool | None = None


def _rising(numbers: tuple[int, ...] | None, key: str) -> None:
    if numbers and list(numbers) != sorted(numbers):
        raise ValueError(f"the {key} numbers must run from lowest to highest")
