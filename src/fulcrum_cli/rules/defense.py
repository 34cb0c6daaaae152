"""Attacks on an Aircraft (chapter 10), and Interference (chapter 16): Decoy, Evasion and the enemy's roll."""

from msgspec.structs import replace

from fulcrum_cli.model.actions.rolls import RollDecoy, RollEnemy
from fulcrum_cli.model.box import AIRCRAFT, ENEMIES
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards import EnemyCard
from fulcrum_cli.model.errors import Refusal, Want
from fulcrum_cli.model.facts import Term, terms
from fulcrum_cli.model.figures import DAMAGE_STRESS, EVASION_STRESS, POD_ECM
from fulcrum_cli.model.names import did_you_mean, fold, listed
from fulcrum_cli.model.vocabulary import title
from fulcrum_cli.rules import crew, dice, effects, flight, skills, support, weapons
from fulcrum_cli.rules.books import Books
from fulcrum_cli.rules.dice import Check
from fulcrum_cli.rules.variant import variant

ATTACK = ("missed", "stressed", "damaged", "destroyed")
INTERFERENCE = ("missed", "stressed", "more-stressed", "damaged")
STRESS = {"stressed": 1, "more-stressed": 2, "damaged": DAMAGE_STRESS}


def ecm(campaign: Campaign, who: str) -> int | None:
    """The better of Internal ECM and a Pod. Damage ends both; being Unfit ends neither (ruling C16)."""
    if not campaign.mission or campaign.mission.flight[who].state != "flying":
        return None
    pods = [POD_ECM for name in weapons.carried(campaign, who) if weapons.weapon_card(campaign, name).kind == "pod"]
    return min(filter(None, (crew.aircraft(campaign, who).ecm, *pods)), default=None)


def _decoy(books: Books, who: str | None, number: int | None, mod: int = 0) -> Check | None:
    if who:
        if flies := crew.aircraft_type(books.campaign, who):
            books.card(AIRCRAFT, flies)
        called = books.campaign.called(who)
        books.table.require(
            not number or books.mission.flight[who].state == "flying", f"{called} is Damaged, and has no ECM."
        )
        number = number or ecm(books.campaign, who)
    if number is None:
        return None
    modifiers = (*(support.bonus(books.campaign, "ecm", who) if who else ()), *terms((mod, "modifier")))
    judge = dice.at_least(number, "decoyed", "failed")
    return Check(f"Decoy {number}+", books.campaign.called(who) if who else "", modifiers, judge, ("decoyed", "failed"))


def decoy_check(books: Books, action: RollDecoy) -> Check:
    who = books.in_flight(action.pilot) if action.pilot else None
    if not (check := _decoy(books, who, action.ecm, action.mod)):
        why = (
            f"{books.campaign.called(who)} has no working ECM, and cannot Decoy."
            if who
            else "A Decoy roll needs the ECM number."
        )
        raise Refusal(why, f"Give it, such as for an ECM Pod: fulcrum roll decoy {POD_ECM}")
    return check


def roll_decoy(books: Books, action: RollDecoy) -> None:
    modified, result = dice.make(books, decoy_check(books, action))
    books.result(total=modified, result=result)
    if action.pilot and result == "failed":
        books.set_sortie(books.who(action.pilot), decoy_failed=True)
    elif action.pilot:
        who = books.who(action.pilot)
        _require_off_the_board(books, who, "decoy")
        flight.attack_over(books, who)
        flight.settle_event_attack(books, who)


def _require_off_the_board(books: Books, who: str, instead: str) -> None:
    attack = books.mission.incoming
    refusal = f"An attack on {books.campaign.called(who)} is waiting on the board, and would be rolled twice."
    books.table.require(not attack or attack.pilot != who, refusal, f"Use: fulcrum board {instead}")


def attacker(books: Books, action: RollEnemy) -> tuple[str, EnemyCard]:
    name, card = weapons.enemy(books, action.enemy)
    if card.bomber:
        raise Refusal(f"{name} is a Bomber, and never attacks.", "Name another enemy.")
    if not card.attack:
        hint = did_you_mean(name, set(books.table.names(ENEMIES)) - {name})
        want = Want("--attack", "Attack numbers, such as 3/6/9", via=("card", "enemy", name))
        books.table.ask(
            f"The Attack numbers of {name} are not known.{hint} They may also be typed in place of its name.", want
        )
    if action.range is not None and card.range is not None:
        reach = support.reach(books.campaign, name, card, _jammers(books, action))
        jammed = ", as jammed" if reach < card.range else ""
        books.table.require(
            action.range <= reach, f"{name} reaches Range {reach}{jammed}, and cannot fire at Range {action.range}."
        )
    if action.altitude and card.altitude and card.kind != "bandit":
        books.table.require(
            action.altitude in card.altitude, f"{name} fires only at {listed(map(title, card.altitude))} Altitude."
        )
    return name, card


