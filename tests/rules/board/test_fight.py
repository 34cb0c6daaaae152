"""Who can fire at whom, from where."""

import pytest
from support import to_step

SABLES = "101 skilled, 501 average, 502 average, 103 average, 701 average, 702 green, 245 green, 104 newbie"


def shots(game, who):
    return {(each["weapon"], each["at"]): each["carried"] for each in game(f"board shots {who}")["shots"]}


def firing(game):
    """Every attack of one enemy step."""
    found = []
    while not game.board["incoming"] and game.board["step"] != "move":
        game("board next")
    while attack := game.board["incoming"]:
        found.append((attack["enemy"], attack["pilot"], attack["range"]))
        game("board take --dice 1,1,auto")
    return found


def test_a_range_5_weapon_reaches_a_site_in_the_extended_range_step(game):
    game.begin().arrive("245", "mission arm 245 Kh-58U Kh-25MP", "board add as Hawk", "board angle s1 ps")
    assert shots(game, 245) == {("Kh-58U", "s1"): 1}
    game.refuses("board attack 245 Kh-25MP --at s1", "Extended Range takes 5")
    assert game("board attack 245 Kh-58U --at s1", "board next --dice 9,4")["board"]["enemies"] == {}


def test_eight_extended_range_shots_each_roll_two_dice(game):
    arms = ("mission arm 501 4xR-27E", "mission arm 502 4xR-27E", "board add c F-15 F-15 F-4 F-4 F-4 F-4")
    game.begin(pilots=SABLES).arrive("501 502", *arms)
    game("board attack 501 2xR-27E@b1 2xR-27E@b2", "board attack 502 R-27E@b3 R-27E@b4 R-27E@b5 R-27E@b6")
    fired = game("board next --dice 10,1,10,6," + "10,1," * 5 + "5,5,auto")
    assert (len(fired["dice"]) >= 16, "spare_dice" in fired) == (True, False)
    assert list(fired["board"]["enemies"]) == ["b2", "b3", "b4", "b5"]


def test_a_bomber_is_screened_until_its_escort_is_declared_against(game):
    game.begin(pilots=SABLES).arrive("501", "mission arm 501 4xR-27E", "board add c F-16 F-111 F-111")
    game.refuses("board attack 501 2xR-27E@b2 2xR-27E@b3", "first aim an ER weapon at F-16 b1")
    game("board attack 501 R-27E@b2 R-27E@b3 2xR-27E@b1")
    assert game.board["aircraft"]["sable-501"]["weapons"] == {}


def test_missiles_reach_range_1_and_the_cannon_does_not(game):
    game.begin().arrive("102", "mission arm 102 2xR-60 2xR-73", "board add pn F-15")
    to_step(game, "fast")
    assert shots(game, 102) == {("R-60", "b1"): 2, ("R-73", "b1"): 2}
    game.refuses("board attack 102 cannon --at b1", "He can fire: R-60 at b1; R-73 at b1")
    assert game("board attack 102 2xR-60 2xR-73 --dice 1,1,1,3")["hits"] == 1


def test_a_weapon_is_fired_only_within_its_altitude_and_range(game):
    arms = ("mission arm 245 4xFAB-250 2xKAB-500L", "board move an low --force", "board add an Patriot")
    game.begin().arrive("245", *arms, "board add c Hawk")
    to_step(game, "slow")
    assert shots(game, 245) == {("FAB-250", "s1"): 4, ("Cannon", "s1"): 1}


def test_altitude_and_range_decide_which_sites_fire(game):
    sites = ("board add pn Bofors", 'board add an "Nike Hercules"', "board add c Hawk")
    game.begin().arrive("102", "board move pn low --force", *sites)
    assert firing(game) == [("s1", "onyx-102", 0), ("s3", "onyx-102", 2)]


def test_the_nearest_legal_aircraft_is_the_victim(game):
    moves = ("board move 101 c low --force", "board move 102 an --force", "board move 103 pn --force")
    game.begin().arrive("101 102 103", *moves, 'board add c "Nike Hercules"')
    assert firing(game) == [("s1", "onyx-102", 1)]


def test_low_in_a_stand_off_area_is_safe_from_sites_but_not_from_bandits(game):
    game.begin().arrive("102", "board move low", "board add c Patriot F-15")
    assert firing(game) == [("b2", "onyx-102", 3)]


