"""The search behind `plan`: the loads that are most likely to score `need` Hits, for each price.

A part-built plan is dropped when another is no dearer, uses no more of any scarce counter, and is at least as likely
to reach every number of Hits. No optimum is lost that way. Only when too many plans survive are the weakest cut as
well, and then the result is marked as not exact.

For speed, a plan's chances of falling short of 1, 2, ... `need` Hits are packed side by side in one big integer, with
its price and its scarce counters. One multiplication then convolves two plans, and one subtraction compares them.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from fulcrum_cli.model.figures import DIE

WORK = 6000  # how many pairs of plans one Aircraft may add


class Choice(NamedTuple):
    """One kind of counter, as one Aircraft would use it."""

    name: str
    wp: int
    so: int
    weights: Sequence[int]  # faces of one die, by number of Hits


class Bay(NamedTuple):
    wp: int
    choices: Sequence[Choice]


Load = tuple[tuple[int, str], ...]  # a bay's place and a name, for each counter
_Plan = tuple[int, int, Load]  # packed chances, packed costs, counters


class Search:
    def __init__(
        self, bays: Sequence[Bay], supply: dict[str, int], need: int, budget: int, start: Sequence[int]
    ) -> None:
        """`start` holds the weights of the Hits from weapons already loaded."""
        self.bays, self.need, self.exact = bays, need, True
        most = {
            name: sum(bay.wp // each.wp for bay in bays for each in bay.choices if each.name == name) for name in supply
        }
        self.scarce = [name for name, count in supply.items() if count < most[name]]
        self.width = max(24, (sum(start) * DIE ** sum(bay.wp for bay in bays) * need).bit_length() + 2)
        self.field, self.chances = (1 << self.width) - 1, (1 << self.width * need) - 1
        self.ones = self._pack([1] * need)
        self.limits = self._pack([budget, *(supply[name] for name in self.scarce)])
        self.cost_guard = self._pack([1] * (len(self.scarce) + 1)) << self.width - 1
        self.guard = self.ones << self.width - 1 | self.cost_guard << self.width * need
        self.start = self._pack(start) & self.chances

    def _pack(self, fields: Iterable[int]) -> int:
        return sum(value << self.width * place for place, value in enumerate(fields))

    def best(self) -> dict[int, Load]:
        """The best load at each price that beats every lower price."""
        plans: list[_Plan] = [(self.start, 0, ())]
        for place, bay in enumerate(self.bays):
            loads = self._loads(place, bay)
            plans = self._join(self._thin(plans, WORK // len(loads)), loads)
        found: dict[int, Load] = {}
        shortfall = self.field
        for so, short, _, load in sorted(
            (costs & self.field, (p * self.ones & self.chances) >> self.width * (self.need - 1), len(load), load)
            for p, costs, load in plans
        ):
            if short < shortfall:
                found[so], shortfall = load, short
        return found

    def _loads(self, place: int, bay: Bay) -> list[_Plan]:
        """One Aircraft's worthwhile loads. Each Weight Point multiplies the weights by 10, used or not."""
        steps: list[tuple[int, _Plan]] = [(1, (DIE, 0, ()))]
        for each in bay.choices:
            costs = self._pack([each.so, *(name == each.name for name in self.scarce)])
            steps.append((each.wp, (self._pack(each.weights) * DIE ** (each.wp - 1), costs, ((place, each.name),))))
        by_weight: list[list[_Plan]] = [[(1, 0, ())]]
        for weight in range(1, bay.wp + 1):
            grown = [plan for wp, step in steps if wp <= weight for plan in self._join(by_weight[weight - wp], [step])]
            by_weight.append(self._thin(grown, int(WORK**0.5)))
        return by_weight[-1]

    def _join(self, plans: list[_Plan], others: list[_Plan]) -> list[_Plan]:
        chances, guard, room = self.chances, self.cost_guard, self.limits | self.cost_guard
        return [
            (weights * more & chances, costs + extra, load + added)
            for weights, costs, load in plans
            for more, extra, added in others
            if (room - costs - extra) & guard == guard
        ]

    def _thin(self, plans: list[_Plan], most: int) -> list[_Plan]:
        """Drop the dominated plans; then, if more than `most` are left, keep the best few at each price."""
        by_price = defaultdict(list)
        ones, chances, field, guard, shift = self.ones, self.chances, self.field, self.guard, self.width * self.need
        for plan in plans:
            short = plan[0] * ones & chances
            by_price[plan[1] & field].append((short % field, plan[1], len(plan[2]), short | plan[1] << shift, plan))
        kept: list[_Plan] = []
        marks: list[int] = []
        for done, so in enumerate(sorted(by_price)):
            share = len(kept) + max(2, (most - len(kept)) // (len(by_price) - done))
            for *_, mark, plan in sorted(by_price[so], key=lambda row: row[:3]):
                guarded = mark | guard
                for other in reversed(marks):
                    if (guarded - other) & guard == guard:
                        break
                else:
                    if len(kept) >= share:
                        self.exact = False
                        break
                    kept.append(plan)
                    marks.append(mark)
        return kept
