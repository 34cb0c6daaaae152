"""What is still to be typed in of a card: everything that its kind can hold, and that is unknown."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from fulcrum_cli.model.cards.box import GCI_CREWS, SHEETS, Box, CardType
from fulcrum_cli.model.cards.fields import fields_of
from fulcrum_cli.model.cards.missing import NONE, MissingValue, on_card
from fulcrum_cli.model.cards.schema import BOOKKEEPING, Side
from fulcrum_cli.model.cards.sheet import Duration, Sheet, Zone
from fulcrum_cli.model.data import Card
from fulcrum_cli.model.vocabulary import Length, Level

GCI_FIELDS = ("promotion", "sa", "ignore_event", "gives_ata", "gives_atg", "gives_ecm")


def of_card(card_type: CardType[Any], name: str, card: Card, length: Length | None = None) -> list[MissingValue]:
    """Apart from its sides. `length` is that of the open campaign."""
    keys = [key for key in fields_of(type(card)) if card.unknown(key) and not _priced(card, key, length)]
    return [on_card(card_type, name, key, weight="offered") for key in keys]


def _priced(card: Card, key: str, length: Length | None) -> bool:
    prices = getattr(card, f"{key}_by_length", None) or {}
    return length in prices if length else bool(prices)


def of_side(card_type: CardType[Any], name: str, card: Any, level: Level) -> list[MissingValue]:
    if card.complete or level in card.absent:
        return []
    side = card.side(level) or Side()
    keys = GCI_FIELDS if card_type is GCI_CREWS else fields_of(Side)
    return [
        on_card(card_type, name, level, key, weight="offered")
        for key in keys
        if side.unknown(key) and (key, level) != ("promotion", "legendary")
    ]


def for_the_books(card_type: CardType[Any], name: str, level: Level) -> list[MissingValue]:
    """The least that makes a side known."""
    if card_type is GCI_CREWS:
        return [on_card(card_type, name, level, "promotion")]
    return [on_card(card_type, name, level, key) for key in BOOKKEEPING if (key, level) != ("promotion", "legendary")]


def of_sheet(name: str, sheet: Sheet, *keys: str) -> list[MissingValue]:
    return [on_card(SHEETS, name, key, weight="offered") for key in keys if sheet.unknown(key)]


def of_length(name: str, sheet: Sheet, length: Length) -> list[MissingValue]:
    if sheet.complete:
        return []
    known = (sheet.lengths or {}).get(length, Duration())
    keys = [key for key in fields_of(Duration) if known.unknown(key)]
    return [on_card(SHEETS, name, "lengths", length, key, weight="offered") for key in keys]


def of_zone(name: str, zone: Zone) -> list[MissingValue]:
    def put(key: str, value: Any) -> Box:
        told = Zone(zone.name, absent=(key,)) if value is NONE else replace(Zone(zone.name), **{key: value})
        return SHEETS.only(name, Sheet(zones=(told,)))

    return [
        MissingValue(
            field,
            key=(SHEETS.key, name, "zones"),
            weight="offered",
            into_box=partial(put, key),
            subject=f"Zone {zone.name}",
        )
        for key, field in fields_of(Zone).items()
        if zone.unknown(key)
    ]
