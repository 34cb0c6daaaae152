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
from fulcrum_cli.rules import crew, defense, interceptor, nuclear, shots, skills, targets
from fulcrum_cli.rules.board import bogeys, cup, initiative, layout, reactions, sighting, state, turn
from fulcrum_cli.rules.board.opposition import opposition
from fulcrum_cli.rules.books import Books
from fulcrum_cli.rules.table import Table

NEVER = Fraction(0)


def situation(campaign: Campaign, table: Table) -> Situation:
    books, board = Books(campaign, table), state.of(campaign)
    goal = targets.goal(campaign, books.mission.target, targets.infra_hits(campaign) or 0)
    fliers = {
        who: Flier(
            crew.status(campaign, who),
            board.aircraft[who].speed if board.turn and who in board.aircraft else initiative.speed(campaign, who),
            initiative.sa_left(campaign, who),
        )
        for who in sorted(books.mission.airborne)
    }
    attack = state.incoming(campaign)
    return Situation(
        turn.turns(campaign),
        fliers,
        initiative.sa_left(campaign, GCI),
        goal.hits_left,
        goal.objectives_left,
        tuple(cup.lacking_angles(campaign)),
        offers(books, attack) if attack else None,
    )


def _shot_odds(books: Books, who: str, option: sighting.Option) -> ShotOdds:
    campaign, key = books.campaign, option.key
    start = (who, key, option.weapon, option.carried, option.aim.distance or 0)
    if option.card.kind == "nuclear":
        chance = exact.check_odds(nuclear.detonation(books, who, option.weapon)).get("detonated", NEVER)
        return ShotOdds(*start, (), chance, chance, NEVER)
    aim = option.aim._replace(skills=skills.call_on(books, who, ()), extra=initiative.extras(campaign, who))
    shot = shots.shot(books, aim, option.weapon, option.card)
    goal = targets.known_goal(campaign, books.mission.target)
    need = max(1, goal.hits_left - books.mission.hits) if goal and key == TARGET else 1
    one, salvo = exact.total_hits([shot]), exact.total_hits([shot] * option.carried)
    mean = sum((hits * share for hits, share in one.items()), NEVER)
    return ShotOdds(*start, shot.modifiers, exact.at_least(one, 1), exact.at_least(salvo, need), mean)


def _deed_odds(books: Books, who: str) -> Iterator[ShotOdds]:
    campaign = books.campaign
    for deed, key in opposition(campaign).deeds(campaign, who) if sighting.able(campaign, who) else ():
        roll = bogeys.identify_roll(campaign, who) if deed == "identify" else bogeys.escort_roll(campaign, who, key)
        check = interceptor.intercept_check(books, roll)
        chance = exact.check_odds(check).get("success", NEVER)
        yield ShotOdds(who, key, deed, 1, 0, check.modifiers, chance, chance, NEVER)


def legal_shots(campaign: Campaign, table: Table, typed: str | None) -> dict[str, list[ShotOdds]]:
    """For one Pilot, or for each who may act. While an enemy is firing, these are the Suppressions."""
    books, board = Books(campaign, table), state.of(campaign)
    pilots = [state.pilot(books, typed)] if typed else list(state.flying(campaign))
    if attack := state.incoming(campaign):
        found = offers(books, attack).suppress
        return {who: [each for each in found if each.pilot == who] for who in pilots}
    return {
        who: [
            *(_deed_odds(books, who) if board.turn else ()),
            *(_shot_odds(books, who, option) for option in sighting.options(campaign, who)),
        ]
        for who in pilots
        if typed or (initiative.may_act if board.step in ("fast", "slow") else sighting.able)(campaign, who)
    }


