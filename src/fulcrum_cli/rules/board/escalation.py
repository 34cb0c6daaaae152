"""What firing at a Bogey brings on (rulings I5 and I18), worked out before the shot."""

from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.escalation import Escalation
from fulcrum_cli.model.facts import total
from fulcrum_cli.model.figures import INCIDENT_OPS
from fulcrum_cli.rules.board import state
from fulcrum_cli.rules.core import interceptor_variant, lasting, tracks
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
    steps, due = INCIDENT_OPS["fired-on-bogey"], _due_tonight(tx)
    earned = campaign.target(tx.mission.target).ops or 0
    return Escalation(steps, due, _lost(campaign, due + steps), _lost(campaign, due + steps + earned), unidentified)


def _due_tonight(tx: Transaction) -> int:
    """The Ops moves that the Daily Summary will make, as things stand."""
    campaign = tx.campaign
    daily = sum(tx.amount(source.effects.ops) for source in lasting.each_day(campaign))
    incidents = variant(campaign).incident_moves(tx, tx.mission)
    return total(campaign.daybook.queued.get("ops", ())) + total(incidents) + daily


def _lost(campaign: Campaign, steps: int) -> bool:
    reached = max(0, len(tracks.passed(campaign, "ops")) + steps)
    return any(space.defeat for space in (tracks.spaces(campaign, "ops") or ())[:reached])


def warn(tx: Transaction, salvos: dict[str, list[str]]) -> None:
    shots = (of_shot(tx, key, name) for key, names in salvos.items() for name in names)
    for each in dict.fromkeys(filter(None, shots)):
        for note in each.warnings:
            tx.report("warning", note=note, code="peril" if each.grave else None)
