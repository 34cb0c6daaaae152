"""`day`."""

from typing import Annotated

from msgspec.structs import replace

from fulcrum_cli.cli import values
from fulcrum_cli.cli.declare import Arg, Opt, command
from fulcrum_cli.cli.flags import EffectFlags, TargetArg, TargetFlags, ZoneFlags, fx
from fulcrum_cli.model.actions import day
from fulcrum_cli.model.cards import Effects


@command("day zampolit")
def zampolit(
    effects: EffectFlags,
    title: Annotated[str | None, Arg("TITLE", "The card's title, for the record.")] = None,
    on_success: Annotated[Effects | None, Opt("If the Primary Target is Destroyed.", "FX", fx)] = None,
    on_failure: Annotated[Effects | None, Opt("If it is not.", "FX", fx)] = None,
    optional: Annotated[bool, Opt("The card has the Optional Trait.")] = False,
    override: Annotated[bool, Opt("The CO overrides it, and takes Stress.")] = False,
    override_stress: Annotated[int | None, Opt("That Stress, if the card prints it.", "N", values.count)] = None,
) -> day.ZampolitCard:
    """Record today's Zampolit card. It touches everyone but the CO.

    FX is the same effects written as pairs, such as so=-1/2/3,loyalty=1.

    fulcrum day zampolit "Lecture" --stress 1 --on-success loyalty=1
    fulcrum day zampolit "Parade" --optional --override
    """
    later = [each and replace(each, pilots=each.pilots or effects.pilots) for each in (on_success, on_failure)]
    return day.ZampolitCard(title, effects, later[0], later[1], optional, override, override_stress)


@command("day draw")
def draw(target: TargetArg, card: TargetFlags, zone: ZoneFlags) -> day.DrawTarget:
    """Record a Target card as it is drawn.

    Only its Traits matter now. Anything else is asked for when it counts, and is remembered.

    fulcrum day draw 7 --name Depot --hits 5 --vp 2 --trait secondary
    """
    return day.DrawTarget(target, card, zone)


@command("day select")
def select(
    target: TargetArg,
    secondary: Annotated[int | None, Opt("Also fly this Secondary Target.", "TARGET", values.target)] = None,
) -> day.SelectTargets:
    """Choose the Primary Mission, and any Secondary.

    fulcrum day select 16 --secondary 2
    """
    return day.SelectTargets(target, secondary)


@command("day rest")
def rest(no_targets_left: Annotated[bool, Opt("Every Target is Destroyed: no track moves.")] = False) -> day.DownTime:
    """Take Down Time: no Mission, and every track moves left.

    fulcrum day rest
    """
    return day.DownTime(no_targets_left)
