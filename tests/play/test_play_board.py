"""The flow of `play` on the board: arming, Events, steps that end by themselves, and undo."""

import json

import pytest
from keys import at_the_screen
from support import to_step
from terminal import Play

EVENTS = """
[events]
"Night Navigation" = { phase = "target-bound", effects = { stress = 1 } }
"Reinforcements" = { phase = "over-target", effects = { bandits = 1 } }
"Fuel to Spare" = { phase = "home-bound", effects = { so = 1 } }
"""


@pytest.fixture
def ramp(owner):
    with (owner.home / "box.toml").open("a") as box:
        box.write(EVENTS)
    owner.begin().fly(44, "245 246 102")("board start")
    return owner


@pytest.fixture
def moving(owner):
    """Turn 1's movement step. Nobody is armed here, and anybody may have a bomb that reaches the Target."""
    owner.begin()("card weapon FAB-250 --range 0-3")
    to_step(owner.arrive("102 245"), "move")
    return owner


def played(game, *answers):
    """What was printed, and the commands that were recorded."""
    done = len(game("history")["entries"])
    ran = game.run("play", "".join(f"{answer}\n" for answer in answers))
    assert ran.status == 0
    return " ".join((ran.out + ran.err).split()), [entry["command"] for entry in game("history")["entries"][done:]]


def where(game):
    board = game.board
    return board["turn"], board["step"]


def test_each_thing_is_asked_for_at_its_step(ramp):
    ramp("mission destroyed 246 --phase target-bound")
    said, commands = played(ramp, "FAB-250", "", "night", "nne", "")
    order = ("Load for Firebird 245", "Load for Onyx 102", "Target-Bound Event (", "(place ", "Over-Target Event (")
    assert sorted(order, key=said.index) == list(order)
    assert "Load for Firebird 246" not in said
    assert commands[:4] == ["mission arm firebird-245 FAB-250", "mission event night", "board move nne", "board next"]
    assert where(ramp) == (1, "move")  # nothing that they may carry has a shot before that
    said, commands = played(ramp, "leave", "fuel")
    assert said.index("Home-Bound Event (") < said.index("CSAR for Firebird 246")
    assert commands[-1] == "mission event fuel"


def test_the_home_bound_event_is_not_asked_for_after_csar(ramp):
    ramp("mission destroyed 246 --phase target-bound", "board move nne", "board next")
    to_step(ramp, "move")
    ramp("board leave", "mission csar 246 quick")
    assert "Home-Bound Event (" not in played(ramp)[0]


def test_an_aborted_mission_draws_no_more_events(ramp):
    ramp("mission abort --all")
    said, _ = played(ramp)
    assert ("Event (" in said, "[Enter: Debrief]" in said) == (False, True)


def test_known_events_are_dealt_only_once_the_player_has_asked_for_that(ramp):
    assert played(ramp, "done", "")[1] == []
    _, commands = played(ramp, "done", "deck event target-bound", "nne", "")
    assert commands[:4] == ["deck event target-bound", "board move nne", "board next", "deck event over-target"]


def test_what_an_event_adds_is_drawn_by_itself_and_undone_with_it(ramp):
    _, commands = played(ramp, "done", "", "nne", "reinf", "F-4", "1")
    assert (commands[-1].startswith("board next"), len(ramp.board["enemies"])) == (True, 1)
    ramp("undo")
    assert (ramp.board["enemies"], "Over-Target Event (" in played(ramp)[0]) == ({}, True)


def test_the_last_load_is_offered_again_only_where_it_is_legal(ramp):
    said, commands = played(ramp, "2xRockets", "=", "=", "statsu", "245 R-60")
    assert commands == [
        "mission arm firebird-245 2xRockets",
        "mission arm firebird-246 2xRockets",
        "mission arm 245 R-60",
    ]
    assert (said.count("the same again"), "no earlier load that he can take" in said) == (1, True)


def test_arm_with_no_weapon_lists_what_he_may_carry_and_is_still_a_usage_error(ramp):
    ramp("mission arm 245 3xKAB-500L --force")
    before, ran = ramp.files(), ramp.run("mission arm 246")
    said = " ".join(ran.err.split())
    assert (ran.status, ramp.files() == before) == (2, True)
    assert f"{ramp.status['so']} SO in hand" in said
    assert ("FAB-500 Air-to-Ground 2 0" in said, "R-27" in said) == (True, False)
    assert json.loads(ramp.run("mission arm 246 --json").out)["error"]["code"] == "usage"
    ramp("mission arm 246 KAB-500L")
    assert "KAB-500L (none left)" in " ".join(ramp.run("mission arm 246").err.split())


