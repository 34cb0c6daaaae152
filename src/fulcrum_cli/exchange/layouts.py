"""The tables: one for each kind of card, and one each for a Campaign Sheet's lengths, tracks and zones."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from fulcrum_cli.exchange.columns import Column, columns_of
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import AREAS, CARD_TYPES, SHEETS, TARGETS, CardType
from fulcrum_cli.model.cards.fields import Field
from fulcrum_cli.model.cards.schema import CrewCard, Side
from fulcrum_cli.model.cards.sheet import Duration, Space, Zone
from fulcrum_cli.model.display import Area
from fulcrum_cli.model.names import fold
from fulcrum_cli.model.vocabulary import Length, Level, Name, Positive, TargetKey, Track

ADDRESS, CARD, PART = "address", "card", "part"  # what a column is about: which row this is, the card, or its part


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

    def __init__(self, tab: str, word: str, card_type: CardType[Any], part: Any = None, *address: Column) -> None:
        self.tab, self.word, self.card_type, self.part = tab, word, card_type, part
        self.address = (_name_column(card_type), *address)
        self.of_a_sheet = card_type is SHEETS and part is not None

    @cached_property
    def columns(self) -> list[tuple[str, Column]]:
        kind: Any = type(self.card_type.blank)
        card = () if self.of_a_sheet else columns_of(kind)
        if self.part:
            card = tuple(replace(each, head="card complete") if each.key == "complete" else each for each in card)
        found = [(ADDRESS, each) for each in self.address] + [(CARD, each) for each in card]
        if self.part:
            found += [(PART, each) for each in columns_of(self.part)]
        return sorted(found, key=lambda each: each[1].key == "complete")

    @cached_property
    def places(self) -> dict[str, CellPlace]:
        """By folded head: the box's key, or else the word of its flag, or its label."""
        found: dict[str, CellPlace] = {}
        for head, place in self._heads():
            if fold(head):
                found.setdefault(fold(head), place)
        return found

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
            yield from ((head, CellPlace(about, column)) for head in (column.field.word, column.field.label))


def _address(key: str, label: str, text_format: formats.TextFormat, kind: Any, word: str = "") -> Column:
    return Column(key, key, Field(label, text_format, word=word), kind)


def _name_column(card_type: CardType[Any]) -> Column:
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


def _of_shelf(card_type: CardType[Any]) -> Layout:
    if isinstance(card_type.blank, CrewCard):
        return Layout(card_type.key, card_type.word, card_type, Side, _LEVEL)
    return Layout(card_type.key, card_type.word, card_type)


LAYOUTS = (
    *(_of_shelf(card_type) for card_type in CARD_TYPES if card_type is not SHEETS),
    _of_shelf(SHEETS),
    Layout("lengths", "length", SHEETS, Duration, _LENGTH),
    Layout("tracks", "track", SHEETS, Space, _TRACK, _SPACE),
    Layout("zones", "zone", SHEETS, Zone, _ZONE),
)
GUIDE = "guide"  # the tab that explains the others
