"""The Day's Zampolit card (chapter 6)."""

from msgspec.structs import replace

from fulcrum_cli.model.actions.day import ZampolitCard
from fulcrum_cli.model.actions.tools import Undo
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import ZAMPOLIT_CARDS
from fulcrum_cli.model.cards.missing import offer
from fulcrum_cli.model.cards.schema import ZampolitDeckCard
from fulcrum_cli.model.clauses.effects import Effects
from fulcrum_cli.model.clauses.structure import clauses, together
from fulcrum_cli.model.errors import Refusal, Usage
from fulcrum_cli.model.facts import Term
from fulcrum_cli.model.figures import OVERRIDE_STRESS
from fulcrum_cli.model.remedies import Add, Omit, Step
from fulcrum_cli.rules.campaign import titled_cards
from fulcrum_cli.rules.core import crew, effects, lasting
from fulcrum_cli.rules.core.cards import adopt_card, known_card
from fulcrum_cli.rules.core.naming import card_name
from fulcrum_cli.rules.core.transaction import Transaction, rule

_PARTS = ("effects", "on_success", "on_failure")


@rule
def record(tx: Transaction, action: ZampolitCard) -> None:
    _check_due(tx)
    if action.no_effect and (action.effects != Effects() or action.on_success or action.on_failure):
        raise Usage("Effects are given for a card that is to have none.", Omit("no_effect"))
    if not action.title or action.no_effect:
        _offer_to_override(tx, action, ZampolitDeckCard(effects=action.effects))
        _play(tx, action, None, effects.zampolit_reach(tx.campaign))
        return
    typed = replace(ZampolitDeckCard(), **{key: titled_cards.printed(getattr(action, key)) for key in _PARTS})
    described = typed != ZampolitDeckCard()
    title = card_name(tx, ZAMPOLIT_CARDS, action.title, exact=described)
    if described:
        typed = replace(titled_cards.in_place_of_the_old(typed, *_PARTS), optional=action.optional or None)
        card = adopt_card(tx, ZAMPOLIT_CARDS, title, typed, quietly=True)
        _offer_to_override(tx, action, ZampolitDeckCard(effects=action.effects))
    else:
        card = _recall(tx, title, action)
        action = replace(action, effects=titled_cards.with_choices(card.effects, action.effects) or action.effects)
        action = replace(action, on_success=card.on_success, on_failure=card.on_failure)
    action = replace(action, title=title, optional=action.optional or bool(card.optional))
    _play(tx, action, None if described else card.text, effects.zampolit_reach(tx.campaign))


def _recall(tx: Transaction, title: str, action: ZampolitCard) -> ZampolitDeckCard:
    if not titled_cards.is_described(tx, ZAMPOLIT_CARDS, title, *_PARTS):
        card = known_card(tx, ZAMPOLIT_CARDS, title)
        if not (action.override and (action.optional or card.is_optional)):
            titled_cards.ask_about(tx, ZAMPOLIT_CARDS, title, ZampolitDeckCard(), *_PARTS, "optional")
        return card
    adopt_card(tx, ZAMPOLIT_CARDS, title, ZampolitDeckCard(optional=action.optional or None), quietly=True)
    card = titled_cards.recall(tx, ZAMPOLIT_CARDS, title)
    _offer_to_override(tx, replace(action, title=title), card)
    return card


def _offer_to_override(tx: Transaction, action: ZampolitCard, card: ZampolitDeckCard) -> None:
    if card.is_optional and tx.campaign.co and not action.override:
        text = card.text or lasting.said(*(replace(each, optional=False) for each in card.clauses))
        tx.ask(
            f"{action.title or 'The card'} (Optional): {text}",
            offer("override", "Override it", formats.MARK, default=False),
        )


def override_stress(card: Effects | None) -> int:
    """Return the Stress that it costs the CO to override a card."""
    printed = (each.override_stress for each in clauses(card))
    return next((stress for stress in printed if stress is not None), OVERRIDE_STRESS)


def play_dealt(tx: Transaction, action: ZampolitCard, text: str | None) -> None:
    _check_due(tx)
    _play(tx, action, text, effects.zampolit_reach(tx.campaign)._replace(discard=None))


def _check_due(tx: Transaction) -> None:
    tx.during("daily-operations")
    drawn = tx.campaign.daybook.zampolit_card
    tx.require(drawn is None, "Today's Zampolit card is already recorded.", Step(Undo(), "To change it"))


def _play(tx: Transaction, action: ZampolitCard, text: str | None, whom: effects.Reach) -> None:
    tx.set_today(zampolit_card=action.title or "")
    tx.heading(f"Zampolit card: {action.title}" if action.title else "Zampolit card")
    if text:
        tx.say(text)
    if action.override:
        tx.require(
            action.optional or action.effects.optional,
            "Only an Optional card can be overridden.",
            Add("optional", "If it is"),
        )
        if not tx.campaign.co:
            raise Refusal("With no CO, nobody can override the Zampolit.", Omit("override"))
        cost = override_stress(action.effects) if action.override_stress is None else action.override_stress
        crew.add_stress(tx, tx.campaign.co, Term(cost, "override"), code="override")
        return
    free = [who for who, pilot in tx.campaign.pilots.items() if not pilot.grounded]
    played = action.effects
    if played.optional:  # he has chosen, by not overriding it
        played = together(replace(each, optional=False) for each in clauses(played))
    effects.apply(tx, played, lasting.ZAMPOLIT, whom)
    tx.set_today(grounded=tuple(who for who in free if tx.campaign.pilots[who].grounded))
    if action.on_success or action.on_failure:
        tx.set_today(on_success=action.on_success, on_failure=action.on_failure)
        tx.remind("The rest depends on the Primary Mission, and is settled at its debrief.")
