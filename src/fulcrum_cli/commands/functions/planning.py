"""`outlook` and `plan`: whom to fly, and with what."""

from typing import Annotated, Any

import typer

from fulcrum_cli.commands import values
from fulcrum_cli.commands.options import reading, with_options
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.model.cards import formats
from fulcrum_cli.odds.results import PlanQuery
from fulcrum_cli.session.queries import analysis
from fulcrum_cli.session.queries.analysis import outlook_of
from fulcrum_cli.views.odds import plan_page
from fulcrum_cli.views.outlook import outlook_page
from fulcrum_cli.views.page import Page

app = typer.Typer()


@app.command("outlook")
@with_options(reading)
def outlook(
    shell: Shell,
    target: Annotated[
        int | None, values.option(formats.TARGET, "The Target to fly against; the selected one if not given.")
    ] = None,
) -> Page:
    """What each rating needs, and whom to fly or rest.

    Tomorrow's Stress comes from Mission Stress and recovery alone. A ? is a figure that is not known.

    Example:
      fulcrum outlook --target 16
    """
    campaign = shell.session.campaign()
    speller = None if shell.own_speller else shell.speller
    return outlook_page(campaign, outlook_of(campaign, shell.session.home, target), speller)


def _kept(word: str) -> tuple[str | None, int]:
    """Read the Weight Points that one Pilot keeps free, or that everyone does."""
    pilot, sign, points = word.rpartition("=")
    return formats.PILOT.read(pilot) if sign else None, formats.COUNT.read(points)


@app.command("plan")
@with_options(reading)
def plan(
    shell: Shell,
    pilots: Annotated[list[str], values.argument(formats.PILOTS, "Whom to arm; those launched if not given.")] = [],
    target: Annotated[int | None, values.option(formats.TARGET, "The Target; the selected one if not given.")] = None,
    budget: Annotated[
        int | None, values.option(formats.COUNT, "The most SO to spend; all you have if not given.")
    ] = None,
    keep: Annotated[
        list[Any],
        values.option(formats.each(formats.TextFormat(_kept, "WP")), "Weight Points kept for missiles: 2, or 102=2."),
    ] = [],
    gci: Annotated[bool, typer.Option("--gci", help="Count the GCI Crew's bonus, before launch.")] = False,
    overkill: Annotated[bool, typer.Option("--overkill", help="Plan for Overkill.")] = False,
    infra_hits: Annotated[
        int | None, values.option(formats.NUMBER, "The Hit modifier that Infra points at, if not known.")
    ] = None,
) -> Page:
    """Find the best Air-to-Ground load for each outlay of SO.

    It prints the `mission arm` lines, and changes nothing. Weapons already loaded are counted in.

    Example:
      fulcrum plan 242 245 --budget 4 --keep 1
    """
    query = PlanQuery(tuple(pilots), target, budget, tuple(keep), gci, overkill, infra_hits)
    with shell.progress() as progress:
        found = shell.asking(query, lambda request: analysis.plan(shell.session, request, progress))
    return plan_page(found, shell.speller)
