"""What a Mission earns in VP, SO and XP, and what just fails to earn it."""

import pytest


@pytest.mark.parametrize(("hits", "xp"), [(0, 1), (8, 1), (9, 4)])
def test_long_range_xp_takes_destroying_the_target(game, hits, xp):
    game.begin().fly(31, "102")(f"debrief --hits {hits}", "summary")
    assert game.pilot(102)["xp"] == xp


def test_a_loss_spoils_the_extra_xp_but_not_long_range_xp(game):
    game.begin().fly(31, "102 103")("mission destroyed 103", "mission csar 103 quick", "debrief --hits 9", "summary")
    assert (game.pilot(102)["xp"], game.pilot(103)["xp"]) == (3, 3)


@pytest.mark.parametrize("mishap", ["damaged", "abort"])
def test_damage_or_an_abort_does_not_spoil_the_extra_xp(game, mishap):
    game.begin().fly(2, "102 103")(f"mission {mishap} 103", "debrief --hits 4", "summary")
    assert game.pilot(102)["xp"] == 2


@pytest.mark.parametrize(("hits", "in_play"), [(4, [12]), (5, [])])
def test_an_improvement_stays_until_it_is_destroyed(game, hits, in_play):
    game.begin().fly(12, "102")(f"debrief --hits {hits}")
    assert game.status["improvements"] == in_play


@pytest.mark.parametrize(("hits", "so", "ops"), [(2, 30, 0), (3, 32, 2)])
def test_a_bonus_and_track_moves_take_destroying_the_target(game, hits, so, ops):
    game.begin().fly(41, "102")(f"debrief --hits {hits}", "summary")
    assert (game.status["so"], game.status["tracks"]["ops"]) == (so, ops)


@pytest.mark.parametrize(("objectives", "so"), [(1, 29), (2, 30)])
def test_a_penalty_is_paid_unless_the_target_is_destroyed(game, objectives, so):
    game.begin().fly(40, "102")(f"debrief --objectives {objectives}")
    assert game.status["so"] == so


@pytest.mark.parametrize(("objectives", "vp"), [(0, 0), (1, 4)])
def test_overkill_takes_the_objectives_too(game, objectives, vp):
    game.begin()("card target 32 --objectives 1")
    assert game.fly(32, "102")(f"debrief --hits 10 --objectives {objectives}")["vp"] == vp


def test_one_hit_destroys_a_target_that_infra_takes_below_one(game):
    game.begin()("adjust --infra 3")
    assert game.fly(16, "102")("debrief --hits 1")["target_status"] == "X"


@pytest.mark.parametrize(("pilots", "vp"), [("101 102", 1), ("101", 2), ("101 701", 2)])
def test_the_extra_vp_takes_fewer_combat_aircraft_than_the_limit(game, pilots, vp):
    game.begin("option one-more-or-less", "pilot 701 average").fly(38, pilots)
    assert game("debrief --hits 2")["vp"] == vp


@pytest.mark.parametrize(("first", "vp"), [("101", 2), ("101 102", 1)])
def test_the_extra_vp_takes_fewer_aircraft_on_every_mission_against_a_persistent_target(game, first, vp):
    game.begin("option one-more-or-less", "option persistent-damage").fly(38, first)("debrief --hits 1", "summary")
    assert game.fly(38, "103")("debrief --hits 1")["vp"] == vp


def test_a_persistent_targets_dead_objectives_stay_dead(game):
    game.begin("option persistent-damage").fly(23, "103")("debrief --hits 2 --objectives 1", "summary")
    result = game.fly(23, "103")("debrief --hits 1 --objectives 1")
    assert (result["target_status"], result["vp"]) == ("X", 2)


@pytest.mark.parametrize(("hits", "vp"), [(5, 2), (6, 3)])
def test_persistent_hits_count_toward_overkill(game, hits, vp):
    game.begin("option persistent-damage").fly(32, "103")("debrief --hits 4", "summary")
    assert game.fly(32, "103")(f"debrief --hits {hits}")["vp"] == vp
