"""`board threats`, against every way that the real rules can fall."""

from collections import Counter
from fractions import Fraction
from itertools import product
from unittest import mock

import pytest
from support import to_step

from fulcrum_cli.model.actions.board import Advance, Move, TakeFire
from fulcrum_cli.rules import dispatch
from fulcrum_cli.rules.core import dice
from fulcrum_cli.session.live import LiveEnvironment, RunOptions
from fulcrum_cli.session.session import Session

WHO = "onyx-101"
OPS = "yellow,escort,identify=3,escort=6,range=1 red,identify=3,range=1 red defeat"
CUP = "card cup 2xnone/F-4 none/F-5 none/F-15 2xnone/none"


class Fork(Exception):
    """A draw or a roll that the path so far does not settle. It holds each outcome's weight."""


def outcomes(campaign, action, home, path=()):
    """Every campaign that the action can lead to, with its chance."""
    left = list(path)

    def deal(_tx, things, _purpose, _name=None):
        if not left:
            raise Fork(Counter(things))
        return left.pop(0)

    def make(tx, check):
        faces = [*product(range(1, 11), repeat=check.dice)]
        result = deal(tx, [check.result(each) for each in faces], "")
        return next(check.total(each) for each in faces if check.result(each) == result), result

    try:
        with mock.patch.multiple(dice, deal=deal, choose=deal, make=make):
            after, _ = dispatch.apply(campaign, action, LiveEnvironment(RunOptions(), home, iter(()), campaign))
    except Fork as fork:
        weights = fork.args[0]
        for outcome, weight in weights.items():
            for after, chance in outcomes(campaign, action, home, (*path, outcome)):
                yield after, chance * Fraction(weight, weights.total())
    else:
        yield after, Fraction(1)


def hurt(campaign, home, turn, before):
    """The chance that he is worse off once the enemy has fired in that Turn."""
    board = campaign.board
    if campaign.mission.flight[WHO].state != before:
        return Fraction(1)
    if board.step == "home-bound" or (board.turn == turn and board.step in ("slow", "move")):
        return Fraction(0)
    action = TakeFire() if board.incoming else Advance()
    return sum(chance * hurt(after, home, turn, before) for after, chance in outcomes(campaign, action, home))


def agrees(game, *areas):
    """Returns the risks at High Altitude."""
    places = [each for each in game("board threats 101")["places"] if each["area"] in areas and each["legal"]]
    assert {each["area"] for each in places} == set(areas)
    with mock.patch.dict("os.environ", game.env, clear=True):
        session = Session.at_home()
        campaign = session.campaign()
        for place in places:
            ((moved, _),) = outcomes(campaign, Move((WHO,), place["area"], place["altitude"]), session.home)
            truth = hurt(moved, session.home, campaign.board.turn + 1, campaign.mission.flight[WHO].state)
            assert (Fraction(place["risk"]), place["unknown"]) == (truth, False), place
    return {each["area"]: Fraction(each["risk"]) for each in places if each["altitude"] == "high"}


def intercept(game, ops, *cards, area="pn", tactic="beam"):
    """Two Bogeys and an Objective in the Center."""
    game.begin(new="--interceptor")(f"card track ops {OPS}", f"adjust --ops {ops} --so 1", *cards)
    game("card target 55 --objectives 1 --objective E-3 --bandits 0/2")
    game.arrive("101", f"board move {area} --force", target=55)(f"mission tactic {tactic}")


def test_bogeys_that_an_area_wakes_count_by_the_cup_and_the_unseen_objectives(game):
    intercept(game, 1, CUP)
    game("board shift b1 ae")
    to_step(game, "move")
    risks = agrees(game, "approach-north", "pre-north", "pre-northeast")
    assert risks["pre-north"] == 0 < risks["pre-northeast"] < risks["approach-north"]


def test_only_the_first_bandit_interferes(game):
    intercept(game, 0, CUP, area="pn")
    to_step(game, "move")
    game("board shift b1 an", "board shift b2 an", "board add an F-5", "board add pne F-4 F-15")
    assert all(agrees(game, "approach-north", "pre-northeast").values())


def test_with_no_cup_the_risk_from_bogeys_is_unknown(game):
    intercept(game, 1)
    to_step(game, "move")
    assert "North Approach unknown 3 Bogeys unknown 3 Bogeys" in game.said("board threats 101")


def test_after_the_high_aspect_move_no_bandit_closes_and_nobody_stays(game):
    intercept(game, 1, CUP, tactic="high-aspect")
    game("board add c F-4", "board next")
    risks = agrees(game, "approach-north", "pre-northeast")
    assert risks["pre-northeast"] == 0 < risks["approach-north"]
    legal = [each for each in game("board threats 101")["places"] if each["legal"]]
    assert {each["altitude"] for each in legal} == {"high"}
    assert "pre-north" not in {each["area"] for each in legal}


def test_a_pincer_opens_the_opposite_area(game):
    intercept(game, 1, CUP, area="nne", tactic="pincer")
    assert "Area High NNE Stand-Off - SSW Stand-Off -" in game.said("board threats 101")


def test_a_falling_nuclear_weapon_counts_with_its_emp_and_what_it_clears(game):
    game.begin().arrive("101", "mission arm 101 RN-40 --force", "board move c --force")
    to_step(game, "fast")
    game("board attack 101 RN-40")
    to_step(game, "move")
    game("board add c F-5 Hawk", "board add as F-5", "board add ae F-4")
    risks = agrees(game, "center", "approach-north")
    assert risks["center"] > Fraction(3, 10)
    assert "goes off 30% of the time" in game.said("board threats 101")


def test_under_an_emp_a_bandit_closes_though_he_is_within_its_printed_range(game):
    game.begin().arrive("101", "mission arm 101 RN-40 --force", "board move c --force")
    to_step(game, "fast")
    game("board attack 101 RN-40")
    to_step(game, "move")
    game("board move an", "board next --dice 10")
    to_step(game, "move", turn=2)
    game("board add ae F-4")
    assert agrees(game, "pre-northwest", "approach-west", "approach-north")["approach-north"] > 0


def test_bandits_that_arrive_each_turn_count(game):
    game.begin()("card cup none/F-5 4xnone/none none/F-4", "card target 44 --trait '2 bandits'")
    game.arrive("101", "board move pn --force")
    for key in to_step(game, "move")["enemies"]:
        game(f"board remove {key}")
    assert agrees(game, "approach-north")["approach-north"] > 0


def test_more_damage_destroys_a_damaged_aircraft_and_he_has_no_decoy(game):
    game.begin().arrive("101", "board move an --force")
    to_step(game, "move")
    game("mission damaged 101", "board add c F-4")
    assert agrees(game, "center") == {"center": Fraction(1, 2)}
    assert "is Damaged: the chance that he is shot down" in game.said("board threats 101")


@pytest.mark.parametrize("step", ["fast", "move"])
def test_no_enemy_fires_after_the_last_turn(game, step):
    game.begin().arrive("101", "mission arm 101 R-60", "board move an --force", "board add c F-4")
    to_step(game, step, turn=5)
    found = game("board threats 101")
    assert {each["risk"] for each in found["places"]} == {"0/1"}
    assert bool(found["now"] and found["now"]["threats"]) == (step == "fast")


@pytest.mark.parametrize(("bandit", "unknown"), [("F-15", True), ("F-4", False)])
def test_before_the_bandits_are_drawn_an_area_that_one_could_reach_is_unknown(game, bandit, unknown):
    game.begin()(f"card cup none/{bandit}")
    game.fly(44, "101")("board start")
    assert {each["unknown"] for each in game("board threats 101")["places"]} == {unknown}
