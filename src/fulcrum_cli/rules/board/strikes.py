"""Attacks from the board (chapters 8 to 10): salvos, Independent weapons, Extended Range and nuclear weapons."""

from collections import Counter

from fulcrum_cli.model.actions.board import Advance, Attack
from fulcrum_cli.model.actions.rolls import RollAttack
from fulcrum_cli.model.board import TARGET, Release
from fulcrum_cli.model.cards.missing import in_action
from fulcrum_cli.model.cards.schema import WeaponCard
from fulcrum_cli.model.display import CENTER
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.facts import terms
from fulcrum_cli.model.names import fold, same
from fulcrum_cli.model.remedies import Add, Step
from fulcrum_cli.rules.board import deployment, escalation, initiative, sighting, state
from fulcrum_cli.rules.board.bogeys import opposition
from fulcrum_cli.rules.board.cup import Cup
from fulcrum_cli.rules.combat import attacks, nuclear, shots
from fulcrum_cli.rules.combat.shots import Aim
from fulcrum_cli.rules.core import dice, skills
from fulcrum_cli.rules.core.lasting import Source
from fulcrum_cli.rules.core.transaction import Transaction, rule
from fulcrum_cli.rules.mission import expending, flight, order, weapons


@rule
def attack(tx: Transaction, action: Attack) -> None:
    board = state.during(tx, "Aircraft attack in their own steps", "extended-range", "fast", "slow")
    draws = Cup(tx, action.drawn)
    if same(action.pilot, tx.mission.assets):
        _by_asset(tx, draws, action)
        return
    who = state.pilot(tx, action.pilot)
    attacks.require_able(tx, who)
    salvos = _salvos(tx, who, action)
    escalation.warn(tx, salvos)
    if board.step == "extended-range":
        _declare(tx, who, salvos, action)
        return
    initiative.spend(tx, who, action)
    _check_spread(tx, salvos)
    for key, names in salvos.items():
        check(tx, sighting.aim(tx.campaign, who, key, action.range), key, names)
    if not initiative.push(tx, who, wanted=action.high_stress):
        return
    called, hits = skills.call_on(tx, who, action.skills), 0
    for key, names in salvos.items():
        bombs = [name for name in names if weapons.weapon_card(tx.campaign, name).kind == "nuclear"]
        for name in bombs:
            _drop(tx, who, name)
        if rest := [name for name in names if name not in bombs]:
            expending.take(tx, who, rest)
            hits += _resolve(tx, draws, Release(who, tuple(rest), mod=action.mod), key, called, action.range)
            called = _for_more_dice(called)
    tx.result(hits=hits)
    draws.close()


def _for_more_dice(called: tuple[Source, ...]) -> tuple[Source, ...]:
    """Return the limited uses that still count, once an attack goes on to another enemy."""
    return tuple(each for each in called if each.clause.salvo or each.clause.when == "seen")


def _key(tx: Transaction, typed: str) -> str:
    return TARGET if fold(typed) in (TARGET, "t") else state.find_enemy(tx.campaign, typed)


def _salvos(tx: Transaction, who: str, action: Attack) -> dict[str, list[str]]:
    """The weapons, by what they are aimed at. Where only one thing can be meant, it need not be named."""
    salvos: dict[str, list[str]] = {}
    for count, typed, at in action.weapons or ((*each, None) for each in attacks.weapons_of(tx, None)):
        name = weapons.weapon_name(tx, typed)
        weapons.ask_about(tx, name, *weapons.FOR_FIRING)
        tx.ask_pending()
        if aimed := at or action.at:
            key = _key(tx, aimed)
        else:
            legal = [each.key for each in sighting.options(tx.campaign, who) if each.weapon == name]
            if not legal:
                raise Refusal(
                    f"{tx.campaign.called(who)} has no shot with '{name}' that the board knows of.",
                    sighting.choices(tx.campaign, who),
                    Add("at", "To aim it yourself"),
                )
            if len(legal) > 1 and TARGET not in legal:
                tx.ask(f"{name} could be fired at several counters.", in_action("at", "At which", choices=tuple(legal)))
            key = legal[0]
        salvos.setdefault(key, []).extend([name] * count)
    return salvos


