"""Arming Aircraft (chapters 3 and 7)."""

from collections import Counter
from collections.abc import Iterable, Iterator

from fulcrum_cli.model.actions.mission import Arm
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.box import AIRCRAFT, SHEETS
from fulcrum_cli.model.cards.missing import on_card
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.facts import Fact, Term, terms, total
from fulcrum_cli.model.names import commas, fold, listed, same
from fulcrum_cli.rules.core import crew, lasting, tracks, zones
from fulcrum_cli.rules.core.cards import adopt_card, adopt_sheet, ask_of_sheet
from fulcrum_cli.rules.core.roster import in_flight
from fulcrum_cli.rules.core.transaction import Transaction, rule
from fulcrum_cli.rules.core.variant import variant
from fulcrum_cli.rules.mission import order, weapons


def payload(campaign: Campaign, who: str, target: int) -> int | None:
    """Weight Points less the zone's penalty (ruling S10), as the effects in force change them."""
    rating = crew.aircraft(campaign, who).wp
    if rating is None:
        return None
    return max(0, rating + total(_payload_changes(campaign, who, target)))


def _payload_changes(campaign: Campaign, who: str, target: int) -> tuple[Term, ...]:
    is_spared = lasting.in_force(campaign, "no_wp_penalty", who, target)
    zone = () if is_spared else terms((-(zones.wp_penalty(campaign, target) or 0), "zone"))
    return (*zone, *lasting.in_force(campaign, "wp", who, target))


def price(campaign: Campaign, name: str) -> int | str:
    special = campaign.sheet_card.special_weapons or {}
    return special.get(same(name, special) or "", 0)


def unpriced(campaign: Campaign, names: Iterable[str]) -> list[str]:
    """Return those that may be Special Weapons, while the sheet's prices are not known."""
    sheet = campaign.sheet_card
    if campaign.practice or not sheet.unknown("special_weapons"):
        return []
    return [name for name in names if not same(name, sheet.standard_weapons or ()) and not weapons.numbers(name)]


def nuclear_objections(campaign: Campaign) -> Iterator[str]:
    """Authorization holds on its space and beyond (ruling N1)."""
    variant(campaign).check_nuclear()
    track_known = tracks.spaces(campaign, "ops") is not None
    if track_known and not any(space.nuclear for space in tracks.passed(campaign, "ops")):
        yield "Nuclear weapons are not authorized: Ops has not reached that space."


def objections(campaign: Campaign, who: str, name: str) -> Iterator[str]:
    """Why this Aircraft may not carry this kind of counter at all."""
    if weapons.numbers(name):
        return
    yield from aircraft_objections(campaign, who, name)
    sheet = campaign.sheet_card
    if sheet.standard_weapons is not None and not same(name, (*sheet.standard_weapons, *(sheet.special_weapons or ()))):
        yield f"{name} is on neither weapon list of the Campaign Sheet."
    if weapons.weapon_card(campaign, name).kind == "nuclear":
        yield from nuclear_objections(campaign)


def aircraft_objections(campaign: Campaign, who: str, name: str) -> Iterator[str]:
    """It carries what its card lists, their variants, and Unguided weapons up to its limit."""
    card = weapons.weapon_card(campaign, name)
    aircraft, flies = crew.aircraft(campaign, who), crew.aircraft_type(campaign, who)
    if fold(name) == "r27e" and flies and not fold(flies).startswith("su27"):
        yield f"Only the Su-27 can carry the R-27E, and {campaign.called(who)} flies the {flies}."
        return
    if aircraft.weapons is None or any(same(each, aircraft.weapons) for each in (name, card.parent) if each):
        return
    if card.unguided_kg and aircraft.unguided_kg:
        if card.unguided_kg > aircraft.unguided_kg:
            yield f"{name} weighs {card.unguided_kg} kg; the {flies} takes up to {aircraft.unguided_kg} kg."
    elif card.kind or not aircraft.unguided_kg:  # an unknown counter may yet be Unguided
        yield f"The {flies} cannot carry {name}; its card lists {listed(aircraft.weapons) or 'no weapon'}."


def in_use(campaign: Campaign, name: str) -> int:
    flight = campaign.mission.flight if campaign.mission else {}
    return sum((sortie.weapons or sortie.fired).get(name, 0) for sortie in flight.values())


