"""Actions that record a Mission."""

from __future__ import annotations

from typing import Annotated, get_args

from fulcrum_cli.model.actions import Action, Does, Load, NoEffect, Pilot, Skills
from fulcrum_cli.model.actions.day import ZoneFigures
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import overlay
from fulcrum_cli.model.cards.fields import Field, Nested, argument
from fulcrum_cli.model.cards.formats import AMOUNT, COUNT, MARK, MODIFIER, NUMBER, PILOT, PILOTS, each, name_of, one_of
from fulcrum_cli.model.cards.schema import EventCard
from fulcrum_cli.model.cards.target import TRACK_MOVES, TargetCard
from fulcrum_cli.model.clauses.effects import Effects
from fulcrum_cli.model.clauses.structure import NOTHING
from fulcrum_cli.model.names import listed
from fulcrum_cli.model.vocabulary import Cause, CsarResult, Leg, Tactic

CSAR_RESULT = one_of(
    CsarResult, "RESULT", mia="missing-in-action", underfire="recovered-under-fire", fire="recovered-under-fire"
)
_MARKS = formats.each(formats.pair(PILOT, AMOUNT, "102=2"))
_WHEN = Field("When it happened, if the Mission does not tell", formats.PHASE)


class Launch(Action, frozen=True, tag="mission launch"):
    """Assign Pilots, and take off.

    Example:
      fulcrum mission launch 101 242 245 --gci
    """

    pilots: Annotated[tuple[str, ...], argument("Who flies", PILOTS)]
    gci: Annotated[bool, Field("Assign the GCI Crew", MARK)] = False
    leader: Annotated[str | None, Field("The Flight Leader; a tie goes to the first named", PILOT)] = None
    max_aircraft: Annotated[int | None, Field("The Target's Aircraft limit, if not known", formats.POSITIVE)] = None


class Arm(Action, frozen=True, tag="mission arm"):
    """Load weapon counters, checking weight and lists, and pay for Special Weapons.

    Arming is optional. Once an Aircraft is armed here, its rolls use up its counters. With no weapon named, it
    lists what he may carry, and exits with status 2.

    Example:
      fulcrum mission arm 245 2xKAB-500L FAB-250
    """

    pilot: Pilot
    weapons: Load
    cost: Annotated[int | str | None, Field("SO paid in all, if the sheet's prices are not known", AMOUNT)] = None


class BuyAsset(Action, frozen=True, tag="mission asset"):
    """Buy a Squadron Asset for this Mission.

    Example:
      fulcrum mission asset "Su-25 Strike" --cost 2
    """

    name: Annotated[str, argument("The Squadron Asset", name_of("ASSET"))]
    cost: Annotated[int | str | None, Field("Its price in SO", AMOUNT)] = None
    veteran: Annotated[bool, Field("The Veteran side", MARK)] = False


class Spend(Action, frozen=True, tag="mission spend"):
    """Spend SO, on Special Weapons for instance.

    Example:
      fulcrum mission spend 2 --for KAB-500L
    """

    amount: Annotated[int | str, argument("SO", AMOUNT)]
    purpose: Annotated[str | None, Field("What for", name_of("TEXT"), word="for")] = None


class Event(Action, frozen=True, tag="mission event"):
    """Record an Event. It touches the Mission's crews.

    A card that is known needs only its title, and its phase if it has several sections. Effects given with it are
    used instead, and remembered.

    Example:
      fulcrum mission event Fog --does "Gain 1 XP. -1 on Air-to-Ground rolls."
    """

    title: Annotated[str | None, argument("The Event's title, or a part of it", name_of("EVENT"))] = None
    effects: Does = NOTHING
    rescue: Annotated[tuple[str, ...], Field("Bring back a Pilot who is Missing in Action", PILOTS)] = ()
    phase: Annotated[Leg | None, _WHEN] = None
    typed: Annotated[EventCard, Nested(EventCard, ("attack", "attacks", "cancel"))] = EventCard()
    no_effect: NoEffect = False
    drop: Annotated[tuple[str, ...], Field("Counters lost with the Weight Points", each(name_of("WEAPON")))] = ()


class Abort(Action, frozen=True, tag="mission abort"):
    """Turn Aircraft back after the Target-Bound Event.

    Example:
      fulcrum mission abort 305
    """

    pilots: Annotated[tuple[str, ...], argument("Who turns back", PILOTS)] = ()  # none: all


class AddStress(Action, frozen=True, tag="mission stress"):
    """Add Stress taken in the air.

    Example:
      fulcrum mission stress 102=2 245=1
    """

    marks: Annotated[tuple[tuple[str, int | str], ...], argument("Stress to add", _MARKS)]


class Evade(Action, frozen=True, tag="mission evade"):
    """Go Evasive, for 1 Stress. The next `roll enemy` at him keeps the lower of two dice.

    Example:
      fulcrum mission evade 102
    """

    pilot: Pilot
    skills: Skills = ()


