"""`board`: attacks, and answers to the enemy's."""

from typing import Annotated, Any

from fulcrum_cli.cli import values
from fulcrum_cli.cli.declare import Arg, Flags, Opt, command
from fulcrum_cli.cli.flags import DrawnOpt, ModOpt, PilotArg, SkillsOpt
from fulcrum_cli.cli.values import count, each, name
from fulcrum_cli.model.actions import board
from fulcrum_cli.model.actions.rolls import Load

Range = Annotated[int | None, Opt("The Range, if your board differs.", "N", count, "--range")]
HighStress = Annotated[bool, Opt("+1 on his rolls this Turn, for 1 Stress.")]
At = Annotated[str | None, Opt("A counter's id or name, or target.", "ID", name)]


def _deed(
    sa: Annotated[bool, Opt("Spend SA, to act in the step that is not his own.")] = False,
    sa_from: Annotated[str | None, Opt("Whose SA: the Flight Leader's, gci or the AEW's.", "PILOT", name)] = None,
    skills: SkillsOpt = (),
    mod: ModOpt = 0,
    drawn: DrawnOpt = (),
) -> dict[str, Any]:
    return {"sa": sa, "sa_from": sa_from, "skills": skills, "mod": mod, "drawn": drawn}


Deed = Annotated[dict[str, Any], Flags(_deed)]


def _aimed(word: str) -> tuple[int, str, str | None]:
    weapon, sign, at = word.partition("@")
    return (*values.weapon(weapon), name(at) if sign else None)


@command("board attack")
def attack(
    who: Annotated[str, Arg("PILOT", "A callsign, or a Squadron Asset.")],
    weapons: Annotated[board.Aimed, Arg("WEAPON", "[Nx]NAME or cannon; @ID aims just that one.", each(_aimed))],
    deed: Deed,
    at: At = None,
    distance: Range = None,
    high_stress: HighStress = False,
) -> board.Attack:
    """Attack; or, before Turn 1, declare Extended Range shots.

    With no --at, it is the Target or the only counter in reach. A nuclear weapon is rolled as the Turn ends.

    fulcrum board attack 245 2xFAB-250
    fulcrum board attack 501 2xR-27E@b4 R-27E@b5
    """
    values.salvo(tuple((number, weapon) for number, weapon, _ in weapons))
    return board.Attack(weapons, distance, pilot=who, at=at, high_stress=high_stress, **deed)


@command("board identify")
def identify(who: PilotArg, deed: Deed) -> board.Identify:
    """Interceptors: try to Identify every Bogey in his Area.

    fulcrum board identify 601
    """
    return board.Identify(pilot=who, **deed)


@command("board escort")
def escort(who: PilotArg, deed: Deed, at: At = None) -> board.Escort:
    """Interceptors: try to Escort an Objective in his Area.

    fulcrum board escort 605 --at b3
    """
    return board.Escort(pilot=who, at=at, **deed)


@command("board decoy")
def decoy() -> board.Decoy:
    """Try only the Decoy, and choose the rest afterwards.

    fulcrum board decoy --dice 4
    """
    return board.Decoy()


@command("board suppress")
def suppress(
    who: PilotArg,
    weapons: Annotated[Load, Arg("WEAPON", "[Nx]NAME, or cannon.", each(values.weapon))],
    distance: Range = None,
    high_stress: HighStress = False,
    skills: SkillsOpt = (),
    mod: ModOpt = 0,
) -> board.Suppress:
    """Suppress the enemy that is firing, if the Decoy fails.

    fulcrum board suppress 109 R-73
    """
    return board.Suppress(who, values.salvo(weapons), distance, high_stress, skills, mod)


@command("board evade")
def evade(skills: SkillsOpt = (), mod: ModOpt = 0) -> board.TakeFire:
    """Evade the attack if the Decoy fails, and roll it.

    fulcrum board evade --dice 8,3
    """
    return board.TakeFire(True, skills, mod)


@command("board take")
def take(skills: SkillsOpt = (), mod: ModOpt = 0) -> board.TakeFire:
    """Roll the attack if the Decoy fails, with no Evasion.

    fulcrum board take
    """
    return board.TakeFire(False, skills, mod)


@command("board aim")
def aim(
    enemy: Annotated[str, Arg("ID", "A counter's id, or its name.")],
    who: Annotated[str | None, Arg("PILOT", "Its victim, if you rolled for the tie.")] = None,
    distance: Range = None,
) -> board.Aim:
    """Choose which enemy fires next.

    fulcrum board aim s3 102
    """
    return board.Aim(enemy, who, distance)
