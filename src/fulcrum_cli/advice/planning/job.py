"""What a Mission has yet to do, and what each weapon does toward it. Work is counted in Hits."""

from functools import lru_cache
from typing import NamedTuple

from fulcrum_cli.advice.planning import chances
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.box import ENEMIES
from fulcrum_cli.model.cards.schema import EnemyCard, WeaponCard
from fulcrum_cli.model.names import fold
from fulcrum_cli.rules.combat import shots
from fulcrum_cli.rules.combat.shots import Foe
from fulcrum_cli.rules.core import targets
from fulcrum_cli.rules.core.variant import order_in_force

OBJECTIVE = 1.6  # the Hits that one Objective is worth, with the weapons that are wasted on it


class Job(NamedTuple):
    target: Foe
    hits: int
    objective: Foe
    objectives: int

    @property
    def done(self) -> bool:
        return not self.hits and not self.objectives

    @property
    def ground(self) -> float:
        return self.hits + (OBJECTIVE * self.objectives if self.objective.kind == "site" else 0)

    @property
    def air(self) -> float:
        return OBJECTIVE * self.objectives if self.objective.kind == "bandit" else 0


class Work(NamedTuple):
    mean: float
    variance: float


NO_WORK = Work(0.0, 0.0)


def job_of(campaign: Campaign, target: int) -> Job:
    """Return what a Target takes, less what the Mission in hand has scored against it."""
    goal, mission = targets.goal(campaign, target, targets.infra_hits(campaign) or 0), campaign.mission
    hits, objectives = goal.hits_left, goal.objectives_left
    if mission and mission.target == target:
        hits, objectives = max(0, hits - mission.hits), max(0, objectives - mission.objectives)
        if mission.detonated:
            hits = objectives = 0
    return Job(shots.target_foe(campaign, target), hits, _objective(campaign, target), objectives)


def _objective(campaign: Campaign, target: int) -> Foe:
    """Return a Target's Objective as a foe. The first of a mixed group stands for all."""
    card = campaign.target(target)
    if not card.objectives:
        return Foe("", "bandit")
    name = next(iter(card.objective_names), "")
    counter = ENEMIES.get(campaign.cards, name) if name else EnemyCard()
    on_the_ground = fold(card.objective or "") == "site" or (card.has("ground objs") and not card.has("air objs"))
    return Foe(name, counter.kind or ("site" if on_the_ground else "bandit"), (), counter)


@lru_cache(chances.KEPT)
def work_of(card: WeaponCard, job: Job, modifier: int) -> Work:
    """Return one counter's work against the Target or an Objective, whichever it does more to."""
    ways = [NO_WORK]
    if job.hits and (odds := chances.of_weapon(card, job.target, modifier)):
        ways.append(Work(odds.mean, odds.variance))
    if job.objectives and (odds := chances.of_weapon(card, job.objective, modifier)):
        ways.append(Work(OBJECTIVE * odds.hit, OBJECTIVE**2 * odds.hit * (1 - odds.hit)))
    return max(ways)


def at_peace(campaign: Campaign) -> bool:
    """Return whether the Order is to Identify or to Escort, so that no weapon is to be fired."""
    return campaign.interceptor and order_in_force(campaign) != "attack"


def reach(card: WeaponCard) -> int:
    return card.range[1] if card.range else 0
