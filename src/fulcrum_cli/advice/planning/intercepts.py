"""The chance of an Order to Identify or to Escort, and the tactic that serves it best."""

from fulcrum_cli.advice.planning import arsenal, chances, defenses
from fulcrum_cli.advice.planning.job import job_of
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.facts import total
from fulcrum_cli.model.figures import TACTIC_INTERCEPT
from fulcrum_cli.model.vocabulary import Tactic
from fulcrum_cli.rules.board import deployment, turn
from fulcrum_cli.rules.combat import shots
from fulcrum_cli.rules.core.variant import ops, order_in_force

_MORE_TURNS: dict[Tactic, int] = {"beam": 0, "stern": -1, "high-aspect": 1}  # among the Bogeys


def best_tactic(campaign: Campaign, target: int, pilots: list[str], lost_turn: float = 0.0) -> tuple[Tactic, float]:
    """Return the best tactic, and the chance of the Order. `lost_turn` is the chance that an Event yet takes a Turn."""
    turns = turn.turns(campaign, target)
    every = {each: _chance(campaign, target, pilots, each, turns) for each in _MORE_TURNS}
    best = max(every, key=lambda each: every[each])
    in_less_time = max(_chance(campaign, target, pilots, each, turns - 1) for each in _MORE_TURNS) if lost_turn else 0.0
    return best, (1 - lost_turn) * every[best] + lost_turn * in_less_time


def _chance(campaign: Campaign, target: int, pilots: list[str], tactic: Tactic, turns: int) -> float:
    """Return the chance of the Order, as each Pilot in turn rolls for an Identify and then for each Escort."""
    space, job = ops(campaign), job_of(campaign, target)
    escorts = job.objectives if order_in_force(campaign) == "escort" else 0
    if escorts > len(pilots) or not space.identify:
        return 0.0
    approach, center = defenses.draws(campaign, target, "bandit")
    each_turn = total(deployment.arrivals(campaign, target))
    very_high = any(foe.counter.very_high for task in job.tasks for foe in task.foes)
    bonuses = [shots.modifier(campaign, who, "ata", target) + TACTIC_INTERCEPT.get(tactic, 0) for who in pilots]
    first = 1 + arsenal.WAY_IN - (tactic == "high-aspect")
    done = [1.0] + [0.0] * (1 + escorts)  # the chance that just so many rolls have succeeded
    if space.condition != "white" and space.range is not None:  # the Bogeys show themselves
        done[0], done[1] = 0.0, 1.0
    for now in range(first, first + turns - arsenal.WAY_IN + _MORE_TURNS[tactic]):
        others = center + now * each_turn
        for bonus in bonuses:
            identify = chances.of_roll(space.identify, bonus - others - job.objectives)
            escort = chances.of_roll(space.escort or 0, bonus - others // 2, lower=very_high)
            for count in reversed(range(1 + escorts)):
                moved = done[count] * min(0.9, escort * (1 - (count - 1) / len(pilots)) if count else identify)
                done[count], done[count + 1] = done[count] - moved, done[count + 1] + moved
    in_the_center = (center + job.objectives) / (4 * approach + center + job.objectives or 1)
    return done[-1] * (0.5 + 0.5 * in_the_center) ** job.objectives
