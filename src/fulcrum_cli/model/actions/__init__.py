"""What a player can do to a campaign.

An action is declared once, here. Its tag is its command, its docstring is that command's help, and each field says how
it is typed. Tags and field names are also the journal's format, so they never change.

The modules postpone their annotations, so a command pays only for the fields of its own action.
"""

from typing import Annotated, Any, ClassVar

from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.fields import Field, Nested, argument, fields_of
from fulcrum_cli.model.clauses.effects import Effects
from fulcrum_cli.model.clauses.text import DOES
from fulcrum_cli.model.data import Action as Action

BLANK: Any = ...  # in an action that is only suggested: the part that the player has yet to choose

# The fields that several actions have.
Pilot = Annotated[str, argument("A callsign, or any unique part of it", formats.PILOT)]
Target = Annotated[int, argument("The Target card's number", formats.TARGET)]
Modifier = Annotated[int, Field("Any other modifier; repeats add up", formats.MODIFIER)]
Skills = Annotated[
    tuple[str, ...], Field("Use a once-only Skill", formats.each(formats.name_of("SKILL")), word="skill")
]
Load = Annotated[
    tuple[tuple[int, str], ...],  # how many of which weapon
    argument("[Nx]NAME, such as 2xR-60; the counter's numbers; or cannon", formats.salvo(formats.COUNTERS)),
]
Does = Annotated[Effects, DOES, Nested(Effects, tuple(fields_of(Effects)))]
NoEffect = Annotated[bool, Field("Record the title alone", formats.MARK)]


class Roll(Action, frozen=True, kw_only=True):
    """An action that also works with no campaign."""

    for_a_pilot: ClassVar[tuple[str, ...]] = ()  # the fields that have a meaning only in a roll that is applied
    mod: Modifier = 0
    pilot: Annotated[str | None, Field("Take his modifiers from the campaign, and apply the result", formats.PILOT)] = (
        None
    )

    @property
    def applied(self) -> bool:
        """Whether it takes its modifiers from the campaign, and changes the game."""
        return bool(self.pilot)
