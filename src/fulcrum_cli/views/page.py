"""A command's answer, for both of its audiences."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

GLUE = "\N{NO-BREAK SPACE}"  # keeps words on one line when wrapping; printed as a plain space

_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class Line(NamedTuple):
    text: str = ""
    style: str = ""  # a rich style. Colour only ever repeats what the words say
    hang: int | None = 2  # the indent of continuation lines; None never wraps


class Page(NamedTuple):
    """Each half is made only if it is asked for."""

    data: Callable[[], dict[str, Any]]
    lines: Callable[[int], Iterable[Line]]  # from the terminal's width


def page(data: dict[str, Any], lines: Iterable[Line]) -> Page:
    return Page(lambda: data, lambda _width: lines)


def harmless(text: str) -> str:
    """Control characters and terminal escapes are shown, not obeyed."""
    return _UNSAFE.sub(lambda found: " " if found[0] in "\t\r\n" else ascii(found[0])[1:-1], text)


def glued(text: str) -> str:
    return text.replace(" ", GLUE)


def cells(text: str) -> int:
    """How many columns a text takes."""
    if text.isascii():
        return len(text)
    return sum(0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


def pad(text: str, width: int, *, right: bool = False) -> str:
    space = " " * (width - cells(text))
    return space + text if right else text + space


def table(rows: Sequence[Sequence[str]], align: str, gap: str = "  ") -> list[str]:
    """Columns padded to fit. `align` has `<` or `>` for each."""
    rows = [[harmless(cell) for cell in row] for row in rows]
    widths = [max(cells(cell) for cell in column) for column in zip(*rows, strict=True)]
    return [
        gap.join(
            pad(cell, width, right=side == ">") for cell, width, side in zip(row, widths, align, strict=True)
        ).rstrip()
        for row in rows
    ]


def listing(rows: Sequence[Sequence[str]], align: str) -> list[Line]:
    """A table with one more column than `align` has, whose words wrap."""
    texts = table([row[:-1] for row in rows], align) if rows else []
    longest = max(map(cells, texts), default=0)
    return [
        Line(f"{glued(pad(text, longest))}  {row[-1]}", hang=min(longest + 2, 30))
        for text, row in zip(texts, rows, strict=True)
    ]
