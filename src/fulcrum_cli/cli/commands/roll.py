"""`roll`."""

from typing import Annotated

from msgspec.structs import replace

from fulcrum_cli.cli import values
from fulcrum_cli.cli.declare import Arg, Flags, Opt, command, rolling
from fulcrum_cli.cli.flags import ModOpt, PhaseOpt, SkillsOpt
from fulcrum_cli.cli.values import count, each, name, needed, one_of
from fulcrum_cli.model.actions import rolls
from fulcrum_cli.model.actions.rolls import Load
from fulcrum_cli.model.vocabulary import Altitude, Leg, Trait, add_amounts

Pilot = Annotated[str | None, Opt("Take his modifiers from the campaign, and apply the result.", "PILOT", name)]


@command("roll d10", rolling)
def d10(
    lower: Annotated[bool, Opt("Roll two, and keep the lower.")] = False, mod: ModOpt = 0, pilot: Pilot = None
) -> rolls.RollD10:
    """One ten-sided die.

    fulcrum roll d10 --lower --mod -2
    """
    return rolls.RollD10(lower, mod=mod, pilot=pilot)


@command("roll csar", rolling)
def csar(
    phase: Annotated[Leg | None, Opt("When the Aircraft was lost.", "PHASE", one_of(Leg))] = None,
    expend: Annotated[int, Opt("Weight Points of Air-to-Ground weapons expended.", "WP", count, add=add_amounts)] = 0,
    wp_penalty: Annotated[int | None, Opt("The zone's Weight Point penalty.", "N")] = None,
    mod: ModOpt = 0,
    pilot: Pilot = None,
) -> rolls.RollCsar:
    """Combat Search and Rescue.

    fulcrum roll csar --phase home-bound --expend 1 --wp-penalty 1
    """
    return rolls.RollCsar(phase, expend, wp_penalty, mod=mod, pilot=pilot)


Weapons = Annotated[Load, Arg("WEAPON", "[Nx]NAME, the counter's numbers, or cannon.", each(values.weapon))]
Range = Annotated[int | None, Opt("The Range, to have it checked.", "N", count, "--range")]
Height = Annotated[Altitude | None, Opt("The Aircraft's altitude, to have it checked.", "ALT", one_of(Altitude))]


def _salvo(
    weapons: Weapons,
    at: Annotated[str | None, Opt("An enemy's name; or site, bandit or target.", "ENEMY", name)] = None,
    distance: Range = None,
    altitude: Height = None,
    trait: Annotated[tuple[Trait, ...], Opt("The Target's Traits.", "TRAIT", each(one_of(Trait)))] = (),
    er: Annotated[bool, Opt("Extended Range: the lower of two dice.")] = False,
    very_high: Annotated[bool, Opt("At a V Objective: the lower of two dice.")] = False,
    high_stress: Annotated[bool, Opt("+1, for 1 Stress.")] = False,
    same_turn: Annotated[bool, Opt("+1 for High Stress already paid this Turn.")] = False,
    cannon: Annotated[int | None, Opt("The Cannon's number, if not known.", "N", needed)] = None,
    skills: SkillsOpt = (),
    mod: ModOpt = 0,
    pilot: Pilot = None,
) -> rolls.RollAttack:
    load = values.salvo(weapons)
    action = rolls.RollAttack(load, False, at, distance, altitude, trait, er, very_high, high_stress, same_turn, cannon)
    return replace(action, skills=skills, mod=mod, pilot=pilot)


@command("roll attack", rolling)
def attack(
    salvo: Annotated[rolls.RollAttack, Flags(_salvo)],
    asset: Annotated[str | None, Opt("This Squadron Asset attacks; the result is applied.", "NAME", name)] = None,
    objective: Annotated[bool, Opt("The enemy is an Objective.")] = False,
    ordinary: Annotated[bool, Opt("It is none, though it has the Objective's name.")] = False,
    bogey: Annotated[bool, Opt("Interceptors: it was a Bogey when he fired.")] = False,
) -> rolls.RollAttack:
    """An Air-to-Air, Air-to-Ground or Cannon attack.

    Weapons are rolled in the order given. Once the enemy is Destroyed, the rest are wasted.

    fulcrum roll attack 2x3/5/7/9 --trait hard
    fulcrum roll attack 2xR-27 --pilot 102 --at F-4 --range 1
    """
    return replace(salvo, asset=asset, objective=objective, ordinary=ordinary, bogey=bogey)


@command("roll suppress", rolling)
def suppress(salvo: Annotated[rolls.RollAttack, Flags(_salvo)]) -> rolls.RollAttack:
    """A Suppression: a hit cancels the enemy's attack, and kills nothing.

    fulcrum roll suppress 8 --mod 3
    """
    return replace(salvo, suppress=True)


