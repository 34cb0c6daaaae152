"""Arming Aircraft (chapters 3 and 7). What cannot be checked for want of data is said, and allowed."""

from collections import Counter
from collections.abc import Iterator

from fulcrum_cli.model.actions.mission import Arm, Expend
from fulcrum_cli.model.box import AIRCRAFT
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.facts import Fact, Term, terms, total
from fulcrum_cli.model.names import fold, listed, same
from fulcrum_cli.rules.core import crew, tracks, zones
from fulcrum_cli.rules.core.cards import adopt_card, adopt_sheet
from fulcrum_cli.rules.core.roster import in_flight
from fulcrum_cli.rules.core.transaction import Transaction
from fulcrum_cli.rules.core.variant import variant
from fulcrum_cli.rules.mission import flight, weapons


def payload(campaign: Campaign, who: str, target: int) -> int | None:
    """Weight Points less the zone's penalty (ruling S10)."""
    rating = crew.aircraft(campaign, who).wp
    return None if rating is None else max(0, rating - (zones.wp_penalty(campaign, target) or 0))


def price(campaign: Campaign, name: str) -> int | str:
    special = campaign.sheet_card.special_weapons or {}
    return special.get(same(name, special) or "", 0)


def nuclear_objections(campaign: Campaign) -> Iterator[str]:
    """Authorization holds on its space and beyond (ruling N1)."""
    variant(campaign).check_nuclear()
    if tracks.spaces(campaign, "ops") is not None and not any(
        space.nuclear for space in tracks.passed(campaign, "ops")
    ):
        yield "Nuclear weapons are not authorized: Ops has not reached that space."


def objections(campaign: Campaign, who: str, name: str) -> Iterator[str]:
    """Why this Aircraft may not carry this kind of counter at all."""
    card, aircraft, flies = (
        weapons.weapon_card(campaign, name),
        crew.aircraft(campaign, who),
        crew.aircraft_type(campaign, who),
    )
    sheet = campaign.sheet_card
    if weapons.numbers(name):
        return
    if fold(name) == "r27e" and flies and not fold(flies).startswith("su27"):
        yield f"Only the Su-27 can carry the R-27E, and {campaign.called(who)} flies the {flies}."
    elif aircraft.weapons is not None and not any(same(each, aircraft.weapons) for each in (name, card.parent) if each):
        if card.unguided_kg and aircraft.unguided_kg:
            if card.unguided_kg > aircraft.unguided_kg:
                yield f"{name} weighs {card.unguided_kg} kg; the {flies} takes up to {aircraft.unguided_kg} kg."
        elif card.kind or not aircraft.unguided_kg:  # an unknown counter may yet be Unguided
            yield f"The {flies} cannot carry {name}; its card lists {listed(aircraft.weapons) or 'no weapon'}."
    if sheet.standard_weapons is not None and not same(name, (*sheet.standard_weapons, *(sheet.special_weapons or ()))):
        yield f"{name} is on neither weapon list of the Campaign Sheet."
    if card.kind == "nuclear":
        yield from nuclear_objections(campaign)


def in_use(campaign: Campaign, name: str) -> int:
    flight = campaign.mission.flight if campaign.mission else {}
    return sum(weapons.carried(campaign, who).get(name, 0) for who in flight)


