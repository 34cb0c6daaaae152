"""The way in, the way out, and when to leave. The flight keeps together, since each enemy fires only once a Turn."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal

from fulcrum_cli.advice.planning import chances, routes
from fulcrum_cli.advice.planning.job import Effort, effort_of, most, reach
from fulcrum_cli.advice.planning.routes import Place
from fulcrum_cli.advice.results import Advice, Alternative
from fulcrum_cli.advice.tactics import interception
from fulcrum_cli.advice.tactics.fight import Fight
from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.actions.board import Advance, Leave, Move
from fulcrum_cli.model.board import Position
from fulcrum_cli.model.display import ALL_AREAS, Area, area_name
from fulcrum_cli.model.names import counted
from fulcrum_cli.model.vocabulary import Altitude, title
from fulcrum_cli.rules.board import layout, state
from fulcrum_cli.rules.combat import shots
from fulcrum_cli.rules.core import crew
from fulcrum_cli.rules.core.transaction import Transaction
from fulcrum_cli.rules.queries import board_choices

PRESS_ON = 0.7  # the share of the next Turn's menace that falls on the flight, after ECM and its own fire
FARTHER = 0.3  # the menace that one more Area between him and the fight is worth


class Approach:
    """Where the flight must get to, and the fire on the way."""

    def __init__(self, fight: Fight) -> None:
        self.fight, self.campaign = fight, fight.campaign
        self.fire = routes.danger(fight.campaign, state.enemies(fight.campaign, "site").values())
        self.away = layout.ranges(fight.campaign, fight.goal)
        self.tools = {who: [card for card, _ in fight.useful[who]] for who in fight.able}
        self.ranges = {who: min(map(reach, cards)) for who, cards in self.tools.items() if cards}  # to fire all
        self.guns = not self.ranges or fight.chance() < 0.5  # the Cannon are needed too
        self.within = 0 if self.guns else min(self.ranges.values())

    @property
    def lead(self) -> str:
        """The Pilot who must get closest, and is nearest."""
        flying = self.fight.flying
        return min(self.ranges or self.fight.able, key=lambda who: (self.ranges.get(who), self.away[flying[who].area]))

    def height_for(self, who: str, area: Area) -> Altitude | None:
        """Return the altitude that his weapons need, to be fired at the job from there."""
        cards = [card for card in self.tools.get(who, ()) if reach(card) >= self.away[area]]
        if not self.tools.get(who) and self.guns and not self.away[area] and self.fight.job.ground:
            return "low"
        return next((card.altitude[0] for card in cards if card.altitude and len(card.altitude) == 1), None)

    def heights(self, area: Area) -> set[Altitude]:
        return {height for who in self.ranges if (height := self.height_for(who, area))}

    def way(self, starts: tuple[Area, ...]) -> list[Area]:
        longest = max((reach(card) for cards in self.tools.values() for card in cards), default=0)
        tolls = {
            area: routes.toll(self.fire, area, self.heights(area) if self.away[area] <= longest else ())
            for area in ALL_AREAS
        }
        return routes.way_in(self.campaign, tolls, starts, self.fight.goal, self.within, self.fight.turns_left)[1]

    def toll(self, way: list[Area]) -> float:
        """Return the menace of the Sites along a way, with something for each Turn that it takes."""
        return sum(routes.DELAY + routes.toll(self.fire, area, self.heights(area)) for area in way)

    def place(self, who: str, area: Area) -> Place:
        """Put him at the altitude that he needs, or else at one that draws no more fire than the others do."""
        heights = sorted(self.heights(area)) or routes.HEIGHTS
        return area, self.height_for(who, area) or min(heights, key=lambda height: self.fire[area, height])


def placement(fight: Fight) -> Advice:
    """Advise where the flight starts. If the player has placed some, the rest join them."""
    waiting = tuple(sorted(set(fight.mission.airborne) - set(fight.flying)))
    starts = board_choices.areas(fight.campaign, waiting[0])
    if start := next((at.area for at in fight.flying.values() if at.area in starts), None):
        return Advice((Move(waiting, start, "low"),), "The flight keeps together.")
    trial = Transaction(fight.campaign, fight.tx.env)
    state.change(trial, aircraft=dict.fromkeys(waiting, Position(starts[0], "low")))
    start = next(iter(Approach(Fight(trial)).way(starts)), starts[0])
    why = f"Of the ways in, that from {area_name(start)} meets the least fire."
    return Advice(
        (Move(waiting, start, "low"),), why if state.enemies(fight.campaign, "site") else "No Site bars the way."
    )


def move(fight: Fight) -> Advice:
    if reason := _reason_to_leave(fight):
        return Advice((Leave(),), reason)
    turns = counted(fight.turns_left, "Turn")
    if fight.campaign.interceptor:
        why = f"Close in: {counted(fight.job.objectives, 'Objective')} to go, in {turns}."
        return _orders(fight, interception.places(fight), why)
    approach = Approach(fight)
    way = approach.way(_may_reach(fight, approach.lead))
    if not way:
        return Advice((Leave(),), f"Nobody can get within Range in the {turns} left.")
    area, height = approach.place(approach.lead, way[0])
    chance, fire = fight.chance(_guns(fight)), approach.fire[area, height] + sum(fight.bandits.values())
    gain = chance * fight.stake - PRESS_ON * fire * fight.harm
    if (len(way) == 1 or chance < chances.HOPELESS) and gain < 0:
        why = f"About {chance:.0%} to finish the job is not worth another Turn under fire."
        return Advice((Leave(),), why, [Alternative("to press on", -gain)])
    places = {who: _with_the_flight(approach, who, area) for who, at in fight.flying.items() if not at.moved}
    why = f"{area_name(area)}, {title(height)}, is the safest way on; about {chance:.0%} to succeed."
    return _orders(fight, places, why)._replace(others=_other_ways(approach, way, gain))


def _other_ways(approach: Approach, way: list[Area], gain: float) -> Iterator[Alternative]:
    """Yield leaving, which gives up that `gain`, and the best way on through another Area."""
    yield Alternative("to leave", gain)
    starts = tuple(area for area in _may_reach(approach.fight, approach.lead) if area != way[0])
    if other := approach.way(starts):
        more = approach.toll(other) - approach.toll(way)
        yield Alternative(f"to go by {area_name(other[0])}", more * approach.fight.harm)


def _reason_to_leave(fight: Fight) -> str:
    if fight.job.done:
        return "The job is done, and staying only draws fire."
    if fight.board.falling:
        return "The bomb is still rolled for, and with everyone gone it catches no friend."
    if fight.stake < 0:
        return "Success would cost more than it earns."
    if not fight.able:
        return "Nobody is left who can attack."
    return "" if fight.turns_left else "This is the last Turn."


def _may_reach(fight: Fight, who: str) -> tuple[Area, ...]:
    at = fight.flying[who]
    return (at.area,) if at.moved else routes.steps(fight.campaign.cards)[at.area]


def _guns(fight: Fight) -> Effort:
    """Return what the Cannon can add in the Turns that are left."""
    campaign, efforts = fight.campaign, []
    key: Literal["ata", "atg"] = "atg" if fight.job.ground else "ata"
    for who in fight.able:
        away = layout.distance(campaign, fight.flying[who].area, fight.goal)
        bombing = int(most(fight.strength[who]) > 0 and fight.job.ground > 0)
        bursts = min(2, fight.turns_left + 1 - max(1, away) - bombing)
        if bursts > 0 and (number := crew.aircraft(campaign, who).cannon):
            cannon = shots.cannon(number, fight.job.target)
            efforts += [effort_of(cannon, fight.job, shots.modifier(campaign, who, key))] * bursts
    return fight.job.total(efforts)


def _with_the_flight(approach: Approach, who: str, area: Area) -> Place:
    """Move him with the flight, unless he is out of the fight or would come too close for his weapons."""
    fight, near = approach.fight, _may_reach(approach.fight, who)
    jamming = fight.mission.flight[who].rec and fight.mission.flight[who].state == "flying"
    if who not in fight.able and not jamming:
        return _retreat(fight, approach.fire, who)
    closest = min((card.range[0] if card.range else 0 for card in approach.tools.get(who, ())), default=0)
    open_to_him = [each for each in near if approach.away[each] >= closest] or near
    return approach.place(who, min(open_to_him, key=lambda each: layout.distance(fight.campaign, area, each)))


def _retreat(fight: Fight, fire: routes.Danger, who: str) -> Place:
    """Move him out of the Sites' sight, and farther off than the others, since the nearest is fired at."""
    away = layout.ranges(fight.campaign, fight.goal)
    places = [(area, height) for area in _may_reach(fight, who) for height in routes.HEIGHTS]
    return min(places, key=lambda place: fire[place] - FARTHER * away[place[0]])


def _orders(fight: Fight, places: dict[str, Place], why: str) -> Advice:
    groups: defaultdict[Place, list[str]] = defaultdict(list)
    for who, place in places.items():
        if place != (fight.flying[who].area, fight.flying[who].altitude):
            groups[place].append(who)
    moves: list[Action] = [Move(tuple(pilots), *place) for place, pilots in groups.items()]
    return Advice((*moves, Advance()), why)


def closing(fight: Fight) -> Advice:
    """The move that a High Aspect Intercept forces."""
    away = layout.ranges(fight.campaign, fight.goal)
    places = {
        who: (min(board_choices.areas(fight.campaign, who), key=lambda area: away[area]), at.altitude)
        for who, at in fight.flying.items()
    }
    return _orders(fight, places, "Everyone must move, so everyone closes.")
