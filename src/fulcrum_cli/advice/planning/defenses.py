"""What a Target's defenses can be expected to do: the Sites as placed or as the cup has them, and the Bandits."""

from collections import defaultdict
from itertools import product
from statistics import fmean
from typing import NamedTuple

from fulcrum_cli.advice.planning import chances, routes
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.box import ENEMIES, SHEETS, Box, once_per_box
from fulcrum_cli.model.cards.schema import EnemyCard
from fulcrum_cli.model.cards.target import Defenses
from fulcrum_cli.model.cards.track import Space
from fulcrum_cli.model.clauses.structure import clauses
from fulcrum_cli.model.display import ALL_AREAS, APPROACH, CENTER, MIDDLE_RINGS, PRE_APPROACH, STAND_OFF, Area
from fulcrum_cli.model.facts import total
from fulcrum_cli.model.vocabulary import EnemyKind
from fulcrum_cli.rules.board import deployment, state
from fulcrum_cli.rules.core import lasting, tracks
from fulcrum_cli.rules.core.variant import ops

Kinds = tuple[tuple[EnemyCard, float], ...]  # counters, each with a number or a chance
_FROM_THE_NORTH = (STAND_OFF[0], PRE_APPROACH[0], APPROACH[0])
UNSEEN = 0.6  # of the average danger on the way in: once the Sites are placed, the best of four sides is taken
_TYPICAL = EnemyCard(attack=(4, 7, 10), range=1)  # stands in while the cup is not known


class Defender(NamedTuple):
    """Danger is the menace of all the shots that the flight as a whole will face."""

    center: tuple[float, float]  # from the Sites, in one Turn there at Low and at High
    outer: float  # from the Sites, as far as an Approach Area
    sites: Kinds  # that bear on the way in
    bandits: float  # their number
    bandit_menace: float  # of one shot
    lost_turn: float  # the chance that an Event cuts the Mission short


def expected(campaign: Campaign, target: int) -> Defender:
    bandits, menace = _bandits(campaign, target)
    if not campaign.board or not campaign.mission or campaign.mission.target != target:
        unseen = _unseen_sites(campaign.cards, campaign.sheet, *draws(campaign, target, "site"))
        return Defender(*unseen, bandits, menace, lost_turn(campaign.cards))
    placed = state.enemies(campaign, "site").values()
    fire = routes.danger(campaign, placed)
    outer, way = _outer(campaign, fire)
    met = [(area, height) for area in (*way, CENTER) for height in routes.HEIGHTS]
    sites = [state.card(campaign, site) for site in placed if not routes.cover_of(campaign, site).isdisjoint(met)]
    kinds = tuple((card, 1.0) for card in sites)
    return Defender(_in_the_center(fire), outer, kinds, bandits, menace, lost_turn(campaign.cards))


def _in_the_center(fire: routes.Danger) -> tuple[float, float]:
    return fire[CENTER, "low"], fire[CENTER, "high"]


@once_per_box
def lost_turn(box: Box) -> float:
    """Return the chance that one of the known Events takes a Turn away."""
    spared = 1.0
    for leg in ("target-bound", "over-target"):
        if deck := [card for card in box.events.values() if card.phase in (None, leg)]:
            spared *= fmean(all(each.turns >= 0 for each in clauses(card.effects)) for card in deck)
    return 1 - spared


def _outer(campaign: Campaign, fire: routes.Danger) -> tuple[float, list[Area]]:
    tolls = {area: routes.toll(fire, area) for area in ALL_AREAS}
    return routes.way_in(campaign, tolls, STAND_OFF, CENTER, 1, 3)


def draws(campaign: Campaign, target: int, kind: EnemyKind) -> tuple[int, int]:
    """Count the draws before Turn 1: for each Approach Area, and for the Center."""
    card = campaign.target(target)
    printed = (card.sites if kind == "site" else card.bandits) or Defenses()
    each_turn = deployment.arrivals(campaign, target) if kind == "bandit" else ()
    once = tuple(each for each in lasting.in_force(campaign, f"{kind}s", target=target) if each not in each_turn)
    approach = (printed.approach or 0) + total(lasting.in_force(campaign, f"approach_{kind}s", target=target))
    return max(0, approach), max(0, (printed.center or 0) + total(once))


@once_per_box
def _cup(box: Box, sheet: str, kind: EnemyKind) -> Kinds:
    """Each counter of that kind, with its chance in one draw."""
    counters = SHEETS.get(box, sheet).cup
    if not counters:
        return ((_TYPICAL, 0.6),)
    size = sum(counter.count for counter in counters)
    named = ((counter.site if kind == "site" else counter.bandit, counter.count) for counter in counters)
    return tuple((ENEMIES.get(box, name), count / size) for name, count in named if name)


@once_per_box
def _unseen_sites(box: Box, sheet: str, approach: int, center: int) -> tuple[tuple[float, float], float, Kinds]:
    """Weigh the Sites yet to be drawn. Every side is alike, so the way in from the north stands for all."""
    from_approaches, from_center = _fire_of_a_draw(box, sheet)
    fire: routes.Danger = defaultdict(float)
    for place in product((*_FROM_THE_NORTH, CENTER), routes.HEIGHTS):
        fire[place] = approach * from_approaches[place] + center * from_center[place]
    outer = UNSEEN * sum(routes.toll(fire, area) for area in _FROM_THE_NORTH)
    cup = _cup(box, sheet, "site")
    met = tuple((card, share * (center + approach * (3 if card.range else 1))) for card, share in cup)
    return _in_the_center(fire), outer, met


@once_per_box
def _fire_of_a_draw(box: Box, sheet: str) -> tuple[routes.Danger, routes.Danger]:
    """Weigh one draw for each Approach Area, and one for the Center, taking half the middle rings as black."""
    from_approaches: routes.Danger = defaultdict(float)
    from_center: routes.Danger = defaultdict(float)
    for card, share in _cup(box, sheet, "site"):
        menace = share * chances.menace(card)
        for place in routes.cover(box, card, CENTER, None):
            from_center[place] += menace
        for site in APPROACH:
            for area, height in routes.cover(box, card, site, None):
                from_approaches[area, height] += menace / 2 if area in MIDDLE_RINGS and area != site else menace
    return from_approaches, from_center


def _bandits(campaign: Campaign, target: int) -> tuple[float, float]:
    """Weigh the Bandits to be expected. Below Red, none attacks."""
    if campaign.interceptor and ops(campaign).condition != "red":
        return 0.0, 0.0
    approach, center = draws(campaign, target, "bandit")
    each_turn = total(deployment.arrivals(campaign, target))
    drawn = max(0, 4 * approach + center + 2 * each_turn + (tracks.space(campaign, "intel") or Space()).bandits)
    cup = _cup(campaign.cards, campaign.sheet, "bandit")
    found = sum(share for _, share in cup)
    return drawn * found, sum(share * chances.menace(card) for card, share in cup) / found if found else 0.0
