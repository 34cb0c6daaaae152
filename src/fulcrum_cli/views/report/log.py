"""`log`: the Player Log, and one career, on a terminal."""

from collections.abc import Iterator
from typing import Any

from msgspec import to_builtins

from fulcrum_cli.model.campaign import GCI
from fulcrum_cli.model.chronicle import Chronicle
from fulcrum_cli.model.names import counted
from fulcrum_cli.model.vocabulary import title
from fulcrum_cli.views.page import Line, Page, cells, glued, listing, table
from fulcrum_cli.views.report import grids, story
from fulcrum_cli.views.report.grids import Grid
from fulcrum_cli.views.result import PRACTICE

_MILESTONES = ("level", "joins", "rescued", "dismissed", "co", "zampolit")


def grid_lines(grid: Grid, width: int) -> Iterator[Line]:
    """No number is cut: Days go on in a second block, a last column of words wraps, and a long name is shortened."""
    if grid.by_day:
        yield from _blocks(grid, width)
    elif grid.align.endswith("<"):
        head, *rest = listing(_fitted(grid.rows, grid.align, width - 14, "  "), grid.align[:-1])
        yield from (head._replace(style="dim"), *rest)
    else:
        gap = "  " if width >= 72 else " "
        head, *rest = (
            Line(text, hang=None) for text in table(_fitted(grid.rows, grid.align, width, gap), grid.align, gap)
        )
        yield from (head._replace(style="dim"), *rest)


def _fitted(rows: list[tuple[str, ...]], align: str, width: int, gap: str) -> list[tuple[str, ...]]:
    shown = len(align) - align.endswith("<")
    for most in range(40, 5, -1):
        cut = [
            (*(cell if cells(cell) <= most else cell[: most - 1] + "~" for cell in row[:shown]), *row[shown:])
            for row in rows
        ]
        if max(map(cells, table([row[:shown] for row in cut], align[:shown], gap))) <= width:
            break
    return cut


def _blocks(grid: Grid, width: int) -> Iterator[Line]:
    """The Days share one column width, so that the eye can run along a row."""
    names = [row[0] if cells(row[0]) <= 18 else row[0][:17] + "~" for row in grid.rows]
    each = max(3, *(len(cell) for row in grid.rows for cell in row[1:]))
    days, room = len(grid.rows[0]) - 1, width - max(map(cells, names))
    natural = [max(len(row[day]) for row in grid.rows) + 1 for day in range(1, days + 1)]
    snug = days * (each + 1) > room >= sum(natural)
    fit = days if snug else max(1, room // (each + 1))
    for start in range(1, days + 1, fit):
        rows = [
            (name, *(cell.rjust(0 if snug else each) for cell in row[start : start + fit]))
            for name, row in zip(names, grid.rows, strict=True)
        ]
        for at, text in enumerate(table(rows, "<" + ">" * (len(rows[0]) - 1), " ")):
            yield Line(text, "" if at else "dim", None)


def log_page(chronicle: Chronicle) -> Page:
    def lines(width: int) -> Iterator[Line]:
        yield Line(f"Player Log: {chronicle.name}", "bold")
        yield from map(Line, grids.summary(chronicle))
        yield from [Line(PRACTICE, "yellow")] * chronicle.practice
        for grid in grids.log(chronicle):
            yield from (Line(), Line(grid.title, "bold"), *grid_lines(grid, width))
            yield from [Line(grid.key, "dim", 0)] * bool(grid.key)

    return Page(lambda: dict(to_builtins(chronicle)), lines)


def career_page(chronicle: Chronicle, who: str) -> Page:
    career = chronicle.crews[who]
    missions = [(day, mission) for day in chronicle.days for mission in day.flown_by(who)]
    milestones = [
        (day, each) for day in chronicle.days for each in day.story if each.who == who and each.kind in _MILESTONES
    ]

    def data() -> dict[str, Any]:
        flown = [
            {"day": day.day, **{key: getattr(mission, key) for key in ("target", "name", "secondary", "target_status")}}
            | to_builtins(mission.sorties.get(who, {}))
            for day, mission in missions
        ]
        marked = [{"day": day.day, "kind": each.kind, "detail": each.detail} for day, each in milestones]
        return {"id": who, **to_builtins(career), "missions": flown, "milestones": marked}

    def rows() -> Iterator[tuple[str, ...]]:
        yield "Day", "Target", "", "Stress", "XP", ""
        for day, mission in missions:
            start = (str(day.day), mission.title, mission.target_status or "-")
            if sortie := mission.sorties.get(who):
                stress = f"{sortie.stress_before} > {sortie.stress}"
                yield *start, stress, f"{sortie.xp_gained:+}", "; ".join(grids.sortie_notes(sortie))
            else:
                yield *start, "", "", ""

    def lines(width: int) -> Iterator[Line]:
        posts = [grids.ROLES[role] for role in career.roles]
        yield Line(", ".join(filter(None, (career.callsign, career.aircraft, grids.levels(career), *posts))), "bold")
        yield from [Line(PRACTICE, "yellow")] * chronicle.practice
        now = [
            f"{title(career.status)} at {career.stress} Stress",
            f"{career.xp} XP",
            *[f"Cool {career.cool}"] * (who != GCI),
        ]
        yield Line(", ".join(map(glued, (*now, *career.skills))))
        record = (
            counted(career.sorties, "sortie"),
            f"{counted(career.targets_destroyed, 'Target')} Destroyed",
            *([] if who == GCI else [counted(len(career.kills), "kill"), counted(career.shot_down, "shoot-down")]),
        )
        yield Line(", ".join(map(glued, record)))
        if missions:
            yield from (Line(), *grid_lines(Grid("", list(rows()), "><<>><"), width))
        yield from [Line()] * bool(milestones)
        yield from (Line(f"Day {day.day}: {story.sentence(chronicle, day, each)}") for day, each in milestones)

    return Page(data, lines)
