"""Attacks on an Aircraft (chapter 10), and Interference (chapter 16): Decoy, Evasion and the enemy's roll."""

from msgspec.structs import replace

from fulcrum_cli.model.actions.board import Decoy, TakeFire
from fulcrum_cli.model.actions.rolls import RollDecoy, RollEnemy
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.box import AIRCRAFT, ENEMIES
from fulcrum_cli.model.cards.fields import fields_of
from fulcrum_cli.model.cards.missing import MissingValue, on_card
from fulcrum_cli.model.cards.schema import EnemyCard
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.facts import Term, terms
from fulcrum_cli.model.figures import DAMAGE_STRESS, EVASION_STRESS, POD_ECM
from fulcrum_cli.model.names import did_you_mean, fold, listed
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.model.vocabulary import title
from fulcrum_cli.rules.combat import rec
from fulcrum_cli.rules.core import crew, dice, lasting, skills, uses
from fulcrum_cli.rules.core.cards import adopt_card
from fulcrum_cli.rules.core.dice import Check
from fulcrum_cli.rules.core.roster import find_pilot, in_flight
from fulcrum_cli.rules.core.transaction import Transaction, rule
from fulcrum_cli.rules.core.variant import variant
from fulcrum_cli.rules.mission import flight, order, support, weapons

ATTACK = ("missed", "stressed", "damaged", "destroyed")
INTERFERENCE = ("missed", "stressed", "more-stressed", "damaged")
_ROLLS = {"site": "site_rolls", "bandit": "bandit_rolls"}
STRESS = {"stressed": 1, "more-stressed": 2, "damaged": DAMAGE_STRESS}


def ecm(campaign: Campaign, who: str) -> int | None:
    """The better of Internal ECM and a Pod. Damage ends both; being Unfit ends neither (ruling C16)."""
    if not campaign.mission or campaign.mission.flight[who].state != "flying":
        return None
    pods = [POD_ECM for name in weapons.carried(campaign, who) if weapons.weapon_card(campaign, name).kind == "pod"]
    return min(filter(None, (crew.aircraft(campaign, who).ecm, *pods)), default=None)


def _decoy(tx: Transaction, who: str | None, number: int | None, mod: int = 0) -> Check | None:
    if who:
        if flies := crew.aircraft_type(tx.campaign, who):
            adopt_card(tx, AIRCRAFT, flies)
        called = tx.campaign.called(who)
        tx.require(not number or tx.mission.flight[who].state == "flying", f"{called} is Damaged, and has no ECM.")
        if not number and tx.mission.flight[who].state == "flying":
            crew.ask_about_aircraft(tx, who, "ecm")
        number = number or ecm(tx.campaign, who)
        if number:
            support.ask_about(tx, "ecm", who)
    if number is None:
        return None
    modifiers = (*(support.bonus(tx.campaign, "ecm", who) if who else ()), *terms((mod, "modifier")))
    judge = dice.at_least(number, "decoyed", "failed")
    check = Check(f"Decoy {number}+", tx.campaign.called(who) if who else "", modifiers, judge, ("decoyed", "failed"))
    return dice.with_clauses(tx.campaign, check, who, lasting.Occasion(("ecm", "rolls"))) if who else check


def decoy_check(tx: Transaction, action: RollDecoy) -> Check:
    who = in_flight(tx, action.pilot) if action.pilot else None
    if not (check := _decoy(tx, who, action.ecm, action.mod)):
        tx.ask_pending()
        why = (
            f"{tx.campaign.called(who)} has no working ECM, and cannot Decoy."
            if who
            else "A Decoy roll needs the ECM number."
        )
        raise Refusal(why, Step(replace(action, ecm=POD_ECM), "Give it, such as for an ECM Pod"))
    return check


@rule
def roll_decoy(tx: Transaction, action: RollDecoy) -> None:
    modified, result = dice.make(tx, decoy_check(tx, action))
    tx.result(total=modified, result=result)
    if action.pilot and result == "failed":
        tx.set_sortie(find_pilot(tx, action.pilot), decoy_failed=True)
    elif action.pilot:
        who = find_pilot(tx, action.pilot)
        _require_off_the_board(tx, who, Decoy())
        flight.attack_over(tx, who)
        flight.settle_event_attack(tx, who)


def _require_off_the_board(tx: Transaction, who: str, instead: Decoy | TakeFire) -> None:
    attack = tx.mission.incoming
    refusal = f"An attack on {tx.campaign.called(who)} is waiting on the board, and would be rolled twice."
    tx.require(not attack or attack.pilot != who, refusal, Step(instead, "Use"))


