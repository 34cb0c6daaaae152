"""Text that Textual is to show as it is."""

from rich.columns import Columns
from rich.console import Group
from rich.text import Text
from textual.widgets import Static

from fulcrum_cli.views.page import Item
from fulcrum_cli.views.text import harmless, unglued


def plain(text: str, style: str = "") -> Text:
    """Return a string as text. Textual reads a bare one as markup, so all that a player types passes through here."""
    return Text(unglued(harmless(text)), style)


class Lines(Static):
    """Text that is laid out again only when it has changed, and takes no room while there is none."""

    def __init__(self, *, side_by_side: bool = False) -> None:
        super().__init__()
        self.side_by_side = side_by_side
        self.lines: list[Item] | None = None

    def show(self, lines: list[Item]) -> None:
        if lines != self.lines:
            self.lines, self.display = lines, bool(lines)
            self.update(Columns(lines) if self.side_by_side else Group(*lines))
