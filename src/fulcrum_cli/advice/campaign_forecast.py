"""Forecasting a campaign to its rating: played out on the board, or drawn from its own record."""

from collections.abc import Hashable
from functools import partial
from random import Random
from statistics import fmean

from fulcrum_cli.advice import playing_on, runs
from fulcrum_cli.advice.rehearsal import Rehearsal
from fulcrum_cli.advice.results import CampaignForecast, Effort, PastDay, Sampling
from fulcrum_cli.advice.runs import Tally
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.facts import Term, total
from fulcrum_cli.model.names import counted
from fulcrum_cli.rules.campaign import endings
from fulcrum_cli.rules.core import tracks
from fulcrum_cli.rules.core.transaction import Transaction
from fulcrum_cli.rules.queries.outlook import due_tonight

SECONDS = 14.0  # a run is many Missions long


def ended(campaign: Campaign, seed: int) -> CampaignForecast:
    result = _result(campaign, 0)
    ratings = {name: runs.exactly(result["rating", name]) for name in _ratings(campaign)}
    found = {name: runs.exactly(result[name]) for name in ("vp", "defeat", "missing")}
    why = f"Nothing is left to chance. {endings.verdict(campaign)}"
    return CampaignForecast(Sampling(0, seed, False), "ended", 0, ratings, found, {result["vp"]: 1.0}, [why])


def on_the_board(campaign: Campaign, effort: Effort, watch: runs.Watch) -> CampaignForecast:
    campaign, assumes = playing_on.off_the_table(campaign)
    tally, sampling = runs.sample(partial(_play, campaign), effort, watch, SECONDS)
    return _summed_up(campaign, tally, sampling, sampling.runs, _best_vp(campaign))._replace(assumes=assumes)


def from_the_record(campaign: Campaign, record: list[PastDay], effort: Effort, watch: runs.Watch) -> CampaignForecast:
    """Forecast by drawing past Days at random. More runs cannot make up for a short record."""
    tally, sampling = runs.sample(partial(_redraw, campaign, [*record, *_supposed(campaign, record)]), effort, watch)
    left = _days_left(campaign)
    evidence = 1 / (1 / sampling.runs + left / len(record))
    best_day = max(_best_vp(campaign), 2 * max(day.vp for day in record), 1)  # far better Days may be to come
    assumes = [
        f"Each Day left is drawn from the {counted(len(record), 'Day')} on record, with its VP, SO, Ops moves and"
        " missing Pilots. So few cannot show all that may happen, so a bad Day and a good one are added.",
        "Each interval is for the average, and not for one campaign. A short record makes it wide, and more runs do"
        " not narrow it.",
        "You buy weapons and Fizkultura as before, while the SO last. Stress and promotions change nothing.",
    ]
    if tracks.spaces(campaign, "ops") is None:
        assumes.append("The Ops track is not typed in, so no run is lost by it, though the campaign may be.")
    return _summed_up(campaign, tally, sampling, evidence, best_day)._replace(basis="record", assumes=assumes)


def _supposed(campaign: Campaign, record: list[PastDay]) -> list[PastDay]:
    """Return a Day that gains nothing at twice the usual cost, and one that gains twice as much for nothing."""
    _, vp, ops, missing, bought, so = (round(2 * fmean(values)) for values in zip(*record, strict=True))
    return [
        PastDay(1, min(0, vp), 0, missing, bought, min(0, so)),
        PastDay(1, vp if vp > 0 else max(_best_vp(campaign), 1), ops, 0, 0, max(0, so)),
    ]


def _days_left(campaign: Campaign) -> int:
    """Count the Days left, with today until its Primary is over."""
    flown = campaign.phase == "daily-summary" or (campaign.mission and campaign.mission.secondary)
    return campaign.days - campaign.day + (0 if flown else 1)


def _best_vp(campaign: Campaign) -> int:
    return max((card.vp or 0 for card in campaign.cards.targets.values()), default=0)


def _ratings(campaign: Campaign) -> list[str]:
    bands = endings.bands(campaign)
    if not bands:
        return []
    return list(dict.fromkeys((*sorted(bands, key=lambda name: -bands[name]), endings.LOWEST_RATING)))


def _play(campaign: Campaign, seed: str) -> dict[Hashable, int]:
    missions = set()
    for end in playing_on.states(campaign, seed):
        if end.mission:
            missions.add((end.day, end.mission.target))
    return _result(end, len(missions))


def _redraw(campaign: Campaign, record: list[PastDay], seed: str) -> dict[Hashable, int]:
    """Make one run. A Day that is drawn is likelier to come again, since it is not known which are the usual ones."""
    dice, days = Random(seed), list[PastDay]()
    for _ in range(_days_left(campaign)):
        days.append(dice.choice([*record, *days]))
    tx, missions, missing = Transaction(campaign, Rehearsal(campaign.cards)), 0, 0
    so, vp = due_tonight(campaign, tx.env) if len(days) == campaign.days - campaign.day else (0, 0)
    for day in (PastDay(0, vp or 0, total(campaign.daybook.queued.get("ops", ())), 0, so=so or 0), *days):
        tx.book("so", Term(day.so - min(day.bought, tx.campaign.so), "Day"))
        tx.book("vp", Term(day.vp, "Day"))
        tracks.move(tx, "ops", Term(day.ops, "Day"))
        missions, missing = missions + day.missions, missing + day.missing
        if endings.defeated(tx):
            break
    tx.end("completed")
    endings.settle(tx)
    result = _result(tx.campaign, missions)
    result["missing"] += min(missing, len(campaign.present))
    return result


def _result(end: Campaign, missions: int) -> dict[Hashable, int]:
    assert end.outcome
    completed = end.outcome.cause == "completed"
    return {
        "missions": missions,
        "vp": end.vp if completed else 0,
        "defeat": int(not completed),
        "missing": sum(pilot.absent == "missing" for pilot in end.pilots.values()),
        **{("rating", name): int(completed and end.outcome.rating == name) for name in _ratings(end)},
    }


def _summed_up(
    campaign: Campaign, tally: Tally, sampling: Sampling, evidence: float, best_day: int
) -> CampaignForecast:
    """Turn a tally into a forecast. `evidence` is the number of independent runs that it is worth."""
    vp, missing = runs.shares(tally, "vp"), runs.shares(tally, "missing")
    found = {
        "vp": runs.average(vp, evidence, 0, campaign.vp + best_day * _days_left(campaign)),
        "defeat": runs.chance(tally["defeat", 1] / sampling.runs, evidence),
        "missing": runs.average(missing, evidence, 0, max(missing) + 2),
    }
    ratings = {name: runs.chance(tally[("rating", name), 1] / sampling.runs, evidence) for name in _ratings(campaign)}
    missions = sum(value * count for (measure, value), count in tally.items() if measure == "missions")
    return CampaignForecast(sampling, "board", missions, ratings, found, vp, [])
