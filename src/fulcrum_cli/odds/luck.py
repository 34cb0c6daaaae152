"""Rolls that were made, each against all that its dice could have done.

Whether a die is rolled never depends on how it will fall, so the expectations of the rolls made add up without bias.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple, get_args

from msgspec import Struct

from fulcrum_cli.model.figures import DIE
from fulcrum_cli.odds import exact
from fulcrum_cli.rules.combat.attacks import Fired
from fulcrum_cli.rules.core.dice import Made

Measure = Literal["hits", "harmed", "damaged", "destroyed", "decoyed", "intercepted", "recovered"]
Scores = dict[Measure, tuple[int, Fraction]]  # what came of a roll, and what was to be expected

ENOUGH = 5 * DIE  # a test of fairness wants five of each face expected
ONE_IN_TWENTY, ONE_IN_A_HUNDRED = 16.919, 21.666  # critical values at nine degrees of freedom
_BEST_FIRST = (
    "decoyed", "ignored", "detonated", "success", "quick-recovery", "missed", "failed", "failure", "stressed",
    "more-stressed", "recovered-under-fire", "incident", "damaged", "missing-in-action", "destroyed",
)  # fmt: skip
# By a result that tells the kind of check: its measures, and the results that count for each.
_MEASURES: dict[str, dict[Measure, tuple[str, ...]]] = {
    "missed": {
        "harmed": ("stressed", "more-stressed", "damaged", "destroyed"),
        "damaged": ("damaged",),
        "destroyed": ("destroyed",),
    },
    "decoyed": {"decoyed": ("decoyed",)},
    "incident": {"intercepted": ("success",)},
    "quick-recovery": {"recovered": ("quick-recovery", "recovered-under-fire")},
}


class Tally(Struct):
    rolls: int
    actual: int
    expected: float


class Weighed(NamedTuple):
    who: str  # a callsign, or a Squadron Asset
    what: str
    enemy: str
    faces: tuple[int, ...]
    result: str | int
    scores: Scores
    so_good: Fraction  # the chance of a result at least so good
    so_bad: Fraction
    swing: Fraction  # how far it fell from the mean, in Hits or in results


def weigh(roll: Fired | Made) -> Iterator[Weighed]:
    """Weigh each die of a roll, unless it has no better or worse result, as with a Placement."""
    if isinstance(roll, Fired):
        foe = roll.salvo.aim.foe
        for shot, faces in zip(roll.salvo.shots, roll.faces, strict=False):
            useful = shot if foe.kind == "target" else shot._replace(dispersed=True)  # a counter takes only one Hit
            odds, hits = exact.total_hits([useful]), useful.hits(faces)
            scored: Scores = {"hits": (hits, exact.mean(odds))}
            yield Weighed(roll.by, shot.weapon, foe.name, faces, hits, scored, *_standing(odds, hits))
    elif roll.result in _BEST_FIRST:
        check, chances = roll.check, exact.check_odds(roll.check)
        scores = {
            measure: (
                int(roll.result in counted),
                sum((chances.get(each, Fraction(0)) for each in counted), Fraction(0)),
            )
            for kind in check.results
            for measure, counted in _MEASURES.get(kind, {}).items()
        }
        worst_first = sorted(check.results, key=_BEST_FIRST.index, reverse=True)
        ranks = {worst_first.index(result): chance for result, chance in chances.items()}
        standing = _standing(ranks, worst_first.index(roll.result))
        yield Weighed(check.who, check.what, check.enemy, roll.faces, roll.result, scores, *standing)


def _standing(odds: dict[int, Fraction], value: int) -> tuple[Fraction, Fraction, Fraction]:
    return exact.at_least(odds, value), 1 - exact.at_least(odds, value + 1), abs(value - exact.mean(odds))


def tallies(rolls: Iterable[Weighed]) -> dict[Measure, Tally]:
    scores = defaultdict(list)
    for roll in rolls:
        for measure, score in roll.scores.items():
            scores[measure].append(score)
    return {
        measure: Tally(len(each), sum(actual for actual, _ in each), float(sum(expected for _, expected in each)))
        for measure in get_args(Measure)
        if (each := scores[measure])
    }


def fairness(counts: Sequence[int]) -> str:
    """Say whether the counts of ten faces look fair, by Pearson's chi-squared test."""
    rolls = sum(counts)
    if rolls < ENOUGH:
        return f"too few to judge; that takes {ENOUGH}"
    spread = sum((count - rolls / DIE) ** 2 for count in counts) / (rolls / DIE)
    if spread > ONE_IN_A_HUNDRED:
        return "uneven: a fair die does this less than once in 100 campaigns"
    return "a little uneven, as a fair die is in 1 campaign of 20" if spread > ONE_IN_TWENTY else "they look fair"
