"""What is bought for one Mission (chapters 5 and 7): Squadron Assets, and whatever else costs SO."""

from fulcrum_cli.model.actions.day import Adjust
from fulcrum_cli.model.actions.mission import BuyAsset, Spend
from fulcrum_cli.model.cards.box import ASSETS
from fulcrum_cli.model.cards.missing import on_card
from fulcrum_cli.model.cards.schema import AssetCard
from fulcrum_cli.model.effects import Effects
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.names import same
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.rules.core import effects, idle_effects
from fulcrum_cli.rules.core.cards import adopt_card
from fulcrum_cli.rules.core.naming import card_name
from fulcrum_cli.rules.core.transaction import Transaction, rule
from fulcrum_cli.rules.mission import order


@rule
def buy_asset(tx: Transaction, action: BuyAsset) -> None:
    """One Mission for each purchase, and one purchase a Day (ruling S8)."""
    mission, bought = tx.mission, tx.campaign.daybook.assets
    name = card_name(tx, ASSETS, action.name, exact=action.cost is not None)
    tx.require(not same(name, bought), f"{name} was bought today already; once a Day is the limit.")
    order.require_preflight(tx, "Squadron Assets are bought")
    card = _read_card(tx, name, action)
    level = "Veteran" if action.veteran else "Average"
    tx.report("note", what="asset", note=f"Squadron Asset for this Mission: {name} ({level}).")
    if card.text:
        tx.say(card.text)
    tx.pay(_price(tx, (card.veteran_cost if action.veteran else card.cost) or 0), name)
    tx.set_today(assets=(*bought, name))
    tx.set_mission(assets=(*mission.assets, name))
    printed = card.veteran_effects if action.veteran and card.veteran_effects else card.effects
    idle_effects.check_asset(tx, printed)
    effects.apply(tx, printed, name, effects.Reach(mission.airborne, mission.airborne, "mission", discard=None))


def _read_card(tx: Transaction, name: str, action: BuyAsset) -> AssetCard:
    price = "veteran_cost" if action.veteran else "cost"
    typed = AssetCard(veteran_cost=action.cost) if action.veteran else AssetCard(cost=action.cost)
    card = adopt_card(tx, ASSETS, name, typed, quietly=True)
    if card.unknown(price):
        want = on_card(ASSETS, name, price, slot=("cost",))
        tx.ask(f"The price of {name} is not known.", want._replace(field=want.field._replace(word="cost")))
    return card


@rule
def spend(tx: Transaction, action: Spend) -> None:
    tx.during("mission")
    tx.pay(_price(tx, action.amount), action.purpose or "Special Weapons")


def _price(tx: Transaction, amount: int | str) -> int:
    price = tx.amount(amount)
    if price < 0:
        raise Refusal("A price cannot be negative.", Step(Adjust(Effects(so=-price)), "To get SO back"))
    return price
