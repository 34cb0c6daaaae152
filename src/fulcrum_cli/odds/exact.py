"""Distributions as integer weights. Nothing is rounded until it is shown."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from itertools import product
from typing import TypeVar

from fulcrum_cli.model.figures import DIE
from fulcrum_cli.rules.combat.shots import Shot
from fulcrum_cli.rules.core.dice import Check

H = TypeVar("H", bound=Hashable)
Weights = list[int]  # by number of Hits


def tally(dice: int, outcome: Callable[[Sequence[int]], H]) -> Counter[H]:
    """Call a rule on every way that the dice can fall."""
    return Counter(map(outcome, product(range(1, DIE + 1), repeat=dice)))


def shares(weights: Iterable[tuple[H, int]]) -> dict[H, Fraction]:
    possible = {outcome: weight for outcome, weight in weights if weight}
    whole = sum(possible.values())
    return {outcome: Fraction(weight, whole) for outcome, weight in possible.items()}


def check_odds(check: Check) -> dict[str, Fraction]:
    counts = tally(check.dice, check.result)
    return shares((result, counts[result]) for result in check.results or counts)


def chance_of(check: Check, result: str) -> Fraction:
    return check_odds(check).get(result, Fraction(0))


def check_reaches(check: Check, need: int) -> Fraction:
    return Fraction(tally(check.dice, lambda faces: check.total(faces) >= need)[True], DIE**check.dice)


def shot_weights(shot: Shot) -> Weights:
    counts = tally(shot.dice, shot.hits)
    return [counts[hits] for hits in range(max(counts) + 1)]


def total_hits(shots: Sequence[Shot], done: Callable[[int], bool] = lambda _: False) -> dict[int, Fraction]:
    """Convolve the shots in order. Once `done`, the rest are not rolled."""
    each = {shot: shot_weights(shot) for shot in set(shots)}
    weights = [1]
    for shot in shots:
        step = each[shot]
        after = [0] * (len(weights) + len(step) - 1)
        for hits, weight in enumerate(weights):
            if done(hits):
                after[hits] += weight * sum(step)
            else:
                for more, ways in enumerate(step, hits):
                    after[more] += weight * ways
        weights = after
    return shares(enumerate(weights))


def mean(odds: dict[int, Fraction]) -> Fraction:
    return sum((value * share for value, share in odds.items()), Fraction(0))


def at_least(odds: dict[int, Fraction], need: int) -> Fraction:
    return sum((share for hits, share in odds.items() if hits >= need), Fraction(0))
