"""Promising loads, for when `plan` has too many to compare them all.

Each counter is given a worth in Hits, so that a load is judged by a sum and no convolution is needed. A scarce counter
is also charged a rent (its Lagrange multiplier), so that the first Aircraft leave it for the one that gains most by it.
A beam search then fills one Weight Point at a time. Leaving one empty is always legal, so the beam never runs dry.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from heapq import nlargest
from math import exp, log
from operator import itemgetter
from typing import NamedTuple

# Below 0, steady weapons are worth more, as suits a strike that should succeed; above 0, those that may score heavily.
APPETITES = (-2.5, -1.0, -0.4, -0.05, 0.3, 1.0)
STEPS = 60_000  # about how many counters one beam may try
FINALISTS = 60  # about how many loads one beam puts forward
ROUNDS = 60  # of adjusting the rents


class Candidate(NamedTuple):
    """One kind of counter, as one Aircraft would use it."""

    name: str
    wp: int
    so: int
    weights: Sequence[int]  # faces of one die, by number of Hits


class Bay(NamedTuple):
    wp: int
    choices: Sequence[Candidate]


Load = tuple[tuple[int, str], ...]  # a bay's place and a name, for each counter
_Beam = dict[int, tuple[float, float, Load]]  # by packed costs: worth after rent, worth, counters


def worth(weights: Sequence[int], appetite: float) -> float:
    """The sure Hits that are as good as this roll: its certainty equivalent."""
    return log(sum(ways * exp(appetite * hits) for hits, ways in enumerate(weights)) / sum(weights)) / appetite


class Shortlist:
    def __init__(self, bays: Sequence[Bay], scarce: dict[str, int], budget: int, appetite: float) -> None:
        self.bays, self.scarce, self.budget = bays, scarce, budget
        self.worths = [[(each, worth(each.weights, appetite)) for each in bay.choices] for bay in bays]
        # SO and each scarce counter have a field in one integer, whose top bit is lost if its limit is passed.
        dearest = max((each.so for bay in bays for each in bay.choices), default=0)
        width = max([budget + dearest, *scarce.values()]).bit_length() + 2
        self.field = (1 << width) - 1
        self.units = {name: 1 << width * place for place, name in enumerate(scarce, 1)}
        self.guard = 1 + sum(self.units.values()) << width - 1
        self.room = self.guard + budget + sum(count * self.units[name] for name, count in scarce.items())

    def loads(self) -> Iterator[tuple[int, Load]]:
        """Yield a few legal loads at each price. What is scarce depends on the outlay, so each has its rents."""
        tried = []
        for outlay in (0, self.budget // 3, self.budget):
            if (rents := self._rents(outlay)) not in tried:
                tried.append(rents)
                yield from self._fill(rents)

    def _rents(self, outlay: int) -> dict[str, float]:
        """Raise the rent of what is over-subscribed, and lower that of what is left over, in ever smaller steps."""
        rents, per_so = dict.fromkeys(self.scarce, 0.0), 0.0
        if not rents:
            return rents
        for turn in range(ROUNDS):
            wanted = [each for place in range(len(self.bays)) for each in self._demand(place, rents, per_so)]
            counts, step = Counter(each.name for each in wanted), 0.5 * 0.92**turn
            rents = {name: _nudge(rent, counts[name], self.scarce[name], step) for name, rent in rents.items()}
            per_so = _nudge(per_so, sum(each.so for each in wanted), outlay, step)
        return rents

    def _demand(self, place: int, rents: dict[str, float], per_so: float) -> tuple[Candidate, ...]:
        """What one Aircraft would take at these rents, if nothing ran out."""
        gains = [(each, hits - rents.get(each.name, 0) - per_so * each.so) for each, hits in self.worths[place]]
        gains = [(each, gain) for each, gain in gains if gain > 0]
        best: list[tuple[float, tuple[Candidate, ...]]] = [(0, ())]
        for weight in range(1, self.bays[place].wp + 1):
            best.append(best[-1])
            for each, gain in gains:
                if each.wp <= weight and (total := best[weight - each.wp][0] + gain) > best[weight][0]:
                    best[weight] = total, (*best[weight - each.wp][1], each)
        return best[-1][1]

    def _fill(self, rents: dict[str, float]) -> Iterator[tuple[int, Load]]:
        most = STEPS // max(1, sum(bay.wp * len(bay.choices) for bay in self.bays))
        beam: _Beam = {0: (0, 0, ())}
        for place, bay in enumerate(self.bays):
            by_weight = [beam]
            for weight in range(1, bay.wp + 1):
                grown = dict(by_weight[-1])
                for each, hits in self.worths[place]:
                    if each.wp <= weight and hits > 0:
                        step = hits - rents.get(each.name, 0), hits, ((place, each.name),)
                        self._grow(grown, by_weight[weight - each.wp], each, step)
                by_weight.append(self._narrow(grown, most))
            beam = by_weight[-1]
        by_price, record = self._by_price(beam), -1.0
        for so, rows in sorted(by_price.items()):
            best = nlargest(max(1, FINALISTS // len(by_price)), rows, key=itemgetter(1))
            if best[0][1] > record:
                record = best[0][1]
                yield from ((so, beam[costs][2]) for *_, costs in best)

    def _grow(self, grown: _Beam, beam: _Beam, each: Candidate, step: tuple[float, float, Load]) -> None:
        """Add the counter to every load that can afford it. Of loads with the same costs, the best is kept."""
        extra, guard, room = each.so + self.units.get(each.name, 0), self.guard, self.room
        gain, more, added = step
        for costs, (net, hits, load) in beam.items():
            after = costs + extra
            if (room - after) & guard == guard and (after not in grown or grown[after][1] < hits + more):
                grown[after] = net + gain, hits + more, load + added

    def _narrow(self, beam: _Beam, most: int) -> _Beam:
        """Keep, at each price, the best loads after rent, and the best before it in case a rent is too high."""
        if len(beam) <= most:
            return beam
        by_price = self._by_price(beam)
        share = max(2, most // len(by_price))
        return {
            costs: beam[costs]
            for rows in by_price.values()
            for *_, costs in (*nlargest(share, rows), *nlargest(1 + share // 4, rows, key=itemgetter(1)))
        }

    def _by_price(self, beam: _Beam) -> dict[int, list[tuple[float, float, int]]]:
        by_price = defaultdict(list)
        for costs, (net, hits, _) in beam.items():
            by_price[costs & self.field].append((net, hits, costs))
        return by_price


def _nudge(rent: float, demand: int, supply: int, step: float) -> float:
    return max(0, rent + step * (demand - supply) / max(1, demand, supply))
