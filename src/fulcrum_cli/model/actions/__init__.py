"""What a player can do to a campaign. An action's tag and fields are part of the journal's format."""

from fulcrum_cli.model.cards import Data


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
