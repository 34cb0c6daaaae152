"""An Interceptor Mission on the board: the tactic, Identifying and Escorting, and who goes to which Bogeys."""

from collections import Counter
from itertools import cycle, islice

from fulcrum_cli.advice.planning import intercepts, worth
from fulcrum_cli.advice.planning.job import at_peace, reach
from fulcrum_cli.advice.planning.routes import Place
from fulcrum_cli.advice.results import Advice
from fulcrum_cli.advice.tactics.fight import Fight
from fulcrum_cli.model.actions.board import Escort, Identify
from fulcrum_cli.model.actions.mission import ChooseTactic
from fulcrum_cli.model.actions.rolls import RollEscort, RollIdentify
from fulcrum_cli.model.display import CENTER, Area
from fulcrum_cli.model.figures import DIE, FAILED_INTERCEPT_STRESS, INCIDENT_OPS
from fulcrum_cli.model.vocabulary import title
from fulcrum_cli.odds import exact
from fulcrum_cli.rules.board import bogeys, initiative, layout, state
from fulcrum_cli.rules.board import intercepts as rolls
from fulcrum_cli.rules.board.bogeys import opposition
from fulcrum_cli.rules.combat import interceptor
from fulcrum_cli.rules.core.variant import ops, order_in_force
from fulcrum_cli.rules.queries import board_choices

ACCIDENT = 0.3  # the VP that one costs in Damage and Stress


def tactic(fight: Fight) -> Advice:
    if not at_peace(fight.campaign):
        return Advice((ChooseTactic("high-aspect"),), "High Aspect gains a move, and hinders no attack.")
    best, chance = intercepts.best_tactic(fight.campaign, fight.mission.target, fight.able)
    return Advice((ChooseTactic(best),), f"{title(best)} gives the best chance of the Order, about {chance:.0%}.")


def deed(fight: Fight) -> Advice | None:
    """The likeliest Identify or Escort that serves the Order. One who holds an Objective risks no accident."""
    campaign, order, found = fight.campaign, order_in_force(fight.campaign), []
    for who in fight.able if not fight.job.done else ():
        if not initiative.may_act(campaign, who) or fight.mission.flight[who].escorting:
            continue
        sa = initiative.needs_sa(campaign, who)
        for kind, key in opposition(campaign).deeds(campaign, who):
            if kind == "identify" and fight.board.unseen:
                found.append((_chance(fight, rolls.identify_roll(campaign, who)), not sa, who, ""))
            elif kind == "escort" == order:
                found.append((_chance(fight, rolls.escort_roll(campaign, who, key)), not sa, who, key))
    if not found or max(found)[0] * fight.stake <= _risk(fight):
        return None
    chance, free, who, key = max(found)
    action = Escort(pilot=who, at=key, sa=not free) if key else Identify(pilot=who, sa=not free)
    what = f"Escort {fight.board.label(key)}" if key else "Identify the Bogeys in his Area"
    return Advice((action,), f"{campaign.called(who)} has {chance:.0%} to {what}.")


def _risk(fight: Fight) -> float:
    """Return what a try may cost: a natural 1 is an accident, and the first of them moves Ops."""
    steps = 0 if "accident" in fight.mission.incidents else INCIDENT_OPS["accident"]
    accident = ACCIDENT - worth.of_move(fight.campaign, "ops", steps)
    return accident / DIE + FAILED_INTERCEPT_STRESS * fight.price.stress


def _chance(fight: Fight, roll: RollIdentify | RollEscort) -> float:
    return float(exact.chance_of(interceptor.intercept_check(fight.tx, roll), "success"))


def _goals(fight: Fight) -> list[Area]:
    """Return an Area for each Pilot wanted: at the known Objectives first, then where most Bogeys are."""
    campaign, enemies = fight.campaign, fight.board.enemies
    known = bogeys.unescorted(campaign, None) if order_in_force(campaign) != "identify" else []
    hidden = Counter(each.area for each in state.enemies(campaign, "bogey").values() if fight.board.unseen)
    crowded = [area for area, count in hidden.most_common() for _ in range(min(count, 2))]
    return [*(enemies[key].area for key in known), *crowded] or [CENTER]


def places(fight: Fight) -> dict[str, Place]:
    """The nearest free Pilot goes to each goal in turn. One who is out of the fight goes home."""
    campaign, found = fight.campaign, {}
    free = [who for who in fight.able if not fight.mission.flight[who].escorting]
    for goal in islice(cycle(_goals(fight)), len(free)):
        away = layout.ranges(campaign, goal)
        who = min(free, key=lambda who: away[fight.flying[who].area])
        free.remove(who)
        within = _range_wanted(fight, who, goal)
        found[who] = min(board_choices.areas(campaign, who), key=lambda area: abs(away[area] - within))
    for who in fight.flying.keys() - set(fight.able):
        found[who] = max(board_choices.areas(campaign, who), key=lambda area: layout.distance(campaign, CENTER, area))
    return {who: (found[who], fight.flying[who].altitude) for who in sorted(found)}


def _range_wanted(fight: Fight, who: str, goal: Area) -> int:
    """Return a Range that is near enough for all his weapons, and for any Bogeys to reveal themselves."""
    if at_peace(fight.campaign):
        return 0
    within = min((reach(card) for _, card, _ in fight.armament(who)), default=0)
    if state.enemies(fight.campaign, "bogey", goal):
        return min(within, ops(fight.campaign).range or 0)
    return within
