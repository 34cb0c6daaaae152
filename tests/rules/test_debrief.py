import json

import pytest


@pytest.mark.parametrize(
    ("target", "infra", "flags", "status", "vp"),
    [
        pytest.param(32, 2, "--hits 4", "D", 0, id="one-hit-short-after-infra"),
        pytest.param(32, 2, "--hits 5", "X", 3, id="infra-lowers-the-hits"),
        pytest.param(32, 2, "--hits 7", "X", 3, id="one-hit-short-of-overkill"),
        pytest.param(32, 2, "--hits 8", "X", 4, id="infra-lowers-overkill"),
        pytest.param(23, 1, "--hits 2 --objectives 2", "X", 4, id="hits-and-objectives"),
        pytest.param(23, 1, "--hits 9 --objectives 1", "D", 0, id="hits-replace-no-objective"),
        pytest.param(16, 0, "--hits 4", "X", 3, id="exactly-enough-hits"),
        pytest.param(16, 0, "--hits 3", "D", 0, id="one-hit-short"),
        pytest.param(37, 3, "--objectives 3", "X", 2, id="objectives-alone"),
        pytest.param(37, 3, "--objectives 2", "D", 0, id="infra-leaves-objectives-alone"),
        pytest.param(16, 3, "--hits 0", "U", 0, id="never-below-one-hit"),
        pytest.param(32, 0, "--overkill", "X", 4, id="declared"),
    ],
)
def test_target_status(game, target, infra, flags, status, vp):
    game.begin()(f"adjust --infra {infra} --so 1")
    result = game.fly(target, "102")(f"debrief {flags}")
    assert (result["target_status"], result["vp"]) == (status, vp)


@pytest.mark.parametrize(
    ("flags", "status"), [("2 --objectives 1", "D"), ("1 --objectives 1", "U"), ("3 --objectives 0", "U")]
)
def test_persistent_damage_needs_half_of_both(game, flags, status):
    assert game.begin("option persistent-damage").fly(23, "102")(f"debrief --hits {flags}")["target_status"] == status


@pytest.mark.parametrize(("ruling", "rest"), [("remainder", 3), ("half-remainder", 2)])
def test_persistent_vp_is_paid_in_two_parts(game, ruling, rest):
    game.begin("option persistent-damage", f"ruling persistent-vp {ruling}")
    paid = []
    for hits in (3, 1, 2):
        paid.append(game.fly(10, "103")(f"debrief --hits {hits}")["vp"])
        game("summary")
    assert paid == [2, 0, rest]


def test_one_new_hit_is_needed_when_infra_falls_to_the_stored_hits(game):
    game.begin("option persistent-damage").fly(10, "103")("debrief --hits 5", "summary", "adjust --infra 2")
    assert game.fly(10, "103")("debrief --hits 0")["target_status"] == "D"
    assert game("undo", "debrief --hits 1")["target_status"] == "X"


def test_one_aircraft_more_costs_a_vp_and_fewer_earn_one(game):
    game.begin("option one-more-or-less")(
        "day draw 10", "day draw 38", "day select 10 --secondary 38", "mission launch 101"
    )
    assert game("debrief --hits 6")["vp"] == 6
    game("mission launch 102 103 245")
    assert game.status["vp"] == 5


def test_track_moves_are_queued_and_summed(game):
    game.begin()("day draw 31", "day draw 2", "day select 31 --secondary 2", "mission launch 101", "debrief --hits 9")
    game("mission launch 102", "debrief --hits 4")
    assert set(game.status["tracks"].values()) == {0}
    game("summary")
    assert game.status["tracks"] == {"loyalty": 1, "intel": 1, "infra": 3, "ops": 0}
    assert game.pilot(101)["xp"] == 4  # Mission, clean, and two for Long-Range


@pytest.mark.parametrize(("target", "stress", "gci"), [(10, 3, 0), (38, 1, 0), (40, 1, 1), (42, 0, 0)])
def test_mission_stress_is_zone_indicator_and_trait(game, target, stress, gci):
    game.begin().fly(target, "102 --gci")("debrief --hits 0 --objectives 0")
    assert (game.pilot(102)["stress"], game.status["gci"]["stress"]) == (stress, gci)


def test_nuclear_adds_a_step_to_the_cards_own_and_the_bonus_is_paid(game):
    game.begin().fly(41, "102")("debrief --destroyed", "summary")
    assert (game.status["tracks"]["ops"], game.status["so"]) == (2, 32)


def test_a_mission_nobody_can_fly_fails_with_its_penalty(game):
    game.begin()("day zampolit --stress 20", "adjust --stress 20 --pilot co", "day draw 40", "day select 40")
    assert (game("debrief --hits 0")["target_status"], game.status["so"]) == ("U", 29)


def test_an_end_campaign_penalty_is_dismal(game):
    game.begin()("adjust --vp 20")
    game.fly(43, "102")("debrief --hits 2")
    assert game.status["outcome"] == {"cause": "penalty", "rating": "Dismal"}


def test_unknown_numbers_are_asked_for_together_and_only_once(bare):
    bare(
        "setup new X --length short --days 3 --so 5",
        "setup pilot A1 skilled 9/1/6/10 --aircraft T --cost 0",
        "setup done --force",
    )
    bare("card target 7 --trait none --none loyalty,intel,infra,ops")
    bare.fly(7, "a1").refuses("debrief --hits 3", "--target-hits")
    flags = json.loads(bare.run("debrief --hits 3 --json").out)["error"]["flags"]
    assert flags == ["--target-hits", "--infra-hits", "--target-vp", "--zone-stress", "--indicator-stress"]
    bare(
        "debrief --hits 3 --target-hits 5 --infra-hits -1 --target-vp 2 --zone-stress 1 --indicator-stress 0", "summary"
    )
    assert bare.fly(7, "a1")("debrief --hits 4")["vp"] == 2


def test_a_named_zone_is_typed_once(bare):
    bare(
        "setup new X --length short --days 3 --so 5",
        "setup pilot A1 skilled 9/0/6/10 --aircraft T --cost 0",
        "setup done --force",
    )
    bare("day draw 7 --trait none --zone Rear --zone-stress 2")
    bare("day draw 8 --trait none --zone rear --indicator-stress 1", "day select 8")
    bare("mission launch a1", "debrief --hits 0")
    assert bare.pilot("a1")["stress"] == 3


def test_an_objective_trait_with_no_count_is_asked_about(game):
    game.begin()('day draw 50 --trait "ground objs" --zone Near --hits 3 --vp 4', "day select 50", "mission launch 101")
    game.refuses("debrief --hits 3", "--target-objectives")


def test_an_overkill_trait_with_no_number_is_asked_about(game):
    game.begin()("day draw 50 --trait overkill --zone Near --hits 3 --vp 4", "day select 50", "mission launch 101")
    game.refuses("debrief --hits 12", "--overkill")
