"""`mission`: the ledger's record of a Mission."""

from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, NoReturn, get_args

import typer

from fulcrum_cli.commands import values
from fulcrum_cli.commands.card_options import NoEffectOption, PhaseOption, PilotArgument, SkillsOption, options_of
from fulcrum_cli.commands.options import Deferred, acting, with_options
from fulcrum_cli.model.actions import BLANK, mission
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.schema import EventCard
from fulcrum_cli.model.effects import Effects
from fulcrum_cli.model.errors import Usage
from fulcrum_cli.model.names import listed
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.model.vocabulary import Cause, CsarResult, Tactic

if TYPE_CHECKING:
    from fulcrum_cli.commands.shell import Shell

app = typer.Typer()


_csar_result = values.one_of(
    CsarResult, mia="missing-in-action", underfire="recovered-under-fire", fire="recovered-under-fire"
)
_marks = values.each(formats.pair(formats.PILOT, formats.AMOUNT, "102=2"))
WeaponsArgument = Annotated[
    list[Any], typer.Argument(parser=values.weapons, metavar="WEAPON...", help="[Nx]NAME, such as 2xR-60.")
]


@app.command("launch")
@with_options(acting)
def launch(
    pilots: Annotated[list[str], typer.Argument(parser=values.pilots, metavar="PILOT...", help="Who flies.")],
    gci: Annotated[bool, typer.Option("--gci", help="Assign the GCI Crew.")] = False,
    leader: Annotated[
        str | None, typer.Option(parser=values.pilot, help="The Flight Leader; a tie goes to the first named.")
    ] = None,
    max_aircraft: Annotated[
        int | None, typer.Option(parser=values.positive, help="The Target's Aircraft limit, if not known.")
    ] = None,
) -> mission.Launch:
    """Assign Pilots, and take off.

    \b
    Example:
      fulcrum mission launch 101 242 245 --gci
    """
    return mission.Launch(tuple(pilots), gci, leader, max_aircraft)


@app.command("asset")
@with_options(acting)
def asset(
    title: Annotated[str, typer.Argument(parser=values.name, metavar="NAME", help="The Squadron Asset.")],
    cost: Annotated[Any, typer.Option(parser=values.amount, help="Its price in SO.")] = None,
    veteran: Annotated[bool, typer.Option("--veteran", help="The Veteran side.")] = False,
) -> mission.BuyAsset:
    """Buy a Squadron Asset for this Mission.

    \b
    Example:
      fulcrum mission asset "Su-25 Strike" --cost 2
    """
    return mission.BuyAsset(title, cost, veteran)


@app.command("spend")
@with_options(acting)
def spend(
    so: Annotated[Any, typer.Argument(parser=values.amount, metavar="N", help="SO.")],
    purpose: Annotated[str | None, typer.Option("--for", parser=values.name_of("TEXT"), help="What for.")] = None,
) -> mission.Spend:
    """Spend SO, on Special Weapons for instance.

    \b
    Example:
      fulcrum mission spend 2 --for KAB-500L
    """
    return mission.Spend(so, purpose)


@app.command("event")
@with_options(acting, effects=options_of(Effects), card=options_of(EventCard, "attack", "attacks", "cancel"))
def event(
    effects: Effects,
    card: EventCard,
    title: Annotated[
        str | None, typer.Argument(parser=values.name, metavar="[TITLE]", help="The Event's title, or a part of it.")
    ] = None,
    rescue: Annotated[
        list[str], typer.Option(parser=values.pilots, help="Bring back a Pilot who is Missing in Action.")
    ] = [],
    phase: PhaseOption = None,
    no_effect: NoEffectOption = False,
) -> mission.Event:
    """Record an Event. It touches the Mission's crews.

    A card that is known needs only its title, and its phase if it has several sections. Effects given with it are
    used instead, and remembered.

    \b
    Example:
      fulcrum mission event "Bad weather" --stress 1 --xp 1 --atg -1
    """
    return mission.Event(title, effects, tuple(rescue), phase, card, no_effect)


@app.command("abort")
@with_options(acting)
def abort(
    pilots: Annotated[
        list[str],
        typer.Argument(parser=values.pilots, metavar="[PILOT...]", help="Who turns back.", show_default=False),
    ] = [],
    everyone: Annotated[bool, typer.Option("--all", help="Everyone; before launch, the Mission is not flown.")] = False,
) -> mission.Abort:
    """Turn Aircraft back after the Target-Bound Event.

    \b
    Example:
      fulcrum mission abort 305
    """
    if bool(pilots) == everyone:
        raise typer.BadParameter("name the Pilots who Abort, or give --all.")
    return mission.Abort(tuple(pilots))


@app.command("stress")
@with_options(acting)
def stress(
    marks: Annotated[list[Any], typer.Argument(parser=_marks, metavar="PILOT=N...", help="Stress to add.")],
) -> mission.AddStress:
    """Add Stress taken in the air.

    \b
    Example:
      fulcrum mission stress 102=2 245=1
    """
    return mission.AddStress(tuple(marks))


@app.command("evade")
@with_options(acting)
def evade(who: PilotArgument, skills: SkillsOption = []) -> mission.Evade:
    """Go Evasive, for 1 Stress. The next `roll enemy` at him keeps the lower of two dice.

    \b
    Example:
      fulcrum mission evade 102
    """
    return mission.Evade(who, tuple(skills))


@app.command("damaged")
@with_options(acting)
def damaged(
    who: PilotArgument,
    cause: Annotated[
        Any, typer.Option(parser=values.one_of(Cause), help="In an Interceptor campaign, what caused it.")
    ] = None,
    phase: PhaseOption = "over-target",
) -> mission.MarkDamaged:
    """Mark an Aircraft Damaged: 2 Stress. A second time Destroys it.

    \b
    Example:
      fulcrum mission damaged 102
    """
    return mission.MarkDamaged(who, phase, cause)


