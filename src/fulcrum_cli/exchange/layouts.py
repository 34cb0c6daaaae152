"""The tables, one for each kind of card and for each part of a Campaign Sheet; and which of them a header is for."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from fulcrum_cli.exchange.cells import Rows
from fulcrum_cli.exchange.columns import Column, columns_of
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import AREAS, CARD_TYPES, SHEETS, TARGETS, CardType
from fulcrum_cli.model.cards.fields import Field
from fulcrum_cli.model.cards.missing import NONE
from fulcrum_cli.model.cards.schema import CrewCard, Side
from fulcrum_cli.model.cards.sheet import Duration, Sheet, Zone
from fulcrum_cli.model.cards.track import Space
from fulcrum_cli.model.data import Card, Data
from fulcrum_cli.model.display import Area
from fulcrum_cli.model.names import fold, slug
from fulcrum_cli.model.vocabulary import LEVELS, Length, Level, Name, Positive, TargetKey, Track

ADDRESS, CARD, PART = "address", "card", "part"  # what a column is about: which row this is, the card, or its part
GUIDE = "guide"  # the tab that explains the others
TITLE_ROWS = 50  # that may stand above a header


class CellPlace(NamedTuple):
    """What stands under one head."""

    about: str
    column: Column
    part: str = ""

    @property
    def head(self) -> str:
        return self.column.head_of(self.part)


class Layout:
    """A row is a card, or one part of a card: a side, a length, a track's space or a zone."""

    def __init__(
        self, tab: str, word: str, card_type: CardType[Card], part: type[Data] | None = None, *address: Column
    ) -> None:
        self.tab, self.word, self.card_type, self.part = tab, word, card_type, part
        self.address = (_name_column(card_type), *address)
        self.of_a_sheet = card_type is SHEETS and part is not None

    @cached_property
    def columns(self) -> list[tuple[str, Column]]:
        kind: type[Data] = type(self.card_type.blank)
        card = () if self.of_a_sheet else columns_of(kind)
        if self.part:
            card = tuple(replace(each, head="card complete") if each.key == "complete" else each for each in card)
        found = [(ADDRESS, each) for each in self.address] + [(CARD, each) for each in card]
        if self.part:
            found += [(PART, each) for each in columns_of(self.part)]
        return sorted(found, key=lambda each: each[1].key == "complete")

    @cached_property
    def places(self) -> dict[str, CellPlace]:
        """What each folded head stands for. A head is the box's key, the word of its flag, or its label."""
        found: dict[str, CellPlace] = {}
        for head, place in self._heads():
            if fold(head):
                found.setdefault(fold(head), place)
        return found

    def parts(self, card: Card) -> dict[tuple[object, ...], Data | None]:
        """Return a card's rows: for each, the rest of its address, and its part if it has one."""
        match card:
            case Sheet() if self.part is Duration:
                return {(length,): duration for length, duration in (card.lengths or {}).items()}
            case Sheet() if self.part is Zone:
                return {(zone.name,): zone for zone in card.zones or ()}
            case Sheet() if self.part is Space:
                return {
                    (track, number): space
                    for track, spaces in (card.tracks or {}).items()
                    for number, space in (enumerate(spaces, 1) if spaces else [(NONE, None)])
                }
            case CrewCard() if any(map(card.side, LEVELS)):
                return {(level,): card.side(level) for level in LEVELS if card.side(level)}
        return {(): None}

    def lacking(self, places: Collection[CellPlace]) -> list[CellPlace]:
        """The places of the cards' values that a header with these ones leaves out."""
        return [
            CellPlace(about, column, part)
            for about, column in self.columns
            if about != ADDRESS and CellPlace(about, column) not in places
            for part in (("", *column.parts) if column.usual else ())
            if CellPlace(about, column, part) not in places
            and (part or not any(place.column is column for place in places))
        ]

    def _heads(self) -> Iterator[tuple[str, CellPlace]]:
        for about, column in self.columns:
            yield from ((column.head_of(part), CellPlace(about, column, part)) for part in ("", *column.parts))
        for about, column in self.columns:
            yield from (
                (head, CellPlace(about, column))
                for head in (column.field.word, column.field.also_called, column.field.label)
            )


def _address(key: str, label: str, text_format: formats.TextFormat, kind: object, word: str = "") -> Column:
    return Column(key, key, Field(label, text_format, word=word), kind)


def _name_column(card_type: CardType[Card]) -> Column:
    if card_type is TARGETS:
        number = formats.TextFormat(lambda word: str(formats.TARGET.read(word)))
        return _address("number", "The card's number", number, TargetKey)
    if card_type is AREAS:
        return _address("name", "The Area", formats.AREA, Area)
    if card_type is SHEETS:
        return _address("name", "The Campaign Sheet's name", formats.NAME, Name)
    return _address("name", "Its name", formats.NAME, Name, "callsign" if isinstance(card_type.blank, CrewCard) else "")


_LEVEL = _address("level", "Skill Level", formats.one_of(Level), Level)
_LENGTH = _address("length", "Length of campaign", formats.one_of(Length), Length)
_TRACK = _address("track", "Strategic Track", formats.one_of(Track), Track)
_SPACE = _address("space", "From 1, for the first that the counter can point at", formats.POSITIVE, Positive)
_ZONE = _address("zone", "The zone's name", formats.NAME, Name)


def _of_cards(card_type: CardType[Card]) -> Layout:
    if isinstance(card_type.blank, CrewCard):
        return Layout(card_type.key, card_type.word, card_type, Side, _LEVEL)
    return Layout(card_type.key, card_type.word, card_type)


LAYOUTS = (
    *(_of_cards(card_type) for card_type in CARD_TYPES if card_type is not SHEETS),
    _of_cards(SHEETS),
    Layout("lengths", "length", SHEETS, Duration, _LENGTH),
    Layout("tracks", "track", SHEETS, Space, _TRACK, _SPACE),
    Layout("zones", "zone", SHEETS, Zone, _ZONE),
)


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


def likeliest(rows: Rows, tab: str, file: str, card_type: CardType[Card] | None = None) -> list[Header]:
    """Return the headers that fit best: just one, if the kind, the tab's name or the file's name decides it."""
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
