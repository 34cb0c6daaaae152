"""Values that hold for some campaigns alone: a price for one length, and the type of an Objective for one sheet."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from fulcrum_cli.model.cards.box import AIRCRAFT, ASSETS, SHEETS, SKILLS, Box, CardType, once_per_box, overlay
from fulcrum_cli.model.cards.sheet import Sheet
from fulcrum_cli.model.cards.target import TargetCard
from fulcrum_cli.model.data import Card
from fulcrum_cli.model.vocabulary import Length

_PRICES: dict[CardType[Card], tuple[str, ...]] = {
    AIRCRAFT: ("cost",),
    SKILLS: ("cost",),
    ASSETS: ("cost", "veteran_cost"),
}


def by_length_key(key: str) -> str:
    return f"{key}_by_length"


def _each_price(box: Box, change: Callable[[Card, str], Card]) -> Box:
    card_types = {}
    for card_type, keys in _PRICES.items():
        cards = card_types[card_type.key] = dict(card_type.of(box))
        for name in cards:
            for key in keys:
                cards[name] = change(cards[name], key)
    return replace(box, **card_types)


def pinned_to(typed: Box, length: Length) -> Box:
    """What was typed in a campaign of that length, as it is remembered. No cost is no cost at any length."""

    def pin(card: Card, key: str) -> Card:
        price = getattr(card, key)
        if not isinstance(price, int) or price == 0:
            return card
        return replace(card, **{key: None, by_length_key(key): {length: price}})

    return _each_price(typed, pin)


@once_per_box
def at_length(box: Box, length: Length) -> Box:
    """A box as a campaign of that length sees it, with plain prices only."""

    def settle(card: Card, key: str) -> Card:
        prices = getattr(card, by_length_key(key))
        if prices is None:
            return card
        return overlay(replace(card, **{by_length_key(key): None}), type(card)(**{key: prices.get(length)}))

    return _each_price(box, settle)


def superseded(remembered: Box, typed: Box) -> Box:
    """Without the prices for single lengths, wherever one is now typed for all."""
    for card_type, name, key in _for_all_lengths(typed):
        if known := card_type.spelling(remembered, name):
            card = replace(card_type.get(remembered, known), **{by_length_key(key): None})
            remembered = replace(remembered, **{card_type.key: card_type.of(remembered) | {known: card}})
    return remembered


def _for_all_lengths(typed: Box) -> Iterator[tuple[CardType[Card], str, str]]:
    for card_type, keys in _PRICES.items():
        for name, card in card_type.of(typed).items():
            yield from ((card_type, name, key) for key in keys if getattr(card, key) is not None or key in card.absent)


def pinned_to_sheet(typed: Box, sheet: str) -> Box:
    """Return what was typed in a campaign on that sheet, with the types of Objectives as the sheet's own."""
    named = {
        number: card.objective for number, card in typed.targets.items() if card.objective_names and card.objective
    }
    if not named:
        return typed
    targets = typed.targets | {number: replace(typed.targets[number], objective=None) for number in named}
    return overlay(replace(typed, targets=targets), SHEETS.only(sheet, Sheet(objectives=named)))


@once_per_box
def on_sheet(box: Box, sheet: str) -> Box:
    """Return a box as a campaign on that sheet sees it, with the sheet's Objectives on their Targets."""
    key = SHEETS.spelling(box, sheet)
    if not key or not (named := box.sheets[key].objectives):
        return box
    rest = replace(box, sheets=box.sheets | {key: replace(box.sheets[key], objectives=None)})
    return overlay(rest, Box(targets={number: TargetCard(objective=name) for number, name in named.items()}))
