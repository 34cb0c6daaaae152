import json
from collections import Counter

import pytest


@pytest.mark.parametrize(
    ("roll", "key"),
    [("csar", "result"), ("attack 2x5/8", "hits"), ("enemy 3/6/9 --ecm 8", "result"), ("d10 --mod 1", "total")],
)
def test_a_tally_counts_the_same_rolls_as_are_streamed(bare, roll, key):
    streamed = bare.run(f"roll {roll} --seed 1 --times 200 --json").out.splitlines()
    tallied = bare(f"roll {roll} --seed 1 --times 200 --tally")
    assert Counter(tallied["tally"]) == Counter(str(json.loads(line)[key]) for line in streamed)
    assert (tallied["rolls"], tallied["odds"]) == (200, bare(f"odds {roll}")["outcomes"])


def test_a_tally_of_physical_dice_shows_shares_beside_the_odds(bare):
    rows = [line.split()[:5] for line in bare.text("roll csar --times 4 --dice 1,2,3,10 --tally").splitlines()]
    assert ["Quick", "Recovery", "1", "25%", "20%"] in rows
    assert ["In", "all", "4"] in rows


def test_a_tally_needs_many_rolls(bare):
    bare.refuses("roll csar --tally", "--times", 2)
