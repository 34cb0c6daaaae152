"""Answering an attack: to take it, Evade, Suppress it, or cancel an Event's."""

from collections.abc import Iterator

from msgspec.structs import replace

from fulcrum_cli.advice.planning import chances, worth
from fulcrum_cli.advice.planning.job import effort_of, job_of, most
from fulcrum_cli.advice.results import Advice, Alternative
from fulcrum_cli.advice.tactics.fight import MISSILE, Fight, worth_of_a_spare
from fulcrum_cli.model.actions.board import Suppress, TakeFire
from fulcrum_cli.model.actions.mission import Expend
from fulcrum_cli.model.actions.rolls import RollEnemy
from fulcrum_cli.model.board import Incoming
from fulcrum_cli.model.campaign import EventAttack
from fulcrum_cli.model.cards.schema import EnemyCard
from fulcrum_cli.model.facts import total
from fulcrum_cli.model.figures import DAMAGE_STRESS, EVASION_STRESS
from fulcrum_cli.model.names import slug
from fulcrum_cli.rules.board import incoming, state
from fulcrum_cli.rules.combat import defense
from fulcrum_cli.rules.core import crew
from fulcrum_cli.rules.core.transaction import Transaction
from fulcrum_cli.rules.mission import csar, flight, weapons
from fulcrum_cli.rules.queries import sequence

DAMAGED = 0.12  # the share of a loss that Damage brings, as a second one Destroys
SHAKEN = 0.2  # the share of his work that a Pilot loses by being Shaken


class Exposure:
    """What one attack may cost one Pilot. `at_stake` is what the Mission loses without him."""

    def __init__(self, tx: Transaction, roll: RollEnemy, card: EnemyCard, at_stake: float) -> None:
        self.campaign, self.who, self.interfere = tx.campaign, roll.pilot or "", roll.interfere
        self.price, self.at_stake = worth.prices(tx.campaign), at_stake
        self.damaged = tx.mission.flight[self.who].state == "damaged"
        modifier = total(defense.attack_check(tx, roll, roll.enemy, card)[0].modifiers)
        self.taken, self.evaded = (chances.harm(card.attack or (), modifier, evading=each) for each in (False, True))
        free = flight.free_evasions(tx.campaign, self.who)
        self.skills = tuple(slug(each.name) for each in free[:1] if each.is_limited)
        self.to_take, self.to_evade = self._cost(self.taken, 0), self._cost(self.evaded, 0 if free else EVASION_STRESS)

    def _stress(self, more: int) -> float:
        campaign, who = self.campaign, self.who
        now, side = campaign.pilots[who].stress, crew.side(campaign, who)
        cost = self.price.stress * worth.more_strain(campaign, who, more)
        if side.shaken is not None and now <= side.shaken < now + more:
            return cost + self.at_stake
        if side.okay is not None and now <= side.okay < now + more:
            return cost + SHAKEN * self.at_stake
        return cost

    def _cost(self, harm: chances.Hazard, paid: int) -> float:
        """Return the cost of an attack. Each band of Interference is one milder than an attack's."""
        lost = self.price.loss + self.at_stake
        damage = lost if self.damaged else DAMAGED * self.price.loss + self.at_stake
        damage += self.price.stress * (paid + DAMAGE_STRESS)
        worst = (self._stress(paid + 2), damage) if self.interfere else (damage, lost)
        costs = (self._stress(paid + 1), *worst)
        return (1 - sum(harm)) * self._stress(paid) + sum(
            chance * cost for chance, cost in zip(harm, costs, strict=True)
        )

    def risk(self, harm: chances.Hazard) -> float:
        """Return the chance of Damage or worse."""
        return harm.destroyed if self.interfere else harm.damaged + harm.destroyed

    def other(self, *, evading: bool) -> list[Alternative]:
        return [Alternative("not to Evade" if evading else "to Evade", abs(self.to_take - self.to_evade))]

    def says(self, *, evading: bool) -> str:
        taken, evaded = self.risk(self.taken), self.risk(self.evaded)
        if evading:
            return f"Evading cuts the chance of Damage or worse from {taken:.0%} to {evaded:.0%}."
        return f"The chance of Damage or worse is {taken:.0%}; Evading ({evaded:.0%}) is not worth its Stress."


