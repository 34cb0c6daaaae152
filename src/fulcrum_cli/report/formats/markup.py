"""The report as Markdown, and for forums. Every text passes through its format's `escape`."""

import re
from collections.abc import Iterator

from fulcrum_cli.report.after_action import Report
from fulcrum_cli.report.formats import grids, story
from fulcrum_cli.report.formats.grids import Grid, tables
from fulcrum_cli.report.formats.log import grid_tables
from fulcrum_cli.report.formats.story import Passage
from fulcrum_cli.views import terminal
from fulcrum_cli.views.result import PRACTICE
from fulcrum_cli.views.text import harmless


class Markdown:
    def escape(self, text: str) -> str:
        """Escape Markdown, and what a forge would turn into a link or a mention."""
        text = harmless(text).strip().replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        text = re.sub(r"[\\`*_\[\]|~$@]|#(?![0-9])|:(?=//)|(?<=www)\.|^[-+=]", r"\\\g<0>", text)
        return re.sub(r"^([0-9]+)([.)])(?![0-9])", r"\1\\\2", text)

    def heading(self, text: str, level: int) -> str:
        return f"{'#' * level} {self.escape(text)}"

    def passages(self, passages: list[Passage]) -> str:
        return "\n".join(map(self.passage, passages))

    def passage(self, passage: Passage) -> str:
        """Write a passage as a list item. A line that ends in two spaces is broken there."""
        text_format = {"note": "*{}*", "mission": "**{}**", "plain": "{}"}[passage.voice]
        return "- " + "  \n  ".join(self.lines(passage, text_format))

    def lines(self, passage: Passage, text_format: str) -> list[str]:
        return [text_format.format(self.escape(line)) if line.strip() else "" for line in passage.lines]

    def grid(self, grid: Grid) -> str:
        heads, *rows = (f"| {' | '.join(map(self.escape, row))} |" for row in grid.rows)
        return "\n".join((heads, "|" + "".join("--:|" if side == ">" else "---|" for side in grid.align), *rows))


class BBCode(Markdown):
    fixed_width = "code"

    def escape(self, text: str) -> str:
        """Replace brackets by their full-width twins, since BBCode has no escape that every forum knows."""
        return (
            harmless(text)
            .replace("[", "\N{FULLWIDTH LEFT SQUARE BRACKET}")
            .replace("]", "\N{FULLWIDTH RIGHT SQUARE BRACKET}")
        )

    def heading(self, text: str, level: int) -> str:
        return ("[b][u]{}[/u][/b]" if level < 3 else "[b]{}[/b]").format(self.escape(text))

    def passage(self, passage: Passage) -> str:
        text_format = {"note": "[i]{}[/i]", "mission": "[b]{}[/b]", "plain": "{}"}[passage.voice]
        return "\n".join(self.lines(passage, text_format))

    def grid(self, grid: Grid) -> str:
        escaped = grid._replace(rows=[tuple(map(self.escape, row)) for row in grid.rows])
        return f"[{self.fixed_width}]\n{terminal.plain(grid_tables(escaped, 80), 80)}[/{self.fixed_width}]"


class BoardGameGeek(BBCode):
    fixed_width = "c"

    def escape(self, text: str) -> str:
        """Replace also a bare <, which is reported to drop the rest of a post, and an & that begins an entity."""
        text = super().escape(text).replace("<", "\N{FULLWIDTH LESS-THAN SIGN}")
        return re.sub(r"&(?=#|\w+;)", "\N{FULLWIDTH AMPERSAND}", text)


MARKUPS = {"markdown": Markdown(), "bbcode": BBCode(), "bgg": BoardGameGeek()}


def render(report: Report, markup: Markdown) -> str:
    chronicle = report.chronicle

    def blocks() -> Iterator[str]:
        yield markup.heading(chronicle.name, 1)
        yield from map(markup.escape, grids.summary(chronicle))
        if chronicle.practice:
            yield markup.escape(PRACTICE)
        for chapter in story.chapters(report):
            yield from (markup.heading(chapter.title, 2), markup.passages(chapter.passages))
        for grid in tables(report):
            yield from (markup.heading(grid.title, 2), markup.grid(grid))
            yield from map(markup.escape, (*grid.remarks, grid.key))
        yield "Recorded with fulcrum, an unofficial aid for owners of Fulcrum Leader."

    return "\n\n".join(filter(None, blocks())) + "\n"
