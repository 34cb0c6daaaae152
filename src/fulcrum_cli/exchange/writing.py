"""A box as tables."""

from typing import NamedTuple

from fulcrum_cli.exchange import layouts
from fulcrum_cli.exchange.cells import Cell
from fulcrum_cli.exchange.layouts import ADDRESS, CARD, LAYOUTS, PART, CellPlace, Layout
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import SHEETS, TARGETS, Box, CardType
from fulcrum_cli.model.cards.missing import NONE
from fulcrum_cli.model.cards.schema import Side
from fulcrum_cli.model.cards.sheet import MORE, Duration, Zone
from fulcrum_cli.model.cards.track import Space
from fulcrum_cli.model.data import Card, Data, non_default_fields
from fulcrum_cli.model.vocabulary import LEVELS

ADVICE = (
    "An empty cell is unknown. Write none where the card has no such thing.",
    "A Pilot or a GCI Crew has a row for each side.",
    "Columns may be moved or left out. A row that begins with # is passed over.",
)


class Table(NamedTuple):
    layout: Layout
    places: list[CellPlace]
    rows: list[list[Cell]]

    @property
    def heads(self) -> list[str]:
        return [place.head for place in self.places]


def tables(box: Box, card_type: CardType[Card] | None) -> list[Table]:
    return [_table(box, layout, whole=False) for layout in LAYOUTS if card_type in (None, layout.card_type)]


def one_table(box: Box, card_type: CardType[Card]) -> Table:
    """Return one kind of card as a single table, in which a sheet's lengths, tracks and zones take a cell each."""
    return _table(box, next(layout for layout in LAYOUTS if layout.card_type is card_type), whole=card_type is SHEETS)


def choices(place: CellPlace) -> tuple[str, ...]:
    """Return the words that a cell may hold, if it takes just one of a few."""
    text_format = place.column.field.text_format
    if place.column.key == "speed" and place.part:
        return ("fast", "slow")
    if text_format is formats.AREA:  # in full, they are more than a list can hold
        return tuple(map(text_format.write, text_format.choices))
    return () if text_format.add or place.part else text_format.choices


def explanation(place: CellPlace) -> str:
    field, column = place.column.field, place.column
    if place.part and column.least:
        return f"{field.question}: part {place.part} of {len(column.parts)}"
    if place.part:
        return f"{field.question}: {place.part}"
    if field.text_format.choices and field.text_format is not formats.AREA:
        return f"{field.question}: {'any of ' if field.text_format.add else ''}{', '.join(field.text_format.choices)}"
    return field.question


def _table(box: Box, layout: Layout, *, whole: bool) -> Table:
    rows = []
    for name, card in layout.card_type.of(box).items():
        values = _values(card)
        if not whole:
            values = {key: value for key, value in values.items() if not _has_rows(key, value)}
        for within, part in layout.parts(card).items():
            address = dict(zip((column.key for column in layout.address), (name, *within), strict=False))
            rows.append(_row(layout, address, values, _values(part) if part else {}))
    used = {key for row in rows for key in row}
    places = [
        CellPlace(about, column, part)
        for about, column in layout.columns
        for part in ("", *column.parts)
        if part in (column.usual or (("",) if whole else ())) or (about, column.key, part) in used
    ]
    keys = [(place.about, place.column.key, place.part) for place in places]
    return Table(layout, places, [[row.get(key, "") for key in keys] for row in rows])


def _row(
    layout: Layout, address: dict[str, object], card: dict[str, object], part: dict[str, object]
) -> dict[tuple[str, str, str], Cell]:
    row: dict[tuple[str, str, str], Cell] = {}
    for about, column in layout.columns:
        values = {ADDRESS: address, CARD: card}.get(about, part)
        if column.key in values:
            row |= {(about, column.key, at): cell for at, cell in column.write(values[column.key]).items()}
    if layout.card_type is TARGETS:
        row[ADDRESS, "number", ""] = int(str(address["number"]))
    return row


def _values(data: Data) -> dict[str, object]:
    values = non_default_fields(data)
    return dict.fromkeys(values.pop("absent", ()), NONE) | values


def _has_rows(key: str, value: object) -> bool:
    return key in (*LEVELS, *MORE) and value is not NONE and bool(value)


def card_types_named(file: str) -> list[CardType[Card]]:
    return [layout.card_type for layout in layouts.named(file) if not layout.of_a_sheet]


def box_template(card_type: CardType[Card] | None) -> str:
    """Comments that name each table of a box file, and its keys."""
    lines = ['Leave out what is unknown. Write "none" where the card has no such thing, and [3, 6, 9] for 3/6/9.']
    for layout in (layout for layout in LAYOUTS if card_type in (None, layout.card_type)):
        card = f"{layout.card_type.key}.{layout.address[0].head.upper()}"
        parts: dict[type[Data] | None, str] = {
            Side: "[{}.LEVEL]",
            Duration: "[{}.lengths.LENGTH]",
            Space: "[[{}.tracks.TRACK]]",
            Zone: "[[{}.zones]]",
        }
        for about, table in ((CARD, "[{}]"), (PART, parts.get(layout.part, ""))):
            if columns := [column for its, column in layout.columns if its == about and column.usual]:
                lines += ["", table.format(card)]
                if layout.part is Zone:
                    lines.append("name: The zone's name")
                lines += [f"{column.key}: {explanation(CellPlace(about, column))}" for column in columns]
    return "".join(f"# {line}\n" if line else "\n" for line in lines)
