"""`odds`: a mirror of every roll, and the strike."""

from collections.abc import Callable
from typing import Annotated

from fulcrum_cli.cli.commands import roll
from fulcrum_cli.cli.declare import DECLARED, Flags, Opt, Options, command, reading
from fulcrum_cli.cli.desk import Desk
from fulcrum_cli.model.actions import Roll
from fulcrum_cli.odds import rolls, strike
from fulcrum_cli.views.odds import odds_page
from fulcrum_cli.views.page import Page

Need = Annotated[int | None, Opt("Also give the chance of this many Hits, or this total, or more.", "N")]


def _consulting(
    base: Annotated[Options, Flags(reading)],
    no_campaign: Annotated[bool, Opt("Ignore the open campaign.")] = False,
    force: Annotated[bool, Opt("Give the odds even of an illegal shot.")] = False,
) -> Options:
    return base._replace(no_campaign=no_campaign, force=force)


def _mirror(name: str, build: Callable[..., Roll]) -> None:
    def odds(desk: Desk, action: Annotated[Roll, Flags(build)], need: Need = None) -> Page:
        campaign, table = desk.consult(in_campaign=desk.rolls_in_campaign(action))
        return odds_page(rolls.odds(campaign, action, table, need))

    odds.__doc__ = (build.__doc__ or "").replace(f"fulcrum roll {name}", f"fulcrum odds {name}")
    command(f"odds {name}", _consulting)(odds)


for _words, _declared in list(DECLARED.items()):
    if _declared.function.__module__ == roll.__name__:
        _mirror(_words.removeprefix("roll "), _declared.function)


@command("odds strike", reading)
def odds_strike(
    desk: Desk,
    need: Need = None,
    infra_hits: Annotated[int | None, Opt("The Hit modifier that Infra points at, if not known.", "N")] = None,
) -> Page:
    """The armed Mission's chance to Destroy and to Overkill its Target.

    It assumes that every weapon still carried is delivered.

    fulcrum odds strike
    """
    return odds_page(strike.strike(*desk.consult(), need, infra_hits))
