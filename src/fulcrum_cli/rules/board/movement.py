"""Placing and moving Aircraft, and Bandit movement (chapters 8 and 9)."""

from fulcrum_cli.model.actions.board import Move
from fulcrum_cli.model.board import Position
from fulcrum_cli.model.display import SHORT, Area, area_name
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.vocabulary import title
from fulcrum_cli.rules import dice, flight
from fulcrum_cli.rules.board import layout, state
from fulcrum_cli.rules.board.opposition import opposition
from fulcrum_cli.rules.books import Books


def move(books: Books, action: Move) -> None:
    board = state.during(books, "Aircraft move after the attacks", "placement", "extended-range", "closing", "move")
    pilots = list(dict.fromkeys(map(books.in_flight, action.pilots))) or sorted(books.launched.airborne)
    for who in pilots:
        before = board.aircraft.get(who)
        if not (area := action.area or (before and before.area)):
            raise Refusal(
                f"{books.campaign.called(who)} needs an Area.", f"For example: fulcrum board move {who} nne low"
            )
        if board.step == "placement" or not before:
            _check_entry(books, area, pilots)
        elif board.step == "extended-range":
            opposition(books.campaign).relocate(books, who, area)
        elif area != before.area:
            _step(books, who, before, area)
        altitude = action.altitude or (before.altitude if before else "high")
        aircraft = state.of(books.campaign).aircraft
        state.change(books, aircraft={who: Position(area, altitude)} | aircraft)
        state.change_position(books, who, area=area, altitude=altitude)
        books.say(f"{area_name(area)}, {title(altitude)}", who)


def _check_entry(books: Books, area: Area, pilots: list[str]) -> None:
    others = {position.area for who, position in state.flying(books.campaign).items() if who not in pilots}
    allowed = opposition(books.campaign).entry_areas(books.campaign, others)
    rule = "Aircraft start in a Stand-Off Area" + (", all on one side" if books.campaign.interceptor else "")
    books.table.require(area in allowed, f"{rule}.", f"Choose from: {' '.join(SHORT[each] for each in allowed)}.")


def _step(books: Books, who: str, position: Position, area: Area) -> None:
    called, near = books.campaign.called(who), layout.neighbours(books.campaign, position.area)
    books.table.require(not position.moved, f"{called} has moved this Turn.", "To move him elsewhere: fulcrum undo")
    books.table.require(
        area in near,
        f"A move is one Area, and {area_name(area)} does not touch {area_name(position.area)}.",
        f"{called} can stay, or move to: {' '.join(SHORT[each] for each in near)}.",
    )
    state.change_position(books, who, moved=True)
    flight.release_escort(books, who)


def move_bandits(books: Books) -> None:
    """One that has nobody in Range closes on the nearest Aircraft. Ties are settled at random (ruling C12)."""
    campaign = books.campaign
    areas = list(dict.fromkeys(position.area for position in state.flying(campaign).values()))
    if not areas or opposition(campaign).stance(campaign) != "attack":
        return
    for key, enemy in state.enemies(campaign, "bandit").items():
        card, ranges = (
            state.card(campaign, enemy),
            {each: layout.distance(campaign, enemy.area, each) for each in areas},
        )
        if enemy.objective or card.bomber or min(ranges.values()) <= (card.range or 0):
            continue
        goal = dice.deal(books, [each for each in areas if ranges[each] == min(ranges.values())], "Bandit's quarry")
        area = dice.deal(books, layout.toward(campaign, enemy.area, goal), "Bandit's path")
        state.change_enemy(books, key, area=area)
        books.say(f"{enemy.name} {key} moves to {area_name(area)}.")
