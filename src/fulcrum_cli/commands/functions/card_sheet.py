"""`card sheet`, `card track`, `card zone` and `card cup`: the Campaign Sheet, any part of which can wait."""

from functools import partial
from typing import Annotated, Any

import typer
from msgspec.structs import replace

from fulcrum_cli.commands import card_entry, values
from fulcrum_cli.commands.card_options import Lacks, lacks_of, whole_card
from fulcrum_cli.commands.field_options import options_of
from fulcrum_cli.commands.options import Deferred, correcting, with_options
from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.actions.day import EnterSheet
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.fields import fields_of
from fulcrum_cli.model.cards.sheet import Duration, Sheet, Zone
from fulcrum_cli.model.cards.sheet_notation import COUNTER, RED_ZONE, CupCounter
from fulcrum_cli.model.cards.track import read_track, space_field, space_name
from fulcrum_cli.model.errors import Usage
from fulcrum_cli.model.names import listed
from fulcrum_cli.model.vocabulary import TRACKS, Length, Track

app = typer.Typer()


SheetOption = Annotated[
    str | None,
    values.option(formats.name_of("SHEET"), "The Campaign Sheet; the open campaign's if not given.", "--sheet"),
]
_GENERAL = (
    "year", "loss_penalty", "interceptor", "difficulty", "does", "rules", "aircraft", "indicator_stress",
    "standard_weapons", "special_weapons", "start_effects",
)  # fmt: skip


@app.command("card sheet")
@with_options(correcting, typed=whole_card(Sheet, *_GENERAL), duration=options_of(Duration))
def sheet(
    name: Annotated[
        str | None, values.argument(formats.NAME, "Its title; the open campaign's if not given.", "SHEET")
    ] = None,
    *,
    which: SheetOption = None,
    typed: Sheet,
    length: Annotated[
        Length | None, values.option(formats.one_of(Length), "The length that the next three are for.")
    ] = None,
    duration: Duration,
    all_targets: Annotated[bool, typer.Option("--all-targets", help="The zones now list every Target.")] = False,
) -> Action | Deferred:
    """Type in, correct or show a Campaign Sheet.

    With no options, on a terminal, it asks for each part that is missing; Enter skips one. Tracks and zones also have
    commands of their own.

    Example:
      fulcrum card sheet "First Try" --length short --ratings Great=12,Good=9
    """
    if all_targets:
        typed = replace(typed, more_targets=False)
    if typed == Sheet() and duration == Duration():
        return partial(card_entry.open_sheet, name=name or which, length=length)
    return EnterSheet(name or which, typed, length, duration)


@app.command("card track")
@with_options(correcting)
def track(
    name: Annotated[Track, values.argument(formats.one_of(Track), f"{listed(TRACKS, 'or')}.", "TRACK")],
    spaces: Annotated[
        list[str], values.argument(formats.TEXT, "Left to right; or none, if the sheet lacks the track.", "SPACE...")
    ],
    at: Annotated[
        int | None, values.option(formats.NUMBER, "Just the space so many steps right of the start; or end.")
    ] = None,
    which: SheetOption = None,
) -> EnterSheet:
    """Type in a Strategic Track: the spaces that its counter can point at.

    Leave out the leftmost space, which the counter can only cover. A plain number is Loyalty's draws, Infra's Hits, or
    Intel's Sites/Bandits; a dash is a blank. After commas, add start, last-turn, nuclear, defeat or text=...; for
    Interceptors, white, yellow, red, identify, escort, attack, identify=N, escort=N, range=N or objectives=N.
    Effects go one to a part: while-in-play=enemy=1 holds while the counter points there, and each-day=so=-1 happens
    at each Daily Summary.

    Examples:
      fulcrum card track loyalty 1,last-turn 2 3,start 3 4
      fulcrum card track ops - - nuclear defeat
      fulcrum card track intel 1/1,each-day=so=-1 0 -1/0
      fulcrum card track infra --at 2 -1
    """
    if at is not None:
        if len(spaces) > 1:
            raise Usage("--at takes one space.", "Give the whole track without it.")
        return EnterSheet(
            which, Sheet(spaces={name: {space_name(at): space_field(name, at).text_format.read(spaces[0])}})
        )
    return EnterSheet(which, Sheet(tracks={name: read_track(name, spaces)}))


@app.command("card zone")
@with_options(correcting, figures=options_of(Zone, into=dict), lacks=lacks_of(fields_of(Zone)))
def zone(
    name: Annotated[str, values.argument(formats.NAME, "The Mission Zone.")],
    figures: dict[str, object],
    lacks: Lacks,
    gci: Annotated[bool, typer.Option("--gci", help="It is not marked No GCI after all.")] = False,
    which: SheetOption = None,
) -> EnterSheet:
    """Type in or correct a Mission Zone.

    Example:
      fulcrum card zone Rear --stress 2 --wp-penalty 1 --targets 16,10=1
    """
    typed = lacks.on(replace(Zone(name), **figures))
    return EnterSheet(which, Sheet(zones=(replace(typed, no_gci=False) if gci else typed,)))


@app.command("card cup")
@with_options(correcting, typed=options_of(Sheet, "angle_of_attack", "naval_angles"))
def cup(
    counters: Annotated[
        list[CupCounter], values.argument(COUNTER, "[Nx]SITE/BANDIT; none is a blank.", "COUNTER...")
    ] = [],
    angle: Annotated[list[Any], values.option(RED_ZONE, "One Angle of Attack counter's Red Zone; repeat it.")] = [],
    *,
    typed: Sheet,
    which: SheetOption = None,
) -> Action | Deferred:
    """Type in the sheet's Air Defense counters, for the board to draw.

    Give all of them at once. Give each Red Zone as it would lie for a Site in the North Approach.

    Example:
      fulcrum card cup 2xHawk/F-4 Roland/none none/F-5 --angle pn,pne,ae
    """
    typed = replace(typed, cup=tuple(counters) or None, angles=tuple(angle) or None)
    if typed == Sheet():
        return partial(card_entry.open_sheet, name=which, ask=False)
    return EnterSheet(which, typed)
