"""The board's exceptions: who shares SA, who moves, who may fire, and what changes the draw and the Turns."""

import pytest
from support import to_step


def enemy_fire(game, turn=1):
    """Who fires at whom in that Turn. Every shot misses."""
    found, board = [], to_step(game, "enemy", turn)
    while attack := board["incoming"]:
        found.append((attack["enemy"], attack["pilot"]))
        board = game("board take --dice 1,1,auto")["board"]
    return found


@pytest.mark.parametrize(("more", "last"), [(-1, 4), (1, 6)])
def test_an_event_changes_the_number_of_turns(game, more, last):
    game.begin().arrive("101", f"mission event --turns {more} --phase target-bound")
    to_step(game, "move", last)
    assert game("board next")["board"]["step"] == "home-bound"


def test_an_events_modifier_counts_on_the_board_too(game):
    game.begin().arrive("102", "board add c F-15", "mission event --enemy 1 --phase target-bound")
    to_step(game, "enemy")
    assert game("board take --dice 4")["result"] == "damaged"


def test_a_damaged_flight_leader_has_no_sa_to_give(game):
    game.begin().arrive("101 245", "board move c low --force")
    to_step(game, "fast")
    assert game("board attack 245 cannon --at target --sa-from 101 --dice 9")["hits"] == 1
    game("undo", "mission damaged 101")
    assert not game.attempt("board attack 245 cannon --at target --sa-from 101 --dice 9")


def test_an_aew_aircraft_shares_its_sa_until_none_is_left(game):
    game.begin("pilot 801 average").arrive("101 245 246 247 801", "board move 245 246 247 c low --force")
    to_step(game, "fast")
    tries = [game.attempt(f"board attack {who} cannon --at target --sa-from 801 --dice 1") for who in (245, 246, 247)]
    assert tries == [True, True, False]


def test_an_objective_fighter_does_not_move(game):
    game.begin().arrive("101", "board move ps --force", "board add c F-5", "board add c F-5 --objective")
    to_step(game, "move")
    enemies = game("board next")["board"]["enemies"]
    assert (enemies["b1"]["area"], enemies["b2"]["area"]) == ("approach-south", "center")


def test_a_bandit_closes_on_the_nearer_of_two_aircraft(game):
    game.begin().arrive("101 102", "board move 102 ps --force", "board add c F-5")
    to_step(game, "move")
    assert game("board next")["board"]["enemies"]["b1"]["area"] == "approach-south"


def test_an_objective_site_fires_and_an_objective_fighter_does_not(game):
    game.begin().arrive("102", "board add c Patriot --objective", "board add c F-15 --objective")
    assert enemy_fire(game) == [("s1", "onyx-102")]


def test_low_in_a_stand_off_area_is_not_safe_from_a_range_0_site_there(game):
    game.begin().arrive("102", "board move nne low", "board add nne Bofors Roland")
    assert enemy_fire(game) == [("s1", "onyx-102")]


def test_under_the_emp_a_bandit_fires_at_range_0_only_and_for_one_turn(game):
    game.begin()("adjust --ops 2")
    game.arrive("245 102", "mission arm 245 RN-40", "board move 245 c --force", "board move 102 as --force")
    to_step(game, "slow")
    game("board attack 245 RN-40", "board next", "board move 245 an", "board next --dice 8")
    game("board add as F-15", "board add ps F-15")
    assert enemy_fire(game, 2) == [("b1", "onyx-102")]
    assert enemy_fire(game, 3) == [("b1", "onyx-102"), ("b2", "onyx-102")]


def test_independent_weapons_do_not_mix_air_and_ground(game):
    arms = ("mission arm 102 2xSwarm FAB-250", "board move an --force", "board add an F-5 F-5 Bofors")
    game.begin().arrive("102", *arms)
    to_step(game, "fast")
    assert not game.attempt("board attack 102 Swarm@b1 FAB-250@s3 --dice 9,9")
    assert game("board attack 102 Swarm@b1 Swarm@b2 --dice 9,9")["hits"] == 2


def test_a_zampolit_card_adds_its_site_to_the_draw(game):
    game.begin()("day zampolit --sites 1")
    board = game.fly(44, "101")("board start --drawn Bofors")["board"]
    assert [(each["name"], each["area"]) for each in board["enemies"].values()] == [("Bofors", "center")]


def test_an_improvements_center_site_is_drawn_once(game):
    game.begin()("day draw 42")
    game.fly(44, "101")("board start --drawn Bofors", "board move nne")
    board = to_step(game, "move", 2)
    assert [(each["name"], each["area"]) for each in board["enemies"].values()] == [("Bofors", "center")]


def test_an_enemy_fires_once_a_turn_whoever_chooses_the_order(game):
    game.begin().arrive("102", "board add c Patriot F-15")
    to_step(game, "enemy")
    game("board take --dice 1")
    assert not game.attempt("board aim s1")


def test_a_suppression_takes_a_legal_shot(game):
    game.begin().arrive("102", "mission arm 102 R-73 R-27", "board add c F-15")
    to_step(game, "enemy")
    assert not game.attempt("board suppress 102 R-73 --dice 9")
    assert game("board suppress 102 R-27 --dice 5")["result"] == "suppressed"


def test_intel_adds_each_kind_by_its_own_number(game):
    game.edit("{ sites = 1, bandits = 1 }", "{ sites = 1, bandits = 2 }", game.home / "box.toml")
    game.begin()("adjust --intel 1")
    game.fly(44, "101")("board start", "board move nne")
    enemies = game("board next --drawn Bofors,F-5,F-5 --dice 9,10,9")["board"]["enemies"].values()
    assert sorted((each["name"], each["area"]) for each in enemies) == [
        ("Bofors", "center"),
        ("F-5", "center"),
        ("F-5", "center"),
    ]


def test_a_blank_stays_out_of_the_cup_until_the_draw_is_over(game):
    game.begin()("card cup 3xBofors/none 8xnone/none")
    game.fly(16, "101")
    for _ in range(4):  # 11 draws take all 11 counters, however they fall
        assert len(game("board start")["board"]["enemies"]) == 3
        game("undo", "roll d10")


def test_a_sheet_may_do_without_angles_of_attack(game):
    game.edit("year = 1983", "year = 1983\nangle_of_attack = false", game.home / "box.toml")
    game.begin().arrive("101", "board add an Hawk")
    assert not game.attempt("board angle s1 pn")
