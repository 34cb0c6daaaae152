"""`run`."""

import sys
from itertools import zip_longest
from typing import Annotated

import typer
from msgspec.structs import replace

from fulcrum_cli.commands import values, words
from fulcrum_cli.commands.options import Command, with_options, writing
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.commands.speller import quoted
from fulcrum_cli.model import limits
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.errors import FulcrumError, Interrupted, Usage
from fulcrum_cli.session import files
from fulcrum_cli.views.page import Line, Page

app = typer.Typer()

_LINE = formats.whole(1, limits.FILE_BYTES)._replace(pattern="LINE")


@app.command("run")
@with_options(writing)
def run(
    shell: Shell,
    file: Annotated[str, values.argument(formats.FILE, "The script, or - for standard input.")],
    start: Annotated[int | None, values.option(_LINE, "Begin at this line, after a stop.", "--from")] = None,
) -> Page | None:
    """Run a file of commands, one a line, in one process.

    # starts a comment. It never prompts, and stops at the first error; the lines before that one stay recorded.
    Ctrl-C stops it after the line in hand. With --dry-run it is rehearsed in memory, and all that it lacks is listed.

    Examples:
      fulcrum run evening.txt --dry-run
      fulcrum run evening.txt --from 27
    """
    whole = [(number, found) for number, line in words.lines(_read(shell, file)) if (found := words.split(line))]
    script = [(number, line) for number, line in whole if number >= (start or 1)]
    name = "standard input" if file == "-" else file
    if start and not script:
        raise Usage(f"{name} has no command at line {start} or after it.", "Check the number, or leave out --from.")
    if shell.options.dry_run:
        from fulcrum_cli.commands.rehearsal import rehearse

        return rehearse(shell, name, script, _command)
    with shell.front.stop_key() as pressed:
        for (number, line), following in zip_longest(script, script[1:]):
            resume_at = number
            try:
                command = _command(shell, line)
                shell.say(Line(f"> {words.join(line)}", "dim"))
                replace(shell, asks=False, guided=shell.guided or bool(following)).run(command)
                if pressed.is_set():
                    resume_at = following and following[0]
                    raise Interrupted("Interrupted after this line. No later line was run.")
            except FulcrumError as error:
                error.message = f"{name} line {number}: {error.message}"
                error.remedies += (f"Then go on with: {_resuming(shell, file, resume_at)}",) if resume_at else ()
                raise
    return None


def _command(shell: Shell, line: list[str]) -> Command:
    command = shell.parser.parse(line)
    if command.name in ("run", "play", "ui"):
        raise Usage("A script cannot run another, or guided play.", "Run them one after the other.")
    return command


def _resuming(shell: Shell, file: str, line: int) -> str:
    """Return the command that goes on from a line, with the options that hold for the whole script."""
    options = shell.options
    again = ["fulcrum", "run", file, "--from", str(line), *(("-c", options.campaign) if options.campaign else ())]
    flags = {"--strict": options.strict, "--this-campaign": options.this_campaign, "--json": options.json}
    return " ".join(map(quoted, (*again, *(flag for flag, is_given in flags.items() if is_given))))


def _read(shell: Shell, file: str) -> str:
    if file != "-":
        return files.script(file)
    if not shell.front.has_input:
        raise Usage("This screen has no standard input for a script.", "Name the script's file.")
    if not sys.stdin:
        raise Usage("Standard input is closed.", "Pipe the script in, or name its file.")
    return files.script("standard input", sys.stdin.buffer)
