"""Forecasting a Mission: a plan for each Target, and all of them flown on the same dice."""

from collections.abc import Hashable, Sequence
from functools import partial
from itertools import permutations
from typing import NamedTuple

from fulcrum_cli.advice import playing_on, policy, runs
from fulcrum_cli.advice.rehearsal import Rehearsal
from fulcrum_cli.advice.results import Effort, Estimate, MissionForecast, MissionPlan, TargetForecast
from fulcrum_cli.advice.runs import Tally
from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.actions.day import DrawTarget, SelectTargets
from fulcrum_cli.model.actions.mission import Abort, Arm, Launch
from fulcrum_cli.model.campaign import Campaign, Mission
from fulcrum_cli.model.errors import Refusal, Unknown
from fulcrum_cli.model.remedies import NEXT_STEP, Add
from fulcrum_cli.rules.campaign import daily_ops, endings
from fulcrum_cli.rules.core import effects
from fulcrum_cli.rules.core.roster import on_roster
from fulcrum_cli.rules.core.transaction import Transaction
from fulcrum_cli.rules.queries import choices


class Start(NamedTuple):
    """A plan, and the state from which each run flies it."""

    plan: MissionPlan
    campaign: Campaign


def candidates(campaign: Campaign, named: Sequence[int]) -> list[int]:
    """Return the Targets named, or else the selected one, or each that may be today's Primary."""
    if campaign.phase == "ended":
        raise Refusal("The campaign has ended, so no Mission is left to forecast.")
    for target in named:
        if target in campaign.destroyed:
            raise Refusal(f"{campaign.target_name(target)} was Destroyed, and does not come back.", "Name another.")
        if campaign.practice and str(target) not in campaign.cards.targets:
            raise Unknown(f"The practice set has no Target {target}.", "Name another.")
    if named:
        return list(dict.fromkeys(named))
    if campaign.mission:
        return [campaign.mission.target]
    if campaign.phase == "daily-operations" and daily_ops.in_play(campaign):
        return daily_ops.scrambles(campaign)[:1] or daily_ops.in_play(campaign)
    raise Refusal("No Target is drawn or selected.", NEXT_STEP, Add("target", "To suppose one"))


def forecast(
    campaign: Campaign, targets: list[int], pilots: Sequence[str], effort: Effort, watch: runs.Watch
) -> MissionForecast:
    present, assumes = campaign, list[str]()
    if campaign.mission and campaign.mission.target in targets:
        present, assumes = playing_on.off_the_table(campaign)
    elif campaign.phase in ("setup", "daily-summary"):
        present = next(each for each in playing_on.states(campaign, "") if each.phase != campaign.phase)
        if present.phase == "ended":
            raise Refusal("The campaign ends with this Daily Summary, so no Mission is left to forecast.", NEXT_STEP)
        assumes.append(f"It is flown on Day {present.day}, which the policy's play leads up to.")
    starts = [_start(present, target, pilots, in_turn=present.phase == campaign.phase) for target in targets]
    for plan, at_start in starts:
        if endings.fatal(at_start, plan.target):
            assumes.append(f"Destroying {plan.name} would lose the campaign by Ops, so the policy does not try.")
    tally, sampling = runs.sample(partial(_trial, present, starts), effort, watch)
    found = {start.plan.target: _estimates(tally, sampling.runs, start) for start in starts}
    best = max(targets, key=lambda target: found[target]["vp"].mean)

    def behind(target: int) -> Estimate | None:
        if target == best:
            return None
        ends = -(present.target(target).vp or 0), present.target(best).vp or 0
        return runs.average(runs.shares(tally, (best, target)), sampling.runs, *ends)

    each = [TargetForecast(plan, found[plan.target], behind(plan.target)) for plan, _ in starts]
    return MissionForecast(sampling, each, assumes)


def _start(campaign: Campaign, target: int, pilots: Sequence[str], *, in_turn: bool) -> Start:
    env = Rehearsal(campaign.cards)
    campaign, selection = _selected(campaign, target)
    launch = _launch(campaign, pilots)
    campaign = playing_on.after(campaign, launch, env)
    mission = Transaction(campaign, env).mission
    arms = [each for each in policy.flight_plan(campaign) if isinstance(each, Arm)] if mission.airborne else []
    what_if = selection is None or not in_turn
    actions = () if what_if else (*(selection or ()), *launch, *arms)
    provisional = bool(actions and arms) and not (mission.board or mission.put_away)
    plan = MissionPlan(target, campaign.target_name(target), tuple(mission.flight), actions, what_if, provisional)
    return Start(plan, campaign)


