from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement, product

from hypothesis import given, settings
from hypothesis import strategies as st

from fulcrum_cli.odds import search
from fulcrum_cli.odds.search import Bay, Choice, Search

WEIGHTS = st.lists(st.integers(0, 3), min_size=10, max_size=10).map(lambda hits: [hits.count(n) for n in range(4)])


@st.composite
def cases(draw):
    kinds = [(name, draw(st.integers(1, 3)), draw(st.integers(0, 2))) for name in "abc"]
    bays = [
        Bay(draw(st.integers(0, 4)), [Choice(*kind, draw(WEIGHTS)) for kind in kinds[: draw(st.integers(1, 3))]])
        for _ in range(draw(st.integers(1, 3)))
    ]
    return bays, {"a": draw(st.integers(0, 4))}, draw(st.integers(1, 9)), draw(st.integers(0, 5))


def chance(counters, need):
    ways = Counter({0: 1})
    for each in counters:
        after = Counter()
        for (hits, count), (more, faces) in product(ways.items(), enumerate(each.weights)):
            after[hits + more] += count * faces
        ways = after
    return Fraction(sum(count for hits, count in ways.items() if hits >= need), 10 ** len(counters))


def every_plan(bays, supply):
    def loads(bay):
        sizes = (combinations_with_replacement(bay.choices, size) for size in range(bay.wp + 1))
        return [load for each in sizes for load in each if sum(counter.wp for counter in load) <= bay.wp]

    plans = ([counter for load in plan for counter in load] for plan in product(*map(loads, bays)))
    return [plan for plan in plans if sum(counter.name == "a" for counter in plan) <= supply["a"]]


@settings(max_examples=60)
@given(cases())
def test_the_search_is_optimal_at_every_price(case):
    bays, supply, need, budget = case
    finder = Search(bays, supply, need, budget, [1])
    found = {
        so: [next(each for each in bays[place].choices if each.name == name) for place, name in load]
        for so, load in finder.best().items()
    }
    brute = [(sum(counter.so for counter in plan), chance(plan, need)) for plan in every_plan(bays, supply)]
    assert finder.exact
    for outlay in range(budget + 1):
        best = max(chance(plan, need) for so, plan in found.items() if so <= outlay)
        assert best == max(share for so, share in brute if so <= outlay)


def test_the_printed_lines_are_legal_and_give_the_promised_chance(game):
    game.begin()("day draw 32", "day select 32")
    plans = game("plan 245 246 102 --budget 3 --keep 1 --keep 102=2")["plans"]
    assert [plan["so"] for plan in plans] == [0, 1, 2, 3]
    game("mission launch 245 246 102", *plans[-1]["commands"], "mission arm 102 2xR-60", "mission arm 245 R-60")
    strike = game("odds strike")
    assert (strike["destroy"], strike["overkill"], game.status["so"]) == (
        plans[-1]["chance"],
        plans[-1]["overkill"],
        27,
    )


def test_a_search_that_was_cut_short_says_so(game, monkeypatch):
    monkeypatch.setattr(search, "WORK", 4)
    box = game.home / "box.toml"
    game.edit("hit = [5, 8, 11]", "hit = [1]", box)
    game.edit("hit = [9], range", "hit = [10, 10, 10, 10], range", box)
    assert "Not exact" in game.begin().said("plan 245 246 247 --target 44 --budget 0")
