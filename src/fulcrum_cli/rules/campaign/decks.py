"""Drawing from decks that are written in a box, as the practice set's are."""

from collections.abc import Callable

from fulcrum_cli.model import forms
from fulcrum_cli.model.actions.board import DealTarget, DealZampolit
from fulcrum_cli.model.actions.day import DrawTarget, ZampolitCard
from fulcrum_cli.model.box import (
    ZAMPOLIT_CARDS,
    C,
    Shelf,
)
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.effects import Effects
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.wants import in_action
from fulcrum_cli.rules.campaign import daily_ops
from fulcrum_cli.rules.core import dice, zones
from fulcrum_cli.rules.core.cards import adopt_card, adopt_sheet
from fulcrum_cli.rules.core.transaction import Transaction


def deal(tx: Transaction, shelf: Shelf[C], fits: Callable[[C], bool], by_hand: str) -> tuple[str, C]:
    """No card comes twice until its deck has run out."""
    boxed = (tx.env.card(shelf, name) for name in sorted(tx.env.names(shelf)))
    if not (deck := [name for name, card in filter(None, boxed) if fits(card)]):
        raise Refusal("The box has no such deck.", f"Draw a real card, and record it with: fulcrum {by_hand}")
    discards = tx.campaign.discards.get(shelf.key, ())
    if not set(deck) - set(discards):
        discards = tuple(name for name in discards if name not in deck)
    name = dice.deal(tx, [name for name in deck if name not in discards], "Card")
    tx.set(discards={**tx.campaign.discards, shelf.key: (*discards, name)})
    return name, adopt_card(tx, shelf, name)


def decide(tx: Transaction, answer: bool | None, card: str, slot: str, question: str) -> bool:
    if answer is None:
        tx.ask(card, in_action(slot, question, forms.YES_NO, default=False, optional=True))
    return bool(answer)


def deal_zampolit(tx: Transaction, action: DealZampolit) -> None:
    tx.during("daily-operations")
    name, card = deal(tx, ZAMPOLIT_CARDS, lambda _: True, "day zampolit")
    may = bool(card.optional and tx.campaign.co)
    override = may and decide(tx, action.override, f"{name} (Optional): {card.text}", "override", "Override it")
    played = ZampolitCard(name, card.effects or Effects(), card.on_success, card.on_failure, may, override)
    daily_ops.zampolit_card(tx, played, card.text)


def targets_left(campaign: Campaign) -> list[int]:
    return sorted((zones.listed_targets(campaign) or set()) - {*daily_ops.in_play(campaign), *campaign.destroyed})


def deal_target(tx: Transaction, action: DealTarget) -> None:
    tx.during("daily-operations")
    adopt_sheet(tx)
    if not zones.listed_targets(tx.campaign):
        raise Refusal(
            "The Campaign Sheet's zones do not list its Targets.", "Draw a real card: fulcrum day draw TARGET"
        )
    if not (deck := targets_left(tx.campaign)):
        raise Refusal("The Target deck is empty.", "Next: fulcrum day select TARGET, or day rest")
    daily_ops.draw_target(tx, DrawTarget(dice.deal(tx, deck, "Target")))
