"""`help` and `completion`: aids to typing the commands."""

from pathlib import Path
from typing import Annotated

import typer

from fulcrum_cli.commands import values
from fulcrum_cli.commands.options import reading, with_options
from fulcrum_cli.commands.parser import topic_of
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.clauses.writing import examples
from fulcrum_cli.model.names import listed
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
SCRIPTS = {"bash": "fulcrum.bash", "zsh": "fulcrum.zsh", "fish": "fulcrum.fish", "powershell": "fulcrum.ps1"}
_PACKAGE = Path(__file__).parents[2]
_FOLDERS = (_PACKAGE / "data" / "completions", _PACKAGE.parents[1] / "completions")  # in a wheel, and in a checkout


@app.command("help")
@with_options(reading)
def show_help(
    shell: Shell,
    topic: Annotated[str | None, values.argument(formats.one_of(TOPICS), "effects or options.", "TOPIC")] = None,
) -> Page | None:
    """List the phrases of a card's effects, or the flags that many commands share.

    Example:
      fulcrum help effects
    """
    if not topic:
        shell.execute(["--help"])
        return None
    opening, name = TOPICS[topic]
    command = shell.parser.leaf(name)
    assert command
    flags = {", ".join(each.opts): each.help or "" for each in command.options.values() if topic_of(each) == topic}
    lines: list[Item] = [Line(opening, hang=0), Columns(list(flags.items()), "<~")]
    if topic != "effects":
        return page({"flags": flags}, lines)
    return page({"flags": flags, "phrases": examples()}, [*phrase_lines(), Line(""), *lines])


@app.command("completion")
@with_options(reading)
def completion(
    shell: Shell,
    which: Annotated[
        str, values.argument(formats.one_of(SCRIPTS, pwsh="powershell"), f"{listed(SCRIPTS, 'or')}.", "SHELL")
    ],
) -> Page:
    """Print the Tab-completion script for a shell. Its first comment says where it goes.

    Example:
      fulcrum completion bash
    """
    folder = next(each for each in _FOLDERS if each.is_dir())
    script = (folder / SCRIPTS[which]).read_text(encoding="utf-8")
    return page({"shell": which, "script": script}, [Line(line, hang=None) for line in script.splitlines()])
