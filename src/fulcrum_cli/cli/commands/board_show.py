"""`board`: looking at it."""

from typing import Annotated

from fulcrum_cli.cli import areas
from fulcrum_cli.cli.declare import Arg, Opt, command, reading
from fulcrum_cli.cli.desk import Desk
from fulcrum_cli.cli.flags import PilotArg
from fulcrum_cli.gate import derived
from fulcrum_cli.model.display import Area
from fulcrum_cli.odds import board
from fulcrum_cli.views import board_odds
from fulcrum_cli.views.board import board_page
from fulcrum_cli.views.page import Page


@command("board show", reading)
def show(desk: Desk, brief: Annotated[bool, Opt("Leave out the list of enemies.")] = False) -> Page:
    """Draw the Tactical Display. Bare `board` does the same.

    fulcrum board show
    """
    campaign, table = desk.consult()
    situation, mission = board.situation(campaign, table), campaign.mission
    assert mission and mission.board
    step = None if desk.seat.guided and not desk.options.json else derived.next_step(campaign)
    return board_page(campaign, mission, mission.board, situation, step, brief=brief)


@command("board shots", reading)
def shots(desk: Desk, who: Annotated[str | None, Arg("PILOT", "Only this Pilot.")] = None) -> Page:
    """The legal shots, with their odds.

    fulcrum board shots 102
    """
    campaign, table = desk.consult()
    found, mission = board.legal_shots(campaign, table, who), campaign.mission
    assert mission and mission.board
    return board_odds.shots_page(campaign, mission.board, found, suppressing=bool(mission.incoming))


@command("board threats", reading)
def threats(desk: Desk, who: PilotArg) -> Page:
    """What could fire at him, wherever he could move.

    fulcrum board threats 102
    """
    campaign, table = desk.consult()
    return board_odds.threats_page(campaign, *board.places(campaign, table, who))


@command("board range", reading)
def board_range(
    desk: Desk,
    one: Annotated[Area, Arg("AREA", "Such as center or c, approach-north or an.", areas.area)],
    other: Annotated[Area, Arg("AREA", "Such as pre-northeast or pne, standoff-nne or nne.", areas.area)],
) -> Page:
    """The Range between two Areas. It needs no campaign.

    fulcrum board range center pre-south
    """
    distance, assumed = board.range_between(*desk.consult(in_campaign=bool(desk.open_path)), one, other)
    return board_odds.range_page(one, other, distance, assumed=assumed)


@command("board layout", reading)
def layout(desk: Desk) -> Page:
    """Every Area and its neighbours, with the assumed edges marked.

    fulcrum board layout
    """
    return board_odds.layout_page(board.neighbours(*desk.consult(in_campaign=bool(desk.open_path))))
