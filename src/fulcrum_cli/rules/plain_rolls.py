"""Rolls that fire nothing: a plain die, Intel placement, random picks, and ignoring an Event."""

from fulcrum_cli.model import limits
from fulcrum_cli.model.actions.rolls import RollD10, RollIgnore, RollPick, RollPlacement
from fulcrum_cli.model.errors import Refusal, Usage
from fulcrum_cli.model.facts import terms
from fulcrum_cli.model.figures import DIE, PLACEMENT
from fulcrum_cli.rules import crew, dice, support
from fulcrum_cli.rules.books import Books
from fulcrum_cli.rules.dice import Check


def d10_check(books: Books, action: RollD10) -> Check:
    who = books.campaign.called(books.who(action.pilot, gci=True)) if action.pilot else ""
    return Check("d10", who, terms((action.mod, "modifier")), lambda _, modified: str(modified), lower=action.lower)


def roll_d10(books: Books, action: RollD10) -> None:
    modified, _ = dice.make(books, d10_check(books, action), describe=lambda _: "")
    books.result(total=modified)


def placement_check(_books: Books, action: RollPlacement) -> Check:
    def area(_natural: int, modified: int) -> str:
        return PLACEMENT[(min(max(modified, 1), DIE) - 1) // 2]

    return Check("Placement", "", terms((action.mod, "modifier")), area, PLACEMENT)


def roll_placement(books: Books, action: RollPlacement) -> None:
    modified, area = dice.make(books, placement_check(books, action))
    books.result(total=modified, result=area)


def candidates(books: Books, action: RollPick) -> list[str]:
    """What was named; a count; else the Aircraft in the air, else the squadron."""
    campaign = books.campaign
    if len(action.among) == 1 and action.among[0].isdecimal():
        if not 0 < int(action.among[0]) <= limits.NUMBER:
            raise Usage(f"A pick is among 1 to {limits.NUMBER} things.", "For example: fulcrum roll pick 6")
        return [str(number + 1) for number in range(int(action.among[0]))]
    if pool := list(action.among) or sorted(campaign.mission.airborne if campaign.mission else ()) or campaign.present:
        return pool
    raise Refusal("There is nothing to pick from.", "Name the choices, or their count: fulcrum roll pick 4")


def roll_pick(books: Books, action: RollPick) -> None:
    books.result(result=dice.pick(books, candidates(books, action), "Pick", str))


def ignore_check(books: Books, action: RollIgnore) -> Check:
    """One roll for each Event, by the GCI Crew or an AEW Aircraft (ruling M4)."""
    campaign = books.campaign
    able = support.radar_crews(campaign)
    who = books.who(action.pilot, gci=True) if action.pilot else None if action.number else next(iter(able), None)
    if who:
        books.table.require(
            who in able, f"{campaign.called(who)} is not a GCI Crew or AEW Aircraft at work on this Mission."
        )
    if not (number := action.number or (crew.side(campaign, who).ignore_event if who else None)):
        raise Refusal("No number for ignoring an Event is known.", "Give the one on the card: fulcrum roll ignore 8")
    judge = dice.at_least(number, "ignored", "failed")
    name = campaign.called(who) if who else ""
    return Check(f"Ignore Event {number}+", name, terms((action.mod, "modifier")), judge, ("ignored", "failed"))


def roll_ignore(books: Books, action: RollIgnore) -> None:
    modified, result = dice.make(books, ignore_check(books, action))
    books.result(total=modified, result=result)
    if result == "ignored":
        books.remind("Do not record the Event, draw another, or take its XP.")
