"""The world outside the rules: dice, the box, and the player's say."""

from collections.abc import Sequence
from typing import Protocol

from fulcrum_cli.model.cards.box import Box, C, CardType
from fulcrum_cli.model.cards.missing import MissingValue
from fulcrum_cli.model.remedies import Remedy


class Environment(Protocol):
    asks: bool  # whether a player is there to ask, or the script is strict
    answers: Box  # what the player has said of his cards for this action

    def roll(self, purpose: str) -> int:
        """One d10, from 1 to 10."""

    def pick(self, purpose: str, names: list[str]) -> tuple[int, list[int]]:
        """The place of one of `names`, chosen at random, and the faces that chose it; none if the player named it."""

    def chosen(self, options: Sequence[str], advised: str) -> str | None:
        """The option that the player has chosen, if he has. A rehearsal takes the one that is `advised`."""

    def deal(self, purpose: str) -> int:
        """One d10 that stands in for a hand in the program's own cup or deck. It never uses a physical die."""

    def card(self, card_type: CardType[C], name: str) -> tuple[str, C] | None:
        """The box's card of that name, with the box's own spelling."""

    def names(self, card_type: CardType[C]) -> tuple[str, ...]:
        """Every name on one shelf of the box."""

    def remember(self, typed: Box) -> None:
        """Keep what the player typed for later campaigns."""

    def refuse(self, refusal: str, *remedies: Remedy) -> None:
        """Raise a `Refusal`, unless the player overrules it."""

    def ask(self, message: str, *wants: MissingValue) -> None:
        """Raise one `MissingValuesError` for the wants. Return if none is needed."""
