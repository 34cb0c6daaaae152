"""`card export` and `card import`."""

from typing import Annotated

import typer

from fulcrum_cli.commands import values
from fulcrum_cli.commands.card_options import KIND, KINDS, OnlyKind
from fulcrum_cli.commands.options import DryRunOption, reading, with_options
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.exchange import transfer
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.errors import Usage
from fulcrum_cli.session import cards
from fulcrum_cli.views.imports import export_page, import_page, taken_back_page
from fulcrum_cli.views.page import Page

app = typer.Typer()


@app.command("card export")
@with_options(reading)
def export(
    shell: Shell,
    output: Annotated[
        str, values.option(formats.FILE, "Ends in .xlsx, .csv (one kind) or .toml (a box).", "--output", "-o")
    ],
    kind: OnlyKind = None,
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
) -> Page:
    """Write your cards to a workbook, a CSV file or a box. With no cards, it writes a template.

    Examples:
      fulcrum card export -o cards.xlsx
      fulcrum card export weapon -o weapons.csv
    """
    assert shell.session.home
    force = force or shell.options.force
    return export_page(*transfer.export(shell.session.home, output, KINDS.get(kind), force=force))


@app.command("card import")
@with_options(reading)
def import_cards(
    shell: Shell,
    files: Annotated[
        list[str] | None, values.argument(formats.FILE, "Each ends in .xlsx, .ods, .csv or .toml.", "FILE...")
    ] = None,
    kind: Annotated[
        str | None, values.option(KIND, "Only this kind. Else the tab's name, the file's name or the header tells it.")
    ] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Where the two disagree, take the file's value.")] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Take back the last import.")] = False,
    dry_run: DryRunOption = False,
) -> Page:
    """Add the cards in a spreadsheet or a friend's box to yours. Where they disagree, yours stand.

    A file with a mistake imports nothing, and every mistake is listed.

    Examples:
      fulcrum card import cards.xlsx --dry-run
      fulcrum card import --undo
    """
    home, dry_run = shell.session.home, dry_run or shell.options.dry_run
    assert home
    if shell.options.this_campaign:
        raise Usage("An import goes into your box, for every campaign.", "Leave out --this-campaign.")
    if undo and (files or kind or replace):
        raise Usage("--undo takes back the whole of the last import.", "Give it alone: fulcrum card import --undo")
    if undo:
        return taken_back_page(*cards.take_back(home, "import", dry_run=dry_run), dry_run=dry_run)
    if not files:
        raise Usage("Name the file to import.", "For a template to fill in: fulcrum card export -o cards.xlsx")
    campaign = shell.session.open_campaign()
    done = transfer.take_in(home, campaign, files, KINDS.get(kind), theirs_wins=replace, dry_run=dry_run)
    return import_page(
        done, replaced=replace, dry_run=dry_run, to_replace="--replace", to_undo="fulcrum card import --undo"
    )
