"""Attacks and Suppressions by Aircraft and Squadron Assets (chapter 10): a salvo, from declaration to result."""

from collections import Counter
from typing import NamedTuple

from msgspec.structs import replace

from fulcrum_cli.model import forms
from fulcrum_cli.model.actions.rolls import RollAttack
from fulcrum_cli.model.box import AIRCRAFT, ENEMIES, TARGETS
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards import AircraftCard, EnemyCard, WeaponCard
from fulcrum_cli.model.errors import Refusal, Usage
from fulcrum_cli.model.facts import Fact, Term, terms
from fulcrum_cli.model.names import choose, counted, did_you_mean, fold, same
from fulcrum_cli.model.wants import in_action, on_card
from fulcrum_cli.rules.combat import shots
from fulcrum_cli.rules.combat.shots import Aim, Foe, Shot
from fulcrum_cli.rules.core import crew, skills, targets
from fulcrum_cli.rules.core.cards import adopt_card
from fulcrum_cli.rules.core.roster import in_flight
from fulcrum_cli.rules.core.transaction import Transaction
from fulcrum_cli.rules.core.variant import variant
from fulcrum_cli.rules.mission import flight, weapons
from fulcrum_cli.rules.mission.weapons import CANNON


class Salvo(NamedTuple):
    aim: Aim
    shots: tuple[Shot, ...]
    enough: int | None = None  # at this many Hits, the weapons not yet rolled are wasted

    def done(self, hits: int) -> bool:
        return self.enough is not None and hits >= self.enough


def require_able(tx: Transaction, who: str) -> None:
    campaign, require = tx.campaign, tx.require
    require(
        tx.mission.flight[who].state == "flying", f"{campaign.called(who)} is Damaged, and can only Evade and move."
    )
    require(crew.status(campaign, who) != "unfit", f"{campaign.called(who)} is Unfit, and can only Evade and move.")
    require(not crew.unarmed(campaign, who), f"{campaign.called(who)} is a Support or AEW Aircraft, and is unarmed.")


def armament(
    tx: Transaction, who: str | None, names: list[str], foe: Foe, cannon: int | None = None
) -> dict[str, WeaponCard]:
    """The counter for each name."""
    if CANNON not in names:
        for name in names:
            weapons.refuse_unfired(weapons.weapon_card(tx.campaign, name), name)
        return {name: weapons.require_numbers(tx, name) for name in names}
    if len(names) > 1:
        raise Refusal("An attack is one burst of Cannon, or weapon counters; never both.", "Make it one or the other.")
    if who and (flies := crew.aircraft_type(tx.campaign, who)):
        cannon = adopt_card(tx, AIRCRAFT, flies, AircraftCard(cannon=cannon)).cannon
    if cannon is None:
        want = in_action("cannon", "Cannon number on the Aircraft card", forms.NEEDED)
        if who and tx.campaign.board:
            want = on_card(AIRCRAFT, crew.aircraft_type(tx.campaign, who) or "TYPE", "cannon")
        tx.ask("The Cannon's number is not known.", want)
    return {CANNON: shots.cannon(cannon or 0, foe)}


def push_hard(tx: Transaction, who: str) -> bool:
    """High Stress is paid before the roll (ruling O6). False if that Stress leaves him Unfit to fire."""
    tx.require("high-stress" in tx.campaign.options, "High Stress attacks need the optional rule 'high-stress'.")
    crew.add_stress(tx, who, Term(1, "High Stress"))
    if crew.status(tx.campaign, who) == "unfit":
        tx.say("cannot fire after all, and keeps his weapons", who)
    return crew.status(tx.campaign, who) != "unfit"


def declare(tx: Transaction, aim: Aim, names: list[str], cards: dict[str, WeaponCard], *, applied: bool) -> Salvo:
    """Check a salvo, and take its counters: once declared they are spent, rolled or not."""
    for name, card in cards.items():
        reason = shots.objection(aim, name, card)
        tx.require(not reason, reason)
    if applied and aim.foe.kind == "target":
        reason = target_objection(tx.campaign)
        tx.require(not reason, reason)
    salvo = salvo_of(tx, aim, names, cards, applied=applied)
    if aim.who:
        weapons.take(tx, aim.who, names)
    return salvo


def salvo_of(tx: Transaction, aim: Aim, names: list[str], cards: dict[str, WeaponCard], *, applied: bool) -> Salvo:
    made = {name: shots.shot(tx, aim, name, cards[name]) for name in dict.fromkeys(names)}
    enough = 1 if aim.foe.kind != "target" else (_hits_wanted(tx.campaign) or None) if applied else None
    return Salvo(aim, tuple(made[name] for name in names), enough)


