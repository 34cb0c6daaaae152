"""The `card` commands on the box as a whole: `list`, `missing`, `show`, `expansions`, `forget` and files."""

from typing import Annotated

import typer

from fulcrum_cli.commands import card_entry, values
from fulcrum_cli.commands.options import DryRunOption, reading, with_options, writing
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.commands.speller import quoted
from fulcrum_cli.exchange import transfer
from fulcrum_cli.guide import gaps
from fulcrum_cli.model.actions.tools import OpenCard, Show
from fulcrum_cli.model.cards import collection, formats
from fulcrum_cli.model.cards.box import CARD_TYPES, SHEETS, Box, CardType, overlay
from fulcrum_cli.model.cards.fields import Purpose
from fulcrum_cli.model.data import Card
from fulcrum_cli.model.errors import Refusal, Unknown, Usage
from fulcrum_cli.model.names import listed, slug
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.session import cards, remembering
from fulcrum_cli.views.card_gaps import gaps_page
from fulcrum_cli.views.card_list import list_page
from fulcrum_cli.views.imports import export_page, import_page, taken_back_page
from fulcrum_cli.views.page import Line, Page, page

app = typer.Typer()


_CARD_TYPES: dict[str | None, CardType[Card]] = {card_type.word: card_type for card_type in CARD_TYPES}
_KIND = formats.one_of(_CARD_TYPES, "KIND", **{card_type.key: card_type.word for card_type in CARD_TYPES})
OnlyKind = Annotated[str | None, values.argument(_KIND, f"Only this kind: {listed(_CARD_TYPES, 'or')}.")]


@app.command("card list")
@with_options(reading)
def list_cards(shell: Shell, kind: OnlyKind = None) -> Page:
    """List your cards, or a practice campaign's, in tables to proofread.

    A ? is not typed in yet, and a dash is not on the card. To see one card: card show pilot 101.

    Example:
      fulcrum card list weapon
    """
    campaign, home = shell.session.open_campaign(), shell.session.home
    card_types = [card_type for card_type in CARD_TYPES if kind in (None, card_type.word)]
    box = gaps.to_proofread(home, campaign)
    return list_page(box, card_types, home.box if home else None, practice=bool(campaign and campaign.practice))


@app.command("card missing")
@with_options(reading)
def missing(
    shell: Shell,
    purpose: Annotated[
        Purpose | None,
        values.option(formats.one_of(Purpose), "Only what this needs. Each needs all before it.", "--for"),
    ] = None,
    only_list: Annotated[bool, typer.Option("--list", help="Ask for nothing, even on a terminal.")] = False,
) -> Page:
    """Say what is still to be typed in, and on a terminal ask for it.

    It covers the cards that the open campaign can meet, or with none open, the box's own. Each card is saved as it is
    answered; type stop to leave.

    Example:
      fulcrum card missing --for dice
    """
    purpose = purpose or "forecast"
    session = shell.session
    if shell.attended and not only_list and session.open_campaign() == session.own_campaign():
        card_entry.type_what_is_missing(shell, purpose)
    campaign, speller = session.open_campaign(), shell.speller

    def spell(opening: OpenCard) -> str:
        """With no campaign, a track, a zone or the cup must be told its sheet."""
        line = speller.line(opening)
        if not campaign and opening.key[0] == SHEETS.key and opening.key[2:3] not in ((), ("lengths",)):
            return f"{line} {speller.field('sheet')} {quoted(opening.key[1])}"
        return line

    if campaign:
        scope = f"The cards of {campaign.name}:"
    elif cards.merged(session.home, None) == Box():
        scope = "No campaign is open, and no card is typed in yet. Begin one, and this says what it needs."
        return page({"for": purpose, "ready": {}, "missing": []}, [Line(scope)])
    else:
        scope = "No campaign is open. The box's own cards:"
    return gaps_page(*gaps.find(session.home, campaign, purpose), scope, speller, spell)


