"""`completion`."""

from pathlib import Path
from typing import Annotated

import typer

from fulcrum_cli.commands import values
from fulcrum_cli.commands.options import reading, with_options
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.model.names import listed
from fulcrum_cli.views.page import Line, Page, page

app = typer.Typer()


SCRIPTS = {"bash": "fulcrum.bash", "zsh": "fulcrum.zsh", "fish": "fulcrum.fish", "powershell": "fulcrum.ps1"}
_PACKAGE = Path(__file__).parents[2]
_FOLDERS = (_PACKAGE / "data" / "completions", _PACKAGE.parents[1] / "completions")  # in a wheel, and in a checkout


@app.command("completion")
@with_options(reading)
def completion(
    shell: Shell,
    which: Annotated[
        str,
        typer.Argument(
            parser=values.one_of(SCRIPTS, pwsh="powershell"), metavar="SHELL", help=f"{listed(SCRIPTS, 'or')}."
        ),
    ],
) -> Page:
    """Print the Tab-completion script for a shell. Its first comment says where it goes.

    \b
    Example:
      fulcrum completion bash
    """
    folder = next(each for each in _FOLDERS if each.is_dir())
    script = (folder / SCRIPTS[which]).read_text(encoding="utf-8")
    return page({"shell": which, "script": script}, [Line(line, hang=None) for line in script.splitlines()])
