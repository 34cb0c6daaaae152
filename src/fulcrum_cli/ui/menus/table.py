"""Which menu puts each of the guide's questions."""

from collections.abc import Callable

from fulcrum_cli.guide.question import Subject
from fulcrum_cli.ui.controller import Controller
from fulcrum_cli.ui.menu import Menu
from fulcrum_cli.ui.menus import common, day, fight, flight, moves, squadron

_MENUS: dict[Subject, Callable[[Controller], Menu]] = {
    "pilot": squadron.newcomer,
    "gci": squadron.newcomer,
    "replacement": squadron.newcomer,
    "co": squadron.officer,
    "zampolit": squadron.officer,
    "extras": squadron.extras,
    "zampolit-card": day.zampolit_card,
    "draw": day.draw,
    "select": day.select,
    "summary": day.summary,
    "fizkultura": day.summary,
    "ended": day.ended,
    "launch": flight.launch,
    "arm": flight.arm,
    "event": flight.event,
    "event-attack": flight.event_attack,
    "flight": flight.in_flight,
    "debrief": flight.in_flight,
    "csar": flight.csar,
    "placement": moves.move,
    "move": moves.move,
    "remove": fight.remove,
    "tactic": fight.tactic,
    "attack": fight.attack,
    "incoming": fight.incoming,
}


def menu_of(control: Controller) -> Menu:
    if submenu := control.moment.draft.submenu:
        return submenu()
    return _MENUS.get(control.moment.asked.topic, common.plain_question)(control)
