"""`board`: attacks, and answers to the enemy's."""

from typing import Annotated, Any

import typer

from fulcrum_cli.commands import values
from fulcrum_cli.commands.card_options import DrawnOption, ModOption, PilotArgument, SkillsOption
from fulcrum_cli.commands.options import acting, with_options
from fulcrum_cli.model.actions import board
from fulcrum_cli.model.cards import formats

app = typer.Typer()


HighStressOption = Annotated[bool, typer.Option("--high-stress", help="+1 on his rolls this Turn, for 1 Stress.")]
AtOption = Annotated[str | None, typer.Option(parser=values.name_of("ID"), help="A counter's id or name, or target.")]
OtherRangeOption = Annotated[
    int | None, typer.Option("--range", parser=values.count, help="The Range, if your board differs.")
]


def _deed(
    sa: Annotated[bool, typer.Option("--sa", help="Spend SA, to act in the step that is not his own.")] = False,
    sa_from: Annotated[
        str | None, typer.Option(parser=values.pilot, help="Whose SA: the Flight Leader's, gci or the AEW's.")
    ] = None,
    skills: SkillsOption = [],
    mod: ModOption = [],
    drawn: DrawnOption = [],
) -> dict[str, Any]:
    return {"sa": sa, "sa_from": sa_from, "skills": tuple(skills), "mod": sum(mod), "drawn": tuple(drawn)}


def _aimed(word: str) -> tuple[int, str, str | None]:
    weapon, sign, at = word.partition("@")
    count, name = formats.COUNTERS.read(weapon)
    return count, name, formats.NAME.read(at) if sign else None


@app.command("attack")
@with_options(acting, deed=_deed)
def attack(
    who: Annotated[str, typer.Argument(parser=values.pilot, metavar="PILOT", help="A callsign, or a Squadron Asset.")],
    weapons: Annotated[
        list[Any],
        typer.Argument(
            parser=values.each(formats.TextFormat(_aimed, "WEAPON")),
            metavar="WEAPON...",
            help="[Nx]NAME or cannon; @ID aims just that one.",
        ),
    ],
    deed: dict[str, Any],
    at: AtOption = None,
    distance: OtherRangeOption = None,
    high_stress: HighStressOption = False,
) -> board.Attack:
    """Attack; or, before Turn 1, declare Extended Range shots.

    With no --at, it is the Target or the only counter in reach. A nuclear weapon is rolled as the Turn ends.

    \b
    Examples:
      fulcrum board attack 245 2xFAB-250
      fulcrum board attack 501 2xR-27E@b4 R-27E@b5
    """
    return board.Attack(values.salvo(weapons), distance, pilot=who, at=at, high_stress=high_stress, **deed)


@app.command("identify")
@with_options(acting, deed=_deed)
def identify(who: PilotArgument, deed: dict[str, Any]) -> board.Identify:
    """Interceptors: try to Identify every Bogey in his Area.

    \b
    Example:
      fulcrum board identify 601
    """
    return board.Identify(pilot=who, **deed)


@app.command("escort")
@with_options(acting, deed=_deed)
def escort(who: PilotArgument, deed: dict[str, Any], at: AtOption = None) -> board.Escort:
    """Interceptors: try to Escort an Objective in his Area.

    \b
    Example:
      fulcrum board escort 605 --at b3
    """
    return board.Escort(pilot=who, at=at, **deed)


@app.command("decoy")
@with_options(acting)
def decoy() -> board.Decoy:
    """Try only the Decoy, and choose the rest afterwards.

    \b
    Example:
      fulcrum board decoy --dice 4
    """
    return board.Decoy()


@app.command("suppress")
@with_options(acting)
def suppress(
    who: PilotArgument,
    weapons: Annotated[
        list[Any], typer.Argument(parser=values.weapons, metavar="WEAPON...", help="[Nx]NAME, or cannon.")
    ],
    distance: OtherRangeOption = None,
    high_stress: HighStressOption = False,
    skills: SkillsOption = [],
    mod: ModOption = [],
) -> board.Suppress:
    """Suppress the enemy that is firing, if the Decoy fails.

    \b
    Example:
      fulcrum board suppress 109 R-73
    """
    return board.Suppress(who, values.salvo(weapons), distance, high_stress, tuple(skills), sum(mod))


@app.command("evade")
@with_options(acting)
def evade(skills: SkillsOption = [], mod: ModOption = []) -> board.TakeFire:
    """Evade the attack if the Decoy fails, and roll it.

    \b
    Example:
      fulcrum board evade --dice 8,3
    """
    return board.TakeFire(True, tuple(skills), sum(mod))


@app.command("take")
@with_options(acting)
def take(skills: SkillsOption = [], mod: ModOption = []) -> board.TakeFire:
    """Roll the attack if the Decoy fails, with no Evasion.

    \b
    Example:
      fulcrum board take
    """
    return board.TakeFire(False, tuple(skills), sum(mod))


@app.command("aim")
@with_options(acting)
def aim(
    enemy: Annotated[str, typer.Argument(parser=values.name, metavar="ID", help="A counter's id, or its name.")],
    who: Annotated[
        str | None,
        typer.Argument(
            parser=values.pilot, metavar="[PILOT]", help="Its victim, if you rolled for the tie.", show_default=False
        ),
    ] = None,
    distance: OtherRangeOption = None,
) -> board.AimEnemy:
    """Choose which enemy fires next.

    \b
    Example:
      fulcrum board aim s3 102
    """
    return board.AimEnemy(enemy, who, distance)
