"""`roll stats`."""

import typer

from fulcrum_cli.commands.options import reading, with_options
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.odds import luck
from fulcrum_cli.report import chronicle
from fulcrum_cli.session.history import timeline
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
    counts = chronicle.dice(timeline.in_effect(shell.session.read().entries()))
    return stats_page(counts, {source: luck.fairness(faces) for source, faces in counts.items()})
