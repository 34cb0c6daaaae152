"""`demo`."""

from itertools import count
from pathlib import Path
from typing import Annotated

from fulcrum_cli.cli import values, words
from fulcrum_cli.cli.declare import Opt, Options, command, reading
from fulcrum_cli.cli.desk import Desk, Seat
from fulcrum_cli.gate import places
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.odds import autopilot
from fulcrum_cli.views.page import Line, Page
from fulcrum_cli.views.result import PRACTICE

_ALWAYS_TOLD = ("day select", "day rest", "roll csar", "debrief", "summary")


@command("demo", reading)
def demo(
    desk: Desk,
    seed: Annotated[int, Opt("Another seed gives another campaign.", "N", values.seed)] = 3,
    interceptor: Annotated[bool, Opt("An Interceptor campaign.")] = False,
    full: Annotated[bool, Opt("Show every command of every Day.")] = False,
    folder: Annotated[str, Opt("Where its files go.", "FOLDER", values.text)] = "fulcrum-demo",
) -> Page:
    """Watch a Short practice campaign play itself, through the real commands and rules.

    Every Mission is flown on the board; Day 1 is shown in full, and the rest in brief. Its figures are invented. It
    leaves its two files for you to open, and touches neither your box nor your current campaign.

    fulcrum demo --seed 7
    """
    stem = f"{'interceptor' if interceptor else 'practice'}-{seed}"
    names = (Path(folder, f"{stem}{f'-{copy}' * (copy > 1)}.toml") for copy in count(1))
    path = next(each for each in names if not places.exists(each))
    player = Desk(Seat(home=None), Options(campaign=str(path)))
    player.seat.guided = True
    desk.say(Line(autopilot.POLICY, "cyan", 0))
    name = "Practice Frontier" if interceptor else "Practice Range"
    lines, brief = [autopilot.opening(name, interceptor=interceptor, seed=seed)], False
    while lines:
        for line in lines:
            player.seat.silent = desk.options.json or (brief and not line.startswith(_ALWAYS_TOLD))
            player.say(Line(), Line(f"$ fulcrum {line}", "bold green", 4))
            player.execute(words.split(line))
        campaign, table = player.consult()
        lines, brief = autopilot.next_commands(campaign, table), campaign.day > 1 and not full
        if not brief and _worth_a_look(campaign, lines):
            lines.insert(0, "board")

    outcome = campaign.outcome and {"cause": campaign.outcome.cause, "rating": campaign.outcome.rating}
    closing = [Line(), Line(PRACTICE, "yellow"), Line("Open the demo's files with:")]
    closing += [
        Line(f"  fulcrum {words.join([each, '-c', str(path)])}", hang=None) for each in ("status", "log", "history")
    ]
    closing.append(Line(f"Or fly it yourself: fulcrum play --practice{' --interceptor' * interceptor}"))
    data = {"file": str(places.real(path)), "seed": seed, "vp": campaign.vp, "outcome": outcome, "practice": True}
    return Page(lambda: data, lambda _width: closing)


def _worth_a_look(campaign: Campaign, lines: list[str]) -> bool:
    return bool(campaign.board and campaign.board.step == "move" and campaign.board.turn in (1, 4) and lines)
