"""What a view needs of a front end in order to name an action."""

from typing import Protocol

from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.cards.missing import MissingValue


class Speller(Protocol):
    def name(self, action: Action) -> str:
        """Its command's name alone."""

    def command(self, action: Action) -> str:
        """Its whole command, for a script to read."""

    def line(self, action: Action) -> str:
        """A line to paste into a shell, which reaches the same campaign."""

    def field(self, name: str) -> str:
        """The option for one of an action's fields."""

    def want(self, want: MissingValue, action: object) -> str:
        """The option that takes a missing value."""
