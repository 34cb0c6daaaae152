"""The phase of a loss, a roll or an Event, and attacks that are settled on the table."""

import pytest
from attended import at_a_terminal
from support import to_step

ATTACK = "--attack 5/10/12 --pilot 245"


@pytest.fixture
def flown(owner):
    """Against a Hard Target in a zone with a Weight Point penalty of 1."""
    return owner.begin().fly(16, "102 245 246")


def csar_bonus(game, who=245):
    return game(f"roll csar --pilot {who} --dice 5")["total"] - 5 + 1


def waiting(game):
    return game.status["next"] == "roll enemy"


@pytest.mark.parametrize(("phase", "bonus"), [("target-bound", 2), ("over-target", 2), ("home-bound", 1)])
@pytest.mark.parametrize(
    "loss", ["mission destroyed 245", "roll enemy 5/10/12 --pilot 245 --no-decoy --mod 2 --dice 10"]
)
def test_a_loss_to_an_events_attack_is_in_that_events_phase(flown, phase, bonus, loss):
    flown(f"mission event Flak --phase {phase} {ATTACK}", loss)
    assert csar_bonus(flown) == bonus


def test_a_second_damage_by_an_event_is_in_its_phase(flown):
    flown("mission damaged 245", f"mission event Flak --phase home-bound {ATTACK}", "mission damaged 245")
    assert csar_bonus(flown) == 1


def test_the_table_may_have_chosen_another_victim(flown):
    flown(f"mission event Flak --phase target-bound {ATTACK}", "mission destroyed 246")
    assert not waiting(flown)
    assert csar_bonus(flown, 246) == 2


def test_a_loss_after_the_events_attack_is_settled_is_over_target(flown):
    flown(f"mission event Flak --phase target-bound {ATTACK}", "mission missed", "mission destroyed 245")
    assert csar_bonus(flown) == 0


def test_a_loss_after_the_home_bound_event_is_home_bound_unless_the_player_says_otherwise(flown):
    flown("mission event Calm --phase home-bound --no-effect", "mission destroyed 245")
    flown("mission destroyed 246 --phase over-target")
    assert (csar_bonus(flown), csar_bonus(flown, 246)) == (1, 0)


def test_the_phase_is_asked_for_if_the_fight_went_on_past_a_waiting_attack(flown):
    flown(f"mission event Flak --phase target-bound {ATTACK}", "mission hits 2")
    flown.refuses("mission destroyed 245", "--phase")
    at_a_terminal(flown, "mission destroyed 245", ("phase", "target-bound"))
    assert csar_bonus(flown) == 2


def test_an_events_unknown_phase_is_asked_for_only_when_it_shoots_a_pilot_down(flown):
    flown(f"mission event Flak {ATTACK} --attacks 2 --pilot 245", "mission damaged 245")
    flown.refuses("mission destroyed 245", "--phase")


def test_on_the_board_a_loss_is_in_the_phase_of_the_step(owner):
    owner.begin().arrive("102 245 246", "mission destroyed 102")
    to_step(owner, "move")
    owner("mission destroyed 245", "board leave", "mission destroyed 246")
    assert [csar_bonus(owner, who) - 1 for who in (102, 245, 246)] == [2, 0, 1]


def test_a_title_is_not_applied_again_in_a_phase_whose_section_is_not_known(flown):
    flown("mission event Find --phase target-bound --so 2")
    flown.refuses("mission event Find", "--phase")


@pytest.mark.parametrize(("known", "before"), [("target-bound", "mission hits 1"), ("home-bound", "status")])
def test_a_title_that_is_not_known_for_the_next_phase_needs_its_phase(flown, known, before):
    flown(f"card event Find --phase {known} --so 2", before)
    flown.refuses("mission event Find", "--phase")


def test_a_known_title_needs_no_phase_once_only_one_is_left(flown):
    flown("card event Find --phase target-bound --so 2", "card event Luck --phase home-bound --so 3")
    flown.refuses("mission event Find", "--phase")
    flown("mission event Find --phase target-bound", "mission hits 1", "mission event Luck")
    assert flown.status["so"] == 35


def test_a_roll_for_nobody_takes_the_missions_traits_zone_and_modifiers(flown):
    assert flown("roll attack 3/6/8/10 --dice 10")["hits"] == 3
    assert flown("roll attack 3/6/8/10 --dice 10 --no-campaign")["hits"] == 4
    assert flown("roll csar --dice 6")["total"] == 5
    flown("mission event Sun --atg -1 --enemy -2")
    assert flown("roll attack 3/6/8/10 --dice 10")["hits"] == 2
    assert flown("roll enemy 3/6/9 --dice 7")["total"] == 5


@pytest.mark.parametrize("card", [ATTACK, "--attacks 1 --pilot 245"])
@pytest.mark.parametrize(
    "outcome",
    ["mission missed", "mission expend 246", "mission stress 245=1", "mission damaged 245", "mission destroyed 245"],
)
def test_what_happened_on_the_table_settles_an_events_attack_with_no_die(flown, card, outcome):
    flown(f"mission event Flak --phase target-bound {card}")
    assert waiting(flown)
    assert "dice" not in flown(outcome)
    assert not waiting(flown)


def test_each_result_settles_one_attack(flown):
    flown(f"mission event Flak --phase target-bound {ATTACK} --attacks 2 --pilot 245", "mission stress 245=1")
    flown("mission stress 102=1", "mission stress 245=-1")
    assert waiting(flown)
    flown("mission missed 245")
    flown.refuses("mission missed", "No attack is waiting")


def test_a_pilot_whose_counters_are_on_record_must_name_the_one_he_expends(flown):
    flown("mission arm 246 FAB-250", f"mission event Flak --phase target-bound {ATTACK} --cancel ground")
    flown.refuses("mission expend 246", "on record")


@pytest.mark.parametrize("outcome", ["missed", "expend 102", "stress 102=1", "damaged 102", "destroyed 102"])
def test_what_happened_on_the_table_settles_an_attack_on_the_board(owner, outcome):
    owner.begin().arrive("102 245", "board move 102 c --force", "board add c F-5")
    assert to_step(owner, "enemy")["incoming"]["pilot"] == "onyx-102"
    assert "dice" not in owner(f"mission {outcome}")
    assert owner("board next")["board"]["step"] != "enemy"
