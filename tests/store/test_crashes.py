"""Whatever fails, and whenever, a campaign is left in its old state or its new one."""

import errno
import time
from itertools import count, cycle, product

import pytest
from faults import HOW, put_back, run_with_fault
from support import sweep

from fulcrum_cli.store import disk


def behind(game):
    old = game.file.read_bytes()
    game("note x")
    game.file.write_bytes(old)


SITUATIONS = {
    "sound": lambda game: None,
    "behind": behind,
    "torn": lambda game: game.journal.write_bytes(game.journal.read_bytes() + b'{"format":1,"camp'),
    "unterminated": lambda game: game.journal.write_bytes(game.journal.read_bytes()[:-1]),
    "edited": lambda game: game.edit("so = 30", "so = 50 # a gift"),
    "no journal": lambda game: game.journal.unlink(),
    "renamed journal": lambda game: game.journal.rename(game.journal.with_name("old.journal.jsonl")),
}


@pytest.fixture
def small(game):
    game("setup new Testland --length short", "note first")
    return game


def each_fault(game, line, how):
    files = game.files()
    for step in count():
        put_back(game, files)
        struck, ran = run_with_fault(game, line, step, how)
        if not struck:
            assert step > 3
            return
        yield ran


@pytest.mark.parametrize(
    ("situation", "how"), sweep(list(product(SITUATIONS, HOW)), quick=list(zip(SITUATIONS, cycle(HOW))))
)
def test_a_commit_and_the_recovery_before_it(small, situation, how):
    SITUATIONS[situation](small)
    old = small.status["so"]
    for ran in each_fault(small, "adjust --so -2", how):
        so = small.status["so"]
        assert so in (old, old - 2) if ran is None else (ran.status, so) in ((0, old - 2), (3, old))
        small("adjust --so -1", "check")
        assert small.status["so"] == so - 1


@pytest.mark.parametrize("how", sweep(HOW, quick=["dropped"]))
@pytest.mark.parametrize("flag", ["", "--from-file"])
def test_a_rebuild_can_be_done_again_and_loses_no_byte(small, flag, how):
    small("adjust --so -2")
    small.edit("first", "worst", small.journal)
    damaged = small.journal.read_bytes()
    for _ in each_fault(small, f"rebuild {flag}", how):
        assert damaged in small.files().values()
        small(f"rebuild {flag}", "check")
        assert small.status["so"] == 28


@pytest.mark.parametrize("how", sweep(HOW, quick=["error", "torn"]))
def test_a_creation_is_made_again_or_rebuilt(game, how):
    for _ in each_fault(game, "setup new Testland --length short", how):
        if game.run("setup new Testland --length short").status:
            game("rebuild -c testland")
        assert game("status -c testland")["so"] == 30


def test_a_recorded_action_says_so_when_the_file_cannot_be_replaced(small, monkeypatch):
    def refuse(*_):
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr("os.replace", refuse)
    assert "The action was recorded" in small.said("adjust --so -2")
    small.refuses("adjust --so -2", "Nothing was recorded", 3)
    assert small.status["so"] == 28


def test_two_terminals_at_once_lose_nothing(small):
    lines = sweep(25, quick=8)
    (small.folder / "many.txt").write_text("adjust --vp 1\n" * lines)
    racers = [small.spawn("run many.txt") for _ in range(3)]
    while any(racer.poll() is None for racer in racers):
        assert small.run("status").status == 0  # a reader never sees a half-made commit
        time.sleep(sweep(0, quick=0.02))
    assert [racer.communicate()[1] for racer in racers] == [b""] * 3
    assert (small.status["vp"], small("check")["entries"]) == (3 * lines, 3 * lines + 2)


@pytest.mark.parametrize("delay", [0, 0.003, 0.011])
def test_a_killed_process_loses_nothing_that_it_reported(small, delay):
    (small.folder / "many.txt").write_text("adjust --vp 1\n" * 500)
    with small.spawn("run many.txt --json") as process:
        first = process.stdout.readline()
        time.sleep(delay)
        process.kill()
        reported = (first + process.stdout.read()).count(b"\n")
    with disk.lock(small.file):  # the dead process's lock is gone
        assert small.status["vp"] in (reported, reported + 1)
    small("note x", "check")
