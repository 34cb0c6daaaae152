"""Range and adjacency (chapter 3). An Area that the box describes touches just what the box says."""

from collections.abc import Mapping
from functools import cache

from fulcrum_cli.model.actions.tools import OpenCard
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.box import AREAS, Box, once_per_box
from fulcrum_cli.model.display import ALL_AREAS, ASSUMED, CENTER, SHORT, STAND_OFF, STATED, Area, Edge, area_name
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.rules.core.cards import adopt_card
from fulcrum_cli.rules.core.transaction import Transaction

Layout = frozenset[Edge]


def fetch(tx: Transaction) -> None:
    for name in tx.env.names(AREAS):
        adopt_card(tx, AREAS, name)
    edges(tx.campaign)


@cache
def _edges(boxed: tuple[tuple[Area, tuple[Area, ...]], ...], assuming: bool) -> Layout:
    kept = {edge for edge in STATED | (ASSUMED if assuming else set()) if not edge & dict(boxed).keys()}
    return frozenset(kept | {frozenset((area, other)) for area, touches in boxed for other in touches if other != area})


def edges(campaign: Campaign, *, assuming: bool = True) -> Layout:
    return _layout(campaign.cards, assuming)


@once_per_box
def _layout(box: Box, assuming: bool) -> Layout:
    boxed = tuple((area, card.touches) for area, card in box.areas.items() if card.touches is not None)
    layout = _edges(boxed, assuming)
    lost = [area for area in ALL_AREAS if area not in _ranges(layout, CENTER)]
    if assuming and lost:
        remedy = Step(OpenCard(("areas", SHORT[lost[0]])), "Correct it with")
        raise Refusal(f"The box's layout has no way from the Center to {area_name(lost[0])}.", remedy)
    return layout


@cache
def _ranges(layout: Layout, start: Area) -> dict[Area, int]:
    found, frontier = {start: 0}, [start]
    for area in frontier:
        for other in ALL_AREAS:
            if other not in found and frozenset((area, other)) in layout:
                found[other] = found[area] + 1
                frontier.append(other)
    return found


@once_per_box
def ranges_in(box: Box, start: Area) -> dict[Area, int]:
    return _ranges(_layout(box, assuming=True), start)


def ranges(campaign: Campaign, start: Area) -> Mapping[Area, int]:
    """The Range from there to every Area."""
    return ranges_in(campaign.cards, start)


def distance(campaign: Campaign, one: Area, other: Area) -> int:
    return ranges_in(campaign.cards, one)[other]


def neighbours(campaign: Campaign, area: Area) -> list[Area]:
    return [other for other, steps in ranges(campaign, area).items() if steps == 1]


def toward(campaign: Campaign, area: Area, goal: Area) -> list[Area]:
    """The first steps of every shortest path."""
    away = distance(campaign, goal, area)
    return [other for other in neighbours(campaign, area) if distance(campaign, goal, other) < away]


def assumed(campaign: Campaign, one: Area, other: Area) -> bool:
    """Whether a Range rests on an edge that neither the rulebook nor the box gives. The outer ring is always 3 out."""
    if CENTER in (one, other) and {one, other} & set(STAND_OFF):
        return False
    return _ranges(edges(campaign, assuming=False), one).get(other) != distance(campaign, one, other)
