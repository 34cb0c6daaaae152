"""Help from others on the Mission: GCI and AEW bonuses (chapter 2)."""

from fulcrum_cli.model.campaign import GCI, Campaign
from fulcrum_cli.model.facts import Term, terms
from fulcrum_cli.rules.core import crew
from fulcrum_cli.rules.core.transaction import Transaction

ABILITIES = ("ignore_event", "gives_ata", "gives_atg", "gives_ecm")


def helpers(campaign: Campaign) -> list[str]:
    """Everyone whose special abilities work now. An Unfit crew loses them."""
    mission = campaign.mission
    if not mission:
        return []
    present = [*mission.airborne, GCI] if mission.gci else mission.airborne
    return [who for who in present if crew.status(campaign, who) != "unfit"]


def radar_crews(campaign: Campaign) -> list[str]:
    return [who for who in helpers(campaign) if who == GCI or crew.role(campaign, who) == "aew"]


def bonus(campaign: Campaign, key: str, who: str) -> tuple[Term, ...]:
    """What the GCI Crew or an AEW Aircraft gives to `who`: `ata`, `atg` or `ecm`."""
    given = []
    for helper in helpers(campaign):
        if helper != who:
            amount = getattr(crew.side(campaign, helper), f"gives_{key}")
            given.append((amount, "GCI" if helper == GCI else "AEW"))
    return terms(*given)


def ask_about(tx: Transaction, key: str, who: str) -> None:
    """Wonder what the crews that do not fight give to `who`."""
    for helper in helpers(tx.campaign):
        if helper != who and (helper == GCI or crew.role(tx.campaign, helper) != "combat"):
            crew.ask_about(tx, helper, f"gives_{key}", offer=ABILITIES)
