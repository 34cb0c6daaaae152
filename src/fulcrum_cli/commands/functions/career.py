"""`career`."""

import typer

from fulcrum_cli.commands.options import reading, with_options
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.report.career import career_page, read_career
from fulcrum_cli.views.page import Page

app = typer.Typer()


@app.command("career")
@with_options(reading)
def career(shell: Shell) -> Page:
    """Sum up all your campaigns: results by sheet, and each Pilot's record.

    It reads those that `list` shows. Practice campaigns are summed apart, and a copy counts once.

    \b
    Example:
      fulcrum career
    """
    return career_page(read_career(shell.session))
