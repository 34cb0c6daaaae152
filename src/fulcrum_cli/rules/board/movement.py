"""Placing and moving Aircraft, and Bandit movement (chapters 8 and 9)."""

from fulcrum_cli.model.actions.board import Move
from fulcrum_cli.model.actions.tools import Undo
from fulcrum_cli.model.board import Position
from fulcrum_cli.model.display import Area, area_name, area_to_type, as_on_the_map
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.model.vocabulary import title
from fulcrum_cli.rules.board import layout, sighting, state
from fulcrum_cli.rules.board.bogeys import opposition
from fulcrum_cli.rules.core import dice
from fulcrum_cli.rules.core.roster import in_flight
from fulcrum_cli.rules.core.transaction import Transaction, rule
from fulcrum_cli.rules.mission import flight


@rule
def move(tx: Transaction, action: Move) -> None:
    board = state.during(tx, "Aircraft move after the attacks", "placement", "extended-range", "closing", "move")
    pilots = list(dict.fromkeys(in_flight(tx, typed) for typed in action.pilots)) or sorted(tx.launched.airborne)
    for who in pilots:
        before = board.aircraft.get(who)
        area = action.area or (before.area if before else None)
        if not area:
            raise Refusal(
                f"{tx.campaign.called(who)} needs an Area.", Step(Move((who,), "standoff-nne", "low"), "For example")
            )
        if board.step == "placement" or not before:
            _check_entry(tx, area, pilots)
        elif board.step == "extended-range":
            opposition(tx.campaign).relocate(tx, who, area)
        elif area != before.area:
            _step(tx, who, before, area)
        altitude = action.altitude or (before.altitude if before else "high")
        if before and board.step in ("extended-range", "closing"):
            stays = f"He stays {title(before.altitude)}: name the Area alone."
            tx.require(altitude == before.altitude, "Altitude changes only in the movement step.", stays)
        aircraft = state.of(tx.campaign).aircraft
        state.change(tx, aircraft={who: Position(area, altitude)} | aircraft)
        state.change_position(tx, who, area=area, altitude=altitude)
        tx.say(f"{area_name(area)}, {title(altitude)}", who)


def _check_entry(tx: Transaction, area: Area, pilots: list[str]) -> None:
    others = {position.area for who, position in state.flying(tx.campaign).items() if who not in pilots}
    allowed = opposition(tx.campaign).entry_areas(tx.campaign, others)
    rule = "Aircraft start in a Stand-Off Area" + (", all on one side" if tx.campaign.interceptor else "")
    tx.require(area in allowed, f"{rule}.", f"Choose from: {as_on_the_map(allowed)}.")


def _step(tx: Transaction, who: str, position: Position, area: Area) -> None:
    called, near = tx.campaign.called(who), layout.neighbours(tx.campaign, position.area)
    tx.require(not position.moved, f"{called} has moved this Turn.", Step(Undo(), "To move him elsewhere"))
    if area not in near:
        tx.require(
            False,
            f"A move is one Area, and {area_name(area)} does not touch {area_name(position.area)}.",
            f"{called} can stay, or move to: {as_on_the_map(near)}.",
        )
    state.change_position(tx, who, moved=True)
    flight.release_escort(tx, who)


def move_bandits(tx: Transaction) -> None:
    """One that has nobody in Range closes on the nearest Aircraft. Ties are settled at random (ruling C12)."""
    campaign = tx.campaign
    areas = list(dict.fromkeys(position.area for position in state.flying(campaign).values()))
    if not areas or opposition(campaign).stance(campaign) != "attack":
        return
    for key, enemy in state.enemies(campaign, "bandit").items():
        card = state.card(campaign, enemy)
        ranges = {each: layout.distance(campaign, enemy.area, each) for each in areas}
        reach = 0 if sighting.under_emp(campaign, enemy.area) else card.range or 0
        if enemy.objective or card.bomber or min(ranges.values()) <= reach:
            continue
        nearest = [each for each in areas if ranges[each] == min(ranges.values())]
        ways = dict.fromkeys(way for goal in nearest for way in layout.toward(campaign, enemy.area, goal))
        area = dice.choose(tx, list(ways), f"Move of {enemy.name} {key}", area_to_type)
        state.change_enemy(tx, key, area=area)
        tx.say(f"{enemy.name} {key} moves to {area_name(area)}.")
