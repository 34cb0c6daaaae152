"""Writing to a terminal or a pipe. A user's text is never read as markup."""

import os
import re
import shutil
from collections.abc import Iterable, Iterator
from typing import Any, TextIO

from fulcrum_cli.views.page import GLUE, Line, cells, harmless

WIDEST = 100


def width() -> int:
    return max(40, min(shutil.get_terminal_size().columns, WIDEST))


def wrap(line: Line, columns: int) -> Iterator[str]:
    """Breaks only at spaces, so a number, an id or a path is never cut, and `-1` stays with its noun."""
    text = harmless(line.text).rstrip()
    if line.hang is None or cells(text) <= columns:
        yield text.replace(GLUE, " ")
        return
    row = ""
    for space, word in re.findall(r"( *)((?:[+-][0-9]+ )?[^ ]+)", text):
        if row and cells(row + space + word) > columns:
            yield row.replace(GLUE, " ")
            row = " " * min(line.hang, columns // 2) + word
        else:
            row += space + word
    yield row.replace(GLUE, " ")


def plain(lines: Iterable[Line], columns: int) -> str:
    return "".join(f"{row}\n" for line in lines for row in wrap(line, columns))


def wants_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def write(stream: TextIO, lines: Iterable[Line], columns: int) -> None:
    if wants_colour(stream):
        _write_in_colour(stream, lines, columns)
    else:
        stream.write(plain(lines, columns))
    stream.flush()


def _write_in_colour(stream: TextIO, lines: Iterable[Line], columns: int) -> None:
    """rich's Console takes longer to import than a command takes to run, so only Windows, which needs it, gets it."""
    from rich.style import Style

    rows = [(row, Style.parse(line.style or "none")) for line in lines for row in wrap(line, columns)]
    if os.name != "nt":
        stream.write("".join(f"{style.render(row)}\n" for row, style in rows))
        return
    from rich.console import Console

    console = Console(file=stream, markup=False, emoji=False, highlight=False, soft_wrap=True)
    for row, style in rows:
        console.print(row, style=style)


def json_line(data: dict[str, Any]) -> str:
    """ASCII only, so that it survives any console's code page."""
    import json

    return json.dumps(data) + "\n"
