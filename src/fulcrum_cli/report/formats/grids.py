"""The tables of the Player Log and of the report, as plain cells that every format shares."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from fulcrum_cli.model.campaign import GCI
from fulcrum_cli.model.clauses.effects import Effects
from fulcrum_cli.model.clauses.text import FX
from fulcrum_cli.model.names import counted, listed
from fulcrum_cli.model.vocabulary import TRACKS, title
from fulcrum_cli.odds.luck import Measure, Tally
from fulcrum_cli.report.after_action import Fluke, Report
from fulcrum_cli.report.beats import Beat
from fulcrum_cli.report.chronicle import Career, Chronicle, DayRecord, MissionRecord, SortieRecord

ROLES = {"co": "CO", "zampolit": "Zampolit", "leader": "Flight Leader"}
RESULTS = {"X": "Destroyed", "D": "Damaged", "U": "Undamaged"}
FATES = {"flying": "in the air", "returned": "", "damaged": "Damaged", "destroyed": "shot down", "aborted": "Aborted"}

_MEASURES: dict[Measure, str] = {
    "hits": "Hits scored",
    "harmed": "Harmed",
    "damaged": "Harmed, and Damaged",
    "destroyed": "Harmed, and shot down",
    "decoyed": "Attacks Decoyed",
    "intercepted": "Identified or Escorted",
    "recovered": "Recovered by CSAR",
}
_CAUSES = {
    "zampolit-card": "Zampolit card", "override": "Override", "event": "Event", "adjustment": "Adjustment",
    "stress": "The fight", "rescued": "Rescue", "edit": "Corrected by hand", "spend": "Spent", "books": "Bookkeeping",
}  # fmt: skip
_CONDITIONS = {"": "", "success": "if the Primary succeeds, ", "failure": "if the Primary fails, "}
_HARM = ("harmed", "damaged", "destroyed")
_SCOPE = (
    "Only rolls that fulcrum resolved during a Mission count, each at its exact odds: not those settled on the "
    "table, nor counters that were wasted unrolled. Hits include those on Sites and Bandits, one at most for each."
)


class Grid(NamedTuple):
    title: str
    rows: list[tuple[str, ...]]  # the heads first
    align: str
    key: str = ""
    remarks: tuple[str, ...] = ()  # that come between the table and its key
    by_day: bool = False  # every column but the first is a Day, and they may be split into blocks


def summary(chronicle: Chronicle) -> Iterator[str]:
    kind = title(chronicle.length) + (" Interceptor campaign" if chronicle.interceptor else " campaign")
    sheet = f" ({chronicle.sheet})" if chronicle.sheet != chronicle.name else ""
    reached = f"Day {chronicle.days[-1].day} of {chronicle.days_planned}" if chronicle.days else "in set-up"
    yield f"{kind}{sheet}, {reached}: {chronicle.vp} VP, {chronicle.so} SO."
    if chronicle.verdict:
        yield chronicle.verdict
    if not chronicle.complete:
        yield "The journal was lost, restarted or salvaged, so part of the past is missing here."
    if chronicle.options:
        yield f"Optional rules: {', '.join(map(title, chronicle.options))}."
    if chronicle.rulings:
        yield f"Rulings: {', '.join(f'{name} {value}' for name, value in chronicle.rulings.items())}."


def result(mission: MissionRecord) -> str:
    return RESULTS.get(mission.target_status or "", "unfinished")


def missions(chronicle: Chronicle) -> Grid:
    rows: list[tuple[str, ...]] = [("Day", "Target", "Result", "VP", "SO spent", "SO left")]
    for day in chronicle.days:
        for each in day.missions:
            rows.append((str(day.day), each.title, result(each), *map(str, (each.vp, each.so_spent, each.so_left))))
        if day.down_time:
            rows.append((str(day.day), "Down Time", "", "", "", ""))
    return Grid("Missions", rows, "><<>>>")


def flights(chronicle: Chronicle) -> Grid:
    def crew(mission: MissionRecord, who: str) -> str:
        callsign, fate = chronicle.crews[who].callsign, "" if who == GCI else mission.sorties[who].fate
        return f"{callsign} ({FATES[fate]})" if FATES.get(fate) else callsign

    rows: list[tuple[str, ...]] = [("Day", "Mission", "Flown by")]
    for day in chronicle.days:
        for each in day.missions:
            flew = [crew(each, who) for who in chronicle.crews if each in day.flown_by(who)]
            rows.append((str(day.day), "Secondary" if each.secondary else "Primary", ", ".join(flew)))
    return Grid("Flights", rows, "><<")


def sorties(chronicle: Chronicle) -> Grid:
    """Return a row for each sortie. It is too wide for a page, so only a workbook has it."""

    def row(day: DayRecord, mission: MissionRecord, who: str) -> tuple[str, ...]:
        career, each = chronicle.pilots[who], mission.sorties[who]
        flown = (str(day.day), "Secondary" if mission.secondary else "Primary", mission.title, result(mission))
        roles = ", ".join(ROLES[role] for role in each.roles)
        pilot = (career.callsign, career.aircraft or "", title(each.level), roles)
        figures = (each.cool, each.stress_before, each.stress, each.xp_gained, each.hits, len(each.kills))
        return *flown, *pilot, *map(str, figures), FATES[each.fate] or "returned", title(each.csar or "")

    heads = (
        "Day", "Mission", "Target", "Result", "Callsign", "Aircraft", "Level", "Roles", "Cool", "Stress before",
        "Stress after", "XP gained", "Hits", "Kills", "Fate", "CSAR",
    )  # fmt: skip
    missions = [(day, mission) for day in chronicle.days for mission in day.missions]
    rows = [row(day, each, who) for day, each in missions for who in each.sorties if who in chronicle.pilots]
    return Grid("Sorties", [heads, *rows], "><<<<<<<>>>>>><<")


def day_ends(days: list[DayRecord]) -> Grid:
    def name(day: DayRecord) -> str:
        return f"{day.day or 'Set-up'}{'' if day.over else ', so far'}"

    rows = [(name(day), str(day.vp), str(day.so), *(str(day.tracks[track]) for track in TRACKS)) for day in days]
    return Grid("As each Day ends", [("Day", "VP", "SO", *map(title, TRACKS)), *rows], ">>>>>>>")


def levels(career: Career) -> str:
    return " to ".join(map(title, dict.fromkeys((career.first_level, career.level))))


def roster(chronicle: Chronicle) -> Grid:
    def row(who: str, career: Career) -> tuple[str, ...]:
        away = [title(career.status)] if career.status in ("missing", "dismissed") else []
        notes = ", ".join((*(ROLES[role] for role in career.roles), *away, *career.skills))
        cool = "" if who == GCI else str(career.cool)
        promotion = str(career.promotion or ("-" if career.level == "legendary" else "?"))
        return career.callsign, career.aircraft or "", levels(career), str(career.xp), promotion, cool, notes

    heads = ("Pilot", "Aircraft", "Level", "XP", "Promotion", "Cool", "Roles, Skills")
    return Grid("Squadron", [heads, *(row(who, career) for who, career in chronicle.crews.items())], "<<<>>><")


def _by_day(chronicle: Chronicle, name: str, cell: Callable[[DayRecord, str], str]) -> Grid:
    heads = ("Day", *(str(day.day) for day in chronicle.days))
    rows = [
        (career.callsign, *(cell(day, who) if who in day.crews else "" for day in chronicle.days))
        for who, career in chronicle.crews.items()
    ]
    return Grid(name, [heads, *rows], "<" + ">" * len(chronicle.days), by_day=True)


def stress(chronicle: Chronicle) -> Grid:
    def cell(day: DayRecord, who: str) -> str:
        return {"missing": "MIA", "dismissed": "gone"}.get(day.crews[who].status, str(day.crews[who].stress))

    return _by_day(chronicle, "Stress as each Day ends", cell)


def experience(chronicle: Chronicle) -> Grid:
    return _by_day(chronicle, "XP gained each Day", lambda day, who: str(day.crews[who].xp_gained))


def promotions(chronicle: Chronicle) -> Grid:
    rows = [
        (str(day.day), career.callsign, title(day.crews[who].level))
        for day in chronicle.days
        for who, career in chronicle.crews.items()
        if who in day.crews and day.crews[who].promoted
    ]
    return Grid("Promotions", [("Day", "Pilot", "Promoted to"), *rows], "><<")


def on_the_books(chronicle: Chronicle, days: list[DayRecord]) -> Grid:
    """Return the figures behind the story. Only a chronicle that is told in full has them."""
    rows = [
        (str(day.day or "Set-up"), _cause(chronicle, beat), figures)
        for day in days
        for beat in day.story
        if (figures := _figures(chronicle, beat))
    ]
    return Grid("On the books", [("Day", "From", "Change"), *rows], "><<")


def _cause(chronicle: Chronicle, beat: Beat) -> str:
    named = chronicle.called(beat.who) if beat.who else beat.detail if beat.kind != "books" else ""
    return ": ".join(filter(None, (_CAUSES[beat.kind], named)))


def _figures(chronicle: Chronicle, beat: Beat) -> str:
    if beat.kind in ("books", "spend"):
        return f"-{beat.count} SO" if beat.kind == "spend" else beat.detail or ""

    def change(effects: Effects, when: str) -> str:
        whom = listed(chronicle.called(who) for who in effects.pilots if who != beat.who)
        return _CONDITIONS[when] + FX.write(replace(effects, pilots=())) + (f" for {whom}" if whom else "")

    attacks = [counted(beat.attacks, "attack")] if beat.attacks else []
    return "; ".join((*(change(*each) for each in beat.changes), *attacks))


def log(chronicle: Chronicle, *, with_setup: bool = True) -> list[Grid]:
    """Return the Player Log's tables that have a row."""
    days = chronicle.from_setup if with_setup else chronicle.days
    every = [roster(chronicle), missions(chronicle), flights(chronicle), day_ends(days)]
    if chronicle.days:
        every += [stress(chronicle), experience(chronicle), promotions(chronicle)]
    return [grid for grid in (*every, on_the_books(chronicle, days)) if grid.rows[1:]]