def _cards(tx: Transaction, who: str | None, key: str, names: list[str]) -> dict[str, WeaponCard]:
    bombs = {name for name in names if weapons.weapon_card(tx.campaign, name).kind == "nuclear"}
    if weapons.CANNON in names:
        bombs = set()
    rest = attacks.armament(tx, who, [name for name in names if name not in bombs], sighting.foe(tx.campaign, key))
    return rest | {name: weapons.require_numbers(tx, name) for name in sorted(bombs)}


def check(tx: Transaction, aim: Aim, key: str, names: list[str]) -> dict[str, WeaponCard]:
    cards = _cards(tx, aim.who, key, names)
    attacks.ask_about(tx, aim, names, applied=True)
    for name, card in cards.items():
        if reason := sighting.objection(tx.campaign, aim, key, name, card):
            only = [key] if aim.suppress else None
            tx.require(False, reason, sighting.choices(tx.campaign, aim.who or "", only, suppress=aim.suppress))
    return cards


def _check_spread(tx: Transaction, salvos: dict[str, list[str]]) -> None:
    """Each Independent counter picks its own Site or Bandit, but air and ground are never mixed (ruling C9)."""
    if len(salvos) < 2:
        return
    campaign, require = tx.campaign, tx.require
    bound = [
        key
        for key, names in salvos.items()
        if key == TARGET or not all(weapons.weapon_card(campaign, name).independent for name in names)
    ]
    cannon = any(weapons.CANNON in names for names in salvos.values())
    require(len(bound) < 2 and not cannon, "An attack goes at one enemy; only Independent weapons may pick others.")
    air = {sighting.foe(campaign, key).kind == "bandit" for key in salvos}
    require(len(air) == 1, "One attack cannot mix Air-to-Air and Air-to-Ground weapons.")


def _resolve(
    tx: Transaction, draws: Cup, salvo: Release, key: str, called: tuple[Source, ...], distance: int | None = None
) -> int:
    """Roll weapons that have left the Aircraft, and return the Hits."""
    who, names = salvo.pilot, list(salvo.weapons)
    if tx.mission.flight[who].escorting == key:
        flight.release_escort(tx, who)
    opposition(tx.campaign).engage(tx, draws, key, weapon=weapons.CANNON not in names)
    if key != TARGET and key not in state.of(tx.campaign).enemies:
        tx.say(f"wastes {weapons.describe(Counter(names))}: {key} is gone", who)
        return 0
    aim = sighting.aim(tx.campaign, who, key, distance)
    aim = aim._replace(called=called, extra=initiative.extras(tx.campaign, who, salvo.mod))
    cards = _cards(tx, who, key, names)
    if short := [name for name in names if shots.too_short(aim.foe, cards[name])]:
        attacks.waste_short(tx, who, short)
    return _fire(tx, aim, key, [name for name in names if name not in short], cards, tx.campaign.called(who))


def _fire(tx: Transaction, aim: Aim, key: str, names: list[str], cards: dict[str, WeaponCard], by: str) -> int:
    salvo = attacks.salvo_of(tx, aim, names, cards, applied=True)
    hits = attacks.fire(tx, salvo, by)
    attacks.credit(tx, salvo, hits, by, objective=False)
    if hits and key != TARGET:
        deployment.destroy(tx, key)
    return hits


