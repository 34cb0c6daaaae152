"""`odds`: a mirror of every roll, and the strike."""

from typing import Annotated

import typer

from fulcrum_cli.commands import recorded, values
from fulcrum_cli.commands.options import Options, reading, with_options
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.model.actions import Roll
from fulcrum_cli.model.cards import formats
from fulcrum_cli.odds.results import StrikeQuery
from fulcrum_cli.session.queries import analysis
from fulcrum_cli.views.odds import odds_page
from fulcrum_cli.views.page import Page

app = typer.Typer()


NeedOption = Annotated[
    int | None, values.option(formats.NUMBER, "Also give the chance of this many Hits, or this total, or more.")
]


@with_options(base=reading)
def _consulting(
    base: Options,
    no_campaign: Annotated[bool, typer.Option("--no-campaign", help="Ignore the open campaign.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Give the odds even of an illegal shot.")] = False,
) -> Options:
    return base._replace(no_campaign=no_campaign, force=force)


def _mirror(name: str) -> None:
    def odds(shell: Shell, action: Roll, need: NeedOption = None) -> Page:
        found = shell.asking(action, lambda request: analysis.roll_odds(shell.session, request, need))
        return odds_page(found, shell.speller)

    odds.__doc__ = recorded.help_of(name).replace("fulcrum roll", "fulcrum odds")
    app.command(name.replace("roll", "odds"))(with_options(_consulting, action=recorded.action_options(name))(odds))


for _name, _kind in recorded.commands().items():
    if issubclass(_kind, Roll):
        _mirror(_name)


@app.command("odds strike")
@with_options(reading)
def odds_strike(
    shell: Shell,
    need: NeedOption = None,
    infra_hits: Annotated[
        int | None, values.option(formats.NUMBER, "The Hit modifier that Infra points at, if not known.")
    ] = None,
) -> Page:
    """The armed Mission's chance to Destroy and to Overkill its Target.

    It assumes that every weapon still carried is delivered.

    Example:
      fulcrum odds strike
    """
    found = shell.asking(StrikeQuery(need, infra_hits), lambda request: analysis.strike_odds(shell.session, request))
    return odds_page(found, shell.speller)
