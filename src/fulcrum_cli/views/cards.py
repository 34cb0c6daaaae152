"""Cards, as the box holds them."""

from collections.abc import Iterator
from typing import Any

from msgspec import to_builtins

from fulcrum_cli.model.cards import Card, Sheet
from fulcrum_cli.model.names import slug
from fulcrum_cli.views import sheet
from fulcrum_cli.views.facts import card_values
from fulcrum_cli.views.page import Line, Page, page


def card_page(word: str, name: str, card: Card, sources: list[str]) -> Page:
    values = to_builtins(card)
    details = (Line(f"  {part}", hang=4) for part in sheet.parts(card)) if isinstance(card, Sheet) else _lines(values)
    lines = [Line(f"{name} ({word}; from {', '.join(reversed(sources))})", "bold"), *details]
    return page({"kind": word, "id": slug(name), "name": name, "card": values, "sources": sources}, lines)


def _lines(values: dict[str, Any]) -> Iterator[Line]:
    """Plain values share a line, and each table has its own."""
    tables = {key: value for key, value in values.items() if isinstance(value, dict)}
    if flat := {key: value for key, value in values.items() if key not in tables}:
        yield Line(f"  {card_values(flat)}", hang=4)
    yield from (Line(f"  {key}: {card_values(value)}", hang=4) for key, value in tables.items())
