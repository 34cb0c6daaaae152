"""The report for a spreadsheet: as CSV, with a row for each Pilot on each Mission, or as a workbook of its tables."""

import csv
import io
import re
from collections.abc import Iterator

from fulcrum_cli.exchange.cells import Tabs
from fulcrum_cli.report.after_action import Report
from fulcrum_cli.report.chronicle import Chronicle
from fulcrum_cli.report.formats import grids
from fulcrum_cli.report.formats.grids import tables
from fulcrum_cli.views.result import PRACTICE
from fulcrum_cli.views.text import harmless

HEADS = (
    "day", "mission", "target", "target_name", "target_status", "vp", "so_spent", "so_left", "pilot", "callsign",
    "aircraft", "level", "cool", "roles", "stress_before", "stress", "xp_gained", "hits", "kills", "fate", "csar",
)  # fmt: skip


def _cell(value: object) -> object:
    """Put an apostrophe before a text that a spreadsheet would read as a formula."""
    if not isinstance(value, str):
        return value
    text = harmless(value)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _sorties(chronicle: Chronicle) -> Iterator[tuple[object, ...]]:
    for day in chronicle.days:
        for mission in day.missions:
            target = (day.day, "secondary" if mission.secondary else "primary", mission.target, mission.name)
            result = (mission.target_status, mission.vp, mission.so_spent, mission.so_left)
            for who, sortie in mission.sorties.items():
                career = chronicle.pilots.get(who)
                pilot = (who, career and career.callsign, career and career.aircraft, sortie.level, sortie.cool)
                flight = (" ".join(sortie.roles), sortie.stress_before, sortie.stress, sortie.xp_gained, sortie.hits)
                yield (*target, *result, *pilot, *flight, len(sortie.kills), sortie.fate, sortie.csar)


def as_csv(chronicle: Chronicle) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(HEADS)
    writer.writerows(map(_cell, row) for row in _sorties(chronicle))
    return text.getvalue()


def as_workbook(report: Report) -> bytes:
    from fulcrum_cli.exchange import workbook

    chronicle = report.chronicle
    about = [chronicle.name, *grids.summary(chronicle), *([PRACTICE] if chronicle.practice else [])]
    tabs: Tabs = {"Campaign": [[harmless(line)] for line in about]}
    for grid in (*tables(report), grids.sorties(chronicle)):
        heads, *rows = grid.rows
        tabs[grid.title] = [list(heads), *(list(map(_value, row, grid.align)) for row in rows)]
    return workbook.write_values(tabs)


def _value(cell: str, side: str) -> object:
    """Make a number of a cell only in a column that is set to the right, so that a callsign of 007 stays text."""
    return float(cell) if side == ">" and re.fullmatch(r"-?[0-9.]+", cell) else harmless(cell)
