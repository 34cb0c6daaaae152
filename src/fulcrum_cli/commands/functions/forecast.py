"""`forecast`."""

from collections.abc import Callable
from typing import Annotated

import typer

from fulcrum_cli.advice.results import LEAST_RUNS, MOST_JOBS, MOST_RUNS, Effort
from fulcrum_cli.commands import card_entry, values
from fulcrum_cli.commands.options import reading, with_options
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.guide import forecasting
from fulcrum_cli.guide.forecasting import Watch
from fulcrum_cli.guide.prompt import NO, YES, Choice
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.missing import Key, MissingValuesError
from fulcrum_cli.model.errors import FulcrumError, Refusal
from fulcrum_cli.model.names import fold
from fulcrum_cli.model.remedies import Add
from fulcrum_cli.report.past_days import past_days
from fulcrum_cli.session.queries.analysis import outlook_of
from fulcrum_cli.views.forecast import campaign_page, mission_page
from fulcrum_cli.views.outlook import choice_lines
from fulcrum_cli.views.page import Line, Page

app = typer.Typer()


def _effort(
    runs: Annotated[
        int | None,
        values.option(
            formats.whole(1, MOST_RUNS),
            f"How many, up to {MOST_RUNS:,}; else at least {LEAST_RUNS}, and more if they come quickly.",
        ),
    ] = None,
    seed: Annotated[
        int | None, values.option(formats.SEED, f"Repeatable dice; {LEAST_RUNS} runs unless told otherwise.")
    ] = None,
    jobs: Annotated[
        int | None, values.option(formats.whole(1, MOST_JOBS), "Processes; one a core if not given.")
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
        values.argument(formats.PILOTS, "Who flies; the policy's choice if not given.", "campaign | PILOT..."),
    ] = [],
    target: Annotated[
        list[int],
        values.option(formats.each(formats.TARGET), "Drawn or not; repeat it to compare. Else those in play."),
    ] = [],
) -> None:
    """Play the Mission, or the rest of the campaign, many times over.

    Targets that are drawn are set side by side, each with the commands for its plan. `forecast campaign` gives the
    chance of each rating. It asks for the cards that it lacks. Ctrl-C gives the estimate so far.

    Examples:
      fulcrum forecast
      fulcrum forecast 242 245 --target 16
      fulcrum forecast campaign --runs 200 --seed 1
    """
    whole = "campaign" in map(fold, pilots)
    if whole and (target or pilots[1:]):
        raise typer.BadParameter("a forecast of the campaign takes no Pilot and no --target.")
    if whole:
        _of_campaign(shell, effort)
    else:
        _of_mission(shell, pilots, target, effort)


def _of_mission(shell: Shell, pilots: list[str], targets: list[int], effort: Effort) -> None:
    def work(watch: Watch) -> Page:
        found = forecasting.of_mission(shell.session, pilots, targets, effort, watch, strict=shell.options.strict)
        return mission_page(found, shell.speller, with_commands=not shell.own_speller)

    try:
        _show_once_typed(shell, work, YES)
    except MissingValuesError as need:
        choices = outlook_of(shell.session.campaign(), shell.session.home).choices
        if any(each.vp is not None for each in choices) and not shell.options.json and not targets:
            shell.front.tell([Line("By the ledger's values alone", "bold"), *choice_lines(choices), Line()])
        raise _in_short(shell, need) from None


def _of_campaign(shell: Shell, effort: Effort) -> None:
    session, strict = shell.session, shell.options.strict

    def on_the_board(watch: Watch) -> Page:
        return campaign_page(forecasting.of_campaign(session, effort, watch, strict=strict))

    try:
        _show_once_typed(shell, on_the_board, YES if strict or session.campaign().day < 2 else NO)
    except MissingValuesError as need:
        record = [] if strict else past_days(session.read())
        if not record:
            raise _in_short(shell, need) from None
        why = need.message
        _show(shell, lambda watch: campaign_page(forecasting.of_record(session, record, why, effort, watch)))


def _show_once_typed(shell: Shell, work: Callable[[Watch], Page], usual: Choice) -> None:
    """Show a forecast. While it lacks values and the player is willing, ask for them, but for none of them twice."""
    asked: set[tuple[Key, str]] = set()
    willing = shell.attended
    while True:
        try:
            return _show(shell, work)
        except MissingValuesError as need:
            wants = need.wants
            if not willing or any(want.place in asked for want in wants if want.kind != "rare"):
                raise
            otherwise = "" if usual is YES else " Without them, it gives a rough guide from the Days on record."
            question = need.message + otherwise
        willing, usual = card_entry.offer_to_type(shell, question, wants, usual), YES
        asked.update(want.place for want in wants)


def _show(shell: Shell, work: Callable[[Watch], Page]) -> None:
    with shell.front.stop_key() as pressed, shell.progress() as progress:
        page = work(Watch(progress, pressed))
    shell.show(page)
    if pressed.is_set() and not shell.guided:
        raise KeyboardInterrupt


def _in_short(shell: Shell, need: MissingValuesError) -> FulcrumError:
    """Return the error without a command for each card, which only JSON gets."""
    if shell.options.json:
        return need
    if shell.attended:
        return Refusal(need.message, "What you have typed is kept. Forecast again to go on.")
    return Refusal(need.message, "At a terminal, it asks for them.", Add("json", "To list each value"))