def answer(fight: Fight, attack: Incoming) -> Advice:
    campaign, card = fight.campaign, state.card(fight.campaign, fight.board.enemies[attack.enemy])
    exposure = Exposure(fight.tx, incoming.as_roll(campaign, attack), card, _at_stake(fight, attack.pilot))
    may_evade = incoming.may_evade(campaign, fight.mission, attack)
    evading = may_evade and exposure.to_evade < exposure.to_take
    harm = exposure.to_evade if evading else exposure.to_take
    if not incoming.suppression_objection(campaign, attack) and (shot := _suppression(fight, attack, harm)):
        return shot
    action = TakeFire(evading, exposure.skills if evading else ())
    if not may_evade:
        return Advice((action,), "An escort cannot Evade Interference.")
    return Advice((action,), exposure.says(evading=evading), exposure.other(evading=evading))


def _at_stake(fight: Fight, who: str) -> float:
    """Return what losing him would cost the job. An Interceptor is needed whatever he carries."""
    if who not in fight.strength:
        return 0.0
    his_load = fight.cost_of_losing(fight.strength[who])
    return max(his_load, fight.stake / (2 + len(fight.able))) if fight.campaign.interceptor else his_load


def _suppression(fight: Fight, attack: Incoming, harm: float) -> Advice | None:
    best, advice = 0.0, None
    for who in fight.able:
        for option in fight.options(who, attack.enemy, suppress=True) if attack.enemy in fight.in_reach(who) else ():
            cost = fight.worth_of_a_counter(option)
            if option.card.kind == "air" and not fight.job.done and option.carried < fight.staying + 1:
                cost += 0.5 * option.odds.hit * fight.worth_of_a_kill(attack.enemy)  # a kill lasts
            for count in range(1, min(option.carried, 3) + 1):
                gain = option.odds.any_of(count) * harm - count * cost
                if gain > best:
                    why = f"{fight.campaign.called(who)} has {option.odds.any_of(count):.0%} to cancel the attack."
                    action = Suppress(who, ((count, slug(option.weapon)),))
                    best, advice = gain, Advice((action,), why, [Alternative("not to Suppress it", gain)])
    return advice


def event_attack(tx: Transaction, attack: EventAttack) -> Advice:
    campaign, mission, roll = tx.campaign, tx.mission, sequence.event_roll(attack)
    if not attack.numbers:
        return Advice((), "The Event's Attack numbers are not known. Roll it on the table, and say what happened.")
    roll, stake = defense.in_its_phase(tx, roll), 0.0
    if attack.phase != "home-bound":
        stake = max(0.0, worth.stake(campaign, mission.target, worth.prices(campaign)))
    exposure = Exposure(tx, roll, EnemyCard(attack=attack.numbers), stake / len(mission.flight))
    cheapest = min(_ways_to_cancel(tx, attack, stake), default=None)
    if cheapest and cheapest[0] < min(exposure.to_take, exposure.to_evade):
        _, who, name = cheapest
        risk = exposure.risk(exposure.taken)
        feared = f"has {risk:.0%} for Damage or worse" if risk else "could only cause Stress"
        why = f"It is worth one {name} to cancel the attack, which {feared}."
        other = Alternative("to face the attack", min(exposure.to_take, exposure.to_evade) - cheapest[0])
        return Advice((Expend(who, ((1, slug(name)),)),), why, [other])
    if evading := exposure.to_evade < exposure.to_take:
        roll = replace(roll, evade=True, skills=exposure.skills)
    return Advice((roll,), exposure.says(evading=evading), exposure.other(evading=evading))


def _ways_to_cancel(tx: Transaction, attack: EventAttack, stake: float) -> Iterator[tuple[float, str, str]]:
    """Each counter that would do: what it costs to be without it, who has it, and its name."""
    campaign, job = tx.campaign, job_of(tx.campaign, tx.mission.target)
    for who in csar.donors(campaign):
        for name in weapons.carried(campaign, who):
            card = weapons.weapon_card(campaign, name)
            if not attack.cancel or card.kind != attack.cancel:
                continue
            if stake:
                share = most(effort_of(card, job, 0)) / max(2.0, 2 * job.work)
                yield MISSILE + stake * share, who, name
            else:
                yield worth_of_a_spare(campaign, card), who, name
