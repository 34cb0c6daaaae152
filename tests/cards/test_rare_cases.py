"""Faults that random campaigns from an empty box found only at rare seeds."""

import pytest
from cards.boxes import hidden_box
from cards.owners import Attended, Script
from cards.script import Recorder

START = [
    'setup new First --sheet "Proving Ground" --length short --seed 1',
    'setup pilot "Amber 11" skilled',
]
PLAIN = {"hits": 2, "vp": 3, "max_aircraft": 1, "sites": {"approach": 0, "center": 0}}
PLAIN |= {"bandits": {"approach": 0, "center": 0}}
TOUGHER = PLAIN | {"traits": ["improvement"], "while_in_play": {"extra_hits": 2}}
BEGIN = "setup done --day 1"
FLY = ["day draw 1", "day select 1", "mission launch 11"]
FLY_IN = [*["board next"] * 3, "board move pn low", "board next", "board next"]
CASES = {
    "extra Hits raise Overkill though the Target's own Hits were never needed": (
        Script,
        PLAIN | {"overkill": {"hits": 4, "vp": 1}},
        [BEGIN, "day draw 2", *FLY, "debrief --destroyed --hits 5"],
    ),
    "an Improvement that is put in play by hand is read": (
        Script,
        PLAIN,
        [BEGIN, "adjust --improvement 2", *FLY, "debrief --hits 3"],
    ),
    "an Objective's name comes before any draw for it": (
        Script,
        PLAIN | {"objectives": 2, "objective": "Tall Spire", "traits": ["ground objs"]},
        [BEGIN, *FLY, "board start --by-hand"],
    ),
    "the kind of an added counter is asked once": (
        Attended,
        PLAIN,
        [BEGIN, *FLY, "board start --by-hand", "board add an Gnat"],
    ),
    "Air Objectives do not rule out Hits": (
        Script,
        PLAIN | {"objectives": 1, "objective": "Wasp", "traits": ["air objs"]},
        [BEGIN, *FLY, "debrief --hits 0 --objectives 1"],
    ),
    "a Site fires only at its own altitude": (
        Script,
        PLAIN,
        [BEGIN, *FLY, "board start --by-hand", 'board add pn "Tall Spire"', "board move nne low", *FLY_IN],
    ),
    "an answer outlives a refusal": (
        Attended,
        PLAIN,
        ['setup pilot "Garnet 71" green', 'setup pilot "Garnet 71" green'],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_an_empty_box_keeps_the_books_of_the_full_box(bare, case):
    owner, target, lines = CASES[case]
    box = hidden_box(0, days=2)
    box["sheets"]["Proving Ground"]["tracks"]["intel"] = [{}]
    box["targets"] |= {"1": target, "2": TOUGHER}
    full = Recorder(box)
    for words in (*START, *lines):
        full(words)
    assert len(full.lines) == len(START) + len(lines)
    owner(bare, box).follow(full.lines)
