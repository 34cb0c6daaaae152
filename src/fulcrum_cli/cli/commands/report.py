"""`log` and `report`."""

from pathlib import PurePath
from typing import Annotated

import typer

from fulcrum_cli.app import chronicle, export
from fulcrum_cli.cli import streams, values
from fulcrum_cli.cli.options import reading, with_options
from fulcrum_cli.cli.shell import Shell
from fulcrum_cli.model.campaign import GCI
from fulcrum_cli.model.chronicle import Chronicle
from fulcrum_cli.model.errors import Usage
from fulcrum_cli.model.names import choose, fold
from fulcrum_cli.views import terminal
from fulcrum_cli.views.page import Line, Page, page
from fulcrum_cli.views.report import earlier, markup, sheet
from fulcrum_cli.views.report.log import career_page, log_page

app = typer.Typer()


_SUFFIXES = {"htm": "html", "md": "markdown", "bb": "bbcode"}
_FORMATS = ("html", "markdown", "bbcode", "csv", "json")


@app.command("log")
@with_options(reading)
def log(
    shell: Shell,
    pilot: Annotated[str | None, typer.Option(parser=values.pilot, help="One career instead.")] = None,
) -> Page:
    """The Player Log: every Mission, and each Pilot's Stress and XP by Day.

    \b
    Examples:
      fulcrum log
      fulcrum log --pilot 102
    """
    past = chronicle.read(shell.session.path)
    if not pilot:
        return log_page(past)
    posts = {role: who for who, career in past.crews.items() for role in career.roles}
    if past.gci:
        posts[GCI] = GCI
    ids = {career.callsign: who for who, career in past.crews.items()}
    return career_page(past, posts.get(fold(pilot)) or ids[choose(pilot, list(ids), "Pilot")])


@app.command("report")
@with_options(reading)
def report(
    shell: Shell,
    form: Annotated[
        str | None,
        typer.Option(
            "--format",
            parser=values.one_of(_FORMATS, "FORMAT", **_SUFFIXES),
            help="If not given: by FILE's ending, else markdown.",
        ),
    ] = None,
    output: Annotated[str, typer.Option("--output", "-o", parser=values.file, help="Write it to this file.")] = "-",
    force: Annotated[bool, typer.Option("--force", help="Replace FILE even if it is not an earlier report.")] = False,
) -> Page | None:
    """The after-action report: the story of each Day with your notes, the roll of honour, and the Player Log.

    HTML adds charts. BBCode is for game forums. CSV has a row for each Pilot on each Mission.

    \b
    Examples:
      fulcrum report -o report.html
      fulcrum report --format bbcode
    """
    past, suffix = chronicle.read(shell.session.path), PurePath(output).suffix[1:].lower()
    usual = "json" if shell.options.json and output == "-" else "markdown"
    if not form and suffix not in ("", "txt", *_FORMATS, *_SUFFIXES):
        raise Usage(f"There is no .{suffix[:20]} report.", f"Give --format: {', '.join(_FORMATS)}. HTML prints well.")
    form = form or (suffix if suffix in _FORMATS else _SUFFIXES.get(suffix, usual))
    text = _render(past, form)
    if output != "-":
        force = force or shell.options.force
        path = export.write(output, text, shell.session.path, force=force, is_report=earlier.is_report)
        return page({"format": form, "file": str(path)}, [Line(f"Saved as {path}", hang=None)])
    if shell.options.json:
        return log_page(past) if form == "json" else page({"format": form, "report": text}, ())
    streams.write_utf_8(text)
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
