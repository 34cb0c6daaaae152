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
        (["card asset Battery --cost 1 --does '1 Attack at 3/6/9'", "mission asset Battery"], "does not use Battery"),
    ],
)
def test_what_is_left_out_is_named(owner, typed, assumed):
    begin(owner, "--seed 1").fly(901, "22 23")(*typed)
    assert assumed in " ".join(owner(FORECAST)["assumes"])


def forecast_with(owner, skill, typed):
    owner(f"card skill {typed} -- '{skill}'")
    owner(f"card pilot 'Basalt 22' average '--skill={skill}'")
    return begin(owner, "--seed 1").fly(901, "22 23")(FORECAST)


@pytest.mark.parametrize(
    ("skill", "typed", "assumed"),
    [("Herder", "--text 'Feed the goats'", "not applied: Herder"), ("-3 Stress", "--confirm", "not use -3 Stress")],
)
def test_a_skill_that_is_left_out_is_named(owner, skill, typed, assumed):
    assert assumed in " ".join(forecast_with(owner, skill, typed)["assumes"])


def test_the_text_of_a_target_is_named_before_it_is_selected(owner):
    begin(owner, "--seed 1")("card target 901 --text 'Feed the goats'", "day draw 901", "day draw 902")
    assert "not applied: Target #901" in " ".join(owner(FORECAST)["assumes"])
    assert "#901" not in " ".join(owner(f"{FORECAST} --target 902")["assumes"])


@pytest.mark.parametrize("skill", ["Alert", "Amicable", "Attack Run", "Cocky", "Deep Breaths", "Fresh Eyes"])
def test_a_skill_that_rolls_or_leaves_a_choice_does_not_stop_a_forecast(owner, skill):
    found = forecast_with(owner, skill, "--confirm")
    assert found["runs"] == 3
    assert skill not in " ".join(found["assumes"])
