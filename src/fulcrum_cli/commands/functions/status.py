"""`status`, and `fulcrum` with no command."""

from typing import Annotated

import typer

from fulcrum_cli import __version__
from fulcrum_cli.commands import values
from fulcrum_cli.commands.options import reading, with_options
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.model.actions.tools import Show
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.errors import Unknown
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.views.page import Columns, Line, Page, page
from fulcrum_cli.views.status import status_page

app = typer.Typer()


FIRST_STEPS = (
    ("fulcrum ui", "begin your own campaign"),
    ("fulcrum demo", "watch a practice campaign"),
    ("fulcrum lookup hard", "look up a Trait, Skill or rule"),
    ("fulcrum --help", "every command"),
)


@app.command("status")
@with_options(reading)
def status(
    shell: Shell, at: Annotated[int | None, values.option(formats.SEQ, "As it stood after this journal entry.")] = None
) -> Page:
    """The campaign on one screen.

    XP reads earned/needed. Stress reads now/the top of the present band. A ? marks numbers from an older card side.

    Example:
      fulcrum status
    """
    return _status(shell, at)


def _status(shell: Shell, at: int | None) -> Page:
    saved = shell.session.read()
    campaign, notices = saved.campaign, saved.notices
    if at is not None:
        entries = saved.entries()
        if at > len(entries):
            raise Unknown(f"The journal ends at entry {len(entries)}.", Step(Show("history"), "See"))
        campaign = saved.journal_state(entries[:at]).campaign
        notices = [f"This is the past: entry {at} of {len(entries)}, {entries[at - 1].command}"]
        if entries[at - 1].salvage == "estimated":
            notices.append("The journal was damaged here, so this state is an estimate.")
    return status_page(campaign, shell.session.overview(campaign), notices, shell.speller)


def bare(shell: Shell, *, version: bool) -> Page:
    """Answer a line that has no command in it."""
    if version:
        return page({"version": __version__}, [Line(f"fulcrum {__version__}")])
    if shell.session.open_path:
        return _status(shell, None)
    greeting = Line("An unofficial companion for Fulcrum Leader. No campaign is open yet.")
    steps = Columns([(f"  {command}", purpose) for command, purpose in FIRST_STEPS], "<~")
    return page({"campaign": None}, [greeting, Line(), steps])
