"""Rolls that leave every campaign alone."""

import sys
from itertools import islice

from fulcrum_cli.cli import streams
from fulcrum_cli.cli.desk import Desk
from fulcrum_cli.gate import bulk
from fulcrum_cli.model.actions import Roll
from fulcrum_cli.model.errors import Usage
from fulcrum_cli.model.result import Result
from fulcrum_cli.views import terminal
from fulcrum_cli.views.page import Page


def roll(desk: Desk, action: Roll) -> Page | None:
    options, width = desk.options, terminal.width()
    if options.times is None or options.dry_run:
        return desk.page(desk.perform_alone(action), rolled=True)
    if None in options.dice:
        raise Usage("--times takes physical dice for all of its rolls, or for none.", "Leave out auto.")

    def render(result: Result) -> str:
        answer = desk.page(result._replace(facts=tuple(f for f in result.facts if f.kind != "card")), rolled=True)
        return terminal.json_line(answer.data()) if options.json else terminal.plain(answer.lines(width), width)

    orders = desk.orders._replace(generate=not options.dice, asked=None)
    answers = bulk.repeat(action, orders, desk.seat.home, options.seed, options.times, render)
    while not streams.unheard() and (batch := "".join(islice(answers, 256))):
        sys.stdout.write(batch)
    sys.stdout.flush()
    return None
