"""`demo`."""

from itertools import count
from pathlib import Path
from typing import Annotated

from fulcrum_cli.cli import values, words
from fulcrum_cli.cli.declare import Opt, Options, command, reading
from fulcrum_cli.cli.desk import Desk, Seat
from fulcrum_cli.gate import places
from fulcrum_cli.odds.autopilot import next_commands, opening
from fulcrum_cli.views.page import Line, Page
from fulcrum_cli.views.result import PRACTICE


@command("demo", reading)
def demo(
    desk: Desk,
    seed: Annotated[int, Opt("Another seed gives another campaign.", "N", values.seed)] = 1,
    folder: Annotated[str, Opt("Where its files go.", "FOLDER", values.text)] = "fulcrum-demo",
) -> Page:
    """Watch a Short practice campaign play itself, through the real commands and rules.

    Its figures are invented. It leaves its two files for you to open, and touches neither your box nor your current
    campaign.

    fulcrum demo --seed 7
    """
    names = (Path(folder, f"practice-{seed}{f'-{copy}' * (copy > 1)}.toml") for copy in count(1))
    path = next(each for each in names if not places.exists(each))
    table = Desk(Seat(home=None), Options(campaign=str(path)))
    table.seat.guided, table.seat.silent = True, desk.options.json

    lines = opening(seed)
    while lines:
        for line in lines:
            desk.say(Line(), Line(f"$ fulcrum {line}", "bold green", 4))
            table.execute(words.split(line))
        lines = next_commands(table.campaign())

    campaign = table.campaign()
    outcome = campaign.outcome and {"cause": campaign.outcome.cause, "rating": campaign.outcome.rating}
    closing = [Line(), Line(PRACTICE, "yellow"), Line("Open the demo's files with:")]
    closing += [Line(f"  fulcrum {words.join([each, '-c', str(path)])}", hang=None) for each in ("status", "history")]
    data = {"file": str(places.real(path)), "seed": seed, "vp": campaign.vp, "outcome": outcome, "practice": True}
    return Page(lambda: data, lambda _width: closing)
