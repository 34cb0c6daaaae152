"""`run`."""

import sys
from typing import Annotated

import typer
from msgspec.structs import replace

from fulcrum_cli.commands import values, words
from fulcrum_cli.commands.options import with_options, writing
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.model.errors import FulcrumError, Interrupted, Usage
from fulcrum_cli.model.names import counted
from fulcrum_cli.session import files
from fulcrum_cli.views.page import Line, Page, page

app = typer.Typer()


@app.command("run")
@with_options(writing)
def run(
    shell: Shell,
    file: Annotated[
        str, typer.Argument(parser=values.file, metavar="FILE", help="The script, or - for standard input.")
    ],
) -> Page | None:
    """Run a file of commands, one a line, in one process.

    # starts a comment. It never prompts, and stops at the first error; the lines before that one stay recorded.
    Ctrl-C stops it after the line in hand. With --dry-run it only checks that every line can be read.

    \b
    Example:
      fulcrum run evening.txt
    """
    script = [(number, found) for number, line in words.lines(_read(shell, file)) if (found := words.split(line))]
    name = "standard input" if file == "-" else file
    with shell.front.stop_key() as pressed:
        for place, (number, line) in enumerate(script, 1):
            try:
                _run_line(replace(shell, asks=False, guided=shell.guided or place < len(script)), line)
                if pressed.is_set():
                    raise Interrupted("Interrupted after this line. No later line was run.")
            except FulcrumError as error:
                error.message = f"{name} line {number}: {error.message}"
                raise
    if not shell.options.dry_run:
        return None
    read = Line(f"Dry run: {counted(len(script), 'command')} read, none run.")
    return page({"dry_run": True, "commands": len(script)}, [read])


def _run_line(shell: Shell, line: list[str]) -> None:
    command = shell.parser.parse(line)
    if command.name in ("run", "play", "ui"):
        raise Usage("A script cannot run another, or guided play.", "Run them one after the other.")
    if not shell.options.dry_run:
        shell.say(Line(f"> {words.join(line)}", "dim"))
        shell.run(command)


def _read(shell: Shell, file: str) -> str:
    if file != "-":
        return files.script(file)
    if not shell.front.has_input:
        raise Usage("This screen has no standard input for a script.", "Name the script's file.")
    if not sys.stdin:
        raise Usage("Standard input is closed.", "Pipe the script in, or name its file.")
    return files.script("standard input", sys.stdin.buffer)
