"""Asking about a Target card. A Trait implies its questions, and their absence implies that there are none."""

from typing import Any

from msgspec.structs import replace

from fulcrum_cli.model.cards.box import TARGETS, Box, overlay
from fulcrum_cli.model.cards.missing import NONE, on_card
from fulcrum_cli.model.cards.target import OBJECTIVE_TRAITS, TargetCard
from fulcrum_cli.model.vocabulary import TRACKS, Trait
from fulcrum_cli.rules.core import improvement_text
from fulcrum_cli.rules.core.cards import adopt_card, ask_for, known_card
from fulcrum_cli.rules.core.transaction import Transaction

_TRAIT_OF: dict[str, Trait] = {
    "overkill": "overkill",
    "bonus": "bonus",
    "penalty": "penalty",
    "improvement": "improvement",
    "while_in_play": "improvement",
    "each_day": "improvement",
}


def _ruled_out(card: TargetCard, key: str) -> bool:
    """Whether the rest of the card says that it has no such thing."""
    if card.unknown("traits"):
        return False
    if key == "objectives":
        return bool(card.hits) and not any(map(card.has, OBJECTIVE_TRAITS))
    if key in ("while_in_play", "each_day") and improvement_text.effects_of(card.improvement or ""):
        return True
    return key in _TRAIT_OF and not card.has(_TRAIT_OF[key])


def _unlikely(tx: Transaction, card: TargetCard, key: str) -> bool:
    """An Interceptor's Target is its Objectives alone. Any other may take Hits as well."""
    if key == "hits":
        return tx.campaign.interceptor and bool(card.objectives)
    return _ruled_out(card, key)


def as_meant(tx: Transaction, target: int, typed: TargetCard) -> TargetCard:
    """A player who types in a card's Traits gives all of them, and so says what the card lacks."""
    if typed.traits is None or not tx.inquiring:
        return typed
    return _with_absences(known_card(tx, TARGETS, str(target)), typed)


def _with_absences(known: TargetCard, typed: TargetCard) -> TargetCard:
    both = overlay(known, typed)
    lacking = [key for key in (*_TRAIT_OF, "objectives") if both.unknown(key) and _ruled_out(both, key)]
    return replace(typed, absent=(*typed.absent, *lacking))


def ask_about(tx: Transaction, target: int, *keys: str) -> None:
    if tx.inquiring and any(map(tx.campaign.target(target).unknown, keys)):
        card = adopt_card(tx, TARGETS, str(target))
        for key in keys:
            if key == "traits":
                _ask_traits(tx, target, card)
            else:
                ask_for(tx, TARGETS, str(target), key, weight="unlikely" if _unlikely(tx, card, key) else "assumed")


def _ask_traits(tx: Transaction, target: int, card: TargetCard) -> None:
    def into_box(traits: Any) -> Box:
        return TARGETS.only(str(target), _with_absences(card, TargetCard(traits=() if traits is NONE else traits)))

    if card.unknown("traits"):
        tx.ask_later(on_card(TARGETS, str(target), "traits", weight="assumed", into_box=into_box))


def read_when_drawn(tx: Transaction, target: int) -> None:
    """Its Traits count at once, and so does an Improvement. Text that is understood needs no effects beside it."""
    if tx.campaign.target(target).unknown("traits"):
        ask_for(tx, TARGETS, str(target), offer=["name"])
        ask_about(tx, target, "traits")
        tx.ask_pending()
        if tx.campaign.target(target).unknown("traits") and not tx.campaign.target(target).has("improvement"):
            return
    ask_about(tx, target, "improvement")
    tx.ask_pending()
    ask_about(tx, target, "while_in_play", "each_day")


def offer_the_rest(tx: Transaction, target: int) -> None:
    """When it is selected. What only the board needs waits for the board."""
    if not tx.inquiring:
        return
    card = adopt_card(tx, TARGETS, str(target))
    if card.unknown("vp"):
        implied = [key for key in ("overkill", "bonus", "penalty") if card.has(_TRAIT_OF[key])]
        if not _ruled_out(card, "objectives"):
            implied.append("objectives")
        ask_for(tx, TARGETS, str(target), offer=["hits", "vp", "max_aircraft", *TRACKS, *implied])
