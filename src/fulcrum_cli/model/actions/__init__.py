"""What a player can do to a campaign. An action's tag and fields are part of the journal's format."""

from typing import Any

from fulcrum_cli.model.data import Data

BLANK: Any = ...  # in an action that is only suggested: the part that the player has yet to choose


class Action(Data, frozen=True, tag_field="type"):
    pass


class Roll(Action, frozen=True, kw_only=True):
    """An action that also works with no campaign."""

    mod: int = 0
    pilot: str | None = None

    @property
    def applied(self) -> bool:
        """Whether it takes its modifiers from the campaign, and changes the game."""
        return bool(self.pilot)
