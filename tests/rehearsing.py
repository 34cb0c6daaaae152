"""Whole campaigns in memory, played by the policy."""

import json
from functools import reduce
from pathlib import Path

import msgspec
from cards.boxes import hidden_box

from fulcrum_cli.advice import policy
from fulcrum_cli.advice.rehearsal import Rehearsal, informed
from fulcrum_cli.model.actions.setup import NewCampaign
from fulcrum_cli.model.campaign import blank_campaign
from fulcrum_cli.model.cards.box import overlay
from fulcrum_cli.rules.dispatch import apply
from fulcrum_cli.store import box_file

CUP = [
    {"site": "Gun Pit", "bandit": "Gnat", "count": 12},
    {"site": "Tall Spire", "bandit": "Wasp", "count": 9},
    {"bandit": "Ox Bomber"},
    {"count": 15},
]


def invented_box(seed, *, interceptor=False):
    document = hidden_box(seed, days=4, interceptor=interceptor)
    document["sheets"]["Proving Ground"] |= {"cup": CUP, "angles": [["pre-north"], ["pre-east", "approach-east"]]}
    return box_file.from_document(document | {"complete": True}, Path("box.toml"))


def practice_box(sheet):
    """The practice cards as an owner's box, of which he has said that it is complete."""
    document = msgspec.to_builtins(reduce(overlay, box_file.practice_layers(sheet)))
    return box_file.from_document(json.loads(json.dumps(document)) | {"complete": True}, Path("box.toml"))


def begun(box, sheet):
    return apply(informed(blank_campaign(), box), NewCampaign(sheet, "short", 0), Rehearsal(box))[0]


def played(campaign, seed, meddle=None):
    """To its end. `meddle` may make another move in place of the advice."""
    env = Rehearsal(campaign.cards, str(seed))
    for _ in range(2000):
        if campaign.phase == "ended":
            return campaign
        if meddle and (other := meddle(campaign, env)):
            campaign = other
            continue
        advice = policy.advise(campaign)
        assert advice.actions, advice.why
        assert advice.why
        for action in advice.actions:
            campaign, _ = apply(campaign, action, env)
    raise AssertionError("the campaign does not end")
