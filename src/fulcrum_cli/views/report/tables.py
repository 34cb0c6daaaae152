"""Which tables a report has."""

from fulcrum_cli.model.report import Report
from fulcrum_cli.views.report import grids, luck
from fulcrum_cli.views.report.grids import Grid


def tables(report: Report) -> list[Grid]:
    """Those that have something to say."""
    log = grids.log(report.chronicle, with_setup=report.from_the_start)
    return [grid for grid in (grids.honours(report.chronicle), *luck.grids(report), *log) if grid.rows[1:] or grid.key]
