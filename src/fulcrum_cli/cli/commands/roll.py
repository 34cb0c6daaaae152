"""`roll`."""

from typing import Annotated

from fulcrum_cli.cli.declare import Opt, command, rolling
from fulcrum_cli.cli.values import count, name, one_of
from fulcrum_cli.model.actions import rolls
from fulcrum_cli.model.vocabulary import Leg

Mod = Annotated[int, Opt("Any other modifier.", "N")]
Pilot = Annotated[str | None, Opt("Take his modifiers from the campaign, and apply the result.", "PILOT", name)]


@command("roll d10", rolling)
def d10(
    lower: Annotated[bool, Opt("Roll two, and keep the lower.")] = False, mod: Mod = 0, pilot: Pilot = None
) -> rolls.RollD10:
    """One ten-sided die.

    fulcrum roll d10 --lower --mod -2
    """
    return rolls.RollD10(lower, mod=mod, pilot=pilot)


@command("roll csar", rolling)
def csar(
    phase: Annotated[Leg | None, Opt("When the Aircraft was lost.", "PHASE", one_of(Leg))] = None,
    expend: Annotated[int, Opt("Weight Points of Air-to-Ground weapons expended.", "WP", count)] = 0,
    wp_penalty: Annotated[int | None, Opt("The zone's Weight Point penalty.", "N")] = None,
    mod: Mod = 0,
    pilot: Pilot = None,
) -> rolls.RollCsar:
    """Combat Search and Rescue.

    fulcrum roll csar --phase home-bound --expend 1 --wp-penalty 1
    """
    return rolls.RollCsar(phase, expend, wp_penalty, mod=mod, pilot=pilot)
