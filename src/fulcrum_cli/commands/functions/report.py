"""`report`: a campaign's story, to be shared."""

import re
from pathlib import PurePath
from typing import Annotated

import typer
from msgspec import to_builtins
from msgspec.structs import replace

from fulcrum_cli.commands import values
from fulcrum_cli.commands.options import reading, with_options
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.errors import BadValue, Usage
from fulcrum_cli.report import after_action
from fulcrum_cli.report.after_action import Report
from fulcrum_cli.report.formats import markup, spreadsheets
from fulcrum_cli.report.formats.log import log_page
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


@app.command("report")
@with_options(reading)
def report(
    shell: Shell,
    text_format: Annotated[
        str | None,
        values.option(
            formats.one_of(_FORMATS, "FORMAT", **_SUFFIXES),
            "If not given: by FILE's ending, else markdown.",
            "--format",
        ),
    ] = None,
    day: Annotated[
        range | None, values.option(formats.TextFormat(_days, "N[-M]"), "One instalment: only that Day, or those.")
    ] = None,
    output: Annotated[str, values.option(formats.FILE, "Write it to this file.", "--output", "-o")] = "-",
    force: Annotated[
        bool, typer.Option("--force", help="Replace FILE even if it is edited, or another campaign's.")
    ] = False,
) -> None:
    """The story of each Day, the roll of honour, luck and the Player Log.

    The formats are markdown; html, which adds charts and maps; bgg for BoardGameGeek, and bbcode for other forums;
    xlsx, the Player Log as a workbook; csv, a row for each Pilot on each Mission; and json.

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
    past = after_action.read(shell.session.read(), day, in_full=text_format != "json")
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


def _data(past: Report) -> dict[str, object]:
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
