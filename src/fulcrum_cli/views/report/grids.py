"""The Player Log's tables, as plain cells that every format shares."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from fulcrum_cli.model.campaign import GCI
from fulcrum_cli.model.chronicle import Career, Chronicle, DayRecord, SortieRecord
from fulcrum_cli.model.names import counted
from fulcrum_cli.model.vocabulary import TRACKS, title

ROLES = {"co": "CO", "zampolit": "Zampolit", "leader": "Flight Leader"}
FATES = {"flying": "in the air", "returned": "", "damaged": "Damaged", "destroyed": "shot down", "aborted": "Aborted"}


class Grid(NamedTuple):
    title: str
    rows: list[tuple[str, ...]]  # the heads first
    align: str
    key: str = ""
    by_day: bool = False  # every column but the first is a Day, and they may be split into blocks


def summary(chronicle: Chronicle) -> Iterator[str]:
    kind = title(chronicle.length) + (" Interceptor campaign" if chronicle.interceptor else " campaign")
    sheet = f" ({chronicle.sheet})" if chronicle.sheet != chronicle.name else ""
    reached = f"Day {chronicle.days[-1].day} of {chronicle.days_planned}" if chronicle.days else "in set-up"
    yield f"{kind}{sheet}, {reached}: {chronicle.vp} VP, {chronicle.so} SO."
    if chronicle.verdict:
        yield chronicle.verdict
    if not chronicle.complete:
        yield "The journal was restarted or salvaged, so part of the past is missing here."
    if chronicle.options:
        yield f"Optional rules: {', '.join(map(title, chronicle.options))}."
    if chronicle.rulings:
        yield f"Rulings: {', '.join(f'{name} {value}' for name, value in chronicle.rulings.items())}."


def _idle(day: DayRecord) -> str:
    if day.down_time:
        return "Down Time"
    return "-" if day.day else "Set-up"


def missions(chronicle: Chronicle) -> Grid:
    def rows(day: DayRecord) -> Iterator[tuple[str, ...]]:
        cells = [
            (each.title, each.target_status or "-", str(each.vp), str(each.so_spent), str(each.so_left))
            for each in day.missions
        ]
        ending = (str(day.so), *(str(day.tracks[track]) for track in TRACKS))
        cells = cells or [(_idle(day), "", "", "", "")]
        for at, row in enumerate(cells):
            number = str(day.day) if at == 0 and day.day else ""
            yield (number, *row, *(ending if at == len(cells) - 1 else [""] * len(ending)))

    heads = ("Day", "Target", "", "VP", "Spent", "Left", "SO", "Loy", "Int", "Inf", "Ops")
    key = (
        "X Destroyed, D Damaged, U Undamaged. Spent and Left are the Mission's SO. Then SO and the tracks as the "
        "Day ends."
    )
    return Grid(
        "Missions",
        [heads, *(row for day in (chronicle.setup, *chronicle.days) for row in rows(day))],
        "><<>>>>>>>>",
        key,
    )


def levels(career: Career) -> str:
    return (
        title(career.level)
        if career.first_level == career.level
        else f"{title(career.first_level)} > {title(career.level)}"
    )


def roster(chronicle: Chronicle) -> Grid:
    def row(who: str, career: Career) -> tuple[str, ...]:
        away = [title(career.status)] if career.status in ("missing", "dismissed") else []
        notes = ", ".join((*(ROLES[role] for role in career.roles), *away, *career.skills))
        cool = "" if who == GCI else str(career.cool)
        return career.callsign, career.aircraft or "", levels(career), str(career.xp), cool, notes

    heads = ("Pilot", "Aircraft", "Level", "XP", "Cool", "Roles, Skills")
    return Grid("Squadron", [heads, *(row(who, career) for who, career in chronicle.crews.items())], "<<<>><")


def _by_day(chronicle: Chronicle, name: str, cell: Callable[[DayRecord, str], str], key: str) -> Grid:
    heads = ("Day", *(str(day.day) for day in chronicle.days))
    rows = [
        (career.callsign, *(cell(day, who) if who in day.crews else "" for day in chronicle.days))
        for who, career in chronicle.crews.items()
    ]
    return Grid(name, [heads, *rows], "<" + ">" * len(chronicle.days), key, by_day=True)


def stress(chronicle: Chronicle) -> Grid:
    def cell(day: DayRecord, who: str) -> str:
        standing, sorties = day.crews[who], day.flown_by(who)
        fates = {each.sorties[who].fate for each in sorties if who != GCI}
        marks = "".join("S" if each.secondary else "P" for each in sorties)
        if "destroyed" in fates:
            marks += "!"
        if standing.status in ("missing", "dismissed"):
            return marks + "-"
        return f"{marks}{standing.stress}" if marks or standing.stress else "."

    key = (
        "Stress as each Day ends. P flew the Primary, S the Secondary; a ! is a shoot-down, and a dash is "
        "missing or dismissed."
    )
    return _by_day(chronicle, "Stress", cell, key)


def experience(chronicle: Chronicle) -> Grid:
    def cell(day: DayRecord, who: str) -> str:
        standing = day.crews[who]
        promotion = standing.level[0].upper() if standing.promoted else ""
        return f"{promotion}{standing.xp_gained or '.'}"

    key = "XP gained each Day. A letter is a promotion: Green, Average, Skilled, Veteran, Legendary."
    return _by_day(chronicle, "XP", cell, key)


def log(chronicle: Chronicle) -> list[Grid]:
    return [
        roster(chronicle),
        missions(chronicle),
        *([stress(chronicle), experience(chronicle)] if chronicle.days else []),
    ]


def honours(chronicle: Chronicle) -> Grid:
    """Those who flew: the most kills first, then the most Targets Destroyed."""
    careers = sorted(
        (career for career in chronicle.pilots.values() if career.sorties),
        key=lambda career: (-len(career.kills), -career.targets_destroyed, -career.sorties),
    )
    heads = ("Pilot", "Level", "Sorties", "Targets", "Kills", "Shot down")
    rows = [
        (
            f"{career.callsign} (missing)" if career.status == "missing" else career.callsign,
            title(career.level),
            *map(str, (career.sorties, career.targets_destroyed, len(career.kills), career.shot_down)),
        )
        for career in careers
    ]
    return Grid("Roll of honour", [heads, *rows], "<<>>>>", "Targets counts those Destroyed on his Missions.")


def sortie_notes(sortie: SortieRecord) -> list[str]:
    notes = []
    if "leader" in sortie.roles:
        notes.append("led")
    if sortie.hits:
        notes.append(counted(sortie.hits, "Hit"))
    if sortie.kills:
        notes.append(f"destroyed {', '.join(sortie.kills)}")
    if FATES[sortie.fate]:
        notes.append(FATES[sortie.fate])
    if sortie.csar:
        notes.append(title(sortie.csar))
    return notes
