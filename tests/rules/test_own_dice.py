"""A player who rolls his own dice also makes every random pick, by a die or by name."""

import pytest
from attended import at_a_terminal, last_command
from support import to_step

RANDOM = "mission event --stress 1 --pilot random"


@pytest.fixture
def flown(owner):
    return owner.begin().fly(10, "102 245 246")


def stressed(game):
    return [who for who, pilot in game.status["pilots"].items() if pilot["stress"]]


@pytest.mark.parametrize("given", ["2", "5", "10,2", "246", "10,246", "'Firebird 246'"])
def test_a_random_pilot_takes_a_die_or_a_name(flown, given):
    flown(f"{RANDOM} --dice {given}")
    assert stressed(flown) == ["firebird-246"]


def test_a_name_is_no_die_and_is_replayed_as_it_was_picked(flown):
    flown("mission spend 1")
    spend = flown("history")["entries"][-1]["seq"]
    assert "dice" not in flown(f"{RANDOM} --dice 102")
    flown(f"amend {spend} mission spend 2")
    assert stressed(flown) == ["onyx-102"]


def test_names_and_dice_mix_in_the_order_of_the_rules(flown):
    assert flown("roll enemy 3/6/9 --pilot random --dice 102,4")["dice"] == [4]
    assert stressed(flown) == ["onyx-102"]


def test_a_name_that_is_no_choice_or_that_no_pick_takes_is_refused(flown):
    flown.refuses(f"{RANDOM} --dice 101", "Choose from")
    flown.refuses("roll --dice 245", "no face", status=2)
    flown.refuses("roll --dice 4,245", "no face", status=2)


def test_the_program_makes_no_pick_for_a_script_that_gives_dice_unless_told(flown):
    two = "mission event Flak --attack 5/9/12 --attacks 2 --dice 1"
    flown.refuses(two, "a die or a name")
    assert len(flown(f"{two},auto")["dice"]) >= 2


@pytest.mark.parametrize("answer", ["2", "246"])
def test_one_question_takes_a_die_or_a_name(flown, answer):
    questions, _ = at_a_terminal(flown, f"{RANDOM} --dice 10", ("Random Pilot", "nobody"), ("Random Pilot", answer))
    assert len(questions) == 2
    assert stressed(flown) == ["firebird-246"]
    again = last_command(flown)
    flown("undo", again)
    assert stressed(flown) == ["firebird-246"]


def test_the_zampolit_and_a_rescued_pilot_are_the_players_picks(owner):
    owner.draft()("setup zampolit random --dice 247", "setup done --force")
    assert owner.status["zampolit"] == "firebird-247"
    owner.fly(10, "102 245")("mission destroyed 102", "mission destroyed 245")
    owner("mission csar 102 missing", "mission csar 245 missing", "debrief --hits 0", "summary")
    owner("card event Flare --rescue")
    owner.fly(10, "101")
    assert "Onyx 102" in owner.said("mission event Flare --dice 102")


def test_an_enemys_victim_and_a_bandits_move_are_the_players_picks(owner):
    owner.begin().arrive("102 103", "board move an --force", "board add an Roland", "board add as F-5")
    to_step(owner, "fast")
    assert owner("board next --dice 103")["board"]["incoming"]["pilot"] == "onyx-103"
    owner("mission missed", "board next")
    to_step(owner, "move")
    assert owner("board next --dice aw")["board"]["enemies"]["b2"]["area"] == "approach-west"


def test_a_die_that_picks_nobody_is_asked_for_again_with_the_reason(flown):
    at_a_terminal(flown, f"{RANDOM} --dice 10", ("that picks none, so roll again", "2"))
    assert stressed(flown) == ["firebird-246"]
