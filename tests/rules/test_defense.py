import pytest
from support import SHORT


@pytest.mark.parametrize(
    ("face", "result", "stress"),
    [
        (2, "missed", 0),
        (3, "stressed", 1),
        (5, "stressed", 1),
        (6, "damaged", 2),
        (8, "damaged", 2),
        (9, "destroyed", 0),
    ],
)
def test_an_enemy_roll_misses_stresses_damages_or_destroys_by_its_three_numbers(game, face, result, stress):
    roll = game.begin().fly(2, "102")(f"roll enemy F-4 --pilot 102 --dice {face}")
    assert (roll["result"], roll["stress"], game.pilot(102)["stress"]) == (result, stress, stress)


def test_evasion_keeps_the_lower_die(game):
    assert [game(f"roll enemy Hawk --evade --dice {dice}")["stress"] for dice in ("8,3", "5,10")] == [1, 2]


@pytest.mark.parametrize("flag", ["", "--evade"])
def test_an_evasion_is_charged_once_however_it_was_declared(game, flag):
    game.begin().fly(2, "102")("mission evade 102", f"roll enemy Hawk --pilot 102 {flag} --dice 8,3")
    assert game.pilot(102)["stress"] == 1
    assert game("roll enemy Hawk --pilot 102 --dice 1")["dice"] == [1]


def test_a_failed_decoy_is_not_rolled_again(game):
    assert game.begin().fly(2, "245")("roll decoy --pilot 245 --dice 4")["result"] == "failed"
    assert game("roll enemy Roland --pilot 245 --dice 8")["result"] == "damaged"
    assert game("roll enemy Roland --pilot 245 --dice 8")["result"] == "destroyed"


def test_a_gci_bonus_needs_ecm_to_add_to(game):
    game.begin().fly(2, "102 --gci").refuses("roll decoy --pilot 102", "no working ECM")
    assert game("mission arm 102 ecm-pod", "roll enemy Hawk --pilot 102 --dice 4")["result"] == "decoyed"


def test_the_better_ecm_is_rolled_once_even_when_unfit(game):
    game.begin().fly(2, "245")("mission arm 245 ecm-pod", "mission stress 245=10")
    assert game("roll enemy Hawk --pilot 245 --dice 6")["result"] == "decoyed"
    assert game("roll enemy Hawk --pilot 245 --dice 5,1")["result"] == "missed"


def test_a_free_evasion_once_a_mission(game):
    game.begin('skill 102 "Test Jink"').fly(2, "102")
    assert game("roll enemy Hawk --pilot 102 --evade --skill jink --dice 1,1")["stress"] == 0
    game.refuses("mission evade 102 --skill jink", "used up")


@pytest.fixture
def jammed(game):
    return game.begin(pilots=SHORT + ", 701 average, 702 average").fly(2, "102 701 702")


def test_sirena_lowers_enemy_rolls_and_buket_shortens_a_radar_sites_range(jammed):
    jammed("mission rec 701 sirena", "mission rec 701 buket")
    assert (jammed("roll enemy Hawk --pilot 102 --range 1 --dice 4")["total"], jammed.pilot(701)["stress"]) == (3, 2)
    jammed.refuses("roll enemy Hawk --pilot 102 --range 2", "as jammed")


def test_only_sirena_stacks_between_aircraft(jammed):
    jammed("mission rec 701 sirena", "mission rec 702 sirena", "mission rec 702 fasol")
    assert jammed("roll enemy Hawk --pilot 102 --dice 4")["total"] == 2
    jammed.refuses("roll enemy Hawk --pilot 102 --range 1", "reaches Range 0")
    jammed("mission rec 701 landysh", "mission rec 702 landysh")
    assert [jammed(f"roll enemy Hawk --pilot {who} --dice 4")["total"] for who in (102, 701)] == [1, 0]


def test_rec_ends_with_its_event_or_an_unfit_jammer(jammed):
    jammed("mission rec 701 sirena --event")
    assert [jammed(f"roll enemy Hawk --pilot 102 {how} --dice 2")["total"] for how in ("--event", "")] == [1, 2]
    assert jammed("mission event", "roll enemy Hawk --pilot 102 --event --dice 2")["total"] == 2
    assert (
        jammed("mission rec 701 sirena", "mission stress 701=9", "roll enemy Hawk --pilot 102 --dice 2")["total"] == 2
    )


def test_a_cancelled_attack_takes_its_failed_decoy_with_it(game):
    game.begin().fly(10, "242 245")("roll decoy --pilot 242 --dice 1", "mission expend 245 FAB-250")
    assert game("roll enemy Hawk --pilot 242 --dice 10")["result"] == "decoyed"


def test_rec_is_paid_for_each_event(game):
    game.begin(pilots="101 skilled, 103 average, 701 average").fly(10, "101 701")("mission rec 701 sirena --event")
    totals = [game(f"roll enemy 3/6/9 --pilot 101 --phase {leg} --dice 2")["total"] for leg in ("target", "home")]
    assert totals == [1, 2]
