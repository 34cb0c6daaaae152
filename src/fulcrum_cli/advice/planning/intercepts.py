"""The odds of an Interceptor Mission whose Order is to Identify or to Escort, and the tactic that is best for it."""

from fulcrum_cli.advice.planning import arsenal, chances, defenses
from fulcrum_cli.advice.planning.job import job_of
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.figures import TACTIC_INTERCEPT, TRAIT_TURNS, TURNS
from fulcrum_cli.model.vocabulary import Tactic
from fulcrum_cli.rules.core import interceptor_variant

_MORE_TURNS: dict[Tactic, int] = {"beam": 0, "stern": -1, "high-aspect": 1}  # among the Bogeys
_WAY_IN = 3  # Turns


def at_peace(campaign: Campaign) -> bool:
    return campaign.interceptor and interceptor_variant.order(campaign) != "attack"


def best_tactic(campaign: Campaign, target: int, pilots: list[str]) -> tuple[Tactic, float]:
    """Return the best tactic, with its chance of fulfilling the Order."""
    return max(((each, _chance(campaign, target, pilots, each)) for each in _MORE_TURNS), key=lambda pair: pair[1])


def _chance(campaign: Campaign, target: int, pilots: list[str], tactic: Tactic) -> float:
    """Return the chance of the Order, as each Pilot in turn rolls for an Identify and then for each Escort."""
    space, job, card = interceptor_variant.ops(campaign), job_of(campaign, target), campaign.target(target)
    escorts = job.objectives if interceptor_variant.order(campaign) == "escort" else 0
    approach, center = defenses.draws(campaign, target, "bandit")
    turns = TURNS - _WAY_IN + _MORE_TURNS[tactic] + sum(more for trait, more in TRAIT_TURNS.items() if card.has(trait))
    if escorts > len(pilots) or not space.identify:
        return 0.0
    done = [1.0] + [0.0] * (1 + escorts)  # the chance that just so many rolls have succeeded
    for who in pilots * max(0, turns):
        bonus = arsenal.modifier(campaign, who, "ata", target) + TACTIC_INTERCEPT.get(tactic, 0)
        identify = chances.of_roll(space.identify, bonus - center - job.objectives)
        escort = chances.of_roll(space.escort or 0, bonus - center // 2, lower=bool(job.objective.counter.very_high))
        for count in reversed(range(1 + escorts)):
            moved = done[count] * min(0.9, escort * (1 - (count - 1) / len(pilots)) if count else identify)
            done[count], done[count + 1] = done[count] - moved, done[count + 1] + moved
    in_the_center = (center + job.objectives) / (4 * approach + center + job.objectives or 1)
    return done[-1] * (0.5 + 0.5 * in_the_center) ** job.objectives