class MarkDamaged(Action, frozen=True, tag="mission damaged"):
    """Mark an Aircraft Damaged: 2 Stress. A second time Destroys it.

    Example:
      fulcrum mission damaged 102
    """

    pilot: Pilot
    phase: Annotated[Leg | None, _WHEN] = None
    cause: Annotated[Cause | None, Field("In an Interceptor campaign, what caused it", one_of(Cause))] = None


class MarkDestroyed(Action, frozen=True, tag="mission destroyed"):
    """Mark an Aircraft shot down. A CSAR result is then owed.

    Example:
      fulcrum mission destroyed 102 --phase home-bound
    """

    pilot: Pilot
    phase: Annotated[Leg | None, _WHEN] = None


class MarkMissed(Action, frozen=True, tag="mission missed"):
    """Settle a waiting attack that missed or was cancelled on the table.

    Example:
      fulcrum mission missed
    """

    pilot: Annotated[str | None, argument("Who was attacked, if not the first who waits", name_of("PILOT"))] = None


class RecordCsar(Action, frozen=True, tag="mission csar"):
    """Record a CSAR result that was rolled on the table.

    Example:
      fulcrum mission csar 102 quick
    """

    pilot: Pilot
    result: Annotated[CsarResult, argument(f"{listed(get_args(CsarResult), 'or')}. Its start will do", CSAR_RESULT)]


class AddHits(Action, frozen=True, tag="mission hits"):
    """Add Hits and Objectives as they happen.

    Example:
      fulcrum mission hits 3
    """

    hits: Annotated[int, argument("Hits to add; negative takes them back", NUMBER)] = 0
    objectives: Annotated[int, Field("Objectives to add", MODIFIER)] = 0


class RecordKill(Action, frozen=True, tag="mission kill"):
    """Credit a Pilot with a kill.

    Example:
      fulcrum mission kill 102 F-4 --cannon
    """

    pilot: Pilot
    enemy: Annotated[str | None, argument("What he destroyed", name_of("ENEMY"))] = None
    cannon: Annotated[bool, Field("By Cannon, which earns XP under Gunfighting", MARK)] = False


class Expend(Action, frozen=True, tag="mission expend"):
    """Use up counters without a roll, as to cancel an Event's attack.

    With no weapon named, the counter comes off the table, and the attack that is waiting is cancelled.

    Example:
      fulcrum mission expend 245 FAB-250
    """

    pilot: Pilot
    weapons: Load = ()


class Jam(Action, frozen=True, tag="mission rec"):
    """Switch on a REC Technique, and pay its Stress.

    Example:
      fulcrum mission rec 701 sirena
    """

    pilot: Pilot
    technique: Annotated[str, argument("Sirena, Landysh, Buket, Fasol, or another from his card", name_of("TECHNIQUE"))]
    stress: Annotated[int | None, Field("Its Stress cost, if not known", COUNT)] = None
    event: Annotated[bool, Field("Against the present Event only", MARK)] = False
    enemy: Annotated[int, Field("For another Technique: its modifier on enemy rolls", MODIFIER)] = 0
    off: Annotated[bool, Field("Switch it off", MARK)] = False


class ChooseTactic(Action, frozen=True, tag="mission tactic"):
    """Interceptors: choose the intercept tactic.

    Example:
      fulcrum mission tactic pincer --moved 2
    """

    tactic: Annotated[Tactic, argument(listed(get_args(Tactic), "or"), one_of(Tactic, "TACTIC"))]
    moved: Annotated[int, Field("Pincer: the Aircraft sent to the far side", COUNT)] = 0


class ReleaseEscort(Action, frozen=True, tag="mission release"):
    """Interceptors: he leaves the Objective that he was Escorting.

    Example:
      fulcrum mission release 605
    """

    pilot: Pilot


class Debrief(Action, frozen=True, tag="debrief"):
    """Close the Mission: Target status, VP, Mission Stress and XP.

    Effects given here are extra to the card's own. Track moves wait for the Daily Summary.

    Examples:
      fulcrum debrief --hits 4
      fulcrum debrief --destroyed
    """

    hits: Annotated[int | None, Field("This Mission's Hits in all", COUNT)] = None
    objectives: Annotated[int | None, Field("This Mission's Objectives in all", COUNT)] = None
    destroyed: Annotated[bool, Field("The Target was Destroyed, whatever the count", MARK)] = False
    overkill: Annotated[bool, Field("Destroyed, and with Overkill", MARK)] = False
    infra_hits: Annotated[int | None, Field("The Hit modifier that Infra points at", NUMBER)] = None
    fired_on_bogey: Annotated[bool, Field("Interceptors: a weapon was aimed at a Bogey", MARK)] = False
    effects: Does = Effects()
    typed: Annotated[
        TargetCard,
        Nested(TargetCard, ("hits", "objectives", "vp"), "target-"),
        TRACK_MOVES._replace(word="target-tracks", text_format=TRACK_MOVES.text_format._replace(add=overlay)),
    ] = TargetCard()
    zone: Annotated[ZoneFigures, Nested(ZoneFigures)] = ZoneFigures()
