"""Finding a table's header, and which kind of card it is for."""

from typing import Any, NamedTuple

from fulcrum_cli.exchange.cells import Rows
from fulcrum_cli.exchange.layouts import ADDRESS, LAYOUTS, Layout
from fulcrum_cli.model.cards.box import SHEETS, CardType
from fulcrum_cli.model.names import fold, slug

TITLE_ROWS = 50  # that may stand above a header


class Header(NamedTuple):
    layout: Layout
    row: int  # from 0
    known: int  # how many of its heads are the layout's


def _find(top: list[set[str]], layout: Layout) -> Header | None:
    """The row with the most of that layout's heads, among which is the name. Each row is given as its folded texts."""
    best = None
    needed = layout.address if layout.of_a_sheet else layout.address[:1]
    for at, heads in enumerate(top):
        places = [layout.places[head] for head in heads & layout.places.keys()]
        keys = {place.column.key for place in places if place.about == ADDRESS}
        if all(column.key in keys for column in needed) and (not best or len(places) > best.known):
            best = Header(layout, at, len(places))
    return best


def named(name: str) -> list[Layout]:
    """The layouts that a tab's or a file's name speaks of. A spreadsheet calls any new tab Sheet."""
    words = set(slug(name).split("-")) - {SHEETS.word}
    return [layout for layout in LAYOUTS if words & {layout.tab, layout.word}]


def likeliest(rows: Rows, tab: str, file: str, card_type: CardType[Any] | None = None) -> list[Header]:
    """One, if the kind is given, or the tab's name, the file's name or the header tells it."""
    exact = [layout for layout in named(tab) if fold(tab) in (layout.tab, layout.word)]
    layouts = [layout for layout in exact or LAYOUTS if card_type in (None, layout.card_type)]
    top = [{fold(cell) for cell in set(row) if isinstance(cell, str)} for row in rows[: TITLE_ROWS + 1]]
    found = [header for layout in layouts if (header := _find(top, layout))]
    most = max((header.known for header in found), default=0)
    for name in (tab, file):  # unless the header is plainly another kind's
        hinted = [header for header in found if header.layout in named(name) and header.known * 2 > most]
        if len(hinted) == 1:
            return hinted
    return [header for header in found if header.known == most]
