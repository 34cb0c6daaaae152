"""Which card a typed name means."""

import re

from fulcrum_cli.model import names
from fulcrum_cli.model.cards.box import AREAS, EVENTS, TARGETS, C, CardType, not_reading
from fulcrum_cli.model.cards.known_names import MENTIONED, PossibleTypo, mentioned
from fulcrum_cli.model.vocabulary import LEGS
from fulcrum_cli.rules.core.transaction import Transaction

_SECTION = re.compile(rf" \(({'|'.join(LEGS)})\)$", re.IGNORECASE)


@not_reading()
def card_name(tx: Transaction, card_type: CardType[C], typed: str, *, exact: bool = False) -> str:
    """The full name of the card that `typed` means; `typed` itself if there is no such card.

    With `exact`, as when values are typed with it, a part of a name will not do. Before a new name is taken that is
    much like a known one, a player is asked.
    """
    if name := card_type.spelling(tx.campaign.cards, typed):
        return name
    if boxed := tx.env.card(card_type, typed):
        return boxed[0]
    if card_type in (TARGETS, AREAS):
        return typed
    known = _known(tx, card_type)
    if name := names.same(typed, known) if exact else names.find_card(typed, known):
        return name
    if like := names.look_alike(typed, known):
        tx.env.ask(f"No {card_type.word} is called '{typed}' yet.", PossibleTypo(typed, like).want)
    return typed


def event_title(name: str) -> str:
    """The card's own title, without the phase that names one of its sections."""
    return _SECTION.sub("", name)


def _with_cards(tx: Transaction, card_type: CardType[C]) -> list[str]:
    return names.distinct((*tx.env.names(card_type), *card_type.of(tx.campaign.cards)))


def _known(tx: Transaction, card_type: CardType[C]) -> list[str]:
    """Lance is never taken for Long Lance just because its own counter is not typed in yet."""
    known = _with_cards(tx, card_type)
    if card_type is EVENTS:
        return names.distinct(event_title(name) for name in known)
    if others := MENTIONED.get(card_type):
        return names.distinct((*tx.env.names(others), *mentioned(tx.campaign.cards, others), *known))
    return known
