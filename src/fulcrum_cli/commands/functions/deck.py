"""`deck`: cards drawn by the program, from decks that the box holds."""

from typing import Annotated, Any

import typer

from fulcrum_cli.commands import values
from fulcrum_cli.commands.options import acting, with_options
from fulcrum_cli.model.actions import board
from fulcrum_cli.model.cards import formats

app = typer.Typer()
_TITLES = values.each(formats.name_of("TITLE"))


@app.command("zampolit")
@with_options(acting)
def zampolit(
    override: Annotated[
        Any, typer.Option(parser=values.yes_no, help="Whether the CO overrides an Optional card.")
    ] = None,
    override_if: Annotated[
        list[str], typer.Option(parser=_TITLES, help="Override it only if it is one of these cards.")
    ] = [],
) -> board.DealZampolit:
    """Draw and play today's Zampolit card.

    \b
    Example:
      fulcrum deck zampolit
    """
    return board.DealZampolit(override, tuple(override_if))


@app.command("target")
@with_options(acting)
def target() -> board.DealTarget:
    """Draw one of the Targets that the sheet's zones list.

    \b
    Example:
      fulcrum deck target
    """
    return board.DealTarget()


@app.command("event")
@with_options(acting)
def event(
    phase: Annotated[
        Any, typer.Argument(parser=values.phase, metavar="[PHASE]", help="The next that has none, if not given.")
    ] = None,
    ignore: Annotated[Any, typer.Option(parser=values.yes_no, help="Whether GCI or AEW tries to ignore it.")] = None,
    ignore_if: Annotated[list[str], typer.Option(parser=_TITLES, help="Try only if it is one of these cards.")] = [],
) -> board.DealEvent:
    """Draw and play an Event.

    \b
    Example:
      fulcrum deck event target-bound
    """
    return board.DealEvent(phase, ignore, tuple(ignore_if))
