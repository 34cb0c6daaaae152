"""`advise`."""

import typer

from fulcrum_cli.commands.options import reading, with_options
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.views.page import Line, Page, page

app = typer.Typer()


@app.command("advise")
@with_options(reading)
def advise(shell: Shell) -> Page:
    """What a good player would do next, and why.

    It sees only what you can, and records nothing. Its chances are rough; `forecast` measures them.

    \b
    Example:
      fulcrum advise
    """
    advice = shell.session.advice()
    data = {"commands": [shell.speller.command(action) for action in advice.actions], "why": advice.why}
    lines = [Line(f"  {shell.speller.line(action)}", "bold", hang=None) for action in advice.actions]
    return page(data, [Line(advice.why), *lines])
