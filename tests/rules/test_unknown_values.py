"""A needed value stops a script, a rare one is none, and a check is only listed. Every figure here is invented."""

import json

import pytest
from attended import at_a_terminal


@pytest.fixture
def airborne(bare):
    bare("setup new A --length short --days 4 --so 16", "setup pilot Onyx skilled 9/1/6/10 --aircraft Jet --cost 1")
    bare("setup done --day 1", "day draw 7 --hits 3 --vp 2 --trait bonus --zone-stress 0 --indicator-stress 0")
    bare("day select 7", "mission launch onyx")
    return bare


def wanted(game, line):
    ran = game.run(f"{line} --json")
    error = json.loads(ran.out)["error"]
    assert (ran.status, error["code"]) == (1, "missing")
    assert all(want["question"] and want["flag"].startswith("--") for want in error["wants"])
    return [want["key"] for want in error["wants"]]


def write_box(game, text):
    (game.home / "box.toml").write_text(text, encoding="utf-8")


@pytest.mark.parametrize(
    ("line", "key"),
    [
        ("debrief --destroyed", ["targets", "7", "bonus"]),
        ("debrief --destroyed", ["targets", "7", "intel"]),
        ("roll attack 7 --pilot onyx --at bandit --dice 6", ["pilots", "Onyx", "skilled", "ata"]),
        ("roll enemy 3/6/9 --pilot onyx --dice 1", ["aircraft", "Jet", "ecm"]),
        ("mission arm onyx Dart", ["weapons", "Dart", "wp"]),
        ("adjust --intel 1", ["sheets", "A", "tracks"]),
    ],
)
def test_a_script_stops_for_a_value_that_could_change_a_number(airborne, line, key):
    assert key in wanted(airborne, line)


def test_a_check_is_listed_and_stops_only_a_strict_script(airborne):
    airborne("undo")
    assert ["targets", "7", "max_aircraft"] in wanted(airborne, "mission launch onyx --strict")
    result = airborne("mission launch onyx")
    assert ["targets", "7", "max_aircraft"] in result["assumed"]
    assert "warning" not in [fact["kind"] for fact in result["facts"]]


def test_a_rare_value_rides_with_a_needed_one_and_is_none_if_left_out(airborne):
    assert ["targets", "7", "overkill"] in wanted(airborne, "debrief --destroyed")
    airborne("card target 7 --bonus so=1")
    assert airborne("debrief --destroyed --target-tracks intel=0 --strict")["vp"] == 2


def test_a_track_is_given_a_space_at_a_time(airborne):
    assert "card track infra --at 2 SPACE" in airborne.run("adjust --infra 2").err
    airborne("card track infra --at 2 end", "card track infra --at 1 -1", "adjust --infra 2")
    assert airborne.status["tracks"]["infra"] == 1
    assert airborne("debrief --hits 1")["target_status"] == "D"
    airborne("card track ops --at 1 defeat", "adjust --ops 1")
    assert airborne.status["outcome"]["cause"] == "ops"


def test_two_days_from_an_empty_box_print_no_warning_and_want_no_last_promotion(bare):
    zone = "--zone-stress 1 --indicator-stress 0"
    for line in (
        "setup new A --length short --days 2 --so 16",
        "setup pilot Onyx skilled 4/1/6/10 --aircraft Jet --cost 1",
        "setup gci Hilltop --promotion 8",
        "setup done --day 1",
        "day zampolit Parade --so 1",
        "day draw 7 --trait none",
        "day select 7",
        "mission launch onyx --gci",
        f"debrief --destroyed --target-vp 2 --target-tracks intel=1 {zone}",
        "card track intel --at 1 0",
        "summary",
        "day draw 8 --trait none",
        "day select 8",
        "mission launch onyx",
        "mission event Fog --no-effect",
        f"debrief --destroyed --target-vp 3 --target-tracks intel=0 {zone}",
        "card sheet --ratings Good=5",
        "summary",
    ):
        result = bare(line)
        assert not [fact for fact in result["facts"] if fact["kind"] == "warning"], line
        assert not result.get("notices"), line
    assert (bare.status["outcome"]["rating"], bare.pilot("onyx")["level"]) == ("Good", "veteran")


@pytest.mark.parametrize(
    "box",
    [
        '[aircraft]\nJet = { ecm = "none" }',
        '[Aircraft]\njet = { ECM = "None" }',
        "[aircraft]\nJet = { complete = true }",
        '[aircraft]\nJet = "none"',
        "complete = true\n[aircraft]\nJet = {}",
    ],
)
def test_a_box_can_say_that_a_card_has_no_such_thing(airborne, box):
    write_box(airborne, box)
    assert "assumed" not in airborne("roll enemy 3/6/9 --pilot onyx --dice 1 --strict")


