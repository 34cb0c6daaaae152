"""`card cup` and `card area`: what only the board needs."""

from typing import Annotated

from typer import BadParameter

from fulcrum_cli.cli import areas, values
from fulcrum_cli.cli.commands.card import enter
from fulcrum_cli.cli.commands.card_sheet import SheetOpt, known_sheet
from fulcrum_cli.cli.declare import Arg, Opt, command, writing
from fulcrum_cli.cli.desk import Desk
from fulcrum_cli.model.box import AREAS, SHEETS
from fulcrum_cli.model.cards import AreaCard, CupCounter, Sheet
from fulcrum_cli.model.display import Area
from fulcrum_cli.views.page import Page


def _counter(word: str) -> CupCounter:
    count, sides = values.weapon(word) if word.strip() != "-/-" else (1, "none/none")
    site, slash, bandit = sides.partition("/")
    if not slash or count > 99:
        raise BadParameter(f"'{word.strip()[:40]}' should look like 2xHawk/F-4, with none for a blank side.")
    named = [None if side.strip().lower() in ("", "-", "none") else values.name(side) for side in (site, bandit)]
    return CupCounter(named[0], named[1], count)


def _pattern(word: str) -> tuple[Area, ...]:
    return tuple(map(areas.area, word.replace(",", " ").split()))


@command("card cup", writing)
def cup(
    desk: Desk,
    counters: Annotated[tuple[CupCounter, ...], Arg("COUNTER", "[Nx]SITE/BANDIT; none is a blank.", _counter)] = (),
    angle: Annotated[
        tuple[tuple[Area, ...], ...], Opt("One Angle of Attack counter's Red Zone; repeat it.", "AREAS", _pattern)
    ] = (),
    use_angles: Annotated[bool | None, Opt("Whether the sheet uses Angles of Attack.", "YES|NO", values.yes)] = None,
    naval_angles: Annotated[bool | None, Opt("Whether Naval Sites do.", "YES|NO", values.yes)] = None,
    sheet: SheetOpt = None,
) -> Page:
    """Type in the sheet's Air Defense counters, for the board to draw.

    Give all of them at once. Give each Red Zone as it would lie for a Site in the North Approach.

    fulcrum card cup 2xHawk/F-4 Roland/none none/F-5 --angle pn,pne,ae
    """
    typed = Sheet(cup=counters or None, angles=angle or None, angle_of_attack=use_angles, naval_angles=naval_angles)
    return enter(desk, SHEETS, known_sheet(desk, sheet)[0], typed)


@command("card area", writing)
def area(
    desk: Desk,
    which: Annotated[Area, Arg("AREA", "The Area.", areas.area)],
    touches: Annotated[
        tuple[Area, ...], Arg("AREA", "Every Area that shares an edge with it.", values.each(areas.area))
    ],
) -> Page:
    """Correct the assumed layout of the Tactical Display.

    fulcrum card area nne nnw pn pne
    """
    return enter(desk, AREAS, which, AreaCard(touches))
