"""What a Pilot may carry, as a table."""

from collections.abc import Iterator

from fulcrum_cli.rules.queries.overview_result import Loadout, WeaponOffer
from fulcrum_cli.views.page import Columns, Item, Line

_KINDS = {"air": "Air-to-Air", "ground": "Air-to-Ground", "pod": "Pod", "nuclear": "Nuclear", None: "?"}


def loadout_lines(loadout: Loadout) -> Iterator[Item]:
    room = "payload not known" if loadout.payload is None else f"{loadout.room} of {loadout.payload} WP free"
    who = f"{loadout.name} ({loadout.aircraft})" if loadout.aircraft else loadout.name
    yield Line(f"{who}: {room}, {loadout.so} SO in hand", "bold")
    if loadout.legal:
        yield Columns([("Weapon", "Kind", "WP", "SO", "Left"), *map(_row, loadout.legal)], "~<>>>", headed=True)
    if barred := [f"{offer.name} ({offer.barred})" for offer in loadout.offers if offer.barred]:
        yield Line(f"Not now: {', '.join(barred)}", "dim")
    if not loadout.lists_known:
        yield Line("The Aircraft's or the sheet's weapon list is not known, so go by the cards.", "dim")


def _row(offer: WeaponOffer) -> list[str]:
    figures = ("?" if figure is None else str(figure) for figure in (offer.wp, offer.price, offer.left))
    return [offer.name, _KINDS[offer.kind], *figures]
