"""Odds, plans and the state of the board, as the views are handed them. It stands apart so that it loads quickly."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct

from fulcrum_cli.model.display import Area
from fulcrum_cli.model.facts import Fact, Term
from fulcrum_cli.model.vocabulary import Altitude, Condition, Order, Speed, Status, Tactic
from fulcrum_cli.rules.board.escalation import Escalation

Chances = dict[str, Fraction]
Progress = Callable[[str, int, int], None]  # what is being done, the steps done, and the steps in all


class StrikeQuery(Struct, frozen=True):
    need: int | None = None
    infra_hits: int | None = None


class PlanQuery(Struct, frozen=True):
    pilots: tuple[str, ...] = ()
    target: int | None = None
    budget: int | None = None
    keep: tuple[tuple[str | None, int], ...] = ()  # Weight Points kept back: from one Pilot, or from each
    gci: bool = False
    overkill: bool = False
    infra_hits: int | None = None


class Odds(NamedTuple):
    outcomes: Chances
    rolls: tuple[tuple[str, tuple[Term, ...], bool], ...]  # each roll: what it is, its modifiers, whether two dice
    facts: tuple[Fact, ...] = ()
    need: int | None = None
    chance: Fraction | None = None
    counts_hits: bool = False
    beside: dict[str, Chances] | None = None  # the same roll made other ways, this one among them
    goals: Chances | None = None  # of a strike: `destroy`, and perhaps `overkill`
    assumes: str = ""


class PlannedLoad(NamedTuple):
    so: int
    chance: Fraction
    overkill: Fraction | None
    weapons: dict[str, dict[str, int]]  # by Pilot


class Plan(NamedTuple):
    target: str
    need: int
    budget: int
    loadouts: tuple[PlannedLoad, ...]  # one for each outlay that improves on every smaller one
    exact: bool
    facts: tuple[Fact, ...]
    assumes: str
    unpriced: tuple[str, ...]  # the weapons that may be Special, while the sheet's prices are not known


class Flier(NamedTuple):
    status: Status
    speed: Speed
    sa: int


class ShotOdds(NamedTuple):
    pilot: str
    key: str
    weapon: str  # or `identify` or `escort`
    carried: int
    range: int
    modifiers: tuple[Term, ...]
    one: Fraction  # that one counter hits
    salvo: Fraction  # that all of them Destroy or Suppress it
    hits: Fraction  # on average, for one counter
    escalation: Escalation | None = None  # if it is at a Bogey
    overkill: Fraction | None = None  # that all of them reach Overkill, while the Target has one to be reached


class Strain(NamedTuple):
    """A Pilot's Stress. A limit is None if he is past it, or it is not known."""

    stress: int
    status: Status
    shaken_at: int | None
    unfit_at: int | None


class Offers(NamedTuple):
    """The answers to an attack. The last two are the odds once a Decoy has failed."""

    decoy: Fraction | None
    suppress: tuple[ShotOdds, ...]
    evade: Chances | None
    take: Chances
    strain: Strain
    yet_to_fire: dict[str, tuple[str, ...]]  # by enemy, the Pilots whom it could pick


class Modifier(NamedTuple):
    """A lasting modifier to rolls."""

    source: str
    text: str
    pilots: tuple[str, ...]  # none: everyone


class Situation(NamedTuple):
    turns: int
    fliers: dict[str, Flier]
    gci_sa: int
    hits_needed: int
    objectives_needed: int
    lacking_angles: tuple[str, ...]
    offers: Offers | None
    armed: tuple[str, ...]  # the ids of the enemies that can fire at all
    condition: Condition | None
    order: Order | None
    activation_range: int | None
    modifiers: tuple[Modifier, ...]
    moves: dict[str, tuple[Area, ...]]  # where each Pilot may go, in a step in which Aircraft move
    tactics: dict[Tactic, str]  # what each does, while one is to be chosen


class Threat(NamedTuple):
    key: str
    risk: Fraction | None  # of Damage or worse, with no Evasion; None for a Bogey
    closes: bool  # it must move first


class Place(NamedTuple):
    area: Area
    altitude: Altitude
    threats: tuple[Threat, ...] = ()
    risk: Fraction = Fraction(0)  # of Damage or worse, if all fire at him
    unknown: bool = False  # there is more, which the risk leaves out
    arrivals: int = 0  # the counters yet to arrive that might fire at him
    blast: Fraction = Fraction(0)  # that a nuclear weapon Destroys him
    legal: bool = True  # he may be there for the enemy's step


class Threats(NamedTuple):
    pilot: str
    places: list[Place]  # for the enemy's step of the next Turn
    now: Place | None  # for that of this Turn, if it is still to come
    damaged: bool  # so more Damage Destroys him
    last: bool  # no Turn follows
    arriving: int  # Bandits, as the next Turn starts
    blast: Fraction  # that a falling nuclear weapon goes off


class Neighbour(NamedTuple):
    area: Area
    assumed: bool
