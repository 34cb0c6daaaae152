"""The box as rows of cells, and the actions that record a change to one of them."""

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import Any, NamedTuple

from msgspec.structs import replace

from fulcrum_cli.exchange.layouts import LAYOUTS, Layout
from fulcrum_cli.guide import card_questions
from fulcrum_cli.model import names
from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.actions.day import EnterCards, EnterSheet
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import AREAS, EVENTS, SHEETS, TARGETS, Box, overlay
from fulcrum_cli.model.cards.fields import Field, fields_of
from fulcrum_cli.model.cards.missing import NONE, MissingValue, in_action
from fulcrum_cli.model.cards.schema import EventCard, Side
from fulcrum_cli.model.cards.sheet import Duration, Sheet, Zone
from fulcrum_cli.model.cards.track import Space
from fulcrum_cli.model.data import Card
from fulcrum_cli.model.vocabulary import LENGTHS, LEVELS, title
from fulcrum_cli.views.cards import HEADINGS


class Kind:
    """One of the spreadsheet's tables, as a grid. With a `part`, a row is one side, length or zone of a card."""

    def __init__(self, layout: Layout) -> None:
        self.layout, self.card_type, self.part = layout, layout.card_type, layout.part
        self.heading = HEADINGS.get(layout.tab) or title(layout.tab)

    def naming(self) -> list[MissingValue]:
        """What names a new row."""
        form = {TARGETS: formats.TARGET, AREAS: formats.AREA}.get(self.card_type, formats.NAME)
        label = {TARGETS: "Number", SHEETS: "The sheet's title"}.get(self.card_type, "Name")
        return [
            in_action("name", label, form),
            *(MissingValue(each.field, ("part",)) for each in self.layout.address[1:]),
        ]

    def columns(self) -> list[Field]:
        return [want.field for want in GridRow(self, "", "average" if self.part is Side else "short").wants()]

    def rows(self, box: Box) -> list["GridRow"]:
        cards = self.card_type.of(box)
        ordered = sorted(cards, key=int) if self.card_type is TARGETS else sorted(cards, key=names.fold)
        return [GridRow(self, name, part) for name in ordered for part in self._parts(cards[name])]

    def _parts(self, card: Any) -> Sequence[str]:
        if self.part is Side:
            return [level for level in LEVELS if card.side(level) or card.unknown(level)]
        if self.part is Duration:
            return [length for length in LENGTHS if length in (card.lengths or {}) or not card.complete]
        if self.part is Zone:
            return [zone.name for zone in card.zones or ()]
        return [""]


class GridRow(NamedTuple):
    kind: Kind
    name: str
    part: Any = ""

    @property
    def label(self) -> str:
        if not self.kind.part:
            return self.name
        return f"{self.name}, {self.part if self.kind.part is Zone else title(self.part)}"

    def wants(self) -> list[MissingValue]:
        """One for each cell, whether or not it is known."""
        card_type, name = self.kind.card_type, self.name
        if self.kind.part is Duration:
            return card_questions.of_length(name, Sheet(), self.part)
        if self.kind.part is Zone:
            return card_questions.of_zone(name, Zone(self.part))
        side = card_questions.of_side(card_type, name, card_type.blank, self.part) if self.kind.part else []
        own = card_questions.of_card(card_type, name, card_type.blank)
        if card_type is AREAS:
            return [want._replace(field=want.field._replace(always=True)) for want in own]
        return [*own, *side]

    def values(self, box: Box) -> dict[str, Any]:
        """What is known, by each field's word. `NONE` is what the card lacks."""
        card = self.kind.card_type.get(box, self.name)
        if not self.kind.part:
            return _known(card)
        blank = Zone(self.part) if self.kind.part is Zone else self.kind.part()
        part = self.kind.layout.parts(card).get((self.part,)) or blank
        assert isinstance(part, Card)
        values = _known(replace(part, complete=True) if card.complete else part)
        if self.kind.part is not Side:
            return values
        return values | _known(card) | ({"promotion": NONE} if self.part == "legendary" else {})

    def actions(self, box: Box, changes: Sequence[tuple[MissingValue, Any]]) -> Iterator[Action]:
        """A sheet's fields belong to several commands, so each goes by itself."""
        card_type, name = self.kind.card_type, self.name
        puts = [want.put(value) for want, value in changes]
        card = card_type.get(reduce(overlay, puts, Box()), name)
        if self.kind.part is Duration:
            yield EnterSheet(name, length=self.part, duration=card.lengths[self.part])
        elif self.kind.part is Zone:
            yield EnterSheet(name, card)
        elif card_type is SHEETS:
            yield from (EnterSheet(name, SHEETS.get(put, name)) for put in puts)
        elif card_type is EVENTS:  # its phase says which section of the card is meant
            yield EnterCards(card_type.only(name, overlay(EventCard(phase=card_type.get(box, name).phase), card)))
        else:
            yield EnterCards(card_type.only(name, card))


def _known(card: Card) -> dict[str, Any]:
    values = {field.word: getattr(card, key) for key, field in fields_of(type(card)).items() if not card.unknown(key)}
    return {word: NONE if value is None else value for word, value in values.items()}


KINDS = tuple(Kind(layout) for layout in LAYOUTS if layout.part is not Space)
