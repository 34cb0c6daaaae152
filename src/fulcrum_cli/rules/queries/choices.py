"""What the rules would allow now, for those who offer or make a choice."""

from collections.abc import Iterable

from fulcrum_cli.model.campaign import GCI, Campaign, Mission
from fulcrum_cli.rules.core import crew, zones
from fulcrum_cli.rules.mission import preflight


def gci_may_go(campaign: Campaign, pilots: Iterable[str]) -> bool:
    """With these Pilots, on the Mission in hand."""
    if not campaign.gci or not campaign.mission or crew.barred(campaign, GCI):
        return False
    has_aew = any(crew.role(campaign, who) == "aew" for who in pilots)
    return not has_aew and not zones.zone_of(campaign, campaign.mission.target).no_gci


def over_the_limit(campaign: Campaign, mission: Mission) -> str:
    """What the Target's Aircraft limit has against a planned flight; empty if nothing."""
    limit, name = (
        preflight.limit_on(campaign, mission.target, list(mission.flight)),
        campaign.target_name(mission.target),
    )
    if limit and limit.costs_vp:
        unpaid = "" if campaign.vp >= 1 else ", and you have none"
        return (
            f"{name} allows {limit.allowed} Aircraft, and this plan flies {limit.flying}. "
            f"The extra one costs 1 VP{unpaid}."
        )
    if limit and limit.broken:
        return (
            f"{name} {limit.rule}, and this plan flies {limit.flying}. "
            "Name fewer Pilots. Support and AEW Aircraft do not count."
        )
    return ""
