"""`--times`: a roll made again and again, streamed."""

import sys
from collections.abc import Callable
from itertools import islice

from fulcrum_cli.commands.options import Options
from fulcrum_cli.model.errors import Usage
from fulcrum_cli.play import streams
from fulcrum_cli.session import bulk
from fulcrum_cli.session.result import Result
from fulcrum_cli.session.session import Request, Session
from fulcrum_cli.views import terminal
from fulcrum_cli.views.page import Page


def roll(session: Session, request: Request, options: Options, page: Callable[[Result], Page]) -> None:
    action, run_options = request
    session.rolls_alone(action, run_options)
    if None in options.dice:
        raise Usage("--times takes physical dice for all of its rolls, or for none.", "Leave out auto.")
    width = terminal.width()

    def render(result: Result) -> str:
        answer = page(result._replace(facts=tuple(fact for fact in result.facts if fact.kind != "card")))
        return terminal.json_line(answer.data()) if options.json else terminal.plain(answer.lines(width), width)

    run_options = run_options._replace(generate=not options.dice, asked=None)
    answers = bulk.repeat(action, run_options, session.home, options.times or 1, render)
    while not streams.unheard() and (batch := "".join(islice(answers, 256))):
        sys.stdout.write(batch)
    sys.stdout.flush()
