"""Tactical nuclear weapons (chapter 10): one number, and no modifier of any kind."""

from fulcrum_cli.model.actions.rolls import RollNuclear
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.rules import arming, attacks, dice, flight, weapons
from fulcrum_cli.rules.books import Books
from fulcrum_cli.rules.dice import Check


def release(books: Books, who: str | None, typed: str | None) -> str:
    """Check the drop, take the counter, and return the weapon's name. Authorization is judged at arming (ruling N1)."""
    load = weapons.carried(books.campaign, who) if who else {}
    aboard = [name for name in load if weapons.weapon_card(books.campaign, name).kind == "nuclear"]
    if who:
        attacks.require_able(books, who)
        if not aboard:
            books.sheet()
            for objection in arming.nuclear_objections(books.campaign):
                books.table.require(False, objection)
    if not typed and not aboard:
        raise Refusal("A nuclear roll needs the weapon, or its number.", "For example: fulcrum roll nuclear 8")
    name = weapons.weapon_name(books, typed or aboard[0])
    card = weapons.require_numbers(books, name)
    if card.kind not in ("nuclear", None):
        raise Refusal(f"{name} is not a nuclear weapon.", "Use: fulcrum roll attack")
    if who:
        for objection in () if aboard else arming.objections(books.campaign, who, name):
            books.table.require(False, objection)
        weapons.take(books, who, [aboard[0] if aboard and weapons.numbers(name) else name])
    return name


def detonation(books: Books, who: str | None, name: str) -> Check:
    number = (weapons.weapon_card(books.campaign, name).hit or (0,))[0]
    what = f"{'Nuclear' if weapons.numbers(name) else name} {number}+"
    return Check(
        what,
        books.campaign.called(who) if who else "",
        (),
        dice.at_least(number, "detonated", "failed"),
        ("detonated", "failed"),
    )


def nuclear_check(books: Books, action: RollNuclear) -> Check:
    who = books.in_flight(action.pilot) if action.pilot else None
    if action.mod:
        books.warn("No modifier applies to a nuclear roll, so --mod is ignored.")
    return detonation(books, who, release(books, who, action.weapon))


def blast(books: Books, caught: list[str]) -> None:
    """The Target goes, with any Overkill; so does all that is in the Center (rulings N2 to N4)."""
    books.set_mission(detonated=True)
    books.say("The Target is Destroyed, with everything in the Center Area.")
    for who in caught:
        flight.destroy(books, who, "over-target", "is caught in the blast")
    books.remind(
        "Next Turn, in the Approach and Pre-Approach Areas: Range 0 attacks only, and none by anything marked R."
    )


def roll(books: Books, action: RollNuclear) -> None:
    check = nuclear_check(books, action)
    caught = list(dict.fromkeys(map(books.in_flight, action.caught))) if action.pilot else []
    modified, result = dice.make(books, check)
    books.result(total=modified, result=result)
    if action.pilot and result == "detonated":
        blast(books, caught)
        if books.campaign.board:
            books.warn("The board is not changed by this roll. To have it cleared: undo, and use board attack.")
