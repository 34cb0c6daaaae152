"""The odds of any roll. The rules set the roll up in a scratch transaction, just as they would to make it."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction

from msgspec.structs import replace

from fulcrum_cli.model.actions import Roll, rolls
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.facts import Term
from fulcrum_cli.odds import exact
from fulcrum_cli.odds.results import Chances, Odds
from fulcrum_cli.rules.combat import attack_roll, defense, interceptor, nuclear, plain_rolls
from fulcrum_cli.rules.core.dice import Check
from fulcrum_cli.rules.core.environment import Environment
from fulcrum_cli.rules.core.transaction import Transaction
from fulcrum_cli.rules.mission import csar, events

FURTHER_WP = 6

_CHECKS: dict[type[Roll], Callable[..., Check]] = {
    rolls.RollD10: plain_rolls.d10_check,
    rolls.RollPlacement: plain_rolls.placement_check,
    rolls.RollIgnore: events.ignore_check,
    rolls.RollDecoy: defense.decoy_check,
    rolls.RollNuclear: nuclear.nuclear_check,
    rolls.RollCsar: csar.csar_check,
    rolls.RollIdentify: interceptor.intercept_check,
    rolls.RollEscort: interceptor.intercept_check,
}


def odds(campaign: Campaign, action: Roll, env: Environment, need: int | None) -> Odds:
    tx = Transaction(campaign, env)
    if isinstance(action, rolls.RollAttack):
        found = _attack(tx, action, need)
    elif isinstance(action, rolls.RollEnemy):
        found = _enemy(tx, action, need)
    elif isinstance(action, rolls.RollPick):
        found = Odds(exact.shares(Counter(plain_rolls.candidates(tx, action)).items()), ())
    else:
        check = _CHECKS[type(action)](tx, action)
        chance = None if need is None else exact.check_reaches(check, need)
        beside = _further_weapons(check) if isinstance(action, rolls.RollCsar) else None
        found = Odds(exact.check_odds(check), (_shown(check),), chance=chance, beside=beside)
    return found._replace(need=need, facts=tuple(fact for fact in tx.facts if fact.kind == "warning"))


def _shown(check: Check) -> tuple[str, tuple[Term, ...], bool]:
    return check.what, check.modifiers, check.lower


def _further_weapons(check: Check) -> dict[str, Chances]:
    rows = {}
    for more in range(FURTHER_WP + 1):
        rows[f"+{more} WP"] = exact.check_odds(check._replace(modifiers=(*check.modifiers, Term(more, "WP"))))
    return rows


def _attack(tx: Transaction, action: rolls.RollAttack, need: int | None) -> Odds:
    salvo = attack_roll.prepare(tx, action)
    hits = exact.total_hits(salvo.shots, salvo.done)
    shown = tuple(
        (f"{count}x{shot.weapon}", shot.modifiers, shot.lower) for shot, count in Counter(salvo.shots).items()
    )
    chance = None if need is None else exact.at_least(hits, need)
    if not action.suppress:
        return Odds({str(count): share for count, share in hits.items()}, shown, chance=chance, counts_hits=True)
    outcomes = {"suppressed": exact.at_least(hits, 1), "failed": hits.get(0, Fraction(0))}
    return Odds({result: share for result, share in outcomes.items() if share}, shown, chance=chance)


def after_decoy(decoy: Check | None, attack: Check) -> Chances:
    fooled = exact.chance_of(decoy, "decoyed") if decoy else Fraction(0)
    outcomes = {"decoyed": fooled} | {
        result: share * (1 - fooled) for result, share in exact.check_odds(attack).items()
    }
    return {result: share for result, share in outcomes.items() if share}


def _enemy(tx: Transaction, action: rolls.RollEnemy, need: int | None) -> Odds:
    action = defense.in_its_phase(tx, action)
    name, card = defense.attacker(tx, action)
    decoy = defense.first_decoy(tx, action)
    other = Transaction(tx.campaign, tx.env)
    attack, _ = defense.attack_check(tx, action, name, card)
    evading = attack if attack.lower else defense.attack_check(other, replace(action, evade=True), name, card)[0]
    outcomes = after_decoy(decoy, attack)
    beside = {"not evading": after_decoy(decoy, attack._replace(lower=False)), "evading": after_decoy(decoy, evading)}
    chance = None if need is None else exact.check_reaches(attack, need) * (1 - outcomes.get("decoyed", 0))
    return Odds(outcomes, tuple(map(_shown, filter(None, (decoy, attack)))), chance=chance, beside=beside)
