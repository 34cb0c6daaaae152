"""`plan`."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Annotated

from fulcrum_cli.cli import values
from fulcrum_cli.cli.declare import Arg, Opt, command, reading
from fulcrum_cli.cli.desk import Desk
from fulcrum_cli.cli.values import count, each, name
from fulcrum_cli.odds import planner
from fulcrum_cli.odds.search import Progress, unwatched
from fulcrum_cli.views.odds import plan_page
from fulcrum_cli.views.page import Page

PATIENCE = 0.5  # seconds before progress is shown


def _kept(word: str) -> tuple[str | None, int]:
    return values.pair(count, "2, or 102=2")(word) if "=" in word else (None, count(word))


@contextmanager
def _progress(desk: Desk) -> Iterator[Progress]:
    """A bar on a terminal, wiped at the end. A quick plan shows none, and does not wait for rich to load."""
    if desk.options.json or desk.seat.silent or not (sys.stdout.isatty() and sys.stderr.isatty()):
        yield unwatched
        return
    due, bar = time.monotonic() + PATIENCE, None

    def show(doing: str, done: int, steps: int) -> None:
        nonlocal bar
        if bar:
            bar.update(bar.task_ids[0], description=doing, completed=done, total=steps)
        elif time.monotonic() >= due:
            from rich import console, progress

            screen = console.Console(stderr=True)
            bar = progress.Progress(
                console=screen, transient=True, redirect_stdout=False, disable=not screen.is_interactive
            )
            bar.add_task(doing, completed=done, total=steps)
            stack.enter_context(bar)

    with ExitStack() as stack:
        yield show


@command("plan", reading)
def plan(
    desk: Desk,
    pilots: Annotated[tuple[str, ...], Arg("PILOT", "Whom to arm; those launched if not given.", each(name))] = (),
    target: Annotated[int | None, Opt("The Target; the selected one if not given.", "TARGET", values.target)] = None,
    budget: Annotated[int | None, Opt("The most SO to spend; all you have if not given.", "SO", count)] = None,
    keep: Annotated[
        tuple[tuple[str | None, int], ...], Opt("Weight Points kept for missiles: 2, or 102=2.", "WP", each(_kept))
    ] = (),
    gci: Annotated[bool, Opt("Count the GCI Crew's bonus, before launch.")] = False,
    overkill: Annotated[bool, Opt("Plan for Overkill.")] = False,
    infra_hits: Annotated[int | None, Opt("The Hit modifier that Infra points at, if not known.", "N")] = None,
) -> Page:
    """Find the best Air-to-Ground load for each outlay of SO.

    It prints the `mission arm` lines, and changes nothing. Weapons already loaded are counted in.

    fulcrum plan 242 245 --budget 4 --keep 1
    """
    question = planner.Question(pilots, target, budget, keep, gci, overkill, infra_hits)
    with _progress(desk) as progress:
        return plan_page(planner.plan(*desk.consult(), question, progress))
