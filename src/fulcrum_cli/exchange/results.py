"""What an import has done, or would do."""

from typing import Any, NamedTuple

from fulcrum_cli.model.cards.box import Named


class Conflict(NamedTuple):
    card: Named
    key: tuple[str, ...]  # within the card
    mine: Any  # as a box file has it
    theirs: Any
    shown: tuple[str, str]  # both, as a player would type them
    by_hand: bool = False  # mine is in box.toml, which no import changes


class Imported(NamedTuple):
    added: list[Named]
    updated: list[Named]
    unchanged: list[Named]
    conflicts: list[Conflict]
    notices: list[str]
    held: list[Named]  # changed cards of which the open campaign keeps other figures
