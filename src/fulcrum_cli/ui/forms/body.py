"""A form as it is drawn: its rows above and below the one in hand, and that row's options and hints."""

from collections.abc import Iterable, Iterator
from functools import cache

from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalGroup, VerticalScroll
from textual.widgets import Input

from fulcrum_cli.ui.forms.pages import Pages
from fulcrum_cli.ui.forms.row import Row, TickRow
from fulcrum_cli.ui.text import Lines, plain
from fulcrum_cli.views.page import Item, Line

_LAST_SAID = 3  # lines
_WIDEST_LABEL = 46


class FormBody(VerticalScroll, can_focus=False):
    def __init__(self, line: Input, above: Iterable[Item]) -> None:
        super().__init__(classes="dialog")
        self.line, self.said = line, [item for item in above if isinstance(item, Line) and item.text][-_LAST_SAID:]
        self.before, self.label, self.after, self.notes = Lines(), Lines(), Lines(), Lines()
        self.options = Lines(side_by_side=True)

    def compose(self) -> ComposeResult:
        yield self.before
        yield HorizontalGroup(self.label, self.line)
        yield self.after
        yield VerticalGroup(self.options, self.notes, id="notes")

    def show(self, pages: Pages, row: Row, complaint: str) -> None:
        shown, page = list(pages.shown()), pages.rows
        width = min(_WIDEST_LABEL, max(len(each.label) for each in shown if isinstance(each, Row)))
        lines, at = [_line(each, page, width) for each in shown], shown.index(row)
        folded = dict.fromkeys(each.label for each in page if each not in shown)
        more = [Line(f"↓ If it has them: {', '.join(folded)}", "dim")] if folded else []
        self.before.show([*self.said, *lines[:at]])
        ticked = f"{row.shown} " if isinstance(row, TickRow) and row.ticked else ""
        self.label.show([plain(f"> {row.label:{width}}  {ticked}", "bold")])
        self.line.placeholder = plain("" if ticked else row.usual).plain
        self.after.show([*lines[at + 1 :], *more])
        self.options.show([_option(row, at, option) for at, option in enumerate(row.listed())])
        self.notes.show([*_notes(row, complaint)])


def _line(row: Row | str, page: list[Row], width: int) -> Text:
    if isinstance(row, str):
        return plain(row, "bold")
    is_wrong = row.error and row.shown
    text = plain(f"{'!' if is_wrong else ' '} {row.label:{width}}  {row.shown}", "red" if is_wrong else "")
    text.append_text(plain("" if row.shown else row.usual, "dim"))
    return _clicking(text, f"point({page.index(row)})") if row in page else plain(text.plain, "dim")


def _notes(row: Row, complaint: str) -> Iterator[Line]:
    if complaint:
        yield Line(complaint[0].upper() + complaint[1:], "bold red")
    if row.understood:
        yield Line(row.understood, "cyan", 0)
    yield from (Line(note, "dim", 0) for note in row.notes())


def _option(row: Row, at: int, option: str) -> Text:
    text = f"[{'x' if option in row.ticked else ' '}] {option}" if isinstance(row, TickRow) else option
    sign, style = (">", "reverse") if option == row.pointed else (" ", "")
    return _clicking(plain(sign + text, style), f"pick({at})")


@cache
def _on_click(action: str) -> Style:
    """Return the style that runs an action. Each is unlike any other, so it is made once."""
    return Style.from_meta({"@click": f"screen.{action}"})


def _clicking(text: Text, action: str) -> Text:
    text.stylize(_on_click(action))
    return text
