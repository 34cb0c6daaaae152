"""Actions that roll dice."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated, ClassVar

from fulcrum_cli.model.actions import Load, Roll, Skills
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.fields import Field, argument
from fulcrum_cli.model.cards.formats import COUNT, MARK, NEEDED, each, name_of
from fulcrum_cli.model.data import Variant
from fulcrum_cli.model.vocabulary import Altitude, EnemyKind, Leg, Trait

CheckedRange = Annotated[int | None, Field("The Range, to have it checked", COUNT)]
CheckedAltitude = Annotated[Altitude | None, Field("The Aircraft's altitude, to have it checked", formats.ALTITUDE)]
SkillAltitude = Annotated[Altitude | None, Field("His altitude, if a Skill depends on it", formats.ALTITUDE)]
VeryHigh = Annotated[bool, Field("At a V Objective: the lower of two dice", MARK)]

_SUPPRESSION = Variant(
    "roll suppress",
    """A Suppression: a hit cancels the enemy's attack, and kills nothing.

    Example:
      fulcrum roll suppress 8 --mod 3
    """,
    without=("asset", "objective", "ordinary", "bogey"),
)
_INTERFERENCE = Variant(
    "roll interfere",
    """Interceptors: a Bandit Interferes, at Condition Yellow.

    Example:
      fulcrum roll interfere 3/6/9 --evade
    """,
)


class RollD10(Roll, frozen=True, tag="roll d10"):
    """One ten-sided die.

    Example:
      fulcrum roll d10 --lower --mod -2
    """

    lower: Annotated[bool, Field("Roll two, and keep the lower", MARK)] = False


class RollCsar(Roll, frozen=True, tag="roll csar"):
    """Combat Search and Rescue.

    Example:
      fulcrum roll csar --phase home-bound --expend 1 --wp-penalty 1
    """

    phase: Annotated[Leg | None, Field("When the Aircraft was lost", formats.PHASE)] = None
    expend: Annotated[int, Field("Weight Points of Air-to-Ground weapons expended", formats.adding(COUNT))] = 0
    wp_penalty: Annotated[int | None, Field("The zone's Weight Point penalty", formats.NUMBER)] = None


class RollAttack(Roll, frozen=True, tag="roll attack"):
    """An Air-to-Air, Air-to-Ground or Cannon attack.

    Weapons are rolled in the order given. Once the enemy is Destroyed, the rest are wasted.

    Examples:
      fulcrum roll attack 2x3/5/7/9 --trait hard
      fulcrum roll attack 2xR-27 --pilot 102 --at F-4 --range 1
    """

    variants: ClassVar[Mapping[str, Variant]] = {"suppress": _SUPPRESSION}
    for_a_pilot: ClassVar[tuple[str, ...]] = ("objective", "ordinary")
    weapons: Load = ()  # none: those on the Squadron Asset's card
    suppress: bool = False
    at: Annotated[str | None, Field("An enemy's name; or site, bandit or target", name_of("ENEMY"))] = None
    range: CheckedRange = None
    altitude: CheckedAltitude = None
    traits: Annotated[
        tuple[Trait, ...], Field("The Target's Traits", each(formats.one_of(Trait, "TRAIT")), word="trait")
    ] = ()
    er: Annotated[bool, Field("Extended Range: the lower of two dice", MARK)] = False
    very_high: VeryHigh = False
    high_stress: Annotated[bool, Field("+1, for 1 Stress", MARK)] = False
    same_turn: Annotated[bool, Field("+1 for High Stress already paid this Turn", MARK)] = False
    cannon: Annotated[int | None, Field("The Cannon's number, if not known", NEEDED)] = None
    asset: Annotated[str | None, Field("This Squadron Asset attacks; the result is applied", formats.NAME)] = None
    objective: Annotated[bool, Field("The enemy is an Objective", MARK)] = False
    ordinary: Annotated[bool, Field("It is none, though it has the Objective's name", MARK)] = False
    bogey: Annotated[bool, Field("Interceptors: it was a Bogey when he fired", MARK)] = False
    skills: Skills = ()

    @property
    def applied(self) -> bool:
        return bool(self.pilot or self.asset)


class RollEnemy(Roll, frozen=True, tag="roll enemy"):
    """An attack by a Site, a Bandit or an Event.

    --pilot names who is attacked, or is random. An Aircraft with ECM rolls to Decoy first, unless `roll decoy` has just
    failed for it.

    Example:
      fulcrum roll enemy 3/6/9 --ecm 8 --evade
    """

    variants: ClassVar[Mapping[str, Variant]] = {"interfere": _INTERFERENCE}
    for_a_pilot: ClassVar[tuple[str, ...]] = ("phase", "event", "no_rec")
    enemy: Annotated[str, argument("Its name, or its numbers", name_of("ENEMY"))]
    interfere: bool = False
    ecm: Annotated[int | None, Field("The ECM number to Decoy with", NEEDED)] = None
    no_decoy: Annotated[bool, Field("Make no Decoy roll", MARK)] = False
    evade: Annotated[bool, Field("Evade: 1 Stress, and the lower of two dice", MARK)] = False
    phase: Annotated[Leg | None, Field("When it happened, if the Mission does not tell", formats.PHASE)] = None
    event: Annotated[bool, Field("An Event attacks, not a counter", MARK)] = False
    range: CheckedRange = None
    altitude: CheckedAltitude = None
    no_rec: Annotated[bool, Field("He is not in a jammer's Area", MARK)] = False
    skills: Skills = ()
    kind: Annotated[
        EnemyKind | None, Field("Site or Bandit, if an effect tells them apart", formats.one_of(EnemyKind, "KIND"))
    ] = None

    @property
    def by_event(self) -> bool:
        return self.event or self.phase in ("target-bound", "home-bound")


class RollDecoy(Roll, frozen=True, tag="roll decoy"):
    """A Decoy roll alone, when you may want to Suppress next.

    Example:
      fulcrum roll decoy 6
    """

    ecm: Annotated[int | None, argument("The ECM number", NEEDED)] = None


class RollNuclear(Roll, frozen=True, tag="roll nuclear"):
    """A tactical nuclear weapon. No modifier applies.

    Example:
      fulcrum roll nuclear 8
    """

    for_a_pilot: ClassVar[tuple[str, ...]] = ("caught",)
    weapon: Annotated[str | None, argument("Its name, or its number", name_of("WEAPON"))] = None
    caught: Annotated[tuple[str, ...], Field("Your own Aircraft in the Center Area", formats.PILOTS)] = ()


class RollPlacement(Roll, frozen=True, tag="roll placement"):
    """Where a Site or Bandit added by Intel goes.

    Example:
      fulcrum roll placement
    """


class RollPick(Roll, frozen=True, tag="roll pick"):
    """A fair random choice; by default, of an Aircraft in the air.

    Faces count round the list. One that would favour the first few is rolled again.

    Example:
      fulcrum roll pick north south
    """

    without: ClassVar[tuple[str, ...]] = ("mod", "pilot")
    among: Annotated[tuple[str, ...], argument("Names, or how many there are", each(name_of("CHOICE")))] = ()


class RollIgnore(Roll, frozen=True, tag="roll ignore"):
    """The GCI Crew's or AEW Aircraft's roll to ignore an Event.

    Example:
      fulcrum roll ignore 8
    """

    number: Annotated[int | None, argument("The number on the card", NEEDED)] = None


class RollIdentify(Roll, frozen=True, tag="roll identify"):
    """Interceptors: Identify the Bogeys in an Area.

    Example:
      fulcrum roll identify 3 --bogeys 2 --mod 1
    """

    number: Annotated[int | None, argument("The Identify number; the Ops space's, if not given", NEEDED)] = None
    bogeys: Annotated[int, Field("Bogeys in his Area: -1 each", COUNT)] = 0
    skills: Skills = ()
    altitude: SkillAltitude = None


class RollEscort(Roll, frozen=True, tag="roll escort"):
    """Interceptors: Escort an Objective.

    Example:
      fulcrum roll escort 6 --very-high
    """

    number: Annotated[int | None, argument("The Escort number; the Ops space's, if not given", NEEDED)] = None
    bandits: Annotated[int, Field("Bandits in his Area, Objectives apart: -1 each", COUNT)] = 0
    very_high: VeryHigh = False
    skills: Skills = ()
    altitude: SkillAltitude = None
