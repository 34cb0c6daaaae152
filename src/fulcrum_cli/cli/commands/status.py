"""`status`, and `fulcrum` with no command."""

from typing import Annotated

from fulcrum_cli import __version__
from fulcrum_cli.cli import values
from fulcrum_cli.cli.declare import Opt, command, reading
from fulcrum_cli.cli.desk import Desk
from fulcrum_cli.gate import commit, derived
from fulcrum_cli.model.errors import Unknown
from fulcrum_cli.views.page import Line, Page, page, table
from fulcrum_cli.views.status import status_page

FIRST_STEPS = (
    ("fulcrum play", "be guided through your own game"),
    ("fulcrum demo", "watch a practice campaign"),
    ("fulcrum lookup hard", "look up a Trait, Skill or rule"),
    ("fulcrum --help", "every command"),
)


@command("status", reading)
def status(
    desk: Desk,
    at: Annotated[int | None, Opt("As it stood after this journal entry.", "SEQ", values.whole(1, 10**9))] = None,
) -> Page:
    """The campaign on one screen.

    XP reads earned/needed. Stress reads now/the top of the present band. A ? marks numbers from an older card side.

    fulcrum status
    """
    saved = commit.read(desk.path, desk.seat.home)
    campaign, notices = saved.campaign, saved.notices
    if at is not None:
        if at > len(entries := saved.entries()):
            raise Unknown(f"The journal ends at entry {len(entries)}.", "See: fulcrum history")
        campaign = saved.journal_state(entries[:at]).campaign
        notices = [f"This is the past: entry {at} of {len(entries)}, {entries[at - 1].command}"]
    return status_page(campaign, derived.overview(campaign), notices)


@command("(bare)", reading)
def bare(desk: Desk) -> Page:
    if desk.open_path:
        return status(desk)
    lines = ["An unofficial companion for Fulcrum Leader. No campaign is open yet.", ""]
    return page({"campaign": None}, map(Line, (*lines, *(f"  {row}" for row in table(FIRST_STEPS, "<<")))))


@command("(version)", reading)
def version(desk: Desk) -> Page:
    return page({"version": __version__}, [Line(f"fulcrum {__version__}")])
