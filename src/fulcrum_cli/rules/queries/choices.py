"""What the rules would allow now, for those who offer or make a choice."""

from collections.abc import Iterable

from fulcrum_cli.model.campaign import GCI, Campaign
from fulcrum_cli.rules.core import crew, zones


def gci_may_go(campaign: Campaign, pilots: Iterable[str]) -> bool:
    """With these Pilots, on the Mission in hand."""
    if not campaign.gci or not campaign.mission or crew.barred(campaign, GCI):
        return False
    has_aew = any(crew.role(campaign, who) == "aew" for who in pilots)
    return not has_aew and not zones.zone_of(campaign, campaign.mission.target).no_gci
