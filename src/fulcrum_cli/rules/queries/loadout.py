"""What a Pilot may be armed with (chapter 7), by the checks that arming makes."""

from msgspec.structs import replace

from fulcrum_cli.model.campaign import Campaign, Mission
from fulcrum_cli.model.cards.box import Box
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.names import distinct, same
from fulcrum_cli.model.vocabulary import by_length
from fulcrum_cli.rules.core import crew
from fulcrum_cli.rules.mission import arming, order, weapons
from fulcrum_cli.rules.queries.results import Loadout, WeaponOffer


def armable(campaign: Campaign, mission: Mission, known: Box) -> list[str]:
    """On the board, nobody once Pre-Flight is over."""
    if mission.board and not order.in_preflight(mission):
        return []
    campaign = replace(campaign, cards=known)
    return [who for who, each in mission.flight.items() if each.state == "flying" and not crew.unarmed(campaign, who)]


def loadout(campaign: Campaign, mission: Mission, known: Box, who: str) -> Loadout:
    campaign = replace(campaign, cards=known)
    sheet, its_list = campaign.sheet_card, crew.aircraft(campaign, who).weapons
    loaded = (name for each in mission.flight for name in weapons.carried(campaign, each))
    load, payload = weapons.carried(campaign, who), arming.payload(campaign, who, mission.target)
    room = None if payload is None else payload - weapons.weight(campaign, load)
    offers = (_offer(campaign, name, load, room) for name in allowed(campaign, who, *loaded))
    return Loadout(
        name=campaign.called(who),
        aircraft=crew.aircraft_type(campaign, who),
        payload=payload,
        room=room,
        so=campaign.so,
        offers=tuple(sorted(offers, key=lambda offer: (offer.kind or "unknown", offer.price or 0, offer.name))),
        lists_known=its_list is not None and sheet.standard_weapons is not None,
    )


def allowed(campaign: Campaign, who: str, *also: str) -> list[str]:
    """Of all the counters that the campaign's cards name, those that he may carry."""
    its_list = crew.aircraft(campaign, who).weapons or ()
    named = distinct((*also, *its_list, *_on_the_sheet(campaign), *campaign.cards.weapons))
    return [name for name in named if _may_carry(campaign, who, name)]


def _on_the_sheet(campaign: Campaign) -> tuple[str, ...]:
    sheet = campaign.sheet_card
    return *(sheet.standard_weapons or ()), *(sheet.special_weapons or ())


def _may_carry(campaign: Campaign, who: str, name: str) -> bool:
    try:
        return not any(arming.objections(campaign, who, name))
    except Refusal:  # one that cannot be overridden
        return False


def _offer(campaign: Campaign, name: str, load: dict[str, int], room: int | None) -> WeaponOffer:
    card, priced = weapons.weapon_card(campaign, name), same(name, _on_the_sheet(campaign))
    price = by_length(arming.price(campaign, name), campaign.length) if priced else None
    left = None if card.supply is None else max(0, card.supply - arming.in_use(campaign, name))
    barred = ""
    if left == 0:
        barred = "none left"
    elif card.kind == "pod" and any(weapons.weapon_card(campaign, each).kind == "pod" for each in load):
        barred = "one Pod at most"
    elif room is not None and (card.wp or 0) > room:
        barred = "too heavy"
    elif price and price > campaign.so:
        barred = "too few SO"
    return WeaponOffer(name, card.kind, card.wp, price, left, barred)
