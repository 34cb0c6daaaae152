"""What is unknown stops a strict script, and is owned up to by any other. Every figure here is invented."""

import json

import pytest


@pytest.fixture
def airborne(bare):
    bare("setup new A --length short --days 4 --so 16", "setup pilot Onyx skilled 9/1/6/10 --aircraft Jet --cost 1")
    bare("setup done --day 1", "day draw 7 --hits 3 --vp 2 --trait bonus --zone-stress 0 --indicator-stress 0")
    bare("day select 7", "mission launch onyx")
    return bare


def wanted(game, line):
    ran = game.run(f"{line} --strict --json")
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
        ("mission arm onyx Dart", ["aircraft", "Jet", "wp"]),
        ("adjust --intel 1", ["sheets", "A", "tracks"]),
    ],
)
def test_a_script_is_told_what_a_strict_one_stops_for(airborne, line, key):
    assert key in wanted(airborne, line)
    result = airborne(line)
    assert key in result["assumed"]
    assert result["facts"][-1]["kind"] == "warning"


def test_traits_that_are_typed_say_what_the_card_lacks(airborne):
    assert ["targets", "7", "overkill"] not in wanted(airborne, "debrief --destroyed")
    airborne("debrief --hits 0 --strict")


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


def test_a_value_put_at_its_key_lets_the_command_go_on(airborne):
    write_box(airborne, "[aircraft]\nJet = { ecm = 4 }")
    assert airborne("roll enemy 3/6/9 --pilot onyx --dice 4 --strict")["result"] == "decoyed"


def test_objectives_done_are_wanted_as_hits_are(game):
    game.begin().fly(23, "245")
    assert None in wanted(game, "debrief --hits 3")
    assert "Objectives done" in game.said("debrief --hits 3")


def test_hits_are_wanted_where_they_decide_overkill(game):
    game.begin().fly(32, "245")
    assert None in wanted(game, "debrief --destroyed")


def test_the_next_side_is_wanted_at_a_promotion(airborne):
    airborne("debrief --hits 0", "adjust --xp 9 --pilot onyx")
    assert ["pilots", "Onyx", "veteran", "okay"] in wanted(airborne, "summary")


def test_a_skills_effect_is_wanted_when_it_is_bought(game):
    game.draft()
    assert ["skills", "Steady", "cool"] in wanted(game, "setup skill 102 Steady")


def test_the_practice_set_lacks_nothing(bare):
    bare("setup new A --length short --practice --strict", "setup random --strict", "setup gci Hilltop")
    bare("setup zampolit --strict")
    assert "assumed" not in bare("setup done --strict")
