"""Where a campaign stands, and what tomorrow holds for each crew. A figure that is not known is None."""

from typing import NamedTuple

from fulcrum_cli.model.cards.missing import MissingValue
from fulcrum_cli.model.vocabulary import Level, Speed, Status


class Tomorrow(NamedTuple):
    """A crew as the next Day begins."""

    stress: int | None = None
    status: Status | None = None
    promoted: Level | None = None  # to this, tonight


class Modifiers(NamedTuple):
    ata: int | None = None
    atg: int | None = None
    speed: Speed | None = None
    sa: int | None = None


class CrewOutlook(NamedTuple):
    id: str
    name: str
    aircraft: str
    level: Level
    stress: int
    status: Status | None
    modifiers: Modifiers
    xp_needed: int | None  # beyond what is due tonight
    barred: str  # why he cannot be sent; empty if he can
    flown: Tomorrow | None  # None if he cannot fly today
    rested: Tomorrow | None  # None if it is too late to rest
    unknown: tuple[MissingValue, ...]  # of his card


class Roster(NamedTuple):
    crews: tuple[CrewOutlook, ...]
    mission_stress: dict[int, int | None]  # by Target: the one in the air, and then the one that a crew may be sent to


class Rating(NamedTuple):
    name: str
    needed: int  # VP
    per_day: float | None  # None if no Day is left to fly
    in_reach: bool | None  # from the Targets alone


class Ops(NamedTuple):
    tonight: int  # the steps that it is already due to move
    to_defeat: int | None  # steps, from where it stands now. None too if no space is a defeat
    to_defeat_tomorrow: int | None


class Outlook(NamedTuple):
    days_left: int  # today counts
    days_to_fly: int  # today does not, once its Missions are over
    ratings: tuple[Rating, ...] | None  # the best first
    standing_vp: int | None  # of every Target that is left
    most_vp: int | None  # of the best of them that the Days allow
    so_per_day: float | None
    so_tonight: int | None  # from losses, Improvements and the tracks' spaces
    vp_tonight: int | None
    fizkultura: int  # its price
    ops: Ops
    target: int | None
    choices: dict[int, int | None]  # the Targets in play, with their Mission Stress, while none is singled out
    roster: Roster
    verdict: str
    unknown: tuple[MissingValue, ...]  # what leaves a figure unknown, apart from the crews' cards
    assumed: tuple[MissingValue, ...]  # what the rules go on without
