"""`roll stats`."""

import typer

from fulcrum_cli.commands.options import reading, with_options
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.session.queries import analysis
from fulcrum_cli.views.odds import stats_page
from fulcrum_cli.views.page import Page

app = typer.Typer()


@app.command("stats")
@with_options(reading)
def stats(shell: Shell) -> Page:
    """This campaign's dice, yours and the program's, and whether they look fair.

    \b
    Example:
      fulcrum roll stats
    """
    return stats_page(*analysis.dice_fairness(shell.session))