def attacker(tx: Transaction, action: RollEnemy) -> tuple[str, EnemyCard]:
    name, card = weapons.enemy(tx, action.enemy)
    _ask_about_attacker(tx, action, name)
    if card.bomber:
        raise Refusal(f"{name} is a Bomber, and never attacks.", "Name another enemy.")
    if not card.attack and not card.unknown("attack"):
        raise Refusal(f"{name} has no Attack numbers.", "Name another enemy.")
    if not card.attack:
        hint = did_you_mean(name, set(tx.env.names(ENEMIES)) - {name})
        want = on_card(ENEMIES, name, "attack")
        tx.ask(f"The Attack numbers of {name} are not known.{hint} They may also be typed in place of its name.", want)
    if action.range is not None and card.range is not None:
        reach = rec.reach(tx.campaign, name, card, _jammers(tx, action))
        jammed = ", as jammed" if reach < card.range else ""
        tx.require(
            action.range <= reach, f"{name} reaches Range {reach}{jammed}, and cannot fire at Range {action.range}."
        )
    if action.altitude and card.altitude and card.kind != "bandit":
        tx.require(
            action.altitude in card.altitude, f"{name} fires only at {listed(map(title, card.altitude))} Altitude."
        )
    return name, card


def _ask_about_attacker(tx: Transaction, action: RollEnemy, name: str) -> None:
    weapons.ask_about_enemy(tx, name, "attack")
    if action.range is not None:
        weapons.ask_about_enemy(tx, name, "range", kind="check")
    if not action.kind and _kind_matters(tx.campaign, tx.campaign.mission.airborne if tx.campaign.mission else []):
        weapons.ask_about_enemy(tx, name, "kind")
        tx.ask_pending()


def _kind_matters(campaign: Campaign, pilots: list[str]) -> bool:
    """Whether a clause is on the rolls of Sites alone, or of Bandits alone."""
    return bool(pilots) and any(
        uses.is_on(each.clause, _ROLLS.values()) for each in lasting.everywhere(campaign, pilots)
    )


def _as_a_roll(tx: Transaction, action: RollEnemy, card: EnemyCard, who: str | None) -> lasting.Occasion:
    """An Event's attack is neither a Site's nor a Bandit's."""
    kind = action.kind or card.kind
    if not kind and not action.by_event and tx.campaign.mission:
        on_one_kind = lasting.Occasion(tuple(_ROLLS.values()), None, action.range, action.altitude)
        if any(uses.on_a_roll(tx.campaign, who, on_one_kind)):
            want = MissingValue(fields_of(RollEnemy)["kind"], ("kind",))
            tx.ask("An effect in force is on the rolls of Sites alone, or of Bandits alone.", want)
    return lasting.Occasion(("enemy", _ROLLS[kind]) if kind else ("enemy",), None, action.range, action.altitude)


def _jammers(tx: Transaction, action: RollEnemy) -> list[str]:
    """Those in the victim's Area. Against an Event, or with no board to say otherwise, that is everyone."""
    if not action.pilot or action.no_rec:
        return []
    mission, board = tx.mission, tx.campaign.board
    if not board or not board.aircraft or action.by_event:
        return list(mission.airborne)
    victim = board.aircraft.get(find_pilot(tx, action.pilot))
    if not victim:
        return list(mission.airborne)
    return [who for who in mission.airborne if who in board.aircraft and board.aircraft[who].area == victim.area]


def in_its_phase(tx: Transaction, action: RollEnemy) -> RollEnemy:
    """Return the attack with what the Mission tells of it: whether it is an Event's, and in which phase."""
    if not action.pilot or action.phase or action.interfere or not tx.launched.airborne:
        return action
    mission, now = tx.mission, order.phase_now(tx.campaign, tx.mission)
    at_random = fold(action.pilot) == "random"
    waiting = mission.event_attack if at_random else flight.event_attack_on(mission, in_flight(tx, action.pilot))
    if waiting and (action.event or weapons.numbers(action.enemy)):
        return replace(action, event=True, phase=waiting.phase)
    if now != "over-target":
        return replace(action, event=True, phase=order.event_due(mission) or now)
    return replace(action, phase="over-target")


def check_evasion(tx: Transaction, action: RollEnemy) -> None:
    if action.pilot and action.interfere:
        who = in_flight(tx, action.pilot)
        sortie = tx.mission.flight[who]
        tx.require(
            not (sortie.escorting and (action.evade or sortie.evading)),
            f"{tx.campaign.called(who)} is Escorting, and so cannot Evade Interference.",
        )


def first_decoy(tx: Transaction, action: RollEnemy) -> Check | None:
    who = in_flight(tx, action.pilot) if action.pilot else None
    if action.no_decoy or (who and tx.mission.flight[who].decoy_failed):
        return None
    return _decoy(tx, who, action.ecm)


