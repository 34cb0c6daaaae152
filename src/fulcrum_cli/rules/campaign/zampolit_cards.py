"""The Day's Zampolit card (chapter 6)."""

from msgspec.structs import replace

from fulcrum_cli.model.actions.day import ZampolitCard
from fulcrum_cli.model.actions.tools import Undo
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import ZAMPOLIT_CARDS
from fulcrum_cli.model.cards.missing import offer
from fulcrum_cli.model.cards.schema import ZampolitDeckCard
from fulcrum_cli.model.effects import Effects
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


def reach(campaign: Campaign) -> effects.Reach:
    """The CO is exempt, unless the card names him (ruling D2)."""
    others = [who for who in campaign.present if who != campaign.co]
    return effects.Reach(others, others, "primary")


@rule
def record(tx: Transaction, action: ZampolitCard) -> None:
    _check_due(tx)
    if action.no_effect and (action.effects != Effects() or action.on_success or action.on_failure):
        raise Usage("Effects are given for a card that is to have none.", Omit("no_effect"))
    if not action.title or action.no_effect:
        _play(tx, action, None, reach(tx.campaign))
        return
    typed = replace(ZampolitDeckCard(), **{key: titled_cards.printed(getattr(action, key)) for key in _PARTS})
    described = typed != ZampolitDeckCard()
    title = card_name(tx, ZAMPOLIT_CARDS, action.title, exact=described)
    if described:
        typed = replace(titled_cards.in_place_of_the_old(typed, *_PARTS), optional=action.optional or None)
        card = adopt_card(tx, ZAMPOLIT_CARDS, title, typed, quietly=True)
    else:
        card = _recall(tx, title, action)
        action = replace(action, effects=titled_cards.with_choices(card.effects, action.effects) or action.effects)
        action = replace(action, on_success=card.on_success, on_failure=card.on_failure)
    action = replace(action, title=title, optional=action.optional or bool(card.optional))
    _play(tx, action, None if described else card.text, reach(tx.campaign))


def _recall(tx: Transaction, title: str, action: ZampolitCard) -> ZampolitDeckCard:
    if not titled_cards.is_described(tx, ZAMPOLIT_CARDS, title, *_PARTS):
        card = known_card(tx, ZAMPOLIT_CARDS, title)
        if not (action.override and (action.optional or card.optional)):
            titled_cards.ask_about(tx, ZAMPOLIT_CARDS, title, ZampolitDeckCard(), *_PARTS, "optional")
        return card
    adopt_card(tx, ZAMPOLIT_CARDS, title, ZampolitDeckCard(optional=action.optional or None), quietly=True)
    card = titled_cards.recall(tx, ZAMPOLIT_CARDS, title)
    if card.optional and tx.campaign.co and not action.override:
        want = offer("override", "Override it", formats.MARK, default=False)
        tx.ask(f"{title} is Optional." if not card.text else f"{title} (Optional): {card.text}", want)
    return card


def play_dealt(tx: Transaction, action: ZampolitCard, text: str | None) -> None:
    _check_due(tx)
    _play(tx, action, text, reach(tx.campaign)._replace(discard=None))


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
        tx.require(action.optional, "Only an Optional card can be overridden.", Add("optional", "If it is"))
        if not tx.campaign.co:
            raise Refusal("With no CO, nobody can override the Zampolit.", Omit("override"))
        cost = OVERRIDE_STRESS if action.override_stress is None else action.override_stress
        crew.add_stress(tx, tx.campaign.co, Term(cost, "override"), code="override")
        return
    free = [who for who, pilot in tx.campaign.pilots.items() if not pilot.grounded]
    effects.apply(tx, action.effects, lasting.ZAMPOLIT, whom)
    tx.set_today(grounded=tuple(who for who in free if tx.campaign.pilots[who].grounded))
    if action.on_success or action.on_failure:
        tx.set_today(on_success=action.on_success, on_failure=action.on_failure)
        tx.remind("The rest depends on the Primary Mission, and is settled at its debrief.")
