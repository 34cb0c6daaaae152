"""`board`: setting out the Tactical Display, moving on it, and stepping through its Turns."""

from typing import Annotated, Any

import typer

from fulcrum_cli.commands import values
from fulcrum_cli.commands.card_options import DrawnOption
from fulcrum_cli.commands.options import acting, with_options
from fulcrum_cli.model.actions import board
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.display import MIDDLE_RINGS
from fulcrum_cli.model.names import fold
from fulcrum_cli.model.vocabulary import Altitude, EnemyKind

app = typer.Typer()


AreaArgument = Annotated[
    Any, typer.Argument(parser=values.area, metavar="AREA", help="Such as center or c, approach-north or an, pne, nne.")
]
EnemyArgument = Annotated[
    str, typer.Argument(parser=values.name, metavar="ID", help="A counter's id, such as s3, or its name.")
]
_ALTITUDES: dict[str, Altitude] = {"high": "high", "h": "high", "low": "low", "l": "low"}
_names = values.each(formats.NAME)
_AREAS = formats.each(formats.AREA)
_red = values.Parser(_AREAS._replace(read=lambda word: MIDDLE_RINGS if fold(word) == "all" else _AREAS.read(word)))


@app.command("start")
@with_options(acting)
def start(
    by_hand: Annotated[
        bool, typer.Option("--by-hand", help="Draw from the physical cup, though the sheet lists it.")
    ] = False,
    drawn: DrawnOption = [],
) -> board.StartBoard:
    """Have this Mission refereed, and place its Sites.

    It may come before or after the launch. Counters are drawn from the sheet's cup if that is typed in. Otherwise you
    draw them, for the North, East, South and West Approach, then the Center, then any Objectives.

    \b
    Examples:
      fulcrum board start
      fulcrum board start --drawn Hawk,none,none,Roland,Hawk
    """
    return board.StartBoard(by_hand, drawn=tuple(drawn))


@app.command("move")
@with_options(acting)
def move(
    typed: Annotated[
        list[str],
        typer.Argument(
            parser=_names, metavar="PILOT|AREA|ALT...", help="Who (everyone, if nobody), where, high or low."
        ),
    ],
) -> board.Move:
    """Place Aircraft, or move them one Area and set their altitude.

    \b
    Examples:
      fulcrum board move 101 102 nne low
      fulcrum board move 102 high
    """
    where = [formats.AREA_SPELLINGS[fold(word)] for word in typed if fold(word) in formats.AREA_SPELLINGS]
    heights = [_ALTITUDES[fold(word)] for word in typed if fold(word) in _ALTITUDES]
    pilots = tuple(word for word in typed if fold(word) not in (*formats.AREA_SPELLINGS, *_ALTITUDES, "all"))
    if not where and not heights:
        values.area(typed[-1])  # which says what an Area looks like
    if len(where) > 1 or len(heights) > 1:
        raise typer.BadParameter("one command takes one Area and one altitude.")
    return board.Move(pilots, where[0] if where else None, heights[0] if heights else None)


@app.command("next")
@with_options(acting)
def advance(drawn: DrawnOption = []) -> board.Advance:
    """End this step, and go on to the next that holds a choice.

    On the way it draws Bandits, rolls declared Extended Range shots, picks the enemy's victims, moves Bandits and
    rolls a nuclear weapon, each in its place.

    \b
    Example:
      fulcrum board next
    """
    return board.Advance(drawn=tuple(drawn))


@app.command("leave")
@with_options(acting)
def leave() -> board.Leave:
    """In the movement step: every Aircraft turns for home.

    \b
    Example:
      fulcrum board leave
    """
    return board.Leave()


@app.command("add")
@with_options(acting)
def add(
    area: AreaArgument,
    names: Annotated[
        list[str],
        typer.Argument(parser=_names, metavar="ENEMY...", help="Its name; or site, bandit or bogey, from the cup."),
    ],
    kind: Annotated[Any, typer.Option(parser=values.one_of(EnemyKind), help="Its kind, if not known.")] = None,
    objective: Annotated[bool, typer.Option("--objective", help="It is an Objective.")] = False,
) -> board.AddEnemy:
    """Add a counter, as a card tells you to.

    \b
    Example:
      fulcrum board add an Hawk
    """
    return board.AddEnemy(area, tuple(names), kind, objective)


@app.command("remove")
@with_options(acting)
def remove(
    enemies: Annotated[
        list[str], typer.Argument(parser=_names, metavar="ID...", help="A counter's id, such as s3, or its name.")
    ],
    destroyed: Annotated[
        bool, typer.Option("--destroyed", help="It was Destroyed on the table; an Objective then counts.")
    ] = False,
) -> board.RemoveEnemy:
    """Remove counters, for Intel or an Event.

    \b
    Example:
      fulcrum board remove s3
    """
    return board.RemoveEnemy(tuple(enemies), destroyed)


@app.command("shift")
@with_options(acting)
def shift(enemy: EnemyArgument, area: AreaArgument) -> board.ShiftEnemy:
    """Put an enemy counter in another Area.

    \b
    Example:
      fulcrum board shift b4 pn
    """
    return board.ShiftEnemy(enemy, area)


@app.command("angle")
@with_options(acting)
def angle(
    site: EnemyArgument,
    red: Annotated[
        list[Any], typer.Argument(parser=_red, metavar="AREA...", help="The Areas of its Red Zone; or all.")
    ],
) -> board.SetAngle:
    """Give the Angle of Attack counter that you drew for a Site.

    \b
    Example:
      fulcrum board angle s1 pn pne ae
    """
    return board.SetAngle(site, tuple(red))


@app.command("stop")
@with_options(acting)
def stop() -> board.StopBoard:
    """Put the board away, and go on in the ledger.

    \b
    Example:
      fulcrum board stop
    """
    return board.StopBoard()
