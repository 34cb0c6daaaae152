"""The policy plays any box to the end, from any state, and the rules refuse none of its advice.

FULCRUM_TEST_SEEDS=200 has each test play that many campaigns, in place of its usual few.
"""

import os
import random
from statistics import fmean

import pytest
from rehearsing import begun, invented_box, played, practice_box
from support import sweep

from fulcrum_cli.model.actions import board, day, mission
from fulcrum_cli.model.clauses.effects import Effects
from fulcrum_cli.model.display import ALL_AREAS
from fulcrum_cli.model.errors import FulcrumError
from fulcrum_cli.rules.dispatch import apply

SEEDS = range(int(os.environ.get("FULCRUM_TEST_SEEDS", sweep(6, quick=2))))


def meddler(seed):
    """A player who now and then does something else that the rules allow."""
    rng = random.Random(seed)

    def meddle(campaign, env):
        if campaign.phase == "setup" or rng.random() < 0.6:
            return None
        who, weapon = rng.choice(campaign.present or ["co"]), rng.choice(list(campaign.cards.weapons))
        moves = [
            *[board.Move((who,), rng.choice(ALL_AREAS), rng.choice(["low", "high", None]))] * 6,
            *[mission.Arm(who, ((rng.randint(1, 2), weapon),))] * 3,
            *[board.Attack(((1, weapon, None),), pilot=who, at=str(rng.randint(1, 6)), sa=True)] * 3,
            board.Advance(),
            board.Decoy(),
            board.TakeFire(),
            board.DealTarget(),
            mission.Launch((who,)),
            mission.ChooseTactic(rng.choice(["stern", "pincer", "high-aspect"])),
            mission.BuyAsset(rng.choice(list(campaign.cards.assets))),
            rng.choice([mission.MarkDamaged(who), mission.Abort((who,)), day.Adjust(Effects(stress=2, so=-2))]),
        ]
        action = rng.choice(moves)
        if campaign.mission and not campaign.board and not isinstance(action, mission.Launch | mission.Arm):
            return None  # it would begin the fight on the table
        try:
            return apply(campaign, action, env)[0]
        except FulcrumError:
            return None

    return meddle


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("interceptor", [False, True])
def test_an_invented_box_is_played_to_the_end(seed, interceptor):
    start = begun(invented_box(seed, interceptor=interceptor), "Proving Ground")
    assert played(start, seed).outcome
    assert played(start, seed, meddler(seed)).outcome


@pytest.mark.sweep
def test_the_hard_practice_campaign_is_played_well():
    start = begun(practice_box("Practice Hard Winter"), "Practice Hard Winter")
    ends = [played(start, seed) for seed in range(8)]
    assert all(each.outcome.cause == "completed" for each in ends)
    assert fmean(each.vp for each in ends) > 28


def test_no_pilot_skill_is_advised_for_a_support_crew(bare):
    bare("setup new Testland --practice --length short --seed 4", "setup random")
    assert bare.status["co"] == "delta-41"
    assert bare("forecast campaign --runs 1 --jobs 1")["runs"] == 1