@app.command("card show")
@with_options(reading)
def show(
    shell: Shell,
    kind: Annotated[str, values.argument(_KIND, "Its kind.")],
    typed: Annotated[str, values.argument(formats.NAME, "Its name.")],
) -> Page:
    """Show a card, and ask for nothing.

    Example:
      fulcrum card show weapon R-60
    """
    return card_entry.show_card(shell, _CARD_TYPES[kind], typed)


@app.command("card expansions")
@with_options(writing)
def expansions(
    shell: Shell,
    names: Annotated[
        list[str] | None, values.argument(formats.TEXT, "Every one that you own; or all, or none.", "NAME...")
    ] = None,
) -> Page:
    """Show or set the expansions that you own. Lists and draws keep to them.

    The names come from the series' list. The core game always counts.

    Example:
      fulcrum card expansions none
    """
    home = shell.session.home
    box = cards.merged(home, None)
    every = collection.known(box)
    if names:
        said = collection.owning(collection.read(",".join(names), every), every)
        by_hand = cards.sources(home, None).get("box.toml", Box()).expansions
        box = overlay(overlay(box, said), Box(expansions=by_hand))
        if home and not shell.options.dry_run:
            remembering.remember(home, said, None)
    groups = {
        label: [name for name in every if collection.owns(box, name) is owned]
        for label, owned in (("You own", True), ("You do not own", False), ("You have not said if you own", None))
    }
    lines = [Line(f"{label}: {', '.join(group)}.") for label, group in groups.items() if group]
    if not every:
        lines.append(Line("No card names an expansion. They come with the series' list: fulcrum card import dvg.ods"))
    elif not names:
        lines.append(Line("To set them: fulcrum card expansions NAME...", "dim"))
    return page({"owned": groups["You own"], "known": every}, lines)


@app.command("card forget")
@with_options(writing)
def forget(
    shell: Shell,
    kind: Annotated[str | None, values.argument(_KIND, "Its kind.")] = None,
    typed: Annotated[str | None, values.argument(formats.NAME, "Its name.")] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Bring back the card that was forgotten last.")] = False,
) -> Page:
    """Forget a card that was typed in. Campaigns keep their copies.

    Examples:
      fulcrum card forget skill "My Skill"
      fulcrum card forget --undo
    """
    home, dry_run = shell.session.home, shell.options.dry_run
    if home and undo and not kind:
        return taken_back_page(*cards.take_back(home, "forget", dry_run=dry_run), dry_run=dry_run)
    if undo or not kind or not typed:
        raise Usage("Name a kind and a card, or give --undo alone.", "For example: fulcrum card forget weapon R-60")
    card_type = _CARD_TYPES[kind]
    if not home or not (found := cards.find(home, None, card_type, typed)):
        raise Unknown(f"The box has no {kind} '{typed}'.", Step(Show("cards"), "See"))
    name, _, sources = found
    if home.remembered.name not in sources:
        raise Refusal(f"{name} is in {home.box}, which fulcrum never rewrites.", "Remove it there, in an editor.")
    if not dry_run:
        cards.forget(home, card_type, name)
    lines = [Line(f"Would forget {kind} {name}." if dry_run else f"Forgot {kind} {name}.")]
    if home.box.name in sources:
        lines.append(Line(f"It is still in {home.box}."))
    if not dry_run:
        lines.append(Line("To take it back: fulcrum card forget --undo", "dim"))
    return page({"forgotten": slug(name), "dry_run": dry_run}, lines)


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
    return export_page(*transfer.export(shell.session.home, output, _CARD_TYPES.get(kind), force=force))


@app.command("card import")
@with_options(reading)
def import_cards(
    shell: Shell,
    files: Annotated[
        list[str] | None, values.argument(formats.FILE, "Each ends in .xlsx, .ods, .csv or .toml.", "FILE...")
    ] = None,
    kind: Annotated[
        str | None, values.option(_KIND, "Only this kind. Else the tab's name, the file's name or the header tells it.")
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
    done = transfer.take_in(home, campaign, files, _CARD_TYPES.get(kind), theirs_wins=replace, dry_run=dry_run)
    return import_page(
        done, replaced=replace, dry_run=dry_run, to_replace="--replace", to_undo="fulcrum card import --undo"
    )
