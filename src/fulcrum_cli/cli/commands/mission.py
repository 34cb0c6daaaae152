"""`mission`: the ledger's record of a Mission."""

from typing import Annotated, Any

from typer import BadParameter

from fulcrum_cli.cli import values
from fulcrum_cli.cli.declare import Arg, Opt, command
from fulcrum_cli.cli.flags import EffectFlags, PhaseOpt, PilotArg, SkillsOpt
from fulcrum_cli.cli.values import amount, each, name, number, one_of, positive
from fulcrum_cli.model.actions import mission
from fulcrum_cli.model.actions.rolls import Load
from fulcrum_cli.model.vocabulary import Cause, CsarResult, Tactic, add_amounts

csar_result = one_of(CsarResult, mia="missing-in-action", underfire="recovered-under-fire", fire="recovered-under-fire")


@command("mission launch")
def launch(
    pilots: Annotated[tuple[str, ...], Arg("PILOT", "Who flies.", each(name))],
    gci: Annotated[bool, Opt("Assign the GCI Crew.")] = False,
    leader: Annotated[str | None, Opt("The Flight Leader; a tie goes to the first named.", "PILOT", name)] = None,
    max_aircraft: Annotated[int | None, Opt("The Target's Aircraft limit, if not known.", "N", positive)] = None,
) -> mission.Launch:
    """Assign Pilots, and take off.

    fulcrum mission launch 101 242 245 --gci
    """
    return mission.Launch(pilots, gci, leader, max_aircraft)


@command("mission asset")
def asset(
    title: Annotated[str, Arg("NAME", "The Squadron Asset.")],
    cost: Annotated[Any, Opt("Its price in SO.", "N", amount)] = None,
    veteran: Annotated[bool, Opt("The Veteran side.")] = False,
) -> mission.BuyAsset:
    """Buy a Squadron Asset for this Mission.

    fulcrum mission asset "Su-25 Strike" --cost 2
    """
    return mission.BuyAsset(title, cost, veteran)


@command("mission spend")
def spend(
    so: Annotated[Any, Arg("N", "SO.", amount)],
    purpose: Annotated[str | None, Opt("What for.", "TEXT", name, "--for")] = None,
) -> mission.Spend:
    """Spend SO, on Special Weapons for instance.

    fulcrum mission spend 2 --for KAB-500L
    """
    return mission.Spend(so, purpose)


@command("mission event")
def event(
    effects: EffectFlags,
    title: Annotated[str | None, Arg("TITLE", "The Event's title, for the record.")] = None,
    rescue: Annotated[tuple[str, ...], Opt("Bring back a Pilot who is Missing in Action.", "PILOT", each(name))] = (),
    phase: PhaseOpt = "over-target",
) -> mission.Event:
    """Record an Event. It touches the Mission's crews.

    fulcrum mission event "Bad weather" --stress 1 --xp 1 --atg -1
    """
    return mission.Event(title, effects, rescue, phase)


@command("mission abort")
def abort(
    pilots: Annotated[tuple[str, ...], Arg("PILOT", "Who turns back.", each(name))] = (),
    everyone: Annotated[bool, Opt("Everyone; before launch, the Mission is not flown.", flag="--all")] = False,
) -> mission.Abort:
    """Turn Aircraft back after the Target-Bound Event.

    fulcrum mission abort 305
    """
    if bool(pilots) == everyone:
        raise BadParameter("name the Pilots who Abort, or give --all.")
    return mission.Abort(pilots)


@command("mission stress")
def stress(
    marks: Annotated[tuple[Any, ...], Arg("PILOT=N", "Stress to add.", each(values.pair(amount, "102=2")))],
) -> mission.AddStress:
    """Add Stress taken in the air.

    fulcrum mission stress 102=2 245=1
    """
    return mission.AddStress(marks)


@command("mission evade")
def evade(who: PilotArg, skills: SkillsOpt = ()) -> mission.Evade:
    """Go Evasive, for 1 Stress. The next `roll enemy` at him keeps the lower of two dice.

    fulcrum mission evade 102
    """
    return mission.Evade(who, skills)