@pytest.mark.parametrize("box", ['[aircraft]\nJet = { emc = "none" }', '[pilots.Onyx]\nskilled = { ecm = "none" }'])
def test_none_does_not_hide_a_key_that_the_card_lacks(airborne, box):
    write_box(airborne, box)
    airborne.refuses("card list", "no such key", status=3)


def test_a_value_put_at_its_key_lets_the_command_go_on(airborne):
    write_box(airborne, "[aircraft]\nJet = { ecm = 4 }")
    assert airborne("roll enemy 3/6/9 --pilot onyx --dice 4 --strict")["result"] == "decoyed"


def test_objectives_done_are_wanted_as_hits_are(game):
    game.begin().fly(23, "245")
    assert None in wanted(game, "debrief --hits 3")
    assert "Objectives done" in game.run("debrief --hits 3").err


def test_hits_are_wanted_where_they_decide_overkill(game):
    game.begin().fly(32, "245")
    assert None in wanted(game, "debrief --destroyed")


def test_the_next_side_is_wanted_only_once_it_matters(airborne):
    airborne("debrief --hits 0", "adjust --xp 8 --pilot onyx", "summary", "adjust --stress 7 --pilot onyx")
    assert airborne.pilot("onyx")["status"] is None
    airborne("day rest --no-targets-left")
    assert ["pilots", "Onyx", "veteran", "okay"] in wanted(airborne, "summary")


def test_a_skills_effect_is_wanted_when_it_is_bought(game):
    game.draft()
    assert ["skills", "Steady", "does"] in wanted(game, "setup skill 102 Steady")


def test_the_practice_set_lacks_nothing(bare):
    bare("setup new A --length short --practice --strict", "setup random --strict", "setup gci Hilltop")
    bare("setup zampolit --strict")
    assert "assumed" not in bare("setup done --strict")


def test_a_player_is_asked_for_the_ratings_at_the_end_though_his_box_claims_to_be_whole(bare):
    write_box(bare, "complete = true\n[sheets.A]\nlengths.short = { days = 2, so = 9 }\n")
    bare("setup new A", "setup pilot Onyx skilled 9/1/6/10 --cost 0", "setup done --day 1", "day rest")
    assert at_a_terminal(bare, "summary")[0] == []
    bare("day rest", "adjust --vp 4")
    at_a_terminal(bare, "summary", ("Least VP", "none"), ("Least VP", "Good=6,Poor=3"))
    assert bare.status["outcome"]["rating"] == "Poor"


def test_a_starting_space_with_an_effect_is_asked_for_before_day_1(bare):
    bare("setup new A --length short --days 2 --so 9 --start-effects ops")
    bare("setup pilot Onyx skilled 9/1/6/10 --cost 0")
    bare.refuses("setup done --day 1", "card track ops --at 0")
    bare("card track ops --at 0 each-day=so=-2", "setup done --day 1", "card track loyalty 1,start")
    bare("card track intel 0", "card track infra 0", "day rest --no-targets-left", "summary")
    assert bare.status["so"] == 7


@pytest.mark.parametrize("track", ["ops - yellow defeat", "ops --at 1 escort=6", "infra 0 objectives=-1"])
def test_an_interceptor_value_is_refused_on_a_standard_sheet(airborne, track):
    airborne.refuses(f"card track {track}", "no Interceptor campaign")


def test_an_ops_track_that_could_never_lose_the_campaign_is_refused(airborne):
    airborne.refuses("card track ops - - nuclear", "marked defeat")


def test_a_plan_waits_for_the_pilots_modifier_and_shows_no_unknown_price(airborne):
    airborne("card weapon Dart --kind ground --wp 1 --hit 6", "card aircraft Jet --wp 2")
    airborne("card target 7 --wp-penalty 0", "card track infra 0")
    assert ["pilots", "Onyx", "skilled", "atg"] in wanted(airborne, "plan")
    airborne("card pilot onyx skilled --atg 0/0", "card target 7 --hits 1")
    assert "? SO: 75%" in airborne.said("plan")
    assert airborne("plan")["unpriced"] == ["Dart"]
    _, shown = at_a_terminal(airborne, "plan", ("Special Weapons", "Dart=2"))
    assert "4 SO: 75%" in shown


def test_the_outlook_gives_no_figure_that_an_unknown_skill_could_change(airborne):
    airborne("card pilot onyx skilled --ata 1/0 --skill Steady", "adjust --stress 3 --pilot onyx")
    outlook = airborne("outlook")
    assert (outlook["pilots"]["onyx"]["ata"], outlook["pilots"]["onyx"]["flown"]["stress"]) == (None, None)
    assert ["skills", "Steady", "does"] in outlook["unknown"]
    pilot = airborne("card skill Steady --cool 1", "outlook")["pilots"]["onyx"]
    assert (pilot["ata"], pilot["flown"]["stress"]) == (1, 1)
