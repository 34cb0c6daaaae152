"""Where the Sites can fire, and the cheapest way through them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from math import inf

from fulcrum_cli.advice.planning import chances
from fulcrum_cli.model.board import Enemy
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.box import Box, once_per_box
from fulcrum_cli.model.cards.schema import EnemyCard
from fulcrum_cli.model.display import ALL_AREAS, Area
from fulcrum_cli.model.vocabulary import Altitude
from fulcrum_cli.rules.board import layout, sighting, state

Place = tuple[Area, Altitude]
Danger = defaultdict[Place, float]  # the menace of all that can fire there
HEIGHTS: tuple[Altitude, ...] = ("low", "high")
DELAY = 0.25  # the menace of one more Turn on the way


@once_per_box
def cover(box: Box, card: EnemyCard, area: Area, red: tuple[Area, ...] | None) -> frozenset[Place]:
    """Where a Site that stands in `area` can fire."""
    site = Enemy("site", "Site", area, red=red)
    near = [other for other, away in layout.ranges_in(box, area).items() if away <= (card.range or 0)]
    return frozenset(
        (other, height)
        for other in near
        for height in HEIGHTS
        if sighting.site_sees(site, card, other, height, emp=False)
    )


def cover_of(campaign: Campaign, site: Enemy) -> frozenset[Place]:
    return cover(campaign.cards, state.card(campaign, site), site.area, site.red)


def danger(campaign: Campaign, sites: Iterable[Enemy]) -> Danger:
    found: Danger = defaultdict(float)
    for site in sites:
        menace = chances.menace(state.card(campaign, site))
        for place in cover_of(campaign, site):
            found[place] += menace
    return found


def toll(fire: Danger, area: Area, heights: Collection[Altitude] = ()) -> float:
    """Return the danger of a Turn there, at all of these altitudes or else at the safer one."""
    return toll_at(fire[area, "low"], fire[area, "high"], heights)


def toll_at(low: float, high: float, heights: Collection[Altitude]) -> float:
    if not heights:
        return min(low, high)
    if len(heights) == 1:
        return low if "low" in heights else high
    return max(low, high) + min(low, high) / 2


@once_per_box
def steps(box: Box) -> dict[Area, tuple[Area, ...]]:
    """Return, for each Area, where one move from it can end."""
    return {area: tuple(to for to, away in layout.ranges_in(box, area).items() if away <= 1) for area in ALL_AREAS}


def way_in(
    campaign: Campaign, tolls: Mapping[Area, float], starts: Iterable[Area], goal: Area, within: int, turns: int
) -> tuple[float, list[Area]]:
    """The cheapest Areas, one a Turn, from one of the `starts` to within that Range of the goal; and their cost.

    No Areas if it takes more than that many `turns`.
    """
    away, near = layout.ranges(campaign, goal), steps(campaign.cards)
    best: tuple[float, list[Area]] = (inf, [])
    reached = {area: (tolls[area], [area]) for area in starts}
    for left in reversed(range(turns)):
        further: dict[Area, tuple[float, list[Area]]] = {}
        for area, (cost, path) in reached.items():
            if away[area] <= within:
                best = min(best, (cost, path))
            elif cost + DELAY * (away[area] - within) < best[0]:
                for step in near[area]:
                    if away[step] - within < left and away[step] <= away[area] and step != area:
                        dearer = cost + DELAY + tolls[step]
                        if step not in further or dearer < further[step][0]:
                            further[step] = (dearer, [*path, step])
        reached = further
    return best[0] - DELAY * (len(best[1]) - 1), best[1]
