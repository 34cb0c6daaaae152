"""The map of the Tactical Display, in ASCII. Import this only when it is drawn."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.console import Console, ConsoleOptions, RenderResult
from rich.table import Table
from rich.text import Text

from fulcrum_cli.model.display import SHORT, Area, map_names
from fulcrum_cli.views.drawing import wrap
from fulcrum_cli.views.page import Line

WIDEST = 80
_AREAS = """
 .   nnw  .   nne  .
wnw  pnw  pn  pne ene
 .    .   an   .   .
pw    aw  c   ae   pe
 .    .   as   .   .
wsw  psw  ps  pse ese
 .   ssw  .   sse  .
"""


class Map(NamedTuple):
    counters: dict[Area, list[Line]]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        rows = [row.split() for row in _AREAS.strip().splitlines()]
        width = min(options.max_width, WIDEST) // len(rows[0])
        grid = Table.grid()
        for _ in rows[0]:
            grid.add_column(width=width, no_wrap=True)
        drawn = {SHORT[area]: _area(console, map_names(area)[1], there, width) for area, there in self.counters.items()}
        for row in rows:
            grid.add_row(*(drawn.get(short, Text()) for short in row))
        yield grid


def _area(console: Console, name: str, counters: Sequence[Line], width: int) -> Text:
    """Each kind of counter starts a row. The first shares that of the Area's name, if both fit."""
    inner = width - len("[]")
    first, *others = counters or [Line(name, "dim")]
    if counters and cell_len(f"{name}: {first.text}") <= inner:
        first = first._replace(text=f"{name}: {first.text}")
    elif counters:
        first, others = Line(f"{name}:"), list(counters)
    rows = ((row, line.style) for line in (first, *others) for row in wrap(console, line.text, inner, 1, fold=True))
    return Text("\n").join(Text(f"[{set_cell_size(row, inner)}]", style) for row, style in rows)
