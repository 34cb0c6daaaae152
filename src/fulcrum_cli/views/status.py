"""`status`: the whole campaign on one screen."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import to_builtins

from fulcrum_cli.model.board import STEP_NAMES
from fulcrum_cli.model.campaign import GCI, Campaign
from fulcrum_cli.model.facts import total
from fulcrum_cli.model.names import listed
from fulcrum_cli.model.overview import CrewLine, Overview, TrackLine
from fulcrum_cli.model.vocabulary import RULINGS, title
from fulcrum_cli.views.page import Line, Page, cells, glued, page, table
from fulcrum_cli.views.result import PRACTICE, next_line, notice_lines, todo_data, todo_lines
from fulcrum_cli.views.sheet import space_text
from fulcrum_cli.views.speller import Speller

_STATUS_STYLES = {"shaken": "yellow", "unfit": "red", "missing": "dim", "dismissed": "dim"}


def status_page(campaign: Campaign, overview: Overview, notices: Sequence[str], speller: Speller) -> Page:
    return Page(
        lambda: _data(campaign, overview, notices, speller),
        lambda width: _lines(campaign, overview, notices, speller, width),
    )


def welcome_page(first_steps: Sequence[tuple[str, str]]) -> Page:
    lines = ["An unofficial companion for Fulcrum Leader. No campaign is open yet.", ""]
    return page({"campaign": None}, map(Line, (*lines, *(f"  {row}" for row in table(first_steps, "<<")))))


def _data(campaign: Campaign, overview: Overview, notices: Sequence[str], speller: Speller) -> dict[str, Any]:
    mission, gci, outcome = campaign.mission, overview.gci, campaign.outcome

    def numbers(crew: CrewLine) -> dict[str, Any]:
        return {
            "level": crew.level,
            "stress": crew.stress,
            "xp": crew.xp,
            "status": crew.status,
            "promotion": crew.side.promotion,
            "side_known": crew.side_known,
        }

    return {
        **{key: getattr(campaign, key) for key in ("name", "length", "day", "days", "phase", "so", "vp", "tracks")},
        "co": campaign.co,
        "zampolit": campaign.zampolit,
        "pilots": {
            pilot.id: {"callsign": pilot.name, **numbers(pilot), "cool": pilot.cool, "aircraft": pilot.aircraft or None}
            | {"skills": pilot.skills, "can_fly": not pilot.barred}
            for pilot in overview.pilots
        },
        "gci": gci and {"name": gci.name, **numbers(gci)},
        "improvements": campaign.improvements,
        "mission": mission
        and {
            "target": mission.target,
            "secondary": mission.secondary,
            "crew": list(mission.flight),
            "csar_owed": overview.csar_owed,
            "leader": mission.leader,
            "gci": mission.gci,
            "hits": mission.hits,
            "objectives": mission.objectives,
            "tactic": mission.tactic,
            "incidents": mission.incidents,
            "board": mission.board and {"step": mission.board.step, "turn": mission.board.turn},
            "aircraft": {who: {"state": each.state, "weapons": each.weapons} for who, each in mission.flight.items()},
        },
        "todo": todo_data(overview.todo, speller),
        "next": overview.next and speller.name(overview.next.action),
        "outcome": outcome and {"cause": outcome.cause, "rating": outcome.rating},
        "drawn": campaign.daybook.drawn,
        "destroyed": campaign.destroyed,
        "queued": {line.track: line.queued for line in overview.tracks},
        "spaces": {line.track: line.space and to_builtins(line.space) for line in overview.tracks},
        "standing": overview.standing,
        "options": campaign.options,
        "rulings": {name: campaign.ruling(name) for name in RULINGS},
        "interceptor": campaign.interceptor,
        "practice": campaign.practice,
        "notices": notices,
    }


def _lines(
    campaign: Campaign, overview: Overview, notices: Sequence[str], speller: Speller, width: int
) -> Iterator[Line]:
    day = "" if campaign.phase == "setup" else f"Day {campaign.day} of {campaign.days}, "
    when = day + title(campaign.phase)
    points = f"{glued(f'SO {campaign.so}')}  {glued(f'VP {campaign.vp}')}"
    yield Line(f"{campaign.name} ({title(campaign.length)})  {glued(when)}  {points}", "bold")
    if campaign.practice:
        yield Line(PRACTICE, "yellow")
    yield Line("  ".join(glued(_track(line)) for line in overview.tracks if not line.absent), hang=0)
    if overview.pilots or overview.gci:
        yield from _roster(campaign, overview, width)
    if overview.vacancies:
        places = (f"{abs(left)} {title(level)}{' too many' * (left < 0)}" for level, left in overview.vacancies.items())
        yield Line(f"Places to fill: {', '.join(places)}")
    if skills := [f"{glued(pilot.name)} {listed(pilot.skills)}" for pilot in overview.pilots if pilot.skills]:
        yield Line(f"Skills: {'; '.join(skills)}")
    yield from _today(campaign, overview)
    if rules := [*map(title, campaign.options), *(f"{name} {value}" for name, value in campaign.rulings.items())]:
        yield Line(f"Rules: {', '.join(rules)}", "dim")
    if overview.verdict:
        yield Line(overview.verdict, "bold")
    yield from notice_lines(notices)
    yield from todo_lines(overview.todo, speller)
    yield from next_line(overview.next, speller)


def _track(line: TrackLine) -> str:
    notes = [space_text(line.space) if line.space else "", f"{line.queued:+} tonight" if line.queued else ""]
    note = "; ".join(filter(None, notes))
    return f"{title(line.track)} {line.steps}" + (f" ({note})" if note else "")


def _roster(campaign: Campaign, overview: Overview, width: int) -> Iterator[Line]:
    """The Aircraft column gives way on a narrow terminal."""
    crews = [*overview.pilots, *filter(None, [overview.gci])]
    head = ("Pilot", "Aircraft", "Level", "XP", "Stress", "Status", "Cool", "")
    rows = [head, *((*_row(campaign, crew), _notes(campaign, crew)) for crew in crews)]
    texts = table(rows, "<<<>><><")
    if max(map(cells, texts)) > width:
        texts = table([(row[0], *row[2:]) for row in rows], "<<>><><", gap="  " if width >= 72 else " ")
    for text, crew in zip(texts, (None, *crews), strict=True):
        yield Line(text, _STATUS_STYLES.get(crew.status, "") if crew else "dim", 4)


def _row(campaign: Campaign, crew: CrewLine) -> tuple[str, ...]:
    doubt, due = "" if crew.side_known else "?", total(campaign.crew(crew.id).xp_due)
    goal = "" if crew.level == "legendary" else f"/{crew.side.promotion or '?'}"
    top = crew.side.okay if crew.status == "okay" else crew.side.shaken
    banded = top is not None and crew.status not in ("missing", "dismissed")
    return (
        crew.name,
        crew.aircraft,
        title(crew.level),
        f"{crew.xp}{f'{due:+}' if due else ''}{goal}",
        f"{crew.stress}/{top}{doubt}" if banded else str(crew.stress or "-"),
        "" if crew.id == GCI and not banded else title(crew.status),
        "" if crew.id == GCI else f"{crew.cool}{doubt}",
    )


def _notes(campaign: Campaign, crew: CrewLine) -> str:
    mission, pilot = campaign.mission, campaign.pilots.get(crew.id)
    sortie = mission.flight.get(crew.id) if mission else None
    notes = (
        crew.id == campaign.co and "CO",
        crew.id == campaign.zampolit and "Zampolit",
        sortie and ("leading" if mission and crew.id == mission.leader and sortie.state == "flying" else sortie.state),
        sortie and sortie.escorting and "escorting",
        crew.id == GCI and mission and mission.gci and "assigned",
        pilot and pilot.flew and not sortie and "flown",
        pilot and pilot.grounded and "grounded",
        pilot and pilot.rescued and "rescued",
    )
    return ", ".join(glued(note) for note in notes if isinstance(note, str))


def _today(campaign: Campaign, overview: Overview) -> Iterator[Line]:
    mission, today = campaign.mission, campaign.daybook
    if today.zampolit_card or today.on_success or today.on_failure:
        pending = "; the rest is settled at the Primary's debrief" if today.on_success or today.on_failure else ""
        yield Line(f"Zampolit card: {today.zampolit_card or 'untitled'}{pending}")
    for target, figures in overview.targets.items():
        primary = mission and target == mission.target and not mission.secondary
        role = "Primary" if primary else "Secondary" if mission else "Drawn"
        yield Line(f"{role}: {campaign.target_name(target)}: {figures}")
    if mission and (mission.hits or mission.objectives):
        yield Line(f"So far: Hits {mission.hits}, Objectives {mission.objectives}")
    for who, sortie in mission.flight.items() if mission else ():
        if sortie.weapons:
            yield Line(
                f"{campaign.called(who)} carries {', '.join(f'{n}x{name}' for name, n in sortie.weapons.items())}"
            )
    if mission and mission.tactic:
        yield Line(f"Tactic: {title(mission.tactic)}")
    if mission and mission.incidents:
        yield Line(f"Ops will move for: {listed(map(title, mission.incidents))}")
    if board := campaign.board:
        yield Line(
            f"On the board: {f'Turn {board.turn}, ' * bool(board.turn)}{STEP_NAMES[board.step]}. See: fulcrum board"
        )
    if mission and mission.assets:
        yield Line(f"Squadron Assets: {listed(mission.assets)}")
    for text in overview.standing:
        yield Line(f"* {text}", "cyan")
