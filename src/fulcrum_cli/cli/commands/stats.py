"""`roll stats`."""

from fulcrum_cli.cli.declare import command, reading
from fulcrum_cli.cli.desk import Desk
from fulcrum_cli.gate import chronicle, commit, timeline
from fulcrum_cli.odds.fairness import verdict
from fulcrum_cli.views.odds import stats_page
from fulcrum_cli.views.page import Page


@command("roll stats", reading)
def stats(desk: Desk) -> Page:
    """This campaign's dice, yours and the program's, and whether they look fair.

    fulcrum roll stats
    """
    counts = chronicle.dice(timeline.in_effect(commit.read(desk.path).entries()))
    return stats_page(counts, {source: verdict(each) for source, each in counts.items()})
