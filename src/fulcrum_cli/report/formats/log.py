"""`log`: the Player Log, and one career, on a terminal."""

from collections.abc import Iterator

from msgspec import to_builtins

from fulcrum_cli.model.campaign import GCI
from fulcrum_cli.model.names import counted
from fulcrum_cli.model.vocabulary import title
from fulcrum_cli.report.chronicle import Career, Chronicle, DayRecord, MissionRecord
from fulcrum_cli.report.formats import grids, story
from fulcrum_cli.report.formats.grids import Grid
from fulcrum_cli.views.page import Columns, Item, Line, Page
from fulcrum_cli.views.result import PRACTICE
from fulcrum_cli.views.text import glued

_MILESTONES = ("level", "joins", "rescued", "dismissed", "co", "zampolit")
WIDEST_NAME = 18


def grid_tables(grid: Grid, width: int) -> Iterator[Columns]:
    """Lay out a grid so that nothing is cut: words wrap, and Days go on in a second block."""
    if grid.by_day:
        yield from _blocks(grid, width)
    else:
        yield Columns(grid.rows, grid.align.replace("<", "~"), headed=True)


def _blocks(grid: Grid, width: int) -> Iterator[Columns]:
    """Split a grid into blocks of Days, whose columns share one width unless that costs a second block."""
    from rich.cells import cell_len

    each = max(3, *(len(cell) for row in grid.rows for cell in row[1:]))
    room = width - min(WIDEST_NAME, max(cell_len(row[0]) for row in grid.rows))
    days, fit = len(grid.rows[0]) - 1, max(1, room // (each + 1))
    snug = Columns(grid.rows, grid.align, headed=True, gap=1)
    if days > fit and snug.fits(width):
        yield snug
        return
    for start in range(1, days + 1, fit):
        rows = [(row[0], *(cell.rjust(each) for cell in row[start : start + fit])) for row in grid.rows]
        yield Columns(rows, "~" + ">" * (len(rows[0]) - 1), headed=True, gap=1)


def log_page(chronicle: Chronicle) -> Page:
    def lines(width: int) -> Iterator[Item]:
        yield Line(f"Player Log: {chronicle.name}", "bold")
        yield from map(Line, grids.summary(chronicle))
        if chronicle.practice:
            yield Line(PRACTICE, "yellow")
        for grid in grids.log(chronicle):
            yield Line()
            yield Line(grid.title, "bold")
            yield from grid_tables(grid, width)

    def data() -> dict[str, object]:
        found = to_builtins(chronicle)
        for day in (found["setup"], *found["days"]):
            day["story"] = [{key: beat[key] for key in ("kind", "who", "detail", "target")} for beat in day["story"]]
        return dict(found)

    return Page(data, lines)


def career_page(chronicle: Chronicle, who: str) -> Page:
    career = chronicle.crews[who]
    missions = [(day, mission) for day in chronicle.days for mission in day.flown_by(who)]
    milestones = [
        (day, each) for day in chronicle.days for each in day.story if each.who == who and each.kind in _MILESTONES
    ]

    def data() -> dict[str, object]:
        flown = [
            {"day": day.day, **{key: getattr(mission, key) for key in ("target", "name", "secondary", "target_status")}}
            | to_builtins(mission.sorties.get(who, {}))
            for day, mission in missions
        ]
        marked = [{"day": day.day, "kind": each.kind, "detail": each.detail} for day, each in milestones]
        return {"id": who, **to_builtins(career), "missions": flown, "milestones": marked}

    def lines(_width: int) -> Iterator[Item]:
        posts = [grids.ROLES[role] for role in career.roles]
        yield Line(", ".join(filter(None, (career.callsign, career.aircraft, grids.levels(career), *posts))), "bold")
        if chronicle.practice:
            yield Line(PRACTICE, "yellow")
        yield from _record(career, who)
        if missions:
            yield Line()
            heads = ("Day", "Target", "Result", "Stress", "XP", "")
            yield Columns([heads, *(_sortie(day, mission, who) for day, mission in missions)], ">~<>>~", headed=True)
        if milestones:
            yield Line()
            for day, each in milestones:
                yield Line(f"Day {day.day}: {story.sentence(each, career.callsign)}")

    return Page(data, lines)


def _record(career: Career, who: str) -> Iterator[Line]:
    now = [f"{title(career.status)} at {career.stress} Stress", f"{career.xp} XP"]
    record = [counted(career.sorties, "sortie"), f"{counted(career.targets_destroyed, 'Target')} Destroyed"]
    if who != GCI:
        now.append(f"Cool {career.cool}")
        record += [counted(len(career.kills), "kill"), counted(career.shot_down, "shoot-down")]
    yield Line(", ".join(map(glued, (*now, *career.skills))))
    yield Line(", ".join(map(glued, record)))


def _sortie(day: DayRecord, mission: MissionRecord, who: str) -> tuple[str, ...]:
    start = (str(day.day), mission.title, grids.result(mission))
    if not (sortie := mission.sorties.get(who)):
        return *start, "", "", ""
    stress = f"{sortie.stress_before} > {sortie.stress}"
    return *start, stress, f"{sortie.xp_gained:+}", "; ".join(grids.sortie_notes(sortie))
