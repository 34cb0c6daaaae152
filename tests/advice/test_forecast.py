"""Forecasts from every state of play, and from every state of the box."""

import json
import tomllib

import pytest
import tomli_w
from advice.forecast_support import begin

from fulcrum_cli.store.box_file import PRACTICE

FEW = "--runs 2 --seed 1 --jobs 1"
ESTIMATES = ("destroyed", "vp", "shot_down", "missing", "stress", "so")


def with_own_box(game, *changes):
    """The practice set as a player's own box."""
    (game.home / "box.toml").write_text(f"complete = true\n{PRACTICE.read_text('utf-8')}", encoding="utf-8")
    for old, new in changes:
        game.edit(old, new, game.home / "box.toml")
    return begin(game, "")


def error(game, line):
    ran = game.run(f"{line} --json")
    assert ran.status == 1
    return json.loads(ran.out)["error"]


@pytest.fixture
def day(bare):
    return begin(bare)


def test_drawn_targets_stand_side_by_side_and_nothing_is_written(day):
    day("day draw 901", "day draw 902")
    before = {path: path.stat().st_mtime_ns for path in day.folder.rglob("*")}
    found = day(f"forecast {FEW}")
    assert {path: path.stat().st_mtime_ns for path in day.folder.rglob("*")} == before
    assert [each["target"] for each in found["targets"]] == [901, 902]
    for each in found["targets"]:
        assert all(each[name]["low"] <= each[name]["mean"] <= each[name]["high"] for name in ESTIMATES)
        assert all(each[name]["low"] < each[name]["high"] for name in ESTIMATES)
    assert sorted(each["within_error"] for each in found["targets"]) == [False, True]
    assert "which is within the error" in day.said(f"forecast {FEW}")
    assert day(f"forecast --target 902 {FEW}")["targets"][0]["stress"] == found["targets"][1]["stress"]


def test_the_commands_carry_the_plan_out(day):
    (plan,) = day(f"forecast --target 902 {FEW}")["targets"]
    assert plan["commands"][:2] == ["day draw 902", "day select 902"]
    day(*plan["commands"])
    (armed,) = day(f"forecast {FEW}")["targets"]
    assert (armed["crew"], armed["commands"]) == (plan["crew"], [])


def test_a_scramble_forces_and_any_other_target_is_a_what_if(day):
    day("day draw 901", "day draw 905")
    assert [each["target"] for each in day(f"forecast {FEW}")["targets"]] == [905]
    (other,) = day(f"forecast --target 901 {FEW}")["targets"]
    assert (other["what_if"], other["commands"]) == (True, [])


def test_named_pilots_fly_or_get_the_refusal_of_the_rules(day):
    day("day draw 901", "day select 901")
    assert day(f"forecast 22 23 {FEW}")["targets"][0]["crew"] == ["basalt-22", "basalt-23"]
    day.refuses("forecast 21 22 23 24 11", "allows 3 Aircraft, and that is 5")
    day("mission launch 22 23")
    assert day(f"forecast 23 22 {FEW}")["runs"] == 2
    day.refuses("forecast 21", "already in the air")


@pytest.mark.parametrize(
    ("played", "assumed"),
    [
        (["board start", "board move nne high", "board next", "board stop"], "as it was put away"),
        (["mission hits 1"], "starts there afresh"),
        (["mission event Calm --phase target-bound --no-effect"], "No load is recorded"),
        (["board start --by-hand --drawn none,none,none,none,none"], "not by hand"),
    ],
)
def test_what_only_the_table_knows_is_supposed_and_said(day, played, assumed):
    day.fly(901, "22 23")(*played)
    assert assumed in " ".join(day(f"forecast {FEW}")["assumes"])


def test_a_fight_won_in_the_ledger_stays_won(day):
    day.fly(901, "22 23")("mission hits 30")
    assert day(f"forecast {FEW}")["targets"][0]["destroyed"]["mean"] == 1


def test_between_missions_a_target_must_be_named(day):
    day.refuses("forecast", "No Target is drawn")
    day.fly(901, "22 23")("debrief --destroyed")
    day.refuses("forecast", "No Target is drawn")
    day.refuses("forecast --target 901", "was Destroyed")
    day.refuses("forecast --target 5", "no Target 5")
    assert "flown on Day 2" in " ".join(day(f"forecast --target 902 {FEW}")["assumes"])


