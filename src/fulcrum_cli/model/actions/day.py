"""Actions of the two daily phases, and those that fit any moment."""

from __future__ import annotations

from typing import Annotated, ClassVar

from fulcrum_cli.model.actions import Action, Does, NoEffect, Pilot, Target
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import Box
from fulcrum_cli.model.cards.fields import Field, Nested, argument, fields_of
from fulcrum_cli.model.cards.formats import MARK, NUMBER, PILOT, PILOTS, each, name_of
from fulcrum_cli.model.cards.schema import BOOKKEEPING, Side, ZampolitDeckCard
from fulcrum_cli.model.cards.sheet import Duration, Sheet
from fulcrum_cli.model.cards.target import TargetCard
from fulcrum_cli.model.clauses.effects import Effects
from fulcrum_cli.model.clauses.structure import NOTHING
from fulcrum_cli.model.data import Data
from fulcrum_cli.model.vocabulary import Length, Level, LossPenalty

_ZAMPOLIT_CARD, _TARGETS = fields_of(ZampolitDeckCard), each(formats.TARGET)
_PROSE = formats.TEXT._replace(add="{} {}".format)


class ZoneFigures(Data, frozen=True):
    """What a player types of a Target's place on the campaign map."""

    zone: Annotated[
        str | None, Field("Mission Zone", formats.NAME, "its name, so that it is typed once", kind="rare")
    ] = None
    stress: Annotated[int | None, Field("Stress of the Mission Zone", NUMBER, word="zone-stress")] = None
    indicator: Annotated[int | None, Field("Stress of the Target's indicator", NUMBER, word="indicator-stress")] = None
    wp_penalty: Annotated[int | None, Field("Weight Point penalty", NUMBER)] = None
    xp: Annotated[int | None, Field("Long-Range XP", formats.COUNT, word="zone-xp", group="extras", kind="rare")] = None
    no_gci: Annotated[bool | None, Field("No GCI", formats.MARK, group="extras", kind="check")] = None


class ZampolitCard(Action, frozen=True, tag="day zampolit"):
    """Record today's Zampolit card. It touches everyone but the CO.

    A card that is known needs only its title. Effects given with it are used instead, and remembered.

    Examples:
      fulcrum day zampolit Lecture --does "All Pilots take 1 Stress. Loyalty +1."
      fulcrum day zampolit "Parade" --optional --override
    """

    title: Annotated[str | None, argument("The card's title, or a part of it", name_of("CARD"))] = None
    effects: Does = NOTHING
    on_success: Annotated[Effects | None, _ZAMPOLIT_CARD["on_success"]] = None
    on_failure: Annotated[Effects | None, _ZAMPOLIT_CARD["on_failure"]] = None
    optional: Annotated[bool, _ZAMPOLIT_CARD["optional"]] = False
    override: Annotated[bool, Field("The CO overrides it, and takes Stress", MARK)] = False
    override_stress: Annotated[int | None, Field("That Stress, if the card prints it", formats.COUNT)] = None
    no_effect: NoEffect = False


class DrawTarget(Action, frozen=True, tag="day draw"):
    """Record a Target card as it is drawn.

    Only its Traits are needed now. Anything else is asked for when it counts, and is remembered.

    Example:
      fulcrum day draw 7 --name Depot --hits 5 --vp 2 --trait secondary
    """

    target: Target
    typed: Annotated[TargetCard, Nested(TargetCard)] = TargetCard()
    zone: Annotated[ZoneFigures, Nested(ZoneFigures)] = ZoneFigures()


class SelectTargets(Action, frozen=True, tag="day select"):
    """Choose the Primary Mission, and any Secondary.

    Example:
      fulcrum day select 16 2
    """

    target: Target
    secondary: Annotated[int | None, Field("Also fly this Secondary Target", formats.TARGET)] = None


class DownTime(Action, frozen=True, tag="day rest"):
    """Take Down Time: no Mission, and every track moves left.

    Example:
      fulcrum day rest
    """

    no_targets_left: Annotated[bool, Field("Every Target is Destroyed: no track moves", MARK)] = False