def honours(chronicle: Chronicle) -> Grid:
    """Rank those who flew: the most kills first, then the most Targets Destroyed."""
    careers = sorted(
        (career for career in chronicle.pilots.values() if career.sorties),
        key=lambda career: (-len(career.kills), -career.targets_destroyed, -career.sorties),
    )
    heads = ("Pilot", "Level", "Sorties", "Targets Destroyed", "Kills", "Shot down")
    rows = [
        (
            f"{career.callsign} (missing)" if career.status == "missing" else career.callsign,
            title(career.level),
            *map(str, (career.sorties, career.targets_destroyed, len(career.kills), career.shot_down)),
        )
        for career in careers
    ]
    return Grid("Roll of honour", [heads, *rows], "<<>>>>")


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


def _luck(report: Report) -> list[Grid]:
    luck = report.luck
    if not luck.tallies and not luck.left_out:
        return []
    in_all = [
        (_MEASURES[measure], str(tally.rolls), *_cells(tally), _verdict(measure, tally))
        for measure, tally in luck.tallies.items()
    ]
    by_mission = [
        (
            str(each.day),
            f"#{each.target} {each.name or ''}".rstrip(),
            *_cells(each.tallies.get("hits")),
            *_cells(each.tallies.get("harmed")),
        )
        for each in luck.missions
        if {"hits", "harmed"} & each.tallies.keys()
    ]
    flukes = [
        _fluke(report, name, fluke)
        for name, fluke in (("luckiest", luck.luckiest), ("unluckiest", luck.unluckiest))
        if fluke
    ]
    scope = _SCOPE
    if luck.left_out:
        scope += f" Also left out, for no longer replaying as recorded: journal entry {listed(luck.left_out)}."
    return [
        Grid("Luck", [("Result", "Rolls", "Actual", "Expected", "Luck"), *in_all], "<>>><", scope, tuple(flukes)),
        Grid("Luck by Mission", [("Day", "Target", "Hits", "Expected", "Harmed", "Expected"), *by_mission], "><>>>>"),
    ]


