"""`forecast`."""

from functools import partial
from typing import Annotated

import typer

from fulcrum_cli.advice.results import MOST_JOBS, MOST_RUNS, SEEDED_RUNS, Effort
from fulcrum_cli.commands import values
from fulcrum_cli.commands.options import reading, with_options
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.guide import forecasting
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.names import fold
from fulcrum_cli.report import chronicle
from fulcrum_cli.views.forecast import campaign_page, mission_page

app = typer.Typer()


def _effort(
    runs: Annotated[
        int | None,
        typer.Option(
            parser=values.ValueParser(formats.whole(1, MOST_RUNS)),
            help=f"How many, up to {MOST_RUNS:,}; else those that fit in 5 seconds, or 15 for a campaign.",
        ),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(parser=values.seed, help=f"Repeatable dice; {SEEDED_RUNS} runs unless told otherwise.")
    ] = None,
    jobs: Annotated[
        int | None,
        typer.Option(
            parser=values.ValueParser(formats.whole(1, MOST_JOBS)), help="Processes; one a core if not given."
        ),
    ] = None,
) -> Effort:
    return Effort(runs, seed, jobs)


@app.command("forecast")
@with_options(reading, effort=_effort)
def forecast(
    shell: Shell,
    effort: Effort,
    pilots: Annotated[
        list[str],
        typer.Argument(
            parser=values.pilots,
            metavar="[campaign | PILOT...]",
            help="Who flies; the policy's choice if not given.",
            show_default=False,
        ),
    ] = [],
    target: Annotated[
        list[int],
        typer.Option(
            parser=values.each(formats.TARGET), help="Drawn or not; repeat it to compare. Else those in play."
        ),
    ] = [],
) -> None:
    """Play the Mission, or the rest of the campaign, many times over.

    Targets that are drawn are set side by side, each with the commands for its plan. `forecast campaign` gives the
    chance of each rating. It changes nothing, and Ctrl-C gives the estimate so far.

    \b
    Examples:
      fulcrum forecast
      fulcrum forecast 242 245 --target 16
      fulcrum forecast campaign --runs 200 --seed 1
    """
    whole = "campaign" in map(fold, pilots)
    if whole and (target or pilots[1:]):
        raise typer.BadParameter("a forecast of the campaign takes no Pilot and no --target.")
    session, strict = shell.session, shell.options.strict
    with shell.front.stop_key() as pressed, shell.progress() as progress:
        watch = forecasting.Watch(progress, pressed)
        if whole:
            past_days = partial(chronicle.past_days, session.path)
            page = campaign_page(forecasting.of_campaign(session, past_days, effort, watch, strict=strict))
        else:
            found = forecasting.of_mission(session, pilots, target, effort, watch, strict=strict)
            page = mission_page(found, shell.speller)
    shell.show(page)
    if pressed.is_set() and not shell.guided:
        raise KeyboardInterrupt
