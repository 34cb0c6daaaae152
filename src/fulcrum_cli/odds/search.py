"""The search behind `plan`: the loads that are most likely to score `need` Hits, for each price.

A part-built plan is dropped when another is no dearer, uses no more of any scarce counter, and is at least as likely
to reach every number of Hits. No optimum is lost that way. If too many plans survive, the search turns to a
shortlist of promising loads instead, and the result is marked as not exact.

For speed, a plan's chances of falling short of 1, 2, ... `need` Hits are packed side by side in one big integer, with
its price and its scarce counters. A few shifts then convolve two plans, and one subtraction compares them.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from fulcrum_cli.model.figures import DIE
from fulcrum_cli.odds.results import Progress
from fulcrum_cli.odds.shortlist import APPETITES, Bay, Load, Shortlist

WORK = 6000  # how many pairs of plans one Aircraft may add

_Plan = tuple[int, int, Load]  # packed chances, packed costs, counters


class _TooMany(Exception):
    """More plans survive than can be compared."""


class Search:
    def __init__(
        self, bays: Sequence[Bay], supply: dict[str, int], need: int, budget: int, start: Sequence[int]
    ) -> None:
        """Set up a search, in which `start` holds the weights of the Hits from weapons already loaded."""
        self.bays, self.need, self.budget, self.exact = bays, need, budget, True
        most = {
            name: sum(bay.wp // each.wp for bay in bays for each in bay.choices if each.name == name) for name in supply
        }
        self.scarce = {name: count for name, count in supply.items() if count < most[name]}
        self.width = max(24, (sum(start) * DIE ** sum(bay.wp for bay in bays) * need).bit_length() + 2)
        self.field, self.chances = (1 << self.width) - 1, (1 << self.width * need) - 1
        self.limits = self._pack([budget, *self.scarce.values()])
        self.cost_guard = self._pack([1] * (len(self.scarce) + 1)) << self.width - 1
        self.guard = self._pack([1] * need) << self.width - 1 | self.cost_guard << self.width * need
        self.start = self._pack(start) & self.chances

    def _pack(self, fields: Iterable[int]) -> int:
        return sum(value << self.width * place for place, value in enumerate(fields))

    def best(self, progress: Progress) -> dict[int, Load]:
        """The best load at each price that beats every lower price. There is always one at 0 SO."""
        try:
            plans = self._every_plan(progress)
        except _TooMany:
            self.exact = False
            plans = self._shortlisted(progress)
        found: dict[int, Load] = {}
        shortfall = self.field
        for so, short, _, load in sorted(
            (costs & self.field, self._short(weights) >> self.width * (self.need - 1), len(load), load)
            for weights, costs, load in plans
        ):
            if short < shortfall:
                found[so], shortfall = load, short
        return found

    def _every_plan(self, progress: Progress) -> list[_Plan]:
        plans: list[_Plan] = [(self.start, 0, ())]
        for place, bay in enumerate(self.bays):
            progress("Comparing loads", place, len(self.bays))
            loads = self._loads(place, bay)
            plans = self._join(self._thin(plans, WORK // len(loads)), loads)
        return plans

    def _shortlisted(self, progress: Progress) -> list[_Plan]:
        """The promising loads, with their true chances."""
        prices: dict[Load, int] = {(): 0}
        for done, appetite in enumerate(APPETITES):
            progress("Picking promising loads", done, len(APPETITES))
            for so, load in Shortlist(self.bays, self.scarce, self.budget, appetite).loads():
                prices[tuple(sorted(load))] = so
        terms = {
            (place, each.name): self._terms(self._pack(each.weights))
            for place, bay in enumerate(self.bays)
            for each in bay.choices
        }
        plans: list[_Plan] = []
        room, trail, last = sum(bay.wp for bay in self.bays), [self.start], Load()
        for done, load in enumerate(sorted(prices)):  # in order, so that each reuses the start of the one before
            progress("Weighing them", done, len(prices))
            while load[: len(trail) - 1] != last[: len(trail) - 1]:
                trail.pop()
            for counter in load[len(trail) - 1 :]:
                trail.append(self._convolve(trail[-1], terms[counter]))
            plans.append((trail[-1] * DIE ** (room - len(load)), prices[load], load))
            last = load
        return plans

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
        guard, room = self.cost_guard, self.limits | self.cost_guard
        steps = [(self._terms(more), extra, added) for more, extra, added in others]
        return [
            (self._convolve(weights, terms), costs + extra, load + added)
            for weights, costs, load in plans
            for terms, extra, added in steps
            if (room - costs - extra) & guard == guard
        ]

    def _terms(self, weights: int) -> list[tuple[int, int]]:
        """Each weight that is not 0, with the shift that puts it in its place."""
        shifts = range(0, (weights & self.chances).bit_length(), self.width)
        return [(ways, shift) for shift in shifts if (ways := weights >> shift & self.field)]

    def _convolve(self, weights: int, terms: list[tuple[int, int]]) -> int:
        """Convolve by shifts, which beats one long multiplication as the weights fill little of their fields."""
        return sum(weights * ways << shift for ways, shift in terms) & self.chances

    def _short(self, weights: int) -> int:
        """Return the running totals: the weights of falling short of 1, 2, ... `need` Hits."""
        for doubling in range((self.need - 1).bit_length()):
            weights = weights + (weights << (self.width << doubling)) & self.chances
        return weights

    def _thin(self, plans: list[_Plan], most: int) -> list[_Plan]:
        """Drop the dominated plans. `most` may be left, or two for each price if that is more."""
        by_price = defaultdict(list)
        field, guard, shift = self.field, self.guard, self.width * self.need
        for plan in plans:
            short = self._short(plan[0])
            by_price[plan[1] & field].append((short % field, plan[1], len(plan[2]), short | plan[1] << shift, plan))
        kept: list[_Plan] = []
        marks: list[int] = []
        for so in sorted(by_price):
            for *_, mark, plan in sorted(by_price[so], key=lambda row: row[:3]):
                guarded = mark | guard
                for other in reversed(marks):
                    if (guarded - other) & guard == guard:
                        break
                else:
                    if len(kept) >= max(most, 2 * len(by_price)):
                        raise _TooMany
                    kept.append(plan)
                    marks.append(mark)
        return kept
