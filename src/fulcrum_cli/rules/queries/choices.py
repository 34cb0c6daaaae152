"""What the rules would allow now, for those who offer or make a choice."""

from collections.abc import Iterable

from msgspec.structs import replace

from fulcrum_cli.model.campaign import GCI, Campaign, Mission
from fulcrum_cli.model.cards import collection
from fulcrum_cli.model.cards.box import AIRCRAFT, Box
from fulcrum_cli.model.cards.schema import CrewCard, PilotCard
from fulcrum_cli.model.names import fold
from fulcrum_cli.rules.campaign import allowances
from fulcrum_cli.rules.core import crew, zones
from fulcrum_cli.rules.mission import preflight


def gci_may_go(campaign: Campaign, pilots: Iterable[str]) -> bool:
    """With these Pilots, on the Mission in hand."""
    if not campaign.gci or not campaign.mission or crew.barred(campaign, GCI):
        return False
    has_aew = any(crew.role(campaign, who) == "aew" for who in pilots)
    return not has_aew and not zones.zone_of(campaign, campaign.mission.target).no_gci


def may_join(campaign: Campaign, known: Box) -> list[str]:
    """The player's Pilots who are not on the roster, and whose nation and Aircraft the sheet and its year allow."""
    campaign = replace(campaign, cards=known)
    return [
        name
        for name, card in _unused(campaign, known).items()
        if allowances.admits(campaign, card, AIRCRAFT.get(known, card.aircraft or "").years)
    ]


def may_replace(campaign: Campaign, known: Box, lost: str) -> list[str]:
    """The player's Pilots who are not on the roster, are of the sheet's nations, and fly what he flew."""
    flew, campaign = fold(crew.aircraft_type(campaign, lost)), replace(campaign, cards=known)
    return [
        name
        for name, card in _unused(campaign, known).items()
        if fold(card.aircraft or flew) == flew and not allowances.foreign(campaign, card)
    ]


def _unused(campaign: Campaign, known: Box) -> dict[str, PilotCard]:
    used = {fold(pilot.callsign) for pilot in campaign.pilots.values()}
    return {name: card for name, card in known.pilots.items() if fold(name) not in used and _may_own(known, card)}


def _may_own(known: Box, card: CrewCard) -> bool:
    return collection.owns(known, card.expansion) is not False


def stations_in_service(campaign: Campaign, known: Box) -> list[str]:
    campaign = replace(campaign, cards=known)
    return [
        name
        for name, card in known.gci.items()
        if _may_own(known, card) and allowances.admits(campaign, card, card.years)
    ]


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
