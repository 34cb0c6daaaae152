import contextlib
import io
import os
from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement, product
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fulcrum_cli import main
from fulcrum_cli.odds import search
from fulcrum_cli.odds.search import Search
from fulcrum_cli.odds.shortlist import Bay, Candidate
from fulcrum_cli.play import terminal as play_terminal

WEIGHTS = st.lists(st.integers(0, 3), min_size=10, max_size=10).map(lambda hits: [hits.count(n) for n in range(4)])


@st.composite
def cases(draw):
    kinds = [(name, draw(st.integers(1, 3)), draw(st.integers(0, 2))) for name in "abc"]
    bays = [
        Bay(draw(st.integers(0, 4)), [Candidate(*kind, draw(WEIGHTS)) for kind in kinds[: draw(st.integers(1, 3))]])
        for _ in range(draw(st.integers(1, 3)))
    ]
    supply = {name: draw(st.integers(0, 4)) for name in "abc"[: draw(st.integers(1, 3))]}
    return bays, supply, draw(st.integers(1, 9)), draw(st.integers(0, 5))


def chance(counters, need):
    ways = Counter({0: 1})
    for each in counters:
        after = Counter()
        for (hits, count), (more, faces) in product(ways.items(), enumerate(each.weights)):
            after[hits + more] += count * faces
        ways = after
    return Fraction(sum(count for hits, count in ways.items() if hits >= need), 10 ** len(counters))


def in_supply(plan, supply):
    return all(sum(counter.name == name for counter in plan) <= count for name, count in supply.items())


def every_plan(bays, supply):
    def loads(bay):
        sizes = (combinations_with_replacement(bay.choices, size) for size in range(bay.wp + 1))
        return [load for each in sizes for load in each if sum(counter.wp for counter in load) <= bay.wp]

    plans = ([counter for load in plan for counter in load] for plan in product(*map(loads, bays)))
    return [plan for plan in plans if in_supply(plan, supply)]


def legal_plans(finder, bays, supply, budget):
    found = {}
    for so, load in finder.best(lambda *_: None).items():
        placed = [(place, next(each for each in bays[place].choices if each.name == name)) for place, name in load]
        found[so] = [each for _, each in placed]
        assert all(sum(each.wp for at, each in placed if at == place) <= bay.wp for place, bay in enumerate(bays))
        assert in_supply(found[so], supply)
        assert sum(each.so for each in found[so]) == so <= budget
    assert 0 in found
    return found


def worst_loss(finder, bays, supply, need, budget):
    """How far the search falls behind brute force, at the outlay where it does worst."""
    found = {so: chance(plan, need) for so, plan in legal_plans(finder, bays, supply, budget).items()}
    brute = [(sum(counter.so for counter in plan), chance(plan, need)) for plan in every_plan(bays, supply)]
    return max(
        max(share for so, share in brute if so <= outlay) - max(share for so, share in found.items() if so <= outlay)
        for outlay in range(budget + 1)
    )


@settings(max_examples=60)
@given(cases())
def test_the_search_is_optimal_at_every_price(case):
    finder = Search(*case, [1])
    assert worst_loss(finder, *case) == 0
    assert finder.exact


@settings(max_examples=60)
@given(cases())
def test_a_search_with_no_room_to_compare_is_still_legal_and_within_a_point_of_the_best(case):
    finder = Search(*case, [1])
    with mock.patch.object(search, "WORK", 0):
        loss = worst_loss(finder, *case)
    assert loss == 0 if finder.exact else loss < Fraction(1, 100)


