"""Attacks by Aircraft: each modifier where it applies and where it does not, and each limit of a weapon."""

import pytest


def total(result):
    """The first die, as modified."""
    return next(fact["after"] for fact in result["facts"] if fact["kind"] == "roll")


def test_a_salvo_stops_at_the_hits_that_the_target_still_needs(game):
    game.begin().fly(10, "245")("mission arm 245 3xFAB-250", "mission hits 4")
    assert game("roll attack 3xFAB-250 --pilot 245 --dice 7,7,7")["dice"] == [7, 7]
    assert game.status["mission"]["hits"] == 6


@pytest.mark.parametrize(("face", "stress"), [(6, 1), (7, 0)])
def test_a_hit_that_hard_cancels_is_no_friendly_fire(game, face, stress):
    game.begin()('card target 16 --trait "hard,friendly fire"')
    game.fly(16, "245")("mission arm 245 FAB-250")
    assert game(f"roll attack FAB-250 --pilot 245 --dice {face}")["hits"] == 0
    assert game.pilot(245)["stress"] == stress


@pytest.mark.parametrize(
    ("options", "enemy", "xp"),
    [(["option gunfighting"], "F-5", 2), (["option gunfighting"], "Hawk", 1), ([], "F-5", 1)],
)
def test_a_cannon_kill_earns_xp_only_of_a_bandit_and_under_gunfighting(game, options, enemy, xp):
    game.begin(*options).fly(2, "102")
    assert game(f"roll attack cannon --pilot 102 --at {enemy} --dice 10")["result"] == "destroyed"
    game("debrief --hits 0", "summary")
    assert game.pilot(102)["xp"] == xp


@pytest.mark.parametrize(("weapon", "status"), [("R-33", 1), ("R-27E", 0)], ids=["range-4", "range-5"])
def test_extended_range_takes_a_range_of_5(game, weapon, status):
    assert game.run(f"roll attack {weapon} --at F-15 --er --dice 9,9").status == status


@pytest.mark.parametrize(("dice", "hits"), [("10,5", 0), ("5,10", 0), ("10,6", 1)])
def test_a_range_2_weapon_reaches_a_v_objective_with_the_lower_of_two_dice(game, dice, hits):
    assert game(f"roll attack Swarm --at SR-71 --dice {dice}")["hits"] == hits


@pytest.mark.parametrize(
    ("shot", "modified"),
    [("Rockets --at 2", 7), ("Rockets --at 10", 5), ("RBK-500 --at 2", 9), ("RBK-500 --at 10", 5)],
)
def test_vehicle_and_soft_bonuses_need_the_targets_trait(game, shot, modified):
    assert total(game(f"roll attack {shot} --dice 5")) == modified


def test_a_nuclear_weapon_counts_toward_the_load_penalty(game):
    game.begin()("adjust --ops 2")
    game.fly(2, "245")("mission arm 245 RN-40")
    assert total(game("roll attack cannon --pilot 245 --at F-5 --dice 5")) == 4


@pytest.mark.parametrize(("weapon", "modified"), [("cannon", 7), ("R-60", 5)])
def test_a_cannon_skill_helps_no_missile(game, weapon, modified):
    game.begin('skill 245 "Test Gunner"').fly(2, "245")("mission arm 245 R-60")
    assert total(game(f"roll attack {weapon} --pilot 245 --at F-5 --dice 5")) == modified


@pytest.mark.parametrize(("distance", "modified"), [(1, 3), (2, 4), (3, 4), (4, 3)])
def test_a_skills_range_includes_both_ends(game, distance, modified):
    game.edit(
        "[skills]", '[skills]\n"Test Far" = { text = "Invented.", ata = 1, range = [2, 3] }', game.home / "box.toml"
    )
    game.begin("pilot 501 average", 'skill 501 "Test Far"').fly(2, "501")("mission arm 501 R-27E")
    assert total(game(f"roll attack R-27E --pilot 501 --at F-5 --range {distance} --dice 3")) == modified


@pytest.mark.parametrize(("pilot", "modified"), [(245, 3), (246, 5)])
def test_an_events_modifier_for_one_pilot_touches_no_other(game, pilot, modified):
    game.begin().fly(10, "245 246")(f"mission arm {pilot} FAB-250", "mission event --atg -2 --pilot 245")
    assert total(game(f"roll attack FAB-250 --pilot {pilot} --dice 5")) == modified
