"""`log` and `report`."""

import re
from pathlib import PurePath
from typing import Annotated, Any

import typer
from msgspec import to_builtins
from msgspec.structs import replace

from fulcrum_cli.commands import values
from fulcrum_cli.commands.options import reading, with_options
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.model.campaign import GCI
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.errors import BadValue, Usage
from fulcrum_cli.model.names import choose, fold
from fulcrum_cli.report import after_action, chronicle
from fulcrum_cli.report.after_action import Report
from fulcrum_cli.report.formats import markup, spreadsheets
from fulcrum_cli.report.formats.log import career_page, log_page
from fulcrum_cli.store import shared_files
from fulcrum_cli.views import terminal
from fulcrum_cli.views.page import Line, Page, page

app = typer.Typer()


_SUFFIXES = {"htm": "html", "md": "markdown", "bb": "bbcode"}
_FORMATS = ("html", "markdown", "bbcode", "bgg", "csv", "xlsx", "json")
_NO_PAST = "The journal is missing, or was restarted or salvaged, so this report lacks some or all of the past."


def _days(word: str) -> range:
    found = re.fullmatch(r"\s*([0-9]{1,6})(?:\s*[-\N{EN DASH}]\s*([0-9]{1,6}))?\s*", word)
    if not found:
        raise BadValue(f"{formats.quote(word)} is neither a Day, such as 3, nor Days, such as 3-5.")
    first, last = int(found[1]), int(found[2] or found[1])
    if first > last:
        raise BadValue(f"the earlier Day comes first, as in {last}-{first}.")
    return range(first, last + 1)


@app.command("log")
@with_options(reading)
def log(
    shell: Shell,
    pilot: Annotated[str | None, typer.Option(parser=values.pilot, help="One career instead.")] = None,
) -> Page:
    """The Player Log: every Mission, and each Pilot's Stress and XP.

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
    text_format: Annotated[
        str | None,
        typer.Option(
            "--format",
            parser=values.one_of(_FORMATS, "FORMAT", **_SUFFIXES),
            help="If not given: by FILE's ending, else markdown.",
        ),
    ] = None,
    day: Annotated[
        range | None,
        typer.Option(
            parser=values.ValueParser(formats.TextFormat(_days, "N[-M]")),
            help="One instalment: only that Day, or those.",
        ),
    ] = None,
    output: Annotated[str, typer.Option("--output", "-o", parser=values.file, help="Write it to this file.")] = "-",
    force: Annotated[
        bool, typer.Option("--force", help="Replace FILE even if it is edited, or another campaign's.")
    ] = False,
) -> None:
    """The story of each Day, the roll of honour, luck and the Player Log.

    The formats are markdown; html, which adds charts and maps; bgg for BoardGameGeek, and bbcode for other forums;
    xlsx, the Player Log as a workbook; csv, a row for each Pilot on each Mission; and json.

    \b
    Examples:
      fulcrum report -o report.html
      fulcrum report --format bgg --day 1
    """
    suffix = PurePath(output).suffix[1:].lower()
    usual = "json" if shell.options.json and output == "-" else "markdown"
    if not text_format and suffix not in ("", "txt", *_FORMATS, *_SUFFIXES):
        raise Usage(f"There is no .{suffix[:20]} report.", f"Give --format: {', '.join(_FORMATS)}. HTML prints well.")
    text_format = text_format or (suffix if suffix in _FORMATS else _SUFFIXES.get(suffix, usual))
    if text_format == "xlsx" and output == "-":
        raise Usage("A workbook needs a file.", "Add -o report.xlsx.")
    past = after_action.read(shell.session.path, day, in_full=text_format != "json")
    if not past.chronicle.complete:
        shell = replace(shell, options=shell.options._replace(notices=(*shell.options.notices, _NO_PAST)))
    shell.show(
        _printed(shell, past, text_format) if output == "-" else _saved(shell, past, text_format, output, force=force)
    )


def _printed(shell: Shell, past: Report, text_format: str) -> Page:
    if shell.options.json:
        return page(
            _data(past) if text_format == "json" else {"format": text_format, "report": _render(past, text_format)}, ()
        )
    shell.write(_render(past, text_format))
    return page({}, ())


def _saved(shell: Shell, past: Report, text_format: str, output: str, *, force: bool) -> Page:
    data = spreadsheets.as_workbook(past) if text_format == "xlsx" else _render(past, text_format).encode()
    force = force or shell.options.force
    assert shell.session.home
    path = shared_files.write_report(output, data, shell.session.read(), shell.session.home, force=force)
    return page({"format": text_format, "file": str(path)}, [Line(f"Saved as {path}", hang=None)])


def _data(past: Report) -> dict[str, Any]:
    return log_page(past.chronicle).data() | {"luck": to_builtins(past.luck)}


def _render(past: Report, text_format: str) -> str:
    if text_format == "html":
        from fulcrum_cli.report.formats import html

        return html.render(past)
    if text_format == "json":
        return terminal.json_line(_data(past))
    if text_format == "csv":
        return spreadsheets.as_csv(past.chronicle)
    return markup.render(past, markup.MARKUPS[text_format])
