"""`card list`: tables to proofread. Their columns follow from the fields, and each `?` is a question still to ask."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from fulcrum_cli.guide import card_questions
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import AREAS, EVENTS, SHEETS, TARGETS, ZAMPOLIT_CARDS, Box, CardType
from fulcrum_cli.model.cards.fields import Field, fields_of
from fulcrum_cli.model.cards.missing import MissingValue
from fulcrum_cli.model.cards.schema import CrewCard, SkillCard
from fulcrum_cli.model.data import ABOUT_THE_CARD, Card
from fulcrum_cli.model.names import slug
from fulcrum_cli.model.vocabulary import LEVELS, title
from fulcrum_cli.views.cards import card_name, paragraphs
from fulcrum_cli.views.page import Columns, Item, Line, Page
from fulcrum_cli.views.phrases import joined, phrases, value_text
from fulcrum_cli.views.result import PRACTICE
from fulcrum_cli.views.text import GLUE

UNKNOWN, ABSENT = "?", "-"
_INITIALS = ("wp", "sa", "ecm")
_LONGEST_HEAD = 10
_LONGEST_NAME = 14  # that is never wrapped


def _unknown(label: str) -> str:
    return f"{label}{GLUE}{UNKNOWN}"


class _ListedCard(NamedTuple):
    """A row: a card, or a side, a length or a zone of one."""

    name: str
    card: Card
    lacking: Sequence[MissingValue]

    def cell(self, key: str, field: Field) -> str | Line:
        if any(want.field.word == field.word for want in self.lacking):
            return Line(UNKNOWN, "yellow")
        value = getattr(self.card, key)
        if value is None:
            return ABSENT
        return f"{value:+}" if "{signed}" in field.shown else value_text(field.text_format, value)

    def rest(self, shown: Collection[str] = ()) -> str:
        """Return what has no column, and then what is unknown of that: a group just once."""
        unknown = {want.field.word for want in self.lacking}
        labels = dict.fromkeys(
            field.group or field.label
            for key, field in fields_of(type(self.card)).items()
            if field.word in unknown and key not in shown and not (field.traits and "trait" in unknown)
        )
        known = phrases(self.card, without=(*shown, *LEVELS, *ABOUT_THE_CARD))
        return joined((*known, *map(_unknown, labels)))


def list_page(box: Box, card_types: Sequence[CardType[Card]], box_file: Path | None, *, practice: bool) -> Page:
    def data() -> dict[str, object]:
        return {
            card_type.key: [{"id": slug(name), "name": name} for name in card_type.of(box)] for card_type in card_types
        }

    def lines(_width: int) -> Iterator[Item]:
        filled = [card_type for card_type in card_types if card_type.of(box)]
        for card_type in filled:
            yield Line(f"{card_type.heading} ({len(card_type.of(box))})", "bold")
            yield from _cards(box, card_type)
            yield Line()
        if not filled:
            yield Line("No card is typed in yet.")
        elif not practice:
            yield Line(f"{UNKNOWN} is not typed in yet, and {ABSENT} is not on the card.", "dim")
        if practice:
            yield Line(PRACTICE, "yellow")
        if box_file:
            lead = "Your own cards are kept in"
            yield Line(f"{lead} {box_file.parent}", "dim", None, lead)
            yield Line(f"Any that you write in an editor go there too, in {box_file.name}.", "dim")

    return Page(data, lines)


def _cards(box: Box, card_type: CardType[Card]) -> Iterator[Item]:
    cards, rows = card_type.of(box), []
    for name in sorted(cards, key=int) if card_type is TARGETS else cards:
        card = cards[name]
        is_played_as_it_stands = card_type in (ZAMPOLIT_CARDS, EVENTS)
        row = _ListedCard(name, card, [] if is_played_as_it_stands else card_questions.of_card(card_type, name, card))
        if card_type is SHEETS:
            yield from _sheet(box, name)
        elif isinstance(card, CrewCard):
            yield from _crew(card_type, card, row)
        else:
            rows.append(row._replace(name=card_name(card_type.word, name)) if card_type is AREAS else row)
    yield from _table("#" if card_type is TARGETS else "Name", rows)


def _crew(card_type: CardType[Card], card: CrewCard, own: _ListedCard) -> Iterator[Item]:
    sides = [
        _ListedCard(title(level), side, card_questions.of_side(card_type, own.name, card, level))
        for level in LEVELS
        if (side := card.side(level))
    ]
    lacking = _unknown("other sides" if sides else "every side") if any(map(card.unknown, LEVELS)) else ""
    told = joined(filter(None, (own.rest(), lacking)))
    yield Line(f"{own.name}: {told}" if told else own.name, "cyan")
    yield from _table("Side", sides)


def _sheet(box: Box, name: str) -> Iterator[Item]:
    sheet = box.sheets[name]
    yield Line(name, "cyan")
    yield from (Line(f"  {text}", hang=4) for text in paragraphs(replace(sheet, lengths=None, zones=None)))
    lacking = [] if sheet.complete else card_questions.of_sheet(name, sheet, ())
    labels = [want.field.label for want in lacking if want.part[2:3] != ("zones",)]
    if sheet.unknown("lengths"):
        labels.append("Lengths")
    if labels:
        yield Line(f"  {joined(map(_unknown, labels))}", "yellow", 4)
    lengths = [
        _ListedCard(title(length), duration, card_questions.of_length(name, sheet, length))
        for length, duration in (sheet.lengths or {}).items()
    ]
    yield from _table("Length", lengths)
    zones = [
        _ListedCard(zone.name, zone, [want for want in lacking if want.part[2:] == ("zones", zone.name)])
        for zone in sheet.zones or ()
    ]
    yield from _table("Zone", zones)


def _table(head: str, rows: Sequence[_ListedCard]) -> Iterator[Columns]:
    """A field has a column if it is one value that every card is asked for, and some card here may have it."""
    if not rows:
        return
    kind = type(rows[0].card)
    columns = {
        key: field
        for key, field in fields_of(kind).items()
        if field.asked or (kind, key) == (SkillCard, "text")  # a Skill is a name and a sentence
        if not (field.group or field.traits or field.text_format.add)
        if any(row.cell(key, field) != ABSENT for row in rows)
    }
    rests = [row.rest(columns) for row in rows]
    heads = [head, *map(_head, columns.values()), "Also" if any(rests) else ""]
    cells = [
        [row.name, *(row.cell(*column) for column in columns.items()), rest]
        for row, rest in zip(rows, rests, strict=True)
    ]
    first = "~" if max(len(row.name) for row in rows) > _LONGEST_NAME else "<"
    align = "".join("~" if field.text_format.pattern == formats.TEXT.pattern else "<" for field in columns.values())
    gap = 1 if len(columns) > 5 else None
    yield Columns([heads, *cells] if columns else cells, f"{first}{align}~", headed=bool(columns), gap=gap)


def _head(field: Field) -> str:
    """Return a field's label; or, if that is long, the start of its flag."""
    if field.word in _INITIALS:
        return field.word.upper()
    return field.label if len(field.label) <= _LONGEST_HEAD else title(field.word.partition("-")[0])
