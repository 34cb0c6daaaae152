"""An attack or a Suppression away from the board (chapter 10): the player says where everything is."""

from msgspec.structs import replace

from fulcrum_cli.model.actions import BLANK
from fulcrum_cli.model.actions.board import Attack, RemoveEnemy
from fulcrum_cli.model.actions.rolls import RollAttack
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import ENEMIES, TARGETS
from fulcrum_cli.model.cards.missing import in_action
from fulcrum_cli.model.cards.schema import EnemyCard, WeaponCard
from fulcrum_cli.model.errors import Refusal, Usage
from fulcrum_cli.model.facts import terms
from fulcrum_cli.model.names import counted, did_you_mean, fold, same
from fulcrum_cli.model.remedies import Add, Omit, Step
from fulcrum_cli.rules.combat import attacks, shots
from fulcrum_cli.rules.combat.shots import Aim, Foe
from fulcrum_cli.rules.core import skills, targets, tracks, uses
from fulcrum_cli.rules.core.cards import adopt_card
from fulcrum_cli.rules.core.roster import in_flight
from fulcrum_cli.rules.core.transaction import Transaction, rule
from fulcrum_cli.rules.core.variant import variant
from fulcrum_cli.rules.mission import expending, flight, order, weapons
from fulcrum_cli.rules.mission.weapons import CANNON


def prepare(tx: Transaction, action: RollAttack) -> attacks.Salvo:
    """Everything up to the dice."""
    if action.pilot and action.asset:
        raise Usage("A Pilot attacks, or a Squadron Asset does.", Omit("asset"))
    who = in_flight(tx, action.pilot) if action.pilot else None
    if who:
        attacks.require_able(tx, who)
    names = weapons.counters(tx, action.weapons or attacks.weapons_of(tx, action.asset))
    foe = _foe(tx, action, names)
    cards = attacks.armament(tx, who, names, foe, action.cannon)
    if action.suppress and foe.kind == "target":
        raise Refusal("Only a Site's or a Bandit's attack can be Suppressed.", Add("at", "To name it"))
    _refuse_idle_options(action, names, foe)
    extra = terms((int(action.high_stress or action.same_turn), "High Stress"), (action.mod, "modifier"))
    aim = Aim(foe, who, action.range, action.altitude, action.er, action.suppress, extra=extra)
    if who:
        _ask_range(tx, who, aim, cards)
        _commit_pilot(tx, who, action, names)
        if action.high_stress and not action.same_turn and not attacks.push_hard(tx, who):
            return attacks.Salvo(aim, ())
        aim = aim._replace(called=skills.call_on(tx, who, action.skills))
        if action.bogey:
            attacks.ask_about(tx, aim, names, applied=True)
            names = _waste_short(tx, who, foe, names, cards)
    elif action.skills or not action.asset:
        keys = tuple(key for name in names for key in shots.as_a_roll(aim, name, cards[name]).keys)
        aim = aim._replace(called=skills.for_anyone(tx, action.skills, keys))
    for name in names if aim.called is not None else ():
        uses.ask_conditions(tx, who, shots.as_a_roll(aim, name, cards[name]), aim.called or (), er=aim.er)
    if action.applied and foe.kind != "target" and not action.suppress:
        _ask_about_objectives(tx)
    return attacks.declare(tx, aim, names, {name: cards[name] for name in names}, applied=action.applied)


def _refuse_idle_options(action: RollAttack, names: list[str], foe: Foe) -> None:
    """Refuse what was typed and could have no effect, since the player must have meant something else."""
    if action.cannon and CANNON not in names:
        raise Usage("No Cannon is among the weapons.", Omit("cannon"))
    if (action.objective or action.ordinary) and foe.kind == "target":
        raise Usage("An Objective is a Site or a Bandit.", Add("at", "To name it"))
    if not (action.pilot or action.skills) and all(map(weapons.numbers, names)):
        weapons.refuse_a_check(action.range, action.altitude)


def _ask_about_objectives(tx: Transaction) -> None:
    target = tx.mission.target
    targets.ask_about(tx, target, "objectives")
    if tx.campaign.target(target).objectives:
        targets.ask_about(tx, target, "objective")
        if tx.campaign.interceptor:  # its space gives the Order
            tracks.ask_about(tx, "ops")


def _ask_range(tx: Transaction, who: str, aim: Aim, cards: dict[str, WeaponCard]) -> None:
    """The Range matters only if it could be 0, against a Bandit, with a heavy load."""
    if aim.foe.kind != "bandit" or aim.distance is not None or aim.er:
        return
    if shots.load_penalty(tx.campaign, who):
        for name in cards:
            weapons.ask_about(tx, name, "range")
        tx.ask_pending()
    fires_at_zero = any(not card.range or card.range[0] == 0 for name, card in cards.items() if name != CANNON)
    if fires_at_zero and shots.load_penalty(tx.campaign, who):
        tx.ask("His bombs hamper him at Range 0.", in_action("range", f"Range to {aim.foe.name}", formats.COUNT))


def _commit_pilot(tx: Transaction, who: str, action: RollAttack, names: list[str]) -> None:
    """What this kind of campaign forbids, and what follows from firing at all."""
    rules = variant(tx.campaign)
    if action.er:
        barred = rules.er_objection(tx.campaign)
        tx.require(not barred, barred)
    if action.suppress:
        rules.check_suppression(tx)
        return
    if CANNON not in names:
        rules.aimed(tx, at_bogey=action.bogey or fold(action.at or "") == "bogey", er=action.er)
    flight.attack_over(tx, who)


