"""The box as rows of cells."""

from collections.abc import Sequence
from typing import NamedTuple, cast

from fulcrum_cli.exchange.layouts import LAYOUTS, Layout
from fulcrum_cli.guide import card_questions
from fulcrum_cli.model import names
from fulcrum_cli.model.cards.box import AREAS, TARGETS, Box
from fulcrum_cli.model.cards.fields import Field
from fulcrum_cli.model.cards.missing import MissingValue
from fulcrum_cli.model.cards.schema import CrewCard, Side
from fulcrum_cli.model.cards.sheet import Duration, Sheet, Zone
from fulcrum_cli.model.cards.track import Space
from fulcrum_cli.model.data import Card
from fulcrum_cli.model.vocabulary import LENGTHS, LEVELS, Length, Level, title


class Kind:
    """One of the spreadsheet's tables, as a grid. With a `part`, a row is one side, length or zone of a card."""

    def __init__(self, layout: Layout) -> None:
        self.layout, self.card_type, self.part = layout, layout.card_type, layout.part
        self.heading = title(layout.tab) if layout.of_a_sheet else layout.card_type.heading

    def naming(self) -> list[MissingValue]:
        """What names a new row."""
        return [MissingValue(each.field, (each.key,)) for each in self.layout.address]

    def columns(self) -> list[Field]:
        return [want.field for want in GridRow(self, "", "average" if self.part is Side else "short").wants()]

    def rows(self, box: Box) -> list["GridRow"]:
        cards = self.card_type.of(box)
        ordered = sorted(cards, key=int) if self.card_type is TARGETS else sorted(cards, key=names.fold)
        return [GridRow(self, name, part) for name in ordered for part in self._parts(cards[name])]

    def _parts(self, card: Card) -> Sequence[str]:
        if isinstance(card, CrewCard) and self.part is Side:
            return [level for level in LEVELS if card.side(level) or card.unknown(level)]
        if isinstance(card, Sheet) and self.part is Duration:
            return [length for length in LENGTHS if length in (card.lengths or {}) or not card.complete]
        if isinstance(card, Sheet) and self.part is Zone:
            return [zone.name for zone in card.zones or ()]
        return [""]


class GridRow(NamedTuple):
    kind: Kind
    name: str
    part: str = ""  # its side, length or zone

    @property
    def label(self) -> str:
        if not self.kind.part:
            return self.name
        return f"{self.name}, {self.part if self.kind.part is Zone else title(self.part)}"

    def wants(self) -> list[MissingValue]:
        """One for each cell, whether or not it is known."""
        card_type, name = self.kind.card_type, self.name
        if self.kind.part is Duration:
            return card_questions.of_length(name, Sheet(), cast(Length, self.part))
        if self.kind.part is Zone:
            return card_questions.of_zone(name, Zone(self.part))
        side = (
            card_questions.of_side(card_type, name, card_type.blank, cast(Level, self.part)) if self.kind.part else []
        )
        own = card_questions.of_card(card_type, name, card_type.blank)
        if card_type is AREAS:
            return [want._replace(field=want.field._replace(always=True)) for want in own]
        return [*own, *side]

    def values(self, box: Box) -> dict[str, object]:
        """Return each cell's value by its field's word: None if it is unknown, and `NONE` if the card lacks it."""
        return {want.field.word: want.value_in(box) for want in self.wants()}


KINDS = tuple(Kind(layout) for layout in LAYOUTS if layout.part is not Space)