def test_a_black_zone_stops_fire_both_ways(game):
    arms = ("mission arm 245 Kh-25MP", "board move pn --force", "board add an Hawk", "board angle s1 pne")
    game.begin().arrive("245", *arms)
    assert (firing(game), shots(game, 245)) == ([], {})
    game("board move pne", "board next")
    assert (firing(game), shots(game, 245)) == ([("s1", "firebird-245", 1)], {("Kh-25MP", "s1"): 1})


def test_range_can_be_overridden(game):
    game.begin().arrive("102", "board add c F-5")
    to_step(game, "fast")
    game.refuses("board attack 102 R-73 --at b1", "F-5 is at Range 3")
    assert game("board attack 102 R-73 --at b1 --range 1 --dice 9")["hits"] == 1


def test_only_independent_weapons_pick_several_enemies(game):
    game.begin().arrive("102", "mission arm 102 2xSwarm 2xR-73", "board add pn F-5 F-5")
    to_step(game, "fast")
    game.refuses("board attack 102 R-73@b1 R-73@b2", "only Independent weapons")
    assert game("board attack 102 Swarm@b1 Swarm@b2 --dice 9,9")["board"]["enemies"] == {}


def test_a_suppression_cancels_the_attack_and_kills_nothing(game):
    arms = (
        "mission arm 245 2xFAB-250",
        "mission arm 102 R-73",
        "board move 245 c --force",
        "board move 102 an --force",
    )
    game.begin().arrive("245 102", *arms, "board add c Roland F-15")
    offers = to_step(game, "enemy")["incoming"]
    assert (offers["enemy"], offers["decoy"], offers["take"]["destroyed"], offers["evade"]["destroyed"]) == (
        *("s1", "3/10"),
        *("1/5", "1/25"),
    )
    assert game("board suppress 245 FAB-250 --dice 4,7")["result"] == "suppressed"
    board = game("board suppress 102 R-73 --dice 4,3")["board"]
    assert (list(board["enemies"]), board["step"], game.pilot(245)["stress"]) == (["s1", "b2"], "slow", 0)
    assert [each["weapons"] for each in board["aircraft"].values()] == [{"FAB-250": 1}, {}]


def test_a_decoy_comes_first_and_a_failed_suppression_leaves_evasion(game):
    game.begin().arrive("245", "mission arm 245 2xFAB-250", "board move c --force", "board add c Roland Hawk")
    to_step(game, "enemy")
    assert game("board suppress 245 FAB-250 --dice 8")["result"] == "decoyed"
    assert game("board suppress 245 FAB-250 --dice 1,1")["board"]["aircraft"]["firebird-245"]["weapons"] == {
        "FAB-250": 1
    }
    game.refuses("board suppress 245 FAB-250", "only once")
    assert (game("board evade --dice 10,4")["stress"], game.pilot(245)["stress"]) == (2, 2)


def test_a_loss_on_the_board_is_owed_its_csar(game):
    game.begin().arrive("102", "board add c F-15")
    to_step(game, "enemy")
    assert game("board take --dice 10")["next"] == "roll csar"


def test_a_nuclear_weapon_falls_until_the_turn_ends_and_leaves_an_emp(game):
    game.begin()("adjust --ops 2")
    moves = ("board move 245 246 c --force", "board move 102 pn --force", "mission arm 102 R-27 R-73")
    game.arrive("245 246 102", "mission arm 245 RN-40", *moves, "board add c Bofors", "board add an Hawk F-111")
    to_step(game, "slow", 3)
    game("board attack 245 RN-40", "board next", "board move 245 an")
    assert list(game.board["enemies"]) == ["s1", "s2", "b3"]
    board = game("board next --dice 8")["board"]
    assert (list(board["enemies"]), board["emp"], board["turn"]) == (["s2", "b3"], True, 4)
    assert (shots(game, 102), firing(game), game.status["mission"]["csar_owed"]) == ({}, [], ["firebird-246"])
    assert to_step(game, "fast", 5)["emp"] is False
    assert game("board stop", "mission csar 246 quick", "debrief")["target_status"] == "X"


def jammed(game, *techniques):
    moves = ("board move 501 701 702 an --force", "board move 103 as --force")
    game.begin(pilots=SABLES).arrive("501 103 701 702", *moves, "board add c Roland Hawk")
    game(*(f"mission rec {each}" for each in techniques))
    return game


def threats(game, who):
    return {each["enemy"]: each["risk"] for each in game(f"board threats {who}")["places"][0]["threats"]}


def test_sirena_and_buket_cover_the_jammers_area_only(game):
    jammed(game, "701 sirena", "701 buket")
    assert (threats(game, 702), threats(game, 103)) == ({"s2": "2/5"}, {"s1": "2/5", "s2": "1/2"})


