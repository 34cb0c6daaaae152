"""`--times`: a roll made again and again, streamed."""

from collections.abc import Callable
from itertools import islice

from fulcrum_cli.commands.front_end import FrontEnd
from fulcrum_cli.commands.options import Options
from fulcrum_cli.model.actions import Roll
from fulcrum_cli.model.errors import Interrupted, Usage
from fulcrum_cli.session import bulk
from fulcrum_cli.session.result import Result
from fulcrum_cli.session.session import Request, Session
from fulcrum_cli.views import terminal
from fulcrum_cli.views.page import Page


def roll(
    session: Session, request: Request[Roll], options: Options, front: FrontEnd, page: Callable[..., Page]
) -> None:
    action, run_options = request
    session.rolls_alone(action, run_options)
    if None in options.dice:
        raise Usage("--times takes physical dice for all of its rolls, or for none.", "Leave out auto.")
    width = terminal.width()

    def render(result: Result) -> str:
        answer = page(result._replace(facts=tuple(fact for fact in result.facts if fact.kind != "card")), rolled=True)
        return terminal.json_line(answer.data()) if options.json else terminal.plain(answer.lines(width), width)

    run_options = run_options._replace(generate=not options.dice, asked=None)
    answers = bulk.repeat(action, run_options, session.home, options.times or 1, render)
    with front.stop_key() as pressed:
        while not pressed.is_set() and (batch := "".join(islice(answers, 256))) and front.write(batch):
            pass
    if pressed.is_set():
        raise Interrupted("The rolls were cut short.")
