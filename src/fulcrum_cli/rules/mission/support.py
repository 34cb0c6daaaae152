"""Help from others on the Mission: GCI and AEW bonuses (chapter 2)."""

from fulcrum_cli.model.campaign import GCI, Campaign
from fulcrum_cli.model.facts import Term, terms
from fulcrum_cli.rules.core import crew
from fulcrum_cli.rules.core.memo import off_the_board
from fulcrum_cli.rules.core.transaction import Transaction


def able_to_help(campaign: Campaign, who: str) -> bool:
    """Whether his special abilities work now. An Unfit crew loses them."""
    mission = campaign.mission
    if not mission:
        return False
    present = mission.gci if who == GCI else who in mission.flight and mission.flight[who].airborne
    return present and crew.status(campaign, who) != "unfit"


def _crews(campaign: Campaign) -> list[str]:
    mission = campaign.mission
    if not mission:
        return []
    return [*mission.airborne, GCI] if mission.gci else mission.airborne


def helpers(campaign: Campaign) -> list[str]:
    return [who for who in _crews(campaign) if able_to_help(campaign, who)]


def radar_crews(campaign: Campaign) -> list[str]:
    radar = [who for who in _crews(campaign) if who == GCI or crew.role(campaign, who) == "aew"]
    return [who for who in radar if able_to_help(campaign, who)]


@off_the_board
def bonus(campaign: Campaign, key: str, who: str) -> tuple[Term, ...]:
    """What the GCI Crew or an AEW Aircraft gives to `who`: `ata`, `atg` or `ecm`."""
    given = []
    for helper in _crews(campaign):
        amount = getattr(crew.side(campaign, helper), f"gives_{key}")
        if amount and helper != who and able_to_help(campaign, helper):
            given.append((amount, "GCI" if helper == GCI else "AEW"))
    return terms(*given)


@off_the_board
def unread(campaign: Campaign, key: str, who: str) -> tuple[str, ...]:
    """Return the crews that do not fight, of which it is not known what they give to `who`."""
    others = (each for each in helpers(campaign) if each == GCI or crew.role(campaign, each) != "combat")
    return tuple(each for each in others if each != who and crew.lacks(campaign, each, f"gives_{key}"))


def ask_about(tx: Transaction, key: str, who: str) -> None:
    for helper in unread(tx.campaign, key, who):
        crew.ask_about(tx, helper, f"gives_{key}")
