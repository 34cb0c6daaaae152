"""What the overview and the outlook answer. It stands apart so that a command can name it without loading the board."""

from typing import NamedTuple

from fulcrum_cli.model.cards.missing import MissingValue
from fulcrum_cli.model.cards.schema import Side
from fulcrum_cli.model.cards.track import Space
from fulcrum_cli.model.remedies import Step, Todo
from fulcrum_cli.model.vocabulary import Level, Role, Speed, Status, Track, WeaponKind


class CrewLine(NamedTuple):
    id: str
    name: str
    aircraft: str
    role: Role
    level: Level
    stress: int
    xp: int
    cool: int
    status: Status
    side: Side
    status_known: bool
    side_known: bool
    skills: tuple[str, ...]
    barred: str  # why he cannot be assigned to the next Mission; empty if he can


class TrackLine(NamedTuple):
    track: Track
    steps: int
    queued: int
    space: Space | None
    absent: bool
    spaces: tuple[Space, ...] = ()  # none if they are not known
    at: int = 0  # the active one's place among them


class StepLeft(NamedTuple):
    """What remains of the board's step."""

    who: tuple[str, ...] = ()  # can still act in it, by name
    likely: bool = False  # one of them has a move, or a shot in reach that takes no SA
    event_pending: bool = False  # an Event's Sites or Bandits are yet to be drawn


class WeaponOffer(NamedTuple):
    """None is a value that is not known."""

    name: str
    kind: WeaponKind | None
    wp: int | None
    price: int | None  # in SO, for each counter
    left: int | None  # counters that are on no Aircraft
    barred: str  # why he cannot take one now; empty if he can


class Loadout(NamedTuple):
    """What one Pilot may be armed with."""

    name: str
    aircraft: str
    payload: int | None
    room: int | None  # the payload, less what he has loaded
    so: int
    offers: tuple[WeaponOffer, ...]
    lists_known: bool  # the Aircraft's and the sheet's. If not, the offers may be too many or too few

    @property
    def legal(self) -> list[WeaponOffer]:
        return [offer for offer in self.offers if not offer.barred]


class Overview(NamedTuple):
    pilots: tuple[CrewLine, ...]
    gci: CrewLine | None
    tracks: tuple[TrackLine, ...]
    targets: dict[int, str]  # today's, each with its figures
    standing: tuple[str, ...]
    draws_left: int | None
    scrambles: tuple[int, ...]
    no_gci: bool
    lacking_angles: tuple[str, ...]
    step_left: StepLeft
    csar_owed: tuple[str, ...]
    vacancies: dict[Level, int]
    days_left: int  # today counts
    needs: dict[str, int] | None  # the VP still needed for each rating, the best first
    bands: dict[str, int]  # the least VP of each
    rating: str | None  # if the campaign ended now
    verdict: str
    todo: tuple[Todo, ...]
    next: Step | None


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


class TargetOutlook(NamedTuple):
    """A drawn Target, by the ledger's values. None is a value that is not known."""

    target: int
    vp: int | None
    moves: dict[Track, int] | None  # if it is Destroyed
    stress: int | None
    can_fly: tuple[str, ...]
    stay_okay: tuple[str, ...] | None  # those of them who would be Okay tomorrow
    fatal: bool  # Destroying it would lose the campaign
    unknown: tuple[MissingValue, ...]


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
    choices: tuple[TargetOutlook, ...]  # the Targets in play, while none is singled out
    roster: Roster
    verdict: str
    unknown: tuple[MissingValue, ...]  # what leaves a figure unknown, apart from the crews' cards
