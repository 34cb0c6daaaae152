"""Decks written in a box."""

import pytest


@pytest.fixture
def ambush(game):
    with (game.home / "box.toml").open("a", encoding="utf-8") as box:
        box.write('[events]\nAmbush = { attack = [2, 9, 10], attacks = 2, cancel = "air", effects = { xp = 1 } }\n')
    return game.begin().fly(10, "102 --gci")


def test_one_event_attack_is_cancelled_with_a_missile_and_the_other_rolled(ambush):
    ambush("mission arm 102 R-60", "deck event")
    ambush.refuses("deck event", "attack is not resolved")
    assert ambush("mission expend 102 R-60")["next"] == "roll enemy"
    assert ambush("roll enemy 2/9/10 --pilot 102 --phase target-bound --dice 2")["next"] == "debrief"
    assert ambush.pilot(102)["stress"] == 1


def test_a_decoy_alone_settles_an_event_attack(ambush):
    ambush('mission arm 102 "ECM Pod"', "deck event", "roll decoy --pilot 102 --dice 9")
    assert ambush("roll decoy --pilot 102 --dice 9")["next"] == "debrief"


def test_an_ignored_event_gives_no_xp(ambush):
    assert ambush("deck event --ignore yes --dice 8")["next"] == "debrief"
    assert ambush("debrief --hits 0", "summary") and ambush.pilot(102)["xp"] == 1


def test_no_card_comes_twice_until_its_deck_is_out(bare):
    bare("setup new X --length medium --practice --days 9", "setup pilot 21 skilled", "setup done --day 1")
    cards = [bare("deck zampolit")["facts"][0]["text"] for _ in range(8) if bare("day rest", "summary")]
    assert len(set(cards)) == 8


def test_a_box_with_no_deck_says_what_to_do(game):
    game.begin().refuses("deck zampolit", "fulcrum day zampolit")
