"""The order of a Mission's steps: the board refuses what is out of it, and the ledger warns."""

import random

import pytest
from support import sweep, to_step

AMBUSH = "mission event Ambush --attack 5/8/10 --pilot 102"


def under_fire(game):
    game.begin().arrive("102 245", "mission arm 102 R-27", "board add nne F-4")
    to_step(game, "enemy")
    return game


DODGES = ("debrief", "board stop", "mission event --phase home-bound", "board leave", "board remove b1")


@pytest.mark.parametrize("dodge", [*DODGES, "roll attack R-27 --pilot 102 --at F-4"])
def test_a_shot_on_its_way_cannot_be_dodged(game, dodge):
    assert not under_fire(game).attempt(dodge)
    assert game.attempt(f"{dodge} --force") or dodge == "board leave"


def test_a_roll_beside_the_board_says_that_it_was_not_refereed(game):
    game.begin().arrive("245", "mission arm 245 FAB-250")
    assert "has not checked its Range" in game.said("roll attack FAB-250 --pilot 245")


def test_a_phase_has_one_event_but_its_effects_may_come_in_parts(game):
    game.begin().arrive("102 245")("mission event Flak --stress 1 --pilot 102", "mission event --stress 2 --pilot 245")
    game.refuses("mission event Haze --atg -1", "The Over-Target Event has been drawn")


def test_with_a_bomb_falling_the_debrief_points_to_the_way_out(game):
    game.begin().arrive("245", "board move c --force", "mission arm 245 RN-40 --force")
    to_step(game, "slow")
    game("board attack 245 RN-40 --force")
    to_step(game, "move")
    game.refuses("debrief", "fulcrum board leave")


def test_the_debrief_waits_for_the_fight_but_may_end_it_in_the_movement_step(game):
    game.begin().fly(44, "102")("board start")
    game.refuses("debrief --destroyed", "the board is at Placing Aircraft")
    game("board move nne", "board next", "board next")
    game.refuses("debrief", "the board is at Turn 1, Fast Aircraft Attack")
    to_step(game, "move")
    assert game("debrief")["target_status"] == "U"


def test_csar_waits_for_the_fight_and_the_home_bound_event_does_not_follow_it(game):
    game.begin().arrive("102 245")("mission destroyed 245")
    to_step(game, "move")
    game.refuses("roll csar --pilot 245", "board leave")
    game("board leave", "mission csar 245 quick")
    game.refuses("mission event --so 1", "comes before CSAR")


def test_putting_the_board_away_gives_no_fresh_turns_or_sa(game):
    game.begin().arrive("101", "mission arm 101 2xR-27", "board add c F-5")
    to_step(game, "slow", 2)
    game("board attack 101 R-27 --sa --dice 1")
    before = game.board
    assert "from Turn 2, Slow Aircraft Attack" in game.said("board stop")
    game.refuses("mission arm 101 R-60", "in Pre-Flight")
    game.refuses("mission event --phase over-target --so 1", "the board is at Turn 2")
    game("board start")
    assert game.board == before


def test_putting_the_board_away_draws_no_other_sites_unless_they_are_named(game):
    game.begin()("card cup 9xHawk/F-4 9xBofors/none 9xnone/none --angle pn")
    game.fly(16, "101")("board start")
    first = game.board["enemies"]
    assert game("board stop", "board start")["board"]["enemies"] == first
    assert game("board stop", f"board start --drawn {','.join(['none'] * 11)}")["board"]["enemies"] == {}


def test_a_fight_begun_in_the_ledger_gets_no_new_board(game):
    game.begin().fly(44, "102")("mission hits 3")
    game.refuses("board start", "would start it again")


@pytest.mark.parametrize("late", ["mission arm 102 R-60", "mission asset Tanker --cost 1"])
@pytest.mark.parametrize("first", ["mission event --so 1", "mission abort 245"])
def test_pre_flight_ends_with_the_first_event_or_abort(game, first, late):
    game.begin().fly(44, "102 245")("board start", first)
    game.refuses(late, "in Pre-Flight, before the Target-Bound Event")
    game(f"{late} --force")


def test_an_event_is_that_of_the_step_and_the_turns_have_none(game):
    game.begin().arrive("102", "mission event --so 1")("mission event --so 1")
    game.refuses("mission event --phase target-bound --so 1", "before the Bandits")
    to_step(game, "move")
    game.refuses("mission event --so 1", "the board is at Turn 1")
    game("board leave", AMBUSH)
    assert "(Home-Bound)" in game.said("mission destroyed 102")


