"""Asking about a Target card."""

from fulcrum_cli.model.cards.box import TARGETS
from fulcrum_cli.model.cards.missing import Key, on_card
from fulcrum_cli.rules.core.cards import adopt_card, ask_for
from fulcrum_cli.rules.core.transaction import Transaction


def ask_about(tx: Transaction, target: int, *keys: str) -> None:
    ask_for(tx, TARGETS, str(target), *keys)


def read_when_drawn(tx: Transaction, target: int, slot: Key = ()) -> None:
    """Ask for its Traits, which count at once, as an Improvement does. `slot` is where the action takes them."""
    if adopt_card(tx, TARGETS, str(target)).unknown("traits"):
        tx.ask_later(on_card(TARGETS, str(target), "traits", slot=slot))
    tx.ask_pending()
    ask_about(tx, target, "improvement")
    tx.ask_pending()  # text that is understood needs no effects beside it
    ask_about(tx, target, "while_in_play", "each_day")
