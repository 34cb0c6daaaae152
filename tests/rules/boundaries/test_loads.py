"""What an Aircraft may carry and expend, on both sides of each limit."""

import pytest


def carried(game, who):
    return game.status["mission"]["aircraft"][who]["weapons"]


@pytest.mark.parametrize(("target", "payload"), [(2, 5), (16, 4), (31, 3)], ids=["near", "middle", "far"])
def test_a_load_may_exactly_fill_the_payload_less_the_zones_penalty(game, target, payload):
    game.begin().fly(target, "102")
    assert not game.attempt(f"mission arm 102 {payload + 1}xR-27")
    game(f"mission arm 102 {payload}xR-27")
    assert not game.attempt("mission arm 102 R-73")
    assert carried(game, "onyx-102") == {"R-27": payload}


def test_the_last_counter_in_the_supply_may_be_loaded(game):
    game.begin().fly(2, "102 245")("mission arm 102 3xR-60", "mission arm 245 2xR-60")
    assert not game.attempt("mission arm 245 R-60")
    assert carried(game, "firebird-245") == {"R-60": 2}


def test_a_damaged_aircraft_loses_its_weapons_and_takes_no_more(game):
    game.begin().fly(2, "102")("mission arm 102 R-60", "mission damaged 102")
    assert not game.attempt("mission arm 102 R-60")
    assert carried(game, "onyx-102") == {}


def test_a_salvo_takes_no_more_counters_than_are_carried(game):
    game.begin().fly(10, "245")("mission arm 245 2xFAB-250")
    assert not game.attempt("roll attack 3xFAB-250 --pilot 245 --dice 7,7,7")
    assert game("roll attack 2xFAB-250 --pilot 245 --dice 7,7")["hits"] == 2


@pytest.mark.parametrize(("ops", "authorized"), [(1, False), (2, True), (3, True)])
def test_nuclear_weapons_are_authorized_on_their_ops_space_and_beyond(game, ops, authorized):
    game.begin()(f"adjust --ops {ops}")
    assert game.fly(2, "245").attempt("mission arm 245 RN-40") is authorized


@pytest.mark.parametrize(("weapon", "owed"), [("R-60", "debrief"), ("FAB-250", "roll enemy")])
def test_only_the_kind_of_weapon_that_an_event_names_cancels_its_attack(game, weapon, owed):
    with (game.home / "box.toml").open("a", encoding="utf-8") as box:
        box.write('[events]\nAmbush = { attack = [2, 9, 10], cancel = "air" }\n')
    game.begin().fly(10, "102")("mission arm 102 R-60 FAB-250", "deck event")
    assert game(f"mission expend 102 {weapon}")["next"] == owed
