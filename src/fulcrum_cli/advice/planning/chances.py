"""Quick odds for the policy: the rules' own shots, tallied once and kept as floats."""

from functools import lru_cache
from math import exp, sqrt
from typing import NamedTuple

from fulcrum_cli.model.cards.schema import EnemyCard, WeaponCard
from fulcrum_cli.model.facts import Term, total
from fulcrum_cli.odds import exact
from fulcrum_cli.rules.combat import shots
from fulcrum_cli.rules.combat.shots import Aim, Foe, Shot

HOPELESS = 0.03  # a chance of success that is not worth drawing fire for
KEPT = 4096


class QuickOdds(NamedTuple):
    """The odds of one counter."""

    by_hits: tuple[float, ...]
    hit: float  # at least one
    mean: float
    variance: float

    def any_of(self, count: int) -> float:
        return 1 - (1 - self.hit) ** count


class Hazard(NamedTuple):
    """What an enemy's roll does: the chance that it meets just one, two or all of its numbers."""

    stressed: float
    damaged: float
    destroyed: float


@lru_cache(KEPT)
def _odds(
    numbers: tuple[int, ...], modifier: int, lower: bool, hard: bool = False, dispersed: bool = False
) -> QuickOdds:
    weights = exact.shot_weights(Shot("", numbers, (Term(modifier, ""),), lower, hard, dispersed))
    shares = tuple(weight / sum(weights) for weight in weights)
    mean = sum(hits * share for hits, share in enumerate(shares))
    return QuickOdds(shares, 1 - shares[0], mean, sum((hits - mean) ** 2 * share for hits, share in enumerate(shares)))


def of_shot(shot: Shot) -> QuickOdds:
    return _odds(shot.numbers, total(shot.modifiers), shot.lower, shot.hard, shot.dispersed)


@lru_cache(KEPT)
def of_weapon(card: WeaponCard, foe: Foe, modifier: int, *, suppress: bool = False) -> QuickOdds | None:
    """Return a weapon's odds from wherever it can be fired, or None if it cannot attack that foe."""
    aim = Aim(foe, suppress=suppress)
    if not card.hit or shots.objection(aim, "", card):
        return None
    return of_shot(shots.shot_with((Term(modifier, ""),), aim, "", card))


def of_roll(number: int, modifier: int, *, lower: bool = False) -> float:
    return _odds((number,), modifier, lower).hit


def harm(numbers: tuple[int, ...], modifier: int, *, evading: bool) -> Hazard:
    _, stressed, damaged, destroyed = (*_odds(numbers, modifier, evading).by_hits, 0.0, 0.0, 0.0)[:4]
    return Hazard(stressed, damaged, destroyed)


@lru_cache(KEPT)
def menace(card: EnemyCard) -> float:
    """What one of its shots costs a Pilot who Evades, counted in Damaged results. A Bomber has none."""
    if not card.attack or card.bomber:
        return 0.0
    odds = harm(card.attack, 0, evading=True)
    return odds.damaged + 3 * odds.destroyed + 0.1


def of_reaching(need: float, mean: float, variance: float) -> float:
    """Return the chance that many shots sum to `need`, by the logistic curve nearest to the normal one."""
    if need <= 0:
        return 1.0
    if not mean:
        return 0.0
    return 1 / (1 + exp(min(50.0, 1.7 * (need - 0.5 - mean) / sqrt(variance + 0.05))))


def with_one_more(by_hits: list[float], odds: QuickOdds) -> list[float]:
    """The spread of a salvo's Hits, with another counter in it."""
    after = [0.0] * (len(by_hits) + len(odds.by_hits) - 1)
    for hits, share in enumerate(by_hits):
        for more, chance in enumerate(odds.by_hits, hits):
            after[more] += share * chance
    return after
