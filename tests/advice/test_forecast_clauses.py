"""A forecast honours what the cards say, and names what it cannot or does not use. Every figure is invented."""

import pytest
from advice.forecast_support import begin

from fulcrum_cli.store.box_file import PRACTICE

FORECAST = "forecast --runs 3 --seed 1 --jobs 1"


@pytest.fixture
def owner(bare):
    """The practice set is his own box."""
    (bare.home / "box.toml").write_text(f"complete = true\n{PRACTICE.read_text('utf-8')}", encoding="utf-8")
    return bare


def test_a_clause_that_waits_for_the_debrief_is_in_the_forecast(owner):
    before = begin(owner, "--seed 1").fly(901, "22 23")(FORECAST)["targets"][0]["vp"]["mean"]
    owner('adjust --does "After each Mission, gain 7 VP"')
    assert owner(FORECAST)["targets"][0]["vp"]["mean"] == pytest.approx(before + 7)


@pytest.mark.parametrize(
    ("typed", "assumed"),
    [
        (["adjust --remind 'Feed the goats' --why Herding"], "not applied: Herding"),
        (["card event Herding --remind 'Feed the goats'"], "Herding"),
        (["card asset Herd --cost 1", "mission asset Herd"], "not applied: Herd"),
        (["adjust --does 'Whenever you like, gain 1 VP' --why Mint"], "no limit and no price: Mint"),
    ],
)
def test_what_is_left_out_is_named(owner, typed, assumed):
    begin(owner, "--seed 1").fly(901, "22 23")(*typed)
    assert assumed in " ".join(owner(FORECAST)["assumes"])


def forecast_with(owner, skill, typed):
    owner(f"card skill {typed} -- '{skill}'")
    owner(f"card pilot 'Basalt 22' average '--skill={skill}'")
    return begin(owner, "--seed 1").fly(901, "22 23")(FORECAST)


def test_a_skill_that_is_left_out_is_named(owner):
    assert "not applied: Herder" in " ".join(forecast_with(owner, "Herder", "--text 'Feed the goats'")["assumes"])


@pytest.mark.parametrize("limit", ["Once each Mission", "Once in the campaign"])
def test_a_limited_ability_is_used_once_in_a_forecast(owner, limit):
    plain = forecast_with(owner, "Herder", "--text 'Feed the goats'")["targets"][0]["vp"]["mean"]
    owner(f"adjust --does '{limit}, whenever you like, gain 7 VP' --why Medal")
    assert owner(FORECAST)["targets"][0]["vp"]["mean"] == pytest.approx(plain + 7)


def advice_until(owner, start):
    """Follow the advice, and return its commands up to the first that begins so."""
    given = []
    while not any(each.startswith(start) for each in given):
        commands = owner("advise")["commands"]
        given += commands
        owner(*commands)
    return given


def test_a_once_ever_relief_is_kept_until_stress_hinders_him(owner):
    owner("card skill --confirm -- '-3 Stress'", "card pilot 'Basalt 22' average '--skill=-3 Stress'")
    begin(owner, "--seed 1").fly(901, "22 23")("board start", "mission stress 22=1")
    assert not owner("advise")["commands"][0].startswith("ability")
    owner("mission stress 22=5")
    before = owner.pilot(22)["stress"]
    owner(*owner("advise")["commands"])
    assert owner.pilot(22)["stress"] == before - 3


def test_an_asset_that_pays_is_bought_and_makes_each_of_its_attacks(owner):
    owner("card asset Battery --cost 1 --does '2 Attacks at 3/9'", "card asset Dud --cost 9 --does '1 Attack at 10'")
    begin(owner, "--seed 1").fly(911, "22")
    given = advice_until(owner, "debrief")
    assert [each for each in given if each.startswith("mission asset")] == ["mission asset battery"]
    assert sum(each.startswith("board attack battery") for each in given) == 2


def test_advice_says_how_much_worse_the_next_best_choice_is(owner):
    begin(owner, "--seed 1")("day draw 901", "day draw 902")
    while not (advice := owner("advise"))["commands"][0].startswith("day select"):
        owner(*advice["commands"])
    assert advice["next_best"]["behind"] > 0
    assert f"Next best is {advice['next_best']['choice']}: about" in owner.said("advise")


def test_the_text_of_a_target_is_named_before_it_is_selected(owner):
    begin(owner, "--seed 1")("card target 901 --text 'Feed the goats'", "day draw 901", "day draw 902")
    assert "not applied: Target #901" in " ".join(owner(FORECAST)["assumes"])
    assert "#901" not in " ".join(owner(f"{FORECAST} --target 902")["assumes"])


@pytest.mark.parametrize(
    "skill", ["-3 Stress", "Alert", "Amicable", "Attack Run", "Cocky", "Deep Breaths", "Fresh Eyes"]
)
def test_a_skill_that_rolls_or_leaves_a_choice_does_not_stop_a_forecast(owner, skill):
    found = forecast_with(owner, skill, "--confirm")
    assert found["runs"] == 3
    assert skill not in " ".join(found["assumes"])


def test_counters_that_the_player_has_loaded_are_not_advised_for_another_pilot(owner):
    begin(owner, "--seed 1").fly(911, "22 23")("board start")
    name = owner("advise")["commands"][0].split()[3].split("x", 1)[-1]
    owner(f"card weapon {name} --supply 1", f"mission arm 23 {name}")
    (command,) = owner("advise")["commands"]
    assert command.startswith("mission arm basalt-22")
    assert name not in command
