"""`plan`."""

from typing import Annotated, Any

import typer

from fulcrum_cli.commands import values
from fulcrum_cli.commands.options import reading, with_options
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.model.cards import formats
from fulcrum_cli.odds.results import PlanQuery
from fulcrum_cli.session.queries import analysis
from fulcrum_cli.views.odds import plan_page
from fulcrum_cli.views.page import Page

app = typer.Typer()


def _kept(word: str) -> Any:
    return (
        formats.pair(formats.PILOT, formats.COUNT, "2, or 102=2").read(word)
        if "=" in word
        else (None, formats.COUNT.read(word))
    )


@app.command("plan")
@with_options(reading)
def plan(
    shell: Shell,
    pilots: Annotated[
        list[str],
        typer.Argument(
            parser=values.pilots,
            metavar="[PILOT...]",
            help="Whom to arm; those launched if not given.",
            show_default=False,
        ),
    ] = [],
    target: Annotated[
        int | None, typer.Option(parser=values.target, help="The Target; the selected one if not given.")
    ] = None,
    budget: Annotated[
        int | None, typer.Option(parser=values.count, help="The most SO to spend; all you have if not given.")
    ] = None,
    keep: Annotated[
        list[Any],
        typer.Option(
            parser=values.each(formats.TextFormat(_kept, "WP")), help="Weight Points kept for missiles: 2, or 102=2."
        ),
    ] = [],
    gci: Annotated[bool, typer.Option("--gci", help="Count the GCI Crew's bonus, before launch.")] = False,
    overkill: Annotated[bool, typer.Option("--overkill", help="Plan for Overkill.")] = False,
    infra_hits: Annotated[
        int | None, typer.Option(parser=values.number, help="The Hit modifier that Infra points at, if not known.")
    ] = None,
) -> Page:
    """Find the best Air-to-Ground load for each outlay of SO.

    It prints the `mission arm` lines, and changes nothing. Weapons already loaded are counted in.

    \b
    Example:
      fulcrum plan 242 245 --budget 4 --keep 1
    """
    query = PlanQuery(tuple(pilots), target, budget, tuple(keep), gci, overkill, infra_hits)
    with shell.progress() as progress:
        found = shell.asking(query, lambda request: analysis.plan(shell.session, request, progress))
    return plan_page(found, shell.speller)
