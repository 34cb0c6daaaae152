"""A command's answer, for both of its audiences. Nothing here loads rich until it is drawn."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

if TYPE_CHECKING:
    from rich.console import Console, ConsoleOptions, RenderableType, RenderResult

    from fulcrum_cli.session.result import Result

Item: TypeAlias = "RenderableType"

STATUS_STYLES = {"okay": "green", "shaken": "yellow", "unfit": "red", "missing": "dim", "dismissed": "dim"}


class Line(NamedTuple):
    """A paragraph of literal text."""

    text: str = ""
    style: str = ""  # a rich style. Colour only ever repeats what the words say
    hang: int | None = 2  # the indent of continuation lines; None never wraps or crops
    lead: str = ""  # the start of a text that never wraps, which gets its own line if the whole is too wide

    def __rich_console__(self, console: "Console", options: "ConsoleOptions") -> "RenderResult":
        from fulcrum_cli.views import drawing

        return drawing.paragraph(console, self.text, self.style, self.hang, self.lead, options.max_width)


class Columns(NamedTuple):
    """A table of literal text. A cell is a `Line` if it has a style of its own."""

    rows: Sequence[Sequence[str | Line]]
    align: str  # for each column: `<` or `>`, which are never broken; or `~`, for words that may wrap
    headed: bool = False  # the first row holds the heads
    gap: int | None = None  # else two spaces, or one if that helps a narrow terminal
    bars: Sequence[float] = ()  # for each row, a bar to its right: 1 is the longest

    def __rich_console__(self, console: "Console", options: "ConsoleOptions") -> "RenderResult":
        from fulcrum_cli.views import drawing

        yield drawing.table(console, options, self._cells(), self.align, self.gap, self.bars)

    def fits(self, width: int) -> bool:
        """Whether it fits the width with nothing wrapped."""
        from fulcrum_cli.views import drawing

        return sum(drawing.column_widths(self._cells())) + (self.gap or 2) * (len(self.align) - 1) <= width

    def _cells(self) -> list[list[tuple[str, str]]]:
        cells = [[(cell, "") if isinstance(cell, str) else cell[:2] for cell in row] for row in self.rows]
        if self.headed:
            cells[0] = [(text, "dim") for text, _ in cells[0]]
        return cells


class Page(NamedTuple):
    """A command's answer, as JSON and as lines. Each half is made only if it is asked for."""

    data: Callable[[], dict[str, object]]
    lines: Callable[[int], Iterable[Item]]  # from the terminal's width
    result: "Result | None" = None  # that it shows, for a front end that lays results out in its own way


def page(data: Mapping[str, object], lines: Iterable[Item]) -> Page:
    return Page(lambda: dict(data), lambda _width: lines)
