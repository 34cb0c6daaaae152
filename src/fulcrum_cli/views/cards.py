"""Cards, as the box holds them."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from msgspec import to_builtins

from fulcrum_cli.model.cards.box import Box, CardType
from fulcrum_cli.model.cards.sheet import Sheet
from fulcrum_cli.model.data import Card
from fulcrum_cli.model.names import slug
from fulcrum_cli.views import card_tables, phrases, sheet
from fulcrum_cli.views.page import Item, Line, Page, page
from fulcrum_cli.views.result import PRACTICE


def card_page(word: str, name: str, card: Card, sources: list[str]) -> Page:
    parts = sheet.parts(card) if isinstance(card, Sheet) else phrases.paragraphs(card)
    lines = [Line(f"{name} ({word}; from {', '.join(reversed(sources))})", "bold")]
    lines += [Line(f"  {part}", hang=4) for part in parts]
    return page({"kind": word, "id": slug(name), "name": name, "card": to_builtins(card), "sources": sources}, lines)


def list_page(box: Box, card_types: Sequence[CardType[Any]], box_file: Path | None, *, practice: bool) -> Page:
    def data() -> dict[str, Any]:
        return {
            card_type.key: [{"id": slug(name), "name": name} for name in card_type.of(box)] for card_type in card_types
        }

    def lines(_width: int) -> Iterator[Item]:
        filled = [card_type for card_type in card_types if card_type.of(box)]
        for card_type in filled:
            yield from card_tables.tables(card_type, box)
            yield Line()
        if not filled:
            yield Line("No card is typed in yet.")
        elif not practice:
            yield Line(f"{card_tables.UNKNOWN} is not typed in yet, and {card_tables.NONE} is not on the card.", "dim")
        if practice:
            yield Line(PRACTICE, "yellow")
        elif box_file:
            lead = "Cards written by hand go in"
            yield Line(f"{lead} {box_file}", "dim", None, lead)

    return Page(data, lines)
