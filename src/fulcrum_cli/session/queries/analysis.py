"""Questions about the open campaign that change nothing: odds, plans, and what the board allows."""

from fulcrum_cli.model.actions import Roll
from fulcrum_cli.odds import planner, rolls, strike
from fulcrum_cli.odds.results import Odds, Plan, PlanQuery, Progress, StrikeQuery
from fulcrum_cli.session.session import Request, Session


def roll_odds(session: Session, request: Request[Roll], need: int | None) -> Odds:
    roll, run_options = request
    run_options = run_options._replace(alone=session.rolls_alone(roll, run_options))
    return session.work_out(lambda campaign, env: rolls.odds(campaign, roll, env, need), run_options)


def strike_odds(session: Session, request: Request[StrikeQuery]) -> Odds:
    return session.work_out(lambda campaign, env: strike.strike(campaign, env, request.action), request.run_options)


def plan(session: Session, request: Request[PlanQuery], progress: Progress) -> Plan:
    return session.work_out(
        lambda campaign, env: planner.plan(campaign, env, request.action, progress), request.run_options
    )
