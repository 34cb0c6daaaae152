"""`status`: the whole campaign on one screen."""

from collections.abc import Iterator, Sequence

from msgspec import to_builtins

from fulcrum_cli.model.actions.tools import Show
from fulcrum_cli.model.board import STEP_NAMES
from fulcrum_cli.model.campaign import GCI, Campaign, Mission
from fulcrum_cli.model.facts import total
from fulcrum_cli.model.names import listed
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.model.vocabulary import RULINGS, title
from fulcrum_cli.rules.queries.results import CrewLine, Overview, TrackLine
from fulcrum_cli.views import remedies
from fulcrum_cli.views.cards import space_text
from fulcrum_cli.views.page import STATUS_STYLES, Columns, Item, Line, Page
from fulcrum_cli.views.remedies import Speller
from fulcrum_cli.views.result import PRACTICE, next_line, notice_lines, todo_data, todo_lines
from fulcrum_cli.views.text import glued

_HEADS = ("Pilot", "Aircraft", "Level", "XP", "Stress", "Status", "Cool", "")
_AWAY = ("missing", "dismissed")


def status_page(campaign: Campaign, overview: Overview, notices: Sequence[str], speller: Speller) -> Page:
    return Page(
        lambda: _data(campaign, overview, notices, speller),
        lambda width: _lines(campaign, overview, notices, speller, width),
    )


def _data(campaign: Campaign, overview: Overview, notices: Sequence[str], speller: Speller) -> dict[str, object]:
    mission, gci, outcome = campaign.mission, overview.gci, campaign.outcome

    def numbers(crew: CrewLine) -> dict[str, object]:
        return {
            "level": crew.level,
            "stress": crew.stress,
            "xp": crew.xp,
            "status": crew.status if crew.status_known else None,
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
        "days_left": overview.days_left,
        "rating": overview.rating,
        "needs": overview.needs,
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
) -> Iterator[Item]:
    day = "" if campaign.phase == "setup" else f"Day {campaign.day} of {campaign.days}, "
    when = day + title(campaign.phase)
    points = f"{glued(f'SO {campaign.so}')}  {glued(f'VP {campaign.vp}')}"
    yield Line(f"{campaign.name} ({title(campaign.length)})  {glued(when)}  {points}", "bold")
    if campaign.practice:
        yield Line(PRACTICE, "yellow")
    yield Line("  ".join(glued(_track(line)) for line in overview.tracks if not line.absent), hang=0)
    if overview.needs and not overview.verdict:
        yield _rating(overview.rating, overview.needs)
    if overview.pilots or overview.gci:
        yield roster(campaign, overview, width)
    if overview.vacancies:
        places = (_places(level, left) for level, left in overview.vacancies.items())
        yield Line(f"Places to fill: {', '.join(places)}")
    if skills := [f"{glued(pilot.name)} {listed(pilot.skills)}" for pilot in overview.pilots if pilot.skills]:
        yield Line(f"Skills: {'; '.join(skills)}")
    yield from _today(campaign, overview)
    if campaign.mission:
        yield from _mission(campaign, campaign.mission, speller)
    yield from (Line(f"* {text}", "cyan") for text in overview.standing)
    if rules := [*map(title, campaign.options), *(f"{name} {value}" for name, value in campaign.switched.items())]:
        yield Line(f"Rules: {', '.join(rules)}", "dim")
    if overview.verdict:
        yield Line(overview.verdict, "bold")
    yield from notice_lines(notices)
    yield from todo_lines(overview.todo, speller)
    yield from next_line(overview.next, speller)


def _rating(rating: str | None, needs: dict[str, int]) -> Line:
    better = [glued(f"{name} {vp}") for name, vp in reversed(needs.items()) if vp]
    return Line(f"Rating so far: {rating}." + (f" VP still needed: {', '.join(better)}." if better else ""))


def _track(line: TrackLine) -> str:
    notes = [space_text(line.space) if line.space else "", f"{line.queued:+} tonight" if line.queued else ""]
    note = "; ".join(filter(None, notes))
    return f"{title(line.track)} {line.steps}" + (f" ({note})" if note else "")


def _places(level: str, left: int) -> str:
    return f"{left} {title(level)}" if left >= 0 else f"{-left} {title(level)} too many"


def _today(campaign: Campaign, overview: Overview) -> Iterator[Line]:
    today = campaign.daybook
    if today.on_success or today.on_failure:
        yield Line(f"Zampolit card: {today.zampolit_card or 'untitled'}; the rest is settled at the Primary's debrief")
    elif today.zampolit_card:
        yield Line(f"Zampolit card: {today.zampolit_card}")
    for target, figures in overview.targets.items():
        yield Line(f"{_role(campaign.mission, target)}: {campaign.target_name(target)}: {figures}")


def _role(mission: Mission | None, target: int) -> str:
    if not mission:
        return "Drawn"
    return "Primary" if target == mission.target and not mission.secondary else "Secondary"


def _mission(campaign: Campaign, mission: Mission, speller: Speller) -> Iterator[Line]:
    if mission.hits or mission.objectives:
        yield Line(f"So far: Hits {mission.hits}, Objectives {mission.objectives}")
    for who, sortie in mission.flight.items():
        if sortie.weapons:
            load = ", ".join(f"{count}x{name}" for name, count in sortie.weapons.items())
            yield Line(f"{campaign.called(who)} carries {load}")
    if mission.tactic:
        yield Line(f"Tactic: {title(mission.tactic)}")
    if mission.incidents:
        yield Line(f"Ops will move for: {listed(map(title, mission.incidents))}")
    if board := campaign.board:
        when = f"Turn {board.turn}, {STEP_NAMES[board.step]}" if board.turn else STEP_NAMES[board.step]
        yield from remedies.lines([Step(Show("board"), f"On the board: {when}. See")], speller)
    if mission.assets:
        yield Line(f"Squadron Assets: {listed(mission.assets)}")


def roster(campaign: Campaign, overview: Overview, width: int) -> Columns:
    """Return the squadron's table, whose Aircraft column gives way on a narrow terminal."""
    crews = [*overview.pilots, overview.gci] if overview.gci else overview.pilots
    rows = [_HEADS, *(_row(campaign, crew) for crew in crews)]
    whole = Columns(rows, "<<<>><><", headed=True)
    if whole.fits(width):
        return whole
    return Columns([(row[0], *row[2:]) for row in rows], "~<>><>~", headed=True)


def _row(campaign: Campaign, crew: CrewLine) -> tuple[str | Line, ...]:
    status = Line(title(crew.status), STATUS_STYLES[crew.status]) if crew.status_known else Line("?")
    warning = "" if crew.status == "okay" else STATUS_STYLES[crew.status]
    return (
        Line(crew.name, warning),
        crew.aircraft,
        title(crew.level),
        experience(campaign, crew),
        Line(stress(crew), warning),
        "" if crew.id == GCI and _top(crew) is None else status,
        cool(crew),
        ", ".join(crew_notes(campaign, crew.id)),
    )


def _top(crew: CrewLine) -> int | None:
    """The most Stress that leaves him as he is."""
    if crew.status in _AWAY:
        return None
    return crew.side.okay if crew.status == "okay" else crew.side.shaken


def stress(crew: CrewLine) -> str:
    return str(crew.stress or "-") if _top(crew) is None else f"{crew.stress}/{_top(crew)}"


def cool(crew: CrewLine) -> str:
    return "" if crew.id == GCI else str(crew.cool) if crew.side_known else "?"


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
