"""The box as rows of cells, and the actions that record a change to one of them."""

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import Any, NamedTuple

from msgspec.structs import replace

from fulcrum_cli.guide import card_questions
from fulcrum_cli.model import names
from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.actions.day import EnterCards, EnterSheet
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import AREAS, CARD_TYPES, EVENTS, SHEETS, TARGETS, Box, CardType, overlay
from fulcrum_cli.model.cards.fields import Field, fields_of
from fulcrum_cli.model.cards.missing import NONE, MissingValue, in_action
from fulcrum_cli.model.cards.schema import CrewCard, EventCard, Side
from fulcrum_cli.model.cards.sheet import Duration, Sheet, Zone
from fulcrum_cli.model.data import Card
from fulcrum_cli.model.vocabulary import LENGTHS, LEVELS, title
from fulcrum_cli.views.cards import HEADINGS


class Kind(NamedTuple):
    """A kind of card. With a `part`, a row is one side, length or zone of a card."""

    heading: str
    card_type: CardType[Any]
    part: Field | None = None

    def naming(self) -> list[MissingValue]:
        """What names a new row."""
        form = {TARGETS: formats.TARGET, AREAS: formats.AREA}.get(self.card_type, formats.NAME)
        label = {TARGETS: "Number", SHEETS: "The sheet's title"}.get(self.card_type, "Name")
        name = in_action("name", label, form)
        return [name, MissingValue(self.part, ("part",))] if self.part else [name]

    def columns(self) -> list[Field]:
        return [want.field for want in GridRow(self, "", "average" if self.part is SIDE else "short").wants()]

    def rows(self, box: Box) -> list["GridRow"]:
        cards = self.card_type.of(box)
        ordered = sorted(cards, key=int) if self.card_type is TARGETS else sorted(cards, key=names.fold)
        return [GridRow(self, name, part) for name in ordered for part in self._parts(cards[name])]

    def _parts(self, card: Any) -> Sequence[str]:
        if self.part is SIDE:
            return [level for level in LEVELS if card.side(level) or card.unknown(level)]
        if self.part is LENGTH:
            return [length for length in LENGTHS if length in (card.lengths or {}) or not card.complete]
        if self.part is ZONE:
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
        return f"{self.name}, {self.part if self.kind.part is ZONE else title(self.part)}"

    def wants(self) -> list[MissingValue]:
        """One for each cell, whether or not it is known."""
        card_type, name = self.kind.card_type, self.name
        if self.kind.part is LENGTH:
            return card_questions.of_length(name, Sheet(), self.part)
        if self.kind.part is ZONE:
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
        if self.kind.part is LENGTH:
            part = (card.lengths or {}).get(self.part, Duration())
        elif self.kind.part is ZONE:
            part = next((zone for zone in card.zones or () if zone.name == self.part), Zone(self.part))
        else:
            part = card.side(self.part) or Side()
        values = _known(replace(part, complete=True) if card.complete else part)
        if self.kind.part is not SIDE:
            return values
        return values | _known(card) | ({"promotion": NONE} if self.part == "legendary" else {})

    def actions(self, box: Box, changes: Sequence[tuple[MissingValue, Any]]) -> Iterator[Action]:
        """A sheet's fields belong to several commands, so each goes by itself."""
        card_type, name = self.kind.card_type, self.name
        puts = [want.put(value) for want, value in changes]
        card = card_type.get(reduce(overlay, puts, Box()), name)
        if self.kind.part is LENGTH:
            yield EnterSheet(name, length=self.part, duration=card.lengths[self.part])
        elif self.kind.part is ZONE:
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


SIDE = Field("Skill Level", formats.one_of(LEVELS, "LEVEL"))
LENGTH = Field("Length", formats.one_of(LENGTHS, "LENGTH"))
ZONE = Field("Zone", formats.NAME)
KINDS = (
    *(
        Kind(HEADINGS[card_type.key], card_type, SIDE if isinstance(card_type.blank, CrewCard) else None)
        for card_type in CARD_TYPES
        if card_type is not SHEETS
    ),
    Kind(HEADINGS[SHEETS.key], SHEETS),
    Kind("Lengths", SHEETS, LENGTH),
    Kind("Zones", SHEETS, ZONE),
)
