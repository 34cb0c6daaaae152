"""Taking weapon counters off an Aircraft (chapter 10), whether or not it was armed here."""

from collections import Counter

from fulcrum_cli.model.actions import BLANK
from fulcrum_cli.model.actions.mission import Expend, Spend
from fulcrum_cli.model.campaign import Campaign, Mission
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import AIRCRAFT
from fulcrum_cli.model.cards.missing import in_action
from fulcrum_cli.model.errors import Refusal, Usage
from fulcrum_cli.model.names import choose, listed, same
from fulcrum_cli.model.remedies import Omit, Step
from fulcrum_cli.rules.core import crew
from fulcrum_cli.rules.core.cards import adopt_card, adopt_sheet
from fulcrum_cli.rules.core.roster import in_flight
from fulcrum_cli.rules.core.transaction import Transaction, rule
from fulcrum_cli.rules.mission import arming, flight, weapons


def take(tx: Transaction, who: str, names: list[str]) -> None:
    """Remove counters from an Aircraft."""
    load = tx.mission.flight[who].weapons
    if load is None:
        _take_from_the_table(tx, who, names)
        return
    left = dict(load)
    for name, count in Counter(name for name in names if name != weapons.CANNON).items():
        key = name if name in left or weapons.numbers(name) else same(name, left) or name
        if weapons.numbers(name) and key not in left:
            tx.warn(f"No counter was taken for {name}.", Step(Expend(who, BLANK), "To take one"))
            continue
        have = f"only {left[key]}x{key}" if left.get(key) else f"no {key}"
        tx.require(
            left.get(key, 0) >= count,
            f"{tx.campaign.called(who)} has {have} left.",
            f"He carries {weapons.describe(load)}.",
        )
        left[key] = left.get(key, 0) - count
    tx.set_sortie(who, weapons={name: count for name, count in left.items() if count > 0})


def _take_from_the_table(tx: Transaction, who: str, names: list[str]) -> None:
    """His counters are on the table only, but all that he fires was aboard at take-off."""
    taken = Counter(name for name in names if name != weapons.CANNON and not weapons.numbers(name))
    if not taken:
        return
    adopt_sheet(tx)
    if flies := crew.aircraft_type(tx.campaign, who):
        adopt_card(tx, AIRCRAFT, flies)
    for name, count in taken.items():
        arming.check_counters(tx, who, name, count)
        if cost := tx.amount(arming.price(tx.campaign, name)) * count:
            pay = Step(Spend(cost, name), "If it is not paid yet")
            tx.remind(f"{name} is a Special Weapon: {cost} SO for {count}, not charged here.", pay)
    fired = dict(Counter(tx.mission.flight[who].fired) + taken)
    room, weight = arming.payload(tx.campaign, who, tx.mission.target), weapons.weight(tx.campaign, fired)
    if room is not None:
        called = tx.campaign.called(who)
        tx.require(weight <= room, f"{called} would have fired {weight} Weight Points, and he can carry {room}.")
    tx.set_sortie(who, fired=fired)


def most_carried(campaign: Campaign, mission: Mission, pilots: list[str]) -> int | None:
    """The Weight Points that they can still have aboard; None if a payload is not known."""
    most = 0
    for who in pilots:
        room = arming.payload(campaign, who, mission.target)
        if room is None:
            return None
        most += max(0, room - weapons.weight(campaign, mission.flight[who].fired))
    return most


@rule
def expend(tx: Transaction, action: Expend) -> None:
    """Use up counters without a roll. One of a kind that is not known is taken to be what the Event calls for."""
    who, names = in_flight(tx, action.pilot), weapons.counters(tx, action.weapons)
    for name in names:
        weapons.refuse_unfired(weapons.weapon_card(tx.campaign, name), name)
    tx.require(tx.mission.flight[who].state == "flying", f"{tx.campaign.called(who)} is Damaged, and has no weapons.")
    if not names:
        _expend_from_the_table(tx, who)
        return
    take(tx, who, names)
    left = tx.mission.flight[who].weapons
    tx.say(
        f"expends {weapons.describe(Counter(names))}" + ("" if left is None else f", leaving {weapons.describe(left)}"),
        who,
    )
    if not tx.mission.incoming:  # the next attack gets its own Decoy
        for each in tx.mission.flight:
            tx.set_sortie(each, decoy_failed=False)
    for name in names:
        attack, kind = tx.mission.event_attack, weapons.weapon_card(tx.campaign, name).kind
        if attack and attack.may_be_cancelled and (not kind or attack.cancel in (kind, None)):
            flight.spare(tx, attack.pilot)


def _expend_from_the_table(tx: Transaction, who: str) -> None:
    """Cancel the waiting attack with a counter that the program has no record of."""
    name_it, load = Step(Expend(who, BLANK), "Name the weapon"), tx.mission.flight[who].weapons
    if not (tx.mission.incoming or tx.mission.event_attack):
        raise Refusal("No attack is waiting to be cancelled.", name_it)
    called = tx.campaign.called(who)
    tx.require(not crew.unarmed(tx.campaign, who), f"{called} is unarmed.")
    tx.require(load is None, f"{called}'s counters are on record: {weapons.describe(load or {})}.", name_it)
    tx.say("expends a weapon", who)
    flight.spare(tx, flight.under_attack(tx))


def drop_overload(tx: Transaction, named: tuple[str, ...] | None) -> None:
    """Take counters off each Aircraft until it is within its payload, which an Event has cut.

    `named` are the player's choices, in the order of the flight. With None, the lightest go first, unasked.
    """
    chosen = list(named or ())
    for who in tx.mission.airborne:
        room = arming.payload(tx.campaign, who, tx.mission.target)
        while room is not None and weapons.weight(tx.campaign, load := weapons.carried(tx.campaign, who)) > room:
            weights = {name: wp for name in load if (wp := weapons.weight(tx.campaign, {name: 1}))}
            name = min(weights, key=weights.__getitem__)
            if len(weights) > 1 and named is not None:
                if not chosen:
                    want = in_action("drop", "Which counter he drops", formats.each(formats.NAME), choices=(*weights,))
                    tx.ask(
                        f"{tx.campaign.called(who)} can now carry {room} WP, and has {weapons.describe(load)}.", want
                    )
                name = choose(chosen.pop(0), list(weights), f"counter of {tx.campaign.called(who)}")
            take(tx, who, [name])
            tx.say(f"drops {name}, as he can carry only {room} WP", who)
    if chosen:
        raise Usage(f"Nobody has to drop {listed(chosen)}.", Omit("drop"))
