"""`deck`: cards drawn by the program, from decks that the box holds."""

from typing import Annotated

from fulcrum_cli.cli import values
from fulcrum_cli.cli.declare import Arg, Opt, command
from fulcrum_cli.model.actions import board
from fulcrum_cli.model.vocabulary import Leg


@command("deck zampolit")
def zampolit(
    override: Annotated[bool | None, Opt("Whether the CO overrides an Optional card.", "YES|NO", values.yes)] = None,
) -> board.DealZampolit:
    """Draw and play today's Zampolit card.

    fulcrum deck zampolit
    """
    return board.DealZampolit(override)


@command("deck target")
def target() -> board.DealTarget:
    """Draw one of the Targets that the sheet's zones list.

    fulcrum deck target
    """
    return board.DealTarget()


@command("deck event")
def event(
    phase: Annotated[Leg | None, Arg("PHASE", "The next that has none, if not given.", values.one_of(Leg))] = None,
    ignore: Annotated[bool | None, Opt("Whether GCI or AEW tries to ignore it.", "YES|NO", values.yes)] = None,
) -> board.DealEvent:
    """Draw and play an Event.

    fulcrum deck event target-bound
    """
    return board.DealEvent(phase, ignore)
