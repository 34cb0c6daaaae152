"""Identify and Escort on the board (chapter 16)."""

from msgspec.structs import replace

from fulcrum_cli.model.actions.board import Escort, Identify
from fulcrum_cli.model.actions.rolls import RollEscort, RollIdentify
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.display import as_on_the_map
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.names import listed
from fulcrum_cli.rules.board import initiative, state
from fulcrum_cli.rules.board.bogeys import reveal, unescorted
from fulcrum_cli.rules.board.cup import Cup
from fulcrum_cli.rules.combat import attacks, interceptor
from fulcrum_cli.rules.core.transaction import Transaction, rule


def identify_roll(campaign: Campaign, who: str) -> RollIdentify:
    return RollIdentify(bogeys=len(state.enemies(campaign, "bogey", state.of(campaign).aircraft[who].area)), pilot=who)


def escort_roll(campaign: Campaign, who: str, key: str) -> RollEscort:
    """Only ordinary Bandits get in the way (ruling I13)."""
    enemy = state.of(campaign).enemies[key]
    bandits = sum(not each.objective for each in state.enemies(campaign, "bandit", enemy.area).values())
    return RollEscort(bandits=bandits, very_high=bool(state.card(campaign, enemy).very_high), pilot=who)


def _actor(tx: Transaction, action: Identify | Escort) -> str:
    interceptor.require_campaign(tx, "That")
    state.during(tx, "Identify and Escort belong to the attack steps", "fast", "slow")
    who = state.pilot(tx, action.pilot)
    attacks.require_able(tx, who)
    initiative.spend(tx, who, action)
    return who


@rule
def identify(tx: Transaction, action: Identify) -> None:
    who, draws = _actor(tx, action), Cup(tx, action.drawn)
    position, called = state.of(tx.campaign).aircraft[who], tx.campaign.called(who)
    bogeys = list(state.enemies(tx.campaign, "bogey", position.area))
    if not bogeys:
        areas = dict.fromkeys(each.area for each in state.enemies(tx.campaign, "bogey").values())
        raise Refusal(f"No Bogey is in {called}'s Area.", f"Bogeys are in: {as_on_the_map(areas)}." if areas else "")
    tx.require(not position.identified, f"{called} has tried this Turn, and SA gives no second try.")
    state.change_position(tx, who, identified=True)
    roll = replace(identify_roll(tx.campaign, who), mod=action.mod, skills=action.skills)
    if interceptor.attempt(tx, roll):
        for key in bogeys:
            reveal(tx, draws, key)
    draws.close()


@rule
def escort(tx: Transaction, action: Escort) -> None:
    who = _actor(tx, action)
    free = unescorted(tx.campaign, state.of(tx.campaign).aircraft[who].area)
    key = state.find_enemy(tx.campaign, action.at) if action.at else next(iter(free), "")
    if key not in free:
        remedy = f"He can Escort {listed(free, 'or')}." if free else "A Bogey must be Identified first."
        raise Refusal("Only an Air Objective in his own Area, not yet Escorted, can be Escorted.", remedy)
    if interceptor.attempt(tx, replace(escort_roll(tx.campaign, who, key), mod=action.mod, skills=action.skills)):
        interceptor.hold(tx, who, key)