def _jammers(books: Books, action: RollEnemy) -> list[str]:
    """Those in the victim's Area. Against an Event, or with no board to say otherwise, that is everyone."""
    if not action.pilot or action.no_rec:
        return []
    mission, board = books.mission, books.campaign.board
    at = board.aircraft if board and not _by_event(action) else {}
    victim = at.get(books.who(action.pilot)) if at else None
    return [who for who in mission.airborne if not victim or (who in at and at[who].area == victim.area)]


def _by_event(action: RollEnemy) -> bool:
    return action.event or action.phase != "over-target"


def check_evasion(books: Books, action: RollEnemy) -> None:
    if action.pilot and action.interfere:
        who = books.in_flight(action.pilot)
        sortie = books.mission.flight[who]
        books.table.require(
            not (sortie.escorting and (action.evade or sortie.evading)),
            f"{books.campaign.called(who)} is Escorting, and so cannot Evade Interference.",
        )


def first_decoy(books: Books, action: RollEnemy) -> Check | None:
    who = books.in_flight(action.pilot) if action.pilot else None
    if action.no_decoy or (who and books.mission.flight[who].decoy_failed):
        return None
    return _decoy(books, who, action.ecm)


def attack_check(books: Books, action: RollEnemy, name: str, card: EnemyCard) -> tuple[Check, int]:
    """The enemy's roll, and the Stress of an Evasion that is charged now. One already paid for is not charged again."""
    modifiers: tuple[Term, ...] = ()
    evading, paid, called, damaged = action.evade, EVASION_STRESS * action.evade, "", False
    if action.pilot:
        who = books.in_flight(action.pilot)
        sortie, active = books.mission.flight[who], skills.call_on(books, who, action.skills)
        paid = flight.evade(books, who, active) if action.evade and not sortie.evading else 0
        evading, called, damaged = action.evade or sortie.evading, books.campaign.called(who), sortie.state == "damaged"
        modifiers += effects.in_force(books.campaign, "enemy", who)
        modifiers += skills.bonuses(books, active, ("enemy",), action.range, action.altitude)
        modifiers += support.jamming(books.campaign, who, _jammers(books, action), event=_by_event(action))
    numbers = card.attack or ()
    bands = [
        "destroyed" if damaged and band == "damaged" else band
        for band in (INTERFERENCE if action.interfere else ATTACK)
    ]

    def judge(_natural: int, modified: int) -> str:
        return bands[sum(modified >= number for number in numbers)]

    what = name if weapons.numbers(name) else f"{name} {'/'.join(map(str, numbers))}"
    modifiers += terms((action.mod, "modifier"))
    return Check(what, called, modifiers, judge, tuple(dict.fromkeys(bands)), lower=evading), paid


def suffer(books: Books, action: RollEnemy, name: str, card: EnemyCard) -> None:
    """Make the enemy's roll, and apply it."""
    check, paid = attack_check(books, action, name, card)
    modified, result = dice.make(books, check)
    books.result(total=modified, result=result, stress=paid + STRESS.get(result, 0))
    if not action.pilot:
        if paid or result in STRESS:
            books.say(
                f"Stress: {paid + STRESS.get(result, 0)}" + (f", counting {paid} for the Evasion." if paid else ".")
            )
        return
    who = books.who(action.pilot)
    flight.attack_over(books, who)
    outright = not action.interfere and card.attack and modified >= card.attack[-1]
    # The Over-Target Event comes before the Aircraft arrive, so its victims get that phase's CSAR bonus (ruling M2).
    phase = "target-bound" if action.event and action.phase == "over-target" else action.phase
    if outright:
        flight.destroy(books, who, phase)
    elif result in ("damaged", "destroyed"):
        flight.damage(books, who, phase, "interfere" if action.interfere else None)
    elif result in STRESS:
        crew.add_stress(books, who, Term(STRESS[result], "Interference" if action.interfere else "attack"))


def roll_enemy(books: Books, action: RollEnemy) -> None:
    name, card = attacker(books, action)
    if action.pilot:
        variant(books.campaign).check_enemy_roll(books, action)
    if action.pilot and fold(action.pilot) == "random" and books.launched.airborne:
        action = replace(
            action, pilot=dice.pick(books, sorted(books.mission.airborne), "Victim", books.campaign.called)
        )
    check_evasion(books, action)
    if action.pilot and _by_event(action):
        flight.settle_event_attack(books, books.in_flight(action.pilot))
        support.face_event(books, action.phase)
    elif action.pilot:
        _require_off_the_board(books, books.in_flight(action.pilot), "evade" if action.evade else "take")
    if (decoy := first_decoy(books, action)) and dice.make(books, decoy)[1] == "decoyed":
        books.result(result="decoyed", stress=0)
        if action.pilot:
            flight.attack_over(books, books.who(action.pilot))
        return
    suffer(books, action, name, card)
