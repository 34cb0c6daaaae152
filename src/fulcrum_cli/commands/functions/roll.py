"""`roll`."""

from typing import Annotated, Any

import typer
from msgspec.structs import replace

from fulcrum_cli.commands import values
from fulcrum_cli.commands.card_options import ModOption, PhaseOption, RangeOption, SkillsOption
from fulcrum_cli.commands.options import rolling, with_options
from fulcrum_cli.model.actions import rolls
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.vocabulary import Trait

app = typer.Typer()


PilotOption = Annotated[
    str | None, typer.Option(parser=values.pilot, help="Take his modifiers from the campaign, and apply the result.")
]
AltitudeOption = Annotated[
    Any, typer.Option(parser=values.altitude, help="The Aircraft's altitude, to have it checked.")
]


@app.command("d10")
@with_options(rolling)
def d10(
    lower: Annotated[bool, typer.Option("--lower", help="Roll two, and keep the lower.")] = False,
    mod: ModOption = [],
    pilot: PilotOption = None,
) -> rolls.RollD10:
    """One ten-sided die.

    \b
    Example:
      fulcrum roll d10 --lower --mod -2
    """
    return rolls.RollD10(lower, mod=sum(mod), pilot=pilot)


@app.command("csar")
@with_options(rolling)
def csar(
    phase: Annotated[Any, typer.Option(parser=values.phase, help="When the Aircraft was lost.")] = None,
    expend: Annotated[
        list[int], typer.Option(parser=values.count, help="Weight Points of Air-to-Ground weapons expended.")
    ] = [],
    wp_penalty: Annotated[
        int | None, typer.Option(parser=values.number, help="The zone's Weight Point penalty.")
    ] = None,
    mod: ModOption = [],
    pilot: PilotOption = None,
) -> rolls.RollCsar:
    """Combat Search and Rescue.

    \b
    Example:
      fulcrum roll csar --phase home-bound --expend 1 --wp-penalty 1
    """
    return rolls.RollCsar(phase, sum(expend), wp_penalty, mod=sum(mod), pilot=pilot)


def _salvo(
    weapons: Annotated[
        list[Any],
        typer.Argument(parser=values.weapons, metavar="WEAPON...", help="[Nx]NAME, the counter's numbers, or cannon."),
    ],
    at: Annotated[
        str | None, typer.Option(parser=values.name_of("ENEMY"), help="An enemy's name; or site, bandit or target.")
    ] = None,
    distance: RangeOption = None,
    altitude: AltitudeOption = None,
    trait: Annotated[
        list[Any], typer.Option(parser=values.each(formats.one_of(Trait, "TRAIT")), help="The Target's Traits.")
    ] = [],
    er: Annotated[bool, typer.Option("--er", help="Extended Range: the lower of two dice.")] = False,
    very_high: Annotated[bool, typer.Option("--very-high", help="At a V Objective: the lower of two dice.")] = False,
    high_stress: Annotated[bool, typer.Option("--high-stress", help="+1, for 1 Stress.")] = False,
    same_turn: Annotated[bool, typer.Option("--same-turn", help="+1 for High Stress already paid this Turn.")] = False,
    cannon: Annotated[int | None, typer.Option(parser=values.needed, help="The Cannon's number, if not known.")] = None,
    skills: SkillsOption = [],
    mod: ModOption = [],
    pilot: PilotOption = None,
) -> rolls.RollAttack:
    return rolls.RollAttack(
        values.salvo(weapons),
        at=at,
        range=distance,
        altitude=altitude,
        traits=tuple(trait),
        er=er,
        very_high=very_high,
        high_stress=high_stress,
        same_turn=same_turn,
        cannon=cannon,
        skills=tuple(skills),
        mod=sum(mod),
        pilot=pilot,
    )


