"""Tactical nuclear weapons (chapter 10): one number, and no modifier of any kind."""

from fulcrum_cli.model.actions import BLANK
from fulcrum_cli.model.actions.board import Attack, StopBoard
from fulcrum_cli.model.actions.rolls import RollAttack, RollNuclear
from fulcrum_cli.model.errors import Refusal, Usage
from fulcrum_cli.model.remedies import Omit, Step
from fulcrum_cli.rules.combat import attacks
from fulcrum_cli.rules.core import dice, tracks
from fulcrum_cli.rules.core.cards import adopt_sheet
from fulcrum_cli.rules.core.dice import Check
from fulcrum_cli.rules.core.roster import in_flight
from fulcrum_cli.rules.core.transaction import Transaction, rule
from fulcrum_cli.rules.mission import arming, expending, flight, order, weapons


def release(tx: Transaction, who: str | None, typed: str | None) -> str:
    """Check the drop, take the counter, and return the weapon's name. Authorization is judged at arming (ruling N1)."""
    load = weapons.carried(tx.campaign, who) if who else {}
    aboard = [name for name in load if weapons.weapon_card(tx.campaign, name).kind == "nuclear"]
    if who:
        attacks.require_able(tx, who)
        if not aboard:
            adopt_sheet(tx)
            tracks.ask_about(tx, "ops", kind="check")
            for objection in arming.nuclear_objections(tx.campaign):
                tx.require(False, objection)
    if not typed and not aboard:
        raise Refusal(
            "A nuclear roll needs the weapon, or its number.", Step(RollNuclear("8", pilot=who), "For example")
        )
    name = weapons.weapon_name(tx, typed or aboard[0])
    card = weapons.require_numbers(tx, name)
    if card.kind not in ("nuclear", None):
        raise Refusal(f"{name} is not a nuclear weapon.", Step(RollAttack(((1, name),), pilot=who), "Use"))
    if who:
        _take(tx, who, name, aboard)
    return name


def _take(tx: Transaction, who: str, name: str, aboard: list[str]) -> None:
    """A bare number stands for the weapon that he carries."""
    if not aboard:
        arming.ask_about_carrying(tx, who, name)
    elif weapons.numbers(name):
        name = aboard[0]
    expending.take(tx, who, [name])


def detonation(tx: Transaction, who: str | None, name: str) -> Check:
    number = (weapons.weapon_card(tx.campaign, name).hit or (0,))[0]
    what = f"{'Nuclear' if weapons.numbers(name) else name} {number}+"
    return Check(
        what,
        tx.campaign.called(who) if who else "",
        (),
        dice.at_least(number, "detonated", "failed"),
        ("detonated", "failed"),
    )


def nuclear_check(tx: Transaction, action: RollNuclear) -> Check:
    who = in_flight(tx, action.pilot) if action.pilot else None
    if action.mod:
        raise Usage("No modifier applies to a nuclear roll.", Omit("mod"))
    return detonation(tx, who, release(tx, who, action.weapon))


def blast(tx: Transaction, caught: list[str]) -> None:
    """The Target goes, with any Overkill; so does all that is in the Center (rulings N2 to N4)."""
    tx.set_mission(detonated=True)
    tx.say("The Target is Destroyed, with everything in the Center Area.")
    for who in caught:
        flight.destroy(tx, who, "over-target", "is caught in the blast")
    tx.remind("Next Turn, in the Approach and Pre-Approach Areas: Range 0 attacks only, and none by anything marked R.")


@rule
def roll(tx: Transaction, action: RollNuclear) -> None:
    check = nuclear_check(tx, action)
    if action.pilot:
        order.require_may_fire(tx)
        tx.require(
            not tx.campaign.board,
            "The board is in use, and this roll would leave the Center's counters standing on it.",
            Step(Attack(BLANK, pilot=action.pilot), "Drop it from the board"),
            Step(StopBoard(), "Or put the board away"),
        )
    caught = list(dict.fromkeys(in_flight(tx, typed) for typed in action.caught)) if action.pilot else []
    modified, result = dice.make(tx, check)
    tx.result(total=modified, result=result)
    if action.pilot and result == "detonated":
        blast(tx, caught)