def test_scarce_counters_are_left_for_the_aircraft_that_gains_most_by_them():
    scarce = [f"guided-{n}" for n in range(6)]
    plain = Candidate("plain", 1, 0, [6, 4])
    novice = Bay(6, [plain, *(Candidate(name, 1, 0, [5, 5]) for name in scarce)])
    ace = Bay(6, [plain, *(Candidate(name, 1, 0, [1, 4, 5]) for name in scarce)])
    finder = Search([novice, novice, novice, ace], dict.fromkeys(scarce, 1), 15, 0, [1])
    with mock.patch.object(search, "WORK", 0):
        load = finder.best(lambda *_: None)[0]
    assert not finder.exact
    assert sorted(name for place, name in load if place == 3) == scarce
    assert len(load) == 24


def test_short_supplies_of_every_weapon_still_give_a_plan_that_can_be_loaded(bare):
    bare("setup new Testland --length short --days 4 --so 20", "card aircraft A --wp 8 --cost 0")
    for name, hit, supply in (("W0", "5", 4), ("W1", "5/8", 4), ("W2", "6/7", 12)):
        bare(f"card weapon {name} --kind ground --wp 1 --hit {hit} --supply {supply}")
    for name, atg in (("P0", 0), ("P1", 1), ("P2", 0)):
        bare(f"setup pilot {name} average 9/1/6/10 --aircraft A", f"card pilot {name} average --atg {atg}/0")
    bare("setup done --day 1", "day draw 7 --hits 12 --vp 1 --trait none --max-aircraft 4", "day select 7")
    bare("card sheet --special none", "card target 7 --wp-penalty 0")
    (plan,) = bare("plan P0 P1 P2 --infra-hits 0")["plans"]
    assert sum(map(Counter, plan["weapons"].values()), Counter()) == {"w0": 4, "w1": 4, "w2": 12}
    bare("mission launch P0 P1 P2", *plan["commands"])
    assert bare("odds strike --infra-hits 0")["destroy"] == plan["chance"]


def limit_notices(game, line):
    return [notice for notice in game(line)["notices"] if "allows" in notice]


def test_a_plan_for_more_aircraft_than_the_target_allows_warns(game):
    game.begin()
    assert not limit_notices(game, "plan 245 246 247 242 --target 32 --budget 0")
    assert "allows 4 Aircraft, and this plan flies 5" in game.said("plan 245 246 247 242 101 --target 32 --budget 0")


def test_support_and_aew_aircraft_do_not_count_against_the_limit(game):
    game.begin()("card aircraft MiG-29A --role support")
    assert not limit_notices(game, "plan 245 246 247 242 101 --target 32 --budget 0")


def test_one_more_aircraft_is_priced_by_the_option_and_not_again_once_launched(game):
    game.begin("option one-more-or-less")("day draw 32", "day select 32")
    five = "245 246 247 242 101"
    assert "costs 1 VP, and you have none." in game.said(f"plan {five} --budget 0")
    assert "or one more for 1 VP, and this plan flies 6" in game.said(f"plan {five} 102 --budget 0")
    game("adjust --vp 1")
    assert "The extra one costs 1 VP." in game.said(f"plan {five} --budget 0")
    game(f"mission launch {five}")
    assert not limit_notices(game, "plan --budget 0")
    assert limit_notices(game, "plan 102 --budget 0")


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("stdout", "stderr", "flags", "shown"),
    [
        (Terminal, Terminal, [], True),
        (Terminal, Terminal, ["--json"], False),
        (io.StringIO, Terminal, [], False),
        (Terminal, io.StringIO, [], False),
    ],
)
def test_progress_is_shown_only_to_a_player_at_a_terminal(game, monkeypatch, stdout, stderr, flags, shown):
    game.begin()
    monkeypatch.setattr(play_terminal, "PATIENCE", 0)
    out, err = stdout(), stderr()
    with (
        mock.patch.dict(os.environ, game.env | {"TERM": "xterm"}, clear=True),
        contextlib.chdir(game.folder),
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(err),
    ):
        assert main(["plan", "245", "246", "--target", "32", *flags]) == 0
    assert "Comparing loads" in err.getvalue() if shown else not err.getvalue()
    assert "mission arm" in out.getvalue()
    assert "Comparing loads" not in out.getvalue()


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
