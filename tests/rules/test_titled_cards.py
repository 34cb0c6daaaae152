"""Zampolit cards, Events and Squadron Assets are typed once. Every card here is invented."""

import pytest


@pytest.fixture
def day_1(game):
    return game.begin()


def next_day(game):
    game("day rest", "summary")
    return game


def write_box(game, text):
    with (game.home / "box.toml").open("a", encoding="utf-8") as box:
        box.write(text)


@pytest.mark.parametrize("title", ['"Spare Parts"', "spare-parts", "spa"])
def test_a_zampolit_card_is_recalled_by_its_title(day_1, title):
    day_1('day zampolit "Spare Parts" --so 1/2/3')
    assert "Spare Parts" in next_day(day_1).said(f"day zampolit {title}")
    assert day_1.status["so"] == 32


def test_a_card_is_recalled_in_a_later_campaign_at_its_length(day_1):
    day_1("day zampolit Parts --so 1/2/3", "setup new Other --sheet Testland --length long")
    day_1("setup pilot 101 skilled", "setup done --day 1", "day zampolit Parts")
    assert day_1.status["so"] == 63


def test_effects_that_are_typed_replace_all_of_the_old_ones(day_1):
    day_1("day zampolit Quota --so 1 --on-failure vp=-1")
    next_day(day_1)("day zampolit Quota --vp 2")
    next_day(day_1)("day zampolit Quota")
    day_1.fly(10, "102")("debrief --hits 0")
    assert (day_1.status["so"], day_1.status["vp"]) == (31, 4)


def test_no_effect_records_the_title_alone(day_1):
    day_1("day zampolit Parts --so 1")
    next_day(day_1).refuses("day zampolit Parts --no-effect --so 1", "none", status=2)
    day_1("day zampolit Parts --no-effect")
    next_day(day_1)('day zampolit Quiet --does "no effect"')
    assert day_1.status["so"] == 31


def test_an_unknown_title_is_never_passed_over_in_silence(day_1):
    day_1.refuses("day zampolit Parts", "--no-effect")
    day_1("card zampolit Parts --text Invented.")
    day_1.refuses("day zampolit Parts", "--no-effect")


def test_a_card_known_to_be_optional_can_be_overridden(day_1):
    day_1("day zampolit Lecture --stress 1 --optional")
    next_day(day_1)("day zampolit Lecture --override")
    assert day_1.pilot(101)["stress"] == 1


def test_the_pilot_who_was_named_is_not_part_of_the_card(day_1):
    day_1("day zampolit Summons --xp 1 --pilot 102")
    next_day(day_1)("day zampolit Summons --pilot 245")
    assert [next_day(day_1).pilot(102)["xp"], day_1.pilot(245)["xp"]] == [1, 1]


def test_each_section_of_an_event_is_kept_apart(day_1):
    day_1.fly(10, "102")(
        "mission event Find --phase target-bound --vp 1", "mission event Find --phase home-bound --so 2"
    )
    day_1("debrief --hits 0", "summary")
    day_1.fly(10, "102")("mission event find --phase home-bound")
    assert (day_1.status["so"], day_1.status["vp"]) == (34, 1)
    day_1.refuses("mission event Find --phase over-target", "card event Find --phase over-target")
    day_1("mission event fin --phase target-bound")
    assert day_1.status["vp"] == 2


def test_an_event_typed_by_hand_attacks_and_is_cancelled_as_a_dealt_one_is(day_1):
    day_1.fly(10, "102")("mission arm 102 2xR-60")
    assert day_1("mission event Pursuit --phase home-bound --attack 5/9/12 --cancel air")["next"] == "roll enemy"
    assert day_1("mission expend 102 R-60")["next"] == "debrief"
    day_1("debrief --hits 0", "summary")
    assert day_1.fly(10, "103")("mission event Pursuit --phase home-bound")["next"] == "roll enemy"


def test_a_known_rescue_brings_back_a_missing_pilot(day_1):
    write_box(day_1, '\n[events]\nFlare = { phase = "home-bound", rescue = true }\n')
    day_1("adjust --missing 104")
    day_1.fly(10, "102")("mission event Flare --phase home-bound")
    assert day_1.pilot(104)["status"] != "missing"


def test_a_squadron_asset_is_priced_once_for_each_side(day_1):
    day_1.fly(10, "102")("mission asset Jammer --cost 2", "debrief --hits 0", "summary")
    day_1.fly(10, "102").refuses("mission asset jam --veteran", "--cost")
    day_1("mission asset jam")
    assert day_1.status["so"] == 26


def test_a_squadron_assets_effects_last_for_its_mission(day_1):
    write_box(day_1, "\n[assets]\nJammer = { cost = 1, effects = { enemy = -2 } }\n")
    day_1.fly(10, "102")("mission asset Jammer")
    assert day_1("roll enemy 3/6/9 --pilot 102 --dice 4")["result"] == "missed"
    day_1("debrief --hits 0")
    assert day_1.status["standing"] == []
