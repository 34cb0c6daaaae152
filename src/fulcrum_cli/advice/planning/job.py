"""What a Mission has yet to do, and what each weapon does toward it. Work is counted in Hits."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from fulcrum_cli.advice.planning import chances
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.box import ENEMIES
from fulcrum_cli.model.cards.schema import EnemyCard, WeaponCard
from fulcrum_cli.model.names import fold
from fulcrum_cli.rules.board import defenders, sighting
from fulcrum_cli.rules.combat import shots
from fulcrum_cli.rules.combat.shots import Foe
from fulcrum_cli.rules.core import targets
from fulcrum_cli.rules.core.variant import order_in_force

OBJECTIVE = 1.6  # the Hits that one Objective is worth, with the weapons that are wasted on it


class Work(NamedTuple):
    mean: float
    variance: float


NO_WORK = Work(0.0, 0.0)
Effort = tuple[Work, ...]  # toward each task of a job


class Task(NamedTuple):
    """Work that must be done on one foe, or on several that take the same sort of weapon."""

    foes: tuple[Foe, ...]
    hits: int
    objectives: int

    @property
    def work(self) -> float:
        return self.hits + OBJECTIVE * self.objectives

    @property
    def is_in_the_air(self) -> bool:
        return self.foes[0].kind == "bandit"


class Job:
    """The tasks of a Mission. Each foe is one. Those on the ground are one more together, as are those in the air."""

    def __init__(self, target: Foe, hits: int, objectives: tuple[Foe, ...]) -> None:
        self.target, self.hits, self.objectives = target, hits, len(objectives)
        self.done = not hits and not objectives
        self.tasks = [Task((foe,), 0, count) for foe, count in Counter(objectives).items()]
        if hits:
            self.tasks.append(Task((target,), hits, 0))
        self.work = sum(task.work for task in self.tasks)
        self.ground = sum(task.work for task in self.tasks if not task.is_in_the_air)
        for in_the_air in (False, True):
            alike = [task for task in self.tasks if task.is_in_the_air == in_the_air]
            if len(alike) > 1:
                foes = tuple(task.foes[0] for task in alike)
                self.tasks.append(Task(foes, sum(task.hits for task in alike), sum(task.objectives for task in alike)))

    def total(self, efforts: Iterable[Effort]) -> Effort:
        """Add up some efforts, task by task."""
        every = list(efforts)
        return tuple(
            Work(sum(each[at].mean for each in every), sum(each[at].variance for each in every))
            for at in range(len(self.tasks))
        )


_job = lru_cache(chances.KEPT)(Job)  # one object for each job, so that what is worked out from it is quick to look up


def job_of(campaign: Campaign, target: int) -> Job:
    """Return what a Target takes, less what the Mission in hand has scored against it."""
    goal, mission = targets.goal(campaign, target, targets.infra_hits(campaign) or 0), campaign.mission
    hits, objectives, placed = goal.hits_left, goal.objectives_left, []
    if mission and mission.target == target:
        hits, objectives = max(0, hits - mission.hits), max(0, objectives - mission.objectives)
        if mission.detonated:
            hits = objectives = 0
        if mission.board and objectives:
            placed = [sighting.foe(campaign, key) for key, each in mission.board.enemies.items() if each.objective]
    if objectives and len(placed) != objectives:
        names = defenders.last_objectives(campaign.target(target).objective_names, objectives)
        placed = [_objective(campaign, target, name or "") for name in names]
    return _job(shots.target_foe(campaign, target), hits, tuple(placed))


def _objective(campaign: Campaign, target: int, name: str) -> Foe:
    """Return an Objective that is not on the board yet. One that comes from the cup has no name."""
    card = campaign.target(target)
    counter = ENEMIES.get(campaign.cards, name) if name else EnemyCard()
    on_the_ground = fold(card.objective or "") == "site" or (card.has("ground objs") and not card.has("air objs"))
    return Foe(name, counter.kind or ("site" if on_the_ground else "bandit"), (), counter)


@lru_cache(chances.KEPT)
def effort_of(card: WeaponCard, job: Job, modifier: int) -> Effort:
    """Return what one counter would do toward each task, if it went at the foe that suits it best."""
    return tuple(max(_work_on(foe, card, modifier) for foe in task.foes) for task in job.tasks)


def _work_on(foe: Foe, card: WeaponCard, modifier: int) -> Work:
    if not (odds := chances.of_weapon(card, foe, modifier)):
        return NO_WORK
    if foe.kind == "target":
        return Work(odds.mean, odds.variance)
    return Work(OBJECTIVE * odds.hit, OBJECTIVE**2 * odds.hit * (1 - odds.hit))


def most(effort: Effort) -> float:
    """Return the work of a counter on the task that it does most for."""
    return max(effort, default=NO_WORK).mean


def at_peace(campaign: Campaign) -> bool:
    """Return whether the Order is to Identify or to Escort, so that no weapon is to be fired."""
    return campaign.interceptor and order_in_force(campaign) != "attack"


def reach(card: WeaponCard) -> int:
    return card.range[1] if card.range else 0