@app.command("destroyed")
@with_options(acting)
def destroyed(who: PilotArgument, phase: PhaseOption = "over-target") -> mission.MarkDestroyed:
    """Mark an Aircraft shot down. A CSAR result is then owed.

    \b
    Example:
      fulcrum mission destroyed 102 --phase home-bound
    """
    return mission.MarkDestroyed(who, phase)


@app.command("csar")
@with_options(acting)
def csar(
    who: PilotArgument,
    result: Annotated[
        Any,
        typer.Argument(
            parser=_csar_result, metavar="RESULT", help=f"{listed(get_args(CsarResult), 'or')}. Its start will do."
        ),
    ],
) -> mission.RecordCsar:
    """Record a CSAR result that was rolled on the table.

    \b
    Example:
      fulcrum mission csar 102 quick
    """
    return mission.RecordCsar(who, result)


@app.command("hits")
@with_options(acting)
def hits(
    scored: Annotated[
        int,
        typer.Argument(
            parser=values.number, metavar="[N]", help="Hits to add; negative takes them back.", show_default=False
        ),
    ] = 0,
    objectives: Annotated[list[int], typer.Option(parser=values.number, help="Objectives to add.")] = [],
) -> mission.AddHits:
    """Add Hits and Objectives as they happen.

    \b
    Example:
      fulcrum mission hits 3
    """
    if not scored and not sum(objectives):
        raise typer.BadParameter("give the Hits to add, or --objectives.")
    return mission.AddHits(scored, sum(objectives))


@app.command("kill")
@with_options(acting)
def kill(
    who: PilotArgument,
    enemy: Annotated[
        str | None, typer.Argument(parser=values.name, metavar="[ENEMY]", help="What he destroyed.")
    ] = None,
    cannon: Annotated[bool, typer.Option("--cannon", help="By Cannon, which earns XP under Gunfighting.")] = False,
) -> mission.RecordKill:
    """Credit a Pilot with a kill.

    \b
    Example:
      fulcrum mission kill 102 F-4 --cannon
    """
    return mission.RecordKill(who, enemy, cannon)


@app.command("arm")
@with_options(acting)
def arm(
    who: PilotArgument,
    weapons: Annotated[
        list[Any],
        typer.Argument(
            parser=values.weapons, metavar="WEAPON...", help="[Nx]NAME, such as 2xR-60.", show_default=False
        ),
    ] = [],
    cost: Annotated[
        Any, typer.Option(parser=values.amount, help="SO paid in all, if the sheet's prices are not known.")
    ] = None,
) -> mission.Arm | Deferred:
    """Load weapon counters, checking weight and lists, and pay for Special Weapons.

    Arming is optional. Once an Aircraft is armed here, its rolls use up its counters. With no weapon named, it
    lists what he may carry, and exits with status 2.

    \b
    Example:
      fulcrum mission arm 245 2xKAB-500L FAB-250
    """
    return mission.Arm(who, values.salvo(weapons), cost) if weapons else partial(_offer_weapons, who)


def _offer_weapons(who: str, shell: "Shell") -> NoReturn:
    shell.show_loadout(who)
    raise Usage("Missing argument 'WEAPON...'.", Step(mission.Arm(who, BLANK), "Name what he loads"))


@app.command("expend")
@with_options(acting)
def expend(who: PilotArgument, weapons: WeaponsArgument) -> mission.Expend:
    """Use up counters without a roll, as to cancel an Event's attack.

    \b
    Example:
      fulcrum mission expend 245 FAB-250
    """
    return mission.Expend(who, values.salvo(weapons))


@app.command("rec")
@with_options(acting)
def rec(
    who: PilotArgument,
    technique: Annotated[
        str,
        typer.Argument(
            parser=values.name, metavar="TECHNIQUE", help="Sirena, Landysh, Buket, Fasol, or another from his card."
        ),
    ],
    stress: Annotated[int | None, typer.Option(parser=values.count, help="Its Stress cost, if not known.")] = None,
    event: Annotated[bool, typer.Option("--event", help="Against the present Event only.")] = False,
    enemy: Annotated[
        list[int], typer.Option(parser=values.number, help="For another Technique: its modifier on enemy rolls.")
    ] = [],
    off: Annotated[bool, typer.Option("--off", help="Switch it off.")] = False,
) -> mission.Jam:
    """Switch on a REC Technique, and pay its Stress.

    \b
    Example:
      fulcrum mission rec 701 sirena
    """
    return mission.Jam(who, technique, stress, event, sum(enemy), off)


@app.command("tactic")
@with_options(acting)
def tactic(
    chosen: Annotated[
        Any, typer.Argument(parser=values.one_of(Tactic), metavar="TACTIC", help=f"{listed(get_args(Tactic), 'or')}.")
    ],
    moved: Annotated[int, typer.Option(parser=values.count, help="Pincer: the Aircraft sent to the far side.")] = 0,
) -> mission.ChooseTactic:
    """Interceptors: choose the intercept tactic.

    \b
    Example:
      fulcrum mission tactic pincer --moved 2
    """
    return mission.ChooseTactic(chosen, moved)


@app.command("release")
@with_options(acting)
def release(who: PilotArgument) -> mission.ReleaseEscort:
    """Interceptors: he leaves the Objective that he was Escorting.

    \b
    Example:
      fulcrum mission release 605
    """
    return mission.ReleaseEscort(who)
