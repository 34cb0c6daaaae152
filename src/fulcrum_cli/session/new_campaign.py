"""A new campaign: on the practice set, whose figures are invented, or on a sheet that may have been played before."""

import re
from contextlib import suppress
from itertools import chain, count

from msgspec.structs import replace

from fulcrum_cli.model.actions.setup import NewCampaign
from fulcrum_cli.model.campaign import blank_campaign
from fulcrum_cli.model.cards.box import SHEETS
from fulcrum_cli.model.cards.sheet import Sheet
from fulcrum_cli.model.errors import Damaged, Usage
from fulcrum_cli.model.names import same
from fulcrum_cli.model.remedies import Omit
from fulcrum_cli.session import cards, commit
from fulcrum_cli.store import paths
from fulcrum_cli.store.box_file import HARD_SHEET
from fulcrum_cli.store.home import Home

LONGEST_STEM = 50  # so that its number is not cut from the file's name

PRACTICE_SHEETS = {False: "Practice Range", True: "Practice Frontier"}  # by whether it is an Interceptor campaign


def practice_sheet(*, interceptor: bool, hard: bool) -> str:
    if hard and interceptor:
        raise Usage("The hard practice campaign is not an Interceptor one.", Omit("interceptor"))
    return HARD_SHEET if hard else PRACTICE_SHEETS[interceptor]


def practice_campaign(name: str, seed: int, *, interceptor: bool, hard: bool = False) -> NewCampaign:
    sheet = practice_sheet(interceptor=interceptor, hard=hard)
    return NewCampaign(name, "short", seed, sheet, Sheet(interceptor=interceptor or None), practice=True)


def named_for_its_sheet(action: NewCampaign, home: Home | None) -> NewCampaign:
    sheet = action.sheet or ""
    if found := cards.find(home, replace(blank_campaign(), practice=action.practice), SHEETS, sheet):
        sheet = found[0]
    return replace(action, name=_free(sheet), sheet=sheet)


def named_as_the_next(action: NewCampaign, home: Home | None) -> NewCampaign:
    """Name a campaign after the last on its sheet: Hard Rain is followed by Hard Rain 2, and that by Hard Rain 3."""
    name, sheet = action.name, action.sheet
    with suppress(Damaged):
        earlier = commit.read(paths.default(name)).campaign
        name = earlier.name if same(name, [earlier.name]) else name
        if not sheet and not earlier.practice and not same(name, cards.merged(home, None).sheets):
            sheet = earlier.sheet
    sheet = sheet or name
    unnumbered = re.sub(r" [0-9]{1,2}$", "", name)
    return replace(action, name=_free(unnumbered if same(unnumbered, [sheet]) else name), sheet=sheet)


def _free(stem: str) -> str:
    names = chain([stem], (f"{stem[:LONGEST_STEM]} {number}" for number in count(2)))
    return next(name for name in names if not paths.exists(paths.default(name)))
