"""`advise`."""

import typer

from fulcrum_cli.advice.results import ROUGH
from fulcrum_cli.commands import card_entry
from fulcrum_cli.commands.options import reading, with_options
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.guide import gaps
from fulcrum_cli.session.queries.analysis import lacking_to_compare
from fulcrum_cli.views.outlook import gap_lines
from fulcrum_cli.views.page import Line, Page, page

app = typer.Typer()


@app.command("advise")
@with_options(reading)
def advise(shell: Shell) -> Page:
    """What a good player would do next, and why.

    It sees only what you can, and plays nothing. Its chances are rough; `forecast` measures them.

    Example:
      fulcrum advise
    """
    session = shell.session
    if shell.attended and (wants := lacking_to_compare(session.campaign(), session.home)):
        question = f"To compare the Targets, advice needs {gaps.in_cards(wants)}."
        card_entry.offer_to_type(shell, question, wants)
    advice, wants = session.advice(), lacking_to_compare(session.campaign(), session.home)
    commands = [shell.speller.command(action) for action in advice.actions]
    data = {"commands": commands, "why": advice.why, "next_best": advice.next_best and advice.next_best._asdict()}
    lines = [Line(f"  {shell.speller.line(action)}", "bold", hang=None) for action in advice.actions]
    if advice.rough:
        lines.append(Line(ROUGH, "dim"))
    if not shell.attended:
        lines += gap_lines("Not known", wants, shell.speller)
    return page(data, [*map(Line, advice.reasons), *lines])
