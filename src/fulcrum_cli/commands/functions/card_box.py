"""The `card` commands on the box as a whole: `list`, `missing`, `show`, `expansions` and `forget`."""

from typing import Annotated

import typer

from fulcrum_cli.commands import card_entry, values
from fulcrum_cli.commands.card_options import KIND, KINDS, OnlyKind
from fulcrum_cli.commands.options import reading, with_options, writing
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.commands.speller import quoted
from fulcrum_cli.guide import gaps
from fulcrum_cli.model.actions.tools import OpenCard, Show
from fulcrum_cli.model.cards import collection, formats
from fulcrum_cli.model.cards.box import CARD_TYPES, SHEETS, Box, overlay
from fulcrum_cli.model.cards.fields import Purpose
from fulcrum_cli.model.errors import Refusal, Unknown, Usage
from fulcrum_cli.model.names import slug
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.session import cards, remembering
from fulcrum_cli.views.card_gaps import gaps_page
from fulcrum_cli.views.card_list import list_page
from fulcrum_cli.views.imports import taken_back_page
from fulcrum_cli.views.page import Line, Page, page

app = typer.Typer()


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
    kind: Annotated[str, values.argument(KIND, "Its kind.")],
    typed: Annotated[str, values.argument(formats.NAME, "Its name.")],
) -> Page:
    """Show a card, and ask for nothing.

    Example:
      fulcrum card show weapon R-60
    """
    return card_entry.show_card(shell, KINDS[kind], typed)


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
    kind: Annotated[str | None, values.argument(KIND, "Its kind.")] = None,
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
    card_type = KINDS[kind]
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
