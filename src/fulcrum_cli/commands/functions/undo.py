"""`undo` and `redo`."""

from typing import Annotated

import typer

from fulcrum_cli.commands import values
from fulcrum_cli.commands.options import with_options, writing
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.model.cards import formats
from fulcrum_cli.views.page import Page

app = typer.Typer()


StepsArgument = Annotated[
    int, typer.Argument(parser=values.ValueParser(formats.whole(1, 99_999)), metavar="[N]", help="How many commands.")
]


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

    \b
    Example:
      fulcrum undo 2
    """
    return shell.page(shell.session.step("undo", steps, shell.run_options, turns=turn))


@app.command("redo")
@with_options(writing)
def redo(shell: Shell, steps: StepsArgument = 1) -> Page:
    """Put back what was just undone.

    \b
    Example:
      fulcrum redo
    """
    return shell.page(shell.session.step("redo", steps, shell.run_options))
