"""A report's tables: the roll of honour, luck, and the Player Log."""

from fulcrum_cli.model.names import counted, listed
from fulcrum_cli.model.vocabulary import title
from fulcrum_cli.odds.luck import Measure, Tally
from fulcrum_cli.report.after_action import Fluke, Report
from fulcrum_cli.report.formats import grids
from fulcrum_cli.report.formats.grids import Grid
from fulcrum_cli.report.formats.story import called

_MEASURES: dict[Measure, str] = {
    "hits": "Hits scored",
    "harmed": "Harmed",
    "damaged": "of those, Damaged",
    "destroyed": "of those, shot down",
    "decoyed": "Attacks Decoyed",
    "intercepted": "Identified or Escorted",
    "recovered": "Recovered by CSAR",
}
_HARM = ("harmed", "damaged", "destroyed")
_SCOPE = (
    "Only rolls that fulcrum resolved during a Mission count, each at its exact odds: not those settled on the "
    "table, nor counters that were wasted unrolled. Hits include those on Sites and Bandits, one at most for each."
)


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
    who = called(report.chronicle, fluke.who) if fluke.who else "an Aircraft"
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
    log = grids.log(report.chronicle, with_setup=report.from_the_start)
    return [grid for grid in (grids.honours(report.chronicle), *_luck(report), *log) if grid.rows[1:] or grid.key]
