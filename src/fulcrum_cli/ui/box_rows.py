"""The box as rows of cells, and the actions that record a change to one of them."""

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import Any, NamedTuple

from msgspec.structs import replace

from fulcrum_cli.app import card_questions
from fulcrum_cli.model import forms, names
from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.actions.day import EnterCards, EnterSheet
from fulcrum_cli.model.box import AREAS, EVENTS, SHEETS, SHELVES, TARGETS, Box, Shelf, overlay
from fulcrum_cli.model.cards import CrewCard, EventCard, Side
from fulcrum_cli.model.data import Card
from fulcrum_cli.model.fields import Field, fields_of
from fulcrum_cli.model.sheet import Duration, Sheet, Zone
from fulcrum_cli.model.vocabulary import LENGTHS, LEVELS, title
from fulcrum_cli.model.wants import NONE, Want, in_action
from fulcrum_cli.views.card_tables import HEADINGS


class Kind(NamedTuple):
    """A kind of card. With a `part`, a row is one side, length or zone of a card."""

    heading: str
    shelf: Shelf[Any]
    part: Field | None = None

    def naming(self) -> list[Want]:
        """What names a new row."""
        form = {TARGETS: forms.TARGET, AREAS: forms.AREA}.get(self.shelf, forms.NAME)
        label = {TARGETS: "Number", SHEETS: "The sheet's title"}.get(self.shelf, "Name")
        name = in_action("name", label, form)
        return [name, Want(self.part, ("part",))] if self.part else [name]

    def columns(self) -> list[Field]:
        return [want.field for want in Row(self, "", "average" if self.part is SIDE else "short").wants()]

    def rows(self, box: Box) -> list["Row"]:
        cards = self.shelf.of(box)
        ordered = sorted(cards, key=int) if self.shelf is TARGETS else sorted(cards, key=names.fold)
        return [Row(self, name, part) for name in ordered for part in self._parts(cards[name])]

    def _parts(self, card: Any) -> Sequence[str]:
        if self.part is SIDE:
            return [level for level in LEVELS if card.side(level) or card.unknown(level)]
        if self.part is LENGTH:
            return [length for length in LENGTHS if length in (card.lengths or {}) or not card.complete]
        if self.part is ZONE:
            return [zone.name for zone in card.zones or ()]
        return [""]


class Row(NamedTuple):
    kind: Kind
    name: str
    part: Any = ""

    @property
    def label(self) -> str:
        if not self.kind.part:
            return self.name
        return f"{self.name}, {self.part if self.kind.part is ZONE else title(self.part)}"

    def wants(self) -> list[Want]:
        """One for each cell, whether or not it is known."""
        shelf, name = self.kind.shelf, self.name
        if self.kind.part is LENGTH:
            return card_questions.of_length(name, Sheet(), self.part)
        if self.kind.part is ZONE:
            return card_questions.of_zone(name, Zone(self.part))
        side = card_questions.of_side(shelf, name, shelf.blank, self.part) if self.kind.part else []
        own = card_questions.of_card(shelf, name, shelf.blank)
        if shelf is AREAS:
            return [want._replace(field=want.field._replace(always=True)) for want in own]
        return [*own, *side]

    def values(self, box: Box) -> dict[str, Any]:
        """What is known, by each field's word. `NONE` is what the card lacks."""
        card = self.kind.shelf.get(box, self.name)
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

    def actions(self, box: Box, changes: Sequence[tuple[Want, Any]]) -> Iterator[Action]:
        """A sheet's fields belong to several commands, so each goes by itself."""
        shelf, name = self.kind.shelf, self.name
        puts = [want.put(value) for want, value in changes]
        card = shelf.get(reduce(overlay, puts, Box()), name)
        if self.kind.part is LENGTH:
            yield EnterSheet(name, length=self.part, duration=card.lengths[self.part])
        elif self.kind.part is ZONE:
            yield EnterSheet(name, card)
        elif shelf is SHEETS:
            yield from (EnterSheet(name, SHEETS.get(put, name)) for put in puts)
        elif shelf is EVENTS:  # its phase says which section of the card is meant
            yield EnterCards(shelf.only(name, overlay(EventCard(phase=shelf.get(box, name).phase), card)))
        else:
            yield EnterCards(shelf.only(name, card))


def _known(card: Card) -> dict[str, Any]:
    values = {field.word: getattr(card, key) for key, field in fields_of(type(card)).items() if not card.unknown(key)}
    return {word: NONE if value is None else value for word, value in values.items()}


SIDE = Field("Skill Level", forms.one_of(LEVELS, "LEVEL"))
LENGTH = Field("Length", forms.one_of(LENGTHS, "LENGTH"))
ZONE = Field("Zone", forms.NAME)
KINDS = (
    *(
        Kind(HEADINGS[shelf.key], shelf, SIDE if isinstance(shelf.blank, CrewCard) else None)
        for shelf in SHELVES
        if shelf is not SHEETS
    ),
    Kind(HEADINGS[SHEETS.key], SHEETS),
    Kind("Lengths", SHEETS, LENGTH),
    Kind("Zones", SHEETS, ZONE),
)
