"""The demo's player on the board."""

from fractions import Fraction

from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.actions.board import (
    Advance,
    Attack,
    Escort,
    Identify,
    Leave,
    Move,
    RemoveEnemy,
    Suppress,
    TakeFire,
)
from fulcrum_cli.model.actions.mission import ChooseTactic
from fulcrum_cli.model.board import TARGET
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.display import CENTER, Area
from fulcrum_cli.model.names import slug
from fulcrum_cli.model.situation import Offers, Place, ShotOdds
from fulcrum_cli.model.vocabulary import Altitude
from fulcrum_cli.odds import board as odds
from fulcrum_cli.odds import threats
from fulcrum_cli.rules.board import bogeys, deployment, initiative, layout, state
from fulcrum_cli.rules.combat import attacks
from fulcrum_cli.rules.core import interceptor_variant, targets
from fulcrum_cli.rules.core.transaction import Transaction
from fulcrum_cli.rules.mission import weapons

EVADE_ABOVE = Fraction(1, 6)
NEXT = Advance()


def decide(tx: Transaction) -> list[Action]:
    campaign, mission, board = tx.campaign, tx.mission, state.of(tx.campaign)
    if attack := state.incoming(campaign):
        return [_react(odds.offers(tx, attack))]
    if board.step == "placement":
        return [Move((), "standoff-nne", "low"), NEXT] if set(mission.airborne) - set(board.aircraft) else [NEXT]
    if board.step == "extended-range":
        if keys := next(iter(deployment.removable(campaign).values()), None):
            return [RemoveEnemy((keys[-1],))]
        return [ChooseTactic("beam")] if campaign.interceptor and not mission.tactic else [NEXT]
    if board.step in ("fast", "slow"):
        return [_attack(tx) or NEXT]
    if board.step == "move" and (_done(tx) or not any(_useful(tx, who) for who in state.flying(campaign))):
        return [Leave()]
    return [*(_moves(tx) if board.step != "enemy" else ()), NEXT]


def _react(offers: Offers) -> Action:
    if odds.harm(offers.take) <= EVADE_ABOVE:
        return TakeFire()
    guns = [each for each in offers.suppress if each.weapon == weapons.CANNON and each.one]  # they cost nothing
    if guns:
        gun = max(guns, key=lambda each: each.one)
        return Suppress(gun.pilot, ((1, "cannon"),))
    return TakeFire(evade=bool(offers.evade))


def _done(tx: Transaction) -> bool:
    goal, mission = targets.known_goal(tx.campaign, tx.mission.target), tx.mission
    return mission.detonated or bool(goal and goal.destroyed(mission.hits, mission.objectives))


def _peaceful(campaign: Campaign) -> bool:
    return campaign.interceptor and interceptor_variant.order(campaign) != "attack"


def _useful(tx: Transaction, who: str) -> bool:
    campaign = tx.campaign
    kind = "ground" if campaign.target(tx.mission.target).hits else "air"
    armed = any(weapons.weapon_card(campaign, name).kind == kind for name in weapons.carried(campaign, who))
    return attacks.able(campaign, who) and (armed or kind == "air")


def _wanted(tx: Transaction, shot: ShotOdds) -> bool:
    """Whether the shot serves the Mission's goal."""
    enemy = state.of(tx.campaign).enemies.get(shot.key)
    if _peaceful(tx.campaign):
        return shot.weapon in ("identify", interceptor_variant.order(tx.campaign))
    return (
        shot.key == TARGET or shot.weapon == "identify" or bool(enemy and enemy.objective and shot.weapon != "escort")
    )


def _attack(tx: Transaction) -> Action | None:
    """The goal first. Otherwise a Bandit, or a Site with the Cannon; never a Bogey, nor anything while at peace."""
    campaign, board = tx.campaign, state.of(tx.campaign)

    def fair_game(shot: ShotOdds) -> bool:
        kind = board.enemies[shot.key].kind if shot.key in board.enemies else None
        free = not _peaceful(campaign) and not initiative.needs_sa(campaign, shot.pilot) and shot.weapon != "escort"
        return free and (kind == "bandit" or (kind == "site" and shot.weapon == weapons.CANNON))

    every = [shot for found in odds.legal_shots(campaign, tx.env, None).values() for shot in found if shot.one]
    wanted = [] if _done(tx) else [shot for shot in every if _wanted(tx, shot)]
    candidates = wanted or [shot for shot in every if fair_game(shot)]
    if not candidates:
        return None
    best = max(candidates, key=lambda shot: (shot.hits, shot.one))
    sa = initiative.needs_sa(campaign, best.pilot)
    if best.weapon == "identify":
        return Identify(pilot=best.pilot, sa=sa)
    if best.weapon == "escort":
        return Escort(pilot=best.pilot, sa=sa)
    count = best.carried if best.key == TARGET else min(best.carried, 1 if best.one > Fraction(1, 2) else 2)
    return Attack(((count, slug(best.weapon), None),), pilot=best.pilot, at=best.key, sa=sa)


def _goal(campaign: Campaign, area: Area) -> Area:
    """The Center; for Interceptors, the nearest Objective still to be dealt with, else the nearest Bogey."""
    board = state.of(campaign)
    known = bogeys.unescorted(campaign, None) if interceptor_variant.order(campaign) != "identify" else []
    keys = (known or list(state.enemies(campaign, "bogey"))) if campaign.interceptor else []
    areas = (board.enemies[key].area for key in keys)
    return min(areas, key=lambda each: layout.distance(campaign, area, each), default=CENTER)


def _moves(tx: Transaction) -> list[Action]:
    """One Area nearer the goal, or away from it if he can do no more, by the safest way."""
    campaign = tx.campaign
    groups: dict[tuple[Area, Altitude], list[str]] = {}
    for who, position in state.flying(campaign).items():
        if position.moved or tx.mission.flight[who].escorting:
            continue
        best = _best_place(tx, who)
        if (best.area, best.altitude) != (position.area, position.altitude):
            groups.setdefault((best.area, best.altitude), []).append(who)
    return [Move(tuple(pilots), *where) for where, pilots in groups.items()]


def _best_place(tx: Transaction, who: str) -> Place:
    campaign, board = tx.campaign, state.of(tx.campaign)
    position = board.aircraft[who]
    places = every = [place for place in threats.outlook(campaign, tx.env, who).places if place.legal]
    if _useful(tx, who):
        goal = _goal(campaign, position.area)
        cards = [weapons.weapon_card(campaign, name) for name in weapons.carried(campaign, who)]
        heights = next((card.altitude for card in cards if card.altitude), ("high", "low"))
        nearest = min(layout.distance(campaign, goal, place.area) for place in places)
        places = [place for place in places if layout.distance(campaign, goal, place.area) == nearest]
        places = [place for place in places if place.altitude in heights or nearest > 1] or places
    if board.falling:
        places = [place for place in every if place.area != CENTER]
    return min(places, key=lambda place: (place.risk, place.altitude != position.altitude))
