"""Campaigns with the built-in practice set, whose figures are invented."""

from fulcrum_cli.model.actions.setup import NewCampaign
from fulcrum_cli.model.sheet import Sheet

SHEETS = {False: "Practice Range", True: "Practice Frontier"}  # by whether it is an Interceptor campaign


def practice_campaign(name: str, seed: int, *, interceptor: bool) -> NewCampaign:
    return NewCampaign(name, "short", seed, SHEETS[interceptor], Sheet(interceptor=interceptor or None), practice=True)
