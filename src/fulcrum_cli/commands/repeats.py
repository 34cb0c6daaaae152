"""`--times`: a roll made again and again, streamed or tallied."""

from collections import Counter
from collections.abc import Callable, Iterator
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


def _repeated(
    session: Session, request: Request[Roll], options: Options, render: Callable[[Result], str]
) -> Iterator[str]:
    action, run_options = request
    session.rolls_alone(action, run_options)
    if None in options.dice:
        raise Usage("--times takes physical dice for all of its rolls, or for none.", "Leave out auto.")
    run_options = run_options._replace(generate=not options.dice, asked=None)
    return bulk.repeat(action, run_options, session.home, options.times or 1, render)


def roll(
    session: Session, request: Request[Roll], options: Options, front: FrontEnd, page: Callable[..., Page]
) -> None:
    width = terminal.width()

    def render(result: Result) -> str:
        answer = page(result._replace(facts=tuple(fact for fact in result.facts if fact.kind != "card")), rolled=True)
        return terminal.json_line(answer.data()) if options.json else terminal.plain(answer.lines(width), width)

    answers = _repeated(session, request, options, render)
    with front.stop_key() as pressed:
        while not pressed.is_set() and (batch := "".join(islice(answers, 256))) and front.write(batch):
            pass
    if pressed.is_set():
        raise Interrupted("The rolls were cut short.")


def tally(session: Session, request: Request[Roll], options: Options) -> Page:
    from fulcrum_cli.session.queries import analysis
    from fulcrum_cli.views.odds import tally_page

    odds = analysis.roll_odds(session, request._replace(run_options=request.run_options._replace(asked=None)), None)

    def outcome(result: Result) -> str:
        """Name a result as the odds do."""
        told = {fact.what: fact.after for fact in result.facts if fact.kind == "result"}
        return str(told["hits"] if odds.counts_hits else told.get("result", told.get("total")))

    return tally_page(Counter(_repeated(session, request, options, outcome)), odds)
