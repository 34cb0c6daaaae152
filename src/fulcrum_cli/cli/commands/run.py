"""`run`."""

import sys
from pathlib import Path
from typing import Annotated

from fulcrum_cli.cli import values, words
from fulcrum_cli.cli.declare import Arg, command, writing
from fulcrum_cli.cli.desk import Desk
from fulcrum_cli.cli.parser import parse
from fulcrum_cli.gate import places
from fulcrum_cli.model import limits
from fulcrum_cli.model.errors import FulcrumError, Unknown, Usage
from fulcrum_cli.model.names import counted
from fulcrum_cli.views.page import Line, Page, page


@command("run", writing)
def run(
    desk: Desk, file: Annotated[str, Arg("FILE", "The script, or - for standard input.", values.text)]
) -> Page | None:
    """Run a file of commands, one a line, in one process.

    # starts a comment. It never prompts, and stops at the first error; the lines before that one stay recorded. With
    --dry-run it only checks that every line can be read.

    fulcrum run evening.txt
    """
    script = [(number, found) for number, line in words.lines(_read(file)) if (found := words.split(line))]
    seat, prompt, guided = desk.seat, desk.seat.prompt, desk.seat.guided
    seat.prompt = None
    try:
        for number, line in script:
            seat.guided = guided or number != script[-1][0]
            _run_line(desk, line, f"{'standard input' if file == '-' else file} line {number}")
    finally:
        seat.prompt, seat.guided = prompt, guided
    if not desk.options.dry_run:
        return None
    return page(
        {"dry_run": True, "commands": len(script)},
        [Line(f"Dry run: {counted(len(script), 'command')} read, none run.")],
    )


def _run_line(desk: Desk, line: list[str], place: str) -> None:
    try:
        request = parse(line)
        if getattr(getattr(request and request.what, "func", None), "__name__", "") in ("run", "play"):
            raise Usage("A script cannot run another, or guided play.", "Run them one after the other.")
        if request and not desk.options.dry_run:
            desk.say(Line(f"> {words.join(line)}", "dim"))
            desk.execute(line)
    except FulcrumError as error:
        error.message = f"{place}: {error.message}"
        raise


def _read(file: str) -> str:
    try:
        if file == "-" and not sys.stdin:
            raise Usage("Standard input is closed.", "Pipe the script in, or name its file.")
        with sys.stdin.buffer if file == "-" else places.real(Path(file)).open("rb") as stream:
            data = stream.read(limits.FILE_BYTES + 1)
        if len(data) > limits.FILE_BYTES:
            raise Usage(f"{file} is larger than the limit of {limits.FILE_BYTES // 2**20} MB.", "Split it.")
        return data.decode("utf-8-sig")
    except OSError as error:
        raise Unknown(f"{file} cannot be read: {error.strerror}.", "Check the path.") from None
    except UnicodeDecodeError:
        raise Usage(f"{file} is not saved as UTF-8.", "Save it again as UTF-8.") from None
