"""The fight as the policy sizes it up. Each figure is worked out when it is first wanted."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from fulcrum_cli.advice.planning import chances, loads, routes, worth
from fulcrum_cli.advice.planning.chances import QuickOdds
from fulcrum_cli.advice.planning.job import NO_WORK, OBJECTIVE, Effort, Job, Work, effort_of, job_of, most, reach
from fulcrum_cli.model.board import TARGET
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.schema import WeaponCard
from fulcrum_cli.model.display import APPROACH, CENTER, Area
from fulcrum_cli.rules.board import layout, sighting, state, turn
from fulcrum_cli.rules.combat import attacks, shots
from fulcrum_cli.rules.core import crew
from fulcrum_cli.rules.core.transaction import Transaction
from fulcrum_cli.rules.mission import weapons

MISSILE = 0.12  # the worth of one that may yet find a better mark
BOMB = 0.02  # of a WP that is left over, for CSAR
RESCUE = 0.25  # and with a Pilot down


class Option(NamedTuple):
    """A legal shot."""

    who: str
    key: str
    weapon: str
    card: WeaponCard
    carried: int
    odds: QuickOdds


def worth_of_a_spare(campaign: Campaign, card: WeaponCard) -> float:
    """What a counter that the job does not need may yet do for CSAR."""
    if card.kind != "ground":
        return 0.0
    return (card.wp or 1) * (RESCUE if crew.csar_owed(campaign) else BOMB)


class Fight:
    def __init__(self, tx: Transaction) -> None:
        self.tx, self.campaign, self.mission = tx, tx.campaign, tx.mission
        self.board, self.flying = state.of(tx.campaign), state.flying(tx.campaign)

    @cached_property
    def job(self) -> Job:
        return job_of(self.campaign, self.mission.target)

    @cached_property
    def price(self) -> worth.Prices:
        return worth.prices(self.campaign)

    @cached_property
    def stake(self) -> float:
        return worth.stake(self.campaign, self.mission.target, self.price)

    @cached_property
    def harm(self) -> float:
        """What one unit of menace costs."""
        return loads.HARM * self.price.loss

    @cached_property
    def able(self) -> list[str]:
        return [who for who in self.flying if attacks.able(self.campaign, who)]

    @cached_property
    def turns_left(self) -> int:
        """The Turns left after this one."""
        return turn.turns(self.campaign) - self.board.turn

    @cached_property
    def bandits(self) -> dict[str, float]:
        """The Bandits that can fire, with their menace."""
        every = ((key, each, state.card(self.campaign, each)) for key, each in self.board.enemies.items())
        return {
            key: chances.menace(card) for key, each, card in every if each.kind == "bandit" and state.armed(each, card)
        }

    @cached_property
    def goal(self) -> Area:
        """Where the job is."""
        areas = (each.area for each in self.board.enemies.values() if each.objective)
        return CENTER if self.job.hits else next(areas, CENTER)

    @property
    def staying(self) -> int:
        """The enemy steps that the flight is likely still to face, this Turn's included if it is to come."""
        this_turn = int(self.board.step == "fast")
        if self.job.done:
            return this_turn
        away = min((layout.distance(self.campaign, at.area, self.goal) for at in self.flying.values()), default=0)
        return this_turn + min(self.turns_left, max(1, away))

    def armament(self, who: str) -> Iterator[tuple[str, WeaponCard, int]]:
        """His counters, without the Cannon."""
        for name, count in weapons.carried(self.campaign, who).items():
            card = weapons.weapon_card(self.campaign, name)
            if card.hit:
                yield name, card, count

    def options(self, who: str, key: str, *, suppress: bool = False) -> list[Option]:
        found = []
        for shot in sighting.options(self.campaign, who, [key], suppress=suppress):
            if shot.card.hit:
                odds = chances.of_shot(shots.shot(self.tx, shot.aim, shot.weapon, shot.card))
                found.append(Option(who, key, shot.weapon, shot.card, shot.carried, odds))
        return [each for each in found if each.odds.hit or each.card.kind == "nuclear"]

    def in_reach(self, who: str) -> list[str]:
        """The Target and the counters that he may have a shot at. It spares the rules most of their checks."""
        air = ground = 0 if crew.aircraft(self.campaign, who).cannon else -1
        for _, card, _ in self.armament(who):
            if card.kind == "air":
                air = max(air, reach(card))
            else:
                ground = max(ground, reach(card))
        away = layout.ranges(self.campaign, self.flying[who].area)
        keys = [
            key
            for key, each in self.board.enemies.items()
            if away[each.area] <= (ground if each.kind == "site" else air)
        ]
        return [TARGET, *keys] if away[CENTER] <= ground else keys

    @cached_property
    def useful(self) -> dict[str, list[tuple[WeaponCard, Effort]]]:
        """Each one's counters that serve the job, and can still be brought within Range of it."""
        return {who: [each for each in self._efforts(who) if most(each[1])] for who in self.able}

    def _efforts(self, who: str) -> Iterator[tuple[WeaponCard, Effort]]:
        away = layout.distance(self.campaign, self.flying[who].area, self.goal) - self.turns_left
        for _, card, count in self.armament(who):
            if reach(card) < away:
                continue
            if card.kind == "nuclear":
                effort = tuple(Work(task.work, 0.0) for task in self.job.tasks)
            elif most(effort := effort_of(card, self.job, 0)) or card.kind == "ground":
                bonus = shots.modifier(self.campaign, who, "ata" if card.kind == "air" else "atg")
                effort = effort_of(card, self.job, bonus)
            yield from [(card, effort)] * count

    @cached_property
    def strength(self) -> dict[str, Effort]:
        """What each could still do toward the job, without his Cannon."""
        if self.job.done:
            return {}
        return {who: self.job.total(effort for _, effort in every) for who, every in self.useful.items()}

    def chance(self, more: Effort = (), times: int = 1) -> float:
        """Return the chance that the job gets done, with that much more effort; or less, if `times` is negative."""
        found = 1.0
        for at, task in enumerate(self.job.tasks):
            mean, variance = (times * more[at].mean, 0.0) if more else NO_WORK
            for effort in self.strength.values():
                mean += effort[at].mean
                variance += effort[at].variance + 0.1 * effort[at].mean ** 2
            if more and times > 0:
                variance += more[at].variance
            found *= chances.of_reaching(task.work, 0.9 * max(0.0, mean), variance)
        return found

    def cost_of_losing(self, effort: Effort) -> float:
        if not most(effort):
            return 0.0
        return max(0.0, self.stake) * (self.chance() - self.chance(effort, -1))

    def worth_of_work(self, work: float) -> float:
        """What work on the job is worth: more than its share of the stake, so the job comes before self-defence."""
        return 1.5 * self.stake * work / self.job.work

    def worth_of_a_counter(self, option: Option) -> float:
        """What one counter costs, if it is fired at something other than the job."""
        if option.weapon == weapons.CANNON:
            return 0.0
        cost = worth_of_a_spare(self.campaign, option.card)
        if self.job.done:
            return cost
        if option.card.kind == "air" and len(self.bandits) > 1 and option.carried < self.staying + 1:
            cost += MISSILE * self.harm
        return cost + self.cost_of_losing(effort_of(option.card, self.job, 0))

    def worth_of_a_kill(self, key: str) -> float:
        enemy = self.board.enemies[key]
        if enemy.objective and self.job.objectives:
            return self.worth_of_work(OBJECTIVE) + self.worth_of_threat(key)
        return self.worth_of_threat(key)

    def worth_of_threat(self, key: str) -> float:
        """The harm that it will do if it is left alone, and to the job as well."""
        campaign, enemy = self.campaign, self.board.enemies[key]
        harm = self.harm if self.job.done else self.harm + 0.1 * max(0.0, self.stake)
        if enemy.kind != "site":
            return self.bandits.get(key, 0.0) * self.staying * harm
        covered, now = routes.cover_of(campaign, enemy), self.board.step == "fast"
        shots = float(now and any((at.area, at.altitude) in covered for at in self.flying.values()))
        if not self.job.done and self.turns_left:
            lead = min(
                (at.area for at in self.flying.values()), key=lambda area: layout.distance(campaign, area, CENTER)
            )
            ahead = (CENTER, min(APPROACH, key=lambda area: layout.distance(campaign, lead, area)))
            for area in ahead[: layout.distance(campaign, lead, CENTER)] or ahead[:1]:
                shots += 0.4 * sum((area, height) in covered for height in routes.HEIGHTS)
        return chances.menace(state.card(campaign, enemy)) * shots * harm
