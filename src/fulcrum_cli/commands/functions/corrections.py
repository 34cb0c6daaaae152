"""`note`, `adjust`, `rename`, `undo` and `redo`."""

from typing import Annotated

import typer

from fulcrum_cli.commands import values
from fulcrum_cli.commands.card_options import PilotArgument, options_of
from fulcrum_cli.commands.options import acting, with_options, writing
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.model.actions.day import Adjust, Note, Rename
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.effects import Effects
from fulcrum_cli.views.page import Page

app = typer.Typer()


StepsArgument = Annotated[
    int, typer.Argument(parser=values.Parser(formats.whole(1, 99_999)), metavar="[N]", help="How many commands.")
]
_targets = values.each(formats.TARGET)


@app.command("note")
@with_options(writing)
def note(
    typed: Annotated[list[str], typer.Argument(parser=values.text, metavar="TEXT...", help="What to write.")],
) -> Note:
    """Write a note in the journal. The report tells the story with them.

    \b
    Example:
      fulcrum note "Came home on fumes."
    """
    if not (text := values.text(" ".join(typed))):
        raise typer.BadParameter("the note is empty.")
    return Note(text)


@app.command("adjust")
@with_options(acting, effects=options_of(Effects))
def adjust(
    effects: Effects,
    why: Annotated[str | None, typer.Option(parser=values.text, help="The reason, for the record.")] = None,
    drop: Annotated[
        list[int], typer.Option(parser=values.each(formats.POSITIVE), help="End the standing effect of this number.")
    ] = [],
    destroyed: Annotated[list[int], typer.Option(parser=_targets, help="Mark a Target as Destroyed.")] = [],
    improvement: Annotated[list[int], typer.Option(parser=_targets, help="Put an Improvement in play.")] = [],
    missing: Annotated[list[str], typer.Option(parser=values.pilots, help="Mark a Pilot Missing in Action.")] = [],
    co: Annotated[str | None, typer.Option(parser=values.pilot, help="Make him the CO.")] = None,
    zampolit: Annotated[str | None, typer.Option(parser=values.pilot, help="Make him the Zampolit.")] = None,
) -> Adjust:
    """Change any number, at once. The rules carry on from the new value.

    Amounts add to the present value. Stress and XP need --pilot.

    \b
    Examples:
      fulcrum adjust --so -3 --why "forgot two bombs"
      fulcrum adjust --stress 2 --pilot 102,103
    """
    return Adjust(effects, why, tuple(drop), tuple(destroyed), tuple(improvement), tuple(missing), co, zampolit)


@app.command("rename")
@with_options(writing)
def rename(
    who: PilotArgument,
    callsign: Annotated[str, typer.Argument(parser=values.name, metavar="CALLSIGN", help="As on the card.")],
) -> Rename:
    """Correct a Pilot's callsign. His career goes with him.

    To amend an entry from before the change, use the name that he had then.

    \b
    Example:
      fulcrum rename 411 "Garnet 441"
    """
    return Rename(who, callsign)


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
