"""The odds of what can be done on the board: shots, answers to an attack, and places to move to."""

from collections.abc import Iterator
from fractions import Fraction
from math import prod

from fulcrum_cli.model.board import TARGET, Incoming, Position
from fulcrum_cli.model.campaign import GCI, Campaign
from fulcrum_cli.model.display import ALL_AREAS, Area
from fulcrum_cli.model.situation import Flier, Neighbour, Offers, Place, ShotOdds, Situation, Threat
from fulcrum_cli.model.vocabulary import Altitude
from fulcrum_cli.odds import exact, rolls
from fulcrum_cli.rules.board import cup, initiative, intercepts, layout, reactions, sighting, state, turn
from fulcrum_cli.rules.board.opposition import opposition
from fulcrum_cli.rules.combat import attacks, defense, interceptor, nuclear, shots
from fulcrum_cli.rules.core import crew, interceptor_variant, skills, targets
from fulcrum_cli.rules.core.environment import Environment
from fulcrum_cli.rules.core.roster import in_flight
from fulcrum_cli.rules.core.transaction import Transaction

NEVER = Fraction(0)


def situation(campaign: Campaign, env: Environment) -> Situation:
    tx, board = Transaction(campaign, env), state.of(campaign)
    goal = targets.goal(campaign, tx.mission.target, targets.infra_hits(campaign) or 0)
    fliers = {
        who: Flier(
            crew.status(campaign, who),
            board.aircraft[who].speed if board.turn and who in board.aircraft else initiative.speed(campaign, who),
            initiative.sa_left(campaign, who),
        )
        for who in sorted(tx.mission.airborne)
    }
    attack = state.incoming(campaign)
    return Situation(
        turn.turns(campaign),
        fliers,
        initiative.sa_left(campaign, GCI),
        goal.hits_left,
        goal.objectives_left,
        tuple(cup.lacking_angles(campaign)),
        offers(tx, attack) if attack else None,
        tuple(key for key, enemy in board.in_order.items() if sighting.armed(enemy, state.card(campaign, enemy))),
    )


def _shot_odds(tx: Transaction, who: str, option: sighting.LegalShot) -> ShotOdds:
    campaign, key = tx.campaign, option.key
    start = (who, key, option.weapon, option.carried, option.aim.distance or 0)
    if option.card.kind == "nuclear":
        chance = exact.check_odds(nuclear.detonation(tx, who, option.weapon)).get("detonated", NEVER)
        return ShotOdds(*start, (), chance, chance, NEVER)
    aim = option.aim._replace(skills=skills.call_on(tx, who, ()), extra=initiative.extras(campaign, who))
    shot = shots.shot(tx, aim, option.weapon, option.card)
    goal = targets.known_goal(campaign, tx.mission.target)
    need = max(1, goal.hits_left - tx.mission.hits) if goal and key == TARGET else 1
    one, salvo = exact.total_hits([shot]), exact.total_hits([shot] * option.carried)
    mean = sum((hits * share for hits, share in one.items()), NEVER)
    return ShotOdds(*start, shot.modifiers, exact.at_least(one, 1), exact.at_least(salvo, need), mean)


def _deed_odds(tx: Transaction, who: str) -> Iterator[ShotOdds]:
    campaign = tx.campaign
    if not attacks.able(campaign, who):
        return
    for deed, key in opposition(campaign).deeds(campaign, who):
        roll = (
            intercepts.identify_roll(campaign, who)
            if deed == "identify"
            else intercepts.escort_roll(campaign, who, key)
        )
        check = interceptor.intercept_check(tx, roll)
        chance = exact.check_odds(check).get("success", NEVER)
        yield ShotOdds(who, key, deed, 1, 0, check.modifiers, chance, chance, NEVER)


def legal_shots(campaign: Campaign, env: Environment, typed: str | None) -> dict[str, list[ShotOdds]]:
    """For one Pilot, or for each who may act. While an enemy is firing, these are the Suppressions."""
    tx, board = Transaction(campaign, env), state.of(campaign)
    pilots = [state.pilot(tx, typed)] if typed else list(state.flying(campaign))
    if attack := state.incoming(campaign):
        found = offers(tx, attack).suppress
        return {who: [each for each in found if each.pilot == who] for who in pilots}
    if not typed:
        may_shoot = initiative.may_act if board.step in ("fast", "slow") else attacks.able
        pilots = [who for who in pilots if may_shoot(campaign, who)]
    legal = {}
    for who in pilots:
        deeds = list(_deed_odds(tx, who)) if board.turn else []
        legal[who] = deeds + [_shot_odds(tx, who, option) for option in sighting.options(campaign, who)]
    return legal


