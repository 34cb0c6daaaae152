"""Odds and plans, as they are handed to the views."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct

from fulcrum_cli.model.facts import Fact, Term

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
