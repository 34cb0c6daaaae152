"""What every dialog has in common, and the two plainest: a question in one line, and a page to read."""

from collections.abc import Iterable, Sequence
from typing import ClassVar, TypeVar

from rich.console import Group
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.suggester import SuggestFromList
from textual.widgets import Footer, Input, Static

from fulcrum_cli.views.page import Item, Line
from fulcrum_cli.views.text import harmless, unglued

T = TypeVar("T")


def plain(text: str, style: str = "") -> Text:
    """Textual reads a bare string as markup, so all that a player may have typed passes through here."""
    return Text(unglued(harmless(text)), style)


class Dialog(ModalScreen[T | None]):
    """Escape closes it with None. Its body is one container of class `dialog`, and also `full` to fill the screen."""

    DEFAULT_CSS = """
    Dialog { align: center middle; background: $background 40%; }
    Dialog > .dialog {
        width: 76; max-width: 100%; height: auto; max-height: 1fr; padding: 0 1;
        border: round $accent; border-title-style: bold; background: $surface;
    }
    Dialog > .full { width: 100%; max-width: 130; height: 1fr; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss(None)", "Close")]


class Ask(Dialog[str]):
    def __init__(self, question: str, choices: Sequence[str] = (), above: Iterable[Item] = ()) -> None:
        super().__init__()
        self.items, self.choices = [*above, Line(question, "bold")], choices

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Static(Group(*self.items))
            yield Input(compact=True, suggester=SuggestFromList(self.choices, case_sensitive=False))
        yield Footer(compact=True)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.dismiss(event.value.strip())


class Pager(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,q", "dismiss(None)", "Close", show=False)]

    def __init__(self, heading: str, items: Iterable[Item]) -> None:
        super().__init__()
        self.heading, self.items = heading, list(items)

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog full") as body:
            body.border_title = plain(self.heading)
            yield Static(Group(*self.items))
        yield Footer(compact=True)
