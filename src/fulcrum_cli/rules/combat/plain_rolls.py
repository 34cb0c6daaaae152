"""Rolls that fire nothing: a plain die, Intel placement, and random picks."""

from fulcrum_cli.model import limits
from fulcrum_cli.model.actions.rolls import RollD10, RollPick, RollPlacement
from fulcrum_cli.model.errors import Refusal, Usage
from fulcrum_cli.model.facts import terms
from fulcrum_cli.model.figures import DIE, PLACEMENT
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.rules.core import dice
from fulcrum_cli.rules.core.dice import Check
from fulcrum_cli.rules.core.roster import find_pilot
from fulcrum_cli.rules.core.transaction import Transaction, rule


def d10_check(tx: Transaction, action: RollD10) -> Check:
    who = tx.campaign.called(find_pilot(tx, action.pilot, gci=True)) if action.pilot else ""
    return Check("d10", who, terms((action.mod, "modifier")), lambda _, modified: str(modified), lower=action.lower)


@rule
def roll_d10(tx: Transaction, action: RollD10) -> None:
    modified, _ = dice.make(tx, d10_check(tx, action), describe=lambda _: "")
    tx.result(total=modified)


def placement_check(_tx: Transaction, action: RollPlacement) -> Check:
    def area(_natural: int, modified: int) -> str:
        return PLACEMENT[(min(max(modified, 1), DIE) - 1) // 2]

    return Check("Placement", "", terms((action.mod, "modifier")), area, PLACEMENT)


@rule
def roll_placement(tx: Transaction, action: RollPlacement) -> None:
    modified, area = dice.make(tx, placement_check(tx, action))
    tx.result(total=modified, result=area)


def candidates(tx: Transaction, action: RollPick) -> list[str]:
    """What was named; a count; else the Aircraft in the air, else the squadron."""
    campaign = tx.campaign
    if len(action.among) == 1 and action.among[0].isdecimal():
        if not 0 < int(action.among[0]) <= limits.NUMBER:
            raise Usage(f"A pick is among 1 to {limits.NUMBER} things.", Step(RollPick(("6",)), "For example"))
        return [str(number + 1) for number in range(int(action.among[0]))]
    airborne = campaign.mission.airborne if campaign.mission else ()
    pool = list(action.among) or sorted(airborne) or campaign.present
    if pool:
        return pool
    raise Refusal("There is nothing to pick from.", Step(RollPick(("4",)), "Name the choices, or their count"))


@rule
def roll_pick(tx: Transaction, action: RollPick) -> None:
    tx.result(result=dice.pick(tx, candidates(tx, action), "Pick", str))
