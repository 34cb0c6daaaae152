"""Cards, as the box holds them."""

from collections.abc import Iterator
from typing import Any

from msgspec import to_builtins

from fulcrum_cli.model.cards import Card
from fulcrum_cli.model.names import slug
from fulcrum_cli.views.facts import card_values
from fulcrum_cli.views.page import Line, Page, page


def card_page(word: str, name: str, card: Card, sources: list[str]) -> Page:
    values = to_builtins(card)
    lines = [Line(f"{name} ({word}; from {', '.join(reversed(sources))})", "bold"), *_lines(values, 2)]
    return page({"kind": word, "id": slug(name), "name": name, "card": values, "sources": sources}, lines)


def _lines(values: dict[str, Any], indent: int) -> Iterator[Line]:
    """Plain values share a line; each table, and each list of tables, has its own."""
    deep = {key: value for key, value in values.items() if isinstance(value, dict) or _tables(value)}
    if flat := {key: value for key, value in values.items() if key not in deep}:
        yield Line(" " * indent + card_values(flat), hang=indent + 2)
    for key, value in deep.items():
        if isinstance(value, dict) and not any(map(_tables, value.values())):
            yield Line(f"{' ' * indent}{key}: {card_values(value)}", hang=indent + 2)
        elif isinstance(value, dict):
            yield Line(f"{' ' * indent}{key}:")
            yield from _lines(value, indent + 2)
        else:
            yield Line(
                f"{' ' * indent}{key}: {' | '.join(card_values(each) or '-' for each in value)}", hang=indent + 2
            )


def _tables(value: Any) -> bool:
    return isinstance(value, list | tuple) and any(isinstance(each, dict) for each in value)
