"""`log`, `career` and `roll stats`: the record of what has been played."""

from typing import Annotated

import typer

from fulcrum_cli.commands import values
from fulcrum_cli.commands.options import reading, with_options
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.model.campaign import GCI
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.names import choose, fold
from fulcrum_cli.odds import luck
from fulcrum_cli.report import career as careers
from fulcrum_cli.report import chronicle
from fulcrum_cli.report.formats.log import career_page, log_page
from fulcrum_cli.session.history import timeline
from fulcrum_cli.views.odds import stats_page
from fulcrum_cli.views.page import Page

app = typer.Typer()


@app.command("log")
@with_options(reading)
def log(shell: Shell, pilot: Annotated[str | None, values.option(formats.PILOT, "One career instead.")] = None) -> Page:
    """The Player Log: every Mission, and each Pilot's Stress and XP.

    Examples:
      fulcrum log
      fulcrum log --pilot 102
    """
    past = chronicle.read(shell.session.read())
    if not pilot:
        return log_page(past)
    posts = {role: who for who, career in past.crews.items() for role in career.roles}
    if past.gci:
        posts[GCI] = GCI
    ids = {career.callsign: who for who, career in past.crews.items()}
    return career_page(past, posts.get(fold(pilot)) or ids[choose(pilot, list(ids), "Pilot")])


@app.command("career")
@with_options(reading)
def career(shell: Shell) -> Page:
    """Sum up all your campaigns: results by sheet, and each Pilot's record.

    It reads those that `list` shows. Practice campaigns are summed apart, and a copy counts once.

    Example:
      fulcrum career
    """
    return careers.career_page(careers.read_career(shell.session))


@app.command("roll stats")
@with_options(reading)
def stats(shell: Shell) -> Page:
    """This campaign's dice, yours and the program's, and whether they look fair.

    Example:
      fulcrum roll stats
    """
    counts = chronicle.dice(timeline.in_effect(shell.session.read().entries()))
    return stats_page(counts, {source: luck.fairness(faces) for source, faces in counts.items()})
