"""`history`."""

from typing import Annotated

import typer

from fulcrum_cli.commands import values
from fulcrum_cli.commands.options import reading, with_options
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.session.history import timeline
from fulcrum_cli.views.history import history_page
from fulcrum_cli.views.page import Page

app = typer.Typer()


@app.command("history")
@with_options(reading)
def history(
    shell: Shell,
    day: Annotated[int | None, typer.Option(parser=values.positive, help="Only this Day.")] = None,
    pilot: Annotated[str | None, typer.Option(parser=values.pilot, help="Only what touched this Pilot.")] = None,
    last: Annotated[int | None, typer.Option(parser=values.positive, help="Only the last N.")] = None,
    full: Annotated[bool, typer.Option("--full", help="With each entry's arithmetic.")] = False,
) -> Page:
    """List the journal, with undone, amended, forced and hand-edited entries marked.

    \b
    Example:
      fulcrum history --day 2 --pilot 102
    """
    saved = shell.session.read()
    entries = saved.entries()
    shown = timeline.touching(entries, saved.campaign, pilot) if pilot else entries
    shown = [entry for entry in shown if day in (None, entry.day)]
    return history_page(
        shown[-last:] if last else shown, timeline.marks(entries), saved.notices, shell.speller, full=full
    )