def _waste_short(tx: Transaction, who: str, foe: Foe, names: list[str], cards: dict[str, WeaponCard]) -> list[str]:
    """Spend the weapons that cannot reach, and return the others."""
    short = [name for name in names if shots.too_short(foe, cards[name])]
    if short:
        expending.take(tx, who, short)
        attacks.waste_short(tx, who, short)
    return [name for name in names if name not in short]


def _foe(tx: Transaction, action: RollAttack, names: list[str]) -> Foe:
    """What is shot at: as named, or else as the weapons imply."""
    cards = [weapons.weapon_card(tx.campaign, name) for name in names]
    air = any(card.kind == "air" for card in cards) or action.very_high or action.bogey
    ground = any(card.kind == "ground" or len(card.hit or ()) > 1 for card in cards) or bool(action.traits)
    if action.at is None and action.pilot and air == ground:
        for name in names:
            weapons.ask_about(tx, name, "kind")
        tx.ask_pending()
        want = in_action("at", "At what", choices=("target", "site", "bandit"))
        tx.ask("His modifiers depend on what he shoots at.", want)
    at = action.at or _implied(action, air=air, ground=ground)
    if fold(at) == "target":
        return _mission_target(tx, action)
    if fold(at).isdecimal() and "/" not in at:
        return _numbered_target(tx, action, fold(at))
    return _counter(tx, action, at, air=air, ground=ground)


def _implied(action: RollAttack, *, air: bool, ground: bool) -> str:
    if air:
        return "bandit"
    if action.suppress or (action.er and ground and action.pilot):
        return "site"
    return "target"


def _mission_target(tx: Transaction, action: RollAttack) -> Foe:
    mission = tx.campaign.mission
    if mission:
        adopt_card(tx, TARGETS, str(mission.target))
        if not action.traits:
            targets.ask_about(tx, mission.target, "traits")
        return shots.target_foe(tx.campaign, mission.target, action.traits)
    return Foe("the Target", "target", action.traits, known=bool(action.traits))


def _numbered_target(tx: Transaction, action: RollAttack, number: str) -> Foe:
    mission = tx.campaign.mission
    if action.applied and mission and number != str(mission.target):
        remedy = Step(replace(action, at="target"), "To attack it")
        raise Refusal(f"This Mission is against Target {mission.target}.", remedy)
    if adopt_card(tx, TARGETS, number) == TARGETS.blank:
        raise Refusal(f"The box has no Target {number}.", Omit("at"), Add("traits", "To give its Traits"))
    return shots.target_foe(tx.campaign, int(number), action.traits)


def _counter(tx: Transaction, action: RollAttack, typed: str, *, air: bool, ground: bool) -> Foe:
    name, counter = weapons.enemy(tx, typed)
    known = same(name, tx.campaign.cards.enemies) is not None
    if counter == EnemyCard():
        hint = did_you_mean(name, set(tx.env.names(ENEMIES)) - {name})
        weapons.ask_about_enemy(tx, name, "kind", "defense")
        tx.ask(f"{name} is not in the box.{hint} A plain site or bandit may be named in its place.", *tx.pending)
    if not counter.kind and action.pilot and air == ground:
        weapons.ask_about_enemy(tx, name, "kind")
        tx.ask_pending()
        key = () if weapons.numbers(name) else (ENEMIES.key, name, "kind")
        tx.ask(f"Is {name} a Site or a Bandit?", in_action("at", "At what", choices=("site", "bandit"), key=key))
    kind = counter.kind or ("site" if ground else "bandit")
    return Foe(name, kind, (), replace(counter, very_high=counter.very_high or action.very_high), known)


@rule
def roll(tx: Transaction, action: RollAttack) -> None:
    salvo = prepare(tx, action)
    if action.applied:
        order.require_may_fire(tx)
        if tx.mission.board and not action.suppress:
            order.require_no_shot_pending(tx)
            refereed = Step(Attack(BLANK, pilot=salvo.aim.who or BLANK), "For a shot that it referees")
            tx.warn("The board has not checked its Range or step, and does not count it as an attack.", refereed)
    by = ""
    if salvo.aim.who:
        by = tx.campaign.called(salvo.aim.who)
    elif action.asset:
        by = attacks.use_asset(tx, action.asset)
    hits = attacks.fire(tx, salvo, by)
    if action.suppress:
        _settle_suppression(tx, salvo.aim, hits)
        return
    if action.applied:
        _apply(tx, action, salvo, hits, by)
    elif len(salvo.shots) > 1:
        tx.say(f"{counted(hits, 'Hit')} in all.")
    success = "hit" if salvo.aim.foe.kind == "target" else "destroyed"
    tx.result(hits=hits, result=success if hits else "missed")


def _settle_suppression(tx: Transaction, aim: Aim, hits: int) -> None:
    name = aim.foe.name
    if not hits:
        tx.say(f"{name[0].upper()}{name[1:]} is not Suppressed.")
        tx.result(result="failed")
        return
    tx.say(f"The attack of {name} is cancelled.")
    tx.result(result="suppressed")
    if aim.who:
        for each in tx.mission.flight:
            flight.attack_over(tx, each)


def _apply(tx: Transaction, action: RollAttack, salvo: attacks.Salvo, hits: int, by: str) -> None:
    who, foe, board = salvo.aim.who, salvo.aim.foe, tx.campaign.board
    named = tx.campaign.target(tx.mission.target).objective_names
    objective = action.objective or bool(same(foe.name, named) and not action.ordinary)
    if who and objective:
        flight.release_escort(tx, who)
    attacks.credit(tx, salvo, hits, by, objective=objective and not board)
    if hits and board and foe.kind != "target":
        tx.remind(
            "Its counter is still on the board.",
            Step(RemoveEnemy(BLANK, destroyed=True), "Take it off, which scores any Objective"),
        )