def _bands(*, interfere: bool, damaged: bool) -> tuple[str, ...]:
    """The result for each count of Attack numbers met. A second Damage Destroys."""
    bands = INTERFERENCE if interfere else ATTACK
    if damaged:
        return tuple("destroyed" if band == "damaged" else band for band in bands)
    return bands


def attack_check(tx: Transaction, action: RollEnemy, name: str, card: EnemyCard) -> tuple[Check, int]:
    """The enemy's roll, and the Stress of an Evasion that is charged now. One already paid for is not charged again."""
    modifiers: tuple[Term, ...] = ()
    evading, name_of_victim, damaged = action.evade, "", False
    paid = EVASION_STRESS if action.evade else 0
    who = in_flight(tx, action.pilot) if action.pilot else None
    roll = _as_a_roll(tx, action, card, who)
    if who:
        sortie, called = tx.mission.flight[who], skills.call_on(tx, who, action.skills)
        paid = flight.evade(tx, who, called) if action.evade and not sortie.evading else 0
        evading = action.evade or sortie.evading
        name_of_victim, damaged = tx.campaign.called(who), sortie.state == "damaged"
        modifiers += rec.jamming(tx.campaign, who, _jammers(tx, action), event=action.by_event)
    else:
        called = skills.for_anyone(tx, action.skills, roll.keys)
        if not called and weapons.numbers(name):
            weapons.refuse_a_check(action.range, action.altitude)
    uses.ask_conditions(tx, who, roll, called)
    numbers = card.attack or ()
    bands = _bands(interfere=action.interfere, damaged=damaged)

    def judge(_natural: int, modified: int) -> str:
        numbers_met = [number for number in numbers if modified >= number]
        return bands[len(numbers_met)]

    what = name if weapons.numbers(name) else f"{name} {'/'.join(map(str, numbers))}"
    modifiers += terms((action.mod, "modifier"))
    check = Check(what, name_of_victim, modifiers, judge, tuple(dict.fromkeys(bands)), lower=evading, enemy=name)
    return dice.with_clauses(tx.campaign, check, who, roll, called), paid


def suffer(tx: Transaction, action: RollEnemy, name: str, card: EnemyCard) -> None:
    """Make the enemy's roll, and apply it."""
    check, paid = attack_check(tx, action, name, card)
    modified, result = dice.make(tx, check)
    tx.result(total=modified, result=result, stress=paid + STRESS.get(result, 0))
    if not action.pilot:
        if paid or result in STRESS:
            tx.say(f"Stress: {paid + STRESS.get(result, 0)}" + (f", counting {paid} for the Evasion." if paid else "."))
        return
    who = find_pilot(tx, action.pilot)
    flight.attack_over(tx, who)
    outright = not action.interfere and card.attack and modified >= card.attack[-1]
    phase = order.of_event_loss(action.phase) if action.by_event else "over-target"
    if outright:
        flight.destroy(tx, who, phase)
    elif result in ("damaged", "destroyed"):
        flight.damage(tx, who, phase, "interfere" if action.interfere else None)
    elif result in STRESS:
        crew.add_stress(tx, who, Term(STRESS[result], "Interference" if action.interfere else "attack"))


def declare(tx: Transaction, action: RollEnemy) -> tuple[RollEnemy, str, EnemyCard]:
    """Everything up to the Decoy: the attack with its victim chosen, and the enemy."""
    action = in_its_phase(tx, action)
    name, card = attacker(tx, action)
    if action.pilot:
        variant(tx.campaign).check_enemy_roll(tx, action)
    if action.pilot and fold(action.pilot) == "random" and tx.launched.airborne:
        if action.by_event and (waiting := tx.mission.event_attack):  # its victim is picked already
            action = replace(action, pilot=waiting.pilot)
        else:
            action = replace(action, pilot=dice.pick(tx, sorted(tx.mission.airborne), "Victim", tx.campaign.called))
    check_evasion(tx, action)
    if action.pilot and action.by_event:
        queued = flight.settle_event_attack(tx, in_flight(tx, action.pilot))
        if queued and not queued.may_be_cancelled:  # REC works only where weapons would
            action = replace(action, no_rec=True)
        rec.face_event(tx, action.phase or order.events_to_come(tx.mission)[0])
    elif action.pilot:
        _require_off_the_board(tx, in_flight(tx, action.pilot), TakeFire(evade=action.evade))
        if not tx.mission.board:
            order.engage(tx)
    return action, name, card


@rule
def roll_enemy(tx: Transaction, action: RollEnemy) -> None:
    action, name, card = declare(tx, action)
    decoy = first_decoy(tx, action)
    if decoy and dice.make(tx, decoy)[1] == "decoyed":
        tx.result(result="decoyed", stress=0)
        if action.pilot:
            flight.attack_over(tx, find_pilot(tx, action.pilot))
        return
    suffer(tx, action, name, card)