def test_a_refused_load_shows_what_he_may_carry(ramp):
    ramp.refuses("mission arm 102 6xR-27", "R-60 Air-to-Air 1 0")


def test_what_is_not_known_of_a_load_stays_unknown(bare):
    assert bare.run("mission arm 1").status == 2
    bare("setup new X --length short --days 2 --so 9", "setup pilot A-1 skilled 9/0/5/9 --cost 0", "setup done --day 1")
    bare("day draw 7 --trait none", "day select 7", "mission launch 1", "card weapon Bomb --kind ground")
    said = " ".join(bare.run("mission arm 1").err.split())
    assert ("payload not known" in said, "Bomb Air-to-Ground ? ? ?" in said) == (True, True)


def test_tab_completes_each_weapon_of_a_load(ramp):
    with Play(ramp) as play:
        play.answer("Load for Firebird 245", "2xfab-2\t r-6\t")
        play.answer("Load for Firebird 246", "rockets r-\t")
        play.leave()
    commands = [entry["command"] for entry in ramp("history")["entries"]]
    assert commands[-2:] == ["mission arm firebird-245 2xfab-250 r-60", "mission arm firebird-246 rockets r-60"]


def test_steps_pass_when_nothing_that_an_unarmed_pilot_may_carry_could_reach(owner):
    to_step(owner.begin().arrive("102 245"), "move")
    played(owner, "pn")
    assert where(owner) == (2, "move")


def test_fire_is_held_until_the_flight_reaches_an_enemy(moving):
    async def play(keys):
        await keys.command("board move pn")
        await keys.touch_type("h")
        await keys.command("board move an")
        assert where(moving) == (3, "move")
        await keys.command("board move c")
        assert where(moving) == (4, "fast")

    at_the_screen(moving, play)


def test_the_last_move_ends_the_step(moving):
    assert played(moving, "102 Pre N")[1] == ["board move 102 Pre-N"]
    assert played(moving, "245 pn")[1] == ["board move 245 pn", "board next"]
    assert where(moving) == (2, "fast")


@pytest.mark.parametrize("habit", ["", "next", "board next"])
def test_a_habit_throws_no_step_away(moving, habit):
    said, _ = played(moving, "pn", *[habit] * 4)
    assert (where(moving), "can still act. End the step" in said) == ((2, "fast"), True)


def test_a_second_enter_does_not_end_the_next_step_too(moving):
    played(moving, "102 pn", "", "", "", "")
    assert where(moving) == (2, "fast")


def test_enter_ends_a_step_in_which_he_has_just_acted_but_next_asks(moving):
    said, commands = played(moving, "102 pn", "next", "n", "")
    assert (said.count("Firebird 245 can still move"), commands) == (1, ["board move 102 pn", "board next"])


def test_undo_and_redo_take_an_automatic_step_with_its_cause(moving):
    before = moving.board
    played(moving, "pn")
    after = moving.board
    assert (played(moving, "undo")[1], moving.board) == (["undo"], before)
    assert (played(moving, "redo")[1], moving.board) == (["redo"], after)
    moving("note x", "undo 2")
    assert moving.board == before
    moving("redo")
    assert (moving.board, moving("check")["ok"]) == (after, True)


def test_plain_commands_are_undone_one_at_a_time_and_nothing_follows_them(moving):
    moving("board move pn", "board next")
    assert (played(moving, "undo")[1], where(moving)) == (["undo"], (1, "move"))
    assert "automatic" not in moving.journal.read_text(encoding="utf-8")


def test_undo_turn_goes_to_the_start_of_this_turn_and_then_of_the_one_before(owner):
    owner.begin().refuses("undo --turn", "No Turn is being played")
    owner("card weapon FAB-250 --range 0-3")
    owner.arrive("102 245").refuses("undo --turn", "No Turn is being played")
    owner("board next")
    first = owner.board
    to_step(owner, "move")
    played(owner, "pn")
    second = owner.board
    to_step(owner, "move", turn=2)
    owner.refuses("undo 3 --turn", "only 2 Turns")
    owner("undo --turn")
    assert owner.board == second
    owner("undo --turn")
    assert owner.board == first
    owner.refuses("undo --turn", "no Turn to take back")


def test_a_pilot_may_be_named_first_at_any_question(moving):
    _, commands = played(moving, "102 damaged", "245 move Pre N low")
    assert commands[:2] == ["mission damaged 102", "board move 245 Pre N low"]


def test_a_second_click_on_an_area_makes_the_move(moving):
    async def play(keys):
        for column, area in ((14, "standoff-nne"), (16, "standoff-nnw")):  # the same cell twice is a double click
            await keys.click((column, 3))
            assert moving.board["aircraft"]["onyx-102"]["area"] == area

    at_the_screen(moving, play)
