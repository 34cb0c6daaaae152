"""The policy: what a good player would do next, with any box.

It is given an informed campaign, so it sees every card that the player has, and no die that is still to come.
"""

from fulcrum_cli.advice import day_policy, drafting, mission_policy
from fulcrum_cli.advice.planning import flight_plan as planning
from fulcrum_cli.advice.rehearsal import Rehearsal
from fulcrum_cli.advice.results import Advice
from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.rules.core.transaction import Transaction
from fulcrum_cli.rules.mission import order, preflight


def advise(campaign: Campaign) -> Advice:
    if campaign.phase == "setup":
        return drafting.advise(campaign)
    if campaign.phase == "ended":
        return Advice((), "The campaign has ended.")
    tx = Transaction(campaign, Rehearsal(campaign.cards))
    if campaign.mission:
        return mission_policy.advise(tx)
    if campaign.phase == "daily-operations":
        return day_policy.replacement(campaign) or day_policy.operations(campaign)
    return day_policy.daily_summary(tx)


def with_next_best(advice: Advice) -> Advice:
    """Return the advice with the best of the choices that it passed over."""
    others = (each._replace(behind=round(max(0.0, each.behind), 2)) for each in advice.others)
    return advice._replace(others=(), next_best=min(others, key=lambda each: each.behind, default=None))


def flight_plan(campaign: Campaign) -> tuple[Action, ...]:
    """The launch and the loads that the selected Mission still lacks, for the Sites as far as they are placed."""
    tx, plan = Transaction(campaign, Rehearsal(campaign.cards)), list[Action]()
    if not tx.mission.launched:
        launch, _ = planning.launch(campaign, tx.mission)
        if not launch:
            return ()
        preflight.launch(tx, launch)
        plan.append(launch)
    if order.in_preflight(tx.mission):
        plan += planning.arms(tx.campaign, tx.mission)[0]
    return tuple(plan)
