"""The report as the tabs of a workbook: the Player Log, luck, and the sorties."""

import re

from fulcrum_cli.report.formats import grids
from fulcrum_cli.report.formats.grids import Grid
from fulcrum_cli.report.formats.tables import tables
from fulcrum_cli.report.parts import Report
from fulcrum_cli.views.result import PRACTICE
from fulcrum_cli.views.text import harmless

Rows = list[list[object]]


def tabs(report: Report) -> dict[str, Rows]:
    chronicle = report.chronicle
    about = [chronicle.name, *grids.summary(chronicle), *([PRACTICE] if chronicle.practice else [])]
    found: dict[str, Rows] = {"Campaign": [[line] for line in about]}
    for grid in (*tables(report), grids.sorties(chronicle)):
        found[grid.title] = _rows(grid)
    return {
        name: [[harmless(cell) if isinstance(cell, str) else cell for cell in row] for row in rows]
        for name, rows in found.items()
    }


def _rows(grid: Grid) -> Rows:
    heads, *rows = grid.rows
    return [list(heads), *(list(map(_value, row, grid.align)) for row in rows)]


def _value(cell: str, side: str) -> object:
    """Only a column that is set to the right holds numbers, so a callsign such as 007 stays text."""
    return float(cell) if side == ">" and re.fullmatch(r"-?[0-9.]+", cell) else cell
