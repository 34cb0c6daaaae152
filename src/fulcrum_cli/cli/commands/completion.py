"""`completion`."""

from pathlib import Path
from typing import Annotated

from fulcrum_cli.cli.declare import Arg, command, reading
from fulcrum_cli.cli.desk import Desk
from fulcrum_cli.cli.values import one_of
from fulcrum_cli.views.page import Line, Page, page

SCRIPTS = {"bash": "fulcrum.bash", "zsh": "fulcrum.zsh", "fish": "fulcrum.fish", "powershell": "fulcrum.ps1"}


@command("completion", reading)
def completion(
    desk: Desk, shell: Annotated[str, Arg("SHELL", "Your shell.", one_of(SCRIPTS, pwsh="powershell"))]
) -> Page:
    """Print the Tab-completion script for a shell. Its first comment says where it goes.

    fulcrum completion bash
    """
    script = (Path(__file__).parents[2] / "data" / "completions" / SCRIPTS[shell]).read_text(encoding="utf-8")
    return page({"shell": shell, "script": script}, [Line(line, hang=None) for line in script.splitlines()])
