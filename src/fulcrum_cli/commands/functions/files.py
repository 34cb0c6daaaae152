"""`list`, `use`, `archive`, `check` and `rebuild`."""

from typing import Annotated

import msgspec
import typer

from fulcrum_cli.commands import values
from fulcrum_cli.commands.options import reading, with_options, writing
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.commands.speller import CommandSpeller, shortest
from fulcrum_cli.model.actions.tools import Show, Use
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.errors import Damaged
from fulcrum_cli.model.names import counted
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.model.vocabulary import title
from fulcrum_cli.session import check as checking
from fulcrum_cli.session import files
from fulcrum_cli.views import remedies
from fulcrum_cli.views.page import Line, Page, page
from fulcrum_cli.views.result import notice_lines

app = typer.Typer()

_KEYS = ("name", "day", "days", "phase", "vp", "sheet", "length", "practice")


def _describe(found: files.Found) -> tuple[dict[str, object], str, str]:
    """Return a campaign's JSON, a line on how it stands, and one on its sheet and its dates."""
    path, campaign, _ = found
    if isinstance(campaign, Damaged):
        return {"file": str(path), "error": campaign.message}, f"{path.stem}: cannot be opened", ""
    first, last = files.dates(path)
    keys: dict[str, object] = {"file": str(path)} | {key: getattr(campaign, key) for key in _KEYS}
    keys["outcome"] = campaign.outcome and msgspec.structs.asdict(campaign.outcome)
    keys |= {"first_played": first, "last_played": last}
    name = f"{campaign.name} (practice)" if campaign.practice else campaign.name
    standing = f"{name}: Day {campaign.day} of {campaign.days}, {_stage(campaign)}, {campaign.vp} VP"
    return keys, standing, f"{campaign.sheet}, {title(campaign.length)}{_played(first, last)}"


def _stage(campaign: Campaign) -> str:
    if not campaign.outcome:
        return title(campaign.phase)
    if campaign.outcome.rating:
        return f"rated {campaign.outcome.rating}"
    return "complete" if campaign.outcome.cause == "completed" else "a defeat"


def _played(first: str | None, last: str | None) -> str:
    if not last:
        return ""
    if not first:
        return f", last played {last[:10]}"
    return f", played {last[:10]}" if first[:10] == last[:10] else f", played {first[:10]} to {last[:10]}"


@app.command("list")
@with_options(reading)
def list_campaigns(shell: Shell) -> Page:
    """List the campaigns used lately, and those in ./campaigns, with their sheets, dates and results.

    Example:
      fulcrum list
    """
    current, rows, lines = shell.session.open_path, [], []
    for found in files.campaigns(shell.session):
        path, _, notices = found
        keys, text, history = _describe(found)
        rows.append(keys | {"current": path == current, "notices": notices})
        lines.append(Line(f"{text} (current)", "bold", 4) if path == current else Line(text, hang=4))
        if history:
            lines.append(Line(f"  {history}", hang=4))
        lines.append(Line(f"  {path}", "dim", None))
        if "error" in keys:
            lines += remedies.lines([Step(Show("problems"), "  See")], CommandSpeller(path))
        lines += notice_lines(notices)
    if not rows:
        lines += remedies.lines([Step(Show("ui"), "No campaign yet. To begin")], CommandSpeller())
    return page({"campaigns": rows}, lines)


@app.command("use")
@with_options(writing)
def use(
    shell: Shell,
    file: Annotated[str, values.argument(formats.FILE, "A campaign file, or the name of one in ./campaigns.")],
) -> Page:
    """Make a campaign the current one.

    Example:
      fulcrum use campaigns/first-try.toml
    """
    found = files.use(shell.session, file, dry_run=shell.options.dry_run)
    keys, text, _ = _describe(found)
    lines = [Line(f"Dry run: would use {text}" if shell.options.dry_run else f"Now using {text}")]
    if shell.session.named_path not in (None, found.path):
        lines += notice_lines(["$FULCRUM_CAMPAIGN or -c names another file, and wins."])
    return page(keys, lines)


@app.command("archive")
@with_options(writing)
def archive(
    shell: Shell,
    name: Annotated[str | None, values.argument(formats.FILE, "The campaign, if not the current one.", "NAME")] = None,
) -> Page:
    """Put a campaign aside, such as a false start.

    Its files move to a folder called archive, beside them. It leaves `list` and `career`, and nothing is deleted.

    Example:
      fulcrum archive "First Try"
    """
    dry_run = shell.options.dry_run
    path = files.archive(shell.session, name, dry_run=dry_run)
    lines = [Line(f"Dry run: would move it to {path}" if dry_run else f"Moved to {path}", hang=None)]
    if not dry_run:
        lines += remedies.lines([Step(Use(shortest(path)), "To take it up again")], CommandSpeller())
    if not dry_run and not shell.session.named_path and (current := shell.session.open_path):
        lines.append(Line(f"The current campaign is {shortest(current)}", hang=None))
    return page({"file": str(path), "dry_run": dry_run}, lines)


@app.command("check")
@with_options(reading)
def check(shell: Shell) -> Page:
    """Verify the whole journal, the campaign file and the box. Exit 3 if any is damaged.

    Example:
      fulcrum check
    """
    path = shell.session.open_path or shell.session.named_path
    findings = checking.check(path, shell.session.home)
    if findings.problems:
        head = f"{counted(len(findings.problems), 'problem')} found:"
        raise Damaged("\n  ".join((head, *findings.problems)), *findings.remedies)
    verdict = f"The journal's {findings.entries} entries rebuild the campaign file, and the box is sound."
    lines = [Line(verdict if path else "The box is sound. No campaign is open."), *notice_lines(findings.notices)]
    return page({"ok": True, "entries": findings.entries, "problems": [], "notices": findings.notices}, lines)


@app.command("rebuild")
@with_options(writing)
def rebuild(
    shell: Shell,
    from_file: Annotated[
        bool, typer.Option("--from-file", help="Trust the campaign file instead, and make the journal follow it.")
    ] = False,
) -> Page:
    """Restore the campaign file from its journal, or mend a damaged journal.

    Whatever is replaced is first kept as a copy beside it.

    Example:
      fulcrum rebuild
    """
    return shell.page(shell.session.rebuild(shell.run_options, from_file=from_file))