@rule
def arm(tx: Transaction, action: Arm) -> None:
    who = in_flight(tx, action.pilot)
    crew.ask_about_aircraft(tx, who, "wp", "weapons")
    ask_of_sheet(tx, "standard_weapons")
    zones.ask_about(tx, tx.mission.target, "wp_penalty", kind="check")
    added = Counter(weapons.counters(tx, action.weapons))
    if weapons.CANNON in added:
        raise Refusal("A Cannon is part of the Aircraft, and has no counter.", "Leave it out.")
    adopt_sheet(tx)
    if flies := crew.aircraft_type(tx.campaign, who):
        adopt_card(tx, AIRCRAFT, flies)
    _check_can_be_armed(tx, who)
    for name, count in added.items():
        check_counters(tx, who, name, count)
    for name in added:
        ask_about_carrying(tx, who, name)
    _load(tx, who, added)
    _pay_for(tx, added, action.cost)


def ask_about_carrying(tx: Transaction, who: str, name: str) -> None:
    weapons.ask_about(tx, name, "kind", "wp", "supply")
    its_list = crew.aircraft(tx.campaign, who).weapons
    if its_list is not None and not same(name, its_list) and not weapons.numbers(name):
        weapons.ask_about(tx, name, "parent", "unguided_kg")
        crew.ask_about_aircraft(tx, who, "unguided_kg")
    if weapons.weapon_card(tx.campaign, name).kind == "nuclear":
        tracks.ask_about(tx, "ops", kind="check")


def _check_can_be_armed(tx: Transaction, who: str) -> None:
    board, called = tx.campaign.board, tx.campaign.called(who)
    tx.require(tx.mission.flight[who].state == "flying", f"{called} is Damaged, and can carry nothing.")
    if board and board.step != "placement":
        tx.require(False, "Aircraft are armed before the Bandits appear.")
    else:
        order.require_preflight(tx, "Aircraft are armed")
    tx.require(not crew.unarmed(tx.campaign, who), f"{called} is a Support or AEW Aircraft, and carries no weapons.")


def check_counters(tx: Transaction, who: str, name: str, count: int) -> None:
    for objection in objections(tx.campaign, who, name):
        tx.require(False, objection)
    supply, used = weapons.weapon_card(tx.campaign, name).supply, in_use(tx.campaign, name)
    if supply is not None:
        tx.require(used + count <= supply, f"The game has {supply} {name} counters, and this would use {used + count}.")


def _load(tx: Transaction, who: str, added: Counter[str]) -> None:
    """One ECM Pod at most, and no more Weight Points than the payload."""
    campaign, called = tx.campaign, tx.campaign.called(who)
    load = dict(Counter(weapons.carried(campaign, who)) + added)
    pods = sum(count for name, count in load.items() if weapons.weapon_card(campaign, name).kind == "pod")
    tx.require(pods <= 1, "An Aircraft carries one ECM Pod at most.")
    room, weight, note = payload(campaign, who, tx.mission.target), weapons.weight(campaign, load), ""
    if room is not None:
        rating = crew.aircraft(campaign, who).wp
        changes = commas(f"{each.amount:+} {each.label}" for each in _payload_changes(campaign, who, tx.mission.target))
        limit = f"{room} ({rating}, {changes})" if changes else f"{room}"
        tx.require(weight <= room, f"That is {weight} Weight Points, and {called} can carry {limit}.")
        note = f"of {limit}"
    tx.set_sortie(who, weapons=load)
    why = tuple(
        Term(weapons.weight(campaign, {name: count}), f"{name} (x{count})" if count > 1 else name)
        for name, count in added.items()
    )
    tx.facts.append(Fact("change", called, "WP", weight - total(why), weight, why, note))


def _pay_for(tx: Transaction, added: Counter[str], typed_cost: int | str | None) -> None:
    """Special Weapons cost the sheet's price for each counter, unless the player gives the whole cost."""
    if typed_cost is None and unpriced(tx.campaign, added):
        tx.ask_later(on_card(SHEETS, tx.campaign.sheet, "special_weapons", instead="cost"))
    prices = {name: tx.amount(price(tx.campaign, name)) * count for name, count in added.items()}
    cost = sum(prices.values()) if typed_cost is None else abs(tx.amount(typed_cost))
    tx.pay(cost, listed(name for name in prices if prices[name]) or "Special Weapons")
