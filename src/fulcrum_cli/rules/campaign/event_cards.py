"""Finding an Event card by its title. A card has a section for each phase, and the box keeps each apart."""

from fulcrum_cli.model.cards.box import EVENTS
from fulcrum_cli.model.vocabulary import LEGS, Leg
from fulcrum_cli.rules.campaign.titled_cards import is_known
from fulcrum_cli.rules.core.cards import known_card
from fulcrum_cli.rules.core.naming import card_name
from fulcrum_cli.rules.core.transaction import Transaction


def section_name(tx: Transaction, title: str, phase: Leg | None) -> str:
    """The first section that is typed in has the card's title, and another is `Title (phase)`."""
    apart = f"{title} ({phase})"
    if phase and is_known(tx, EVENTS, apart):
        return card_name(tx, EVENTS, apart, exact=True)
    if phase and known_card(tx, EVENTS, title).phase not in (None, phase):
        return apart
    return card_name(tx, EVENTS, title, exact=True)


def known_phases(tx: Transaction, title: str) -> list[Leg]:
    """Return the phases for which a section of the card is known."""
    first = known_card(tx, EVENTS, title).phase
    return [leg for leg in LEGS if leg == first or is_known(tx, EVENTS, f"{title} ({leg})")]
