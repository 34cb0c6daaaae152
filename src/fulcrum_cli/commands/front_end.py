"""What a command needs of whatever the player is looking at: a terminal, `play`, or the full screen."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Protocol

from fulcrum_cli.model.cards.missing import Answers
from fulcrum_cli.model.errors import FulcrumError
from fulcrum_cli.views.page import Item, Page
from fulcrum_cli.views.remedies import Speller

if TYPE_CHECKING:
    from threading import Event

    from fulcrum_cli.guide.prompt import Choice, Prompt
    from fulcrum_cli.odds.results import Progress


class FrontEnd(Protocol):
    has_input: bool  # a script can be read from standard input

    def show(self, page: Page) -> None:
        """Show a command's answer."""

    def tell(self, items: Iterable[Item]) -> None:
        """Show something that is no part of the answer."""

    def write(self, text: str) -> bool:
        """Show finished text, such as JSON or a report. Return False once nobody is reading."""

    def echo(self, command: str, *, typed: bool) -> None:
        """Show the command that is about to run. `typed` says that the player has just typed it as it is."""

    def complain(self, error: FulcrumError, speller: Speller, *, json: bool = False) -> None:
        """Show an error, with its remedies."""

    def ask(self, prompt: "Prompt") -> "Choice | str":
        """Draw a prompt of choices. Return the one that is taken, or the line that is typed."""

    def fill(self, form: "Prompt") -> Answers:
        """Draw a prompt of fields, and return the answers."""

    def stop_key(self) -> AbstractContextManager["Event"]:
        """Listen for the key that cuts long work short."""

    def progress(self) -> AbstractContextManager["Progress"]:
        """Show how far long work has come."""
