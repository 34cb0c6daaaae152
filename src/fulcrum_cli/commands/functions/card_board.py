"""`card cup` and `card area`: what only the board needs."""

from functools import partial
from typing import Annotated, Any

import typer
from msgspec.structs import replace

from fulcrum_cli.commands import card_entry, values
from fulcrum_cli.commands.field_options import options_of
from fulcrum_cli.commands.functions.card_sheet import SheetOption
from fulcrum_cli.commands.options import Deferred, correcting, with_options
from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.actions.day import EnterCards, EnterSheet
from fulcrum_cli.model.cards.box import AREAS
from fulcrum_cli.model.cards.schema import AreaCard
from fulcrum_cli.model.cards.sheet import COUNTER, RED_ZONE, Sheet

app = typer.Typer()


@app.command("cup")
@with_options(correcting, typed=options_of(Sheet, "angle_of_attack", "naval_angles"))
def cup(
    counters: Annotated[
        list[Any],
        typer.Argument(
            parser=values.ValueParser(COUNTER),
            metavar="[COUNTER...]",
            help="[Nx]SITE/BANDIT; none is a blank.",
            show_default=False,
        ),
    ] = [],
    angle: Annotated[
        list[Any],
        typer.Option(parser=values.ValueParser(RED_ZONE), help="One Angle of Attack counter's Red Zone; repeat it."),
    ] = [],
    *,
    typed: Sheet,
    which: SheetOption = None,
) -> Action | Deferred:
    """Type in the sheet's Air Defense counters, for the board to draw.

    Give all of them at once. Give each Red Zone as it would lie for a Site in the North Approach.

    \b
    Example:
      fulcrum card cup 2xHawk/F-4 Roland/none none/F-5 --angle pn,pne,ae
    """
    typed = replace(typed, cup=tuple(counters) or None, angles=tuple(angle) or None)
    if typed == Sheet():
        return partial(card_entry.open_sheet, name=which, ask=False)
    return EnterSheet(which, typed)


@app.command("area")
@with_options(correcting)
def area(
    which: Annotated[Any, typer.Argument(parser=values.area, metavar="AREA", help="The Area.")],
    touches: Annotated[
        list[Any],
        typer.Argument(parser=values.areas, metavar="AREA...", help="Every Area that shares an edge with it."),
    ],
) -> EnterCards:
    """Correct the assumed layout of the Tactical Display.

    \b
    Example:
      fulcrum card area nne nnw pn pne
    """
    return EnterCards(AREAS.only(which, AreaCard(tuple(touches))))