def test_the_over_target_event_comes_before_any_shot_is_declared(game):
    game.begin().arrive("102", "mission arm 102 2xR-27E --force", "board add c F-5")(AMBUSH)
    game.refuses("board attack 102 R-27E@b1", "The Event's attack is not resolved")
    game("roll enemy 5/8/10 --event --pilot 102 --dice 1", "board attack 102 R-27E@b1")
    game.refuses("mission event --stress 1", "shots are declared")


def test_an_events_attack_is_not_dodged_by_aborting(game):
    game.begin().fly(44, "102")("board start", AMBUSH)
    game.refuses("mission abort 102", "The Event's attack is not resolved")


def test_nothing_is_scored_before_the_aircraft_arrive_or_fired_after_they_leave(game):
    game.begin().fly(44, "245")("board start")
    game.refuses("mission hits 20", "have not reached the Target")
    game("board move nne", "board next")
    to_step(game, "move")
    game("board leave")
    game.refuses("roll attack FAB-250 --pilot 245", "The fight is over")


@pytest.mark.parametrize(
    "over_the_target",
    ["mission kill 102", "mission event --phase over-target --so 1", "roll enemy F-4 --pilot 102 --dice 1"],
)
def test_the_ledger_warns_of_a_late_abort_and_a_late_load(game, over_the_target):
    game.begin().fly(44, "102 245")(over_the_target)
    assert "armed in Pre-Flight" in game.said("mission arm 102 R-60")
    assert "this flight has reached it" in game.said("mission abort 245")


def test_the_ledger_takes_an_abort_after_an_event_of_no_stated_phase_quietly(game):
    game.begin().fly(44, "102 245")("mission event --stress 1")
    assert "!" not in game.text("mission abort 245")


def test_the_ledger_warns_of_a_kill_by_a_damaged_pilot(game):
    game.begin().fly(44, "102")("mission damaged 102")
    assert "is Damaged, so this kill counts only if it came before" in game.said("mission kill 102")


# Each command, with the steps at which it is in order.
IN_ORDER = {
    "mission arm 21 iron-bomb": {"placement"},
    "mission asset Tanker --cost 0": {"placement"},
    "mission abort 11": {"placement"},
    "deck event target-bound": {"placement"},
    "deck event over-target": {"extended-range"},
    "deck event home-bound": {"home-bound"},
    "roll csar --pilot 11": {"home-bound"},
    "roll csar --pilot 21": {"home-bound"},
    "board attack 21 cannon": {"fast", "slow"},
    "board take": {"enemy"},
    "board leave": {"move"},
    "debrief": {"move", "home-bound"},
}
ANY_TIME = ["board move nne low", "board move pn", "board move an", "board move c", "mission destroyed 11"]


@pytest.mark.parametrize("seed", range(sweep(6, quick=1)))
def test_random_commands_never_reach_the_debrief_out_of_order(bare, seed):
    rng = random.Random(seed)
    bare(f"setup new Testland --length short --practice --seed {seed}", "setup pilot 21 skilled")
    bare("setup pilot 11 average", "setup done --day 1", "day draw 908", "day select 908")
    bare("board start", "mission launch 21 11")
    turn = 0
    for _ in range(500):
        status, board = bare.status, bare.board
        assert board["turn"] >= turn
        turn, step = board["turn"], board["step"] if board["aircraft"] or board["step"] == "placement" else "home-bound"
        line = rng.choice([*IN_ORDER, *ANY_TIME, *["board next"] * 4, "board stop"])
        if status["next"] == "roll enemy" and rng.random() < 0.3:
            bare(bare.text("status").rpartition("Next: ")[2])
        elif status["next"] == "board remove":
            assert any(bare.attempt(f"board remove {key}") for key in board["enemies"])
        elif line == "board stop":
            if bare.attempt(line):
                assert not board["incoming"]
                bare("board start --force")
        elif bare.attempt(line) and line in IN_ORDER:
            assert step in IN_ORDER[line] or status["next"] in ("debrief", "roll csar"), (line, step)
            assert status["next"] != "roll enemy", line
            if line == "debrief":
                return
    pytest.fail("the Mission does not end")
