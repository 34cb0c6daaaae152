"""The demo's player on the board."""

from fractions import Fraction

from fulcrum_cli.model.board import TARGET
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.display import CENTER, SHORT, Area
from fulcrum_cli.model.names import slug
from fulcrum_cli.model.situation import Offers, ShotOdds
from fulcrum_cli.odds import board as odds
from fulcrum_cli.rules import interceptor, targets, weapons
from fulcrum_cli.rules.board import bogeys, defenses, initiative, layout, sighting, state
from fulcrum_cli.rules.books import Books

EVADE_ABOVE = Fraction(1, 6)
NEXT = "board next"


def decide(books: Books) -> list[str]:
    campaign, mission, board = books.campaign, books.mission, state.of(books.campaign)
    if attack := state.incoming(campaign):
        return [_react(odds.offers(books, attack))]
    if board.step == "placement":
        return ["board move nne low", NEXT] if set(mission.airborne) - set(board.aircraft) else [NEXT]
    if board.step == "extended-range":
        if keys := next(iter(defenses.removable(campaign).values()), None):
            return [f"board remove {keys[-1]}"]
        return ["mission tactic beam"] if campaign.interceptor and not mission.tactic else [NEXT]
    if board.step in ("fast", "slow"):
        return [_attack(books) or NEXT]
    if board.step == "move" and (_done(books) or not any(_useful(books, who) for who in state.flying(campaign))):
        return ["board leave"]
    return [*(_moves(books) if board.step != "enemy" else ()), NEXT]


def _react(offers: Offers) -> str:
    if odds.harm(offers.take) <= EVADE_ABOVE:
        return "board take"
    guns = [each for each in offers.suppress if each.weapon == weapons.CANNON and each.one]  # they cost nothing
    if gun := max(guns, key=lambda each: each.one, default=None):
        return f"board suppress {gun.pilot} cannon"
    return "board evade" if offers.evade else "board take"


def _done(books: Books) -> bool:
    goal, mission = targets.known_goal(books.campaign, books.mission.target), books.mission
    return mission.detonated or bool(goal and goal.destroyed(mission.hits, mission.objectives))


def _peaceful(campaign: Campaign) -> bool:
    return campaign.interceptor and interceptor.order(campaign) != "attack"


def _useful(books: Books, who: str) -> bool:
    campaign = books.campaign
    kind = "ground" if campaign.target(books.mission.target).hits else "air"
    armed = any(weapons.weapon_card(campaign, name).kind == kind for name in weapons.carried(campaign, who))
    return sighting.able(campaign, who) and (armed or kind == "air")


def _wanted(books: Books, shot: ShotOdds) -> bool:
    """Whether the shot serves the Mission's goal."""
    enemy = state.of(books.campaign).enemies.get(shot.key)
    if _peaceful(books.campaign):
        return shot.weapon in ("identify", interceptor.order(books.campaign))
    return (
        shot.key == TARGET or shot.weapon == "identify" or bool(enemy and enemy.objective and shot.weapon != "escort")
    )


def _attack(books: Books) -> str | None:
    """The goal first. Otherwise a Bandit, or a Site with the Cannon; never a Bogey, nor anything while at peace."""
    campaign, board = books.campaign, state.of(books.campaign)

    def fair_game(shot: ShotOdds) -> bool:
        kind = board.enemies[shot.key].kind if shot.key in board.enemies else None
        free = not _peaceful(campaign) and not initiative.needs_sa(campaign, shot.pilot) and shot.weapon != "escort"
        return free and (kind == "bandit" or (kind == "site" and shot.weapon == weapons.CANNON))

    every = [shot for found in odds.legal_shots(campaign, books.table, None).values() for shot in found if shot.one]
    wanted = [] if _done(books) else [shot for shot in every if _wanted(books, shot)]
    if not (best := max(wanted or filter(fair_game, every), key=lambda shot: (shot.hits, shot.one), default=None)):
        return None
    sa = " --sa" * initiative.needs_sa(campaign, best.pilot)
    if best.weapon in ("identify", "escort"):
        return f"board {best.weapon} {best.pilot}{sa}"
    count = best.carried if best.key == TARGET else min(best.carried, 1 if best.one > Fraction(1, 2) else 2)
    return f"board attack {best.pilot} {f'{count}x' * (count > 1)}{slug(best.weapon)} --at {best.key}{sa}"


def _goal(campaign: Campaign, area: Area) -> Area:
    """The Center; for Interceptors, the nearest Objective still to be dealt with, else the nearest Bogey."""
    board = state.of(campaign)
    known = bogeys.unescorted(campaign, None) if interceptor.order(campaign) != "identify" else []
    keys = (known or list(state.enemies(campaign, "bogey"))) if campaign.interceptor else []
    areas = (board.enemies[key].area for key in keys)
    return min(areas, key=lambda each: layout.distance(campaign, area, each), default=CENTER)


def _moves(books: Books) -> list[str]:
    """One Area nearer the goal, or away from it if he can do no more, by the safest way."""
    campaign = books.campaign
    groups: dict[str, list[str]] = {}
    for who, position in state.flying(campaign).items():
        if position.moved or books.mission.flight[who].escorting:
            continue
        goal, useful = _goal(campaign, position.area), _useful(books, who)
        places = every = odds.places(campaign, books.table, who)[1]
        if state.of(campaign).step == "closing":
            places = places[2:]
        cards = [weapons.weapon_card(campaign, name) for name in weapons.carried(campaign, who)]
        heights = next((card.altitude for card in cards if card.altitude), ("high", "low"))
        if useful:
            nearest = min(layout.distance(campaign, goal, place.area) for place in places)
            places = [place for place in places if layout.distance(campaign, goal, place.area) == nearest]
            places = [place for place in places if place.altitude in heights or nearest > 1]
        if state.of(campaign).falling:
            places = [place for place in every if place.area != CENTER]
        best = min(places, key=lambda place: (place.risk, place.altitude != position.altitude))
        if (best.area, best.altitude) != (position.area, position.altitude):
            groups.setdefault(f"{SHORT[best.area]} {best.altitude}", []).append(who)
    return [f"board move {' '.join(pilots)} {where}" for where, pilots in groups.items()]
