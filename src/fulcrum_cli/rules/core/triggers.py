"""The clauses that wait for a moment: take-off, a kill, the Mission's end, a Day's start or end, or a request."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from fulcrum_cli.model.campaign import GCI, Campaign
from fulcrum_cli.model.clauses.effects import Effects
from fulcrum_cli.model.clauses.limiting import RECURRING, Moment
from fulcrum_cli.model.clauses.structure import aimed, moment, together
from fulcrum_cli.rules.core import effects, lasting, uses
from fulcrum_cli.rules.core.effects import Reach
from fulcrum_cli.rules.core.lasting import Source
from fulcrum_cli.rules.core.transaction import Transaction


class Happening(NamedTuple):
    """A moment, with all that a clause may depend on then."""

    moments: tuple[Moment, ...]
    outcomes: tuple[str, ...] = ()
    survivors: int = 0  # Objectives
    killer: str | None = None
    killed: str | None = None  # the kind of enemy
    is_the_first_kill: bool = False


def waiting(campaign: Campaign, crews: Iterable[str], *moments: Moment) -> list[Source]:
    """Return the clauses in force, with those of these crews, that wait for one of these moments."""
    every = (each for each in lasting.everywhere(campaign, crews) if moment(each.clause) in moments)
    return lasting.not_spent(campaign, every)


def fire(tx: Transaction, sources: Iterable[Source], now: Happening, reach: Reach) -> None:
    """Do those of the clauses whose conditions are met, card by card."""
    due = [each for each in sources if is_due(tx.campaign, each, now)]
    for (name, owner), alike in groupby(due, lambda each: (each.name, each.owner)):
        every = list(alike)
        limited = next((each for each in every if each.clause.use), None)
        if limited and now.moments != ("demand",) and not uses.agreed(tx, limited, lasting.said(limited.clause)):
            every = [each for each in every if not each.clause.use]
        elif limited:
            uses.spend(tx, limited)
        its_reach = reach._replace(owner=owner or now.killer)
        if name == lasting.ZAMPOLIT:
            zampolit = effects.zampolit_reach(tx.campaign)
            its_reach = its_reach._replace(pilots=zampolit.pilots, earners=zampolit.earners, exempt=zampolit.exempt)
        due_now = (as_due(replace(each.clause, optional=each.clause.optional and not limited)) for each in every)
        effects.apply(tx, together(due_now), name, its_reach)


def apply_at(tx: Transaction, what: Effects | None, name: str, now: Happening, reach: Reach) -> None:
    """Apply effects that come at a moment. Their clauses that wait for that same moment are settled now."""
    every = []
    for clause in aimed(what):
        is_for_later = clause.mission == "secondary" and not tx.mission.secondary
        if moment(clause) not in now.moments or is_for_later or clause.when in RECURRING:
            every.append(clause)
        elif is_due(tx.campaign, Source(name, clause), now):
            every.append(as_due(clause))
    effects.apply(tx, together(every), name, reach)


def is_due(campaign: Campaign, source: Source, now: Happening) -> bool:
    clause = source.clause
    return (
        moment(clause) in now.moments
        and lasting.holds_now(campaign, source)
        and clause.outcome in (None, *now.outcomes)
        and clause.survivors <= now.survivors
        and (not clause.failures or ("failure" in now.outcomes and campaign.failures == clause.failures))
        and (not now.killer or lasting.touches(campaign, source, now.killer))
        and (not now.killer or (clause.against in (None, now.killed) and clause.first <= now.is_the_first_kill))
    )


def as_due(clause: Effects) -> Effects:
    """Return a clause without what it waited for. What a kill brings is for the Pilot who made it."""
    if clause.when == "kill":
        clause = replace(clause, against=None, first=False, pilots=())
    return replace(clause, when=None, use=None, mission=None, outcome=None, survivors=0, failures=0, rested=False)


def at(tx: Transaction, crews: Iterable[str], reach: Reach, *moments: Moment) -> None:
    """Do what waits for a moment at which nothing else is to be known."""
    fire(tx, waiting(tx.campaign, crews, *moments), Happening(moments), reach)


def begin_day(tx: Transaction) -> None:
    everyone = tx.campaign.present
    at(tx, tx.campaign.crews, Reach(everyone, everyone, "day", discard=None), "morning")


def on_demand(campaign: Campaign) -> list[Source]:
    """Return what the player may use now, whenever he likes."""
    flight = campaign.mission.flight if campaign.mission else {}
    return [
        each
        for each in (waiting(campaign, campaign.crews, "demand") if campaign.phase not in ("setup", "ended") else ())
        if lasting.holds_now(campaign, each)
        and (each.clause.use != "mission" or (flight and each.owner in (None, GCI, *flight)))
    ]