@app.command("attack")
@with_options(rolling, salvo=_salvo)
def attack(
    salvo: rolls.RollAttack,
    asset: Annotated[
        str | None, typer.Option(parser=values.name, help="This Squadron Asset attacks; the result is applied.")
    ] = None,
    objective: Annotated[bool, typer.Option("--objective", help="The enemy is an Objective.")] = False,
    ordinary: Annotated[
        bool, typer.Option("--ordinary", help="It is none, though it has the Objective's name.")
    ] = False,
    bogey: Annotated[bool, typer.Option("--bogey", help="Interceptors: it was a Bogey when he fired.")] = False,
) -> rolls.RollAttack:
    """An Air-to-Air, Air-to-Ground or Cannon attack.

    Weapons are rolled in the order given. Once the enemy is Destroyed, the rest are wasted.

    \b
    Examples:
      fulcrum roll attack 2x3/5/7/9 --trait hard
      fulcrum roll attack 2xR-27 --pilot 102 --at F-4 --range 1
    """
    return replace(salvo, asset=asset, objective=objective, ordinary=ordinary, bogey=bogey)


@app.command("suppress")
@with_options(rolling, salvo=_salvo)
def suppress(salvo: rolls.RollAttack) -> rolls.RollAttack:
    """A Suppression: a hit cancels the enemy's attack, and kills nothing.

    \b
    Example:
      fulcrum roll suppress 8 --mod 3
    """
    return replace(salvo, suppress=True)


def _threat(
    enemy: Annotated[str, typer.Argument(parser=values.name, metavar="ENEMY", help="Its name, or its numbers.")],
    ecm: Annotated[int | None, typer.Option(parser=values.needed, help="The ECM number to Decoy with.")] = None,
    no_decoy: Annotated[bool, typer.Option("--no-decoy", help="Make no Decoy roll.")] = False,
    evade: Annotated[bool, typer.Option("--evade", help="Evade: 1 Stress, and the lower of two dice.")] = False,
    phase: PhaseOption = "over-target",
    event: Annotated[bool, typer.Option("--event", help="An Over-Target Event attacks, not a counter.")] = False,
    distance: RangeOption = None,
    altitude: AltitudeOption = None,
    no_rec: Annotated[bool, typer.Option("--no-rec", help="He is not in a jammer's Area.")] = False,
    skills: SkillsOption = [],
    mod: ModOption = [],
    pilot: Annotated[
        str | None, typer.Option(parser=values.pilot, help="Who is attacked, or random; the result is applied.")
    ] = None,
) -> rolls.RollEnemy:
    return rolls.RollEnemy(
        enemy,
        ecm=ecm,
        no_decoy=no_decoy,
        evade=evade,
        phase=phase,
        event=event,
        range=distance,
        altitude=altitude,
        no_rec=no_rec,
        skills=tuple(skills),
        mod=sum(mod),
        pilot=pilot,
    )


@app.command("enemy")
@with_options(rolling, threat=_threat)
def enemy(threat: rolls.RollEnemy) -> rolls.RollEnemy:
    """An attack by a Site, a Bandit or an Event.

    An Aircraft with ECM rolls to Decoy first, unless `roll decoy` has just failed for it.

    \b
    Example:
      fulcrum roll enemy 3/6/9 --ecm 8 --evade
    """
    return threat


@app.command("decoy")
@with_options(rolling)
def decoy(
    ecm: Annotated[
        int | None, typer.Argument(parser=values.needed, metavar="[N]", help="The ECM number.", show_default=False)
    ] = None,
    mod: ModOption = [],
    pilot: PilotOption = None,
) -> rolls.RollDecoy:
    """A Decoy roll alone, when you may want to Suppress next.

    \b
    Example:
      fulcrum roll decoy 6
    """
    return rolls.RollDecoy(ecm, mod=sum(mod), pilot=pilot)


