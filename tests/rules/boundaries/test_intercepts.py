"""Interceptor Missions at their thresholds: Identify, Escort, Activation Range and redrawn Events."""

import pytest
from support import to_step

WHITE = "white,escort,identify=3,escort=6"
RED = "red,identify=3,range=2"


def begin(game, space):
    game.begin(new="--interceptor")(f"card track ops {space} red red defeat")
    return game


@pytest.mark.parametrize(
    ("roll", "needed"),
    [("identify 3", 3), ("identify 3 --bogeys 2", 5), ("escort 6", 6), ("escort 6 --bandits 2", 8)],
)
def test_identify_and_escort_succeed_on_their_number_with_one_more_for_each_enemy(bare, roll, needed):
    assert [bare(f"roll {roll} --dice {face}")["result"] for face in (needed - 1, needed)] == ["failure", "success"]


@pytest.mark.parametrize(("space", "cancel", "stress"), [(WHITE, "air", 0), (RED, "air", 1), (RED, "ground", 0)])
def test_an_event_that_missiles_cancel_is_redrawn_below_red_and_one_that_bombs_cancel_always(
    game, space, cancel, stress
):
    with (game.home / "box.toml").open("a", encoding="utf-8") as box:
        box.write(f'[events]\nAmbush = {{ attack = [2, 9, 10], cancel = "{cancel}", effects = {{ stress = 1 }} }}\n')
    begin(game, space).fly(55, "102")("deck event")
    assert game.pilot(102)["stress"] == stress


def test_a_bogey_one_area_beyond_the_activation_range_sleeps(game):
    begin(game, RED).arrive("102", target=55)("mission tactic beam")
    assert {enemy["kind"] for enemy in to_step(game, "move")["enemies"].values()} == {"bogey"}


def test_sa_buys_no_second_identify_in_a_turn(game):
    begin(game, WHITE).arrive("101", "board move c --force", target=55)("mission tactic beam")
    to_step(game, "fast")
    game("board identify 101 --dice 2")
    to_step(game, "slow")
    assert not game.attempt("board identify 101 --sa --dice 2")
    to_step(game, "fast", 2)
    assert game("board identify 101 --dice 2")["result"] == "failure"


def test_bogeys_and_interference_belong_to_interceptor_campaigns_only(game):
    game.begin().fly(2, "102")("mission arm 102 R-73")
    assert not game.attempt("roll interfere F-4 --pilot 102 --dice 1")
    assert not game.attempt("roll attack R-73 --pilot 102 --at F-4 --bogey --dice 1")
    assert game.attempt("roll attack R-73 --pilot 102 --at F-4 --dice 1")