@pytest.mark.parametrize("words", ["--runs 0", "--runs 1000001", "--jobs 0", "--jobs x", "campaign 22"])
def test_bad_options_are_a_usage_error(day, words):
    assert day.run(f"forecast {words}").status == 2


def test_a_campaign_is_played_on_to_its_rating(day):
    found = day(f"forecast campaign {FEW}")
    assert (found["runs"], found["basis"]) == (2, "board")
    assert found["missions"] >= 2
    assert sum(each["mean"] for each in (*found["ratings"].values(), found["defeat"])) == 1


def test_an_ended_campaign_leaves_nothing_to_chance(day):
    day("adjust --vp 9")
    while day.status["phase"] != "ended":
        day("day rest", "summary")
    assert day("forecast campaign")["vp"] == {"mean": 9, "low": 9, "high": 9}
    day.refuses("forecast", "has ended")


def test_a_needed_value_stops_it_and_is_one_that_card_missing_lists(bare):
    (bare.home / "box.toml").write_text(PRACTICE.read_text(encoding="utf-8"), encoding="utf-8")
    begin(bare, "")("card target 901 --trait none", "day draw 901")
    key = ["targets", "901", "loyalty"]
    assert key in [want["key"] for want in error(bare, "forecast")["wants"]]
    assert key in [each["key"] for each in bare("card missing --for forecast")["missing"]]


def test_an_objective_that_never_fires_needs_no_attack_numbers(bare):
    with_own_box(bare, ('"Ox Bomber" = { kind = "bandit", bomber = true', '"Ox Bomber" = { kind = "bandit"'))
    assert bare(f"forecast --target 905 {FEW}")["runs"] == 2


def test_a_deck_that_is_not_typed_in_is_played_as_blank(bare):
    box = tomllib.loads(PRACTICE.read_text(encoding="utf-8"))
    (bare.home / "box.toml").write_text(
        tomli_w.dumps(box | {"complete": True, "events": {}, "zampolit": {}}), encoding="utf-8"
    )
    assumes = begin(bare, "")(f"forecast campaign {FEW}")["assumes"]
    assert [each.split()[1] for each in assumes if "played as blank" in each] == ["Zampolit", "Event"]


def test_with_an_empty_box_the_campaign_is_forecast_from_its_own_record(bare):
    bare('setup new "My War" --length short --days 4 --so 9', "setup gci North")
    bare('setup pilot "Onyx 1" skilled 5/1/4/8 --aircraft Gull --cost 0', "setup co 1", "setup done --force")
    assert ["sheets", "My War", "cup"] in [want["key"] for want in error(bare, "forecast campaign")["wants"]]
    bare("card target 7 --trait none --vp 3 --zone-stress 1 --indicator-stress 0 --complete")
    bare.fly(7, "1")("debrief --destroyed")
    few, many = (bare(f"forecast campaign --seed 1 --runs {runs}") for runs in (50, 500))
    assert (many["basis"], many["ratings"], many["vp"]["mean"]) == ("record", {}, pytest.approx(12, abs=1))
    assert "own record" in many["assumes"][0]
    assert max(few["vp"]["low"], many["vp"]["low"]) < 6
    assert max(many["final_vp"].values()) < 0.3


def test_a_target_that_would_lose_the_campaign_is_said_to(bare):
    begin(bare)("adjust --ops 3")
    assert "DEFEAT by Ops if Destroyed" in bare.said("day draw 910")
    assert "would lose the campaign by Ops" in bare.said(f"forecast {FEW}")


def test_what_a_pilot_with_no_recorded_load_has_fired_is_not_given_back(bare):
    begin(bare)("day draw 903", "day select 903", "mission launch 21", "roll attack 6xiron --pilot 21 --mod -9")
    bare("adjust --stress -9 --pilot 21")
    assert bare("forecast --runs 20 --seed 1 --jobs 1")["targets"][0]["destroyed"]["mean"] == 0


def test_a_lone_pilot_takes_the_dear_weapon_that_alone_gives_him_a_chance(bare):
    with_own_box(bare)("card target 908 --hits 7 --sites 2/3 --bandits 0/2", "day draw 908", "day select 908")
    assert "mission arm basalt-21 3xguided-bomb" in bare.text(f"forecast 21 {FEW}")
