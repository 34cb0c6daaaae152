"""Writing to a terminal or a pipe. rich is loaded by the first thing drawn, so JSON never pays for it."""

import io
import os
import shutil
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, TextIO

from fulcrum_cli.views.page import Item, Line
from fulcrum_cli.views.text import harmless, unglued

if TYPE_CHECKING:
    from fractions import Fraction

    from rich.console import Console
    from rich.segment import Segment

WIDEST = 100
ROOM_FOR_AN_ANSWER = 8


def width() -> int:
    return max(40, min(shutil.get_terminal_size().columns, WIDEST))


def wants_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def write(stream: TextIO, items: Iterable[Item]) -> None:
    """Write rich renderables: in colour on a terminal that wants it, and plain anywhere else."""
    if not (items := list(items)):
        return
    if wants_colour(stream):
        from rich.segment import Segments

        console = _console(stream, width())
        console.print(Segments(_segments(console, items)), crop=False)
    else:
        stream.write(plain(items, width()))
    stream.flush()


def write_unwrapped(stream: TextIO, lines: Iterable[Line]) -> None:
    """Write the words that go with JSON, without loading rich."""
    stream.write("".join(f"{unglued(harmless(line.text))}\n" for line in lines))
    stream.flush()


def plain(items: Iterable[Item], columns: int) -> str:
    return "".join(segment.text for segment in _segments(_console(None, columns), items))


def question(text: str) -> str:
    """Wrap a question, leaving room to answer on its last line."""
    return plain([Line(text)], width() - ROOM_FOR_AN_ANSWER).removesuffix("\n") + " "


def json_line(data: dict[str, object]) -> str:
    """Write JSON in ASCII only, so that it survives any console's code page."""
    import json

    return json.dumps(data, default=_exactly) + "\n"


def _exactly(share: "Fraction") -> str:
    return f"{share.numerator}/{share.denominator}"


@lru_cache(maxsize=8)
def _console(terminal: TextIO | None, columns: int) -> "Console":
    """Make a console that reads no string as markup or an emoji code. With no terminal, it lays out plain text."""
    from rich.console import Console

    return Console(
        file=terminal or io.StringIO(),
        force_terminal=terminal is not None,
        force_jupyter=False,
        legacy_windows=None if terminal else False,
        width=columns,
        markup=False,
        emoji=False,
        highlight=False,
    )


def _segments(console: "Console", items: Iterable[Item]) -> Iterator["Segment"]:
    """Render the items without the spaces that rich pads a row with."""
    from rich.segment import Segment

    options = console.options
    for item in items:
        for row in Segment.split_lines(console.render(item, options)):
            while row and not row[-1].text.strip(" "):
                row.pop()
            if row:
                yield from row[:-1]
                yield Segment(row[-1].text.rstrip(" "), row[-1].style)
            yield Segment.line()
