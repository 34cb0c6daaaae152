import json
import tracemalloc
from collections import deque
from pathlib import Path

import pytest

from fulcrum_cli.catalog import PARSER
from fulcrum_cli.session import bulk
from fulcrum_cli.session.live import RunOptions


def test_seeded_and_repeated_rolls_never_touch_a_game(game):
    before = game.begin().files()
    game("roll --seed 5", "roll attack 2xR-60 --times 3", "roll csar --no-campaign")
    game.refuses("roll csar --pilot 102 --seed 1", "needs the campaign", 2)
    assert game.files() == before


def test_any_other_roll_is_journaled_and_changes_no_number(game):
    before = game.begin().fly(2, "102").status
    assert game("roll attack KAB-500L --at target --dice 9")["seq"] == 17
    assert game.status == before


def test_a_seed_gives_the_same_dice_on_every_python(bare):
    assert [json.loads(line)["total"] for line in bare.text("roll --seed 1 --times 6 --json").splitlines()] == [
        1,
        4,
        4,
        2,
        4,
        1,
    ]


def test_remembered_answers_match_rolls_made_one_by_one(bare):
    rolls = [
        json.loads(line)
        for line in bare.text("roll enemy 3/6/9 --ecm 8 --evade --seed 2 --times 400 --json").splitlines()
    ]
    assert all(
        roll == bare(f"roll enemy 3/6/9 --ecm 8 --evade --dice {','.join(map(str, roll['dice']))}")
        for roll in rolls[-40:]
    )


def test_times_with_physical_dice(bare):
    assert bare.text("roll --times 2 --dice 3,0") == "d10: die 3\nd10: die 10\n"
    bare.refuses("roll --times 3 --dice 3,0", "Too few dice")


def test_times_streams_in_constant_memory():
    def peak(times):
        tracemalloc.start()
        deque(bulk.repeat(PARSER.parse(["roll"]).what, RunOptions(seed=1), None, times, repr), maxlen=0)
        return tracemalloc.get_traced_memory()[1], tracemalloc.stop()

    assert peak(20_000)[0] < peak(200)[0] + 20_000


def test_a_closed_pipe_is_quiet(bare):
    with bare.spawn("roll --times 10000000") as process:
        assert b"\x1b" not in process.stdout.readline()
        process.stdout.close()
        assert (process.wait(), process.stderr.read()) == (0, b"")


def test_a_full_output_device_is_a_plain_message(game):
    if not Path("/dev/full").exists():
        pytest.skip("this system has no /dev/full")
    with Path("/dev/full").open("wb") as full:
        process = game.spawn("roll --seed 1", stdout=full)
        assert (process.communicate()[1].count(b"\n"), process.returncode) == (1, 3)


def test_a_note_may_start_with_a_hyphen(game):
    assert game.begin()('note "-cold day"')["facts"][0]["text"] == "Noted: -cold day"
