"""An enemy's attack that waits on the board: its roll, and the answers that are open."""

from fulcrum_cli.model.actions import BLANK, Action
from fulcrum_cli.model.actions.board import Decoy, Suppress, TakeFire
from fulcrum_cli.model.actions.rolls import RollEnemy
from fulcrum_cli.model.board import Incoming
from fulcrum_cli.model.campaign import Campaign, Mission
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.rules.board import sighting, state
from fulcrum_cli.rules.board.bogeys import opposition
from fulcrum_cli.rules.combat import attacks, defense
from fulcrum_cli.rules.core import crew


def as_roll(campaign: Campaign, attack: Incoming) -> RollEnemy:
    board, interfere = state.of(campaign), opposition(campaign).stance(campaign) == "interfere"
    altitude = board.aircraft[attack.pilot].altitude
    return RollEnemy(
        board.enemies[attack.enemy].name, interfere, range=attack.range, altitude=altitude, pilot=attack.pilot
    )


def suppression_objection(campaign: Campaign, attack: Incoming) -> str:
    if as_roll(campaign, attack).interfere:
        return "Interference cannot be Suppressed."
    return "Each attack may be Suppressed only once, and that has failed." if attack.suppression_failed else ""


def unrecorded(campaign: Campaign, mission: Mission, who: str) -> bool:
    """His counters are on the table only, so he may have any shot."""
    combat = crew.role(campaign, who) == "combat"
    return combat and mission.flight[who].weapons is None and attacks.able(campaign, who)


def suppressors(campaign: Campaign, mission: Mission, attack: Incoming) -> list[str]:
    if suppression_objection(campaign, attack):
        return []
    return [
        who
        for who in state.flying(campaign)
        if unrecorded(campaign, mission, who) or sighting.options(campaign, who, [attack.enemy], suppress=True)
    ]


def may_evade(campaign: Campaign, mission: Mission, attack: Incoming) -> bool:
    return not (as_roll(campaign, attack).interfere and mission.flight[attack.pilot].escorting)


def answers(campaign: Campaign, mission: Mission, attack: Incoming) -> tuple[Action, ...]:
    """Those besides taking the attack."""
    found: list[Action] = []
    if defense.ecm(campaign, attack.pilot) and not mission.flight[attack.pilot].decoy_failed:
        found.append(Decoy())
    if suppressors(campaign, mission, attack):
        found.append(Suppress(BLANK, BLANK))
    if may_evade(campaign, mission, attack):
        found.append(TakeFire(evade=True))
    return tuple(found)


def ways(campaign: Campaign, mission: Mission, attack: Incoming) -> Step:
    return Step(TakeFire(), instead=answers(campaign, mission, attack))
