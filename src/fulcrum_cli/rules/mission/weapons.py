"""Weapon and enemy counters (chapter 3): named in the box, or given as the numbers on the counter."""

import re
from functools import lru_cache

from fulcrum_cli.model.actions import BLANK, Load
from fulcrum_cli.model.actions.rolls import RollDecoy, RollEnemy, RollNuclear
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.box import ENEMIES, SHEETS, WEAPONS, Box, once_per_box
from fulcrum_cli.model.cards.fields import Kind
from fulcrum_cli.model.cards.missing import on_card
from fulcrum_cli.model.cards.schema import EnemyCard, WeaponCard
from fulcrum_cli.model.errors import Refusal, Usage
from fulcrum_cli.model.names import did_you_mean, fold
from fulcrum_cli.model.remedies import Add, Omit, Step
from fulcrum_cli.rules.core import unknowns
from fulcrum_cli.rules.core.cards import adopt_card, ask_for
from fulcrum_cli.rules.core.naming import card_name
from fulcrum_cli.rules.core.transaction import Transaction

CANNON = "Cannon"


@lru_cache(maxsize=1024)
def numbers(typed: str) -> tuple[int, ...] | None:
    """`3/5/7/9`, if that is what was typed."""
    if not re.fullmatch(r"[0-9+/]+", typed):
        return None
    found = tuple(int(part) for part in re.findall(r"(?:^|(?<=/))([0-9]{1,2})\+?(?=/|$)", typed))
    if not 0 < len(found) <= 4 or len(found) != typed.count("/") + 1 or list(found) != sorted(found):
        raise Usage(
            f"'{typed}' is not a counter's numbers.",
            "Give one to four, lowest first, such as 7 or 3/5/7/9.",
            Add("pilot", "To name a Pilot"),
        )
    return found


def refuse_a_check(distance: int | None, altitude: str | None) -> None:
    """Refuse a Range or an altitude, for a counter that is given by its numbers alone."""
    if distance is not None or altitude:
        key = "altitude" if distance is None else "range"
        raise Usage(f"A counter's numbers give no {key} to check. Name the counter instead.", Omit(key))


def weapon_card(campaign: Campaign, name: str) -> WeaponCard:
    return _weapon_card(campaign.cards, name)


@once_per_box
def _weapon_card(box: Box, name: str) -> WeaponCard:
    if hit := numbers(name):
        return WeaponCard(hit=hit)
    return unknowns.with_built_in(WEAPONS, name, WEAPONS.get(box, name))


def weapon_name(tx: Transaction, typed: str) -> str:
    """The name in full. The campaign takes a copy of the counter, if the box has it."""
    if numbers(typed):
        return typed
    if fold(typed) == fold(CANNON):
        return CANNON
    name = card_name(tx, WEAPONS, typed)
    if fold(name) != fold(typed) and tx.campaign.mission:  # the sheet may list a weapon of just that name
        ask_for(tx, SHEETS, tx.campaign.sheet, "standard_weapons", "special_weapons", kind="needed")
    adopt_card(tx, WEAPONS, name)
    return name


FOR_FIRING = ("kind", "hit", "range")
_ON_NO_COUNTER = ("a Site", "a Bandit", "a Bogey", "Bogey", "Objective")  # the names of enemies that have none


def ask_about(tx: Transaction, name: str, *keys: str, kind: Kind | None = None) -> None:
    """Say that a rule depends on these values of a weapon. One that is given by its numbers has no card."""
    if not numbers(name) and name != CANNON:
        ask_for(tx, WEAPONS, name, *keys, kind=kind)


def ask_about_enemy(tx: Transaction, name: str, *keys: str, kind: Kind | None = None) -> None:
    """Say that a rule depends on these values of an enemy's counter."""
    if not numbers(name) and name not in _ON_NO_COUNTER:
        ask_for(tx, ENEMIES, name, *keys, kind=kind)


def counters(tx: Transaction, load: Load) -> list[str]:
    """One name for each counter, in the order declared."""
    names = []
    for count, typed in load:
        names += [weapon_name(tx, typed)] * count
    return names


def require_numbers(tx: Transaction, name: str) -> WeaponCard:
    card = weapon_card(tx.campaign, name)
    if not card.hit:
        hint = did_you_mean(name, set(tx.env.names(WEAPONS)) - {name})
        wants = [on_card(WEAPONS, name, "hit")]
        if not card.kind:
            wants.append(on_card(WEAPONS, name, "kind", choices=("air", "ground", "nuclear")))
        tx.ask(
            f"The Attack numbers of {name} are not known.{hint} They may also be typed in place of its name.", *wants
        )
    return card


def enemy(tx: Transaction, typed: str) -> tuple[str, EnemyCard]:
    if found := numbers(typed.replace(",", "/")):
        if len(found) != 3:
            raise Usage(f"An enemy counter has three Attack numbers, not '{typed}'.", "For example: 3/6/9")
        return typed.replace(",", "/"), EnemyCard(attack=(found[0], found[1], found[2]))
    if fold(typed) in ("site", "bandit", "bogey"):
        return f"a {typed.title()}", EnemyCard(kind="site" if fold(typed) == "site" else "bandit")
    name = card_name(tx, ENEMIES, typed)
    return name, adopt_card(tx, ENEMIES, name)


def carried(campaign: Campaign, who: str) -> dict[str, int]:
    sortie = campaign.mission.flight.get(who) if campaign.mission else None
    return sortie.weapons if sortie and sortie.weapons else {}


def weight(campaign: Campaign, load: dict[str, int], *kinds: str) -> int:
    """Known Weight Points, of the given kinds or of all."""
    cards = ((weapon_card(campaign, name), count) for name, count in load.items())
    return sum((card.wp or 0) * count for card, count in cards if not kinds or card.kind in kinds)


def describe(load: dict[str, int]) -> str:
    return ", ".join(f"{count}x{name}" for name, count in load.items()) or "nothing"


def refuse_unfired(card: WeaponCard, name: str) -> None:
    if card.kind == "pod":
        works_in = Step(RollEnemy(BLANK), "It works in", instead=(RollDecoy(),))
        raise Refusal(f"{name} is no weapon, and is never expended.", works_in)
    if card.kind == "nuclear":
        raise Refusal(
            f"{name} is nuclear: it cannot Suppress, cancel or make an ordinary Attack.", Step(RollNuclear(name), "Use")
        )
