"""What every dialog has in common, and the plainest ones: a question in one line, and a page to read."""

from collections.abc import Iterable
from textwrap import shorten
from typing import ClassVar, TypeVar

from rich.console import Group
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Footer, Input, OptionList, Static

from fulcrum_cli.guide.prompt import Choice, Prompt
from fulcrum_cli.ui.guards import GuardedScreen
from fulcrum_cli.ui.text import plain
from fulcrum_cli.ui.widgets.menu import Menu
from fulcrum_cli.views.page import Item, Line

T = TypeVar("T")


class Dialog(GuardedScreen[T | None], ModalScreen[T | None]):
    """Escape closes it with None. Its body is one container of class `dialog`, and also `full` to fill the screen."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss(None)", "Close"),
    ]

    @property
    def unsaved(self) -> list[str]:
        """What has been entered here, and would be lost if the program ended now."""
        return []

    @property
    def help(self) -> list[Item]:
        return []


class Choosing(Dialog[Choice | str]):
    """A prompt of choices that is not the one due: a confirmation, a reaction, or the campaign to open."""

    AUTO_FOCUS = "SharedLine"

    def __init__(self, prompt: Prompt, above: Iterable[Item] = ()) -> None:
        super().__init__()
        self.prompt, self.above, self.menu = prompt, list(above), Menu()

    @property
    def unsaved(self) -> list[str]:
        return [self.menu.unsaved]

    @property
    def is_typing(self) -> bool:
        return self.prompt.searchable

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            if self.above:
                yield Static(Group(*self.above))
            yield self.menu
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self.menu.show(self.prompt)
        self.call_after_refresh(self.menu.show, self.prompt)  # once it has a width, which its title may not fit

    def on_menu_answered(self, event: Menu.Answered) -> None:
        self.dismiss(event.reply)

    def on_menu_pressed(self, event: Menu.Pressed) -> None:
        if not self.prompt.searchable:
            self.notify(f"The key {event.key} does nothing here.", markup=False)

    def on_menu_left(self) -> None:
        self.dismiss(None)


class Ask(Dialog[str]):
    def __init__(self, question: str, above: Iterable[Item] = (), typed: str = "") -> None:
        super().__init__()
        self.items = [*above, Line(question, "bold")]
        self.line = Input(typed, compact=True, select_on_focus=False)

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
    """It stands between the key that quits and what is not recorded yet."""

    def __init__(self, entered: Iterable[str]) -> None:
        super().__init__()
        self.entered = [Line(shorten(text, 140)) for text in entered]

    def compose(self) -> ComposeResult:
        ways = Line("Esc goes back to it. Ctrl-C again leaves without it.", "bold")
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


class ResultPage(Pager):
    """A debrief or a Daily Summary."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "dismiss", "Go on")]


class Matches(OptionList, can_focus=False):
    """A list that is moved through from another widget."""