def _hits_wanted(campaign: Campaign) -> int | None:
    """None if that is not known, or has no limit: an Overkill Target takes every weapon (ruling C5)."""
    mission = campaign.mission
    goal = targets.known_goal(campaign, mission.target) if mission else None
    if not mission or not goal or not goal.hits or goal.overkill:
        return None
    return 0 if mission.detonated else max(0, goal.hits_left - mission.hits)


def target_objection(campaign: Campaign) -> str:
    card = campaign.target(campaign.mission.target if campaign.mission else 0)
    if card.objectives and not card.hits:
        return "This Target has no Hits rating: attack its Objectives."
    return "The Target has taken all the Hits it needs." if _hits_wanted(campaign) == 0 else ""


def fire(tx: Transaction, salvo: Salvo, by: str) -> int:
    """Roll weapon by weapon, and return the Hits. Friendly Fire Stress lands when the salvo is over."""
    aim, hits, misses = salvo.aim, 0, 0
    for place, shot in enumerate(salvo.shots):
        if salvo.done(hits):
            wasted = weapons.describe(Counter(each.weapon for each in salvo.shots[place:]))
            tx.facts.append(Fact("note", by, note=f"wastes the rest of the salvo: {wasted}"))
            break
        faces = tuple(tx.env.roll(shot.weapon) for _ in range(shot.dice))
        rolled, scored = shot.rolled_hits(faces), shot.hits(faces)
        cut = [word for word, applies in (("Hard", shot.hard), ("Dispersed", scored < rolled - shot.hard)) if applies]
        note = "miss" if not rolled else "hit" if aim.suppress else counted(scored, "Hit")
        note += f" ({rolled}, but {' and '.join(cut)})" if rolled and cut else ""
        what = shot.weapon if weapons.numbers(shot.weapon) else f"{shot.weapon} {'/'.join(map(str, shot.numbers))}"
        tx.facts.append(Fact("roll", by, what, min(faces), shot.total(faces), shot.modifiers, note, faces))
        hits += scored
        misses += not rolled and shot.weapon != CANNON
    if aim.who and misses and "friendly fire" in aim.foe.traits:
        crew.add_stress(tx, aim.who, Term(misses, "Friendly Fire"))
    return hits


def credit(tx: Transaction, salvo: Salvo, hits: int, by: str, *, objective: bool) -> None:
    aim = salvo.aim
    if aim.foe.kind == "target":
        flight.score(tx, hits, 0, by, aim.who or "")
    elif hits and aim.who:
        gun_kill = salvo.shots[0].weapon == CANNON and aim.foe.kind == "bandit"
        flight.credit_kill(tx, aim.who, aim.foe.name, gun_kill=gun_kill)
    elif hits:
        tx.say(f"{by} destroys {aim.foe.name}.")
    if hits and objective and aim.foe.kind != "target" and variant(tx.campaign).fulfils(tx.campaign, "attack"):
        flight.score(tx, 0, 1, aim.foe.name)


def waste_short(tx: Transaction, who: str, names: list[str]) -> None:
    """Weapons fired at a Bogey that proves to be V (ruling I15)."""
    tx.say(f"wastes {weapons.describe(Counter(names))}: too short in Range for a V Objective", who)


def use_asset(tx: Transaction, typed: str) -> str:
    """One attack for each purchase, unless its card says otherwise (ruling C23)."""
    mission = tx.launched
    name = choose(typed, mission.assets, "Squadron Asset on this Mission")
    tx.require(name not in mission.assets_used, f"{name} has made its attack.", "If its card allows more:")
    tx.set_mission(assets_used=tuple(dict.fromkeys((*mission.assets_used, name))))
    return name


# `roll attack` and `roll suppress`: the player says where everything is.


