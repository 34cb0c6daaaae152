"""`play`."""

import sys
from typing import Annotated

import typer

from fulcrum_cli.commands.guided_options import Hard, Interceptor, OwnDice, Practice
from fulcrum_cli.commands.options import reading, with_options
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.commands.streams import is_terminal
from fulcrum_cli.model.errors import Usage

app = typer.Typer()


@app.command("play")
@with_options(reading)
def play(
    shell: Shell,
    new: Annotated[bool, typer.Option("--new", help="Begin a new campaign, even if one is open.")] = False,
    practice: Practice = False,
    interceptor: Interceptor = False,
    hard: Hard = False,
    own_dice: OwnDice = False,
) -> None:
    """Be guided through your campaign, from wherever it stands.

    It asks only what is due, and Enter takes the usual answer. At any question you can type a command, ?term to look
    something up, or undo. Every answer is saved at once, so Ctrl-C and Ctrl-D lose nothing.

    Example:
      fulcrum play
    """
    from fulcrum_cli.play.loop import Play, piped_answers

    if shell.options.json:
        raise Usage("play asks questions, which --json never does.", "For a script: fulcrum run FILE --json")
    read = piped_answers()
    if is_terminal(sys.stdin) and sys.stdout.isatty():
        from fulcrum_cli.play.keyboard import Keyboard

        home = shell.session.home
        read = Keyboard(shell.parser, home.play_history if home else None).read
    game = Play(shell, read, own_dice=own_dice)
    game.run(new=new or interceptor, practice=practice or hard, interceptor=interceptor, hard=hard)
