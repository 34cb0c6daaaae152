"""`help`: the options that many commands share, described once."""

from typing import Annotated

import typer

from fulcrum_cli.commands import values
from fulcrum_cli.commands.options import reading, with_options
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.model.clauses.writing import examples
from fulcrum_cli.views.page import Columns, Item, Line, Page, page
from fulcrum_cli.views.question_text import phrase_lines

app = typer.Typer()

# Each topic's opening words, and a command that has all of its options.
TOPICS = {
    "effects": (
        "The commonest effects also have flags, whose repeats add up, and can be typed as pairs such as so=-1,vp=2:",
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
    """List the phrases of a card's effects, or the flags that many commands share.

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
    lines: list[Item] = [Line(opening, hang=0), Columns(list(flags.items()), "<~")]
    if topic != "effects":
        return page({"flags": flags}, lines)
    return page({"flags": flags, "phrases": examples()}, [*phrase_lines(), Line(""), *lines])
