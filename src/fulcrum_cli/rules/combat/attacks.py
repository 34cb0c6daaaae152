"""Attacks and Suppressions by Aircraft and Squadron Assets (chapter 10): a salvo, from declaration to result."""

from collections import Counter
from typing import NamedTuple

from msgspec.structs import replace

from fulcrum_cli.model.campaign import Campaign, Lasting
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import AIRCRAFT
from fulcrum_cli.model.cards.missing import in_action, on_card
from fulcrum_cli.model.cards.schema import AircraftCard, WeaponCard
from fulcrum_cli.model.clauses.effects import Effects
from fulcrum_cli.model.errors import Refusal, Usage
from fulcrum_cli.model.facts import Fact, Term
from fulcrum_cli.model.names import choose, counted
from fulcrum_cli.rules.combat import shots
from fulcrum_cli.rules.combat.shots import Aim, Foe, Shot
from fulcrum_cli.rules.core import crew, dice, lasting, targets, tracks, uses
from fulcrum_cli.rules.core.cards import adopt_card
from fulcrum_cli.rules.core.transaction import Transaction
from fulcrum_cli.rules.core.variant import variant
from fulcrum_cli.rules.mission import expending, flight, weapons
from fulcrum_cli.rules.mission.weapons import CANNON


class Salvo(NamedTuple):
    aim: Aim
    shots: tuple[Shot, ...]
    enough: int | None = None  # at this many Hits, the weapons not yet rolled are wasted

    def done(self, hits: int) -> bool:
        return self.enough is not None and hits >= self.enough


class Fired(NamedTuple):
    salvo: Salvo
    by: str
    faces: list[tuple[int, ...]]  # of each weapon that was rolled


def fit(campaign: Campaign, who: str) -> bool:
    """In the air, and neither Damaged nor Unfit."""
    mission = campaign.mission
    return mission is not None and mission.flight[who].state == "flying" and crew.status(campaign, who) != "unfit"


def fit_pilots(tx: Transaction) -> list[str]:
    return [who for who in tx.mission.flight if fit(tx.campaign, who)]


def able(campaign: Campaign, who: str) -> bool:
    """Whether he may attack at all."""
    return fit(campaign, who) and not crew.unarmed(campaign, who)


def require_able(tx: Transaction, who: str) -> None:
    if crew.role(tx.campaign, who) == "support":  # it is armed only if its card says so
        crew.ask_about_aircraft(tx, who, "wp", "cannon")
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
    flies = crew.aircraft_type(tx.campaign, who) if who else ""
    if flies:
        cannon = adopt_card(tx, AIRCRAFT, flies, AircraftCard(cannon=cannon)).cannon
    if cannon is None:
        want = in_action("cannon", "Cannon number on the Aircraft card", formats.NEEDED)
        if who and flies:
            tx.require(crew.aircraft(tx.campaign, who).unknown("cannon"), f"The {flies} has no Cannon.")
            want = on_card(AIRCRAFT, flies, "cannon", slot=("cannon",))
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
    ask_about(tx, aim, names, applied=applied)
    for name, card in cards.items():
        reason = shots.objection(aim, name, card)
        tx.require(not reason, reason)
    if applied and aim.foe.kind == "target":
        reason = target_objection(tx.campaign)
        tx.require(not reason, reason)
    salvo = salvo_of(tx, aim, names, cards, applied=applied)
    if aim.who:
        expending.take(tx, aim.who, names)
    return salvo


def ask_about(tx: Transaction, aim: Aim, names: list[str], *, applied: bool) -> None:
    """Ask about the weapons and the enemy, as far as they bear on this attack."""
    if not tx.inquiring:
        return
    foe = aim.foe
    if foe.kind == "target" and applied:
        targets.ask_about(tx, tx.mission.target, "traits", "hits", "objectives", "overkill")
        tracks.ask_about(tx, "infra")
    every = (*lasting.bearing_on(tx.campaign, aim.who), *(aim.called or ()))
    by_range = aim.distance is None and any(each.clause.range for each in every)
    for name in names:
        weapons.ask_about(tx, name, "kind")
        if by_range or foe.counter.very_high:
            weapons.ask_about(tx, name, "range")
        elif aim.distance is not None or aim.er:
            weapons.ask_about(tx, name, "range", kind="check")
    if foe.kind != "target":
        weapons.ask_about_enemy(tx, foe.name, "kind", "defense")