@app.command("nuclear")
@with_options(rolling)
def nuclear(
    weapon: Annotated[
        str | None, typer.Argument(parser=values.name, metavar="[WEAPON]", help="Its name, or its number.")
    ] = None,
    caught: Annotated[list[str], typer.Option(parser=values.pilots, help="Your own Aircraft in the Center Area.")] = [],
    mod: ModOption = [],
    pilot: PilotOption = None,
) -> rolls.RollNuclear:
    """A tactical nuclear weapon. No modifier applies.

    \b
    Example:
      fulcrum roll nuclear 8
    """
    return rolls.RollNuclear(weapon, tuple(caught), mod=sum(mod), pilot=pilot)


@app.command("placement")
@with_options(rolling)
def placement(mod: ModOption = [], pilot: PilotOption = None) -> rolls.RollPlacement:
    """Where a Site or Bandit added by Intel goes.

    \b
    Example:
      fulcrum roll placement
    """
    return rolls.RollPlacement(mod=sum(mod), pilot=pilot)


@app.command("pick")
@with_options(rolling)
def pick(
    among: Annotated[
        list[str],
        typer.Argument(
            parser=values.each(formats.NAME),
            metavar="[CHOICE...]",
            help="Names, or how many there are.",
            show_default=False,
        ),
    ] = [],
) -> rolls.RollPick:
    """A fair random choice; by default, of an Aircraft in the air.

    Faces count round the list. One that would favour the first few is rolled again.

    \b
    Example:
      fulcrum roll pick north south
    """
    return rolls.RollPick(tuple(among))


@app.command("ignore")
@with_options(rolling)
def ignore(
    number: Annotated[
        int | None,
        typer.Argument(parser=values.needed, metavar="[N]", help="The number on the card.", show_default=False),
    ] = None,
    mod: ModOption = [],
    pilot: PilotOption = None,
) -> rolls.RollIgnore:
    """The GCI Crew's or AEW Aircraft's roll to ignore an Event.

    \b
    Example:
      fulcrum roll ignore 8
    """
    return rolls.RollIgnore(number, mod=sum(mod), pilot=pilot)


@app.command("identify")
@with_options(rolling)
def identify(
    number: Annotated[
        int | None,
        typer.Argument(parser=values.needed, metavar="[N]", help="The Identify number; the Ops space's, if not given."),
    ] = None,
    bogeys: Annotated[int, typer.Option(parser=values.count, help="Bogeys in his Area: -1 each.")] = 0,
    skills: SkillsOption = [],
    mod: ModOption = [],
    pilot: PilotOption = None,
) -> rolls.RollIdentify:
    """Interceptors: Identify the Bogeys in an Area.

    \b
    Example:
      fulcrum roll identify 3 --bogeys 2 --mod 1
    """
    return rolls.RollIdentify(number, bogeys, tuple(skills), mod=sum(mod), pilot=pilot)


@app.command("escort")
@with_options(rolling)
def escort(
    number: Annotated[
        int | None,
        typer.Argument(parser=values.needed, metavar="[N]", help="The Escort number; the Ops space's, if not given."),
    ] = None,
    bandits: Annotated[
        int, typer.Option(parser=values.count, help="Bandits in his Area, Objectives apart: -1 each.")
    ] = 0,
    very_high: Annotated[bool, typer.Option("--very-high", help="A V Objective: the lower of two dice.")] = False,
    skills: SkillsOption = [],
    mod: ModOption = [],
    pilot: PilotOption = None,
) -> rolls.RollEscort:
    """Interceptors: Escort an Objective.

    \b
    Example:
      fulcrum roll escort 6 --very-high
    """
    return rolls.RollEscort(number, bandits, very_high, tuple(skills), mod=sum(mod), pilot=pilot)


@app.command("interfere")
@with_options(rolling, threat=_threat)
def interfere(threat: rolls.RollEnemy) -> rolls.RollEnemy:
    """Interceptors: a Bandit Interferes, at Condition Yellow.

    \b
    Example:
      fulcrum roll interfere 3/6/9 --evade
    """
    return replace(threat, interfere=True)
