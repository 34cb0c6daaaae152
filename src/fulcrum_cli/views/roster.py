"""The squadron's table in `status`."""

from collections.abc import Iterator

from fulcrum_cli.model.campaign import GCI, Campaign, Mission
from fulcrum_cli.model.facts import total
from fulcrum_cli.model.vocabulary import title
from fulcrum_cli.rules.queries.overview_result import CrewLine, Overview
from fulcrum_cli.views.page import STATUS_STYLES, Columns, Line

_HEADS = ("Pilot", "Aircraft", "Level", "XP", "Stress", "Status", "Cool", "")
_AWAY = ("missing", "dismissed")


def roster(campaign: Campaign, overview: Overview, width: int) -> Columns:
    """The Aircraft column gives way on a narrow terminal."""
    crews = [*overview.pilots, overview.gci] if overview.gci else overview.pilots
    rows = [_HEADS, *(_row(campaign, crew) for crew in crews)]
    whole = Columns(rows, "<<<>><><", headed=True)
    if whole.fits(width):
        return whole
    return Columns([(row[0], *row[2:]) for row in rows], "~<>><>~", headed=True)


def _row(campaign: Campaign, crew: CrewLine) -> tuple[str | Line, ...]:
    doubt, style = "" if crew.side_known else "?", STATUS_STYLES[crew.status]
    top = crew.side.okay if crew.status == "okay" else crew.side.shaken
    banded = top is not None and crew.status not in _AWAY
    warning = "" if crew.status == "okay" else style
    return (
        Line(crew.name, warning),
        crew.aircraft,
        title(crew.level),
        experience(campaign, crew),
        Line(f"{crew.stress}/{top}{doubt}" if banded else str(crew.stress or "-"), warning),
        "" if crew.id == GCI and not banded else Line(title(crew.status), style),
        "" if crew.id == GCI else f"{crew.cool}{doubt}",
        ", ".join(crew_notes(campaign, crew.id)),
    )


def experience(campaign: Campaign, crew: CrewLine) -> str:
    text = str(crew.xp)
    if due := total(campaign.crew(crew.id).xp_due):
        text += f"{due:+}"
    if crew.level != "legendary":
        text += f"/{crew.side.promotion or '?'}"
    return text


def crew_notes(campaign: Campaign, who: str) -> Iterator[str]:
    mission, pilot = campaign.mission, campaign.pilots.get(who)
    if who == campaign.co:
        yield "CO"
    if who == campaign.zampolit:
        yield "Zampolit"
    duties = list(_duties(mission, who)) if mission else []
    yield from duties
    if pilot and pilot.flew and not duties:
        yield "flown"
    if pilot and pilot.grounded:
        yield "grounded"
    if pilot and pilot.rescued:
        yield "rescued"


def _duties(mission: Mission, who: str) -> Iterator[str]:
    if who == GCI and mission.gci:
        yield "assigned"
    if sortie := mission.flight.get(who):
        yield "leading" if who == mission.leader and sortie.state == "flying" else sortie.state
        if sortie.escorting:
            yield "escorting"
