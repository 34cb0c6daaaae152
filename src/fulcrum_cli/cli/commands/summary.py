"""`summary` and `replace`."""

from typing import Annotated

from typer import BadParameter

from fulcrum_cli.cli import values
from fulcrum_cli.cli.declare import Arg, Opt, command
from fulcrum_cli.cli.flags import SideFlags, four_numbers
from fulcrum_cli.cli.values import each, name, one_of
from fulcrum_cli.model.actions.day import DailySummary, Replace
from fulcrum_cli.model.box import overlay
from fulcrum_cli.model.cards import Side
from fulcrum_cli.model.vocabulary import Level, LossPenalty


@command("summary")
def summary(
    fizkultura: Annotated[bool, Opt("Pay for a Fizkultura: everyone sheds 2 more Stress.")] = False,
    co: Annotated[tuple[str, ...], Opt("The new CO, if there is a choice.", "PILOT", each(name))] = (),
    zampolit: Annotated[str | None, Opt("The new Zampolit; or random.", "PILOT", name)] = None,
    dismiss_co: Annotated[bool, Opt("Dismiss the CO (Nobody is Irreplaceable).")] = False,
    loss_penalty: Annotated[LossPenalty | None, Opt("The sheet's, if not known.", "LEVEL", one_of(LossPenalty))] = None,
) -> DailySummary:
    """Close the Day: recovery, tracks, XP, promotions and losses. Then begin the next.

    fulcrum summary --fizkultura
    """
    return DailySummary(fizkultura, co, zampolit, dismiss_co, loss_penalty)


@command("replace")
def replace(
    lost: Annotated[str, Arg("PILOT", "The Pilot who was lost.")],
    side: SideFlags,
    new: Annotated[
        tuple[str, ...], Arg("NEW", "CALLSIGN [LEVEL] [P/C/O/S]. Drawn from the box if not given.", values.text)
    ] = (),
    aircraft: Annotated[str | None, Opt("His Aircraft type; the lost Pilot's if not given.", "AIRCRAFT", name)] = None,
    decline: Annotated[bool, Opt("Go without.")] = False,
    co: Annotated[bool, Opt("He takes the CO's post, which was filled last night.")] = False,
) -> Replace:
    """Take or decline the replacement owed for a lost Pilot.

    fulcrum replace 305 "Brazier 307" 5/1/3/5
    fulcrum replace 305 --decline
    """
    if [word.lower() for word in new] == ["none"]:
        new, decline = (), True
    if (decline and new) or len(new) > 3:
        raise BadParameter("give one new Pilot, or --decline.")
    level, numbers = None, Side()
    for word in new[1:]:
        level, numbers = (level, four_numbers(word)) if "/" in word else (one_of(Level)(word), numbers)
    return Replace(lost, name(new[0]) if new else None, level, overlay(numbers, side), aircraft, decline, co)
