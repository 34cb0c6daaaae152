"""When to use a Skill or a card that waits for the player to choose its moment."""

from itertools import groupby
from typing import Literal

from msgspec.structs import replace

from fulcrum_cli.advice.planning import worth
from fulcrum_cli.advice.results import Advice, Alternative
from fulcrum_cli.model.actions.day import UseAbility
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.clauses import audience
from fulcrum_cli.model.clauses.structure import MODIFIERS, done_by
from fulcrum_cli.model.names import distinct, slug
from fulcrum_cli.model.vocabulary import by_length
from fulcrum_cli.rules.core import crew, lasting, triggers
from fulcrum_cli.rules.core.lasting import Source

Opening = Literal["morning", "preflight", "fight", "home"]  # the times at which the policy thinks of them


def advise(campaign: Campaign, now: Opening) -> Advice | None:
    """Advise the first ability that gains something, and would not gain more by waiting."""
    for (name, owner), alike in groupby(triggers.on_demand(campaign), lambda each: (each.name, each.owner)):
        its = list(alike)
        if _is_endless(campaign, its) or not all(_is_ripe(campaign, each, now) for each in its):
            continue
        price = worth.prices(campaign)
        gain = sum(_worth(campaign, each, price) for each in its)
        if gain > 0 and _cost(campaign, its) <= price.spare_so:
            why = f"Now is the time for {name}. {lasting.said(*(triggers.as_due(each.clause) for each in its))}."
            return Advice((UseAbility(slug(name), owner),), why, [Alternative("to keep it", gain)])
    return None


def endless(campaign: Campaign) -> list[str]:
    """Return the names of the abilities that the policy leaves alone."""
    every = groupby(triggers.waiting(campaign, campaign.crews, "demand"), lambda each: (each.name, each.owner))
    return distinct(name for (name, _), its in every if _is_endless(campaign, list(its)))


def _is_endless(campaign: Campaign, its: list[Source]) -> bool:
    """Whether nothing would stop an ability being used again and again."""
    if _cost(campaign, its) > 0 or any(each.clause.use for each in its):
        return False
    return any(done_by(each.clause).keys() - {"stress", *MODIFIERS} for each in its)


def _cost(campaign: Campaign, its: list[Source]) -> int:
    return -sum(by_length(each.clause.so, campaign.length) for each in its)


def _is_ripe(campaign: Campaign, source: Source, now: Opening) -> bool:
    """Whether this is the moment: Pre-Flight for a modifier, and for Stress when it hinders or is at its height."""
    if done_by(source.clause).keys() & MODIFIERS:
        flight = campaign.mission.flight if campaign.mission else {}
        is_on = any(each.source == source.name and each.effects != source.clause for each in campaign.effects)
        return now == "preflight" and not is_on and (source.owner not in campaign.pilots or source.owner in flight)
    relief = -by_length(source.clause.stress, campaign.length)
    if relief <= 0:
        return now != "fight"
    touched = _touched(campaign, source)
    if any(crew.status(campaign, who) != "okay" for who in touched):
        return True
    if source.clause.use == "once":
        return now == "morning" and campaign.day == campaign.days
    return now == "home"


def _touched(campaign: Campaign, source: Source) -> list[str]:
    """Return the Pilots whose Stress it changes. One who is to be picked is taken to be the most stressed."""
    words = {audience.keyword(word) for word in source.clause.pilots}
    if not words and source.owner:
        return [who for who in campaign.present if who == source.owner]
    if words & set(audience.PICKS):
        pool = [who for who in campaign.present if audience.ANOTHER not in words or who != source.owner]
        if audience.FLIGHT in words:
            pool = [who for who in pool if campaign.mission and who in campaign.mission.flight]
        return sorted(pool, key=lambda who: -campaign.pilots[who].stress)[:1]
    flight = campaign.mission.flight if campaign.mission else {}
    pool = [who for who in campaign.present if audience.FLIGHT not in words or who in flight]
    return [who for who in pool if lasting.touches(campaign, source, who)]


def _worth(campaign: Campaign, source: Source, price: worth.Prices) -> float:
    """Return what one clause gains, with its Stress counted Pilot by Pilot."""
    clause, change = source.clause, by_length(source.clause.stress, campaign.length)
    found = worth.of_effects(campaign, replace(clause, stress=0), price)
    for who in _touched(campaign, source) if change else ():
        stress = campaign.pilots[who].stress
        found += worth.STRESS * (worth.strain(campaign, who, stress) - worth.strain(campaign, who, stress + change))
    return found
