"""`card list` and `card forget`."""

from typing import Annotated

from fulcrum_cli.cli.declare import Arg, command, reading, writing
from fulcrum_cli.cli.desk import Desk
from fulcrum_cli.cli.values import one_of
from fulcrum_cli.gate import cards
from fulcrum_cli.model.box import SHELVES
from fulcrum_cli.model.errors import Refusal, Unknown
from fulcrum_cli.model.names import slug
from fulcrum_cli.views.page import Line, Page, glued, page
from fulcrum_cli.views.result import PRACTICE

_SHELVES = {shelf.word: shelf for shelf in SHELVES}
_kind = one_of(_SHELVES, **{shelf.key: shelf.word for shelf in SHELVES})


@command("card list", reading)
def list_cards(desk: Desk, kind: Annotated[str | None, Arg("KIND", "Only this kind.", _kind)] = None) -> Page:
    """List your cards, or a practice campaign's. To see one, name it with no options: card pilot 101.

    fulcrum card list weapon
    """
    campaign = desk.open_campaign()
    box = cards.merged(desk.seat.home, campaign)
    listed = {shelf.key: list(shelf.of(box)) for shelf in SHELVES if kind in (None, shelf.word)}
    lines = [Line(f"{key} ({len(names)}): {', '.join(map(glued, names))}") for key, names in listed.items() if names]
    where = [Line(f"Cards written by hand go in {desk.seat.home.box}", "dim")] if desk.seat.home else []
    where = [Line(PRACTICE, "yellow")] if campaign and campaign.practice else where
    data = {key: [{"id": slug(name), "name": name} for name in names] for key, names in listed.items()}
    return page(data, [*(lines or [Line("No card is typed in yet.")]), *where])


@command("card forget", writing)
def forget(
    desk: Desk, kind: Annotated[str, Arg("KIND", "Its kind.", _kind)], key: Annotated[str, Arg("NAME", "Its name.")]
) -> Page:
    """Forget a card that was typed in. Campaigns keep their copies.

    fulcrum card forget skill "My Skill"
    """
    home, shelf = desk.seat.home, _SHELVES[kind]
    if not home or not (found := cards.find(home, None, shelf, key)):
        raise Unknown(f"The box has no {kind} '{key}'.", f"See: fulcrum card list {kind}")
    name, _, sources = found
    if home.remembered.name not in sources:
        raise Refusal(f"{name} is in {home.box}, which fulcrum never rewrites.", "Remove it there, in an editor.")
    if not desk.options.dry_run:
        cards.forget(home, shelf, name)
    also = f" It is still in {home.box}." if home.box.name in sources else ""
    return page(
        {"forgotten": slug(name), "dry_run": desk.options.dry_run},
        [Line(f"{'Would forget' if desk.options.dry_run else 'Forgot'} {kind} {name}.{also}")],
    )