def _cells(tally: Tally | None) -> tuple[str, str]:
    return (str(tally.actual), f"{tally.expected:.1f}") if tally else ("-", "-")


def _verdict(measure: Measure, tally: Tally) -> str:
    excess = round(tally.actual - round(tally.expected, 1), 1)
    if not excess:
        return "even"
    good = excess < 0 if measure in _HARM else excess > 0
    return f"{'good' if good else 'bad'}, by {abs(excess):.1f}"


def _fluke(report: Report, name: str, fluke: Fluke) -> str:
    who = report.chronicle.called(fluke.who) if fluke.who else "an Aircraft"
    if isinstance(fluke.result, int):
        roll = f"{who} with {fluke.what} at {fluke.enemy}"
        result = counted(fluke.result, "Hit") if fluke.result else "a miss"
    else:
        roll, result = f"{fluke.what} {'against' if fluke.enemy else 'for'} {who}", title(fluke.result)
    return (
        f"The {name} roll was on Day {fluke.day}: {roll} rolled {listed(fluke.dice)} ({result}). "
        f"The chance of faring so {'well' if name == 'luckiest' else 'badly'} was {fluke.chance:.0%}."
    )


def tables(report: Report) -> list[Grid]:
    """Return the tables that have something to say."""
    logged = log(report.chronicle, with_setup=report.from_the_start)
    return [grid for grid in (honours(report.chronicle), *_luck(report), *logged) if grid.rows[1:] or grid.key]
