"""`board threats`: the danger to one Aircraft, Area by Area."""

from collections.abc import Iterator
from typing import Any

from fulcrum_cli.model.board import Board
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.display import SHORT
from fulcrum_cli.model.names import counted
from fulcrum_cli.model.vocabulary import title
from fulcrum_cli.odds.situation import Place, Threats
from fulcrum_cli.views.odds import fraction, percent
from fulcrum_cli.views.page import Columns, Item, Line, Page
from fulcrum_cli.views.text import glued


def threats_page(campaign: Campaign, board: Board, outlook: Threats) -> Page:
    def lines(_width: int) -> Iterator[Item]:
        called = campaign.called(outlook.pilot)
        if outlook.damaged:
            yield Line(f"{called} is Damaged: the chance that he is shot down", "bold")
        else:
            yield Line(f"{called}: the chance of Damage or worse", "bold")
        if now := outlook.now:
            where = f"{SHORT[now.area]} {title(now.altitude)}"
            yield Line(f"This Turn, in {where}: {'  '.join(_danger(now))}".rstrip())
        places = [place for place in outlook.places if place.legal]
        yield Line("After this last Turn, no enemy fires." if outlook.last else f"In Turn {board.turn + 1}:")
        if outlook.blast or not outlook.last:
            yield _table(places)
        yield from (Line(note, "dim", 0) for note in _key(board, outlook, [*places, *filter(None, [outlook.now])]))

    def data() -> dict[str, Any]:
        return {
            "pilot": outlook.pilot,
            "places": [_place_data(place) for place in outlook.places],
            "now": outlook.now and _place_data(outlook.now),
            "damaged": outlook.damaged,
            "last_turn": outlook.last,
            "arriving": outlook.arriving,
            "blast": fraction(outlook.blast),
        }

    return Page(data, lines)


def _table(places: list[Place]) -> Columns:
    heights = dict.fromkeys(place.altitude for place in places)
    rows = {"": ["Area", *(cell for altitude in heights for cell in (title(altitude), ""))]}
    for place in places:
        rows.setdefault(place.area, [SHORT[place.area]]).extend(_danger(place))
    return Columns(list(rows.values()), "<" + ">~" * len(heights), headed=True)


def _place_data(place: Place) -> dict[str, Any]:
    threats = [
        {"enemy": key, "risk": None if risk is None else fraction(risk), "closes": closes}
        for key, risk, closes in place.threats
    ]
    return place._asdict() | {"threats": threats, "risk": fraction(place.risk), "blast": fraction(place.blast)}


def _danger(place: Place) -> tuple[str, str]:
    causes = [f"{key}+" if closes else key for key, risk, closes in place.threats if risk is not None]
    if bogeys := sum(each.risk is None for each in place.threats):
        causes.append(glued(counted(bogeys, "Bogey")))
    if place.arrivals:
        causes.append(glued(f"{place.arrivals} new"))
    if place.blast:
        causes.insert(0, "blast")
    if place.unknown:
        return f"{percent(place.risk)} + unknown" if place.risk else "unknown", " ".join(causes)
    return percent(place.risk) if causes else "-", " ".join(causes)


def _key(board: Board, outlook: Threats, places: list[Place]) -> Iterator[str]:
    threats = [each for place in places for each in place.threats]
    if threats or any(place.arrivals for place in places):
        yield "That is if all who can pick him do, and he only Decoys."
    if any(each.closes for each in threats):
        yield "+ closes in first."
    if any(each.risk is None for each in threats):
        yield "Those Bogeys would show themselves, as Objectives or as any counter in the cup."
    if any(place.arrivals for place in places):
        yield "new: drawn for the Center as the Turn starts."
    if outlook.blast:
        yield f"The nuclear weapon goes off {percent(outlook.blast)} of the time, and Destroys all in the Center."
        if not outlook.last:
            yield "The figures allow for that, and for its EMP."
    unknown = any(place.unknown for place in places)
    if unknown and board.step == "placement":
        yield "unknown: the Bandits are drawn only after the Aircraft are placed."
    elif unknown:
        yield "unknown: the sheet's cup, or a Bandit in it, is not typed in."
