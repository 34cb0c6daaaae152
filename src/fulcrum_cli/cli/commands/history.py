"""`history`."""

from typing import Annotated

from fulcrum_cli.cli import values
from fulcrum_cli.cli.declare import Opt, command, reading
from fulcrum_cli.cli.desk import Desk
from fulcrum_cli.gate import commit, timeline
from fulcrum_cli.model.journal import Entry
from fulcrum_cli.model.names import choose, slug
from fulcrum_cli.views.history import history_page
from fulcrum_cli.views.page import Page


@command("history", reading)
def history(
    desk: Desk,
    day: Annotated[int | None, Opt("Only this Day.", "N", values.positive)] = None,
    pilot: Annotated[str | None, Opt("Only what touched this Pilot.", "PILOT", values.name)] = None,
    last: Annotated[int | None, Opt("Only the last N.", "N", values.positive)] = None,
    full: Annotated[bool, Opt("With each entry's arithmetic.")] = False,
) -> Page:
    """List the journal, with undone, amended, forced and hand-edited entries marked.

    fulcrum history --day 2 --pilot 102
    """
    saved = commit.read(desk.path)
    entries = saved.entries()
    shown = [entry for entry in entries if day in (None, entry.day)]
    if pilot:
        who = slug(choose(pilot, [each.callsign for each in saved.campaign.pilots.values()], "Pilot"))
        ids = {who}
        for fact in (fact for entry in reversed(entries) for fact in entry.facts if fact.what == "renamed"):
            ids |= {fact.before} if fact.after in ids else set()
        shown = [entry for entry in shown if any(_touches(entry, each) for each in ids)]
    return history_page(shown[-last:] if last else shown, timeline.marks(entries), saved.notices, full=full)


def _touches(entry: Entry, who: str) -> bool:
    return any(slug(fact.who) == who for fact in entry.facts) or any(who in change.path for change in entry.changes)
