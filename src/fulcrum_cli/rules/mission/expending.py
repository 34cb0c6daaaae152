"""Taking weapon counters off an Aircraft (chapter 10), whether or not it was armed here."""

from collections import Counter

from fulcrum_cli.model.actions import BLANK
from fulcrum_cli.model.actions.mission import Expend, Spend
from fulcrum_cli.model.campaign import Campaign, Mission
from fulcrum_cli.model.cards.box import AIRCRAFT
from fulcrum_cli.model.names import same
from fulcrum_cli.model.remedies import Step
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
    """Without a roll: to cancel an Event's attack, or after an attack rolled on the table."""
    who, names = in_flight(tx, action.pilot), weapons.counters(tx, action.weapons)
    for name in names:
        if tx.mission.event_attack:
            weapons.ask_about(tx, name, "kind")
        weapons.refuse_unfired(weapons.weapon_card(tx.campaign, name), name)
    tx.require(tx.mission.flight[who].state == "flying", f"{tx.campaign.called(who)} is Damaged, and has no weapons.")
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
        attack = tx.mission.event_attack
        if attack and attack.cancel and attack.cancel == weapons.weapon_card(tx.campaign, name).kind:
            flight.settle_event_attack(tx, attack.pilot)
            tx.say("is spared the Event's attack", attack.pilot)