def _threat(
    enemy: Annotated[str, Arg("ENEMY", "Its name, or its numbers.")],
    ecm: Annotated[int | None, Opt("The ECM number to Decoy with.", "N", needed)] = None,
    no_decoy: Annotated[bool, Opt("Make no Decoy roll.")] = False,
    evade: Annotated[bool, Opt("Evade: 1 Stress, and the lower of two dice.")] = False,
    phase: PhaseOpt = "over-target",
    event: Annotated[bool, Opt("An Over-Target Event attacks, not a counter.")] = False,
    distance: Range = None,
    altitude: Height = None,
    no_rec: Annotated[bool, Opt("He is not in a jammer's Area.")] = False,
    skills: SkillsOpt = (),
    mod: ModOpt = 0,
    pilot: Annotated[str | None, Opt("Who is attacked, or random; the result is applied.", "PILOT", name)] = None,
) -> rolls.RollEnemy:
    action = rolls.RollEnemy(enemy, False, ecm, no_decoy, evade, phase, event, distance, altitude, no_rec, skills)
    return replace(action, mod=mod, pilot=pilot)


@command("roll enemy", rolling)
def enemy(threat: Annotated[rolls.RollEnemy, Flags(_threat)]) -> rolls.RollEnemy:
    """An attack by a Site, a Bandit or an Event.

    An Aircraft with ECM rolls to Decoy first, unless `roll decoy` has just failed for it.

    fulcrum roll enemy 3/6/9 --ecm 8 --evade
    """
    return threat


@command("roll decoy", rolling)
def decoy(
    ecm: Annotated[int | None, Arg("N", "The ECM number.", needed)] = None, mod: ModOpt = 0, pilot: Pilot = None
) -> rolls.RollDecoy:
    """A Decoy roll alone, when you may want to Suppress next.

    fulcrum roll decoy 6
    """
    return rolls.RollDecoy(ecm, mod=mod, pilot=pilot)


@command("roll nuclear", rolling)
def nuclear(
    weapon: Annotated[str | None, Arg("WEAPON", "Its name, or its number.")] = None,
    caught: Annotated[tuple[str, ...], Opt("Your own Aircraft in the Center Area.", "PILOT", each(name))] = (),
    mod: ModOpt = 0,
    pilot: Pilot = None,
) -> rolls.RollNuclear:
    """A tactical nuclear weapon. No modifier applies.

    fulcrum roll nuclear 8
    """
    return rolls.RollNuclear(weapon, caught, mod=mod, pilot=pilot)


@command("roll placement", rolling)
def placement(mod: ModOpt = 0, pilot: Pilot = None) -> rolls.RollPlacement:
    """Where a Site or Bandit added by Intel goes.

    fulcrum roll placement
    """
    return rolls.RollPlacement(mod=mod, pilot=pilot)


@command("roll pick", rolling)
def pick(
    among: Annotated[tuple[str, ...], Arg("CHOICE", "Names, or how many there are.", each(name))] = (),
) -> rolls.RollPick:
    """A fair random choice; by default, of an Aircraft in the air.

    Faces count round the list. One that would favour the first few is rolled again.

    fulcrum roll pick north south
    """
    return rolls.RollPick(among)


@command("roll ignore", rolling)
def ignore(
    number: Annotated[int | None, Arg("N", "The number on the card.", needed)] = None,
    mod: ModOpt = 0,
    pilot: Pilot = None,
) -> rolls.RollIgnore:
    """The GCI Crew's or AEW Aircraft's roll to ignore an Event.

    fulcrum roll ignore 8
    """
    return rolls.RollIgnore(number, mod=mod, pilot=pilot)


@command("roll identify", rolling)
def identify(
    number: Annotated[int | None, Arg("N", "The Identify number; the Ops space's, if not given.", needed)] = None,
    bogeys: Annotated[int, Opt("Bogeys in his Area: -1 each.", "N", count)] = 0,
    skills: SkillsOpt = (),
    mod: ModOpt = 0,
    pilot: Pilot = None,
) -> rolls.RollIdentify:
    """Interceptors: Identify the Bogeys in an Area.

    fulcrum roll identify 3 --bogeys 2 --mod 1
    """
    return rolls.RollIdentify(number, bogeys, skills, mod=mod, pilot=pilot)


@command("roll escort", rolling)
def escort(
    number: Annotated[int | None, Arg("N", "The Escort number; the Ops space's, if not given.", needed)] = None,
    bandits: Annotated[int, Opt("Bandits in his Area, Objectives apart: -1 each.", "N", count)] = 0,
    very_high: Annotated[bool, Opt("A V Objective: the lower of two dice.")] = False,
    skills: SkillsOpt = (),
    mod: ModOpt = 0,
    pilot: Pilot = None,
) -> rolls.RollEscort:
    """Interceptors: Escort an Objective.

    fulcrum roll escort 6 --very-high
    """
    return rolls.RollEscort(number, bandits, very_high, skills, mod=mod, pilot=pilot)


@command("roll interfere", rolling)
def interfere(threat: Annotated[rolls.RollEnemy, Flags(_threat)]) -> rolls.RollEnemy:
    """Interceptors: a Bandit Interferes, at Condition Yellow.

    fulcrum roll interfere 3/6/9 --evade
    """
    return replace(threat, interfere=True)
