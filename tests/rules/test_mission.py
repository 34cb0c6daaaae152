import pytest
from support import SHORT

SUPPORTED = SHORT + ", 701 average, 801 average"


def test_support_and_aew_do_not_count_against_the_limit(game):
    game.begin(pilots=SUPPORTED)("day draw 38", "day select 38")
    game.refuses("mission launch 101 102 103", "allows 2")
    game.refuses("mission launch 101 801 --gci", "not both")
    game("mission launch 102 103 701 801")
    assert game.status["mission"]["leader"] == "onyx-102"


def test_who_may_not_fly(game):
    game.begin()("adjust --stress 10 --pilot 102", "day draw 31", "day select 31")
    game.refuses("mission launch 102", "Unfit at 10 Stress (Shaken ends at 9)")
    game.refuses("mission launch 101 --gci", "No GCI")
    game.refuses("mission launch 101 103 --leader 103", "highest Skill Level")
    game.refuses("mission launch 101 101", "twice")


def test_an_asset_is_bought_once_a_day_and_purchases_must_be_affordable(game):
    game.begin()("day draw 10", "day draw 2", "day select 10 --secondary 2", "mission asset Su-25 --cost 29")
    game.refuses("mission spend 2", "you have 1")
    game("mission launch 101", "debrief --hits 0")
    game.refuses("mission asset su25 --cost 1", "once a Day")


def test_a_second_damaged_result_destroys_without_more_stress(game):
    game.begin().fly(2, "102")("mission damaged 102", "mission damaged 102")
    assert (game.pilot(102)["stress"], game.status["mission"]["csar_owed"]) == (2, ["onyx-102"])
    game.refuses("debrief", "CSAR")


def test_csar_adds_weapons_expended_and_home_bound_and_subtracts_the_zone(game):
    game.begin().fly(16, "102 245")("mission destroyed 102 --phase home-bound")
    roll = game("roll csar --pilot 102 --expend 1 --dice 5")
    assert (roll["total"], roll["result"], game.pilot(102)["stress"]) == (6, "recovered-under-fire", 5)
    game("debrief --hits 0", "summary")
    assert game.pilot(102)["xp"] == 1


def test_a_failed_csar_leaves_him_missing_with_no_stress_or_xp(game):
    game.begin().fly(16, "102")("mission destroyed 102")
    game.refuses("roll csar --pilot 102 --expend 1", "No armed, undamaged Aircraft")
    assert game("roll csar --pilot 102 --dice 3")["total"] == 2
    game("debrief --hits 0", "summary", "day zampolit --stress 1")
    assert [game.pilot(102)[key] for key in ("status", "stress", "xp")] == ["missing", 0, 0]


def test_csar_stress_lands_before_cool_and_earns_one_xp(game):
    game.begin().fly(38, "103")("mission destroyed 103", "mission csar 103 quick", "debrief --hits 2", "summary")
    assert (game.pilot(103)["stress"], game.pilot(103)["xp"]) == (2, 1)


@pytest.mark.parametrize(("ruling", "stress"), [("full", 3), ("zone", 2)])
def test_an_abort_takes_mission_stress_and_no_xp(game, ruling, stress):
    game.begin(f"ruling abort-stress {ruling}").fly(10, "102 --gci")
    game("mission event --xp 1 --phase target-bound", "mission abort --all")
    game.refuses("debrief --hits 6", "Aborted")
    game("debrief", "summary")
    assert (game.pilot(102)["stress"], game.pilot(102)["xp"], game.status["gci"]["xp"]) == (stress, 0, 0)


def test_a_full_abort_still_owes_csar_with_the_target_bound_bonus(game):
    game.begin().fly(2, "102 103")("mission destroyed 102 --phase target-bound", "mission abort --all")
    assert game("roll csar --pilot 102 --dice 7")["result"] == "quick-recovery"


def test_event_xp_goes_to_every_crew_and_waits_for_the_summary(game):
    game.begin().fly(2, "102 103 --gci")("mission abort 103", "mission event --xp 1 --stress 1", "debrief --hits 0")
    assert (game.pilot(102)["xp"], game.pilot(102)["stress"], game.pilot(103)["stress"]) == (0, 1, 0)
    game("summary")
    assert (game.pilot(102)["xp"], game.status["gci"]["xp"], game.pilot(103)["xp"]) == (2, 2, 0)


def test_gunfighting_pays_for_cannon_kills_of_bandits_only(game):
    game.begin("option gunfighting").fly(2, "102")
    game(
        "mission kill 102 F-4 --cannon",
        "mission kill 102 Hawk --cannon",
        "mission kill 102 F-4",
        "debrief --hits 0",
        "summary",
    )
    assert game.pilot(102)["xp"] == 2


def test_a_rescued_pilot_returns_at_three_stress_without_his_post(game):
    game.begin().fly(2, "101 102")("mission destroyed 101", "mission csar 101 mia")
    game.refuses("mission event --rescue 101", "before CSAR")
    game(
        "debrief --hits 0",
        "summary --co 102",
        "day draw 10",
        "day draw 38",
        "day select 10 --secondary 38",
        "mission launch 102",
    )
    game("mission event --rescue 101", "debrief --hits 0")
    game.refuses("mission launch 101", "back tomorrow")
    game("mission launch 103", "debrief --hits 0")
    assert "Onyx 101 was rescued today, and sheds no Stress" in game.said("summary")
    assert (game.pilot(101)["stress"], game.pilot(101)["xp"], game.status["so"], game.status["co"]) == (
        3,
        1,
        30,
        "onyx-102",
    )


def test_a_victim_of_the_over_target_event_gets_the_target_bound_bonus(game):
    game.begin().fly(2, "101 102 --gci")("mission abort 101", "roll enemy 3/6/9 --pilot 102 --event --dice 10")
    game("mission event Home --phase home-bound --no-effect")  # he flew on, so this is no full abort
    assert game("roll csar --pilot 102 --dice 4")["total"] == 6
    assert game("debrief --hits 0", "summary") and game.status["gci"]["xp"] == 1


def test_unarmed_aircraft_neither_fight_nor_hide_what_csar_can_expend(game):
    game.begin(pilots="101 skilled, 103 average, 242 green, 701 average, 801 average").fly(2, "101 242 701 801")
    for line in ("mission arm 701 FAB-250", "roll attack FAB-250 --pilot 701", "mission kill 801 --cannon"):
        game.refuses(line, "701" if "701" in line else "unarmed")
    game("mission arm 242 FAB-250", "mission destroyed 101")
    game.refuses("roll csar --pilot 101 --expend 9", "They can give 1")


def test_down_time_ends_only_the_zampolits_grounding(game):
    game.begin().fly(2, "101 102")("mission event --grounded --pilot 102", "debrief --hits 0", "summary")
    game("day zampolit --grounded --pilot 245", "day rest", "summary")
    assert (game.pilot(102)["can_fly"], game.pilot(245)["can_fly"]) == (False, True)
