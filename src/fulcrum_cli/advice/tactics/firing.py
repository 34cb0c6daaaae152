"""Whom to attack, with what, and when to spend SA on it."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from fulcrum_cli.advice.planning import chances
from fulcrum_cli.advice.planning.job import OBJECTIVE, at_peace, most, reach
from fulcrum_cli.advice.results import Advice, Alternative
from fulcrum_cli.advice.tactics.fight import Fight, Option, worth_of_a_spare
from fulcrum_cli.model.actions.board import Attack
from fulcrum_cli.model.board import TARGET
from fulcrum_cli.model.figures import ER_RANGE
from fulcrum_cli.model.names import counted, slug
from fulcrum_cli.rules.board import initiative, state
from fulcrum_cli.rules.core import targets
from fulcrum_cli.rules.core.variant import escalates
from fulcrum_cli.rules.mission import weapons

ENOUGH = 0.97  # a salvo that is this likely to finish the Target keeps its other bombs
ENOUGH_FOR_NOW = 0.75  # the same, while Objectives want bombs too
LONG_SHOT = 0.3  # at a lower chance, a weapon is kept for a closer shot
SA = 0.3  # of a counter that a bomber will want


class Volley(NamedTuple):
    worth: float
    who: str
    key: str
    counters: list[str]
    says: str


def attack(fight: Fight) -> Advice | None:
    """Advise an attack. The strongest goes first, so that the others know what is left; at Objectives, the weakest."""
    campaign = fight.campaign
    pilots = [who for who in fight.able if initiative.may_act(campaign, who) and fight.in_reach(who)]
    if len(pilots) > 1 and not fight.job.done:
        pilots.sort(key=lambda who: most(fight.strength[who]), reverse=not fight.job.objectives)
    for who in pilots:
        salvos = (_at_the_target(fight, who) if key == TARGET else _at(fight, who, key) for key in _marks(fight, who))
        if not (volleys := sorted(filter(None, salvos), reverse=True)):
            continue
        best, sa = volleys[0], initiative.needs_sa(campaign, who)
        if best.worth > (_cost_of_sa(fight, best) if sa else 0):
            return Advice((_order(best, sa=sa),), f"{campaign.called(who)} has {best.says}.", _others(fight, volleys))
    return None


def _others(fight: Fight, volleys: list[Volley]) -> Iterator[Alternative]:
    """Yield what he might do in place of the first volley. No choice is taken to cost more than the Mission."""
    best, at_stake = volleys[0].worth, abs(fight.stake) + fight.harm
    for other in volleys[1:]:
        yield Alternative(f"to attack {fight.board.label(other.key)}", min(at_stake, best - other.worth))
    yield Alternative("not to make this attack", min(at_stake, best))


def _marks(fight: Fight, who: str) -> list[str]:
    """List the enemies to aim at, one of each pair of twins. A Bogey is left alone, as a shot moves Ops."""
    marks: dict[object, str] = {}
    for key in fight.in_reach(who):
        enemy = fight.board.enemies.get(key)
        if not enemy or enemy.kind != "bogey":
            marks.setdefault(enemy and (enemy.name, enemy.area, enemy.objective, enemy.red), key)
    return list(marks.values())


def _order(salvo: Volley, *, sa: bool = False) -> Attack:
    load = tuple((count, slug(name), None) for name, count in Counter(salvo.counters).items())
    return Attack(load, pilot=salvo.who, at=salvo.key, sa=sa)


def _cost_of_sa(fight: Fight, salvo: Volley) -> float:
    if salvo.key == TARGET and weapons.CANNON not in salvo.counters:
        return 0.0
    campaign = fight.campaign
    slow = [who for who, effort in fight.strength.items() if most(effort) and fight.flying[who].speed == "slow"]
    spare = sum(initiative.sa_left(campaign, who) for who in initiative.donors(campaign, salvo.who)) > len(slow)
    return SA if fight.job.hits and not spare else 0.0


def _at_the_target(fight: Fight, who: str) -> Volley | None:
    need, overkill = fight.job.hits, _overkill_left(fight)
    if fight.job.done and not overkill:
        return None
    options = fight.options(who, TARGET)
    bomb = next((each for each in options if each.card.kind == "nuclear"), None)
    if bomb and not fight.job.done and not fight.board.falling:
        return Volley(fight.stake, who, TARGET, [bomb.weapon], f"{bomb.weapon}, which would do the whole job")
    options = [each for each in options if each.card.kind != "nuclear"]
    if not options or not (need or overkill):
        return None
    sure = ENOUGH_FOR_NOW if fight.job.objectives and fight.turns_left else ENOUGH
    fired, by_hits = _enough(options, overkill or need, sure)
    mean, chance = sum(each.odds.mean for each in fired), sum(by_hits[need or overkill :])
    if not need:
        worth = chance + 0.1 * mean - sum(worth_of_a_spare(fight.campaign, each.card) for each in fired)
    elif fight.job.objectives and sum(most(each) for other, each in fight.strength.items() if other != who) > need:
        worth = fight.worth_of_work(mean) / 3  # the others can score the Hits, and each Objective takes an attack
    else:
        worth = fight.worth_of_work(min(mean, need))
    wanted = f"{counted(need, 'Hit')} still needed" if need else f"{counted(overkill, 'Hit')} to Overkill"
    says = f"{chance:.0%} for the {wanted}, and scores {mean:.1f} on average"
    if not round(chance, 2):
        says = f"an attack that scores {mean:.1f} on average, of the {wanted}"
    return Volley(worth, who, TARGET, [each.weapon for each in fired], says)


def _enough(options: list[Option], hits: int, sure: float) -> tuple[list[Option], list[float]]:
    """The best counters, until they are that `sure` to score those Hits; and the spread of their Hits."""
    bombs = [each for each in options if each.weapon != weapons.CANNON for _ in range(each.carried)] or options
    fired, by_hits = [], [1.0]
    for option in sorted(bombs, key=lambda each: -each.odds.mean):
        if sum(by_hits[hits:]) < sure:
            fired.append(option)
            by_hits = chances.with_one_more(by_hits, option.odds)
    return fired, by_hits


def _overkill_left(fight: Fight) -> int:
    goal = targets.known_goal(fight.campaign, fight.mission.target)
    return max(0, goal.overkill_left - fight.mission.hits) if goal and goal.overkill_left else 0


def _at(fight: Fight, who: str, key: str) -> Volley | None:
    """Build a volley at one enemy, counter by counter, while one more is worth its cost."""
    prize, enemy = fight.worth_of_a_kill(key), fight.board.enemies[key]
    if prize <= 0:
        return None
    options = fight.options(who, key)
    costs = {each: _cost_at(fight, each, objective=enemy.objective) for each in options}
    best = None
    for guns in (False, True):
        counters = [each for each in options if (each.weapon == weapons.CANNON) == guns for _ in range(each.carried)]
        worth, missed, fired = 0.0, 1.0, []
        for option in sorted(counters, key=lambda each: costs[each] - each.odds.hit * prize):
            gain = missed * option.odds.hit * prize - costs[option]
            if gain > 0 and missed > 0.02:
                worth, missed = worth + gain, missed * (1 - option.odds.hit)
                fired.append(option.weapon)
        if fired and (not best or worth > best.worth):
            best = Volley(worth, who, key, fired, f"{1 - missed:.0%} to Destroy {fight.board.label(key)}")
    return best


def _cost_at(fight: Fight, option: Option, *, objective: bool) -> float:
    """Return a counter's cost against an Objective: what it could do in another attack, if one will come."""
    if not objective or not fight.job.objectives:
        return fight.worth_of_a_counter(option)
    more_to_do = fight.job.objectives > 1 or fight.job.hits or len(fight.able) > 1
    if option.weapon == weapons.CANNON or not fight.turns_left:
        return 0.0
    return fight.worth_of_work(OBJECTIVE) * option.odds.hit * (0.3 if more_to_do else 0.1)


