"""The Aircraft that a Campaign Sheet allows, in what numbers, and at what price."""

from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.schema import AircraftCard
from fulcrum_cli.model.names import covering, listed
from fulcrum_cli.rules.core import crew


def objection(campaign: Campaign, aircraft: str) -> str:
    """Why one more of this type may not join the squadron; empty if it may."""
    allowed = campaign.sheet_card.aircraft
    if not allowed:
        return ""
    name = covering(aircraft, allowed)
    if not name:
        return f"The Campaign Sheet allows only {listed(allowed)}, and not the {aircraft}."
    flown = [who for who in campaign.present if covering(crew.aircraft_type(campaign, who), allowed) == name]
    most = allowed[name].max
    if most is not None and len(flown) >= most:
        return f"The Campaign Sheet allows {most} of the {name}, and the squadron has {len(flown)}."
    return ""


def cost(campaign: Campaign, aircraft: str, card: AircraftCard) -> int | str | None:
    """The sheet's price, or else the card's. None if it is not known."""
    allowed = campaign.sheet_card.aircraft or {}
    name = covering(aircraft, allowed)
    if name and allowed[name].cost is not None:
        return allowed[name].cost
    return None if card.unknown("cost") else card.cost or 0


def in_service(campaign: Campaign, years: tuple[int, int] | None) -> bool:
    year = campaign.sheet_card.year
    return not years or not year or years[0] <= year <= years[1]
