"""Questions about the open campaign that change nothing: odds, plans, the outlook, and what the board allows."""

from contextlib import suppress

from fulcrum_cli.advice.rehearsal import Rehearsal, informed
from fulcrum_cli.model.actions import Roll
from fulcrum_cli.model.actions.board import Attack
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.missing import MissingValue, MissingValuesError
from fulcrum_cli.model.display import Area
from fulcrum_cli.model.errors import FulcrumError, Stopped
from fulcrum_cli.odds import board, planner, rolls, strike
from fulcrum_cli.odds.results import (
    Neighbour,
    Odds,
    Plan,
    PlanQuery,
    Progress,
    ShotOdds,
    Situation,
    StrikeQuery,
    Threats,
)
from fulcrum_cli.odds.threats import threats_to
from fulcrum_cli.rules.board import strikes
from fulcrum_cli.rules.core.transaction import Transaction
from fulcrum_cli.rules.queries.outlook import outlook, targets_to_choose
from fulcrum_cli.rules.queries.results import Outlook
from fulcrum_cli.session import cards
from fulcrum_cli.session.live import LiveEnvironment, RunOptions
from fulcrum_cli.session.session import Request, Session
from fulcrum_cli.store.home import Home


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


def situation(campaign: Campaign) -> Situation:
    """Work out what follows from the board. It needs no box, since the campaign holds every card in play."""
    return board.situation(campaign, LiveEnvironment(RunOptions(dry_run=True), None, iter(())))


def shots(session: Session, pilot: str | None) -> dict[str, list[ShotOdds]]:
    return session.work_out(lambda campaign, env: board.legal_shots(campaign, env, pilot))


def threats(session: Session, pilot: str) -> Threats:
    return session.work_out(lambda campaign, env: threats_to(campaign, env, pilot))


def perils(session: Session, attack: Attack, run_options: RunOptions) -> list[str]:
    """The warnings of an attack that could lose the campaign or the Order. Nothing is drawn or rolled."""

    def rehearse(campaign: Campaign, env: LiveEnvironment) -> list[str]:
        tx = Transaction(campaign, env)
        try:
            with suppress(MissingValuesError, Stopped):
                strikes.attack(tx, attack)
        except FulcrumError:  # it will not be fired at all
            return []
        return [fact.note for fact in tx.facts if fact.code == "peril"]

    return session.work_out(rehearse, run_options._replace(dice=()))


def range_between(session: Session, one: Area, other: Area) -> tuple[int, bool]:
    run_options = RunOptions(alone=not session.open_path)
    return session.work_out(lambda campaign, env: board.range_between(campaign, env, one, other), run_options)


def layout(session: Session) -> dict[Area, list[Neighbour]]:
    return session.work_out(board.neighbours, RunOptions(alone=not session.open_path))


def lacking_to_compare(campaign: Campaign, home: Home | None) -> list[MissingValue]:
    """Return the ledger's values that are not known of the Targets between which the player must choose."""
    known = cards.merged(home, campaign)
    return [want for each in targets_to_choose(informed(campaign, known), Rehearsal(known)) for want in each.unknown]


def outlook_of(campaign: Campaign, home: Home | None, target: int | None = None) -> Outlook:
    known = cards.merged(home, campaign)
    return outlook(informed(campaign, known), Rehearsal(known), target)