def salvo_of(tx: Transaction, aim: Aim, names: list[str], cards: dict[str, WeaponCard], *, applied: bool) -> Salvo:
    made = {name: shots.shot(tx, aim, name, cards[name]) for name in dict.fromkeys(names)}
    enough = None
    if aim.foe.kind != "target":
        enough = 1
    elif applied:
        enough = _hits_wanted(tx.campaign) or None
    return Salvo(aim, tuple(uses.in_turn(made[name] for name in names)), enough)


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
    salvo = salvo._replace(shots=tuple(uses.offered(tx, list(salvo.shots))))
    tx.rolls.append(fired := Fired(salvo, by, []))
    for place, shot in enumerate(salvo.shots):
        if salvo.done(hits):
            wasted = weapons.describe(Counter(each.weapon for each in salvo.shots[place:]))
            tx.facts.append(Fact("note", by, note=f"wastes the rest of the salvo: {wasted}"))
            break
        faces = dice.roll(tx, shot.dice, [each.weapon for each in salvo.shots[place:] for _ in range(each.dice)])
        shot = uses.after_the_die(tx, shot, faces)
        tx.facts.append(_roll_fact(aim, shot, faces, by))
        fired.faces.append(faces)
        hits += shot.hits(faces)
        if not shot.rolled_hits(faces) and shot.weapon != CANNON:
            misses += 1
    if aim.who and misses and "friendly fire" in aim.foe.traits:
        crew.add_stress(tx, aim.who, Term(misses, "Friendly Fire"))
    return hits


def _roll_fact(aim: Aim, shot: Shot, faces: tuple[int, ...], by: str) -> Fact:
    what = shot.weapon if weapons.numbers(shot.weapon) else f"{shot.weapon} {'/'.join(map(str, shot.numbers))}"
    return Fact("roll", by, what, min(faces), shot.total(faces), shot.modifiers, _outcome(aim, shot, faces), faces)


def _outcome(aim: Aim, shot: Shot, faces: tuple[int, ...]) -> str:
    rolled, scored = shot.rolled_hits(faces), shot.hits(faces)
    if not rolled:
        return "miss"
    note = "hit" if aim.suppress else counted(scored, "Hit")
    cuts = ["Hard"] if shot.hard else []
    if scored < rolled - len(cuts):
        cuts.append("Dispersed")
    return f"{note} ({rolled}, but {' and '.join(cuts)})" if cuts else note


def credit(tx: Transaction, salvo: Salvo, hits: int, by: str, *, objective: bool) -> None:
    aim = salvo.aim
    if aim.foe.kind == "target":
        flight.score(tx, hits, 0, by, aim.who or "")
    elif hits and aim.who:
        gun_kill = salvo.shots[0].weapon == CANNON and aim.foe.kind == "bandit"
        flight.credit_kill(tx, aim.who, aim.foe.name, aim.foe.kind, gun_kill=gun_kill)
    elif hits:
        tx.say(f"{by} destroys {aim.foe.name}.")
        flight.note_a_kill(tx)
    if hits and objective and aim.foe.kind != "target" and variant(tx.campaign).fulfils(tx.campaign, "attack"):
        flight.score(tx, 0, 1, aim.foe.name)


def waste_short(tx: Transaction, who: str, names: list[str]) -> None:
    """Weapons fired at a Bogey that proves to be V (ruling I15)."""
    tx.say(f"wastes {weapons.describe(Counter(names))}: too short in Range for a V Objective", who)


def asset_attack(campaign: Campaign, name: str) -> Lasting | None:
    """Return the attacks that a Squadron Asset has left, if its card is known to give any."""
    return next((each for each in campaign.effects if each.source == name and each.effects.attacks), None)


def weapons_of(tx: Transaction, asset: str | None) -> tuple[tuple[int, str], ...]:
    """Return the weapon of an attack in which none is named: the numbers on a Squadron Asset's card."""
    name = choose(asset, tx.launched.assets, "Squadron Asset on this Mission") if asset else ""
    tx.require(name not in tx.mission.assets_used if asset else True, f"{name} has made its attack.")
    if not (left := asset_attack(tx.campaign, name)) or not left.effects.attacks:
        raise Usage("Missing argument 'WEAPON...'.", "Name the weapon, or give its Attack numbers, such as 4/7/10.")
    return ((1, "/".join(map(str, left.effects.attacks.numbers))),)


def use_asset(tx: Transaction, typed: str) -> str:
    """One attack for each purchase, unless its card says otherwise (ruling C23)."""
    mission = tx.launched
    name = choose(typed, mission.assets, "Squadron Asset on this Mission")
    tx.require(name not in mission.assets_used, f"{name} has made its attack.", "If its card allows more:")
    left = asset_attack(tx.campaign, name)
    others = tuple(each for each in tx.campaign.effects if each is not left)
    if left and (attacks := left.effects.attacks) and attacks.times > 1:
        tx.set(effects=(*others, replace(left, effects=Effects(attacks=replace(attacks, times=attacks.times - 1)))))
    else:
        tx.set(effects=others)
        tx.set_mission(assets_used=tuple(dict.fromkeys((*mission.assets_used, name))))
    return name
