"""Cards for a rule: looking one up, and taking it into the campaign, which keeps a copy of all that it uses."""

from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from fulcrum_cli.model import names
from fulcrum_cli.model.box import SHEETS, C, Shelf, overlay
from fulcrum_cli.model.facts import Fact
from fulcrum_cli.model.sheet import Sheet
from fulcrum_cli.model.vocabulary import LEVELS, Level
from fulcrum_cli.rules.core.transaction import Transaction


def known_card(tx: Transaction, shelf: Shelf[C], name: str) -> C:
    """A card as best known, the campaign's copy over the box's. Looking changes nothing."""
    _, boxed = tx.env.card(shelf, name) or (name, shelf.blank)
    return overlay(boxed, shelf.get(tx.campaign.cards, name))


def adopt_card(tx: Transaction, shelf: Shelf[C], name: str, typed: C | None = None, level: Level | None = None) -> C:
    """A card as best known: what is typed, then the campaign's copy, then the box. The campaign keeps it.

    Of a card with sides, only the side at `level` is reported as taken from the box.
    """
    held = shelf.of(tx.campaign.cards)
    spelled, boxed = tx.env.card(shelf, name) or (name, shelf.blank)
    key = shelf.spelling(tx.campaign.cards, name) or spelled
    kept = held.get(key, shelf.blank)
    if typed and typed != shelf.blank:
        own = overlay(kept, typed)
        card = overlay(boxed, own)
        tx.env.remember(shelf.only(key, typed))
    elif boxed in (kept, shelf.blank):  # nothing is new
        return kept
    else:
        own, card = kept, overlay(boxed, kept)
    if card != kept:
        tx.set(cards=replace(tx.campaign.cards, **{shelf.key: {**held, key: card}}))
    taken = _added(to_builtins(own), to_builtins(card), level) if card != own else {}
    if taken:
        tx.facts.append(Fact("card", key, shelf.word, after=taken))
    return card


def adopt_sheet(tx: Transaction, typed: Sheet | None = None) -> Sheet:
    return adopt_card(tx, SHEETS, tx.campaign.sheet, typed)


def card_name(tx: Transaction, shelf: Shelf[Any], typed: str, *, exact: bool = False) -> str:
    """The full name of the card that `typed` means; `typed` itself if there is no such card."""
    held = shelf.of(tx.campaign.cards)
    if name := names.same(typed, held):
        return name
    if boxed := tx.env.card(shelf, typed):
        return boxed[0]
    if exact or "-" in names.slug(typed):  # KAB-500L must never be taken for KAB-500L-KE
        return typed
    known = {names.fold(name): name for name in (*tx.env.names(shelf), *held)}
    return names.find(typed, known.values()) or typed


def _added(before: dict[str, Any], after: dict[str, Any], level: Level | None) -> dict[str, Any]:
    def flat(card: dict[str, Any]) -> dict[str, Any]:
        return {**{key: value for key, value in card.items() if key not in LEVELS}, **card.get(level or "", {})}

    had = flat(before)
    return {key: value for key, value in flat(after).items() if had.get(key) != value}
