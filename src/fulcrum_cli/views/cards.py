"""Cards, as the box holds them."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec import to_builtins

from fulcrum_cli.model.data import Card
from fulcrum_cli.model.names import slug
from fulcrum_cli.model.sheet import Sheet
from fulcrum_cli.views import sheet
from fulcrum_cli.views.facts import card_values
from fulcrum_cli.views.page import Line, Page, glued, page
from fulcrum_cli.views.result import PRACTICE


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


def list_page(names: dict[str, list[str]], box_file: Path | None, *, practice: bool) -> Page:
    lines = [Line(f"{key} ({len(each)}): {', '.join(map(glued, each))}") for key, each in names.items() if each]
    lines = lines or [Line("No card is typed in yet.")]
    if practice:
        lines.append(Line(PRACTICE, "yellow"))
    elif box_file:
        lines.append(Line(f"Cards written by hand go in {box_file}", "dim"))
    return page({key: [{"id": slug(name), "name": name} for name in each] for key, each in names.items()}, lines)
