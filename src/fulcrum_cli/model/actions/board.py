"""Actions on the Tactical Display, and draws from the decks of a box."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated, ClassVar

from fulcrum_cli.model.actions import Action, Load, Modifier, Pilot, Skills
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.fields import Field, argument
from fulcrum_cli.model.cards.formats import ENEMY_ID, MARK, YES_NO, TextFormat, each, name_of
from fulcrum_cli.model.data import Variant
from fulcrum_cli.model.display import MIDDLE_RINGS, Area
from fulcrum_cli.model.names import fold
from fulcrum_cli.model.vocabulary import Altitude, EnemyKind, Leg

Aimed = tuple[tuple[int, str, str | None], ...]  # how many of which weapon, and at what


def _read_aimed(word: str) -> tuple[int, str, str | None]:
    weapon, sign, at = word.partition("@")
    count, name = formats.COUNTERS.read(weapon)
    return count, name, formats.NAME.read(at) if sign else None


def _write_aimed(aimed: tuple[int, str, str | None]) -> str:
    counters = formats.COUNTERS.write(aimed[:2])
    return f"{counters}@{aimed[2]}" if aimed[2] else counters


_AIMED = formats.salvo(TextFormat(_read_aimed, "WEAPON", _write_aimed))
_AREAS, _ENEMIES = each(formats.AREA), each(name_of("ENEMY"))
_RED_ZONE = _AREAS._replace(read=lambda word: MIDDLE_RINGS if fold(word) == "all" else _AREAS.read(word))
_EVASION = Variant(
    "board evade",
    """Evade the attack if the Decoy fails, and roll it.

    Example:
      fulcrum board evade --dice 8,3
    """,
)

Where = Annotated[Area, argument("Such as center or c, approach-north or an, pne, nne", formats.AREA)]
Counter = Annotated[str, argument("A counter's id, such as s3, or its name", ENEMY_ID)]
OtherRange = Annotated[int | None, Field("The Range, if your board differs", formats.COUNT)]
HighStress = Annotated[bool, Field("+1 on his rolls this Turn, for 1 Stress", MARK)]


class Drawing(Action, frozen=True, kw_only=True):
    drawn: Annotated[tuple[str, ...], Field("Counters from the physical cup, in order; none is a blank", _ENEMIES)] = ()


class StartBoard(Drawing, frozen=True, tag="board start"):
    """Have this Mission refereed, and place its Sites.

    It may come before or after the launch. Counters are drawn from the sheet's cup if that is typed in. Otherwise you
    draw them, for the North, East, South and West Approach, then the Center, then any Objectives.

    Examples:
      fulcrum board start
      fulcrum board start --drawn Hawk,none,none,Roland,Hawk
    """

    by_hand: Annotated[bool, Field("Draw from the physical cup, though the sheet lists it", MARK)] = False


class Move(Action, frozen=True, tag="board move"):
    """Place Aircraft, or move them one Area and set their altitude.

    Examples:
      fulcrum board move 101 102 nne low
      fulcrum board move 102 high
    """

    pilots: Annotated[tuple[str, ...], argument("Who; everyone, if nobody", formats.PILOTS)] = ()
    area: Annotated[Area | None, argument("Where", formats.AREA)] = None
    altitude: Annotated[Altitude | None, argument("High or low", formats.ALTITUDE)] = None


class Advance(Drawing, frozen=True, tag="board next"):
    """End this step, and go on to the next that holds a choice.

    On the way it draws Bandits, rolls declared Extended Range shots, picks the enemy's victims, moves Bandits and
    rolls a nuclear weapon, each in its place.

    Example:
      fulcrum board next
    """


class Leave(Action, frozen=True, tag="board leave"):
    """In the movement step: every Aircraft turns for home.

    Example:
      fulcrum board leave
    """


class AddEnemy(Action, frozen=True, tag="board add"):
    """Add a counter, as a card tells you to.

    Example:
      fulcrum board add an Hawk
    """

    area: Where
    names: Annotated[tuple[str, ...], argument("Its name; or site, bandit or bogey, from the cup", _ENEMIES)]
    kind: Annotated[EnemyKind | None, Field("Its kind, if not known", formats.one_of(EnemyKind))] = None
    objective: Annotated[bool, Field("It is an Objective", MARK)] = False


class RemoveEnemy(Action, frozen=True, tag="board remove"):
    """Remove counters, for Intel or an Event.

    Example:
      fulcrum board remove s3
    """

    enemies: Annotated[tuple[str, ...], argument("A counter's id, such as s3, or its name", each(ENEMY_ID))]
    destroyed: Annotated[bool, Field("It was Destroyed on the table; an Objective then counts", MARK)] = False


class ShiftEnemy(Action, frozen=True, tag="board shift"):
    """Put an enemy counter in another Area.

    Example:
      fulcrum board shift b4 pn
    """

    enemy: Counter
    area: Where


class SetAngle(Action, frozen=True, tag="board angle"):
    """Give the Angle of Attack counter that you drew for a Site.

    Example:
      fulcrum board angle s1 pn pne ae
    """

    site: Counter
    red: Annotated[tuple[Area, ...], argument("The Areas of its Red Zone; or all", _RED_ZONE)]


class StopBoard(Action, frozen=True, tag="board stop"):
    """Put the board away, and go on in the ledger.

    Example:
      fulcrum board stop
    """


class Deed(Drawing, frozen=True, kw_only=True):
    """What an Aircraft does in an attack step."""

    pilot: Annotated[str, argument("A callsign; or, to attack, a Squadron Asset", formats.PILOT)]
    at: Annotated[str | None, Field("A counter's id or name, or target", ENEMY_ID)] = None
    sa: Annotated[bool, Field("Spend SA, to act in the step that is not his own", MARK)] = False
    sa_from: Annotated[str | None, Field("Whose SA: the Flight Leader's, gci or the AEW's", formats.PILOT)] = None
    high_stress: HighStress = False
    skills: Skills = ()
    mod: Modifier = 0


class Attack(Deed, frozen=True, tag="board attack"):
    """Attack; or, before Turn 1, declare Extended Range shots.

    With no --at, it is the Target or the only counter in reach. A nuclear weapon is rolled as the Turn ends.

    Examples:
      fulcrum board attack 245 2xFAB-250
      fulcrum board attack 501 2xR-27E@b4 R-27E@b5
    """

    weapons: Annotated[Aimed, argument("[Nx]NAME or cannon; @ID aims just that one", _AIMED)] = ()
    range: OtherRange = None


class Identify(Deed, frozen=True, tag="board identify"):
    """Interceptors: try to Identify every Bogey in his Area.

    Example:
      fulcrum board identify 601
    """

    without: ClassVar[tuple[str, ...]] = ("at", "high_stress")


class Escort(Deed, frozen=True, tag="board escort"):
    """Interceptors: try to Escort an Objective in his Area.

    Example:
      fulcrum board escort 605 --at b3
    """

    without: ClassVar[tuple[str, ...]] = ("high_stress",)


class Decoy(Action, frozen=True, tag="board decoy"):
    """Try only the Decoy, and choose the rest afterwards.

    Example:
      fulcrum board decoy --dice 4
    """


class Suppress(Action, frozen=True, tag="board suppress"):
    """Suppress the enemy that is firing, if the Decoy fails.

    Example:
      fulcrum board suppress 109 R-73
    """

    pilot: Pilot
    weapons: Load
    range: OtherRange = None
    high_stress: HighStress = False
    skills: Skills = ()
    mod: Modifier = 0


class TakeFire(Action, frozen=True, tag="board take"):
    """Roll the attack if the Decoy fails, with no Evasion.

    Example:
      fulcrum board take
    """

    variants: ClassVar[Mapping[str, Variant]] = {"evade": _EVASION}
    evade: bool = False
    skills: Skills = ()
    mod: Modifier = 0


class AimEnemy(Action, frozen=True, tag="board aim"):
    """Choose which enemy fires next.

    Example:
      fulcrum board aim s3 102
    """

    enemy: Counter
    pilot: Annotated[str | None, argument("Its victim, if you rolled for the tie", formats.PILOT)] = None
    range: OtherRange = None


class DealZampolit(Action, frozen=True, tag="deck zampolit"):
    """Draw and play today's Zampolit card.

    Example:
      fulcrum deck zampolit
    """

    override: Annotated[bool | None, Field("Whether the CO overrides an Optional card", YES_NO)] = None
    override_if: Annotated[
        tuple[str, ...], Field("Override it only if it is one of these cards", each(name_of("CARD")))
    ] = ()


class DealTarget(Action, frozen=True, tag="deck target"):
    """Draw one of the Targets that the sheet's zones list.

    Example:
      fulcrum deck target
    """


class DealEvent(Action, frozen=True, tag="deck event"):
    """Draw and play an Event.

    Example:
      fulcrum deck event target-bound
    """

    phase: Annotated[Leg | None, argument("The next that has none, if not given", formats.PHASE)] = None
    ignore: Annotated[bool | None, Field("Whether GCI or AEW tries to ignore it", YES_NO)] = None
    ignore_if: Annotated[tuple[str, ...], Field("Try only if it is one of these cards", each(name_of("EVENT")))] = ()
