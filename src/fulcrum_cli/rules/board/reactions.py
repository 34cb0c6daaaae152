"""Answering an enemy's attack (chapter 10): Decoy, Suppress and Evade, in that order."""

from collections.abc import Sequence

from msgspec.structs import replace

from fulcrum_cli.model.actions import BLANK
from fulcrum_cli.model.actions.board import Advance, AimEnemy, Decoy, Suppress, TakeFire
from fulcrum_cli.model.board import Incoming
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.names import listed
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.rules.board import cup, incoming, initiative, layout, sighting, state, strikes, turn
from fulcrum_cli.rules.combat import attacks, defense
from fulcrum_cli.rules.core import dice, skills
from fulcrum_cli.rules.core.transaction import Transaction, rule
from fulcrum_cli.rules.mission import expending, flight, weapons


def pending(tx: Transaction) -> Incoming:
    state.during(tx, "An attack is answered in the enemy's step", "enemy")
    if not (attack := state.incoming(tx.campaign)):
        raise Refusal("No enemy is firing.", Step(Advance()))
    return attack


def _finish(tx: Transaction, attack: Incoming) -> None:
    flight.attack_over(tx, attack.pilot)
    state.change_enemy(tx, attack.enemy, acted=True)
    state.change_position(tx, attack.pilot, interfered_with=incoming.as_roll(tx.campaign, attack).interfere)
    turn.next_attack(tx)


def _decoyed(tx: Transaction, attack: Incoming, then: Sequence[str] = ()) -> bool:
    """A Decoy costs nothing, so it is always tried before anything that does (ruling C16)."""
    if not (check := defense.first_decoy(tx, incoming.as_roll(tx.campaign, attack))):
        return False
    result = dice.make(tx, check, then=then)[1]
    tx.set_sortie(attack.pilot, decoy_failed=True)
    tx.result(result=result)
    if result == "decoyed":
        _finish(tx, attack)
    return result == "decoyed"


@rule
def decoy(tx: Transaction, action: Decoy) -> None:
    attack = pending(tx)
    if not defense.first_decoy(tx, incoming.as_roll(tx.campaign, attack)):
        why = "has tried to Decoy" if tx.mission.flight[attack.pilot].decoy_failed else "has no working ECM"
        raise Refusal(
            f"{tx.campaign.called(attack.pilot)} {why}.",
            incoming.ways(tx.campaign, tx.mission, attack),
        )
    _decoyed(tx, attack)


@rule
def suppress(tx: Transaction, action: Suppress) -> None:
    """Any one Aircraft with a legal shot may try, whatever its Speed (ruling C15)."""
    attack, who = pending(tx), state.pilot(tx, action.pilot)
    reason = incoming.suppression_objection(tx.campaign, attack)
    if reason:
        tx.require(False, reason, incoming.ways(tx.campaign, tx.mission, attack))
    attacks.require_able(tx, who)
    names = weapons.counters(tx, action.weapons)
    aim = sighting.aim(tx.campaign, who, attack.enemy, action.range, suppress=True)
    cards = strikes.check(tx, aim, attack.enemy, names)
    expending.take(Transaction(tx.campaign, tx.env), who, names)  # refused now, though a Decoy may yet spare them
    if _decoyed(tx, attack) or not initiative.push(tx, who, wanted=action.high_stress):
        return
    expending.take(tx, who, names)
    called = skills.call_on(tx, who, action.skills)
    aim = aim._replace(called=called, extra=initiative.extras(tx.campaign, who, action.mod))
    hits = attacks.fire(tx, attacks.salvo_of(tx, aim, names, cards, applied=True), tx.campaign.called(who))
    tx.result(result="suppressed" if hits else "failed")
    tx.say(f"The attack of {aim.foe.name} is cancelled." if hits else f"{aim.foe.name} is not Suppressed.")
    if hits:
        _finish(tx, attack)
    else:
        state.change(tx, incoming=replace(attack, suppression_failed=True))


@rule
def take_fire(tx: Transaction, action: TakeFire) -> None:
    attack = pending(tx)
    roll = replace(incoming.as_roll(tx.campaign, attack), evade=action.evade, skills=action.skills, mod=action.mod)
    defense.check_evasion(tx, roll)
    enemy = state.of(tx.campaign).enemies[attack.enemy]
    evading = action.evade or tx.mission.flight[attack.pilot].evading
    if not _decoyed(tx, attack, then=[enemy.name] * (2 if evading else 1)):
        defense.suffer(tx, roll, enemy.name, state.card(tx.campaign, enemy))
        _finish(tx, attack)


@rule
def aim(tx: Transaction, action: AimEnemy) -> None:
    """The player chooses which enemy fires next, or settles a tie with his own die."""
    board = state.during(tx, "The enemy fires in its own step", "enemy")
    campaign, require = tx.campaign, tx.require
    key, now = state.find_enemy(campaign, action.enemy), state.incoming(campaign)
    cup.ask_for_numbers(tx, [board.enemies[key]], "attack")
    if not state.card(tx.campaign, board.enemies[key]).attack:
        raise Refusal(f"{board.label(key)} has no Attack numbers.", "Name another enemy.")
    begun = now and (now.suppression_failed or tx.mission.flight[now.pilot].decoy_failed)
    require(not begun, "The present attack has begun, and must be resolved first.")
    require(not board.enemies[key].acted, f"{board.label(key)} has fired this Turn.")
    nearest = sighting.victims(campaign, key)
    if not action.pilot and not nearest:
        raise Refusal(
            f"{board.label(key)} cannot fire at anyone.", Step(AimEnemy(key, BLANK, BLANK), "If the Range differs")
        )
    who = state.pilot(tx, action.pilot) if action.pilot else dice.choose(tx, list(nearest), "Victim", campaign.called)
    position = board.aircraft[who]
    legal = who in nearest
    if action.range is not None:
        legal = sighting.threat(campaign, key, who, position.area, position.altitude, action.range) is not None
    remedy = f"It fires at the nearest that it can: {listed(nearest, 'or')}." if nearest else "It can fire at nobody."
    require(legal, f"{board.label(key)} cannot fire at {campaign.called(who)}.", remedy)
    distance = layout.distance(campaign, board.enemies[key].area, position.area)
    turn.open_attack(tx, Incoming(key, who, distance if action.range is None else action.range))