def arm(tx: Transaction, action: Arm) -> None:
    who, require = in_flight(tx, action.pilot), tx.require
    added = Counter(weapons.counters(tx, action.weapons))
    if weapons.CANNON in added:
        raise Refusal("A Cannon is part of the Aircraft, and has no counter.", "Leave it out.")
    adopt_sheet(tx)
    if flies := crew.aircraft_type(tx.campaign, who):
        adopt_card(tx, AIRCRAFT, flies)
    campaign, called = tx.campaign, tx.campaign.called(who)
    before = weapons.carried(campaign, who)
    load = dict(Counter(before) + added)
    require(tx.mission.flight[who].state == "flying", f"{called} is Damaged, and can carry nothing.")
    require(not campaign.board or campaign.board.step == "placement", "Aircraft are armed before the Bandits appear.")
    require(not crew.unarmed(campaign, who), f"{called} is a Support or AEW Aircraft, and carries no weapons.")
    for name, count in added.items():
        for objection in objections(campaign, who, name):
            require(False, objection)
        supply, used = weapons.weapon_card(campaign, name).supply, in_use(campaign, name)
        require(
            supply is None or used + count <= supply, f"The game has {supply} {name} counters, and {used} are loaded."
        )
    pods = sum(count for name, count in load.items() if weapons.weapon_card(campaign, name).kind == "pod")
    require(pods <= 1, "An Aircraft carries one ECM Pod at most.")
    room, heavy = payload(campaign, who, tx.mission.target), weapons.weight(campaign, load)
    rating = crew.aircraft(campaign, who).wp
    working = f" ({rating}, less the zone's penalty)" if room != rating else ""
    require(room is None or heavy <= room, f"That is {heavy} Weight Points, and {called} can carry {room}{working}.")

    tx.set_sortie(who, weapons=load)
    why = tuple(
        Term(weapons.weight(campaign, {name: count}), name + f" (x{count})" * (count > 1))
        for name, count in added.items()
    )
    tx.facts.append(
        Fact("change", called, "WP", heavy - total(why), heavy, why, "" if room is None else f"of {room}{working}")
    )
    costs = terms(*((tx.amount(price(campaign, name)) * count, name) for name, count in added.items()))
    tx.pay(
        total(costs) if action.cost is None else abs(tx.amount(action.cost)),
        listed(each.label for each in costs) or "Special Weapons",
    )
    if unchecked := list(_unchecked(campaign, who, list(added), tx.mission.target, priced=action.cost is not None)):
        tx.warn(f"Not checked, for want of data: {listed(unchecked)}.")


def _unchecked(campaign: Campaign, who: str, names: list[str], target: int, *, priced: bool) -> Iterator[str]:
    aircraft, cards = crew.aircraft(campaign, who), {name: weapons.weapon_card(campaign, name) for name in names}
    if aircraft.wp is None:
        yield "the Aircraft's Weight Points"
    elif zones.wp_penalty(campaign, target) is None:
        yield "the zone's Weight Point penalty"
    if weightless := [name for name, card in cards.items() if card.wp is None]:
        yield f"the weight of {listed(weightless)}"
    if aircraft.weapons is None or any(
        not card.kind and not same(name, aircraft.weapons) for name, card in cards.items()
    ):
        yield "the Aircraft's weapon list"
    if campaign.sheet_card.standard_weapons is None:
        yield "the sheet's weapon lists" + ("" if priced else " (pay for Special Weapons with --cost)")
    if any(card.kind == "nuclear" for card in cards.values()) and tracks.spaces(campaign, "ops") is None:
        yield "nuclear authorization"


def expend(tx: Transaction, action: Expend) -> None:
    """Without a roll: to cancel an Event's attack, or after an attack rolled on the table."""
    who, names = in_flight(tx, action.pilot), weapons.counters(tx, action.weapons)
    for name in names:
        weapons.refuse_unfired(weapons.weapon_card(tx.campaign, name), name)
    tx.require(tx.mission.flight[who].state == "flying", f"{tx.campaign.called(who)} is Damaged, and has no weapons.")
    weapons.take(tx, who, names)
    left = tx.mission.flight[who].weapons
    tx.say(
        f"expends {weapons.describe(Counter(names))}" + ("" if left is None else f", leaving {weapons.describe(left)}"),
        who,
    )
    for each in () if tx.mission.incoming else tx.mission.flight:  # the next attack gets its own Decoy
        tx.set_sortie(each, decoy_failed=False)
    for name in names:
        attack = tx.mission.event_attack
        if attack and attack.cancel and attack.cancel == weapons.weapon_card(tx.campaign, name).kind:
            flight.settle_event_attack(tx, attack.pilot)
            tx.say("is spared the Event's attack", attack.pilot)
