"""What a counter, a kill and a Hit are worth in the fight as it stands."""

from fulcrum_cli.advice.planning import chances, routes
from fulcrum_cli.advice.planning.job import OBJECTIVE, work_of
from fulcrum_cli.advice.tactics.fight import Fight, Option
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.schema import WeaponCard
from fulcrum_cli.model.display import APPROACH, CENTER
from fulcrum_cli.rules.board import layout, state
from fulcrum_cli.rules.core import crew
from fulcrum_cli.rules.mission import weapons

MISSILE = 0.12  # the worth of one that may yet find a better mark
BOMB = 0.02  # of a WP that is left over, for CSAR
RESCUE = 0.25  # and with a Pilot down


def of_work(fight: Fight, work: float) -> float:
    """More than its share of the stake, so that the job comes before self-defence."""
    return 1.5 * fight.stake * work / (fight.job.ground + fight.job.air)


def of_a_spare(campaign: Campaign, card: WeaponCard) -> float:
    """What a counter that the job does not need may yet do for CSAR."""
    if card.kind != "ground":
        return 0.0
    return (card.wp or 1) * (RESCUE if crew.csar_owed(campaign) else BOMB)


def of_a_counter(fight: Fight, option: Option) -> float:
    """Of one counter that is fired at something other than the job."""
    if option.weapon == weapons.CANNON:
        return 0.0
    cost = of_a_spare(fight.campaign, option.card)
    if fight.job.done:
        return cost
    if option.card.kind == "air" and len(fight.bandits) > 1 and option.carried < fight.staying + 1:
        cost += MISSILE * fight.harm
    return cost + fight.cost_of_losing(work_of(option.card, fight.job, 0).mean)


def of_a_kill(fight: Fight, key: str) -> float:
    enemy = fight.board.enemies[key]
    if enemy.objective and fight.job.objectives:
        return of_work(fight, OBJECTIVE) + of_threat(fight, key)
    return of_threat(fight, key)


def of_threat(fight: Fight, key: str) -> float:
    """The harm that it will do if it is left alone, and to the job as well."""
    campaign, enemy = fight.campaign, fight.board.enemies[key]
    harm = fight.harm if fight.job.done else fight.harm + 0.1 * max(0.0, fight.stake)
    if enemy.kind != "site":
        return fight.bandits.get(key, 0.0) * fight.staying * harm
    covered, now = routes.cover_of(campaign, enemy), fight.board.step == "fast"
    shots = float(now and any((at.area, at.altitude) in covered for at in fight.flying.values()))
    if not fight.job.done and fight.turns_left:
        lead = min((at.area for at in fight.flying.values()), key=lambda area: layout.distance(campaign, area, CENTER))
        ahead = (CENTER, min(APPROACH, key=lambda area: layout.distance(campaign, lead, area)))
        for area in ahead[: layout.distance(campaign, lead, CENTER)] or ahead[:1]:
            shots += 0.4 * sum((area, height) in covered for height in routes.HEIGHTS)
    return chances.menace(state.card(campaign, enemy)) * shots * harm
