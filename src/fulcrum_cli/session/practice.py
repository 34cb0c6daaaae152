"""Campaigns with the built-in practice set, whose figures are invented."""

from fulcrum_cli.model.actions.setup import NewCampaign
from fulcrum_cli.model.cards.sheet import Sheet
from fulcrum_cli.model.errors import Usage
from fulcrum_cli.model.remedies import Omit
from fulcrum_cli.store.box_file import HARD_SHEET

SHEETS = {False: "Practice Range", True: "Practice Frontier"}  # by whether it is an Interceptor campaign


def practice_sheet(*, interceptor: bool, hard: bool) -> str:
    if hard and interceptor:
        raise Usage("The hard practice campaign is not an Interceptor one.", Omit("interceptor"))
    return HARD_SHEET if hard else SHEETS[interceptor]


def practice_campaign(name: str, seed: int, *, interceptor: bool, hard: bool = False) -> NewCampaign:
    sheet = practice_sheet(interceptor=interceptor, hard=hard)
    return NewCampaign(name, "short", seed, sheet, Sheet(interceptor=interceptor or None), practice=True)
