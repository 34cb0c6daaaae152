"""`ui`."""

import gc
import sys

import typer

from fulcrum_cli.commands.guided_options import Hard, Interceptor, OwnDice, Practice
from fulcrum_cli.commands.interrupt import on_termination
from fulcrum_cli.commands.options import reading, with_options
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.commands.streams import is_terminal
from fulcrum_cli.model.errors import Usage

app = typer.Typer()


@app.command("ui")
@with_options(reading)
def ui(
    shell: Shell,
    practice: Practice = False,
    interceptor: Interceptor = False,
    hard: Hard = False,
    own_dice: OwnDice = False,
) -> None:
    """Play on one full screen: the roster, the map and what is due.

    You choose from lists, with their odds. Each choice is saved at once, as the command that it stands for.

    Example:
      fulcrum ui --practice
    """
    if shell.options.json or shell.silent or not (is_terminal(sys.stdin) and sys.stdout.isatty()):
        raise Usage(
            "ui needs a terminal.", "For questions line by line: fulcrum play", "For a script: fulcrum run FILE"
        )
    from fulcrum_cli.guide import beginning
    from fulcrum_cli.ui.app import FulcrumApp

    first = [beginning.practice(interceptor=interceptor, hard=hard)] if practice or hard else []
    screen = FulcrumApp(shell, first, interceptor=interceptor, own_dice=own_dice)
    gc.freeze()  # or the collector would walk all of Textual again and again, between a key and its answer
    with on_termination(screen.terminate):
        screen.run()
    if screen.return_code:
        sys.exit(screen.return_code)
