"""Actions of the two daily phases, and those that fit any moment."""

from typing import Annotated

from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import Box
from fulcrum_cli.model.cards.fields import Field
from fulcrum_cli.model.cards.formats import NUMBER
from fulcrum_cli.model.cards.schema import Side
from fulcrum_cli.model.cards.sheet import Duration, Sheet
from fulcrum_cli.model.cards.target import TargetCard
from fulcrum_cli.model.data import Data
from fulcrum_cli.model.effects import Effects
from fulcrum_cli.model.vocabulary import Length, Level, LossPenalty


class ZoneFigures(Data, frozen=True):
    """What a player types of a Target's place on the campaign map."""

    zone: Annotated[str | None, Field("Mission Zone", formats.NAME, "its name, so that it is typed once")] = None
    stress: Annotated[int | None, Field("Stress of the Mission Zone", NUMBER, word="zone-stress")] = None
    indicator: Annotated[int | None, Field("Stress of the Target's indicator", NUMBER, word="indicator-stress")] = None
    wp_penalty: Annotated[int | None, Field("Weight Point penalty", NUMBER)] = None
    xp: Annotated[int | None, Field("Long-Range XP", formats.COUNT, word="zone-xp", group="extras")] = None
    no_gci: Annotated[bool | None, Field("No GCI", formats.MARK, group="extras")] = None


class ZampolitCard(Action, frozen=True, tag="day zampolit"):
    title: str | None = None
    effects: Effects = Effects()
    on_success: Effects | None = None
    on_failure: Effects | None = None
    optional: bool = False
    override: bool = False
    override_stress: int | None = None
    no_effect: bool = False


class DrawTarget(Action, frozen=True, tag="day draw"):
    target: int
    typed: TargetCard = TargetCard()
    zone: ZoneFigures = ZoneFigures()


class SelectTargets(Action, frozen=True, tag="day select"):
    target: int
    secondary: int | None = None


class DownTime(Action, frozen=True, tag="day rest"):
    no_targets_left: bool = False


class DailySummary(Action, frozen=True, tag="summary"):
    fizkultura: bool = False
    co: tuple[str, ...] = ()
    zampolit: str | None = None
    dismiss_co: bool = False
    loss_penalty: LossPenalty | None = None


class Replace(Action, frozen=True, tag="replace"):
    lost: str
    callsign: str | None = None
    level: Level | None = None
    side: Side = Side()
    aircraft: str | None = None
    decline: bool = False
    co: bool = False


class Note(Action, frozen=True, tag="note"):
    text: str


class Rename(Action, frozen=True, tag="rename"):
    pilot: str
    callsign: str


class Adjust(Action, frozen=True, tag="adjust"):
    effects: Effects = Effects()
    why: str | None = None
    drop: tuple[int, ...] = ()
    destroyed: tuple[int, ...] = ()
    improvements: tuple[int, ...] = ()
    missing: tuple[str, ...] = ()
    co: str | None = None
    zampolit: str | None = None


class EnterCards(Action, frozen=True, tag="card"):
    cards: Box
    zone: ZoneFigures = ZoneFigures()  # for the one Target among the cards


class EnterSheet(Action, frozen=True, tag="card sheet"):
    sheet: str | None = None  # None: the campaign's own
    typed: Sheet = Sheet()
    length: Length | None = None  # of the duration. None: the campaign's own
    duration: Duration = Duration()
