"""What a Bogey proves to be, and what else comes onto the board of an Interceptor Mission."""

from collections import Counter

import pytest

OPS = "white,identify,identify=3 yellow,escort,identify=3,escort=6,range=0 red,identify=3,range=0 red red defeat"
IDENTIFY, YELLOW, RED = range(3)


def begin(game, ops, target="--objective E-3"):
    game.begin(new="--interceptor")(f"card track ops {OPS}", f"card target 55 {target}")
    if ops:
        game(f"adjust --ops {ops}")
    return game


def among_them(game, ops, *before, **card):
    """Two Objectives and four others, all in the Center with Onyx 102."""
    begin(game, ops, **card).arrive("102", "board move c --force", *before, target=55)("mission tactic beam")
    return game


def names(game):
    return Counter((each["name"], each["objective"]) for each in game.board["enemies"].values())


def test_an_objective_revealed_by_an_attack_is_not_identified(game):
    among_them(game, IDENTIFY)("board next")
    assert "is not Identified" in game.said("board attack 102 cannon --at b1 --drawn E-3 --dice 1")
    assert game.board["objectives"] == 0


def test_a_bomber_that_the_card_does_not_name_is_no_objective_and_enters_doubled(game):
    among_them(game, RED)("board next", "board attack 102 cannon --at b1 --drawn F-111 --dice 10")
    assert (names(game), game.board["objectives"]) == ({("Bogey", False): 4, ("F-111", False): 1}, 0)


def test_any_bomber_is_the_objective_of_a_card_that_says_only_bomber(game):
    among_them(game, RED, target="--objective Bomber")("board next")
    game("board attack 102 cannon --at b1 --drawn F-111 --dice 1")
    assert names(game)["F-111", True] == 2


def test_a_bomber_is_not_doubled_if_that_would_strand_an_objective(game):
    among_them(game, RED, target="--objective E-3 --bandits 0/1")("board next")
    game("board attack 102 cannon --at b1 --drawn F-111 --dice 1")
    assert names(game) == {("Bogey", False): 2, ("F-111", False): 1}


def test_a_doubled_bomber_never_takes_a_bogey_that_a_shot_is_declared_at(game):
    among_them(game, RED, "mission arm 102 5xR-27E --force", target="--objective F-111")
    game(*(f"board attack 102 R-27E@b{number}" for number in range(1, 6)))
    said = game.said("board next --drawn F-111,none,none,none,none --dice 1,1")
    assert "Bogey b6 is removed" in said


def test_a_target_bound_events_bogey_is_placed_by_die(game):
    begin(game, RED).fly(55, "102")("board start", "mission event --bandits 1", "board move nne")
    areas = Counter(each["area"] for each in game("board next --dice 1")["board"]["enemies"].values())
    assert areas == {"center": 6, "approach-east": 1}


@pytest.mark.parametrize(("ops", "fires"), [(YELLOW, False), (RED, True)])
def test_an_interceptor_targets_sites_are_placed_and_fire_only_at_red(game, ops, fires):
    begin(game, ops, "--sites 0/1").fly(55, "102")("board start --drawn Patriot", "board move c --force")
    game("board next", "mission tactic beam", "board next")
    assert bool(game("board next --drawn none,none,none,none,obj,obj")["board"]["incoming"]) == fires


def test_a_script_that_names_no_sites_stops_for_them(game):
    begin(game, RED, "--sites 0/1").fly(55, "102")
    game.refuses("board start", "--drawn")
