"""Fitting counters into the rows of one Area."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len

from fulcrum_cli.views.page import Line


class Stack(NamedTuple):
    """Counters that share their marks, such as `»1,2▼`. It is split between rows if it must be."""

    parts: tuple[str, ...]
    style: str
    before: str = ""
    after: str = ""
    between: str = ","

    def line(self, start: int, stop: int) -> Line:
        return Line(self.before + self.between.join(self.parts[start:stop]) + self.after, self.style)


Rows = list[list[Line]]


def pack(stacks: Sequence[Stack], widths: Sequence[int], gap: str) -> Rows | None:
    """Each goes into the first row that has room for it. None if they do not all fit."""
    rows: Rows = [[] for _ in widths]
    free = [width + len(gap) for width in widths]
    for stack in stacks:
        start, stop = 0, len(stack.parts)
        while start < len(stack.parts):
            if start == stop:
                return None
            line = stack.line(start, stop)
            needed = cell_len(gap + line.text)
            at = next((at for at, room in enumerate(free) if room >= needed), None)
            if at is None:
                stop -= 1
                continue
            rows[at] += [Line(gap), line] if rows[at] else [line]
            free[at] -= needed
            start, stop = stop, len(stack.parts)
    return rows


def pack_most(heading: Sequence[Stack], counters: Sequence[Stack], widths: Sequence[int]) -> Rows:
    """As many counters as fit, from the first, and a count of the rest."""
    kept, left_out = list(counters), 0
    while kept:
        last, left_out = kept.pop(), left_out + 1
        if last.parts[1:]:
            kept.append(last._replace(parts=last.parts[:-1]))
        if rows := pack([*heading, *kept, Stack((f"+{left_out}",), "bold reverse")], widths, ""):
            return rows
    return pack_most((), counters, widths) if heading else [[] for _ in widths]