def offers(books: Books, attack: Incoming) -> Offers:
    campaign, roll = books.campaign, reactions.as_roll(books.campaign, attack)
    enemy = state.of(campaign).enemies[attack.enemy]
    decoy = defense.first_decoy(books, roll)
    check, _ = defense.attack_check(books, roll, enemy.name, state.card(campaign, enemy))
    pilots = () if reactions.suppression_objection(campaign, attack) else state.flying(campaign)
    suppress = tuple(
        _shot_odds(books, who, option)
        for who in pilots
        for option in sighting.options(campaign, who, [attack.enemy], suppress=True)
    )
    pinned = roll.interfere and books.mission.flight[attack.pilot].escorting
    return Offers(
        decoy and exact.check_odds(decoy).get("decoyed", NEVER),
        suppress,
        None if pinned else exact.check_odds(check._replace(lower=True)),
        exact.check_odds(check),
    )


def harm(outcomes: dict[str, Fraction]) -> Fraction:
    return outcomes.get("damaged", NEVER) + outcomes.get("destroyed", NEVER)


def places(campaign: Campaign, table: Table, typed: str) -> tuple[str, list[Place]]:
    """Each Area and altitude that he could take, with what could fire at him there in the enemy's next step."""
    books, board = Books(campaign, table), state.of(campaign)
    who = books.in_flight(typed)
    if board.step == "placement" or who not in board.aircraft:
        others = {position.area for other, position in state.flying(campaign).items() if other != who}
        areas = list(opposition(campaign).entry_areas(campaign, others))
    else:
        here = board.aircraft[who]
        areas = [here.area, *([] if here.moved else layout.neighbours(campaign, here.area))]
    state.change(books, turn=board.turn + (board.step in ("slow", "move")))
    books.set_sortie(who, evading=False, decoy_failed=False)
    heights: tuple[Altitude, ...] = ("high", "low")
    return who, [_place(books, who, area, altitude) for area in areas for altitude in heights]


def _place(books: Books, who: str, area: Area, altitude: Altitude) -> Place:
    state.change(books, aircraft={**state.of(books.campaign).aircraft, who: Position(area, altitude)})
    found = tuple(filter(None, (_threat(books, who, key) for key in state.enemies(books.campaign))))
    return Place(area, altitude, found, 1 - prod((1 - (each.risk or NEVER) for each in found), start=Fraction(1)))


def _threat(books: Books, who: str, key: str) -> Threat | None:
    campaign, board = books.campaign, state.of(books.campaign)
    enemy, position, stance = board.enemies[key], board.aircraft[who], opposition(campaign).stance(campaign)
    away = layout.distance(campaign, enemy.area, position.area)
    if enemy.kind == "bogey":
        reach = interceptor.ops(campaign).range
        return Threat(key, None, False) if stance != "ignore" and reach is not None and away <= reach else None
    distance = sighting.threat(campaign, key, who, position.area, position.altitude)
    closes = distance is None and enemy.kind == "bandit" and stance == "attack" and board.turn > 0
    if closes:
        distance = sighting.threat(campaign, key, who, position.area, position.altitude, max(0, away - 1))
    if distance is None:
        return None
    roll = reactions.as_roll(campaign, Incoming(key, who, distance))
    check, _ = defense.attack_check(books, roll, enemy.name, state.card(campaign, enemy))
    return Threat(key, harm(rolls.after_decoy(defense.first_decoy(books, roll), check)), closes)


def range_between(campaign: Campaign, table: Table, one: Area, other: Area) -> tuple[int, bool]:
    """The Range, and whether it rests on an assumed edge."""
    books = Books(campaign, table)
    layout.fetch(books)
    return layout.distance(books.campaign, one, other), layout.assumed(books.campaign, one, other)


def neighbours(campaign: Campaign, table: Table) -> dict[Area, list[Neighbour]]:
    books = Books(campaign, table)
    layout.fetch(books)
    known = layout.edges(books.campaign, assuming=False)
    return {
        area: [
            Neighbour(each, frozenset((area, each)) not in known) for each in layout.neighbours(books.campaign, area)
        ]
        for area in ALL_AREAS
    }
