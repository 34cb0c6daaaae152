"""`history`, `undo` and `redo`: the journal, and moving through it."""

from typing import Annotated

import typer

from fulcrum_cli.commands import values
from fulcrum_cli.commands.options import reading, with_options, writing
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.model.cards import formats
from fulcrum_cli.session.history import timeline
from fulcrum_cli.views.history import history_page
from fulcrum_cli.views.page import Page

app = typer.Typer()


@app.command("history")
@with_options(reading)
def history(
    shell: Shell,
    day: Annotated[int | None, values.option(formats.POSITIVE, "Only this Day.")] = None,
    pilot: Annotated[str | None, values.option(formats.PILOT, "Only what touched this Pilot.")] = None,
    last: Annotated[int | None, values.option(formats.POSITIVE, "Only the last N.")] = None,
    full: Annotated[bool, typer.Option("--full", help="With each entry's arithmetic.")] = False,
) -> Page:
    """List the journal, with undone, amended, forced and hand-edited entries marked.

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


StepsArgument = Annotated[int, values.argument(formats.whole(1, 99_999), "How many commands; one if not given.")]


@app.command("undo")
@with_options(writing)
def undo(
    shell: Shell,
    steps: StepsArgument = 1,
    turn: Annotated[bool, typer.Option("--turn", help="Go back to the start of the Turn; N counts Turns.")] = False,
) -> Page:
    """Take back the last command.

    A `card` command is taken back in your box too. Card values that were given with any other command stay there.

    A step that `play` ended by itself goes back with the command before it. With --turn, a Turn on the board in which
    nothing has been done yet goes back to the start of the one before.

    Example:
      fulcrum undo 2
    """
    return shell.page(shell.session.step("undo", steps, shell.run_options, turns=turn))


@app.command("redo")
@with_options(writing)
def redo(shell: Shell, steps: StepsArgument = 1) -> Page:
    """Put back what was just undone.

    Example:
      fulcrum redo
    """
    return shell.page(shell.session.step("redo", steps, shell.run_options))
