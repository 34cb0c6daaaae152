"""Cards for a rule: looking one up, and taking it into the campaign, which keeps a copy of all that it uses."""

from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from fulcrum_cli.model.cards.box import CARD_TYPES, SHEETS, Box, C, CardType, once_per_box, overlay
from fulcrum_cli.model.cards.fields import Kind
from fulcrum_cli.model.cards.sheet import Sheet
from fulcrum_cli.model.data import ABOUT_THE_CARD, Card
from fulcrum_cli.model.facts import Fact
from fulcrum_cli.model.vocabulary import LEVELS, Level
from fulcrum_cli.rules.core import unknowns
from fulcrum_cli.rules.core.transaction import Transaction

_NO_CARDS = Box()


def known_card(tx: Transaction, card_type: CardType[C], name: str) -> C:
    """A card as best known, the campaign's copy over the box's. Looking changes nothing."""
    _, boxed = tx.env.card(card_type, name) or (name, card_type.blank)
    return overlay(boxed, card_type.get(tx.campaign.cards, name))


def adopt_card(
    tx: Transaction,
    card_type: CardType[C],
    name: str,
    typed: C | None = None,
    level: Level | None = None,
    *,
    quietly: bool = False,
) -> C:
    """A card as best known: what is typed, then the campaign's copy, then the box. The campaign keeps it.

    Of a card with sides, only the side at `level` is reported as taken from the box.
    """
    held = card_type.of(tx.campaign.cards)
    spelled, boxed = tx.env.card(card_type, name) or (name, card_type.blank)
    key = card_type.spelling(tx.campaign.cards, name) or spelled
    kept = held.get(key, card_type.blank)
    if typed and typed != card_type.blank:
        own = overlay(kept, typed)
        card = overlay(boxed, own)
        tx.env.remember(card_type.only(key, typed))
    elif boxed in (kept, card_type.blank):  # nothing is new
        return kept
    else:
        own, card = kept, overlay(boxed, kept)
    if card != kept:
        tx.set(cards=replace(tx.campaign.cards, **{card_type.key: {**held, key: card}}))
    taken = _added(to_builtins(own), to_builtins(card), level) if card != own else {}
    if taken and not quietly:
        tx.facts.append(Fact("card", key, card_type.word, after=taken))
    return card


def adopt_sheet(tx: Transaction, typed: Sheet | None = None) -> Sheet:
    return adopt_card(tx, SHEETS, tx.campaign.sheet, typed)


def adopt_answers(tx: Transaction) -> None:
    """What the player has just said of a card counts for more than the campaign's copy."""
    if tx.env.answers == _NO_CARDS:
        return
    for card_type in CARD_TYPES:
        for name, card in card_type.of(tx.env.answers).items():
            adopt_card(tx, card_type, name, card)


def unknown(card: Card, *path: str) -> bool:
    """Whether the value at that path is still to be typed in."""
    part = getattr(card, path[0])
    if part is None or len(path) == 1:
        return card.unknown(path[0])
    return not card.complete and unknown(part, *path[1:])


@once_per_box
def is_lacking(box: Box, card_type: CardType[C], name: str, keys: tuple[str, ...], level: Level | None = None) -> bool:
    """Whether any of these values of a card, or of one of its sides, is still to be typed in."""
    side = (level,) if level else ()
    return any(unknown(card_type.get(box, name), *side, key) for key in keys)


def ask_for(
    tx: Transaction, card_type: CardType[C], name: str, *keys: str, level: Level | None = None, kind: Kind | None = None
) -> None:
    """Say that a rule depends on these values of a card. Each that is unknown is dealt with as its kind demands.

    `kind` is for a rule that uses them in another way than their fields declare. A rare value stays rare.
    """
    if not tx.inquiring or not is_lacking(tx.campaign.cards, card_type, name, keys, level):
        return
    adopt_card(tx, card_type, name, level=level)
    name = card_type.spelling(tx.campaign.cards, name) or name
    wants = unknowns.of_card(tx.campaign, card_type, name, level, keys)
    tx.ask_later(*(want if want.kind == "rare" else want.being(kind) for want in wants))


def ask_of_sheet(tx: Transaction, *keys: str) -> None:
    ask_for(tx, SHEETS, tx.campaign.sheet, *keys)


def _added(before: dict[str, Any], after: dict[str, Any], level: Level | None) -> dict[str, Any]:
    def flat(card: dict[str, Any]) -> dict[str, Any]:
        return {**{key: value for key, value in card.items() if key not in LEVELS}, **card.get(level or "", {})}

    had = flat(_figures(before))
    return {key: value for key, value in flat(_figures(after)).items() if had.get(key) != value}


def _figures(values: Any) -> Any:
    """A card's values, without the record of what it lacks."""
    if isinstance(values, dict):
        return {key: _figures(value) for key, value in values.items() if key not in ABOUT_THE_CARD}
    return [_figures(value) for value in values] if isinstance(values, tuple | list) else values
