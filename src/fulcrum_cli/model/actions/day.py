"""Actions of the two daily phases, and those that fit any moment."""

from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.box import Box
from fulcrum_cli.model.cards import Data, Effects, Side, TargetCard
from fulcrum_cli.model.vocabulary import Level, LossPenalty


class ZoneFigures(Data, frozen=True):
    """What a player types of a Target's place on the campaign map."""

    zone: str | None = None
    stress: int | None = None
    indicator: int | None = None
    wp_penalty: int | None = None
    xp: int | None = None
    no_gci: bool | None = None


class ZampolitCard(Action, frozen=True, tag="day zampolit"):
    title: str | None = None
    effects: Effects = Effects()
    on_success: Effects | None = None
    on_failure: Effects | None = None
    optional: bool = False
    override: bool = False
    override_stress: int | None = None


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
