"""Squadron Assets: buying one when it pays, and making its attacks."""

from collections.abc import Iterator
from math import exp, sqrt
from typing import NamedTuple

from msgspec.structs import replace

from fulcrum_cli.advice.planning import chances, worth
from fulcrum_cli.advice.planning.job import OBJECTIVE, Work, at_peace, effort_of, most
from fulcrum_cli.advice.results import Advice, Alternative
from fulcrum_cli.advice.tactics.fight import Fight
from fulcrum_cli.model.actions.board import Attack
from fulcrum_cli.model.actions.mission import BuyAsset
from fulcrum_cli.model.board import TARGET
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.schema import WeaponCard
from fulcrum_cli.model.clauses.effects import Effects
from fulcrum_cli.model.clauses.structure import clauses
from fulcrum_cli.model.names import listed, same, slug
from fulcrum_cli.model.vocabulary import by_length
from fulcrum_cli.rules.board import sighting
from fulcrum_cli.rules.combat import attacks
from fulcrum_cli.rules.queries import board_choices

SPARED = 0.03  # what a Hit by an Asset saves in weapons and in time under fire, even when the job is sure
USUAL_DOUBT = 0.6  # the VP in doubt on the Mission for which `worth` prices a modifier
# The modifiers that gain nothing on an Interceptor Mission, and on one that is not to attack.
_OVER_THE_GROUND = ("atg", "sites", "approach_sites", "site_rolls", "move_sites", "extra_hits")
_UNDER_FIRE = ("enemy", "bandit_rolls", "ecm", "wp", "cannon", "suppression", "attack_rolls")


class Offer(NamedTuple):
    """One side of an Asset."""

    name: str
    veteran: bool
    cost: int
    effects: Effects


def offers(campaign: Campaign) -> list[Offer]:
    """Return each side that can be bought."""
    found = []
    for name, card in campaign.cards.assets.items():
        sides = ((False, card.cost, card.effects), (True, card.veteran_cost, card.veteran_effects or card.effects))
        for veteran, printed, effects in () if same(name, campaign.daybook.assets) else sides:
            if effects and printed is not None:
                found.append(Offer(name, veteran, by_length(printed, campaign.length), effects))
    return [each for each in found if each.cost <= worth.prices(campaign).spare_so]


def purchase(fight: Fight, chance: float) -> Advice | None:
    """Advise the Assets that gain more than their price, the best first, for a flight that has this chance without."""
    left, so, hope, bought, others = offers(fight.campaign), fight.price.spare_so, chance, [], []
    while left:
        gains = {each: _worth(fight, each.effects, hope) - each.cost * fight.price.so for each in left}
        best = max(gains, key=lambda each: gains[each])
        if gains[best] <= 0:
            break
        bought.append(best)
        others.append(Alternative(f"to do without {best.name}", gains[best]))
        so, hope = so - best.cost, _with_its_attacks(fight, best.effects, hope)
        left = [each for each in left if each.name != best.name and each.cost <= so]
    if not bought:
        return None
    names, cost = listed(each.name for each in bought), sum(each.cost for each in bought)
    why = f"{names} should repay {cost} SO, to a flight with about {chance:.0%} to succeed."
    return Advice(tuple(BuyAsset(slug(each.name), veteran=each.veteran) for each in bought), why, others)


def _worth(fight: Fight, effects: Effects, chance: float) -> float:
    """Return what an Asset adds to a flight that has this chance without it."""
    stake = max(0.0, fight.stake)
    missions = min(1.5, 0.2 + (1 - chance) * stake / USUAL_DOUBT)
    idle = dict.fromkeys(_OVER_THE_GROUND if fight.campaign.interceptor else (), 0)
    idle |= dict.fromkeys(_UNDER_FIRE if at_peace(fight.campaign) else (), 0)
    others = (replace(clause, attacks=None, **idle) for clause in clauses(effects))
    found = sum(worth.of_effects(fight.campaign, clause, fight.price, missions) for clause in others)
    return found + stake * (_with_its_attacks(fight, effects, chance) - chance) + SPARED * _work(fight, effects)


def _work(fight: Fight, effects: Effects) -> float:
    """Return what an Asset's attacks do toward the job."""
    every = [] if at_peace(fight.campaign) else [each.attacks for each in clauses(effects) if each.attacks]
    return min(
        fight.job.work, sum(each.times * most(effort_of(WeaponCard(hit=each.numbers), fight.job, 0)) for each in every)
    )


def _with_its_attacks(fight: Fight, effects: Effects, chance: float) -> float:
    """Return the chance of a flight that an Asset helps, by the curve of `chances.of_reaching`."""
    if not (work := _work(fight, effects)):
        return chance
    odds = max(chance, chances.HOPELESS) * exp(1.7 * work / sqrt(1 + 1.5 * fight.job.work))
    return odds / (odds + 1 - chance)


def attack(fight: Fight) -> Advice | None:
    """Advise an Asset's attack. It goes before the Pilots', so that they know what is left to do."""
    campaign = fight.campaign
    for name in board_choices.assets(campaign, fight.mission):
        left = attacks.asset_attack(campaign, name)
        if not left or not left.effects.attacks:
            continue
        gains = dict(_marks(fight, WeaponCard(hit=left.effects.attacks.numbers)))
        key = max(gains, key=lambda key: gains[key], default=TARGET)
        if (gain := gains.pop(key, 0.0)) > 0:
            others = [Alternative(f"to attack {fight.board.label(each)}", gain - its) for each, its in gains.items()]
            why = f"{name} does most good against {fight.board.label(key)}."
            return Advice((Attack(pilot=slug(name), at=key),), why, [*others, Alternative("to hold fire", gain)])
    return None


def _marks(fight: Fight, card: WeaponCard) -> Iterator[tuple[str, float]]:
    """Yield each mark with the worth of one attack on it. While Objectives are unseen, the attack is kept for them."""
    if fight.job.hits and (odds := chances.of_weapon(card, fight.job.target, 0)):
        yield TARGET, _worth_of_work(fight, min(odds.mean, fight.job.hits))
    for key, enemy in fight.board.enemies.items():
        if enemy.kind == "bogey" or (fight.board.unseen and not enemy.objective):
            continue
        if odds := chances.of_weapon(card, sighting.foe(fight.campaign, key), 0):
            work = OBJECTIVE * odds.hit if enemy.objective and fight.job.objectives else 0.0
            yield key, _worth_of_work(fight, work) + odds.hit * fight.worth_of_threat(key)


def _worth_of_work(fight: Fight, work: float) -> float:
    if not work or fight.stake <= 0:
        return 0.0
    return fight.stake * (fight.chance((Work(work, 0.0),) * len(fight.job.tasks)) - fight.chance()) + SPARED * work
