"""Setting out the board: Sites, Bandits, Objectives, Intel and Angles of Attack."""

from collections import Counter

import pytest
from support import to_step


def draws(*names):
    return "--drawn " + ",".join(names)


def where(board):
    return Counter((enemy["name"], enemy["area"]) for enemy in board["enemies"].values())


def test_two_approach_and_three_center_sites_are_11_draws(game):
    game.begin().fly(16, "101")
    game.refuses(f"board start {draws(*['Bofors'] * 10)}", "Site 3 of 3 for Center")
    placed = where(game(f"board start {draws(*['Bofors'] * 11)}")["board"])
    assert (placed.total(), placed["Bofors", "center"], placed["Bofors", "approach-west"]) == (11, 3, 2)


def test_one_approach_and_two_center_bandits_are_6_draws_and_blanks_are_not_redrawn(game):
    game.begin().fly(16, "101")(f"board start {draws(*['none'] * 11)}", "board move nne")
    game.refuses(f"board next {draws(*['F-4'] * 5)}", "Bandit 2 of 2 for Center")
    board = game(f"board next {draws('F-4', 'none', 'none', 'F-5', 'none', 'F-4')}")["board"]
    assert set(where(board)) == {("F-4", "approach-north"), ("F-5", "approach-west"), ("F-4", "center")}


def test_intel_adds_by_die_and_a_blank_is_lost(game):
    game.begin()("adjust --intel 1")
    game.fly(44, "101")("board start", "board move nne")
    assert "Angle of Attack counter for s1" in game.said(f"board next {draws('Roland', 'none')} --dice 8")
    assert where(game.board) == {("Roland", "approach-north"): 1}


def test_intel_removals_are_owed_and_never_take_an_objective(game):
    game.begin()("adjust --intel 2")
    game.arrive("101", "board add c Hawk", "board add c Patriot --objective")
    game.refuses("board next", "1 Site must still be removed")
    game.refuses("board remove patriot", "never remove")
    assert list(game("board remove hawk", "board next")["board"]["enemies"]) == ["s2"]


@pytest.mark.parametrize(("ruling", "after_two_turns"), [("each-turn", 2), ("once", 1)])
def test_an_improvements_center_bandit_is_drawn_each_turn_or_once_as_ruled(game, ruling, after_two_turns):
    game.begin(f"ruling center-bandit {ruling}")("day draw 12")
    game.fly(44, "101")("board start", "board move nne")
    game("card enemy Dud --kind bandit --bomber --defense 0")
    while game.board["turn"] < 2:
        game(f"board next {draws('Dud')}")
    assert len(game.board["enemies"]) == after_two_turns


def test_the_two_bandits_trait_draws_each_turn(game):
    game.begin()('card target 44 --trait "2 bandits,-1 turn"')
    game.arrive("101")
    board = game(f"board next {draws('F-5', 'none')}")["board"]
    assert (board["turns"], where(board)) == (4, {("F-5", "center"): 1})


def test_named_objectives_join_the_center_and_their_kills_reach_the_debrief(game):
    game.begin()("card target 37 --sites 0/0 --bandits 0/0")
    game.arrive("102", "mission arm 102 3xR-27", target=37)
    assert where(game.board) == {("F-111", "center"): 3}
    for turn in (1, 2, 3):
        to_step(game, "fast", turn)
        game("board attack 102 R-27 --at F-111 --dice 10")
    assert game("board stop", "debrief")["target_status"] == "X"


def test_a_sheets_cup_never_gives_more_counters_than_it_has(game):
    game.begin()("card cup 2xHawk/F-4 Bofors/none 20xnone/none --angle pn,pne")
    game.fly(16, "101")
    for _ in range(5):
        names = Counter(enemy["name"] for enemy in game("board start")["board"]["enemies"].values())
        assert names <= Counter({"Hawk": 2, "Bofors": 1})
        game("undo", "roll d10")


def test_an_angle_from_the_sheet_is_turned_to_point_outward(game):
    game.begin()("card cup Hawk/F-4 --angle pn,pne")
    game.fly(44, "101")("board start")
    assert game("board add ae Hawk")["board"]["enemies"]["s1"]["red"] == ["approach-east", "pre-east", "pre-southeast"]


@pytest.mark.parametrize("site", ["c Hawk", "an Bofors", "an Frigate"])
def test_center_range_0_and_naval_sites_take_no_angle(game, site):
    game.begin().arrive("101", f"board add {site}")
    game.refuses("board angle s1 pn", "takes no Angle of Attack counter")


def test_a_new_counter_is_placed_by_name_and_each_number_is_asked_for_when_it_matters(game):
    game.begin().arrive("101")
    assert "Did you mean Hawk?" in game.text("board add nne Hawq --kind site")
    assert all(place["unknown"] for place in game("board threats 101")["places"] if place["area"] == "standoff-nne")
    assert "Hawq" in game.text("advise")
    game("card enemy Hawq --defense 0", "board next")
    game.refuses("board next", "--range")
    game("card enemy Hawq --range 0")
    game.refuses("board next", "--attack")
    game("card enemy Hawq --attack 3/6/9")
    game("board next")
    assert game.board["incoming"]["pilot"] == "onyx-101"


def test_a_box_can_replace_the_assumed_edges(game):
    assert (game("board range nne ene")["range"], game("board range nne ene")["assumed"]) == (1, True)
    assert game("board range ae pse")["assumed"] is False
    game("card area nne nnw pn")
    assert game("board range nne ene")["range"] == 3
    assert game("board layout")["areas"]["standoff-nne"]["assumed"] == []


def test_the_board_asks_for_what_a_target_and_its_pilots_lack(bare):
    bare("setup new X --length short --days 2 --so 9", "setup pilot A-1 skilled 9/1/5/9 --cost 0", "setup done --day 1")
    bare("card target 7 --trait none", "card track intel 0", "card track infra 0")
    bare.fly(7, "1").refuses("board start", "card target 7 --hits N --sites")
    bare("card target 7 --hits N --sites 0/0 --bandits 0/0 --hits 2", "board start", "board move nne")
    bare.refuses("board next", "card pilot a-1 skilled --sa N --speed")


def test_objectives_from_the_cup_are_never_blanks(game):
    game.begin()("card cup 2xnone/F-4 30xnone/none", "card target 40 --objective bandit --sites 0/0 --bandits 0/0")
    assert [each["objective"] for each in game.arrive("101", target=40).board["enemies"].values()] == [True, True]


def test_no_angle_counter_is_drawn_twice_while_another_is_left(game):
    game.begin()("card cup Hawk/F-4 --angle pn --angle pne --angle pnw --angle ae --angle aw")
    game.fly(44, "101")("board start")
    enemies = game("board add an Hawk Hawk Hawk Hawk Hawk")["board"]["enemies"]
    assert len({tuple(each["red"]) for each in enemies.values()}) == 5