def offers(tx: Transaction, attack: Incoming) -> Offers:
    campaign, roll = tx.campaign, reactions.as_roll(tx.campaign, attack)
    enemy = state.of(campaign).enemies[attack.enemy]
    decoy = defense.first_decoy(tx, roll)
    check, _ = defense.attack_check(tx, roll, enemy.name, state.card(campaign, enemy))
    pilots = () if reactions.suppression_objection(campaign, attack) else state.flying(campaign)
    suppress = tuple(
        _shot_odds(tx, who, option)
        for who in pilots
        for option in sighting.options(campaign, who, [attack.enemy], suppress=True)
    )
    pinned = roll.interfere and tx.mission.flight[attack.pilot].escorting
    return Offers(
        exact.check_odds(decoy).get("decoyed", NEVER) if decoy else None,
        suppress,
        None if pinned else exact.check_odds(check._replace(lower=True)),
        exact.check_odds(check),
    )


def harm(outcomes: dict[str, Fraction]) -> Fraction:
    return outcomes.get("damaged", NEVER) + outcomes.get("destroyed", NEVER)


def destinations(campaign: Campaign, env: Environment, typed: str) -> tuple[str, list[Place]]:
    """Each Area and altitude that he could take, with what could fire at him there in the enemy's next step."""
    tx, board = Transaction(campaign, env), state.of(campaign)
    who = in_flight(tx, typed)
    if board.step == "placement" or who not in board.aircraft:
        others = {position.area for other, position in state.flying(campaign).items() if other != who}
        areas = list(opposition(campaign).entry_areas(campaign, others))
    else:
        here = board.aircraft[who]
        areas = [here.area, *([] if here.moved else layout.neighbours(campaign, here.area))]
    if board.step in ("slow", "move"):
        state.change(tx, turn=board.turn + 1)
    tx.set_sortie(who, evading=False, decoy_failed=False)
    heights: tuple[Altitude, ...] = ("high", "low")
    return who, [_place(tx, who, area, altitude) for area in areas for altitude in heights]


def _place(tx: Transaction, who: str, area: Area, altitude: Altitude) -> Place:
    state.change(tx, aircraft={**state.of(tx.campaign).aircraft, who: Position(area, altitude)})
    found = tuple(filter(None, (_threat(tx, who, key) for key in state.enemies(tx.campaign))))
    return Place(area, altitude, found, 1 - prod((1 - (each.risk or NEVER) for each in found), start=Fraction(1)))


def _threat(tx: Transaction, who: str, key: str) -> Threat | None:
    campaign, board = tx.campaign, state.of(tx.campaign)
    enemy, position, stance = board.enemies[key], board.aircraft[who], opposition(campaign).stance(campaign)
    away = layout.distance(campaign, enemy.area, position.area)
    if enemy.kind == "bogey":
        reach = interceptor_variant.ops(campaign).range
        return Threat(key, None, False) if stance != "ignore" and reach is not None and away <= reach else None
    distance = sighting.threat(campaign, key, who, position.area, position.altitude)
    closes = distance is None and enemy.kind == "bandit" and stance == "attack" and board.turn > 0
    if closes:
        distance = sighting.threat(campaign, key, who, position.area, position.altitude, max(0, away - 1))
    if distance is None:
        return None
    roll = reactions.as_roll(campaign, Incoming(key, who, distance))
    check, _ = defense.attack_check(tx, roll, enemy.name, state.card(campaign, enemy))
    return Threat(key, harm(rolls.after_decoy(defense.first_decoy(tx, roll), check)), closes)


def range_between(campaign: Campaign, env: Environment, one: Area, other: Area) -> tuple[int, bool]:
    """The Range, and whether it rests on an assumed edge."""
    tx = Transaction(campaign, env)
    layout.fetch(tx)
    return layout.distance(tx.campaign, one, other), layout.assumed(tx.campaign, one, other)


def neighbours(campaign: Campaign, env: Environment) -> dict[Area, list[Neighbour]]:
    tx = Transaction(campaign, env)
    layout.fetch(tx)
    known = layout.edges(tx.campaign, assuming=False)
    return {
        area: [Neighbour(each, frozenset((area, each)) not in known) for each in layout.neighbours(tx.campaign, area)]
        for area in ALL_AREAS
    }
