"""The odds over counters that nobody has seen: the Bogeys, and the Bandits still in the cup."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import perm
from typing import NamedTuple

Draw = tuple[Fraction, ...]  # the chance that he comes through one draw, for each kind of counter in the cup


class Pool(NamedTuple):
    """What the unseen counters are drawn from. Blanks and Objectives are harmless."""

    counts: tuple[int, ...]  # of each kind of counter in the cup
    bogeys: int = 0
    objectives: int = 0  # among those Bogeys


def comes_through(draws: Sequence[Draw], pool: Pool) -> Fraction:
    """The chance that he comes through every draw. No counter is put back between them."""
    size, bogeys = max(sum(pool.counts), len(draws)), max(pool.bogeys, len(draws))
    alike = Counter(draws)
    # Hand out the counters one by one, summing over every way to do it. A key holds the draws still unfilled.
    ways = {tuple(alike.values()): Fraction(1)}
    for kind, count in enumerate(pool.counts):
        for _ in range(count):
            ways = _hand_out(ways, [draw[kind] for draw in alike])
    for _ in range(size - sum(pool.counts)):  # a cup that runs out gives nothing
        ways = _hand_out(ways, [Fraction(1)] * len(alike))
    chance, objectives = Fraction(0), min(pool.objectives, bogeys)
    for unfilled, weight in ways.items():
        spared, filled = sum(unfilled), len(draws) - sum(unfilled)
        just_those = Fraction(perm(objectives, spared) * perm(bogeys - objectives, filled), perm(bogeys, len(draws)))
        chance += just_those * weight / perm(size, filled)
    return chance


def _hand_out(ways: dict[tuple[int, ...], Fraction], safe: list[Fraction]) -> dict[tuple[int, ...], Fraction]:
    """One more counter goes to any unfilled draw, or stays in the cup."""
    after = dict(ways)
    for unfilled, weight in ways.items():
        for at, left in enumerate(unfilled):
            if left:
                key = (*unfilled[:at], left - 1, *unfilled[at + 1 :])
                after[key] = after.get(key, Fraction(0)) + weight * left * safe[at]
    return after
