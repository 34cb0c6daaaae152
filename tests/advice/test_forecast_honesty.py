"""A forecast tells the truth, and nothing but its own seed moves it."""

import json
import multiprocessing
import pickle
import subprocess
import sys
from fractions import Fraction
from math import comb
from threading import Event
from unittest import mock

import pytest
from advice.forecast_support import begin, dies_in_a_worker, last_digit
from support import Game

from fulcrum_cli.advice import runs
from fulcrum_cli.advice.rehearsal import Rehearsal
from fulcrum_cli.advice.results import Effort
from fulcrum_cli.model.cards.box import Box
from fulcrum_cli.model.errors import Refusal, WorkerLost
from fulcrum_cli.session.live import LiveEnvironment, RunOptions
from fulcrum_cli.session.session import Request, Session


@pytest.fixture
def always_pooled(monkeypatch):
    monkeypatch.setattr(runs, "WARM_UP", -1)
    monkeypatch.setattr(runs, "WORTH_A_POOL", -1)


@pytest.mark.parametrize("count", [10, 30, 200])
@pytest.mark.parametrize("truth", [0.01, 0.1, 0.5, 0.97])
def test_intervals_cover_the_truth_about_95_times_in_100(count, truth):
    chances = averages = 0
    for seen in range(count + 1):
        likelihood, share = comb(count, seen) * truth**seen * (1 - truth) ** (count - seen), seen / count
        chance, average = runs.chance(share, count), runs.average({0: 1 - share, 6: share}, count, 0, 6)
        chances += likelihood if chance.low <= truth <= chance.high else 0
        averages += likelihood if average.low <= 6 * truth <= average.high else 0
    assert min(chances, averages) > 0.9


def test_a_forecast_covers_the_exact_odds_of_a_rescue(bare):
    begin(bare).fly(901, "22")("mission destroyed 22")
    truth = Fraction(bare("odds csar --pilot 22")["outcomes"]["missing-in-action"])
    found = [bare(f"forecast --runs 40 --seed {seed} --jobs 1")["targets"][0] for seed in range(20)]
    assert sum(each["missing"]["low"] <= truth <= each["missing"]["high"] for each in found) >= 17
    assert sum(each["missing"]["mean"] for each in found) / 20 == pytest.approx(truth, abs=0.06)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_real_commands_that_follow_the_advice_on_the_same_dice_give_what_was_forecast(bare, seed):
    begin(bare, "--practice", "Practice Hard Winter")("deck target")
    (plan,) = bare(f"forecast --runs 1 --seed {seed}")["targets"]
    bare(plan["commands"][0])
    session = Session(None, str(bare.file))
    before = campaign = session.campaign()
    dice = Rehearsal(Box(), f"{seed} 0")
    while campaign.mission:
        for action in session.advice().actions:
            with mock.patch.multiple(LiveEnvironment, roll=dice.roll, deal=dice.deal, pick=dice.pick):
                campaign = session.perform(Request(action, RunOptions())).after
    stress = sum(campaign.pilots[who].stress for who in plan["crew"])
    played = [plan["target"] in campaign.destroyed, campaign.vp, before.so - campaign.so, stress]
    assert [plan[name]["mean"] for name in ("destroyed", "vp", "so", "stress")] == played


def test_only_its_own_seed_moves_a_forecast(tmp_path):
    one, other = (begin(Game(tmp_path / seed, box=False), f"--practice --seed {seed}") for seed in "12")
    other("roll")
    line = "forecast --target 902 --runs 4 --jobs 1 --seed"
    assert one(f"{line} 1") == other(f"{line} 1")
    assert one(f"{line} 1")["targets"] != one(f"{line} 2")["targets"]


def test_the_number_of_jobs_changes_nothing(bare, always_pooled):
    line = "forecast --target 901 --runs 7 --seed 1 --jobs"
    assert begin(bare)(f"{line} 1") == bare(f"{line} 3")


def test_a_script_with_no_main_guard_is_not_run_again_by_the_workers(bare):
    script = begin(bare).folder / "host.py"
    script.write_text(
        "import fulcrum_cli.advice.runs as runs, fulcrum_cli\n"
        "runs.WARM_UP = runs.WORTH_A_POOL = -1\n"
        "fulcrum_cli.main('forecast --target 901 --runs 4 --jobs 2 --json'.split())\n"
    )
    ran = subprocess.run([sys.executable, script], cwd=bare.folder, env=bare.env, capture_output=True, timeout=120)
    assert (json.loads(ran.stdout)["runs"], ran.stderr) == (4, b"")


def test_cancelling_gives_the_runs_so_far_and_leaves_no_worker(always_pooled):
    cancel, reports = Event(), []

    def progress(*report):
        reports.append(report)
        if len(reports) == 3:
            cancel.set()

    tally, sampling = runs.sample(last_digit, Effort(1_000_000, 1, 2), runs.Watch(progress, cancel))
    assert sampling.cancelled
    assert sampling.runs < 1_000_000
    assert multiprocessing.active_children() == []
    assert tally == runs.sample(last_digit, Effort(sampling.runs, 1, 1), runs.Watch(progress, Event()))[0]


def test_a_slow_machine_still_makes_a_hundred_runs():
    shares = []
    watch = runs.Watch(lambda _, done, steps: shares.append(done / steps), Event())
    _, sampling = runs.sample(lambda _: {"digit": 0}, Effort(jobs=1), watch, seconds=1e-9)
    assert (sampling.runs, shares[49], shares[-1]) == (100, 0.5, 1)


def test_a_refusal_in_a_worker_reaches_the_caller(always_pooled):
    with pytest.raises(Refusal, match="Not this run"):
        runs.sample(last_digit, Effort(10, 9, 2), runs.Watch(lambda *_: None, Event()))


def test_a_worker_that_dies_is_an_error_with_a_code_of_its_own(always_pooled):
    with pytest.raises(WorkerLost):
        runs.sample(dies_in_a_worker, Effort(10, 1, 2), runs.Watch(lambda *_: None, Event()))


def test_what_is_worked_out_from_a_box_is_not_sent_to_a_worker():
    box = Box()
    box.memo["kept"] = lambda: None
    assert pickle.loads(pickle.dumps(box)).memo == {}