def extended_range(fight: Fight) -> Advice | None:
    """Advise the shots at Extended Range: one counter for each enemy that is worth it."""
    campaign = fight.campaign
    if campaign.interceptor and (at_peace(campaign) or escalates(campaign, er=True)):
        return None
    declared = {each.at for each in fight.board.declared}
    pilots = [who for who in fight.able if any(reach(card) >= ER_RANGE for _, card, _ in fight.armament(who))]
    keys = [key for key in fight.board.in_order if key not in declared]
    options = (option for who in pilots for key in keys for option in fight.options(who, key))
    best = max((_from_afar(fight, each) for each in options if each.odds.hit > LONG_SHOT), default=None)
    if not best or best.worth <= 0:
        return None
    return Advice((_order(best),), f"{campaign.called(best.who)} has {best.says}.")


def _from_afar(fight: Fight, option: Option) -> Volley:
    enemy, prize = fight.board.enemies[option.key], fight.worth_of_a_kill(option.key)
    if enemy.kind == "bogey" and fight.job.objectives:
        prize = fight.worth_of_work(OBJECTIVE) * fight.board.unseen / len(state.enemies(fight.campaign, "bogey"))
    worth = option.odds.hit * prize - _cost_at(fight, option, objective=enemy.objective or enemy.kind == "bogey")
    says = f"{option.odds.hit:.0%} to Destroy {fight.board.label(option.key)} before Turn 1"
    return Volley(worth, option.who, option.key, [option.weapon], says)
