"""`card list`, `card show` and `card forget`."""

from typing import Annotated

import typer

from fulcrum_cli.app import cards
from fulcrum_cli.cli import card_entry, values
from fulcrum_cli.cli.options import reading, with_options, writing
from fulcrum_cli.cli.shell import Shell
from fulcrum_cli.model.actions.tools import Show
from fulcrum_cli.model.box import SHELVES
from fulcrum_cli.model.errors import Refusal, Unknown
from fulcrum_cli.model.names import listed, slug
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.views.cards import list_page
from fulcrum_cli.views.page import Line, Page, page

app = typer.Typer()


_SHELVES = {shelf.word: shelf for shelf in SHELVES}
_kind = values.one_of(_SHELVES, "KIND", **{shelf.key: shelf.word for shelf in SHELVES})


@app.command("list")
@with_options(reading)
def list_cards(
    shell: Shell,
    kind: Annotated[
        str | None, typer.Argument(parser=_kind, metavar="[KIND]", help=f"Only this kind: {listed(_SHELVES, 'or')}.")
    ] = None,
) -> Page:
    """List your cards, or a practice campaign's. To see one: card show pilot 101.

    \b
    Example:
      fulcrum card list weapon
    """
    campaign, home = shell.session.open_campaign(), shell.session.home
    box = cards.merged(home, campaign)
    names = {shelf.key: list(shelf.of(box)) for shelf in SHELVES if kind in (None, shelf.word)}
    return list_page(names, home.box if home else None, practice=bool(campaign and campaign.practice))


@app.command("show")
@with_options(reading)
def show(
    shell: Shell,
    kind: Annotated[str, typer.Argument(parser=_kind, metavar="KIND", help="Its kind.")],
    typed: Annotated[str, typer.Argument(parser=values.name, metavar="NAME", help="Its name.")],
) -> Page:
    """Show a card, and ask for nothing.

    \b
    Example:
      fulcrum card show weapon R-60
    """
    return card_entry.show_card(shell, _SHELVES[kind], typed)


@app.command("forget")
@with_options(writing)
def forget(
    shell: Shell,
    kind: Annotated[str, typer.Argument(parser=_kind, metavar="KIND", help="Its kind.")],
    typed: Annotated[str, typer.Argument(parser=values.name, metavar="NAME", help="Its name.")],
) -> Page:
    """Forget a card that was typed in. Campaigns keep their copies.

    \b
    Example:
      fulcrum card forget skill "My Skill"
    """
    home, shelf, dry_run = shell.session.home, _SHELVES[kind], shell.options.dry_run
    if not home or not (found := cards.find(home, None, shelf, typed)):
        raise Unknown(f"The box has no {kind} '{typed}'.", Step(Show("cards"), "See"))
    name, _, sources = found
    if home.remembered.name not in sources:
        raise Refusal(f"{name} is in {home.box}, which fulcrum never rewrites.", "Remove it there, in an editor.")
    if not dry_run:
        cards.forget(home, shelf, name)
    lines = [Line(f"Would forget {kind} {name}." if dry_run else f"Forgot {kind} {name}.")]
    if home.box.name in sources:
        lines.append(Line(f"It is still in {home.box}."))
    return page({"forgotten": slug(name), "dry_run": dry_run}, lines)