@command("mission damaged")
def damaged(
    who: PilotArg,
    cause: Annotated[Cause | None, Opt("In an Interceptor campaign, what caused it.", "CAUSE", one_of(Cause))] = None,
    phase: PhaseOpt = "over-target",
) -> mission.MarkDamaged:
    """Mark an Aircraft Damaged: 2 Stress. A second time Destroys it.

    fulcrum mission damaged 102
    """
    return mission.MarkDamaged(who, phase, cause)


@command("mission destroyed")
def destroyed(who: PilotArg, phase: PhaseOpt = "over-target") -> mission.MarkDestroyed:
    """Mark an Aircraft shot down. A CSAR result is then owed.

    fulcrum mission destroyed 102 --phase home-bound
    """
    return mission.MarkDestroyed(who, phase)


@command("mission csar")
def csar(
    who: PilotArg, result: Annotated[CsarResult, Arg("RESULT", "Its start will do.", csar_result)]
) -> mission.RecordCsar:
    """Record a CSAR result that was rolled on the table.

    fulcrum mission csar 102 quick
    """
    return mission.RecordCsar(who, result)


@command("mission hits")
def hits(
    scored: Annotated[int, Arg("N", "Hits to add; negative takes them back.", number)] = 0,
    objectives: Annotated[int, Opt("Objectives to add.", "N", add=add_amounts)] = 0,
) -> mission.AddHits:
    """Add Hits and Objectives as they happen.

    fulcrum mission hits 3
    """
    if not scored and not objectives:
        raise BadParameter("give the Hits to add, or --objectives.")
    return mission.AddHits(scored, objectives)


@command("mission kill")
def kill(
    who: PilotArg,
    enemy: Annotated[str | None, Arg("ENEMY", "What he destroyed.")] = None,
    cannon: Annotated[bool, Opt("By Cannon, which earns XP under Gunfighting.")] = False,
) -> mission.RecordKill:
    """Credit a Pilot with a kill.

    fulcrum mission kill 102 F-4 --cannon
    """
    return mission.RecordKill(who, enemy, cannon)


Weapons = Annotated[Load, Arg("WEAPON", "[Nx]NAME, such as 2xR-60.", each(values.weapon))]


@command("mission arm")
def arm(
    who: PilotArg,
    weapons: Weapons,
    cost: Annotated[Any, Opt("SO paid in all, if the sheet's prices are not known.", "N", amount)] = None,
) -> mission.Arm:
    """Load weapon counters, checking weight and lists, and pay for Special Weapons.

    Arming is optional. Once an Aircraft is armed here, its rolls use up its counters.

    fulcrum mission arm 245 2xKAB-500L FAB-250
    """
    return mission.Arm(who, values.salvo(weapons), cost)


@command("mission expend")
def expend(who: PilotArg, weapons: Weapons) -> mission.Expend:
    """Use up counters without a roll, as to cancel an Event's attack.

    fulcrum mission expend 245 FAB-250
    """
    return mission.Expend(who, values.salvo(weapons))


@command("mission rec")
def rec(
    who: PilotArg,
    technique: Annotated[str, Arg("TECHNIQUE", "Sirena, Landysh, Buket, Fasol, or another from his card.")],
    stress: Annotated[int | None, Opt("Its Stress cost, if not known.", "N", values.count)] = None,
    event: Annotated[bool, Opt("Against the present Event only.")] = False,
    enemy: Annotated[int, Opt("For another Technique: its modifier on enemy rolls.", "N", add=add_amounts)] = 0,
    off: Annotated[bool, Opt("Switch it off.")] = False,
) -> mission.Jam:
    """Switch on a REC Technique, and pay its Stress.

    fulcrum mission rec 701 sirena
    """
    return mission.Jam(who, technique, stress, event, enemy, off)


@command("mission tactic")
def tactic(
    chosen: Annotated[Tactic, Arg("TACTIC", "The intercept tactic.", one_of(Tactic))],
    moved: Annotated[int, Opt("Pincer: the Aircraft sent to the far side.", "N", values.count)] = 0,
) -> mission.ChooseTactic:
    """Interceptors: choose the intercept tactic.

    fulcrum mission tactic pincer --moved 2
    """
    return mission.ChooseTactic(chosen, moved)


@command("mission release")
def release(who: PilotArg) -> mission.ReleaseEscort:
    """Interceptors: he leaves the Objective that he was Escorting.

    fulcrum mission release 605
    """
    return mission.ReleaseEscort(who)
