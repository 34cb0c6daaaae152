"""`summary` and `replace`."""

from typing import Annotated

import typer

from fulcrum_cli.commands import values
from fulcrum_cli.commands.card_options import options_of
from fulcrum_cli.commands.options import acting, with_options
from fulcrum_cli.model.actions.day import DailySummary, Replace
from fulcrum_cli.model.cards.box import overlay
from fulcrum_cli.model.cards.schema import BOOKKEEPING, SIDE_NUMBERS, Side
from fulcrum_cli.model.cards.sheet import Sheet

app = typer.Typer()


@app.command("summary")
@with_options(acting, sheet=options_of(Sheet, "loss_penalty"))
def summary(
    *,
    fizkultura: Annotated[
        bool, typer.Option("--fizkultura", help="Pay for a Fizkultura: everyone sheds 2 more Stress.")
    ] = False,
    co: Annotated[list[str], typer.Option(parser=values.pilots, help="The new CO, if there is a choice.")] = [],
    zampolit: Annotated[str | None, typer.Option(parser=values.pilot, help="The new Zampolit; or random.")] = None,
    dismiss_co: Annotated[bool, typer.Option("--dismiss-co", help="Dismiss the CO (Nobody is Irreplaceable).")] = False,
    sheet: Sheet,
) -> DailySummary:
    """Close the Day: recovery, tracks, XP, promotions and losses. Then begin the next.

    \b
    Example:
      fulcrum summary --fizkultura
    """
    return DailySummary(fizkultura, tuple(co), zampolit, dismiss_co, sheet.loss_penalty)


@app.command("replace")
@with_options(acting, side=options_of(Side, *BOOKKEEPING))
def replace_pilot(
    lost: Annotated[str, typer.Argument(parser=values.pilot, metavar="PILOT", help="The Pilot who was lost.")],
    side: Side,
    new: Annotated[
        list[str],
        typer.Argument(
            parser=values.text,
            metavar="[NEW...]",
            help="CALLSIGN [LEVEL] [P/C/O/S]. Drawn from the box if not given.",
            show_default=False,
        ),
    ] = [],
    aircraft: Annotated[
        str | None,
        typer.Option(parser=values.name_of("AIRCRAFT"), help="His Aircraft type; the lost Pilot's if not given."),
    ] = None,
    decline: Annotated[bool, typer.Option("--decline", help="Go without.")] = False,
    co: Annotated[bool, typer.Option("--co", help="He takes the CO's post, which was filled last night.")] = False,
) -> Replace:
    """Take or decline the replacement owed for a lost Pilot.

    \b
    Examples:
      fulcrum replace 305 "Brazier 307" 5/1/3/5
      fulcrum replace 305 --decline
    """
    if [word.lower() for word in new] == ["none"]:
        new, decline = [], True
    if (decline and new) or len(new) > 3:
        raise typer.BadParameter("give one new Pilot, or --decline.")
    level, numbers = None, Side()
    for word in new[1:]:
        if "/" in word:
            numbers = SIDE_NUMBERS.read(word)
        else:
            level = values.level(word)
    return Replace(lost, values.name(new[0]) if new else None, level, overlay(numbers, side), aircraft, decline, co)