def prepare(tx: Transaction, action: RollAttack) -> Salvo:
    if action.pilot and action.asset:
        raise Usage("A Pilot attacks, or a Squadron Asset does.", "Give --pilot or --asset.")
    who = in_flight(tx, action.pilot) if action.pilot else None
    if who:
        require_able(tx, who)
    names = weapons.counters(tx, action.weapons)
    foe = _foe(tx, action, names)
    cards = armament(tx, who, names, foe, action.cannon)
    if action.suppress and foe.kind == "target":
        raise Refusal("Only a Site's or a Bandit's attack can be Suppressed.", "Name it with --at.")
    close = any(not card.range or not card.range[0] for name, card in cards.items() if name != CANNON)
    may_be_close = foe.kind == "bandit" and close and action.range is None and not action.er
    if who and may_be_close and shots.load_penalty(tx.campaign, who):
        tx.ask("His bombs hamper him at Range 0.", in_action("range", f"Range to {foe.name}", forms.COUNT))
    extra = terms((int(action.high_stress or action.same_turn), "High Stress"), (action.mod, "modifier"))
    aim = Aim(foe, who, action.range, action.altitude, action.er, action.suppress, extra=extra)
    if who:
        barred = variant(tx.campaign).er_objection(tx.campaign) if action.er else ""
        tx.require(not barred, barred)
        if action.suppress:
            variant(tx.campaign).check_suppression(tx)
        if CANNON not in names and not action.suppress:
            at_bogey = action.bogey or fold(action.at or "") == "bogey"
            variant(tx.campaign).aimed(tx, at_bogey=at_bogey, er=action.er)
        if not action.suppress:
            flight.attack_over(tx, who)
        if action.high_stress and not action.same_turn and not push_hard(tx, who):
            return Salvo(aim, ())
        aim = aim._replace(skills=skills.call_on(tx, who, action.skills))
        if action.bogey and (short := [name for name in names if shots.too_short(foe, cards[name])]):
            weapons.take(tx, who, short)
            waste_short(tx, who, short)
            names, cards = [name for name in names if name not in short], {n: cards[n] for n in cards if n not in short}
    return declare(tx, aim, names, cards, applied=action.applied)


def _foe(tx: Transaction, action: RollAttack, names: list[str]) -> Foe:
    cards = [weapons.weapon_card(tx.campaign, name) for name in names]
    air = any(card.kind == "air" for card in cards) or action.very_high or action.bogey
    ground = any(card.kind == "ground" or len(card.hit or ()) > 1 for card in cards) or bool(action.traits)
    at, mission = action.at, tx.campaign.mission
    if at is None and action.pilot and air == ground:
        tx.ask(
            "His modifiers depend on what he shoots at.",
            in_action("at", "At what", choices=("target", "site", "bandit")),
        )
    at = at or ("bandit" if air else "site" if action.suppress or (action.er and ground and action.pilot) else "target")
    if fold(at) == "target":
        if mission and (action.applied or action.at):
            adopt_card(tx, TARGETS, str(mission.target))
            return shots.target_foe(tx.campaign, mission.target, action.traits)
        return Foe("the Target", "target", action.traits, known=bool(action.traits))
    if fold(at).isdecimal() and "/" not in at:
        if action.applied and mission and fold(at) != str(mission.target):
            raise Refusal(f"This Mission is against Target {mission.target}.", "Use --at target.")
        if adopt_card(tx, TARGETS, fold(at)) == TARGETS.blank:
            raise Refusal(f"The box has no Target {fold(at)}.", "Give its Traits with --trait instead.")
        return shots.target_foe(tx.campaign, int(fold(at)), action.traits)
    name, counter = weapons.enemy(tx, at)
    known = same(name, tx.campaign.cards.enemies) is not None
    if counter == EnemyCard():
        tx.warn(f"{name} is not in the box, so its defense counts as 0.{did_you_mean(name, tx.env.names(ENEMIES))}")
    if not counter.kind and action.pilot and air == ground:
        tx.ask(f"Is {name} a Site or a Bandit?", in_action("at", "At what", choices=("site", "bandit")))
    kind = counter.kind or ("site" if ground else "bandit")
    return Foe(name, kind, (), replace(counter, very_high=counter.very_high or action.very_high), known)


def roll(tx: Transaction, action: RollAttack) -> None:
    salvo = prepare(tx, action)
    who, foe = salvo.aim.who, salvo.aim.foe
    by = tx.campaign.called(who) if who else use_asset(tx, action.asset) if action.asset else ""
    hits = fire(tx, salvo, by)
    if action.suppress:
        tx.say(
            f"The attack of {foe.name} is cancelled."
            if hits
            else f"{foe.name[0].upper()}{foe.name[1:]} is not Suppressed."
        )
        tx.result(result="suppressed" if hits else "failed")
        if hits and who:
            for each in tx.mission.flight:
                flight.attack_over(tx, each)
        return
    if action.applied:
        _apply(tx, action, salvo, hits, by)
    elif len(salvo.shots) > 1:
        tx.say(f"{counted(hits, 'Hit')} in all.")
    tx.result(hits=hits, result="missed" if not hits else "hit" if foe.kind == "target" else "destroyed")


def _apply(tx: Transaction, action: RollAttack, salvo: Salvo, hits: int, by: str) -> None:
    who, foe, board = salvo.aim.who, salvo.aim.foe, tx.campaign.board
    named = tx.campaign.target(tx.mission.target).objective
    objective = action.objective or bool(named and same(foe.name, [named]) and not action.ordinary)
    if who and objective:
        flight.release_escort(tx, who)
    credit(tx, salvo, hits, by, objective=objective and not board)
    if hits and board and foe.kind != "target":
        tx.remind("Take its counter off the board, which scores any Objective: fulcrum board remove ID --destroyed")
