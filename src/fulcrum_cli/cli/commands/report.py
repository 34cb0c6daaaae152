"""`log` and `report`."""

import io
import sys
from pathlib import PurePath
from typing import Annotated

from fulcrum_cli.cli import values
from fulcrum_cli.cli.declare import Opt, command, reading
from fulcrum_cli.cli.desk import Desk
from fulcrum_cli.gate import chronicle, export
from fulcrum_cli.model.campaign import GCI
from fulcrum_cli.model.chronicle import Chronicle
from fulcrum_cli.model.errors import Usage
from fulcrum_cli.model.names import choose, fold
from fulcrum_cli.views import terminal
from fulcrum_cli.views.page import Line, Page, page
from fulcrum_cli.views.report import earlier, markup, sheet
from fulcrum_cli.views.report.log import career_page, log_page

_SUFFIXES = {"htm": "html", "md": "markdown", "bb": "bbcode"}
_FORMATS = ("html", "markdown", "bbcode", "csv", "json")


@command("log", reading)
def log(desk: Desk, pilot: Annotated[str | None, Opt("One career instead.", "PILOT", values.name)] = None) -> Page:
    """The Player Log: every Mission, and each Pilot's Stress and XP by Day.

    fulcrum log
    fulcrum log --pilot 102
    """
    past = chronicle.read(desk.path)
    if not pilot:
        return log_page(past)
    posts = {role: who for who, career in past.crews.items() for role in (*career.roles, *[GCI] * (who == GCI))}
    ids = {career.callsign: who for who, career in past.crews.items()}
    return career_page(past, posts.get(fold(pilot)) or ids[choose(pilot, list(ids), "Pilot")])


@command("report", reading)
def report(
    desk: Desk,
    form: Annotated[
        str | None,
        Opt(
            "If not given: by FILE's ending, else markdown.", "FORMAT", values.one_of(_FORMATS, **_SUFFIXES), "--format"
        ),
    ] = None,
    output: Annotated[str, Opt("Write it to this file.", "FILE", values.text, "--output -o")] = "-",
    force: Annotated[bool, Opt("Replace FILE even if it is not an earlier report.")] = False,
) -> Page | None:
    """The after-action report: the story of each Day with your notes, the roll of honour, and the Player Log.

    HTML adds charts. BBCode is for game forums. CSV has a row for each Pilot on each Mission.

    fulcrum report -o report.html
    fulcrum report --format bbcode
    """
    past, suffix = chronicle.read(desk.path), PurePath(output).suffix[1:].lower()
    usual = "json" if desk.options.json and output == "-" else "markdown"
    if not form and suffix not in ("", "txt", *_FORMATS, *_SUFFIXES):
        raise Usage(f"There is no .{suffix[:20]} report.", f"Give --format: {', '.join(_FORMATS)}. HTML prints well.")
    form = form or (suffix if suffix in _FORMATS else _SUFFIXES.get(suffix, usual))
    text = _render(past, form)
    if output != "-":
        path = export.write(output, text, desk.path, force=force or desk.options.force, is_report=earlier.is_report)
        return page({"format": form, "file": str(path)}, [Line(f"Saved as {path}")])
    if desk.options.json:
        return log_page(past) if form == "json" else page({"format": form, "report": text}, ())
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # a report is UTF-8, wherever it is sent
    sys.stdout.write(text)
    sys.stdout.flush()
    return None


def _render(past: Chronicle, form: str) -> str:
    if form == "html":
        from fulcrum_cli.views.report import html

        return html.render(past)
    if form == "json":
        return terminal.json_line(log_page(past).data())
    if form == "csv":
        return sheet.render(past)
    return markup.render(past, markup.BBCode() if form == "bbcode" else markup.Markdown())
