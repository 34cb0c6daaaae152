"""Questions about the Tactical Display."""

from fulcrum_cli.app.live import LiveEnvironment, Orders
from fulcrum_cli.app.session import Session
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.display import Area
from fulcrum_cli.model.situation import Neighbour, Place, ShotOdds, Situation
from fulcrum_cli.odds import board


def situation(campaign: Campaign) -> Situation:
    """It needs no box: the campaign holds every card in play."""
    return board.situation(campaign, LiveEnvironment(Orders(dry_run=True), None, iter(())))


def shots(session: Session, pilot: str | None) -> dict[str, list[ShotOdds]]:
    return session.work_out(lambda campaign, env: board.legal_shots(campaign, env, pilot))


def threats(session: Session, pilot: str) -> tuple[str, list[Place]]:
    return session.work_out(lambda campaign, env: board.destinations(campaign, env, pilot))


def range_between(session: Session, one: Area, other: Area) -> tuple[int, bool]:
    orders = Orders(alone=not session.open_path)
    return session.work_out(lambda campaign, env: board.range_between(campaign, env, one, other), orders)


def layout(session: Session) -> dict[Area, list[Neighbour]]:
    return session.work_out(board.neighbours, Orders(alone=not session.open_path))