def test_two_sirenas_stack_and_fasol_blinds_a_hawk(game):
    jammed(game, "701 sirena", "702 sirena", "702 fasol")
    assert threats(game, 701) == {"s1": "1/5"}
    to_step(game, "move")
    game.refuses("mission rec 701 buket", "before Turn 1")


def test_a_roll_beside_the_board_never_counts_twice(game):
    game.begin()("card target 37 --sites 0/0 --bandits 0/0")
    game.arrive("102", "board add c F-15", target=37)
    game("roll attack R-27 --pilot 102 --at F-111 --dice 9", "board remove b2 --destroyed")
    assert to_step(game, "enemy")["objectives"] == 1
    game.refuses("roll enemy F-15 --pilot 102", "fulcrum board take")


def test_an_events_bandit_is_placed_before_any_shot_is_declared(game):
    game.begin(pilots=SABLES).arrive("501", "mission arm 501 R-27E", "board add c F-111")("mission event --bandits 1")
    game.refuses("board attack 501 R-27E", "not on the board yet")
    game("board next --drawn F-16")
    game.refuses("board attack 501 R-27E@b1", "screened")


def test_a_squadron_asset_attacks_in_either_attack_step(game):
    game.begin().arrive("102", "mission asset Su-25 --cost 1")
    game.refuses("board attack Su-25 4/7/10", "Fast or the Slow step")
    to_step(game, "slow")
    assert game("board attack Su-25 4/7/10 --dice 10")["board"]["hits"] == 3


def test_the_player_may_order_the_attacks_settle_a_tie_and_decoy_alone(game):
    game.begin().arrive("245 246 102", "board move 245 246 an --force", "board add c Hawk Roland")
    to_step(game, "enemy")
    game.refuses("board aim s2 102", "nearest that it can: firebird-245 or firebird-246")
    assert game("board aim roland 246")["board"]["incoming"]["pilot"] == "firebird-246"
    assert game("board decoy --dice 2")["result"] == "failed"
    game.refuses("board decoy", "has tried to Decoy")
    game.refuses("board aim s1", "must be resolved first")
    assert game("board take --dice 4,245")["board"]["incoming"]["enemy"] == "s1"


def test_high_stress_is_paid_once_and_lasts_the_turn(game):
    game.begin("option high-stress").arrive("101", "board move c low --force")
    to_step(game, "fast")
    game("board attack 101 cannon --at target --high-stress --dice 9", "board next")
    assert game("board attack 101 cannon --at target --sa --dice 9")["board"]["hits"] == 2
    assert game.pilot(101)["stress"] == 1


def test_shots_and_threats_read_as_tables(game):
    game.begin().arrive("102 103", "mission arm 102 2xR-73", "board add pn F-4", "board add c Patriot")
    to_step(game, "fast")
    assert "b1 F-4 2xR-73 1 90% 99% +2 AtA +1 defense" in game.said("board shots")
    assert "on the table only, to be named as they are fired: Onyx 103" in game.said("board shots")
    assert "NNE Stand-Off 75% b1 s2 50% b1" in game.said("board threats 102")


def test_under_an_emp_a_bandit_closes_on_what_it_can_no_longer_reach(game):
    game.begin()("adjust --ops 2")
    game.arrive("245", "mission arm 245 RN-40", "board move c --force")
    to_step(game, "slow")
    game("board attack 245 RN-40", "board next", "board move an", "board next --dice 8", "board add ae F-4")
    assert to_step(game, "move", 2)["emp"]
    assert game("board next")["board"]["enemies"]["b1"]["area"] == "approach-north"


@pytest.mark.parametrize(("cancel", "total"), [("", 7), ("--cancel air", 6)])
def test_rec_helps_only_against_an_event_that_a_weapon_could_cancel(game, cancel, total):
    game.begin(pilots=SABLES).fly(44, "103 701")
    game(f"mission event Ambush --attack 5/8/10 {cancel} --pilot 103")
    assert game.attempt("mission rec 701 sirena --event") == bool(cancel)
    if not cancel:
        game("mission rec 701 sirena --event --force")
    assert game("roll enemy 5/8/10 --event --pilot 103 --dice 7")["total"] == total


def test_the_decoys_die_is_asked_for_with_the_attacks(game):
    game.begin().arrive("245", "board add pn F-15")
    to_step(game, "enemy")
    played = game.run("play", typed="evade\n1 1 1\n")
    assert "3 dice, for Decoy 8+, then F-15" in played.out
    assert game.board["incoming"] is None