def _by_asset(tx: Transaction, draws: Cup, action: Attack) -> None:
    """A Squadron Asset has no position, so nothing is out of its Range (ruling C23)."""
    state.during(tx, "A Squadron Asset attacks in the Fast or the Slow step", "fast", "slow")
    load = tuple((count, name) for count, name, _ in action.weapons) or attacks.weapons_of(tx, action.pilot)
    aimed = action.at or next((at for _, _, at in action.weapons[:1]), None)
    by, key, names = attacks.use_asset(tx, action.pilot), _key(tx, aimed or TARGET), weapons.counters(tx, load)
    escalation.warn(tx, {key: [weapons.CANNON]})  # like a Cannon, an Asset reveals a Bogey without moving Ops
    opposition(tx.campaign).engage(tx, draws, key, weapon=False)
    if key == TARGET or key in state.of(tx.campaign).enemies:
        reason = attacks.target_objection(tx.campaign) if key == TARGET else ""
        tx.require(not reason, reason)
        aim = Aim(sighting.foe(tx.campaign, key), extra=terms((action.mod, "modifier")))
        attacks.ask_about(tx, aim, names, applied=True)
        tx.result(hits=_fire(tx, aim, key, names, attacks.armament(tx, None, names, aim.foe), by))


# Extended Range: everything is declared before anything is rolled.


def _declare(tx: Transaction, who: str, salvos: dict[str, list[str]], action: Attack) -> None:
    order.require_event_settled(tx)
    opposition(tx.campaign).check_tactic(tx)
    tx.require(
        not deployment.changed_by_event(tx.campaign),
        "The Event's changes are not on the board yet.",
        Step(Advance(), "First"),
    )
    if not initiative.push(tx, who, wanted=action.high_stress):
        return
    skills.call_on(Transaction(tx.campaign, tx.env), who, action.skills)
    for key in sorted(salvos, key=lambda key: bool(sighting.foe(tx.campaign, key).counter.bomber)):
        check(tx, sighting.aim(tx.campaign, who, key), key, salvos[key])
        if key == TARGET:
            load = tuple((count, name) for name, count in Counter(salvos[key]).items())
            remedy = Step(RollAttack(load, at=TARGET, er=True, pilot=who), "Use")
            raise Refusal("The board cannot hold an Extended Range shot at the Target.", remedy)
        expending.take(tx, who, salvos[key])
        board = state.of(tx.campaign)
        state.change(tx, declared=(*board.declared, Release(who, tuple(salvos[key]), key, action.mod, action.skills)))
        tx.say(f"declares {weapons.describe(Counter(salvos[key]))} at {board.label(key)}", who)


def resolve_declared(tx: Transaction, draws: Cup) -> None:
    declared = [each for each in state.of(tx.campaign).declared if each.pilot in state.flying(tx.campaign)]
    for each in declared:
        opposition(tx.campaign).engage(tx, draws, each.at or TARGET, weapon=True)
    called: dict[str, tuple[Source, ...]] = {}
    for each in declared:
        if each.pilot not in called:
            named = (name for other in declared if other.pilot == each.pilot for name in other.skills)
            called[each.pilot] = skills.call_on(tx, each.pilot, tuple(dict.fromkeys(named)))
        _resolve(tx, draws, each, each.at or TARGET, called[each.pilot])
        called[each.pilot] = _for_more_dice(called[each.pilot])
    state.change(tx, declared=())


# Nuclear weapons fall until the Bandits have moved.


def _drop(tx: Transaction, who: str, name: str) -> None:
    released = Release(who, (nuclear.release(tx, who, name),))
    state.change(tx, falling=(*state.of(tx.campaign).falling, released))
    tx.say(f"drops {name}. It is rolled as this Turn ends: leave the Center", who)


def detonate(tx: Transaction) -> None:
    """The bomb falls on, whatever becomes of the Aircraft that dropped it (ruling N4)."""
    for bomb in state.of(tx.campaign).falling:
        if dice.make(tx, nuclear.detonation(tx, bomb.pilot, bomb.weapons[0]))[1] == "detonated":
            nuclear.blast(tx, state.aircraft_in(tx.campaign, CENTER))
            for key, enemy in state.enemies(tx.campaign, area=CENTER).items():
                flight.credit_kill(
                    tx, bomb.pilot, enemy.name, "site" if enemy.kind == "site" else "bandit", gun_kill=False
                )
                deployment.destroy(tx, key)
            state.change(tx, emp=state.of(tx.campaign).turn + 1)
    state.change(tx, falling=())
