"""`list`, `use` and `check`."""

from pathlib import Path
from typing import Annotated, Any

from fulcrum_cli.cli import values
from fulcrum_cli.cli.declare import Arg, Opt, command, reading, writing
from fulcrum_cli.cli.desk import Desk
from fulcrum_cli.gate import check as checking
from fulcrum_cli.gate import commit, places
from fulcrum_cli.model.errors import Damaged, Unknown
from fulcrum_cli.model.names import counted
from fulcrum_cli.model.vocabulary import title
from fulcrum_cli.views.page import Line, Page, page
from fulcrum_cli.views.result import notice_lines


def _describe(path: Path) -> tuple[dict[str, Any], str]:
    try:
        campaign = commit.read(path).campaign
    except Damaged as error:
        return {"file": str(path), "error": error.message}, f"{path.stem}: cannot be opened; see fulcrum check -c FILE"
    keys = {"file": str(path)} | {key: getattr(campaign, key) for key in ("name", "day", "days", "phase", "vp")}
    practice = " (practice)" if campaign.practice else ""
    return (
        keys,
        f"{campaign.name}{practice}: Day {campaign.day} of {campaign.days}, {title(campaign.phase)}, {campaign.vp} VP",
    )


@command("list", reading)
def list_campaigns(desk: Desk) -> Page:
    """List the campaigns used lately, and those in ./campaigns.

    fulcrum list
    """
    current, rows, lines = desk.open_path, [], []
    for path in places.known(desk.seat.home):
        keys, text = _describe(path)
        notices = places.conflict_notices(path)
        rows.append(keys | {"current": path == current, "notices": notices})
        lines += [
            Line(f"{text} (current)", "bold") if path == current else Line(text),
            Line(f"  {path}", "dim", None),
            *notice_lines(notices),
        ]
    return page(
        {"campaigns": rows}, lines or [Line("No campaign yet. Begin one: fulcrum setup new NAME --length short")]
    )


@command("use", writing)
def use(
    desk: Desk, file: Annotated[str, Arg("FILE", "A campaign file, or the name of one in ./campaigns.", values.text)]
) -> Page:
    """Make a campaign the current one.

    fulcrum use campaigns/first-try.toml
    """
    if not places.exists(path := places.named(file)):
        raise Unknown(f"There is no campaign at {path}.", "See what there is: fulcrum list")
    if not places.journal_of(path).exists():
        commit.read(path)  # with no journal to vouch for it, it must be a sound campaign file
    if desk.seat.home and not desk.options.dry_run:
        desk.seat.home.choose(path)
        desk.seat.campaign = path
    keys, text = _describe(path)
    overruled = (
        ["$FULCRUM_CAMPAIGN or -c names another file, and wins."] if desk.explicit_path not in (None, path) else []
    )
    return page(
        keys,
        [Line(f"{'Dry run: would use' if desk.options.dry_run else 'Now using'} {text}"), *notice_lines(overruled)],
    )


@command("check", reading)
def check(desk: Desk) -> Page:
    """Verify the whole journal, the campaign file and the box. Exit 3 if any is damaged.

    fulcrum check
    """
    path = desk.open_path
    findings = checking.check(path, desk.seat.home)
    if findings.problems:
        head = f"{counted(len(findings.problems), 'problem')} found:"
        raise Damaged("\n  ".join((head, *findings.problems)), "\n".join(findings.remedies))
    verdict = f"The journal's {findings.entries} entries rebuild the campaign file, and the box is sound."
    lines = [Line(verdict if path else "The box is sound. No campaign is open."), *notice_lines(findings.notices)]
    return page({"ok": True, "entries": findings.entries, "problems": [], "notices": findings.notices}, lines)


@command("rebuild", writing)
def rebuild(
    desk: Desk,
    from_file: Annotated[bool, Opt("Trust the campaign file instead, and make the journal follow it.")] = False,
) -> Page:
    """Restore the campaign file from its journal, or mend a damaged journal.

    Whatever is replaced is first kept as a copy beside it.

    fulcrum rebuild
    """
    from fulcrum_cli.gate.rebuild import rebuild

    return desk.page(rebuild(desk.path, desk.orders, from_file=from_file))
