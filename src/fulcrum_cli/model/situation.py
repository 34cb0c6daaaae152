"""What follows from the board, worked out for the views."""

from fractions import Fraction
from typing import NamedTuple

from fulcrum_cli.model.display import Area
from fulcrum_cli.model.facts import Term
from fulcrum_cli.model.odds import Chances
from fulcrum_cli.model.vocabulary import Altitude, Speed, Status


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


class Offers(NamedTuple):
    """The answers to an attack. The last two are the odds once a Decoy has failed."""

    decoy: Fraction | None
    suppress: tuple[ShotOdds, ...]
    evade: Chances | None
    take: Chances


class Situation(NamedTuple):
    turns: int
    fliers: dict[str, Flier]
    gci_sa: int
    hits_needed: int
    objectives_needed: int
    lacking_angles: tuple[str, ...]
    offers: Offers | None
    armed: tuple[str, ...]  # the ids of the enemies that can fire at all


class Threat(NamedTuple):
    key: str
    risk: Fraction | None  # of Damage or worse, with no Evasion; None for a Bogey
    closes: bool  # it must move first


class Place(NamedTuple):
    area: Area
    altitude: Altitude
    threats: tuple[Threat, ...]
    risk: Fraction  # that at least one of them does Damage or worse, if all fire at him


class Neighbour(NamedTuple):
    area: Area
    assumed: bool
