"""The nations and Aircraft that a Campaign Sheet allows, in what numbers, and at what price."""

from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.collection import CHINA, GROUND_RADAR, WARSAW_PACT, each_of
from fulcrum_cli.model.cards.schema import AircraftCard, CrewCard, PilotCard
from fulcrum_cli.model.names import covering, fold, listed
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


def foreign(campaign: Campaign, card: CrewCard) -> bool:
    """Whether a crew's nation has no part in the campaign. The Warsaw Pact's nations all fly together (chapter 5)."""
    sheet = campaign.sheet_card
    his, allowed = _folded(card.nation), _folded(sheet.nation)
    if not his:
        return False
    if not allowed:  # China flies only on the sheets of its own expansion
        return his <= CHINA and bool(sheet.expansion) and not _folded(sheet.expansion) & _folded(card.expansion)
    return not his & (allowed | WARSAW_PACT if allowed & WARSAW_PACT else allowed)


def _folded(names: str | None) -> set[str]:
    return set(map(fold, each_of(names)))


def admits(campaign: Campaign, card: CrewCard, years: tuple[int, int] | None) -> bool:
    """Whether the sheet allows a crew's nation, its service years, and one more of its Aircraft."""
    flies = card.aircraft if isinstance(card, PilotCard) else None
    if flies and (GROUND_RADAR in fold(flies) or objection(campaign, flies)):
        return False
    return in_service(campaign, years) and not foreign(campaign, card)
