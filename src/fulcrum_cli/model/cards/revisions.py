"""How one copy of some cards differs from another, value by value."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from fulcrum_cli.model.cards.box import CARD_TYPES, Box, overlay
from fulcrum_cli.model.cards.fields import Field, fields_of
from fulcrum_cli.model.cards.formats import TEXT
from fulcrum_cli.model.cards.missing import NONE, Key
from fulcrum_cli.model.cards.sheet import Zone
from fulcrum_cli.model.data import ABOUT_THE_CARD, Card, Layered


class Revision(NamedTuple):
    key: Key  # its path in a box, in which a zone goes by its name
    field: Field | None  # None for a part of a sheet that has a form of its own, such as a track
    old: Any  # None if it was unknown, and NONE if the card had no such thing
    new: Any


def revisions(known: Box, typed: Box) -> Iterator[Revision]:
    """Each value that `typed` changes or fills in."""
    for card_type in CARD_TYPES:
        for name, card in card_type.of(typed).items():
            old = card_type.get(known, name)
            yield from _between(old, overlay(old, card), (card_type.key, card_type.spelling(known, name) or name), None)


def replacements(known: Box, typed: Box) -> list[Revision]:
    return [each for each in revisions(known, typed) if each.old is not None]


def _between(old: object, new: object, key: Key, field: Field | None) -> Iterator[Revision]:
    if old == new:
        return
    if isinstance(new, Card):
        old, fields = old if isinstance(old, Card) else None, fields_of(type(new))
        for part in new.__struct_fields__:
            if part not in ABOUT_THE_CARD:
                yield from _between(value_of(old, part), value_of(new, part), (*key, part), fields.get(part))
    elif parts := _parts(new):
        had, field = _parts(old), field and field._replace(text_format=TEXT)
        for name, value in parts.items():
            yield from _between(had.get(name), value, (*key, name), field)
    else:
        yield Revision(key, field, old, new)


def value_of(card: Layered | None, key: str) -> Any:
    """Return a value as it is compared: None if it is unknown, and NONE if the card has no such thing."""
    if card is None:
        return None
    value = getattr(card, key)
    return NONE if value is None and isinstance(card, Card) and key in card.absent else value


def _parts(value: object) -> dict[str, object]:
    """Of a value that is typed in a part at a time."""
    if isinstance(value, dict):
        return value
    if isinstance(value, Layered):
        return {key: getattr(value, key) for key in value.__struct_fields__}
    if isinstance(value, tuple):
        return {zone.name: zone for zone in value if isinstance(zone, Zone)}
    return {}