class DailySummary(Action, frozen=True, tag="summary"):
    """Close the Day: recovery, tracks, XP, promotions and losses. Then begin the next.

    Example:
      fulcrum summary --fizkultura
    """

    fizkultura: Annotated[bool, Field("Pay for a Fizkultura: everyone sheds 2 more Stress", MARK)] = False
    co: Annotated[tuple[str, ...], Field("The new CO, if there is a choice", PILOTS)] = ()
    zampolit: Annotated[str | None, Field("The new Zampolit; or random", PILOT)] = None
    dismiss_co: Annotated[bool, Field("Dismiss the CO (Nobody is Irreplaceable)", MARK)] = False
    loss_penalty: Annotated[LossPenalty | None, fields_of(Sheet)["loss_penalty"]] = None


class Replace(Action, frozen=True, tag="replace"):
    """Take or decline the replacement owed for a lost Pilot.

    Examples:
      fulcrum replace 305 "Brazier 307" 5/1/3/5
      fulcrum replace 305 --decline
    """

    lost: Annotated[str, argument("The Pilot who was lost", PILOT)]
    callsign: Annotated[str | None, argument("The new Pilot", name_of("CALLSIGN|none"))] = None
    level: Annotated[Level | None, argument("His Skill Level", formats.LEVEL)] = None
    side: Annotated[Side, Nested(Side, BOOKKEEPING)] = Side()
    aircraft: Annotated[str | None, Field("His Aircraft type; the lost Pilot's if not given", name_of("AIRCRAFT"))] = (
        None
    )
    decline: Annotated[bool, Field("Go without", MARK)] = False
    co: Annotated[bool, Field("He takes the CO's post, which was filled last night", MARK)] = False


class UseAbility(Action, frozen=True, tag="ability"):
    """Use a Skill, or a card's ability, that waits for you to choose its moment.

    Example:
      fulcrum ability "Second Wind" --pilot 102
    """

    name: Annotated[str, argument("The Skill or the card", name_of("SKILL"))]
    pilot: Annotated[str | None, Field("Whose it is, if several have it", PILOT)] = None


class Note(Action, frozen=True, tag="note"):
    """Write a note in the journal. The report tells the story with them.

    Example:
      fulcrum note "Came home on fumes."
    """

    clerical: ClassVar[bool] = True
    text: Annotated[str, argument("What to write", _PROSE)]


class Rename(Action, frozen=True, tag="rename"):
    """Correct a Pilot's callsign. His career goes with him.

    To amend an entry from before the change, use the name that he had then.

    Example:
      fulcrum rename 411 "Garnet 441"
    """

    clerical: ClassVar[bool] = True
    pilot: Pilot
    callsign: Annotated[str, argument("As on the card", name_of("CALLSIGN"))]


class Adjust(Action, frozen=True, tag="adjust"):
    """Change any number, at once. The rules carry on from the new value.

    Amounts add to the present value. Stress and XP need --pilot.

    Examples:
      fulcrum adjust --so -3 --why "forgot two bombs"
      fulcrum adjust --does "102 and 103 take 2 Stress"
    """

    effects: Does = Effects()
    why: Annotated[str | None, Field("The reason, for the record", formats.TEXT)] = None
    drop: Annotated[tuple[int, ...], Field("End the standing effect of this number", each(formats.POSITIVE))] = ()
    destroyed: Annotated[tuple[int, ...], Field("Mark a Target as Destroyed", _TARGETS)] = ()
    improvements: Annotated[tuple[int, ...], Field("Put an Improvement in play", _TARGETS, word="improvement")] = ()
    missing: Annotated[tuple[str, ...], Field("Mark a Pilot Missing in Action", PILOTS)] = ()
    co: Annotated[str | None, Field("Make him the CO", PILOT)] = None
    zampolit: Annotated[str | None, Field("Make him the Zampolit", PILOT)] = None


class EnterCards(Action, frozen=True, tag="card"):
    cards: Box
    zone: ZoneFigures = ZoneFigures()  # for the one Target among the cards


class EnterSheet(Action, frozen=True, tag="card sheet"):
    sheet: str | None = None  # None: the campaign's own
    typed: Sheet = Sheet()
    length: Length | None = None  # of the duration. None: the campaign's own
    duration: Duration = Duration()
