"""The Daily Summary at its thresholds: promotion, recovery, losses, the tracks and defeat."""

import pytest


@pytest.mark.parametrize(
    ("xp", "level", "left"), [(2, "newbie", 2), (3, "green", 0), (7, "green", 4), (8, "average", 0)]
)
def test_a_pilot_is_promoted_at_exactly_enough_xp(game, xp, level, left):
    game.begin()(f"adjust --xp {xp} --pilot 104", "day rest", "summary")
    assert (game.pilot(104)["level"], game.pilot(104)["xp"]) == (level, left)


@pytest.mark.parametrize(("xp", "level", "left"), [(8, "average", 9), (9, "skilled", 0)])
def test_the_gci_crew_is_promoted_at_exactly_enough_xp(game, xp, level, left):
    game.begin()(f"adjust --xp {xp} --pilot gci")
    game.fly(2, "102 --gci")("debrief --hits 0", "summary")
    assert (game.status["gci"]["level"], game.status["gci"]["xp"]) == (level, left)


def test_a_missing_pilot_is_not_promoted(game):
    game.begin()("adjust --xp 3 --pilot 104", "adjust --missing 104", "day rest", "summary")
    assert (game.pilot(104)["level"], game.pilot(104)["xp"]) == ("newbie", 3)


def test_the_gci_crew_recovers_only_on_a_day_of_rest(game):
    game.begin()("adjust --stress 3 --pilot gci")
    game.fly(2, "102 --gci")("debrief --hits 0", "summary")
    assert game.status["gci"]["stress"] == 3
    game("day rest", "summary")
    assert game.status["gci"]["stress"] == 1


def test_a_zampolit_skill_lies_dormant_once_he_leaves_the_post(game):
    game.begin('skill 103 "Test Orator"')
    assert game.pilot(103)["cool"] == 3
    game("adjust --zampolit 245")
    assert game.pilot(103)["cool"] == 2


@pytest.mark.parametrize(("lost", "outcome"), [(30, None), (31, {"cause": "so", "rating": None})])
def test_the_first_so_below_zero_loses_the_campaign(game, lost, outcome):
    game.begin()(f"day zampolit --so -{lost}")
    assert game.status["outcome"] == outcome


@pytest.mark.parametrize("ruling", ["missing", "destroyed"])
def test_a_recovered_pilot_is_no_moderate_loss(game, ruling):
    game.begin(f"ruling severe-loss {ruling}").fly(2, "102")
    game("mission destroyed 102", "mission csar 102 quick", "debrief --hits 0", "summary")
    assert game.status["so"] == 30


@pytest.mark.parametrize("stress", [1, 7])
def test_a_rescue_sets_stress_to_3_whatever_it_was(game, stress):
    game.begin()(f"adjust --stress {stress} --pilot 102", "adjust --missing 102")
    game.fly(2, "103")("mission event --rescue 102")
    assert game.pilot(102)["stress"] == 3


def test_a_replacement_of_equal_rank_leaves_the_new_co_his_post(game):
    game.begin(new="--loss-penalty negligible").fly(2, "101")
    game("mission destroyed 101", "mission csar 101 mia", "debrief --hits 0", "summary --co 102")
    game("replace 101 Onyx-9 8/1/5/9")
    assert (game.pilot("onyx-9")["level"], game.status["co"]) == ("average", "onyx-102")


@pytest.mark.parametrize(("track", "end"), [("loyalty", 1), ("intel", 2), ("infra", 3)])
def test_a_step_beyond_the_right_end_of_a_track_is_lost(game, track, end):
    game.begin()(f"adjust --{track} {end + 1}")
    assert game.status["tracks"][track] == end
    game(f"adjust --{track} -1")
    assert game.status["tracks"][track] == end - 1


def test_a_target_marked_destroyed_by_hand_is_an_improvement_no_longer(game):
    game.begin()("adjust --improvement 12", "adjust --improvement 42", "adjust --destroyed 12")
    assert game.status["improvements"] == [42]
