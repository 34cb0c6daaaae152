"""`demo`."""

from pathlib import Path
from typing import Annotated

import typer
from msgspec.structs import replace

from fulcrum_cli.advice.results import Advice
from fulcrum_cli.commands import values
from fulcrum_cli.commands.options import reading, with_options
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.commands.speller import CommandSpeller
from fulcrum_cli.model.actions import day, mission, rolls
from fulcrum_cli.model.actions.tools import Show
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards import formats
from fulcrum_cli.session import files
from fulcrum_cli.session.new_campaign import practice_campaign, practice_sheet
from fulcrum_cli.session.session import Session
from fulcrum_cli.views.page import Line, Page, page
from fulcrum_cli.views.result import PRACTICE

app = typer.Typer()


_POLICY = "Each step is the one that `fulcrum advise` gives, with its reason."
_ALWAYS_TOLD = (day.SelectTargets, day.DownTime, rolls.RollCsar, mission.Debrief, day.DailySummary)


@app.command("demo")
@with_options(reading)
def demo(
    shell: Shell,
    seed: Annotated[int, values.option(formats.SEED, "Another seed gives another campaign.")] = 3,
    interceptor: Annotated[bool, typer.Option("--interceptor", help="An Interceptor campaign.")] = False,
    hard: Annotated[bool, typer.Option("--hard", help="A campaign in which Pilots are shot down.")] = False,
    full: Annotated[bool, typer.Option("--full", help="Show every command of every Day.")] = False,
    folder: Annotated[
        str, values.option(formats.TEXT._replace(pattern="FOLDER"), "Where its files go.")
    ] = "fulcrum-demo",
) -> Page:
    """Watch a Short practice campaign play itself.

    Every Mission is flown on the board; Day 1 is shown in full, and the rest in brief. Its figures are invented. It
    leaves its two files for you to open, and touches neither your box nor your current campaign.

    Example:
      fulcrum demo --seed 7
    """
    sheet = practice_sheet(interceptor=interceptor, hard=hard)
    kind = "hard" if hard else "interceptor" if interceptor else "practice"
    path = files.free_file(Path(folder), f"{kind}-{seed}")
    player = Shell(Session(None, str(path)), shell.parser, shell.front, guided=True)
    shell.say(Line(_POLICY, "cyan", 0))
    advice = Advice((practice_campaign(sheet, seed, interceptor=interceptor, hard=hard),), "")
    brief = False
    while advice.actions:
        for action in advice.actions:
            teller = replace(player, silent=shell.options.json or (brief and not isinstance(action, _ALWAYS_TOLD)))
            teller.say(Line())
            if advice.why and action is advice.actions[0]:
                teller.say(Line(f"# {advice.why}", "cyan"))
            teller.say(Line(f"$ {CommandSpeller().line(action)}", "bold green", 4))
            teller.execute(action)
        campaign = player.session.campaign()
        advice, brief = player.session.advice(), campaign.day > 1 and not full
        if advice.actions and not brief and not shell.options.json and _worth_a_look(campaign):
            player.say(Line(), Line("$ fulcrum board", "bold green"))
            player.execute(["board"])
    outcome = campaign.outcome and {"cause": campaign.outcome.cause, "rating": campaign.outcome.rating}
    data = {"file": str(player.session.path), "seed": seed, "vp": campaign.vp, "outcome": outcome, "practice": True}
    views = [Line(f"  {player.speller.line(Show(view))}", hang=None) for view in ("status", "log", "history")]
    again = "fulcrum ui --practice" if kind == "practice" else f"fulcrum ui --practice --{kind}"
    closing = [Line(), Line(PRACTICE, "yellow"), Line("Open the demo's files with:"), *views]
    return page(data, [*closing, Line(f"Or fly it yourself: {again}")])


def _worth_a_look(campaign: Campaign) -> bool:
    return bool(campaign.board and campaign.board.step == "move" and campaign.board.turn in (1, 4))
