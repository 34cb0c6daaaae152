"""What firing at a Bogey brings on (rulings I5 and I18), worked out before the shot."""

from typing import NamedTuple

from fulcrum_cli.model.facts import total
from fulcrum_cli.model.figures import INCIDENT_OPS
from fulcrum_cli.rules.board import state
from fulcrum_cli.rules.campaign import endings
from fulcrum_cli.rules.core.transaction import Transaction
from fulcrum_cli.rules.core.variant import escalates, order_in_force, variant
from fulcrum_cli.rules.mission import weapons


class Escalation(NamedTuple):
    ops: int = 0  # the steps that it adds
    due: int = 0  # the steps that Ops moves tonight without it
    defeat: bool = False
    defeat_on_success: bool = False  # with the Target's own move too
    unidentified: bool = False  # it may reveal an Objective that the Order is to Identify

    @property
    def grave(self) -> bool:
        return self.defeat or self.defeat_on_success or self.unidentified

    @property
    def warnings(self) -> list[str]:
        notes = []
        if self.ops:
            besides = f", besides the {self.due:+} already due" if self.due else ""
            notes.append(f"Firing a weapon at a Bogey moves Ops {self.ops:+} tonight{besides}.")
        if self.defeat and self.defeat_on_success:
            notes.append("That move LOSES THE CAMPAIGN.")
        elif self.defeat or self.defeat_on_success:
            notes.append(f"That move LOSES THE CAMPAIGN if this Mission {'fails' if self.defeat else 'succeeds'}.")
        if self.unidentified:
            notes.append("An Objective revealed by an attack is not Identified, and the Order then fails.")
        return notes


def of_shot(tx: Transaction, key: str, weapon: str) -> Escalation | None:
    """None unless the counter is a Bogey."""
    campaign, board = tx.campaign, state.of(tx.campaign)
    if key not in state.enemies(campaign, "bogey"):
        return None
    unidentified = bool(board.unseen) and order_in_force(campaign) == "identify"
    moves_ops = weapon != weapons.CANNON and escalates(campaign, er=board.step == "extended-range")
    incurred = "fired-on-bogey" in tx.mission.incidents or any(
        each.at in state.enemies(campaign, "bogey") for each in board.declared
    )
    if incurred or not moves_ops:
        return Escalation(unidentified=unidentified)
    steps = INCIDENT_OPS["fired-on-bogey"]
    due = endings.ops_due_tonight(campaign) + total(variant(campaign).incident_moves(tx, tx.mission))
    on_success = due + steps + endings.ops_steps(campaign.target(tx.mission.target))
    return Escalation(
        steps, due, endings.lost_after(campaign, due + steps), endings.lost_after(campaign, on_success), unidentified
    )


def warn(tx: Transaction, salvos: dict[str, list[str]]) -> None:
    shots = (of_shot(tx, key, name) for key, names in salvos.items() for name in names)
    for each in dict.fromkeys(filter(None, shots)):
        for note in each.warnings:
            tx.report("warning", note=note, code="peril" if each.grave else None)
