"""`play`."""

import sys
from typing import Annotated

from fulcrum_cli.cli.declare import Opt, command, reading
from fulcrum_cli.cli.desk import Desk
from fulcrum_cli.cli.streams import is_terminal
from fulcrum_cli.model.errors import Usage


@command("play", reading)
def play(
    desk: Desk,
    new: Annotated[bool, Opt("Begin a new campaign, even if one is open.")] = False,
    practice: Annotated[bool, Opt("Begin a practice campaign, whose figures are invented.")] = False,
    interceptor: Annotated[bool, Opt("Make that new campaign an Interceptor one.")] = False,
    own_dice: Annotated[bool, Opt("Ask for physical dice in a practice campaign too.")] = False,
) -> None:
    """Be guided through your campaign, from wherever it stands.

    It asks only what is due, and Enter takes the usual answer. At any question you can type a command, ?term to look
    something up, or undo. Every answer is saved at once, so Ctrl-C and Ctrl-D lose nothing.

    fulcrum play
    """
    from fulcrum_cli.cli.play.session import Session, piped_answers

    if desk.options.json:
        raise Usage("play asks questions, which --json never does.", "For a script: fulcrum run FILE --json")
    read = piped_answers()
    if is_terminal(sys.stdin) and sys.stdout.isatty():
        from fulcrum_cli.cli.play.keyboard import Keyboard

        read = Keyboard(desk.seat.home).read
    Session(desk, read, own_dice=own_dice).run(new=new or interceptor, practice=practice, interceptor=interceptor)
