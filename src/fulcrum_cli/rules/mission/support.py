"""Help from others on the Mission: GCI and AEW bonuses (chapter 2)."""

from fulcrum_cli.model.campaign import GCI, Campaign
from fulcrum_cli.model.facts import Term, terms
from fulcrum_cli.rules.core import crew


def helpers(campaign: Campaign) -> list[str]:
    """Everyone whose special abilities work now. An Unfit crew loses them."""
    mission = campaign.mission
    present = [*mission.airborne, *[GCI] * mission.gci] if mission else []
    return [who for who in present if crew.status(campaign, who) != "unfit"]


def radar_crews(campaign: Campaign) -> list[str]:
    return [who for who in helpers(campaign) if who == GCI or crew.role(campaign, who) == "aew"]


def bonus(campaign: Campaign, key: str, who: str) -> tuple[Term, ...]:
    """What the GCI Crew or an AEW Aircraft gives to `who`: `ata`, `atg` or `ecm`."""
    others = (each for each in helpers(campaign) if each != who)
    return terms(
        *((getattr(crew.side(campaign, each), f"gives_{key}"), "GCI" if each == GCI else "AEW") for each in others)
    )
