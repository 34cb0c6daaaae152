"""Improvements, track spaces and the effects that last. Every figure here is invented."""

import pytest

from fulcrum_cli.model.cards.target import TargetCard
from fulcrum_cli.model.clauses.effects import Effects
from fulcrum_cli.model.clauses.structure import clauses


def improve(game, flags, target=42):
    game.begin()
    game(f"day draw {target} {flags}")
    return game


def modifiers(result):
    roll = [fact for fact in result["facts"] if fact["kind"] == "roll"][-1]
    return roll["after"] - roll["before"]


def kinds_on(board, area):
    return sorted(enemy["kind"] for enemy in board["enemies"].values() if enemy["area"] == area)


@pytest.mark.parametrize(("hits", "status"), [(6, "D"), (7, "X")])
def test_extra_hits_are_added_to_a_target(game, hits, status):
    improve(game, "--while-in-play extra-hits=1").fly(10, "102")
    assert game(f"debrief --hits {hits}")["target_status"] == status


@pytest.mark.parametrize(("hits", "vp"), [(10, 3), (11, 4)])
def test_extra_hits_raise_overkill_too(game, hits, vp):
    improve(game, "--while-in-play extra-hits=1").fly(32, "102")
    assert game(f"debrief --hits {hits}")["vp"] == vp


def test_extra_hits_leave_a_target_with_no_hits_alone(game):
    improve(game, "--while-in-play extra-hits=1").fly(37, "102")
    assert game("debrief --objectives 3")["target_status"] == "X"


@pytest.mark.parametrize(("target", "hits", "status"), [(16, 4, "D"), (10, 6, "X")])
def test_only_keeps_an_effect_to_targets_with_the_trait(game, target, hits, status):
    improve(game, "--while-in-play extra-hits=1,only=hard").fly(target, "102")
    assert game(f"debrief --hits {hits}")["target_status"] == status


def test_an_improvement_ends_when_it_is_destroyed(game):
    improve(game, "--while-in-play extra-hits=1 --each-day so=-1")
    game("day select 42", "mission launch 102", "debrief --hits 4", "summary")
    assert game.status["so"] == 30
    assert game.fly(10, "102")("debrief --hits 6")["target_status"] == "X"


def test_weight_points_change_the_payload_and_not_csar(game):
    improve(game, "--while-in-play wp=-2").fly(44, "102 103")
    game.refuses("mission arm 102 4xR-27", "can carry 3 (5, -2 Improvement #42)")
    game("mission arm 102 3xR-27", "mission destroyed 103")
    assert game("roll csar --pilot 103 --dice 5")["total"] == 5


def test_the_aircraft_limit_follows_an_effect(game):
    improve(game, "--while-in-play max-aircraft=-2")("day draw 10", "day select 10")
    game.refuses("mission launch 101 102 103", "allows 2 Aircraft")
    game("mission launch 101 102")


@pytest.mark.parametrize(("enemy", "modifier"), [("Hawk", 2), ("F-4", -1), ("3/6/9 --event", 0)])
def test_site_and_bandit_rolls_touch_their_own_kind(game, enemy, modifier):
    improve(game, "--while-in-play site-rolls=2,bandit-rolls=-1").fly(10, "102")
    assert modifiers(game(f"roll enemy {enemy} --pilot 102 --dice 1")) == modifier


def test_a_roll_of_unknown_kind_asks_which_it_is(game):
    improve(game, "--while-in-play site-rolls=2").fly(10, "102")
    game.refuses("roll enemy 3/6/9 --pilot 102 --dice 1", "--kind")
    assert game("roll enemy 3/6/9 --pilot 102 --kind site --dice 1")["total"] == 3


def test_approach_sites_come_into_each_approach_area(game):
    improve(game, "--while-in-play approach-sites=1").fly(44, "102")
    game("board start --drawn Hawk,Hawk,Hawk,Hawk")
    assert len({enemy["area"] for enemy in game.board["enemies"].values()}) == 4


