"""Placing and moving Aircraft, with the danger of each legal move."""

from functools import partial
from math import ceil

from fulcrum_cli.model.actions.board import Leave, Move
from fulcrum_cli.model.actions.mission import Abort
from fulcrum_cli.model.display import ALL_AREAS, APPROACH, CENTER, PRE_APPROACH, SHORT, Area
from fulcrum_cli.model.vocabulary import title
from fulcrum_cli.odds.situation import Place
from fulcrum_cli.session.queries import display
from fulcrum_cli.ui.controller import Controller
from fulcrum_cli.ui.menu import Choice, Key, Menu
from fulcrum_cli.ui.menus import fight
from fulcrum_cli.views.page import Line

_RINGS = ((CENTER,), APPROACH, PRE_APPROACH, ALL_AREAS)


def _ring(area: Area) -> int:
    return next(ring for ring, areas in enumerate(_RINGS) if area in areas)


def _risk(place: Place) -> str:
    """Rounded up to a whole percent, to fit the map. A plus says that there is more, which is not known."""
    known = f"{ceil(100 * place.risk)}%"
    if not place.unknown:
        return known
    return f"{known}+" if place.risk else "?"


def _movers(control: Controller) -> tuple[str, ...]:
    """Those chosen; or else all who have yet to move from the same Area as the first of them."""
    moment, board = control.moment, control.moment.campaign.board
    assert board and moment.situation
    if moment.draft.pilots:
        return tuple(moment.draft.pilots)
    flying = list(moment.situation.fliers)
    waiting = [who for who in flying if who not in board.aircraft]
    if board.step == "placement":
        return tuple(waiting or flying)
    waiting = [who for who in flying if not board.aircraft[who].moved and who not in moment.draft.staying]
    return tuple(who for who in waiting if board.aircraft[who].area == board.aircraft[waiting[0]].area)


def _places(control: Controller, who: str) -> dict[Area, list[Place]]:
    kept = control.moment.kept
    if ("places", who) not in kept:
        kept["places", who] = [place for place in display.threats(control.session, who).places if place.legal]
    found: dict[Area, list[Place]] = {}
    for place in kept["places", who]:
        found.setdefault(place.area, []).append(place)
    return found


def _row(control: Controller, movers: tuple[str, ...], both: list[Place]) -> tuple[Place, Choice]:
    """One Area, at the altitude that is chosen or else at the safer."""
    draft, board = control.moment.draft, control.moment.campaign.board
    assert board
    now = board.aircraft.get(movers[0])
    wanted = [each for each in both if each.altitude == draft.altitude] or both
    place = min(wanted, key=lambda each: (each.risk, each.altitude != (now.altitude if now else "low")))
    other = next((each for each in both if each is not place), place)
    label = f"{SHORT[place.area]:3} {title(place.altitude):4} {_risk(place):>4}"
    if other is not place:
        label += f" ({title(other.altitude)} {_risk(other)})"
    move = control.doing(Move(movers, place.area, place.altitude))
    if board.turn and now and (now.area, now.altitude) == (place.area, place.altitude):
        label, move = f"{label} stay", partial(_stay, control, movers)

    def flip(_step: int) -> None:
        control.amend_draft(altitude=other.altitude)

    return place, Choice(label, move, adjust=flip, area=place.area, pilots=movers)


def _stay(control: Controller, movers: tuple[str, ...]) -> None:
    """Staying is no action, so it is only noted. The step ends when nobody else is left to move."""
    draft = control.moment.draft
    draft.staying, draft.pilots = (*draft.staying, *movers), []
    if _movers(control):
        control.redraw()
    else:
        control.take_the_usual()


def move(control: Controller) -> Menu:
    """The ways in come first, the safest of them at the top."""
    moment, board, situation = control.moment, control.moment.campaign.board, control.moment.situation
    assert board and situation and moment.campaign.mission
    flown, movers = moment.campaign.mission, _movers(control)
    rows = [_row(control, movers, both) for both in _places(control, movers[0]).values()] if movers else []
    rows.sort(key=lambda row: (_ring(row[0].area), row[0].risk))
    choices, keys = [choice for _, choice in rows], {}
    if board.step == "move":
        done = flown.hits >= situation.hits_needed and flown.objectives >= situation.objectives_needed
        over = done or flown.detonated or board.falling or board.turn >= situation.turns
        choices.insert(0 if over else len(choices), Choice("Leave the Target", control.doing(Leave()), "x"))
    if board.step == "placement":
        keys["a"] = Key("Abort", control.doing(Abort(movers)))
    if moment.asked.usual:
        choices.append(Choice("End the step", fight.ending(control), "n"))
    who = " ".join(moment.keys[each] for each in movers)
    notes = [*map(Line, moment.asked.context), Line(f"Who: {who}. Risk of Damage:", "dim")]
    if any(place.unknown for place, _ in rows):
        notes.insert(-1, Line("? +: more is to come, or unknown.", "dim"))

    def choose(who: str) -> None:
        if who in situation.fliers:
            control.toggle(who)

    danger = {place.area: _risk(place) for place, _ in rows}
    return Menu(fight.step_name(control), choices, notes, keys, "←→ altitude  1-9 who", on_pilot=choose, danger=danger)
