"""Squadron Assets: buying one when it pays, and making its attacks."""

from collections.abc import Iterator
from math import exp, sqrt

from msgspec.structs import replace

from fulcrum_cli.advice.planning import chances, worth
from fulcrum_cli.advice.planning.job import OBJECTIVE, Work, at_peace, effort_of, most
from fulcrum_cli.advice.results import Advice, Alternative
from fulcrum_cli.advice.tactics.fight import Fight
from fulcrum_cli.model.actions.board import Attack
from fulcrum_cli.model.actions.mission import BuyAsset
from fulcrum_cli.model.board import TARGET
from fulcrum_cli.model.cards.schema import WeaponCard
from fulcrum_cli.model.clauses.effects import Effects
from fulcrum_cli.model.clauses.structure import clauses
from fulcrum_cli.model.names import same, slug
from fulcrum_cli.model.vocabulary import by_length
from fulcrum_cli.rules.board import sighting
from fulcrum_cli.rules.combat import attacks
from fulcrum_cli.rules.queries import board_choices

SPARED = 0.03  # what a Hit by an Asset saves in weapons and in time under fire, even when the job is sure
USUAL_DOUBT = 0.6  # the VP in doubt on the Mission for which `worth` prices a modifier


def purchase(fight: Fight, chance: float) -> Advice | None:
    """Advise the side of an Asset that gains most over its price, for a flight that has this chance without it."""
    gains = {
        (name, veteran, cost): _worth(fight, effects, chance) - cost * fight.price.so
        for name, veteran, cost, effects in _offers(fight)
    }
    if not gains:
        return None
    name, veteran, cost = best = max(gains, key=lambda offer: gains[offer])
    if (gain := gains.pop(best)) <= 0:
        return None
    others = [Alternative(f"{'the Veteran ' * side}{other}", gain - its) for (other, side, _), its in gains.items()]
    why = f"{name} is worth more than its {cost} SO to a flight with about {chance:.0%} to succeed."
    return Advice((BuyAsset(slug(name), veteran=veteran),), why, [*others, Alternative("to buy none", gain)])


def _offers(fight: Fight) -> Iterator[tuple[str, bool, int, Effects]]:
    """Yield each side that can be bought: the name, whether it is the Veteran side, its price and its effects."""
    campaign = fight.campaign
    for name, card in campaign.cards.assets.items():
        sides = ((False, card.cost, card.effects), (True, card.veteran_cost, card.veteran_effects or card.effects))
        for veteran, printed, effects in () if same(name, campaign.daybook.assets) else sides:
            if (
                effects
                and printed is not None
                and (cost := by_length(printed, campaign.length)) <= fight.price.spare_so
            ):
                yield name, veteran, cost, effects


def _worth(fight: Fight, effects: Effects, chance: float) -> float:
    """Return what an Asset adds to a flight that has this chance without it."""
    stake, found, work = max(0.0, fight.stake), 0.0, 0.0
    missions = min(1.5, 0.2 + (1 - chance) * stake / USUAL_DOUBT)
    for clause in clauses(effects):
        found += worth.of_effects(fight.campaign, replace(clause, attacks=None), fight.price, missions)
        if clause.attacks and not at_peace(fight.campaign):
            work += clause.attacks.times * most(effort_of(WeaponCard(hit=clause.attacks.numbers), fight.job, 0))
    need = fight.job.work
    work = min(work, need)
    odds = max(chance, chances.HOPELESS) * exp(1.7 * work / sqrt(1 + 1.5 * need))  # as in `chances.of_reaching`
    return found + (stake * (odds / (odds + 1 - chance) - chance) + SPARED * work if work else 0.0)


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
