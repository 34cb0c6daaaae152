"""Choices that the policy could get wrong at some cost. Every card is the practice set's, or invented here."""

import pytest
from advice.forecast_support import begin

from fulcrum_cli.store.box_file import PRACTICE

UNDEFENDED = "--sites 0/0 --bandits 0/0"


@pytest.fixture
def owner(bare):
    (bare.home / "box.toml").write_text(f"complete = true\n{PRACTICE.read_text('utf-8')}", encoding="utf-8")
    return bare


def advice_on(game, command):
    while not (advice := game("advise"))["commands"][0].startswith(command):
        game(*advice["commands"])
    return advice


def test_a_lesser_primary_is_chosen_if_the_best_target_can_then_be_the_secondary(owner):
    begin(owner, "--seed 1")(f"day draw 901 --vp 9 --hits 1 {UNDEFENDED}", f"day draw 902 --vp 2 --hits 1 {UNDEFENDED}")
    owner("day draw 913 --force --trait small")
    assert advice_on(owner, "day select")["commands"] == ["day select 902 --secondary 901"]


def test_with_the_best_target_in_hand_it_draws_again_only_if_that_may_be_the_secondary(owner):
    begin(owner, "--seed 1")("day draw 901 --vp 9")
    assert owner("advise")["commands"] == ["deck target"]
    owner("card target 901 --trait soft")
    assert owner("advise")["commands"] == ["day select 901"]


def test_each_kind_of_objective_gets_weapons_of_its_own(owner):
    begin(owner, "--seed 1")("day draw 904 --objectives 3 --objective '2xGun Pit,1xWasp' --trait objective")
    owner("day select 904", "mission launch 21 22 23")
    loads = " ".join(advice_on(owner, "mission arm")["commands"])
    assert "dart" in loads
    assert "bomb" in loads or "rocket" in loads


def test_bombs_that_cannot_reach_the_target_in_time_are_not_counted_on(owner):
    begin(owner, "--seed 1")(f"day draw 903 --hits 1 {UNDEFENDED}", "day select 903")
    assert "% to succeed" in advice_on(owner, "mission launch")["why"]
    owner("adjust --turns -3")
    assert "% to succeed" not in owner("advise")["why"]


def test_assets_that_pay_are_bought_in_one_step(owner):
    owner(*(f"card asset {name} --cost 1 --does '2 Attacks at 3/9'" for name in ("Battery", "Cruiser")))
    begin(owner, "--seed 1").fly(911, "22")
    assert {"mission asset battery", "mission asset cruiser"} <= set(advice_on(owner, "mission asset")["commands"])
