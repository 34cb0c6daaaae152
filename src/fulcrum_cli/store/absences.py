"""How a box file says that a card has no such thing: `"none"` for one key, and `complete = true` for all the rest."""

from typing import Any

from msgspec.structs import replace

from fulcrum_cli.model.cards.box import CARD_TYPES, Box
from fulcrum_cli.model.names import fold
from fulcrum_cli.store import schema

NONE = "none"


def read(raw: dict[str, Any]) -> Box:
    """A parsed box file as a box."""
    complete = any(value is True for key, value in raw.items() if fold(key) == "complete")
    card_types = {key: value for key, value in raw.items() if fold(key) != "complete" or not isinstance(value, bool)}
    box = schema.tidied(card_types, Box) if schema.says_none(card_types) else schema.convert(card_types, Box)
    if complete:
        for card_type in CARD_TYPES:
            cards = {name: replace(card, complete=True) for name, card in card_type.of(box).items()}
            box = replace(box, **{card_type.key: cards})
    return box


def with_whole_zones(box: Box) -> Box:
    """A sheet's zones that are written by hand, with all their Targets, say all that there is to say."""
    sheets = {
        name: replace(sheet, zones=tuple(replace(zone, complete=True) for zone in sheet.zones))
        for name, sheet in box.sheets.items()
        if sheet.zones and sheet.more_targets is None
    }
    return replace(box, sheets=box.sheets | sheets)


def written(values: Any) -> Any:
    """A box's plain values, as a box file has them."""
    if isinstance(values, dict):
        absent = values.get("absent")
        if isinstance(absent, tuple):
            values = {key: value for key, value in values.items() if key != "absent"} | dict.fromkeys(absent, NONE)
        return {key: written(value) for key, value in values.items()}
    return [written(value) for value in values] if isinstance(values, tuple | list) else values