def _selected(campaign: Campaign, target: int) -> tuple[Campaign, list[Action] | None]:
    """Select a Target, and return the actions that do so. If the rules allow none, it is only supposed."""
    env = Rehearsal(campaign.cards)
    if campaign.mission and campaign.mission.target == target:
        return campaign, []
    actions: list[Action] = [] if target in daily_ops.in_play(campaign) else [DrawTarget(target)]
    try:
        drawn = playing_on.after(campaign, actions, env)
        forced = daily_ops.scrambles(drawn)[:2]
        select = SelectTargets(*forced) if forced[:1] == [target] else SelectTargets(target)
        return playing_on.after(drawn, [select], env), [*actions, select]
    except Refusal:
        tx = Transaction(campaign, env)
    secondary = target == campaign.daybook.secondary or bool(campaign.mission and campaign.mission.launched)
    if secondary:
        effects.lapse(tx, "mission", "primary", "next-mission")
        tx.set_today(on_success=None, on_failure=None)
    if campaign.target(target).has("improvement") and target not in campaign.improvements:
        tx.set(improvements=(*campaign.improvements, target))
    tx.set_today(drawn=(), secondary=None)
    daily_ops.begin_mission(tx, Mission(target, secondary))
    return tx.campaign, None


def _launch(campaign: Campaign, named: Sequence[str]) -> tuple[Action, ...]:
    tx = Transaction(campaign, Rehearsal(campaign.cards))
    pilots = tuple(on_roster(tx, typed) for typed in named)
    if pilots and sorted(pilots) != sorted(tx.mission.flight):
        return (Launch(pilots, gci=choices.gci_may_go(campaign, pilots)),)
    if tx.mission.launched:
        return ()
    if policy.advise(campaign).actions == (Abort(),):
        return (Abort(),)
    return policy.flight_plan(campaign)[:1] or (Abort(),)


def _trial(present: Campaign, starts: list[Start], seed: str) -> dict[Hashable, int]:
    """Make one run: each measure of each Target, and for each pair of them the first one's lead in VP."""
    flown = {start.plan.target: _fly(present, start, seed) for start in starts}
    measures: dict[Hashable, int] = {
        (target, name): value for target, each in flown.items() for name, value in each.items()
    }
    for one, other in permutations(flown, 2):
        measures[one, other] = flown[one]["vp"] - flown[other]["vp"]
    return measures


def _fly(present: Campaign, start: Start, seed: str) -> dict[str, int]:
    """Play from the present to the end of the debrief, and measure the result."""
    target, crew, mission = start.plan.target, start.plan.crew, start.campaign.mission
    for end in playing_on.states(start.campaign, seed):
        if not end.mission or end.mission.target != target:
            break
        mission = end.mission
    assert mission
    return {
        "destroyed": int(target in end.destroyed),
        "vp": end.vp - present.vp,
        "shot_down": sum(sortie.state == "destroyed" for sortie in mission.flight.values()),
        "missing": sum(end.pilots[who].absent == "missing" for who in crew),
        "stress": sum(end.pilots[who].stress - present.pilots[who].stress for who in crew),
        "so": present.so - end.so,
    }


def _estimates(tally: Tally, count: int, start: Start) -> dict[str, Estimate]:
    """Estimate one Target's measures. Stress and SO are taken to end one step past what was seen."""
    target, aircraft = start.plan.target, len(start.plan.crew)
    found = {"destroyed": runs.chance(runs.shares(tally, (target, "destroyed")).get(1, 0.0), count)}
    for name, most in {"vp": start.campaign.target(target).vp or 0, "shot_down": aircraft, "missing": aircraft}.items():
        found[name] = runs.average(runs.shares(tally, (target, name)), count, 0, most)
    for name, step in {"stress": aircraft, "so": 1}.items():
        seen = runs.shares(tally, (target, name))
        found[name] = runs.average(seen, count, min(seen) - step, max(seen) + step)
    return found
