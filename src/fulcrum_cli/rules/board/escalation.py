"""What firing at a Bogey brings on (rulings I5 and I18), worked out before the shot."""

from fulcrum_cli.model.facts import total
from fulcrum_cli.model.figures import INCIDENT_OPS
from fulcrum_cli.rules.board import state
from fulcrum_cli.rules.board.escalation_result import Escalation
from fulcrum_cli.rules.core import interceptor_variant, runaway
from fulcrum_cli.rules.core.transaction import Transaction
from fulcrum_cli.rules.core.variant import variant
from fulcrum_cli.rules.mission import weapons


def of_shot(tx: Transaction, key: str, weapon: str) -> Escalation | None:
    """None unless the counter is a Bogey."""
    campaign, board = tx.campaign, state.of(tx.campaign)
    if key not in state.enemies(campaign, "bogey"):
        return None
    unidentified = bool(board.unseen) and interceptor_variant.order(campaign) == "identify"
    escalates = weapon != weapons.CANNON and interceptor_variant.escalates(campaign, er=board.step == "extended-range")
    incurred = "fired-on-bogey" in tx.mission.incidents or any(
        each.at in state.enemies(campaign, "bogey") for each in board.declared
    )
    if incurred or not escalates:
        return Escalation(unidentified=unidentified)
    steps = INCIDENT_OPS["fired-on-bogey"]
    due = runaway.due_tonight(campaign) + total(variant(campaign).incident_moves(tx, tx.mission))
    on_success = due + steps + runaway.ops_steps(campaign.target(tx.mission.target))
    return Escalation(steps, due, runaway.lost(campaign, due + steps), runaway.lost(campaign, on_success), unidentified)


def warn(tx: Transaction, salvos: dict[str, list[str]]) -> None:
    shots = (of_shot(tx, key, name) for key, names in salvos.items() for name in names)
    for each in dict.fromkeys(filter(None, shots)):
        for note in each.warnings:
            tx.report("warning", note=note, code="peril" if each.grave else None)
