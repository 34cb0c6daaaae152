"""What every dialog has in common, and the plainest ones: a question in one line, and a page to read."""

from collections.abc import Iterable, Sequence
from textwrap import shorten
from typing import ClassVar, TypeVar

from rich.console import Group
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.suggester import SuggestFromList
from textual.widgets import Footer, Input, Static

from fulcrum_cli.ui.guards import GuardedScreen
from fulcrum_cli.views.page import Item, Line
from fulcrum_cli.views.text import harmless, unglued

T = TypeVar("T")


def plain(text: str, style: str = "") -> Text:
    """Textual reads a bare string as markup, so all that a player may have typed passes through here."""
    return Text(unglued(harmless(text)), style)


class Dialog(GuardedScreen[T | None], ModalScreen[T | None]):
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

    @property
    def unsaved(self) -> list[str]:
        """What has been entered here, and would be lost if the program ended now."""
        return []


class Ask(Dialog[str]):
    def __init__(self, question: str, choices: Sequence[str] = (), above: Iterable[Item] = (), typed: str = "") -> None:
        super().__init__()
        self.items = [*above, Line(question, "bold")]
        suggester = SuggestFromList(choices, case_sensitive=False)
        self.line = Input(typed, compact=True, suggester=suggester, select_on_focus=False)

    @property
    def unsaved(self) -> list[str]:
        return [self.line.value]

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Static(Group(*self.items))
            yield self.line
        yield Footer(compact=True)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.dismiss(event.value.strip())


class NoteDialog(Ask):
    """A note. Unlike other answers, half of one is worth recording."""


class Leaving(Dialog[None]):
    """It stands between Ctrl-Q and what is not recorded yet."""

    def __init__(self, entered: Iterable[str]) -> None:
        super().__init__()
        self.entered = [Line(shorten(text, 140)) for text in entered]

    def compose(self) -> ComposeResult:
        ways = Line("Esc goes back to it. Ctrl-Q again leaves without it.", "bold")
        yield Static(Group(Line("This is not recorded yet:", "bold"), *self.entered[:8], ways), classes="dialog")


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
