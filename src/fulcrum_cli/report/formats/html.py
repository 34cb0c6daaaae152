"""The report as one page of HTML in ASCII, with no script and nothing fetched."""

from pathlib import Path

import jinja2

from fulcrum_cli.report.after_action import Report
from fulcrum_cli.report.formats import charts, grids, maps, story
from fulcrum_cli.report.formats.grids import tables
from fulcrum_cli.views.result import PRACTICE
from fulcrum_cli.views.text import harmless

TEMPLATE = Path(__file__).parents[2] / "data" / "report.html"


def render(report: Report) -> str:
    chronicle = report.chronicle
    environment = jinja2.Environment(
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: harmless(value) if type(value) is str else value,
    )
    page = environment.from_string(TEMPLATE.read_text(encoding="utf-8")).render(
        chronicle=report.so_far,
        summary=list(grids.summary(chronicle)),
        practice=PRACTICE if chronicle.practice else "",
        chapters=list(story.chapters(report)),
        grids=tables(report),
        charts=charts.charts(report.so_far),
        maps=maps,
        mapped=any(report.maps.values()),
        box=charts,
    )
    return page.encode("ascii", "xmlcharrefreplace").decode()  # so that it survives any pipe
