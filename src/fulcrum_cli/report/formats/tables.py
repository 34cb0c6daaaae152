"""Which tables a report has."""

from fulcrum_cli.report.formats import grids, luck
from fulcrum_cli.report.formats.grids import Grid
from fulcrum_cli.report.parts import Report


def tables(report: Report) -> list[Grid]:
    """Those that have something to say."""
    log = grids.log(report.chronicle, with_setup=report.from_the_start)
    return [grid for grid in (grids.honours(report.chronicle), *luck.grids(report), *log) if grid.rows[1:] or grid.key]
