"""An option that is given more than once."""

import pytest


def test_modifiers_add_up(bare):
    assert bare("roll --mod 2 --mod -1 --mod=3 --dice 5")["total"] == 9
    assert bare("roll csar --expend 1 --expend 2 --dice 5")["total"] == 8


@pytest.mark.parametrize(("length", "change"), [("short", -3), ("long", -5)])
def test_amounts_add_up_by_length(game, length, change):
    game(f"setup new Testland --length {length} --days 3 --so 20", "adjust --so -1/2/3 --so -2")
    assert game.status["so"] == 20 + change


def test_pairs_of_effects_add_up(game):
    game.begin()("day draw 10 --bonus so=1,so=2", "day select 10", "mission launch 102", "debrief --destroyed")
    assert game.status["so"] == 33


def test_any_other_repeat_gets_a_notice(game):
    game.begin().fly(10, "102")
    assert "only the last counts: --hits 3" in game.run("debrief --hits 2 --hits 3 --dry-run").err
    assert game("roll attack R-60 --range 1 --range=0 --dice 7")["notices"] == [
        "--range is given 2 times, and only the last counts: --range=0"
    ]
    assert "notices" not in game("adjust --stress 1 --pilot 101 --pilot 102")


def test_an_option_added_by_amend_replaces_the_entrys_own(game):
    seq = game.begin()("adjust --so -1 --so=-2 --stress 1 --pilot 102")["seq"]
    assert "notices" not in game(f"amend {seq} --so -5 --pilot 103")
    assert (game.status["so"], game.pilot(102)["stress"], game.pilot(103)["stress"]) == (25, 0, 1)
