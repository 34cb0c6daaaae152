"""Attacks on Aircraft, and the search for those shot down."""

import pytest


@pytest.mark.parametrize(
    ("modifier", "face", "result"), [(1, 2, "stressed"), (1, 5, "damaged"), (-1, 3, "missed"), (-1, 9, "damaged")]
)
def test_an_events_modifier_moves_an_enemy_roll_into_the_next_band(game, modifier, face, result):
    game.begin().fly(2, "102")(f"mission event --enemy {modifier}")
    roll = game(f"roll enemy F-4 --pilot 102 --dice {face}")
    assert (roll["total"], roll["result"]) == (face + modifier, result)


def test_modifiers_on_enemy_rolls_add_up_and_end_with_their_mission(game):
    game.begin()("day zampolit --enemy 1", "day draw 10", "day draw 2", "day select 10 --secondary 2")
    game("mission launch 102", "mission event --enemy 2")
    assert game("roll enemy F-5 --pilot 102 --dice 1")["total"] == 4
    game("debrief --hits 0", "mission launch 103")
    assert game("roll enemy F-5 --pilot 103 --dice 1")["total"] == 1


def test_a_skill_lowers_enemy_rolls_against_its_owner_only(game):
    game.begin('skill 102 "Test Gunner"').fly(2, "102 103")
    assert [game(f"roll enemy F-4 --pilot {who} --dice 3")["result"] for who in (102, 103)] == ["missed", "stressed"]


@pytest.mark.parametrize(("face", "owed"), [(8, []), (9, ["onyx-102"])])
def test_the_third_attack_number_shoots_him_down_outright(game, face, owed):
    game.begin().fly(2, "102")(f"roll enemy F-4 --pilot 102 --dice {face}")
    assert game.status["mission"]["csar_owed"] == owed


def test_damage_ends_internal_ecm(game):
    assert game.begin().fly(2, "245")("roll enemy Hawk --pilot 245 --dice 8")["result"] == "decoyed"
    game("mission damaged 245")
    assert game("roll enemy Hawk --pilot 245 --dice 9")["result"] == "destroyed"


@pytest.mark.parametrize(
    ("technique", "enemy", "reach"),
    [("buket", "Patriot", 2), ("buket", "Frigate", 2), ("buket", "F-15", 3), ("fasol", "Patriot", 3)],
)
def test_buket_shortens_only_radar_sites_and_fasol_only_hawks(game, technique, enemy, reach):
    game.begin("pilot 701 average").fly(2, "102 701")(f"mission rec 701 {technique}")
    assert not game.attempt(f"roll enemy {enemy} --pilot 102 --range {reach + 1} --dice 1")
    assert game(f"roll enemy {enemy} --pilot 102 --range {reach} --dice 1")["result"] == "missed"


@pytest.mark.parametrize(
    ("face", "result", "stress"),
    [
        (5, "missing-in-action", 0),
        (6, "recovered-under-fire", 5),
        (8, "recovered-under-fire", 5),
        (9, "quick-recovery", 3),
    ],
)
def test_csar_recovers_him_under_fire_on_6_and_quickly_on_9(game, face, result, stress):
    game.begin().fly(2, "102")("mission destroyed 102")
    assert (game(f"roll csar --pilot 102 --dice {face}")["result"], game.pilot(102)["stress"]) == (result, stress)


@pytest.mark.parametrize("mishap", ["damaged", "abort"])
def test_only_an_undamaged_aircraft_still_on_the_mission_expends_weapons_for_csar(game, mishap):
    game.begin().fly(2, "102 245")("mission arm 245 FAB-250", "mission destroyed 102 --phase target-bound")
    assert game("roll csar --pilot 102 --expend 1 --dice 3")["total"] == 6
    game("undo", f"mission {mishap} 245")
    assert not game.attempt("roll csar --pilot 102 --expend 1 --dice 3")


def test_a_dealt_rescue_event_cannot_find_this_missions_losses(game):
    with (game.home / "box.toml").open("a", encoding="utf-8") as box:
        box.write("[events]\nSearch = { rescue = true }\n")
    game.begin().fly(2, "102 103")("mission destroyed 102", "mission csar 102 mia", "deck event home-bound")
    assert game.pilot(102)["status"] == "missing"
    game("debrief --hits 0", "summary")
    game.fly(2, "103")("deck event")
    assert game.pilot(102)["status"] == "okay"


def test_an_unfit_aew_crew_cannot_ignore_an_event(game):
    game.begin("pilot 801 average").fly(2, "102 801")("mission stress 801=9")
    assert game("roll ignore --pilot 801 --dice 7")["result"] == "ignored"
    game("undo", "mission stress 801=1")
    assert not game.attempt("roll ignore --pilot 801 --dice 7")
