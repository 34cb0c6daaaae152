"""`help`: the options that many commands share, described once."""

from typing import Annotated

import typer

from fulcrum_cli.commands import values
from fulcrum_cli.commands.options import reading, with_options
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.views.page import Columns, Line, Page, page

app = typer.Typer()

# Each topic's opening words, and a command that has all of its options.
TOPICS = {
    "effects": (
        "What a card or an adjustment does. Repeats add up. Where a flag takes FX, write so=-1,vp=2.",
        "adjust",
    ),
    "options": ("Each command's help names those that it takes.", "roll d10"),
}


@app.command("help")
@with_options(reading)
def show_help(
    shell: Shell,
    topic: Annotated[
        str | None, typer.Argument(parser=values.one_of(TOPICS), metavar="[TOPIC]", help="effects or options.")
    ] = None,
) -> Page | None:
    """Describe the flags that many commands share.

    \b
    Example:
      fulcrum help effects
    """
    if not topic:
        shell.execute(["--help"])
        return None
    opening, name = TOPICS[topic]
    command = shell.parser.leaf(name)
    assert command
    shared = (each for each in command.params if getattr(each, "rich_help_panel", None) == topic)
    flags = {", ".join(each.opts): str(getattr(each, "help", "")) for each in shared}
    return page({"flags": flags}, [Line(opening, hang=0), Columns(list(flags.items()), "<~")])
