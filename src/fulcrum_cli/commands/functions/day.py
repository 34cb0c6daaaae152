"""`day`."""

from typing import Annotated

import typer
from msgspec.structs import replace

from fulcrum_cli.commands import values
from fulcrum_cli.commands.card_options import NoEffectOption, TargetArgument, options_of, target_options
from fulcrum_cli.commands.options import acting, with_options
from fulcrum_cli.model.actions import day
from fulcrum_cli.model.actions.day import ZoneFigures
from fulcrum_cli.model.cards.schema import ZampolitDeckCard
from fulcrum_cli.model.cards.target import TargetCard
from fulcrum_cli.model.effects import Effects

app = typer.Typer()


@app.command("zampolit")
@with_options(
    acting, effects=options_of(Effects), card=options_of(ZampolitDeckCard, "on_success", "on_failure", "optional")
)
def zampolit(
    effects: Effects,
    card: ZampolitDeckCard,
    title: Annotated[
        str | None, typer.Argument(parser=values.name, metavar="[TITLE]", help="The card's title, or a part of it.")
    ] = None,
    override: Annotated[bool, typer.Option("--override", help="The CO overrides it, and takes Stress.")] = False,
    override_stress: Annotated[
        int | None, typer.Option(parser=values.count, help="That Stress, if the card prints it.")
    ] = None,
    no_effect: NoEffectOption = False,
) -> day.ZampolitCard:
    """Record today's Zampolit card. It touches everyone but the CO.

    A card that is known needs only its title. Effects given with it are used instead, and remembered.
    FX is the same effects written as pairs, such as so=-1/2/3,loyalty=1.

    \b
    Examples:
      fulcrum day zampolit "Lecture" --stress 1 --on-success loyalty=1
      fulcrum day zampolit "Parade" --optional --override
    """
    on_success, on_failure = (
        later and replace(later, pilots=later.pilots or effects.pilots) for later in (card.on_success, card.on_failure)
    )
    return day.ZampolitCard(
        title, effects, on_success, on_failure, bool(card.optional), override, override_stress, no_effect
    )


@app.command("draw")
@with_options(acting, card=target_options, zone=options_of(ZoneFigures))
def draw(target: TargetArgument, card: TargetCard, zone: ZoneFigures) -> day.DrawTarget:
    """Record a Target card as it is drawn.

    Only its Traits matter now. Anything else is asked for when it counts, and is remembered.

    \b
    Example:
      fulcrum day draw 7 --name Depot --hits 5 --vp 2 --trait secondary
    """
    return day.DrawTarget(target, card, zone)


@app.command("select")
@with_options(acting)
def select(
    target: TargetArgument,
    secondary: Annotated[int | None, typer.Option(parser=values.target, help="Also fly this Secondary Target.")] = None,
) -> day.SelectTargets:
    """Choose the Primary Mission, and any Secondary.

    \b
    Example:
      fulcrum day select 16 --secondary 2
    """
    return day.SelectTargets(target, secondary)


@app.command("rest")
@with_options(acting)
def rest(
    no_targets_left: Annotated[
        bool, typer.Option("--no-targets-left", help="Every Target is Destroyed: no track moves.")
    ] = False,
) -> day.DownTime:
    """Take Down Time: no Mission, and every track moves left.

    \b
    Example:
      fulcrum day rest
    """
    return day.DownTime(no_targets_left)
