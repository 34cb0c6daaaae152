"""From an empty box, true answers to what is asked give the books of the full box; and nothing is asked twice.

FULCRUM_TEST_SEEDS=200 has each test play that many campaigns, in place of its usual few.
"""

import os
from functools import cache

import pytest
from cards.boxes import hidden_box
from cards.owners import Attended, Script
from cards.player import Player
from support import sweep

STYLES = [
    (["ledger"], False),
    (["dice"], False),
    (["board"], False),
    (["ledger", "dice", "board"], True),
]


def seeds(*usual):
    return pytest.mark.parametrize("seed", range(int(os.environ.get("FULCRUM_TEST_SEEDS", "0"))) or usual)


@cache
def played(seed):
    """The hidden box; and the lines of a campaign, and at times of the first Day of another of a different length."""
    depths, interceptor = STYLES[seed % len(STYLES)]
    box = hidden_box(seed, days=2 + seed // len(STYLES) % 3, interceptor=interceptor)
    player = Player(box, seed, depths)
    lines = player.campaign("First", "short")
    if seed % 3 == 0:
        lines += player.campaign("Second", "medium", days=1)
    assert not player.do.unanswered, player.do.unanswered
    return box, lines


@seeds(*sweep([0, 1, 2, 3], quick=[1]))
def test_a_script_from_an_empty_box_keeps_the_books_of_the_full_box(bare, seed):
    box, lines = played(seed)
    Script(bare, box).follow(lines)


@seeds(*sweep([0, 2], quick=[2]))
def test_answers_at_a_terminal_keep_the_books_of_the_full_box_and_replay(bare, seed):
    box, lines = played(seed)
    Attended(bare, box).follow(lines)
    for file in sorted(bare.file.parent.glob("[!.]*.toml")):
        bare(f"use campaigns/{file.name}")
        assert bare("check")["ok"]
        amended = bare(f"amend 2 {bare('history')['entries'][1]['command']}")
        changed = {change["path"][0] for change in amended.get("changes", ())}
        assert changed <= {"cards"}  # the new entry copies its cards from a box that has grown since
