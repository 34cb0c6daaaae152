"""The odds of what can be done on the board: shots, and answers to an attack."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from fulcrum_cli.model.board import TARGET, Incoming
from fulcrum_cli.model.campaign import GCI, Campaign
from fulcrum_cli.model.clauses.audience import is_a_name
from fulcrum_cli.model.clauses.effects import Effects
from fulcrum_cli.model.clauses.structure import ON_ROLLS, done_by, limits_of
from fulcrum_cli.model.display import ALL_AREAS, Area
from fulcrum_cli.odds import exact
from fulcrum_cli.odds.results import Flier, Modifier, Neighbour, Offers, ShotOdds, Situation, Strain
from fulcrum_cli.rules.board import cup, escalation, incoming, initiative, intercepts, layout, sighting, state, turn
from fulcrum_cli.rules.board.bogeys import opposition
from fulcrum_cli.rules.combat import attacks, defense, interceptor, nuclear, shots
from fulcrum_cli.rules.core import crew, lasting, skills, targets, uses
from fulcrum_cli.rules.core.environment import Environment
from fulcrum_cli.rules.core.transaction import Transaction
from fulcrum_cli.rules.core.variant import ops, order_in_force
from fulcrum_cli.rules.queries import board_choices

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
    attack, space = state.incoming(campaign), ops(campaign)
    pincer = board.step == "extended-range" and tx.mission.tactic == "pincer"
    movers = fliers if pincer or board.step in ("placement", "closing", "move") else ()
    tactic_due = campaign.interceptor and board.step == "extended-range" and not tx.mission.tactic
    return Situation(
        turn.turns(campaign),
        fliers,
        initiative.sa_left(campaign, GCI),
        goal.hits_left,
        goal.objectives_left,
        tuple(cup.lacking_angles(campaign)),
        offers(tx, attack) if attack else None,
        tuple(key for key, enemy in board.in_order.items() if state.armed(enemy, state.card(campaign, enemy))),
        space.condition,
        order_in_force(campaign),
        space.range,
        tuple(_modifiers(campaign, list(fliers))),
        {who: board_choices.areas(campaign, who) for who in movers},
        board_choices.tactics(campaign) if tactic_due else {},
    )


def _modifiers(campaign: Campaign, pilots: list[str]) -> Iterator[Modifier]:
    """Yield the modifiers that bear on the rolls of this Mission."""
    for source in (*lasting.kept(campaign), *lasting.standing(campaign)):
        if any(lasting.holding(campaign, [source], key, who) for key in ON_ROLLS for who in pilots):
            on_rolls = {key: value for key, value in done_by(source.clause).items() if key in ON_ROLLS}
            shown = replace(Effects(**on_rolls, **limits_of(source.clause)), pilots=(), only=None, lasts=None)
            yield Modifier(source.name, lasting.said(shown), tuple(filter(is_a_name, source.clause.pilots)))


def _shot_odds(tx: Transaction, who: str, option: sighting.LegalShot) -> ShotOdds:
    campaign, key = tx.campaign, option.key
    start = (who, key, option.weapon, option.carried, option.aim.distance or 0)
    if option.card.kind == "nuclear":
        chance = exact.chance_of(nuclear.detonation(tx, who, option.weapon), "detonated")
        return ShotOdds(*start, (), chance, chance, NEVER)
    aim = option.aim._replace(called=skills.call_on(tx, who, ()), extra=initiative.extras(campaign, who))
    every = uses.in_turn([shots.shot(tx, aim, option.weapon, option.card)] * option.carried)
    shot = every[0]
    goal = targets.known_goal(campaign, tx.mission.target) if key == TARGET else None
    need = max(1, goal.hits_left - tx.mission.hits) if goal else 1
    for_overkill = goal.overkill_left - tx.mission.hits if goal and goal.overkill_left else 0
    one, salvo = exact.total_hits([shot]), exact.total_hits(every)
    mean = exact.mean(one)
    cost = escalation.of_shot(tx, key, option.weapon)
    overkill = exact.at_least(salvo, for_overkill) if for_overkill > 0 else None
    return ShotOdds(*start, shot.modifiers, exact.at_least(one, 1), exact.at_least(salvo, need), mean, cost, overkill)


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
        chance = exact.chance_of(check, "success")
        yield ShotOdds(who, key, deed, 1, 0, check.modifiers, chance, chance, NEVER)


def legal_shots(campaign: Campaign, env: Environment, typed: str | None) -> dict[str, list[ShotOdds]]:
    """Return the shots of one Pilot, or of each who may act. While an enemy fires, they are Suppressions."""
    tx, board = Transaction(campaign, env), state.of(campaign)
    pilots = [state.pilot(tx, typed)] if typed else board_choices.actors(campaign)
    if attack := state.incoming(campaign):
        found = offers(tx, attack).suppress
        return {who: [each for each in found if each.pilot == who] for who in pilots}
    legal = {}
    for who in pilots:
        deeds = list(_deed_odds(tx, who)) if board.turn else []
        legal[who] = deeds + [_shot_odds(tx, who, option) for option in sighting.options(campaign, who)]
    return legal


def offers(tx: Transaction, attack: Incoming) -> Offers:
    campaign, roll = tx.campaign, incoming.as_roll(tx.campaign, attack)
    enemy = state.of(campaign).enemies[attack.enemy]
    decoy = defense.first_decoy(tx, roll)
    check, _ = defense.attack_check(tx, roll, enemy.name, state.card(campaign, enemy))
    pilots = () if incoming.suppression_objection(campaign, attack) else state.flying(campaign)
    suppress = tuple(
        _shot_odds(tx, who, option)
        for who in pilots
        for option in sighting.options(campaign, who, [attack.enemy], suppress=True)
    )
    return Offers(
        exact.chance_of(decoy, "decoyed") if decoy else None,
        suppress,
        exact.check_odds(check._replace(lower=True)) if incoming.may_evade(campaign, tx.mission, attack) else None,
        exact.check_odds(check),
        _strain(campaign, attack.pilot),
        board_choices.yet_to_fire(campaign, attack),
    )


def _strain(campaign: Campaign, who: str) -> Strain:
    stress, bands = campaign.pilots[who].stress, crew.side(campaign, who)
    shaken_at, unfit_at = (None if most is None or stress > most else most + 1 for most in (bands.okay, bands.shaken))
    return Strain(stress, crew.status(campaign, who), shaken_at, unfit_at)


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
