"""Drawing from decks that are written in a box, as the practice set's are."""

from collections.abc import Callable

from fulcrum_cli.model.actions import BLANK, Action
from fulcrum_cli.model.actions.board import DealTarget, DealZampolit
from fulcrum_cli.model.actions.day import DownTime, DrawTarget, SelectTargets, ZampolitCard
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import ZAMPOLIT_CARDS, C, CardType
from fulcrum_cli.model.cards.missing import offer
from fulcrum_cli.model.clauses.effects import Effects
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.names import choose
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.rules.campaign import daily_ops, zampolit_cards
from fulcrum_cli.rules.core import dice, lasting, zones
from fulcrum_cli.rules.core.cards import adopt_card, adopt_sheet
from fulcrum_cli.rules.core.transaction import Transaction, rule


def deal(tx: Transaction, card_type: CardType[C], fits: Callable[[C], bool], by_hand: Action) -> tuple[str, C]:
    """No card comes twice until its deck has run out."""
    boxed = (tx.env.card(card_type, name) for name in sorted(tx.env.names(card_type)))
    deck = [name for name, card in filter(None, boxed) if fits(card)]
    if not deck:
        raise Refusal("The box has no such deck.", Step(by_hand, "Draw a real card, and record it with"))
    discards = tx.campaign.discards.get(card_type.key, ())
    if not set(deck) - set(discards):
        discards = tuple(name for name in discards if name not in deck)
    name = dice.deal(tx, [name for name in deck if name not in discards], "Card")
    tx.set(discards={**tx.campaign.discards, card_type.key: (*discards, name)})
    return name, adopt_card(tx, card_type, name)


def decide(tx: Transaction, answer: bool | None, card: str, slot: str, question: str) -> bool:
    if answer is None:
        tx.ask(card, offer(slot, question, formats.YES_NO, default=False))
    return bool(answer)


def among(tx: Transaction, card_type: CardType[C], name: str, titles: tuple[str, ...]) -> bool:
    """Whether the card that came is one that the player named beforehand."""
    return name in [choose(title, tx.env.names(card_type), "card in the deck") for title in titles]


@rule
def deal_zampolit(tx: Transaction, action: DealZampolit) -> None:
    tx.during("daily-operations")
    name, card = deal(tx, ZAMPOLIT_CARDS, lambda _: True, ZampolitCard(BLANK))
    optional, override = bool(card.is_optional and tx.campaign.co), False
    if action.override_if:
        override = among(tx, ZAMPOLIT_CARDS, name, action.override_if) and optional
    elif optional:
        override = decide(
            tx,
            action.override,
            f"{name} (Optional): {card.text or lasting.said(*card.clauses)}",
            "override",
            "Override it",
        )
    played = ZampolitCard(name, card.effects or Effects(), card.on_success, card.on_failure, optional, override)
    zampolit_cards.play_dealt(tx, played, card.text)


def targets_left(campaign: Campaign) -> list[int]:
    return sorted((zones.listed_targets(campaign) or set()) - {*daily_ops.in_play(campaign), *campaign.destroyed})


@rule
def deal_target(tx: Transaction, action: DealTarget) -> None:
    tx.during("daily-operations")
    adopt_sheet(tx)
    if not zones.listed_targets(tx.campaign):
        raise Refusal(
            "The Campaign Sheet's zones do not list its Targets.", Step(DrawTarget(BLANK), "Draw a real card")
        )
    deck = targets_left(tx.campaign)
    if not deck:
        raise Refusal("The Target deck is empty.", Step(SelectTargets(BLANK), instead=(DownTime(),)))
    daily_ops.draw_target(tx, DrawTarget(dice.deal(tx, deck, "Target")))
