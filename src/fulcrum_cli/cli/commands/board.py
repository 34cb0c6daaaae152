"""`board`: setting out the Tactical Display, moving on it, and stepping through its Turns."""

from typing import Annotated

from typer import BadParameter

from fulcrum_cli.cli import areas
from fulcrum_cli.cli.declare import Arg, Opt, command
from fulcrum_cli.cli.flags import DrawnOpt
from fulcrum_cli.cli.values import each, name, one_of
from fulcrum_cli.model.actions import board
from fulcrum_cli.model.display import MIDDLE_RINGS, Area
from fulcrum_cli.model.names import fold
from fulcrum_cli.model.vocabulary import Altitude, EnemyKind

AreaArg = Annotated[Area, Arg("AREA", "Such as center or c, approach-north or an, pne, nne.", areas.area)]
EnemyArg = Annotated[str, Arg("ID", "A counter's id, such as s3, or its name.")]
_ALTITUDES: dict[str, Altitude] = {"high": "high", "h": "high", "low": "low", "l": "low"}


@command("board start")
def start(
    by_hand: Annotated[bool, Opt("Draw from the physical cup, though the sheet lists it.")] = False,
    drawn: DrawnOpt = (),
) -> board.StartBoard:
    """Have this Mission refereed, and place its Sites.

    It may come before or after the launch. Counters are drawn from the sheet's cup if that is typed in. Otherwise you
    draw them, for the North, East, South and West Approach, then the Center, then any Objectives.

    fulcrum board start
    fulcrum board start --drawn Hawk,none,none,Roland,Hawk
    """
    return board.StartBoard(by_hand, drawn=drawn)


@command("board move")
def move(
    words: Annotated[
        tuple[str, ...], Arg("PILOT|AREA|ALT", "Who (everyone, if nobody), where, high or low.", each(name))
    ],
) -> board.Move:
    """Place Aircraft, or move them one Area and set their altitude.

    fulcrum board move 101 102 nne low
    fulcrum board move 102 high
    """
    where: list[Area] = [areas.SPELLINGS[fold(word)] for word in words if fold(word) in areas.SPELLINGS]
    heights: list[Altitude] = [_ALTITUDES[fold(word)] for word in words if fold(word) in _ALTITUDES]
    pilots = tuple(word for word in words if fold(word) not in (*areas.SPELLINGS, *_ALTITUDES, "all"))
    if not where and not heights:
        areas.area(words[-1])
    if len(where) > 1 or len(heights) > 1:
        raise BadParameter("one command takes one Area and one altitude.")
    return board.Move(pilots, next(iter(where), None), next(iter(heights), None))


@command("board next")
def advance(drawn: DrawnOpt = ()) -> board.NextStep:
    """End this step, and go on to the next that holds a choice.

    On the way it draws Bandits, rolls declared Extended Range shots, picks the enemy's victims, moves Bandits and
    rolls a nuclear weapon, each in its place.

    fulcrum board next
    """
    return board.NextStep(drawn=drawn)


@command("board leave")
def leave() -> board.Leave:
    """In the movement step: every Aircraft turns for home.

    fulcrum board leave
    """
    return board.Leave()


@command("board add")
def add(
    area: AreaArg,
    names: Annotated[tuple[str, ...], Arg("ENEMY", "Its name; or site, bandit or bogey, from the cup.", each(name))],
    kind: Annotated[EnemyKind | None, Opt("Its kind, if not known.", "KIND", one_of(EnemyKind))] = None,
    objective: Annotated[bool, Opt("It is an Objective.")] = False,
) -> board.AddEnemy:
    """Add a counter, as a card tells you to.

    fulcrum board add an Hawk
    """
    return board.AddEnemy(area, names, kind, objective)


@command("board remove")
def remove(
    enemies: Annotated[tuple[str, ...], Arg("ID", "A counter's id, such as s3, or its name.", each(name))],
    destroyed: Annotated[bool, Opt("It was Destroyed on the table; an Objective then counts.")] = False,
) -> board.RemoveEnemy:
    """Remove counters, for Intel or an Event.

    fulcrum board remove s3
    """
    return board.RemoveEnemy(enemies, destroyed)


@command("board shift")
def shift(enemy: EnemyArg, area: AreaArg) -> board.ShiftEnemy:
    """Put an enemy counter in another Area.

    fulcrum board shift b4 pn
    """
    return board.ShiftEnemy(enemy, area)


def _red(word: str) -> list[Area]:
    return list(MIDDLE_RINGS) if fold(word) == "all" else list(each(areas.area)(word))


@command("board angle")
def angle(
    site: EnemyArg, red: Annotated[tuple[Area, ...], Arg("AREA", "The Areas of its Red Zone; or all.", _red)]
) -> board.SetAngle:
    """Give the Angle of Attack counter that you drew for a Site.

    fulcrum board angle s1 pn pne ae
    """
    return board.SetAngle(site, red)


@command("board stop")
def stop() -> board.StopBoard:
    """Put the board away, and go on in the ledger.

    fulcrum board stop
    """
    return board.StopBoard()
