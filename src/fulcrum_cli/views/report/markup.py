"""The report as Markdown and as BBCode. Every text passes through its format's `escape`."""

import re
from collections.abc import Iterator

from fulcrum_cli.model.chronicle import Chronicle
from fulcrum_cli.views import terminal
from fulcrum_cli.views.report import grids, story
from fulcrum_cli.views.report.grids import Grid
from fulcrum_cli.views.report.log import grid_tables
from fulcrum_cli.views.report.story import Passage
from fulcrum_cli.views.result import PRACTICE
from fulcrum_cli.views.text import harmless


class Markdown:
    def escape(self, text: str) -> str:
        """Also what would start a list or a heading, and what a forge would turn into a link or a mention."""
        text = harmless(text).strip().replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        text = re.sub(r"[\\`*_\[\]|~$@]|#(?![0-9])|:(?=//)|(?<=www)\.|^[-+=]", r"\\\g<0>", text)
        return re.sub(r"^([0-9]+)([.)])", r"\1\\\2", text)

    def heading(self, text: str, level: int) -> str:
        return f"{'#' * level} {self.escape(text)}"

    def passages(self, passages: list[Passage]) -> str:
        forms = {"note": "- *{}*", "mission": "- **{}**", "plain": "- {}"}
        return "\n".join(forms[each.voice].format(self.escape(each.text)) for each in passages)

    def grid(self, grid: Grid) -> str:
        heads, *rows = (f"| {' | '.join(map(self.escape, row))} |" for row in grid.rows)
        return "\n".join((heads, "|" + "".join("--:|" if side == ">" else "---|" for side in grid.align), *rows))


class BBCode(Markdown):
    def escape(self, text: str) -> str:
        """BBCode has no escape that every forum knows, so brackets become their full-width twins."""
        return (
            harmless(text)
            .replace("[", "\N{FULLWIDTH LEFT SQUARE BRACKET}")
            .replace("]", "\N{FULLWIDTH RIGHT SQUARE BRACKET}")
        )

    def heading(self, text: str, level: int) -> str:
        return ("[b][u]{}[/u][/b]" if level < 3 else "[b]{}[/b]").format(self.escape(text))

    def passages(self, passages: list[Passage]) -> str:
        forms = {"note": "[i]{}[/i]", "mission": "[b]{}[/b]", "plain": "{}"}
        return "\n".join(forms[each.voice].format(self.escape(each.text)) for each in passages)

    def grid(self, grid: Grid) -> str:
        escaped = grid._replace(rows=[tuple(map(self.escape, row)) for row in grid.rows])
        return f"[code]\n{terminal.plain(grid_tables(escaped, 80), 80)}[/code]"


def render(chronicle: Chronicle, markup: Markdown) -> str:
    def blocks() -> Iterator[str]:
        yield markup.heading(chronicle.name, 1)
        yield from map(markup.escape, grids.summary(chronicle))
        if chronicle.practice:
            yield markup.escape(PRACTICE)
        for chapter in story.chapters(chronicle):
            yield from (markup.heading(chapter.title, 2), markup.passages(chapter.passages))
        for grid in (grids.honours(chronicle), *grids.log(chronicle)):
            yield from (markup.heading(grid.title, 2), markup.grid(grid), markup.escape(grid.key))

    return "\n\n".join(filter(None, blocks())) + "\n"
