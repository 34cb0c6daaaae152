"""`outlook`."""

from typing import Annotated

import typer

from fulcrum_cli.commands import values
from fulcrum_cli.commands.options import reading, with_options
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.session.queries.analysis import outlook_of
from fulcrum_cli.views.outlook import outlook_page
from fulcrum_cli.views.page import Page

app = typer.Typer()


@app.command("outlook")
@with_options(reading)
def outlook(
    shell: Shell,
    target: Annotated[
        int | None, typer.Option(parser=values.target, help="The Target to fly against; the selected one if not given.")
    ] = None,
) -> Page:
    """What each rating needs, and whom to fly or rest.

    Tomorrow's Stress comes from Mission Stress and recovery alone. A ? is a figure that is not known.

    \b
    Example:
      fulcrum outlook --target 16
    """
    campaign = shell.session.campaign()
    speller = None if shell.own_speller else shell.speller
    return outlook_page(campaign, outlook_of(campaign, shell.session.home, target), speller)
