"""The map of the Tactical Display, in ASCII. Import this only when it is drawn."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import set_cell_size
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
    inner = width - len("[]")
    words = f"{name}: {' '.join(counter.text for counter in counters)}" if counters else name
    rows = (f"[{set_cell_size(row, inner)}]" for row in wrap(console, words, inner, 1, fold=True))
    text = Text("\n".join(rows), "" if counters else "dim")
    for counter in counters:
        text.highlight_words([f" {counter.text}"], counter.style)
    return text
