"""Actions that record a Mission."""

from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.actions.day import ZoneFigures
from fulcrum_cli.model.actions.rolls import Load
from fulcrum_cli.model.cards.schema import EventCard
from fulcrum_cli.model.cards.target import TargetCard
from fulcrum_cli.model.effects import Effects
from fulcrum_cli.model.vocabulary import Cause, CsarResult, Leg, Tactic


class Launch(Action, frozen=True, tag="mission launch"):
    pilots: tuple[str, ...]
    gci: bool = False
    leader: str | None = None
    max_aircraft: int | None = None


class BuyAsset(Action, frozen=True, tag="mission asset"):
    name: str
    cost: int | str | None = None
    veteran: bool = False


class Spend(Action, frozen=True, tag="mission spend"):
    amount: int | str
    purpose: str | None = None


class Event(Action, frozen=True, tag="mission event"):
    title: str | None = None
    effects: Effects = Effects()
    rescue: tuple[str, ...] = ()
    phase: Leg | None = None  # None: the known card's, or else Over-Target
    typed: EventCard = EventCard()  # its attacks
    no_effect: bool = False


class Abort(Action, frozen=True, tag="mission abort"):
    pilots: tuple[str, ...] = ()  # none: all


class AddStress(Action, frozen=True, tag="mission stress"):
    marks: tuple[tuple[str, int | str], ...]


class Evade(Action, frozen=True, tag="mission evade"):
    pilot: str
    skills: tuple[str, ...] = ()


class MarkDamaged(Action, frozen=True, tag="mission damaged"):
    pilot: str
    phase: Leg = "over-target"
    cause: Cause | None = None


class MarkDestroyed(Action, frozen=True, tag="mission destroyed"):
    pilot: str
    phase: Leg = "over-target"


class RecordCsar(Action, frozen=True, tag="mission csar"):
    pilot: str
    result: CsarResult


class AddHits(Action, frozen=True, tag="mission hits"):
    hits: int = 0
    objectives: int = 0


class RecordKill(Action, frozen=True, tag="mission kill"):
    pilot: str
    enemy: str | None = None
    cannon: bool = False


class Debrief(Action, frozen=True, tag="debrief"):
    hits: int | None = None
    objectives: int | None = None
    destroyed: bool = False
    overkill: bool = False
    infra_hits: int | None = None
    fired_on_bogey: bool = False
    effects: Effects = Effects()
    typed: TargetCard = TargetCard()
    zone: ZoneFigures = ZoneFigures()


class Arm(Action, frozen=True, tag="mission arm"):
    pilot: str
    weapons: Load
    cost: int | str | None = None


class Expend(Action, frozen=True, tag="mission expend"):
    pilot: str
    weapons: Load


class Jam(Action, frozen=True, tag="mission rec"):
    pilot: str
    technique: str
    stress: int | None = None
    event: bool = False
    enemy: int = 0
    off: bool = False


class ChooseTactic(Action, frozen=True, tag="mission tactic"):
    tactic: Tactic
    moved: int = 0


class ReleaseEscort(Action, frozen=True, tag="mission release"):
    pilot: str