def test_each_day_comes_at_every_summary_even_of_down_time(game):
    improve(game, "--each-day so=-1/2/3,ops=1")("day rest", "summary")
    assert (game.status["so"], game.status["tracks"]["ops"]) == (29, 1)
    game.fly(10, "102")("debrief --hits 0", "summary")
    assert (game.status["so"], game.status["tracks"]["ops"]) == (28, 2)


def test_a_space_has_its_effects_while_the_counter_points_at_it(game):
    game.begin()("card track intel - while-in-play=extra-hits=2,each-day=so=-1,each-day=vp=1 -", "adjust --intel 1")
    assert any("+2 Target Hits" in line for line in game.status["standing"])
    assert game.fly(10, "102")("debrief --hits 7")["target_status"] == "D"
    game("summary", "adjust --intel 1", "day rest --no-targets-left --force", "summary")
    assert (game.status["so"], game.status["vp"]) == (29, 1)


def test_the_player_chooses_which_improvement_to_discard(game):
    improve(game, "")("day draw 12")
    game.refuses("adjust --discard-improvements 1", "--discard")
    game.refuses("adjust --discard 10", "no Improvement in play")
    game("adjust --discard-improvements 1 --discard 12")
    assert (game.status["improvements"], game.status["destroyed"], game.status["vp"]) == ([42], [], 0)


def test_a_bonus_discards_the_improvement_that_the_debrief_names(game):
    improve(game, "")("day draw 12", "day draw 10 --bonus discard-improvements=1", "day select 10")
    game("mission launch 102", "debrief --destroyed --discard 42", "summary")
    assert game.status["improvements"] == [12]
    game("day draw 42")


def test_a_mixed_group_of_objectives_is_counted_and_placed(game):
    game.begin()("day draw 60 --objective 2xHawk,1xF-4 --vp 2 --sites 0/0 --bandits 0/0 --trait none --hits 0")
    game("day select 60", "mission launch 102", "board start", "board move nne high", "board next")
    assert kinds_on(game.board, "center") == ["bandit", "site", "site"]
    game("board stop", "roll attack R-73 --pilot 102 --at F-4 --dice 10")
    assert game.status["mission"]["objectives"] == 1
    assert (
        game("debrief --objectives 3 --target-tracks intel=0 --zone-stress 0 --indicator-stress 0")["target_status"]
        == "X"
    )


@pytest.mark.parametrize(
    ("text", "effects"),
    [
        ("+1 Center Bandit", Effects(bandits=1)),
        ("+1 Cen. Site.", Effects(sites=1)),
        ("+1 Center Site and Bandit", Effects(sites=1, bandits=1)),
        ("+2 Center Sites, +1 Approach Bandit", Effects(sites=2, approach_bandits=1)),
        ("All Targets get +1 Approach Site", Effects(approach_sites=1, lasts="play")),
        ("Naval Targets get +1 Center Site", Effects(sites=1, only="naval")),
        ("Coastal Targets get +1 Center Site", None),
        ("+1 Center Site; lose 1 SO each Day", Effects(sites=1, also=(Effects(so=-1, when="each-day"),))),
        ("+1 Center Site if Ops is at Red", None),
        ("", None),
    ],
)
def test_text_is_understood_whole_or_not_at_all(text, effects):
    assert TargetCard(improvement=text).as_an_improvement == clauses(effects)


def test_what_is_only_text_is_shown_wherever_it_may_matter(game):
    game.begin()('card sheet --rules "No flying on Sundays"', 'day draw 42 --improvement "+1 Center Site if it rains"')
    game("day draw 44")
    for line in ("status", "day select 44", "board start", "mission launch 102", "debrief --hits 1 --force", "summary"):
        said = game.said(line)
        assert line == "mission launch 102" or ("if it rains" in said and "Sundays" in said), line
        if line == "board start":
            assert game.board["enemies"] == {}
