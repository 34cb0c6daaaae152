"""`debrief`."""

from functools import reduce
from typing import Annotated, Any

import typer

from fulcrum_cli.commands import values
from fulcrum_cli.commands.card_options import options_of
from fulcrum_cli.commands.options import acting, with_options
from fulcrum_cli.model.actions.day import ZoneFigures
from fulcrum_cli.model.actions.mission import Debrief
from fulcrum_cli.model.cards.box import overlay
from fulcrum_cli.model.cards.target import TRACK_MOVES, TargetCard
from fulcrum_cli.model.effects import Effects

app = typer.Typer()


@app.command("debrief")
@with_options(
    acting,
    card=options_of(TargetCard, "hits", "objectives", "vp", prefix="target-"),
    zone=options_of(ZoneFigures),
    effects=options_of(Effects),
)
def debrief(
    *,
    hits: Annotated[int | None, typer.Option(parser=values.count, help="This Mission's Hits in all.")] = None,
    objectives: Annotated[
        int | None, typer.Option(parser=values.count, help="This Mission's Objectives in all.")
    ] = None,
    destroyed: Annotated[
        bool, typer.Option("--destroyed", help="The Target was Destroyed, whatever the count.")
    ] = False,
    overkill: Annotated[bool, typer.Option("--overkill", help="Destroyed, and with Overkill.")] = False,
    infra_hits: Annotated[
        int | None, typer.Option(parser=values.number, help="The Hit modifier that Infra points at.")
    ] = None,
    fired_on_bogey: Annotated[
        bool, typer.Option("--fired-on-bogey", help="Interceptors: a weapon was aimed at a Bogey.")
    ] = False,
    card: TargetCard,
    target_tracks: Annotated[
        list[Any], typer.Option(parser=values.Parser(TRACK_MOVES.text_format), help="The card's track moves.")
    ] = [],
    zone: ZoneFigures,
    effects: Effects,
) -> Debrief:
    """Close the Mission: Target status, VP, Mission Stress and XP.

    Effects given here are extra to the card's own. Track moves wait for the Daily Summary.

    \b
    Examples:
      fulcrum debrief --hits 4
      fulcrum debrief --destroyed
    """
    typed = reduce(overlay, target_tracks, card)
    return Debrief(hits, objectives, destroyed, overkill, infra_hits, fired_on_bogey, effects, typed, zone)
