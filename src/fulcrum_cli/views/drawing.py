"""Paragraphs, tables and bars, laid out by rich. Import this only when something is drawn."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.measure import Measurement
from rich.segment import Segment
from rich.text import Text

from fulcrum_cli.views.text import GLUE, harmless, unglued

if TYPE_CHECKING:
    from rich.table import Table

Cell = tuple[str, str]  # a text and its style

LONGEST_BAR = 30
LONGEST_WORD = 16  # in a column that wraps, a word up to this long is never folded
ROOMY = 72

_TIE = "\ufdd0"  # rich breaks at a no-break space, so this noncharacter stands in for one while it wraps
_AFTER_A_MODIFIER = re.compile(r"(?<!\S)([+-][0-9]+) (?=\S)")


def wrap(console: Console, text: str, width: int, hang: int = 0, *, fold: bool = False) -> list[str]:
    """Wrap a text to `width` cells. `-1` stays with its noun, and an id or a path stays whole unless `fold`."""
    text = harmless(text).rstrip()
    if cell_len(text) <= width:
        return [unglued(text)]
    hang = min(hang, width // 2)
    tied = _tied(_AFTER_A_MODIFIER.sub(rf"\1{GLUE}", _loosened(text, width - hang)), width - hang)
    fold = fold or not any(_unbreakable(word) for word in tied.split() if cell_len(word) > width - hang)
    first, *_ = _rows(console, tied, width, fold=fold)
    rows = [first]
    if rest := tied[len(first) :].lstrip():
        rows += [" " * hang + row for row in _rows(console, rest, width - hang, fold=fold)]
    return [row.replace(_TIE, " ") for row in rows]


def _loosened(text: str, width: int) -> str:
    """Unglue the words that together would fit on no line."""
    return " ".join(words if cell_len(words) <= width else unglued(words) for words in text.split(" "))


def _tied(text: str, width: int) -> str:
    return _loosened(text, width).replace(GLUE, _TIE)


def _unbreakable(word: str) -> bool:
    """Whether it is an id or a path, and not a sentence in a script that has no spaces."""
    return word.isascii() or "/" in word or "\\" in word


def _rows(console: Console, text: str, width: int, *, fold: bool) -> list[str]:
    return [row.plain.rstrip() for row in Text(text, overflow="fold" if fold else "ignore").wrap(console, width)]


def paragraph(console: Console, text: str, style: str, hang: int | None, lead: str, width: int) -> Iterator[Segment]:
    if hang is not None:
        rows = wrap(console, text, width, hang)
    elif lead and cell_len(text) > width:
        rows = [*wrap(console, lead, width), " " + harmless(text.removeprefix(lead))]
    else:
        rows = [unglued(harmless(text))]
    for row in rows:
        yield Segment(row, console.get_style(style or "none"))
        yield Segment.line()


class _Words(NamedTuple):
    """A cell that wraps."""

    text: str
    style: str

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> Measurement:
        return Measurement.get(console, options, Text(harmless(self.text)))

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield Text("\n".join(wrap(console, self.text, options.max_width, fold=True)), self.style)


def column_widths(rows: Sequence[Sequence[Cell]]) -> list[int]:
    return [max(cell_len(harmless(text)) for text, _ in column) for column in zip(*rows, strict=True)]


def _narrowest(column: Sequence[Cell]) -> int:
    longest = max((cell_len(word) for text, _ in column for word in harmless(text).split()), default=1)
    return min(longest, LONGEST_WORD)


def table(
    console: Console,
    options: ConsoleOptions,
    rows: Sequence[Sequence[Cell]],
    align: str,
    gap: int | None,
    bars: Sequence[float],
) -> "Table":
    """Lay out a table in which only the `~` columns give way. It may run over the edge, but nothing is cut."""
    from rich.table import Table

    widths, room = column_widths(rows), options.max_width
    gap = gap or (2 if room >= ROOMY or sum(widths) + 2 * (len(align) - 1) <= room else 1)
    spare = room - sum(widths) - gap * (len(align) - 1)
    wraps = [side == "~" and spare < 0 for side in align]
    grid = Table.grid(padding=(0, gap, 0, 0), collapse_padding=False)
    least = -gap
    for at, column in enumerate(zip(*rows, strict=True)):
        if wraps[at]:
            grid.add_column(min_width=_narrowest(column))
            least += _narrowest(column) + gap
        else:
            grid.add_column(width=max(widths[at], 1), justify="right" if align[at] == ">" else "left", no_wrap=True)
            least += max(widths[at], 1) + gap
    if least > room:
        grid.width = least
    longest_bar = min(LONGEST_BAR, spare - gap - 1)
    for at, row in enumerate(rows):
        cells = [_cell(cell, wraps=wrapped) for cell, wrapped in zip(row, wraps, strict=True)]
        if bars and longest_bar > 0:
            cells.append(_bar(console, bars[at], longest_bar))
        grid.add_row(*cells)
    return grid


def _cell(cell: Cell, *, wraps: bool) -> RenderableType:
    text, style = cell
    return _Words(text, style) if wraps else Text(unglued(harmless(text)), style)


def _bar(console: Console, share: float, longest: int) -> RenderableType:
    """Draw a bar: in blocks on a terminal that has them, and in ASCII anywhere else."""
    if not console.is_terminal or console.legacy_windows or console.options.ascii_only:
        return Text("#" * round(share * longest), "cyan")
    from rich.bar import Bar

    return Bar(1, 0, share, width=longest, color="cyan")
