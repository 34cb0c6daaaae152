"""`board`: looking at it."""

from typing import Annotated

import typer

from fulcrum_cli.commands import values
from fulcrum_cli.commands.options import reading, with_options
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.display import Area
from fulcrum_cli.session.queries import analysis
from fulcrum_cli.views import board_odds
from fulcrum_cli.views.board import board_page
from fulcrum_cli.views.board_odds import threats_page
from fulcrum_cli.views.page import Page

app = typer.Typer()


@app.command("board show")
@with_options(reading)
def show(
    shell: Shell, brief: Annotated[bool, typer.Option("--brief", help="Leave out the list of enemies.")] = False
) -> Page:
    """Draw the Tactical Display. Bare `board` does the same.

    Example:
      fulcrum board show
    """
    campaign = shell.session.campaign()
    now, mission = analysis.situation(campaign), campaign.mission
    assert mission and mission.board
    step = None if shell.guided and not shell.options.json else shell.session.overview().next
    return board_page(campaign, mission, mission.board, now, step, shell.speller, brief=brief)


@app.command("board shots")
@with_options(reading)
def shots(shell: Shell, who: Annotated[str | None, values.argument(formats.PILOT, "Only this Pilot.")] = None) -> Page:
    """The legal shots, with their odds.

    Example:
      fulcrum board shots 102
    """
    found, campaign = analysis.shots(shell.session, who), shell.session.campaign()
    assert campaign.mission and campaign.board
    return board_odds.shots_page(campaign, campaign.board, found, suppressing=bool(campaign.mission.incoming))


@app.command("board threats")
@with_options(reading)
def threats(shell: Shell, who: Annotated[str, values.argument(formats.PILOT, "A callsign, or a part of it.")]) -> Page:
    """What could hurt him, wherever he could move.

    Example:
      fulcrum board threats 102
    """
    outlook, campaign = analysis.threats(shell.session, who), shell.session.campaign()
    assert campaign.board
    return threats_page(campaign, campaign.board, outlook)


@app.command("board range")
@with_options(reading)
def board_range(
    shell: Shell,
    one: Annotated[Area, values.argument(formats.AREA, "Such as center or c, approach-north or an.")],
    other: Annotated[Area, values.argument(formats.AREA, "Such as pre-northeast or pne, standoff-nne or nne.")],
) -> Page:
    """The Range between two Areas. It needs no campaign.

    Example:
      fulcrum board range center pre-south
    """
    distance, assumed = analysis.range_between(shell.session, one, other)
    return board_odds.range_page(one, other, distance, assumed=assumed, speller=shell.speller)


@app.command("board layout")
@with_options(reading)
def layout(shell: Shell) -> Page:
    """Every Area and its neighbours, with the assumed edges marked.

    Example:
      fulcrum board layout
    """
    return board_odds.layout_page(analysis.layout(shell.session), shell.speller)
